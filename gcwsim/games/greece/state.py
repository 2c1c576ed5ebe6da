"""The state of a Greek game, in parts: its rules, its position, and each player's own notes.

A set of Regions, or of a Region's boxes, is the bits of one integer.
"""

from gcwsim.engine.parts import Array, Part, array
from gcwsim.engine.state import SharedPosition, SharedRules, SharedState
from gcwsim.games.greece.codes import (
    CRTS,
    MAX_BOXES,
    MAX_LEVELS,
    MAX_MOVEMENT,
    MAX_ODDS,
    MAX_ROLL,
    Doctrine,
    Kind,
    Politics,
    Target,
    Terrain,
)
from gcwsim.games.greece.spec import schema
from gcwsim.games.greece.spec.weights import GreekWeights
from gcwsim.rules.limits import MAX_COUNTERS, MAX_MODIFIED, MAX_NEW_TYPES, MAX_REGIONS, MAX_SCORE
from gcwsim.tables.grid import MOST_COLUMNS, MOST_ROWS

MAX_RESULTS = 400
KINDS = len(Kind)
"""The game's own. A designer's types follow on, up to `rules.kind_count`."""
MAX_KINDS = KINDS + MAX_NEW_TYPES
ROLLS = MAX_ROLL + 1
ODDS_STEPS = 5
USUAL_STEPS = 5
"""Few units cross more borders in a move."""
USUAL_STRENGTH = 16
"""Few forces are this strong."""
SORTS = 2 + MAX_KINDS
"""Of attacker: unconventional, conventional, and each kind that a modifier names."""
NO_LIMIT = 1_000_000


class UnitType(Part):
    side: int
    like: int
    """The built-in kind whose rules it follows, which may be itself."""
    counter: int
    """The kind whose counters it uses."""
    cost: int
    counters: int
    levels: int
    movement: int
    conventional: bool
    infiltrates: bool
    static: bool
    fragile: bool
    brigades: int
    """What it counts for under Tight Defence."""
    factor: Array[int] = array(MAX_LEVELS + 1)
    steps: Array[int] = array(3)
    """By how many boxes it leaves or enters, the borders that it can cross. -1 if it cannot pay."""


class Effect(Part):
    share: int
    levels: int
    eliminated: bool
    retreat: bool


class Result(Part):
    winner: int
    times: int
    effects: Array[Effect] = array(2)


class DiceTable(Part):
    dice: int
    sides: int
    row: Array[int] = array(ROLLS + 2 * MAX_MODIFIED)
    """By the modified roll, plus `MAX_MODIFIED`."""


class Crt(DiceTable):
    columns: int
    least_attack: Array[int] = array(MOST_COLUMNS)
    least_defence: Array[int] = array(MOST_COLUMNS)
    usual_column: Array[int] = array(USUAL_STRENGTH, USUAL_STRENGTH, stored_as="i2")
    """By attack and defence."""
    result: Array[int] = array(MOST_ROWS, MOST_COLUMNS, stored_as="i2")
    terror: Array[int] = array(MOST_ROWS, MOST_COLUMNS, stored_as="i2")
    first_odds: Array[int] = array(2 * MAX_MODIFIED + 1)
    """Where its columns begin in `State.odds`, by the roll's modifier plus `MAX_MODIFIED`."""


class PoliticsTable(DiceTable):
    linked: bool
    is_chosen: bool
    """Whether the Government picks the doctrine."""
    forced: Array[int] = array(len(Politics))
    value: Array[int] = array(len(Politics), ROLLS)


class Region(Part):
    terrain: int
    neighbours: int
    boxes: int
    value: Array[int] = array(2)
    income: Array[float] = array(2)
    """For players: what control is worth in a turn, house rules included."""
    within: Array[int] = array(2, USUAL_STEPS + 2)
    """By side and steps plus 1, the Regions that a unit could reach if nothing were in its way."""


class Placement(Part):
    kind: int
    level: int
    region: int
    box: int


class Opening(Part):
    """Where a game begins, besides what is in `rules.opening`."""

    terror: int
    resettled: int
    closed: int
    airstrikes: int
    declared: bool
    stalin_score: int
    politics_due: int
    placement_count: int
    number_count: int
    arrival_count: int
    score: Array[int] = array(2)
    politics: Array[int] = array(len(Politics))
    placements: Array[Placement] = array(MAX_COUNTERS)
    numbers: Array[int] = array(MAX_COUNTERS)
    """Those for units, the first to be used last."""
    arrivals: Array[int] = array(MAX_COUNTERS)
    """Units, in the order in which they go on top of their stacks."""


