"""The whole position in some sixty numbers, for the value network and every decision."""

from gcwsim.engine.bits import each, has, size
from gcwsim.engine.kernel import apart
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Kind, Mission, Order, Stock
from gcwsim.games.algeria.notes import MOST_COUNT
from gcwsim.games.algeria.play.forces import headcount, total
from gcwsim.games.algeria.play.modifiers import column_for, urban_multiplier
from gcwsim.games.algeria.play.options import everyone
from gcwsim.games.algeria.players.features.areas import chance_found, edge, psl_to_spare
from gcwsim.games.algeria.players.fln_building import area_income
from gcwsim.games.algeria.players.fln_mission_worths import agitation_modifier
from gcwsim.games.algeria.players.odds import at, mission_odds
from gcwsim.games.algeria.state import State
from gcwsim.players.mind import Mind
from gcwsim.players.network import note_totals, squashed


@apart
def note_position(game: State, mind: Mind) -> None:
    rules, position = game.rules, game.position
    left = rules.turn_limit - position.turn
    clock = (
        squashed(left, 1) - 1,
        position.turn == 0,
        position.slow,
        position.checks_running * (1 - 2 * position.check_leader) / rules.shorter_game.checks,
        squashed(size(rules.map.algeria), 25) - 0.5,
        position.oas_in_play,
        position.independent != 0,
    )
    note_totals(mind, clock + _race(game) + _forces(game) + _prices(game) + _long_run(game))


@apart
def _race(game: State) -> tuple[float, ...]:
    """How fast each side's PSL would run down, if both went on as they stand."""
    rules, position, odds = game.rules, game.position, game.odds
    government, fln = position.score[GOVERNMENT], position.score[FLN]
    lead = won = voices = strikes = income = affairs = stations = 0.0
    for area in each(rules.map.algeria):
        units = position.force[0, area]
        held = edge(game, position.strength[GOVERNMENT, area], position.strength[FLN, area])
        lead, won = lead + held, won + (held > 0)
        income += area_income(game, area) * (units & rules.fln > 0) * (1 - held) / 2
        if has(position.remote, area):
            continue
        if units & rules.agitators:
            roll = mission_odds(game, Mission.PROPAGANDA, area, 0, agitation_modifier(game, area))
            voices += odds.number[roll] * urban_multiplier(game, area)
            strikes += odds.number[roll] * (units & rules.fronts > 0) * has(rules.map.urban, area)
        if units & rules.police:
            stations += 1
            affairs += odds.number[mission_odds(game, Mission.CIVIL_AFFAIRS, area, 0, 0)]
    abroad = 0
    for country in each(position.independent if rules.adjustment.pays_abroad else 0):
        abroad += total(game, everyone(game, country) & rules.mobile_fln, rules.firepower)
    scars = size(position.terror | position.resettled) * rules.adjustment.terror
    control, army = (
        lead / rules.adjustment.control_divisor,
        abroad // rules.adjustment.abroad_divisor,
    )
    outlay = stations * rules.mission_cost[Mission.CIVIL_AFFAIRS] + scars - max(control, 0.0)
    drain = affairs - voices - army + min(control, 0.0)
    government_turns, fln_turns = government / (max(outlay, 0.0) + 3), fln / (max(drain, 0.0) + 3)
    return (
        government / 50 - 1,
        10 / (government + 10),
        squashed(government - rules.psl.low - 0.5, 5),
        fln / 50 - 1,
        10 / (fln + 10),
        squashed(government - fln, 15),
        squashed(government_turns, 4),
        squashed(fln_turns, 4),
        (government_turns - fln_turns) / (government_turns + fln_turns + 0.1),
        squashed(government - 2 * outlay, 15),
        squashed(fln - 2 * drain, 15),
        squashed(fln - drain, 6),
        lead / size(rules.map.algeria),
        won / size(rules.map.algeria),
        squashed(control, 4),
        squashed(stations, 8),
        squashed(affairs, 12),
        squashed(voices, 8),
        squashed(strikes, 1),
        squashed(income, 10),
        squashed(scars, 2),
        squashed(abroad, 20),
    )


