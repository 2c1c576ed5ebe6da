"""What the Government's missions would bring, who goes on them, and their air support."""

from gcwsim.engine.bits import has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Mission, Stock
from gcwsim.games.algeria.decisions import Ask
from gcwsim.games.algeria.notes import MOST_COUNT
from gcwsim.games.algeria.play.forces import first_unit, headcount, like, one, total
from gcwsim.games.algeria.play.modifiers import police_in
from gcwsim.games.algeria.play.options import everyone, exposed, exposed_areas
from gcwsim.games.algeria.play.task_force import (
    any_may_combine,
    can_muster,
    free_helicopters,
    lift_cost,
    needs_leader,
    ready,
    ready_anywhere,
)
from gcwsim.games.algeria.players.features.areas import (
    NO,
    YES,
    aside_slot,
    control_change,
    may_pay,
    moment,
    price_of,
)
from gcwsim.games.algeria.players.features.memory import GameMind
from gcwsim.games.algeria.players.government_groups import local_group
from gcwsim.games.algeria.players.odds import MEAN_D6, aim, mean_hits, mission_odds, outshoots
from gcwsim.games.algeria.players.worths import allows, hunt_odds
from gcwsim.games.algeria.state import State
from gcwsim.players.mind import NOWHERE
from gcwsim.players.network import consider, squashed, weigh, weigh_as_nothing

NO_HUNT: tuple[float, ...] = (0.0,) * 5
MOST_FLOWN = 3


@apart
def hunt(game: State, area: int, prey: int, force: int, contact: int) -> tuple[float, ...]:
    """A Flush, or a React if `contact` is NONE: its chance, hits, PSP each way and neutralizing."""
    if not force or not prey:
        return NO_HUNT
    caught, hits, points, taken, swing = hunt_odds(game, area, prey, force, contact)
    return (
        caught,
        squashed(caught * hits, 1),
        squashed(caught * hits * points, 2),
        squashed(caught * taken, 0.5),
        squashed(caught * swing, 0.5),
    )


@apart
def likely_hunt(game: State, mission: int, area: int, prey: int, elites: int) -> tuple[float, ...]:
    """By those on the spot, or else by one of the `elites`, flown in."""
    rules, force, bonus = game.rules, local_group(game, area), 0
    if not force and elites and rules.helicopters.elite <= free_helicopters(game):
        force, bonus = first_unit(game, elites), rules.helicopters.contact
    contact = NONE if mission == Mission.REACT else total(game, force, rules.contact_rating) + bonus
    return hunt(game, area, prey, force, contact)


@apart
def reserves_of(game: State, elites: int) -> tuple[float, ...]:
    position = game.position
    return (
        squashed(headcount(game, elites), 2),
        squashed(size(exposed_areas(game)), 4),
        squashed(size(position.occupied[FLN, Box.OPS]), 3),
        squashed(position.stock[Stock.AIR] - position.air_used, 3),
    )


