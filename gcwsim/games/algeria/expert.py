"""The program through which learned players answer. It is compiled only when one first plays."""

from gcwsim.engine.kernel import Entry
from gcwsim.engine.seam import END_OF_TURN
from gcwsim.games.algeria.decisions import Ask
from gcwsim.games.algeria.players.features import (
    building,
    deploying,
    forced,
    guerrillas,
    hunting,
    missions,
    posting,
)
from gcwsim.games.algeria.players.features.memory import GameMind
from gcwsim.games.algeria.players.features.totals import note_position
from gcwsim.games.algeria.state import State
from gcwsim.players.learning import choose, close_turn, give_head_start, value_turn

__all__ = ["UNLEARNT", "UNLISTED", "GameMind", "respond"]

UNLEARNT = UNLISTED = ()

STOP_OR_GO = tuple(
    int(kind)
    for kind in (
        Ask.MOBILIZE,
        Ask.BUILD,
        Ask.DEPLOY,
        Ask.FLN_MISSION,
        Ask.GOVERNMENT_MISSION,
        Ask.ENLIST,
        Ask.STATION,
    )
)
"""Their first option is to stop or stay, and many others are nearly alike."""


def answer(game: State, mind: GameMind) -> int:
    question, kind = game.seam.question, game.seam.kind
    side, first, second, third = question[0], question[1], question[2], question[3]
    if kind == END_OF_TURN:
        close_turn(mind)
        give_head_start(game, mind)
        note_position(game, mind)
        value_turn(game, mind)
        return 1
    if game.seam.option_count == 1:
        return 1
    if kind == Ask.PLACE:
        deploying.weigh_starts(game, mind, side, first)
    elif kind == Ask.MOBILIZE:
        building.weigh_orders(game, mind, first, second)
    elif kind == Ask.ACTIVATE:
        deploying.weigh_activation(game, mind, first, second)
    elif kind == Ask.UPKEEP:
        deploying.weigh_upkeep(game, mind, first, second, third)
    elif kind == Ask.STATION:
        posting.weigh_stations(game, mind, first, second)
    elif kind == Ask.REGROUP:
        posting.weigh_regrouping(game, mind, second)
    elif kind == Ask.FUND:
        missions.weigh_funding(game, mind, first)
    elif kind == Ask.BUILD:
        building.weigh_fln_orders(game, mind)
    elif kind == Ask.DISPERSE:
        deploying.weigh_mode(game, mind, first, second, third, question[4])
    elif kind == Ask.DEPLOY:
        posting.weigh_posts(game, mind, first, second)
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
        missions.weigh_missions(game, mind)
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
    option = choose(game, mind, game.seam.suggested, kind in STOP_OR_GO)
    if kind == Ask.MOBILIZE:
        building.remember_order(game, mind, option)
    return 1 + option


respond = Entry(answer, __name__)
