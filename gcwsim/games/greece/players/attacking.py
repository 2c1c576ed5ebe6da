"""What a policy attacks, with which units, on which CRT, and whether it calls an airstrike."""

from gcwsim.engine.bits import bit, each, lowest, nth, size
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.seam import script_for
from gcwsim.games.greece import decisions as ask
from gcwsim.games.greece.codes import ATTACKER, DEFENDER, OPEN, Kind, Option, Party, Table
from gcwsim.games.greece.play.attackers import (
    belongs,
    may_decline,
    must_join,
    muster,
    parties,
    ready_unit,
    take_up,
)
from gcwsim.games.greece.play.board import is_front
from gcwsim.games.greece.play.odds import legal_tables, shifted_column
from gcwsim.games.greece.players.attack_odds import (
    NOBODY,
    Stakes,
    attack_odds,
    column_odds,
    expected_gain,
    force_engaged,
    force_in,
    force_of,
    joined,
    stakes_in,
)
from gcwsim.games.greece.players.yes_or_no import allows, allows_party, decides
from gcwsim.games.greece.state import State

HOPELESS = -1e18


@script_for(ask.choose_attack)
def best_attack(game: State, side: int, region: int, targets: int) -> tuple[int, int, int]:
    if game.policies[side].style != Style.WEIGHTED:
        return _random_attack(game, side, region, targets)
    return _weigh_attacks(game, side, region, targets)[0]


@script_for(ask.choose_battlefield)
def best_battlefield(game: State, side: int, attacks_left: int, regions: int) -> int:
    if game.policies[side].style != Style.WEIGHTED:
        return nth(regions, pick(game, side, 0, size(regions)))
    best, most = NONE, HOPELESS
    for region in each(regions):
        gain = _gain_in(game, side, region)
        if best == NONE or gain > most:
            best, most = region, gain
    return best


@apart
def _gain_in(game: State, side: int, region: int) -> float:
    return _weigh_attacks(game, side, region, take_up(game, region))[1]


@inlined
def _weigh_attacks(
    game: State, side: int, region: int, targets: int
) -> tuple[tuple[int, int, int], float]:
    """The best attack, and what it gains."""
    obliged = not may_decline(game, targets)
    best, attack = HOPELESS if obliged else game.policies[side].least_gain, ask.NO_ATTACK
    stakes = stakes_in(game, side, region, lowest(targets), game.position.terror)
    for party in each(parties(game, targets) & ~bit(Party.PICKED)):
        own = NOBODY
        for index in range(game.position.conflict.ready_count):
            if belongs(game, party, index):
                unit = ready_unit(game, index)
                own = joined(own, force_of(game, ATTACKER, unit.kind, unit.level))
        if not obliged and not allows_party(game, side, own.kinds):
            continue
        tables = _permitted(game, side, muster(game, party, lowest(targets))[1], obliged)
        for box in each(targets):
            enemy = force_in(game, 1 - side, region, box)
            kinds = own.kinds | enemy.kinds
            for table in each(tables):
                odds = attack_odds(game, table, side, region, own.strength, enemy.strength, kinds)
                gain = expected_gain(odds, ATTACKER, stakes, own, enemy)
                if gain > best:
                    best, attack = gain, (box, table, party)
    return attack, best


@kernel
def _permitted(game: State, side: int, legal: int, obliged: bool) -> int:
    """The legal CRTs that the policy has not forbidden itself, unless it must attack on one."""
    tables = legal & ~(game.policies[side].forbidden >> Option.CIVIC)
    return bit(Table.GUERRILLA) if obliged and not tables else tables


@apart
def _random_attack(game: State, side: int, region: int, targets: int) -> tuple[int, int, int]:
    box, ready = (
        nth(targets, pick(game, side, region, size(targets))),
        game.position.conflict.ready_count,
    )
    attackers = conventional = fronts = kinds = 0
    for index in range(ready):
        unit = ready_unit(game, index)
        picked = must_join(game, unit, box) or decides(game, side, region, False)
        game.notes[side].picked[unit.number] = game.position.phase if picked else NONE
        attackers += picked
        kinds |= bit(unit.kind) if picked else 0
        conventional += picked * game.rules.kinds[unit.kind].conventional
        fronts += picked and is_front(game, unit.kind)
    legal = legal_tables(game, box, conventional > 0, fronts > 0)
    tables = _permitted(game, side, legal, not may_decline(game, targets))
    is_banned = may_decline(game, targets) and not allows_party(game, side, kinds)
    if not attackers or not tables or is_banned:
        return ask.NO_ATTACK
    table = nth(tables, pick(game, side, region, size(tables)))
    return box, table, Party.EVERYONE if attackers == ready else Party.PICKED


@script_for(ask.joins)
def was_picked(game: State, side: int, number: int) -> bool:
    is_picked = game.notes[side].picked[number] == game.position.phase
    return game.policies[side].style == Style.WEIGHTED or is_picked


@script_for(ask.choose_airstrike)
def best_airstrike(game: State, side: int, region: int) -> int:
    conflict, policy = game.position.conflict, game.policies[side]
    if policy.style == Style.PASSIVE or not allows(game, side, Kind.AIRSTRIKE):
        return 0
    if policy.style == Style.RANDOM:
        return pick(game, side, region, 3) - 1
    role = ATTACKER if conflict.side == side else DEFENDER
    own, enemy = force_engaged(game, role), force_engaged(game, 1 - role)
    plain = stakes_in(game, side, region, OPEN, game.position.terror)
    doubled = plain.enemy_points * game.rules.airstrike.dse_multiplier
    stakes = Stakes(plain[0], doubled, plain[2], plain[3], plain[4], plain[5], plain[6])
    odds = column_odds(game, conflict.table, conflict.column, conflict.die)
    best = expected_gain(odds, role, plain, own, enemy)
    best, best_direction = best + policy.airstrike_gain, 0
    for direction in (1, -1):
        odds = column_odds(game, conflict.table, shifted_column(game, direction), conflict.die)
        gain = expected_gain(odds, role, stakes, own, enemy)
        if gain > best:
            best, best_direction = gain, direction
    return best_direction
