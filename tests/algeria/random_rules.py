"""Valid rules of every shape, from a seed: new maps, mixes, prices, switches and tables."""

import random
from dataclasses import replace

from gcwsim.games import load
from gcwsim.games.algeria.codes import COUNTERS
from gcwsim.games.algeria.spec.weights import PLAYERS
from gcwsim.runs.job import Job
from tests.random_house_rules import random_house_rules, random_timing

SECTIONS = (
    "costs activation income deployment helicopters missions contact combat control recovery coup "
    "oas adjustment optional timed_independence shorter_game independence purge nato units "
    "reinforcement upkeep operations propaganda strike move intimidation harass flush react "
    "pacification redeployment slow_reaction"
)
AT_LEAST_ONE = (
    "divisor",
    "ratio",
    "firepower",
    "division_worth",
    "every",
    "lead",
    "checks",
    "spent_on",
    "patrols",
)


def random_job(seed):
    rng = random.Random(seed)
    base = load(
        rng.choice(["algeria", "algeria-2015"]), {"scenario": rng.choice([1954, 1958, 1960])}
    )
    edits = {"turn_limit": rng.randint(1, 4), "start.government": rng.randint(10, 99)}
    edits["placement"] = rng.choice(["players", "fixed"])
    for key, value in base.flat.items():
        if key.split(".")[0] in SECTIONS.split() and rng.random() < 0.3:
            edits |= _other_value(rng, key, value)
    edits |= _tables(rng, base) | (_map(rng, base) if seed % 2 else additions(rng, base))
    policies = {player.side: _policy(rng, player) for player in PLAYERS}
    rules = load(base, edits)
    return Job.of(load(rules, house_rules(rng, rules) if seed % 3 else {}), policies, seed)


def house_rules(rng, rules):
    """With an end for long games, now and then."""
    areas, units = rules.values.map.areas, rules.values.units.model_dump()
    types = [name for name in units if name != "dispersed"]

    def arrival():
        name, area = rng.choice(types), rng.choice(areas)
        like = units[name].get("like", name)
        terrains = {"cadre": ["foreign", "france"], "band": ["foreign"], "failek": ["foreign"]}
        allowed = ["urban", "rural", "foreign" if like == "front" else "remote"]
        count = 1 if like == "front" or area.terrain == "france" else rng.randint(1, 4)
        is_allowed = area.terrain in allowed + terrains.get(like, [])
        return [{"area": area.name, name: count}] if is_allowed else []

    def departure():
        where = {"area": rng.choice(areas).name} if rng.random() < 0.5 else {}
        return [where | {name: rng.randint(1, 3) for name in rng.sample(types, 2)}]

    places = [area.name for area in areas if not area.abroad]
    return {
        "at_turn_limit": rng.choice(["undecided", "higher_score"]),
        "house_rules": random_house_rules(
            rng, ["government", "fln"], places, lambda: arrival() + arrival(), departure
        ),
    }


def additions(rng, base):
    """New types of unit, some of them in the set-up, and modifiers."""
    units, edits, forces = base.values.units.model_dump(), {}, []
    for number, like in enumerate(rng.choices(list(units), k=rng.randint(1, 5))):
        name = f"new {number}"
        own = {key: rng.randint(1, 5) for key in units[like] if rng.random() < 0.6}
        mix = rng.choice([0, 1, 3, 6])
        edits |= {f"units.{name}": {"like": like, **own}, f"counters.{name}": mix}
        edits |= {f"costs.{name}": rng.randint(0, 3)} if rng.random() < 0.7 else {}
        if like in ("division", "dispersed", "brigade", "elite") and rng.random() < 0.5:
            edits[f"activation.{name}"] = rng.choice([0.0, 0.25, 2.0])
        if mix and like != "front":
            forces.append(
                {"area": rng.choice(["Oran", "Setif", "Batna"]), name: rng.randint(1, mix)}
            )
        units[name] = None
    conditions = {
        "table": ["combat", "success"],
        "terrain": ["urban", "rural", "remote"],
        "region": ["Oran", "Setif", "France"],
        "attacker": ["government", "fln"],
        "side": ["government", "fln"],
        "mission": ["propaganda", "move", "harass", "flush", "suppression"],
        "terror": [True, False],
    }
    modifiers = []
    for _ in range(rng.randint(1, 8)):
        modifier = {key: rng.choice(some) for key, some in conditions.items() if rng.random() < 0.2}
        modifier |= {"unit": rng.choice(list(units))} if rng.random() < 0.4 else {}
        shift = 0 if modifier.get("table") == "success" else rng.randint(-2, 2)
        modifiers.append(
            modifier | {"die": rng.randint(-2, 2), "shift": shift} | random_timing(rng)
        )
    key = f"scenarios.{base['scenario']}.forces"
    return edits | {"modifiers": modifiers, key: [*base[key], *forces]}


