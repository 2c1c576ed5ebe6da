"""The Initiative Determination Phase, and the Politics Table (16.5)."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import roll
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log, note_roll
from gcwsim.games.greece.codes import (
    DSE,
    GOVERNMENT,
    Event,
    Metric,
    Phase,
    Politics,
    Purpose,
    Table,
)
from gcwsim.games.greece.decisions import goes_first
from gcwsim.games.greece.play.board import begin_phase
from gcwsim.games.greece.play.odds import row_for
from gcwsim.games.greece.state import (
    State,
)


@kernel
def initiative_phase(game: State) -> None:
    begin_phase(game, NONE, Phase.INITIATIVE)
    chooser, game.position.first = NONE, game.rules.forced_first
    if game.position.first == NONE:
        chooser = GOVERNMENT if game.position.score[GOVERNMENT] > game.position.score[DSE] else DSE
        game.position.first = chooser if goes_first(game, chooser) else 1 - chooser
    game.journal.metrics[Metric.GOVERNMENT_FIRST] += game.position.first == GOVERNMENT
    log(game, Event.INITIATIVE, chooser, (game.position.first,))
    if game.position.turn == game.position.politics_due:
        roll_politics(game)


@kernel
def roll_politics(game: State) -> None:
    table, total = game.rules.politics_table, 0
    for part in (Politics.DOCTRINE, Politics.LIMIT, Politics.DURATION):
        game.position.politics[part] = table.forced[part]
        if table.forced[part] != NONE:
            continue
        if not (table.linked and total):
            # Each part has its own dice, so forcing one leaves the others' rolls as they were.
            place = Politics.DOCTRINE if table.linked else part
            total = roll(game, GOVERNMENT, Purpose.POLITICS, place, table.dice, table.sides)
        game.position.politics[part] = table.value[part, total]
        log(game, Event.POLITICS_ROLL, GOVERNMENT, (part, total))
        cell = Table.POLITICS, part, row_for(table, total), total
        note_roll(game, (*cell, GOVERNMENT, NONE, 0, 0, 0, 0, 0, 0))
    doctrine, limit, duration = (
        game.position.politics[0],
        game.position.politics[1],
        game.position.politics[2],
    )
    game.position.politics_due = game.position.turn + duration
    log(game, Event.POLITICS, GOVERNMENT, (doctrine, limit, duration))
