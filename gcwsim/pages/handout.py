"""A variant's chart sheet for playtesters, with its changes marked and listed."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from gcwsim.errors import InputError
from gcwsim.folders import write_page
from gcwsim.games import DEFAULT_RULES, load
from gcwsim.pages.changes import key_in_words
from gcwsim.pages.html import page
from gcwsim.pages.sheet import Section, Sheet
from gcwsim.rules.entries import is_under
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.marks import ASSUMED, nearest
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.wording import Edit, brief
from gcwsim.rules.workbook.layout import RULE_LISTS
from gcwsim.stats.figures import capitalized

LARGEST_TYPE, SMALLEST_TYPE = 10.0, 6.0
"""In points."""
LETTERS_ON_TWO_PAGES = 11_000
"""In the largest type, with a margin for the gaps that columns leave."""
LETTERS_A_LINE = 58


class Erratum(NamedTuple):
    keys: Sequence[str]
    text: str


@dataclass(frozen=True, repr=False)
class Handout:
    """Made by `gcwsim.handout`."""

    rules: Rules

    @cached_property
    def _errata(self) -> list[Erratum]:
        keys: dict[str, list[str]] = {}
        for edit in self.rules.changes_in_words():
            if edit.is_rule:
                keys.setdefault(self._told(edit), []).extend(edit.keys)
        return [Erratum(own, text) for text, own in keys.items()]

    @cached_property
    def _sheet(self) -> Sheet:
        return Sheet(self.rules, self.rules.base)

    @property
    def errata(self) -> list[str]:
        """Each change from the built-in rules, in a sentence."""
        return [each.text for each in self._errata]

    def _told(self, edit: Edit) -> str:
        rules, key = self.rules, edit.keys[0]
        for code, meaning in self._sheet.result_key:
            if _is_within(key, f"{self._sheet.game.results_key}.{code}"):
                return f"The result {code} now means: {meaning.removesuffix('.')}."
        subject = capitalized(key_in_words(rules, edit.subject))
        mark = nearest(rules.marks, key)
        is_assumed = bool(mark) and mark.kind == ASSUMED
        before, after = rules.base.flat.get(key), rules.flat.get(key)
        if edit.subject != key or not all(
            isinstance(v, int | float | str) for v in (before, after)
        ):
            origin = " This changes what gcwsim assumes, not a printed rule." if is_assumed else ""
            return f"{subject}: {edit.shift}.{origin}"
        if is_assumed:
            return f"{subject} is {_plain(after)}. gcwsim had assumed {_plain(before)}."
        return f"{subject} is now {_plain(after)}, in place of {_plain(before)}."

    def _number(self, key: str) -> int | None:
        """That of the erratum which tells of a key. The nearest to it comes first."""
        told = [
            (-len(own), number)
            for number, erratum in enumerate(self._errata, 1)
            for own in erratum.keys
            if _is_within(key, own) or _is_within(own, key)
        ]
        return min(told)[1] if told else None

    def _prices(self, sheet: Sheet) -> list[Section]:
        """What no rule reads would only mislead."""
        keys = sheet.game.prices or sheet.game.levers
        shown = (
            s._replace(
                boxes=[b for b in s.all_boxes if not b.unread and _is_any(b.key, keys)], grid=None
            )
            for s in sheet.sections
        )
        return [section for section in shown if section.boxes]

    def to_html(self) -> str:
        sheet = self._sheet
        prices, lists = self._prices(sheet), {key: sheet.in_words(key) for key in RULE_LISTS}
        texts = [
            *self.errata,
            *(" ".join(e) for own in (sheet.result_key, *lists.values()) for e in own),
        ]
        lines = sum(1.3 + len(text) // LETTERS_A_LINE for text in texts)
        lines += sum(len(section.boxes) / 2 + 2 for section in prices)
        lines += sum(1.4 * len(grid.rows) + 4 for grid in self.rules.tables.values())
        size = LARGEST_TYPE * (LETTERS_ON_TWO_PAGES / (LETTERS_A_LINE * max(1, lines))) ** 0.5
        title = sheet.game.title
        return page(
            "handout",
            title if self.rules.name == self.rules.base.name else f"{title}: {self.rules.name}",
            sheet=sheet,
            prices=prices,
            lists=lists,
            errata=self.errata,
            number=self._number,
            plain=_plain,
            size=round(min(LARGEST_TYPE, max(SMALLEST_TYPE, size)), 1),
        )

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """Write the page. Only an earlier page of gcwsim's is replaced, unless `overwrite`."""
        if (target := Path(path)).suffix.lower() != ".html":
            raise InputError(f"{path}: a handout is saved as .html; print that from a browser")
        return write_page(target, self.to_html, overwrite, self.rules.inputs)

    def __repr__(self) -> str:
        return "\n".join([f"<Handout of {self.rules.name}>", *self.errata])

    def _repr_html_(self) -> str:
        frame = 'title="Handout" sandbox="" style="width:100%;height:46em;border:0"'
        return f'<div><iframe {frame} srcdoc="{escape(self.to_html())}"></iframe></div>'


def _is_within(key: str, prefix: str) -> bool:
    """A code is printed with spaces where its key has underscores."""
    return is_under(key.replace("_", " "), prefix.replace("_", " "))


def _is_any(key: str, sections: Sequence[str]) -> bool:
    return any(is_under(key, section) for section in sections)


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else brief(value).replace("_", " ")


def handout(
    rules: RulesSource = DEFAULT_RULES, overrides: Mapping[str, Any] | None = None
) -> Handout:
    """Lay out a variant's chart sheet for playtesters, to print on two pages.

    Parameters
    ----------
    rules, overrides
        As for `load`.

    Returns
    -------
    Handout
        `.save("sheet.html")` writes it, and `.errata` lists its changes from the built-in rules.

    Examples
    --------
    >>> handout("greece", {"costs.brigade": 3}).errata
    ['Costs: brigade is now 3, in place of 4.']
    """
    return Handout(load(rules, overrides))
