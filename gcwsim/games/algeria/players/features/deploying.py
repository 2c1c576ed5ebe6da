"""Where units start, and which of the Government's are activated and where they go."""

from gcwsim.engine.bits import each, from_on, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Ban, Box, Kind, Order, Stock
from gcwsim.games.algeria.decisions import Ask
from gcwsim.games.algeria.play.forces import headcount, total
from gcwsim.games.algeria.play.modifiers import urban_multiplier
from gcwsim.games.algeria.players.features.areas import (
    NO,
    YES,
    area_slot,
    arrival,
    control_change,
    duties,
    edge,
    moment,
    traits,
)
from gcwsim.games.algeria.players.features.memory import GameMind
from gcwsim.games.algeria.players.fln_mission_worths import agitation_modifier
from gcwsim.games.algeria.players.government_building import mode_for
from gcwsim.games.algeria.players.odds import at
from gcwsim.games.algeria.state import State
from gcwsim.players.mind import NOWHERE
from gcwsim.players.network import consider, squashed, weigh, weigh_as_nothing


@apart
def weigh_starts(game: State, mind: GameMind, side: int, kind: int) -> None:
    """The totals are not noted yet, so the question says what forces there will be."""
    rules, forces = game.rules, 0
    for area in range(rules.scenario.areas):
        forces += rules.scenario.forces[area]
    sizes = (
        squashed(headcount(game, forces & rules.army), 15),
        squashed(headcount(game, forces & rules.fronts), 5),
        squashed(headcount(game, forces & rules.raiders), 8),
        game.position.score[GOVERNMENT] / 50 - 1,
        game.position.score[FLN] / 50 - 1,
    )
    consider(mind, side, Ask.PLACE, traits(game, kind) + sizes)
    for option in range(game.seam.option_count):
        area = game.seam.options[option, 0]
        post = arrival(game, side, mode_for(game, kind), area)
        near = squashed(size(rules.map.reach[area] & ~game.position.remote), 6)
        weigh(mind, option, area_slot(game, mind, side, area), (*post, near))


@apart
def weigh_activation(game: State, mind: GameMind, item: int, area: int) -> None:
    rules, position, due = game.rules, game.position, game.position.upkeep_due
    extra = (due + rules.upkeep[item] + 99) // 100 - (due + 99) // 100
    added, active, openings, prey = (
        rules.control_count[mode_for(game, item)],
        position.picked,
        0.0,
        0,
    )
    for other in each(rules.map.algeria):
        active += position.units[other, Box.OPS]
        openings += control_change(game, GOVERNMENT, other, added) > 0
        prey += position.strength[FLN, other] > 0
    active = 0 if area == NONE else active
    elites = headcount(game, active & rules.elites)
    needs = (
        squashed(extra, 1),
        extra / position.score[GOVERNMENT],
        squashed(due, 300),
        squashed(openings, 4),
        squashed(openings - headcount(game, active & ~rules.elites), 3),
        squashed(prey, 8),
        squashed(elites, 2),
        (elites + 1) * rules.helicopters.elite <= position.stock[Stock.HELICOPTER],
    )
    consider(mind, GOVERNMENT, Ask.ACTIVATE, moment(game) + needs)
    weigh_as_nothing(mind, NO)
    if area != NONE:
        gone = total(game, position.picked, rules.control_count)
        own, enemy = position.strength[GOVERNMENT, area] - gone, position.strength[FLN, area]
        loss = edge(game, own - rules.control_count[item], enemy) - edge(game, own, enemy)
        post = 0.0, 0.0, 0.0, loss, squashed(headcount(game, position.picked), 1)
        weigh(
            mind,
            YES,
            area_slot(game, mind, GOVERNMENT, area),
            post + traits(game, item) + duties(game, item, area),
        )
    elif not has(game.government.forbidden, Order.BORDER_ZONE):
        bite = squashed(rules.border_modifier[position.stock[Stock.BORDER_ZONE]], 2)
        weigh(mind, YES, NOWHERE, (1.0, bite, squashed(position.crossings / position.turn, 1)))


@apart
def weigh_mode(
    game: State, mind: GameMind, kind: int, area: int, box: int, neutralized: int
) -> None:
    position, counts = game.position, game.rules.control_count
    is_set_up = position.turn == game.rules.opening.turn
    consider(mind, GOVERNMENT, Ask.DISPERSE, (box == Box.OPS, neutralized, is_set_up))
    weigh_as_nothing(mind, NO)
    if not has(game.government.forbidden, Kind.DISPERSED):
        counted = counts[kind] * (not is_set_up and not neutralized)
        before = control_change(game, GOVERNMENT, area, counts[Kind.DIVISION] - counted)
        gain = control_change(game, GOVERNMENT, area, counts[Kind.DISPERSED] - counted) - before
        weigh(mind, YES, area_slot(game, mind, GOVERNMENT, area), (1.0, gain))


@apart
def weigh_posts(game: State, mind: GameMind, kind: int, home: int) -> None:
    rules, position, odds, seam = game.rules, game.position, game.odds, game.seam
    waiting = 0
    for area in each(position.occupied[GOVERNMENT, Box.OPS] & from_on(home)):
        waiting += position.waiting[area]
    own, enemy, counted = (
        position.strength[GOVERNMENT, home],
        position.strength[FLN, home],
        rules.control_count[kind],
    )
    loss = control_change(game, GOVERNMENT, home, -counted)
    margin = edge(game, own - counted, enemy + 1) - edge(game, own, enemy + 1)
    others = (
        squashed(headcount(game, waiting), 5),
        squashed(headcount(game, waiting & rules.elites), 2),
    )
    consider(mind, GOVERNMENT, Ask.DEPLOY, moment(game) + traits(game, kind) + others)
    may_patrol = not has(game.government.forbidden, Ban.PATROL)
    for option in range(0 if may_patrol else 1, seam.option_count):
        area, patrols = seam.options[option, 0], seam.options[option, 1] == Box.PTL
        slot = area_slot(game, mind, GOVERNMENT, area)
        if patrols and not may_patrol:
            continue
        if area != home:
            post = arrival(game, GOVERNMENT, kind, area)
            control = 0.0, 0.0, 0.0, 0.0, post[0] + loss, post[1] + margin, post[2], post[3]
            weigh(mind, option, slot, control + duties(game, kind, area))
        elif patrols or not may_patrol:
            # From PTL a unit can do all that it can from OPS, so that is where it stays.
            before = agitation_modifier(game, area)
            now, then = at(before), at(before + rules.missions.patrol * patrols)
            voices = (position.force[0, area] & rules.fln > 0) * urban_multiplier(game, area)
            cut = squashed(voices * (odds.number[now] - odds.number[then]), 0.5)
            kills = squashed(voices * (odds.setback[then] - odds.setback[now]), 0.2)
            patrol = 1.0, cut, kills, loss, 0.0, 0.0, 0.0, 0.0
            weigh(mind, option, slot, patrol + duties(game, kind, area))
