"""What was changed, and what that did."""

from gcwsim.analysis.result import Listing
from gcwsim.experiments.panel.answer import Answer
from gcwsim.experiments.shared.agreement import YES
from gcwsim.report.blocks import Block, Data, Fold
from gcwsim.report.studies.found import Studies
from gcwsim.report.topics.topic import THE_EDIT, Finding, Sureness, Topic
from gcwsim.stats.figures import counted

MOST_NAMED, MOST_UNFOLDED = 2, 6


def answer_of(studies: Studies) -> Answer | None:
    pairing = studies.comparison.pairings[0] if studies.comparison else None
    return pairing.answer if pairing and pairing.changes else None


def topic(studies: Studies) -> Topic | None:
    comparison, baseline, answer = studies.comparison, studies.baseline, answer_of(studies)
    if not (comparison and baseline):
        return None
    notes = "".join(f" Note: {note}." for note in baseline.notes)
    if not answer:
        seen = f"These rules are the same as {baseline.name}.{notes}"
        same = Finding(THE_EDIT, "Nothing has changed.", seen, sureness=Sureness.CERTAIN)
        return Topic("change", "Your edit", "Your edit", [same], [seen])
    edits = comparison.pairings[0].rules.changes_in_words(baseline)
    named = (
        "; ".join(map(str, edits)) if len(edits) <= MOST_NAMED else counted(len(edits), "change")
    )
    lead, *rest = answer.sentences("Your edit")
    if comparison.set_up_note != comparison.job.set_up_note:
        notes += f" {comparison.set_up_note}"
    finding = Finding(
        THE_EDIT,
        lead,
        f"Changed from {baseline.name}: {named}.",
        why=" ".join(rest) + notes,
        basis=f"From {answer.expert_games.games:,} games each way, on the same dice.",
        sureness=Sureness.HOLDS if answer.agree == YES else Sureness.DEPENDS,
    )
    changes = Listing(
        f"Changed from {baseline.name}", ("what", "change"), [(e.subject, e.shift) for e in edits]
    )
    rows = [(row.label, row.players, row.estimate.points()) for row in answer.rows()]
    by_board = Listing(f"Change in the {comparison.win_rate_name}", ("", "players", "change"), rows)
    blocks: list[Block] = [
        changes if len(edits) <= MOST_UNFOLDED else Fold(counted(len(edits), "change"), [changes]),
        f"{lead} {finding.why} {finding.basis}",
        Fold(
            "The figures, with other styles of play too",
            [by_board, *comparison.listings(), Data("change", comparison.json_fields())],
        ),
    ]
    return Topic("change", "Your edit", "Your edit", [finding], blocks)
