"""The report's first page: its findings, from the surest to the least sure."""

from collections import Counter
from collections.abc import Sequence

from gcwsim.analysis.caveat import caveat
from gcwsim.report.blocks import Advice, Block, Card, Caution, Heading
from gcwsim.report.findings import balance, play, tables
from gcwsim.report.findings.finding import Finding, Sureness, listed
from gcwsim.report.studies.found import Studies
from gcwsim.rules.marks import ASSUMED, EDITED, PRINTED, REPORTED

SOURCES = (
    *(play.the_edit, tables.faults, play.doctrine, tables.strongest_cell, play.order_of_play),
    *(balance.balance, balance.guesses, balance.skill_or_dice, play.stalemates),
    *(tables.strongest_event, tables.idle_tables),
)
MOST_OF_A_KIND, MOST_ADVICE = 5, 4
MARK_WORDS = {
    PRINTED: "printed on the chart sheet",
    REPORTED: "from public descriptions",
    ASSUMED: "guessed by gcwsim",
    EDITED: "edited by you",
}


def findings(studies: Studies) -> list[Finding]:
    found = [finding for source in SOURCES for finding in source(studies)]
    found.sort(key=lambda finding: -finding.weight)
    kinds = ([each for each in found if each.sureness == sureness] for sureness in Sureness)
    return [finding for kind in kinds for finding in kind[:MOST_OF_A_KIND]]


def first_to_try(found: Sequence[Finding]) -> list[Finding]:
    """The user's own edit, and then the weightiest of each kind, the surest first."""
    news = [finding for finding in found if finding.is_news]
    edit = [finding for finding in news if finding.weight == play.THE_EDIT]
    rest = [finding for finding in news if finding not in edit]
    leaders = list({finding.sureness: finding for finding in reversed(rest)}.values())
    chosen = [*leaders, *(each for each in rest if each not in leaders)][: MOST_ADVICE - len(edit)]
    return [*edit, *(finding for finding in rest if finding in chosen)]


def rests_on(studies: Studies) -> list[str]:
    rules = studies.run.rules
    marks = Counter(rules.mark(key).kind for key in rules.flat)
    counts = [f"{marks[kind]:,} {words}" for kind, words in MARK_WORDS.items() if marks[kind]]
    jobs = (run.job for run in studies.runs)
    lines = [caveat(rules, *jobs), f"The values and table cells in these rules: {listed(counts)}."]
    return [*lines, *(f"Note: {note}." for note in (*studies.run.notes, *rules.notes))]


def opening(studies: Studies, found: Sequence[Finding], level: int = 2) -> list[Block]:
    advice = [(f.sureness.label, f.title, f.to_try) for f in first_to_try(found)]
    blocks: list[Block] = [Heading("What to try first, and how sure it is", level), Advice(advice)]
    for sureness in Sureness:
        cards = [_card(finding) for finding in found if finding.sureness == sureness]
        if cards or (sureness == Sureness.HOLDS and studies.played):
            nothing = "No finding came out the same for every player and board that was tried."
            blocks += [Heading(sureness.heading, level), sureness.meaning if cards else nothing]
            blocks += cards
    return [*blocks, Caution(rests_on(studies), "What all of this rests on")]


def _card(finding: Finding) -> Card:
    parts = {"Seen": finding.seen, "Why it matters": finding.why, "Try": finding.to_try}
    filled = {label: text for label, text in parts.items() if text}
    label = finding.sureness.label
    return Card(label, finding.title, filled, finding.command, finding.basis, finding.anchor)
