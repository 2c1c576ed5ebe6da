"""All that an author's file declares, gathered and checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any

from gcwsim.engine.parts import Array, Part, array
from gcwsim.engine.state import SharedPosition, SharedRules
from gcwsim.errors import InputError
from gcwsim.kit.design import Design
from gcwsim.kit.fields import Slot, record_and_slots
from gcwsim.kit.state import WORDS, AnyState

UNITS, HOLDER = "units", "holder"
"""The fields of a position that the map shows, if it has them."""
KEYS_OF_EVERY_GAME = {"extends", "board", "tables", "cells", "dice", "position"}
KEYS_OF_EVERY_GAME |= {"start", "at_turn_limit", "house_rules"}


@dataclass(frozen=True, eq=False)
class Blueprint:
    design: Design
    set_up: Any
    play_turn: Any
    state: type[AnyState]
    values: Sequence[Slot]
    position: Sequence[Slot]

    @classmethod
    def of(cls, module: ModuleType) -> "Blueprint":
        declared = vars(module)
        if len(designs := {each for each in declared.values() if isinstance(each, Design)}) != 1:
            raise InputError(
                f"a game's file makes one Design, and this makes {len(designs)}; "
                "`gcwsim new mine.py` writes one to start from"
            )
        for name in ("set_up", "play_turn"):
            function = declared.get(name)
            if not isinstance(function, FunctionType) or function.__code__.co_argcount != 1:
                raise InputError(f"a game needs the function {name}(game)")
        nothing = type("Nothing", (), {})
        rules, values = record_and_slots(
            declared.get("Values", nothing), SharedRules, True, KEYS_OF_EVERY_GAME
        )
        position, slots = record_and_slots(
            declared.get("Position", nothing), SharedPosition, False, ["scores"]
        )
        parts = {"rules": _padded(rules, values), "position": _padded(position, slots)}
        state = type("State", (AnyState,), {"__annotations__": parts})
        return cls(designs.pop(), declared["set_up"], declared["play_turn"], state, values, slots)

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(side.label for side in self.design.sides)

    @cached_property
    def on_the_map(self) -> dict[int, tuple[Any, Any]]:
        """By its word, the side and Region of each of the `units`. A `holder` has no side."""
        sides, found = self.design.sides, {}
        for word, slot in enumerate(self.position):
            side, region = slot.name_in(sides), slot.name_in(self.design.regions)
            is_unit = slot.path[0] == UNITS and side is not None and slot.kind in (int, bool)
            is_holder = slot.path[0] == HOLDER and side is None and slot.kind is sides
            if region is not None and (is_unit or is_holder):
                found[word] = side, region
        return found


def _padded(part: type[Part], slots: Sequence[Slot]) -> type[Part]:
    if len(slots) >= WORDS:
        raise InputError(
            f"{part.__name__} holds {len(slots):,} numbers; the limit is {WORDS - 1:,}"
        )
    fields = {"__annotations__": {"unused": Array[int]}, "unused": array(WORDS - len(slots))}
    return type(part.__name__, (part,), fields)
