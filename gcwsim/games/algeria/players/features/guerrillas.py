"""The FLN's operations: who steps up, and for what."""

from gcwsim.engine.bits import each, has, size
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.vectors import write
from gcwsim.games.algeria.codes import DEFER, FLN, GOVERNMENT, Box, Kind, Mission, Stock
from gcwsim.games.algeria.decisions import Ask
from gcwsim.games.algeria.notes import MOST_COUNT
from gcwsim.games.algeria.play.forces import first_kind, headcount, kinds_in, like, one, total
from gcwsim.games.algeria.play.modifiers import (
    border_modifier,
    crossing_modifier,
    is_intimidation,
    patrol_modifier,
    urban_multiplier,
)
from gcwsim.games.algeria.play.options import (
    destinations,
    everyone,
    exposed_areas,
    free_air,
    free_to_step,
    helpers,
    is_fln_mission,
)
from gcwsim.games.algeria.play.task_force import can_muster, free_helicopters, ready, ready_anywhere
from gcwsim.games.algeria.players.features.areas import (
    NO,
    YES,
    area_slot,
    arrival,
    aside_slot,
    control_change,
    moment,
    still_moment,
    traits,
)
from gcwsim.games.algeria.players.features.memory import GameMind, Lures, is_stale, part_slot
from gcwsim.games.algeria.players.fln_mission_worths import (
    SORTIES_FEARED,
    agitation_modifier,
    chance_lost,
    local_danger,
)
from gcwsim.games.algeria.players.odds import MEAN_D6, aim, mean_hits, mission_odds, outshoots
from gcwsim.games.algeria.players.worths import allows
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

CLOSED: tuple[float, ...] = (0.0,) * 5


@apart
def prospect(
    game: State, mind: GameMind, mission: int, area: int, kind: int, others: int
) -> tuple[float, ...]:
    """What a mission brings: PSP, other gains, the chance of a setback, and that of an @."""
    rules, odds, unit = game.rules, game.odds, one(game, kind)
    if mission == Mission.MOVE:
        return _best_move(game, mind, area, kind)
    if is_intimidation(game, mission):
        return _intimidation(game, area, unit)
    team = unit + (others & helpers(game, mission, kind))
    if mission == Mission.HARASS:
        weakest = first_kind(game, everyone(game, area) & rules.government)
        for target in each(kinds_in(game, everyone(game, area) & rules.government)):
            weakest = target if rules.firepower[target] < rules.firepower[weakest] else weakest
        return _exchange(game, area, team, weakest)
    modifier = (
        patrol_modifier(game, area) if mission == Mission.RAID else agitation_modifier(game, area)
    )
    roll = mission_odds(
        game,
        mission,
        area,
        team,
        modifier + (headcount(game, team) - 1) * rules.missions.assistance,
    )
    gain, other = odds.number[roll] * urban_multiplier(game, area), 0.0
    if mission == Mission.STRIKE:
        unanswered = rules.missions.unanswered_strike_dice * (
            not can_muster(game, Mission.REACT, area)
        )
        gain = (odds.number[roll] + unanswered) * MEAN_D6
    elif mission == Mission.RAID:
        terror = (odds.setback[roll] + odds.triumph[roll]) * (not has(game.position.terror, area))
        gain, other = 2 * terror * rules.adjustment.terror, squashed(gain, 2)
    return squashed(gain, 2), other, odds.setback[roll], odds.triumph[roll]


@kernel
def _intimidation(game: State, area: int, unit: int) -> tuple[float, ...]:
    """The PSP won, the Terror placed, no setback, and the change in control."""
    rules, odds = game.rules, game.odds
    roll = mission_odds(game, Mission.INTIMIDATION, area, unit, patrol_modifier(game, area))
    cowed = min(odds.number[roll], headcount(game, game.position.force[0, area] & rules.algerians))
    terror = min(odds.setback[roll] + odds.triumph[roll], 1.0) * (
        not has(game.position.terror, area)
    )
    control = -min(cowed, 1.0) * control_change(game, GOVERNMENT, area, -1)
    return squashed(cowed + 2 * terror * rules.adjustment.terror, 2), terror, 0.0, control


@apart
def _exchange(game: State, area: int, team: int, target: int) -> tuple[float, ...]:
    """A Harass: the PSP won, the chance to neutralize, the hits taken, and that of being so."""
    rules, fighting = game.rules, team + one(game, target)
    air = min(free_air(game, Mission.HARASS, area), SORTIES_FEARED)
    own = aim(game, FLN, Mission.HARASS, area, fighting, total(game, team, rules.firepower), 0)
    enemy = aim(
        game, GOVERNMENT, Mission.HARASS, area, fighting, (rules.firepower[target] + 1) // 2, air
    )
    scores = like(game, target) != Kind.POLICE or not rules.combat.mobile_hits_only
    gain = mean_hits(game, own, MOST_COUNT) * rules.combat.hit_award * scores
    taken = mean_hits(game, enemy, headcount(game, team))
    return (
        squashed(gain, 2),
        outshoots(game, own, enemy),
        squashed(taken, 1),
        outshoots(game, enemy, own),
    )


