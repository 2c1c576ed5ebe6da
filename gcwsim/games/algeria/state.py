"""The state of an Algerian game, in parts: its rules, its position, and each player's own notes.

A set of areas, or of codes, is the bits of one integer. For a force, see `play/forces.py`.
"""

from gcwsim.engine.parts import Array, Part, array
from gcwsim.engine.state import SharedPosition, SharedRules, SharedState
from gcwsim.games.algeria.codes import (
    FORCE_BITS,
    HIGHEST_ROLL,
    LOWEST_ROLL,
    MAX_EVENTS,
    MAX_FIREPOWER,
    MAX_POINTS,
    MAX_STEPS,
    ORDERS,
    Box,
    Mission,
    Stock,
    Table,
)
from gcwsim.games.algeria.notes import FlnNotes, GovernmentNotes, Memos, Odds
from gcwsim.games.algeria.spec import schema, sections
from gcwsim.games.algeria.spec.weights import FlnWeights, GovernmentWeights
from gcwsim.rules.limits import MAX_REGIONS
from gcwsim.tables.grid import MOST_COLUMNS, MOST_ROWS

NEUTRALIZED = len(Box)
"""Each box holds two piles: its active units at `box`, and the rest at `box + NEUTRALIZED`."""
PILES = 2 * len(Box)
ROLLS = HIGHEST_ROLL - LOWEST_ROLL + 1


class Amount(Part):
    dice: int
    plus: int


class CoupRow(Part):
    sign: int
    psp: Amount
    free_units: Amount
    elites_lost: Amount


class Tables(Part):
    last_column: int
    row: Array[int] = array(len(Table), ROLLS)
    """By table and modified roll, counted from the lowest."""
    column: Array[int] = array(MAX_FIREPOWER + 2)
    hits: Array[int] = array(MOST_ROWS, MOST_COLUMNS)
    event: Array[int] = array(MOST_ROWS)
    number: Array[int] = array(MOST_ROWS)
    setback: Array[bool] = array(MOST_ROWS)
    triumph: Array[bool] = array(MOST_ROWS)
    coup: Array[CoupRow] = array(MOST_ROWS)


class Map(Part):
    """Sets of areas; but `wilayas` is a count, and `france` an area or NONE."""

    algeria: int
    urban: int
    rural: int
    remote: int
    foreign: int
    france: int
    wilayas: int
    wilaya: Array[int] = array(MAX_REGIONS)
    own_wilaya: Array[int] = array(MAX_REGIONS)
    reach: Array[int] = array(MAX_REGIONS)
    """Where a Move may end."""
    borders: Array[int] = array(MAX_REGIONS)
    distance: Array[int] = array(MAX_REGIONS, MAX_REGIONS, stored_as="i2")
    """In borders crossed, by way of Algeria alone."""


class Scenario(Part):
    ap_dice: int
    independent: int
    past_events: int
    slow: bool
    players_place: bool
    counters: int
    areas: int
    psl: Array[int] = array(2)
    stock: Array[int] = array(len(Stock))
    forces: Array[int] = array(MAX_REGIONS)
    zones: Array[int] = array(MAX_REGIONS)


class Resumed(Part):
    """What a position in the rules adds to its scenario. All 0 if there is none."""

    has_units: bool
    terror: int
    resettled: int
    absent: int
    """The counters that are neither on the map nor free to be built."""
    oas_in_play: bool
    oas_area: int
    fln_missions: int
    crossings: int
    recount: int
    forces: Array[int] = array(2, MAX_REGIONS)
    """The active and the neutralized units of each area."""
    at_suez: Array[int] = array(MAX_REGIONS)
    on_patrol: Array[int] = array(MAX_REGIONS)


class UnitRules(SharedRules):
    # `force & rules.police` is the Police in a force, with any types that are like them.
    government: int
    army: int
    """The Government's mobile units."""
    divisions: int
    regulars: int
    elites: int
    police: int
    fln: int
    mobile_fln: int
    cadres: int
    bands: int
    faileks: int
    fronts: int
    raiders: int
    agitators: int
    speakers: int
    """Those that can run Propaganda."""
    algerians: int
    """Static and mobile."""
    harassed: int
    """Those that a Harass can be aimed at."""
    dispersed: int
    airmobile: int
    """Those that helicopters can lift."""
    mobilized: int
    """The set of the kinds that the Government can order."""
    rationed: int
    """The set of the orders of which a slow Government gives one a turn."""
    new_types: int
    carries: int
    ones: int
    twos: int
    """The lowest bit of each count, and the next."""
    like: Array[int] = array(ORDERS)
    makes: Array[int] = array(ORDERS)
    """The kind whose counter an order takes."""
    first_bit: Array[int] = array(ORDERS)
    all_of: Array[int] = array(ORDERS)
    kind_at: Array[int] = array(FORCE_BITS)
    firepower: Array[int] = array(ORDERS)
    contact_rating: Array[int] = array(ORDERS)
    evasion: Array[int] = array(ORDERS)
    control_count: Array[int] = array(ORDERS)
    nato_worth: Array[int] = array(ORDERS)


