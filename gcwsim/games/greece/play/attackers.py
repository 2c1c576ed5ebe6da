"""Who may attack in the Region in hand, and in which parties (11.0)."""

from gcwsim.engine.bits import bit, lowest
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.games.greece.codes import OPEN, Party, Table
from gcwsim.games.greece.play.board import is_front
from gcwsim.games.greece.play.odds import conventional_must_attack, legal_tables
from gcwsim.games.greece.state import State, Unit


@inlined
def take_up(game: State, region: int) -> int:
    """Make a Region the one in hand. Returns the boxes that can be attacked there now, if any."""
    position, conflict = game.position, game.position.conflict
    conflict.region, enemy = region, position.stacks[region, 1 - conflict.side]
    # Open enemies come first, and shield the boxes for as long as any remain.
    targets = (bit(OPEN) if enemy.strength[OPEN] else enemy.boxes) & ~position.attacked[region]
    return targets if targets and muster_ready(game) else 0


@kernel
def muster_ready(game: State) -> int:
    """List the units that can attack: those in the Open that have not yet done so."""
    position, conflict = game.position, game.position.conflict
    conflict.ready_count = 0
    number = position.stacks[conflict.region, conflict.side].first
    while number != NONE:
        unit = position.units[number]
        conflict.ready[conflict.ready_count] = number
        conflict.ready_count += unit.box == OPEN and unit.acted != position.phase
        number = unit.next
    return conflict.ready_count


@inlined
def ready_unit(game: State, index: int) -> Unit:
    return game.position.units[game.position.conflict.ready[index]]


@kernel
def must_join(game: State, unit: Unit, box: int) -> bool:
    obliged = conventional_must_attack(game, unit.side, unit.region, box)
    return obliged and bool(game.rules.kinds[unit.kind].conventional)


@kernel
def may_decline(game: State, targets: int) -> bool:
    obliged = 0
    for index in range(game.position.conflict.ready_count):
        obliged += must_join(game, ready_unit(game, index), lowest(targets))
    return not obliged


@kernel
def parties(game: State, targets: int) -> int:
    """The parties that may attack, less any that are plainly the same as `EVERYONE`."""
    ready, conventional, fronts = game.position.conflict.ready_count, 0, 0
    if ready == 1:
        return bit(Party.EVERYONE)
    for index in range(ready):
        kind = ready_unit(game, index).kind
        conventional += game.rules.kinds[kind].conventional
        fronts += is_front(game, kind)
    is_free = may_decline(game, targets)
    found = bit(Party.EVERYONE) | bit(Party.PICKED) | bit(Party.ALONE) * is_free
    if 0 < conventional < ready:
        found |= bit(Party.CONVENTIONAL) | bit(Party.UNCONVENTIONAL) * is_free
    return found | bit(Party.NO_FRONT) * (0 < fronts < ready)


@inlined
def belongs(game: State, party: int, index: int) -> bool:
    kind = ready_unit(game, index).kind
    if party == Party.ALONE:
        return index == 0
    if party == Party.NO_FRONT:
        return not is_front(game, kind)
    is_conventional = bool(game.rules.kinds[kind].conventional)
    return party != (Party.UNCONVENTIONAL if is_conventional else Party.CONVENTIONAL)


@kernel
def kinds_in_party(game: State, party: int) -> int:
    kinds = 0
    for index in range(game.position.conflict.ready_count):
        kinds |= bit(ready_unit(game, index).kind) * belongs(game, party, index)
    return kinds


@kernel
def tables_for(game: State, unit: Unit, box: int) -> int:
    """The CRTs on which this unit could attack by itself."""
    is_conventional = bool(game.rules.kinds[unit.kind].conventional)
    return legal_tables(game, box, is_conventional, is_front(game, unit.kind))


@kernel
def muster(game: State, party: int, box: int) -> tuple[int, int]:
    """A party's strength and its legal CRTs. For one still to be picked, the most they can be."""
    strength, some, every = 0, 0, -1
    for index in range(game.position.conflict.ready_count):
        if belongs(game, party, index):
            unit = ready_unit(game, index)
            tables = tables_for(game, unit, box)
            strength, some, every = strength + unit.factor, some | tables, every & tables
    # One unit can make Civic Action legal, and one can rule out the Kinetic CRT.
    return strength, some if party == Party.PICKED else every | some & bit(Table.CIVIC)
