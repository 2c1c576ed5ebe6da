"""Games to test the kit with, as the files that an author would write."""

from importlib.resources import files
from pathlib import Path

STARTER = files("gcwsim.examples").joinpath("starter.py").read_text(encoding="utf-8")
RACE = """from gcwsim.kit import *


class Side(Names):
    HARE, TORTOISE = "Hare", "Tortoise"


RACE = Design("Race", Side, max_score=30, top_wins=True)


class Values:
    bonus: int = value(0, 0, 5)


class Position:
    rests: Array[int] = array(Side)


@RACE.decision(dice=int)
def pace(game, side):
    offer(game, 1)
    offer(game, 2)


def set_up(game):
    pass


def play_turn(game):
    for side in Side:
        award(game, side, roll(game, side, pace(game, side)) + game.rules.bonus)
"""
BARE = RACE[: RACE.index("class Values")] + RACE[RACE.index("def set_up") :].replace(
    ", pace(game, side)) + game.rules.bonus", ")"
)
"""It has no values, position, table, map or decision."""


def write(text, name="race.py"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def with_lines(*lines):
    """The race, with more lines at the end of each side's go."""
    return RACE + "".join(f"        {line}\n" for line in lines)
