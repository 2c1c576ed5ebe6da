"""The score track: its ledger, its two ends, and the ways in which it ends a game."""

from gcwsim.engine.codes import NONE, UNDECIDED, Ending, OwnEnding, SharedEvent, TrackSource
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import log
from gcwsim.engine.state import SharedState


@kernel
def add_points(game: SharedState, side: int, points: int, source: int) -> None:
    """Move a score, even off the track. Call `settle` once simultaneous changes are all in."""
    if points:
        game.position.score[side] += points
        game.journal.ledger[side, source] += points
        log(game, SharedEvent.SCORE, side, (source, points, game.position.score[side]))


@kernel
def end_game(game: SharedState, winner: int, ending: int) -> None:
    game.position.over, game.position.winner, game.position.ending = True, winner, ending


@kernel
def settle(game: SharedState) -> None:
    """Bring both scores back onto the track, and end the game if one has reached a fatal end."""
    score = game.position.score
    if seldom(min(score[0], score[1]) <= 0 or max(score[0], score[1]) >= game.rules.max_score):
        _leave_the_track(game)


@apart
def _leave_the_track(game: SharedState) -> None:
    score, most = game.position.score, game.rules.max_score
    for side, excess in enumerate((score[0] - most, score[1] - most)):
        if excess > 0:
            add_points(game, side, -excess, TrackSource.ABOVE_MAXIMUM)
            if game.rules.overflow_hurts:
                add_points(game, 1 - side, -excess, TrackSource.OPPONENT_OVERFLOW)
    if game.rules.zero_loses and max(score[0], score[1]) <= 0:
        end_game(game, UNDECIDED, Ending.BOTH_COLLAPSE)
    elif game.rules.zero_loses and min(score[0], score[1]) <= 0:
        end_game(game, 0 if score[0] > 0 else 1, Ending.COLLAPSE)
    elif game.rules.top_wins and min(score[0], score[1]) == most:
        end_game(game, UNDECIDED, OwnEnding.DRAW)
    elif game.rules.top_wins and max(score[0], score[1]) == most:
        end_game(game, 0 if score[0] == most else 1, OwnEnding.VICTORY)
    for side in range(2):
        add_points(game, side, max(0, -score[side]), TrackSource.BELOW_ZERO)


@kernel
def award(game: SharedState, side: int, points: int, source: int) -> None:
    """Gain or lose points, with immediate effect. Nothing scores once the game is over."""
    if not game.position.over:
        add_points(game, side, points, source)
        settle(game)


@kernel
def victory_check(game: SharedState, winning_lead: int, checks_needed: int) -> None:
    """A side wins by holding `winning_lead` at that many checks running."""
    position = game.position
    lead = position.score[0] - position.score[1]
    leader = NONE
    if abs(lead) >= winning_lead:
        leader = 0 if lead > 0 else 1
    running = position.checks_running if leader == position.check_leader else 0
    position.check_leader = leader
    position.checks_running = 0 if leader == NONE else running + 1
    log(game, SharedEvent.VICTORY_CHECK, leader, (abs(lead), position.checks_running))
    if position.checks_running >= checks_needed:
        end_game(game, leader, Ending.VICTORY_CHECK)


@kernel
def score_decides_within(game: SharedState, turns: int) -> bool:
    """For players: whether the higher score wins after so many turns at most, this one included."""
    return bool(game.rules.higher_score_wins) and game.rules.turn_limit - game.position.turn < turns
