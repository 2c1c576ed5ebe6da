"""A list of rows, such as a map or a set-up, from a sheet or a CSV file."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from unicodedata import normalize

from gcwsim.errors import InputError, suggest
from gcwsim.rules.files import locate_sheet
from gcwsim.rules.keys import flatten
from gcwsim.rules.schema import Schema
from gcwsim.rules.workbook.layout import NAME, ORDER, RULE_LISTS, UNITS, Listed, list_title
from gcwsim.rules.workbook.rows import Reading, Row, find_header, heading_key, rows_of
from gcwsim.rules.workbook.shape import Keys, Shape, put, shape_of, value_at
from gcwsim.tables.labels import parse_number
from gcwsim.tables.sheet import Sheet
from gcwsim.tables.split import delimited_sheets
from gcwsim.tables.text import decode, read_bytes
from gcwsim.tables.workbook import MOST_WORKBOOK_BYTES, PASSED_OVER, Workbook, is_workbook

LIST_FILE = re.compile(r"\.(csv|tsv|txt|md|xlsx|ods)\s*(#.*)?$", re.IGNORECASE)


def read_list(
    listed: Listed, sheet: Sheet, unit_types: Iterable[str], reading: Reading
) -> list[dict[str, Any]]:
    """The rows in the order of their numbers, and then those that have none."""
    columns, items = listed.columns(unit_types), list[dict[str, Any]]()
    reading.place(listed.keys, f"sheet '{sheet.name}'" if sheet.name else "")
    rows = sorted(rows_of(sheet, columns, reading), key=_order)
    if not listed.is_of_rules:
        reading.know(normalize("NFC", row[NAME]) for row in rows)
    for row in rows:
        if len(row.filled) == 1 and _is_remark(row, listed):
            row.leave_out(reading)
            continue
        name = normalize("NFC", row[NAME]) or f"item {len(items) + 1}"
        empty = [
            h for h, c in columns.items() if c.shape.required and h in row.header and not row[h]
        ]
        reading.place((*listed.keys, name), row.place([*empty, *row.filled][0]))
        items.append({})
        for heading, column in columns.items():
            value = row.value(heading, column.shape, reading)
            if value is None and column.shape.item and column.shape.required:
                value = [] if heading in row.header else None
            if value is not None:
                is_own = value in column.shape.choices or (listed.is_of_rules and heading == NAME)
                put(items[-1], column.keys, value if is_own else reading.respelt(value))
            if heading in row.header:
                reading.place((*listed.keys, name, *column.keys), row.place(heading))
    return items


def _order(row: Row) -> tuple[bool, Any]:
    number = parse_number(row[ORDER])
    return number is None, number or 0


def _is_remark(row: Row, listed: Listed) -> bool:
    """A subheading or a footnote fills one cell, with words. A row that was only begun does not."""
    (heading,) = row.filled
    part = listed.row.part(heading) or Shape()
    return row[heading].lower() not in part.choices and parse_number(row[heading]) is None


def with_lists_read(
    schema: Schema, data: dict[str, Any], keys: Keys, value: Any, folder: Path
) -> tuple[Any, list[Reading]]:
    """`value`, which is to go at `keys` in `data`, with the rows of each file that it names."""
    readings: list[Reading] = []
    units = [value_at(data, [UNITS]), value_at(value, [UNITS]) if not keys else None]
    unit_types = [name for each in units if isinstance(each, dict) for name in each]

    def read(keys: Keys, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: read((*keys, name), part) for name, part in value.items()}
        if not (isinstance(value, str) and LIST_FILE.search(value)):
            return value
        shape = shape_of(schema).at(keys) or Shape()
        lists = [name for name, part in shape.parts.items() if part.is_rows]
        if len(lists) == len(shape.parts) == 1:  # `map = "map.csv"` can only mean its one list
            return read(keys, {lists[0]: value})
        if not (shape.item and shape.is_rows):
            return value
        listed = Listed(list_title(shape_of(schema), keys), keys, shape.item)
        path, title = locate_sheet(folder, value)
        reading = Reading(path)
        reading.know([*unit_types, *place_names(data)])
        for earlier in readings:
            reading.names |= earlier.names
        readings.append(reading)
        return _from_file(listed, title, unit_types, reading)

    return read(keys, value), readings


def place_names(data: Any) -> list[str]:
    named = ((key, name) for key, name in flatten(data) if key.endswith(f".{NAME}"))
    return [n for key, n in named if isinstance(n, str) and not key.startswith(RULE_LISTS)]


def _from_file(
    listed: Listed, title: str | None, unit_types: Iterable[str], reading: Reading
) -> list[dict[str, Any]]:
    """From the sheet with this title or the list's own, or else the one whose header fits best."""
    path, data = reading.path, read_bytes(reading.path, MOST_WORKBOOK_BYTES)
    if is_workbook(data):
        book, key = Workbook(data, str(path), marks_faults=True), heading_key(title or listed.title)
        titles = [each for each in book.titles if heading_key(each) == key]
        if title and not titles:
            raise InputError(f"{path} has no sheet '{title}'{suggest(title, book.titles)}")
        sheets, problems = book.search(titles[:1] if title else titles, listed.title)
    else:
        text = re.sub(r"\Asep=.\n", "\n", decode(data, str(path)))
        sheets, problems = list(delimited_sheets(text)), []

    def fit(sheet: Sheet) -> int:
        found = find_header(sheet, listed.columns(unit_types))
        return len(found[1]) if found else 0

    best = max(sheets, key=fit, default=Sheet([]))
    if problems and not fit(best):
        raise InputError(*problems)
    reading.notes += map(PASSED_OVER.format, problems)
    if best.name and len(rivals := [s.name for s in sheets if fit(s) == fit(best) > 0]) > 1:
        raise InputError(
            f"{path} has several such sheets ({', '.join(rivals)}); "
            f"name one, as in {path.name}#{best.name}"
        )
    items = read_list(listed, best, unit_types, reading)
    reading.refuse_if_faulty()
    return items
