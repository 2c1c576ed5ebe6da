"""Split awards and losses. Their points wait for `settle`, so that a combat scores at once."""

from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points
from gcwsim.engine.state import Record
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Box, Cause, Event, Kind, Source
from gcwsim.games.algeria.play.board import convert, leave, neutralize, require
from gcwsim.games.algeria.play.forces import count, one
from gcwsim.games.algeria.players.forced import choose_split, keeps_award
from gcwsim.games.algeria.state import NEUTRALIZED


@kernel
def split(game: Record, points: int, source: int) -> None:
    """An award that the FLN adds to its own PSL, or takes from the Government's, as it likes."""
    if points:
        taken = choose_split(game, points)
        require(0 <= taken <= points)
        log(game, Event.SPLIT, FLN, (points, taken))
        add_points(game, FLN, points - taken, source)
        add_points(game, GOVERNMENT, -taken, source)


@kernel
def score_hit(game: Record, kind: int) -> None:
    rules = game.rules.combat
    if kind >= Kind.FAILEK:
        gain, loss = rules.demotion_gain, rules.demotion_loss
    elif keeps_award(game):
        gain, loss = rules.removal_award, 0
    else:
        gain, loss = 0, rules.removal_award
    add_points(game, GOVERNMENT, gain, Source.FLN_CASUALTIES)
    add_points(game, FLN, -loss, Source.FLN_CASUALTIES)


@kernel
def hit(game: Record, kind: int, area: int, pile: int) -> int:
    """One hit on an FLN unit. Returns what is left of it: nothing, if no counter is free."""
    lesser = Kind.CADRE if kind == Kind.FRONT else Kind.BAND
    survives = kind >= Kind.FAILEK and count(game.pool, lesser) > 0
    if survives:
        convert(game, kind, lesser, area, pile, Cause.HIT)
    else:
        leave(game, one(kind), area, pile, Cause.HIT)
    score_hit(game, kind)
    return one(lesser) if survives else 0


@kernel
def hit_engaged(game: Record, kind: int, area: int, neutralized: int) -> None:
    left = hit(game, kind, area, Box.OC + NEUTRALIZED * neutralized)
    game.engaged[neutralized] += left - one(kind)


@kernel
def neutralize_engaged(game: Record, force: int, area: int, cause: int) -> None:
    if force:
        neutralize(game, force, area, Box.OC, cause)
        game.engaged[0] -= force
        game.engaged[1] += force


@kernel
def neutralize_government(game: Record, force: int, area: int, box: int, cause: int) -> None:
    if force:
        neutralize(game, force, area, box, cause)
        if game.rules.combat.mobile_hits_only:
            points = count(force, Kind.POLICE) * game.rules.combat.hit_award
            split(game, points, Source.GOVERNMENT_CASUALTIES)
