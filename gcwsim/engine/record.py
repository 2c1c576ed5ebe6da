"""The bookkeeping around a game's turns, from state to `Output`."""

import numpy as np

from gcwsim.engine.bits import has
from gcwsim.engine.codes import NONE, UNDECIDED, Ending, SharedEvent
from gcwsim.engine.dice import game_key
from gcwsim.engine.instructions import put, seldom
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import log
from gcwsim.engine.output import Output, Rows
from gcwsim.engine.parts import Array
from gcwsim.engine.score import end_game
from gcwsim.engine.seam import review_turn
from gcwsim.engine.state import (
    GAME_COLUMNS,
    HOUSE_COLUMNS,
    MAX_METRICS,
    MAX_SOURCES,
    TURN_COLUMNS,
    Rolled,
    SharedState,
)

FIRST_LEDGER_COLUMN = len(GAME_COLUMNS)
FIRST_TURN_FIELD = len(TURN_COLUMNS)


@kernel
def begin_game(game: SharedState, out: Output, index: int) -> None:
    """Clear the shared fields. The game's own set-up follows, as the turn before the first."""
    position, journal, opening = game.position, game.journal, game.rules.opening
    journal.number = out.numbers[index]
    journal.logging = has(out.keep[index], Rows.EVENTS)
    journal.notes_purchases = has(out.keep[index], Rows.PURCHASES)
    journal.notes_types = has(out.keep[index], Rows.ROLLS)
    journal.notes_forces = out.keep[index] != 0 and out.regions > 0
    journal.roll_count = journal.event_count = journal.purchase_count = 0
    game.dice.key = game_key(out.seed, journal.number)
    game.dice.epoch += 1
    position.over, position.turn = False, opening.turn
    position.checks_running = opening.checks_running
    position.house_rules_done = opening.house_rules_done
    position.check_leader = opening.check_leader if opening.checks_running else NONE
    position.control[0], position.control[1] = opening.control[0], opening.control[1]
    for source in range(MAX_SOURCES):
        journal.ledger[0, source] = journal.ledger[1, source] = 0
    for metric in range(MAX_METRICS):
        journal.metrics[metric] = 0
    for number in range(game.rules.house_rules.count):
        journal.house_acts[number] = journal.house_missing[number] = 0


@kernel
def next_turn(game: SharedState, out: Output, index: int) -> bool:
    """Record the turn just played, or the set-up. Then begin another, or record the game."""
    position = game.position
    if not position.over and position.turn == game.rules.turn_limit:
        leader = _leader(position.score[0] - position.score[1])
        end_game(game, leader if game.rules.higher_score_wins else UNDECIDED, Ending.TURN_LIMIT)
    if position.over:
        winner, score = NONE if position.winner == UNDECIDED else position.winner, position.score
        log(game, SharedEvent.GAME_OVER, winner, (position.ending, score[0], score[1]))
    review_turn(game)
    _tally_turn(game, out)
    if seldom(out.keep[index]):
        _keep_rows(game, out, out.keep[index])
    game.journal.roll_count = game.journal.event_count = game.journal.purchase_count = 0
    if position.over:
        _record_game(game, out, index)
        return False
    position.turn += 1
    game.dice.epoch += 1
    return not out.stop[0]


@kernel
def _leader(lead: int) -> int:
    return UNDECIDED if lead == 0 else (0 if lead > 0 else 1)


@kernel
def _tally_turn(game: SharedState, out: Output) -> None:
    turn, score, rolls = game.position.turn, game.position.score, game.journal.rolls
    game.journal.leads[turn] = score[0] - score[1]
    for side in range(2):
        out.scores[turn, side, score[side]] += 1
    for row in range(game.journal.roll_count):
        table, side = rolls[row, Rolled.TABLE], rolls[row, Rolled.SIDE]
        out.visits[table, side, rolls[row, Rolled.COLUMN], rolls[row, Rolled.ROW]] += 1


@apart
def _keep_rows(game: SharedState, out: Output, keep: int) -> None:
    position, journal, counts = game.position, game.journal, out.counts
    if has(keep, Rows.TURNS) and position.turn > game.rules.opening.turn:
        row = counts[Rows.TURNS]
        counts[Rows.TURNS] += 1
        if row < len(out.turns):
            head = (journal.number, position.turn, position.score[0], position.score[1])
            marks = (position.control[0], position.control[1], journal.marked)
            for column, value in enumerate((*head, *marks)):
                out.turns[row, column] = value
            first_force = out.turns.shape[1] - out.regions
            for column in range(FIRST_TURN_FIELD, first_force):
                out.turns[row, column] = journal.turn_fields[column - FIRST_TURN_FIELD]
            for region in range(out.regions):
                out.turns[row, first_force + region] = journal.forces[region]
    if has(keep, Rows.ROLLS):
        for row in range(journal.roll_count):
            put(journal.rolls, row, 0, (journal.number, position.turn))
        counts[Rows.ROLLS] = _append(
            out.rolls, counts[Rows.ROLLS], journal.rolls, journal.roll_count
        )
    for row in range(journal.purchase_count):
        put(journal.purchases, row, 0, (journal.number, position.turn))
    counts[Rows.PURCHASES] = _append(
        out.purchases, counts[Rows.PURCHASES], journal.purchases, journal.purchase_count
    )
    counts[Rows.EVENTS] = _append(
        out.events, counts[Rows.EVENTS], journal.events, journal.event_count
    )
    # An event writes only the fields that it has, and must not show an earlier one's in the rest.
    for row in range(journal.event_count):
        for column in range(out.events.shape[1]):
            journal.events[row, column] = 0


@kernel
def _append(target: np.ndarray, used: int, source: Array[int], count: int) -> int:
    for row in range(min(count, len(target) - used)):
        for column in range(target.shape[1]):
            target[used + row, column] = source[row, column]
    return used + count


@kernel
def _record_game(game: SharedState, out: Output, index: int) -> None:
    position, journal = game.position, game.journal
    lead_changes = deficit = 0
    last_leader = UNDECIDED
    for turn in range(game.rules.opening.turn, position.turn + 1):
        lead = journal.leads[turn]
        leader = _leader(lead)
        # A game can be won from behind, and a finished game's leader is its winner.
        is_settled = turn == position.turn and position.ending != Ending.TURN_LIMIT
        out.leaders[turn, position.winner if is_settled else leader, position.winner] += 1
        if leader != UNDECIDED:
            lead_changes += last_leader == 1 - leader
            last_leader = leader
        if leader == 1 - position.winner:
            deficit = max(deficit, abs(lead))
    head, score = (journal.number, position.winner, position.turn, position.ending), position.score
    for column, value in enumerate((*head, score[0], score[1], lead_changes, deficit)):
        out.games[index, column] = value
    for side in range(2):
        first = FIRST_LEDGER_COLUMN + side * out.sources
        for source in range(out.sources):
            out.games[index, first + source] = journal.ledger[side, source]
    first_metric = FIRST_LEDGER_COLUMN + 2 * out.sources
    first_house = out.games.shape[1] - HOUSE_COLUMNS * game.rules.house_rules.count
    for column in range(first_metric, first_house):
        out.games[index, column] = journal.metrics[column - first_metric]
    for number in range(game.rules.house_rules.count):
        acts, points = journal.house_acts[number], game.rules.house_rules.rules[number].points
        own = acts * points[0], acts * points[1], acts, journal.house_missing[number]
        put(out.games, index, first_house + HOUSE_COLUMNS * number, own)
