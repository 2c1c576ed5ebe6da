"""The Mobilization Phase (9.0) and the two Mobilization Tables."""

from tests.greece.referee.charts import percentage
from tests.greece.referee.position import DSE, GOVERNMENT, OPEN, counter
from tests.greece.referee.track import score, settle


def mobilization_phase(position, side):
    phase = Mobilization(position, side)
    steps = {"buy": phase.buy}
    if side == GOVERNMENT:
        phase.budget()
        steps |= {step: getattr(phase, step) for step in GOVERNMENT_STEPS}
    else:
        stalin_score(position)
        steps["conventional_warfare"] = phase.conventional_warfare
    phase.sites = sites(position, side)
    for event in position.log.each(*steps, side=side):
        steps[event["event"]](event)


GOVERNMENT_STEPS = ("lok_mode", "break_down", "reform", "resettle")


def stalin_score(position):
    if not position.rules["optional"]["stalin_score"] or position.border_closed:
        return
    rule, event = position.rules["stalin"], position.log.take("stalin", side=DSE)
    position.stalin_score += position.log.d6s(event["roll"], rule["dice"])
    position.border_closed = position.stalin_score >= rule["closes_at"]
    stated = event["total"], event["closes"]
    position.require(stated == (position.stalin_score, position.border_closed), "wrong score")
    lost = [u for u in position.units.values() if not position.may_enter(u.side, u.region)]
    for _ in lost:
        position.require(position.leave(cause="border_closed") in lost, "the unit was not there")


def sites(position, side):
    """The Conditions column: each (type, Region) that may be built or improved."""
    found = set()
    for region in position.regions:
        units = position.stack(side, region)
        types = {position.like(unit.type) for unit in units}
        lowland = position.terrain(region) in ("urban", "rural")
        foreign = position.terrain(region) == "foreign"
        if side == GOVERNMENT:
            met = dict.fromkeys(("division", "brigade", "lok"), lowland)
            met["police"] = position.conventional(units)
        elif region in position.resettled or not position.may_enter(side, region):
            met = {}
        else:
            met = {
                "cadre": units or foreign,
                "front": "cadre" in types and lowland and region not in position.terror,
                "band": position.conventional(units) or foreign,
                "partisan": "front" in types or foreign,
            }
        found |= {(kind, region) for kind, condition in met.items() if condition}
    return found


