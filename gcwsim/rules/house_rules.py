"""A designer's house rules: `[[house_rules]]`. Each says when, if what, and then what.

All are tested as a turn starts, before any of them acts. Their points are added up before either
end of the track applies.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field, create_model

from gcwsim.errors import InputError
from gcwsim.rules import unit_rows
from gcwsim.rules.limits import MAX_HOUSE_ROWS, MAX_HOUSE_RULES, MAX_REGIONS, MAX_THROWS
from gcwsim.rules.schema import Name, Sparse
from gcwsim.rules.timing import Numbers, Range, Timed, covers
from gcwsim.rules.wording import HOUSE_RULES
from gcwsim.stats.figures import capitalized, counted, listed
from gcwsim.tables.dice import parse_dice

USUAL_DICE = "d6"


def _dice_name(text: str) -> str:
    try:
        dice = parse_dice(text)
    except InputError:
        raise ValueError("it should be dice, such as d6, 2d6 or d66") from None
    if len(dice.chances()) > MAX_THROWS:
        raise ValueError(f"it should be dice with at most {MAX_THROWS} totals")
    return dice.name


def _as_list(given: Any) -> Any:
    return [given] if isinstance(given, str) else given


Places = Annotated[list[Name], Field(max_length=MAX_REGIONS), BeforeValidator(_as_list)]
RuleNames = Annotated[list[Name], Field(max_length=MAX_HOUSE_RULES)]
Points = Annotated[int, Field(ge=-999, le=999)]


class Named(Sparse):
    name: Name | None = None


class HouseRule(Timed, Named):
    """`house_rules_for` adds the conditions and effects that a game has the parts for."""

    once: bool | None = None
    table: Name | None = None
    """Rules that name the same one read one roll a turn, as the rows of an events table do."""
    dice: Annotated[Name, AfterValidator(_dice_name)] | None = None
    roll: Numbers | None = None

    WORDS: ClassVar[Mapping[str, str]] = {}
    """The sides, the marker and the stances, as a reader knows them."""
    MARKER: ClassVar[str] = ""
    """What can lie in a Region, such as Terror. It names two keys: `place_` and `remove_` it."""
    STANCE: ClassVar[str] = ""
    STANCES: ClassVar[Sequence[str]] = ()
    """The key of what can be in force, such as a doctrine, and its values."""

    def given(self, key: str) -> Any:
        """A condition or an effect as plain data. It is empty if the rule or the game lacks it."""
        return self.model_dump(include={key}).get(key) or {}

    @property
    def throws(self) -> dict[int, Fraction]:
        return parse_dice(self.dice or USUAL_DICE).chances()

    @property
    def chance(self) -> Fraction:
        """Of its roll, if it has one."""
        return sum((p for roll, p in self.throws.items() if covers(self.roll, roll)), Fraction(0))

    @property
    def conditions(self) -> set[str]:
        return {key for key in ("score", "leads", "controls", self.STANCE) if self.given(key)}

    @property
    def marker_keys(self) -> tuple[str, str]:
        return f"remove_{self.MARKER}", f"place_{self.MARKER}"

    def in_words(self) -> str:
        """Such as "every 2 turns, if the DSE leads: the DSE loses 2 points"."""
        return f"{self.occasion}: {'; '.join(self._effects()) or 'nothing'}"

    @property
    def occasion(self) -> str:
        dice = self.dice or ("" if self.table else USUAL_DICE)  # another row may give a table's
        roll = f"{dice} rolls {self.roll}" if dice else f"the roll is {self.roll}"
        rolls = [f"{roll} for {self.table}" if self.table else roll] if self.roll else []
        tests = listed([*self._tests(), *rolls])
        occasion = [
            "once" if self.once else "",
            self.when or ("" if self.once else "each turn"),
            f"if {tests}" if tests else "",
        ]
        return ", ".join(filter(None, occasion))

    def _tests(self) -> Iterator[str]:
        for side, scores in self.given("score").items():
            yield f"the {self.WORDS[side]}'s score is {scores}"
        if side := self.given("leads"):
            yield f"the {self.WORDS[side]} leads"
        for side, places in self.given("controls").items():
            yield f"the {self.WORDS[side]} controls {listed(places)}"
        if stance := self.given(self.STANCE):
            yield f"the last turn's {self.STANCE} was {self.WORDS[stance]}"

    def _effects(self) -> Iterator[str]:
        for side, points in self.given("points").items():
            verb = "loses" if points < 0 else "gains"
            yield f"the {self.WORDS[side]} {verb} {counted(abs(points), 'point')}"
        for key, verb in (("units_leave", "leave"), ("units", "arrive")):
            if rows := self.given(key):
                yield f"units {verb} ({unit_rows.in_words(rows)})"
        for key, verb in zip(self.marker_keys, ("removed from", "placed in"), strict=True):
            if places := self.given(key):
                yield f"{self.WORDS[self.MARKER]} is {verb} {listed(places)}"


def house_rules_for(
    sides: Mapping[str, str],
    *,
    arrival: type | None = None,
    departure: type | None = None,
    has_control: bool = True,
    marker: tuple[str, str] = ("", ""),
    stance: str = "",
    stances: Mapping[str, str] | None = None,
) -> Any:
    """The annotation of a game's `house_rules`. A label comes with its words."""

    def by_side(title: str, kind: Any) -> Any:
        fields: dict[str, Any] = dict.fromkeys(sides, (kind | None, None))
        return create_model(title, __base__=Sparse, **fields)

    def rows(row: Any) -> Any:
        in_form = BeforeValidator(partial(unit_rows.in_form, keys=row.model_fields))
        return Annotated[list[row], Field(max_length=MAX_HOUSE_ROWS), in_form]

    kinds = {
        "score": by_side("ScoreRanges", Range),
        "leads": Literal[*sides],
        "controls": by_side("RegionsControlled", Places) if has_control else None,
        stance: Literal[*stances] if stances else None,
        "points": by_side("PointsGained", Points),
        "units": rows(arrival) if arrival else None,
        "units_leave": rows(departure) if departure else None,
        **dict.fromkeys(
            (f"place_{marker[0]}", f"remove_{marker[0]}"), Places if marker[0] else None
        ),
    }
    fields: dict[str, Any] = {key: (kind | None, None) for key, kind in kinds.items() if kind}
    model = create_model("HouseRule", __base__=HouseRule, **fields)
    model.WORDS = {**sides, **(stances or {}), marker[0]: marker[1]}
    model.MARKER, model.STANCE, model.STANCES = marker[0], stance, tuple(stances or ())
    return Annotated[list[model], Field(max_length=MAX_HOUSE_RULES)]  # type: ignore[valid-type]


