"""What the scripted players keep for themselves. No note outlasts its turn, and no rule reads one.

A note of when something was planned holds `dice.epoch`, which is new in every turn of every game.
"""

from gcwsim.engine.codes import Code
from gcwsim.engine.memo import SLOTS, Memo
from gcwsim.engine.parts import Array, Part, array
from gcwsim.games.algeria.codes import ORDERS, Mission
from gcwsim.rules.limits import MAX_COUNTERS, MAX_REGIONS
from gcwsim.tables.grid import MOST_COLUMNS

MOST_MODIFIER = 12
"""Policies know the odds for modifiers up to this, either way."""
MOST_COUNT = 15
"""And for control counts up to this."""


class Role(Code):
    """What a Government unit is good for, when an area is weighed as its post."""

    POLICE = 0
    BRIGADE = 1
    DIVISION = 2
    ELITE = 3


class Odds(Part):
    """What any player could work out from the tables."""

    # By modifier, counted from the lowest: the mean number, and the chances of + and @.
    number: Array[float] = array(2 * MOST_MODIFIER + 1)
    setback: Array[float] = array(2 * MOST_MODIFIER + 1)
    triumph: Array[float] = array(2 * MOST_MODIFIER + 1)
    # What one more patrol or assisting elite does to those, by how many there are already.
    patrol_cuts: Array[float] = array(MOST_COUNT + 1)
    patrol_kills: Array[float] = array(MOST_COUNT + 1)
    elite_helps: Array[float] = array(MOST_COUNT + 1)
    dearest_order: int
    """Of the FLN's at home. AP beyond this make no order more attractive."""
    hits: Array[float] = array(MOST_COLUMNS, MOST_COUNT + 1)
    """By column and the most hits that can count."""
    outshoots: Array[float] = array(MOST_COLUMNS, MOST_COLUMNS)
    """The chance that the first column scores more hits than the second."""
    # By own and enemy count: the chance of control less the enemy's, and the worth of one more.
    edge: Array[float] = array(MOST_COUNT + 1, MOST_COUNT + 1)
    step: Array[float] = array(MOST_COUNT + 1, MOST_COUNT + 1)


class Memos(Part):
    """Unlike the notes, these last for a whole batch. See `engine/memo.py`."""

    starts: Array[Memo] = array(SLOTS)
    sites: Array[Memo] = array(SLOTS)
    hunts: Array[Memo] = array(SLOTS)


class Transfer(Part):
    kind: int
    area: int
    to_area: int


class Member(Part):
    kind: int
    home: int
    box: int
    airmobile: int


class Posts(Part):
    """What each area is worth to a unit in one `Role`."""

    best: int
    """NONE until it is asked for."""
    appeal: Array[float] = array(MAX_REGIONS)


class GovernmentNotes(Part):
    surveyed: int
    activation_planned: int
    operations_planned: int
    upkeep_planned: int
    posts_planned: int
    stations_planned: int
    elites_kept: int
    watched: int
    """The area of a stakeout whose Intelligence it has yet to follow up, or NONE."""
    led: int
    """The areas to which it has deployed a unit this turn."""
    price: float
    """What a point of its own PSL is worth."""
    stake: float
    unrest: float
    last_post: int
    border_zone: bool
    transfer_count: int
    # Sets of areas, and of the stages of its sequence of missions that it has yet to weigh.
    elites: int
    stations: int
    besieged: int
    unweighed: int
    # The group that it means to send, and how many of its members it has named so far.
    group_mission: int
    group_area: int
    group_size: int
    named: int
    group: Array[Member] = array(MAX_COUNTERS)
    transfers: Array[Transfer] = array(MAX_COUNTERS)
    activate: Array[int] = array(MAX_REGIONS)
    weighed: Array[int] = array(len(Mission))
    counts: Array[int] = array(MAX_REGIONS)
    patrols: Array[int] = array(MAX_REGIONS)
    hunters: Array[int] = array(MAX_REGIONS)
    besiegers: Array[int] = array(MAX_REGIONS)
    exposure: Array[float] = array(MAX_REGIONS)
    prey: Array[float] = array(MAX_REGIONS)
    siege: Array[float] = array(MAX_REGIONS)
    duel: Array[float] = array(ORDERS)
    posts: Array[Posts] = array(len(Role))


class Intent(Part):
    mission: int
    area: int
    force: int
    target: int
    """A Move's destination; or the unit to Harass, as its kind times PILES, plus its pile."""


class Lures(Part):
    """What a Move to each area is worth."""

    weighed: int
    """The areas for which that is up to date."""
    worth: Array[float] = array(MAX_REGIONS)


class FlnNotes(Part):
    operations_planned: int
    budget: int
    wanted: int
    spent: int
    means: Array[int] = array(2)
    """The orders that it would pay for now: at home, and abroad."""
    stale: int
    """The areas whose best order is to be weighed again."""
    care: float
    air_danger: float
    queued: int
    next_queued: int
    intent: Intent
    """The mission that it last chose."""
    queue: Array[Intent] = array(MAX_COUNTERS)
    step_up: Array[int] = array(MAX_REGIONS)
    arrivals: Array[int] = array(MAX_REGIONS)
    order: Array[int] = array(MAX_REGIONS)
    worth: Array[float] = array(MAX_REGIONS)
    """The best order in each area, and what it gains. That is 0 if there is none."""
    lures: Array[Lures] = array(2)
    """For a Cadre, and for a Band."""
