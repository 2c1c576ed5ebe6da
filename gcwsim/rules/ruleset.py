"""A resolved, valid set of rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

from gcwsim.errors import InputError, suggest
from gcwsim.rules.keys import flatten
from gcwsim.rules.marks import EDITED, Mark, nearest
from gcwsim.rules.schema import BOARD, Schema
from gcwsim.tables.grid import Grid

MOST_ITEMS_SHOWN = 3
POSITION = "position"


@dataclass(frozen=True)
class Change:
    """A key whose value differs between two rule sets. None stands for a key that is absent."""

    key: str
    before: Any
    after: Any

    def __str__(self) -> str:
        return f"{self.key}: {self.shift}"

    @property
    def shift(self) -> str:
        return f"{_brief(self.before)} → {_brief(self.after)}"


def _brief(value: Any) -> str:
    if value is None:
        return "none"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if not isinstance(value, list):
        return text
    if 0 < len(value) <= MOST_ITEMS_SHOWN and all(isinstance(item, dict) for item in value):
        return "; ".join(", ".join(f"{k} {_brief(v)}" for k, v in item.items()) for item in value)
    return f"a list of {len(value)}" if len(text) > 60 else text


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """Make one with `gcwsim.load`. `rules["costs.brigade"]` reads a value by its key."""

    name: str
    schema: "Schema[Rules]"
    values: Any
    """The game's validated model: `rules.values.costs.brigade`."""
    tables: Mapping[str, Grid]
    marks: Mapping[str, Mark]
    """The marks of the built-in rule set, by key. `mark` takes edits into account."""
    parent: "Rules | None" = None
    """The built-in rule set that these rules extend, on their board, unless they are one."""
    notes: tuple[str, ...] = field(default=())
    """What was interpreted in reading the user's tables."""
    origin: tuple[str, tuple[tuple[str, Any], ...]] = field(default=("", ()), kw_only=True)
    """The name or file that these rules were loaded from, and the overrides since, if known."""
    given: frozenset[str] = field(default=frozenset(), kw_only=True)
    """The keys that a user has set, which no change of board may touch."""
    inputs: frozenset[str] = field(default=frozenset(), kw_only=True)
    """Every file that these rules were read from."""

    @property
    def game(self) -> str:
        return self.schema.game

    @property
    def base(self) -> "Rules":
        return self.parent or self

    @property
    def board(self) -> int:
        """Which of the game's boards lies under these rules. 0 is the default."""
        return int(self.flat.get(BOARD, 0))

    @property
    def first_turn(self) -> int:
        """1, unless play goes on from a position."""
        position = getattr(self.values, POSITION, None)
        return int(position.turn) if position else 1

    @cached_property
    def flat(self) -> Mapping[str, Any]:
        """Every value and table cell, by the key that `--set` takes."""
        cells = {
            f"tables.{name}.{column}.{row}": cell
            for name, grid in self.tables.items()
            for row, line in zip(grid.rows, grid.cells, strict=True)
            for column, cell in zip(grid.columns, line, strict=True)
        }
        return dict(flatten(self.values.model_dump())) | cells

    def __getitem__(self, key: str) -> Any:
        if key not in self.flat:
            raise InputError(f"unknown key '{key}'{suggest(key, self.flat)}")
        return self.flat[key]

    def __eq__(self, other: object) -> bool:
        # The order of Regions decides their dice, so flat values alone would not do.
        return (
            isinstance(other, Rules)
            and self.values == other.values
            and all(
                (mine.columns, mine.rows, mine.cells) == (theirs.columns, theirs.rows, theirs.cells)
                for mine, theirs in zip(self.tables.values(), other.tables.values(), strict=True)
            )
        )

    def __hash__(self) -> int:
        return hash(self.game)

    def mark(self, key: str) -> Mark:
        """Where a value comes from. One that differs from the built-in rules is `edited`."""
        if self[key] != self.base.flat.get(key):
            return Mark(EDITED)
        mark: Mark = nearest(self.marks, key)
        return mark

    def changes(self, since: "Rules | None" = None) -> list[Change]:
        """What differs from `since`, by default the built-in rules that these extend.

        Another board is one change, however many values it brings.
        """
        before, after = dict((since or self.base).flat), self.flat
        if since is None and self.board:
            before[BOARD] = 0
        elif since is not None and since.board != self.board:
            theirs, mine = since.base.flat, self.base.flat
            unedited = (
                k for k in mine if (before.get(k), after.get(k)) == (theirs.get(k), mine[k])
            )
            before |= {key: mine[key] for key in unedited if key != BOARD}
        return [
            Change(key, before.get(key), after.get(key))
            for key in {**before, **after}
            # An empty list has a key of its own only until it has items with names.
            if before.get(key) != after.get(key)
            and (before.get(key, []), after.get(key, [])) != ([], [])
        ]

    @property
    def edits(self) -> dict[str, Any]:
        """The new value of each key that differs from the built-in rules."""
        return {change.key: change.after for change in self.changes()}

    @property
    def name_suffix(self) -> str:
        """What follows the name of edited rules that would else pass for the built-in ones."""
        notes = [f"board {self.board}"] * bool(self.board) + ["edited"] * bool(
            self.changes(self.base)
        )
        return f" ({', '.join(notes)})" if notes and self.name == self.base.name else ""

    def changes_in_brief(self, most: int = 12) -> list[str]:
        """Lines for the head of a printout, or none if the rules are as built in."""
        changes = [str(each) for each in self.changes() if not each.key.startswith(f"{POSITION}.")]
        if getattr(self.values, POSITION, None):
            changes.insert(0, f"{POSITION}: play goes on from the start of turn {self.first_turn}")
        more = f"  and {len(changes) - most} more, which `rules` lists with --changes"
        lines = [f"  {change}" for change in changes[:most]] + [more] * (len(changes) > most)
        return [f"Changed from {self.base.name}:", *lines] if changes else []

    def to_data(self) -> dict[str, Any]:
        """Plain data, fit for JSON, from which `gcwsim.games.restore` makes these rules again."""
        tables = {name: grid.to_text() for name, grid in self.tables.items()}
        values = self.values.model_dump() | {"tables": tables}
        return {"name": self.name, "extends": self.base.name, "values": values}

    def __repr__(self) -> str:
        count = len(self.changes())
        return f"<Rules {self.name}: {count} change{'s' * (count != 1)} from {self.base.name}>"

    def _repr_html_(self) -> str:
        changes = "".join(f"<li>{escape(str(change))}</li>" for change in self.changes())
        heading = f"changed from {escape(self.base.name)}:" if changes else "as built in"
        tables = "".join(
            f"<details><summary>{escape(self.schema.tables[name].title)}</summary>"
            f"<pre>{escape(grid.to_text())}</pre></details>"
            for name, grid in self.tables.items()
        )
        return f"<p><b>Rules {escape(self.name)}</b>, {heading}</p><ul>{changes}</ul>{tables}"
