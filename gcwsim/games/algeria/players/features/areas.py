"""Areas, units and the moment, as every kind of decision describes them."""

from gcwsim.engine.bits import each, has, lowest, size
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.modifiers import naming
from gcwsim.engine.vectors import write
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Mission, Stock
from gcwsim.games.algeria.play.forces import count, first_kind, headcount, like, one, total
from gcwsim.games.algeria.play.modifiers import (
    contact_modifier,
    is_outright,
    police_contact,
    police_in,
    urban_multiplier,
)
from gcwsim.games.algeria.play.options import (
    everyone,
    exposed,
    hidden_in,
    police_areas,
    police_mission_areas,
)
from gcwsim.games.algeria.play.task_force import free_helicopters, ready
from gcwsim.games.algeria.players.features.memory import GameMind
from gcwsim.games.algeria.players.fln_building import area_income
from gcwsim.games.algeria.players.fln_mission_worths import agitation_modifier
from gcwsim.games.algeria.players.odds import control_gain, mission_odds
from gcwsim.games.algeria.players.worths import chance, outlasts_penalties, prize_in
from gcwsim.games.algeria.state import State
from gcwsim.players.mind import MOST_KINDS
from gcwsim.players.network import note_listed_place, squashed
from gcwsim.rules.limits import MAX_REGIONS

NO, YES = 0, 1
MOST_PRIZED = 3.0
"""How many areas' worth a house rule can make one seem. Features should stay near 1."""


@inlined
def aside_slot(game: State, mind: GameMind, side: int, area: int) -> int:
    """As `area_slot`, for a decision that interrupts a series, whose slots it leaves alone."""
    return _noted(game, mind, side, area, (2 + side) * MAX_REGIONS + area)


@inlined
def area_slot(game: State, mind: GameMind, side: int, area: int) -> int:
    """The slot that describes an area. It is noted afresh only if the area has changed."""
    return _noted(game, mind, side, area, noted_slot(side, area))


@inlined
def noted_slot(side: int, area: int) -> int:
    """As `area_slot`, once that has been called for the area in the decision in hand."""
    return side * MAX_REGIONS + area


@inlined
def _noted(game: State, mind: GameMind, side: int, area: int, slot: int) -> int:
    position, seen = game.position, mind.sightings[area]
    occasion = game.dice.epoch << 2 | 2 * has(position.terror, area) + has(position.remote, area)
    active, neutralized = position.force[0, area], position.force[1, area]
    hidden, in_ops = position.units[area, Box.UG], position.units[area, Box.OPS]
    on_patrol = position.units[area, Box.PTL]
    changes = seen.occasion ^ occasion | seen.active ^ active | seen.neutralized ^ neutralized
    if seldom(changes | seen.hidden ^ hidden | seen.in_ops ^ in_ops | seen.on_patrol ^ on_patrol):
        seen.occasion, seen.active, seen.neutralized = occasion, active, neutralized
        seen.hidden, seen.in_ops, seen.on_patrol = hidden, in_ops, on_patrol
        _look_at(game, mind, area)
    stamp = seen.version << 7 | mind.network
    if seldom(mind.stamps[slot] != stamp):
        mind.stamps[slot] = stamp
        note_listed_place(mind, slot, mind.area_features, side * MAX_REGIONS + area)
    return slot


@apart
def _look_at(game: State, mind: GameMind, area: int) -> None:
    """For both sides, whose features differ only in which count is their own."""
    rules, position, odds = game.rules, game.position, game.odds
    units, hunters = position.force[0, area], ready(game, area)
    is_settled = has(rules.map.algeria & ~position.remote, area)
    roll = mission_odds(game, Mission.PROPAGANDA, area, 0, agitation_modifier(game, area))
    voice = odds.number[roll] * urban_multiplier(game, area) * is_settled
    found = chance_found(game, area, 0)
    ground = (
        has(rules.map.urban, area),
        is_settled,
        not has(rules.map.algeria, area),
        has(position.terror, area),
    )
    forces = (
        police_in(game, area) > 0,
        squashed(headcount(game, position.units[area, Box.PTL]), 1),
        squashed(total(game, hunters, rules.contact_rating), 2),
        squashed(headcount(game, hunters & rules.elites), 1),
        everyone(game, area) & rules.divisions > 0,
        units & rules.fronts > 0,
        squashed(headcount(game, units & rules.cadres), 1),
        squashed(headcount(game, units & rules.raiders), 1),
        position.force[1, area] & rules.fronts > 0,
        position.force[1, area] & rules.mobile_fln > 0,
        squashed(headcount(game, exposed(game, area)), 1),
        squashed(area_income(game, area), 2),
        squashed(voice, 1.5),
        squashed(voice, 1.5) * (units & rules.agitators > 0),
        odds.setback[roll],
        found,
        found * (units & rules.fronts > 0),
        squashed(headcount(game, hidden_in(game, area)), 2),
    )
    mind.notings += 1
    mind.sightings[area].version = mind.notings
    government, fln = position.strength[GOVERNMENT, area], position.strength[FLN, area]
    write(mind.area_features, area, ground + _counts(game, government, fln) + forces)
    write(mind.area_features, MAX_REGIONS + area, ground + _counts(game, fln, government) + forces)


