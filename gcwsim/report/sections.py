"""The body of a report, section by section."""

from collections.abc import Callable, Iterator

import pandas as pd

from gcwsim.analysis.control import control_map
from gcwsim.analysis.endings import outcomes
from gcwsim.analysis.exact import new_warnings
from gcwsim.analysis.exact_table import study_listing
from gcwsim.analysis.feel import words
from gcwsim.analysis.result import Listing, Result
from gcwsim.analysis.stories import stories
from gcwsim.analysis.trajectories import trajectories
from gcwsim.charts.outcomes import side_by_side_chart, tally_chart, winner_names
from gcwsim.charts.style import Chart
from gcwsim.charts.trajectories import games_chart
from gcwsim.engine.codes import labels
from gcwsim.report.blocks import Block, Bullets, Caution, Code, Fold, Heading, Picture, Section
from gcwsim.report.studies import Studies
from gcwsim.rules.entries import table_mark
from gcwsim.shell import command
from gcwsim.version import __version__

Blocks = Iterator[Block]


def sections(studies: Studies) -> list[Section]:
    game = studies.run.game
    tables = game.schema.tables
    forced = tables[game.forced_design.table].title if game.forced_design else ""
    plan: list[tuple[str, str, Callable[[Studies], Blocks]]] = [
        ("change", "Before and after", _change),
        ("outcomes", "Outcomes and length", _outcomes),
        ("scenarios", "Scenarios", _scenarios),
        ("points", f"{game.score_name} trajectories and ledger", _points),
        ("tables", "The tables, exact and in play", _tables),
        ("doctrine", f"Doctrine: the {forced}", _doctrine),
        ("events", "Events", _events),
        ("play", "What the players do", _play),
        ("map", "Control and Terror", _map),
        ("players", "Policy tournament", _players),
        ("assumptions", "Sensitivity to assumptions", _assumptions),
        ("games", "Games to read", _games),
        ("reproduce", "Reproducing this report", _reproduce),
    ]
    built = (Section(anchor, title, list(build(studies))) for anchor, title, build in plan)
    return [section for section in built if section.blocks]


def _picture(name: str, chart: Chart) -> Picture:
    return Picture(name, chart.to_png(), chart.alt)


def _whole(result: Result, prefix: str = "") -> Blocks:
    yield result.summary
    yield from (_picture(prefix + name, chart) for name, chart in result.charts().items())
    if listings := result.listings():
        yield Fold("The figures", listings)


def _change(studies: Studies) -> Blocks:
    if not (studies.comparison and studies.baseline):
        return
    yield studies.comparison.summary
    if new := new_warnings(studies.baseline, studies.run.rules):
        yield Caution(new, "New table warnings")
    yield _picture("compare", studies.comparison.plot())
    yield from studies.comparison.listings()


def _outcomes(studies: Studies) -> Blocks:
    yield studies.feel.summary
    yield _picture("outcomes", outcomes(studies.run).plot())
    measures, _, *leads = studies.feel.listings()
    yield from (measures, *leads)


def _scenarios(studies: Studies) -> Blocks:
    for name, reason in studies.scenarios_left_out.items():
        yield f"The {name} scenario is left out, because these rules do not allow it: {reason}."
    if not studies.scenarios:
        return
    game, runs = studies.run.game, studies.scenarios
    ends = [outcomes(run) for run in runs.values()]
    alt = " ".join(f"{name}: {run.summary}" for name, run in runs.items())
    title = "The scenarios side by side, with the same players"
    chart = side_by_side_chart([end.frame for end in ends], list(runs), game, title, alt)
    yield _picture("scenarios", chart)
    rows = [
        (name, f"{len(run):,}", *(r.percent() for r in end.rates.values()), str(run.median_length))
        for (name, run), end in zip(runs.items(), ends, strict=True)
    ]
    yield Listing("By scenario", ("scenario", "games", *winner_names(game), "median length"), rows)


def _points(studies: Studies) -> Blocks:
    yield from _whole(trajectories(studies.run))
    yield (
        "The ledger sums exactly to each side's change in score. Three of its entries come from "
        "the ends of the track: “above maximum”, “opponent overflow” and “below zero”."
    )
    yield _picture("ledger", studies.feel.plot())
    yield Fold("The figures", studies.feel.listings()[1:2])