@apart
def group_hunt(game: State, area: int, prey: int, elites: int) -> tuple[float, ...]:
    """A Flush by those on the spot, with all the `elites` that could fly in, up to three."""
    rules, force = game.rules, local_group(game, area)
    if needs_leader(game, Mission.FLUSH) and not can_muster(game, Mission.FLUSH, area):
        return NO_HUNT
    if not any_may_combine(game, area) and elites:
        force &= rules.elites
    lifts, bonus = min(free_helicopters(game) // max(rules.helicopters.elite, 1), MOST_FLOWN), 0
    elites = elites - (ready(game, area) & rules.elites) & rules.airmobile
    while lifts and elites:
        unit = first_unit(game, elites)
        force, elites, lifts = force + unit, elites - unit, lifts - 1
        bonus += rules.helicopters.contact
    force = force or local_group(game, area)
    return hunt(game, area, prey, force, total(game, force, rules.contact_rating) + bonus)


@apart
def pacification(game: State, mission: int, area: int, elites: int) -> tuple[float, ...]:
    """PSP for each side, Terror, and what is silenced, with the change in control from that."""
    rules, position, odds = game.rules, game.position, game.odds
    is_calm, enemy = not has(position.terror, area), position.force[0, area]
    if mission == Mission.RESETTLEMENT:
        front = everyone(game, area) & rules.fronts > 0
        gain = front * rules.combat.demotion_loss - rules.missions.resettlement_dice * MEAN_D6
        return squashed(gain, 2), -0.5 * front, 1.0, 1.0 * front, 0.0, 0.0
    elites *= mission == Mission.SUPPRESSION
    modifier = position.amnesty + headcount(game, elites) * rules.missions.assistance
    roll = mission_odds(game, mission, area, elites + police_in(game, area), modifier)
    marked, triumph = min(odds.setback[roll] + odds.triumph[roll], 1.0), odds.triumph[roll]
    if mission == Mission.CIVIL_AFFAIRS:
        return squashed(odds.number[roll], 2), 0.0, -marked * (not is_calm), 0.0, 0.0, 0.0
    backlash = odds.setback[roll] * rules.missions.backlash_dice * MEAN_D6
    agitators = total(game, enemy & rules.agitators, rules.control_count)
    raiders = min(odds.number[roll], 1.0 * headcount(game, enemy & rules.raiders))
    control = triumph * control_change(game, FLN, area, -agitators - int(raiders))
    return (
        0.0,
        squashed(backlash, 1),
        marked * is_calm,
        squashed(triumph * agitators, 1),
        squashed(raiders, 1),
        control,
    )


@apart
def weigh_react(game: State, mind: GameMind, mission: int, area: int) -> None:
    rules, position = game.rules, game.position
    elites, prey = ready_anywhere(game) & rules.elites, position.engaged[0] + position.engaged[1]
    spared = rules.missions.unanswered_strike_dice * (mission == Mission.STRIKE)
    stakes = (
        squashed(spared, 1),
        squashed(rules.mission_cost[Mission.REACT], 1),
        mission == Mission.MOVE,
    )
    consider(mind, GOVERNMENT, Ask.REACT, moment(game) + reserves_of(game, elites) + stakes)
    weigh_as_nothing(mind, NO)
    cost = rules.mission_cost[Mission.REACT]
    if allows(game.government.forbidden, Mission.REACT) and may_pay(game, cost):
        now = likely_hunt(game, Mission.REACT, area, prey, elites)
        later = likely_hunt(game, Mission.FLUSH, area, exposed(game, area), elites)
        weigh(
            mind, YES, aside_slot(game, mind, GOVERNMENT, area), now + later + price_of(game, cost)
        )


@apart
def weigh_members(game: State, mind: GameMind, mission: int, area: int) -> None:
    rules, position, seam, force = game.rules, game.position, game.seam, game.position.task_force
    prey = (
        position.engaged[0] + position.engaged[1]
        if mission == Mission.REACT
        else exposed(game, area)
    )
    flushing, suppressing = mission == Mission.FLUSH, mission == Mission.SUPPRESSION
    before = (
        NO_HUNT
        if suppressing
        else hunt(game, area, prey, force, position.contact if flushing else NONE)
    )
    stage = flushing, suppressing, squashed(headcount(game, force), 1)
    reserves = reserves_of(game, ready_anywhere(game) & rules.elites)
    consider(mind, GOVERNMENT, Ask.ENLIST, moment(game) + reserves + stage + before)
    tried, gains = NONE, NO_HUNT
    for option in range(seam.option_count):
        kind, home, airmobile = (
            seam.options[option, 0],
            seam.options[option, 1],
            seam.options[option, 3],
        )
        if kind == NONE:
            # A Suppression was weighed with all the elite brigades there, so they all go.
            if not suppressing:
                weigh_as_nothing(mind, option)
            continue
        if airmobile and home == area and not flushing:
            continue
        if 2 * kind + airmobile != tried:
            tried = 2 * kind + airmobile
            gains = _what_one_adds(game, mission, area, prey, kind, airmobile, before)
        counted, flies_in = rules.control_count[kind], home != area
        costs = (
            squashed(airmobile * lift_cost(game, kind), 1),
            flies_in * control_change(game, GOVERNMENT, home, -counted),
            flies_in * control_change(game, GOVERNMENT, area, counted),
            flies_in * (exposed(game, home) > 0),
            seam.options[option, 2] == Box.PTL and position.units[home, Box.OPS] & rules.fln > 0,
            like(game, kind) == Kind.ELITE,
            squashed(rules.firepower[kind], 8),
        )
        weigh(mind, option, NOWHERE, gains + costs)


@apart
def _what_one_adds(
    game: State,
    mission: int,
    area: int,
    prey: int,
    kind: int,
    airmobile: int,
    before: tuple[float, ...],
) -> tuple[float, ...]:
    rules, position = game.rules, game.position
    force = position.task_force + one(game, kind)
    if mission == Mission.SUPPRESSION:
        a, b = (
            pacification(game, mission, area, position.task_force),
            pacification(game, mission, area, force),
        )
        return (
            b[2] - a[2],
            2 * (b[3] - a[3]),
            2 * (a[5] - b[5]),
            2 * (b[1] - a[1]),
            2 * (b[4] - a[4]),
        )
    contact = position.contact + rules.contact_rating[kind] + airmobile * rules.helicopters.contact
    a, b = before, hunt(game, area, prey, force, contact if mission == Mission.FLUSH else NONE)
    return (
        2 * (b[0] - a[0]),
        3 * (b[1] - a[1]),
        3 * (b[2] - a[2]),
        3 * (b[3] - a[3]),
        2 * (b[4] - a[4]),
    )


@apart
def weigh_air(game: State, mind: GameMind, mission: int, area: int, firepower: int) -> None:
    rules, position = game.rules, game.position
    prey, available = position.engaged[0] + position.engaged[1], game.seam.option_count - 1
    consider(mind, GOVERNMENT, Ask.AIR, reserves_of(game, ready_anywhere(game) & rules.elites))
    leaders, fighting = (
        headcount(game, prey & (rules.fronts | rules.faileks)),
        prey + position.task_force,
    )
    enemy = aim(game, FLN, mission, area, fighting, total(game, prey, rules.firepower), 0)
    for air in range(min(available, MOST_COUNT) + 1):
        own = aim(game, GOVERNMENT, mission, area, fighting, firepower, air)
        hits, on_leaders = (
            mean_hits(game, own, headcount(game, prey) + leaders),
            mean_hits(game, own, 2 * leaders),
        )
        winning = outshoots(game, own, enemy), 2 * outshoots(game, enemy, own)
        weigh(mind, air, NOWHERE, (hits, on_leaders, *winning, air / 4, air / available))
