"""The Salt Road: a small wargame to start from. Change anything.

The Crown and the League fight over seven towns. In each turn, each side musters in its capital,
marches, and then may attack. Every town then pays points to the side that holds it. A side wins by
reaching the goal, or by being ahead when the last turn ends. No enemy may enter a capital.

                  Mill --- Abbey
                 /    \\     /    \\
        Highkeep       Salines    Freeport
                 \\    /     \\    /
                  Moor --- Ford

    gcwsim replay FILE.py                    read one game
    gcwsim run FILE.py                       play 10,000
    gcwsim verify FILE.py                    look for mistakes
    gcwsim train FILE.py --out trained.json  teach both sides to play it well
    gcwsim compare FILE.py --change muster.crown=2 --players trained.json
"""

from gcwsim.kit import (
    NONE,
    Array,
    Design,
    Names,
    State,
    array,
    award,
    neighbours,
    odds_column,
    offer,
    roll_on,
    value,
)

# ---- The game's words. In the functions below, each name is a number that counts from 0.


class Side(Names):
    CROWN = "Crown"
    LEAGUE = "League"


class Town(Names):
    HIGHKEEP = "Highkeep"
    MILL = "Mill"
    MOOR = "Moor"
    SALINES = "Salines"
    ABBEY = "Abbey"
    FORD = "Ford"
    FREEPORT = "Freeport"


class Result(Names):
    AE = "half the attackers are lost"
    AL = "one attacker is lost"
    EX = "each side loses one"
    DL = "one defender is lost, and the rest retreat"
    DE = "the defenders are lost"


CAPITALS = (Town.HIGHKEEP, Town.FREEPORT)  # by side

GAME = Design(
    "The Salt Road",
    Side,
    score_name="VP",
    max_score="goal",
    top_wins=True,
    turn_limit=15,
    at_turn_limit="higher_score",
    borders={
        Town.HIGHKEEP: [Town.MILL, Town.MOOR],
        Town.SALINES: [Town.MILL, Town.MOOR, Town.ABBEY, Town.FORD],
        Town.FREEPORT: [Town.ABBEY, Town.FORD],
        Town.MILL: [Town.ABBEY],
        Town.MOOR: [Town.FORD],
    },
)

# ---- What a designer tunes. A rules file, a workbook or --set can change any of it.

COMBAT = GAME.table(
    "combat",
    """
    roll | 1-2 | 1-1 | 3-2 | 2-1 | 3-1
    1    | AE  | AE  | AL  | AL  | EX
    2    | AE  | AL  | AL  | EX  | DL
    3    | AE  | AL  | EX  | DL  | DL
    4    | AL  | EX  | DL  | DL  | DE
    5    | AL  | DL  | DL  | DE  | DE
    6    | EX  | DL  | DE  | DE  | DE
    """,
    title="Combat Table",
    results=Result,
    worths={Result.AE: -2, Result.AL: -1, Result.EX: 0, Result.DL: 1, Result.DE: 2},
)


class Values:
    goal: int = value(50, 1, 200, "The VP that win at once.")
    stacking: int = value(6, 1, 20, "The most units that a side may have in one town.")
    marches: int = value(2, 0, 9, "How many times a side may march in a turn.")
    walls: Array[int] = value({Town.SALINES: 1}, 0, 5, "Taken off the die in an attack on it.")
    army: Array[int] = value({Side.CROWN: 5, Side.LEAGUE: 6}, 0, 20, "Its units at the start.")
    muster: Array[int] = value({Side.CROWN: 1, Side.LEAGUE: 1}, 0, 9, "Its new units each turn.")
    income: Array[int] = value(
        {Town.MILL: 1, Town.MOOR: 1, Town.SALINES: 3, Town.ABBEY: 1, Town.FORD: 1},
        0,
        9,
        "The VP that it pays each turn.",
    )
    supply: bool = value(False, why="Optional: a town pays only while units stand in it.")


# ---- All that changes in a game, besides position.score. The map shows `units` and `holder`.


class Position:
    units: Array[int] = array(Side, Town)
    holder: Array[Side] = array(Town)


