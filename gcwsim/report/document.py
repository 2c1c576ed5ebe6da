"""A finished report, and the files that it becomes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from gcwsim.analysis.endings import outcomes
from gcwsim.analysis.result import as_json, json_text
from gcwsim.charts.outcomes import WINNER_COLOURS, winner_names
from gcwsim.folders import claim, write_own
from gcwsim.report import findings
from gcwsim.report.blocks import Block, Bullets, Caution, Fold, Heading, Picture, Section
from gcwsim.report.markdown import to_markdown
from gcwsim.report.page import to_html
from gcwsim.report.sections import sections
from gcwsim.report.studies import Studies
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

    @property
    def title(self) -> str:
        run = self.studies.run
        return (
            f"{run.game.title}: balance under the rules “{run.rules.name}”{run.rules.name_suffix}"
        )

    @property
    def summary(self) -> str:
        return f"{findings.headline(self.studies.run)} {findings.verdict(self.studies.run)}"

    @cached_property
    def findings(self) -> list[str]:
        return findings.findings(self.studies)

    @cached_property
    def _sections(self) -> list[Section]:
        return sections(self.studies)

    @property
    def _opening(self) -> list[Block]:
        return [
            Heading("What matters most"),
            Bullets(self.findings, numbered=True),
            Caution(findings.assumptions(self.studies), "What rests on assumptions"),
        ]

    @property
    def _credit(self) -> str:
        run = self.studies.run
        return (
            f"{SIGNATURE} {__version__}, with seed {run.seed} and digest {run.digest}. "
            f"{run.game.title} is a game by {run.game.designer}."
        )

    def to_html(self) -> str:
        run = self.studies.run
        rates = zip(winner_names(run.game), outcomes(run).rates.values(), strict=True)
        first, second, neither = (
            {"name": name, "value": rate.value, "style": style}
            for (name, rate), style in zip(rates, ("first", "second", "neither"), strict=True)
        )
        return to_html(
            title=self.title,
            headline=findings.headline(run),
            shares=(first, neither, second),
            colours=WINNER_COLOURS,
            opening=[findings.verdict(run), *self._opening],
            sections=self._sections,
            credit=self._credit,
            version=__version__,
        )

    def to_summary(self) -> str:
        """Short Markdown with no pictures, for a comment on a pull request."""
        blocks: list[Block] = [Heading(self.title), self.summary]
        if self.studies.comparison:
            blocks.append(Fold("Before and after", self.studies.comparison.listings()))
        opening = [Heading(b.text, 3) if isinstance(b, Heading) else b for b in self._opening]
        return to_markdown([*blocks, *opening, self._credit])

    def to_markdown(self) -> str:
        blocks: list[Block] = [Heading(self.title, 1), self.summary, *self._opening]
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
        }
        parts = {name: result.json_fields() if result else None for name, result in named.items()}
        if parts["doctrine"]:
            del parts["doctrine"]["paths"]  # most of a megabyte; `gcwsim doctrine` has them
        fields = {
            **_untimed(run.to_json()),
            "version": __version__,
            "verdict": self.summary,
            "findings": self.findings,
            "assumptions": findings.assumptions(studies),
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
        files |= {name: text.encode(errors="replace") for name, text in texts.items()}
        write_own(folder, files)
        return [Path(folder, name) for name in texts]

    def __repr__(self) -> str:
        return f"<Report: {self.summary}>"

    def _repr_markdown_(self) -> str:
        return self.to_summary()


def _untimed(run: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in run.items() if key not in ("seconds", "schema_version")}


def _pictures(blocks: Iterable[Block]) -> Iterator[Picture]:
    return (block for block in blocks if isinstance(block, Picture))
