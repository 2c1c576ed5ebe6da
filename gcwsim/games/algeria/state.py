"""The one record that a game of Algeria is played on."""

import numpy as np

from gcwsim.engine.state import SHARED, policy_record, record
from gcwsim.games.algeria.codes import (
    HIGHEST_ROLL,
    LOWEST_ROLL,
    MAX_EVENTS,
    MAX_FIREPOWER,
    MAX_POINTS,
    MAX_STEPS,
    Box,
    Kind,
    Mission,
    Order,
    Stock,
    Table,
)
from gcwsim.games.algeria.spec.schema import Values
from gcwsim.games.algeria.spec.weights import FLN_WEIGHTS, GOVERNMENT_WEIGHTS
from gcwsim.rules.limits import MAX_COUNTERS, MAX_REGIONS
from gcwsim.tables.grid import MOST_COLUMNS, MOST_ROWS

NEUTRALIZED = len(Box)
"""Each box holds two piles: its active units at `box`, and the rest at `box + NEUTRALIZED`."""
PILES = 2 * len(Box)
ORDERS = len(Kind) + len(Order)
ROLLS = HIGHEST_ROLL - LOWEST_ROLL + 1

MOST_MODIFIER = 12
"""Policies know the odds for modifiers up to this, either way."""
MOST_COUNT = 15
"""And for control counts up to this."""

SECTIONS = (
    *("psl", "costs", "income", "deployment", "helicopters", "missions", "contact", "combat"),
    *("control", "depreciation", "recovery", "coup", "oas", "adjustment", "shorter_game"),
    *("independence", "purge", "nato"),
)
"""Tables of the rules file whose numbers and switches reach the kernels under the same names."""


def _section(name: str) -> np.dtype:
    keys = Values.model_fields[name].annotation.model_fields  # type: ignore[union-attr]
    return record(*(key for key, field in keys.items() if field.annotation in (int, bool)))


def _floats(*shape: int) -> tuple[type, tuple[int, ...]]:
    return np.float64, shape


RULES = record(
    "timed_events untimed_events checks_victory border_steps border_upkeep",
    **{name: _section(name) for name in SECTIONS},
    firepower=len(Kind),
    contact_rating=len(Kind),
    evasion=len(Kind),
    control_count=len(Kind),
    nato_worth=len(Kind),
    # In hundredths of a PSP.
    upkeep=len(Kind),
    # At home, and abroad.
    order_cost=(2, ORDERS),
    mission_cost=len(Mission),
    border_modifier=MAX_STEPS + 1,
    loss_number=MAX_POINTS + 1,
    effect=MAX_EVENTS,
    once=MAX_EVENTS,
    countries=MAX_EVENTS,
    # Every amount is a number of dice, and a number to add.
    amount=(MAX_EVENTS, 2),
)

TABLES = record(
    "last_column",
    # By table and modified roll, counted from the lowest.
    row=(len(Table), ROLLS),
    column=MAX_FIREPOWER + 2,
    hits=(MOST_COLUMNS, 6),
    event=MOST_ROWS,
    number=MOST_ROWS,
    setback=MOST_ROWS,
    triumph=MOST_ROWS,
    coup_sign=MOST_ROWS,
    # PSP, free units, and elite units lost.
    coup=(MOST_ROWS, 3, 2),
)

# Apart from `wilayas`, a count, and `france`, an area or NONE, these are sets of areas.
MAP = record(
    "algeria urban rural remote foreign france wilayas",
    wilaya=MAX_REGIONS,
    own_wilaya=MAX_REGIONS,
    reach=MAX_REGIONS,
)

SCENARIO = record(
    "ap_dice independent past_events slow counters areas",
    psl=2,
    stock=len(Stock),
    forces=MAX_REGIONS,
)

