"""The gate's rulings, as a table, Markdown, JSON and JUnit XML."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from gcwsim.analysis.records import LOW_HIGH, Column, Records
from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.experiments.panel.seats import left_out_notes
from gcwsim.experiments.shared.experiment import over_boards
from gcwsim.gate.bounds import Bound, Status
from gcwsim.gate.file import Check
from gcwsim.gate.files import write_files, xml_safe, xml_text
from gcwsim.pages.blocks import Block, Bullets, Heading
from gcwsim.pages.markdown import to_markdown
from gcwsim.rules.wording import shortlist
from gcwsim.stats.intervals import Estimate

METHOD = "Intervals are 95% jointly over all bounds, and allow for playing on while in doubt."
VERBS = {Status.PASS: "passes", Status.FAIL: "fails", Status.INCONCLUSIVE: "is inconclusive"}
MOST_CHANGES = 10


@dataclass(frozen=True)
class Ruling:
    check: str
    bound: Bound
    estimate: Estimate
    games: int
    details: Sequence[str]

    @property
    def status(self) -> Status:
        return self.bound.judge(self.estimate)

    def __str__(self) -> str:
        found = f"{self.bound.label}: {self.bound.shown(self.estimate)}"
        sample = f" in {self.games:,} games" if self.games else ""
        return " ".join([f"{found}{sample}, but must be {self.bound.wanted}.", *self.details])


COLUMNS = [
    Column("check", is_label=True),
    Column("bound", lambda ruling: ruling.bound.label, "bound", is_label=True),
    Column("status", lambda ruling: ruling.status.value, is_label=True),
    Column("", lambda r: r.status if r.status == Status.PASS else r.status.upper(), "result"),
    Column("", lambda ruling: ruling.bound.shown(ruling.estimate), "measured"),
    Column("", lambda ruling: ruling.bound.wanted, "allowed"),
    Column("min", lambda ruling: ruling.bound.least),
    Column("max", lambda ruling: ruling.bound.most),
    Column("games", None, "games", lambda games: f"{games:,}" if games else "exact"),
    Column("estimate", framed="value", ends=LOW_HIGH),
    Column("details", framed=""),
]


@dataclass(frozen=True, eq=False, repr=False)
class Gate(Result):
    name = "check"
    file: str
    checks: Sequence[Check]
    rulings: Sequence[Ruling]

    @property
    def status(self) -> Status:
        """`fail` if any bound fails; or else `inconclusive` if any is; or else `pass`."""
        found = {ruling.status for ruling in self.rulings}
        return next(s for s in (Status.FAIL, Status.INCONCLUSIVE, Status.PASS) if s in found)

    @property
    def fallbacks(self) -> list[str]:
        return list(dict.fromkeys(note for check in self.checks for note in check.fallbacks))

    @property
    def frame(self) -> Frame:
        return Records(self.rulings, COLUMNS).frame

    @property
    def verdict_line(self) -> str:
        counts = Counter(ruling.status for ruling in self.rulings)
        tally = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])
        warnings = "".join(f" Note that {note}." for note in self.fallbacks)
        return f"The gate {self.file} {VERBS[self.status]}. Bounds: {tally}.{warnings}"

    def _remarks(self) -> Iterator[str]:
        for ruling in self.rulings:
            if ruling.status != Status.PASS:
                yield f"{ruling.status.upper()}, {ruling.check}, {ruling}"
        if any(ruling.status == Status.INCONCLUSIVE for ruling in self.rulings):
            yield "To settle an inconclusive bound, raise max_games or move the bound."
        notes = (n for check in self.checks for n in _notes(check) if n not in check.fallbacks)
        yield from (f"Note: {note}." for note in dict.fromkeys(notes))

    @property
    def summary(self) -> str:
        return "\n".join([self.verdict_line, *self._remarks()])

    def listings(self) -> list[Listing]:
        return [self._listing(check) for check in self.checks]

    def _listing(self, check: Check) -> Listing:
        notes = []
        if check.baseline:
            edits = check.job.rules.changes_in_words(check.baseline)
            told = [*map(str, shortlist(edits, MOST_CHANGES))]
            if more := len(edits) - len(told):
                told.append(f"and {more} more, which check.json lists as changes_in_words")
            notes.append(f"Changed from {check.baseline.name}: {'; '.join(told) or 'nothing'}.")
        notes += [METHOD] if check is self.checks[-1] else []
        own = [ruling for ruling in self.rulings if ruling.check == check.name]
        return Records(own, COLUMNS).listing(check.name, " ".join(notes))

    def plot(self) -> Chart:
        from gcwsim.charts.targets import bounds_chart

        return bounds_chart(self.frame, self.verdict_line)

    def json_fields(self) -> dict[str, Any]:
        bounds = Records(self.rulings, COLUMNS).to_json()
        checks = [
            {
                "name": check.name,
                "rules": check.job.rules.name,
                "baseline": check.baseline.name if check.baseline else None,
                "baseline_notes": list(check.fallbacks),
                "notes": _notes(check),
                "changes_in_words": _changes(check),
                "policies": {policy.side: policy.name for policy in check.job.policies},
                "seed": check.job.seed,
            }
            for check in self.checks
        ]
        notes = list(dict.fromkeys(note for check in self.checks for note in _notes(check)))
        head = {"file": self.file, "status": self.status.value, "notes": notes}
        return head | {"checks": checks, "bounds": bounds}

    def to_markdown(self) -> str:
        blocks: list[Block] = [Heading(self.verdict_line), Bullets(list(self._remarks()))]
        return to_markdown([*blocks, *self.listings()])

    def to_junit(self) -> str:
        """An inconclusive bound is an error, not a skip: the gate has not passed."""
        root = ElementTree.Element("testsuites", name=xml_safe(self.file))
        tags = {Status.FAIL: "failure", Status.INCONCLUSIVE: "error"}
        for check in self.checks:
            own, name = [r for r in self.rulings if r.check == check.name], xml_safe(check.name)
            counts = {f"{tag}s": str(sum(r.status == s for r in own)) for s, tag in tags.items()}
            suite = ElementTree.SubElement(
                root, "testsuite", counts, name=name, tests=str(len(own))
            )
            for ruling in own:
                case = ElementTree.SubElement(
                    suite, "testcase", classname=name, name=ruling.bound.label
                )
                if tag := tags.get(ruling.status):
                    ElementTree.SubElement(
                        case, tag, type=ruling.status, message=xml_safe(str(ruling))
                    )
            if lines := [*_notes(check), *(f"Changed: {each}" for each in _changes(check))]:
                ElementTree.SubElement(suite, "system-out").text = xml_safe("\n".join(lines))
        return xml_text(root)

    def save(self, folder: str | Path) -> list[Path]:
        """Write check.md, check.json and check.xml."""
        return write_files(folder, self.to_markdown(), self.to_json(), self.to_junit())


def _notes(check: Check) -> list[str]:
    """What was interpreted in reading its files, and which boards its panel leaves out."""
    notes = [*check.fallbacks, *check.job.rules.notes]
    notes += check.baseline.notes if check.baseline else ()
    notes += left_out_notes(check.job.game, check.panel[0].left_out) if check.panel else ()
    if len(check.boards) > 1:
        notes.append(f"{check.name} is judged {over_boards(check.job.game, len(check.boards))}")
    return list(dict.fromkeys(notes))


def _changes(check: Check) -> list[str]:
    return [*map(str, check.job.rules.changes_in_words(check.baseline))] if check.baseline else []
