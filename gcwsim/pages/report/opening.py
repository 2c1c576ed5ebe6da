"""The report's first screen: a chart, and what to try."""

from collections.abc import Sequence

from gcwsim.analysis.caveat import is_replaced
from gcwsim.experiments.shared.command_line import untrained_note
from gcwsim.pages.blocks import Advice, Block, Caution, Code, Item
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.topics.topic import Finding, Topic
from gcwsim.stats.figures import listed

MOST_ADVICE = 3


def first_to_try(topics: Sequence[Topic]) -> list[tuple[Finding, Topic]]:
    """The weightiest. If nothing calls for action, that is who wins."""
    found = [(finding, topic) for topic in topics for finding in topic.findings]
    news = sorted((each for each in found if each[0].weight), key=lambda each: -each[0].weight)
    return news[:MOST_ADVICE] or [each for each in found if each[1].anchor == "outcomes"]


def advice(topics: Sequence[Topic]) -> Advice:
    return Advice(
        [
            Item(each.title, f"{each.seen} {each.to_try}".strip(), each.command, topic.anchor)
            for each, topic in first_to_try(topics)
        ]
    )


def warning(studies: Studies) -> list[Block]:
    rules, game = studies.run.rules, studies.run.game
    if note := untrained_note(studies.good.job):
        return [Caution(note[:1], "These players are untrained."), Code(note[1])]
    made_up = [name for key, name in game.stand_ins.items() if not is_replaced(rules, key)]
    if not made_up:
        return []
    is_all = len(made_up) == len(game.stand_ins)
    text = (
        f"We lack the real {listed(made_up)}, so a win rate here says nothing about "
        "the published game."
    )
    return [Caution([text], f"{'This' if is_all else 'Part of this'} board is made up.")]