def _other_value(rng, key, value):
    if isinstance(value, bool):
        return {key: not value}
    if isinstance(value, list):
        return {}
    least = int(key.endswith(AT_LEAST_ONE))
    most = {"nato.turns_away": 1, "combat.air_dice": 3, "missions.elite_spent_on": 6}.get(
        key, 99 if "units." in key else 9
    )
    return {key: rng.choice([least, least, rng.randint(least, min(most, 4)), most])}


def _tables(rng, base):
    edits = {}
    for name, grid in base.tables.items():
        spec = base.schema.tables[name]
        for _ in range(4):
            column = rng.randrange(len(grid.columns))
            cell = rng.choice(list(spec.choices(base.values, grid, column)))
            edits[f"tables.{name}.{grid.columns[column]}.{rng.choice(grid.rows)}"] = cell
    edits["tables.events.event.11"] = rng.choice(list(base.values.events))
    for event in base.values.events:
        edits[f"events.{event}.once"] = rng.random() < 0.3
        if rng.random() < 0.2:
            edits[f"events.{event}.amount"] = rng.choice([0, 99, "9d6+99"])
    return edits


def _map(rng, base):
    terrains = rng.sample(["urban", "rural", "remote"], rng.randint(1, 3))
    areas = [{"name": name, "terrain": "foreign"} for name in ("Morocco", "Tunisia")]
    areas += [{"name": "France", "terrain": "france"}] * rng.randint(0, 1)
    home = [
        {"name": f"A{n}", "terrain": rng.choice(terrains), "wilaya": f"W{rng.randint(0, n // 2)}"}
        for n in range(rng.choice([1, 2, 7, 64 - len(areas)]))
    ]
    areas += home
    rng.shuffle(areas)
    linked = [area for area in areas if area["terrain"] != "france"]
    for _ in linked:
        one, other = rng.sample(linked, 2)
        one.setdefault("borders", []).append(other["name"])
        other.setdefault("borders", []).append(one["name"])
    edits, forces = {"map.areas": areas}, []
    for kind in COUNTERS:
        mix = edits[f"counters.{kind.label}"] = rng.choice([0, 1, 6, 63 if kind % 3 else 20])
        if kind.label == "front":
            sites = [area["name"] for area in home if area["terrain"] != "remote"]
            forces += [{"area": name, "front": 1} for name in sites[: min(mix, 3)]]
        else:
            number = rng.choice([mix, mix // 2, min(mix, 2)])
            forces.append({"area": rng.choice(home[:3])["name"], kind.label: number})
    return edits | {f"scenarios.{base['scenario']}.forces": forces}


def _policy(rng, player):
    policy = player.load(rng.choice(["standard", "standard", "random", "random", "passive"]))
    weights = {
        name: rng.choice([weight.low, weight.high, *[policy.weights[name]] * 3])
        for name, weight in player.weights.items()
    }
    forbid = tuple(option for option in player.options if rng.random() < 0.1)
    return replace(policy, weights=weights, forbid=forbid)
