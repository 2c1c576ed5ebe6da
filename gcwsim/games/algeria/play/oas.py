"""The OAS: settlers in revolt, whom either side may steer for a turn."""

from gcwsim.engine.bits import bit
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import d6
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Event, Metric, Purpose
from gcwsim.games.algeria.state import State


@kernel
def roll_for_oas(game: State) -> None:
    die = d6(game, GOVERNMENT, Purpose.OAS, 0)
    game.position.oas_side = FLN if die <= game.rules.oas.fln_up_to else GOVERNMENT
    log(game, Event.OAS_CONTROL, game.position.oas_side, (die,))


@kernel
def place_oas(game: State) -> None:
    """As Reinforcement begins, the OAS may appear or leave. Its controller then places it."""
    position, rules = game.position, game.rules
    highest = rules.psl.low if rules.oas.appears_at_low else rules.psl.low - 1
    if position.oas_in_play and position.score[GOVERNMENT] > rules.oas.leaves_above:
        position.oas_in_play, position.oas_area = False, NONE
        log(game, Event.OAS_LEAVES, NONE, (0,))
    elif not position.oas_in_play and position.score[GOVERNMENT] <= highest:
        position.oas_in_play = True
        log(game, Event.OAS_ARRIVES, NONE, (0,))
        roll_for_oas(game)
    if not position.oas_in_play:
        return
    game.journal.metrics[Metric.OAS_TURNS] += 1
    areas = rules.map.urban | (0 if rules.map.france == NONE else bit(rules.map.france))
    if areas:
        position.oas_area = ask.choose_oas_area(game, position.oas_side, areas)
        log(game, Event.OAS_PLACED, position.oas_side, (position.oas_area,))


@kernel
def oas_in_france(game: State) -> bool:
    return game.position.oas_area != NONE and game.position.oas_area == game.rules.map.france
