"""From validated rules to the numbers that kernels read."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from gcwsim.engine.bits import bit, bits_of, each, has
from gcwsim.engine.codes import NONE, TrackSource, labels
from gcwsim.engine.fields import YES_NO
from gcwsim.engine.modifiers import pack_modifiers
from gcwsim.games.algeria.codes import (
    FIRST_MISSION_BAN,
    HIGHEST_ROLL,
    LOWEST_ROLL,
    MAX_POINTS,
    SIDES,
    Ban,
    Box,
    Effect,
    Mission,
    Order,
    Source,
    Stock,
    Table,
    Terrain,
)
from gcwsim.games.algeria.opening import pack_position
from gcwsim.games.algeria.pack_units import pack_units
from gcwsim.games.algeria.players.odds import pack_odds
from gcwsim.games.algeria.spec import sheet
from gcwsim.games.algeria.spec.house_setting import setting_of
from gcwsim.games.algeria.spec.kinds import code_names, force_of, types_in
from gcwsim.games.algeria.spec.placement import players_place
from gcwsim.games.algeria.spec.schema import Area, Quantity, Values
from gcwsim.games.algeria.spec.weights import PLAYERS
from gcwsim.games.algeria.state import AlgerianRules, Map, Scenario, State, Tables
from gcwsim.kit.batch import new_state
from gcwsim.kit.house_rules import pack_house_rules
from gcwsim.players.policy import Policy
from gcwsim.rules.limits import MAX_REGIONS
from gcwsim.rules.ruleset import Rules


def pack(rules: Rules, policies: Sequence[Policy]) -> np.ndarray:
    states, game = new_state(State, rules, rules.values.psl.maximum)
    pack_rules(game, rules)
    pack_odds(game)
    for player, policy in zip(PLAYERS, policies, strict=True):
        weights = game[player.side]
        player.pack(policy, weights)
        if rules.values.intimidation.replaces_raid:
            ban = bit(FIRST_MISSION_BAN + Mission.INTIMIDATION)
            weights.forbidden &= ~ban
            weights.forbidden |= ban if has(weights.forbidden, Ban.INTIMIDATION) else 0
        # To forbid a type is to forbid those like it.
        for kind in each(game.rules.new_types):
            weights.forbidden |= has(weights.forbidden, game.rules.like[kind]) * bit(kind)
    return states


def pack_rules(game: State, rules: Rules) -> None:
    values: Values = rules.values
    game.rules.overflow_hurts = game.rules.zero_loses = True
    pack_units(game.rules, values)
    _modifiers(game, values)
    sources = len(TrackSource) + len(Source)
    pack_house_rules(game.rules, rules, setting_of(rules), sources, code_names(values))
    _prices(game.rules, values)
    _events(game.rules, rules)
    _tables(game.rules.tables, rules)
    game.rules.longest_move = _longest_move(game.rules.tables)
    _map(game.rules.map, values)
    game.rules.scenario.players_place = players_place(rules)
    _scenario(game.rules.scenario, values)
    if values.position:
        pack_position(game.rules, values, values.position)
    if values.border_zone.by_country:
        scenario, zones = game.rules.scenario, values.starting_zones
        scenario.stock[Stock.BORDER_ZONE] = 0
        for index, area in enumerate(values.map.areas):
            scenario.zones[index] = zones.get(area.name, 0)


def _modifiers(game: State, values: Values) -> None:
    conditions: dict[str, Sequence[Any]] = {
        "table": labels(Table),
        "side": SIDES,
        "attacker": SIDES,
        "mission": values.mission_names,
        "region": [area.name for area in values.map.areas],
        "terrain": labels(Terrain),
        "terror": YES_NO,
    }
    in_mix = [name for name, each in types_in(values).items() if each.counters]
    pack_modifiers(
        game.rules.modifiers,
        values.modifiers,
        conditions,
        code_names(values),
        in_mix,
        values.turn_limit,
    )


def _prices(packed: AlgerianRules, values: Values) -> None:
    for order in Order:
        packed.order_cost[:, order] = getattr(values.costs, order.label, 0)
    packed.mission_cost[:] = [getattr(values.costs, name, 0) for name in values.mission_names]
    if values.intimidation.replaces_raid:
        packed.mission_cost[Mission.INTIMIDATION] = values.intimidation.cost
    reinforcement = values.reinforcement
    upkeeps = values.upkeep if reinforcement.upkeep else values.activation
    for order in Order:
        packed.upkeep[order] = round(100 * getattr(upkeeps, order.label, 0))
    packed.resting_box = Box.OPS if reinforcement.upkeep else Box.OC
    packed.most_points[:] = reinforcement.most_air, reinforcement.most_helicopter, MAX_POINTS
    packed.border_steps = len(values.border_zone.modifiers)
    packed.border_modifier[1 : packed.border_steps + 1] = values.border_zone.modifiers
    steps = values.depreciation.steps
    packed.loss_number[:] = [bisect_right(steps, points) for points in range(MAX_POINTS + 1)]


def _events(packed: AlgerianRules, rules: Rules) -> None:
    values: Values = rules.values
    on_table = rules.tables[Table.EVENTS.label].column(0)
    timed = []
    for index, (name, event) in enumerate(values.events.items()):
        packed.effect[index], packed.once[index] = Effect[event.effect.upper()], event.once
        packed.amount[index] = Quantity.of(event.amount)
        packed.countries[index] = _named(values, values.independence.countries.get(name, ()))
        if event.effect == "independence" and name in on_table:
            timed.append(index)
    if values.optional.timed_independence and values.set_up.outbreak:
        packed.timed_events = bits_of(timed)
        packed.untimed_events = bits_of(timed if values.timed_independence.replaces_table else ())


def _tables(packed: Tables, rules: Rules) -> None:
    combat, events, success, coup = grids = [rules.tables[table.label] for table in Table]
    for table, grid in enumerate(grids):
        packed.row[table] = sheet.modified_rows(grid, range(LOWEST_ROLL, HIGHEST_ROLL + 1))
    packed.last_column = len(combat.columns) - 1
    packed.column[:] = sheet.combat_columns(combat, range(len(packed.column)))
    for row, cells in enumerate(combat.cells):
        packed.hits[row, : len(cells)] = [sheet.hits(cell) for cell in cells]
    names = list(rules.values.events)
    packed.event[: len(events.rows)] = [names.index(cell) for cell in events.column(0)]
    for row, cell in enumerate(success.column(0)):
        packed.number[row], packed.setback[row], packed.triumph[row] = sheet.success(cell)
    for row, cell in enumerate(coup.column(0)):
        packed.coup[row] = sheet.coup_result(cell)


def _longest_move(tables: Tables) -> int:
    """The most areas that a Move can cover with no bonus to its roll."""
    rows = (tables.row[Table.SUCCESS, roll - LOWEST_ROLL] for roll in range(LOWEST_ROLL, 7))
    return max(tables.number[row] for row in rows)


def _map(packed: Map, values: Values) -> None:
    board = values.map

    def those(areas: Iterable[Area]) -> int:
        return _named(values, [area.name for area in areas])

    for terrain in ("urban", "rural", "remote", "foreign"):
        packed[terrain] = those(area for area in board.areas if area.terrain == terrain)
    packed.algeria = those(area for area in board.areas if not area.abroad)
    packed.france = next((i for i, a in enumerate(board.areas) if a.terrain == "france"), NONE)
    packed.wilayas = len(board.wilayas)
    for index, wilaya in enumerate(board.wilayas):
        packed.wilaya[index] = those(area for area in board.areas if area.wilaya == wilaya)
    for index, area in enumerate(board.areas):
        wilaya_areas = board.wilaya_of(area)
        packed.own_wilaya[index] = those(wilaya_areas)
        near = {name for each in wilaya_areas for name in (each.name, *each.borders)}
        packed.reach[index] = _named(values, near - {area.name})
        packed.borders[index] = _named(values, area.borders)
    if values.move.by_areas:
        _distances(packed, len(board.areas))


def _distances(packed: Map, areas: int) -> None:
    """A route may begin or end abroad, but it never passes through another country."""
    packed["distance"][:] = MAX_REGIONS
    for origin in range(areas):
        reached = edge = bit(origin)
        packed.distance[origin, origin] = 0
        for distance in range(1, areas):
            beyond = bits_of(other for area in each(edge) for other in each(packed.borders[area]))
            packed["distance"][origin, list(each(beyond & ~reached))] = distance
            edge, reached = beyond & ~reached & packed.algeria, reached | beyond
        packed.reach[origin] = reached & ~bit(origin)


def _scenario(packed: Scenario, values: Values) -> None:
    types = types_in(values)
    scenario, names = values.set_up, [area.name for area in values.map.areas]
    packed.psl[:] = [values.starting_psl(side) for side in SIDES]
    packed.stock[:] = [getattr(scenario, stock.label, 0) for stock in Stock]
    packed.ap_dice = values.start.ap_dice
    packed.slow = values.optional.slow_reaction and scenario.outbreak
    packed.past_events = bits_of(map(list(values.events).index, values.past_events))
    packed.independent = _named(values, values.independent)
    packed.counters, packed.areas = force_of(types, dict(values.counters)), len(names)
    for entry in scenario.forces:
        packed.forces[names.index(entry.area)] += force_of(types, dict(entry))


def _named(values: Values, names: Iterable[str]) -> int:
    wanted = set(names)
    return bits_of(index for index, area in enumerate(values.map.areas) if area.name in wanted)
