"""The Government's operations: its missions, who goes on them, and their air support."""

from gcwsim.engine.bits import each, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Kind, Mission, Stock
from gcwsim.games.algeria.decisions import Ask
from gcwsim.games.algeria.notes import MOST_COUNT
from gcwsim.games.algeria.play.forces import first_kind, first_unit, headcount, like, one, total
from gcwsim.games.algeria.play.modifiers import contact_modifier, police_contact, police_in
from gcwsim.games.algeria.play.options import everyone, exposed, exposed_areas
from gcwsim.games.algeria.play.task_force import free_helicopters, lift_cost, ready
from gcwsim.games.algeria.players.features.areas import (
    NO,
    YES,
    area_slot,
    control_change,
    moment,
    psl_to_spare,
)
from gcwsim.games.algeria.players.features.memory import GameMind
from gcwsim.games.algeria.players.government_groups import local_group
from gcwsim.games.algeria.players.odds import MEAN_D6, aim, mean_hits, mission_odds, outshoots
from gcwsim.games.algeria.players.worths import allows, chance, hunt_odds
from gcwsim.games.algeria.state import NEUTRALIZED, State
from gcwsim.players.mind import NOWHERE
from gcwsim.players.network import consider, squashed, weigh, weigh_as_nothing

NO_HUNT: tuple[float, ...] = (0.0,) * 5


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


@kernel
def _hunters(game: State) -> int:
    """All the units that can still act."""
    occupied, force = game.position.occupied, 0
    for area in each(occupied[GOVERNMENT, Box.OPS] | occupied[GOVERNMENT, Box.PTL]):
        force += ready(game, area)
    return force


@apart
def _likely_hunt(game: State, mission: int, area: int, prey: int, elites: int) -> tuple[float, ...]:
    """By those on the spot, or else by one of the `elites`, flown in."""
    rules, force, bonus = game.rules, local_group(game, area), 0
    if not force and elites and rules.helicopters.elite <= free_helicopters(game):
        force, bonus = first_unit(game, elites), rules.helicopters.contact
    contact = NONE if mission == Mission.REACT else total(game, force, rules.contact_rating) + bonus
    return hunt(game, area, prey, force, contact)


@inlined
def _discounted(features: tuple[float, ...], share: float) -> tuple[float, ...]:
    """Those of a `hunt` that comes about only that `share` of the time."""
    caught, hits, points, taken, swing = features
    return share * caught, share * hits, share * points, share * taken, share * swing


@apart
def _reserves(game: State, elites: int) -> tuple[float, ...]:
    position = game.position
    return (
        squashed(headcount(game, elites), 2),
        squashed(size(exposed_areas(game)), 4),
        squashed(size(position.occupied[FLN, Box.OPS]), 3),
        squashed(position.stock[Stock.AIR] - position.air_used, 3),
    )


@apart
def weigh_missions(game: State, mind: GameMind) -> None:
    rules, position, seam = game.rules, game.position, game.seam
    elites, score = _hunters(game) & rules.elites, position.score[GOVERNMENT]
    consider(mind, GOVERNMENT, Ask.GOVERNMENT_MISSION, moment(game) + _reserves(game, elites))
    weigh_as_nothing(mind, 0)
    for option in range(1, seam.option_count):
        mission, area = seam.options[option, 0], seam.options[option, 1]
        cost, slot = rules.mission_cost[mission], area_slot(game, mind, GOVERNMENT, area)
        if not allows(game.government.forbidden, mission):
            continue
        deal = (
            mission == Mission.FLUSH,
            mission == Mission.INTELLIGENCE,
            mission == Mission.CIVIL_AFFAIRS,
            mission == Mission.SUPPRESSION,
            squashed(cost, 1),
            cost / max(psl_to_spare(game), 1),
            score > rules.psl.low >= score - cost,
        )
        if mission == Mission.FLUSH:
            weigh(
                mind,
                option,
                slot,
                (*deal, *_likely_hunt(game, mission, area, exposed(game, area), elites), 1.0),
            )
        elif mission == Mission.INTELLIGENCE:
            hidden = position.units[area, Box.UG] + position.units[area, Box.UG + NEUTRALIZED]
            contact = police_contact(game, area)
            found = chance(
                contact - contact_modifier(game, area, first_kind(game, hidden), contact, Box.UG)
            )
            flush = _likely_hunt(game, Mission.FLUSH, area, hidden, elites)
            if flush[0]:
                weigh(mind, option, slot, (*deal, *_discounted(flush, found), found))
        elif mission == Mission.CIVIL_AFFAIRS or everyone(game, area) & rules.fln:
            weigh(
                mind,
                option,
                slot,
                (
                    *deal,
                    *NO_HUNT,
                    0.0,
                    *_pacification(game, mission, area, ready(game, area) & rules.elites),
                ),
            )


@apart
def _pacification(game: State, mission: int, area: int, elites: int) -> tuple[float, ...]:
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
    elites, prey = _hunters(game) & rules.elites, position.engaged[0] + position.engaged[1]
    spared = rules.missions.unanswered_strike_dice * (mission == Mission.STRIKE)
    stakes = (
        squashed(spared, 1),
        squashed(rules.mission_cost[Mission.REACT], 1),
        mission == Mission.MOVE,
    )
    consider(mind, GOVERNMENT, Ask.REACT, moment(game) + _reserves(game, elites) + stakes)
    weigh_as_nothing(mind, NO)
    if allows(game.government.forbidden, Mission.REACT):
        now = _likely_hunt(game, Mission.REACT, area, prey, elites)
        later = _likely_hunt(game, Mission.FLUSH, area, exposed(game, area), elites)
        weigh(mind, YES, area_slot(game, mind, GOVERNMENT, area), now + later)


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
    reserves = _reserves(game, _hunters(game) & rules.elites)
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
            _pacification(game, mission, area, position.task_force),
            _pacification(game, mission, area, force),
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
    consider(mind, GOVERNMENT, Ask.AIR, _reserves(game, _hunters(game) & rules.elites))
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