@apart
def _forces(game: State) -> tuple[float, ...]:
    rules, position, active, at_home = game.rules, game.position, 0, 0
    for area in range(rules.scenario.areas):
        active += position.force[0, area]
        at_home += position.force[0, area] * has(rules.map.algeria, area)
    idle, elites = position.in_play - active, headcount(game, active & rules.elites)
    lifts = position.stock[Stock.HELICOPTER] / max(rules.helicopters.elite, 1)
    return (
        squashed(headcount(game, active & rules.army), 15),
        squashed(total(game, active & rules.army, rules.control_count), 30),
        squashed(elites, 4),
        squashed(min(1.0 * elites, lifts), 3),
        squashed(headcount(game, idle & rules.government), 2),
        squashed(headcount(game, position.pool & rules.police), 3),
        squashed(position.stock[Stock.AIR], 4),
        squashed(position.stock[Stock.NAVAL], 3),
        squashed(rules.border_modifier[position.stock[Stock.BORDER_ZONE]], 2),
        squashed(position.stock[Stock.AP], 6),
        squashed(headcount(game, at_home & rules.fronts), 6),
        squashed(headcount(game, at_home & rules.cadres), 10),
        squashed(headcount(game, at_home & rules.raiders), 6),
        1 / (1 + headcount(game, at_home & rules.mobile_fln)),
        squashed(headcount(game, idle & rules.fln), 3),
        squashed(headcount(game, position.pool & rules.cadres), 6),
    )


@apart
def _prices(game: State) -> tuple[float, ...]:
    """What the rules in force make of the things that matter most."""
    rules, odds, costs = game.rules, game.odds, game.rules.order_cost
    return (
        squashed(odds.number[at(0)] - 1.7, 0.5),
        odds.setback[at(0)],
        squashed(odds.hits[column_for(game, rules.firepower[Kind.ELITE], 0), MOST_COUNT], 2) - 0.5,
        squashed(
            odds.hits[column_for(game, rules.firepower[Kind.BAND], 0), MOST_COUNT]
            * rules.combat.hit_award,
            1,
        )
        - 0.4,
        squashed(rules.mission_cost[Mission.CIVIL_AFFAIRS] - 1, 1),
        squashed(rules.mission_cost[Mission.PROPAGANDA] - 1, 1),
        squashed(costs[0, Kind.POLICE] - 1, 1),
        squashed(costs[0, Kind.CADRE] - 3, 2),
        squashed(costs[0, Kind.FRONT] - 3, 2),
        squashed(rules.max_score - game.position.score[FLN], 5) - 1,
    )


@apart
def _long_run(game: State) -> tuple[float, ...]:
    """What decides a war that is not a race: the hunt, its price, and what is due each turn."""
    rules, position, quarry, infested = game.rules, game.position, 0.0, 0
    for area in each(rules.map.algeria):
        quarry += chance_found(game, area, 0)
        infested += everyone(game, area) & rules.fln > 0
    missions, orders = rules.mission_cost, rules.order_cost
    upkeep = total(game, position.in_play & rules.government, rules.upkeep)
    return (
        1.0 * rules.reinforcement.upkeep,
        squashed(upkeep, 800),
        squashed(quarry, 1.5),
        infested / size(rules.map.algeria),
        squashed(position.stock[Stock.HELICOPTER], 3),
        4 / (psl_to_spare(game) + 4),
        squashed(missions[Mission.INTELLIGENCE] + missions[Mission.FLUSH] - 1, 2),
        squashed(orders[0, Kind.ELITE] + orders[0, Order.HELICOPTER] - 6, 6),
        squashed(missions[Mission.STRIKE] - 3, 3),
    )
