"""Where the scripted players put their forces at the start."""

from gcwsim.engine.bits import each, has
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.memo import folded, look_up
from gcwsim.engine.seam import script_for
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Kind, Mission
from gcwsim.games.algeria.play.forces import headcount, like, one
from gcwsim.games.algeria.play.modifiers import patrol_modifier, urban_multiplier
from gcwsim.games.algeria.players.fln_building import stake_in
from gcwsim.games.algeria.players.forced_choices import any_of
from gcwsim.games.algeria.players.odds import control_gain, mission_odds
from gcwsim.games.algeria.state import State

CITY, REMOTE = 1.5, 0.9
"""What the Government's presence is worth there, against that in a Rural area."""


@script_for(ask.choose_start)
def choose_start(game: State, side: int, kind: int, listed: int, areas: int) -> int:
    """A passive player leaves its units where the scenario lists them."""
    style = game.fln.style if side == FLN else game.government.style
    if style == Style.PASSIVE and has(areas, listed):
        return listed
    if style != Style.WEIGHTED:
        return any_of(game, side, areas)
    forces = 0
    for area in each(areas):
        forces = folded(forces, game.position.force[0, area])
    slot, is_known = look_up(game.memos.starts, (kind, areas, forces))
    found = game.memos.starts[slot].values
    if seldom(not is_known):
        found[0] = best_start(game, side, kind, areas)
    return int(found[0])


@apart
def best_start(game: State, side: int, kind: int, areas: int) -> int:
    best, most = NONE, 0.0
    for area in each(areas):
        worth = hideout_worth(game, kind, area) if side == FLN else post_worth(game, kind, area)
        if best == NONE or worth > most:
            best, most = area, worth
    return best


@kernel
def post_worth(game: State, kind: int, area: int) -> float:
    """The Government cannot see the FLN yet, so it spreads out, the cities first."""
    is_urban, is_remote = has(game.rules.map.urban, area), has(game.position.remote, area)
    worth = CITY if is_urban else (REMOTE if is_remote else 1.0)
    if like(game, kind) == Kind.POLICE:
        # Civil Affairs are run once an area, and never in a Remote one.
        stationed = headcount(game, game.position.force[0, area] & game.rules.police)
        return worth * (not is_remote) - CITY * stationed
    if like(game, kind) == Kind.ELITE and is_urban:
        return worth  # It will help the Police there against a Strike's Front.
    return worth / (1 + game.position.strength[GOVERNMENT, area])


@kernel
def hideout_worth(game: State, kind: int, area: int) -> float:
    """What an FLN unit adds to control, and to the missions that can be run there."""
    position = game.position
    own, enemy = position.strength[FLN, area], position.strength[GOVERNMENT, area]
    worth = stake_in(game, area) * control_gain(game, own, enemy, game.rules.control_count[kind])
    if has(position.remote, area):
        return worth
    unit, there = one(game, kind), position.force[0, area]
    role = game.rules.raiders if unit & game.rules.raiders else game.rules.agitators
    mission = Mission.RAID if role == game.rules.raiders else Mission.PROPAGANDA
    roll = mission_odds(game, mission, area, unit, patrol_modifier(game, area))
    gain = game.odds.number[roll] * urban_multiplier(game, area)
    gain -= game.odds.setback[roll] * (game.fln.cadre + game.rules.combat.removal_award)
    hunters = headcount(game, there & game.rules.army)
    return worth + max(gain, 0.0) / (1 + headcount(game, there & role)) - game.fln.caution * hunters
