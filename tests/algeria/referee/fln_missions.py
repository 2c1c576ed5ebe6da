"""FLN missions. Each takes the area and the units that run it, and returns those that are left."""

from tests.algeria.referee.combat import combat, neutralize_government, score_loss, take_hits
from tests.algeria.referee.position import (
    FIGHTERS,
    FLN,
    FLN_MOBILE,
    FORCES,
    GOVERNMENT,
    POLICE,
    Unit,
)
from tests.algeria.referee.reinforcement import border_modifier
from tests.algeria.referee.rolls import assistance, fln_roll, success_roll
from tests.algeria.referee.track import settle, split


def types(party):
    return sorted(unit.type for unit in party)


def terror(position, area):
    return position.rules["missions"]["terror"] * (area in position.terror)


def doubled(position, area, number):
    urban = position.terrain(area) == "urban"
    return number * (position.rules["missions"]["urban_multiplier"] if urban else 1)


def propaganda(position, area, party):
    rule = position.rules["propaganda"]
    may_speak = rule["by_any_unit"] or party[0].type in ("cadre", "front")
    position.require(len(party) == 1 and may_speak, "Propaganda takes a Cadre or Front")
    position.require(position.terrain(area) != "remote", "no Propaganda in a Remote area")
    result = fln_roll(position, area, party, terror=terror(position, area))
    split(position, doubled(position, area, result.number), "propaganda")
    settle(position)
    party = take_hits(position, party, int(result.plus and rule["setback_hits"]))
    settle(position)
    return party


def strike(position, area, party):
    cadres = len(party) - 1
    position.require(types(party) == ["cadre"] * cadres + ["front"], "a Front leads a Strike")
    position.require(position.terrain(area) == "urban", "a Strike needs an Urban area")
    rule = position.rules["strike"]
    modifiers = {"assistance": assistance(position, cadres)}
    modifiers["terror"] = terror(position, area) * rule["terror_applies"]
    result = fln_roll(position, area, party, **modifiers)
    if rule["one_die"] and result.number:
        split(position, result.number * position.roll(FLN, "strike", 1), "strike")
    else:
        split(position, position.roll(FLN, "strike", result.number), "strike")
    settle(position)
    if result.plus:
        party = take_hits(position, party, len(party) if rule["hits_all"] else 1, one_each=True)
    if result.at and rule["neutralizes_police"]:
        neutralize_government(position, position.active(POLICE, area), "result")
    settle(position)
    return party


def wilaya(position, area):
    """Morocco and Tunisia are wilayas of one area."""
    name = position.areas[area]["wilaya"]
    return {a for a in position.algeria if position.areas[a]["wilaya"] == name} or {area}


def distances_to(position, destination):
    """In borders crossed, with no country abroad on the way."""
    found, waiting = {destination: 0}, [destination]
    for area in waiting:
        for other in position.areas[area]["borders"]:
            if other not in found:
                found[other] = found[area] + 1
                waiting += [other] * (other in position.algeria)
    return found


def advance(position, unit, destination, steps):
    """Return the unit, where its roll takes it."""
    onward, back = (distances_to(position, end) for end in (destination, unit.area))
    if not (steps := min(steps, onward[unit.area])):
        return [unit]
    (moved,) = position.change_some("move", [unit], to_box="oc", cause="result")
    is_on_the_way = onward.get(moved.area) == onward[unit.area] - steps
    position.require(is_on_the_way and back.get(moved.area) == steps, "it stops in the wrong area")
    position.require(moved.area in (destination, *position.algeria), "the route leaves Algeria")
    return [moved]


def move(position, destination, party):
    require, unit = position.require, party[0]
    require(len(party) == 1 and unit.type in FLN_MOBILE, "one mobile unit Moves")
    home = wilaya(position, unit.area)
    reach = home.union(*(position.areas[area]["borders"] for area in home))
    if by_areas := position.rules["move"]["by_areas"]:
        reach = set(distances_to(position, unit.area))
    require(destination in reach - {unit.area}, "the unit cannot get there")
    require(destination in {*position.algeria, *position.independent}, "the country is closed")
    crossing = not {unit.area, destination} <= set(position.algeria)
    require(crossing or destination in home or not position.now.rivalry, "the wilayas are rivals")
    border_zone = crossing * border_modifier(
        position, destination if unit.area in position.algeria else unit.area
    )
    result = fln_roll(
        position, unit.area if by_areas else destination, party, border_zone=border_zone
    )
    if by_areas and not result.plus:
        return advance(position, unit, destination, result.number)
    if not result.plus:
        return position.change_some("move", party, to_area=destination, to_box="oc", cause="result")
    position.change_some("leave", party, cause="result")
    score_loss(position, unit.type)
    if unit.type == "failek" and position.rules["missions"]["lost_failek_scores_twice"]:
        score_loss(position, "band")
    settle(position)
    return []


def raid(position, area, party):
    position.require(set(types(party)) <= set(FIGHTERS), "only Bands and Faileks Raid")
    position.require(position.terrain(area) != "remote", "no Raid in a Remote area")
    result = fln_roll(position, area, party, assistance=assistance(position, len(party) - 1))
    position.stock("ap", doubled(position, area, result.number), "result")
    if result.plus:
        (raider,) = position.change_some("neutralize", party, 1, cause="result")
        party[party.index(raider._replace(neutralized=False))] = raider
    if result.at:
        neutralize_government(position, position.active(POLICE, area), "result", 1)
    if result.plus or result.at:
        position.set_terror(FLN, area, True)
    settle(position)
    return party


def intimidation(position, area, party):
    position.require(len(party) == 1 and party[0].type in FLN_MOBILE, "one mobile unit Intimidates")
    result = success_roll(position, FLN, area, party)
    algerians = position.active(["algerian", "police"], area)
    cowed = position.change_some("neutralize", algerians, result.number, cause="result")
    split(
        position, len(cowed), "government_casualties", position.rules["intimidation"]["fln_award"]
    )
    if result.plus or result.at:
        position.set_terror(FLN, area, True)
    settle(position)
    return party


def harass(position, area, party):
    led = "failek" in types(party) and set(types(party)) <= set(FLN_MOBILE)
    position.require(led or types(party) == ["band"], "one Band Harasses, or a Failek's group")
    event = position.log.take("target", side=GOVERNMENT)
    target = Unit(event["type"], area, event["box"], event["neutralized"], event.get("own"))
    position.require(target in position.units(FORCES[GOVERNMENT], area), "there is no such target")
    is_static = target.type == "police"
    position.require(
        not (is_static and position.rules["harass"]["mobile_only"]), "it is not mobile"
    )
    left = combat(position, area, party, [target], harassed=True)
    ready = position.active([target.type], area, boxes=["ops", "ptl"])
    aloft = min(
        position.now.airborne[target.name, area], [u.name for u in ready].count(target.name)
    )
    position.now.airborne[target.name, area] = aloft
    return left


MISSIONS = {
    mission.__name__: mission for mission in (propaganda, strike, move, raid, intimidation, harass)
}
