"""What each sheet of a new workbook holds, before any of it is styled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from gcwsim.rules.entries import is_under, table_mark
from gcwsim.rules.marks import EDITED, Mark, nearest
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.wording import HOUSE_RULES
from gcwsim.rules.workbook import layout as names
from gcwsim.rules.workbook.cells import allowed, to_cell, units_cell
from gcwsim.rules.workbook.layout import NAME, ORDER, TEXT, Column, Listed, Named, Setting
from gcwsim.rules.workbook.shape import Keys, Shape, shape_of, value_at

NUMBER = Shape(frozenset({"integer"}))
NOTES = {"notes": TEXT}
SETTINGS_HELP = (
    "Change a value in column B. Marks: printed is on the chart sheet, reported is from public "
    "descriptions or rules, assumed is gcwsim's own choice, and declared is in your game's file. "
    "An emptied value goes back to that of the rules that this extends."
)
LIST_HELP = (
    "Add, change or delete rows. Sort them as you like: gcwsim reads them in the order of column "
    "A, and rows with no number last. An empty cell is 0, no, or whatever is usual."
)
HOUSE_HELP = (
    "A rule acts as a turn starts, if all that its row asks holds. Leave the rest empty. Write "
    "turns, a roll or a score as 3, 4-6 or 10+. Rows that name one table share its roll.",
    "Write units as: 2 TYPE in PLACE; 1 TYPE in PLACE. Those that leave may be 'anywhere'.",
)
NAMED_HELP = "Change a row, or add one under a new name. Deleting a row removes nothing."
UNITS_HELP = (
    "A new type needs a name, the type that it is like, some counters, and whatever differs."
)

Cell = str | float | None


@dataclass
class Page:
    title: str
    remarks: Sequence[str]
    """Lines above the header."""
    columns: dict[str, Shape]
    rows: list[list[Cell]]
    shapes: list[Shape] = field(default_factory=list)
    """On the settings sheet, what each row's value may be."""
    is_table: bool = False
    key: str = ""
    """The section of the rules that it holds."""


def pages(rules: Rules, extends: str) -> list[Page]:
    data = rules.values.model_dump()
    parts = names.layout(shape_of(rules.schema), data)
    found = [_settings(rules, extends, [p for p in parts if isinstance(p, Setting)], data)]
    for part in sorted(parts, key=lambda part: part.keys != (names.UNITS,)):
        lists = [part] if isinstance(part, Listed) else []
        if isinstance(part, Named):
            found.append(_named(rules, part, data))
            lists = [listed for name in part.names(data) for listed in part.lists(name)]
        # A part that the rules leave out, such as a position to start from, gets no sheet.
        found += [_listed(rules, e, data) for e in lists if value_at(data, e.keys[:-1]) is not None]
    return [*found, *_tables(rules)]


def _settings(rules: Rules, extends: str, settings: list[Setting], data: Any) -> Page:
    why = "The rules that this workbook changes: a built-in name or a file."
    rows: list[list[Cell]] = [["extends", extends, None, why, None, None]]
    shapes = [TEXT]
    for setting in settings:
        if value_at(data, setting.keys[:-1]) is None:
            continue
        value, mark = value_at(data, setting.keys), _mark(rules, setting.keys)
        shown = None if value is None else to_cell(setting.shape, value)
        plausible = " to ".join(map(str, mark.range))
        others = " or ".join(str(to_cell(setting.shape, each)) for each in mark.alternatives)
        key = ".".join(setting.keys)
        why = f"{mark.question} {mark.why}".strip()
        rows.append([key, shown, mark.kind, why, plausible or others, allowed(setting.shape)])
        shapes.append(setting.shape)
    headings = ("key", "value", "mark", "reason", "plausible range", "allowed")
    return Page(names.SETTINGS, [SETTINGS_HELP], dict.fromkeys(headings, TEXT), rows, shapes)


def _named(rules: Rules, named: Named, data: Any) -> Page:
    def cell(name: str, heading: str, column: Column) -> Cell:
        value = name if heading == NAME else value_at(data, named.keys_of(name, column))
        return None if value is None else to_cell(column.shape, value)

    rows = [[cell(name, *each) for each in named.columns.items()] for name in named.names(data)]
    beside = [(column.table,) for column in named.columns.values() if column.table]
    marks = [_marked(keys[-1], _mark(rules, keys)) for keys in (named.keys, *beside)]
    help = f"{NAMED_HELP} {UNITS_HELP}" if "like" in named.columns else NAMED_HELP
    columns = {heading: column.shape for heading, column in named.columns.items()}
    return Page(named.title, [help, *filter(None, marks)], columns | NOTES, rows, key=named.keys[0])


def _listed(rules: Rules, listed: Listed, data: Any) -> Page:
    def cell(column: Column, item: Any) -> Cell:
        value = value_at(item, column.keys)
        is_empty = not value and column.shape.is_default(value)
        if is_empty or value == []:
            return None
        return (
            units_cell(column.shape, value)
            if column.shape.is_rows
            else to_cell(column.shape, value)
        )

    items = value_at(data, listed.keys) or []
    columns = listed.columns(key for item in items for key in item)
    rows: list[list[Cell]] = [
        [number, *(cell(column, item) for column in columns.values())]
        for number, item in enumerate(items, 1)
    ]
    remarks = [LIST_HELP, *filter(None, [_marked(listed.title, _mark(rules, listed.keys))])]
    remarks += HOUSE_HELP if listed.keys == (HOUSE_RULES,) else ()
    shapes = {heading: column.shape for heading, column in columns.items()}
    return Page(listed.title, remarks, {ORDER: NUMBER} | shapes | NOTES, rows, key=listed.keys[0])


def _tables(rules: Rules) -> Iterator[Page]:
    for name, grid in rules.tables.items():
        choices = rules.schema.tables[name].choices
        columns = {grid.corner: TEXT} | {
            label: Shape(TEXT.types, tuple(choices(rules.values, grid, index)))
            for index, label in enumerate(grid.columns)
        }
        rows: list[list[Cell]] = [[*line] for line in grid.lines()[1:]]
        title = f"{grid.title} ({table_mark(rules, name).kind})"
        yield Page(names.table_title(name), [title], columns, rows, is_table=True)


def _mark(rules: Rules, keys: Keys) -> Mark:
    key = ".".join(keys)
    if rules.parent and any(is_under(change.key, key) for change in rules.changes()):
        return Mark(EDITED)
    return nearest(rules.marks, key) or Mark("")


def _marked(what: str, mark: Mark) -> str:
    return f"{what.capitalize()}: {mark.kind}. {mark.why}".strip() if mark.kind else ""