class GreekRules(SharedRules):
    region_count: int
    kind_count: int
    greece: int
    urban: int
    rural: int
    foreign: int
    closing: int
    forced_first: int
    garrison_die_under: int
    points_deducted: bool
    civic_needs_conventional: bool
    airstrike_cap: int
    stacking_limit: int
    attacks_a_phase: int
    box_cost: int
    costs_differ: bool
    terrain_cost: Array[int] = array(len(Terrain))
    at_risk: Array[bool] = array(2)
    """By role, whether changes of level reach unconventional units."""
    garrison: schema.Garrison
    mobilization: schema.Mobilization
    resettlement: schema.Resettlement
    conventional_warfare: schema.ConventionalWarfare
    stalin: schema.Stalin
    airstrike: schema.Airstrike
    control: schema.Control
    victory_check: schema.VictoryCheck
    optional: schema.OptionalRules
    start: Opening
    kinds: Array[UnitType] = array(MAX_KINDS)
    regions: Array[Region] = array(MAX_REGIONS)
    borders: Array[int] = array(MAX_REGIONS // 8, 256)
    """For each eight Regions, and each set of them, the neighbours of that set. It saves 2%."""
    politics_table: PoliticsTable
    aid_at: Array[int] = array(MAX_SCORE + 1)
    limit_at: Array[int] = array(101, MAX_SCORE + 1)
    results: Array[Result] = array(MAX_RESULTS)
    crts: Array[Crt] = array(len(CRTS))


class Unit(Part):
    number: int
    kind: int
    side: int
    level: int
    factor: int
    region: int
    box: int
    next: int
    slot: int
    """Its place in its side's roster."""
    acted: int
    """The last phase in which it did what it may."""


class Stack(Part):
    """One side's units in one Region: a list that runs from `first` through each unit's `next`."""

    first: int
    boxes: int
    units: int
    total: int
    conventional: int
    brigades: int
    strength: Array[int] = array(MAX_BOXES + 1)


class Conflict(Part):
    side: int
    region: int
    box: int
    table: int
    column: int
    die: int
    """What modifiers add to the roll."""
    kinds: int
    """The set of those that attack."""
    airstrike: int
    ready_count: int
    strength: Array[int] = array(2)
    count: Array[int] = array(2)
    ready: Array[int] = array(MAX_COUNTERS)
    units: Array[int] = array(2, MAX_COUNTERS)


class Position(SharedPosition):
    terror: int
    phase: int
    first: int
    politics_due: int
    resettled: int
    closed: int
    filled: int
    """The Regions with no empty box."""
    fronts: int
    last_move: int
    """The Regions that the last unit to be offered a move has left and entered, if it moved."""
    stalin_score: int
    declared: bool
    limit: int
    aid: int
    fresh_count: int
    free_count: int
    affected_count: int
    politics: Array[int] = array(len(Politics))
    present: Array[int] = array(2)
    open: Array[int] = array(2)
    all_boxes: Array[int] = array(2)
    """The Regions where that side holds every box."""
    unit_count: Array[int] = array(2)
    in_play: Array[int] = array(MAX_KINDS)
    sites: Array[int] = array(MAX_KINDS)
    stacks: Array[Stack] = array(MAX_REGIONS, 2)
    units: Array[Unit] = array(MAX_COUNTERS)
    roster: Array[int] = array(2, MAX_COUNTERS)
    free: Array[int] = array(MAX_COUNTERS)
    affected: Array[int] = array(MAX_COUNTERS)
    attacked: Array[int] = array(MAX_REGIONS)
    """By Region, the boxes that have been attacked in this Conflict Phase."""
    frontier: Array[int] = array(MAX_MOVEMENT + 1)
    """For the unit that is moving: by the points spent, the Regions that it then enters."""
    conflict: Conflict


class Fate(Part):
    """What a column of a CRT does to one force, on average."""

    points: float
    rise: float
    fall: float
    lost: float
    routed: float
    broken: float


class ColumnOdds(Part):
    places_terror: float
    removes_terror: float
    fates: Array[Fate] = array(2, 2)
    """By role, and whether the force is a lone unit."""


class Counter(Part):
    """A unit of one kind and level, as `Force` has it. This saves experts 5% of their time."""

    worth: int
    rise: int
    fall: int
    sturdy: int


class AttackWorths(Part):
    """For one sort of attacker."""

    modifiers: int
    """The set of those for which the rest was worked out."""
    best: float
    by_odds: Array[float] = array(ODDS_STEPS)


class Prospect(Part):
    """What a Region holds for the side that is moving."""

    box: float
    """The worth of going Underground there."""
    lacking: int
    """From its garrison."""
    attack: int
    """Its row of `Notes.attack_worths`. This and the rest are set only where the enemy is."""
    room: int
    """How many factors in the Open could be of use."""
    threat: float
    weakness: float
    """1 over the defence."""


class Notes(Part):
    """The only part of the state that a scripted player writes."""

    surveyed: int
    """The Movement Phase that the next fields describe."""
    garrison: float
    """The worth of a whole one."""
    garrisons: int
    shortfalls: int
    crowded: int
    own_kinds: int
    allowed_kinds: int
    """The set of its own that it has not forbidden itself."""
    foothold: float
    site: Placement
    sort_count: int
    sort_of: Array[int] = array(MAX_KINDS)
    kind_of: Array[int] = array(SORTS)
    """The kind that stands for each sort of attacker."""
    openings: Array[int] = array(SORTS)
    doctrine_worth: Array[float] = array(len(Doctrine))
    prospects: Array[Prospect] = array(MAX_REGIONS)
    picked: Array[int] = array(MAX_COUNTERS)
    """For each unit, the phase in which it was picked for an attack."""
    build_worth: Array[float] = array(MAX_KINDS)
    level_worth: Array[float] = array(MAX_KINDS)
    improvable_kinds: int
    """The set of those whose levels are worth anything to it."""
    box_worths: Array[float] = array(MAX_REGIONS, 2, MAX_BOXES + 1, MAX_BOXES + 1)
    """By Region, whether it is Terrorized, and the boxes that the enemy and this side hold."""
    attack_worths: Array[AttackWorths] = array(SORTS, 2 * len(Target) * MAX_REGIONS)
    """By the sort of attacker and `attack_row`."""


class State(SharedState):
    rules: GreekRules
    position: Position
    odds: Array[ColumnOdds] = array(MAX_ODDS)
    """What any player could work out from the CRTs. Read it with `column_odds`."""
    counters: Array[Counter] = array(2, MAX_KINDS, MAX_LEVELS + 1)
    """By role, kind and level."""
    policies: Array[GreekWeights] = array(2)
    notes: Array[Notes] = array(2)
