"""What a policy attacks, with which units, on which CRT, and whether it calls an airstrike."""

from gcwsim.engine.bits import bit, each, lowest, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record
from gcwsim.games.greece.codes import ATTACKER, DEFENDER, GOVERNMENT, OPEN, Kind, Option, Table
from gcwsim.games.greece.play.odds import (
    conventional_must_attack,
    legal_tables,
    odds_column,
    shifted_column,
)
from gcwsim.games.greece.players.attack_odds import (
    NOBODY,
    Stakes,
    expected_gain,
    force_in,
    force_of,
    joined,
    stakes_in,
)
from gcwsim.games.greece.players.yes_or_no import allows, decides

# The parties that a weighted policy considers. The last of them is any one unit by itself.
EVERYONE, NO_FRONT, CONVENTIONAL, UNCONVENTIONAL, ALONE = range(5)
HOPELESS = -1e18


@kernel
def choose_attack(game: Record, targets: int) -> tuple[int, int]:
    """A box of `targets` and a CRT, or NONE for no attack. `notes.chosen` marks the attackers."""
    conflict = game.conflict
    side, region = conflict.side, conflict.region
    if game.policies[side].style != Style.WEIGHTED:
        return _random_attack(game, targets)
    conventional = fronts = 0
    for index in range(conflict.ready_count):
        kind = game.units[conflict.ready[index]].kind
        conventional += game.kinds[kind].conventional
        fronts += kind == Kind.FRONT
    obliged = conventional > 0 and conventional_must_attack(game, side, region, lowest(targets))
    parties = bit(EVERYONE) | bit(NO_FRONT) * (0 < fronts < conflict.ready_count)
    if 0 < conventional < conflict.ready_count:
        parties |= bit(CONVENTIONAL) | bit(UNCONVENTIONAL) * (not obliged)
    parties |= bit(ALONE) * (conflict.ready_count > 1 and not obliged)

    best = HOPELESS if obliged else game.policies[side].least_gain
    best_box, best_table, best_party = lowest(targets), NONE, EVERYONE
    stakes = stakes_in(game, side, region, lowest(targets), game.terror)
    for party in each(parties):
        own, conventional, fronts = NOBODY, 0, 0
        for index in range(conflict.ready_count):
            unit = game.units[conflict.ready[index]]
            if _belongs(game, party, index):
                own = joined(own, force_of(game, unit.kind, unit.level))
                conventional += game.kinds[unit.kind].conventional
                fronts += unit.kind == Kind.FRONT
        legal = legal_tables(game, lowest(targets), conventional > 0, fronts > 0)
        for box in each(targets):
            enemy = force_in(game, 1 - side, region, box)
            for table in each(_permitted(game, legal, obliged)):
                column = odds_column(game, table, own.strength, enemy.strength)
                gain = expected_gain(
                    game.notes.outlook[table, column], ATTACKER, stakes, own, enemy
                )
                if gain > best:
                    best, best_box, best_table, best_party = gain, box, table, party
    for index in range(conflict.ready_count):
        game.notes.chosen[index] = _belongs(game, best_party, index)
    return best_box, best_table


@kernel
def _belongs(game: Record, party: int, index: int) -> bool:
    if party in (EVERYONE, ALONE):
        return party == EVERYONE or index == 0
    kind = game.units[game.conflict.ready[index]].kind
    if party == NO_FRONT:
        return kind != Kind.FRONT
    return (game.kinds[kind].conventional != 0) == (party == CONVENTIONAL)


@kernel
def _permitted(game: Record, legal: int, obliged: bool) -> int:
    """The legal CRTs that the policy has not forbidden itself, unless it must attack on one."""
    tables = legal & ~(game.policies[game.conflict.side].forbidden >> Option.CIVIC)
    return bit(Table.GUERRILLA) if obliged and not tables else tables


@kernel
def _random_attack(game: Record, targets: int) -> tuple[int, int]:
    conflict = game.conflict
    side, region = conflict.side, conflict.region
    box = nth(targets, pick(game, side, region, size(targets)))
    must = conventional_must_attack(game, side, region, box)
    attackers = conventional = fronts = 0
    for index in range(conflict.ready_count):
        kind = game.units[conflict.ready[index]].kind
        is_conventional = game.kinds[kind].conventional != 0
        chosen = (must and is_conventional) or decides(game, side, region, False)
        game.notes.chosen[index] = chosen
        attackers += chosen
        conventional += chosen and is_conventional
        fronts += chosen and kind == Kind.FRONT
    legal = legal_tables(game, box, conventional > 0, fronts > 0)
    tables = _permitted(game, legal, must and conventional > 0)
    if not attackers or not tables:
        return box, NONE
    return box, nth(tables, pick(game, side, region, size(tables)))


@kernel
def choose_airstrike(game: Record) -> int:
    """1 for a column up, -1 for a column down, or 0 for none."""
    conflict, policy = game.conflict, game.policies[GOVERNMENT]
    if policy.style == Style.PASSIVE or not allows(game, GOVERNMENT, Kind.AIRSTRIKE):
        return 0
    if policy.style == Style.RANDOM:
        return pick(game, GOVERNMENT, conflict.region, 3) - 1
    role = ATTACKER if conflict.side == GOVERNMENT else DEFENDER
    own = enemy = NOBODY
    for party in range(2):
        force = NOBODY
        for index in range(conflict.count[party]):
            unit = game.units[conflict.units[party, index]]
            force = joined(force, force_of(game, unit.kind, unit.level))
        own, enemy = (force, enemy) if party == role else (own, force)
    plain = stakes_in(game, GOVERNMENT, conflict.region, OPEN, game.terror)
    doubled = plain.enemy_points * game.airstrike_multiplier
    stakes = Stakes(plain[0], doubled, plain[2], plain[3], plain[4], plain[5], plain[6])
    outlooks = game.notes.outlook[conflict.table]
    best = expected_gain(outlooks[conflict.column], role, plain, own, enemy) + policy.airstrike_gain
    best_direction = 0
    for direction in (1, -1):
        gain = expected_gain(outlooks[shifted_column(game, direction)], role, stakes, own, enemy)
        if gain > best:
            best, best_direction = gain, direction
    return best_direction
