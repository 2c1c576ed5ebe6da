"""What every game's batch is made of: a state with its rules in it, and the loop over games."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

import numpy as np

from gcwsim.engine.kernel import kernel
from gcwsim.engine.output import Output
from gcwsim.engine.parts import blank, is_section
from gcwsim.engine.record import begin_game, next_turn
from gcwsim.engine.state import SharedState
from gcwsim.rules.ruleset import Rules

State = TypeVar("State", bound=SharedState)
Step = Callable[[Any], None]


def new_state(state: type[State], rules: Rules, max_score: int) -> tuple[np.ndarray, State]:
    """As `blank`, with every section of the rules that the state names copied into it."""
    states, game = blank(state)
    game.rules.turn_limit, game.rules.max_score = rules.values.turn_limit, max_score
    game.rules.higher_score_wins = rules.values.at_turn_limit == "higher_score"
    for name, kind in get_type_hints(get_type_hints(state)["rules"]).items():
        for key in game.rules[name].dtype.names if is_section(kind) else ():
            game.rules[name][key] = getattr(getattr(rules.values, name), key)
    return states, game


@kernel
def _nothing(game: SharedState) -> None:
    pass


def batch_loop(
    state: type[SharedState], set_up: Step, play_turn: Step, prepare: Step = _nothing
) -> Callable[..., int]:
    """The function of a game's `play`. It calls `prepare` once, before the first game."""

    def play_games(game: SharedState, out: Output) -> int:
        """Returns how many it finished."""
        prepare(game)
        for index in range(len(out.numbers)):
            begin_game(game, out, index)
            set_up(game)
            while next_turn(game, out, index):
                play_turn(game)
            if out.stop[0]:
                return index
        return len(out.numbers)

    play_games.__annotations__["game"] = state
    return play_games
