"""Where runs meet the kernels: the packed state, and the loop over a batch of games."""

from gcwsim.engine.kernel import Entry
from gcwsim.engine.output import Output
from gcwsim.engine.record import begin_game, next_turn
from gcwsim.games.algeria.pack import pack
from gcwsim.games.algeria.play.set_up import set_up
from gcwsim.games.algeria.play.turn import play_turn
from gcwsim.games.algeria.state import State

__all__ = ["pack", "play"]


def play_games(game: State, out: Output) -> int:
    """Returns how many it finished."""
    for index in range(len(out.numbers)):
        begin_game(game, out, index)
        set_up(game)
        while next_turn(game, out, index):
            play_turn(game)
        if out.stop[0]:
            return index
    return len(out.numbers)


play = Entry(play_games)
