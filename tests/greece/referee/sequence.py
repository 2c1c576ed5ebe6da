"""The Sequence of Play."""

from collections import Counter

from tests.greece.referee.conflict import conflict_phase
from tests.greece.referee.control import attrition_phase, control_phase
from tests.greece.referee.house_rules import house_rules
from tests.greece.referee.initiative import initiative_phase
from tests.greece.referee.mobilization import mobilization_phase
from tests.greece.referee.movement import movement_phase
from tests.greece.referee.position import Position, enemy
from tests.greece.referee.track import victory_check
from tests.refereeing import GameOver, at_the_limit


def referee(rules, events):
    """Check a whole game, and return its last position. `rules` is `Rules.to_data()`."""
    position = Position(rules["values"], events)
    log = position.log
    set_up(position)
    first = log.turn + 1
    try:
        for log.turn in range(first, position.rules["turn_limit"] + 1):
            play_turn(position)
        raise at_the_limit(position, position.pi)
    except GameOver as end:
        log.take("game_over", side=end.winner, ending=end.ending, **position.pi)
    log.require(log.finished, "play goes on after the game is over")
    return position


def set_up(position):
    saved = position.rules.get("position", {})
    if saved:
        resume(position, saved)
    position.log.take("start", **position.pi)
    due = Counter()
    for entry in saved.get("units", position.rules["setup"]["units"]):
        due[entry["type"], entry["level"], entry["region"], entry["box"]] += entry["count"]
    for _ in range(due.total()):
        unit = position.enter(cause="set_up")
        due[unit.type, unit.level, unit.region, unit.box] -= 1
    position.require(not any(due.values()), "the set-up differs from the rules")


def resume(position, saved):
    """Take up a game in progress, but for its units."""
    rules = position.rules
    position.log.turn = saved["turn"] - 1
    position.pi |= saved["scores"]
    position.terror, position.resettled = set(saved["terror"]), set(saved["resettled"])
    position.airstrikes, position.stalin_score = saved["airstrikes"], saved["stalin_score"]
    position.conventional_warfare = saved["conventional_warfare"]
    is_past = position.stalin_score >= rules["stalin"]["closes_at"]
    position.border_closed = rules["optional"]["stalin_score"] and is_past
    position.doctrine, position.limit = saved.get("doctrine"), saved.get("limit")
    position.politics_due = saved["turn"] + saved.get("turns_left", "doctrine" in saved)
    position.leaders = [saved.get("check_leader")] * saved["checks_running"]
    position.control = {r: side for side, held in saved.get("control", {}).items() for r in held}
    position.house_rules_done = set(saved.get("house_rules_done", ()))


def play_turn(position):
    log = position.log
    house_rules(position)
    log.take("phase", phase="initiative")
    first = initiative_phase(position)
    for side in (first, enemy(first)):
        if log.turn % 2 == 1 and log.turn != 1:
            log.take("phase", phase="mobilization", side=side)
            mobilization_phase(position, side)
        log.take("phase", phase="movement", side=side)
        movement_phase(position, side)
        log.take("phase", phase="conflict", side=side)
        conflict_phase(position, side)
    log.take("phase", phase="control")
    control_phase(position)
    if log.turn % 2 == 0:
        log.take("phase", phase="attrition")
        attrition_phase(position, first)
    victory_check(position)
