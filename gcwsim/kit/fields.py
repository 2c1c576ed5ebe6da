"""An author's `Values` and `Position`. Each number in them is a *slot*, one word of the state."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np

from gcwsim.engine.codes import NONE, Code
from gcwsim.engine.parts import Array, Part, Shape, array
from gcwsim.errors import InputError
from gcwsim.rules.limits import MAX_REGIONS
from gcwsim.rules.schema import Section

USUAL_BOUND = 999
NOBODY = "none"


class Names(Code):
    """Sides, Regions, results and the like. In a game's functions each is a number, from 0.

    A member's value is what a reader sees. A result may add how its table prints it.

    >>> class Result(Names):
    ...     HIT = "the target is sunk"
    ...     MISS = "no effect", "-"
    >>> int(Result.MISS), Result.MISS.label, Result.MISS.printed
    (1, 'miss', '-')
    """

    words: str
    printed: str

    def __new__(cls, words: str, printed: str = "") -> "Names":
        number = len(cls.__members__)
        if not (isinstance(words, str) and isinstance(printed, str)):
            raise InputError(f'give each of {cls.__name__} its words, as in NORTH = "the North"')
        if number == MAX_REGIONS:
            raise InputError(f"{cls.__name__} has over {MAX_REGIONS} names, which is the limit")
        member = int.__new__(cls, number)
        member._value_, member.words, member.printed = number, words, printed
        return member

    def __init__(self, *_: str) -> None:
        self.printed = self.printed or self.name


def is_names(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Names)


@dataclass(frozen=True)
class Value:
    default: Any
    low: float | None = None
    high: float | None = None
    why: str = ""


def value(default: Any, low: float | None = None, high: float | None = None, why: str = "") -> Any:
    """Declare one of a game's `Values`, with the least and the most that a rules file may give.

    `default` may map names to numbers, as in `{Region.FORD: 2}`. The other names then get 0.
    """
    return Value(default, low, high, why)


Path = tuple[Any, ...]
"""Each step is a field's name, a member of some `Names`, or an index."""


class Slot(NamedTuple):
    path: Path
    kind: Any
    """int, float, bool, or some `Names`."""
    declared: Value

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(step.label if isinstance(step, Names) else str(step) for step in self.path)

    @property
    def words(self) -> str:
        return ", ".join(getattr(step, "words", str(step).replace("_", " ")) for step in self.path)

    def name_in(self, names: Any) -> Any:
        """The member of these names that leads to this slot, or None."""
        return next((step for step in self.path if type(step) is names), None)

    def shown(self, code: int) -> Any:
        """A word of the state, as plain data."""
        if not is_names(self.kind):
            return self.kind(code)
        return self.kind(code).label if 0 <= code < len(self.kind) else None

    def code(self, shown: Any) -> int:
        if is_names(self.kind):
            return next((int(each) for each in self.kind if each.label == shown), NONE)
        return int(np.float64(shown).view(np.int64) if self.kind is float else shown)


def record_and_slots(
    declaration: type, base: type[Part], are_values: bool, taken: Iterable[str] = ()
) -> tuple[type[Part], list[Slot]]:
    """`base` with the author's fields after its own, and the slots of those fields, in order."""
    kinds, members = get_type_hints(declaration), dict(vars(declaration))
    kinds |= {name: each for name, each in members.items() if _is_section(each, declaration)}
    taken = {*taken, *get_type_hints(base), *dir(np.record), *dir(Section), "mark", "value"}
    fields: dict[str, Any] = {"__annotations__": {}}
    slots: list[Slot] = []
    for name in {**kinds, **{name: None for name in members if not name.startswith("_")}}:
        where, given = f"{declaration.__name__}.{name}", members.get(name)
        if name in taken or not re.fullmatch("[a-z][a-z0-9_]*", name):
            why = "is taken" if name in taken else "is not in plain lower case"
            raise InputError(f"{where}: that name {why}, so choose another")
        if name not in kinds:
            raise InputError(f"{where} needs a type, as in `{name}: int`")
        is_array = get_origin(kinds[name]) is Array
        kind = get_args(kinds[name])[0] if is_array else kinds[name]
        declared = given if isinstance(given, Value) else Value(given)
        axes = _axes(given.sizes if isinstance(given, Shape) else declared.default, where)
        if bool(axes) != is_array:
            form = "{Side.RED: 2}" if are_values else "array(Side, Region)"
            raise InputError(f"{where}: write an array as in `{name}: Array[int] = {form}`")
        inner = [Slot((), kind, declared)]
        if kind not in (int, bool, float if are_values else int) and not is_names(kind):
            if not (isinstance(kind, type) and get_type_hints(kind)):
                raise InputError(f"{where} must be int, bool, some Names, or an Array of those")
            kind, inner = record_and_slots(kind, Part, are_values)
        elif are_values and (given is None or isinstance(given, Shape)):
            raise InputError(f"{where} needs a value, as in `{name}: int = 3`")
        elif not (are_values or given is None or isinstance(given, Shape)):
            raise InputError(f"{where} takes no value here; give it one in set_up")
        stored = int if is_names(kind) else kind
        fields["__annotations__"][name] = Array[stored] if axes else stored  # type: ignore[valid-type]
        fields |= {name: array(*map(len, axes))} if axes else {}
        for index in np.ndindex(*map(len, axes)):
            steps = tuple(axis[at] for axis, at in zip(axes, index, strict=True))
            slots += [each._replace(path=(name, *steps, *each.path)) for each in inner]
    return type(declaration.__name__, (base,), fields), slots


def _is_section(member: Any, declaration: type) -> bool:
    """A class that is written inside another."""
    is_class = isinstance(member, type) and not is_names(member)
    return is_class and member.__qualname__.startswith(f"{declaration.__qualname__}.")


def _axes(given: Any, where: str) -> list[list[Any]]:
    """From the sizes of an `array`, or from a default that maps names to values."""
    if isinstance(given, Mapping) and given and isinstance(first := next(iter(given)), Names):
        return [list(type(first)), *_axes(given[first], where)]
    if isinstance(given, Mapping | list):
        raise InputError(f"{where}: give several values by name, as in {{Side.RED: 2}}")
    sizes = given if isinstance(given, tuple) else ()
    if not all(is_names(size) or (type(size) is int and 0 < size <= MAX_REGIONS) for size in sizes):
        raise InputError(f"{where}: each size is some Names, or a number from 1 to {MAX_REGIONS}")
    return [list(size) if is_names(size) else list(range(size)) for size in sizes]


def default_of(slot: Slot) -> Any:
    """A value as a rules file would give it."""
    found = slot.declared.default
    for step in slot.path:
        if isinstance(step, Names) and isinstance(found, Mapping):
            found = found.get(step, next(iter(slot.kind)) if is_names(slot.kind) else slot.kind())
    return found.label if isinstance(found, Names) else found


def bounds_of(slot: Slot) -> tuple[float, float]:
    """Unless its author says otherwise, a number stays within 999 of 0, and on its side of it."""
    default, (_, low, high, _) = default_of(slot), vars(slot.declared).values()
    widest = max(USUAL_BOUND, abs(default))
    return (-widest if default < 0 else 0) if low is None else low, widest if high is None else high


def nested(slots: Iterable[Slot], content: Callable[[Slot], Any]) -> dict[str, Any]:
    """What `content` gives for each slot, in tables within tables."""
    tables: dict[str, Any] = {}
    for slot in slots:
        table = tables
        for key in slot.keys[:-1]:
            table = table.setdefault(key, {})
        table[slot.keys[-1]] = content(slot)
    return tables
