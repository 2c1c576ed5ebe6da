"""The state of a game that is written on the kit alone.

An author's values and position each lie in a fixed number of words. So all such games have one
layout, and the learned player and the onlooker are compiled once for them all.
"""

from typing import Any

from gcwsim.engine.codes import Code, SharedEvent, TrackSource
from gcwsim.engine.parts import Array, Part, array, layout
from gcwsim.engine.state import MAX_OPTION_FIELDS, SharedPosition, SharedRules, SharedState
from gcwsim.players.onlooker import MOST_TABLES
from gcwsim.players.policy import Weights
from gcwsim.rules.limits import MAX_REGIONS, MAX_THROWS
from gcwsim.tables.grid import MOST_COLUMNS, MOST_ROWS

WORDS = 2048
"""For the values, and as many for the position."""
FIRST_WORD = layout(SharedPosition).itemsize // 8
"""Of the author's part of a position."""
MOST_DECISIONS = 20
MOST_FIELDS = MAX_OPTION_FIELDS - 1
"""Of what a decision is about and of its options, together."""
MOST_VIEWS, MOST_FEATURES_IN_ALL, MOST_TERMS = 4096, 65536, 262144

PLAIN_DICE = 1
"""The purpose of a roll on no table. Those of the tables follow on."""
PLAY = len(TrackSource)
"""The source of points for which the author names none. The author's own follow on."""
DECISIONS = 0
"""The metric that counts them all. Then each decision has one for each side."""


class Event(Code):
    """Each decision has an event too, and those follow on."""

    DICE, TABLE_ROLL, CHANGE = range(len(SharedEvent), len(SharedEvent) + 3)


FIRST_DECISION_EVENT = Event.CHANGE + 1


class Table(Part):
    columns: int
    has_odds: bool
    is_digits: bool
    """Whether a modifier steps along the rolls, as on d66."""
    roll_count: int
    lowest: int
    highest: int
    """The totals that have rows."""
    first_surprise: int
    results: int
    """How many have names. With none, the cells are numbers."""
    rolls: Array[int] = array(MAX_THROWS)
    limits: Array[int] = array(MAX_THROWS)
    """A draw gives the first of the rolls whose limit is above it."""
    rows: Array[int] = array(MOST_ROWS, stored_as="i2")
    """By the total, counted from the lowest."""
    least_odds: Array[int] = array(MOST_COLUMNS, 2)
    cells: Array[int] = array(MOST_ROWS, MOST_COLUMNS, stored_as="i2")


class Field(Part):
    """One of the numbers that a decision is about, or of those in each of its options."""

    names: int
    """How many there are, or 0 for a plain number."""
    first_view: int
    width: int
    """How many features describe it."""


class Decision(Part):
    about: int
    answers: int
    is_yes_or_no: bool
    fields: Array[Field] = array(MOST_FIELDS)


class Views(Part):
    """What a learned player sees. `derived/features.py` explains it."""

    first_features: Array[int] = array(MOST_VIEWS + 1, stored_as="i4")
    first_terms: Array[int] = array(MOST_FEATURES_IN_ALL + 1, stored_as="i4")
    words: Array[int] = array(MOST_TERMS, stored_as="i2")
    matches: Array[int] = array(MOST_TERMS, stored_as="i1")


class Kit(Part):
    """All that the kit's own functions read and write."""

    table_count: int
    region_count: int
    source_count: int
    word_count: int
    surprise_count: int
    is_set_up: bool
    """False if the rules hold a whole position, which leaves nothing for `set_up` to do."""
    asking: int
    """The decision whose options are being offered, if any."""
    unawarded: Array[int] = array(2)
    """What each score would be if the author had changed it only by `award`."""
    question: Array[int] = array(2, MAX_OPTION_FIELDS)
    """What the decision in hand is about, and the standard player's answer."""
    start: Array[int] = array(2)
    blank: Array[int] = array(WORDS)
    is_given: Array[bool] = array(WORDS)
    given: Array[int] = array(WORDS)
    seen: Array[int] = array(WORDS)
    """The position as the log last told it."""
    sides: Array[int] = array(WORDS)
    regions: Array[int] = array(WORDS)
    """Where each word lies on the map: one of a side's `units`, or with no side, a `holder`."""
    types: Array[int] = array(WORDS)
    is_switch: Array[bool] = array(WORDS)
    marker_words: Array[int] = array(MAX_REGIONS)
    """For house rules: the type of unit that a word counts, and where the marker is kept."""
    borders: Array[int] = array(MAX_REGIONS)
    decisions: Array[Decision] = array(MOST_DECISIONS)
    tables: Array[Table] = array(MOST_TABLES)
    views: Views


class AnyRules(SharedRules):
    words: Array[int] = array(WORDS)


class AnyPosition(SharedPosition):
    words: Array[int] = array(WORDS)


class AnyState(SharedState):
    rules: AnyRules
    position: AnyPosition
    kit: Kit
    policies: Array[Weights] = array(2)


class State(AnyState):
    """What a game's functions are given. They read `rules`, and read and change `position`."""

    rules: Any
    position: Any
