"""What missions have in common: the Mission Success Table, and contact rolls."""

from typing import NamedTuple

from tests.algeria.referee.position import FLN, FORCES, GOVERNMENT, Unit
from tests.refereeing import in_season

MODIFIERS = ("patrols", "terror", "assistance", "border_zone", "amnesty", "added")
FLN_MISSIONS = ("propaganda", "strike", "move", "raid", "intimidation", "harass")


class Success(NamedTuple):
    number: int
    plus: bool
    at: bool


def designers_modifiers(position, table, side, area, units):
    """Each that applies is announced. Return what they add to the die, and shift."""
    mission = position.now.mission
    facts = {
        "table": [table],
        "side": [side],
        "attacker": [FLN if mission in FLN_MISSIONS else GOVERNMENT],
        "mission": [mission],
        "region": [area],
        "terrain": [position.terrain(area)],
        "terror": [area in position.terror],
        "unit": [unit.name for unit in units],
    }
    die = shift = 0
    for number, rule in enumerate(position.rules["modifiers"]):
        effect = {"die": rule.get("die", 0), "shift": rule.get("shift", 0)}
        is_live = any(effect.values()) and in_season(rule, position.log.turn)
        if is_live and all(rule[key] in facts[key] for key in rule.keys() & facts):
            position.log.take("modifier", side=side, number=number, **effect)
            die, shift = die + effect["die"], shift + effect["shift"]
    return die, shift


def success_roll(position, side, area=None, units=(), **modifiers):
    """A roll in no area belongs to no mission, and is unmodified."""
    if area:
        modifiers["added"], _ = designers_modifiers(position, "success", side, area, units)
    event = position.die("success", side=side, **(dict.fromkeys(MODIFIERS, 0) | modifiers))
    row, cell = position.charts["success"].read(event["roll"] + sum(modifiers.values()))
    position.require(event["row"] == row, "the wrong row of the Mission Success Table")
    return Success(int(cell.rstrip("+@")), "+" in cell, "@" in cell)


def fln_roll(position, area, party, **modifiers):
    counts_as = {"dispersed": position.rules["missions"]["dispersed_patrols"]}
    units = position.active(FORCES[GOVERNMENT], area, boxes=["ptl"])
    on_patrol = sum(counts_as.get(unit.type, 1) for unit in units)
    patrols = on_patrol * position.rules["missions"]["patrol"]
    return success_roll(position, FLN, area, party, patrols=patrols, **modifiers)


def assistance(position, helpers):
    return helpers * position.rules["missions"]["assistance"]


def contact_rolls(position, area, boxes, contact):
    """One roll for each FLN unit in these boxes. Those contacted go to OC, and are returned."""
    rule, terrain = position.rules["contact"], position.terrain(area)
    targets = position.units(FORCES[FLN], area, boxes=boxes)
    found, engaged = [], []
    while targets:
        event = position.die("contact", side=GOVERNMENT, contact=contact)
        unit = Unit(event["type"], area, event["box"], event["neutralized"], event.get("own"))
        position.require(unit in targets, "the unit is not a target, or was rolled for already")
        targets.remove(unit)
        terms = [
            rule["evasive"] * (position.total([unit], "evasion") > contact),
            rule["front"] * (unit.type == "front"),
            rule["spent"] * (unit.box == "oc"),
            rule["terror"] * (area in position.terror),
            rule.get(terrain, 0),
        ]
        modifier = sum(terms) if rule["add_up"] else max(0, *terms) + min(0, *terms)
        position.require(event["modifier"] == modifier, f"the modifier is {modifier}")
        contacted = event["roll"] + modifier <= contact
        position.require(event["contacted"] == contacted, "the contact roll is misread")
        if contacted:
            found.append(unit)
        if not targets or position.log.comes("move", cause="contact"):
            engaged += shift(position, found, "oc", "contact")
            found = []
    return engaged


def shift(position, units, box, cause):
    """Units of one area go to another of its boxes."""
    if moving := [unit for unit in units if unit.box != box]:
        position.change_some("move", moving, to_area=moving[0].area, to_box=box, cause=cause)
    return [unit._replace(box=box) for unit in units]
