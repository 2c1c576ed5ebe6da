"""What was changed, and what that did."""

from gcwsim.analysis.result import Listing
from gcwsim.experiments.shared.agreement import YES
from gcwsim.experiments.shared.command_line import assignments, repeated, rules_arguments
from gcwsim.pages.blocks import Block, Data, Fold
from gcwsim.pages.changes import changes_in_words
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.topics.topic import (
    LONGEST_COMMAND,
    THE_EDIT,
    Finding,
    Sureness,
    Topic,
)
from gcwsim.rules.ruleset import Rules
from gcwsim.shell import command
from gcwsim.stats.figures import counted

MOST_NAMED, MOST_UNFOLDED = 2, 6


def _command(baseline: Rules, rules: Rules) -> str:
    before, after = rules_arguments(baseline), rules_arguments(rules)
    if not (before and after):
        return ""
    if before[0] == after[0]:
        edits = assignments({change.key: change.after for change in rules.changes(baseline)})
        text = command("compare", *before, *repeated("--change", edits))
        return text if len(text) <= LONGEST_COMMAND else ""
    return command("compare", before[0], *after, *before[1:]) if len(after) == 1 else ""


def topic(studies: Studies) -> Topic | None:
    comparison, baseline, answer = studies.comparison, studies.baseline, studies.answer
    if not (comparison and baseline):
        return None
    notes = "".join(f" Note: {note}." for note in baseline.notes)
    if not answer:
        seen = f"These rules are the same as {baseline.name}.{notes}"
        same = Finding(THE_EDIT, "Nothing has changed.", seen, sureness=Sureness.CERTAIN)
        return Topic("change", "Your edit", "Your edit", [same], [seen])
    (pairing,) = comparison.pairings
    edits = changes_in_words(pairing.rules, baseline)
    named = counted(len(edits), "change")
    if len(edits) <= MOST_NAMED:
        named = "; ".join(f"{what}, {shift}" for what, shift in edits)
    lead, *rest = (each for each in answer.sentences("Your edit") if each != answer.warning)
    if len(answer.expert_boards) > 1:
        own = answer.expert_boards[0]
        rest.append(
            f"The rest of this report is about {own.heading} alone, where the change is "
            f"{own.difference.points()}."
        )
    rest += pairing.panel.notes if pairing.panel and comparison.game.has_boards else []
    if comparison.set_up_note != comparison.job.set_up_note:
        notes += f" {comparison.set_up_note}"
    finding = Finding(
        THE_EDIT,
        lead,
        f"Changed from {baseline.name}: {named}. {answer.warning}".strip(),
        command=_command(baseline, pairing.rules),
        why=" ".join(rest) + notes,
        basis=f"From {answer.expert_games.games:,} games each way, on the same dice.",
        sureness=Sureness.HOLDS if answer.agree == YES and not answer.warning else Sureness.DEPENDS,
    )
    changes = Listing(f"Changed from {baseline.name}", ("what", "change"), edits)
    rows = [(row.label, row.players, row.estimate.points()) for row in answer.rows()]
    by_board = Listing(f"Change in the {comparison.win_rate_name}", ("", "players", "change"), rows)
    blocks: list[Block] = [
        changes if len(edits) <= MOST_UNFOLDED else Fold(counted(len(edits), "change"), [changes]),
        " ".join(filter(None, (lead, answer.warning, finding.why))),
        Fold(
            "The figures, with other styles of play too",
            [
                by_board,
                *(pairing.panel.listings() if pairing.panel else ()),
                Data("change", answer.to_json()),
            ],
        ),
    ]
    return Topic("change", "Your edit", "Your edit", [finding], blocks)
