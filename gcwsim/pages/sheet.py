"""A rule set laid out as its chart sheet: tables, and sections of values, with their changes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from gcwsim.games import game_of
from gcwsim.pages.changes import cell_in_words, key_in_words
from gcwsim.rules.entries import is_under, reason, table_mark, toml_text
from gcwsim.rules.keys import children, flatten
from gcwsim.rules.marks import Mark, nearest
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.unread import unread_keys
from gcwsim.rules.wording import brief
from gcwsim.rules.workbook.cells import allowed
from gcwsim.rules.workbook.layout import RULE_LISTS
from gcwsim.rules.workbook.shape import Shape, shape_of
from gcwsim.stats.figures import capitalized

GENERAL = "general"
"""The section of the values that stand in none."""
LONGEST_LINE = 40


@dataclass(frozen=True)
class Box:
    """One value, or one cell of a table."""

    key: str
    label: str
    """Within its section."""
    name: str
    """In full, for a reader who cannot see where it stands."""
    value: Any
    was: str | None
    """What it was before, if it has changed."""
    mark: Mark
    shape: Shape
    unread: str
    """Why no rule reads it, if none does."""

    @property
    def text(self) -> str:
        """As `--set` takes it."""
        return self.value if isinstance(self.value, str) else typed(self.value)

    @property
    def kind(self) -> str:
        if self.shape.types == {"boolean"} and not self.shape.choices and self.value is not None:
            return "switch"
        if self.shape.choices and not self.shape.types and self.value is not None:
            return "choice"
        return "rows" if self.shape.is_rows else "text"

    @property
    def hint(self) -> str:
        limits = "" if self.shape.item else allowed(self.shape)
        parts = [f"{self.key}, {self.mark.kind}.", reason(self.mark)]
        parts += [f"Allowed: {limits}."] if limits else []
        parts += [f"No rule reads it, since {self.unread}."] if self.unread else []
        return " ".join(filter(None, parts))


class Grid(NamedTuple):
    corner: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Box | None]]]


class Section(NamedTuple):
    key: str
    title: str
    mark: Mark
    boxes: Sequence[Box] = ()
    grid: Grid | None = None

    @property
    def all_boxes(self) -> list[Box]:
        lines = (line for _, line in self.grid.rows) if self.grid else ()
        return [*self.boxes, *(box for line in lines for box in line if box)]

    @property
    def is_changed(self) -> bool:
        return any(box.was is not None for box in self.all_boxes)

    @property
    def standing(self) -> str:
        """Such as "printed, changed"."""
        return ", ".join(filter(None, [self.mark.kind, "changed" if self.is_changed else ""]))


def typed(value: Any) -> str:
    """A list of rows gets a line for each."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "\n".join(["[", *(f"  {toml_text(row)}," for row in value), "]"])
    return "" if value is None else toml_text(value)


