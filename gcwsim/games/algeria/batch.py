"""Where runs meet the kernels: the packed state, and the loop over a batch of games."""

from collections.abc import Sequence

import numpy as np

from gcwsim.engine.kernel import Entry
from gcwsim.engine.output import Output
from gcwsim.engine.record import begin_game, next_turn
from gcwsim.engine.state import blank_state
from gcwsim.games.algeria.pack import pack_rules
from gcwsim.games.algeria.play.set_up import set_up
from gcwsim.games.algeria.play.turn import play_turn
from gcwsim.games.algeria.players.odds import pack_odds
from gcwsim.games.algeria.spec.weights import PLAYERS
from gcwsim.games.algeria.state import STATE
from gcwsim.players.policy import Policy
from gcwsim.rules.ruleset import Rules


def pack(rules: Rules, policies: Sequence[Policy]) -> np.ndarray:
    states, game = blank_state(STATE)
    pack_rules(game, rules)
    pack_odds(game)
    for player, policy in zip(PLAYERS, policies, strict=True):
        player.pack(policy, game[player.side])
    return states


def loop(states: np.ndarray, out: Output) -> None:
    game = states[0]
    for index in range(len(out.numbers)):
        begin_game(game, out, index)
        set_up(game)
        while next_turn(game, out, index):
            play_turn(game)
        if out.stop[0]:
            return


play = Entry(loop)
