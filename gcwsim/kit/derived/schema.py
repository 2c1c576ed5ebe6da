"""The keys of an author's rules files, their bounds, and what the cells of the tables may hold."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from gcwsim.errors import InputError, suggest
from gcwsim.kit.derived import house_rules
from gcwsim.kit.derived.blueprint import Blueprint
from gcwsim.kit.design import TableDesign
from gcwsim.kit.fields import NOBODY, Slot, bounds_of, default_of, is_names, nested
from gcwsim.rules.house_checks import DONE, house_rule_problems, idle_house_rules
from gcwsim.rules.house_rules import RuleNames
from gcwsim.rules.limits import MAX_MODIFIERS, MAX_THROWS, MAX_TRACK
from gcwsim.rules.marks import DECLARED
from gcwsim.rules.modifiers import Modifier, modifier_problems
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import AtTurnLimit, Exact, Name, Schema, Section, Sparse, TableSpec, Turns
from gcwsim.rules.unread import idle_modifiers
from gcwsim.tables.dice import parse_dice, rows_by_roll
from gcwsim.tables.dice.rows import spans_of
from gcwsim.tables.grid import MOST_ROWS, Grid
from gcwsim.tables.labels import are_odds, code_key, parse_number, parse_odds
from gcwsim.tables.meaning import Meaning, Measure

LARGEST_CELL, LARGEST_WORD = 9999, 2**63 - 1
DASHES = ("-", "–", "—")
Score = Annotated[int, Field(ge=0, le=MAX_TRACK)]


def schema_of(plan: Blueprint, name: str, file: str) -> Schema[Rules]:
    tables = plan.design.tables
    return Schema(
        name,
        Path(),
        (name,),
        _model(plan),
        {key: _table_spec(key, table) for key, table in tables.items()},
        partial(_check, plan),
        Exact(lambda _, key, grid: _meaning(tables[key])),
        idle=partial(_idle, plan),
        content=_content(plan),
        file=file,
    )


def _content(plan: Blueprint) -> dict[str, Any]:
    def marked(value: Any, why: str) -> dict[str, Any]:
        return {"value": value, "mark": DECLARED, "why": why}

    design = plan.design
    start = dict(zip(plan.sides, design.start, strict=True))
    content = {
        "turn_limit": marked(design.turn_limit, "The last turn."),
        "at_turn_limit": marked(design.at_turn_limit, "Who wins if nobody has by then."),
        "start": {side: marked(score, "Its score at the start.") for side, score in start.items()},
        "house_rules": marked([], "You may add your own."),
        **nested(plan.values, lambda slot: marked(default_of(slot), slot.declared.why)),
    }
    if tables := design.tables.items():
        content["dice"] = {key: marked(t.dice, f"Rolled on the {t.title}.") for key, t in tables}
        content["tables"] = {key: marked(t.grid.to_text(), t.title) for key, t in tables}
        content["modifiers"] = marked([], "You may add your own.")
    return content


def _model(plan: Blueprint) -> type[Section]:
    design = plan.design
    position = {"turn": Turns, "scores": dict.fromkeys(plan.sides, Score), DONE: RuleNames}
    position |= nested(plan.position, partial(_annotation, bounds=(-LARGEST_WORD, LARGEST_WORD)))
    kinds = {
        "turn_limit": Turns,
        "at_turn_limit": AtTurnLimit,
        "start": dict.fromkeys(plan.sides, Score),
        **nested(plan.values, _annotation),
    }
    more: dict[str, Any] = {"position": (_section(position, is_sparse=True) | None, None)}
    more["house_rules"] = house_rules.annotation(plan), Field(default_factory=list)
    if design.tables:
        kinds["dice"] = dict.fromkeys(design.tables, Name)
        modifiers = Annotated[list[_modifier(plan)], Field(max_length=MAX_MODIFIERS)]  # type: ignore[misc,valid-type]
        more["modifiers"] = modifiers, Field(default_factory=list)
    return _section(kinds, is_sparse=False, **more)


def _section(kinds: Mapping[str, Any], is_sparse: bool, **more: Any) -> Any:
    fields: dict[str, Any] = {}
    for key, kind in kinds.items():
        inner = _section(kind, is_sparse) if isinstance(kind, dict) else kind
        fields[key] = (inner | None, 1 if key == "turn" else None) if is_sparse else (inner, ...)
    return create_model("Section", __base__=Sparse, **fields, **more)


def _annotation(slot: Slot, bounds: tuple[float, float] | None = None) -> Any:
    """`bounds` are given for a position, where a name may also be nobody's."""
    if is_names(slot.kind):
        return Literal[*(each.label for each in slot.kind), *([NOBODY] if bounds else [])]
    if slot.kind is bool:
        return bool
    low, high = bounds or bounds_of(slot)
    return Annotated[slot.kind, Field(ge=low, le=high)]


