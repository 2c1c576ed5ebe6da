"""The set-up and the Sequence of Play."""

from collections import Counter

from tests.algeria.referee import interphase, oas
from tests.algeria.referee.coup import coup_check
from tests.algeria.referee.deployment import deployment_phase
from tests.algeria.referee.operations import operations_phase
from tests.algeria.referee.position import FLN, Position, ThisTurn, Unit, owner
from tests.algeria.referee.random_events import open_countries, random_event_phase
from tests.algeria.referee.reinforcement import reinforcement_phase
from tests.algeria.referee.track import grade, victory_check
from tests.refereeing import GameOver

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
            for phase, *steps in TURN:
                log.take("phase", phase=phase)
                for step in steps:
                    step(position)
        raise GameOver(None, "turn_limit")
    except GameOver as end:
        if end.winner:
            log.take("grade", side=end.winner, grade=grade(position, end.winner))
        log.take("game_over", side=end.winner, ending=end.ending, **position.psl)
    log.require(log.finished, "play goes on after the game is over")
    return position


def set_up(position):
    scenario = position.scenario
    position.log.take("start", **position.psl)
    for name in scenario["past_events"]:
        list(open_countries(position, name))
    for stock in ("air", "helicopter", "naval", "border_zone"):
        position.stock(stock, scenario[stock], "set_up")
    position.stock("ap", position.roll(FLN, "set_up", position.rules["start"]["ap_dice"]), "set_up")
    due = []
    for entry in scenario["forces"]:
        for name in position.rules["counters"]:
            kind = position.rules["units"][name].get("like", name)
            box = "ug" if owner(kind) == FLN else "ptl" if kind == "police" else "oc"
            unit = Unit(kind, entry["area"], box, own=None if name == kind else name)
            due += [unit] * entry.get(name, 0)
    if position.rules["placement"] == "fixed":
        position.change_some("enter", due, cause="set_up")
    else:
        place(position, due)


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
    for stock in ("air", "helicopter", "naval", "border_zone", "ap"):
        position.stock(stock, saved[stock], "set_up")
    position.terror, position.resettled = set(saved["terror"]), set(saved["resettled"])
    position.control |= {area: side for side, areas in saved["control"].items() for area in areas}
    position.oas_side, position.oas_area = FLN if saved["oas"] else None, saved.get("oas_area")
    position.leaders = [saved.get("check_leader")] * saved["checks_running"]

    def unit(name, area, neutralized=False):
        kind = position.rules["units"][name].get("like", name)
        box = "ug" if owner(kind) == FLN else "ptl" if kind == "police" else "oc"
        return Unit(kind, area, box, neutralized, None if name == kind else name)

    position.disbanded = [unit(name, None) for name in saved["disbanded"]]
    logged = Counter()
    for entry in saved["units"]:
        units = [unit(entry["type"], entry["area"], entry["neutralized"])] * entry["count"]
        if entry["at_suez"]:
            position.at_suez += [(saved["turn"], each) for each in units]
            continue
        position.stacks[entry["area"]] += units
        for step in ("enter", "neutralize")[: 1 + entry["neutralized"]]:
            logged[step, entry["type"], entry["area"]] += entry["count"]
    for event in log.each("enter", "neutralize", cause="set_up"):
        logged[event["event"], event.get("own", event["type"]), event["area"]] -= event["count"]
    position.require(not any(logged.values()), "the units differ from the position's")


def place(position, due):
    """Each side, the Government first, puts its units anywhere in their wilayas."""

    def billet(unit):
        wilaya = position.areas[unit.area]["wilaya"] or unit.area
        return unit.counter, wilaya, unit.box

    due, fln_has_begun = [billet(unit) for unit in due], False
    for _, unit in position.changes("enter", cause="set_up"):
        position.require(billet(unit) in due, "the scenario has no such unit in that wilaya")
        due.remove(billet(unit))
        position.require(owner(unit.type) == FLN or not fln_has_begun, "the Government is first")
        position.require(unit.name != "dispersed" or not position.slow, "slow reaction bars it")
        fln_has_begun |= owner(unit.type) == FLN and unit.area in position.algeria
    position.require(not due, "a unit was not placed")
