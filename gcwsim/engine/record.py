"""The bookkeeping around a game's turns, from state to `Output`.

Every game's batch loop is the same few lines. It cannot be shared, because numba does not cache
a function that takes another as an argument.
"""

from gcwsim.engine.bits import has
from gcwsim.engine.codes import NONE, UNDECIDED, Ending, SharedEvent
from gcwsim.engine.dice import game_key
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log
from gcwsim.engine.output import Output, Rows
from gcwsim.engine.score import end_game
from gcwsim.engine.state import GAME_COLUMNS, MAX_METRICS, MAX_SOURCES, TURN_COLUMNS, Record

FIRST_LEDGER_COLUMN = len(GAME_COLUMNS)
FIRST_TURN_FIELD = len(TURN_COLUMNS)


@kernel
def begin_game(game: Record, out: Output, index: int) -> None:
    """Clear the shared fields. The game's own set-up follows, as turn 0."""
    game.number = out.numbers[index]
    game.dice_key = game_key(out.seed, game.number)
    game.logging = has(out.keep[index], Rows.EVENTS)
    game.epoch += 1
    game.turn = game.over = game.checks_running = game.roll_count = game.event_count = 0
    game.control[0] = game.control[1] = game.terror = 0
    game.check_leader = NONE
    for source in range(MAX_SOURCES):
        game.ledger[0, source] = game.ledger[1, source] = 0
    for metric in range(MAX_METRICS):
        game.metrics[metric] = 0


@kernel
def next_turn(game: Record, out: Output, index: int) -> bool:
    """Record the turn just played, or the set-up. Then begin another, or record the game."""
    if not game.over and game.turn == game.turn_limit:
        end_game(game, UNDECIDED, Ending.TURN_LIMIT)
    if game.over:
        winner = NONE if game.winner == UNDECIDED else game.winner
        log(game, SharedEvent.GAME_OVER, winner, (game.ending, game.score[0], game.score[1]))
    _tally_turn(game, out)
    if out.keep[index]:
        _keep_rows(game, out, out.keep[index])
    game.roll_count = game.event_count = 0
    if game.over:
        _record_game(game, out, index)
        return False
    game.turn += 1
    game.epoch += 1
    return not out.stop[0]


@kernel
def _tally_turn(game: Record, out: Output) -> None:
    game.leads[game.turn] = game.score[0] - game.score[1]
    for side in range(2):
        out.scores[game.turn, side, game.score[side]] += 1
    for row in range(game.roll_count):
        table, column, line = game.rolls[row, 2], game.rolls[row, 3], game.rolls[row, 4]
        out.visits[table, game.rolls[row, 6], column, line] += 1


@kernel
def _keep_rows(game: Record, out: Output, keep: int) -> None:
    if has(keep, Rows.TURNS) and game.turn > 0:
        row = out.counts[Rows.TURNS]
        out.counts[Rows.TURNS] += 1
        if row < len(out.turns):
            head = (game.number, game.turn, game.score[0], game.score[1])
            for column, value in enumerate((*head, game.control[0], game.control[1], game.terror)):
                out.turns[row, column] = value
            for column in range(FIRST_TURN_FIELD, out.turns.shape[1]):
                out.turns[row, column] = game.turn_fields[column - FIRST_TURN_FIELD]
    if has(keep, Rows.ROLLS):
        for row in range(game.roll_count):
            game.rolls[row, 0], game.rolls[row, 1] = game.number, game.turn
        out.counts[Rows.ROLLS] = _append(
            out.rolls, out.counts[Rows.ROLLS], game.rolls, game.roll_count
        )
    out.counts[Rows.EVENTS] = _append(
        out.events, out.counts[Rows.EVENTS], game.events, game.event_count
    )


@kernel
def _append(target: Record, used: int, source: Record, count: int) -> int:
    for row in range(min(count, len(target) - used)):
        for column in range(target.shape[1]):
            target[used + row, column] = source[row, column]
    return used + count


@kernel
def _record_game(game: Record, out: Output, index: int) -> None:
    lead_changes = deficit = 0
    last_leader = UNDECIDED
    for turn in range(game.turn + 1):
        lead = game.leads[turn]
        leader = UNDECIDED if lead == 0 else (0 if lead > 0 else 1)
        out.leaders[turn, leader, game.winner] += 1
        if leader != UNDECIDED:
            lead_changes += last_leader == 1 - leader
            last_leader = leader
        if leader == 1 - game.winner:
            deficit = max(deficit, abs(lead))
    head = (game.number, game.winner, game.turn, game.ending, game.score[0], game.score[1])
    for column, value in enumerate((*head, lead_changes, deficit)):
        out.games[index, column] = value
    for side in range(2):
        first = FIRST_LEDGER_COLUMN + side * out.sources
        for source in range(out.sources):
            out.games[index, first + source] = game.ledger[side, source]
    first_metric = FIRST_LEDGER_COLUMN + 2 * out.sources
    for column in range(first_metric, out.games.shape[1]):
        out.games[index, column] = game.metrics[column - first_metric]
