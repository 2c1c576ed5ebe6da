"""A force is any number of units, held in one integer with six bits to count each `Kind`.

So forces add and subtract as numbers do, and `force & RAIDERS` is its Bands and Faileks.
"""

from gcwsim.engine.bits import bit, lowest
from gcwsim.engine.kernel import kernel
from gcwsim.engine.parts import Array
from gcwsim.games.algeria.codes import MAX_OF_A_KIND, Kind

WIDTH = MAX_OF_A_KIND.bit_length()
KINDS = len(Kind)


def force_of(**counts: int) -> int:
    """For Python only.

    >>> count(force_of(cadre=2, front=1), Kind.CADRE)
    2
    """
    return sum(number << WIDTH * Kind[name.upper()] for name, number in counts.items())


def _all(*kinds: Kind) -> int:
    return sum(MAX_OF_A_KIND << WIDTH * kind for kind in kinds)


CONCENTRATED, DISPERSED, BRIGADES, ELITES, ALGERIANS, POLICE = map(_all, list(Kind)[: Kind.CADRE])
CADRES, BANDS, FAILEKS, FRONTS = map(_all, list(Kind)[Kind.CADRE :])
DIVISIONS = CONCENTRATED | DISPERSED
REGULARS = DIVISIONS | BRIGADES
ARMY = REGULARS | ELITES | ALGERIANS
"""The Government's mobile units."""
RAIDERS = BANDS | FAILEKS
AGITATORS = CADRES | FRONTS
MOBILE_FLN = CADRES | RAIDERS
GOVERNMENT_UNITS, FLN_UNITS = ARMY | POLICE, RAIDERS | AGITATORS

AN_ELITE, A_POLICE = force_of(elite=1), force_of(police=1)
A_CADRE, A_BAND, A_FRONT = force_of(cadre=1), force_of(band=1), force_of(front=1)

_EVERY_OTHER = _all(*list(Kind)[::2])
_CARRIES = sum(1 << WIDTH * (kind + 1) for kind in Kind)


@kernel
def one(kind: int) -> int:
    return 1 << WIDTH * kind


@kernel
def count(force: int, kind: int) -> int:
    return force >> WIDTH * kind & MAX_OF_A_KIND


@kernel
def first_kind(force: int) -> int:
    """The lowest `Kind` in a force that is not empty."""
    return lowest(force) // WIDTH


@kernel
def kinds_in(force: int) -> int:
    """The set of the kinds that a force has."""
    kinds = 0
    while force:
        kind = first_kind(force)
        kinds |= bit(kind)
        force &= ~(MAX_OF_A_KIND << WIDTH * kind)
    return kinds


@kernel
def headcount(force: int) -> int:
    # The remainder by one less than a base is the sum of the digits, as in casting out nines.
    pairs = (force & _EVERY_OTHER) + (force >> WIDTH & _EVERY_OTHER)
    return pairs % (2 ** (2 * WIDTH) - 1)


@kernel
def contains(force: int, part: int) -> bool:
    """Whether `part` can be taken from `force`: no count has to borrow from the next."""
    return 0 <= part <= force and not ((force - part) ^ force ^ part) & _CARRIES


@kernel
def total(force: int, rating: Array[int]) -> int:
    """The sum of a rating, such as firepower, over all the units."""
    points = 0
    while force:
        kind = lowest(force) // WIDTH
        points += (force >> WIDTH * kind & MAX_OF_A_KIND) * rating[kind]
        force &= ~(MAX_OF_A_KIND << WIDTH * kind)
    return points


@kernel
def counters(force: int) -> int:
    """The counters that make up a force: a dispersed division is a division turned over."""
    return (force & ~DISPERSED) + ((force & DISPERSED) >> WIDTH)
