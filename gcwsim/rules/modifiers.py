"""A designer's modifiers to the rolls on a table: `[[modifiers]]`.

A modifier adds `die` to the roll, or moves `shift` columns to the right, whenever all of its
conditions hold. All that apply to a roll are added up.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from gcwsim.errors import InputError, suggest
from gcwsim.rules.limits import MAX_MODIFIED
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Name, Sparse
from gcwsim.rules.timing import Timed
from gcwsim.stats.figures import counted
from gcwsim.tables.dice import parse_dice, rows_by_roll

Step = Annotated[int, Field(ge=-MAX_MODIFIED, le=MAX_MODIFIED)]
NOT_CONDITIONS = ("name", "die", "shift")


class Change(Sparse):
    table: str | None = None
    die: Step | None = None
    shift: Step | None = None
    name: Name | None = None


class Modifier(Timed, Change):
    """A game adds its own conditions, as further fields."""

    TABLES: ClassVar[Collection[str]] = ()
    """Those that a modifier applies to if it names none."""
    PHRASES: ClassVar[Mapping[str, str]] = {
        "table": "on the {}",
        "region": "in {}",
        "side": "when the {} rolls",
    }
    WORDS: ClassVar[Mapping[str, Mapping[Any, str]]] = {}
    """For each condition, its values as a reader knows them, where they differ."""

    @property
    def conditions(self) -> dict[str, Any]:
        return {k: v for k, v in self if v is not None and k not in NOT_CONDITIONS}

    @property
    def effect(self) -> "Effect":
        return Effect(self.die or 0, self.shift or 0)

    def in_words(self, *, with_table: bool = True) -> str:
        """Such as "-1 to the die on the Kinetic CRT in Remote terrain"."""
        phrases = [
            self.PHRASES[key].format(self.WORDS.get(key, {}).get(value, value))
            for key, value in self.conditions.items()
            if key not in Timed.model_fields and (with_table or key != "table")
        ]
        phrases += [self.when] if self.when else []
        return " ".join([*([f"{self.name}:"] if self.name else []), str(self.effect), *phrases])


class Effect(NamedTuple):
    die: int
    shift: int

    def __str__(self) -> str:
        way = "right" if self.shift > 0 else "left"
        columns = f"{counted(abs(self.shift), 'column')} {way}"
        parts = [f"{self.die:+} to the die"] if self.die else []
        if self.shift:
            parts.append(columns)
        return " and ".join(parts) or "no change"


NO_EFFECT = Effect(0, 0)


def on_table(values: Any, table: str) -> list[Modifier]:
    """The modifiers that can change a roll on this table."""
    return [
        modifier
        for modifier in getattr(values, "modifiers", ())
        if modifier.effect != NO_EFFECT
        and (table == modifier.table or (not modifier.table and table in modifier.TABLES))
    ]


def total(modifiers: Sequence[Modifier]) -> Effect:
    return Effect(sum(m.effect.die for m in modifiers), sum(m.effect.shift for m in modifiers))


def standing_effect(values: Any, table: str) -> Effect:
    """Of the modifiers that apply to every roll on this table."""
    return total([m for m in on_table(values, table) if m.conditions.keys() <= {"table"}])


def die_range(values: Any, table: str) -> tuple[int, int]:
    """Bounds on what modifiers add to a roll on this table. They always include 0."""
    modifiers = [modifier for modifier in on_table(values, table) if modifier.die]
    return -_most(modifiers, -1), _most(modifiers, 1)


def _most(modifiers: Sequence[Modifier], sign: int) -> int:
    """Modifiers that ask different things of one condition, such as terrain, never add up."""
    pushing = [(m.conditions, sign * m.effect.die) for m in modifiers if sign * m.effect.die > 0]
    most = sum(die for _, die in pushing)
    for key in {key for conditions, _ in pushing for key in conditions} - {
        "unit",
        *Timed.model_fields,
    }:
        by_value: Counter[Any] = Counter()
        for conditions, die in pushing:
            by_value[conditions.get(key)] += die
        most = min(most, by_value.pop(None, 0) + max(by_value.values()))
    return most


def modifier_problems(
    rules: Rules, names: Mapping[str, Collection[str]]
) -> Iterator[tuple[str, str]]:
    """`names` has the values allowed for each condition that the schema cannot list."""
    modifiers: Sequence[Modifier] = rules.values.modifiers
    for name, count in Counter(m.name for m in modifiers if m.name).items():
        if count > 1:
            yield "modifiers", f"{count} modifiers are named '{name}'"
    for number, modifier in enumerate(modifiers, 1):
        key = f"modifiers.{modifier.name or f'item {number}'}"
        if modifier.die is None and modifier.shift is None:
            yield key, "give it a die or a shift, such as die = -1"
        for condition, known in names.items():
            if (value := getattr(modifier, condition)) is not None and value not in known:
                yield f"{key}.{condition}", f"there is no '{value}'{suggest(value, known)}"
    for table, grid in rules.tables.items():
        low, high = die_range(rules.values, table)
        if max(-low, high) > MAX_MODIFIED:
            reach = f"{low:+} to {high:+} on the {grid.title}"
            yield "modifiers", f"they can add up to {reach}, but the limit is ±{MAX_MODIFIED}"
            continue
        for die in filter(None, range(low, high + 1)):
            try:
                rows_by_roll(grid, parse_dice(rules.schema.tables[table].dice(rules.values)), die)
            except InputError as error:
                yield "modifiers", f"with {die:+} to the die, {error.problems[0]}"
                break
