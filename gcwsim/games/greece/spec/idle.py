"""What valid Greek rules may hold that can never act, or that nothing reads."""

from collections.abc import Iterator

from gcwsim.engine.codes import labels
from gcwsim.games.greece.codes import CRT_NAMES, DSE, GOVERNMENT, Kind, Terrain
from gcwsim.games.greece.spec.house_setting import doctrines_in, setting_of
from gcwsim.games.greece.spec.kinds import is_at_risk, kinds_in
from gcwsim.games.greece.spec.position_checks import Problems, units_by_region
from gcwsim.games.greece.spec.schema import Values
from gcwsim.games.greece.spec.sheet import crt_cell
from gcwsim.rules.house_checks import idle_house_rules
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Unread
from gcwsim.rules.unread import idle_modifiers, unread_edits
from gcwsim.stats.figures import listed


def idle(rules: Rules) -> Problems:
    values: Values = rules.values
    terrains = {region.name: {region.terrain} for region in values.map.regions}
    for own in terrains.values():
        own |= {"remote"} if "rural" in own and _resettles(values) else set()
    yield from idle_house_rules(rules, setting_of(rules))
    yield from idle_modifiers(rules, terrains, doctrine=doctrines_in(rules))
    yield from unread_edits(rules)
    limit, stacks = values.stacking.limit, units_by_region(values).items()
    if over := sorted({place for (place, _), n in stacks if limit != "none" and n > limit}):
        yield "stacking.limit", f"play begins over it in {listed(over)}, where the units may stay"


def unread(rules: Rules) -> Iterator[Unread]:
    yield from _switched_off(rules)
    yield from _about_units(rules.values)


def _resettles(values: Values) -> bool:
    return bool(values.resettlement.regions or (values.position and values.position.resettled))


def _switched_off(rules: Rules) -> Iterator[Unread]:
    values: Values = rules.values
    optional, doctrines, regions = values.optional, doctrines_in(rules), values.map.regions
    for switch, keys in (
        ("stalin_score", "stalin"),
        ("victory_check", "victory_check"),
        ("aid_for_level_4", "mobilization.aid_level"),
    ):
        yield Unread(keys, not getattr(optional, switch), f"optional.{switch} is off")
    is_exact = values.percentages.method == "exact"
    yield Unread("percentages.rows percentages.columns", is_exact, "percentages.method is exact")
    rolled_under = {values.garrison.die_under}
    for keys, needed in (
        ("garrison.area", {"area"}),
        ("garrison.tight", {"tight"}),
        ("garrison.die_under", {"area", "tight"}),
        ("control.garrison_dice", rolled_under),
        ("control.garrison_penalty", {"area", "tight"} - rolled_under),
    ):
        yield Unread(keys, needed.isdisjoint(doctrines), "its doctrine is never in force")
    parts = [key for key, value in values.politics if value == "rolled"]
    yield Unread("politics.rolls", len(parts) < 2, "there is one roll on that table at most")
    yield Unread("dice.politics", not parts, "nothing on the Politics Table is rolled")
    for part, column in zip(
        ("doctrine", "limit", "duration"), rules.tables["politics"].columns, strict=False
    ):
        yield Unread(
            f"tables.politics.{column}", part not in parts, f"politics.{part} is not rolled"
        )
    terrains = {region.terrain for region in regions}
    can_resettle = "rural" in terrains and _resettles(values)
    resettling = "resettlement.dse_dice resettlement.government_dice control.counts_twice"
    yield Unread(resettling, not can_resettle, "no Region can be Resettled")
    terrains |= {"remote"} if can_resettle else set()
    for terrain in labels(Terrain):
        yield Unread(f"movement.terrain.{terrain}", terrain not in terrains, "no Region is so")
    are_own = all(getattr(values.movement.terrain, terrain) != "usual" for terrain in terrains)
    yield Unread("movement.region", are_own, "every terrain has a cost of its own")
    for region in regions:
        key = f"map.regions.{region.name}"
        is_abroad = region.terrain == "foreign"
        yield Unread((f"{key}.dse", f"{key}.government"), is_abroad, "nobody scores abroad")
        yield Unread((f"{key}.closes",), not optional.stalin_score, "optional.stalin_score is off")
    yield Unread("airstrike", not values.counters.airstrike, "counters.airstrike is 0")
    cells = (cell for name in CRT_NAMES for line in rules.tables[name].cells for cell in line)
    used = {crt_cell(values, cell).code for cell in set(cells)}
    for code in values.results:
        yield Unread((f"results.{code}",), code not in used, "no cell of a CRT has that result")


def _about_units(values: Values) -> Iterator[Unread]:
    kinds, mix = kinds_in(values), [0, 0]
    for name, kind in kinds.items():
        mix[kind.side] += kind.counters if kind.unit and kind.counter == name else 0
        is_copied = any(other.like.label == name != own for own, other in kinds.items())
        if name in labels(Kind) and not is_copied:
            yield Unread(f"costs.{name} units.{name}", not kind.counters, "it has no counters")
        if (unit := kind.unit) and not is_copied:
            key, is_safe = f"units.{name}", not is_at_risk(values, kind)
            why = "no result takes its levels; see conflict.unconventional_at_risk"
            yield Unread((f"{key}.fragile",), is_safe, why)
            yield Unread((f"{key}.infiltrates",), unit.static, "it never leaves its Region")
            are_all = values.conflict.below_level_one == "eliminated"
            yield Unread((f"{key}.fragile",), are_all, "conflict.below_level_one is eliminated")
    most = max(mix[GOVERNMENT], mix[DSE])
    for key, limit in (
        ("stacking.limit", values.stacking.limit),
        ("conflict.attacks_a_phase", values.conflict.attacks_a_phase),
    ):
        is_loose = limit != "none" and limit >= most
        yield Unread(key, is_loose, f"no side has more than {most} counters")
