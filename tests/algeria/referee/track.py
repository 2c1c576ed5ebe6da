"""Political Support Levels, and how they end a game."""

from tests.algeria.referee.position import FLN, GOVERNMENT, SIDES, enemy
from tests.refereeing import GameOver, check_lead


def score(position, side, points, source):
    """One of several changes that happen together. `settle` follows the last."""
    if points:
        position.psl[side] += points
        total = position.psl[side]
        position.log.take("score", side=side, source=source, points=points, score=total)


def settle(position):
    """A gain past the top comes off the opponent, and a side at 0 loses."""
    top = position.rules["psl"]["maximum"]
    excess = {side: max(0, position.psl[side] - top) for side in SIDES}
    for side in SIDES:
        score(position, side, -excess[side], "above_maximum")
        score(position, enemy(side), -excess[side], "opponent_overflow")
    fallen = [side for side in SIDES if position.psl[side] <= 0]
    for side in fallen:
        score(position, side, -position.psl[side], "below_zero")
    if len(fallen) == 2:
        raise GameOver(None, "both_collapse")
    if fallen:
        raise GameOver(enemy(fallen[0]), "collapse")


def adjust(position, side, points, source):
    """A change that stands alone."""
    score(position, side, points, source)
    settle(position)


def split(position, points, source, times=1):
    """An award that the FLN adds to its own PSL or takes from the Government's, as it likes."""
    if points:
        taken = position.log.take("split", side=FLN, points=points)["from_government"]
        position.require(0 <= taken <= points, "the parts must make up the award")
        score(position, FLN, times * (points - taken), source)
        score(position, GOVERNMENT, -taken, source)


def victory_check(position):
    check_lead(position, "shorter_game", position.psl)


def grade(position, winner):
    reached = [
        g for g in ("substantial", "decisive") if position.psl[winner] >= position.rules["psl"][g]
    ]
    return reached[-1] if reached else "marginal"
