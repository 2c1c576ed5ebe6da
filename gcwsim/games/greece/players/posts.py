"""What it is worth to a weighted policy to have a unit in a garrison, a box or the Open."""

from gcwsim.engine.bits import has, size
from gcwsim.engine.kernel import inlined
from gcwsim.games.greece.codes import GOVERNMENT
from gcwsim.games.greece.play.garrisons import shortfall_is_rolled
from gcwsim.games.greece.state import ODDS_STEPS, Prospect, State, Unit

MEAN_OF_A_DIE = 3.5
PLENTY = 1 << 30
NUDGE = 1e-9
"""Keeps exact odds from being rounded down a step."""


@inlined
def full_garrison_worth(game: State) -> float:
    rolled = shortfall_is_rolled(game)
    penalty = (
        MEAN_OF_A_DIE * game.rules.garrison_dice if rolled else float(game.rules.garrison_penalty)
    )
    return game.policies[GOVERNMENT].garrison * penalty


@inlined
def share_of_garrison(counts_for: int, lacking: int) -> float:
    """How much of what a garrison lacks is made up by a unit that `counts_for` so much."""
    return min(counts_for, max(lacking, 0)) / max(lacking, 1)


@inlined
def box_worth(game: State, side: int, region: int, held: int) -> float:
    """Of going Underground in a Region where other friendly units hold the boxes `held`."""
    theirs = game.position.stacks[region, 1 - side].boxes
    terror = int(has(game.position.terror, region))
    return game.notes[side].box_worths[region, terror, size(theirs), size(held)]


@inlined
def open_worth(game: State, unit: Unit, region: int, beside: int) -> float:
    """Of standing in the Open of a surveyed Region, with `beside` factors of other units."""
    if not has(game.position.present[1 - unit.side], region):
        return 0.0
    prospect, conventional = (
        game.notes[unit.side].prospects[region],
        game.rules.kinds[unit.kind].conventional,
    )
    danger = game.policies[unit.side].caution * min(1.0, prospect.threat / (beside + unit.factor))
    worths = game.notes[unit.side].attack_worths[prospect.situation, region]
    gains, target = worths.attack, prospect.target
    if not beside:
        return gains[target, conventional, _step(unit.factor, prospect)] - danger
    if prospect.room == PLENTY:
        # All in the Open attack a stack together, so a unit is worth what it adds.
        together, without = _step(beside + unit.factor, prospect), _step(beside, prospect)
        return gains[target, conventional, together] - gains[target, conventional, without] - danger
    return (
        gains[target, conventional, _step(unit.factor, prospect)] * (beside < prospect.room)
        - danger
    )


@inlined
def _step(attack: int, prospect: Prospect) -> int:
    return min(int(attack * prospect.weakness + NUDGE), ODDS_STEPS - 1)
