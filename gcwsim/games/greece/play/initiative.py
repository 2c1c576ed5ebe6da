"""The Initiative Determination Phase, and the Politics Table (16.5)."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import roll
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log, note_roll
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import DSE, GOVERNMENT, Event, Metric, Part, Phase, Purpose, Table
from gcwsim.games.greece.play.board import begin_phase
from gcwsim.games.greece.players.yes_or_no import chooses_to_go_first


@kernel
def initiative_phase(game: Record) -> None:
    begin_phase(game, NONE, Phase.INITIATIVE)
    chooser, game.first = NONE, game.forced_first
    if game.first == NONE:
        chooser = GOVERNMENT if game.score[GOVERNMENT] > game.score[DSE] else DSE
        game.first = chooser if chooses_to_go_first(game, chooser) else 1 - chooser
    game.metrics[Metric.GOVERNMENT_FIRST] += game.first == GOVERNMENT
    log(game, Event.INITIATIVE, chooser, (game.first,))
    if game.turn == game.politics_due:
        roll_politics(game)


@kernel
def roll_politics(game: Record) -> None:
    table, total = game.politics_table, 0
    for part in (Part.DOCTRINE, Part.LIMIT, Part.DURATION):
        game.politics[part] = table.forced[part]
        if table.forced[part] != NONE:
            continue
        if not (table.linked and total):
            # Each part has its own dice, so forcing one leaves the others' rolls as they were.
            place = Part.DOCTRINE if table.linked else part
            total = roll(game, GOVERNMENT, Purpose.POLITICS, place, table.dice, table.sides)
        game.politics[part] = table.value[part, total]
        log(game, Event.POLITICS_ROLL, GOVERNMENT, (part, total))
        cell = Table.POLITICS, part, table.row[total], total
        note_roll(game, (*cell, GOVERNMENT, NONE, 0, 0, 0, 0))
    doctrine, limit, duration = game.politics[0], game.politics[1], game.politics[2]
    game.politics_due = game.turn + duration
    log(game, Event.POLITICS, GOVERNMENT, (doctrine, limit, duration))
