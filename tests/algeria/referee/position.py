"""The map, the counters on it and the tracks. Every change is read from the log."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.algeria.referee.charts import Chart, dice_and_bonus
from tests.refereeing import Log

GOVERNMENT, FLN = SIDES = ("government", "fln")
DIVISIONS = ("division", "dispersed")
BRIGADES = ("brigade", "elite", "algerian")
ARMY = (*DIVISIONS, *BRIGADES)
POLICE = ("police",)
FIGHTERS = ("band", "failek")
FLN_MOBILE = ("cadre", *FIGHTERS)
FORCES = {GOVERNMENT: (*ARMY, *POLICE), FLN: (*FLN_MOBILE, "front")}
BOXES = ("ug", "ops", "oc", "ptl")


def enemy(side):
    return FLN if side == GOVERNMENT else GOVERNMENT


def owner(kind):
    return FLN if kind in FORCES[FLN] else GOVERNMENT


def counter(kind):
    return "division" if kind == "dispersed" else kind


class Unit(NamedTuple):
    """Units that agree in all five are interchangeable."""

    type: str
    area: str
    box: str
    neutralized: bool = False
    own: str | None = None
    """The name of a designer's type. `type` is then the one that it is like."""

    @property
    def name(self):
        return self.own or self.type

    @property
    def counter(self):
        return self.own or counter(self.type)


def as_built_in(event, units):
    """An event with each of a designer's types as the one it is like, and its name beside it."""
    for field_name, own in (("type", "own"), ("order", "own"), ("to_type", "to_own")):
        if like := units.get(event.get(field_name), {}).get("like"):
            event = event | {field_name: like, own: event[field_name]}
    return event


@dataclass
class ThisTurn:
    """What is forgotten when a turn ends."""

    amnesty: int = 0
    rivalry: bool = False
    border_zone_active: bool = False
    air_used: int = 0
    helicopters_used: int = 0
    mission: str = ""
    missions: Counter = field(default_factory=Counter)
    airborne: Counter = field(default_factory=Counter)
    """By name and area, the ready units that helicopters have lifted already."""


