"""The Conflict Phase (11.0, 12.0): who may and must attack, and at what odds."""

from tests.greece.referee.position import GOVERNMENT, OPEN, enemy
from tests.greece.referee.results import Conflict, apply_result
from tests.refereeing import in_season


def conflict_phase(position, side):
    log, require = position.log, position.require
    obliged = {
        unit
        for region in position.regions
        if position.stack(enemy(side), region, OPEN) and not position.front_in(side, region)
        for unit in position.conventional(position.stack(side, region, OPEN))
        if position.like(unit.type) != "front"
    }
    owed = {(unit.region, OPEN) for unit in obliged}
    spent, targets, limit = set(), set(), position.rules["conflict"]["attacks_a_phase"]
    while log.comes("join"):
        require(len(targets) != limit, "too many attacks")
        attackers = [position.unit(event) for event in log.each("join", side=side)]
        event = log.take("attack", side=side)
        region, box = event["region"], event["box"]
        for unit in attackers:
            require(unit not in spent, "a unit attacks once a phase")
            require(unit.region == region, "the attacker is in another Region")
            require(unit.box == OPEN, "Underground units may not attack")
            spent.add(unit)
        defenders = position.stack(enemy(side), region, box)
        require(attackers and defenders, "a conflict takes two")
        require((region, box) not in targets, "a stack is attacked once a phase")
        targets.add((region, box))
        if box == OPEN:
            require(not any(u.region == region for u in obliged - spent), "all units must attack")
        else:
            require(not position.stack(enemy(side), region, OPEN), "Open enemies come first")
        resolve(position, Conflict(side, region, box, event["table"], attackers, defenders), event)
    # A limit excuses an attack only if all that it allowed were owed too.
    is_excused = len(targets) == limit and targets <= owed
    require(obliged <= spent or is_excused, "Open enemies must be attacked")


def resolve(position, conflict, event):
    check_table(position, conflict)
    chart = position.charts[conflict.table]
    attack, defence = position.strength(conflict.attackers), position.strength(conflict.defenders)
    column = chart.column(attack, defence)
    stated = event["attack"], event["defence"], event["column"]
    position.require(stated == (attack, defence, column), f"the odds are {attack} to {defence}")
    die, column = modifiers(position, conflict, column)
    if position.log.comes("airstrike"):
        column = airstrike(position, conflict, column)
    result = position.log.take("result", side=conflict.side, modifier=die)
    position.require(result["roll"] in chart.rolls, "the dice cannot roll that")
    position.require(result["row"] == chart.row(result["roll"] + die), "the wrong row was read")
    apply_result(position, conflict, chart.rows[result["row"]][column])


def modifiers(position, conflict, odds):
    """A designer's own. Returns what they add to the die, and the column that they lead to."""
    facts = {
        "table": [conflict.table],
        "attacker": [conflict.side],
        "region": [conflict.region],
        "terrain": [position.terrain(conflict.region)],
        "terror": [conflict.region in position.terror],
        "doctrine": [position.doctrine],
        "unit": [unit.type for unit in conflict.attackers + conflict.defenders],
    }
    chart, die, shift = position.charts[conflict.table], 0, 0
    for number, rule in enumerate(position.rules["modifiers"]):
        effect = {"die": rule.get("die", 0), "shift": rule.get("shift", 0)}
        is_live = any(effect.values()) and in_season(rule, position.log.turn)
        if is_live and all(rule[key] in facts[key] for key in facts if key in rule):
            die, shift = die + effect["die"], shift + effect["shift"]
            column = chart.shifted(odds, shift)
            position.log.take("modifier", number=number, column=column, **effect)
    return die, chart.shifted(odds, shift)


def check_table(position, conflict):
    require, conventional = position.require, position.conventional(conflict.attackers)
    require(conflict.table in ("civic", "guerrilla", "kinetic"), "not a CRT")
    if conflict.table == "kinetic":
        require(conflict.box == OPEN or not conventional, "no Kinetic CRT against Underground")
        require(
            all(position.like(unit.type) != "front" for unit in conflict.attackers),
            "no Kinetic for Fronts",
        )
    if conflict.table == "civic" and position.rules["conflict"]["civic_action"] == "conventional":
        require(conventional, "Civic Action needs a conventional attacker")


def airstrike(position, conflict, column):
    """Airstrikes (16.2). Returns the new column."""
    rule, require = position.rules["airstrike"], position.require
    event = position.log.take("airstrike", side=GOVERNMENT)
    require(position.airstrikes > 0, "the Government has no airstrike")
    require(conflict.table != "civic", "no airstrike in Civic Action")
    defending = conflict.side != GOVERNMENT and rule["defends_boxes"]
    require(conflict.box == OPEN or defending, "no airstrike against a box")
    require(event["shift"] in (1, -1), "the odds move up or down")
    column = position.charts[conflict.table].shifted(column, event["shift"] * rule["shift"])
    require(event["column"] == column, "the wrong column")
    position.airstrikes -= 1
    conflict.airstrike = True
    return column
