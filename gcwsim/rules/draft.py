"""Rules in the making: a base with files and overrides laid over it, not yet validated."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError, suggest
from gcwsim.rules.entries import is_under
from gcwsim.rules.files import locate_sheet
from gcwsim.rules.keys import assign, flatten, merge
from gcwsim.rules.marks import Mark, nearest, strip_marks
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Schema
from gcwsim.rules.workbook.book import Book
from gcwsim.rules.workbook.lists import with_lists_read
from gcwsim.rules.workbook.reader import read_changes
from gcwsim.rules.workbook.rows import Reading
from gcwsim.tables.dice import Dice, dice_for, fitting_dice, named_dice
from gcwsim.tables.grid import Grid
from gcwsim.tables.reader import read_table


@dataclass
class Draft:
    schema: Schema
    data: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, Grid] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    origins: dict[str, str] = field(default_factory=dict)
    """The file that last set each key."""
    places: dict[str, str] = field(default_factory=dict)
    """The sheet and cell of each key that a workbook or a CSV file holds."""
    notes: list[str] = field(default_factory=list)
    headed: dict[str, Dice] = field(default_factory=dict)
    """The dice that a replaced table names in its corner, if its rows agree."""
    problems: list[str] = field(default_factory=list)
    rejected: set[str] = field(default_factory=set)
    """Keys whose values were refused. What stands in for them is not the user's to hear about."""

    @classmethod
    def of(cls, rules: Rules) -> "Draft":
        return cls(rules.schema, rules.values.model_dump(), dict(rules.tables), dict(rules.marks))

    def complain(self, key: str, message: str) -> None:
        """Note a problem, naming the file that set `key` or something within it."""
        within = (origin for name, origin in self.origins.items() if name.startswith(f"{key}."))
        origin = self._place(key) or nearest(self.origins, key) or next(within, "")
        self.problems.append(f"{origin}: {message}" if origin else message)

    def _place(self, key: str) -> str:
        """The cell that holds `key`, unless something later has set it."""
        while key and key not in self.places and key not in self.origins:
            key = key.rpartition(".")[0]
        return self.places.get(key, "")

    def _set_by(self, origin: str, key: str) -> None:
        self.origins[key] = origin
        for name in [name for name in self.places if is_under(name, key)]:
            del self.places[name]

    def _learn(self, reading: Reading) -> None:
        self.places |= reading.places
        self.notes += reading.notes

    @contextmanager
    def collecting(self, key: str) -> Iterator[None]:
        """Note the problems of an `InputError` against `key`, and carry on."""
        try:
            yield
        except InputError as error:
            for problem in error.problems:
                self.complain(key, problem if key in problem else f"{key}: {problem}")

    def apply_file(self, content: Mapping[str, Any], path: Path) -> None:
        """The file's values, then its tables, then its cells."""
        data = strip_marks(content, self.marks)
        data.pop("extends", None)
        sections = {name: data.pop(name, {}) for name in ("tables", "cells")}
        for key, _ in flatten(data):
            self._set_by(str(path), key)
        # A key in quotes, such as "costs.brigade", is written as `--set` takes it.
        dotted = {key: data.pop(key) for key in list(data) if "." in key}
        merge(self.data, self._with_lists([], data, path.parent))
        self._imply(data | dotted)
        for key, value in dotted.items():
            self.set(key, value, path.parent)
        for section, entries in sections.items():
            if not isinstance(entries, dict):
                self.problems.append(f"{path}: '{section}' must be a table, as in [{section}]")
                continue
            for key, value in sorted(flatten(entries), key=lambda entry: "." in entry[0]):
                self._set_by(str(path), f"tables.{key}")
                self.set(f"tables.{key}", value, path.parent)

    def apply_workbook(self, book: Book) -> None:
        changes, reading = read_changes(book, self.schema, self.data, self.tables)
        self.apply_file(changes, book.path)
        self._learn(reading)

    def _with_lists(self, keys: list[str], value: Any, folder: Path) -> Any:
        """The value, with each list that it gives as a file read from that file."""
        value, readings = with_lists_read(self.schema, self.data, tuple(keys), value, folder)
        for reading in readings:
            self._learn(reading)
        return value

    def apply_overrides(self, overrides: Mapping[str, Any]) -> None:
        # A cell is edited after its table is replaced, whichever was given first.
        for key in sorted(overrides, key=lambda key: str(key).count(".") > 1):
            self._set_by("", str(key).strip())
            self.set(str(key).strip(), plain_value(overrides[key]), Path())
        self._imply({str(key).strip(): plain_value(value) for key, value in overrides.items()})

    def _imply(self, given: dict[str, Any]) -> None:
        if self.schema.implied:
            merge(self.data, self.schema.implied(self.data, {key for key, _ in flatten(given)}))

    def set(self, key: str, value: Any, folder: Path) -> None:
        section, _, rest = key.partition(".")
        with self.collecting(key):
            if section not in ("tables", "cells"):
                assign(self.data, key, self._with_lists(key.split("."), deepcopy(value), folder))
            elif isinstance(value, dict):
                for part, inner in value.items():
                    self.set(f"{key}.{part}", inner, folder)
            else:
                self._set_table_or_cell(rest, value, folder)

    def _set_table_or_cell(self, address: str, value: Any, folder: Path) -> None:
        name, _, cell = address.partition(".")
        if name not in self.schema.tables:
            raise InputError(f"unknown table '{name}'{suggest(name, self.schema.tables)}")
        if not cell:
            self.tables[name] = self._read(name, value, folder)
            return
        column, _, row = cell.rpartition(".")
        if not column:
            raise InputError("name a cell by its table, column and roll")
        grid = self.tables[name]
        self.tables[name] = grid.with_cell(
            grid.column_index(column), grid.row_index(row), str(value)
        )

    def _read(self, name: str, source: Any, folder: Path) -> Grid:
        """A text grid, a file, or `file#sheet`."""
        if not isinstance(source, str) or not source.strip():
            raise InputError(f"give a file name or a text grid, not {source!r}")
        like = self.tables.get(name)
        if "\n" in source:
            grid = read_table(source, like=like, name=name)
        else:
            path, sheet = locate_sheet(folder, source)
            grid = read_table(path, like=like, sheet=sheet, name=name)
            self.origins[f"tables.{name}"] = str(path)
        self.notes += [f"tables.{name}: {note}" for note in grid.notes]
        self.headed.pop(name, None)
        if like and named_dice(grid.corner) and fitting_dice(grid.rows, [dice_for(grid)]):
            self.headed[name] = dice_for(grid)
        corner = like.corner if like else grid.corner
        return replace(grid, title=self.schema.tables[name].title, corner=corner)


def plain_value(value: Any) -> Any:
    """Values from notebooks are often numpy scalars, tuples and paths."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Grid):
        return value.to_text()
    if isinstance(value, list | tuple):
        return [plain_value(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): plain_value(item) for key, item in value.items()}
    return value.tolist() if hasattr(value, "tolist") else value
