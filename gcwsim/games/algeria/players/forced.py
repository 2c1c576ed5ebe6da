"""The choices that the rules force on a side. `passive` and `random` make them at random."""

from gcwsim.engine.bits import bit, each, has, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Kind
from gcwsim.games.algeria.play.forces import (
    BANDS,
    FLN_UNITS,
    count,
    first_kind,
    headcount,
    one,
)
from gcwsim.games.algeria.players.odds import MEAN_D6
from gcwsim.games.algeria.players.worth import column_with_air, fln_shortfall, loss_of, psp_price
from gcwsim.games.algeria.state import MOST_COUNT

WORTH_A_SORTIE = 0.15
"""The expected hits that an Air point must add, to be used now and not saved."""


@kernel
def weighs(game: Record, side: int) -> bool:
    return bool((game.fln.style if side == FLN else game.government.style) == Style.WEIGHTED)


@kernel
def any_of(game: Record, side: int, members: int) -> int:
    """A random member of a set that is not empty."""
    return nth(members, pick(game, side, 0, size(members)))


@kernel
def nth_kind(force: int, index: int) -> int:
    """The kind of one unit of a force, counting from 0."""
    for _ in range(index):
        force -= one(first_kind(force))
    return first_kind(force)


@kernel
def choose_split(game: Record, points: int) -> int:
    """How much of an award the FLN takes from the Government."""
    if game.fln.style != Style.WEIGHTED:
        return pick(game, FLN, 0, points + 1)
    return points if points >= game.score[GOVERNMENT] else max(0, points - fln_shortfall(game))


@kernel
def keeps_award(game: Record) -> bool:
    """Whether the Government adds a lost Cadre or Band to its PSL, and not takes it off the FLN."""
    if game.government.style != Style.WEIGHTED:
        return pick(game, GOVERNMENT, 0, 2) == 0
    return bool(game.score[FLN] > game.rules.combat.removal_award and psp_price(game) >= 1)


@kernel
def raises_fln(game: Record, side: int, points: int) -> bool:
    """Whether the UN debate is to raise the FLN's PSL, and not lower the Government's."""
    if not weighs(game, side):
        return pick(game, side, 0, 2) == 0
    fatal = points >= game.score[GOVERNMENT]
    if side == GOVERNMENT:
        return fatal or psp_price(game) >= 1
    return not fatal and 2 * fln_shortfall(game) > points


@kernel
def choose_casualty(game: Record, area: int) -> tuple[int, int]:
    """The kind of engaged unit that takes a hit, and 1 if it is a neutralized one."""
    active, neutralized = game.engaged[0], game.engaged[1]
    if game.fln.style != Style.WEIGHTED:
        index = pick(game, FLN, area, headcount(active + neutralized))
        if index < headcount(active):
            return nth_kind(active, index), 0
        return nth_kind(neutralized, index - headcount(active)), 1
    cheapest = first_kind(active + neutralized)
    for kind in (Kind.FAILEK, Kind.FRONT):
        if count(active + neutralized, kind) and loss_of(game, kind) < loss_of(game, cheapest):
            cheapest = kind
    return cheapest, 1 if count(neutralized, cheapest) else 0


@kernel
def choose_raider(game: Record, area: int, force: int) -> int:
    if game.fln.style != Style.WEIGHTED:
        return nth_kind(force, pick(game, FLN, area, headcount(force)))
    return Kind.BAND if force & BANDS else Kind.FAILEK


@kernel
def choose_unit(
    game: Record, side: int, areas: int, piles: int, kinds: int, due: int
) -> tuple[int, int, int]:
    """The area, pile and kind of a unit to give up, from the first so many piles, or NONE.

    `due` is the worth that NATO still demands, or 0 if every unit counts alike.
    """
    choice, least, seen = (NONE, NONE, NONE), 0.0, 0
    for pile in range(piles):
        for area in each(areas & game.occupied[side, pile]):
            units = game.units[area, pile] & kinds
            while units:
                kind = first_kind(units)
                number = count(units, kind)
                units -= number * one(kind)
                seen += number
                # The weakest goes, from where its side is strongest.
                rank = game.rules.control_count[kind] * 4 + game.rules.firepower[kind]
                rank -= min(game.strength[side, area], 7) / 8
                if due:
                    rank /= min(game.rules.nato_worth[kind], due) + 0.01
                if weighs(game, side):
                    better = seen == number or rank < least
                else:
                    better = pick(game, side, area, seen) < number
                if better:
                    choice, least = (area, pile, kind), rank
    return choice


@kernel
def choose_purge(game: Record, cities: int) -> tuple[int, int]:
    """A wilaya and NONE, or NONE and one of `cities`."""
    wilayas = game.map.wilayas
    choices = wilayas + size(cities)
    if game.government.style != Style.WEIGHTED:
        best = pick(game, GOVERNMENT, 0, choices)
    else:
        best, most = 0, 0.0
        for choice in range(choices):
            units = strength = 0
            in_city = choice >= wilayas
            areas = bit(nth(cities, choice - wilayas)) if in_city else game.map.wilaya[choice]
            for area in each(areas):
                units += headcount(game.force[0, area] & FLN_UNITS)
                strength += game.strength[FLN, area]
            # In a crowd the FLN finds lesser units to sacrifice.
            worth = strength * MEAN_D6 / max(units * 1.0, MEAN_D6)
            if worth > most:
                best, most = choice, worth
    return (best, NONE) if best < wilayas else (NONE, nth(cities, best - wilayas))


@kernel
def choose_oas_area(game: Record, side: int, areas: int) -> int:
    """The FLN sends it to France, and the Government to where it hurts the FLN most."""
    if not weighs(game, side):
        return any_of(game, side, areas)
    best, most = NONE, 0
    for area in each(areas):
        worth = game.strength[FLN, area] + 2 * has(game.terror, area)
        if area == game.map.france:
            worth = -1
        if best == NONE or (worth > most if side == GOVERNMENT else worth < most):
            best, most = area, worth
    return best


@kernel
def choose_air(game: Record, area: int, firepower: int, available: int) -> int:
    if game.government.style == Style.PASSIVE:
        return 0
    if game.government.style == Style.RANDOM:
        return pick(game, GOVERNMENT, area, available + 1)
    # One hit beyond what the enemy can absorb still helps to win the exchange.
    useful = min(2 * headcount(game.engaged[0] + game.engaged[1]), MOST_COUNT)
    best, most = 0, 0.0
    for air in range(min(available, MOST_COUNT) + 1):
        worth = game.odds.hits[column_with_air(game, firepower, air), useful] - WORTH_A_SORTIE * air
        if worth > most:
            best, most = air, worth
    return best
