"""A designer's own types of unit: `[units.NAME]`, with `costs.NAME` and `counters.NAME`.

A new type is `like` one of the game's own. It follows that type's rules, and takes from it every
value that it does not give, except that it has no counters until it is given some.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any, TypeVar

from pydantic import BeforeValidator, ConfigDict

from gcwsim.rules.limits import MAX_NEW_TYPES
from gcwsim.rules.schema import Section, Sparse

UNITS, LIKE = "units", "like"
LONGEST_NAME = 40

Unit = TypeVar("Unit", bound=Section)


class ByType(Section):
    """A table with a key for each type of unit. Annotate `__pydantic_extra__` for new types."""

    model_config = ConfigDict(extra="allow")

    @property
    def added(self) -> dict[str, Any]:
        """The values given for new types, by name."""
        return self.model_extra or {}


def in_any_case(names: Collection[str]) -> BeforeValidator:
    """For a value that names a type: the game's own may be typed as `Brigade`."""

    def respelt(name: Any) -> Any:
        plain = name.strip().lower() if isinstance(name, str) else ""
        return plain if plain in names else name

    return BeforeValidator(respelt)


def inherited(new: Sparse, like: Unit) -> Unit:
    """The values of a new type: those that it gives, over those of the type that it is like."""
    given = new.model_dump()
    return like.model_copy(update={k: v for k, v in given.items() if k in type(like).model_fields})


def stray_names(model: type[Section], data: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Errors in pydantic's form for names that are no type, which are most likely slips."""
    units = data.get(UNITS)
    units = units if isinstance(units, dict) else {}
    new = {name for name, unit in units.items() if isinstance(unit, dict) and LIKE in unit}
    errors = []
    for section, field in model.model_fields.items():
        table, given = field.annotation, data.get(section)
        if isinstance(table, type) and issubclass(table, ByType) and isinstance(given, dict):
            errors += [
                {"type": "extra_forbidden", "loc": (section, name), "input": value, "is_type": True}
                for name, value in given.items()
                if name not in table.model_fields and name not in new
            ]
    return errors


def type_problems(units: ByType, reserved: Collection[str] = ()) -> Iterator[tuple[str, str]]:
    """`reserved` are other names that the game's logs and frames give beside those of types."""
    if len(units.added) > MAX_NEW_TYPES:
        yield UNITS, f"{len(units.added)} new types of unit, but the limit is {MAX_NEW_TYPES}"
        return
    taken = Counter(name.casefold() for name in {*dict(units), *reserved})
    for name in units.added:
        is_plain = name.isprintable() and name == name.strip() and "." not in name
        if not (is_plain and 0 < len(name) <= LONGEST_NAME):
            yield f"{UNITS}.{name}", f"name a type in 1 to {LONGEST_NAME} characters, with no dot"
        elif taken[name.casefold()] > 1 or name in reserved:
            yield f"{UNITS}.{name}", "that name is taken; choose another"


def type_notes(values: Any) -> list[str]:
    """A type that was given no counters is most likely meant to have some."""
    if not isinstance(units := getattr(values, UNITS, None), ByType):
        return []
    return [
        f"{UNITS}.{name} has no counters, so it is never in play; give it some as counters.{name}"
        for name in units.added
        if name not in values.counters.added
    ]
