"""The whole position in some sixty numbers, for the value network and every decision."""

from gcwsim.engine.bits import each, has, size
from gcwsim.engine.kernel import apart, kernel
from gcwsim.games.greece.codes import DSE, GOVERNMENT, OPEN, Doctrine, Kind, Politics
from gcwsim.games.greece.play.board import counters_left, settled
from gcwsim.games.greece.players.posts import mean_penalty
from gcwsim.games.greece.state import State
from gcwsim.players.mind import Mind
from gcwsim.players.network import note_totals, squashed


@apart
def note_position(game: State, mind: Mind) -> None:
    rules, position = game.rules, game.position
    doctrine = position.politics[Politics.DOCTRINE] if position.turn else Doctrine.AREA
    area, tight = missing_garrisons(game)
    now = tight if doctrine == Doctrine.TIGHT else area * (doctrine == Doctrine.AREA)
    marked = size(position.terror | position.resettled) * rules.control.terror_penalty
    penalty = mean_penalty(game, doctrine)
    government, dse = _income(game, GOVERNMENT) - marked - now * penalty, _income(game, DSE)
    left = rules.turn_limit - position.turn
    clock = (
        squashed(left, 6),
        position.turn % 2,
        position.turn == 0,
        doctrine == Doctrine.TIGHT,
        doctrine == Doctrine.AREA,
        squashed(position.politics_due - position.turn - 1, 2),
        rules.overflow_hurts,
        position.checks_running
        * (1 - 2 * position.check_leader)
        / max(1, rules.victory_check.checks),
        squashed(size(rules.greece), 20) - 0.5,
    )
    prospects = (
        squashed(area, 3),
        squashed(tight, 2),
        squashed(marked, 4),
        squashed(government, 6),
        squashed(government - dse, 8),
        squashed(position.in_play[Kind.AIRSTRIKE], 2),
        position.declared,
        squashed(size(position.fronts), 2),
        position.closed != 0,
    )
    sides = _side(game, GOVERNMENT, government, dse) + _side(game, DSE, dse, government)
    bargains = _best_bargain(game, GOVERNMENT), _best_bargain(game, DSE)
    note_totals(mind, clock + prospects + sides + bargains)


@kernel
def _best_bargain(game: State, side: int) -> float:
    """Near 1 if a mobile unit that is lost can be replaced for nothing."""
    best = 0.0
    for code in range(game.rules.kind_count):
        kind = game.rules.kinds[code]
        if kind.side == side and kind.conventional and kind.counters and not kind.static:
            best = max(best, kind.factor[1] / (kind.factor[1] + 2 * kind.cost + 0.01))
    return best


@kernel
def missing_garrisons(game: State) -> tuple[int, int]:
    """The Regions that would be short under Area Defence, and under Tight Defence."""
    rules, area, tight = game.rules, 0, 0
    for region in each(settled(game)):
        stack = game.position.stacks[region, GOVERNMENT]
        area += stack.conventional < rules.garrison.area
        tight += has(rules.urban, region) * (stack.brigades < rules.garrison.tight)
    return area, tight


@kernel
def _income(game: State, side: int) -> float:
    income = 0.0
    for region in each(game.position.all_boxes[side] & ~game.position.terror):
        income += game.rules.regions[region].income[side]
    return income


@apart
def _side(game: State, side: int, own_net: float, enemy_net: float) -> tuple[float, ...]:
    rules, position, score = game.rules, game.position, game.position.score[side]
    mobile = static = irregular = exposed = 0
    for slot in range(position.unit_count[side]):
        unit = position.units[position.roster[side, slot]]
        kind = rules.kinds[unit.kind]
        mobile += unit.factor * kind.conventional * (1 - kind.static)
        static += unit.factor * kind.static
        irregular += 1 - kind.conventional
    conventional = position.unit_count[side] - irregular
    for region in each(position.present[side] & rules.foreign):
        conventional -= position.stacks[region, side].conventional
    for region in each(position.open[side] & position.present[1 - side]):
        exposed += position.stacks[region, side].strength[OPEN]
    whole = nearly = denied = 0.0
    boxes = held = 0
    for region in each(rules.greece):
        place, own = rules.regions[region], position.stacks[region, side].boxes
        whole, boxes, held = whole + place.income[side], boxes + size(place.boxes), held + size(own)
        nearly += place.income[side] * (size(place.boxes & ~own) == 1)
        denied += place.income[1 - side] * (own != 0)
    spare, price, offered = 0, 0.0, 0
    for code in range(rules.kind_count):
        kind = rules.kinds[code]
        if kind.side == side and kind.counter == code and kind.levels and kind.counters:
            spare += counters_left(game, code) * kind.factor[1]
            price, offered = (
                price + kind.cost * kind.counters,
                offered + kind.factor[1] * kind.counters,
            )
    # Points that the enemy gains beyond the top of the track may come off this side's.
    spilt = (
        max(0.0, position.score[1 - side] + 4 * enemy_net - rules.max_score) * rules.overflow_hurts
    )
    return (
        score / 50 - 1,
        10 / (score + 10),
        5 / (rules.max_score - score + 5),
        squashed(score + 4 * own_net - spilt, 30),
        squashed(_income(game, side), 8),
        squashed(whole, 24) - 0.5,
        squashed(nearly, 8),
        squashed(denied, 12),
        held / max(1, boxes),
        squashed(mobile, 30),
        squashed(static, 10),
        squashed(irregular, 4),
        squashed(position.unit_count[side], 20),
        1 / (1 + conventional),
        squashed(exposed, 10),
        squashed(spare, 12),
        squashed(price / max(1, offered), 3) - 0.5,
        # On a larger map, a larger army is no stronger.
        2 * squashed(mobile + static + irregular, 2 * size(rules.greece) + 1) - 1,
        2 * position.unit_count[side] / max(1, boxes) - 1,
        2 * _income(game, side) / max(1, whole),
        squashed(own_net / max(score, 1), 0.1),
        squashed(position.unit_count[side] - position.unit_count[1 - side], 12),
    )
