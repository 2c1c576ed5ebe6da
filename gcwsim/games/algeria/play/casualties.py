"""Split awards and losses. Their points wait for `settle`, so that a combat scores at once."""

from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause, Event, Kind, Source
from gcwsim.games.algeria.play.board import convert, leave, neutralize
from gcwsim.games.algeria.play.forces import count, headcount, like, one
from gcwsim.games.algeria.state import NEUTRALIZED, State


@kernel
def split(game: State, points: int, source: int) -> None:
    """An award that the FLN adds to its own PSL, or takes from the Government's, as it likes."""
    if points:
        taken = ask.choose_split(game, FLN, points)
        log(game, Event.SPLIT, FLN, (points, taken))
        add_points(game, FLN, points - taken, source)
        add_points(game, GOVERNMENT, -taken, source)


@kernel
def score_hit(game: State, kind: int) -> None:
    rules = game.rules.combat
    if like(game, kind) >= Kind.FAILEK:
        gain, loss = rules.demotion_gain, rules.demotion_loss
    elif ask.keeps_award(game, GOVERNMENT):
        gain, loss = rules.removal_award, 0
    else:
        gain, loss = 0, rules.removal_award
    add_points(game, GOVERNMENT, gain, Source.FLN_CASUALTIES)
    add_points(game, FLN, -loss, Source.FLN_CASUALTIES)


@kernel
def hit(game: State, kind: int, area: int, pile: int) -> int:
    """One hit on an FLN unit. Returns what is left of it: nothing, if no counter is free."""
    lesser = Kind.CADRE if like(game, kind) == Kind.FRONT else Kind.BAND
    survives = like(game, kind) >= Kind.FAILEK and count(game, game.position.pool, lesser) > 0
    if survives:
        convert(game, kind, lesser, area, pile, Cause.HIT)
    else:
        leave(game, one(game, kind), area, pile, Cause.HIT)
    score_hit(game, kind)
    return one(game, lesser) if survives else 0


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
