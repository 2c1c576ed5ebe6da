"""What each side may legally do. Policies choose from these, and the phases check by them."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.state import MAX_OPTIONS
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    Box,
    Cause,
    Kind,
    Mission,
    Order,
    Stock,
)
from gcwsim.games.algeria.play.forces import count, first_unit, like
from gcwsim.games.algeria.play.modifiers import is_intimidation
from gcwsim.games.algeria.state import NEUTRALIZED, State


def _set_of(*members: int) -> int:
    return sum(1 << member for member in members)


NEW_POINTS = _set_of(Order.AIR, Order.HELICOPTER, Order.NAVAL)
PACIFICATION = _set_of(Mission.CIVIL_AFFAIRS, Mission.SUPPRESSION, Mission.RESETTLEMENT)


@kernel
def government_orders(game: State, grant: int) -> int:
    """The set of orders that it can give. `grant` is what is left of a coup's award, or NONE."""
    position, most = game.position, game.rules.most_points
    orders = 0
    for kind in each(game.rules.mobilized):
        orders |= (count(game, position.pool, kind) > 0) * bit(kind)
    if grant == NONE:
        for order in each(NEW_POINTS):
            orders |= (
                bit(order) if position.stock[order - Order.AIR] < most[order - Order.AIR] else 0
            )
        if position.independent and open_borders(game):
            orders |= bit(Order.BORDER_ZONE)
        if position.in_play & game.rules.police:
            orders |= bit(Order.LIFT_POLICE)
    if position.slow and position.slow_orders:
        orders &= ~game.rules.rationed
    # No side may spend its last point.
    funds = position.score[GOVERNMENT] - 1 if grant == NONE else grant
    for order in each(orders):
        orders &= ~((game.rules.order_cost[0, order] > funds) * bit(order))
    return orders


@kernel
def open_borders(game: State) -> int:
    """The independent countries against which a step of the Border Zone can be built now."""
    position, rules, countries = game.position, game.rules.border_zone, 0
    for country in each(position.independent):
        steps, built = position.stock[Stock.BORDER_ZONE], position.border_built
        if rules.by_country:
            steps, built = position.zones[country], position.zones_built[country]
        if steps < game.rules.border_steps and built < rules.steps_a_turn:
            countries |= bit(country)
    return countries


@kernel
def police_areas(game: State, pile: int) -> int:
    """Police never leave PTL, so the pile says only whether they are neutralized."""
    return game.position.policed[int(pile >= NEUTRALIZED)]


@kernel
def order_areas(game: State, order: int) -> int:
    """Where a Government order can be carried out. One for points needs no area."""
    if order == Order.LIFT_POLICE:
        return police_areas(game, Box.PTL) | police_areas(game, Box.PTL + NEUTRALIZED)
    if order == Order.BORDER_ZONE and game.rules.border_zone.by_country:
        return open_borders(game)
    return game.rules.map.algeria if has(game.rules.mobilized, order) else 0


@kernel
def stations_for(game: State, kind: int, area: int) -> int:
    """Where an Algerian unit can go to PTL in Redeployment. A static one is on patrol already."""
    return game.rules.map.algeria & ~(bit(area) if like(game, kind) == Kind.POLICE else 0)


@kernel
def is_withdrawal(side: int, cause: int) -> bool:
    """Whether a unit is given up altogether, and so may be one that is neutralized."""
    return cause == Cause.HOUSE_RULE or (side == GOVERNMENT and cause != Cause.RESULT)


@inlined
def can_activate(game: State, item: int) -> bool:
    position = game.position
    return position.upkeep_due + game.rules.upkeep[item] <= 100 * (position.score[GOVERNMENT] - 1)


@inlined
def fln_order_cost(game: State, order: int, area: int) -> int:
    return game.rules.order_cost[1 if has(game.position.independent, area) else 0, order]


@inlined
def has_room_for_front(game: State, area: int) -> bool:
    is_settled = has(game.rules.map.algeria & ~game.position.remote, area)
    return is_settled & (everyone(game, area) & game.rules.fronts == 0)