class Sheet:
    """`before` are the rules whose values count as unchanged."""

    def __init__(self, rules: Rules, before: Rules) -> None:
        self.rules, self.before, self.game = rules, before, game_of(rules)
        self._unread = unread_keys(rules)

    @cached_property
    def tables(self) -> list[Section]:
        return [*map(self._table, self.rules.tables)]

    @cached_property
    def sections(self) -> list[Section]:
        """The prices first, then what else a designer would change to balance the game."""
        values, root = self.rules.values.model_dump(), shape_of(self.rules.schema)
        sections = {k: v for k, v in values.items() if children(v) and k not in RULE_LISTS}
        loose = {k: v for k, v in values.items() if k not in (*sections, *RULE_LISTS)}
        given = {k: v for k, v in loose.items() if v is not None}
        found = [Section(GENERAL, "General", Mark(""), [*self._boxes("", given, root)])]
        found += [self._section(key, value, root.parts[key]) for key, value in sections.items()]
        first = [*self.game.prices, "start", *self.game.levers, GENERAL]
        return sorted(found, key=lambda s: first.index(s.key) if s.key in first else len(first))

    @cached_property
    def rule_lists(self) -> list[Section]:
        """The modifiers and the house rules, each as one box that holds them all."""
        values, root = (
            self.rules.values.model_dump(exclude_defaults=True),
            shape_of(self.rules.schema),
        )
        found = []
        for key in (key for key in RULE_LISTS if key in root.parts):
            is_same = getattr(self.rules.values, key) == getattr(self.before.values, key)
            title, mark = self._words(key), self._mark(key)
            was = None if is_same else "other rules" if getattr(self.before.values, key) else "none"
            box = Box(key, title, title, values.get(key, []), was, mark, root.parts[key], "")
            found.append(Section(key, title, mark, [box]))
        return found

    @cached_property
    def boxes(self) -> dict[str, Box]:
        every = (*self.tables, *self.sections, *self.rule_lists)
        return {box.key: box for section in every for box in section.all_boxes}

    @property
    def result_key(self) -> list[tuple[str, str]]:
        return list(self.game.part("result_key")(self.rules))

    def in_words(self, key: str) -> list[tuple[str, str]]:
        """The name and the effect of each modifier, or of each house rule."""
        listed = getattr(self.rules.values, key, ())
        bare = (each.model_copy(update={"name": None}) for each in listed)
        return [(e.name or "", b.in_words()) for e, b in zip(listed, bare, strict=True)]

    def is_among(self, section: Section, keys: Iterable[str]) -> bool:
        return any(is_under(key, section.key) for key in keys)

    def _table(self, name: str) -> Section:
        rules, grid = self.rules, self.rules.tables[name]
        spec, key = rules.schema.tables[name], f"tables.{name}"
        shapes = [
            Shape(frozenset({"string"}), tuple(spec.choices(rules.values, grid, index)))
            for index in range(len(grid.columns))
        ]

        def cell(column: str, row: str, shape: Shape) -> Box:
            own = f"{key}.{column}.{row}"
            return self._box(own, "", cell_in_words(rules, own), shape)

        rows = [
            (
                row,
                [
                    cell(column, row, shape)
                    for column, shape in zip(grid.columns, shapes, strict=True)
                ],
            )
            for row in grid.rows
        ]
        laid_out = Grid(spec.dice(rules.values), grid.columns, rows)
        return Section(key, spec.title, table_mark(rules.base, name), grid=laid_out)

    def _section(self, key: str, value: Any, shape: Shape) -> Section:
        """Rows that are alike, such as types of unit or Regions, make a grid."""
        title, mark, boxes = self._words(key), self._mark(key), [*self._boxes(key, value, shape)]
        lists = {f"{key}.{name}": part for name, part in (children(value) or {}).items()}
        for holder, held in {key: value, **lists}.items():
            rows = children(held) or {}
            if len(rows) > 1 and all(isinstance(row, dict) for row in rows.values()):
                grid, boxes = self._grid(holder, rows, boxes)
                return Section(key, title, mark, boxes, grid)
        return Section(key, title, mark, boxes)

    def _grid(self, holder: str, rows: dict[str, Any], boxes: list[Box]) -> tuple[Grid, list[Box]]:
        """Also the boxes that are left over."""
        rest = {box.key: box for box in boxes}
        parts = dict.fromkeys(part for row in rows.values() for part, _ in flatten(row))
        small = {box.key for box in boxes if box.kind != "rows"}
        columns = [part for part in parts if any(f"{holder}.{row}.{part}" in small for row in rows)]
        lines = [
            (row, [rest.pop(f"{holder}.{row}.{part}", None) for part in columns]) for row in rows
        ]
        return Grid("", [self._words(part).lower() for part in columns], lines), [*rest.values()]

    def _boxes(self, key: str, value: Any, shape: Shape, label: str = "") -> Iterator[Box]:
        if (parts := children(value)) is None:
            yield self._box(key, self._words(label), key_in_words(self.rules, key), shape)
            return
        for name, part in parts.items():
            inner = (shape.item if isinstance(value, list) else shape.part(name)) or Shape()
            if name != "name":  # other values mention it, so it is changed in the file
                own = f"{key}.{name}" if key else name
                yield from self._boxes(own, part, inner, f"{label}.{name}".lstrip("."))

    def _box(self, key: str, label: str, name: str, shape: Shape) -> Box:
        value, before = self.rules.flat[key], self.before.flat.get(key)
        was = None if value == before else brief(before)[:LONGEST_LINE]
        return Box(
            key, label, name, value, was, self._mark(key), shape, nearest(self._unread, key) or ""
        )

    def _mark(self, key: str) -> Mark:
        return nearest(self.rules.marks, key) or Mark("")

    def _words(self, key: str) -> str:
        types = self.game.part("TYPES")
        parts = (types.get(part) or self.game.words(part) for part in key.split("."))
        return capitalized(" ".join(parts))
