"""A force is any number of units, held in one integer with a few bits to count each kind.

So forces add and subtract as numbers do, and `force & game.rules.raiders` is its Bands and
Faileks. A designer's type has the bits after those of the type that it is like.
"""

from gcwsim.engine.bits import bit, each, lowest, size
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.parts import Array
from gcwsim.games.algeria.codes import FIRST_NEW_TYPE, FLN, GOVERNMENT, Kind
from gcwsim.games.algeria.state import State

BUILT_IN_KINDS = len(Kind)


@kernel
def like(game: State, kind: int) -> int:
    """The built-in kind whose rules it follows. An `Order` is like itself."""
    return game.rules.like[kind]


@kernel
def side_of(game: State, kind: int) -> int:
    return FLN if game.rules.like[kind] >= Kind.CADRE else GOVERNMENT


@kernel
def one(game: State, kind: int) -> int:
    return bit(game.rules.first_bit[kind])


@kernel
def count(game: State, force: int, kind: int) -> int:
    return (force & game.rules.all_of[kind]) >> game.rules.first_bit[kind]


@kernel
def first_kind(game: State, force: int) -> int:
    """Of a force that is not empty. The Government's kinds come first, in the order of `Kind`."""
    return game.rules.kind_at[lowest(force)]


@kernel
def first_unit(game: State, force: int) -> int:
    return one(game, first_kind(game, force))


@kernel
def kinds_in(game: State, force: int) -> int:
    """The set of the kinds that a force has."""
    kinds = 0
    while force:
        kind = first_kind(game, force)
        kinds |= bit(kind)
        force &= ~game.rules.all_of[kind]
    return kinds


@apart
def types_by_side(game: State, force: int) -> tuple[int, int]:
    """The set of each side's types, as a roll's row has them: with no gap for the orders."""
    government = fln = 0
    for kind in each(kinds_in(game, force)):
        place = kind if kind < FIRST_NEW_TYPE else kind - FIRST_NEW_TYPE + BUILT_IN_KINDS
        if side_of(game, kind) == FLN:
            fln |= bit(place)
        else:
            government |= bit(place)
    return government, fln


@inlined
def headcount(game: State, force: int) -> int:
    ones, twos = force & game.rules.ones, force & game.rules.twos
    units, more = size(ones) + 2 * size(twos), force - ones - twos
    while seldom(more):
        kind = first_kind(game, more)
        units += count(game, more, kind)
        more &= ~game.rules.all_of[kind]
    return units


@kernel
def total(game: State, force: int, rating: Array[int]) -> int:
    """The sum of a rating, such as firepower, over all the units."""
    points = 0
    while force:
        kind = first_kind(game, force)
        points += count(game, force, kind) * rating[kind]
        force &= ~game.rules.all_of[kind]
    return points


@kernel
def contains(game: State, force: int, part: int) -> bool:
    """Whether `part` can be taken from `force`: no count has to borrow from the next."""
    return 0 <= part <= force and not ((force - part) ^ force ^ part) & game.rules.carries


@kernel
def counters(game: State, force: int) -> int:
    """The counters that make up a force: a dispersed division is a division turned over."""
    turning_over = one(game, Kind.DIVISION) - one(game, Kind.DISPERSED)
    return force + count(game, force, Kind.DISPERSED) * turning_over
