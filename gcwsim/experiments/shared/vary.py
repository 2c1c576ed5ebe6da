"""Reading `--vary`: a key, and the range or list of values to try."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from gcwsim.errors import InputError
from gcwsim.rules.entries import toml_text
from gcwsim.rules.files import parse_value

MOST_VALUES = 1000
STEPS_OF_A_FRACTIONAL_RANGE = 10
NUMBER = r"\s*([-+]?(?:[0-9]{1,15}(?:\.[0-9]{0,15})?|\.[0-9]{1,15})(?:[eE][-+]?[0-9])?)\s*"
FORMS = "KEY=LO:HI, KEY=LO:HI:STEP or KEY=A,B"

Vary = Mapping[str, Any] | Iterable[str] | str | None
"""Values by key, each a sequence or text such as "2:6"; or texts as `--vary` takes them."""


def parse_vary(vary: Vary, *, ends: bool = False) -> dict[str, Sequence[Any] | None]:
    """The values of each key, or None for a key that was given without any.

    With `ends`, a range that has no step is not filled in. It comes back as the tuple
    (low, high), and may be given as one too.

    >>> parse_vary(["costs.brigade=2:6:2", "politics.rolls=independent,linked"])
    {'costs.brigade': [2, 4, 6], 'politics.rolls': ['independent', 'linked']}
    """
    if isinstance(vary, Mapping):
        given = list(vary.items())
    else:
        parts = (
            str(text).partition("=") for text in ([vary] if isinstance(vary, str) else vary or ())
        )
        given = [(key, values if equals else None) for key, equals, values in parts]
    found: dict[str, Sequence[Any] | None] = {}
    for key, values in given:
        key = str(key).strip()
        if not key:
            raise InputError(f"--vary takes {FORMS}, and the key is missing")
        if key in found:
            raise InputError(
                f"'{key}' is varied twice; give all its values at once, as in {key}=A,B"
            )
        found[key] = None if values is None else _values(key, values, ends)
    return found


def value_text(value: Any) -> str:
    return toml_text(value) if isinstance(value, bool | list | tuple | dict) else str(value)


def _values(key: str, given: Any, ends: bool) -> Sequence[Any]:
    if isinstance(given, str):
        given = _range(key, given, ends) or _list(key, given)
    if ends and isinstance(given, tuple):
        return given
    values: dict[str, Any] = {}
    for value in given if isinstance(given, Iterable) else [given]:
        value = value.tolist() if hasattr(value, "tolist") else value
        values.setdefault(value_text(value), value)
        if len(values) > MOST_VALUES:
            raise InputError(f"{key} has more than {MOST_VALUES:,} values; take a larger step")
    if not values:
        raise InputError(f"{key} has no values; --vary takes {FORMS}")
    return list(values.values())


def _range(key: str, text: str, ends: bool) -> Iterable[int | float] | None:
    """Both ends are included. Decimals keep 0.1 + 0.2 from missing 0.3."""
    found = re.fullmatch(f"{NUMBER}:{NUMBER}(?::{NUMBER})?", text)
    if not found:
        if re.fullmatch(r"[-+0-9.\s]*:.*|\s*[0-9]+\s*\.\.\s*[0-9]+\s*", text):
            raise InputError(f"{key}={text} is not a range; --vary takes {FORMS}")
        return None
    low, high = Decimal(found[1]), Decimal(found[2])
    whole = not re.search("[.eE]", text)
    if ends and not found[3]:
        return tuple(int(end) if whole else float(end) for end in (low, high))
    step = Decimal(
        found[3] or (1 if whole or low == high else (high - low) / STEPS_OF_A_FRACTIONAL_RANGE)
    )
    if low > high or step <= 0:
        raise InputError(f"{key}={text}: a range runs from low to high, by a step above zero")
    values = (low + index * step for index in range(int((high - low) / step) + 1))
    return (int(value) if whole else float(value) for value in values)


def _list(key: str, text: str) -> list[Any]:
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if key.startswith(("tables.", "cells.")):
        return parts
    # Read whole if it can be, since a value may itself be a list, with commas of its own.
    whole = parse_value(f"[{text}]")
    return whole if isinstance(whole, list) else [parse_value(part) for part in parts]
