"""A workbook as a rules file: all that its sheets hold that differs from the rules it extends."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gcwsim.rules.schema import Schema
from gcwsim.rules.workbook.book import Book
from gcwsim.rules.workbook.cells import ON_ITS_SHEET
from gcwsim.rules.workbook.dice_tables import read_dice_table
from gcwsim.rules.workbook.layout import NAME, UNITS, Listed, Named, layout, table_title
from gcwsim.rules.workbook.lists import place_names, read_list
from gcwsim.rules.workbook.rows import Reading, Row, rows_of
from gcwsim.rules.workbook.shape import Keys, Shape, put, shape_of, value_at
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import code_key
from gcwsim.tables.sheet import Sheet


def read_changes(
    book: Book, schema: Schema, data: Mapping[str, Any], tables: Mapping[str, Grid]
) -> tuple[dict[str, Any], Reading]:
    """What a TOML file with the same edits would hold. `data` and `tables` are the parent's.

    A value that is as the parent has it is left out, because giving one can mean more than its
    value: a map that is given overrules the choice of a board, for one.
    """
    root, reader = shape_of(schema), _Reader(book, data, Reading(book.path))
    reader.settings(root)
    parts = layout(root, data)
    lists = [part for part in parts if isinstance(part, Listed)]
    for named in (part for part in parts if isinstance(part, Named)):
        lists += [listed for name in reader.named(named) for listed in named.lists(name)]
    reader.reading.know(place_names(data))
    for listed in sorted(lists, key=lambda each: each.is_of_rules):
        reader.listed(listed)
    for name, grid in tables.items():
        if sheet := reader.sheet(table_title(name), needed=True):
            read = read_dice_table(sheet, name, grid, reader.reading)
            if read and read != grid:
                put(reader.changes, ("tables", name), read.to_text())
    reader.reading.refuse_if_faulty()
    return reader.changes, reader.reading


@dataclass
class _Reader:
    book: Book
    parent: Mapping[str, Any]
    reading: Reading
    changes: dict[str, Any] = field(default_factory=dict)
    lists_given: dict[Keys, bool] = field(default_factory=dict)
    """For each list that has a row among the settings, whether that says it is on its sheet."""

    def sheet(self, title: str, needed: bool) -> Sheet | None:
        sheet = self.book.sheet(title)
        if sheet is None and needed:
            self.reading.note(
                f"there is no sheet '{title}', so that part is as in {self.book.extends}; "
                "if you renamed the sheet, give it that name again"
            )
        for copy in self.book.copies_of(title):
            self.reading.note(f"sheet '{copy}' is not read; only '{title}' is")
        return sheet

    def change(self, keys: Keys, value: Any) -> None:
        held = value_at(self.parent, keys)
        if value is not None and (
            value != held or isinstance(value, bool) != isinstance(held, bool)
        ):
            put(self.changes, keys, value)

    def settings(self, root: Shape) -> None:
        seen: dict[str, Row] = {}
        for row in self.book.settings(self.reading):
            key = row["key"]
            keys = tuple(
                key.lower().split(".") if root.at(key.lower().split(".")) else key.split(".")
            )
            shape, text = root.at(keys), row["value"].lower()
            if shape and shape.is_rows and text in (ON_ITS_SHEET, ""):
                self.lists_given[keys] = bool(text)
                continue
            if not row["value"] or not self._is_first(".".join(keys), row, "key", seen):
                continue
            if not key:
                self.reading.complain(row.place("key"), "this value has no key")
            elif keys != ("extends",):
                self.reading.place(keys, row.place("value"))
                self._setting(keys, shape, row)

    def _setting(self, keys: Keys, shape: Shape | None, row: Row) -> None:
        value = row.value("value", shape or Shape(), self.reading)
        if shape and "object" not in shape.types:
            self.change(keys, value)
        elif value is not None:
            # Any key that `--set` takes may be added. A quoted, dotted key is set in the same way.
            key = ".".join(keys)
            if len(keys) == 1 and (shape or key in ("tables", "cells")):
                self.reading.complain(row.place("key"), f"'{key}' is a whole section, not one key")
            else:
                self.changes[key] = row["value"] if keys[0] in ("tables", "cells") else value

    def named(self, named: Named) -> list[str]:
        """Read a sheet of named rows, and return the names that the rules then have."""
        known = {code_key(name): name for name in named.names(self.parent)}
        if not (sheet := self.sheet(named.title, needed=bool(known))):
            return list(known.values())
        self.reading.place(named.keys, f"sheet '{sheet.name}'")
        seen: dict[str, Row] = {}
        for row in rows_of(sheet, named.columns, self.reading):
            typed = row.value(NAME, named.columns[NAME].shape, self.reading) or ""
            name = known.get(code_key(typed), typed)
            if len(row.filled) == 1 and name and code_key(name) not in known:
                row.leave_out(self.reading)
            elif not row[NAME]:
                self.reading.complain(row.place(NAME), "this row needs a name")
            elif name and self._is_first(name, row, NAME, seen):
                self._named_row(named, name, row)
        if gone := [name for name in known.values() if name not in seen]:
            self.reading.note(
                f"sheet '{sheet.name}' has no row for {', '.join(gone)}; deleting a row "
                f"removes nothing, and leaves it as in {self.book.extends}"
            )
        return [*seen, *gone]

    def _named_row(self, named: Named, name: str, row: Row) -> None:
        self.reading.place((*named.keys, name), row.place(NAME))
        for heading, column in named.columns.items():
            if heading == NAME or heading not in row.header:
                continue
            keys = named.keys_of(name, column)
            value = row.value(heading, column.shape, self.reading)
            if not row[heading] and not column.table and value_at(self.parent, keys) is not None:
                value = None if column.shape.required else column.shape.default
            self.reading.place(keys, row.place(heading))
            self.change(keys, value)

    def listed(self, listed: Listed) -> None:
        held, is_given = value_at(self.parent, listed.keys), self.lists_given.get(listed.keys)
        if sheet := self.sheet(listed.title, needed=bool(held or is_given)):
            units = [value_at(each, [UNITS]) for each in (self.parent, self.changes)]
            types = [name for each in units if isinstance(each, dict) for name in each]
            self.reading.know(types)
            items = read_list(listed, sheet, types, self.reading)
            # An empty sheet is a list only where one is needed, as in a new scenario, or promised.
            is_new = held is None and (listed.is_required or is_given)
            if is_new or _bare(listed.row, items) != _bare(listed.row, held or []):
                put(self.changes, listed.keys, items)
            elif held is None and is_given is None and value_at(self.changes, listed.keys) is None:
                self.reading.note(
                    f"sheet '{sheet.name}' has no rows, so it was left out; if you mean an empty "
                    f"list, add the setting {'.'.join(listed.keys)} with the value '{ON_ITS_SHEET}'"
                )

    def _is_first(self, name: str, row: Row, heading: str, seen: dict[str, Row]) -> bool:
        first = seen.setdefault(name, row)
        if first is not row and name:
            where = f"row {first.line.number + 1}"
            self.reading.complain(row.place(heading), f"'{name}' is in {where} too; keep one")
        return first is row


def _bare(shape: Shape, value: Any) -> Any:
    """Rows without the values that they would have anyway."""
    if isinstance(value, list):
        return [_bare(shape, item) for item in value]
    if not isinstance(value, dict):
        return value
    parts = ((key, shape.part(key) or Shape(), inner) for key, inner in value.items())
    return {key: _bare(part, inner) for key, part, inner in parts if not part.is_default(inner)}
