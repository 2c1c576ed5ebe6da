"""The tables of an Algerian rules file that hold only numbers and switches."""

from typing import Annotated, Literal

from pydantic import Field

from gcwsim.games.algeria.codes import MAX_POINTS, MAX_STEPS
from gcwsim.rules.schema import Amount, DiceCount, Positive, Score, Section, Turns
from gcwsim.rules.unit_types import ByType

Small = Annotated[int, Field(ge=0, le=99)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Modifier = Annotated[int, Field(ge=-9, le=9)]
Upkeep = Annotated[float, Field(ge=0, le=99)]


class Start(Section):
    government: Literal["scenario"] | Score
    fln: Literal["scenario"] | Score
    ap_dice: DiceCount


class Support(Section):
    maximum: Score
    low: Small
    high: Positive
    substantial: Score
    decisive: Score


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


class Deployment(Section):
    idle_divisions_change_mode: bool
    traveller_acts: bool


class BorderZone(Section):
    modifiers: Annotated[list[Modifier], Field(max_length=MAX_STEPS)]


class Helicopters(Section):
    elite: Small
    others: Small
    contact: Small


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


class Contact(Section):
    evasive: Modifier
    remote: Modifier
    terror: Modifier
    urban: Modifier


class Combat(Section):
    air_shift: Small
    air_dice: Annotated[int, Field(ge=0, le=3)]
    air_against_harass: bool
    hit_award: Small
    mobile_hits_only: bool
    removal_award: Small
    demotion_gain: Small
    demotion_loss: Small


class Control(Section):
    ratio: Annotated[int, Field(ge=1, le=9)]


class Depreciation(Section):
    steps: Annotated[list[Positive], Field(max_length=20)]
    low: Modifier
    high: Modifier


class Recovery(Section):
    needs: Small
    elite: Modifier
    high: Modifier
    low: Modifier
    calm: Modifier
    cumulative: bool


class Coup(Section):
    attempted_on: Small
    oas_in_france: Modifier


class Oas(Section):
    leaves_above: Small
    fln_up_to: Small
    uses_amnesty: bool


class Adjustment(Section):
    oas_in_algeria: Small
    oas_in_france: Small
    terror: Small
    no_presence_dice: DiceCount
    abroad_divisor: Positive
    control_divisor: Positive
    counts_twice: bool
    together: bool


class OptionalRules(Section):
    slow_reaction: bool
    timed_independence: bool
    shorter_game: bool


class TimedIndependence(Section):
    replaces_table: bool


class ShorterGame(Section):
    every: Turns
    lead: Score
    checks: Turns
