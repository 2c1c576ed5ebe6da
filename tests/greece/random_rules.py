"""Random valid rules and policies, from a seed: odd maps, counters, costs, tables and switches."""

import random
from dataclasses import replace

import gcwsim
from gcwsim.games import game_of
from gcwsim.runs.job import Job
from tests.random_house_rules import random_house_rules, random_timing

BASE = gcwsim.load("greece")
SWITCHES = {
    "pi.overflow": ("opponent", "lost"),
    "initiative.first": ("chosen", "chosen", "government", "dse"),
    "politics.rolls": ("independent", "linked"),
    "politics.doctrine": ("rolled", "rolled", "chosen", "tight", "area", "aggressive"),
    "politics.limit": ("rolled", "rolled", "rolled", 22, 100),
    "politics.duration": ("rolled", "rolled", 1),
    "garrison.die_under": ("tight", "area"),
    "percentages.method": ("exact", "table"),
    "conflict.points": ("added", "deducted"),
    "conflict.civic_action": ("any", "conventional"),
    "conflict.below_level_one": ("by_type", "eliminated"),
    "airstrike.cap": ("none", 3),
    "at_turn_limit": ("undecided", "higher_score"),
    "stacking.limit": ("none", "none", 1, 3, 6),
    "conflict.attacks_a_phase": ("none", "none", "none", 0, 1, 3),
    "conflict.unconventional_at_risk": ("never", "attacking", "defending", "always"),
    "movement.terrain.urban": ("usual", "usual", 2, 1, 99),
    "movement.terrain.rural": ("usual", "usual", "usual", 2),
    "movement.terrain.remote": ("usual", "usual", "usual", 2, 3),
    "movement.terrain.foreign": ("usual", "usual", "usual", 2),
} | {
    key: (False, True)
    for key, value in BASE.flat.items()
    if isinstance(value, bool) and key.split(".")[0] not in ("units", "results", "map")
}
RANGES = {
    "garrison.area": (0, 2),
    "garrison.tight": (0, 4),
    "mobilization.aid_percent": (0, 60),
    "mobilization.aid_level": (1, 4),
    "mobilization.brigades_in_division": (1, 4),
    "resettlement.dse_dice": (0, 2),
    "resettlement.government_dice": (0, 2),
    "resettlement.regions": (0, 3),
    "stalin.dice": (0, 3),
    "stalin.closes_at": (1, 15),
    "movement.box": (0, 2),
    "movement.region": (1, 2),
    "airstrike.shift": (0, 6),
    "airstrike.dse_multiplier": (0, 4),
    "control.terror_penalty": (0, 2),
    "control.garrison_penalty": (0, 1),
    "control.garrison_dice": (0, 1),
    "control.no_conventional_dice": (0, 2),
    "victory_check.every": (1, 5),
    "victory_check.lead": (1, 99),
    "victory_check.checks": (1, 3),
}
GOVERNMENT_TYPES = ("division", "brigade", "lok", "commando", "police")
DSE_TYPES = ("cadre", "front", "band", "partisan")
ODDS = ("1-3", "1-2", "1-1", "3-2", "2-1", "3-1", "5-1", "9-1")


def random_switches(rng):
    return {key: rng.choice(choices) for key, choices in SWITCHES.items()}


