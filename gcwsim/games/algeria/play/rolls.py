"""Rolling for an amount, and rolling on the Mission Success and Coup Tables."""

from gcwsim.engine.bits import has
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import d6, roll
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log, note_roll
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    HIGHEST_ROLL,
    LOWEST_ROLL,
    Event,
    Mission,
    Purpose,
    Table,
)
from gcwsim.games.algeria.play.modifiers import patrol_modifier
from gcwsim.games.algeria.state import Amount, State


@kernel
def throw(game: State, side: int, purpose: int, place: int, dice: int) -> int:
    """The sum of so many d6, which may be none."""
    if not dice:
        return 0
    points = roll(game, side, purpose, place, dice, 6)
    log(game, Event.DICE, side, (purpose, dice, points))
    return points


@kernel
def throw_for(game: State, side: int, purpose: int, amount: Amount) -> int:
    return throw(game, side, purpose, 0, amount.dice) + amount.plus


@kernel
def row_for(game: State, table: int, modified: int) -> int:
    return game.rules.tables.row[table, min(max(modified, LOWEST_ROLL), HIGHEST_ROLL) - LOWEST_ROLL]


@kernel
def success_roll(game: State, mission: int, area: int, helpers: int, border_zone: int) -> int:
    """The row reached on the Mission Success Table. With no mission, nothing modifies the roll."""
    position = game.position
    side = FLN if mission < Mission.FLUSH else GOVERNMENT
    patrols = terror = amnesty = 0
    if side == GOVERNMENT:
        amnesty = position.amnesty if mission != Mission.OAS or game.rules.oas.uses_amnesty else 0
    elif mission != NONE:
        patrols = patrol_modifier(game, area)
        if mission <= Mission.STRIKE and has(position.terror, area):
            terror = game.rules.missions.terror
    assistance = helpers * game.rules.missions.assistance
    modifier = patrols + terror + assistance + border_zone + amnesty
    die = d6(game, side, Purpose.SUCCESS, max(area, 0))
    row = row_for(game, Table.SUCCESS, die + modifier)
    log(game, Event.SUCCESS, side, (die, patrols, terror, assistance, border_zone, amnesty, row))
    attacker = NONE if mission == NONE else side
    note_roll(game, (Table.SUCCESS, 0, row, die, side, area, attacker, mission, modifier, 0, 0))
    return row


@kernel
def coup_roll(game: State, modifier: int) -> tuple[int, int]:
    """The row reached on the Coup Table, and the PSP that it gives or takes."""
    dice = roll(game, GOVERNMENT, Purpose.COUP, 0, 2, 6)
    row = row_for(game, Table.COUP, dice + modifier)
    log(game, Event.COUP, GOVERNMENT, (dice, modifier, row))
    note_roll(game, (Table.COUP, 0, row, dice, GOVERNMENT, NONE, NONE, NONE, modifier, 0, 0))
    result = game.rules.tables.coup[row]
    return row, result.sign * throw_for(game, GOVERNMENT, Purpose.COUP_PSP, result.psp)
