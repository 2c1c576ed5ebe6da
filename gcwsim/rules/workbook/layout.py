"""Which sheet holds each part of a game's rules. The schema decides, so no game is named here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from gcwsim.rules.unit_types import LIKE, UNITS
from gcwsim.rules.wording import HOUSE_RULES, MODIFIERS
from gcwsim.rules.workbook.shape import Keys, Shape, value_at

SETTINGS = "settings"
SHEETS = {HOUSE_RULES: "house rules"}
"""Titles that every game has."""
RULE_LISTS = (MODIFIERS, HOUSE_RULES)
"""Their rows mention Regions and units, but nothing mentions them."""
NAME = "name"
ORDER = "no."
"""A list's order decides its dice, so this column lets the rows be sorted freely."""
TEXT = Shape(frozenset({"string"}), required=True)
LONGEST_TITLE = 31


@dataclass(frozen=True)
class Column:
    keys: Keys
    """Within a row."""
    shape: Shape
    table: str = ""
    """The table of the rules that holds this value under the row's name, if not the sheet's."""


Columns = dict[str, Column]


@dataclass(frozen=True)
class Listed:
    """A list of rows, such as the map, which the sheet replaces whole."""

    title: str
    keys: Keys
    row: Shape
    is_required: bool = False

    @property
    def is_of_rules(self) -> bool:
        return self.keys[0] in RULE_LISTS

    def columns(self, unit_types: Iterable[str] = ()) -> Columns:
        """A set-up with a column for each type of unit has one for a new type too."""
        columns = _columns(self.row)
        for name in unit_types if self.row.others else ():
            columns.setdefault(name, Column((name,), self.row.others or TEXT))
        return columns


@dataclass(frozen=True)
class Named:
    """A table of named rows, such as the result codes, which the sheet edits and adds to."""

    title: str
    keys: Keys
    shape: Shape
    columns: Columns
    root: Shape

    def keys_of(self, name: str, column: Column) -> Keys:
        return (column.table, name) if column.table else (*self.keys, name, *column.keys)

    def names(self, data: Any) -> list[str]:
        beside = [(column.table,) for column in self.columns.values() if column.table]
        tables = (value_at(data, keys) for keys in (self.keys, *beside))
        return list(dict.fromkeys(n for table in tables if isinstance(table, dict) for n in table))

    def lists(self, name: str) -> Iterator[Listed]:
        """The sheets for the lists within one row, such as a scenario's set-up."""
        for keys, shape in (self.shape.part(name) or TEXT).leaves():
            if shape.is_rows and shape.item:
                title = _title(self.root, keys[-1], name)
                yield Listed(title, (*self.keys, name, *keys), shape.item, shape.required)


@dataclass(frozen=True)
class Setting:
    keys: Keys
    shape: Shape


def table_title(name: str) -> str:
    return f"{name} table"


def list_title(root: Shape, keys: Keys) -> str:
    """A list is named for its table, if it is the only one there, or else for its row."""
    owner, outer = root.at(keys[:-1]), root.at(keys[:-2])
    if len(keys) > 2 and outer and keys[-2] not in outer.parts:
        return _title(root, keys[-1], keys[-2])
    is_alone = len(keys) > 1 and owner and sum(p.is_rows for p in owner.parts.values()) == 1
    return _title(root, *keys[: -1 if is_alone else None])


def layout(root: Shape, data: Any) -> list[Setting | Listed | Named]:
    """Every part of the rules but their dice tables, in the schema's order."""
    beside = root.beside_units
    parts: list[Setting | Listed | Named] = []
    for name, shape in root.parts.items():
        if name == UNITS and beside:
            amounts = {h: Column((), _rows(root.parts[t])[0], t) for h, t in beside.items()}
            parts.append(_named(root, (name,), shape, amounts))
        elif name not in beside.values():
            parts += _parts(root, (name,), shape, data)
    return parts


def _parts(root: Shape, keys: Keys, shape: Shape, data: Any) -> Iterator[Setting | Listed | Named]:
    if shape.is_rows and shape.item:
        yield Listed(list_title(root, keys), keys, shape.item)
        if shape.default is None:
            yield Setting(keys, shape)
    elif shape.others and shape.others.parts:
        yield _named(root, keys, shape, {})
    elif "object" in shape.types:
        held = value_at(data, keys)
        for name in {**shape.parts, **(held if isinstance(held, dict) else {})}:
            if part := shape.part(name):
                yield from _parts(root, (*keys, name), part, data)
    else:
        yield Setting(keys, shape)


def _named(root: Shape, keys: Keys, shape: Shape, beside: Columns) -> Named:
    columns = {NAME: Column((), TEXT)}
    for row in _rows(shape):
        columns |= {h: column for h, column in _columns(row).items() if not column.shape.is_rows}
    first = {heading: columns[heading] for heading in (NAME, LIKE) if heading in columns}
    return Named(_title(root, *keys), keys, shape, first | columns | beside, root)


def _rows(table: Shape) -> list[Shape]:
    return [*table.parts.values(), *filter(None, [table.others])]


def _columns(row: Shape) -> Columns:
    """What says where a row is, or what it is, comes first."""
    leaves = sorted(
        row.leaves(), key=lambda leaf: not leaf[1].required and leaf[1].default is not None
    )
    return {" ".join(keys): Column(keys, shape) for keys, shape in leaves}


def _title(root: Shape, first: str, *others: str) -> str:
    title = " ".join([(SHEETS | dict(root.sheets)).get(first, first), *others])
    return "".join("_" if each in "\\/*?:[]'" else each for each in title)[:LONGEST_TITLE]
