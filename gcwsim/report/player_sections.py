"""The report's sections on how far its results depend on the players, the board and our guesses."""

from collections.abc import Iterator

from gcwsim.analysis.result import Listing
from gcwsim.experiments.panel.result import Panel
from gcwsim.report.blocks import Blocks, Fold, Heading, picture, whole
from gcwsim.report.findings.balance import skill_sentences
from gcwsim.report.findings.finding import listed, players
from gcwsim.report.studies.found import Studies
from gcwsim.report.studies.retests import doctrine_range
from gcwsim.stats.figures import percent


def skill_and_style(studies: Studies) -> Blocks:
    if skill := studies.skill:
        yield f"{skill.summary} {studies.run.job.set_up_note}".strip()
        yield picture("skill", skill.plot())
        yield from [" ".join(skill_sentences(skill))] * skill.is_decided
        yield from skill.listings()
    for panel in list(studies.retests.cells.values())[:1]:
        yield _balance_listing(panel)
    if played := studies.tournament:
        yield Heading("Styles of play", 3)
        first, second = studies.run.game.side_names
        mixes = [
            listed(
                [f"{name} {percent(share, 0)} of the time" for name, share in mix.to_json().items()]
            )
            for mix in played.mixes
        ]
        yield (
            f"Every style played every style of the other side, {played.games_each:,} times. "
            f"Without the experts, the {first} does best to play {mixes[0]}, and the {second} "
            f"{mixes[1]}. The {first} then scores {played.value.percent()}, where an undecided "
            "game counts as half a win."
        )
        yield picture("tournament", played.plot())
        yield Fold("The figures", played.listings())
    for index, (title, result) in enumerate(studies.slow.items(), 1):
        yield Heading(title, 3)
        yield from whole(result, f"{index}-")


def _balance_listing(panel: Panel) -> Listing:
    """The unedited side of a panel is these rules as they stand, in every setting."""
    rates = panel.frame.pivot(index="players", columns="board", values="before")
    games = panel.frame.groupby("players", observed=True)["games"].min()
    rows = [
        [
            str(pair),
            *(percent(rate, 0) for rate in own),
            f"{games[pair]:,}",
            f"±{98 / games[pair] ** 0.5:.0f}",
        ]
        for pair, own in rates.iterrows()
    ]
    columns = [" against ".join(panel.game.side_names), *map(str, rates.columns), "games", "doubt"]
    note = "The doubt is the most that chance is likely to move a figure, in percentage points."
    return Listing(f"The {panel.win_rate_name} with other players", columns, rows, note)


def _retested(studies: Studies) -> Iterator[tuple[str, Panel]]:
    retests, rules = studies.retests, studies.run.rules
    if retests.doctrine and studies.doctrine:
        worst, best = doctrine_range(studies.doctrine)
        yield f"{best.level} rather than {worst.level}", retests.doctrine
    for (key, result), panel in retests.cells.items():
        _, table, place = key.split(".", 2)
        column, _, row = place.rpartition(".")
        where = f"{rules.schema.tables[table].title}, {column} column, roll {row}"
        yield f"{result} in place of {rules[key]} ({where})", panel
    if retests.first_player:
        yield "Going first rather than second", retests.first_player


def holds(studies: Studies) -> Blocks:
    if retested := list(_retested(studies)):
        yield (
            "An effect seen with one pair of players on one board may not be there with another. "
            "So the main ones were played again on fresh dice, by a panel. Each row is one "
            "setting. An effect holds if the dots keep to one side of the line."
        )
    for number, (edit, panel) in enumerate(retested, 1):
        yield picture(f"panel-{number}", panel.plot(edit))
        yield Fold("The figures", panel.listings())


def assumptions(studies: Studies) -> Blocks:
    if not (found := studies.sensitivity):
        return
    yield (
        "Where our sources are silent, we had to guess. The chart shows how far each guess moves "
        f"the win rate with {players(found.job)}, when all the other guesses may be wrong too. The "
        "table under it supposes that only one is wrong, so its order may differ. If you own the "
        "game, look up the questions at the top of both, and give gcwsim the answers in a "
        "workbook or with --set."
    )
    yield picture("sensitivity", found.plot())
    singly, *others = sorted(found.listings(), key=lambda each: not each.title.startswith("If"))
    yield from (singly, Fold("The figures", others))
