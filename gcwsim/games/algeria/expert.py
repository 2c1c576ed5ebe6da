"""The program through which learned players answer. It is compiled only when one first plays."""

import math

from gcwsim.engine.kernel import Entry, apart
from gcwsim.engine.seam import END_OF_TURN
from gcwsim.games.algeria.decisions import Ask
from gcwsim.games.algeria.players.features import building, deploying, forced, guerrillas, hunting
from gcwsim.games.algeria.players.features.memory import GameMind
from gcwsim.games.algeria.players.features.totals import note_position
from gcwsim.games.algeria.state import State
from gcwsim.players.learning import choose, close_turn, value_turn

__all__ = ["UNLEARNT", "UNLISTED", "GameMind", "respond"]

UNLISTED = ()
UNLEARNT = (Ask.UPKEEP, Ask.STATION, Ask.REGROUP, Ask.FUND)
"""The kinds of decision that it has no features for, and leaves to the standard player."""

STOP_OR_GO = tuple(
    int(kind)
    for kind in (
        Ask.MOBILIZE,
        Ask.BUILD,
        Ask.DEPLOY,
        Ask.FLN_MISSION,
        Ask.GOVERNMENT_MISSION,
        Ask.ENLIST,
    )
)
"""Their first option is to stop or stay, and many others are nearly alike."""


def answer(game: State, mind: GameMind) -> int:
    question, kind = game.seam.question, game.seam.kind
    side, first, second, third = question[0], question[1], question[2], question[3]
    if kind == END_OF_TURN:
        close_turn(mind)
        note_position(game, mind)
        value_turn(game, mind)
        return 1
    if game.seam.option_count == 1:
        return 1
    if kind == Ask.PLACE:
        deploying.weigh_starts(game, mind, side, first)
    elif kind == Ask.MOBILIZE:
        building.weigh_orders(game, mind, first)
    elif kind == Ask.ACTIVATE:
        deploying.weigh_activation(game, mind, first, second)
    elif kind == Ask.BUILD:
        building.weigh_fln_orders(game, mind)
    elif kind == Ask.DISPERSE:
        deploying.weigh_mode(game, mind, first, second, third, question[4])
    elif kind == Ask.DEPLOY:
        deploying.weigh_posts(game, mind, first, second)
    elif kind == Ask.STEP_UP:
        guerrillas.weigh_step(game, mind, first, second)
    elif kind == Ask.FLN_MISSION:
        guerrillas.weigh_missions(game, mind)
    elif kind == Ask.JOIN:
        guerrillas.weigh_joining(game, mind, first, second, third)
    elif kind == Ask.MOVE:
        guerrillas.weigh_destinations(game, mind, first, second)
    elif kind == Ask.TARGET:
        guerrillas.weigh_targets(game, mind, first)
    elif kind == Ask.GOVERNMENT_MISSION:
        hunting.weigh_missions(game, mind)
    elif kind == Ask.REACT:
        hunting.weigh_react(game, mind, first, second)
    elif kind == Ask.ENLIST:
        hunting.weigh_members(game, mind, first, second)
    elif kind == Ask.AIR:
        hunting.weigh_air(game, mind, first, second, third)
    elif kind in (Ask.SPLIT, Ask.UN_DEBATE, Ask.KEEP_AWARD):
        forced.weigh_awards(game, mind, side, kind, first)
    elif kind in (Ask.CASUALTY, Ask.GIVE_UP):
        forced.weigh_losses(game, mind, side, kind, first, second)
    else:
        forced.weigh_areas(game, mind, side, kind)
    if mind.is_learning and kind in STOP_OR_GO:
        _offset_crowd(mind)
    return 1 + choose(game, mind, game.seam.suggested)


@apart
def _offset_crowd(mind: GameMind) -> None:
    """Make the first option as likely in practice as it is against the best of the rest alone.

    Twenty poor areas would otherwise outvote stopping when options are drawn by their scores. A
    player that had learned to act in that way would do nothing once it took only the best.
    """
    best, crowd = mind.scores[1], 0.0
    for index in range(2, mind.count):
        best = max(best, mind.scores[index])
    for index in range(1, mind.count):
        crowd += math.exp(mind.scores[index] - best)
    mind.scores[0] += math.log(max(crowd, 1.0))


respond = Entry(answer, __name__)
