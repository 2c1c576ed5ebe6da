"""The Political Index, and how it ends a game."""

from tests.greece.referee.position import SIDES, enemy
from tests.refereeing import GameOver, check_lead


def score(position, side, points, source):
    if points:
        position.pi[side] += points
        position.log.take("score", side=side, source=source, points=points, score=position.pi[side])


def settle(position):
    """Overflow, then the test for 0."""
    track = position.rules["pi"]
    excess = {side: max(0, position.pi[side] - track["maximum"]) for side in SIDES}
    for side in SIDES:
        score(position, side, -excess[side], "above_maximum")
        if track["overflow"] == "opponent":
            score(position, enemy(side), -excess[side], "opponent_overflow")
    fallen = [side for side in SIDES if position.pi[side] <= 0]
    for side in fallen:
        score(position, side, -position.pi[side], "below_zero")
    if len(fallen) == 2:
        raise GameOver(None, "both_collapse")
    if fallen:
        raise GameOver(enemy(fallen[0]), "collapse")


def victory_check(position):
    check_lead(position, "victory_check", position.pi)
