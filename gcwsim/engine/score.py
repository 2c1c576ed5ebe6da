"""The score track: its ledger, its two ends, and the ways in which it ends a game."""

from gcwsim.engine.codes import NONE, UNDECIDED, Ending, SharedEvent, TrackSource
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.state import Record


@kernel
def add_points(game: Record, side: int, points: int, source: int) -> None:
    """Move a score, even off the track. Call `settle` once simultaneous changes are all in."""
    if points:
        game.score[side] += points
        game.ledger[side, source] += points
        log(game, SharedEvent.SCORE, side, (source, points, game.score[side]))


@kernel
def end_game(game: Record, winner: int, ending: int) -> None:
    game.over, game.winner, game.ending = True, winner, ending


@kernel
def settle(game: Record) -> None:
    """Bring both scores back onto the track, and end the game if one touches 0."""
    excesses = game.score[0] - game.max_score, game.score[1] - game.max_score
    for side, excess in enumerate(excesses):
        if excess > 0:
            add_points(game, side, -excess, TrackSource.ABOVE_MAXIMUM)
            if game.overflow_hurts:
                add_points(game, 1 - side, -excess, TrackSource.OPPONENT_OVERFLOW)
    if game.score[0] > 0 and game.score[1] > 0:
        return
    if game.score[0] <= 0 and game.score[1] <= 0:
        end_game(game, UNDECIDED, Ending.BOTH_COLLAPSE)
    else:
        end_game(game, 0 if game.score[0] > 0 else 1, Ending.COLLAPSE)
    for side in range(2):
        add_points(game, side, max(0, -game.score[side]), TrackSource.BELOW_ZERO)


@kernel
def award(game: Record, side: int, points: int, source: int) -> None:
    """Gain or lose points, with immediate effect. Nothing scores once the game is over."""
    if not game.over:
        add_points(game, side, points, source)
        settle(game)


@kernel
def victory_check(game: Record, winning_lead: int, checks_needed: int) -> None:
    """A side wins by holding `winning_lead` at that many checks running."""
    lead = game.score[0] - game.score[1]
    leader = NONE
    if abs(lead) >= winning_lead:
        leader = 0 if lead > 0 else 1
    running = game.checks_running if leader == game.check_leader else 0
    game.check_leader = leader
    game.checks_running = 0 if leader == NONE else running + 1
    log(game, SharedEvent.VICTORY_CHECK, leader, (abs(lead), game.checks_running))
    if game.checks_running >= checks_needed:
        end_game(game, leader, Ending.VICTORY_CHECK)
