"""Problems between values that are each valid alone. Kernels count on there being none."""

from collections import Counter

from gcwsim.errors import suggest
from gcwsim.games.greece.codes import CRT_NAMES, MAX_ODDS, SIDES, Kind
from gcwsim.games.greece.spec.house_setting import setting_of
from gcwsim.games.greece.spec.kinds import kinds_in
from gcwsim.games.greece.spec.position_checks import Problems, check_start
from gcwsim.games.greece.spec.schema import Region, Values
from gcwsim.games.greece.spec.sheet import landings
from gcwsim.rules.house_checks import house_rule_problems
from gcwsim.rules.limits import MAX_COUNTERS
from gcwsim.rules.modifiers import modifier_problems, on_table
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.unit_types import type_problems
from gcwsim.tables.labels import code_key


def check(rules: Rules) -> Problems:
    values: Values = rules.values
    for side in SIDES:
        if getattr(values.start, side) > values.pi.maximum:
            yield f"start.{side}", f"is above pi.maximum, {values.pi.maximum}"
    if len(values.units.lok.factors) != len(values.units.commando.factors):
        yield "units", "lok and commando are one counter, so they need as many factors"
    if len(values.units.division.factors) != len(values.units.brigade.factors):
        yield "units", "divisions break into brigades, so they need as many factors"
    yield from type_problems(values.units, [Kind.AIRSTRIKE.label])
    for name, kind in kinds_in(values).items():
        if kind.like == Kind.FRONT and kind.unit and not kind.unit.static:
            reason = "a Front never retreats, and a Region holds one"
            yield f"units.{name}.static", f"must be true: {reason}"
    if (counters := sum(values.counters.model_dump().values())) > MAX_COUNTERS:
        yield "counters", f"{counters} counters in all, but the limit is {MAX_COUNTERS}"
    yield from _percentages(values)
    yield from _results(values)
    yield from _map(values.map.regions)
    yield from check_start(rules)
    yield from _modifiers(rules)
    yield from house_rule_problems(rules, setting_of(rules))


def _modifiers(rules: Rules) -> Problems:
    regions = [region.name for region in rules.values.map.regions]
    problems = list(modifier_problems(rules, {"region": regions, "unit": dict(rules.values.units)}))
    yield from problems
    if not problems and any(on_table(rules.values, name) for name in CRT_NAMES):
        ways = {name: len({*landings(rules, name).values()}) for name in CRT_NAMES}
        if (
            count := sum(n * len(rules.tables[name].columns) for name, n in ways.items())
        ) > MAX_ODDS:
            counted = "The CRTs' columns, counted once for each total of the die modifiers,"
            yield (
                "modifiers",
                f"too many totals. {counted} are {count:,}; the limit is {MAX_ODDS:,}",
            )


def _percentages(values: Values) -> Problems:
    columns = values.percentages.columns
    if columns != sorted(set(columns)):
        yield "percentages.columns", "must rise from left to right"
    for percent, row in values.percentages.rows.items():
        if percent not in map(str, range(101)):
            yield f"percentages.rows.{percent}", "name a row by its percentage, from 0 to 100"
        if len(row) != len(columns):
            yield f"percentages.rows.{percent}", f"has {len(row)} of {len(columns)} columns"


def _results(values: Values) -> Problems:
    spellings: dict[str, str] = {}
    for code, result in values.results.items():
        key = f"results.{code}"
        if spellings.setdefault(code_key(code), code) != code:
            yield key, f"reads the same as the result '{spellings[code_key(code)]}'"
        if not code.strip() or code.rstrip()[-1] in "+*" or not code.isprintable():
            yield key, "a code is printable text that does not end in + or *, the Terror marks"
        for force, effect in (("attackers", result.attackers), ("defenders", result.defenders)):
            if effect.levels and effect.eliminated:
                yield f"{key}.{force}", "give either levels or eliminated, not both"
            if (effect.share == "none") == bool(effect.levels or effect.eliminated):
                yield f"{key}.{force}", "a share of half or all goes with levels or eliminated"


def _map(regions: list[Region]) -> Problems:
    by_name = {region.name: region for region in regions}
    for name, count in Counter(region.name for region in regions).items():
        if count > 1:
            yield "map.regions", f"{count} Regions are named '{name}'"
    for region in regions:
        key = f"map.regions.{region.name}"
        if (region.terrain == "foreign") != (region.boxes == 0):
            yield f"{key}.boxes", "a Foreign Region has no boxes, and any other at least one"
        if region.closes and region.terrain != "foreign":
            yield f"{key}.closes", "only a Foreign Region can close"
        for name in region.neighbours:
            if name == region.name:
                yield f"{key}.neighbours", "a Region cannot border itself"
            elif name not in by_name:
                yield f"{key}.neighbours", f"no Region is named '{name}'{suggest(name, by_name)}"
            elif region.name not in by_name[name].neighbours:
                yield f"{key}.neighbours", f"one-way border: {name} does not list {region.name}"
