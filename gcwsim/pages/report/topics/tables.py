"""The combat tables: what they give in play, their faults, and the cells that count."""

from collections.abc import Iterator, Mapping, Sequence

from gcwsim.analysis.exact import table_warnings
from gcwsim.analysis.exact_table import study_listing
from gcwsim.analysis.result import Listing
from gcwsim.analysis.table_use import TableUse, table_use
from gcwsim.charts.rows import Row, share_chart
from gcwsim.charts.style import Chart
from gcwsim.experiments.shared.experiment import cell_key
from gcwsim.pages.blocks import Block, Data, Fold, Pictures, picture
from gcwsim.pages.changes import cell_in_words
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.topics.topic import (
    NEW_FAULT,
    Finding,
    Sureness,
    Topic,
    players,
    sentence,
    setting,
)
from gcwsim.rules.entries import table_mark
from gcwsim.stats.figures import counted, listed, percent
from gcwsim.stats.intervals import Estimate
from gcwsim.tables.warnings import Kind, TableWarning

OLD_FAULT = 0.3
MOST_CELLS_NAMED, MOST_RESULTS_DRAWN = 3, 16
BACKWARDS = "better odds can give a worse result"
FAULTS = {
    Kind.WORSE_AT_BETTER_ODDS: BACKWARDS,
    Kind.AGAINST_THE_TREND: BACKWARDS,
    Kind.WORSE_AT_BETTER_ROLL: "a better roll can give a worse result",
    Kind.DUPLICATE_COLUMNS: "two columns are the same",
}


def topic(studies: Studies) -> Topic | None:
    if not studies.run.rules.tables:
        return None
    uses = [table_use(run) for run in studies.runs]
    findings = [*warnings(studies), *_strongest_cell(studies)]
    shares = {table: _rows(uses, table) for table in uses[0].tables}
    charts = {
        table: _chart(rows, studies.run.rules.schema.tables[table].title)
        for table, rows in shares.items()
        if rows
    }
    key = list(studies.run.game.part("result_key")(studies.run.rules))
    figures = {players(use.run.job): use.json_fields() for use in uses}
    blocks: list[Block] = [
        f"With {players(studies.good.job)}, t{uses[0].summary[1:]}",
        Pictures([picture(f"use-{table}", chart) for table, chart in charts.items()]),
        *(
            [Fold("What the result codes mean", [Listing("", ("code", "meaning"), key)])]
            if key
            else []
        ),
        *map(str, findings),
        Fold(
            "The figures, and the exact odds of each column",
            [*_figures(studies, shares), Data("tables", figures | studies.exact.json_fields())],
        ),
    ]
    return Topic("tables", "Tables", "What the tables give", findings, blocks)


def _rows(uses: Sequence[TableUse], table: str) -> list[Row]:
    return [
        Row(each.result, players(use.run.job), Estimate(each.share, each.low, each.high))
        for use in uses
        for each in use.results(table).itertuples()
    ]


def _chart(rows: Sequence[Row], title: str) -> Chart:
    commonest = sorted(rows, key=lambda row: -row.estimate.value)
    drawn = list(dict.fromkeys(row.label for row in commonest))[:MOST_RESULTS_DRAWN]
    top = commonest[0]
    alt = (
        f"Each result's share of the rolls on the {title}. The commonest is {top.label}, at "
        f"{percent(top.estimate.value, 0)} with {top.players}."
    )
    is_numbered = all(label[0].isdigit() or len(label) == 1 for label in drawn)
    shown = [row for row in rows if row.label in drawn]
    if not is_numbered:
        shown.sort(key=lambda row: (row.players != rows[0].players, -row.estimate.value))
    return share_chart(shown, title, alt, "share of its rolls")


def _figures(studies: Studies, shares: Mapping[str, Sequence[Row]]) -> Iterator[Block]:
    for name, odds in studies.exact.tables.items():
        if name in shares:
            rows = [(row.label, row.players, row.estimate.percent()) for row in shares[name]]
            yield Listing(f"{odds.title}: results in play", ("result", "players", "share"), rows)
        head, *lines = odds.grid.lines()
        if name == studies.run.game.event_table:
            continue  # its results are keys, and it has a section of its own
        yield Listing(f"{odds.title} ({table_mark(studies.run.rules, name).kind})", head, lines)
        yield from odds.listings()
        yield from map(str, odds.warnings)
    yield from map(study_listing, studies.exact.studies)


def warnings(studies: Studies) -> Iterator[Finding]:
    tables = studies.exact.tables
    known = table_warnings(studies.baseline or studies.run.rules.base)
    for name, odds in tables.items():
        new = [warning for warning in odds.warnings if warning not in known.get(name, ())]
        trades = [warning for warning in odds.warnings if warning.trade and warning not in new]
        if faults := new or [warning for warning in odds.warnings if warning not in trades]:
            yield _fault(studies, name, faults, bool(new))
        if trades:
            given, gained = trades[0].trade
            steps = listed([f"from {each.subject[-2]} to {each.subject[-1]}" for each in trades])
            yield Finding(
                0,
                f"The {odds.title} makes a trade.",
                f"As the odds rise {steps}, the {given} fall and the {gained} rise. That looks "
                "deliberate, so no change is suggested.",
                sureness=Sureness.CERTAIN,
            )
    if not any(odds.warnings for odds in tables.values()):
        skipped = (f"{odds.title}: {each}" for odds in tables.values() for each in odds.skipped)
        seen = " ".join(["Every roll has one result.", *skipped])
        yield Finding(0, "No fault was found in any table.", seen, sureness=Sureness.CERTAIN)


def _fault(studies: Studies, table: str, faults: Sequence[TableWarning], is_new: bool) -> Finding:
    rules, first = studies.run.rules, faults[0]
    what = FAULTS.get(first.kind, "something looks like a slip")
    changed = (change for change in rules.changes(studies.baseline) if change.after is not None)
    cells = [c.key for c in changed if c.key.startswith(f"tables.{table}.")] if is_new else []
    edited = counted(len(cells), "cell") + " that you changed"
    if len(cells) <= MOST_CELLS_NAMED:
        edited = listed([cell_in_words(rules, key) for key in cells])
    more = f" The table has {counted(len(faults) - 1, 'more such warning')}." if faults[1:] else ""
    return Finding(
        NEW_FAULT if is_new else OLD_FAULT,
        f"On the {studies.exact.tables[table].title}, {what}.",
        "Your edit brought this in." if is_new else "",
        f"Unless you meant it, look again at {edited or 'that table'}.",
        why=f"{first}{more}",
        sureness=Sureness.CERTAIN,
    )


def _strongest_cell(studies: Studies) -> Iterator[Finding]:
    if not (found := studies.cells):
        return
    tables = found.job.rules.schema.tables
    strongest = found.strongest[[tables[name].conflict for name in found.strongest["table"]]]
    for cell in strongest.head(1).itertuples() if len(strongest) else ():
        where = cell_in_words(found.job.rules, cell_key(cell.table, cell.column, cell.row))
        sway = Estimate(cell.sway, cell.low, cell.high)
        yield Finding(
            0,
            f"Counting how often each comes up, the weightiest cell is {where}.",
            sentence(
                f"{setting(studies, found.job)}, the {found.game.side_name(cell.roller)} gets "
                f"“{cell.result}” there {cell.per_game:.1f} times a game, and each time it moves "
                f"the {found.win_rate_name} by {sway.points()}"
            ),
            basis=f"From {found.games:,} games.",
        )
