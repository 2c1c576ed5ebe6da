"""The set-up and the Sequence of Play."""

from collections import Counter

from tests.algeria.referee import interphase, oas
from tests.algeria.referee.coup import coup_check
from tests.algeria.referee.deployment import deployment_phase
from tests.algeria.referee.house_rules import house_rules
from tests.algeria.referee.operations import operations_phase
from tests.algeria.referee.position import ARMY, FLN, Position, ThisTurn, Unit, owner
from tests.algeria.referee.random_events import open_countries, random_event_phase
from tests.algeria.referee.reinforcement import reinforcement_phase
from tests.algeria.referee.track import grade, victory_check
from tests.refereeing import GameOver, at_the_limit

TURN = (
    ("random_event", random_event_phase, oas.roll_for_control),
    ("reinforcement", reinforcement_phase),
    ("deployment", deployment_phase),
    ("operations", operations_phase),
    ("control", interphase.control),
    ("depreciation", interphase.depreciation),
    ("recovery", interphase.recovery),
    ("redeployment", interphase.redeployment),
    ("coup_check", coup_check),
    ("final_adjustment", interphase.final_adjustment, victory_check),
)


def referee(rules, events):
    """Check a whole game, and return its last position. `rules` is `Rules.to_data()`."""
    position = Position(rules["values"], events)
    log = position.log
    (resume if "position" in position.rules else set_up)(position)
    first = log.turn + 1
    try:
        for log.turn in range(first, position.rules["turn_limit"] + 1):
            position.now = ThisTurn()
            house_rules(position)
            for phase, *steps in TURN:
                log.take("phase", phase=phase)
                position.sound_alarm()
                for step in steps:
                    step(position)
        raise at_the_limit(position, position.psl)
    except GameOver as end:
        if end.winner and end.ending != "turn_limit" and position.rules["psl"]["graded"]:
            log.take("grade", side=end.winner, grade=grade(position, end.winner))
        log.take("game_over", side=end.winner, ending=end.ending, **position.psl)
    log.require(log.finished, "play goes on after the game is over")
    return position


def set_up(position):
    scenario = position.scenario
    position.log.take("start", **position.psl)
    for name in scenario["past_events"]:
        list(open_countries(position, name))
    open_tracks(position, scenario)
    position.stock("ap", position.roll(FLN, "set_up", position.rules["start"]["ap_dice"]), "set_up")
    due = []
    for entry in scenario["forces"]:
        for name in position.rules["counters"]:
            kind = position.rules["units"][name].get("like", name)
            box = position.first_box(kind)
            unit = Unit(kind, entry["area"], box, own=None if name == kind else name)
            due += [unit] * entry.get(name, 0)
    if position.rules["placement"] == "fixed":
        position.change_some("enter", due, cause="set_up")
    else:
        place(position, due)


def open_tracks(position, given):
    by_country = position.rules["border_zone"]["by_country"]
    for stock in ("air", "helicopter", "naval", *([] if by_country else ["border_zone"])):
        position.stock(stock, given[stock], "set_up")
    for country in position.areas:
        steps = given.get("border_zones", {}).get(country.lower(), given["border_zone"])
        if by_country and steps and country in position.independent:
            position.zone(country, steps, "set_up")


def resume(position):
    """Take up a game in progress, from a position that gives every key."""
    saved, log = position.rules["position"], position.log
    log.turn, position.psl = saved["turn"] - 1, dict(saved["scores"])
    log.take("start", **position.psl)
    position.past_events, position.slow = set(saved["past_events"]), saved["slow_reaction"]
    countries = position.rules["independence"]["countries"]
    position.independent = {c for name in position.past_events for c in countries.get(name, ())}
    opened = {event["area"] for event in log.each("independence")}
    position.require(opened == position.independent, "other countries are independent")
    open_tracks(position, saved)
    position.stock("ap", saved["ap"], "set_up")
    position.terror, position.resettled = set(saved["terror"]), set(saved["resettled"])
    position.control |= {area: side for side, areas in saved["control"].items() for area in areas}
    position.oas_side, position.oas_area = FLN if saved["oas"] else None, saved.get("oas_area")
    position.leaders = [saved.get("check_leader")] * saved["checks_running"]
    position.house_rules_done = set(saved.get("house_rules_done", ()))

    def unit(name, area, neutralized=False):
        kind = position.rules["units"][name].get("like", name)
        box = position.first_box(kind)
        return Unit(kind, area, box, neutralized, None if name == kind else name)

    position.disbanded = [unit(name, None) for name in saved["disbanded"]]
    logged = Counter()
    for entry in saved["units"]:
        units = [unit(entry["type"], entry["area"], entry["neutralized"])] * entry["count"]
        if entry["at_suez"]:
            position.at_suez += [(saved["turn"], each) for each in units]
            continue
        position.stacks[entry["area"]] += [
            each._replace(box="ptl") if entry.get("on_patrol", False) else each for each in units
        ]
        for step in [
            "enter",
            *["neutralize"] * entry["neutralized"],
            *["move"] * entry.get("on_patrol", False),
        ]:
            logged[step, entry["type"], entry["area"]] += entry["count"]
    for event in log.each("enter", "neutralize", "move", cause="set_up"):
        logged[event["event"], event.get("own", event["type"]), event["area"]] -= event["count"]
    position.require(not any(logged.values()), "the units differ from the position's")


def place(position, due):
    """Each side, the Government first, puts its units anywhere in their wilayas."""
    rule = position.rules["placing"]

    def billet(unit):
        wilaya = position.areas[unit.area]["wilaya"] or unit.area
        if rule["anywhere"] and unit.area in position.algeria:
            wilaya = "any"
        return unit.counter, wilaya, unit.box

    due, fln_has_begun = [billet(unit) for unit in due], False
    for _, unit in position.changes("enter", cause="set_up"):
        position.require(billet(unit) in due, "the scenario has no such unit in that wilaya")
        due.remove(billet(unit))
        position.require(owner(unit.type) == FLN or not fln_has_begun, "the Government is first")
        position.require(unit.name != "dispersed" or not position.slow, "slow reaction bars it")
        stacked = [
            len(position.units(ARMY, a))
            for a in position.algeria
            if billet(unit._replace(area=a)) == billet(unit)
        ]
        is_over = 0 < rule["mobile_limit"] < len(position.units(ARMY, unit.area))
        has_room = min(stacked, default=0) < rule["mobile_limit"]
        position.require(not (unit.type in ARMY and is_over and has_room), "too many mobile units")
        fln_has_begun |= owner(unit.type) == FLN and unit.area in position.algeria
    position.require(not due, "a unit was not placed")
