"""One value of the rules as a cell shows it, and back again."""

import csv
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from gcwsim.errors import InputError
from gcwsim.rules import unit_rows
from gcwsim.rules.entries import toml_text
from gcwsim.rules.files import parse_value
from gcwsim.rules.spelling import TRUTHS
from gcwsim.rules.workbook.shape import Shape
from gcwsim.tables.labels import code_key, parse_number
from gcwsim.tables.sheet import DateCell, NoValue

YES, NO, EMPTY = "yes", "no", "none"
ON_ITS_SHEET = "on its sheet"
"""The setting of a list that may be left out. It says that an empty sheet means an empty list."""
TICKS = TRUTHS | dict.fromkeys(("1", "y", "x", "✓"), True) | dict.fromkeys(("0", "n", "-"), False)
RETYPE = "format the cell as text and type it again"


def to_cell(shape: Shape, value: Any) -> str | float:
    """A number stays one, for formulas. All else is text, which no spreadsheet will alter."""
    if isinstance(value, bool):
        return YES if value else NO
    if isinstance(value, list) and _is_plain_list(shape):
        return ", ".join(_quoted(str(to_cell(Shape(), item))) for item in value) or EMPTY
    if shape.is_rows:
        return ON_ITS_SHEET
    if isinstance(value, list | dict):
        return toml_text(value)
    return value if shape.is_number else str(value)


def units_cell(shape: Shape, rows: list[unit_rows.Row]) -> str:
    """Rows of units within one cell: in words, unless their names would then read otherwise."""
    words, usual = unit_rows.in_words(rows), {k: p.default for k, p in shape.row_parts.items()}
    with suppress(InputError):
        read = unit_rows.from_words(words, shape.row_parts, lambda name: "")
        if [usual | dict(row) for row in read] == [usual | dict(row) for row in rows]:
            return words
    return toml_text(rows)


def from_cell(shape: Shape, text: str, known: Callable[[str], str] = lambda name: "") -> Any:
    """What the cell plainly means. Any other text is left for validation to refuse.

    `known` gives a name as the rules spell it, if they have it.
    """
    if isinstance(text, NoValue):
        raise InputError(text)
    if isinstance(text, DateCell):
        raise InputError(f"the spreadsheet made this into the date or time {text}; {RETYPE}")
    if text.startswith("=") and "string" not in (shape.item or shape).types:
        raise InputError(
            f"{text} was kept as text, so it has no value; "
            "format the cell as a number and type the formula again"
        )
    if shape.item and _is_plain_list(shape):
        return [from_cell(shape.item, item) for item in _items(shape.item, text)]
    if shape.is_rows and not text.startswith(("[", "{")):
        is_empty = text.lower() in (EMPTY, "-")
        return None if is_empty else unit_rows.from_words(text, shape.row_parts, known)
    if shape.types & {"array", "object"} or not (shape.types or shape.choices):
        return parse_value(text)
    key = code_key(text)
    for choice in shape.choices:
        if code_key(str(choice)) == key:
            return choice
    if "boolean" in shape.types and key in TICKS:
        return TICKS[key]
    number = _number(text)
    if number is not None and "number" in shape.types:
        return float(number)
    # A whole number is a percentage or a count. Validation knows which, so it gets the sign too.
    if number is not None and "integer" in shape.types and not key.endswith("%"):
        return int(number) if number.denominator == 1 else float(number)
    return unicodedata.normalize("NFC", text)


def _number(text: str) -> Fraction | None:
    if re.fullmatch(r"-?[0-9](\.[0-9]{1,15})?[eE][+-]?[0-9]{1,2}", text):
        return Fraction(text)
    return parse_number(text)


def allowed(shape: Shape) -> str:
    """What a cell may hold, in words."""
    if shape.is_rows:
        return f"{ON_ITS_SHEET}: a sheet with no rows then means none"
    if shape.item:
        return "a list, with commas between"
    words = [*map(str, shape.choices), *([YES, NO] if "boolean" in shape.types else [])]
    if shape.low is not None and shape.high is not None:
        words.append(f"{shape.low:,.0f} to {shape.high:,.0f}")
    return ", ".join(words)


def _is_plain_list(shape: Shape) -> bool:
    return bool(shape.item and not shape.item.types & {"array", "object"})


def _quoted(item: str) -> str:
    is_plain = not re.search('[,;|"]', item) and item.lower() not in (EMPTY, "-")
    return item if is_plain else '"{}"'.format(item.replace('"', '""'))


def _items(item: Shape, text: str) -> list[str]:
    if text.lower() in (EMPTY, "-"):
        return []
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    if item.is_number:
        return re.findall(r"[^\s,;/|]+(?: %)?", text)
    bare = re.sub('"[^"]*"', "", text)
    delimiter = next((each for each in ";|" if each in bare and "," not in bare), ",")
    try:
        (items,) = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
    except csv.Error as error:
        raise InputError(f"this is not a list of names ({error})") from None
    return [each.strip() for each in items if each.strip()]
