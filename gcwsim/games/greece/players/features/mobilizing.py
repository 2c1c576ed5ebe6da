"""Decisions in the Mobilization Phase, and the other questions of yes or no."""

from gcwsim.engine.bits import bit, each, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.modifiers import naming
from gcwsim.games.greece.codes import Kind, Option
from gcwsim.games.greece.decisions import Ask
from gcwsim.games.greece.play.purchases import own_points
from gcwsim.games.greece.players.features.conflicts import situation
from gcwsim.games.greece.players.features.memory import DEALS, GameMind, sort_of
from gcwsim.games.greece.players.features.totals import missing_garrisons
from gcwsim.games.greece.players.features.units import duties, moment, traits
from gcwsim.games.greece.players.yes_or_no import allows, can_spare
from gcwsim.games.greece.state import State
from gcwsim.players.mind import NOWHERE
from gcwsim.players.network import consider, note_place, squashed, weigh, weigh_as_nothing

NO, YES = 0, 1


@apart
def _needs(game: State, side: int) -> tuple[float, ...]:
    """What more units could do."""
    position, (area, tight) = game.position, missing_garrisons(game)
    return (
        *moment(game, side),
        squashed(area, 3),
        squashed(tight, 2),
        squashed(size(game.rules.greece & ~position.filled), 6),
        squashed(position.unit_count[side], 20),
        squashed(position.limit, 8),
        squashed(position.aid, 3),
    )


@apart
def weigh_purchases(game: State, mind: GameMind, side: int) -> None:
    seam, position, score = game.seam, game.position, game.position.score[side]
    consider(
        mind, side, Ask.PURCHASE, (*_needs(game, side), 5 / (game.rules.max_score - score + 5))
    )
    weigh_as_nothing(mind, 0)
    for code in range(game.rules.kind_count):
        mind.deals[code] = 0
    for option in range(1, seam.option_count):
        code, number = seam.options[option, 0], seam.options[option, 1]
        if not can_spare(game, side, own_points(game, code)):
            continue
        if number == NONE:
            if allows(game, side, game.rules.kinds[code].like):
                _note_deal(game, mind, code, 0)
                weigh(mind, option, DEALS + sort_of(code, 0), (0.0,))
        elif allows(game, side, Option.IMPROVEMENT):
            unit = position.units[number]
            if not has(mind.deals[code], unit.level):
                _note_deal(game, mind, code, unit.level)
            weigh(mind, option, DEALS + sort_of(code, unit.level), duties(game, unit))


@apart
def _note_deal(game: State, mind: GameMind, code: int, level: int) -> None:
    """Describe buying the next level for a unit of this one. From level 0, that is a new unit."""
    kind, points, is_new = game.rules.kinds[code], own_points(game, code), level == 0
    gain = kind.factor[level + 1] - kind.factor[level]
    deal = (
        is_new,
        squashed(kind.cost, 4),
        squashed(points, 4),
        points / game.position.score[kind.side],
        squashed(gain, 2),
        gain / (gain + kind.cost + 0.5),
        is_new / (1 + kind.cost),
        is_new * squashed(game.position.in_play[kind.counter], 4),
        kind.like == Kind.AIRSTRIKE,
        _modifier_on(game, code),
    )
    mind.deals[code] |= bit(level)
    note_place(mind, DEALS + sort_of(code, level), deal + traits(game, code, max(1, level)))


@kernel
def _modifier_on(game: State, code: int) -> float:
    """What the modifiers that name this kind add up to."""
    modifiers, whole = game.rules.modifiers, 0
    for number in each(naming(game, code)):
        whole += modifiers.die[number] + modifiers.shift[number]
    return squashed(whole, 2)


@apart
def weigh_resettlement(game: State, mind: GameMind, side: int) -> None:
    rules = game.rules
    dice = squashed(rules.resettlement.dse_dice, 1), squashed(rules.resettlement.government_dice, 1)
    consider(
        mind,
        side,
        Ask.RESETTLE,
        (*dice, squashed(rules.control.terror_penalty, 1), rules.control.counts_twice),
    )
    weigh_as_nothing(mind, 0)
    for option in range(1, game.seam.option_count * allows(game, side, Option.RESETTLEMENT)):
        weigh(mind, option, NOWHERE, situation(game, side, game.seam.options[option, 0]))


@apart
def weigh_yes(game: State, mind: GameMind, side: int, kind: int, about: int) -> None:
    """`about` is a unit or a Region, as the decision has it."""
    position, may = game.position, True
    if kind in (Ask.GO_FIRST, Ask.DECLARE):
        # These come before the turn's Politics roll, or need no more than the totals.
        consider(mind, side, kind, (position.turn >= position.politics_due,))
    elif kind in (Ask.REFORM, Ask.REMOVE_TERROR):
        consider(mind, side, kind, situation(game, side, about) + _needs(game, side))
        may = kind != Ask.REFORM or allows(game, side, Kind.DIVISION)
    else:
        unit = position.units[about]
        consider(
            mind,
            side,
            kind,
            traits(game, unit.kind, unit.level) + duties(game, unit) + _needs(game, side),
        )
        may = kind != Ask.BREAK_DOWN or allows(game, side, Option.BREAK_DOWN)
        if kind == Ask.LOK_MODE and not allows(game, side, Kind.COMMANDO):
            weigh_as_nothing(mind, YES if game.rules.kinds[unit.kind].like == Kind.COMMANDO else NO)
            return
        if kind == Ask.ADVANCE:
            taken = position.stacks[unit.region, side].strength[game.seam.question[2]]
            weigh_as_nothing(mind, NO)
            weigh(
                mind,
                YES,
                NOWHERE,
                (*situation(game, side, unit.region), taken == 0, squashed(taken, 3)),
            )
            return
    weigh_as_nothing(mind, NO)
    if may:
        weigh(mind, YES, NOWHERE, (1.0,))
