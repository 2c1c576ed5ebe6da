"""Where runs meet the kernels: the packed state, and the loop over a batch of games."""

import numpy as np

from gcwsim.engine.kernel import Entry
from gcwsim.engine.output import Output
from gcwsim.engine.record import begin_game, next_turn
from gcwsim.games.algeria.pack import pack
from gcwsim.games.algeria.play.set_up import set_up
from gcwsim.games.algeria.play.turn import play_turn

__all__ = ["pack", "play"]


def play_games(states: np.ndarray, out: Output) -> None:
    game = states[0]
    for index in range(len(out.numbers)):
        begin_game(game, out, index)
        set_up(game)
        while next_turn(game, out, index):
            play_turn(game)
        if out.stop[0]:
            return


play = Entry(play_games)
