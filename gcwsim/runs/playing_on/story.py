"""One game in a few sentences, from its chances of winning."""

from gcwsim.engine.codes import UNDECIDED
from gcwsim.kit.protocol import Game
from gcwsim.runs.playing_on.chances import UNLIKE, Chances
from gcwsim.runs.playing_on.swings import LEAST_SWING, rough_chance, swing_turns

DECIDED = 0.9
"""A game is decided once its winner's chance is at least this, and never again falls below it."""


def story(game: Game, chances: Chances) -> str:
    first, last = chances.turns[0], chances.last_turn
    calm = f"No turn moved the chances by {100 * LEAST_SWING:.0f} percentage points."
    if chances.winner == UNDECIDED:
        told = f"Nobody has won when the game ends on turn {last}."
        return told if swing_turns(chances) else f"{told} {calm}"
    own = {turn: chances.told(chances.winner, turn) for turn in chances.turns}
    worst = min(own, key=own.__getitem__)
    told = f"The {game.side_names[chances.winner]} wins on turn {last}."
    told += f" Its chance was {rough_chance(own[first])} at the start"
    if own[worst] < own[first] - min(LEAST_SWING, max(own[first] / 2, UNLIKE)):
        told += f", and {rough_chance(own[worst])} at its worst, after turn {worst}"
    decided = max((turn + 1 for turn in own if own[turn] < DECIDED), default=first)
    if decided == first:
        return f"{told}, and never fell below {rough_chance(DECIDED)}."
    if decided == last:
        return f"{told}. As the last turn began, it was {rough_chance(own[last - 1])}."
    return f"{told}. From turn {decided} on, it was at least {rough_chance(DECIDED)}."
