"""Algeria's compiled loop."""

from gcwsim.engine.kernel import Entry
from gcwsim.games.algeria.play.set_up import set_up
from gcwsim.games.algeria.play.turn import play_turn
from gcwsim.games.algeria.players import scripted  # noqa: F401  (it answers the decisions)
from gcwsim.games.algeria.state import State
from gcwsim.kit.batch import batch_loop

play = Entry(batch_loop(State, set_up, play_turn), __name__)
