"""What a game's functions may do besides arithmetic. Each verb checks what it is given."""

from collections.abc import Iterator

from gcwsim.engine import dice
from gcwsim.engine.bits import each
from gcwsim.engine.codes import NONE, UNDECIDED, OwnEnding
from gcwsim.engine.instructions import put, seldom, whole, word_at
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.log import log, note_roll
from gcwsim.engine.modifiers import added_up, applying
from gcwsim.engine.score import add_points, end_game, settle
from gcwsim.engine.state import MAX_OPTIONS
from gcwsim.kit.state import FIRST_WORD, PLAIN_DICE, PLAY, Event, Field, State, Table

MOST_DICE, MOST_SIDES = 1000, 1_000_000


@kernel
def roll(game: State, side: int, count: int = 1, sides: int = 6) -> int:
    """The sum of `count` dice, which `side` rolls."""
    check_side(game, side)
    if not (0 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES):
        raise ValueError("roll takes from 0 to 1,000 dice, each with at least 1 side")
    total = dice.roll(game, side, PLAIN_DICE, 0, int(whole(count)), int(whole(sides)))
    log(game, Event.DICE, side, (count, sides, total))
    return total


@apart
def roll_on(
    game: State, table: int, side: int, column: int = 0, modifier: int = 0, region: int = NONE
) -> int:
    """Roll on a table, and give the result. Past the table's edge, read its last row or column."""
    check_side(game, side)
    grid = _table(game, table)
    if not NONE <= region < game.kit.region_count:
        raise ValueError("roll_on was given a region that is not on the map")
    modifiers, place = game.rules.modifiers, game.kit.region_count if region == NONE else region
    die, shift = added_up(modifiers, applying(game, 0, (int(table), int(side), place)))
    die, column = (
        die + int(whole(modifier)),
        min(max(int(whole(column)) + shift, 0), grid.columns - 1),
    )

    drawn, throw = dice.draw(game, side, PLAIN_DICE + 1 + table, max(region, 0)), 0
    while drawn >= grid.limits[throw]:
        throw += 1
    row = row_of(grid, throw, die)
    note_roll(game, (table, column, row, grid.rolls[throw], side, region, die, shift))
    log(game, Event.TABLE_ROLL, side, (table, column, row, grid.rolls[throw], die, shift, region))
    return int(grid.cells[row, column])


@kernel
def row_of(table: Table, throw: int, modifier: int) -> int:
    """`throw` is the place of the natural roll among all that the dice can give."""
    total = table.rolls[throw] + modifier
    if table.is_digits:
        total = table.rolls[min(max(throw + modifier, 0), table.roll_count - 1)]
    return table.rows[min(max(total, table.lowest), table.highest) - table.lowest]


@kernel
def odds_column(game: State, table: int, attack: int, defence: int) -> int:
    """The last column whose odds the attack reaches, or else the first."""
    grid, found = _table(game, table), 0
    if not grid.has_odds:
        raise ValueError("odds_column needs a table whose columns are odds, such as 1-2 and 3-1")
    for column in range(grid.columns):
        if attack * grid.least_odds[column, 1] >= defence * grid.least_odds[column, 0]:
            found = column
    return found


@inlined
def neighbours(game: State, region: int) -> Iterator[int]:
    """The Regions that border this one, for a `for` loop."""
    if not 0 <= region < game.kit.region_count:
        raise ValueError("neighbours was given a region that is not on the map")
    return each(game.kit.borders[region])


@apart
def award(game: State, side: int, points: int, source: int = NONE) -> None:
    """Add to a score, or take from it. That may end the game, after which nothing scores."""
    check_side(game, side)
    if not NONE <= source < game.kit.source_count:
        raise ValueError("award was given a source that is not among the design's sources")
    if not game.position.over:
        add_points(game, side, int(whole(points)), PLAY + 1 + source)
        _settle(game)


@kernel
def win(game: State, side: int) -> None:
    """End the game with this winner, unless it is over already."""
    check_side(game, side)
    if not game.position.over:
        end_game(game, side, OwnEnding.VICTORY)


@kernel
def draw(game: State) -> None:
    """End the game with no winner, unless it is over already."""
    catch_up(game)
    if not game.position.over:
        end_game(game, UNDECIDED, OwnEnding.DRAW)


@kernel
def offer(game: State, *option: int) -> None:
    """List one option of the decision in hand, with a number for each of its fields."""
    seam = game.seam
    if game.kit.asking == NONE:
        raise ValueError("offer belongs in a decision")
    decision = game.kit.decisions[game.kit.asking]
    if len(option) != decision.answers:
        raise ValueError("offer needs one number for each field of its decision")
    if seam.option_count == MAX_OPTIONS:
        raise ValueError("a decision may have at most 4,096 options, so split it in two")
    put(seam.options, seam.option_count, 0, option)
    for index in range(decision.answers):
        check_field(decision.fields[decision.about + index], seam.options[seam.option_count, index])
    seam.option_count += 1


@kernel
def check_field(field: Field, number: int) -> None:
    if field.names and not NONE <= number < field.names:
        raise ValueError("a decision was given a number that is none of its field's names")


@kernel
def check_side(game: State, side: int) -> None:
    """Every verb that the log tells of begins so."""
    if side != 0 and side != 1:
        raise ValueError("a side is 0 or 1, and it comes after the game and any table")
    catch_up(game)


@kernel
def catch_up(game: State) -> None:
    """Take note of what the author's own lines have done to the position and the scores."""
    kit, score = game.kit, game.position.score
    if seldom(kit.asking != NONE):
        raise ValueError("a decision may only offer its options: it cannot roll, score or ask")
    log_changes(game)
    if seldom(score[0] != kit.unawarded[0] or score[1] != kit.unawarded[1]):
        _award_by_hand(game)


@inlined
def log_changes(game: State) -> None:
    if seldom(game.journal.logging):
        _log_changes(game)


@apart
def _log_changes(game: State) -> None:
    for word in range(game.kit.word_count):
        before, after = game.kit.seen[word], word_at(game.position, FIRST_WORD + word)
        if before != after:
            game.kit.seen[word] = after
            log(game, Event.CHANGE, NONE, (word, before, after))


@apart
def _award_by_hand(game: State) -> None:
    score = game.position.score
    for side in range(2):
        points, score[side] = score[side] - game.kit.unawarded[side], game.kit.unawarded[side]
        if not game.position.over:
            add_points(game, side, points, PLAY)
    if not game.position.over:
        _settle(game)


@kernel
def _settle(game: State) -> None:
    settle(game)
    take_scores_as_awarded(game)


@kernel
def take_scores_as_awarded(game: State) -> None:
    for side in range(2):
        game.kit.unawarded[side] = game.position.score[side]


@kernel
def _table(game: State, table: int) -> Table:
    if not 0 <= table < game.kit.table_count:
        raise ValueError("that is not one of the design's tables")
    return game.kit.tables[table]
