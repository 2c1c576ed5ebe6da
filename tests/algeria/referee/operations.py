"""The Operations Phase: whose choice it is, and what every mission needs."""

from collections import Counter

from tests.algeria.referee import fln_missions, government_missions, oas
from tests.algeria.referee.position import FLN, GOVERNMENT
from tests.algeria.referee.track import adjust

PACIFICATION = ("civil_affairs", "suppression", "resettlement")
ONCE_AN_AREA = ("propaganda", "strike", "raid", "intimidation", "civil_affairs", "suppression")


def operations_phase(position):
    log = position.log
    if oas.in_algeria(position):
        log.take("mission", side=position.oas_side, mission="oas", area=position.oas_area, cost=0)
        position.now.mission = "oas"
        government_missions.oas_suppression(position, position.oas_area)
    government_passed = False
    while True:
        position.sound_alarm()
        if log.comes("mission", side=FLN):
            fln_mission(position)
            government_passed = False
            continue
        if government_passed:
            log.take("pass", side=FLN)
            return
        fln_passed = log.take("pass", "defer", side=FLN)["event"] == "pass"
        position.require(fln_passed or position.rules["operations"]["defers"], "it must pass")
        if log.comes("mission", side=GOVERNMENT):
            event = declare(position, GOVERNMENT, government_missions.MISSIONS)
            government_missions.MISSIONS[event["mission"]](position, event["area"])
            continue
        log.take("pass", side=GOVERNMENT)
        if fln_passed:
            return
        government_passed = True


def declare(position, side, missions):
    """Take a mission's announcement and its payment."""
    event, require = position.log.take("mission", side=side), position.require
    mission, area = event["mission"], event["area"]
    require(mission in missions, "that mission cannot be run now")
    require(bool(event["to_area"]) == (mission == "move"), "only a Move has a destination")
    away = {"foreign": "move", "france": "propaganda"}.get(position.terrain(area), mission)
    require(mission == away, "that mission cannot be run abroad")
    position.now.mission = mission
    position.now.missions[mission, area] += 1
    require(
        mission not in ONCE_AN_AREA or position.now.missions[mission, area] == 1, "once an area"
    )
    earlier = Counter(name for (name, at) in position.now.missions.elements() if at == area)
    if mission in PACIFICATION and position.rules["pacification"]["one_an_area"]:
        require(sum(earlier[name] for name in PACIFICATION) == 1, "one Pacification an area")
    if mission == "intimidation" and position.rules["intimidation"]["once_a_turn"]:
        runs = [name for name, _ in position.now.missions.elements()].count(mission)
        require(runs == 1, "one Intimidation a turn")
    costs = position.rules["costs"] | {"intimidation": position.rules["intimidation"]["cost"]}
    cost = costs[mission]
    require(event["cost"] == cost, f"the mission costs {cost}")
    if side == FLN:
        position.stock("ap", -cost, "mission")
    else:
        adjust(position, GOVERNMENT, -cost, "mission_costs")
    return event


def fln_mission(position):
    lacking = "raid" if position.rules["intimidation"]["replaces_raid"] else "intimidation"
    event = declare(position, FLN, fln_missions.MISSIONS.keys() - {lacking})
    area, mission = event["area"], event["mission"]
    fields = {"side": FLN, "box": "ops", "to_box": "oc", "neutralized": False, "cause": "mission"}
    party = [unit for _, unit in position.changes("move", area=area, to_area=area, **fields)]
    position.require(party, "a mission needs a unit")
    survivors = fln_missions.MISSIONS[mission](position, event["to_area"] or area, party)
    if position.log.comes("mission", mission="react"):
        answer = declare(position, GOVERNMENT, ["react"])
        there = survivors and answer["area"] == survivors[0].area
        position.require(there, "a React answers the units of the mission, where they are")
        government_missions.react(position, answer["area"], survivors, mission)
    elif mission == "strike":
        dice = position.rules["missions"]["unanswered_strike_dice"]
        adjust(
            position, GOVERNMENT, -position.roll(GOVERNMENT, "unanswered_strike", dice), "strike"
        )
