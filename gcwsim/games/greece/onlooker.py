"""The program that notes each turn's surprises. It is compiled only when luck is first measured."""

from gcwsim.engine.bits import has
from gcwsim.engine.codes import Code
from gcwsim.engine.kernel import Entry, kernel
from gcwsim.engine.state import Rolled
from gcwsim.games.greece.codes import (
    ATTACKER,
    DEFENDER,
    DSE,
    Politics,
    Purpose,
    Share,
    Table,
    Terror,
)
from gcwsim.games.greece.play.odds import row_for
from gcwsim.games.greece.players.features.totals import note_position
from gcwsim.games.greece.state import Effect, State
from gcwsim.players.onlooker import FIELDS, Onlooker, close_row, surprise_of

__all__ = ["watch"]

UNDERGROUND, AIRSTRIKE, ATTACK, DEFENCE, MODIFIER = range(FIELDS, FIELDS + 5)
PURPOSES = len(Purpose)


class Fate(Code):
    """What can befall a force in a conflict. There is a set of these for each side and role."""

    RISE = 0
    RISE_BY_STRENGTH = 1
    FALL = 2
    FALL_BY_STRENGTH = 3
    ELIMINATED = 4
    ELIMINATED_BY_STRENGTH = 5
    RETREAT = 6
    BOX_LOST = 7
    BOX_LOST_BY_VALUE = 8
    BOX_WEAKENED_BY_VALUE = 9


class Surprise(Code):
    POINTS = 0
    """For each side."""
    TERROR_PLACED = 2
    """For each side that attacks: the markers, and the markers times their Regions' value."""
    TERROR_REMOVED = 6
    DOCTRINE = 10
    DOCTRINE_TURNS = 13
    """Both are for each doctrine."""
    LIMIT = 16
    FATES = 17


FATES = len(Fate)


def note_turn(game: State, onlooker: Onlooker) -> int:
    rolls = game.journal.rolls
    for noted in range(game.journal.roll_count):
        throws = onlooker.throws[rolls[noted, Rolled.TABLE]]
        for index in range(throws.count):
            weight = surprise_of(throws, index, rolls[noted, Rolled.ROLL])
            if rolls[noted, Rolled.TABLE] == Table.POLITICS:
                _add_politics(
                    game, onlooker, rolls[noted, Rolled.COLUMN], throws.rolls[index], weight
                )
            else:
                _add_conflict(game, onlooker, noted, throws.rolls[index], weight)
    note_position(game, onlooker.mind)
    close_row(game, onlooker, Surprise.FATES + 4 * FATES, PURPOSES)
    onlooker.marked = game.position.terror
    return 1


@kernel
def _add_politics(game: State, onlooker: Onlooker, part: int, roll: int, weight: float) -> None:
    table, turn = game.rules.politics_table, onlooker.turn
    value = table.value[part, roll]
    if part == Politics.DOCTRINE:
        turn[Surprise.DOCTRINE + value] += weight
    elif part == Politics.LIMIT:
        turn[Surprise.LIMIT] += weight * value
    else:
        # Unless one roll gives both, the doctrine is known before its duration is rolled.
        doctrine = game.position.politics[Politics.DOCTRINE]
        if table.linked and table.forced[Politics.DOCTRINE] < 0 and not table.is_chosen:
            doctrine = table.value[Politics.DOCTRINE, roll]
        turn[Surprise.DOCTRINE_TURNS + doctrine] += weight * value


@kernel
def _add_conflict(game: State, onlooker: Onlooker, noted: int, roll: int, weight: float) -> None:
    """Add what a natural roll would have done in a conflict, times `weight`."""
    rules, rolls, turn = game.rules, game.journal.rolls, onlooker.turn
    crt, column, side = (
        rules.crts[rolls[noted, Rolled.TABLE]],
        rolls[noted, Rolled.COLUMN],
        rolls[noted, Rolled.SIDE],
    )
    row, region = row_for(crt, roll + rolls[noted, MODIFIER]), rolls[noted, Rolled.REGION]
    result, values = rules.results[crt.result[row, column]], rules.regions[region].value
    winner, times = side ^ result.winner, result.times
    if rolls[noted, AIRSTRIKE] and winner == DSE:
        times = min(times * rules.airstrike.dse_multiplier, max(times, rules.airstrike_cap))
    turn[Surprise.POINTS + winner] += weight * times * values[winner]
    value, terror = values[0] + values[1], has(onlooker.marked, region)
    if crt.terror[row, column] == (Terror.REMOVE if terror else Terror.PLACE):
        first = (Surprise.TERROR_REMOVED if terror else Surprise.TERROR_PLACED) + 2 * side
        turn[first] += weight
        turn[first + 1] += weight * value
    for role in (ATTACKER, DEFENDER):
        first, strength = Surprise.FATES + (2 * side + role) * FATES, rolls[noted, ATTACK + role]
        box_value = value * role * rolls[noted, UNDERGROUND]
        _add_fate(onlooker, first, result.effects[role], strength, box_value, weight)


@kernel
def _add_fate(
    onlooker: Onlooker, first: int, effect: Effect, strength: int, box_value: int, weight: float
) -> None:
    turn = onlooker.turn
    share = 0.6 if effect.share == Share.HALF and strength > 1 else 1.0 * (effect.share > 0)
    fate = Fate.ELIMINATED if effect.eliminated else Fate.RISE if effect.levels > 0 else Fate.FALL
    amount = weight * share * (1 if effect.eliminated else min(abs(effect.levels), strength + 1))
    turn[first + fate] += amount
    turn[first + fate + 1] += amount * min(strength, 12)
    turn[first + Fate.RETREAT] += weight * effect.retreat
    if box_value and (effect.retreat or (effect.eliminated and share == 1)):
        turn[first + Fate.BOX_LOST] += weight
        turn[first + Fate.BOX_LOST_BY_VALUE] += weight * box_value
    elif effect.levels < 0:
        turn[first + Fate.BOX_WEAKENED_BY_VALUE] += amount * box_value / max(1, strength)


watch = Entry(note_turn, __name__)