class Mobilization:
    def __init__(self, position, side):
        self.position, self.side = position, side
        self.rules, self.log, self.require = position.rules, position.log, position.require
        self.limit, self.aid, self.resettlements = float("inf"), 0, 0
        self.sites, self.mobilized = set(), set()

    def budget(self):
        pi, aid_percent = self.position.pi, self.rules["mobilization"]["aid_percent"]
        self.limit = percentage(self.rules, 100 - pi[GOVERNMENT], self.position.limit)
        self.aid = percentage(self.rules, pi[DSE], aid_percent)
        self.log.take("budget", side=GOVERNMENT, limit=self.limit, aid=self.aid)

    def buy(self, event):
        kind = event["type"]
        like = self.position.like(kind)
        self.require(
            self.position.owner(kind) == self.side, "the item is on the other side's table"
        )
        self.require(like != "partisan" or self.position.conventional_warfare, "not declared")
        aid_in_hand = self.aid
        self.pay(event)
        if kind == "airstrike":
            self.position.airstrikes += 1
            in_mix = self.position.airstrikes <= self.rules["counters"]["airstrike"]
            self.require(in_mix, "beyond the counter mix")
            return
        unit = self.build(kind) if self.log.comes("enter") else self.improve(kind, aid_in_hand)
        self.require((counter(like), unit.region) in self.sites, "the Conditions are not met")
        self.require(unit not in self.mobilized, "a unit is built or improved once a phase")
        self.mobilized.add(unit)

    def pay(self, event):
        cost = self.position.cost(event["type"])
        aid = min(self.aid, cost)
        self.require((event["cost"], event["aid"]) == (cost, aid), f"costs {cost}, {aid} in Aid")
        self.aid -= aid
        self.limit -= cost - aid
        self.require(self.limit >= 0, "over the spending limit")
        self.require(self.position.pi[self.side] > cost - aid, "spending may not reach PI 0")
        score(self.position, self.side, aid - cost, "mobilization")

    def build(self, kind):
        unit = self.position.enter(type=kind, level=1, cause="mobilization")
        self.require(self.position.has_room(self.side, unit.region, 0), "overstacked")
        held = len(self.position.stack(self.side, unit.region, unit.box)) > 1
        self.require(unit.box == OPEN or held, "a new unit enters the Open box or a held one")
        if (
            self.position.like(kind) == "front"
            and self.rules["mobilization"]["front_replaces_cadre"]
        ):
            cadre = self.position.leave(cause="mobilization")
            self.require(
                (self.position.like(cadre.type), cadre.region) == ("cadre", unit.region),
                "not its Cadre",
            )
        return unit

    def improve(self, kind, aid):
        event = self.log.take("level", cause="mobilization")
        unit = self.position.unit(event)
        unit.level += 1
        self.require(unit.type == kind, "another type was paid for")
        self.require(event["level"] == unit.level, "one level at a time")
        self.require(unit.level <= len(self.position.trait(unit, "factors")), "no such level")
        is_army = self.position.like(kind) in ("division", "brigade")
        if self.rules["optional"]["aid_for_level_4"] and is_army:
            self.require(aid or unit.level != self.rules["mobilization"]["aid_level"], "needs Aid")
        return unit

    def lok_mode(self, event):
        unit = self.position.unit(event)
        self.require({unit.type, event["type"]} == {"lok", "commando"}, "not a change of mode")
        unit.type = event["type"]

    def break_down(self, event):
        self.exchange(event["region"], ["division"], self.brigades())
        self.require(self.position.has_room(self.side, event["region"], 0), "overstacked")

    def reform(self, event):
        self.exchange(event["region"], self.brigades(), ["division"])

    def brigades(self):
        return ["brigade"] * self.rules["mobilization"]["brigades_in_division"]

    def exchange(self, region, old_types, new_types):
        old = [self.position.leave(cause="reorganization") for _ in old_types]
        found = [(unit.type, unit.region) for unit in old]
        self.require(found == [(kind, region) for kind in old_types], "the wrong units leave")
        level = min(unit.level for unit in old)
        for kind in new_types:
            new = self.position.enter(type=kind, level=level, region=region, cause="reorganization")
            self.require(new.box in {unit.box for unit in old}, "reorganizing is not a move")
            if self.mobilized.intersection(old):
                self.mobilized.add(new)

    def resettle(self, event):
        position, region, rule = self.position, event["region"], self.rules["resettlement"]
        self.resettlements += 1
        self.require(self.resettlements <= rule["regions"], "too many Regions in one phase")
        self.require(position.terrain(region) == "rural", "only a Rural Region is Resettled")
        self.require(position.conventional(position.stack(GOVERNMENT, region)), "nobody there")
        position.resettled.add(region)
        if position.front_in(DSE, region):
            front = position.leave(cause="resettlement")
            self.require(
                (position.like(front.type), front.region) == ("front", region), "not its Front"
            )
            cadres = sum(unit.type == "cadre" for unit in position.units.values())
            if cadres < self.rules["counters"]["cadre"]:
                where = {"region": region, "box": front.box}
                position.enter(type="cadre", level=1, cause="resettlement", **where)
        gain = self.log.d6s(event["dse_roll"], rule["dse_dice"])
        loss = self.log.d6s(event["government_roll"], rule["government_dice"])
        score(position, DSE, gain, "resettlement")
        score(position, GOVERNMENT, -loss, "resettlement")
        settle(position)

    def conventional_warfare(self, _):
        self.require(not self.position.conventional_warfare, "it is declared once")
        self.position.conventional_warfare = True