@apart
def _best_move(game: State, mind: GameMind, area: int, kind: int) -> tuple[float, ...]:
    """The best that any destination offers for missions and for control, and its risks."""
    position, rules, known = game.position, game.rules, _lures(game, mind, kind, area)
    areas, scope, control, least_lost = destinations(game, area) & rules.map.algeria, 0.0, 0.0, 1.0
    for to_area in each(areas & ~known.areas):
        lost = chance_lost(
            game, kind, to_area, border_modifier(game) * has(position.independent, area)
        )
        sort = rules.agitators if like(game, kind) == Kind.CADRE else rules.raiders
        is_open = position.force[0, to_area] & sort == 0 and not has(position.remote, to_area)
        is_safe = is_open and not ready(game, to_area)
        gain = control_change(game, FLN, to_area, rules.control_count[kind])
        write(
            known.figures, to_area, ((1 - lost) * (is_open + is_safe) / 2, (1 - lost) * gain, lost)
        )
    known.areas |= areas
    for to_area in each(areas):
        scope = max(scope, known.figures[to_area, 0])
        control = max(control, known.figures[to_area, 1])
        least_lost = min(least_lost, known.figures[to_area, 2])
    return scope, control, least_lost, control_change(game, FLN, area, -rules.control_count[kind])


@inlined
def _lures(game: State, mind: GameMind, kind: int, area: int) -> Lures:
    is_abroad = has(game.position.independent, area)
    known = mind.lures[int(is_abroad), like(game, kind) - Kind.CADRE]
    occasion = (game.dice.epoch << 16 | mind.moves) << 6 | kind
    known.occasion, known.areas = occasion, known.areas * (known.occasion == occasion)
    return known


@apart
def _threat(game: State) -> tuple[float, ...]:
    """The elite brigades that could fly in, and how many targets they have already."""
    position, rules = game.position, game.rules
    lifts = min(
        headcount(game, ready_anywhere(game) & rules.elites),
        free_helicopters(game) // max(rules.helicopters.elite, 1),
    )
    waiting = headcount(game, position.in_pile[Box.OPS] & rules.fln)
    targets = size(exposed_areas(game))
    return (
        squashed(lifts, 2),
        lifts / (lifts + targets + 1),
        squashed(waiting, 5),
        squashed(position.stock[Stock.AP] - waiting, 3),
    )


@apart
def weigh_step(game: State, mind: GameMind, kind: int, area: int) -> None:
    rules, picked, unit = game.rules, game.position.picked, one(game, kind)
    consider(mind, FLN, Ask.STEP_UP, still_moment(game, mind) + _threat(game) + traits(game, kind))
    weigh_as_nothing(mind, NO)
    others = free_to_step(game, area) - unit
    intimidates = rules.intimidation.replaces_raid
    speech = Mission.RAID if unit & rules.raiders and not intimidates else Mission.PROPAGANDA
    fight = Mission.HARASS if unit & rules.raiders else Mission.STRIKE
    front = others & rules.fronts
    leader = first_kind(game, front) if front and unit & rules.cadres else kind
    company = (
        squashed(
            headcount(game, picked & (rules.raiders if unit & rules.raiders else rules.agitators)),
            1,
        ),
        squashed(headcount(game, picked), 2),
        squashed(headcount(game, (others - picked) & rules.cadres), 1),
        local_danger(game, area, kind),
        control_change(game, FLN, area, -rules.control_count[kind]),
    )
    missions = (
        _if_open(game, mind, speech, area, kind, picked)
        + _if_open(game, mind, fight, area, leader, picked if leader == kind else picked + unit)
        + _if_open(game, mind, Mission.MOVE, area, kind, 0)
        + (_if_open(game, mind, Mission.INTIMIDATION, area, kind, 0) if intimidates else CLOSED)
    )
    costs = rules.mission_cost
    prices = min(costs[speech] / 4, 3.0) - 0.25, min(costs[fight] / 4, 3.0) * missions[5]
    has_mission = missions[0] or missions[5] or missions[10] or missions[15]
    if has_mission or (picked | others) & rules.faileks:
        weigh(mind, YES, area_slot(game, mind, FLN, area), company + missions + prices)


@apart
def _if_open(
    game: State, mind: GameMind, mission: int, area: int, kind: int, others: int
) -> tuple[float, ...]:
    if allows(game.fln.forbidden, mission) and is_fln_mission(game, mission, area, one(game, kind)):
        return (1.0, *prospect(game, mind, mission, area, kind, others))
    return CLOSED


