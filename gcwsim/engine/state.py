"""The parts of the state that every game has, and the fixed capacities behind them.

A game extends `SharedRules`, `SharedPosition` and `SharedState` with its own fields.
"""

import numpy as np

from gcwsim.engine.codes import Code, labels
from gcwsim.engine.parts import Array, Part, array
from gcwsim.rules.limits import (
    MAX_HOUSE_ROWS,
    MAX_HOUSE_RULES,
    MAX_MODIFIERS,
    MAX_REGIONS,
    MAX_SCORE,
    MAX_THROWS,
    MAX_TURNS,
)

MAX_PURPOSES = 32
MAX_SOURCES = 32
MAX_METRICS = 48
MAX_TURN_FIELDS = 12
MAX_ROLL_FIELDS = 8
MAX_EVENT_FIELDS = 8
MAX_PURCHASE_FIELDS = 4
MAX_ROLLS_A_TURN = 4096
MAX_PURCHASES_A_TURN = 4096
MAX_EVENTS_A_TURN = 16384
MAX_OPTIONS = 4096
MAX_OPTION_FIELDS = 8
MAX_ANSWERERS = 6
MAX_CONDITIONS = 8
MAX_CODES = 65
"""Of one condition of a modifier, such as each Region and none, or of the kinds of unit."""
SCORES = MAX_SCORE + 1
"""Totals have room for at least this many, as stored runs do."""

# The leading columns of the rows that kernels write. A game's own columns follow them.
GAME_COLUMNS = ("game", "winner", "length", "ending", "score0", "score1", "lead_changes", "deficit")
TURN_COLUMNS = ("game", "turn", "score0", "score1", "control0", "control1", "marked")
PURCHASE_COLUMNS = ("game", "turn", "side", "region", "cost")
HOUSE_COLUMNS = 4
"""A game's row ends with these for each house rule: both sides' points, and its two counts."""
EVENT_COLUMNS = ("turn", "event", "side")


class Rolled(Code):
    """The leading columns of a roll's row."""

    GAME, TURN, TABLE, COLUMN, ROW, ROLL, SIDE, REGION = range(8)


ROLL_COLUMNS = labels(Rolled)

# A turn's row may end with a column for each Region, whose bits hold both sides' forces there.
UNIT_BITS, FORCE_BITS = 10, 31


class Modifiers(Part):
    """A designer's modifiers. See `engine/modifiers.py`."""

    live: int
    """The set of those that can change a roll."""
    in_season: Array[int] = array(MAX_TURNS + 1)
    """By turn, the set that it does not rule out."""
    season: Array[int] = array(MAX_TURNS + 1)
    """By turn, a number that is the same wherever that set is."""
    without_unit: int
    with_unit: Array[int] = array(MAX_CODES)
    allowed: Array[int] = array(MAX_CONDITIONS, MAX_CODES)
    """For each condition and each of its values, the set that it does not rule out."""
    die: Array[int] = array(MAX_MODIFIERS)
    shift: Array[int] = array(MAX_MODIFIERS)


class Units(Part):
    """Some of one type, which a house rule brings on or takes off."""

    region: int
    """NONE if they may leave from anywhere."""
    kind: int
    count: int
    level: int
    box: int


class HouseRule(Part):
    once: bool
    roll_number: int
    """The first rule that reads the same roll, or NONE if it has none."""
    dice_key: int
    chance: float
    leader: int
    stance: int
    """What must be in force, such as a doctrine."""
    least_score: Array[int] = array(2)
    most_score: Array[int] = array(2)
    controls: Array[int] = array(2)
    points: Array[int] = array(2)
    marks: int
    unmarks: int
    """The Regions where it places the game's marker, and removes it."""
    arrival_count: int
    departure_count: int
    arrivals: Array[Units] = array(MAX_HOUSE_ROWS)
    departures: Array[Units] = array(MAX_HOUSE_ROWS)
    limits: Array[int] = array(MAX_THROWS)
    """A draw gives the first of the `rolls` whose limit is above it."""
    rolls: Array[int] = array(MAX_THROWS, stored_as="i4")
    acts_on: Array[int] = array(MAX_THROWS, stored_as="i1")


