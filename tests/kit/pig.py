"""Pig, solved exactly and apart from gcwsim, and a copy of the example that plays by a table."""

from functools import cache
from importlib.resources import files

import numpy as np

SOURCE = files("gcwsim.examples").joinpath("pig.py").read_text(encoding="utf-8")
FACES = (0, 2, 3, 4, 5, 6)
"""The points of each face. 0 loses what is at stake."""
BY_TABLE = """
import numpy as np

ROLLS = np.array({bits}, np.int64)


@PIG.standard(roll_again)
def by_table(game, side):
    score, stake = game.position.score, game.position.at_stake
    return ROLLS[score[side], score[1 - side], stake // 50] >> stake % 50 & 1 == 1
"""
BEST, RANDOM = "best", "random"


@cache
def solve(goal, first=BEST, second=BEST, faces=FACES):
    """The mover's chance of winning as its go begins, by side, its score and the other's; and
    whether rolling again is better, by the same and then what is at stake.

    Each way of playing is BEST, RANDOM, or the stake at which it banks.
    """
    chances, rolls = np.full((2, goal, goal), 0.5), np.zeros((2, goal, goal, goal), bool)
    for total in reversed(range(2 * goal - 1)):
        own = np.arange(max(0, total - goal + 1), min(total, goal - 1) + 1)
        other, change = total - own, 1
        # A lost go leads to a position with the same total, so these are solved together.
        while change > 1e-13:
            before = chances[:, own, other]
            for side, way in enumerate((first, second)):
                lost = 1 - chances[1 - side, other, own]
                worth = np.ones((goal + max(faces), len(own)))
                for stake in reversed(range(goal - own[0])):
                    again = sum(worth[stake + f] if f else lost for f in faces) / len(faces)
                    bank = 1 - chances[1 - side, other, np.minimum(own + stake, goal - 1)]
                    rolls[side, own, other, stake] = again > bank
                    share = again > bank if way == BEST else 0.5 if way == RANDOM else stake < way
                    worth[stake] = np.where(own + stake < goal, bank + share * (again - bank), 1)
                chances[side, own, other] = again
            change = abs(chances[:, own, other] - before).max()
    return chances, rolls


def first_wins(goal, first=BEST, second=BEST, faces=FACES, scores=(0, 0)):
    return solve(goal, first, second, faces)[0][0, *scores]


def perfect(folder, goal):
    """A pig.py with this goal, in which `standard` plays perfectly."""
    rolls = np.zeros((goal, goal, 100), np.int64)
    rolls[..., :goal] = solve(goal)[1][0]
    bits = rolls.reshape(goal, goal, 2, 50) @ (1 << np.arange(50))
    text = SOURCE.replace("value(100,", f"value({goal},") + BY_TABLE.format(bits=bits.tolist())
    (path := folder / "pig.py").write_text(text)
    return path