class AlgerianRules(UnitRules):
    timed_events: int
    untimed_events: int
    border_steps: int
    longest_move: int
    resting_box: int
    """Where the Government's mobile units wait between turns."""
    optional: sections.OptionalRules
    slow_reaction: sections.SlowReaction
    placing: sections.Placing
    psl: sections.Support
    reinforcement: sections.Reinforcement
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
    shorter_game: sections.ShorterGame
    independence: schema.Independence
    purge: schema.Purge
    nato: schema.Nato
    upkeep: Array[int] = array(ORDERS)
    """What it costs to activate or to keep, in hundredths of a PSP."""
    most_points: Array[int] = array(Stock.BORDER_ZONE)
    order_cost: Array[int] = array(2, ORDERS)
    """At home, and abroad."""
    mission_cost: Array[int] = array(len(Mission))
    border_modifier: Array[int] = array(MAX_STEPS + 1)
    loss_number: Array[int] = array(MAX_POINTS + 1)
    effect: Array[int] = array(MAX_EVENTS)
    once: Array[bool] = array(MAX_EVENTS)
    countries: Array[int] = array(MAX_EVENTS)
    amount: Array[Amount] = array(MAX_EVENTS)
    map: Map
    scenario: Scenario
    resumed: Resumed
    tables: Tables


class Position(SharedPosition):
    terror: int
    remote: int
    resettled: int
    independent: int
    recount: int
    """The areas whose control may change."""
    pool: int
    """The force of counters that can be built."""
    with_nato: int
    in_play: int
    event: int
    past_events: int
    amnesty: int
    rivalry: bool
    slow: bool
    slow_orders: int
    oas_in_play: bool
    oas_side: int
    oas_area: int
    border_active: bool
    border_built: int
    """The steps built this turn."""
    air_used: int
    helicopters_used: int
    fln_missions: int
    """So far in the game, as both players have seen. So too the border `crossings`."""
    crossings: int
    upkeep_due: int
    resting: int
    """The area of the `traveller` to or from France, if it cannot act; or else NONE."""
    traveller: int
    picked: int
    """The units of the area in hand that have been activated, or have stepped up, so far."""
    contact: int
    """That of the `task_force`."""
    task_force: int
    """The Government's units that have joined the present mission so far, or are Harassed."""
    flown: int
    """Those of the `task_force` that are airmobile."""
    airfields: int
    """The areas that have had `airborne` units this turn."""
    provocation: int
    """The FLN's last mission, which a React answers."""
    stock: Array[int] = array(len(Stock))
    zones: Array[int] = array(MAX_REGIONS)
    zones_built: Array[int] = array(MAX_REGIONS)
    """By country, where each has its own Border Zone: its steps, and those built this turn."""
    airborne: Array[int] = array(MAX_REGIONS)
    """Units that are ready again, and still airmobile."""
    units: Array[int] = array(MAX_REGIONS, PILES)
    # Running totals of `units`: the active and the neutralized force of each area, each side's
    # count towards control there, the areas where each side has a pile, each pile's force over
    # the whole map, and the areas with active and with neutralized Police.
    force: Array[int] = array(2, MAX_REGIONS)
    strength: Array[int] = array(2, MAX_REGIONS)
    occupied: Array[int] = array(2, PILES)
    in_pile: Array[int] = array(PILES)
    policed: Array[int] = array(2)
    engaged: Array[int] = array(2)
    """The FLN's active and neutralized units in the present mission or combat."""
    done: Array[int] = array(len(Mission))
    """By mission, the areas where it has been run this turn."""
    inquiries: Array[int] = array(MAX_REGIONS)
    waiting: Array[int] = array(MAX_REGIONS)
    """Activated units that have yet to deploy."""
    waiting_on_patrol: Array[int] = array(MAX_REGIONS)
    at_suez: Array[int] = array(2, MAX_REGIONS)
    """Elite units at Suez, by the parity of the turn on which they left."""
    suez_areas: Array[int] = array(2)


class State(SharedState):
    rules: AlgerianRules
    position: Position
    odds: Odds
    memos: Memos
    government: GovernmentWeights
    fln: FlnWeights
    government_notes: GovernmentNotes
    fln_notes: FlnNotes