@kernel
def fln_orders(game: State, area: int) -> int:
    """The set of orders that the FLN can give in an area."""
    orders = 0
    for order in each(orders_by_units(game, area)):
        orders |= bit(order) if has_means_for(game, order, area) else 0
    return orders


@inlined
def is_fln_order(game: State, order: int, area: int) -> bool:
    return has(orders_by_units(game, area), order) and has_means_for(game, order, area)


@inlined
def has_means_for(game: State, order: int, area: int) -> bool:
    is_affordable = fln_order_cost(game, order, area) <= game.position.stock[Stock.AP]
    return is_affordable and has_counter_for(game, order)


@inlined
def has_counter_for(game: State, order: int) -> bool:
    return game.position.pool & game.rules.all_of[game.rules.makes[order]] > 0


@inlined
def orders_by_units(game: State, area: int) -> int:
    """The orders that the FLN's units in an area allow. All of them are in UG by now."""
    position, rules = game.position, game.rules
    units = position.units[area, Box.UG]
    abroad, home = has(position.independent, area), has(rules.map.algeria, area)
    cadre, band, front = units & rules.cadres > 0, units & rules.bands > 0, units & rules.fronts > 0
    # `&` in place of `and` spares the processor branches that it cannot foresee.
    orders = (
        (abroad | front) * (bit(Kind.CADRE) | bit(Kind.BAND))
        | (abroad & band) * bit(Kind.FAILEK)
        | (cadre & has_room_for_front(game, area)) * bit(Kind.FRONT)
        | (cadre & (abroad | home) & rules.reinforcement.bands_from_cadres)
        * bit(Order.BAND_FROM_CADRE)
        | (front & home) * bit(Order.CADRE_FROM_FRONT)
    )
    if seldom(rules.new_types):
        for kind in each(rules.new_types):
            orders |= bit(kind) if has(orders, like(game, kind)) else 0
    return orders


@kernel
def converted_by(game: State, order: int, area: int) -> int:
    """The unit that an FLN order turns into another, or none if it builds one."""
    rules, made = game.rules, like(game, order)
    if made == Kind.CADRE or made == Kind.BAND:
        return 0
    kinds = rules.bands if made == Kind.FAILEK else rules.cadres
    kinds = rules.fronts if made == Order.CADRE_FROM_FRONT else kinds
    return first_unit(game, game.position.units[area, Box.UG] & kinds)


@kernel
def everyone(game: State, area: int) -> int:
    """All the units in an area, neutralized or not."""
    return game.position.force[0, area] + game.position.force[1, area]


@kernel
def trips(game: State) -> int:
    """The areas that a Cadre can leave for France, or else that the one there can return to."""
    position = game.position
    france, areas = game.rules.map.france, 0
    if france == NONE or position.force[1, france]:
        return 0
    needs_front = position.force[0, france] > 0 or not game.rules.deployment.leaves_from_anywhere
    present = position.occupied[FLN, Box.UG] | position.occupied[FLN, Box.UG + NEUTRALIZED]
    present |= position.occupied[FLN, Box.OC + NEUTRALIZED]
    for area in each(present & game.rules.map.algeria):
        has_traveller = position.force[0, france] | position.units[area, Box.UG] & game.rules.cadres
        if has_traveller and (everyone(game, area) & game.rules.fronts or not needs_front):
            areas |= bit(area)
    return areas


@inlined
def free_to_step(game: State, area: int) -> int:
    """The FLN units that can step from UG to OPS."""
    position = game.position
    return position.units[area, Box.UG] - (area == position.resting) * position.traveller


@kernel
def destinations(game: State, area: int) -> int:
    areas = game.rules.map.reach[area] & (game.rules.map.algeria | game.position.independent)
    if game.rules.move.by_areas:  # A Move is never long enough to cross a border that is far off.
        for country in each(areas & game.position.independent):
            if game.rules.map.distance[area, country] > game.rules.longest_move:
                areas &= ~bit(country)
    if game.position.rivalry and has(game.rules.map.algeria, area):
        areas &= game.rules.map.own_wilaya[area] | game.position.independent
    return areas


