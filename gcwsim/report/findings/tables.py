"""Findings about the tables: their exact faults, and the cells and columns that count in play."""

from collections.abc import Iterator, Sequence

from gcwsim.analysis.exact import table_warnings
from gcwsim.analysis.table_use import table_use
from gcwsim.experiments.shared.agreement import NO, YES
from gcwsim.report.findings.finding import (
    Finding,
    Sureness,
    basis,
    command_on,
    counted,
    listed,
    panel_basis,
    players,
)
from gcwsim.report.studies.found import Studies
from gcwsim.stats.intervals import Estimate
from gcwsim.tables.odds import Odds
from gcwsim.tables.warnings import Kind, TableWarning

NEW_FAULT, OLD_FAULT = 10.0, 1.0
MOST_CELLS_NAMED = 3
HARDLY_USED = 0.01
BACKWARDS = (
    "better odds can give a worse result.",
    "A player who notices will attack with fewer units on purpose, or shun the table.",
)
FAULTS = {
    Kind.WORSE_AT_BETTER_ODDS: BACKWARDS,
    Kind.AGAINST_THE_TREND: BACKWARDS,
    Kind.WORSE_AT_BETTER_ROLL: (
        "a better roll can give a worse result.",
        "A modifier that is meant to help can then hurt.",
    ),
    Kind.DUPLICATE_COLUMNS: (
        "two columns are the same.",
        "Bringing more units gains nothing between them.",
    ),
}
SIDE_EFFECTS = {
    YES: " It shifts the balance too.",
    NO: " It shifts the balance too, in a way that depends on the players.",
}
SLIP = ("something looks like a slip.", "Players will meet a result that you did not intend.")


def faults(studies: Studies) -> Iterator[Finding]:
    rules, tables = studies.run.rules, studies.exact.tables
    known = table_warnings(studies.baseline or rules.base)
    for name, odds in tables.items():
        if odds.warnings:
            new = [warning for warning in odds.warnings if warning not in known.get(name, ())]
            cleared = mend.cleared if (mend := studies.mends.get(name)) else frozenset()
            # The warning that is told of should be one that the advice removes.
            told = max(new or odds.warnings, key=cleared.__contains__)
            yield _fault(studies, name, told, bool(new))
    if sound := [odds for odds in tables.values() if not odds.warnings]:
        yield Finding(
            Sureness.CERTAIN,
            0,
            "No fault was found in " + ("any table." if len(sound) == len(tables) else "the rest."),
            " ".join(_checked(sound)),
            "",
            "",
            "tables",
            is_news=False,
        )


def _checked(sound: Sequence[Odds]) -> Iterator[str]:
    """What was found in the tables without warnings, and what could not be looked for."""
    ordered = [odds for odds in sound if odds.meaning.is_ranked and not odds.skipped]
    if whole := [f"the {odds.title}" for odds in ordered]:
        yield f"In {listed(whole)}, every roll has one result and no column runs backwards."
    for odds in sound:
        if odds.skipped or not odds.meaning.is_ranked:
            yield f"In the {odds.title}, every roll has one result."
            yield from (f"{each.what}, because {each.why}." for each in odds.skipped)


def _fault(studies: Studies, table: str, warning: TableWarning, is_new: bool) -> Finding:
    odds, mend = studies.exact.tables[table], studies.mends.get(table)
    what, why = FAULTS.get(warning.kind, SLIP)
    count, advice, paste, rests_on = len(odds.warnings), "", "", ""
    seen = str(warning).partition(": ")[2] if warning.kind in FAULTS else ""
    is_drop = seen.startswith("a drop in expected")
    seen = f"On average there is {seen.replace('expected ', '')}" if is_drop else str(warning)
    seen += " Your edit brought this in." * is_new
    seen += f" The table has {counted(count - 1, 'more warning')}." * (count > 1)
    if mend:
        cleared = f"{len(mend.cleared)} of the {count} warnings" if count > 1 else "the warning"
        advice = (
            f"Change {_cell(studies, table, mend.column, mend.row)} from {mend.before} to "
            f"{mend.after}. That removes {cleared}."
        )
        paste = command_on(studies.run.rules, "compare", "--change", f"{mend.key}={mend.after}")
        if panel := studies.retests.cells.get((mend.key, mend.after)):
            advice += SIDE_EFFECTS.get(panel.holds, "")
            rests_on = f"{panel.sentence('In play, that edit')} {panel_basis(panel)}"
    elif is_new and (edited := _edited_cells(studies, table)):
        advice = f"Unless you meant it, look again at what you changed: {edited}."
    return Finding(
        Sureness.CERTAIN,
        NEW_FAULT if is_new else OLD_FAULT + count / 100,
        f"On the {odds.title}, {what}",
        seen,
        why,
        advice or "Read the warning beside the table, and mend the cells unless you meant it.",
        "tables",
        rests_on,
        paste,
    )


