"""What it is worth to a weighted policy to have a unit in a garrison, a box or the Open."""

from gcwsim.engine.bits import has, size
from gcwsim.engine.kernel import inlined
from gcwsim.games.greece.codes import GOVERNMENT, Politics
from gcwsim.games.greece.state import ODDS_STEPS, Prospect, State, Unit

MEAN_OF_A_DIE = 3.5
PLENTY = 1 << 30
NUDGE = 1e-9
"""Keeps exact odds from being rounded down a step."""


@inlined
def mean_penalty(game: State, doctrine: int) -> float:
    """For one missing garrison."""
    control = game.rules.control
    is_rolled = doctrine == game.rules.garrison_die_under
    return MEAN_OF_A_DIE * control.garrison_dice if is_rolled else float(control.garrison_penalty)


@inlined
def full_garrison_worth(game: State) -> float:
    penalty = mean_penalty(game, game.position.politics[Politics.DOCTRINE])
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
def lone_worth(game: State, side: int, unit: Unit, region: int) -> float:
    """Of standing alone in the Open of a surveyed Region where the enemy is."""
    prospect = game.notes[side].prospects[region]
    return _gain(game, side, unit, prospect, unit.factor) - _danger(
        game, side, unit, prospect, unit.factor
    )


@inlined
def open_worth(game: State, side: int, unit: Unit, region: int, beside: int) -> float:
    """Of standing in the Open of any surveyed Region, with `beside` factors of other units."""
    if not has(game.position.present[1 - side], region):
        return 0.0
    prospect, strength = game.notes[side].prospects[region], beside + unit.factor
    danger = _danger(game, side, unit, prospect, strength)
    if beside >= prospect.room:
        return -danger
    if beside and prospect.room == PLENTY:
        # All in the Open attack a stack together, so a unit is worth what it adds.
        return (
            _gain(game, side, unit, prospect, strength)
            - _gain(game, side, unit, prospect, beside)
            - danger
        )
    return _gain(game, side, unit, prospect, unit.factor) - danger


@inlined
def _danger(game: State, side: int, unit: Unit, prospect: Prospect, strength: int) -> float:
    return game.policies[side].caution * min(1.0, prospect.threat / strength)


@inlined
def _gain(game: State, side: int, unit: Unit, prospect: Prospect, attack: int) -> float:
    step = int(min(attack * prospect.weakness + NUDGE, ODDS_STEPS - 1.0))
    notes = game.notes[side]
    return notes.attack_worths[notes.sort_of[unit.kind], prospect.attack].by_odds[step]
