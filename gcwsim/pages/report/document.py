"""A finished report: what it opens with, its glossary, and the files that it becomes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from gcwsim.analysis.caveat import is_replaced
from gcwsim.analysis.result import Listing, as_json, json_text
from gcwsim.experiments.shared.command_line import untrained_note
from gcwsim.folders import claim, write_own
from gcwsim.inputs import files_read
from gcwsim.pages.blocks import (
    Advice,
    Block,
    Bullets,
    Caution,
    Code,
    Fold,
    Heading,
    Item,
    Link,
    Picture,
    Pictures,
    picture,
)
from gcwsim.pages.html import page
from gcwsim.pages.markdown import to_markdown
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.topics import (
    balance,
    doctrine,
    edit,
    events,
    guesses,
    method,
    scores,
    tables,
    tactics,
)
from gcwsim.pages.report.topics.experts import better_play
from gcwsim.pages.report.topics.topic import Finding, Topic
from gcwsim.stats.figures import listed
from gcwsim.version import __version__

PAGE, LONG_MARKDOWN, FIGURES = "index.html", "report.md", "figures"
SIGNATURE = "Made by gcwsim"
TOPICS = (
    *(edit.topic, tables.topic, scores.topic, doctrine.topic, events.topic, tactics.topic),
    *(balance.topic, guesses.topic, method.slow_studies, method.games, method.method),
)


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
        rules, game = self.studies.run.rules, self.studies.run.game
        is_scenario_only = game.scenarios and set(rules.edits) <= {game.board_key}
        suffix = "" if is_scenario_only else rules.name_suffix
        if game.script and rules.name == game.name and not suffix:
            return f"{game.title}: balance"
        return f"{game.title}: balance under the rules “{rules.name}”{suffix}"

    @cached_property
    def topics(self) -> list[Topic]:
        *body, last = filter(None, (topic(self.studies) for topic in TOPICS))
        text = to_markdown(block for each in (*body, last) for block in each.blocks)
        glossary = Fold("Glossary", [glossary_for(f"{text} interval")])
        return [*body, replace(last, blocks=[*last.blocks, glossary])]

    @property
    def first(self) -> list[Finding]:
        """What the first screen tells."""
        return [finding for finding, _ in first_to_try(self.topics)]

    @property
    def summary(self) -> str:
        """The weightiest finding, and what to try."""
        return self.first[0].in_brief

    @property
    def details(self) -> list[Finding]:
        """The findings, the weightiest first, each in its parts."""
        found = (finding for topic in self.topics for finding in topic.findings)
        return sorted(found, key=lambda finding: -finding.weight)

    @property
    def findings(self) -> list[str]:
        return list(map(str, self.details))

    @cached_property
    def _glance(self) -> list[Block]:
        """What the edit did, or else who wins."""
        if answer := self.studies.answer:
            return [Pictures([picture("change", answer.plot("Your edit"))])]
        who = next(topic for topic in self.topics if topic.anchor == "outcomes").findings[0]
        caption = [] if who in self.first else [f"{who.title} {who.seen}"]
        chart = Pictures([picture("outcomes", balance.chart(self.studies))])
        starts = balance.even_starts(self.studies)
        return [chart, *caption, *starts, *better_play(self.studies.good.job)]

    def _advice(self, level: int = 2) -> list[Block]:
        title = "What your edit did, and what to try" if self.studies.answer else "What to try"
        return [Heading(title, level), advice(self.topics)]

    @property
    def _credit(self) -> str:
        run, game = self.studies.run, self.studies.run.game
        made = f"{SIGNATURE} {__version__}, with seed {run.seed} and digest {run.digest}."
        return f"{made} {game.title} is a game by {game.designer}." if game.designer else made

    def to_html(self) -> str:
        return page(
            "report",
            self.title,
            warning=warning(self.studies),
            glance=self._glance,
            advice=self._advice(),
            sections=self.topics,
            credit=self._credit,
        )

    def to_summary(self) -> str:
        """Short Markdown with no pictures, for a comment on a pull request."""
        studies = self.studies
        blocks: list[Block] = [Heading(self.title), *warning(studies), *self._advice(3)]
        blocks += map(balance.win_rates, studies.runs)
        blocks.append(Fold("Every finding, with its reasons", [Bullets(self.findings)]))
        if studies.comparison:
            blocks.append(Fold("Before and after", studies.comparison.listings()))
        blocks.append(Fold("What all of this rests on", method.rests_on(studies)))
        return to_markdown([*blocks, self._credit])

    def to_markdown(self) -> str:
        blocks: list[Block] = [Heading(self.title, 1), *warning(self.studies), *self._glance]
        blocks += self._advice()
        for section in self.topics:
            blocks += [Heading(section.title), *section.blocks]
        return to_markdown([*blocks, self._credit], f"{FIGURES}/")

    def to_json(self) -> dict[str, Any]:
        """The run's JSON, less its timing, with the findings and each study's own JSON."""
        studies, run = self.studies, self.studies.run
        named = {
            "feel": studies.feel,
            "comparison": studies.comparison,
            "leverage": studies.leverage,
            "tournament": studies.tournament,
            "sensitivity": studies.sensitivity,
            "skill": studies.skill,
        }
        parts = {name: result.json_fields() if result else None for name, result in named.items()}
        are_experts = studies.good.job == run.job
        forced = studies.good_doctrine if are_experts else studies.other_doctrine
        scenarios = {
            name: run if start is studies.start else start.good if are_experts else start.other
            for name, start in studies.scenarios.items()
        }
        fields = {
            **_untimed(run.to_json()),
            "version": __version__,
            "verdict": self.summary,
            "findings": self.findings,
            "assumptions": method.rests_on(studies),
            "finding_details": [finding.to_json() for finding in self.details],
            "expert_run": None if are_experts else _untimed(studies.good.to_json()),
            "tables": studies.exact.json_fields()["tables"],
            **parts,
            "scenarios": {name: _untimed(r.to_json()) for name, r in scenarios.items()},
            "doctrine": forced and forced.json_fields(paths=False),
            "head_starts": balance.starts_json(studies),
            "tactics": studies.tactics and studies.tactics.to_json(),
            "guesses": guesses.guesses_json(studies),
            "scenarios_left_out": studies.scenarios_left_out,
            "full": {title: result.json_fields() for title, result in studies.slow.items()},
        }
        return as_json(fields)

    def save(self, folder: str | Path, markdown: bool = False) -> list[Path]:
        """Write index.html, summary.md and summary.json; or with `markdown`, report.md."""
        files = {}
        if markdown:
            pictures = _pictures([*self._glance, *(b for each in self.topics for b in each.blocks)])
            files = {f"{FIGURES}/{picture.name}.png": picture.png for picture in pictures}
            texts = {LONG_MARKDOWN: self.to_markdown()}
        else:
            texts = {PAGE: self.to_html(), "summary.md": self.to_summary()}
            texts["summary.json"] = json_text(self.to_json()) + "\n"
            links = (b for each in self.topics for b in each.blocks if isinstance(b, Link))
            files = {link.file: link.page().encode(errors="replace") for link in links}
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
        elif isinstance(block, Pictures):
            yield from block.items


def glossary_for(text: str) -> Listing:
    """The entries for the words that `text` uses."""
    page = files(__package__).joinpath("glossary.md").read_text(encoding="utf-8")
    heading, _, *entries = re.findall(r"(?m)^\| (.+?) \| (.+) \|$", page)
    used = [entry for entry in entries if re.search(rf"\b{entry[0]}s?\b", text, re.IGNORECASE)]
    return Listing("", heading, used)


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
