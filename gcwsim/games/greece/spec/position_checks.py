"""What makes a set-up or a position impossible."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gcwsim.errors import suggest
from gcwsim.games.greece.codes import DSE, Kind
from gcwsim.games.greece.spec.kinds import Mobilized, kinds_in
from gcwsim.games.greece.spec.schema import Placement, Position, Region, Values
from gcwsim.games.insurgency import position_problems
from gcwsim.rules.house_rules import named_rules
from gcwsim.rules.ruleset import Rules

Problems = Iterator[tuple[str, str]]


def check_start(rules: Rules) -> Problems:
    """A set-up is not checked, nor played, if a position has units of its own."""
    values: Values = rules.values
    position = values.position
    if position and position.units is not None:
        yield from _units(values, "position.units", position.units)
    else:
        yield from _units(values, "setup.units", values.setup.units)
    if position:
        regions = values.map.regions
        abroad = [region.name for region in regions if region.terrain == "foreign"]
        yield from position_problems(rules, [r.name for r in regions], abroad, values.pi.maximum)
        yield from _position(values, position)


def _position(values: Values, position: Position) -> Problems:
    for region in values.map.regions:
        if region.name in position.resettled and region.terrain in ("urban", "remote"):
            yield "position.resettled", f"{region.name} is not Rural, so it cannot be Resettled"
    if position.airstrikes > (mix := values.counters.airstrike):
        yield "position.airstrikes", f"the counter mix has only {mix}"
    for key in ("limit", "turns_left", "duration"):
        if position.doctrine is None and getattr(position, key):
            yield f"position.{key}", "goes with a doctrine, so give position.doctrine too"
    if position.duration and (position.turns_left or 0) > position.duration:
        yield "position.turns_left", f"is more than the doctrine's duration, {position.duration}"
    numbered = [entry for entry in position.units or () if entry.unit is not None]
    numbers = Counter(entry.unit for entry in numbered for _ in range(entry.count))
    for number, count in numbers.items():
        if count > 1:
            yield "position.units", f"{count} units have the number {number}; leave `unit` out"
    like = {name: kind.like for name, kind in kinds_in(values).items()}
    arrivals = (row for rule in named_rules(values).values() for row in rule.given("units"))
    are_sent = any(like.get(row["type"]) == Kind.PARTISAN for row in arrivals)
    if position.units is not None and not position.conventional_warfare and not are_sent:
        before, now = (
            sum(entry.count for entry in entries if like.get(entry.type) == Kind.PARTISAN)
            for entries in (values.setup.units, position.units)
        )
        if now > before:
            yield "position.conventional_warfare", "must be true, as Partisan Brigades were built"


def _units(values: Values, section: str, entries: Sequence[Placement]) -> Problems:
    regions = {region.name: region for region in values.map.regions}
    kinds, types = kinds_in(values), dict(values.units)
    used: Counter[str] = Counter()
    fronts: Counter[str] = Counter()
    holders: dict[tuple[str, int], int] = {}
    keyed = {f"{section}.item {n}": entry for n, entry in enumerate(entries, 1)}
    unknown = {entry.region: key for key, entry in keyed.items() if entry.region not in regions}
    for name, key in unknown.items():
        yield f"{key}.region", f"no Region is named '{name}'{suggest(name, regions)}"
    for key, entry in keyed.items():
        if entry.type not in types:
            yield f"{key}.type", f"no type is named '{entry.type}'{suggest(entry.type, types)}"
            continue
        kind, region = kinds[entry.type], regions.get(entry.region)
        used[kind.counter] += entry.count
        fronts[entry.region] += entry.count * (kind.like == Kind.FRONT)
        faults = _faults(values, entry, region, kind) if region else []
        holder = holders.setdefault((entry.region, entry.box), kind.side)
        if entry.box and holder != kind.side:
            faults.append(f"box {entry.box} would hold both sides")
        if kind.like == Kind.FRONT and fronts[entry.region] > 1:
            faults.append("a Region holds only one Front")
        for fault in faults:
            yield key, f"{entry.type} in {entry.region}: {fault}"
    user = "set-up" if section == "setup.units" else "position"
    for name, count in used.items():
        if count > (mix := kinds[name].counters):
            yield f"counters.{name}", f"the {user} uses {count}, but the counter mix has {mix}"


def _faults(values: Values, entry: Placement, region: Region, kind: Mobilized) -> list[str]:
    faults = placement_faults(entry, region, kind)
    if kind.like == Kind.FRONT and values.position and region.name in values.position.resettled:
        faults.append("a Resettled Region holds no Front")
    if region.closes and values.border_is_closed:
        faults.append("the Stalin Score has closed that border")
    return faults


def units_by_region(values: Values) -> Counter[tuple[str, int]]:
    """How many each side has in each Region as play begins."""
    placed, kinds = values.position.units if values.position else None, kinds_in(values)
    found = Counter[tuple[str, int]]()
    for entry in values.setup.units if placed is None else placed:
        found[entry.region, kinds[entry.type].side] += entry.count
    return found


def placement_faults(entry: Placement, region: Region, kind: Mobilized) -> list[str]:
    """Why these units could never stand so, whatever has happened in the game."""
    levels, is_front = len(kind.unit.factors) if kind.unit else 0, kind.like == Kind.FRONT
    tests = {
        f"level {entry.level} is above its highest, {levels}": entry.level > levels,
        f"there is no box {entry.box}": entry.box > region.boxes,
        "Government units never go abroad": region.terrain == "foreign" and kind.side != DSE,
        "Fronts stand only in Urban and Rural Regions": is_front
        and region.terrain in ("remote", "foreign"),
    }
    return [fault for fault, found in tests.items() if found]
