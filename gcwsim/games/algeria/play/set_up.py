"""Setting up a scenario, or a position from later in it."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import log
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause, Event, Kind, Purpose, Stock
from gcwsim.games.algeria.play.board import change_stock, change_zone, enter, move, neutralize
from gcwsim.games.algeria.play.deployment import pick_mode
from gcwsim.games.algeria.play.forces import counters, first_kind, headcount, like, one, side_of
from gcwsim.games.algeria.play.options import has_room_for_front
from gcwsim.games.algeria.play.rolls import throw
from gcwsim.games.algeria.state import PILES, State


@kernel
def set_up(game: State) -> None:
    position = game.position
    scenario = game.rules.scenario
    clear_board(game)
    position.score[GOVERNMENT], position.score[FLN] = scenario.psl[GOVERNMENT], scenario.psl[FLN]
    log(game, Event.START, NONE, (position.score[GOVERNMENT], position.score[FLN]))
    position.independent, position.past_events = scenario.independent, scenario.past_events
    position.slow = scenario.slow
    for country in each(position.independent):
        log(game, Event.INDEPENDENCE, NONE, (country,))
    for stock in range(Stock.AP):
        change_stock(game, stock, scenario.stock[stock], Cause.SET_UP)
    for country in each(position.independent):
        if scenario.zones[country]:
            change_zone(game, country, scenario.zones[country], Cause.SET_UP)
    ap = throw(game, FLN, Purpose.SET_UP, 0, scenario.ap_dice)
    change_stock(game, Stock.AP, scenario.stock[Stock.AP] + ap, Cause.SET_UP)
    resume(game)
    if game.rules.resumed.has_units:
        return
    for area in range(scenario.areas):
        if not scenario.players_place or not has(game.rules.map.algeria, area):
            lay_out(game, scenario.forces[area], 0, area)
    if scenario.players_place:
        # The Government is first. Fronts come before the FLN's other units, since few areas suit.
        for kinds in (game.rules.army, game.rules.police, game.rules.fronts, game.rules.mobile_fln):
            for area in each(game.rules.map.algeria):
                place_units(game, scenario.forces[area] & kinds, area)


@kernel
def resume(game: State) -> None:
    """Take up what a position holds beyond a scenario."""
    position, resumed = game.position, game.rules.resumed
    position.resettled, position.recount = resumed.resettled, resumed.recount
    position.terror = resumed.terror
    position.remote |= resumed.resettled
    position.pool -= counters(game, resumed.absent)
    position.oas_in_play = resumed.oas_in_play
    position.oas_area = resumed.oas_area if resumed.oas_in_play else NONE
    position.fln_missions, position.crossings = resumed.fln_missions, resumed.crossings
    for area in range(game.rules.scenario.areas * resumed.has_units):
        lay_out(game, resumed.forces[0, area], resumed.forces[1, area], area)
        if resumed.on_patrol[area]:
            move(
                game,
                resumed.on_patrol[area],
                area,
                game.rules.resting_box,
                area,
                Box.PTL,
                Cause.SET_UP,
            )
        position.at_suez[position.turn % 2, area] = resumed.at_suez[area]
        position.suez_areas[position.turn % 2] |= bit(area) * (resumed.at_suez[area] > 0)


@apart
def lay_out(game: State, active: int, neutralized: int, area: int) -> None:
    """Put units in the boxes where they begin a turn."""
    for kinds in (game.rules.army, game.rules.police, game.rules.fln):
        force = (active + neutralized) & kinds
        if force:
            box = first_box(game, first_kind(game, force))
            enter(game, force, area, box, Cause.SET_UP)
            if neutralized & kinds:
                neutralize(game, neutralized & kinds, area, box, Cause.SET_UP)


@kernel
def first_box(game: State, kind: int) -> int:
    if side_of(game, kind) == FLN:
        return Box.UG
    return Box.PTL if like(game, kind) == Kind.POLICE else game.rules.resting_box


@apart
def place_units(game: State, force: int, listed: int) -> None:
    """Their side puts each where it may start, and a division in either mode."""
    while force:
        kind = first_kind(game, force)
        force -= one(game, kind)
        areas = starting_areas(game, kind, listed)
        area = ask.choose_start(game, side_of(game, kind), kind, listed, areas)
        enter(
            game,
            one(game, pick_mode(game, kind, area, game.rules.resting_box)),
            area,
            first_box(game, kind),
            Cause.SET_UP,
        )


@kernel
def starting_areas(game: State, kind: int, listed: int) -> int:
    """A limit on mobile units lapses once every area has reached it."""
    rules, unit, crowded = game.rules, one(game, kind), 0
    areas = rules.map.algeria if rules.placing.anywhere else rules.map.own_wilaya[listed]
    limit = rules.placing.mobile_limit if unit & rules.army else 0
    for area in each(areas if limit or unit & rules.fronts else 0):
        if limit and headcount(game, game.position.force[0, area] & rules.army) >= limit:
            crowded |= bit(area)
        if unit & rules.fronts and not has_room_for_front(game, area):
            crowded |= bit(area)
    return areas & ~crowded or areas


@kernel
def clear_board(game: State) -> None:
    position = game.position
    position.pool, position.remote = game.rules.scenario.counters, game.rules.map.remote
    position.in_play = position.with_nato = 0
    position.air_used = position.helicopters_used = position.airfields = 0
    position.task_force = position.engaged[0] = position.engaged[1] = 0
    for stock in range(len(position.stock)):
        position.stock[stock] = 0
    for pile in range(PILES):
        position.occupied[GOVERNMENT, pile] = position.occupied[FLN, pile] = 0
        position.in_pile[pile] = 0
    position.policed[0] = position.policed[1] = 0
    position.suez_areas[0] = position.suez_areas[1] = 0
    for area in range(game.rules.scenario.areas):
        for pile in range(PILES):
            position.units[area, pile] = 0
        position.zones[area] = position.airborne[area] = 0
        for half in range(2):
            position.force[half, area] = position.strength[half, area] = 0
            position.at_suez[half, area] = 0
