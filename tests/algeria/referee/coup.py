"""The coup check and the Coup Table, which elections also use."""

import re

from tests.algeria.referee import oas
from tests.algeria.referee.position import FORCES, GOVERNMENT
from tests.algeria.referee.track import adjust

RESULT = re.compile(r"([+-])(\S+) PSP(?: and (mobilize|disband) (\S+))?")


def roll_coup_table(position, modifier, source):
    """Apply the PSP, and return what the result does to units, with its amount."""
    event = position.log.take("coup", side=GOVERNMENT, modifier=modifier)
    row, cell = position.charts["coup"].read(position.log.d6s(event["roll"], 2) + modifier)
    position.require(event["row"] == row, "the wrong row of the Coup Table")
    sign, points, verb, amount = RESULT.fullmatch(cell).groups()
    points = position.roll_amount(GOVERNMENT, "coup_psp", points)
    adjust(position, GOVERNMENT, points if sign == "+" else -points, source)
    return verb, amount


def coup_check(position):
    if not position.low(GOVERNMENT):
        return
    rule = position.rules["coup"]
    modifier = rule["oas_in_france"] * oas.in_france(position)
    event = position.die("coup_check", side=GOVERNMENT, modifier=modifier)
    attempted = event["roll"] + modifier >= rule["attempted_on"]
    position.require(event["attempted"] == attempted, "the coup check is misread")
    if not attempted:
        return
    verb, amount = roll_coup_table(position, modifier, "coup")
    if verb == "mobilize" and (budget := position.roll_amount(GOVERNMENT, "coup_units", amount)):
        mobilize_free(position, budget)
    elif verb == "disband":
        count = position.roll_amount(GOVERNMENT, "coup_elites", amount)
        gone = position.change_some("leave", position.units(["elite"]), count, cause="coup")
        position.disbanded += gone


def mobilize_free(position, budget):
    position.sound_alarm()
    for order in position.log.each("order", side=GOVERNMENT, free=True):
        kind, own = order["order"], order.get("own")
        is_unit = kind in FORCES[GOVERNMENT] and (own or kind != "dispersed")
        position.require(is_unit, "a coup gives units")
        position.require(order["cost"] == position.price("costs", kind, own), "the wrong cost")
        budget -= order["cost"]
        position.require(budget >= 0, "more units than the coup gives")
        box = position.first_box(kind)
        position.change(
            "enter", type=kind, own=own, count=1, area=order["area"], box=box, cause="order"
        )
        position.sound_alarm()
