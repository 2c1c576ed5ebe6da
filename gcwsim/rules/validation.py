"""From a draft to `Rules`, or to one error that lists every problem."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from gcwsim.errors import InputError, suggest
from gcwsim.rules.draft import Draft
from gcwsim.rules.keys import flatten, follow
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.grid import Grid

MOST_PROBLEMS = 50


def validate(draft: Draft, name: str, base: Rules | None) -> Rules:
    """`base` is the built-in rule set under the draft, or None if the draft is one."""
    values, complete = _values(draft, base)
    found = len(draft.problems)
    tables = {table: _table(draft, table, values) for table in draft.schema.tables}
    marks = base.marks if base else draft.marks
    rules = Rules(name, draft.schema, values, tables, marks, base, tuple(draft.notes))
    if complete:
        # A game's own checks may count on tables that it can play.
        broken = base is not None and len(draft.problems) > found
        checked = replace(rules, tables=rules.base.tables) if broken else rules
        for key, message in draft.schema.check(checked):
            draft.complain(key, f"{key}: {message}")
    if problems := list(dict.fromkeys(draft.problems)):
        if len(problems) > MOST_PROBLEMS:
            problems[MOST_PROBLEMS:] = [f"and {len(problems) - MOST_PROBLEMS} more"]
        raise InputError(*problems)
    return rules


def _values(draft: Draft, base: Rules | None) -> tuple[Any, bool]:
    """The validated values, and whether they are still the user's in all that was valid.

    A bad value is put back to the base's, so that the later checks can run too.
    """
    model = draft.schema.model
    try:
        return model.model_validate(draft.data), True
    except ValidationError as error:
        if base is None:
            raise
        paths = _explain(draft, error.errors(), base)
    original = base.values.model_dump()
    if not any(isinstance(step, int) for path in paths for step in path):
        for path in paths:
            _put_back(draft.data, original, path)
        try:
            return model.model_validate(draft.data), True
        except ValidationError:
            pass
    return base.values, False


def _put_back(data: dict[str, Any], original: dict[str, Any], path: Sequence[Any]) -> None:
    if not path or path[0] not in data:
        return
    if path[0] not in original:
        del data[path[0]]
    elif len(path) > 1 and isinstance(original[path[0]], dict):
        _put_back(data[path[0]], original[path[0]], path[1:])
    else:
        data[path[0]] = original[path[0]]


def _explain(draft: Draft, errors: Sequence[Any], base: Rules) -> list[list[str | int]]:
    """Complain of each of pydantic's errors in a designer's words, and return their paths."""
    paths = []
    wrong: dict[str, list[Mapping[str, Any]]] = {}
    for error in errors:
        path, key = follow(draft.data, error["loc"])
        paths.append(path)
        if error["type"] == "extra_forbidden":
            full = next((name for name, _ in flatten(error["input"], key)), key)
            hint = suggest(str(path[-1]), _known_names(draft.schema.model, path[:-1]))
            if "did you mean" not in hint:
                hint = suggest(full, base.flat) or hint
            draft.complain(full, f"unknown key '{full}'{hint}")
        elif error["type"] == "missing":
            draft.complain(key, f"{key}: '{error['loc'][-1]}' is missing")
        else:
            wrong.setdefault(key, []).append(error)
    for key, failures in wrong.items():
        # A value that may be a word or a number fails once for each.
        wanted = " or ".join(_wanted(failure) for failure in failures)
        draft.complain(key, f"{key} should {wanted}, not {_shown(failures[0]['input'])}")
    return paths


def _wanted(error: Mapping[str, Any]) -> str:
    if error["type"] in ("model_type", "dict_type"):
        return "be a table of keys"
    if error["type"] == "too_long":
        return f"have at most {error['ctx']['max_length']} items"
    wanted: str = error["msg"].partition(" should ")[2] or f"be valid ({error['msg']})"
    plainer = {
        "a valid integer": "a whole number",
        "a valid boolean": "true or false",
        "a valid string": "text",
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
    if is_model:
        return _known_names(annotation.model_fields[path[0]].annotation, path[1:])
    inner = [argument for argument in get_args(annotation) if argument is not type(None)]
    is_container = getattr(annotation, "__origin__", None) in (list, dict)
    return _known_names(inner[-1], path[1:] if is_container else path) if inner else []


def _table(draft: Draft, name: str, values: Any) -> Grid:
    """The grid with its cells properly spelt."""
    spec, grid = draft.schema.tables[name], draft.tables[name]
    with draft.collecting(f"tables.{name}"):
        if problems := list(spec.check(values, grid)):
            raise InputError(*problems)
    cells = [list(line) for line in grid.cells]
    for row, line in zip(grid.rows, cells, strict=True):
        for index, column in enumerate(grid.columns):
            with draft.collecting(f"tables.{name}.{column}.{row}"):
                line[index] = spec.read_cell(values, column, line[index])
    return replace(grid, cells=tuple(map(tuple, cells)))