@inlined
def is_fln_mission(game: State, mission: int, area: int, units: int) -> bool:
    """Whether some of these `units` could run a mission in an area now."""
    position, rules = game.position, game.rules
    if rules.mission_cost[mission] > position.stock[Stock.AP] or has(position.done[mission], area):
        return False
    settled = has(rules.map.algeria & ~position.remote, area)
    if mission == Mission.PROPAGANDA:
        return units & rules.speakers > 0 and (settled or area == rules.map.france)
    if mission == Mission.STRIKE:
        return units & rules.fronts > 0 and has(rules.map.urban, area)
    if mission == Mission.MOVE:
        return units & rules.mobile_fln > 0 and destinations(game, area) != 0
    if is_intimidation(game, mission):
        return units & rules.mobile_fln > 0 and has(rules.map.algeria, area)
    if mission == Mission.RAID:
        return units & rules.raiders > 0 and settled
    return units & rules.raiders > 0 and everyone(game, area) & rules.harassed > 0


@kernel
def helpers(game: State, mission: int, leader: int) -> int:
    """The kinds of FLN unit that may join a mission."""
    rules = game.rules
    if mission == Mission.STRIKE:
        return rules.cadres
    if mission == Mission.RAID:
        return 0 if is_intimidation(game, mission) else rules.raiders
    return (
        rules.mobile_fln if mission == Mission.HARASS and like(game, leader) == Kind.FAILEK else 0
    )


@kernel
def is_plain_split(taken: int, points: int) -> bool:
    """Whether a split is listed. Of a vast award, those left out would all end the game alike."""
    return min(taken, points - taken) < MAX_OPTIONS // 2


@inlined
def hidden_in(game: State, area: int) -> int:
    """The FLN units that are underground, neutralized or not."""
    return game.position.units[area, Box.UG] + game.position.units[area, Box.UG + NEUTRALIZED]


@kernel
def exposed(game: State, area: int) -> int:
    """The FLN units that a Flush can find."""
    return (everyone(game, area) - hidden_in(game, area)) & game.rules.fln


@kernel
def exposed_areas(game: State) -> int:
    areas = 0
    for box in (Box.OPS, Box.OC):
        areas |= game.position.occupied[FLN, box] | game.position.occupied[FLN, box + NEUTRALIZED]
    return areas & game.rules.map.algeria


@kernel
def can_afford(game: State, mission: int) -> bool:
    return game.rules.mission_cost[mission] < game.position.score[GOVERNMENT]


@inlined
def police_mission_areas(game: State, mission: int) -> int:
    """Where a Police mission could be run now, given active Police there."""
    position, rules = game.position, game.rules
    pacifies, done = has(PACIFICATION, mission), position.done
    is_barred = position.slow and (pacifies or rules.slow_reaction.bars_intelligence)
    if is_barred or not can_afford(game, mission):
        return 0
    areas = rules.map.algeria & ~done[mission]
    if pacifies and rules.pacification.one_an_area:
        for other in each(PACIFICATION):
            areas &= ~done[other]
    if mission == Mission.INTELLIGENCE:
        hidden = position.occupied[FLN, Box.UG] | position.occupied[FLN, Box.UG + NEUTRALIZED]
        return areas & hidden if rules.missions.intelligence_limit else 0
    if mission == Mission.CIVIL_AFFAIRS:
        return areas & ~position.remote
    return areas & rules.map.rural & ~position.remote if mission == Mission.RESETTLEMENT else areas


@kernel
def free_air(game: State, mission: int, area: int) -> int:
    """The Air points that could join a combat."""
    position, rules = game.position, game.rules
    surprised = mission == Mission.HARASS and not rules.combat.air_against_harass
    return (
        0
        if surprised or has(rules.map.urban, area)
        else position.stock[Stock.AIR] - position.air_used
    )
