"""Make a Grid of a table that was found: its labels as they were typed, its results checked."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from gcwsim.errors import InputError
from gcwsim.tables.dates import best_readings, typed_as
from gcwsim.tables.dice import Dice, find_dice, rows_for_rolls
from gcwsim.tables.grid import MOST_COLUMNS, MOST_ROWS, Grid, Reading
from gcwsim.tables.labels import are_consecutive, canonical, code_key, label_key
from gcwsim.tables.reading.blocks import Cell, Rows
from gcwsim.tables.reading.captions import short_title
from gcwsim.tables.reading.finder import Found
from gcwsim.tables.reading.frame import NOT_A_ROLL
from gcwsim.tables.reading.hints import Hints
from gcwsim.tables.reading.standing import is_list
from gcwsim.tables.reading.table import Table, texts
from gcwsim.tables.reading.words import is_otherwise, rising, roll_parts
from gcwsim.tables.sheet import DateCell

_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A|NUM!|ERROR!)|Err:5[0-9]{2}")
_DITTO = re.compile(
    r"""["“”„〃″]{1,2}|''|’’|-? ?(?:"|do\.|ditto) ?-?|-do-|(?:same )?as above""", re.I
)
_REMEDY = "format the cells as text and type them again"


def build_grid(found: Found, table: Table, hints: Hints) -> Grid:
    """The table as a Grid. The table that it replaces, if there is one, settles dates."""
    return _Builder(found, table, hints).grid()


class _Builder:
    def __init__(self, found: Found, table: Table, hints: Hints) -> None:
        self.found, self.table, self.like, self.dice = found, table, hints.like, hints.dice
        self.notes = [
            note if note.startswith(("the rolls", "the column")) else f"{self._place(cell)}: {note}"
            for cell, note in table.notes
        ]

    def grid(self) -> Grid:
        found, table = self.found, self.table
        if table.problems:
            raise InputError(*(f"{self._place(cell)}: {why}" for cell, why in table.problems))
        _check_size(len(table.cells[0]), len(table.rolls))
        results = [tuple(map(self._result, row)) for row in self._without_dittos(table.cells)]
        listed = [at for at, roll in enumerate(table.rolls) if not is_otherwise(roll.text)]
        rolls = self._restored([table.rolls[at] for at in listed], are_rolls=True)
        rows = [
            (canonical(part), results[at])
            for at, roll in zip(listed, rolls, strict=True)
            for part in roll_parts(roll)
        ]
        columns = self._columns()
        headers = [(row[0].text, tuple(texts(row[1:]))) for row in table.headers]
        reading = Reading(
            found.place, table.layout, tuple(found.text), tuple(headers), table.dice_from
        )
        grid = Grid(
            columns,
            tuple(roll for roll, _ in rows),
            tuple(cells for _, cells in rows),
            table.corner.text or "die roll",
            found.title or found.sheet.name,
            reading=reading,
        )
        for at in sorted(set(range(len(results))) - set(listed)):
            rows += [(roll, results[at]) for roll in self._other_rolls(grid, table.rolls[at])]
        if len(rows) > len(listed):
            rows = [rows[at] for at in rising([roll for roll, _ in rows])]
        _check_size(len(columns), len(rows))
        labels, cells = zip(*rows, strict=True)
        return replace(grid, rows=labels, cells=cells, notes=tuple(self.notes))

    def _place(self, cell: Cell) -> str:
        return self.found.sheet.place(cell.line, cell.column)

    def _columns(self) -> tuple[str, ...]:
        table, count = self.table, len(self.table.cells[0])
        if table.columns:
            labels = self._restored(table.columns, are_rolls=False)
            # Beside `+1,+2`, the comma of `-1,0` is no decimal point.
            are_lists = any(re.search(r"[0-9], ?[+-][0-9]", label) for label in labels)
            return tuple(each if are_lists and "," in each else canonical(each) for each in labels)
        if self.like and len(self.like.columns) == count:
            names = self.like.columns
        elif count > 1:
            names = tuple(f"column {index + 1}" for index in range(count))
        else:
            has_no_room = is_list(table) or table.layout != Table.layout
            return (short_title(self.found.title) * has_no_room or "result",)
        if count > 1:
            self.notes.append(
                "the table has no header, so its columns were taken as " + ", ".join(names)
            )
        return names

    def _other_rolls(self, grid: Grid, label: Cell) -> list[str]:
        """The runs of rolls that a row such as `Otherwise` stands for."""
        dice: Dice | None = self.dice
        try:
            named = None if dice else find_dice(grid)
        except InputError:
            named = None
        dice = dice or (named.dice if named and not named.is_guess else None)
        if dice is None:
            raise InputError(
                f"{self._place(label)}: which rolls '{label.text}' stands for depends on the dice; "
                "name them in the first heading or with --dice"
            )
        landings, runs = rows_for_rolls(grid, dice), []
        for has_row, run in groupby(landings, lambda roll: bool(landings[roll])):
            low, *rest = run
            if not has_row:
                runs.append(f"{low}-{rest[-1]}" if rest else str(low))
        self.notes.append(f"'{label.text}' was read as a roll of {', '.join(runs) or 'nothing'}")
        return runs

    def _without_dittos(self, rows: Rows) -> Rows:
        """A ditto mark is the result above it in the file, or failing that the one to its left."""
        above, left, meant = dict[int, str](), dict[int, str](), dict[Cell, Cell]()
        for cell in sorted({cell for row in rows for cell in row}, key=lambda cell: cell[1:]):
            text: str | None = cell.text
            if _DITTO.fullmatch(cell.text):
                text = above.get(cell.column, left.get(cell.line))
                if text is None:
                    raise InputError(f"{self._place(cell)}: this ditto mark has no result above it")
                meant[cell] = cell._replace(text=text)
            above[cell.column] = left[cell.line] = text or ""
        if meant:
            self.notes.append("ditto marks were read as the result before them")
        return [[meant.get(cell, cell) for cell in row] for row in rows]

    def _result(self, cell: Cell) -> str:
        text = cell.text
        if _SPREADSHEET_ERROR.fullmatch(text):
            raise InputError(
                f"{self._place(cell)}: {text} is a spreadsheet's error, not a result; {_REMEDY}"
            )
        typed = None if text.isdigit() else typed_as(text)
        if typed is None:
            return str(text)
        known = {code_key(c): c for cells in (self.like.cells if self.like else ()) for c in cells}
        if code_key(text) in known:
            return str(text)
        place = self._place(cell)
        guesses = {code_key(each.replace("-", mark)) for each in typed[:2] for mark in "-/"}
        if len(meant := guesses & known.keys()) == 1:
            result = known[meant.pop()]
            self.notes.append(
                f"{place}: a spreadsheet made '{result}' into '{text}'; it was turned back"
            )
            return result
        choices = " or ".join(dict.fromkeys(typed[:2]))
        message = f"{place}: '{text}' looks like a result ({choices}) made into a date or time"
        if isinstance(text, DateCell):
            raise InputError(f"{message}; {_REMEDY}")
        self.notes.append(f"{message}; it was left as it is")
        return text

    def _restored(self, cells: Sequence[Cell], are_rolls: bool) -> tuple[str, ...]:
        """The labels along one side, with any dates turned back."""
        written = texts(cells)
        like = () if not self.like else self.like.rows if are_rolls else self.like.columns
        readings = best_readings(written, like)
        if are_rolls:
            readings = [each for each in readings if all(map(roll_parts, each))] or readings
        labels = readings[0]
        if len(readings) > 1:
            at = next(i for i, label in enumerate(labels) if label != readings[1][i])
            raise InputError(
                f"{self._place(cells[at])}: a spreadsheet made this label into the date "
                f"'{written[at]}', and nothing settles whether it was {labels[at]} or "
                f"{readings[1][at]}; {_REMEDY}"
            )
        pairs = list(zip(cells, labels, strict=True))
        if are_rolls and (bad := [cell for cell, label in pairs if not roll_parts(label)]):
            raise InputError(*(f"{self._place(cell)}: '{cell.text}' {NOT_A_ROLL}" for cell in bad))
        if are_rolls or are_consecutive(labels):
            labels = tuple(label_key(each) if ":" in each[:-1] else each for each in labels)
        both = zip(written, labels, strict=True)
        if turned := [f"'{was}' as {label}" for was, label in both if typed_as(was)]:
            self.notes.append(
                "a spreadsheet made labels into dates or times; read " + ", ".join(turned)
            )
        return labels


def _check_size(columns: int, rows: int) -> None:
    if columns > MOST_COLUMNS or rows > MOST_ROWS:
        raise InputError(
            f"a table of {columns} by {rows} is over the limit of "
            f"{MOST_COLUMNS} columns by {MOST_ROWS} rows"
        )