@inlined
def _counts(game: State, own: int, enemy: int) -> tuple[float, ...]:
    edges = edge(game, own, enemy), edge(game, own, enemy + 1)
    return (squashed(own, 3), squashed(enemy, 3), own == 0, enemy == 0, *edges)


@inlined
def chance_found(game: State, area: int, added: int) -> float:
    """That one Intelligence finds a hidden unit, with so much added to the Police's contact."""
    hidden = hidden_in(game, area)
    if not hidden or not (added or police_in(game, area)):
        return 0.0
    contact = police_contact(game, area) + added
    return chance(contact - contact_modifier(game, area, first_kind(game, hidden), contact, Box.UG))


@inlined
def stakeout(game: State, kind: int, area: int) -> tuple[float, ...]:
    """What one more unit of Police adds to Intelligence: at all, and against a Front."""
    if not one(game, kind) & game.rules.police:
        return 0.0, 0.0
    adds = game.rules.missions.police_contact_adds_up or not police_in(game, area)
    more = chance_found(game, area, game.rules.contact_rating[kind] * adds)
    gain = 3 * (more - chance_found(game, area, 0))
    return gain, gain * (everyone(game, area) & game.rules.fronts > 0)


@inlined
def edge(game: State, own: int, enemy: int) -> int:
    """1 if these counts give a side control, -1 if they give it to the enemy, and else 0."""
    wins = (own > enemy) & is_outright(game, own, enemy)
    return int(wins) - int((enemy > own) & is_outright(game, enemy, own))


@inlined
def control_change(game: State, side: int, area: int, added: int) -> float:
    """What a change in its count does to a side's `edge`."""
    own, enemy = game.position.strength[side, area], game.position.strength[1 - side, area]
    change = edge(game, own + added, enemy) - edge(game, own, enemy)
    change *= has(game.rules.map.algeria, area)
    if not seldom(game.rules.house_rules.has_prizes):
        return 1.0 * change
    prize = prize_in(game, area) * game.rules.adjustment.control_divisor
    return change * min(max(1 + prize, 0.0), MOST_PRIZED)


@inlined
def arrival(game: State, side: int, kind: int, area: int) -> tuple[float, ...]:
    """What one more unit does for control, and how many of its sort are there already."""
    rules, position, usual = game.rules, game.position, like(game, kind)
    own, enemy = position.strength[side, area], position.strength[1 - side, area]
    there = position.force[0, area]
    fellows = count(game, there, usual) + (count(game, there, kind) if kind != usual else 0)
    is_settled = has(rules.map.algeria & ~position.remote, area)
    is_agitator = one(game, kind) & rules.agitators > 0
    opens = there & (rules.agitators if is_agitator else rules.all_of[usual]) == 0
    return (
        control_change(game, side, area, rules.control_count[kind]),
        edge(game, own + rules.control_count[kind], enemy + 1) - edge(game, own, enemy + 1),
        control_gain(game, own, enemy, 1),
        squashed(fellows, 1),
        1.0 * (opens and is_settled),
    )


