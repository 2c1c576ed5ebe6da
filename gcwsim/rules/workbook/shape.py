"""What may stand at each key of a game's rules, taken from its schema."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from gcwsim.rules.schema import Schema

Keys = tuple[str, ...]
"""The parts of a dotted key. A part, being a user's name, may itself hold a dot."""


@dataclass(frozen=True)
class Shape:
    types: frozenset[str] = frozenset()
    """JSON's names for them. A choice among words adds none."""
    choices: tuple[Any, ...] = ()
    low: float | None = None
    high: float | None = None
    default: Any = None
    required: bool = False
    parts: Mapping[str, "Shape"] = field(default_factory=dict)
    """The keys of a table."""
    others: "Shape | None" = None
    """What a table holds under names of the user's choosing."""
    item: "Shape | None" = None
    """What a list holds."""
    sheets: Mapping[str, str] = field(default_factory=dict)
    beside_units: Mapping[str, str] = field(default_factory=dict)
    """These two are the schema's, and only the shape of the whole rules has them."""

    @property
    def is_rows(self) -> bool:
        return bool(self.row_parts)

    @property
    def row_parts(self) -> Mapping[str, "Shape"]:
        return self.item.parts if self.item else {}

    @property
    def is_number(self) -> bool:
        return bool(self.types) and self.types <= {"integer", "number"} and not self.choices

    def part(self, name: str) -> "Shape | None":
        return self.parts.get(name, self.others)

    def at(self, keys: Sequence[str]) -> "Shape | None":
        if not keys:
            return self
        part = self.part(keys[0])
        return part.at(keys[1:]) if part else None

    def leaves(self, keys: Keys = ()) -> Iterator[tuple[Keys, "Shape"]]:
        """Each value within a table, and within the tables that it holds."""
        for name, part in self.parts.items():
            yield from part.leaves((*keys, name)) if part.parts else [((*keys, name), part)]

    def is_default(self, value: Any) -> bool:
        return value is None or (not self.required and value == self.default)


@cache
def shape_of(schema: Schema[Any]) -> Shape:
    node = schema.model.model_json_schema()
    root = _shape(node, node.get("$defs", {}), required=True)
    return replace(root, sheets=schema.sheets, beside_units=schema.beside_units)


def _shape(node: Mapping[str, Any], known: Mapping[str, Any], required: bool) -> Shape:
    forms = list(_forms(node, known))
    merged = {key: value for form in forms for key, value in form.items()}
    needed, others = merged.get("required", ()), merged.get("additionalProperties")
    choices = [form.get("enum") or [form["const"]] for form in forms if _is_choice(form)]
    return Shape(
        types=frozenset(form["type"] for form in forms if "type" in form and not _is_choice(form)),
        choices=tuple(choice for some in choices for choice in some),
        low=merged.get("minimum"),
        high=merged.get("maximum"),
        default=node.get("default", [] if node.get("type") == "array" else None),
        required=required,
        parts={
            name: _shape(part, known, name in needed)
            for name, part in merged.get("properties", {}).items()
        },
        others=_shape(others, known, False) if isinstance(others, dict) else None,
        item=_shape(merged["items"], known, True) if "items" in merged else None,
    )


def _forms(node: Mapping[str, Any], known: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """The alternatives of a JSON schema, with its references followed."""
    if "$ref" in node:
        yield from _forms(known[node["$ref"].rpartition("/")[2]], known)
    elif alternatives := node.get("anyOf") or node.get("allOf"):
        for each in alternatives:
            yield from _forms(each, known)
    elif node.get("type") != "null":
        yield node


def _is_choice(form: Mapping[str, Any]) -> bool:
    return "enum" in form or "const" in form


def value_at(data: Any, keys: Sequence[str]) -> Any:
    """The value under these keys, or None."""
    for name in keys:
        data = data.get(name) if isinstance(data, dict) else None
    return data


def put(data: dict[str, Any], keys: Sequence[str], value: Any) -> None:
    for name in keys[:-1]:
        data = data.setdefault(name, {})
    data[keys[-1]] = value
