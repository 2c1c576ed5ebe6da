"""What house rules do to the Algerian map."""

from tests.algeria.referee.position import GOVERNMENT, Unit
from tests.algeria.referee.track import score, settle
from tests.refereeing import acting_house_rules


def house_rules(position):
    for name, rule in acting_house_rules(position, position.psl, position.control):
        for side, points in rule.get("points", {}).items():
            score(position, side, points, name)
        for area, kind, count in units_in(rule.get("units_leave", ())):
            areas = position.areas if area == "anywhere" else [area]
            liable = [u for each in areas for u in position.stacks[each] if u.counter == kind]
            position.change_some("leave", liable, count, cause="house_rule")
        for area, kind, count in units_in(rule.get("units", ())):
            if missing := sum(not bring_on(position, area, kind) for _ in range(count)):
                position.log.take("house_missing", name=name, units=missing)
        for area in position.areas:
            if area in rule.get("place_terror", ()):
                position.set_terror(None, area, True)
            elif area in rule.get("remove_terror", ()):
                position.set_terror(GOVERNMENT, area, False)
    settle(position)


def units_in(rows):
    return [(row["area"], name, row[name]) for row in rows for name in row if name != "area"]


def bring_on(position, area, name):
    kind, terrain = position.rules["units"][name].get("like", name), position.terrain(area)
    is_barred = (
        (terrain == "foreign" and area not in position.independent)
        or (terrain == "france" and position.stacks[area])
        or (kind == "front" and (terrain == "remote" or position.units(["front"], area)))
    )
    if is_barred or position.spare(name) <= 0:
        return False
    unit = Unit(kind, area, position.first_box(kind), own=None if name == kind else name)
    position.change_some("enter", [unit], cause="house_rule")
    return True
