"""A finished report, and the files that it becomes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from gcwsim.analysis.result import as_json, json_text
from gcwsim.folders import claim, write_own
from gcwsim.inputs import files_read
from gcwsim.report.blocks import Block, Fold, Heading, Link, Picture, Section
from gcwsim.report.findings.balance import win_rates
from gcwsim.report.findings.finding import Finding
from gcwsim.report.findings.opening import findings, first_to_try, opening, rests_on
from gcwsim.report.glossary import glossary_for
from gcwsim.report.markdown import to_markdown
from gcwsim.report.page import to_html
from gcwsim.report.sections import sections
from gcwsim.report.studies.found import Studies
from gcwsim.version import __version__

PAGE, LONG_MARKDOWN, FIGURES = "index.html", "report.md", "figures"
SIGNATURE = "Made by gcwsim"


def claim_report(folder: str | Path, markdown: bool) -> None:
    """Check the folder before the long work, and that no file of the user's would be replaced."""
    claim(folder, [LONG_MARKDOWN] if markdown else [PAGE, "summary.md", "summary.json"])


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """Made by `gcwsim.make_report`."""

    studies: Studies
    inputs: frozenset[str] = field(default_factory=files_read)

    @property
    def title(self) -> str:
        run = self.studies.run
        return (
            f"{run.game.title}: balance under the rules “{run.rules.name}”{run.rules.name_suffix}"
        )

    @property
    def summary(self) -> str:
        """The first thing to try, and how sure it is."""
        first = first_to_try(self.details)[0]
        return f"{first.title} {first.to_try} {first.sureness.verdict}".replace("  ", " ")

    @cached_property
    def details(self) -> list[Finding]:
        """The findings, the surest first, each in its parts."""
        return findings(self.studies)

    @property
    def findings(self) -> list[str]:
        return list(map(str, self.details))

    @cached_property
    def _sections(self) -> list[Section]:
        body = sections(self.studies)
        text = to_markdown([*self._opening(), *(block for each in body for block in each.blocks)])
        return [*body, Section("glossary", "Glossary", [glossary_for(f"{text} interval")])]

    def _opening(self, level: int = 2) -> list[Block]:
        return opening(self.studies, self.details, level)

    @property
    def _credit(self) -> str:
        run = self.studies.run
        return (
            f"{SIGNATURE} {__version__}, with seed {run.seed} and digest {run.digest}. "
            f"{run.game.title} is a game by {run.game.designer}."
        )

    def to_html(self) -> str:
        return to_html(
            title=self.title,
            opening=self._opening(),
            sections=self._sections,
            credit=self._credit,
            version=__version__,
        )

    def to_summary(self) -> str:
        """Short Markdown with no pictures, for a comment on a pull request."""
        studies, (heading, advice, *rest) = self.studies, self._opening(3)
        blocks: list[Block] = [Heading(self.title), heading, advice]
        if studies.comparison:
            blocks.append(Fold("Before and after", studies.comparison.listings()))
        *cards, caution = rest
        blocks += [Fold("Every finding, with its reasons", cards), *map(win_rates, studies.runs)]
        return to_markdown([*blocks, caution, self._credit])

    def to_markdown(self) -> str:
        blocks: list[Block] = [Heading(self.title, 1), *self._opening()]
        for section in self._sections:
            blocks += [Heading(section.title), *section.blocks]
        return to_markdown([*blocks, self._credit], f"{FIGURES}/")

    def to_json(self) -> dict[str, Any]:
        """The run's JSON, less its timing, with the findings and each study's own JSON."""
        studies, run = self.studies, self.studies.run
        named = {
            "feel": studies.feel,
            "comparison": studies.comparison,
            "leverage": studies.leverage,
            "doctrine": studies.doctrine,
            "tournament": studies.tournament,
            "sensitivity": studies.sensitivity,
            "skill": studies.skill,
        }
        parts = {name: result.json_fields() if result else None for name, result in named.items()}
        if parts["doctrine"]:
            del parts["doctrine"]["paths"]  # most of a megabyte; `gcwsim doctrine` has them
        fields = {
            **_untimed(run.to_json()),
            "version": __version__,
            "verdict": self.summary,
            "findings": self.findings,
            "assumptions": rests_on(studies),
            "finding_details": [finding.to_json() for finding in self.details],
            "expert_run": studies.expert_run and _untimed(studies.expert_run.to_json()),
            "tables": studies.exact.json_fields()["tables"],
            **parts,
            "scenarios": {name: _untimed(r.to_json()) for name, r in studies.scenarios.items()},
            "scenarios_left_out": studies.scenarios_left_out,
            "full": {title: result.json_fields() for title, result in studies.slow.items()},
        }
        return as_json(fields)

    def save(self, folder: str | Path, markdown: bool = False) -> list[Path]:
        """Write index.html, summary.md and summary.json; or with `markdown`, report.md."""
        files = {}
        if markdown:
            pictures = _pictures(block for s in self._sections for block in s.blocks)
            files = {f"{FIGURES}/{picture.name}.png": picture.png for picture in pictures}
            texts = {LONG_MARKDOWN: self.to_markdown()}
        else:
            texts = {PAGE: self.to_html(), "summary.md": self.to_summary()}
            texts["summary.json"] = json_text(self.to_json()) + "\n"
            links = (b for s in self._sections for b in s.blocks if isinstance(b, Link))
            files = {link.file: link.page.encode(errors="replace") for link in links}
        files |= {name: text.encode(errors="replace") for name, text in texts.items()}
        write_own(folder, files, self.inputs)
        return [Path(folder, name) for name in texts]

    def __repr__(self) -> str:
        return f"<Report: {self.summary}>"

    def _repr_markdown_(self) -> str:
        return self.to_summary()


def _untimed(run: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in run.items() if key not in ("seconds", "schema_version")}


def _pictures(blocks: Iterable[Block]) -> Iterator[Picture]:
    for block in blocks:
        if isinstance(block, Fold):
            yield from _pictures(block.blocks)
        elif isinstance(block, Picture):
            yield block
