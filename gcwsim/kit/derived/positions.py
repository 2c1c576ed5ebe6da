"""An author's position as plain data, and as the replay page draws it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gcwsim.kit.derived.blueprint import Blueprint
from gcwsim.kit.fields import NOBODY, Names, Slot, is_names, nested
from gcwsim.kit.house_rules import rules_done
from gcwsim.kit.protocol import Piece, Tabletop
from gcwsim.kit.state import FIRST_WORD
from gcwsim.rules.ruleset import Rules


def describe(plan: Blueprint, rules: Rules, position: Any) -> dict[str, Any]:
    return _with_lists(_as_tables(plan, position, nobody=None)) | rules_done(rules, position)


def saved(plan: Blueprint, rules: Rules, position: Any) -> dict[str, Any]:
    """The `[position]` table of a game whose turn has just ended."""
    tables = _as_tables(plan, position, nobody=NOBODY) | rules_done(rules, position)
    return tables | {"turn": int(position.turn) + 1}


def _as_tables(plan: Blueprint, position: Any, nobody: str | None) -> dict[str, Any]:
    words = iter(np.frombuffer(position.tobytes(), np.int64)[FIRST_WORD:].tolist())

    def next_word(slot: Slot) -> Any:
        shown = slot.shown(next(words))
        return nobody if shown is None else shown

    scores = dict(zip(plan.sides, map(int, position.score), strict=True))
    return {"turn": int(position.turn), "scores": scores, **nested(plan.position, next_word)}


def _with_lists(data: Any) -> Any:
    """An array whose size is a plain number is a list."""
    if not isinstance(data, dict):
        return data
    parts = {key: _with_lists(part) for key, part in data.items()}
    return list(parts.values()) if "0" in parts else parts


def tabletop(plan: Blueprint, position: Mapping[str, Any]) -> Tabletop:
    pieces, facts = [], []
    control: dict[str, list[str]] = {side: [] for side in plan.sides}
    for word, slot in enumerate(plan.position):
        held: Any = position
        for step, key in zip(slot.path, slot.keys, strict=True):
            held = held[step if type(step) is int else key]
        side, region = plan.on_the_map.get(word, (None, None))
        if region is None and (held or len(slot.path) == 1):
            facts.append(f"{slot.words}: {in_words(slot, slot.code(held))}")
        elif region is not None and held and side is None:
            control[held].append(region.words)
        elif region is not None and held:
            others = (step for step in slot.path if step is not side and step is not region)
            kind = " ".join(step.words for step in others if isinstance(step, Names))
            pieces.append(Piece(side.label, region.words, kind or "unit", int(held)))
    return Tabletop(pieces, control, facts)


def in_words(slot: Slot, code: int) -> str:
    if slot.kind is bool:
        return "yes" if code else "no"
    if is_names(slot.kind):
        return str(slot.kind(code).words) if 0 <= code < len(slot.kind) else NOBODY
    return str(code)
