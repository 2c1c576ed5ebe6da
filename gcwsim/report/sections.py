"""The body of a report, section by section."""

from collections.abc import Callable

import pandas as pd

from gcwsim.analysis.control import control_map
from gcwsim.analysis.endings import outcomes
from gcwsim.analysis.exact import new_warnings
from gcwsim.analysis.feel import game_feel, words
from gcwsim.analysis.result import Listing
from gcwsim.analysis.stories import stories
from gcwsim.analysis.trajectories import trajectories
from gcwsim.charts.outcomes import side_by_side_chart, tally_chart, winner_names
from gcwsim.charts.trajectories import games_chart
from gcwsim.engine.codes import labels
from gcwsim.report import player_sections, table_sections
from gcwsim.report.blocks import Blocks, Bullets, Caution, Code, Fold, Link, Section, picture, whole
from gcwsim.report.findings.balance import win_rates
from gcwsim.report.findings.finding import players
from gcwsim.report.studies.found import Studies
from gcwsim.shell import command
from gcwsim.version import __version__


def sections(studies: Studies) -> list[Section]:
    game = studies.run.game
    tables = game.schema.tables
    forced = tables[game.forced_design.table].title if game.forced_design else ""
    plan: list[tuple[str, str, Callable[[Studies], Blocks]]] = [
        ("change", "Before and after", _change),
        ("tables", "The tables", table_sections.tables),
        ("doctrine", f"Doctrine: the {forced}", table_sections.doctrine),
        ("events", "Random events", table_sections.events),
        ("holds", "Does it hold with other players?", player_sections.holds),
        ("players", "Skill and style", player_sections.skill_and_style),
        ("outcomes", "Who wins, and when", _outcomes),
        ("scenarios", "Scenarios", _scenarios),
        ("points", f"{game.score_name} turn by turn", _points),
        ("play", "What the players do", _play),
        ("map", "Control and Terror", _map),
        ("assumptions", "Rules that we had to guess", player_sections.assumptions),
        ("games", "Games to read", _games),
        ("reproduce", "Making this report again", _reproduce),
    ]
    built = (Section(anchor, title, list(build(studies))) for anchor, title, build in plan)
    return [section for section in built if section.blocks]


def _change(studies: Studies) -> Blocks:
    if not (studies.comparison and studies.baseline):
        return
    yield studies.comparison.summary
    if new := new_warnings(studies.baseline, studies.run.rules):
        yield Caution(new, "New table warnings")
    yield from (
        picture(name, chart) for name, chart in reversed(studies.comparison.charts().items())
    )
    yield from studies.comparison.listings()


def _outcomes(studies: Studies) -> Blocks:
    for run in studies.runs:
        is_main = run is studies.run
        feel = studies.feel if is_main else game_feel(run, 0)
        yield f"{win_rates(run)}\n{feel.summary}"
        yield picture(
            "outcomes" + "-expert" * (not is_main), outcomes(run).plot(), players(run.job)
        )
        measures, _, *leads = feel.listings()
        yield Fold(f"The figures, with {players(run.job)}", [measures, *leads])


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
    yield picture("scenarios", chart)
    rows = [
        (name, f"{len(run):,}", *(r.percent() for r in end.rates.values()), str(run.median_length))
        for (name, run), end in zip(runs.items(), ends, strict=True)
    ]
    yield Listing("By scenario", ("scenario", "games", *winner_names(game), "median length"), rows)


def _points(studies: Studies) -> Blocks:
    for run in studies.runs:
        course, who = trajectories(run), players(run.job)
        yield f"With {who}: {course.summary}"
        yield picture("trajectories" + "-expert" * (run is not studies.run), course.plot(), who)
    yield (
        "The next chart accounts for every point that each side gains or loses. Three entries come "
        "from the ends of the track. “Above maximum” is what a side gained but had no room for, "
        "“opponent overflow” is what that cost the other side, and “below zero” is a loss that "
        "a side could not pay."
    )
    yield picture("ledger", studies.feel.plot(), players(studies.run.job))
    yield Fold("The figures", studies.feel.listings()[1:2])


def _play(studies: Studies) -> Blocks:
    run = studies.run
    means = {metric: run.mean(metric) for metric in labels(run.game.metrics)}
    for title, prefix in run.game.tallies.items():
        rows = [
            (words(m.removeprefix(prefix)), *e) for m, e in means.items() if m.startswith(prefix)
        ]
        if rows:
            frame = pd.DataFrame(rows, columns=["measure", "value", "low", "high"])
            yield picture(prefix.strip("_"), tally_chart(frame, title))
    lines = [(words(metric), str(mean)) for metric, mean in means.items()]
    counts = Listing(
        f"With {players(run.job)}, over {len(run):,} games", ("", "average in a game"), lines
    )
    yield Fold("How often each thing happens", [counts])


def _map(studies: Studies) -> Blocks:
    if not studies.run.regions.empty:
        yield from whole(control_map(studies.run))


def _games(studies: Studies) -> Blocks:
    luck = studies.feel.luck
    if not (told := stories(studies.run, luck)):
        return
    alt = "Both scores by turn in single games. " + " ".join(story.text for story in told)
    tracks = {story.kind: story.track for story in told}
    yield picture("games", games_chart(tracks, studies.run.game, alt))
    for story in told:
        yield story.text
        if studies.played and studies.arguments:
            yield Code(command("replay", *studies.arguments, "--game", story.number))
        if luck:
            page = studies.run.replay(story.number).to_html(luck.judge)
            yield Link(f"Watch game {story.number} on the map", story.file, page)


def _reproduce(studies: Studies) -> Blocks:
    run, rules = studies.run, studies.run.rules
    if not studies.played:
        yield "Another engine version played this run, so the studies and replays are left out."
    if studies.command:
        yield Code(command(*studies.command))
    else:
        yield "This report was made in Python, with rules or players that no command can name."
    seats = [
        f"{run.game.side_name(p.side)} plays {p.name}. {p.description}" for p in run.job.policies
    ]
    facts = f"gcwsim {__version__}; {len(run):,} games of seed {run.seed}, digest {run.digest}."
    yield Bullets([facts, *seats])
    changes = [(edit.subject, edit.shift) for edit in rules.changes_in_words()]
    if not changes:
        yield f"The rules are the built-in {rules.base.name}."
        return
    listing = Listing(f"Changed from the built-in {rules.base.name}", ("what", "change"), changes)
    yield Fold(f"{len(changes)} changes to the rules", [listing]) if len(changes) > 12 else listing