# ---- The choices. Each lists its options, and the first is what a passive player takes.


@GAME.decision(origin=Town, to=Town, units=int)
def march(game: State, side: int) -> None:
    """Which units march to a neighbouring town that has no enemy in it, if any."""
    units, enemy = game.position.units, enemy_of(side)
    offer(game, NONE, NONE, 0)
    for origin in Town:
        for to in neighbours(game, origin):
            if units[enemy, to] == 0 and to != CAPITALS[enemy]:
                room = game.rules.stacking - units[side, to]
                for count in range(1, min(units[side, origin], room) + 1):
                    offer(game, origin, to, count)


@GAME.decision(origin=Town, target=Town, column=int)
def attack(game: State, side: int) -> None:
    """Which town's units attack which neighbour, if any. `column` tells a player the odds."""
    units, enemy = game.position.units, enemy_of(side)
    offer(game, NONE, NONE, 0)
    for origin in Town:
        for target in neighbours(game, origin):
            attackers, defenders = units[side, origin], units[enemy, target]
            if attackers > 0 and defenders > 0 and target != CAPITALS[enemy]:
                offer(game, origin, target, odds_column(game, COMBAT, attackers, defenders))


@GAME.yes_or_no
def advance(game: State, side: int, origin: Town, target: Town) -> None:
    """Whether the attackers enter the town that they have cleared."""


# ---- The Sequence of Play. These functions are compiled, so they use only numbers and tuples.


def set_up(game: State) -> None:
    for side in Side:
        game.position.units[side, CAPITALS[side]] = game.rules.army[side]
        game.position.holder[CAPITALS[side]] = side


def play_turn(game: State) -> None:
    for side in Side:
        if not game.position.over:
            muster_phase(game, side)
            march_phase(game, side)
            combat_phase(game, side)
            collect_income(game, side)


def muster_phase(game: State, side: int) -> None:
    units, capital = game.position.units, CAPITALS[side]
    room = max(0, game.rules.stacking - units[side, capital])
    units[side, capital] += min(game.rules.muster[side], room)


def march_phase(game: State, side: int) -> None:
    for _ in range(game.rules.marches):
        origin, to, count = march(game, side)
        if origin == NONE:
            return
        move(game, side, origin, to, count)


def combat_phase(game: State, side: int) -> None:
    origin, target, column = attack(game, side)
    if origin == NONE:
        return
    units, enemy = game.position.units, enemy_of(side)
    result = roll_on(game, COMBAT, side, column, modifier=-game.rules.walls[target], region=target)

    if result == Result.AE:
        units[side, origin] //= 2
    if result in (Result.AL, Result.EX):
        units[side, origin] -= 1
    if result in (Result.EX, Result.DL):
        units[enemy, target] -= 1
    if result == Result.DL:
        retreat(game, enemy, target)
    if result == Result.DE:
        units[enemy, target] = 0

    is_cleared = units[enemy, target] == 0 and units[side, origin] > 0
    if is_cleared and advance(game, side, origin, target):
        move(game, side, origin, target, units[side, origin])


def retreat(game: State, side: int, town: int) -> None:
    """Units fall back to neighbouring towns that their side holds. Any with no room are lost."""
    units = game.position.units
    for refuge in neighbours(game, town):
        if game.position.holder[refuge] == side:
            room = max(0, game.rules.stacking - units[side, refuge])
            move(game, side, town, refuge, min(units[side, town], room))
    units[side, town] = 0


def move(game: State, side: int, origin: int, to: int, count: int) -> None:
    """The last side to enter a town holds it, even after its units have left."""
    game.position.units[side, origin] -= count
    game.position.units[side, to] += count
    game.position.holder[to] = side


def collect_income(game: State, side: int) -> None:
    position, points = game.position, 0
    for town in Town:
        is_supplied = position.units[side, town] > 0 or not game.rules.supply
        if position.holder[town] == side and is_supplied:
            points += game.rules.income[town]
    award(game, side, points)


def enemy_of(side: int) -> int:
    return 1 - side
