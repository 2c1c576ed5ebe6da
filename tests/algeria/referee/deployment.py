"""The Deployment Phase."""

from tests.algeria.referee.position import ARMY, DIVISIONS, FLN, GOVERNMENT


def deployment_phase(position):
    deploy_government(position)
    deploy_fln(position)


def deploy_government(position):
    log, require = position.log, position.require
    waiting = [(unit.counter, unit.area) for unit in position.active(ARMY, boxes=["ops", "ptl"])]
    rule = position.rules["deployment"]
    fields = {"side": GOVERNMENT, "cause": "deployment"}
    while log.comes("move", "convert", **fields):
        for before, after in position.changes("move", neutralized=False, **fields):
            require(before.box != "oc", "the unit was not activated")
            require((before.counter, before.area) in waiting, "a unit deploys once")
            waiting.remove((before.counter, before.area))
            stays = after.box == "ptl" and (after.area == before.area or rule["patrol_anywhere"])
            require(stays or after.box == "ops", "to Patrol where it is, or to Operations")
        if not log.comes("move", "convert", **fields):
            break
        ((before, after),) = position.change("convert", **fields)
        require({before.name, after.name} == set(DIVISIONS), "only divisions have modes")
        idle_too = position.rules["deployment"]["idle_divisions_change_mode"]
        is_idle = before.box == "oc" or before.neutralized
        require(not is_idle or idle_too, "only an activated division changes mode")
        require(after.type != "dispersed" or not position.slow, "slow reaction bars dispersal")


def deploy_fln(position):
    require, journeys, resting = position.require, 0, None
    for before, after in position.changes("move", side=FLN, box="ug", cause="deployment"):
        require(not before.neutralized, "a neutralized unit stays where it is")
        if before.area == after.area:
            require(after.box == "ops", "FLN units step from UG to OPS")
            require(before != resting or resting in position.stacks[before.area], "it travelled")
            continue
        journeys += 1
        require(journeys == 1 and before.type == "cadre", "one Cadre may travel")
        ends = [area for area in (before.area, after.area) if position.terrain(area) != "france"]
        require(len(ends) == 1, "a Cadre travels to France or from it")
        require(ends[0] in position.algeria, "the way to France starts in Algeria")
        is_free = position.rules["deployment"]["leaves_from_anywhere"] and before.area in ends
        require(is_free or position.units(["front"], *ends), "the way to France starts at a Front")
        require(after.box == "ug", "the Cadre travels Underground")
        if not position.rules["deployment"]["traveller_acts"]:
            resting = after
