"""Pig. Roll a die as often as you dare, adding up what it shows, and then bank the total.

A 1 loses all that you have not banked. The first side to bank the goal wins.
"""

from gcwsim.kit import Design, Names, State, award, roll_on, value


class Side(Names):
    FIRST = "First Player"
    SECOND = "Second Player"


PIG = Design("Pig", Side, max_score="goal", top_wins=True, turn_limit=200)

DIE = PIG.table(
    "die",
    """
    roll | points
    1    | 0
    2    | 2
    3    | 3
    4    | 4
    5    | 5
    6    | 6
    """,
)


class Values:
    goal: int = value(100, 1, 999, "The score that wins.")


class Position:
    at_stake: int


@PIG.yes_or_no
def roll_again(game: State, side: int) -> None:
    """Whether to risk what is at stake on another roll."""


def set_up(game: State) -> None:
    """Every number starts at 0, so there is nothing to do."""


def play_turn(game: State) -> None:
    for side in Side:
        if not game.position.over:
            take_a_go(game, side)


def take_a_go(game: State, side: int) -> None:
    position = game.position
    while True:
        points = roll_on(game, DIE, side)
        if points == 0:
            break
        position.at_stake += points
        has_won = position.score[side] + position.at_stake >= game.rules.goal
        if has_won or not roll_again(game, side):
            award(game, side, position.at_stake)
            break
    position.at_stake = 0
