"""What a Greek policy file may hold. Worths are in Political Points."""

from pathlib import Path

from gcwsim.games.greece.codes import SIDES, Kind, Option, side_of
from gcwsim.players.policy import Player, Weights, weight, weights_of


class CommonWeights(Weights):
    go_first: float = weight(
        0, 1, "share of the turns on which to go first, when it has the choice"
    )
    reserve: float = weight(1, 99, "PI below which it will not spend")
    crowding: float = weight(0, 1, "how far a new unit's worth falls as its counters run out")
    control: float = weight(0, 8, "worth of a point of income from a Region it could control")
    deny: float = weight(0, 8, "worth of a point of income kept from the enemy")
    cover: float = weight(0, 4, "worth of being Underground, whatever the box")
    attack: float = weight(0, 8, "weight on the attack that a move would set up")
    caution: float = weight(0, 8, "cost of standing in the Open beside a stronger enemy")
    settled: float = weight(0, 8, "a unit whose post is worth this much looks for no other")
    enemy_points: float = weight(0, 2, "cost of a point won by the enemy in conflict")
    own_forces: float = weight(0, 2, "worth of a PP of its own units, in conflict")
    enemy_forces: float = weight(0, 2, "worth of a PP of enemy units destroyed")
    clear_box: float = weight(0, 12, "worth of driving the enemy from a box")
    terror: float = weight(-12, 12, "worth of a Terror marker on the map")
    least_gain: float = weight(-2, 4, "least expected gain for which it makes an optional attack")


class GovernmentWeights(CommonWeights):
    garrison: float = weight(0, 8, "worth of a point of garrison penalty avoided")
    build_division: float = weight(0, 36, "worth of a new division")
    build_brigade: float = weight(0, 20, "worth of a new brigade")
    build_lok: float = weight(0, 20, "worth of a new LOK unit")
    build_police: float = weight(0, 20, "worth of a new Police unit")
    build_airstrike: float = weight(0, 10, "worth of an airstrike in hand")
    improve: float = weight(0, 12, "worth of a level, for each factor that it adds")
    commandos: float = weight(0, 1, "share of LOK units kept in commando mode, beside the enemy")
    break_down: float = weight(
        0, 40, "empty posts at which divisions break down; below it they reform"
    )
    resettle: float = weight(0, 4, "worth of Resettlement, for each DSE factor in the Region")
    airstrike_gain: float = weight(0, 4, "least expected gain for which it spends an airstrike")


class DseWeights(CommonWeights):
    build_cadre: float = weight(0, 20, "worth of a new Cadre")
    build_front: float = weight(0, 20, "worth of a new Front")
    build_band: float = weight(0, 20, "worth of a new Guerrilla Band")
    build_partisan: float = weight(0, 20, "worth of a new Partisan Brigade")
    improve: float = weight(0, 12, "worth of a level, for each factor that it adds")
    foothold: float = weight(
        0, 40, "worth of keeping its last conventional unit in Greece Underground"
    )
    declare_at: float = weight(0, 100, "PI at which it declares Conventional Warfare; 100 is never")


class GreekWeights(GovernmentWeights, DseWeights):
    """Room for either side's."""


def _player(side: int, weights: type[Weights], *others: Option) -> Player:
    kinds = [kind for kind in Kind if side_of(kind) == side]
    options = [*kinds, Option.CIVIC, Option.GUERRILLA, Option.KINETIC, Option.IMPROVEMENT, *others]
    folder = Path(__file__).parents[1] / "data" / "policies" / SIDES[side]
    return Player(
        SIDES[side], "greece", folder, weights_of(weights), {o.label: int(o) for o in options}
    )


PLAYERS = (
    _player(0, GovernmentWeights, Option.RESETTLEMENT, Option.BREAK_DOWN),
    _player(1, DseWeights, Option.CADRE_ATTACKS),
)