def _modifier(plan: Blueprint) -> type[Modifier]:
    design = plan.design
    words = {
        "table": {key: table.title for key, table in design.tables.items()},
        "side": {side.label: side.words for side in design.sides},
        "region": {region.label: region.words for region in design.regions},
    }
    fields: dict[str, Any] = {k: (Literal[*own] | None, None) for k, own in words.items() if own}
    model = create_model("Modifier", __base__=Modifier, **fields)
    model.TABLES, model.WORDS = tuple(design.tables), words
    return model


def _check(plan: Blueprint, rules: Rules) -> Iterator[tuple[str, str]]:
    design, flat = plan.design, rules.flat
    key, top = "max_score", design.max_score
    if isinstance(top, str):
        key, top = top, flat.get(top, "")
    if not (isinstance(top, int) and 1 <= top <= MAX_TRACK):
        yield key, f"the top of the score track is a value or a number, from 1 to {MAX_TRACK}"
        return
    least, most = int(design.zero_loses), top - design.top_wins
    for name in map(".".join, product(("start", "position.scores"), plan.sides)):
        if not least <= flat.get(name, least) <= most:
            yield name, f"must be from {least} to {most} while {key} is {top}"
    if rules.first_turn > rules.values.turn_limit:
        yield "position.turn", f"is past turn_limit, {rules.values.turn_limit}"
    if design.tables:
        yield from modifier_problems(rules, {})
    yield from house_rule_problems(rules, house_rules.setting_of(plan, rules))


def _idle(plan: Blueprint, rules: Rules) -> Iterator[tuple[str, str]]:
    yield from idle_house_rules(rules, house_rules.setting_of(plan, rules))
    yield from idle_modifiers(rules, {})


def _table_spec(name: str, table: TableDesign) -> TableSpec:
    def choices(_: Any, grid: Grid, column: int) -> list[str]:
        if table.results:
            return [result.printed for result in table.results]
        numbers = {int(cell) for line in grid.cells for cell in line}
        steps = {number + step for number in numbers for step in (-1, 0, 1)}
        return [str(number) for number in sorted(steps) if number >= 0 or min(numbers) < 0]

    return TableSpec(
        title=table.title,
        dice=lambda values: getattr(values.dice, name),
        read_cell=lambda _, column, text: _cell(table, text),
        check=lambda values, grid: _table_problems(table, getattr(values.dice, name), grid),
        choices=choices,
        conflict=True,
        modified=True,
    )


def _cell(table: TableDesign, text: str) -> str:
    if table.results:
        printed = {code_key(result.printed): result.printed for result in table.results}
        if code_key(text) not in printed:
            raise InputError(f"unknown result '{text}'{suggest(text, printed.values())}")
        return printed[code_key(text)]
    number = Fraction(0) if text.strip() in DASHES else parse_number(text)
    if number is None or number.denominator > 1 or abs(number) > LARGEST_CELL:
        raise InputError(f"'{text}' is not a whole number; a table of codes declares its results")
    return str(number)


def _table_problems(table: TableDesign, dice_name: str, grid: Grid) -> Iterator[str]:
    dice, declared = parse_dice(dice_name), table.grid.columns
    rows_by_roll(grid, dice)
    totals = totals_of(grid, dice_name)
    if len(dice.chances()) > MAX_THROWS or len(totals) > MOST_ROWS:
        yield f"its dice may give at most {MAX_THROWS} rolls, within a span of {MOST_ROWS}"
        return
    for total in () if dice.digits else totals:
        if (rows := sum(total in span for span in spans_of(grid.rows))) != 1:
            yield f"a modified roll of {total} has {rows} rows, and needs one"
    if has_odds(table):
        odds = [(o.ratio, not o.below) for o in map(parse_odds, grid.columns) if o]
        if len(odds) < len(grid.columns) or odds != sorted(set(odds)):
            yield "its columns must be odds such as 1-2 and 3-1, rising from left to right"
    elif len(grid.columns) != len(declared) or (len(declared) > 1 and grid.columns != declared):
        yield f"the game reads its columns by their order, so they must be {', '.join(declared)}"


def has_odds(table: TableDesign) -> bool:
    return len(table.grid.columns) > 1 and are_odds(table.grid.columns)


def totals_of(grid: Grid, dice_name: str) -> range:
    """From the lowest total that the dice or the rows name to the highest."""
    ends = [end for span in spans_of(grid.rows) for end in span.ends]
    ends += parse_dice(dice_name).chances()
    return range(min(ends), max(ends) + 1)


def _meaning(table: TableDesign) -> Meaning:
    if not table.results:
        return Meaning(has_unknown_modifiers=True)
    worths = {result.printed: Fraction(str(table.worths[result])) for result in table.worths}
    return Meaning(
        better=Measure("worth", worths) if worths else None,
        codes=[result.printed for result in table.results],
        has_unknown_modifiers=True,
        is_ranked=bool(worths),
    )
