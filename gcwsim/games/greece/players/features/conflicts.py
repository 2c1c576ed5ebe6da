"""Decisions in a conflict: the attack, the airstrike, and who suffers."""

from gcwsim.engine.bits import has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart
from gcwsim.games.greece.codes import ATTACKER, DEFENDER, OPEN, Kind, Option, Party, Table
from gcwsim.games.greece.decisions import Ask
from gcwsim.games.greece.play.attackers import belongs, ready_unit
from gcwsim.games.greece.play.garrisons import regions_to_garrison
from gcwsim.games.greece.players.attack_odds import (
    NOBODY,
    Force,
    column_odds,
    force_engaged,
    force_in,
    force_of,
    joined,
)
from gcwsim.games.greece.players.features.memory import GameMind
from gcwsim.games.greece.players.features.units import duties, moment, traits, value_of
from gcwsim.games.greece.players.yes_or_no import allows, allows_party
from gcwsim.games.greece.state import ColumnOdds, State
from gcwsim.players.mind import NOWHERE
from gcwsim.players.network import consider, squashed, weigh, weigh_as_nothing


@apart
def situation(game: State, side: int, region: int) -> tuple[float, ...]:
    position, boxes = game.position, max(1, size(game.rules.regions[region].boxes))
    own, enemy = position.stacks[region, side], position.stacks[region, 1 - side]
    return (
        *moment(game, side),
        value_of(game, side, region),
        value_of(game, 1 - side, region),
        1.0 * has(position.terror, region),
        size(own.boxes) / boxes,
        size(enemy.boxes) / boxes,
        1.0 * (size(own.boxes) + 1 == boxes),
        1.0 * has(position.all_boxes[side], region),
        1.0 * has(position.all_boxes[1 - side], region),
        1.0 * has(position.fronts, region),
        1.0 * has(regions_to_garrison(game), region),
        squashed(own.strength[OPEN], 4),
        squashed(enemy.strength[OPEN], 3),
        squashed(enemy.total, 4),
    )


@apart
def weigh_attacks(game: State, mind: GameMind, side: int, region: int, targets: int) -> None:
    seam, ready = game.seam, game.position.conflict.ready_count
    airstrikes = squashed(game.position.in_play[Kind.AIRSTRIKE], 1)
    choices = 1.0 * has(targets, OPEN), squashed(size(targets), 2), squashed(ready, 2), airstrikes
    consider(mind, side, Ask.ATTACK, situation(game, side, region) + choices)
    allowed = ~(game.policies[side].forbidden >> Option.CIVIC)
    party, box, own, enemy = NONE, NONE, NOBODY, NOBODY
    for option in range(seam.option_count):
        table = seam.options[option, 1]
        if table == NONE:
            weigh_as_nothing(mind, option)
            continue
        if seam.options[option, 2] == Party.PICKED or not has(allowed, table):
            continue
        if seam.options[option, 2] != party:
            party, own = seam.options[option, 2], NOBODY
            for index in range(ready):
                if belongs(game, party, index):
                    unit = ready_unit(game, index)
                    own = joined(own, force_of(game, ATTACKER, unit.kind, unit.level))
        if not allows_party(game, side, own.kinds):
            continue
        if seam.options[option, 0] != box:
            box = seam.options[option, 0]
            enemy = force_in(game, 1 - side, region, box)
        odds = column_odds(game, table, seam.options[option, 5], seam.options[option, 6])
        forces = own.units / ready, squashed(own.strength, 4), squashed(enemy.strength, 3)
        kind = table == Table.KINETIC, table == Table.CIVIC, own.units < ready and size(targets) > 1
        weigh(
            mind,
            option,
            NOWHERE,
            _outcome(game, odds, side, ATTACKER, own, enemy, 1) + forces + kind,
        )
    # Where it must attack but has forbidden itself every legal CRT, the Guerrilla CRT is left.
    for option in range(0 if mind.count else seam.option_count):
        if seam.options[option, 1] == Table.GUERRILLA:
            weigh_as_nothing(mind, option)


@apart
def _outcome(
    game: State, odds: ColumnOdds, side: int, role: int, own: Force, enemy: Force, dse_times: int
) -> tuple[float, ...]:
    """What the conflict in hand gives on average."""
    region = game.position.conflict.region
    value, ours = game.rules.regions[region].value, odds.fates[role, int(own.units == 1)]
    theirs = odds.fates[1 - role, int(enemy.units == 1)]
    gain, loss = ours.points * value[side], theirs.points * value[1 - side] * dse_times
    own_change = ours.rise * own.rise - ours.fall * own.fall - ours.lost * own.worth
    enemy_change = theirs.rise * enemy.rise - theirs.fall * enemy.fall - theirs.lost * enemy.worth
    has_terror = has(game.position.terror, region)
    return (
        squashed(gain, 1.5),
        squashed(loss, 1.5),
        squashed(gain - loss, 0.7),
        squashed(own_change, 2),
        squashed(enemy_change, 2),
        theirs.routed + (0.0 if enemy.sturdy else theirs.broken),
        ours.routed + (0.0 if own.sturdy else ours.broken),
        squashed(theirs.lost * enemy.units, 0.5),
        squashed(ours.lost * own.units, 0.5),
        0.0 if has_terror else 2 * odds.places_terror,
        2 * odds.removes_terror if has_terror else 0.0,
    )


@apart
def weigh_airstrikes(game: State, mind: GameMind, side: int, region: int) -> None:
    conflict, seam = game.position.conflict, game.seam
    role = ATTACKER if conflict.side == side else DEFENDER
    left = squashed(game.position.in_play[Kind.AIRSTRIKE], 2)
    consider(mind, side, Ask.AIRSTRIKE, (*situation(game, side, region), left, 1.0 * role))
    own, enemy = force_engaged(game, role), force_engaged(game, 1 - role)
    for option in range(seam.option_count if allows(game, side, Kind.AIRSTRIKE) else 1):
        odds = column_odds(game, conflict.table, seam.options[option, 1], conflict.die)
        is_used = seam.options[option, 0] != 0
        times = game.rules.airstrike.dse_multiplier if is_used else 1
        weigh(
            mind, option, NOWHERE, (*_outcome(game, odds, side, role, own, enemy, times), is_used)
        )


@apart
def weigh_units(game: State, mind: GameMind, side: int, kind: int, levels: int) -> None:
    """Which unit moves by `levels`, or leaves the map if that is 0."""
    consider(mind, side, kind, (levels > 0, levels < 0))
    for option in range(game.seam.option_count):
        unit = game.position.units[game.seam.options[option, 0]]
        packed = game.rules.kinds[unit.kind]
        level = min(max(unit.level + levels, 1 - packed.fragile), packed.levels) if levels else 0
        change = squashed(packed.factor[level] - unit.factor, 2), 1.0 * (level == 0)
        weigh(
            mind, option, NOWHERE, traits(game, unit.kind, unit.level) + duties(game, unit) + change
        )
