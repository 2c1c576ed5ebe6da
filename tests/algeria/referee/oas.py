"""The OAS: when it is in play, who controls it and where it goes."""

from tests.algeria.referee.position import FLN, GOVERNMENT


def roll_for_control(position):
    if position.oas_side:
        _give(position)


def _give(position):
    event = position.die("oas_control")
    position.oas_side = FLN if event["roll"] <= position.rules["oas"]["fln_up_to"] else GOVERNMENT
    position.require(event["side"] == position.oas_side, "the OAS goes to the other side")


def arrive_or_leave(position):
    log = position.log
    if position.oas_side and position.psl[GOVERNMENT] > position.rules["oas"]["leaves_above"]:
        log.take("oas_leaves")
        position.oas_side = position.oas_area = None
    elif not position.oas_side and is_due(position):
        log.take("oas_arrives")
        _give(position)
    has_a_home = any(area["terrain"] in ("urban", "france") for area in position.areas.values())
    if position.oas_side and has_a_home:
        position.oas_area = log.take("oas_placed", side=position.oas_side)["area"]
        position.require(in_algeria(position) or in_france(position), "Urban or France")


def is_due(position):
    is_at_the_mark = position.psl[GOVERNMENT] == position.rules["psl"]["low"]
    return position.rules["oas"]["appears_at_low"] if is_at_the_mark else position.low(GOVERNMENT)


def in_algeria(position):
    return bool(position.oas_area) and position.terrain(position.oas_area) == "urban"


def in_france(position):
    return bool(position.oas_area) and position.terrain(position.oas_area) == "france"
