"""From a draft to `Rules`, or to one error that lists every problem."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from gcwsim.errors import MOST_PROBLEMS, InputError, first_few
from gcwsim.rules.complaints import explain
from gcwsim.rules.draft import Draft
from gcwsim.rules.keys import children, follow
from gcwsim.rules.marks import nearest
from gcwsim.rules.modifiers import die_range
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.spelling import respelt
from gcwsim.rules.unit_types import stray_names, type_notes
from gcwsim.tables.dice import Dice, parse_dice, rows_for_rolls
from gcwsim.tables.grid import Grid

MOST_NOTES = 5


def validate(draft: Draft, name: str, base: Rules | None) -> Rules:
    """`base` is the built-in rule set under the draft, or None if the draft is one."""
    _adopt_dice(draft)
    values, complete = _values(draft, base)
    found = len(draft.problems)
    tables = {table: _table(draft, table, values) for table in draft.schema.tables}
    draft.notes += type_notes(values)
    marks = base.marks if base else draft.marks
    rules = Rules(name, draft.schema, values, tables, marks, base, tuple(draft.notes))
    if complete and not draft.is_flooded and (base or len(draft.problems) == found):
        # A game's own checks may count on tables that it can play.
        broken = base is not None and len(draft.problems) > found
        checked = replace(rules, tables=rules.base.tables) if broken else rules
        for key, message in draft.schema.check(checked):
            if key not in draft.rejected:
                draft.complain(key, f"{key}: {message}")
    if problems := list(draft.problems):
        if len(problems) > MOST_PROBLEMS:
            problems[MOST_PROBLEMS:] = [f"and {len(problems) - MOST_PROBLEMS} more"]
        # A column or a row that was left out is often the cause.
        notes = [f"note: {note}" for note in draft.notes[:MOST_NOTES] if draft.places]
        raise InputError(*problems, *notes)
    idle = draft.schema.idle(rules) if base else ()
    if warnings := tuple(first_few(draft.placed(key, f"{key}: {why}") for key, why in idle)):
        return replace(rules, notes=(*rules.notes, *warnings), warnings=warnings)
    return rules


def _adopt_dice(draft: Draft) -> None:
    """A table headed `2d6` is rolled on 2d6, where the game lets `[dice]` say so."""
    chosen = draft.data.get("dice")
    for name, dice in draft.headed.items():
        is_free = isinstance(chosen, dict) and nearest(draft.origins, f"dice.{name}") is None
        if is_free and chosen and chosen.get(name, dice.name) != dice.name:
            chosen[name] = dice.name
            draft.notes.append(f"tables.{name} is headed {dice.name}, so dice.{name} is too")


def _values(draft: Draft, base: Rules | None) -> tuple[Any, bool]:
    """The validated values, and whether they are still the user's in all that was valid.

    A bad value is put back to the base's, so that the later checks can run too.
    """
    values, errors = _attempt(draft)
    if base is None and errors:
        explain(draft, errors, None)
        raise InputError(*draft.problems)
    if _respell(draft, errors):
        values, errors = _attempt(draft)
    if not errors or base is None:
        return values, True
    original = base.values.model_dump()
    for path in explain(draft, errors, base):
        _put_back(draft.data, original, path)
    values, errors = _attempt(draft)
    if not errors:
        return values, True
    for error in errors:
        _put_back(draft.data, original, error["loc"][:1])
    return _attempt(draft)[0] or base.values, False


def _attempt(draft: Draft) -> tuple[Any, Sequence[Any]]:
    strays = stray_names(draft.schema.model, draft.data)
    try:
        values = draft.schema.model.model_validate(draft.data)
    except ValidationError as error:
        told = {stray["loc"] for stray in strays}
        return None, [
            e for e in error.errors(include_url=False) if e["loc"][:2] not in told
        ] + strays
    return None if strays else values, strays


def _respell(draft: Draft, errors: Sequence[Any]) -> bool:
    """Mend each value whose meaning is plain, and say whether there were any."""
    mended = False
    for error in errors:
        path, _ = follow(draft.data, error["loc"])
        if path and (value := respelt(error)) is not None:
            holder: Any = draft.data
            for step in path[:-1]:
                holder = holder[step]
            holder[path[-1]] = value
            mended = True
    return mended


def _put_back(data: Any, original: Any, path: Sequence[Any]) -> None:
    """An item of a list is matched by its name. One with no match loses only the bad key."""
    if not path:
        return
    step, *rest = path
    if isinstance(data, list) and isinstance(step, int) and step < len(data):
        name = data[step].get("name") if isinstance(data[step], dict) else None
        _put_back(data[step], (children(original) or {}).get(str(name), {}), rest)
    elif not isinstance(data, dict) or step not in data:
        return
    elif not isinstance(original, dict) or step not in original:
        del data[step]
    elif rest and (isinstance(original[step], dict) or len(rest) > 1):
        _put_back(data[step], original[step], rest)
    else:
        data[step] = original[step]


def _table(draft: Draft, name: str, values: Any) -> Grid:
    """The grid with its cells properly spelt."""
    spec, grid = draft.schema.tables[name], draft.tables[name]
    with draft.collecting(f"tables.{name}"):
        if problems := list(spec.check(values, grid)):
            raise InputError(*problems)
        if f"tables.{name}" in draft.origins:
            is_modified = spec.modified or any(die_range(values, name))
            _check_dice(draft, name, parse_dice(spec.dice(values)), is_modified)
    cells = [list(line) for line in grid.cells]
    for row, line in zip(grid.rows, cells, strict=True):
        for index, column in enumerate(grid.columns):
            with draft.collecting(f"tables.{name}.{column}.{row}"):
                line[index] = spec.read_cell(values, column, line[index])
    return replace(grid, cells=tuple(map(tuple, cells)))


def _check_dice(draft: Draft, name: str, dice: Dice, is_modified: bool) -> None:
    """A table meant for larger dice would otherwise be played on its first rows alone."""
    grid = draft.tables[name]
    if draft.headed.get(name, dice) != dice:
        raise InputError(f"it is headed {draft.headed[name].name}, but is rolled on {dice.name}")
    reached = {row for rows in rows_for_rolls(grid, dice).values() for row in rows}
    idle = [label for row, label in enumerate(grid.rows) if row not in reached]
    if idle and not is_modified:
        draft.notes.append(f"tables.{name}: {dice.name} never rolls " + ", ".join(idle))