def _edited_cells(studies: Studies, table: str) -> str:
    rules, prefix = studies.run.rules, f"tables.{table}."
    keys = [change.key for change in rules.changes(studies.baseline) if change.after is not None]
    places = [key.removeprefix(prefix).rpartition(".") for key in keys if key.startswith(prefix)]
    cells = [_cell(studies, table, column, row) for column, _, row in places]
    return listed(cells) if len(cells) <= MOST_CELLS_NAMED else counted(len(cells), "cell")


def _cell(studies: Studies, table: str, column: str, row: str) -> str:
    has_columns = len(studies.run.rules.tables[table].columns) > 1
    return f"roll {row}" + f" in the {column} column" * has_columns


def strongest_cell(studies: Studies) -> Iterator[Finding]:
    rules, found = studies.run.rules, studies.leverage
    for edit in found.strongest_edits[:1] if found else ():
        panel = studies.retests.cells.get((edit.key, edit.after))
        if not (found and panel) or edit.difference.low <= 0 <= edit.difference.high:
            continue
        _, table, place = edit.key.split(".", 2)
        column, _, row = place.rpartition(".")
        cells, title = found.frame, rules.schema.tables[table].title
        own = (cells["table"] == table) & (cells["column"] == column) & (cells["row"] == row)
        where = _cell(studies, table, column, row)
        helped = found.game.side_names[edit.difference.value < 0]
        yield Finding(
            Sureness.of(panel),
            abs(edit.difference.value),
            f"One cell of the {title} moves the balance most: {where}.",
            f"With {players(found.job)} it comes up {cells.loc[own, 'per_game'].sum():.1f} times a "
            f"game. {panel.sentence(f'Changing it from {edit.before} to {edit.after}')}",
            "Of the cells tried it is your strongest lever, and the worst place for a misprint.",
            f"If the {helped} needs help, try {edit.after} there."
            if Sureness.of(panel) == Sureness.HOLDS
            else f"Printing {edit.after} there helps the {helped} with {players(found.job)}, but "
            "perhaps not with yours, so playtest it first.",
            "holds",
            panel_basis(panel),
            command_on(rules, "compare", "--change", f"{edit.key}={edit.after}"),
        )


def strongest_event(studies: Studies) -> Iterator[Finding]:
    if not (found := studies.leverage):
        return
    events = found.strongest[found.strongest["table"] == found.game.event_table]
    for cell in events.head(1).itertuples():
        helped, change = found.game.side_names[cell.sway < 0], abs(100 * cell.sway)
        yield Finding(
            Sureness.DEPENDS,
            abs(cell.sway * cell.per_game),
            f"The random event that counts most is “{cell.result}”.",
            f"With {players(found.job)} it comes up {cell.per_game:.1f} times a game, and each "
            f"time moves the chances {change:.1f} percentage points the {helped}'s way.",
            "Neither player can do anything about an event roll.",
            "If that is more luck than you want, give it fewer rolls or a smaller amount.",
            "events",
            basis(found.games, Estimate(cell.sway, cell.low, cell.high), each=False),
        )


def idle_tables(studies: Studies) -> Iterator[Finding]:
    for run in studies.runs:
        use = studies.use if run is studies.run else table_use(run)
        rolls = use.columns.groupby("table", observed=True)["rolls"].sum()
        for table in rolls.index[rolls < HARDLY_USED * rolls.sum()]:
            yield Finding(
                Sureness.DEPENDS,
                0.1,
                f"With {players(run.job)}, the {studies.exact.tables[table].title} is hardly used.",
                use.about(table),
                "A table that nobody chooses adds rules but no decision.",
                "Give it something that the other tables do not offer, or drop it.",
                "tables",
                f"From {len(run):,} games.",
            )
