"""What the three styles of play make of a yes-or-no question, and the simplest such questions."""

from gcwsim.engine.bits import each, has
from gcwsim.engine.codes import Style
from gcwsim.engine.dice import pick
from gcwsim.engine.house_rules import loss_due
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.score import score_decides_within
from gcwsim.engine.seam import script_for
from gcwsim.games.greece import decisions as ask
from gcwsim.games.greece.codes import Kind, Option
from gcwsim.games.greece.state import State

FINE = 1000
PAYBACK_TURNS = 4
"""A unit bought with no more turns than this to play does not earn its price."""


@kernel
def decides(game: State, side: int, place: int, wanted: bool) -> bool:
    """A weighted policy does what it wants, a random one tosses a coin, a passive one declines."""
    style = game.policies[side].style
    if style == Style.RANDOM:
        return pick(game, side, place, 2) == 1
    return style == Style.WEIGHTED and wanted


@kernel
def allows(game: State, side: int, option: int) -> bool:
    return not has(game.policies[side].forbidden, option)


@inlined
def can_spare(game: State, side: int, points: int) -> bool:
    """False if a house rule would take what is left, or the score is about to decide the game."""
    is_too_late = points > 0 and score_decides_within(game, PAYBACK_TURNS)
    return game.position.score[side] - points > loss_due(game, side) and not is_too_late


@kernel
def allows_party(game: State, side: int, kinds: int) -> bool:
    """Whether units of this set of kinds may attack, as far as the policy's own bans go."""
    if not seldom(has(game.policies[side].forbidden, Option.CADRE_ATTACKS)):
        return True
    others = 0
    for kind in each(kinds):
        others += game.rules.kinds[kind].like != Kind.CADRE
    return others > 0


@script_for(ask.goes_first)
def wants_to_go_first(game: State, side: int) -> bool:
    policy = game.policies[side]
    share = policy.go_first if policy.style == Style.WEIGHTED else 0.5
    return pick(game, side, 0, FINE) < share * FINE


@script_for(ask.declares)
def wants_to_declare(game: State, side: int) -> bool:
    return decides(game, side, 0, game.position.score[side] >= game.policies[side].declare_at)


@script_for(ask.removes_terror)
def wants_terror_gone(game: State, side: int, region: int) -> bool:
    """Terror costs the Government, but it also keeps a Region from paying its holder."""
    income = game.rules.regions[region].income[side] * has(game.position.all_boxes[side], region)
    policy = game.policies[side]
    return decides(game, side, region, policy.terror < policy.control * income)
