"""What it is worth to a weighted policy to have a unit in a box, in the Open, or in a garrison."""

from gcwsim.engine.bits import each, has, size
from gcwsim.engine.codes import Style
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import ATTACKER, GOVERNMENT, OPEN, Kind, Option, Target
from gcwsim.games.greece.garrisons import (
    counts_in_garrison,
    garrison_shortfall,
    regions_to_garrison,
    shortfall_is_rolled,
)
from gcwsim.games.greece.odds import legal_tables, odds_column
from gcwsim.games.greece.players.outlook import expected_gain, force_of, stakes_in
from gcwsim.games.greece.state import ODDS_STEPS

MEAN_OF_A_DIE = 3.5
TARGETS = len(Target)
TYPICAL = ((Kind.COMMANDO, Kind.BRIGADE), (Kind.CADRE, Kind.BAND))
"""Each side's usual unconventional and conventional unit."""
NO_ATTACK = -99.0


@kernel
def study_attacks(game: Record, side: int) -> None:
    """Once for a batch: the gain of a typical attack on its best CRT, in every situation."""
    if game.policies[side].style != Style.WEIGHTED:
        return
    for region in each(game.greece):
        for situation in range(2 * TARGETS * 2):
            terror, target, conventional = situation % 2, situation // 4, situation // 2 % 2
            box = OPEN if target == Target.OPEN_STACK else 1
            stakes = stakes_in(game, side, region, box, -terror)
            own = force_of(game, TYPICAL[side][conventional], 1)
            enemy = force_of(game, TYPICAL[1 - side][int(target != Target.UNCONVENTIONAL_BOX)], 1)
            tables = legal_tables(game, box, conventional > 0, False)
            best_of_all = NO_ATTACK
            for step in range(ODDS_STEPS):
                # Only conventional units that meet the enemy in the Open cannot decline.
                best = NO_ATTACK if conventional and box == OPEN else 0.0
                for table in each(tables & ~(game.policies[side].forbidden >> Option.CIVIC)):
                    column = odds_column(game, table, max(1, 2 * step), 2)
                    outlook = game.notes.outlook[table, column]
                    best = max(best, expected_gain(outlook, ATTACKER, stakes, own, enemy))
                game.notes.appeal[side, region, terror, target, conventional, step] = best
                best_of_all = max(best_of_all, best)
            game.notes.best_appeal[side, region, terror, target, conventional] = best_of_all


@inlined
def garrison_worth(game: Record, kind: int, region: int, counted: bool) -> float:
    """`counted` says that the unit is already part of this Region's garrison."""
    if game.kinds[kind].side != GOVERNMENT or not has(regions_to_garrison(game), region):
        return 0.0
    share = counts_in_garrison(game, kind)
    lacking = garrison_shortfall(game, region) + share * counted
    if lacking <= 0:
        return 0.0
    rolled = shortfall_is_rolled(game)
    penalty = MEAN_OF_A_DIE * game.garrison_dice if rolled else float(game.garrison_penalty)
    return game.policies[GOVERNMENT].garrison * penalty * min(share, lacking) / lacking


@inlined
def box_worth(game: Record, side: int, region: int, held: int) -> float:
    """Of taking one more box in a Region where other friendly units hold the boxes `held`."""
    place, policy = game.regions[region], game.policies[side]
    theirs = place.stacks[1 - side].boxes
    # Terror stays until its Region's boxes are all in the hands of a side that minds it.
    relief = max(0.0, -policy.terror) * has(game.terror, region)
    income = policy.control * place.value[side] + relief
    denial = 0.0 if held else policy.deny * place.value[1 - side]
    to_win = size(place.boxes & ~held) + 2 * size(theirs)
    to_lose = size(place.boxes & ~theirs) + (theirs == 0)
    return policy.cover + income / to_win + denial / to_lose


@inlined
def open_worth(game: Record, kind: int, factor: int, region: int, beside: int) -> float:
    """Of standing in the Open, with `beside` factors of other friendly units."""
    side = game.kinds[kind].side
    if not has(game.present[1 - side], region):
        return 0.0
    policy, enemy = game.policies[side], game.regions[region].stacks[1 - side]
    target, defence = game.notes.target[region], game.notes.defence[region]
    terror, conventional = int(has(game.terror, region)), game.kinds[kind].conventional
    appeal = game.notes.appeal[side, region, terror, target, conventional]
    if target == Target.OPEN_STACK:
        gain = appeal[odds_step(beside + factor, defence)]
        gain -= appeal[odds_step(beside, defence)] if beside else 0.0
    else:
        # One unit is enough for each box.
        gain = appeal[odds_step(factor, defence)] if beside < size(enemy.boxes) else 0.0
    return policy.attack * gain - policy.caution * min(1.0, enemy.total / (beside + factor))


@kernel
def odds_step(attack: int, defence: int) -> int:
    return min(attack // defence, ODDS_STEPS - 1)
