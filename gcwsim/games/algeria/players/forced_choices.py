"""The choices that the rules force on a side. `passive` and `random` make them at random."""

from gcwsim.engine.bits import bit, each, has, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import kernel
from gcwsim.engine.seam import script_for
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Cause
from gcwsim.games.algeria.decisions import NO_UNIT
from gcwsim.games.algeria.notes import MOST_COUNT
from gcwsim.games.algeria.play.forces import count, first_kind, first_unit, headcount, kinds_in, one
from gcwsim.games.algeria.play.options import is_plain_split, is_withdrawal
from gcwsim.games.algeria.players.odds import MEAN_D6, aim, mean_hits
from gcwsim.games.algeria.players.worths import fln_shortfall, loss_of, psp_price
from gcwsim.games.algeria.state import NEUTRALIZED, PILES, State

WORTH_A_SORTIE = 0.15
"""The expected hits that an Air point must add, to be used now and not saved."""


@kernel
def weighs(game: State, side: int) -> bool:
    return (game.fln.style if side == FLN else game.government.style) == Style.WEIGHTED


@kernel
def any_of(game: State, side: int, members: int) -> int:
    """A random member of a set that is not empty."""
    return nth(members, pick(game, side, 0, size(members)))


@kernel
def nth_kind(game: State, force: int, index: int) -> int:
    """The kind of one unit of a force, counting from 0."""
    for _ in range(index):
        force -= first_unit(game, force)
    return first_kind(game, force)


@script_for(ask.choose_split)
def choose_split(game: State, side: int, points: int) -> int:
    if game.fln.style != Style.WEIGHTED:
        taken = pick(game, FLN, 0, points + 1)
        return taken if is_plain_split(taken, points) else points
    return (
        points
        if points >= game.position.score[GOVERNMENT]
        else max(0, points - fln_shortfall(game))
    )


@script_for(ask.keeps_award)
def keeps_award(game: State, side: int) -> bool:
    if game.government.style != Style.WEIGHTED:
        return pick(game, GOVERNMENT, 0, 2) == 0
    return game.position.score[FLN] > game.rules.combat.removal_award and psp_price(game) >= 1


@script_for(ask.raises_fln)
def raises_fln(game: State, side: int, points: int) -> bool:
    if not weighs(game, side):
        return pick(game, side, 0, 2) == 0
    fatal = points >= game.position.score[GOVERNMENT]
    if side == GOVERNMENT:
        return fatal or psp_price(game) >= 1
    return not fatal and 2 * fln_shortfall(game) > points


@script_for(ask.choose_casualty)
def choose_casualty(game: State, side: int, cause: int, area: int) -> tuple[int, int]:
    active, neutralized = game.position.engaged[0], game.position.engaged[1]
    if game.fln.style != Style.WEIGHTED:
        index = pick(game, FLN, area, headcount(game, active + neutralized))
        if index < headcount(game, active):
            return nth_kind(game, active, index), 0
        return nth_kind(game, neutralized, index - headcount(game, active)), 1
    cheapest = first_kind(game, active + neutralized)
    for kind in each(kinds_in(game, active + neutralized)):
        if cause == Cause.HIT and loss_of(game, kind) < loss_of(game, cheapest):
            cheapest = kind
    return cheapest, 1 if count(game, neutralized, cheapest) else 0


@script_for(ask.choose_unit)
def choose_unit(
    game: State, side: int, cause: int, due: int, areas: int, kinds: int
) -> tuple[int, int, int, int]:
    choice, least, seen = NO_UNIT, 0.0, 0
    for pile in range(PILES if is_withdrawal(side, cause) else NEUTRALIZED):
        for area in each(areas & game.position.occupied[side, pile]):
            units = game.position.units[area, pile] & kinds
            while units:
                kind = first_kind(game, units)
                number = count(game, units, kind)
                units -= number * one(game, kind)
                seen += number
                # The weakest goes, from where its side is strongest.
                rank = game.rules.control_count[kind] * 4.0 + game.rules.firepower[kind]
                rank -= min(game.position.strength[side, area], 7) / 8
                if due:
                    rank /= min(game.rules.nato_worth[kind], due) + 0.01
                if weighs(game, side):
                    better = seen == number or rank < least
                else:
                    better = pick(game, side, area, seen) < number
                if better:
                    choice, least = (kind, area, pile % NEUTRALIZED, pile // NEUTRALIZED), rank
    return choice


@script_for(ask.choose_purge)
def choose_purge(game: State, side: int, cities: int) -> tuple[int, int]:
    wilayas = game.rules.map.wilayas
    choices = wilayas + size(cities)
    if game.government.style != Style.WEIGHTED:
        best = pick(game, GOVERNMENT, 0, choices)
    else:
        best, most = 0, 0.0
        for choice in range(choices):
            units = strength = 0
            in_city = choice >= wilayas
            areas = bit(nth(cities, choice - wilayas)) if in_city else game.rules.map.wilaya[choice]
            for area in each(areas):
                units += headcount(game, game.position.force[0, area] & game.rules.fln)
                strength += game.position.strength[FLN, area]
            # In a crowd the FLN finds lesser units to sacrifice.
            worth = strength * MEAN_D6 / max(units * 1.0, MEAN_D6)
            if worth > most:
                best, most = choice, worth
    return (best, NONE) if best < wilayas else (NONE, nth(cities, best - wilayas))


@script_for(ask.choose_oas_area)
def choose_oas_area(game: State, side: int, areas: int) -> int:
    """The FLN sends it to France, and the Government to where it hurts the FLN most."""
    if not weighs(game, side):
        return any_of(game, side, areas)
    best, most = NONE, 0
    for area in each(areas):
        worth = game.position.strength[FLN, area] + 2 * has(game.position.terror, area)
        if area == game.rules.map.france:
            worth = -1
        if best == NONE or (worth > most if side == GOVERNMENT else worth < most):
            best, most = area, worth
    return best


@script_for(ask.choose_air)
def choose_air(
    game: State, side: int, mission: int, area: int, firepower: int, available: int
) -> int:
    if game.government.style == Style.PASSIVE:
        return 0
    if game.government.style == Style.RANDOM:
        return pick(game, GOVERNMENT, area, available + 1)
    # One hit beyond what the enemy can absorb still helps to win the exchange.
    prey = game.position.engaged[0] + game.position.engaged[1]
    useful, fighting = 2 * headcount(game, prey), prey + game.position.task_force
    best, most = 0, 0.0
    for air in range(min(available, MOST_COUNT) + 1):
        shot = aim(game, side, mission, area, fighting, firepower, air)
        worth = mean_hits(game, shot, useful) - WORTH_A_SORTIE * air
        if worth > most:
            best, most = air, worth
    return best
