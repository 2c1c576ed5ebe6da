"""Reading the decision in hand from Python, with labels in place of codes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gcwsim.engine.codes import NONE, Code
from gcwsim.engine.fields import Field
from gcwsim.engine.seam import DECLARATIONS, Declaration
from gcwsim.engine.state import Seam
from gcwsim.rules.ruleset import Rules

Reading = list[tuple[Field, Sequence[Any] | None]]


class Fields(Mapping[str, Any]):
    """Named values that cannot be changed. Read one as `option.table` or `option["table"]`."""

    __slots__ = ("_values",)
    _values: dict[str, Any]

    def __init__(self, values: dict[str, Any]) -> None:
        object.__setattr__(self, "_values", values)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._values:
            raise AttributeError(f"there is no field '{name}'; there are: {', '.join(self)}")
        return self._values[name]

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"'{name}' is read-only: a player changes the game by choosing")

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self._values.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Fields, (self._values,)

    def __repr__(self) -> str:
        return f"({', '.join(f'{name}={value!r}' for name, value in self.items())})"


def read_only(data: Any) -> Any:
    if isinstance(data, dict):
        return Fields({name: read_only(value) for name, value in data.items()})
    return tuple(map(read_only, data)) if isinstance(data, list) else data


def declarations(kinds: type[Code]) -> list[Declaration]:
    """Those of a game's `Ask`, in the order of their codes."""
    own = (each for each in DECLARATIONS.values() if type(each.kind) is kinds)
    return sorted(own, key=lambda each: each.kind)


class Questions:
    """Puts names to a game's decisions, under one set of rules."""

    def __init__(self, kinds: type[Code], rules: Rules) -> None:
        def reading(fields: Sequence[Field]) -> Reading:
            return [(field, field.labels_in(rules)) for field in fields]

        declared = declarations(kinds)
        self.kinds = [each.kind.label for each in declared]
        self._about = [reading(each.about) for each in declared]
        self._option = [reading(each.option) for each in declared]

    def about(self, seam: Seam) -> Fields:
        return _labelled(self._about[seam.kind], seam["question"][1:].tolist())

    def options(self, seam: Seam) -> tuple[Fields, ...]:
        reading, rows = self._option[seam.kind], seam["options"][: seam.option_count]
        return tuple(_labelled(reading, row) for row in rows.tolist())


def _labelled(reading: Reading, codes: Sequence[int]) -> Fields:
    """A field that does not apply to an option is None."""
    values = {}
    for (field, labels), code in zip(reading, codes, strict=False):
        applies = code != NONE or field.signed
        values[field.name] = (code if labels is None else labels[code]) if applies else None
    return Fields(values)
