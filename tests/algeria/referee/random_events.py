"""The Random Events Table, in every edition."""

from tests.algeria.referee.coup import roll_coup_table
from tests.algeria.referee.position import DIVISIONS, FLN, FORCES, GOVERNMENT
from tests.algeria.referee.rolls import success_roll
from tests.algeria.referee.track import adjust, score, settle


def random_event_phase(position):
    rules, logged = position.rules, position.log.take("random_event")
    for die in divmod(logged["roll"], 10):
        position.log.d6s(die, 1)
    _, name = position.charts["events"].read(logged["roll"])
    position.require(logged["name"] == name, f"the roll gives {name}")
    event, timed = rules["events"][name], position.outbreak_rule("timed_independence")
    repeated = event["once"] and has_happened(position, name)
    action = None if repeated else EFFECTS[event["effect"]]
    if event["effect"] == "independence":
        if repeated and rules["independence"]["supplies_afterwards"]:
            action = supplies
        elif not repeated and timed and rules["timed_independence"]["replaces_table"]:
            action = None
    position.require(logged["applies"] == bool(action), "whether the event applies is misjudged")
    if action:
        position.past_events.add(name)
        action(position, name)
    if timed:
        timed_independence(position)


def has_happened(position, name):
    """A scenario may have freed an event's countries under the names of other events."""
    countries = set(position.rules["independence"]["countries"].get(name, ()))
    return name in position.past_events or bool(countries and countries <= position.independent)


def timed_independence(position):
    on_table = dict.fromkeys(cell for (cell,) in position.charts["events"].rows)
    for name in on_table:
        effect = position.rules["events"][name]["effect"]
        if effect == "independence" and not has_happened(position, name):
            event = position.die("independence_roll", name=name)
            comes = event["roll"] <= position.log.turn
            position.require(event["comes"] == comes, "it comes at or under the turn number")
            if comes:
                position.past_events.add(name)
                independence(position, name)


def amount(position, name, side=FLN):
    return position.roll_amount(side, "event_amount", position.rules["events"][name]["amount"])


def arms_shipment(position, name):
    shipment, lost = amount(position, name), position.stocks["naval"]
    if lost and position.rules["income"]["shipment_roll"]:
        lost = success_roll(position, GOVERNMENT, assistance=lost - 1).number
    position.stock("ap", max(0, shipment - lost), "event")


def elections(position, _):
    roll_coup_table(position, 0, "events")


def un_debate(position, name):
    """The whole roll goes one way or the other: it is not a split award."""
    points = amount(position, name)
    if position.log.comes("score", side=FLN):
        adjust(position, FLN, points, "events")
    else:
        adjust(position, GOVERNMENT, -points, "events")


def purge(position, name):
    event = position.log.take("purge", side=GOVERNMENT)
    if event["area"]:
        allowed = position.rules["purge"]["urban_areas"] and not event["wilaya"]
        position.require(allowed and position.terrain(event["area"]) == "urban", "not a wilaya")
        areas = [event["area"]]
    else:
        areas = [a for a in position.algeria if position.areas[a]["wilaya"] == event["wilaya"]]
        position.require(areas, "no such wilaya")
    victims = position.active(FORCES[FLN], *areas)
    position.change_some("neutralize", victims, amount(position, name), cause="event")


def independence(position, name):
    rule = position.rules["independence"]
    points = amount(position, name)
    score(position, FLN, points, "events")
    if not rule["shared_roll"]:
        points = amount(position, name, GOVERNMENT)
    score(position, GOVERNMENT, points, "events")
    for country in open_countries(position, name):
        if rule["free_front"] and position.spare("front"):
            position.change("enter", type="front", count=1, area=country, box="ug", cause="event")
    settle(position)


def open_countries(position, name):
    """Yield each country that the event makes independent."""
    for country in position.rules["independence"]["countries"].get(name, ()):
        if country not in position.independent:
            position.log.take("independence", area=country)
            position.independent.add(country)
            yield country


def supplies(position, _):
    position.stock("ap", success_roll(position, FLN).number, "event")


def nato(position, name):
    """Units leave until they make up the roll. Only the last may overshoot it."""
    rule, due = position.rules["nato"], amount(position, name)
    if rule["in_brigades"]:
        worth = {"brigade": 1} | dict.fromkeys(DIVISIONS, rule["division_worth"])
    else:
        worth = dict.fromkeys((*DIVISIONS, "brigade", "elite"))
    position.with_nato, position.nato_ends = [], position.log.turn + rule["turns_away"]
    while due > 0 and (eligible := position.units(worth)):
        (unit,) = position.change_some("leave", eligible, 1, cause="nato")
        position.with_nato.append(unit)
        due -= worth[unit.type] or position.price("costs", unit.type, unit.own)


def suez(position, name):
    count = amount(position, name)
    gone = position.change_some("leave", position.units(["elite"]), count, cause="suez")
    position.at_suez += [(position.log.turn + 1, unit) for unit in gone]


def amnesty(position, name):
    position.now.amnesty = amount(position, name)


def condemnation(position, name):
    adjust(position, GOVERNMENT, -amount(position, name), "events")


def rivalry(position, _):
    position.now.rivalry = True


def nothing(position, _):
    pass


EFFECTS = {
    effect.__name__: effect
    for effect in (
        *(nothing, arms_shipment, elections, un_debate, purge, independence),
        *(nato, suez, amnesty, condemnation, rivalry),
    )
}
