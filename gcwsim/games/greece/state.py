"""The one record that holds a Greek game: its rules, its position and its players' notes."""

import numpy as np

from gcwsim.engine.state import SHARED, policy_record, record
from gcwsim.games.greece.codes import CRTS, MAX_BOXES, MAX_LEVELS, MAX_ROLL, Kind, Part, Target
from gcwsim.games.greece.spec.weights import PLAYERS
from gcwsim.rules.limits import MAX_COUNTERS, MAX_REGIONS, MAX_SCORE
from gcwsim.tables.grid import MOST_COLUMNS

MAX_RESULTS = 400
ROLLS = MAX_ROLL + 1
ODDS_STEPS = 5

KIND = record(
    "side counter cost counters levels movement conventional infiltrates static fragile brigades",
    factor=MAX_LEVELS + 1,
)
EFFECT = record("share levels eliminated retreat")
RESULT = record("winner times", effects=(EFFECT, 2))
CRT = record(
    "dice sides columns",
    least_attack=MOST_COLUMNS,
    least_defence=MOST_COLUMNS,
    row=ROLLS,
    result=(MOST_COLUMNS, ROLLS),
    terror=(MOST_COLUMNS, ROLLS),
)
POLITICS_TABLE = record("dice sides linked", forced=len(Part), row=ROLLS, value=(len(Part), ROLLS))
PLACEMENT = record("kind level region box")

# A set of Regions, or of a Region's boxes, is the bits of one integer.
RULES = record(
    "region_count greece urban rural foreign closing placement_count forced_first",
    "area_garrison tight_garrison garrison_die_under garrison_penalty garrison_dice",
    "aid_level brigades_in_division front_replaces_cadre bands_infiltrate",
    "resettlement_regions resettlement_dse_dice resettlement_government_dice",
    "stalin_dice stalin_closes_at box_cost region_cost",
    "points_deducted civic_needs_conventional",
    "airstrike_shift airstrike_multiplier airstrike_cap airstrike_defends_boxes",
    "terror_penalty no_conventional_dice pays_at_once counts_twice",
    "check_every check_lead checks_needed with_stalin_score with_aid_level with_victory_check",
    start=2,
    kinds=(KIND, len(Kind)),
    politics_table=POLITICS_TABLE,
    aid_at=MAX_SCORE + 1,
    limit_at=(101, MAX_SCORE + 1),
    results=(RESULT, MAX_RESULTS),
    crts=(CRT, len(CRTS)),
    placements=(PLACEMENT, MAX_COUNTERS),
)

# One side's units in one Region are a list that runs from `first` through each unit's `next`.
UNIT = record("number kind side level factor region box next slot acted")
STACK = record("first boxes total conventional brigades", strength=MAX_BOXES + 1)
REGION = record("neighbours boxes", value=2, stacks=(STACK, 2))
CONFLICT = record(
    "side region box table column airstrike ready_count",
    strength=2,
    count=2,
    ready=MAX_COUNTERS,
    units=(2, MAX_COUNTERS),
)
# `all_boxes` are the Regions where one side holds every box, and `filled` those with none empty.
POSITION = record(
    "phase first politics_due resettled closed filled fronts stalin_score declared",
    "limit aid fresh_count free_count affected_count",
    politics=len(Part),
    present=2,
    open=2,
    all_boxes=2,
    unit_count=2,
    in_play=len(Kind),
    sites=len(Kind),
    regions=(REGION, MAX_REGIONS),
    units=(UNIT, MAX_COUNTERS),
    roster=(2, MAX_COUNTERS),
    free=MAX_COUNTERS,
    affected=MAX_COUNTERS,
    conflict=CONFLICT,
)

# What a column of a CRT does to one force, on average. See players/outlook.py.
FATE = record(**dict.fromkeys(("points", "rise", "fall", "lost", "routed", "broken"), np.float64))
OUTLOOK = record(places_terror=np.float64, removes_terror=np.float64, fates=(FATE, (2, 2)))
APPEAL = record(
    best_attack=(np.float64, (len(Target), 2)),
    attack=(np.float64, (len(Target), 2, ODDS_STEPS)),
    box=(np.float64, (MAX_BOXES + 1, MAX_BOXES + 1)),
)
# `weakness` is 1 over the defence, and `room` how many factors in the Open could be of use.
PROSPECT = record("target room threat", weakness=np.float64)
NOTES = record(
    "garrisons shortfalls crowded",
    post_worth=np.float64,
    foothold=np.float64,
    openings=2,
    prospects=(PROSPECT, MAX_REGIONS),
    chosen=MAX_COUNTERS,
    build_worth=(np.float64, len(Kind)),
    level_worth=(np.float64, len(Kind)),
    outlook=(OUTLOOK, (len(CRTS), MOST_COLUMNS)),
    # By side, Region and whether it is Terrorized.
    appeals=(APPEAL, (2, MAX_REGIONS, 2)),
)
"""The only part of the state that a policy writes."""

POLICY = policy_record({**PLAYERS[0].weights, **PLAYERS[1].weights})
GAME = record(SHARED, RULES, POSITION, policies=(POLICY, 2), notes=NOTES)
