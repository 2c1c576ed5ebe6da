"""The fewest values that turn one rule set into another."""

from collections.abc import Iterator, Mapping
from typing import Any

from gcwsim.rules.boards import inherited
from gcwsim.rules.keys import children
from gcwsim.rules.ruleset import Rules

Difference = tuple[tuple[str, ...], Any]
"""The parts of a key, and its new value."""


def differences(rules: Rules, parent: Rules) -> Iterator[Difference]:
    yield from _value_differences(rules.values.model_dump(), inherited(rules, parent))
    yield from _table_differences(rules, parent)


def _value_differences(mine: Mapping[str, Any], theirs: Mapping[str, Any]) -> Iterator[Difference]:
    for key, value in mine.items():
        if value is None or value == theirs.get(key):
            continue
        parts, others = children(value), children(theirs.get(key))
        # A list of named items is edited by name, unless its items or their order changed.
        if parts and others and (isinstance(value, dict) or list(parts) == list(others)):
            yield from (((key, *keys), inner) for keys, inner in _value_differences(parts, others))
        else:
            yield (key,), value


def _table_differences(rules: Rules, parent: Rules) -> Iterator[Difference]:
    for name, grid in rules.tables.items():
        other = parent.tables[name]
        if (grid.columns, grid.rows) != (other.columns, other.rows):
            yield ("tables", name), grid.to_text()
            continue
        for row, line, before in zip(grid.rows, grid.cells, other.cells, strict=True):
            for column, cell, was in zip(grid.columns, line, before, strict=True):
                if cell != was:
                    yield ("cells", f"{name}.{column}.{row}"), cell
