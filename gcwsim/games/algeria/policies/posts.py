"""What each area is worth, for one turn, to one more Government unit."""

from gcwsim.engine.bits import each, has
from gcwsim.engine.codes import NONE, Code
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind
from gcwsim.games.algeria.forces import (
    AGITATORS,
    FLN_UNITS,
    FRONTS,
    POLICE,
    RAIDERS,
    count,
    headcount,
)
from gcwsim.games.algeria.modifiers import column_for, urban_multiplier
from gcwsim.games.algeria.policies.odds import MEAN_D6, at, control_gain
from gcwsim.games.algeria.policies.worth import area_income, chance, psp_price
from gcwsim.games.algeria.state import MOST_COUNT

MOST_PREY = 3


class Role(Code):
    """Indexes `plan.appeal`."""

    POLICE = 0
    BRIGADE = 1
    DIVISION = 2


@kernel
def survey(game: Record) -> None:
    """Look over the map, as Reinforcement begins."""
    plan, weights = game.plan, game.government
    plan.price = psp_price(game)
    # The yardstick of a unit's worth as a hunter is a React to one Band.
    caught = 1 - chance(game.rules.evasion[Kind.BAND])
    return_fire = game.odds.hits[column_for(game, game.rules.firepower[Kind.BAND]), MOST_COUNT]
    for kind in range(Kind.POLICE):
        hits = game.odds.hits[column_for(game, game.rules.firepower[kind]), 1]
        gain = hits * (weights.kill + game.rules.combat.removal_award) - return_fire * plan.price
        plan.duel[kind] = weights.hunt * caught * max(gain, 0.0)
    control = weights.control / game.rules.adjustment.control_divisor
    for area in each(game.map.algeria):
        enemy = game.force[0, area] & FLN_UNITS
        plan.counts[area], plan.hunters[area] = game.strength[GOVERNMENT, area], 0
        plan.patrols[area] = count(game.units[area, Box.PTL], Kind.POLICE)
        plan.stake[area], plan.exposure[area], plan.prey[area] = control, 0.0, 0.0
        if enemy:
            plan.stake[area] += weights.deny * 0.5 * area_income(game, area)
            plan.prey[area] = 0.5 * min(headcount(enemy), MOST_PREY)
        if enemy and not has(game.remote, area):
            missions = (enemy & AGITATORS > 0) + 0.5 * (enemy & RAIDERS > 0)
            strikes = MEAN_D6 * (enemy & FRONTS > 0 and has(game.map.urban, area))
            exposure = missions * urban_multiplier(game, area) + strikes
            plan.exposure[area] = weights.patrol * exposure
        appraise(game, area)


@kernel
def appraise(game: Record, area: int) -> None:
    plan = game.plan
    own, enemy, counts = plan.counts[area], game.strength[FLN, area], game.rules.control_count
    stake, hunt = plan.stake[area], hunting(game, area)
    police = stake * control_gain(game, own, enemy, counts[Kind.POLICE]) + patrolling(game, area)
    if not game.units[area, Box.PTL] & POLICE and not has(game.remote, area):
        police += game.government.station
    plan.appeal[Role.POLICE, area] = police
    for role, kind in ((Role.BRIGADE, Kind.BRIGADE), (Role.DIVISION, Kind.DISPERSED)):
        gain = stake * control_gain(game, own, enemy, counts[kind])
        plan.appeal[role, area] = gain + hunt * plan.duel[kind]


@kernel
def hunting(game: Record, area: int) -> float:
    """The Reacts and Flushes that one more ready unit can expect."""
    return min(max(game.plan.prey[area] - 0.5 * game.plan.hunters[area], 0.0), 1.0)


@kernel
def patrolling(game: Record, area: int) -> float:
    """What one more patrol takes from the FLN's rolls, and adds to its losses."""
    if not game.plan.exposure[area]:
        return 0.0
    before = at(game.plan.patrols[area] * game.rules.missions.patrol)
    after = at((game.plan.patrols[area] + 1) * game.rules.missions.patrol)
    odds, loss = game.odds, game.government.kill + game.rules.combat.removal_award
    gain = odds.number[before] - odds.number[after]
    return game.plan.exposure[area] * (gain + loss * (odds.setback[after] - odds.setback[before]))


@kernel
def best_post(game: Record, role: int) -> int:
    best, most = NONE, -1.0
    for area in each(game.map.algeria):
        if game.plan.appeal[role, area] > most:
            best, most = area, game.plan.appeal[role, area]
    return best
