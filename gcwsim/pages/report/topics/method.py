"""Games to read, the slow studies, and what the report rests on."""

from collections import Counter
from collections.abc import Iterator

from gcwsim.analysis.caveat import caveat
from gcwsim.analysis.result import Listing
from gcwsim.analysis.stories import stories
from gcwsim.pages.blocks import Block, Bullets, Code, Fold, Link
from gcwsim.pages.changes import changes_in_words
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.topics.experts import shortcomings
from gcwsim.pages.report.topics.topic import Topic, players
from gcwsim.rules.marks import ASSUMED, DECLARED, EDITED, PRINTED, REPORTED
from gcwsim.runs.house_notes import house_notes
from gcwsim.shell import command
from gcwsim.stats.figures import counted, listed

MARK_WORDS = {
    PRINTED: "printed on the chart sheet",
    REPORTED: "from public descriptions",
    ASSUMED: "guessed by gcwsim",
    DECLARED: "as the game's file declares them",
    EDITED: "edited by you",
}


def games(studies: Studies) -> Topic | None:
    run = studies.run
    blocks: list[Block] = []
    for story in stories(run, studies.feel.luck):
        if not studies.played:
            blocks.append(story.text)
            continue
        told = run.replay(story.number)
        blocks.append(f"{story.kind}, number {story.number}. {told.story}")
        blocks.append(Link(f"Watch game {story.number} on the map", story.file, told.to_html))
        if studies.arguments:
            blocks.append(Code(command("replay", *studies.arguments, "--game", story.number)))
    if studies.played and blocks:
        blocks.append(
            "The pages with the map are separate files, saved beside this one. If this page was "
            "sent to you alone they are missing, but all else is in it."
        )
    title = f"Games to read, with {players(run.job)}"
    return Topic("games", "Games", title, [], blocks) if blocks else None


def slow_studies(studies: Studies) -> Topic | None:
    folds = [Fold(title, [each.summary, *each.listings()]) for title, each in studies.slow.items()]
    return Topic("players", "Replies", "Options and best replies", [], folds) if folds else None


def rests_on(studies: Studies) -> list[str]:
    rules = studies.run.rules
    marks = Counter(rules.mark(key).kind for key in rules.flat)
    counts = [f"{marks[kind]:,} {words}" for kind, words in MARK_WORDS.items() if marks[kind]]
    jobs = (run.job for run in studies.runs)
    lines = [caveat(rules, *jobs), f"The values and table cells in these rules: {listed(counts)}."]
    good = studies.good
    house = house_notes(rules, len(good), lambda column: good.mean(column).value)
    notes = (*(studies.run.notes or house), *rules.notes)
    return [*lines, *shortcomings(good.job), *(f"Note: {note}." for note in notes)]


def method(studies: Studies) -> Topic:
    return Topic("reproduce", "Method", "What all of this rests on", [], list(_method(studies)))


def _method(studies: Studies) -> Iterator[Block]:
    run, rules = studies.run, studies.run.rules
    yield from rests_on(studies)
    if not studies.played:
        yield "Another engine version played this run, so the studies and replays are left out."
    if studies.command:
        yield from ("To make this report again:", Code(command(*studies.command)))
    else:
        yield "This report was made in Python, with rules or players that no command can name."
    seats = [
        f"The {p.name} {run.game.side_name(p.side)}: {p.description}"
        for each in studies.runs
        for p in each.job.policies
    ]
    yield Fold("The players", [Bullets(seats)])
    if changes := changes_in_words(rules):
        title = f"{counted(len(changes), 'change')} from {rules.base.name}"
        yield Fold(title, [Listing("", ("what", "change"), changes)])
