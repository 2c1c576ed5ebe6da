"""A table's title, and the text that goes with it."""

import re
from collections.abc import Sequence

from gcwsim.tables.dice import mentions
from gcwsim.tables.reading.words import is_only_roll
from gcwsim.tables.sheet import Line, Sheet

LONGEST_TITLE = 200
MOST_WORDS_IN_A_TITLE = 10
MOST_LINES_ABOVE = 12
_HEADING = re.compile(r"#{1,6} |==")
_BOLD_OPENING = re.compile(r"(?i)(\*\*|__|[*_])(?!table [0-9])(\w.{0,100}?)[.,:]?\1(?!\w)")
_NAMES_TABLE = re.compile(r"\b(?:table|chart|crt)\b", re.IGNORECASE)
_OPENS_SENTENCE = re.compile(r"(?:roll|throw|use|add|see|if|when|note|each)\b|[*†‡] ", re.I)


def text_of(line: Line, sheet: Sheet) -> str:
    """A line that is not part of a table, as it was written."""
    return (", " if sheet.lettered else " ").join(line.cells.values())


def caption(above: Sequence[Line], sheet: Sheet, left: int) -> tuple[Line | None, list[Line]]:
    """The line that is the title, and the lines about the table from the nearest up.

    A heading beats a line that only looks like a title, and that beats a sentence.
    """
    lines: list[Line] = []
    for line in reversed(above[-MOST_LINES_ABOVE:]):
        if not text_of(line, sheet).lower().startswith("sep="):
            lines.append(line)
        if _HEADING.match(line.first):
            break

    def rank(at: int) -> float:
        text = text_of(lines[at], sheet)
        # A word above the columns, such as `Odds`, is not the title if anything else is.
        is_spread = len(lines[at].cells) > 1 and not sheet.is_spaced
        is_part = lines[at].start > left or (is_spread and not sheet.lettered)
        is_over_columns = at == 0 and (
            is_only_roll(lines[at].first) or (is_part and len(lines) > 1)
        )
        bold = _BOLD_OPENING.match(text)
        if bold and not _is_sentence(bold[2]) and not is_over_columns:
            # `**Modifiers:**` opens a remark, and is the title only if nothing else is.
            is_remark = ":" in text[: bold.end() + 1]
            return 4 if _NAMES_TABLE.search(bold[2]) else 1.5 if is_remark else 3
        if at + 1 < len(lines) and _carries_on(lines[at + 1], lines[at], sheet):
            return 0
        if len(text) > LONGEST_TITLE or not short_title(text) or is_over_columns:
            return 0
        if _HEADING.match(text):
            return 4
        if _is_sentence(short_title(text)):
            return int(at < 3)
        if at > 3:
            return 0
        return 4 if _NAMES_TABLE.search(text) else 3 if short_title(text).isupper() else 2

    best = max(range(len(lines)), key=rank, default=None)
    if best is None or not rank(best):
        return None, lines[:3]
    return lines[best], lines[: max(best + 1, 3 if rank(best) < 2 else 0)]


def _carries_on(upper: Line, line: Line, sheet: Sheet) -> bool:
    """Whether a line is the rest of a sentence that wrapped."""
    before, text = text_of(upper, sheet), text_of(line, sheet)
    is_open = len(before.split()) > MOST_WORDS_IN_A_TITLE and not before.endswith((".", "!", ":"))
    reads_on = text[0].islower() or text.endswith(".")
    return is_open and reads_on and sheet.adjoin(upper, line)


def footnotes(last: Line, below: Sequence[Line], sheet: Sheet) -> list[Line]:
    """The lines that hang under a table's last line, apart from whatever comes next."""
    found: list[Line] = []
    for line in below:
        if not sheet.adjoin([last, *found][-1], line):
            return found
        text = text_of(line, sheet)
        is_title = _NAMES_TABLE.search(text) or text.isupper()
        if _HEADING.match(text) or (is_title and not _is_sentence(text) and "=" not in text):
            return found
        found.append(line)
    return []


def title_of(text: str, corner: str) -> str:
    """The title without its remarks in brackets, unless only they name the dice."""
    has_dice = any(not each.rest.startswith(" twice") for each in mentions(text))
    return _bare(text) if has_dice and not mentions(corner) else short_title(text)


def short_title(text: str) -> str:
    """The title without markup or remarks in brackets."""
    return re.split(r" [(\[]", _bare(text))[0]


def _bare(text: str) -> str:
    """The text without markup. Of a paragraph that opens with bold words, only those."""
    bold = _BOLD_OPENING.match(text)
    return (bold[2] if bold else text.replace("**", "")).strip("#*_`= ")


def _is_sentence(text: str) -> bool:
    is_long = len(text.split()) > MOST_WORDS_IN_A_TITLE
    return is_long or text.endswith((".", "!", ";")) or bool(_OPENS_SENTENCE.match(text))
