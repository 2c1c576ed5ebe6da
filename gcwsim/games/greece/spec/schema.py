"""The keys of a Greek rules file, and the bounds on each value. greece.toml explains them."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BeforeValidator, Field

from gcwsim.engine.codes import labels
from gcwsim.games import insurgency
from gcwsim.games.greece.codes import (
    CRT_NAMES,
    DOCTRINE_NAMES,
    MAX_BOXES,
    MAX_LEVELS,
    MAX_MOVEMENT,
    SIDE_NAMES,
    SIDES,
    Doctrine,
    Terrain,
)
from gcwsim.rules.house_rules import house_rules_for
from gcwsim.rules.limits import MAX_COUNTERS, MAX_MODIFIERS, MAX_REGIONS, MAX_TURNS
from gcwsim.rules.schema import (
    Amount,
    AtTurnLimit,
    Counters,
    DiceCount,
    Name,
    Positive,
    Score,
    Section,
    Sparse,
    Turns,
)
from gcwsim.rules.spelling import in_hundredths
from gcwsim.rules.unit_rows import ANYWHERE
from gcwsim.rules.unit_types import ByType, in_any_case

BOARDS = tuple(range(9))
"""0 is greece.toml itself, and each of the others has a file in data/boards."""

Percent = Annotated[int, Field(ge=0, le=100), BeforeValidator(in_hundredths)]
Level = Annotated[int, Field(ge=1, le=MAX_LEVELS)]
Box = Annotated[int, Field(ge=0, le=MAX_BOXES)]
Small = Annotated[int, Field(ge=0, le=99)]
MovementCost = Annotated[int, Field(ge=1, le=MAX_MOVEMENT)]
UnitNumber = Annotated[int, Field(ge=0, le=MAX_COUNTERS - 1)]
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
UnitName = Literal[
    "division", "brigade", "lok", "commando", "police", "cadre", "front", "band", "partisan"
]
AnyUnitName = Annotated[UnitName | Name, in_any_case(get_args(UnitName))]
Factors = Annotated[list[Positive], Field(min_length=1, max_length=MAX_LEVELS)]


class Start(Section):
    government: Score
    dse: Score


class PoliticalIndex(Section):
    maximum: Score
    overflow: Literal["opponent", "lost"]


class Initiative(Section):
    first: Literal["chosen", "government", "dse"]


class Politics(Section):
    rolls: Literal["independent", "linked"]
    doctrine: Literal["rolled", "chosen", "tight", "area", "aggressive"]
    limit: Literal["rolled"] | Percent
    duration: Literal["rolled"] | Turns


class Garrison(Section):
    area: Small
    tight: Small
    die_under: Literal["tight", "area"]


class Costs(ByType):
    __pydantic_extra__: dict[str, Amount]
    division: Amount
    brigade: Amount
    lok: Amount
    police: Amount
    airstrike: Amount
    cadre: Amount
    front: Amount
    band: Amount
    partisan: Amount


class Mobilization(Section):
    aid_percent: Percent
    aid_level: Level
    brigades_in_division: Annotated[int, Field(ge=1, le=9)]
    front_replaces_cadre: bool


class Resettlement(Section):
    dse_dice: DiceCount
    government_dice: DiceCount
    regions: Annotated[int, Field(ge=0, le=MAX_REGIONS)]


class ConventionalWarfare(Section):
    bands_infiltrate: bool


class Stalin(Section):
    dice: DiceCount
    closes_at: Positive


class Percentages(Section):
    method: Literal["exact", "table"]
    columns: Annotated[list[Positive], Field(min_length=1, max_length=100)]
    rows: dict[str, list[Amount]]


class TerrainCosts(Section):
    urban: Literal["usual"] | MovementCost
    rural: Literal["usual"] | MovementCost
    remote: Literal["usual"] | MovementCost
    foreign: Literal["usual"] | MovementCost


class Movement(Section):
    box: Small
    region: MovementCost
    terrain: TerrainCosts

    @property
    def costs(self) -> list[int]:
        """Of entering a Region, by `Terrain`."""
        return [self.region if cost == "usual" else cost for _, cost in self.terrain]


class Stacking(Section):
    limit: Literal["none"] | Positive


class Conflict(Section):
    points: Literal["added", "deducted"]
    civic_action: Literal["any", "conventional"]
    below_level_one: Literal["by_type", "eliminated"]
    attacks_a_phase: Literal["none"] | Amount
    unconventional_at_risk: Literal["never", "attacking", "defending", "always"]

    @property
    def at_risk(self) -> tuple[bool, bool]:
        """Whether changes of level reach unconventional attackers, and defenders."""
        reached = self.unconventional_at_risk
        return reached in ("attacking", "always"), reached in ("defending", "always")


class Airstrike(Section):
    shift: Small
    dse_multiplier: Small
    cap: Literal["none"] | Positive
    defends_boxes: bool


class Control(Section):
    terror_penalty: Amount
    garrison_penalty: Amount
    garrison_dice: DiceCount
    no_conventional_dice: DiceCount
    pays_at_once: bool
    counts_twice: bool


class VictoryCheck(Section):
    every: Turns
    lead: Score
    checks: Turns


class OptionalRules(Section):
    stalin_score: bool
    aid_for_level_4: bool
    victory_check: bool


class TableDice(Section):
    civic: Name
    guerrilla: Name
    kinetic: Name
    politics: Name


class Effect(Section):
    share: Literal["none", "half", "all"] = "none"
    levels: Annotated[int, Field(ge=-MAX_LEVELS, le=MAX_LEVELS)] = 0
    eliminated: bool = False
    retreat: bool = False


class Result(Section):
    points: Literal["attacker", "defender"]
    times: Annotated[int, Field(ge=0, le=9)] = 1
    attackers: Effect = Field(default_factory=Effect)
    defenders: Effect = Field(default_factory=Effect)


class UnitType(Section):
    factors: Factors
    movement: Small
    conventional: bool
    infiltrates: bool = False
    static: bool = False
    fragile: bool = False


class NewUnitType(Sparse):
    like: UnitName
    factors: Factors | None = None
    movement: Small | None = None
    conventional: bool | None = None
    infiltrates: bool | None = None
    static: bool | None = None
    fragile: bool | None = None


class Units(ByType):
    __pydantic_extra__: dict[str, NewUnitType]
    division: UnitType
    brigade: UnitType
    lok: UnitType
    commando: UnitType
    police: UnitType
    cadre: UnitType
    front: UnitType
    band: UnitType
    partisan: UnitType


class CounterMix(ByType):
    __pydantic_extra__: dict[str, Counters]
    division: Counters
    brigade: Counters
    lok: Counters
    police: Counters
    airstrike: Counters
    cadre: Counters
    front: Counters
    band: Counters
    partisan: Counters


class Region(Section):
    name: Name
    terrain: Literal["urban", "rural", "remote", "foreign"]
    boxes: Box = 0
    dse: Small = 0
    government: Small = 0
    x: Coordinate = 0.0
    y: Coordinate = 0.0
    neighbours: Annotated[list[Name], Field(max_length=MAX_REGIONS)]
    closes: bool = False


class Map(Section):
    regions: Annotated[list[Region], Field(min_length=1, max_length=MAX_REGIONS)]


class Placement(Sparse):
    region: Name
    type: AnyUnitName
    count: Counters = 1
    level: Level = 1
    box: Box = 0


class SetUp(Section):
    units: Annotated[list[Placement], Field(max_length=MAX_COUNTERS)]


class PlacedUnit(Placement):
    unit: UnitNumber | None = None
    """As a replay names it."""
    arrival: Annotated[int, Field(ge=1, le=MAX_COUNTERS)] | None = None
    """Its place in the order in which its side's units came to its Region, which breaks ties."""


