"""The rows under a header, among titles, remarks, empty rows and columns of notes."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.rules.workbook.cells import from_cell
from gcwsim.rules.workbook.layout import NAME, ORDER, Columns
from gcwsim.rules.workbook.shape import Keys, Shape
from gcwsim.tables.labels import code_key, parse_number, shortened
from gcwsim.tables.sheet import Line, NoValue, Sheet

MOST_ROWS, MOST_COLUMNS = 2000, 200
MOST_MESSAGES = 50
REMARKS = re.compile(r"note|comment|remark|mark|reason|why|range|allowed|source|description")
OTHER_WORDS = {"region": NAME, "area": NAME, "code": NAME, "unit": "type", "setting": "key"}


@dataclass
class Reading:
    """What is learnt in reading a file, besides its values."""

    path: Path
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """The sheet and cell of each key, for the messages of validation."""
    names: dict[str, str] = field(default_factory=dict)
    """The names of Regions and unit types as they are defined, by a key that ignores case."""

    def know(self, names: Iterable[str]) -> None:
        """Names that differ only in case are left as they are typed."""
        given = set(names)
        keys = Counter(map(code_key, given))
        self.names |= {code_key(name): name if keys[code_key(name)] == 1 else "" for name in given}

    def known(self, name: str) -> str:
        return self.names.get(code_key(name), "")

    def respelt(self, value: Any) -> Any:
        """A name, or each in a list, as it is spelt where it is defined."""
        if isinstance(value, list):
            return list(map(self.respelt, value))
        return self.known(value) or value if isinstance(value, str) else value

    def place(self, keys: Keys, where: str) -> None:
        self.places[".".join(keys)] = f"{self.path}: {where}" if where else str(self.path)

    def note(self, text: str) -> None:
        if len(self.notes) < MOST_MESSAGES:
            self.notes.append(f"{self.path.name}: {text}")

    def complain(self, where: str, problem: str) -> None:
        self.problems.append(f"{self.path}: {where}: {problem}")

    def refuse_if_faulty(self) -> None:
        if self.problems:
            more = len(self.problems) - MOST_MESSAGES
            rest = [f"and {more} more"] if more > 0 else []
            raise InputError(*self.problems[:MOST_MESSAGES], *rest)


@dataclass(frozen=True)
class Row:
    sheet: Sheet
    line: Line
    header: dict[str, int]
    """The column of each heading that the sheet has."""

    def __getitem__(self, heading: str) -> str:
        column = self.header.get(heading, -1)
        return self.line.cells.get(column) or self.sheet.merged.get((self.line.number, column), "")

    @property
    def filled(self) -> list[str]:
        return [h for h, at in self.header.items() if at in self.line.cells and h != ORDER]

    def place(self, heading: str = "") -> str:
        return self.sheet.place(self.line.number, self.header.get(heading, self.line.start))

    def value(self, heading: str, shape: Shape, reading: Reading) -> Any:
        """None if the cell is empty or cannot be read."""
        try:
            return from_cell(shape, self[heading], reading.known) if self[heading] else None
        except InputError as error:
            reading.complain(self.place(heading), str(error))
            return None

    def leave_out(self, reading: Reading) -> None:
        text = shortened(self.line.first, 40)
        reading.note(f"{self.place()}: the line that begins '{text}' was left out as a remark")


def heading_key(text: str) -> str:
    return re.sub(r"[\W_]+", "", re.sub(r"\(.*\)", "", text[:100].casefold()))


def likeliest_header(
    lines: Sequence[Line], heading_of: Callable[[str], str | None]
) -> tuple[Line, dict[str, int]]:
    """The line that has most of the known headings, wherever it stands, and their columns."""

    def columns(line: Line) -> dict[str, int]:
        found: dict[str, int] = {}
        for column, text in islice(line.cells.items(), MOST_COLUMNS):
            if (heading := heading_of(text)) is not None:
                found.setdefault(heading, column)
        return found

    found = ((line, columns(line)) for line in lines[:MOST_ROWS])
    return max(found, key=lambda each: len(each[1]), default=(Line(0, {}), {}))


def find_header(sheet: Sheet, headings: Collection[str]) -> tuple[Line, dict[str, int]] | None:
    """That of a list. Another word for a heading serves if the line lacks the heading's own."""
    own = {heading_key(heading): heading for heading in headings}
    known = {word: heading for word, heading in OTHER_WORDS.items() if heading in headings} | own
    top, header = likeliest_header(sheet.lines, lambda text: known.get(heading_key(text)))
    header |= likeliest_header([top], lambda text: own.get(heading_key(text)))[1]
    return (
        (top, dict(sorted(header.items(), key=lambda each: each[1]))) if len(header) > 1 else None
    )


