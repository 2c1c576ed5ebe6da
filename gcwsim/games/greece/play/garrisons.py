"""The garrisons that each doctrine demands (16.5)."""

from gcwsim.engine.kernel import kernel
from gcwsim.games.greece.codes import GOVERNMENT, Doctrine, Politics
from gcwsim.games.greece.play.board import settled
from gcwsim.games.greece.state import State


@kernel
def regions_to_garrison(game: State) -> int:
    doctrine = game.position.politics[Politics.DOCTRINE]
    if doctrine == Doctrine.TIGHT:
        return game.rules.urban
    return settled(game) if doctrine == Doctrine.AREA else 0


@kernel
def garrison_shortfall(game: State, region: int) -> int:
    """Brigades lacking under Tight Defence, or else conventional units. Negative if to spare."""
    stack = game.position.stacks[region, GOVERNMENT]
    if game.position.politics[Politics.DOCTRINE] == Doctrine.TIGHT:
        return game.rules.garrison.tight - stack.brigades
    return game.rules.garrison.area - stack.conventional


@kernel
def counts_in_garrison(game: State, kind: int) -> int:
    if game.position.politics[Politics.DOCTRINE] == Doctrine.TIGHT:
        return game.rules.kinds[kind].brigades
    return game.rules.kinds[kind].conventional


@kernel
def shortfall_is_rolled(game: State) -> bool:
    return game.position.politics[Politics.DOCTRINE] == game.rules.garrison_die_under