def _tables(studies: Studies) -> Blocks:
    game, leverage = studies.run.game, studies.leverage
    yield "The odds are exact. How often a column is used, and what a cell sways, are simulated."
    if len(studies.use.tables) > 1:
        yield _picture("tables", studies.exact.plot())
    elsewhere = (game.event_table, game.forced_design.table if game.forced_design else "")
    for name, odds in studies.exact.tables.items():
        if name not in elsewhere or not studies.played:
            yield Heading(odds.title, 3)
            yield from _table(studies, name)
    if leverage:
        yield Heading("The cells that matter", 3)
        yield leverage.summary
        if leverage.edits:
            yield _picture("leverage-edits", leverage.plot_edits())
        yield Fold("The strongest cells, and those that do not matter", leverage.listings())
    yield Fold("Further exact studies", list(map(study_listing, studies.exact.studies)))


def _table(studies: Studies, name: str) -> Blocks:
    odds = studies.exact.tables[name]
    if odds.warnings:
        yield Caution(list(map(str, odds.warnings)), "Warnings")
    if name in studies.use.tables:
        yield studies.use.about(name)
        yield _picture(f"use-{name}", studies.use.plot(name))
    if studies.leverage and name in studies.leverage.tables:
        yield _picture(f"leverage-{name}", studies.leverage.plot(name))
    head, *rows = odds.grid.lines()
    grid = Listing(f"{odds.title} ({table_mark(studies.run.rules, name).kind})", head, rows)
    yield Fold(f"The {odds.title} and its exact odds", [grid, *odds.listings()])


def _doctrine(studies: Studies) -> Blocks:
    if studies.doctrine:
        yield (
            "Grouping games by the doctrine that they lived under would mix its effect with "
            "their length. Here each result is forced instead, on the same dice."
        )
        yield from _whole(studies.doctrine)
        yield from _table(studies, studies.doctrine.trial.design.table)


def _events(studies: Studies) -> Blocks:
    if studies.leverage and (name := studies.run.game.event_table):
        yield (
            "The event roll is random, so what each event does to the win rate can be measured: "
            f"it is the change in the {studies.leverage.win_rate_name} each time that the event "
            "is rolled, against the table's average."
        )
        yield from _table(studies, name)


def _play(studies: Studies) -> Blocks:
    run = studies.run
    means = {metric: run.mean(metric) for metric in labels(run.game.metrics)}
    for title, prefix in run.game.tallies.items():
        rows = [
            (words(m.removeprefix(prefix)), *e) for m, e in means.items() if m.startswith(prefix)
        ]
        if rows:
            frame = pd.DataFrame(rows, columns=["measure", "value", "low", "high"])
            yield _picture(prefix.strip("_"), tally_chart(frame, title))
    lines = [(words(metric), str(mean)) for metric, mean in means.items()]
    counts = Listing(f"Counts, over {len(run):,} games", ("", "mean a game"), lines)
    yield Fold("The figures", [counts]) if run.game.tallies else counts


def _map(studies: Studies) -> Blocks:
    if not studies.run.regions.empty:
        yield from _whole(control_map(studies.run))


def _players(studies: Studies) -> Blocks:
    if studies.tournament:
        yield from _whole(studies.tournament)
    for index, (title, result) in enumerate(studies.slow.items(), 1):
        yield Heading(title, 3)
        yield from _whole(result, f"{index}-")


def _assumptions(studies: Studies) -> Blocks:
    if studies.sensitivity:
        yield from _whole(studies.sensitivity)


def _games(studies: Studies) -> Blocks:
    if not (told := stories(studies.run)):
        return
    alt = "Both scores by turn in single games. " + " ".join(story.text for story in told)
    tracks = {story.kind: story.track for story in told}
    yield _picture("games", games_chart(tracks, studies.run.game, alt))
    for story in told:
        yield story.text
        if studies.played and studies.arguments:
            yield Code(command("replay", *studies.arguments, "--game", story.number))


def _reproduce(studies: Studies) -> Blocks:
    run, rules = studies.run, studies.run.rules
    if not studies.played:
        yield "Another engine version played this run, so the studies and replays are left out."
    if studies.command:
        yield Code(command(*studies.command))
    else:
        yield "This report was made in Python, with rules or players that no command can name."
    players = [
        f"{run.game.side_name(p.side)} plays {p.name}. {p.description}" for p in run.job.policies
    ]
    facts = f"gcwsim {__version__}; {len(run):,} games of seed {run.seed}, digest {run.digest}."
    yield Bullets([facts, *players])
    changes = [(c.key, c.shift) for c in rules.changes()]
    if not changes:
        yield f"The rules are the built-in {rules.base.name}."
        return
    listing = Listing(f"Changed from the built-in {rules.base.name}", ("key", "change"), changes)
    yield Fold(f"{len(changes)} changes to the rules", [listing]) if len(changes) > 12 else listing