@apart
def traits(game: State, kind: int) -> tuple[float, ...]:
    """What a unit of this kind can do."""
    rules, unit, modifiers, named = game.rules, one(game, kind), game.rules.modifiers, 0
    for number in each(naming(game, kind)):
        named += modifiers.die[number] + modifiers.shift[number]
    return (
        squashed(rules.control_count[kind] - 1, 2),
        squashed(rules.firepower[kind], 8),
        (rules.contact_rating[kind] + min(rules.evasion[kind], 6)) / 6
        if unit & rules.fln
        else squashed(rules.contact_rating[kind], 2),
        squashed(rules.upkeep[kind], 100),
        1.0 * (unit & (rules.elites | rules.cadres) > 0),
        1.0 * (unit & (rules.police | rules.fronts) > 0),
        1.0 * (unit & (rules.divisions | rules.faileks) > 0),
        squashed(named, 2),
    )


@kernel
def civil_affairs_left(game: State) -> float:
    """The PSP that the Police can still expect to take from the FLN this turn."""
    areas = police_mission_areas(game, Mission.CIVIL_AFFAIRS) & police_areas(game, Box.PTL)
    if not areas:
        return 0.0
    roll = mission_odds(game, Mission.CIVIL_AFFAIRS, lowest(areas), 0, game.position.amnesty)
    cost, funds = (
        game.rules.mission_cost[Mission.CIVIL_AFFAIRS],
        game.position.score[GOVERNMENT] - 1,
    )
    return game.odds.number[roll] * min(size(areas), funds // cost if cost else MAX_REGIONS)


@kernel
def psl_to_spare(game: State) -> int:
    """The Government's, less what will be taken from it before it can act in the next turn."""
    return max(game.position.score[GOVERNMENT] + 1 - outlasts_penalties(game), 0)


@kernel
def may_pay(game: State, cost: int) -> bool:
    """Whether the Government would outlast the penalties that are due, if it can at all."""
    spare, control = (
        game.position.score[GOVERNMENT] - outlasts_penalties(game),
        game.position.control,
    )
    award = size(control[GOVERNMENT]) * game.rules.adjustment.together
    return not cost or cost <= spare or spare + award < 0


@inlined
def price_of(game: State, cost: float) -> tuple[float, ...]:
    """Of PSP: it grows with the cost however high that is, and as the PSL runs out."""
    return min(cost / 4, 8.0), min(4 * cost / (psl_to_spare(game) + 1), 4.0)


@apart
def moment(game: State) -> tuple[float, ...]:
    """What may have changed since the turn began."""
    position = game.position
    # Within a combat, a PSL can stand below 0 until all its points are in.
    government, fln = max(position.score[GOVERNMENT], 0), max(position.score[FLN], 0)
    return (
        government / 50 - 1,
        8 / (psl_to_spare(game) + 8),
        squashed(government - game.rules.psl.low - 0.5, 4),
        fln / 50 - 1,
        8 / (fln + 8),
        squashed(fln - civil_affairs_left(game), 4),
        squashed(position.stock[Stock.AP], 4),
        squashed(free_helicopters(game), 2),
        squashed(position.amnesty, 1),
    )


@inlined
def still_moment(game: State, mind: GameMind) -> tuple[float, ...]:
    """`moment`, in a step whose decisions cannot change it."""
    step, kept = game.dice.epoch * MOST_KINDS + game.seam.kind, mind.moment
    if seldom(mind.step != step):
        mind.step = step
        write(kept, 0, moment(game))
    of_government = kept[0, 0], kept[0, 1], kept[0, 2]
    return (*of_government, kept[0, 3], kept[0, 4], kept[0, 5], kept[0, 6], kept[0, 7], kept[0, 8])


@inlined
def duties(game: State, kind: int, area: int) -> tuple[float, ...]:
    """What a Government unit could do against the FLN there: suppress it, hunt it, or patrol."""
    rules, enemy = game.rules, game.position.force[0, area] & game.rules.fln
    if not enemy:
        return 0.0, 0.0, 0.0, 0.0, 0.0
    unit, is_urban = one(game, kind), has(rules.map.urban, area)
    speaks = enemy & rules.agitators > 0 and not has(game.position.remote, area)
    can_suppress = unit & rules.elites > 0 and police_in(game, area) > 0 and not game.position.slow
    silenced = squashed(total(game, can_suppress * enemy & rules.agitators, rules.control_count), 3)
    is_first = unit & rules.army > 0 and not ready(game, area)
    prey = is_first * squashed(headcount(game, enemy), 2)
    return (
        silenced,
        silenced * is_urban,
        prey,
        prey * squashed(rules.firepower[kind], 8),
        1.0 * speaks,
    )
