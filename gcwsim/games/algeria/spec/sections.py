"""The tables of an Algerian rules file that hold only numbers and switches."""

from typing import Annotated, Literal

from pydantic import Field

from gcwsim.games.algeria.codes import MAX_POINTS, MAX_STEPS, ORDERS
from gcwsim.rules.schema import Amount, DiceCount, Name, Positive, Score, Section, Turns
from gcwsim.rules.unit_types import ByType

Small = Annotated[int, Field(ge=0, le=99)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Modifier = Annotated[int, Field(ge=-9, le=9)]
Upkeep = Annotated[float, Field(ge=0, le=99)]
Face = Annotated[int, Field(ge=1, le=6)]
TypeNames = Annotated[list[Name], Field(max_length=ORDERS)]


class Start(Section):
    government: Literal["scenario"] | Score
    fln: Literal["scenario"] | Score
    ap_dice: DiceCount


class Placing(Section):
    anywhere: bool
    mobile_limit: Small


class Support(Section):
    maximum: Score
    low: Small
    high: Positive
    substantial: Score
    decisive: Score
    graded: bool


class Costs(ByType):
    __pydantic_extra__: dict[str, Amount]
    division: Amount
    brigade: Amount
    elite: Amount
    algerian: Amount
    police: Amount
    air: Amount
    helicopter: Amount
    naval: Amount
    border_zone: Amount
    cadre: Amount
    band: Amount
    cadre_abroad: Amount
    band_abroad: Amount
    band_from_cadre: Amount
    failek: Amount
    front: Amount
    propaganda: Amount
    strike: Amount
    move: Amount
    raid: Amount
    harass: Amount
    flush: Amount
    react: Amount
    intelligence: Amount
    civil_affairs: Amount
    suppression: Amount
    resettlement: Amount


class Activation(ByType):
    __pydantic_extra__: dict[str, Upkeep]
    division: Upkeep
    brigade: Upkeep
    elite: Upkeep
    algerian: Upkeep
    border_zone: Upkeep


class Reinforcement(Section):
    upkeep: bool
    most_air: Points
    most_helicopter: Points
    bands_from_cadres: bool


class Upkeeps(ByType):
    __pydantic_extra__: dict[str, Upkeep]

    division: Upkeep
    brigade: Upkeep
    elite: Upkeep
    algerian: Upkeep
    police: Upkeep
    air: Upkeep
    helicopter: Upkeep
    naval: Upkeep
    border_zone: Upkeep


class Income(Section):
    urban_controlled: Small
    urban_contested: Small
    rural_controlled: Small
    rural_contested: Small
    remote_controlled: Small
    remote_contested: Small
    terror_penalty: Small
    psl_divisor: Positive
    border_zone_intercepts: bool
    navy_cuts_all: bool
    maximum: Points
    rounds_up: bool
    navy_cuts_income: bool
    shipment_roll: bool


class Deployment(Section):
    idle_divisions_change_mode: bool
    traveller_acts: bool
    patrol_anywhere: bool
    leaves_from_anywhere: bool


class BorderZone(Section):
    modifiers: Annotated[list[Modifier], Field(max_length=MAX_STEPS)]
    by_country: bool
    steps_a_turn: Positive


class Helicopters(Section):
    elite: Small
    others: Small
    contact: Small
    never: TypeNames


class Operations(Section):
    defers: bool


class Missions(Section):
    patrol: Modifier
    terror: Modifier
    assistance: Modifier
    urban_multiplier: Small
    unanswered_strike_dice: DiceCount
    backlash_dice: DiceCount
    resettlement_dice: DiceCount
    lost_failek_scores_twice: bool
    neutralized_evade: bool
    police_contact_adds_up: bool
    intelligence_limit: Annotated[int, Field(ge=0, le=20)]
    dispersed_patrols: Small
    neutralized_to_oc: bool
    elite_spent_on: Face


class Propaganda(Section):
    by_any_unit: bool
    setback_hits: bool


class Strike(Section):
    terror_applies: bool
    one_die: bool
    hits_all: bool
    neutralizes_police: bool


class Move(Section):
    by_areas: bool


class Intimidation(Section):
    replaces_raid: bool
    cost: Amount
    once_a_turn: bool
    fln_award: Small


class Harass(Section):
    mobile_only: bool
    neutralized_fire: bool


class Flush(Section):
    from_ops: bool
    groups_need_division: bool


class React(Section):
    airmobile_alone: bool
    airmobile_alone_to_strike: bool


class Pacification(Section):
    one_an_area: bool
    psp_bonus: bool
    setback_calms: bool
    setback_neutralizes: bool
    front_scores: bool


class Contact(Section):
    evasive: Modifier
    remote: Modifier
    terror: Modifier
    urban: Modifier
    front: Modifier
    spent: Modifier
    add_up: bool


class Combat(Section):
    air_shift: Small
    air_dice: Annotated[int, Field(ge=0, le=3)]
    air_against_harass: bool
    hit_award: Small
    mobile_hits_only: bool
    removal_award: Small
    demotion_gain: Small
    demotion_loss: Small
    fln_first: bool
    award_choice: bool


class Control(Section):
    ratio: Annotated[int, Field(ge=1, le=9)]
    ratio_suffices: bool


class Depreciation(Section):
    steps: Annotated[list[Positive], Field(max_length=20)]
    low: Modifier
    high: Modifier
    unused_only: bool
    product: bool


class Recovery(Section):
    needs: Small
    elite: Modifier
    high: Modifier
    low: Modifier
    calm: Modifier
    cumulative: bool


class Redeployment(Section):
    algerians_move: bool
    divisions_change_mode: bool


class Coup(Section):
    attempted_on: Small
    oas_in_france: Modifier


class Oas(Section):
    leaves_above: Small
    fln_up_to: Small
    uses_amnesty: bool
    appears_at_low: bool


class Adjustment(Section):
    oas_in_algeria: Small
    oas_in_france: Small
    terror: Small
    no_presence_dice: DiceCount
    abroad_divisor: Positive
    control_divisor: Positive
    counts_twice: bool
    together: bool
    resettled_costs: bool
    pays_abroad: bool
    control_rounds_up: bool


class OptionalRules(Section):
    slow_reaction: bool
    timed_independence: bool
    shorter_game: bool


class SlowReaction(Section):
    rations_all: bool
    bars_intelligence: bool
    ends_at_once: bool


class TimedIndependence(Section):
    replaces_table: bool


class ShorterGame(Section):
    every: Turns
    lead: Score
    checks: Turns