class HouseRules(Part):
    """A designer's house rules. See `engine/house_rules.py`."""

    count: int
    first_source: int
    """In the ledger, theirs follow the game's own."""
    has_prizes: bool
    prizes: Array[float] = array(2, MAX_REGIONS)
    """For players: by side, what control of a Region adds to its lead in an average turn."""
    sure_losses: Array[int] = array(MAX_TURNS + 2, 2)
    """For players: by turn and side, the points that go whatever anyone does."""
    due: Array[int] = array(MAX_TURNS + 1)
    """By turn, the set that may act."""
    rules: Array[HouseRule] = array(MAX_HOUSE_RULES)


class SharedPosition(Part):
    """All that a turn changes. A set of Regions is the bits of one integer."""

    turn: int
    over: bool
    winner: int
    ending: int
    check_leader: int
    checks_running: int
    house_rules_done: int
    """The set of those that act only once, and have."""
    score: Array[int] = array(2)
    control: Array[int] = array(2)


class SharedRules(Part):
    """What no game changes."""

    turn_limit: int
    max_score: int
    overflow_hurts: bool
    zero_loses: bool
    top_wins: bool
    higher_score_wins: bool
    """At the turn limit."""
    opening: SharedPosition
    """As the turn before the first one ends."""
    modifiers: Modifiers
    house_rules: HouseRules


class Dice(Part):
    key: np.uint64
    epoch: int
    """Rises with every turn, and with every game."""
    draws: Array[int] = array(MAX_PURPOSES, 2, MAX_REGIONS)


class Journal(Part):
    """The log and the counts. No rule and no player reads them."""

    number: int
    logging: bool
    notes_forces: bool
    notes_purchases: bool
    notes_types: bool
    """Whether rolls are kept, and so must say which types of unit took part."""
    purchase_count: int
    roll_count: int
    event_count: int
    marked: int
    """The Regions that hold the game's first marker, as a turn ends."""
    excess_pips: Array[int] = array(MAX_PURPOSES, 2)
    """By purpose and side, twice what the dice showed above their mean. Its reader clears it."""
    ledger: Array[int] = array(2, MAX_SOURCES)
    house_acts: Array[int] = array(MAX_HOUSE_RULES)
    house_missing: Array[int] = array(MAX_HOUSE_RULES)
    """For each house rule, the times that it acted, and the units that it could not bring on."""
    house_surprises: Array[float] = array(2)
    """By side, the points that their rolls gave above the mean. Its reader clears it."""
    metrics: Array[int] = array(MAX_METRICS)
    turn_fields: Array[int] = array(MAX_TURN_FIELDS)
    forces: Array[int] = array(MAX_REGIONS)
    leads: Array[int] = array(MAX_TURNS + 1)
    rolls: Array[int] = array(MAX_ROLLS_A_TURN, len(ROLL_COLUMNS) + MAX_ROLL_FIELDS)
    purchases: Array[int] = array(
        MAX_PURCHASES_A_TURN, len(PURCHASE_COLUMNS) + MAX_PURCHASE_FIELDS, stored_as="i4"
    )
    events: Array[int] = array(MAX_EVENTS_A_TURN, len(EVENT_COLUMNS) + MAX_EVENT_FIELDS)


class Answerer(Part):
    """A player that is not compiled into the game, and is called through its address."""

    address: int
    memory: int
    """The address of its own record, if it has one."""
    reviews: bool
    """Whether it is also called as each turn ends."""
    kinds: Array[int] = array(2)
    """For each side, the set of the kinds of decision that it takes."""


class Seam(Part):
    """The decision in hand, as players outside the game see it. See `engine/seam.py`."""

    passed_on: Array[int] = array(2)
    """For each side, the kinds of decision that some answerer takes."""
    unscripted: Array[int] = array(2)
    """And those for which none wants the scripted player's suggestion."""
    listed: Array[int] = array(2)
    """And those for which some answerer wants a list of the options."""
    address: int
    """Of the whole state."""
    failed: int
    """The address of the answerer that last failed."""
    answerer_count: int
    answerers: Array[Answerer] = array(MAX_ANSWERERS)
    kind: int
    question: Array[int] = array(MAX_OPTION_FIELDS)
    """The side that decides, then what the decision is about."""
    suggested: int
    option_count: int
    options: Array[int] = array(MAX_OPTIONS, MAX_OPTION_FIELDS)


class SharedState(Part):
    rules: SharedRules
    position: SharedPosition
    dice: Dice
    seam: Seam
    journal: Journal
