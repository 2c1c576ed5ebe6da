"""The worth of each box and attack to a weighted policy, kept until a modifier changes it."""

from gcwsim.engine.bits import each, size
from gcwsim.engine.codes import Style
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.modifiers import added_up
from gcwsim.games.greece.codes import ATTACKER, DEFENDER, OPEN, Kind, Option, Target
from gcwsim.games.greece.play.modifiers import on_table
from gcwsim.games.greece.play.odds import legal_tables, odds_column, within_table
from gcwsim.games.greece.players.attack_odds import (
    column_odds,
    expected_gain,
    force_of,
    stakes_in,
    study_counters,
)
from gcwsim.games.greece.state import ODDS_STEPS, State
from gcwsim.rules.limits import MAX_REGIONS

TYPICAL = ((Kind.COMMANDO, Kind.BRIGADE), (Kind.CADRE, Kind.BAND))
"""Each side's usual unconventional and conventional unit."""
NO_ATTACK = -99.0
TARGETS = len(Target)


@apart
def study(game: State) -> None:
    for role in range(2):
        study_counters(game, role)
    for side in range(2):
        _study_for(game, side)


@apart
def _study_for(game: State, side: int) -> None:
    if game.policies[side].style != Style.WEIGHTED:
        return
    for region in each(game.rules.greece):
        for terror in range(2):
            _study_boxes(game, side, region, terror)
            for target in range(TARGETS):
                for sort in range(game.notes[side].sort_count):
                    study_attacks(game, side, sort, attack_row(terror, target, region), 0)


@inlined
def attack_row(terror: int, target: int, region: int) -> int:
    return (terror * TARGETS + target) * MAX_REGIONS + region


@kernel
def _study_boxes(game: State, side: int, region: int, terror: int) -> None:
    """The worth of one more box, by how many each side already holds."""
    place, policy = game.rules.regions[region], game.policies[side]
    boxes, worths = size(place.boxes), game.notes[side].box_worths
    # Terror stays until its Region's boxes are all in the hands of a side that minds it.
    income = policy.control * place.income[side] + max(0.0, -policy.terror) * terror
    for theirs in range(boxes):
        for held in range(boxes - theirs):
            denial = 0.0 if held else policy.deny * place.income[1 - side]
            to_win, to_lose = boxes - held + 2 * theirs, boxes - theirs + (theirs == 0)
            worths[region, terror, theirs, held] = policy.cover + income / to_win + denial / to_lose
        worths[region, terror, theirs, boxes - theirs] = policy.cover


@apart
def study_attacks(game: State, side: int, sort: int, row: int, modifiers: int) -> None:
    """The weighted gain of a typical attack on its best CRT, at each step of the odds."""
    policy, notes, region = game.policies[side], game.notes[side], row % MAX_REGIONS
    terror, target = divmod(row // MAX_REGIONS, TARGETS)
    box = OPEN if target == Target.OPEN_STACK else 1
    stakes = stakes_in(game, side, region, box, -terror)
    conventional = sort if sort < 2 else game.rules.kinds[notes.kind_of[sort]].conventional
    own = force_of(game, ATTACKER, TYPICAL[side][conventional], 1)
    enemy = force_of(game, DEFENDER, TYPICAL[1 - side][int(target != Target.UNCONVENTIONAL_BOX)], 1)
    tables = legal_tables(game, box, conventional > 0, False) & ~(policy.forbidden >> Option.CIVIC)
    worths = notes.attack_worths[sort, row]
    worths.modifiers, worths.best = modifiers, NO_ATTACK
    for step in range(ODDS_STEPS):
        # Only conventional units that meet the enemy in the Open cannot decline.
        gain = NO_ATTACK if conventional and box == OPEN else 0.0
        for table in each(tables):
            die, shift = added_up(game.rules.modifiers, on_table(game, modifiers, table))
            column = within_table(
                game, table, odds_column(game, table, max(1, 2 * step), 2) + shift
            )
            odds = column_odds(game, table, column, die)
            gain = max(gain, expected_gain(odds, ATTACKER, stakes, own, enemy))
        worths.by_odds[step] = policy.attack * gain
        worths.best = max(worths.best, policy.attack * gain)