def check_size(sheet: Sheet, reading: Reading) -> None:
    width = len({column for line in sheet.lines for column in line.cells})
    if len(sheet.lines) > MOST_ROWS or width > MOST_COLUMNS:
        limit = f"{MOST_ROWS:,} rows by {MOST_COLUMNS} columns"
        raise InputError(f"{_named(sheet, reading)} is over the limit of {limit}")


def _named(sheet: Sheet, reading: Reading) -> str:
    return f"{reading.path}: sheet '{sheet.name}'" if sheet.name else str(reading.path)


def rows_of(sheet: Sheet, columns: Columns, reading: Reading) -> list[Row]:
    """The rows that fill any of these columns."""
    check_size(sheet, reading)
    where = _named(sheet, reading)
    if not (found := find_header(sheet, [*columns, ORDER])):
        raise InputError(f"{where} has no header; it needs a row of headings: {', '.join(columns)}")
    top, header = found
    _other_columns(sheet, top, header, columns, reading)
    rows = (Row(sheet, line, header) for line in sheet.lines)
    return [
        row
        for row in rows
        if any(heading_key(row[h]) != heading_key(top.cells[header[h]]) for h in row.filled)
        and (row.line.number > top.number or _is_no_title(row, columns))
        and not row.line.first.startswith("# ")
        and not _is_total(row)
    ]


def _is_total(row: Row) -> bool:
    label, *sums = row.line.cells.values()
    are_sums = all(isinstance(text, NoValue) or parse_number(text) is not None for text in sums)
    return heading_key(label) in ("total", "totals", "sum") and are_sums


def _other_columns(
    sheet: Sheet, top: Line, header: dict[str, int], columns: Columns, reading: Reading
) -> None:
    """A misspelt heading must not pass for a column of notes without a word."""
    present = {heading_key(heading) for heading in header}
    for column, text in top.cells.items():
        key, place = heading_key(text), sheet.place(top.number, column)
        if column in header.values() or REMARKS.search(key):
            continue
        absent = {heading_key(h): h for h in columns if h not in header}
        if key in present:
            reading.complain(place, f"two columns are headed '{text}'; rename or delete one")
        elif close := get_close_matches(key, absent, n=1, cutoff=0.75):
            header[absent[close[0]]] = column
            reading.note(f"{place}: the heading '{text}' was read as '{absent[close[0]]}'")
        else:
            reading.note(f"{place}: the column '{shortened(text, 40)}' was left out")
    for line, column in _unheaded(sheet, top) if len(header) < len(columns) else ():
        reading.note(
            f"{sheet.place(line.number, column)}: this column has no heading, so it was left out"
        )


def _unheaded(sheet: Sheet, top: Line) -> Iterator[tuple[Line, int]]:
    seen = set(top.cells)
    for line in sheet.lines:
        if line.number > top.number and len(line.cells) > 1:
            yield from ((line, column) for column in line.cells if column not in seen)
            seen |= line.cells.keys()


def _is_no_title(row: Row, columns: Columns) -> bool:
    """Sorting can leave the header among the rows. Those above it still look like rows."""
    filled = row.filled
    if len(filled) < 2 or any(isinstance(row[heading], NoValue) for heading in filled):
        return len(filled) > 1
    if "key" in filled:
        return bool(re.fullmatch(r"[a-z_]+(\.\S+)*", row["key"]))
    return any(_fits(columns[heading].shape, row[heading]) for heading in filled)


def _fits(shape: Shape, text: str) -> bool:
    try:
        value = from_cell(shape, text)
    except InputError:
        return False
    return value in shape.choices or isinstance(value, int | float)
