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
from gcwsim.games.greece.decisions import choose_doctrine, goes_first
from gcwsim.games.greece.play.board import begin_phase
from gcwsim.games.greece.play.odds import row_for
from gcwsim.games.greece.state import State


@kernel
def initiative_phase(game: State) -> None:
    position = game.position
    begin_phase(game, NONE, Phase.INITIATIVE)
    chooser, position.first = NONE, game.rules.forced_first
    if position.first == NONE:
        chooser = GOVERNMENT if position.score[GOVERNMENT] > position.score[DSE] else DSE
        position.first = chooser if goes_first(game, chooser) else 1 - chooser
    game.journal.metrics[Metric.GOVERNMENT_FIRST] += position.first == GOVERNMENT
    log(game, Event.INITIATIVE, chooser, (position.first,))
    if position.turn == position.politics_due:
        roll_politics(game)


@kernel
def roll_politics(game: State) -> None:
    position = game.position
    table, total = game.rules.politics_table, 0
    for part in (Politics.DOCTRINE, Politics.LIMIT, Politics.DURATION):
        position.politics[part] = table.forced[part]
        if table.forced[part] != NONE:
            continue
        if part == Politics.DOCTRINE and table.is_chosen:
            position.politics[part] = choose_doctrine(game, GOVERNMENT)
            continue
        if not (table.linked and total):
            # Each part has its own dice, so forcing one leaves the others' rolls as they were.
            place = Politics.DOCTRINE if table.linked else part
            total = roll(game, GOVERNMENT, Purpose.POLITICS, place, table.dice, table.sides)
        position.politics[part] = table.value[part, total]
        log(game, Event.POLITICS_ROLL, GOVERNMENT, (part, total))
        cell = Table.POLITICS, part, row_for(table, total), total
        note_roll(game, (*cell, GOVERNMENT, NONE, 0, 0, 0, 0, 0, 0, 0, 0))
    doctrine, limit, duration = (position.politics[0], position.politics[1], position.politics[2])
    position.politics_due = position.turn + duration
    log(game, Event.POLITICS, GOVERNMENT, (doctrine, limit, duration))
