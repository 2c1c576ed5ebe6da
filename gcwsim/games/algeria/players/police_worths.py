"""What the Government's weighted policy can expect from each mission of its Police."""

from gcwsim.engine.bits import each, has
from gcwsim.engine.kernel import apart, inlined
from gcwsim.games.algeria.codes import Box, Mission
from gcwsim.games.algeria.play.forces import count, first_kind, headcount, kinds_in, total
from gcwsim.games.algeria.play.modifiers import contact_modifier, police_contact, police_in
from gcwsim.games.algeria.play.options import everyone, exposed
from gcwsim.games.algeria.play.task_force import can_muster, needs_leader, ready
from gcwsim.games.algeria.players.government_groups import (
    begin_group,
    can_lift_elite,
    enlist,
    local_group,
    muster,
)
from gcwsim.games.algeria.players.odds import MEAN_D6, mission_odds
from gcwsim.games.algeria.players.worths import allows, chance, hunt_worth, siege_worth
from gcwsim.games.algeria.state import NEUTRALIZED, State


@inlined
def police_worth(game: State, mission: int, area: int) -> float:
    position, weights, rules = game.position, game.government, game.rules
    terror = weights.terror * game.government_notes.price
    if mission == Mission.CIVIL_AFFAIRS:
        return civil_affairs_worth(game, area, 0, terror)
    if mission == Mission.INTELLIGENCE:
        may_fly_in = weights.stakeout > 0 and can_lift_elite(game)
        return _intelligence_worth(game, area) if ready(game, area) or may_fly_in else 0.0
    if mission == Mission.RESETTLEMENT:
        gain = weights.resettle * (everyone(game, area) & rules.fronts > 0)
        return gain - rules.missions.resettlement_dice * MEAN_D6 - terror
    return _suppression_worth(game, area, terror) if position.force[0, area] & rules.fln else 0.0


@inlined
def civil_affairs_worth(game: State, area: int, bonus: int, terror: float) -> float:
    """`terror` is what it is worth to be rid of that."""
    position, odds, police = game.position, game.odds, police_in(game, area)
    roll = mission_odds(game, Mission.CIVIL_AFFAIRS, area, police, position.amnesty + bonus)
    calms = odds.setback[roll] * game.rules.pacification.setback_calms + odds.triumph[roll]
    return odds.number[roll] + min(calms, 1.0) * has(position.terror, area) * terror


@apart
def _intelligence_worth(game: State, area: int) -> float:
    """That of the Flush which it would set up."""
    weights, rules = game.government, game.rules
    hidden, force = game.position.units[area, Box.UG] & rules.fln, local_group(game, area)
    if weights.stakeout > 0:
        hidden += game.position.units[area, Box.UG + NEUTRALIZED]
    if not hidden or not allows(weights.forbidden, Mission.FLUSH):
        return 0.0
    contact = police_contact(game, area)
    found = chance(
        contact - contact_modifier(game, area, first_kind(game, hidden), contact, Box.UG)
    )
    if weights.stakeout > 0:
        shown = exposed(game, area)
        anyway = muster(game, Mission.FLUSH, area, shown) if shown else 0.0
        gain = muster(game, Mission.FLUSH, area, shown + hidden) - anyway
        return weights.intelligence * found * gain
    if needs_leader(game, Mission.FLUSH) and not can_muster(game, Mission.FLUSH, area):
        return 0.0
    contact = total(game, force, rules.contact_rating)
    return weights.intelligence * found * hunt_worth(game, area, hidden, force, contact)


@apart
def _suppression_worth(game: State, area: int, terror: float) -> float:
    """The elite brigades that would assist are listed in `notes.group`."""
    position, notes, mission = game.position, game.government_notes, Mission.SUPPRESSION
    weights, odds, rules = game.government, game.odds, game.rules
    enemy, elites = position.force[0, area], ready(game, area) & rules.elites
    begin_group(game, mission, area)
    if elites:
        _enlist_elites(game, area, Box.OPS)
        _enlist_elites(game, area, Box.PTL)
    modifier = position.amnesty + notes.group_size * rules.missions.assistance
    roll = mission_odds(game, mission, area, elites + police_in(game, area), modifier)
    silenced = min(
        odds.number[roll], headcount(game, enemy & rules.raiders) * (1 - 0.5 * odds.setback[roll])
    )
    backlash = odds.setback[roll] * rules.missions.backlash_dice * MEAN_D6 * notes.price
    scars = min(odds.setback[roll] + odds.triumph[roll], 1.0) * (not has(position.terror, area))
    gain = weights.neutralize * silenced + odds.triumph[roll] * siege_worth(game, area)
    return gain - backlash - scars * terror


@apart
def _enlist_elites(game: State, area: int, box: int) -> None:
    elites = game.position.units[area, box] & game.rules.elites
    for kind in each(kinds_in(game, elites)):
        for _ in range(count(game, elites, kind)):
            enlist(game, area, box, kind, 0)
