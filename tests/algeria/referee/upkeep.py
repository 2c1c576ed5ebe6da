"""Upkeep, in rules that have no activation."""

from math import ceil

from tests.algeria.referee.position import FORCES, GOVERNMENT
from tests.algeria.referee.track import adjust


def upkeep(position):
    rates, log, require = position.rules["upkeep"], position.log, position.require
    for unit, _ in position.changes("leave", side=GOVERNMENT, cause="upkeep"):
        require(position.price("upkeep", unit.type, unit.own), "it has no upkeep to go unpaid")
    lapsed = set()
    for name in ("air", "helicopter", "naval", "border_zone"):
        while log.comes("stock", stock=name, cause="upkeep"):
            require(rates[name] and "border_zone" not in lapsed, "nothing more is owed for it")
            position.stock(name, -1, "upkeep")
            lapsed.add(name)
    for country in position.areas:
        if position.zones[country] and log.comes("zone", area=country, cause="upkeep"):
            position.zone(country, -1, "upkeep")
            lapsed.add(country)

    zones = {"border_zone": position.stocks["border_zone"], **position.zones}
    owed = [rates["border_zone"] for name, steps in zones.items() if steps and name not in lapsed]
    owed += [position.price("upkeep", u.type, u.own) for u in position.units(FORCES[GOVERNMENT])]
    for name in ("air", "helicopter", "naval"):
        owed += [rates[name]] * position.stocks[name]
    if cost := ceil(sum(round(100 * each) for each in owed) / 100):
        log.take("upkeep", side=GOVERNMENT, cost=cost)
        adjust(position, GOVERNMENT, -cost, "activation")
    position.now.border_zone_active = True
