"""A resolved, valid set of rules."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any, get_args

from gcwsim.errors import InputError, suggest
from gcwsim.rules.keys import assign, flatten, sections
from gcwsim.rules.marks import EDITED, Mark, nearest
from gcwsim.rules.schema import BOARD, Schema
from gcwsim.rules.wording import (
    HOUSE_RULES,
    MODIFIERS,
    Edit,
    Wording,
    shift,
    shortlist,
    table_edits,
)
from gcwsim.stats.figures import counted
from gcwsim.tables.grid import Grid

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
        lists = (side for side in (self.before, self.after) if isinstance(side, list))
        if any(isinstance(item, dict) for side in lists for item in side):
            edits = Wording().edits({self.key: self.before}, {self.key: self.after})
            # A set-up's edits have a place after the name of the list.
            parts = ((edit.subject.partition(", ")[2], edit.shift) for edit in edits)
            return "; ".join(", ".join(filter(None, each)) for each in parts)
        return shift(self.before, self.after)


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """Make one with `gcwsim.load`. `rules["costs.brigade"]` reads a value by its key.

    The key of a section gives all of it, as plain data, and that of a table its grid.
    """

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
    """What was interpreted in reading the user's files, and then the `warnings`."""
    warnings: tuple[str, ...] = field(default=(), kw_only=True)
    """Of rules that can never act, and of edits that nothing reads."""
    origin: tuple[str, tuple[tuple[str, Any], ...]] = field(default=("", ()), kw_only=True)
    """The name or file that these rules were loaded from, and the overrides since, if known."""
    given: frozenset[str] = field(default=frozenset(), kw_only=True)
    """The keys that a user has set, which no change of board may touch."""
    inputs: frozenset[str] = field(default=frozenset(), kw_only=True)
    """Every file that these rules were read from."""

    @property
    def game(self) -> str:
        return self.schema.game

    def warnings_beyond(self, base: "Rules") -> list[str]:
        """Those that `base` does not draw, where they may stand after the name of a file."""
        return [new for new in self.warnings if not any(w.endswith(new) for w in base.warnings)]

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
        if key in self.flat:
            return self.flat[key]
        whole = dict(sections(self.values.model_dump() | {"tables": dict(self.tables)}))
        if key not in whole:
            raise InputError(f"unknown key '{key}'{suggest(key, [*self.flat, *whole])}")
        return whole[key]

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
        value, usual = self[key], self.base.flat.get(key)
        if key not in self.flat:
            with suppress(InputError):
                usual = self.base[key]
        if value != usual:
            return Mark(EDITED)
        mark: Mark = nearest(self.marks, key) or Mark("")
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

    def changes_in_words(self, since: "Rules | None" = None) -> list[Edit]:
        """As `changes`, but a rename, a new result or a replaced list is one, whatever its keys."""
        old = since or self.base
        if old is self and not self.board:
            return []
        before, after = (deepcopy(rules.to_data()["values"]) for rules in (old, self))
        del before["tables"], after["tables"]
        if since is None and self.board:
            before[BOARD] = 0
        elif old.board != self.board:
            for key, value in self.base.flat.items():
                if key != BOARD and old.flat.get(key) == old.base.flat.get(key) != value:
                    assign(before, key, value)
        fields = self.schema.model.model_fields
        lists = (key for key in (MODIFIERS, HOUSE_RULES) if key in fields)
        models = {key: get_args(fields[key].annotation)[0] for key in lists}
        wording = Wording(self.schema.terms, models)
        found = list(wording.edits(before, after))
        if old.schema is not self.schema:
            found.insert(0, Edit(("code",), "The game's file", "another version"))
        for name, grid in self.tables.items():
            found += table_edits(name, grid.title, old.tables[name], grid)
        return found

    @property
    def edits(self) -> dict[str, Any]:
        """The new value of each key that differs from the built-in rules."""
        return {change.key: change.after for change in self.changes()}

    @property
    def is_position(self) -> bool:
        """Whether play goes on from a game in progress."""
        return bool(getattr(self.values, POSITION, None))

    @property
    def name_suffix(self) -> str:
        """What follows the name of edited rules that would else pass for the built-in ones."""
        notes = [f"board {self.board}"] if self.board else []
        if self.changes(self.base):
            notes.append("edited")
        return f" ({', '.join(notes)})" if notes and self.name == self.base.name else ""

    def changes_in_brief(self, most: int = 12) -> list[str]:
        """Lines for the head of a printout, or none if the rules are as built in."""
        edits = self.changes_in_words()
        lines = [f"  {edit}" for edit in shortlist(edits, most)]
        if more := len(edits) - len(lines):
            lines.append(f"  and {more} more, which `rules` lists with --changes")
        return [f"Changed from {self.base.name}:", *lines] if edits else []

    def to_data(self) -> dict[str, Any]:
        """Plain data, fit for JSON, from which `gcwsim.games.restore` makes these rules again."""
        tables = {name: grid.to_text() for name, grid in self.tables.items()}
        values = self.values.model_dump() | {"tables": tables}
        return {"name": self.name, "extends": self.base.name, "values": values}

    def __repr__(self) -> str:
        count = len(self.changes_in_words())
        return f"<Rules {self.name}: {counted(count, 'change')} from {self.base.name}>"

    def _repr_html_(self) -> str:
        changes = "".join(f"<li>{escape(str(edit))}</li>" for edit in self.changes_in_words())
        heading = f"changed from {escape(self.base.name)}:" if changes else "as built in"
        tables = "".join(
            f"<details><summary>{escape(self.schema.tables[name].title)}</summary>"
            f"{grid.to_html()}</details>"
            for name, grid in self.tables.items()
        )
        return f"<p><b>Rules {escape(self.name)}</b>, {heading}</p><ul>{changes}</ul>{tables}"