def random_job(seed, *, regions=64, counters=56, turns=12):
    """The keywords are upper bounds. At their defaults they are the limits of the engine."""
    rng = random.Random(seed)
    top = rng.choice([99, 99, 99, rng.randint(1, 99)])
    values = random_switches(rng) | {key: rng.randint(*span) for key, span in RANGES.items()}
    values |= {"turn_limit": turns, "pi.maximum": top}
    values |= {f"start.{side}": rng.randint((top + 1) // 2, top) for side in ("government", "dse")}
    most = rng.choice([3, min(8, counters), counters])
    for item in BASE.values.costs.model_dump():
        values[f"costs.{item}"] = rng.choice([0, 1, 2, 5, 12])
        values[f"counters.{item}"] = rng.choice([most, rng.randint(0, most)])
    values["map.regions"] = _map(rng, rng.choice([regions, rng.randint(1, min(regions, 8))]))
    values |= _units(rng)
    new = _new_types(rng, values, most)
    values["setup.units"] = _set_up(rng, values, new)
    values["modifiers"] = _modifiers(rng, values, new)
    values |= _tables(rng)
    rules = gcwsim.load(BASE, values)
    rules = gcwsim.load(rules, {"house_rules": house_rules(rng, rules) if seed % 3 else []})
    policies = {player.side: _policy(rng, player) for player in game_of(rules).players}
    return Job.of(rules, policies, seed)


def house_rules(rng, rules):
    regions, units = rules.values.map.regions[-6:], rules.values.units.model_dump()

    def arrival():
        kind, region = rng.choice(list(units)), rng.choice(regions)
        like = units[kind].get("like", kind)
        barred = ["foreign"] if like in GOVERNMENT_TYPES else []
        if region.terrain in (["foreign", "remote"] if like == "front" else barred):
            return []
        level = rng.randint(1, len(units[kind].get("factors", units[like]["factors"])))
        where = {"region": region.name, "box": rng.randint(0, region.boxes)}
        return [{"type": kind, "count": rng.randint(1, 3), "level": level, **where}]

    def departure():
        where = {"region": rng.choice(regions).name} if rng.random() < 0.5 else {}
        return [{"type": rng.choice(list(units)), "count": rng.randint(1, 3), **where}]

    return random_house_rules(
        rng,
        ["government", "dse"],
        [region.name for region in regions if region.terrain != "foreign"],
        lambda: arrival() + arrival(),
        departure,
        doctrine=["tight", "area", "aggressive"],
    )


def _map(rng, count):
    regions = []
    for number in range(count):
        terrain = rng.choice(["urban", "rural", "rural", "remote", "foreign"])
        abroad = terrain == "foreign"
        region = {"name": f"R{number}", "terrain": terrain, "neighbours": []}
        region |= {"boxes": 0 if abroad else rng.choice([1, 1, 2, 3, 8])}
        region |= {"closes": abroad and rng.random() < 0.5}
        region |= {side: rng.randint(0, 2) for side in ("government", "dse")}
        for other in rng.sample(regions, min(number, rng.randint(0, 3))):
            region["neighbours"].append(other["name"])
            other["neighbours"].append(region["name"])
        regions.append(region)
    return regions


def _units(rng):
    levels = {kind: rng.randint(1, 8) for kind in GOVERNMENT_TYPES + DSE_TYPES}
    levels |= {"division": levels["brigade"], "commando": levels["lok"]}
    values = {}
    for kind, count in levels.items():
        values[f"units.{kind}.factors"] = [rng.randint(1, 12) for _ in range(count)]
        values[f"units.{kind}.movement"] = rng.randint(0, 6)
        for trait in ("conventional", "infiltrates", "static", "fragile"):
            key = f"units.{kind}.{trait}"
            values[key] = BASE[key] ^ (rng.random() < 0.2 and key != "units.front.static")
    return values


def _new_types(rng, values, most):
    """Adds them to `values`, and returns the type that each is like."""
    new = {}
    for number in range(rng.choice([0, 2, 4, 16])):
        name, like = f"Type {number}", rng.choice(GOVERNMENT_TYPES + DSE_TYPES)
        own = {
            "factors": [rng.randint(1, 12) for _ in range(rng.randint(1, 8))],
            "movement": rng.randint(0, 6),
            "static": like == "front" or rng.random() < 0.3,
        } | {trait: rng.random() < 0.5 for trait in ("conventional", "infiltrates", "fragile")}
        given = {key: value for key, value in own.items() if rng.random() < 0.5}
        room = 512 - sum(count for key, count in values.items() if key.startswith("counters."))
        values[f"units.{name}"], new[name] = {"like": like, **given}, like
        values[f"counters.{name}"] = rng.randint(0, min(most, room, 8))
        values |= {f"costs.{name}": rng.choice([0, 1, 5])} if rng.random() < 0.7 else {}
    return new


def _modifiers(rng, values, new):
    conditions = {
        "table": ("civic", "guerrilla", "kinetic"),
        "terrain": ("urban", "rural", "remote"),
        "region": [region["name"] for region in values["map.regions"][-3:]],
        "attacker": ("government", "dse"),
        "unit": (*GOVERNMENT_TYPES, *DSE_TYPES, *new, *new),
        "terror": (False, True),
        "doctrine": ("tight", "area", "aggressive"),
    }
    return [
        {key: rng.choice(conditions[key]) for key in rng.sample([*conditions], rng.randint(0, 3))}
        | {key: rng.randint(-2, 2) for key in rng.sample(["die", "shift"], rng.randint(1, 2))}
        | random_timing(rng)
        for _ in range(rng.choice([0, 1, 5, 60]))
    ]


def _set_up(rng, values, new):
    # The last Regions are the likeliest to show a fault, and a crowd makes for conflicts.
    regions = values["map.regions"][-rng.choice([3, 10, 64]) :]
    units, holders, fronts = [], {}, set()
    for counter in ("division", "brigade", "lok", "police", *DSE_TYPES, *new):
        for _ in range(rng.randint(0, values[f"counters.{counter}"])):
            kind = rng.choice(["lok", "commando"]) if counter == "lok" else counter
            like = new.get(kind, kind)
            region, is_dse = rng.choice(regions), like in DSE_TYPES
            name, box = region["name"], rng.choice([0, rng.randint(0, region["boxes"])])
            if region["terrain"] == "foreign" and not is_dse:
                continue
            if like == "front" and (name in fronts or region["terrain"] in ("remote", "foreign")):
                continue
            if box and holders.setdefault((name, box), is_dse) != is_dse:
                continue
            fronts |= {name} if like == "front" else set()
            own = values.get(f"units.{kind}", {})
            level = rng.randint(1, len(own.get("factors", values[f"units.{like}.factors"])))
            units.append({"type": kind, "region": name, "box": box, "level": level})
    return units


def _effect(rng):
    share = rng.choice(["none", "half", "all"])
    levels = 0 if share == "none" else rng.choice([0, -8, -1, 1, 8])
    eliminated = share != "none" and not levels
    return {
        "share": share,
        "levels": levels,
        "eliminated": eliminated,
        "retreat": rng.random() < 0.4,
    }


def _tables(rng):
    invented = {
        f"X{number}": {
            "points": rng.choice(["attacker", "defender"]),
            "times": rng.randint(0, 4),
            "attackers": _effect(rng),
            "defenders": _effect(rng),
        }
        for number in range(4)
    }
    values, codes = {"results": invented}, [*invented, *invented, *BASE.values.results]
    for table in rng.sample(["civic", "guerrilla", "kinetic"], rng.randint(0, 3)):
        dice, rolls = rng.choice(
            [
                ("d6", range(1, 7)),
                ("2d6", range(2, 13)),
                ("d10", range(1, 11)),
                ("d6", range(-1, 9)),
            ]
        )
        columns = sorted(rng.sample(ODDS, rng.randint(2, len(ODDS))), key=ODDS.index)
        lines = [["roll", *columns]] + [
            [str(roll), *(rng.choice(codes) + rng.choice(["", "", "+", "*"]) for _ in columns)]
            for roll in rolls
        ]
        values |= {f"dice.{table}": dice, f"tables.{table}": "\n".join(map(" | ".join, lines))}
    return values


def _policy(rng, player):
    policy = player.load(rng.choice([*player.built_in, "random", "random", "random"]))
    if rng.random() < 0.5:
        return policy
    weights = {
        name: rng.choice([weight.low, weight.high, rng.uniform(weight.low, weight.high)])
        for name, weight in player.weights.items()
    }
    return replace(policy, weights=weights, forbid=tuple(rng.sample(list(player.options), 2)))
