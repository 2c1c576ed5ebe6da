"""Pydantic's errors, in a designer's words."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel

from gcwsim.errors import suggest
from gcwsim.rules.draft import Draft
from gcwsim.rules.keys import flatten, follow
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.spelling import words_allowed


def explain(draft: Draft, errors: Sequence[Any], base: Rules | None) -> list[list[str | int]]:
    """Complain of each of pydantic's errors in a designer's words, and return their paths."""
    paths = []
    wrong: dict[str, list[Mapping[str, Any]]] = {}
    for error in errors:
        path, key = follow(draft.data, error["loc"])
        paths.append(path)
        if error["type"] == "extra_forbidden" and (draft.is_flooded or not base):
            draft.complain(key, f"unknown key '{key}'")
        elif error["type"] == "extra_forbidden" and base:
            full = next((name for name, _ in flatten(error["input"], key)), key)
            names = _known_names(draft.schema.model, path[:-1])
            hint = _hint(full, str(path[-1]), names, base)
            if error.get("is_type") and any(k.startswith(f"units.{path[-1]}.") for k in base.flat):
                hint = f"; the built-in type {path[-1]} has no value of its own under {path[0]}"
            elif error.get("is_type") and not _is_slip(str(path[-1]), names, base):
                hint = f'; a new type of unit needs units.{path[-1]}.like, such as "{names[1]}"'
            draft.complain(full, f"unknown key '{full}'{hint}")
        elif error["type"] == "missing":
            draft.complain(key, f"{key}: '{error['loc'][-1]}' is missing")
        else:
            wrong.setdefault(key, []).append(error)
    draft.rejected.update(wrong)
    for key, failures in wrong.items():
        # A value that may be a word or a number fails once for each.
        wanted = " or ".join(_wanted(failure) for failure in failures)
        given, words = failures[0]["input"], [w for f in failures for w in words_allowed(f)]
        hint = suggest(given, words) if isinstance(given, str) else ""
        hint = hint if "did you mean" in hint else ""
        draft.complain(key, f"{key} should {wanted}, not {_shown(given)}{hint}")
    return paths


def _is_slip(name: str, beside: list[str], base: Rules) -> bool:
    """Whether a name is close to one beside it, or belongs in another section."""
    is_elsewhere = any(key.rpartition(".")[2] == name for key in base.flat)
    return is_elsewhere or bool(get_close_matches(name.lower(), beside))


def _hint(key: str, name: str, beside: list[str], base: Rules) -> str:
    """The key that was meant: a slip in its last unknown name, or else a wrong section."""
    if close := get_close_matches(name.lower(), beside, n=1):
        before, _, after = key.rpartition(name)
        meant = f"{before}{close[0]}{after}"
        return f"; did you mean '{meant.lower() if meant.lower() in base.flat else meant}'?"
    last = key.rpartition(".")[2]
    if moved := [each for each in base.flat if each.rpartition(".")[2] == last][:3]:
        return "; did you mean " + " or ".join(f"'{each}'" for each in moved) + "?"
    return suggest(name, beside) or suggest(key, base.flat)


def _wanted(error: Mapping[str, Any]) -> str:
    if error["type"] in ("model_type", "dict_type"):
        return "be a table of keys"
    if error["type"] == "too_long":
        return f"have at most {error['ctx']['max_length']} items"
    if error["type"] == "too_short":
        return f"have at least {error['ctx']['min_length']} item"
    wanted: str = error["msg"].partition(" should ")[2] or f"be valid ({error['msg']})"
    plainer = {
        "a valid integer": "a whole number",
        "a valid boolean": "true or false",
        "a valid string": "text",
        "a valid list": "a list",
        "a valid number": "a number",
        "greater than or equal to": "at least",
        "less than or equal to": "at most",
    }
    for phrase, plain in plainer.items():
        wanted = wanted.replace(phrase, plain)
    return wanted


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"a list of {len(value)}"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number that large"
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _known_names(annotation: Any, path: Sequence[str | int]) -> list[str]:
    """The keys allowed in the table at `path`."""
    is_model = isinstance(annotation, type) and issubclass(annotation, BaseModel)
    if is_model and not path:
        return list(annotation.model_fields)
    if is_model and path[0] not in annotation.model_fields:
        return _known_names(annotation.__annotations__["__pydantic_extra__"], path)
    if is_model:
        return _known_names(annotation.model_fields[path[0]].annotation, path[1:])
    inner = [argument for argument in get_args(annotation) if argument is not type(None)]
    is_container = getattr(annotation, "__origin__", None) in (list, dict)
    return _known_names(inner[-1], path[1:] if is_container else path) if inner else []
