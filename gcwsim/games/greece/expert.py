"""The program through which learned players answer. It is compiled only when one first plays."""

from gcwsim.engine.kernel import Entry
from gcwsim.engine.seam import END_OF_TURN
from gcwsim.games.greece.decisions import Ask
from gcwsim.games.greece.players.features.conflicts import (
    weigh_airstrikes,
    weigh_attacks,
    weigh_units,
)
from gcwsim.games.greece.players.features.memory import GameMind
from gcwsim.games.greece.players.features.mobilizing import (
    weigh_purchases,
    weigh_resettlement,
    weigh_yes,
)
from gcwsim.games.greece.players.features.posts import choose_post
from gcwsim.games.greece.players.features.totals import note_position
from gcwsim.games.greece.state import State
from gcwsim.players.learning import choose, close_turn, give_head_start, value_turn

__all__ = ["UNLEARNT", "UNLISTED", "GameMind", "respond"]

UNLEARNT = (Ask.DOCTRINE, Ask.BATTLEFIELD)
"""The kinds of decision that it has no features for, and leaves to the standard player."""
UNLISTED = (Ask.MOVE,)
"""The kinds of decision for which it finds the options itself, sooner than they can be listed."""


def answer(game: State, mind: GameMind) -> int:
    kind, side, about = game.seam.kind, game.seam.question[0], game.seam.question[1]
    if kind == END_OF_TURN:
        close_turn(mind)
        give_head_start(game, mind)
        note_position(game, mind)
        value_turn(game, mind)
        return 1
    if game.seam.option_count == 1:
        return 1
    if kind in (Ask.MOVE, Ask.SITE, Ask.RETREAT):
        return 1 + choose_post(game, mind, side, kind, about)
    if kind == Ask.ATTACK:
        weigh_attacks(game, mind, side, about, game.seam.question[2])
    elif kind == Ask.PURCHASE:
        weigh_purchases(game, mind, side)
    elif kind in (Ask.CASUALTY, Ask.BRIGADE):
        weigh_units(game, mind, side, kind, about if kind == Ask.CASUALTY else 0)
    elif kind == Ask.AIRSTRIKE:
        weigh_airstrikes(game, mind, side, about)
    elif kind == Ask.RESETTLE:
        weigh_resettlement(game, mind, side)
    else:
        weigh_yes(game, mind, side, kind, about)
    return 1 + choose(game, mind, game.seam.suggested, False)


respond = Entry(answer, __name__)
