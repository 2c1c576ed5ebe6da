"""The Initiative Determination Phase and the Politics Table (16.5)."""

import re

from tests.greece.referee.position import DSE, GOVERNMENT, SIDES

PARTS = ("doctrine", "limit", "duration")


def initiative_phase(position):
    """Returns the First Player."""
    forced = position.rules["initiative"]["first"]
    if forced in SIDES:
        event = position.log.take("initiative", side=None, first=forced)
    else:
        chooser = GOVERNMENT if position.pi[GOVERNMENT] > position.pi[DSE] else DSE
        event = position.log.take("initiative", side=chooser)
    if position.log.turn == position.politics_due:
        politics_table(position)
    return event["first"]


def politics_table(position):
    rule, chart = position.rules["politics"], position.charts["politics"]
    outcome, rolls = {}, set()
    for column, part in enumerate(PARTS):
        outcome[part] = rule[part]
        if rule[part] == "rolled":
            roll = position.log.take("politics_roll", side=GOVERNMENT, part=part)["roll"]
            position.require(roll in chart.rolls, "the dice cannot roll that")
            rolls.add(roll)
            word = re.match(r"\w+", chart.rows[chart.row_of[roll]][column])[0].lower()
            outcome[part] = word if part == "doctrine" else int(word)
    position.require(rule["rolls"] == "independent" or len(rolls) <= 1, "linked rolls differ")
    if outcome["doctrine"] == "chosen":
        del outcome["doctrine"]
    outcome = position.log.take("politics", **outcome)
    position.doctrine, position.limit = outcome["doctrine"], outcome["limit"]
    position.politics_due += outcome["duration"]
