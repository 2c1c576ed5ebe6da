"""The Greek game's compiled loop."""

from gcwsim.engine.kernel import Entry, kernel
from gcwsim.games.greece.play.set_up import set_up
from gcwsim.games.greece.play.turn import play_turn
from gcwsim.games.greece.players.scripted import study
from gcwsim.games.greece.state import State
from gcwsim.kit.batch import batch_loop


@kernel
def _study(game: State) -> None:
    for side in range(2):
        study(game, side)


play = Entry(batch_loop(State, set_up, play_turn, _study), __name__)
