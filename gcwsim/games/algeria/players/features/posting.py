"""Where the Government's units go: as they deploy, after a mission, and in Redeployment."""

from gcwsim.engine.bits import each, from_on, has
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Ban, Box
from gcwsim.games.algeria.decisions import Ask
from gcwsim.games.algeria.play.forces import headcount, like, one
from gcwsim.games.algeria.play.modifiers import police_in, urban_multiplier
from gcwsim.games.algeria.play.options import everyone
from gcwsim.games.algeria.players.features.areas import (
    NO,
    YES,
    area_slot,
    arrival,
    aside_slot,
    chance_found,
    control_change,
    duties,
    edge,
    moment,
    stakeout,
    still_moment,
    traits,
)
from gcwsim.games.algeria.players.features.memory import GROUP, GameMind, is_stale, part_slot
from gcwsim.games.algeria.players.fln_mission_worths import agitation_modifier
from gcwsim.games.algeria.players.odds import at
from gcwsim.games.algeria.state import State
from gcwsim.players.mind import QUESTION
from gcwsim.players.network import (
    consider,
    note_part,
    squashed,
    weigh,
    weigh_as_nothing,
    weigh_parts,
)

AFTER_HOME = 4
"""Where the features of a post in another area begin."""


@apart
def weigh_posts(game: State, mind: GameMind, kind: int, home: int) -> None:
    position, seam, waiting = game.position, game.seam, 0
    for area in each(position.occupied[GOVERNMENT, Box.OPS] & from_on(home)):
        waiting += position.waiting[area]
    others = (
        squashed(headcount(game, waiting), 5),
        squashed(headcount(game, waiting & game.rules.elites), 2),
    )
    consider(mind, GOVERNMENT, Ask.DEPLOY, still_moment(game, mind) + traits(game, kind) + others)
    loss = _note_departure(game, mind, kind, home)
    may_patrol = not has(game.government.forbidden, Ban.PATROL)
    for option in range(seam.option_count):
        area, patrols = seam.options[option, 0], seam.options[option, 1] == Box.PTL
        if patrols and not may_patrol:
            continue
        if area != home:
            _weigh_elsewhere(game, mind, option, kind, area, patrols)
        # Unless a Flush needs it in OPS, a unit can do all from PTL that it could from there.
        elif patrols or not may_patrol or game.rules.flush.from_ops:
            stays = (1.0, *_patrol(game, area, patrols), loss, 0.0, 0.0, 0.0, 0.0)
            features = stays + duties(game, kind, area) + _box(game, kind, area, patrols)
            weigh(mind, option, area_slot(game, mind, GOVERNMENT, area), features)


@apart
def weigh_stations(game: State, mind: GameMind, kind: int, home: int) -> None:
    """A mobile unit stays, since it can go anywhere as it next deploys."""
    consider(mind, GOVERNMENT, Ask.STATION, moment(game) + _station(game, kind, home))
    weigh_as_nothing(mind, 0)
    if one(game, kind) & game.rules.police:
        _note_departure(game, mind, kind, home)
        for option in range(1, game.seam.option_count):
            _weigh_elsewhere(game, mind, option, kind, game.seam.options[option, 0], True)


@kernel
def _station(game: State, kind: int, area: int) -> tuple[float, ...]:
    """What a unit of Police is doing where it is."""
    enemy, fellows = everyone(game, area) & game.rules.fln, headcount(game, police_in(game, area))
    return (
        squashed(max(fellows - 1, 0), 1),
        1.0 * (fellows == 1 and not has(game.position.remote, area)),
        squashed(headcount(game, enemy), 2),
        1.0 * (enemy & game.rules.fronts > 0),
        1.0 * has(game.rules.map.urban, area),
        1.0 * has(game.position.terror, area),
        chance_found(game, area, 0),
    )


@apart
def weigh_regrouping(game: State, mind: GameMind, area: int) -> None:
    consider(mind, GOVERNMENT, Ask.REGROUP, moment(game))
    weigh_as_nothing(mind, NO)
    if not has(game.government.forbidden, Ban.PATROL):
        has_leader = game.position.units[area, Box.OPS] & game.rules.army > 0
        features = (1.0, has_leader, *_patrol(game, area, True))
        weigh(mind, YES, aside_slot(game, mind, GOVERNMENT, area), features)


@apart
def _note_departure(game: State, mind: GameMind, kind: int, home: int) -> float:
    """What every other area has to make up for. Returns the change in control."""
    own, enemy = game.position.strength[GOVERNMENT, home], game.position.strength[FLN, home]
    counted = game.rules.control_count[kind]
    loss = control_change(game, GOVERNMENT, home, -counted)
    margin = edge(game, own - counted, enemy + 1) - edge(game, own, enemy + 1)
    note_part(mind, GROUP, QUESTION, AFTER_HOME, (loss, margin))
    return loss


@inlined
def _weigh_elsewhere(
    game: State, mind: GameMind, option: int, kind: int, area: int, patrols: bool
) -> None:
    place = area_slot(game, mind, GOVERNMENT, area)
    slot = part_slot(GOVERNMENT, area, 2 * like(game, kind) + patrols)
    if is_stale(mind, slot, place, kind):
        _note_post(game, mind, slot, place, kind, area, patrols)
    weigh_parts(mind, option, GROUP, slot)


@apart
def _note_post(
    game: State, mind: GameMind, slot: int, place: int, kind: int, area: int, patrols: bool
) -> None:
    post = arrival(game, GOVERNMENT, kind, area)
    features = post[:4] + duties(game, kind, area) + _box(game, kind, area, patrols)
    note_part(mind, slot, place, AFTER_HOME, (*features, post[4], *stakeout(game, kind, area)))


@inlined
def _box(game: State, kind: int, area: int, patrols: bool) -> tuple[float, ...]:
    """What it does by patrolling there, or else by being the first in OPS."""
    has_prey = everyone(game, area) & game.rules.fln > 0
    leads = not patrols and has_prey and not game.position.units[area, Box.OPS] & game.rules.army
    return (1.0 * patrols, *_patrol(game, area, patrols), 1.0 * leads * game.rules.flush.from_ops)


@inlined
def _patrol(game: State, area: int, patrols: bool) -> tuple[float, ...]:
    """The Propaganda that one more patrol prevents, and the setbacks that it causes."""
    if not patrols or not game.position.force[0, area] & game.rules.fln:
        return 0.0, 0.0
    odds, before, voices = game.odds, agitation_modifier(game, area), urban_multiplier(game, area)
    now, then = at(before), at(before + game.rules.missions.patrol)
    return (
        squashed(voices * (odds.number[now] - odds.number[then]), 0.5),
        squashed(voices * (odds.setback[then] - odds.setback[now]), 0.2),
    )
