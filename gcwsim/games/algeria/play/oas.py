"""The OAS: settlers in revolt, whom either side may steer for a turn."""

from gcwsim.engine.bits import bit, has
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import d6
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Event, Metric, Purpose
from gcwsim.games.algeria.play.board import require
from gcwsim.games.algeria.players.forced import choose_oas_area


@kernel
def roll_for_oas(game: Record) -> None:
    die = d6(game, GOVERNMENT, Purpose.OAS, 0)
    game.oas_side = FLN if die <= game.rules.oas.fln_up_to else GOVERNMENT
    log(game, Event.OAS_CONTROL, game.oas_side, (die,))


@kernel
def place_oas(game: Record) -> None:
    """As Reinforcement begins, the OAS may appear or leave. Its controller then places it."""
    if game.oas_in_play and game.score[GOVERNMENT] > game.rules.oas.leaves_above:
        game.oas_in_play, game.oas_area = False, NONE
        log(game, Event.OAS_LEAVES, NONE, (0,))
    elif not game.oas_in_play and game.score[GOVERNMENT] <= game.rules.psl.low:
        game.oas_in_play = True
        log(game, Event.OAS_ARRIVES, NONE, (0,))
        roll_for_oas(game)
    if not game.oas_in_play:
        return
    game.metrics[Metric.OAS_TURNS] += 1
    areas = game.map.urban | (0 if game.map.france == NONE else bit(game.map.france))
    if areas:
        game.oas_area = choose_oas_area(game, game.oas_side, areas)
        require(has(areas, game.oas_area))
        log(game, Event.OAS_PLACED, game.oas_side, (game.oas_area,))


@kernel
def oas_in_france(game: Record) -> bool:
    return bool(game.oas_area != NONE and game.oas_area == game.map.france)
