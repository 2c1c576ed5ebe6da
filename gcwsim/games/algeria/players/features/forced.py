"""The choices that events and losses force on a side, and the trip to France."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Ban, Cause
from gcwsim.games.algeria.decisions import Ask
from gcwsim.games.algeria.play.forces import headcount
from gcwsim.games.algeria.players.features.areas import (
    aside_slot,
    civil_affairs_left,
    control_change,
    moment,
    traits,
)
from gcwsim.games.algeria.players.features.memory import GameMind
from gcwsim.games.algeria.players.odds import MEAN_D6
from gcwsim.games.algeria.state import State
from gcwsim.players.mind import NOWHERE
from gcwsim.players.network import consider, squashed, weigh, weigh_as_nothing


@apart
def weigh_awards(game: State, mind: GameMind, side: int, kind: int, points: int) -> None:
    """Which track an award moves. Of a split, only the ends and the telling amounts are weighed."""
    rules, seam, score = game.rules, game.seam, game.position.score
    consider(mind, side, kind, moment(game))
    threat = civil_affairs_left(game)
    for option in range(seam.option_count):
        answer = seam.options[option, 0]
        if kind == Ask.KEEP_AWARD:
            gain, fln_gain = (
                answer * rules.combat.removal_award,
                (answer - 1) * rules.combat.removal_award,
            )
        elif kind == Ask.UN_DEBATE:
            gain, fln_gain = (answer - 1) * points, answer * points
        elif answer in (0, points, points // 2, score[GOVERNMENT] - rules.psl.low):
            gain, fln_gain = -answer, points - answer
        else:
            continue
        government, fln = score[GOVERNMENT] + gain, score[FLN] + fln_gain
        government, fln = (
            government - max(fln - rules.max_score, 0),
            fln - max(government - rules.max_score, 0),
        )
        features = (
            squashed(gain, 2),
            squashed(fln_gain, 2),
            abs(gain) / max(abs(gain) + abs(fln_gain), 1),
            2.0 * (government <= 0),
            2.0 * (fln <= 0),
            government <= rules.psl.low,
            8 / (max(government, 0) + 4),
            8 / (max(fln, 0) + 4),
            2 * squashed(fln - threat, 4),
        )
        weigh(mind, option, NOWHERE, features)


@apart
def weigh_losses(game: State, mind: GameMind, side: int, ask: int, cause: int, about: int) -> None:
    """`about` is the area of a casualty, or the worth that NATO still wants."""
    rules, seam = game.rules, game.seam
    consider(
        mind,
        side,
        ask,
        (*moment(game), cause == Cause.HIT, cause == Cause.NATO, cause == Cause.SUEZ),
    )
    for option in range(seam.option_count):
        kind, area, neutralized, paid = seam.options[option, 0], about, seam.options[option, 1], 0.0
        if ask == Ask.GIVE_UP:
            area, neutralized = seam.options[option, 1], seam.options[option, 3]
            paid = min(rules.nato_worth[kind], about) / max(about, 1)
        loss = control_change(game, side, area, -rules.control_count[kind] * (not neutralized))
        slot = aside_slot(game, mind, side, area)
        weigh(mind, option, slot, (1.0 * neutralized, loss, paid, *traits(game, kind)))


@apart
def weigh_areas(game: State, mind: GameMind, side: int, kind: int) -> None:
    """The Purge, the OAS, and the Cadre's trip."""
    rules, position, seam = game.rules, game.position, game.seam
    is_away = rules.map.france != NONE and position.force[0, rules.map.france] > 0
    consider(mind, side, kind, (*moment(game), is_away))
    for option in range(seam.option_count):
        first = seam.options[option, 0]
        if kind == Ask.PURGE:
            units = 0
            for area in each(
                bit(seam.options[option, 1]) if first == NONE else rules.map.wilaya[first]
            ):
                units += position.force[0, area] & rules.fln
            number, fronts = headcount(game, units), headcount(game, units & rules.fronts)
            reached = squashed(fronts * MEAN_D6 / max(1.0 * number, MEAN_D6), 1)
            weigh(
                mind,
                option,
                NOWHERE,
                (squashed(number, 4), squashed(fronts, 1), reached, first == NONE),
            )
        elif first == NONE:
            weigh_as_nothing(mind, option)
        elif kind == Ask.OAS or not has(game.fln.forbidden, Ban.FRANCE):
            weigh(
                mind,
                option,
                aside_slot(game, mind, side, first),
                (control_change(game, side, first, -1),),
            )
