"""The Greek game's compiled loop."""

from gcwsim.engine.kernel import Entry
from gcwsim.games.greece.play.set_up import set_up
from gcwsim.games.greece.play.turn import play_turn
from gcwsim.games.greece.players.scripted import study
from gcwsim.games.greece.state import State
from gcwsim.kit.batch import batch_loop

play = Entry(batch_loop(State, set_up, play_turn, study), __name__)
