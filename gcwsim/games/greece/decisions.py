"""Every decision that the Greek rules ask of a player: its options, and the check on its answer."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE, Code, labels
from gcwsim.engine.fields import Field
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.seam import decision, offer, yes_or_no
from gcwsim.games.greece.codes import Doctrine, Party
from gcwsim.games.greece.play.attackers import kinds_in_party, may_decline, muster, parties
from gcwsim.games.greece.play.modifiers import column_and_die, kinds_in_box
from gcwsim.games.greece.play.odds import shifted_column
from gcwsim.games.greece.play.purchases import building_sites, can_improve, entry_boxes
from gcwsim.games.greece.play.reach import boxes_in_reach
from gcwsim.games.greece.spec.events import (
    BOX,
    COLUMN,
    DOCTRINE,
    LEVEL,
    MODIFIER,
    REGION,
    TABLE,
    TYPE,
    UNIT,
)
from gcwsim.games.greece.state import State

NO_PURCHASE = (NONE, NONE)
NO_ATTACK = (NONE, NONE, NONE)
A_UNIT = (TYPE, LEVEL, REGION, BOX)


class Ask(Code):
    GO_FIRST = 0
    DECLARE = 1
    BREAK_DOWN = 2
    REFORM = 3
    BRIGADE = 4
    PURCHASE = 5
    SITE = 6
    LOK_MODE = 7
    RESETTLE = 8
    MOVE = 9
    ATTACK = 10
    JOIN = 11
    AIRSTRIKE = 12
    CASUALTY = 13
    RETREAT = 14
    ADVANCE = 15
    REMOVE_TERROR = 16
    DOCTRINE = 17
    BATTLEFIELD = 18


@kernel
def _is_affected(game: State, number: int, *_: int) -> bool:
    for index in range(game.position.affected_count):
        if game.position.affected[index] == number:
            return True
    return False


@kernel
def _offer_affected(game: State) -> None:
    for index in range(game.position.affected_count):
        unit = game.position.units[game.position.affected[index]]
        offer(game, (unit.number, unit.kind, unit.level, unit.region, unit.box))


# Initiative and Mobilization (9.0)


@yes_or_no(Ask.GO_FIRST)
def goes_first(game: State, side: int) -> None:
    """Whether the side with the higher PI is First Player."""


@inlined
def _is_doctrine(game: State, doctrine: int, side: int) -> bool:
    return Doctrine.TIGHT <= doctrine <= Doctrine.AGGRESSIVE


@decision(Ask.DOCTRINE, [DOCTRINE], _is_doctrine)
def choose_doctrine(game: State, side: int) -> None:
    """Which doctrine the Government adopts, where the rules let it choose."""
    for doctrine in range(Doctrine.AGGRESSIVE + 1):
        offer(game, (doctrine,))


@yes_or_no(Ask.DECLARE)
def declares(game: State, side: int) -> None:
    """Whether the DSE declares Conventional Warfare."""


@yes_or_no(Ask.BREAK_DOWN, [UNIT])
def breaks_down(game: State, side: int, number: int) -> None:
    """Whether a division breaks down into brigades."""


@yes_or_no(Ask.REFORM, [REGION])
def reforms(game: State, side: int, region: int) -> None:
    """Whether brigades in a Region form a division."""


@decision(Ask.BRIGADE, [UNIT], _is_affected, about=[REGION], details=A_UNIT)
def choose_brigade(game: State, side: int, region: int) -> None:
    """Which brigade joins the division next."""
    _offer_affected(game)


@kernel
def _is_for_sale(game: State, purchase: tuple[int, int], side: int) -> bool:
    kind, number = purchase
    if number == NONE:
        return kind == NONE or building_sites(game, kind) != 0
    unit = game.position.units[number]
    return unit.side == side and unit.kind == kind and can_improve(game, unit)


@decision(Ask.PURCHASE, [TYPE, UNIT], _is_for_sale, details=[Field("cost")])
def choose_purchase(game: State, side: int) -> None:
    """What to buy next: a new counter of a type, a level for a unit, or with no type, nothing."""
    position, kinds = game.position, game.rules.kinds
    offer(game, (NONE, NONE, 0))
    for kind in range(game.rules.kind_count):
        if building_sites(game, kind):
            offer(game, (kind, NONE, kinds[kind].cost))
    for slot in range(position.unit_count[side]):
        unit = position.units[position.roster[side, slot]]
        if can_improve(game, unit):
            offer(game, (unit.kind, unit.number, kinds[unit.kind].cost))


@kernel
def _is_site(game: State, site: tuple[int, int], side: int, kind: int) -> bool:
    region, box = site
    return has(building_sites(game, kind), region) and has(entry_boxes(game, side, region), box)


@decision(Ask.SITE, [REGION, BOX], _is_site, about=[TYPE])
def choose_site(game: State, side: int, kind: int) -> None:
    """Where a new unit enters. Box 0 is the Open box."""
    for region in each(building_sites(game, kind)):
        for box in each(entry_boxes(game, side, region)):
            offer(game, (region, box))


@yes_or_no(Ask.LOK_MODE, [UNIT])
def changes_mode(game: State, side: int, number: int, rank: int) -> None:
    """Whether a LOK unit changes mode."""


@inlined
def _is_eligible(game: State, region: int, side: int, eligible: int) -> bool:
    return region == NONE or has(eligible, region)


@decision(Ask.RESETTLE, [REGION], _is_eligible)
def choose_resettlement(game: State, side: int, eligible: int) -> None:
    """Which Region the Government resettles, if any."""
    offer(game, (NONE,))
    for region in each(eligible):
        offer(game, (region,))


# Movement (10.0)


@inlined
def _is_in_reach(game: State, place: tuple[int, int], *question: int) -> bool:
    (region, box), (_, number, to_open, to_boxes) = place, question
    unit = game.position.units[number]
    if region == unit.region and box == unit.box:
        return True
    return has(to_open, region) and has(boxes_in_reach(game, unit, region, to_boxes), box)


@decision(Ask.MOVE, [REGION, BOX], _is_in_reach, about=[UNIT])
def choose_move(game: State, side: int, number: int, to_open: int, to_boxes: int) -> None:
    """Where a unit ends its move. The first option is to stay."""
    unit = game.position.units[number]
    offer(game, (unit.region, unit.box))
    for region in each(to_open):
        here = bit(unit.box) * (region == unit.region)
        for box in each(boxes_in_reach(game, unit, region, to_boxes) & ~here):
            offer(game, (region, box))


# Conflict (11.0, 12.0) and Control (14.0)


@inlined
def _is_among(game: State, region: int, *question: int) -> bool:
    return has(question[-1], region)


@decision(Ask.BATTLEFIELD, [REGION], _is_among, about=[Field("attacks_left")])
def choose_battlefield(game: State, side: int, attacks_left: int, regions: int) -> None:
    """Where the next attack is weighed, when a limit on attacks leaves too few for every Region."""
    for region in each(regions):
        offer(game, (region,))


@kernel
def _is_attack(game: State, attack: tuple[int, int, int], *question: int) -> bool:
    (box, table, party), targets = attack, question[2]
    if table == NONE:
        return may_decline(game, targets)
    is_party = has(targets, box) and has(parties(game, targets), party)
    return is_party and has(muster(game, party, box)[1], table)


@decision(
    Ask.ATTACK,
    [BOX, TABLE, Field("party", labels(Party))],
    _is_attack,
    about=[REGION],
    details=[Field("attack"), Field("defence"), COLUMN, MODIFIER],
)
def choose_attack(game: State, side: int, region: int, targets: int) -> None:
    """Which box to attack, on which CRT and with which party. No table means no attack."""
    if may_decline(game, targets):
        offer(game, (NONE, NONE, NONE, NONE, NONE, NONE, 0))
    for party in each(parties(game, targets)):
        for box in each(targets):
            attack, tables = muster(game, party, box)
            defence = game.position.stacks[region, 1 - side].strength[box]
            kinds = kinds_in_party(game, party) | kinds_in_box(game, 1 - side, region, box)
            for table in each(tables):
                column, die = column_and_die(game, table, side, region, attack, defence, kinds)
                offer(game, (box, table, party, attack, defence, column, die))


@yes_or_no(Ask.JOIN, [UNIT])
def joins(game: State, side: int, number: int) -> None:
    """Whether a unit joins an attack whose party is being picked."""


@inlined
def _is_shift(game: State, shift: int, side: int, region: int) -> bool:
    return -1 <= shift <= 1


@decision(Ask.AIRSTRIKE, [Field("shift", signed=True)], _is_shift, [REGION], [COLUMN])
def choose_airstrike(game: State, side: int, region: int) -> None:
    """Whether an airstrike shifts the odds up (1) or down (-1), or none is used (0)."""
    for shift in (0, 1, -1):
        offer(game, (shift, shifted_column(game, shift)))


@decision(Ask.CASUALTY, [UNIT], _is_affected, [Field("levels", signed=True)], A_UNIT)
def choose_affected(game: State, side: int, levels: int) -> None:
    """Which unit moves by so many levels, or is eliminated if that is 0."""
    _offer_affected(game)


@decision(Ask.RETREAT, [REGION], _is_among, about=[UNIT])
def choose_retreat(game: State, side: int, number: int, routes: int) -> None:
    """Where a unit retreats. Its own Region is an option if it may stay."""
    for region in each(routes):
        offer(game, (region,))


@yes_or_no(Ask.ADVANCE, [UNIT, BOX])
def advances(game: State, side: int, number: int, box: int) -> None:
    """Whether an attacker enters the box that was cleared."""


@yes_or_no(Ask.REMOVE_TERROR, [REGION])
def removes_terror(game: State, side: int, region: int) -> None:
    """Whether to remove a Terror marker, where the rules say "may"."""
