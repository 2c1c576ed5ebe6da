"""The keys of an Algerian rules file, and the bounds on each value. algeria.toml explains them."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_serializer

from gcwsim.engine.codes import labels
from gcwsim.games import insurgency
from gcwsim.games.algeria.codes import (
    MAX_EVENTS,
    MAX_OF_A_KIND,
    MAX_STEPS,
    SIDE_NAMES,
    SIDES,
    Mission,
    Terrain,
)
from gcwsim.games.algeria.spec import sections
from gcwsim.games.algeria.spec.sections import Points, Small
from gcwsim.rules.house_rules import house_rules_for
from gcwsim.rules.limits import MAX_COUNTERS, MAX_MODIFIERS, MAX_REGIONS
from gcwsim.rules.schema import AtTurnLimit, Name, Positive, Score, Section, Sparse, Turns
from gcwsim.rules.unit_rows import ANYWHERE
from gcwsim.rules.unit_types import ByType, in_any_case


class Quantity(NamedTuple):
    """So many d6, plus a number."""

    dice: int
    plus: int

    @classmethod
    def of(cls, amount: int | str) -> "Quantity":
        text = str(amount).lower().replace(" ", "")
        if re.fullmatch(r"[0-9]{1,2}", text):
            return cls(0, int(text))
        if found := re.fullmatch(r"([1-9]?)d6(?:\+([0-9]{1,2}))?", text):
            return cls(int(found[1] or 1), int(found[2] or 0))
        raise ValueError("it should be dice from 1d6 to 9d6, such as 2d6 or 1d6+2")

    def __str__(self) -> str:
        terms = [f"{self.dice}d6"] if self.dice else []
        if self.plus:
            terms.append(str(self.plus))
        return "+".join(terms) or "0"


def _year(value: Any) -> Any:
    is_text = isinstance(value, str) and re.fullmatch(r"[0-9]{1,4}", value.strip())
    return int(value) if is_text else value


Count = Annotated[int, Field(ge=0, le=MAX_OF_A_KIND)]
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
DiceText = Annotated[Name, AfterValidator(lambda text: str(Quantity.of(text)))]
Names = Annotated[list[Name], Field(max_length=MAX_REGIONS)]
Tally = Annotated[int, Field(ge=0, le=10**9)]
Firepower = Annotated[int, Field(ge=1, le=99)]
UnitName = Literal[
    "division", "dispersed", "brigade", "elite", "algerian", "police", "cadre", "band", "failek",
    "front",
]  # fmt: skip


class RandomEvent(Section):
    title: Name
    effect: Literal[
        "nothing", "arms_shipment", "elections", "un_debate", "purge", "independence", "nato",
        "suez", "amnesty", "condemnation", "rivalry",
    ]  # fmt: skip
    amount: Small | DiceText = 0
    once: bool = False
    """Treat it as No Event if it is rolled again."""


class Independence(Section):
    countries: dict[Name, Names]
    free_front: bool
    shared_roll: bool
    supplies_afterwards: bool


class Purge(Section):
    urban_areas: bool


class Nato(Section):
    in_brigades: bool
    division_worth: Positive
    turns_away: Annotated[int, Field(ge=0, le=1)]


class UnitType(Section):
    firepower: Firepower
    control: Small


class GovernmentUnit(UnitType):
    contact: Small


class FlnUnit(UnitType):
    evasion: Small


class NewUnitType(Sparse):
    like: UnitName
    firepower: Firepower | None = None
    control: Small | None = None
    contact: Small | None = None
    evasion: Small | None = None


class Units(ByType):
    __pydantic_extra__: dict[str, NewUnitType]
    division: GovernmentUnit
    dispersed: GovernmentUnit
    brigade: GovernmentUnit
    elite: GovernmentUnit
    algerian: GovernmentUnit
    police: GovernmentUnit
    cadre: FlnUnit
    band: FlnUnit
    failek: FlnUnit
    front: FlnUnit


class Counts(ByType):
    __pydantic_extra__: dict[str, Count]
    division: Count = 0
    brigade: Count = 0
    elite: Count = 0
    algerian: Count = 0
    police: Count = 0
    cadre: Count = 0
    band: Count = 0
    failek: Count = 0
    front: Count = 0


class Area(Section):
    name: Name
    terrain: Literal["urban", "rural", "remote", "foreign", "france"]
    wilaya: Annotated[str, Field(max_length=80)] = ""
    x: Coordinate = 0.0
    y: Coordinate = 0.0
    borders: Names = Field(default_factory=list)

    @property
    def abroad(self) -> bool:
        return self.terrain in ("foreign", "france")


class Map(Section):
    areas: Annotated[list[Area], Field(min_length=1, max_length=MAX_REGIONS)]

    @property
    def wilayas(self) -> list[str]:
        return list(dict.fromkeys(area.wilaya for area in self.areas if area.wilaya))

    def wilaya_of(self, area: Area) -> list[Area]:
        """A country abroad is a wilaya of one area."""
        return [area] if area.abroad else [a for a in self.areas if a.wilaya == area.wilaya]


class Placement(Counts):
    area: Name


class Scenario(Section):
    government: Score
    fln: Score
    air: Points = 0
    helicopter: Points = 0
    naval: Points = 0
    border_zone: Annotated[int, Field(ge=0, le=MAX_STEPS)] = 0
    outbreak: bool = False
    past_events: Names = Field(default_factory=list)
    forces: Annotated[list[Placement], Field(max_length=MAX_COUNTERS)]


LowerName = Annotated[Name, AfterValidator(str.lower)]


class PlacedUnit(Sparse):
    """As a turn begins, a unit's type says which box it is in."""

    area: Name
    type: Annotated[UnitName | Name, in_any_case(get_args(UnitName))]
    count: Count = 1
    neutralized: bool = False
    at_suez: bool = False
    """It returns to its area in this turn's Reinforcement Phase."""
    on_patrol: bool | None = None
    """An Algerian mobile unit that went to PTL in the last Redeployment."""


