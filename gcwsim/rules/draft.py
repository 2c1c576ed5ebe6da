"""Rules in the making: a base with files and overrides laid over it, not yet validated."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gcwsim.errors import MOST_PROBLEMS, InputError, first_few, suggest
from gcwsim.rules.files import check_keys, locate_sheet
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
    problems: dict[str, None] = field(default_factory=dict)
    """Each once, in the order found."""
    rejected: set[str] = field(default_factory=set)
    """Keys whose values were refused. What stands in for them is not the user's to hear about."""

    @classmethod
    def of(cls, rules: Rules) -> "Draft":
        return cls(rules.schema, rules.values.model_dump(), dict(rules.tables), dict(rules.marks))

    @property
    def is_flooded(self) -> bool:
        """Whether further problems will only be counted, and so are not worth wording well."""
        return len(self.problems) > MOST_PROBLEMS

    def complain(self, key: str, message: str) -> None:
        self.problems[message if self.is_flooded else self.placed(key, message)] = None

    def placed(self, key: str, message: str) -> str:
        """The message, after the cell or the file that set `key` or something within it."""
        within = (origin for name, origin in self.origins.items() if name.startswith(f"{key}."))
        origin = self._place(key) or nearest(self.origins, key) or next(within, "")
        return f"{origin}: {message}" if origin else message

    def _place(self, key: str) -> str:
        """The cell that holds `key`, unless something later has set it."""
        while key and key not in self.places and key not in self.origins:
            key = key.rpartition(".")[0]
        return self.places.get(key, "")

    def _set_by(self, origin: str, keys: Iterable[str]) -> None:
        given = dict.fromkeys(keys, origin)
        self.origins |= given
        self.places = {key: at for key, at in self.places.items() if nearest(given, key) is None}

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

    def apply_file(self, content: Mapping[str, Any], path: Path, implies: bool = True) -> None:
        """The file's values, then its tables, then its cells."""
        data = strip_marks(content, self.marks)
        data.pop("extends", None)
        sections = {name: data.pop(name, {}) for name in ("tables", "cells")}
        self._set_by(str(path), (key for key, _ in flatten(data)))
        # A key in quotes, such as "costs.brigade", is written as `--set` takes it.
        dotted = {key: data.pop(key) for key in list(data) if "." in key}
        merge(self.data, self._with_lists([], data, path.parent))
        self._imply(data | dotted if implies else {})
        for key, value in dotted.items():
            self.set(key, value, path.parent)
        for section, entries in sections.items():
            if not isinstance(entries, dict):
                self.problems[f"{path}: '{section}' must be a table, as in [{section}]"] = None
                continue
            self._set_by(str(path), (f"tables.{key}" for key, _ in flatten(entries)))
            for key, value in sorted(flatten(entries), key=lambda entry: "." in entry[0]):
                self.set(f"tables.{key}", value, path.parent)

    def apply_workbook(self, book: Book) -> None:
        changes, reading = read_changes(book, self.schema, self.data, self.tables)
        try:
            check_keys(changes)
        except InputError as error:
            raise InputError(f"{book.path}: {error}") from None
        # A place's new name is typed on every sheet that mentions it, and means nothing more there.
        old, new = (
            {key for key, _ in flatten(values.get("map", {})) if key.endswith(".name")}
            for values in (self.data, changes)
        )
        self.apply_file(changes, book.path, implies=len(old) != len(new) or old == new)
        self._learn(reading)

    def _with_lists(self, keys: list[str], value: Any, folder: Path) -> Any:
        """The value, with each list that it gives as a file read from that file."""
        value, readings = with_lists_read(self.schema, self.data, tuple(keys), value, folder)
        for reading in readings:
            self._learn(reading)
        return value

    def apply_overrides(self, overrides: Mapping[str, Any]) -> None:
        given = {str(key).strip(): plain_value(value) for key, value in overrides.items()}
        check_keys(given)
        # A cell is edited after its table is replaced, whichever was given first.
        for is_inner in (False, True):
            keys = [key for key in given if (key.count(".") > 1) == is_inner]
            self._set_by("", keys)
            for key in keys:
                self.set(key, given[key], Path())
        self._imply(given)

    def _imply(self, given: dict[str, Any]) -> None:
        if self.schema.implied:
            merge(self.data, self.schema.implied(self.data, {key for key, _ in flatten(given)}))

    def set(self, key: str, value: Any, folder: Path) -> None:
        if self.is_flooded:
            raise InputError(*first_few(self.problems))
        section, _, rest = key.partition(".")
        if section in ("tables", "cells") and isinstance(value, dict):
            for part, inner in value.items():
                self.set(f"{key}.{part}", inner, folder)
            return
        with self.collecting(key):
            if section not in ("tables", "cells"):
                assign(self.data, key, self._with_lists(key.split("."), deepcopy(value), folder))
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
