"""Rolling for an amount, and rolling on the Mission Success and Coup Tables."""

from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import d6, roll
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.log import log, note_roll
from gcwsim.games.algeria.codes import (
    GOVERNMENT,
    Event,
    Mission,
    Purpose,
    Table,
)
from gcwsim.games.algeria.play.forces import headcount, types_by_side
from gcwsim.games.algeria.play.modifiers import (
    announce_modifiers,
    is_intimidation,
    patrol_modifier,
    row_for,
    runs,
    terror_modifier,
)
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
def success_roll(
    game: State, mission: int, area: int, team: int, border_zone: int = 0, bonus: int = 0
) -> int:
    """The row that a mission reaches on the Mission Success Table. A `bonus` was paid for."""
    position, rules, side = game.position, game.rules, runs(mission)
    patrols = terror = amnesty = 0
    if side == GOVERNMENT:
        amnesty = position.amnesty if mission != Mission.OAS or rules.oas.uses_amnesty else 0
    else:
        patrols = 0 if is_intimidation(game, mission) else patrol_modifier(game, area)
        terror = terror_modifier(game, mission, area)
    # Those who assist are the Government's elite brigades, or all the FLN's units but one.
    helpers = headcount(game, team & ~rules.police) - (team & rules.fln > 0)
    assistance = helpers * rules.missions.assistance + bonus
    added, _ = announce_modifiers(game, Table.SUCCESS, side, mission, area, team)
    modifiers = patrols, terror, assistance, border_zone, amnesty
    return _roll_for_success(game, side, mission, area, team, modifiers, added)


@apart
def roll_apart(game: State, side: int, bonus: int) -> int:
    """A roll on the Mission Success Table that belongs to no mission."""
    return _roll_for_success(game, side, NONE, NONE, 0, (0, 0, bonus, 0, 0), 0)


@inlined
def _roll_for_success(
    game: State, side: int, mission: int, area: int, team: int, parts: tuple[int, ...], added: int
) -> int:
    modifier = added
    for part in parts:
        modifier += part
    die = d6(game, side, Purpose.SUCCESS, max(area, 0))
    row = row_for(game, Table.SUCCESS, die + modifier)
    log(game, Event.SUCCESS, side, (die, *parts, row, added))
    attacker = NONE if mission == NONE else side
    types = types_by_side(game, team) if seldom(game.journal.notes_types) else (0, 0)
    details = attacker, mission, modifier, 0, 0, 0
    note_roll(game, (Table.SUCCESS, 0, row, die, side, area, *details, *types))
    return row


@kernel
def coup_roll(game: State, modifier: int) -> tuple[int, int]:
    """The row reached on the Coup Table, and the PSP that it gives or takes."""
    dice = roll(game, GOVERNMENT, Purpose.COUP, 0, 2, 6)
    row = row_for(game, Table.COUP, dice + modifier)
    log(game, Event.COUP, GOVERNMENT, (dice, modifier, row))
    details = NONE, NONE, modifier, 0, 0, 0, 0, 0
    note_roll(game, (Table.COUP, 0, row, dice, GOVERNMENT, NONE, *details))
    result = game.rules.tables.coup[row]
    return row, result.sign * throw_for(game, GOVERNMENT, Purpose.COUP_PSP, result.psp)
