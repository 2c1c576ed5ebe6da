"""What a weighted policy works out once for a batch: the worth of each box and of each attack."""

from gcwsim.engine.bits import each, has, size
from gcwsim.engine.codes import Style
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.modifiers import added_up
from gcwsim.games.greece.codes import ATTACKER, OPEN, Kind, Option, Politics, Target
from gcwsim.games.greece.play.modifiers import modifiers_in
from gcwsim.games.greece.play.odds import legal_tables, odds_column, within_table
from gcwsim.games.greece.players.attack_odds import (
    column_odds,
    expected_gain,
    force_of,
    stakes_in,
    study_counters,
)
from gcwsim.games.greece.state import ODDS_STEPS, SITUATIONS, State
from gcwsim.rules.limits import MAX_REGIONS

TYPICAL = ((Kind.COMMANDO, Kind.BRIGADE), (Kind.CADRE, Kind.BAND))
"""Each side's usual unconventional and conventional unit."""
NO_ATTACK = -99.0
TARGETS = len(Target)


@apart
def study(game: State) -> None:
    study_counters(game)
    for side in range(2):
        _study_for(game, side)


@apart
def _study_for(game: State, side: int) -> None:
    if game.policies[side].style != Style.WEIGHTED:
        return
    for region in each(game.rules.greece):
        for terror in range(2):
            _study_boxes(game, side, region, terror)
        for situation in range(SITUATIONS if game.rules.modifiers.live else 2):
            for target in range(TARGETS):
                _study_attacks(game, side, region, situation, target)


@inlined
def situation_in(game: State, region: int) -> int:
    """Terror, Resettlement and the doctrine as one number. Only modifiers ask the last two."""
    position = game.position
    others = has(position.resettled, region) + 2 * position.politics[Politics.DOCTRINE]
    return has(position.terror, region) + 2 * others * (game.rules.modifiers.live != 0)


@inlined
def attack_row(situation: int, target: int, region: int) -> int:
    return (situation * TARGETS + target) * MAX_REGIONS + region


@kernel
def _study_boxes(game: State, side: int, region: int, terror: int) -> None:
    """The worth of one more box, by how many each side already holds."""
    place, policy = game.rules.regions[region], game.policies[side]
    boxes, worths = size(place.boxes), game.notes[side].box_worths
    # Terror stays until its Region's boxes are all in the hands of a side that minds it.
    income = policy.control * place.value[side] + max(0.0, -policy.terror) * terror
    for theirs in range(boxes):
        for held in range(boxes - theirs):
            denial = 0.0 if held else policy.deny * place.value[1 - side]
            to_win, to_lose = boxes - held + 2 * theirs, boxes - theirs + (theirs == 0)
            worths[region, terror, theirs, held] = policy.cover + income / to_win + denial / to_lose
        worths[region, terror, theirs, boxes - theirs] = policy.cover


@kernel
def _study_attacks(game: State, side: int, region: int, situation: int, target: int) -> None:
    """The weighted gain of a typical attack on its best CRT, at each step of the odds."""
    policy, row = game.policies[side], attack_row(situation, target, region)
    marks = situation & 1, situation >> 1 & 1, situation >> 2
    box = OPEN if target == Target.OPEN_STACK else 1
    stakes = stakes_in(game, side, region, box, -marks[0])
    enemy = force_of(game, TYPICAL[1 - side][int(target != Target.UNCONVENTIONAL_BOX)], 1)
    for conventional in range(2):
        own = force_of(game, TYPICAL[side][conventional], 1)
        tables = legal_tables(game, box, conventional > 0, False)
        worths = game.notes[side].attack_worths[row, conventional]
        worths.best = NO_ATTACK
        for step in range(ODDS_STEPS):
            # Only conventional units that meet the enemy in the Open cannot decline.
            gain = NO_ATTACK if conventional and box == OPEN else 0.0
            for table in each(tables & ~(policy.forbidden >> Option.CIVIC)):
                column, die = odds_column(game, table, max(1, 2 * step), 2), 0
                if game.rules.modifiers.live:
                    found = modifiers_in(game, table, side, region, own.kinds | enemy.kinds, marks)
                    die, shift = added_up(game.rules.modifiers, found)
                    column = within_table(game, table, column + shift)
                odds = column_odds(game, table, column, die)
                gain = max(gain, expected_gain(odds, ATTACKER, stakes, own, enemy))
            worths.by_odds[step] = policy.attack * gain
            worths.best = max(worths.best, policy.attack * gain)
