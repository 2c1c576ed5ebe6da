"""Values whose meaning is plain, though not of the strict type: "3", 3.0, "Tight" and "yes"."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from gcwsim.tables.labels import parse_number

TRUTHS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


def words_allowed(error: Mapping[str, Any]) -> list[str]:
    """The words that one of pydantic's errors says the value may be."""
    is_choice = error["type"] == "literal_error"
    return re.findall("'([^']*)'", error["ctx"]["expected"]) if is_choice else []


def in_hundredths(value: Any) -> Any:
    """For a key that is a whole percentage. To a key that takes fractions, "50%" is 0.5."""
    share = _share(value) if isinstance(value, str) else None
    return value if share is None or (share * 100).denominator > 1 else int(share * 100)


def _share(text: str) -> Fraction | None:
    return parse_number(text.strip()) if text.strip().endswith("%") else None


def respelt(error: Mapping[str, Any]) -> Any:
    """What a value that failed validation plainly means, or None."""
    value = error["input"]
    if error["type"] == "int_type" and isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return None
    text = value.strip().lower().replace("−", "-")
    if error["type"] == "float_type" and (share := _share(text)) is not None:
        return float(share)
    if error["type"] == "int_type":
        return int(text) if re.fullmatch(r"[+-]?[0-9]{1,18}", text) else None
    if error["type"] == "float_type":
        return float(text) if re.fullmatch(r"[+-]?[0-9]{1,18}(\.[0-9]+)?", text) else None
    if error["type"] == "bool_type":
        return TRUTHS.get(text)
    return text if text in words_allowed(error) else None