class Scores(Sparse):
    government: Score | None = None
    dse: Score | None = None


class Controlled(Section):
    government: insurgency.Places = Field(default_factory=list)
    dse: insurgency.Places = Field(default_factory=list)


class Position(insurgency.Position):
    check_leader: Literal["government", "dse"] | None = None
    scores: Scores = Field(default_factory=Scores)
    control: Controlled | None = None
    doctrine: Literal["tight", "area", "aggressive"] | None = None
    limit: Percent | None = None
    turns_left: Annotated[int, Field(ge=0, le=MAX_TURNS)] | None = None
    duration: Turns | None = None
    airstrikes: Counters = 0
    conventional_warfare: bool = False
    stalin_score: Annotated[int, Field(ge=0, le=9999)] = 0
    free_numbers: Annotated[list[UnitNumber], Field(max_length=MAX_COUNTERS)] = Field(
        default_factory=list
    )
    units: Annotated[list[PlacedUnit], Field(max_length=MAX_COUNTERS)] | None = None


class Modifier(insurgency.Modifier):
    table: Literal["civic", "guerrilla", "kinetic"] | None = None
    terrain: Literal["urban", "rural", "remote"] | None = None
    attacker: Literal["government", "dse"] | None = None
    unit: AnyUnitName | None = None
    doctrine: Literal["tight", "area", "aggressive"] | None = None

    TABLES: ClassVar[Collection[str]] = tuple(CRT_NAMES)
    PHRASES: ClassVar[Mapping[str, str]] = {
        **insurgency.Modifier.PHRASES,
        "doctrine": "under {} doctrine",
    }
    WORDS: ClassVar[Mapping[str, Mapping[Any, str]]] = {
        **insurgency.Modifier.WORDS,
        "table": CRT_NAMES,
        "terrain": {name: name.title() for name in labels(Terrain)},
        "attacker": dict(zip(SIDES, SIDE_NAMES, strict=True)),
        "doctrine": dict(zip(labels(Doctrine), DOCTRINE_NAMES, strict=True)),
    }


class Departure(Sparse):
    region: Name = ANYWHERE
    type: AnyUnitName
    count: Counters = 1


HouseRules = house_rules_for(
    dict(zip(SIDES, SIDE_NAMES, strict=True)),
    arrival=Placement,
    departure=Departure,
    marker=insurgency.TERROR,
    stance="doctrine",
    stances=Modifier.WORDS["doctrine"],
)


class Values(Sparse):
    board: Annotated[int, Field(ge=0, le=BOARDS[-1])]
    turn_limit: Turns
    at_turn_limit: AtTurnLimit
    start: Start
    pi: PoliticalIndex
    initiative: Initiative
    politics: Politics
    garrison: Garrison
    costs: Costs
    mobilization: Mobilization
    resettlement: Resettlement
    conventional_warfare: ConventionalWarfare
    stalin: Stalin
    percentages: Percentages
    movement: Movement
    stacking: Stacking
    conflict: Conflict
    airstrike: Airstrike
    control: Control
    victory_check: VictoryCheck
    optional: OptionalRules
    dice: TableDice
    results: Annotated[dict[Name, Result], Field(max_length=400)]
    modifiers: Annotated[list[Modifier], Field(max_length=MAX_MODIFIERS)] = Field(
        default_factory=list
    )
    house_rules: HouseRules = Field(default_factory=list)  # type: ignore[valid-type]
    units: Units
    counters: CounterMix
    map: Map
    setup: SetUp
    position: Position | None = None

    @property
    def border_is_closed(self) -> bool:
        """Whether the Stalin Score has done its work before play begins."""
        score = self.position.stalin_score if self.position else 0
        return self.optional.stalin_score and score >= self.stalin.closes_at
