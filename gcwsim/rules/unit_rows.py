"""Rows of units, as in a set-up, in words that fit one cell: `2 brigade in Athens, level 2`.

A row has its place, and then either a `type` and a `count`, or a count under each type's name.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from gcwsim.errors import InputError
from gcwsim.rules.matching import PLACE_FIELDS

ANYWHERE = "anywhere"
"""In place of a Region, for units that leave."""
USUAL = {"level": 1, "box": 0}
DETAIL = re.compile(rf"[\s,(]+(?:at |in )?({'|'.join(USUAL)}) *([0-9]{{1,4}})\)?$", re.IGNORECASE)
WHERE = rf" (?:in |at |from |{ANYWHERE})"
NEXT_ENTRY = re.compile(
    rf"({WHERE}.{{0,99}}?)(?<!level)(?<!box),? (?:and )?"
    rf"(?=(?:[0-9]+ ?[x×]?|an?) \w.{{0,99}}?{WHERE})",
    re.IGNORECASE,
)
"""Where no semicolon parts two entries. A line break in a cell is read as a space."""
LONGEST_TEXT = 10_000

Row = Mapping[str, Any]


def place_field(row: Collection[str]) -> str:
    return next(key for key in PLACE_FIELDS if key in row)


def counts_of(row: Row) -> dict[str, int]:
    """The units of a row, by type."""
    if "type" in row:
        return {row["type"]: row.get("count", 1)}
    return {name: count for name, count in row.items() if count and name not in PLACE_FIELDS}


def in_words(rows: Sequence[Row]) -> str:
    return "; ".join(map(_row_in_words, rows))


def _row_in_words(row: Row) -> str:
    units = " and ".join(f"{count} {name}" for name, count in counts_of(row).items()) or "nothing"
    place = next((row[key] for key in PLACE_FIELDS if key in row), ANYWHERE)
    details = (f"{key} {row[key]}" for key, usual in USUAL.items() if row.get(key, usual) != usual)
    return ", ".join([f"{units} {'' if place == ANYWHERE else 'in '}{place}", *details])


def in_form(given: Any, keys: Collection[str]) -> Any:
    """Rows with these `keys`, from words or from rows in any game's form.

    >>> in_form({"region": "Oran", "type": "police", "count": 2}, ["area", "police"])
    [{'area': 'Oran', 'police': 2}]
    """
    found: list[Any] = []
    for row in given if isinstance(given, list) else [given]:
        if isinstance(row, str):
            try:
                found += from_words(row, keys, lambda name: "")
            except InputError as error:
                raise ValueError(str(error)) from None
        else:
            found += _reformed(row, keys) if isinstance(row, dict) else [row]
    return found


def _reformed(row: Row, keys: Collection[str]) -> list[Row]:
    places = [key for key in PLACE_FIELDS if key in row][:1]
    place = {place_field(keys): row[key] for key in places}
    rest = {key: value for key, value in row.items() if key not in places}
    if "type" not in keys and isinstance(rest.get("type"), str):
        name, count = rest.pop("type"), rest.pop("count", 1)
        return [place | {name: count} | rest]
    counts = {key: n for key, n in rest.items() if key not in keys}
    if "type" in keys and "type" not in rest and counts:
        details = {key: value for key, value in rest.items() if key in keys}
        return [place | {"type": name, "count": n} | details for name, n in counts.items()]
    return [place | rest]


def from_words(text: str, keys: Collection[str], known: Callable[[str], str]) -> list[Row]:
    """`keys` are those that a row may have. `known` spells a name as the rules do, if they do."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"a list of units may have at most {LONGEST_TEXT:,} characters")
    parts = (NEXT_ENTRY.sub(r"\1;", part).split(";") for part in text.split(";"))
    entries = (each.strip() for part in parts for each in part)
    return [row for entry in entries if entry for row in _rows(entry, keys, known)]


def _rows(entry: str, keys: Collection[str], known: Callable[[str], str]) -> Iterator[Row]:
    text, details = entry, {}
    while found := DETAIL.search(text):
        text, details[found[1].lower()] = text[: found.start()], int(found[2])
    if not (found := re.fullmatch(rf"(.+?) (?:(?:in|at|from) (.+)|{ANYWHERE})", text, re.I)):
        raise InputError(
            f"'{entry}' does not say where; write a number, a type, 'in' and a place, "
            "with a semicolon before the next"
        )
    place = {place_field(keys): known(found[2] or "") or found[2] or ANYWHERE}
    counts: dict[str, int] = {}
    for units in re.split(r",| and |\+", found[1]):
        number, name = re.fullmatch(r"\s*(?:([0-9]{1,6}) ?[x×]? |an? )?\s*(.*?)\s*", units).groups()  # type: ignore[union-attr]
        name = known(name) or known(name.removesuffix("s")) or name
        counts[name] = counts.get(name, 0) + int(number or 1)
    if "type" in keys:
        yield from (place | {"type": name, "count": n} | details for name, n in counts.items())
    else:
        yield place | counts | details