class Position:
    def __init__(self, rules, events):
        self.rules = rules
        self.log = Log([as_built_in(event, rules["units"]) for event in events])
        self.require = self.log.require
        self.charts = {name: Chart(text) for name, text in rules["tables"].items()}
        self.scenario = rules["scenarios"][str(rules["scenario"])]
        self.areas = {area["name"]: area for area in rules["map"]["areas"]}
        self.algeria = [name for name, area in self.areas.items() if area["wilaya"]]
        self.stacks = {name: [] for name in self.areas}
        self.psl = {
            side: self.scenario[side]
            if rules["start"][side] == "scenario"
            else rules["start"][side]
            for side in SIDES
        }
        self.stocks, self.zones = Counter(), Counter()
        self.resting_box = "ops" if rules["reinforcement"]["upkeep"] else "oc"
        self.control = dict.fromkeys(self.algeria)
        self.terror, self.resettled, self.independent = set(), set(), set()
        self.past_events = set(self.scenario["past_events"])
        self.now = ThisTurn()
        # Counters that are off the map, and yet cannot be mobilized.
        self.disbanded = []
        self.at_suez = []  # each with the turn of its return
        self.with_nato, self.nato_ends = [], 0
        self.oas_side = self.oas_area = None
        self.slow = self.outbreak_rule("slow_reaction")
        self.leaders, self.house_rules_done = [], set()
        self.on_their_way = []  # to OC, once all that are neutralized together have been named

    def outbreak_rule(self, name):
        return self.rules["optional"][name] and self.scenario["outbreak"]

    def terrain(self, area):
        self.require(area in self.areas, "no such area")
        return "remote" if area in self.resettled else self.areas[area]["terrain"]

    def low(self, side):
        return self.psl[side] <= self.rules["psl"]["low"]

    def high(self, side):
        return self.psl[side] >= self.rules["psl"]["high"]

    def units(self, types, *areas, boxes=BOXES):
        """In these areas, or anywhere if none is named."""
        stacks = (self.stacks[area] for area in areas or self.areas)
        return [u for stack in stacks for u in stack if u.type in types and u.box in boxes]

    def active(self, types, *areas, boxes=BOXES):
        return [unit for unit in self.units(types, *areas, boxes=boxes) if not unit.neutralized]

    def total(self, units, rating):
        given = [self.rules["units"][unit.name].get(rating) for unit in units]
        usual = [self.rules["units"][unit.type][rating] for unit in units]
        return sum(b if a is None else a for a, b in zip(given, usual, strict=True))

    def price(self, section, kind, own):
        """A cost or an upkeep. A designer's type that has none pays as the one it is like."""
        return self.rules[section].get(own, self.rules[section][counter(kind)])

    def spare(self, kind):
        """Counters of this type that are free to be placed."""
        taken = [unit for stack in self.stacks.values() for unit in stack]
        taken += [unit for _, unit in self.at_suez]
        if self.log.turn < self.nato_ends:
            taken += self.with_nato
        used = sum(unit.counter == counter(kind) for unit in taken + self.disbanded)
        return self.rules["counters"].get(counter(kind), 0) - used

    def roll(self, side, purpose, dice):
        if not dice:
            return 0
        event = self.log.take("dice", side=side, purpose=purpose, dice=dice)
        return self.log.d6s(event["total"], dice)

    def roll_amount(self, side, purpose, amount):
        dice, bonus = dice_and_bonus(amount)
        return self.roll(side, purpose, dice) + bonus

    def die(self, kind, **fields):
        """Take an event whose `roll` is one d6."""
        event = self.log.take(kind, **fields)
        self.log.d6s(event["roll"], 1)
        return event

    def stock(self, name, change, cause):
        if name == "ap":
            change = min(change, self.rules["income"]["maximum"] - self.stocks[name])
        self.stocks[name] += change
        self.require(self.stocks[name] >= 0, f"not enough {name}")
        if change:
            side, total = FLN if name == "ap" else GOVERNMENT, self.stocks[name]
            self.log.take("stock", side=side, stock=name, change=change, total=total, cause=cause)

    def zone(self, country, change, cause):
        self.zones[country] += change
        fields = {"area": country, "change": change, "total": self.zones[country], "cause": cause}
        self.log.take("zone", side=GOVERNMENT, **fields)

    def first_box(self, kind):
        return "ug" if owner(kind) == FLN else "ptl" if kind == "police" else self.resting_box

    def sound_alarm(self, is_reinforcement=False):
        may_end = is_reinforcement or self.rules["slow_reaction"]["ends_at_once"]
        if self.slow and may_end and self.psl[FLN] > self.psl[GOVERNMENT]:
            self.log.take("alarm", side=GOVERNMENT)
            self.slow = False

    def set_terror(self, side, area, placed):
        if placed != (area in self.terror):
            self.log.take("terror", side=side, area=area, placed=placed)
            self.terror ^= {area}

    def change(self, kind, **fields):
        """Apply the next event to its units, and return each as a pair: before and after."""
        event = self.log.take(kind, **fields)
        self.require(event["side"] == owner(event["type"]), "the type belongs to the other side")
        self.require(event["area"] in self.areas, "no such area")
        neutralized = event.get("neutralized", kind == "recover")
        before = Unit(event["type"], event["area"], event["box"], neutralized, event.get("own"))
        after = before._replace(
            type=event.get("to_type", before.type),
            own=event.get("to_own") if "to_type" in event else before.own,
            area=event.get("to_area", before.area),
            box=event.get("to_box", before.box),
            neutralized=neutralized != (kind in ("neutralize", "recover")),
        )
        count = event.get("count", 1)
        self.require(count > 0, "the event concerns no unit")
        for _ in range(count):
            if kind != "enter":
                self.require(before in self.stacks[before.area], "there is no such unit")
                self.stacks[before.area].remove(before)
            if kind in ("enter", "convert"):
                self.require(self.spare(after.name) > 0, "beyond the counter mix")
            if kind != "leave":
                self._place(after)
        is_sent_on = kind == "neutralize" and after.box != "oc" and after.type != "police"
        if is_sent_on and self.rules["missions"]["neutralized_to_oc"]:
            self.on_their_way += [after] * count
            after = after._replace(box="oc")
        if kind == "neutralize" and self.on_their_way and not self.log.comes("neutralize"):
            going, self.on_their_way = self.on_their_way, []
            to_oc = {"to_area": after.area, "to_box": "oc", "cause": "neutralization"}
            self.change_some("move", going, **to_oc)
        return [(before, after)] * count

    def changes(self, kind, **fields):
        """`change`, for as long as events match."""
        while self.log.comes(kind, **fields):
            yield from self.change(kind, **fields)

    def change_some(self, kind, eligible, count=None, **fields):
        """So many of the `eligible` units change, or all of them. Return them as they end."""
        eligible, changed = list(eligible), []
        count = len(eligible) if count is None else min(count, len(eligible))
        while len(changed) < count:
            for before, after in self.change(kind, **fields):
                self.require(before in eligible, "the unit is not one of those affected")
                eligible.remove(before)
                changed.append(after)
        self.require(len(changed) == count, f"only {count} should be affected")
        return changed

    def _place(self, unit):
        terrain = self.terrain(unit.area)
        if owner(unit.type) == GOVERNMENT:
            self.require(unit.area in self.algeria, "Government units never leave Algeria")
            self.require(unit.box != "ug", "Underground is for the FLN")
            self.require(unit.type != "police" or unit.box == "ptl", "Police are always on patrol")
        else:
            self.require(unit.box != "ptl", "Patrol is for the Government")
        if terrain == "foreign":
            self.require(unit.area in self.independent, "the country is not independent")
        if terrain == "france":
            self.require(unit.type == "cadre" and not self.stacks[unit.area], "one Cadre in France")
        if unit.type == "front":
            self.require(not self.units(["front"], unit.area), "an area holds one Front")
            self.require(terrain != "remote", "no Front in a Remote area")
        self.stacks[unit.area].append(unit)
