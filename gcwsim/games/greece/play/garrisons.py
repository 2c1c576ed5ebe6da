"""The garrisons that each doctrine demands (16.5)."""

from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import GOVERNMENT, Doctrine, Part


@kernel
def regions_to_garrison(game: Record) -> int:
    doctrine = game.politics[Part.DOCTRINE]
    if doctrine == Doctrine.TIGHT:
        return game.urban
    return (game.urban | game.rural) & ~game.resettled if doctrine == Doctrine.AREA else 0


@kernel
def garrison_shortfall(game: Record, region: int) -> int:
    """Brigades lacking under Tight Defence, or else conventional units. Negative if to spare."""
    stack = game.regions[region].stacks[GOVERNMENT]
    if game.politics[Part.DOCTRINE] == Doctrine.TIGHT:
        return game.tight_garrison - stack.brigades
    return game.area_garrison - stack.conventional


@kernel
def counts_in_garrison(game: Record, kind: int) -> int:
    if game.politics[Part.DOCTRINE] == Doctrine.TIGHT:
        return game.kinds[kind].brigades
    return game.kinds[kind].conventional


@kernel
def shortfall_is_rolled(game: Record) -> bool:
    return game.politics[Part.DOCTRINE] == game.garrison_die_under
