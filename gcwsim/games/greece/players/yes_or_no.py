"""What the three styles of play make of a yes-or-no question, and the simplest such questions."""

from gcwsim.engine.bits import has
from gcwsim.engine.codes import Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import DSE

FINE = 1000


@kernel
def decides(game: Record, side: int, place: int, wanted: bool) -> bool:
    """A weighted policy does what it wants, a random one tosses a coin, a passive one declines."""
    style = game.policies[side].style
    if style == Style.RANDOM:
        return pick(game, side, place, 2) == 1
    return style == Style.WEIGHTED and wanted


@kernel
def allows(game: Record, side: int, option: int) -> bool:
    return not has(game.policies[side].forbidden, option)


@kernel
def chooses_to_go_first(game: Record, side: int) -> bool:
    policy = game.policies[side]
    share = policy.go_first if policy.style == Style.WEIGHTED else 0.5
    return pick(game, side, 0, FINE) < share * FINE


@kernel
def chooses_conventional_warfare(game: Record) -> bool:
    return decides(game, DSE, 0, game.score[DSE] >= game.policies[DSE].declare_at)


@kernel
def chooses_to_remove_terror(game: Record, side: int, region: int) -> bool:
    """Terror costs the Government, but it also keeps a Region from paying its holder."""
    income = game.regions[region].value[side] * has(game.all_boxes[side], region)
    policy = game.policies[side]
    return decides(game, side, region, policy.terror < policy.control * income)
