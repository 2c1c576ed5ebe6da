"""The map and the counters on it."""

from dataclasses import dataclass

from tests.greece.referee.charts import Chart
from tests.refereeing import Log

GOVERNMENT, DSE = SIDES = ("government", "dse")
DSE_TYPES = ("cadre", "front", "band", "partisan")
OPEN = 0


def enemy(side):
    return DSE if side == GOVERNMENT else GOVERNMENT


def counter(kind):
    return "lok" if kind == "commando" else kind


@dataclass(eq=False)
class Unit:
    number: int
    side: str
    type: str
    level: int
    region: str
    box: int


class Position:
    def __init__(self, rules, events):
        self.rules = rules
        self.log = Log(events)
        self.require = self.log.require
        self.charts = {n: Chart(text, rules["dice"][n]) for n, text in rules["tables"].items()}
        self.regions = {region["name"]: region for region in rules["map"]["regions"]}
        self.pi = dict(rules["start"])
        self.units = {}
        self.terror, self.resettled = set(), set()
        self.airstrikes = self.stalin_score = 0
        self.conventional_warfare = self.border_closed = False
        self.doctrine = self.limit = None
        self.politics_due = 1
        self.leaders, self.control, self.house_rules_done = [], {}, set()

    def like(self, kind):
        """The built-in type whose rules a type follows."""
        return self.rules["units"].get(kind, {}).get("like", kind)

    def owner(self, kind):
        return DSE if self.like(kind) in DSE_TYPES else GOVERNMENT

    def cost(self, kind):
        costs = self.rules["costs"]
        return costs.get(kind, costs[counter(self.like(kind))])

    def terrain(self, region):
        return "remote" if region in self.resettled else self.regions[region]["terrain"]

    def boxes(self, region):
        return range(1, self.regions[region]["boxes"] + 1)

    def stack(self, side, region, box=None):
        """A side's units in one box, or in the whole Region."""
        return [
            unit
            for unit in self.units.values()
            if unit.region == region and unit.side == side and box in (None, unit.box)
        ]

    def front_in(self, side, region):
        return any(self.like(unit.type) == "front" for unit in self.stack(side, region))

    def holds_every_box(self, side, region):
        boxes = self.boxes(region)
        return bool(boxes) and all(self.stack(side, region, box) for box in boxes)

    def may_enter(self, side, region):
        if self.terrain(region) != "foreign":
            return True
        return side == DSE and not (self.border_closed and self.regions[region]["closes"])

    def has_room(self, side, region, more=1):
        limit = self.rules["stacking"]["limit"]
        return limit == "none" or len(self.stack(side, region)) + more <= limit

    def is_mortal(self, unit):
        """Whether it dies below level 1."""
        rule = self.rules["conflict"]
        has_no_more = len(self.trait(unit, "factors")) == 1 and not self.conventional([unit])
        is_exposed = has_no_more and rule["unconventional_at_risk"] != "never"
        return rule["below_level_one"] == "eliminated" or self.trait(unit, "fragile") or is_exposed

    def trait(self, unit, name):
        own = self.rules["units"][unit.type].get(name)
        return self.rules["units"][self.like(unit.type)][name] if own is None else own

    def conventional(self, units):
        return [unit for unit in units if self.trait(unit, "conventional")]

    def strength(self, units):
        return sum(self.trait(unit, "factors")[unit.level - 1] for unit in units)

    def unit(self, event):
        unit = self.units.get(event["unit"])
        self.require(unit and unit.side == event["side"], "that side has no such unit in play")
        return unit

    def enter(self, **fields):
        event = self.log.take("enter", **fields)
        unit = Unit(*(event[key] for key in ("unit", "side", "type", "level", "region", "box")))
        self.require(unit.number not in self.units, "the counter is already in play")
        self.require(unit.side == self.owner(unit.type), "the type belongs to the other side")
        self.units[unit.number] = unit
        used = sum(counter(other.type) == counter(unit.type) for other in self.units.values())
        self.require(
            used <= self.rules["counters"].get(counter(unit.type), 0), "beyond the counter mix"
        )
        if self.like(unit.type) == "front":
            fronts = [u for u in self.stack(DSE, unit.region) if self.like(u.type) == "front"]
            self.require(len(fronts) == 1, "a Region holds one Front")
        return unit

    def leave(self, **fields):
        return self.units.pop(self.unit(self.log.take("leave", **fields)).number)

    def change_levels(self, eligible, count, levels, cause):
        """`count` different units among `eligible` each gain or lose `levels`."""
        eligible = list(eligible)
        for _ in range(count):
            event = self.log.take("level", "leave", cause=cause)
            unit = self.unit(event)
            self.require(unit in eligible, "the unit is not one of those affected")
            eligible.remove(unit)
            if unit.level + levels < 1 and self.is_mortal(unit):
                self.require(event["event"] == "leave", "the unit should be eliminated")
                del self.units[unit.number]
            else:
                unit.level = min(max(unit.level + levels, 1), len(self.trait(unit, "factors")))
                self.require(event.get("level") == unit.level, f"expected level {unit.level}")