class Scores(Sparse):
    government: Score | None = None
    fln: Score | None = None


class Controlled(Section):
    government: Names = Field(default_factory=list)
    fln: Names = Field(default_factory=list)


class Position(insurgency.Position):
    """A key that is None is as at the start of the scenario."""

    check_leader: Literal["government", "fln"] | None = None
    scores: Scores = Field(default_factory=Scores)
    control: Controlled | None = None
    ap: Points | None = None
    air: Points | None = None
    helicopter: Points | None = None
    naval: Points | None = None
    border_zone: Annotated[int, Field(ge=0, le=MAX_STEPS)] | None = None
    border_zones: dict[LowerName, Annotated[int, Field(ge=0, le=MAX_STEPS)]] | None = None
    """By country, where each has its own. Like any key, the country may be in any case."""
    past_events: Names | None = None
    slow_reaction: bool | None = None
    oas: bool = False
    oas_area: Name | None = None
    disbanded: Annotated[list[Name], Field(max_length=MAX_COUNTERS)] = Field(default_factory=list)
    fln_missions: Tally = 0
    crossings: Tally = 0
    units: Annotated[list[PlacedUnit], Field(max_length=MAX_COUNTERS)] | None = None


class Modifier(insurgency.Modifier):
    table: Literal["combat", "success"] | None = None
    terrain: Literal["urban", "rural", "remote"] | None = None
    attacker: Literal["government", "fln"] | None = None
    unit: Annotated[UnitName | Name, in_any_case(get_args(UnitName))] | None = None
    side: Literal["government", "fln"] | None = None
    mission: Literal[
        "propaganda", "strike", "move", "raid", "harass", "flush", "react", "civil_affairs",
        "suppression", "oas", "intimidation",
    ] | None = None  # fmt: skip

    TABLES: ClassVar[Collection[str]] = ("combat", "success")
    PHRASES: ClassVar[Mapping[str, str]] = {
        **insurgency.Modifier.PHRASES,
        "attacker": "in the {}'s missions",
        "unit": "when a {} unit takes part",
        "mission": "for {}",
    }
    WORDS: ClassVar[Mapping[str, Mapping[Any, str]]] = {
        **insurgency.Modifier.WORDS,
        "table": {"combat": "Combat Results Table", "success": "Mission Success Table"},
        "terrain": {name: name.title() for name in labels(Terrain)},
        "attacker": dict(zip(SIDES, SIDE_NAMES, strict=True)),
        "side": dict(zip(SIDES, SIDE_NAMES, strict=True)),
        "mission": {name: name.replace("_", " ").title() for name in labels(Mission)}
        | {"oas": "the OAS", "intimidation": "Intimidation"},
    }


