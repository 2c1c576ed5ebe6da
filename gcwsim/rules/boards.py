"""Boards: a game's other stand-ins, which the key `board` slides under a user's own edits.

A board is built-in rules in its own right, and is the `base` of all rules played on it. That is
why its values keep their marks and are not listed as changes.
"""

from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any

from gcwsim.rules.draft import Draft, plain_value
from gcwsim.rules.files import read_shipped
from gcwsim.rules.keys import assign, flatten
from gcwsim.rules.marks import nearest
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import BOARD, Schema
from gcwsim.rules.spelling import respelt
from gcwsim.rules.validation import validate


def read_board(default: Rules, number: int) -> Rules:
    """The built-in rules `default`, with the differences in a board's file."""
    path = default.schema.folder / "boards" / f"{number}.toml"
    draft = Draft.of(default)
    draft.apply_file(read_shipped(path), path)
    board = validate(draft, default.name, None)
    # Where a board takes an alternative, the default's reading becomes one.
    swapped = {
        key: replace(mark, alternatives=_others((default[key], *mark.alternatives), board[key]))
        for key, mark in board.marks.items()
        if mark.alternatives and board.flat.get(key) != default.flat.get(key)
    }
    return replace(
        board, marks={**board.marks, **swapped}, origin=(default.name, ((BOARD, number),))
    )


def _others(values: tuple[Any, ...], chosen: Any) -> tuple[Any, ...]:
    return tuple(value for value in values if value != chosen)


def board_named(schema: Schema[Rules], values: Mapping[str, Any]) -> int | None:
    """The board of some unvalidated values. None if there is none such, as validation will say."""
    named = values.get(BOARD, schema.first_board)
    meant = respelt({"type": "int_type", "input": named})
    return next((number for number in schema.boards if number in (named, meant)), None)


def keys_given(draft: Draft, overrides: Mapping[str, Any]) -> frozenset[str]:
    """The keys that a draft's files and overrides set, even if to the value that they had."""
    in_files = (key for key, file in draft.origins.items() if file)
    typed = flatten({str(key).strip(): plain_value(value) for key, value in overrides.items()})
    # Whoever names a Region has written it whole, and means the defaults for what is left out.
    return frozenset(key.removesuffix(".name") for key in (*in_files, *dict(typed)))


def change_board(values: dict[str, Any], old: Rules, new: Rules, given: Collection[str]) -> None:
    """Move values from the board `old` to `new`, except those that a user gave or changed."""
    held, own = dict(flatten(values)), dict.fromkeys((*given, BOARD), True)
    for key, value in new.flat.items():
        if key in held and held[key] == old.flat.get(key) != value and not nearest(own, key):
            assign(values, key, deepcopy(value))


def inherited(rules: Rules, parent: Rules) -> dict[str, Any]:
    """The values that a file gets by extending `parent` and choosing the board of `rules`."""
    values: dict[str, Any] = parent.values.model_dump()
    if rules.board != parent.board:
        change_board(values, parent.base, rules.base, parent.given)
    return values