def named_rules(values: Any) -> dict[str, HouseRule]:
    """By name, or else by place in the list. Dice given on one row of a table serve them all."""
    rules: Sequence[HouseRule] = getattr(values, HOUSE_RULES, ())
    spelt = {rule.table.casefold(): rule.table for rule in reversed(rules) if rule.table}
    tables = [rule.table and spelt[rule.table.casefold()] for rule in rules]
    dice = {table: r.dice for table, r in zip(tables, rules, strict=True) if table and r.dice}
    return {
        rule.name or f"house rule {number}": rule.model_copy(
            update={"table": table, "dice": rule.dice or dice.get(table or "")}
        )
        for number, (table, rule) in enumerate(zip(tables, rules, strict=True), 1)
    }


def told(values: Any, event: Mapping[str, Any]) -> str:
    """One of their three events, as a line of a replay."""
    rules, name = named_rules(values), event["name"]
    if name is None:
        return "The turn's own play begins."
    if event["event"] == "house_roll":
        rule = list(rules.values())[roll_names(values).index(name)]
        needs = "" if rule.table else f", and it needs {rule.roll}"
        return f"Roll for {name}: {event['roll']} on {rule.dice or USUAL_DICE}{needs}."
    if event["event"] == "house_missing":
        rows = rules[name].given("units")
        sorts = [(kind, row) for row in rows for kind in unit_rows.counts_of(row)]
        kind, row = sorts[event["row"]]
        why = "no counter is left" if event["no_counter"] else "the rules allow no more there"
        return (
            f"  {event['units']} {kind} cannot arrive in {row[unit_rows.place_field(row)]}: {why}."
        )
    title = f"House rule '{name}'" if rules[name].name else capitalized(name)
    return f"{title} acts: {rules[name].occasion}."


def roll_names(values: Any) -> list[str]:
    """What each rule's roll is made for: its table, or else itself."""
    return [rule.table or name for name, rule in named_rules(values).items()]