@apart
def weigh_missions(game: State, mind: GameMind) -> None:
    """It never defers, which would only let the Government Flush its waiting units."""
    seam = game.seam
    consider(mind, FLN, Ask.FLN_MISSION, moment(game) + _threat(game))
    weigh_as_nothing(mind, 0)
    for option in range(1, seam.option_count):
        mission, area = seam.options[option, 0], seam.options[option, 1]
        if mission == DEFER or not allows(game.fln.forbidden, mission):
            continue
        kind, place = seam.options[option, 2], area_slot(game, mind, FLN, area)
        slot = part_slot(FLN, area, 4 * mission + like(game, kind) - Kind.CADRE)
        facts = mind.moves * (mission == Mission.MOVE)
        if mission == Mission.STRIKE:
            facts = can_muster(game, Mission.REACT, area)
        if is_stale(mind, slot, place, facts << 6 | kind):
            _note_mission(game, mind, slot, place, mission, area, kind)
        weigh_parts(mind, option, QUESTION, slot)


@apart
def _note_mission(
    game: State, mind: GameMind, slot: int, place: int, mission: int, area: int, kind: int
) -> None:
    rules, position, cost = game.rules, game.position, game.rules.mission_cost[mission]
    others = (position.units[area, Box.OPS] & rules.fln) - one(game, kind)
    gain, other, setback, triumph = prospect(game, mind, mission, area, kind, others)
    moves, fights = 1.0 * (mission == Mission.MOVE), 1.0 * (mission == Mission.HARASS)
    rolls = 1 - moves - fights
    features = (
        mission == Mission.PROPAGANDA,
        mission == Mission.STRIKE,
        mission == Mission.RAID,
        moves,
        fights,
        *(rolls * gain, rolls * other, rolls * setback, rolls * triumph),
        *(moves * gain, moves * other, moves * setback, moves * triumph),
        *(fights * gain, fights * other, fights * setback, fights * triumph),
        squashed(cost, 2),
        like(game, kind) >= Kind.FAILEK,
        like(game, kind) == Kind.CADRE,
        others & rules.agitators > 0,
        has(position.done[Mission.PROPAGANDA], area),
        local_danger(game, area, kind),
        min(cost / 4, 8.0),
        is_intimidation(game, mission),
    )
    note_part(mind, slot, place, 0, features)


@apart
def weigh_joining(game: State, mind: GameMind, mission: int, area: int, kind: int) -> None:
    rules, team = game.rules, game.position.engaged[0]
    leader = first_kind(game, team & (rules.fronts | rules.faileks) or team)
    others = team - one(game, leader)
    missions = (
        mission == Mission.STRIKE,
        mission == Mission.RAID,
        squashed(headcount(game, team), 2),
    )
    consider(mind, FLN, Ask.JOIN, moment(game) + traits(game, kind) + missions)
    weigh_as_nothing(mind, NO)
    a, b = (
        prospect(game, mind, mission, area, leader, others),
        prospect(game, mind, mission, area, leader, others + one(game, kind)),
    )
    changes = 4 * (b[0] - a[0]), 4 * (b[1] - a[1]), 4 * (b[2] - a[2]), 4 * (b[3] - a[3])
    weigh(
        mind, YES, aside_slot(game, mind, FLN, area), (*changes, *b, local_danger(game, area, kind))
    )


@apart
def weigh_destinations(game: State, mind: GameMind, kind: int, area: int) -> None:
    mind.moves = (mind.moves + 1) % 2**16
    consider(mind, FLN, Ask.MOVE, moment(game) + traits(game, kind))
    for option in range(game.seam.option_count):
        to_area = game.seam.options[option, 0]
        risks = (
            chance_lost(game, kind, to_area, crossing_modifier(game, area, to_area)),
            local_danger(game, to_area, kind),
        )
        weigh(
            mind,
            option,
            aside_slot(game, mind, FLN, to_area),
            risks + arrival(game, FLN, kind, to_area),
        )


@apart
def weigh_targets(game: State, mind: GameMind, area: int) -> None:
    seam = game.seam
    consider(mind, FLN, Ask.TARGET, moment(game))
    for option in range(seam.option_count):
        kind, box, neutralized = (
            seam.options[option, 0],
            seam.options[option, 2],
            seam.options[option, 3],
        )
        silenced = control_change(
            game, GOVERNMENT, area, -game.rules.control_count[kind] * (not neutralized)
        )
        state = 1.0 * neutralized, 1.0 * (box != Box.OC), silenced
        weigh(
            mind,
            option,
            aside_slot(game, mind, FLN, area),
            _exchange(game, area, game.position.engaged[0], kind) + state + traits(game, kind),
        )
