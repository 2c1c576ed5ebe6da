"""Rules as a stored run holds them: whole, so that they owe nothing to today's built-in ones."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from pydantic import BaseModel, ValidationError

from gcwsim.games import LOADER, game_named
from gcwsim.rules.keys import flatten
from gcwsim.rules.marks import Mark
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.grid import Grid


@dataclass(frozen=True, eq=False, repr=False)
class StoredRules(Rules):
    """Rules that an earlier release may have written. They must be validated before playing."""

    data: Mapping[str, Any] = field(default_factory=dict)
    """The values as stored, with any keys that have since been dropped."""

    @cached_property
    def flat(self) -> Mapping[str, Any]:
        today = Rules(self.name, self.schema, self.values, self.tables, self.marks).flat
        cells = {key: cell for key, cell in today.items() if key.startswith("tables.")}
        return dict(flatten(dict(self.data))) | cells

    def to_data(self) -> dict[str, Any]:
        today = super().to_data()
        return today | {"values": {**self.data, "tables": today["values"]["tables"]}}


def snapshot(rules: Rules) -> dict[str, Any]:
    """The rules with the built-in ones under them, which say what counted as a change."""
    marks = {key: asdict(mark) for key, mark in rules.marks.items()}
    return {**_layer(rules), "base": _layer(rules.base), "marks": marks}


def _layer(rules: Rules) -> dict[str, Any]:
    tables = {
        name: {"title": grid.title, "lines": grid.lines()} for name, grid in rules.tables.items()
    }
    return {"name": rules.name, "values": rules.values.model_dump(), "tables": tables}


def revive(game: str, data: Mapping[str, Any]) -> StoredRules:
    """The rules that `snapshot` wrote."""
    schema = game_named(game).schema
    today = LOADER.built_in(schema, schema.rule_sets[0]).values
    marks = {
        key: Mark(**mark | {name: tuple(mark[name]) for name in ("range", "alternatives")})
        for key, mark in data["marks"].items()
    }
    rules: Any = None
    for layer in (data["base"], data):
        tables = {name: _grid(**table) for name, table in layer["tables"].items()}
        values = _shaped(layer["values"], today)
        rules = StoredRules(
            layer["name"], schema, values, tables, marks, rules, (), layer["values"]
        )
    return rules


def _grid(title: str, lines: list[list[str]]) -> Grid:
    (corner, *columns), *body = lines
    rows, cells = tuple(line[0] for line in body), tuple(tuple(line[1:]) for line in body)
    return Grid(tuple(columns), rows, cells, corner, title)


def _shaped(stored: Any, today: Any) -> Any:
    """`stored` in the classes of `today`, even where they would now refuse it.

    Only a key that did not exist when it was stored takes today's value.
    """
    if isinstance(today, BaseModel) and isinstance(stored, dict):
        try:
            return type(today).model_validate(_completed(stored, today))
        except ValidationError:
            parts = {k: _shaped(stored[k], value) if k in stored else value for k, value in today}
            return type(today).model_construct(**parts)
    if isinstance(today, dict) and isinstance(stored, dict):
        sample = next(iter(today.values()), None)
        return {key: _shaped(value, today.get(key, sample)) for key, value in stored.items()}
    if isinstance(today, list) and isinstance(stored, list):
        return [_shaped(item, next(iter(today), None)) for item in stored]
    return stored


def _completed(stored: Any, today: Any) -> Any:
    """`stored`, with today's value for each key of a section that did not exist then."""
    if not (isinstance(today, BaseModel) and isinstance(stored, dict)):
        return stored
    parts = dict(today)
    return today.model_dump(exclude=set(stored)) | {
        key: _completed(value, parts.get(key)) for key, value in stored.items()
    }