ODDS = record(
    # By modifier, counted from the lowest: the mean number, and the chances of + and @.
    number=_floats(2 * MOST_MODIFIER + 1),
    setback=_floats(2 * MOST_MODIFIER + 1),
    triumph=_floats(2 * MOST_MODIFIER + 1),
    # What one more patrol or assisting elite does to those, by how many there are already.
    patrol_cuts=_floats(MOST_COUNT + 1),
    patrol_kills=_floats(MOST_COUNT + 1),
    elite_helps=_floats(MOST_COUNT + 1),
    # By column and the most hits that can count.
    hits=_floats(MOST_COLUMNS, MOST_COUNT + 1),
    # The chance that the first column scores more hits than the second.
    outshoots=_floats(MOST_COLUMNS, MOST_COLUMNS),
    # By own and enemy count: the chance of control less the enemy's, and the worth of one more.
    edge=_floats(MOST_COUNT + 1, MOST_COUNT + 1),
    step=_floats(MOST_COUNT + 1, MOST_COUNT + 1),
)

# The only part of the state that policies write. The rules read what is listed first.
PLAN = record(
    "border_zone postings group_size",
    # The Government's notes. `last_post` is an area, `unweighed` a set of missions, and the rest
    # are sets of areas.
    "prepared last_post elites stations besieged unweighed",
    # The FLN's. The last four are sets of areas.
    "queued next_queued budget wanted spent sites stale lured fresh",
    activate=MAX_REGIONS,
    step_up=MAX_REGIONS,
    # Area, box and kind; then the area, box and kind that the unit deploys to.
    posting=(2 * MAX_COUNTERS, 6),
    # Area, box, kind, and whether it is airmobile.
    group=(MAX_COUNTERS, 4),
    # Mission, area, force and target.
    queue=(MAX_COUNTERS, 4),
    weighed=len(Mission),
    counts=MAX_REGIONS,
    patrols=MAX_REGIONS,
    hunters=MAX_REGIONS,
    best_post=4,
    besiegers=MAX_REGIONS,
    arrivals=MAX_REGIONS,
    order=MAX_REGIONS,
    price=np.float64,
    stake=np.float64,
    unrest=np.float64,
    care=np.float64,
    air_danger=np.float64,
    worth=_floats(MAX_REGIONS),
    exposure=_floats(MAX_REGIONS),
    prey=_floats(MAX_REGIONS),
    siege=_floats(MAX_REGIONS),
    order_worth=_floats(ORDERS),
    duel=_floats(len(Kind)),
    appeal=_floats(4, MAX_REGIONS),
    lure=_floats(2, MAX_REGIONS),
)

STATE = record(
    SHARED,
    # Sets of areas. `recount` holds those whose control may change.
    "remote resettled independent recount",
    # Forces: counters that can be built, those that NATO holds this turn, and units on the map.
    "pool with_nato in_play",
    "event past_events amnesty rivalry slow slow_orders",
    "oas_in_play oas_side oas_area border_active border_built air_used helicopters_used",
    stock=len(Stock),
    units=(MAX_REGIONS, PILES),
    # Running totals of `units`: the active and the neutralized force of each area, each side's
    # count towards control there, and the areas where each side has a pile.
    force=(2, MAX_REGIONS),
    strength=(2, MAX_REGIONS),
    occupied=(2, PILES),
    # The FLN's active and neutralized units in the present mission or combat, all in OC.
    engaged=2,
    # By mission, the areas where it has been run this turn.
    done=len(Mission),
    inquiries=MAX_REGIONS,
    waiting=(MAX_REGIONS, PILES),
    # Elite units at Suez, by the parity of the turn on which they left.
    at_suez=(2, MAX_REGIONS),
    suez_areas=2,
    plan=PLAN,
    government=policy_record(GOVERNMENT_WEIGHTS),
    fln=policy_record(FLN_WEIGHTS),
    rules=RULES,
    map=MAP,
    scenario=SCENARIO,
    tables=TABLES,
    odds=ODDS,
)
