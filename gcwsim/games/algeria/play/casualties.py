"""Split awards and losses. Their points wait for `settle`, so that a combat scores at once."""

from gcwsim.engine.bits import each
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause, Event, Kind, Source
from gcwsim.games.algeria.play.board import convert, leave, neutralize
from gcwsim.games.algeria.play.forces import count, headcount, like, one
from gcwsim.games.algeria.state import NEUTRALIZED, State


@kernel
def split(game: State, points: int, source: int, times: int = 1) -> None:
    """An award that the FLN takes from the Government's PSL, or adds so many `times` to its own."""
    if points:
        taken = ask.choose_split(game, FLN, points)
        log(game, Event.SPLIT, FLN, (points, taken))
        add_points(game, FLN, times * (points - taken), source)
        add_points(game, GOVERNMENT, -taken, source)


@kernel
def score_hit(game: State, kind: int) -> None:
    rules = game.rules.combat
    if like(game, kind) >= Kind.FAILEK:
        gain, loss = rules.demotion_gain, rules.demotion_loss
    elif not rules.award_choice or ask.keeps_award(game, GOVERNMENT):
        gain, loss = rules.removal_award, 0
    else:
        gain, loss = 0, rules.removal_award
    add_points(game, GOVERNMENT, gain, Source.FLN_CASUALTIES)
    add_points(game, FLN, -loss, Source.FLN_CASUALTIES)


@kernel
def hit(game: State, kind: int, area: int, pile: int) -> int:
    """One hit on an FLN unit. Returns what is left of it."""
    left = reduce(game, kind, area, pile)
    score_hit(game, kind)
    return left


@kernel
def reduce(game: State, kind: int, area: int, pile: int) -> int:
    """What a hit does to the unit. Nothing is left of it, if no lesser counter is free."""
    lesser = Kind.CADRE if like(game, kind) == Kind.FRONT else Kind.BAND
    if like(game, kind) >= Kind.FAILEK and count(game, game.position.pool, lesser):
        convert(game, kind, lesser, area, pile, Cause.HIT)
        return one(game, lesser)
    leave(game, one(game, kind), area, pile, Cause.HIT)
    return 0


@kernel
def hit_engaged(game: State, kind: int, area: int, neutralized: int) -> None:
    left = hit(game, kind, area, Box.OC + NEUTRALIZED * neutralized)
    game.position.engaged[neutralized] += left - one(game, kind)


@kernel
def neutralize_engaged(game: State, force: int, area: int, cause: int) -> None:
    if force:
        neutralize(game, force, area, Box.OC, cause)
        game.position.engaged[0] -= force
        game.position.engaged[1] += force


@kernel
def neutralize_government(game: State, force: int, area: int, box: int, cause: int) -> None:
    if force:
        neutralize(game, force, area, box, cause)
        if game.rules.combat.mobile_hits_only:
            points = headcount(game, force & game.rules.police) * game.rules.combat.hit_award
            split(game, points, Source.GOVERNMENT_CASUALTIES)


@kernel
def neutralize_some(game: State, side: int, areas: int, kinds: int, number: int, cause: int) -> int:
    """A side chooses so many of its active units of these kinds. Returns how many there were."""
    liable = 0
    for area in each(areas):
        liable += headcount(game, game.position.force[0, area] & kinds)
    for _ in range(min(number, liable)):
        kind, area, box, _ = ask.choose_unit(game, side, cause, 0, areas, kinds)
        neutralize(game, one(game, kind), area, box, cause)
    return min(number, liable)
