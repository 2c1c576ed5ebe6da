"""What a Greek policy file may hold. Worths are in Political Points."""

from pathlib import Path

from gcwsim.games.greece.codes import SIDES, Kind, Option, side_of
from gcwsim.players.policy import Player, Weight

COMMON = {
    "go_first": Weight(0, 1, "share of the turns on which to go first, when it has the choice"),
    "reserve": Weight(1, 99, "PI below which it will not spend"),
    "crowding": Weight(0, 1, "how far a new unit's worth falls as its counters run out"),
    "control": Weight(0, 8, "worth of a point of income from a Region it could control"),
    "deny": Weight(0, 8, "worth of a point of income kept from the enemy"),
    "cover": Weight(0, 4, "worth of being Underground, whatever the box"),
    "attack": Weight(0, 8, "weight on the attack that a move would set up"),
    "caution": Weight(0, 8, "cost of standing in the Open beside a stronger enemy"),
    "settled": Weight(0, 8, "a unit whose post is worth this much looks for no other"),
    "enemy_points": Weight(0, 2, "cost of a point won by the enemy in conflict"),
    "own_forces": Weight(0, 2, "worth of a PP of its own units, in conflict"),
    "enemy_forces": Weight(0, 2, "worth of a PP of enemy units destroyed"),
    "clear_box": Weight(0, 12, "worth of driving the enemy from a box"),
    "terror": Weight(-12, 12, "worth of a Terror marker on the map"),
    "least_gain": Weight(-2, 4, "least expected gain for which it makes an optional attack"),
}
GOVERNMENT_WEIGHTS = {
    "garrison": Weight(0, 8, "worth of a point of garrison penalty avoided"),
    "build_division": Weight(0, 36, "worth of a new division"),
    "build_brigade": Weight(0, 20, "worth of a new brigade"),
    "build_lok": Weight(0, 20, "worth of a new LOK unit"),
    "build_police": Weight(0, 20, "worth of a new Police unit"),
    "build_airstrike": Weight(0, 10, "worth of an airstrike in hand"),
    "improve": Weight(0, 12, "worth of a level, for each factor that it adds"),
    "commandos": Weight(0, 1, "share of LOK units kept in commando mode, beside the enemy"),
    "break_down": Weight(0, 40, "empty posts at which divisions break down; below it they reform"),
    "resettle": Weight(0, 4, "worth of Resettlement, for each DSE factor in the Region"),
    "airstrike_gain": Weight(0, 4, "least expected gain for which it spends an airstrike"),
}
DSE_WEIGHTS = {
    "build_cadre": Weight(0, 20, "worth of a new Cadre"),
    "build_front": Weight(0, 20, "worth of a new Front"),
    "build_band": Weight(0, 20, "worth of a new Guerrilla Band"),
    "build_partisan": Weight(0, 20, "worth of a new Partisan Brigade"),
    "improve": Weight(0, 12, "worth of a level, for each factor that it adds"),
    "foothold": Weight(0, 40, "worth of keeping its last conventional unit in Greece Underground"),
    "declare_at": Weight(0, 100, "PI at which it declares Conventional Warfare; 100 is never"),
}


def _player(side: int, weights: dict[str, Weight], *others: Option) -> Player:
    kinds = [kind for kind in Kind if side_of(kind) == side]
    options = [*kinds, Option.CIVIC, Option.GUERRILLA, Option.KINETIC, Option.IMPROVEMENT, *others]
    folder = Path(__file__).parents[1] / "data" / "policies" / SIDES[side]
    return Player(SIDES[side], folder, COMMON | weights, {o.label: int(o) for o in options})


PLAYERS = (
    _player(0, GOVERNMENT_WEIGHTS, Option.RESETTLEMENT, Option.BREAK_DOWN),
    _player(1, DSE_WEIGHTS),
)