class Arrival(Placement):
    """A row of a set-up, whose data leave out the types that it lacks."""

    @model_serializer(mode="wrap")
    def _as_given(self, plain: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return {key: value for key, value in plain(self).items() if value}


class Departure(Arrival):
    area: Name = ANYWHERE


HouseRules = house_rules_for(
    dict(zip(SIDES, SIDE_NAMES, strict=True)),
    arrival=Arrival,
    departure=Departure,
    marker=insurgency.TERROR,
)


class Values(Sparse):
    scenario: Annotated[int, BeforeValidator(_year), Field(ge=0, le=9999)]
    turn_limit: Turns
    at_turn_limit: AtTurnLimit
    placement: Literal["auto", "players", "fixed"]
    start: sections.Start
    placing: sections.Placing
    psl: sections.Support
    costs: sections.Costs
    activation: sections.Activation
    reinforcement: sections.Reinforcement
    upkeep: sections.Upkeeps
    income: sections.Income
    deployment: sections.Deployment
    border_zone: sections.BorderZone
    helicopters: sections.Helicopters
    operations: sections.Operations
    missions: sections.Missions
    propaganda: sections.Propaganda
    strike: sections.Strike
    move: sections.Move
    intimidation: sections.Intimidation
    harass: sections.Harass
    flush: sections.Flush
    react: sections.React
    pacification: sections.Pacification
    contact: sections.Contact
    combat: sections.Combat
    control: sections.Control
    depreciation: sections.Depreciation
    recovery: sections.Recovery
    redeployment: sections.Redeployment
    coup: sections.Coup
    oas: sections.Oas
    adjustment: sections.Adjustment
    optional: sections.OptionalRules
    slow_reaction: sections.SlowReaction
    timed_independence: sections.TimedIndependence
    shorter_game: sections.ShorterGame
    events: Annotated[dict[Name, RandomEvent], Field(max_length=MAX_EVENTS)]
    independence: Independence
    purge: Purge
    nato: Nato
    modifiers: Annotated[list[Modifier], Field(max_length=MAX_MODIFIERS)] = Field(
        default_factory=list
    )
    house_rules: HouseRules = Field(default_factory=list)  # type: ignore[valid-type]
    units: Units
    counters: Counts
    map: Map
    scenarios: Annotated[dict[Name, Scenario], Field(max_length=20)]
    position: Position | None = None

    @property
    def set_up(self) -> Scenario:
        return self.scenarios[str(self.scenario)]

    @property
    def past_events(self) -> list[str]:
        """Those that have happened when play begins."""
        given = self.position.past_events if self.position else None
        return self.set_up.past_events if given is None else given

    @property
    def independent(self) -> list[str]:
        """The countries that are so when play begins."""
        countries = self.independence.countries
        return [name for event in self.past_events for name in countries.get(event, ())]

    @property
    def mission_names(self) -> list[str]:
        """In the order of their codes."""
        names = list(labels(Mission))
        if self.intimidation.replaces_raid:
            names[Mission.INTIMIDATION] = "intimidation"
        return names

    @property
    def starting_zones(self) -> dict[str, int]:
        """The steps of each country's own Border Zone when play begins."""
        position, steps = self.position or Position(), self.set_up.border_zone
        steps = steps if position.border_zone is None else position.border_zone
        given = position.border_zones or {}
        zones = {country: given.get(country.lower(), steps) for country in self.independent}
        return zones if self.border_zone.by_country else {}

    def starting_psl(self, side: str) -> int:
        psl: int = getattr(self.set_up, side)
        return psl if getattr(self.start, side) == "scenario" else getattr(self.start, side)
