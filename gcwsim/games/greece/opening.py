"""Writing where a game begins into the kernel's state: the set-up, or a position."""

from itertools import count

from gcwsim.games.greece.codes import SIDES, Doctrine, Politics
from gcwsim.games.greece.spec import sheet
from gcwsim.games.greece.spec.kinds import kinds_in
from gcwsim.games.greece.spec.schema import PlacedUnit, Position, Values
from gcwsim.games.greece.state import GreekRules, Opening
from gcwsim.games.insurgency import pack_opening, places_in
from gcwsim.rules.ruleset import Rules


def pack_start(packed: GreekRules, rules: Rules) -> None:
    values: Values = rules.values
    position, start = values.position or Position(), packed.start
    regions = [region.name for region in values.map.regions]
    entries = position.units
    if entries is None:
        entries = [PlacedUnit(**entry.model_dump()) for entry in values.setup.units]
    units = [entry for entry in entries for _ in range(entry.count)]
    control = [_controlled(values, position, units, side) for side in range(2)]
    pack_opening(packed.opening, position, SIDES, regions, control)
    start.score[:] = [getattr(position.scores, s) or getattr(values.start, s) for s in SIDES]
    start.terror = places_in(position.terror, regions)
    start.resettled = places_in(position.resettled, regions)
    start.airstrikes, start.declared = position.airstrikes, position.conventional_warfare
    start.stalin_score = position.stalin_score
    start.closed = packed.closing if values.border_is_closed else 0
    _pack_politics(start, rules, position)
    _pack_units(start, values, position, units)


def _controlled(
    values: Values, position: Position, units: list[PlacedUnit], side: int
) -> list[str]:
    """Unless the position says, a side controls what it would have at the last Control Phase."""
    if position.control:
        return list(getattr(position.control, SIDES[side]))
    kinds = kinds_in(values)
    held = {(unit.region, unit.box) for unit in units if kinds[unit.type].side == side}
    return [
        region.name
        for region in values.map.regions
        if position.turn > 1 and region.boxes and region.name not in position.terror
        if all((region.name, box + 1) in held for box in range(region.boxes))
    ]


def _pack_politics(start: Opening, rules: Rules, position: Position) -> None:
    """What the rules force, they force from this turn on."""
    start.politics_due = position.turn
    if position.doctrine is None:
        return
    forced, left = rules.values.politics, 1 if position.turns_left is None else position.turns_left
    doctrine = position.doctrine if forced.doctrine in ("rolled", "chosen") else forced.doctrine
    limit = position.limit if forced.limit == "rolled" else forced.limit
    start.politics_due += left
    start.politics[Politics.DOCTRINE] = code = Doctrine[doctrine.upper()]
    start.politics[Politics.LIMIT] = _usual_limit(rules, code) if limit is None else limit
    start.politics[Politics.DURATION] = position.duration or max(1, left)


def _usual_limit(rules: Rules, doctrine: Doctrine) -> int:
    """The limit that the Politics Table prints beside a doctrine, or else its first."""
    rows = rules.tables["politics"].cells
    beside = (row for row in rows if sheet.politics_value(Politics.DOCTRINE, row[0]) == doctrine)
    return sheet.politics_value(Politics.LIMIT, next(beside, rows[0])[Politics.LIMIT])


def _pack_units(
    start: Opening, values: Values, position: Position, units: list[PlacedUnit]
) -> None:
    types, regions = list(kinds_in(values)), [region.name for region in values.map.regions]
    given = {unit.unit for unit in units}
    unused = (number for number in count() if number not in given)
    numbers = [next(unused) if unit.unit is None else unit.unit for unit in units]
    for packed, unit in zip(start.placements, units, strict=False):
        packed.kind, packed.level = types.index(unit.type), unit.level
        packed.region, packed.box = regions.index(unit.region), unit.box
    # Numbers are handed out from the end of this list, so the units take theirs as they enter.
    wanted = [*numbers, *position.free_numbers]
    in_turn = list(dict.fromkeys([*wanted, *range(max(wanted, default=0))]))
    start.placement_count, start.number_count = len(units), len(in_turn)
    start.numbers[: len(in_turn)] = in_turn[::-1]
    arrivals = sorted(
        (unit.arrival, n) for unit, n in zip(units, numbers, strict=True) if unit.arrival
    )
    start.arrival_count = len(arrivals)
    start.arrivals[: len(arrivals)] = [number for _, number in arrivals]
