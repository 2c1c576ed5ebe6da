"""What to call the dice that a side threw for one purpose in one place, and how they fell."""

from collections.abc import Mapping, Sequence
from typing import Any

from gcwsim.games.algeria.replay.phrases import DICE, SIDE_NAMES, mission
from gcwsim.rules.ruleset import Rules
from gcwsim.stats.figures import counted

Event = Mapping[str, Any]

PURPOSES = {
    "event": "the random event",
    "independence": "the roll for independence",
    "oas": "the roll for control of the OAS",
    "success": "the {side}'s success rolls in {area}",
    "strike": "the dice for the Strike in {area}",
    "contact": "the search in {area}",
    "evasion": "the FLN's tries to escape in {area}",
    "combat": "the {side}'s fire in {area}",
    "control": "the {side}'s roll for control of {area}",
    "depreciation": "the {side}'s roll for depreciation",
    "recovery": "the {side}'s rolls to recover in {area}",
    "terror": "the roll for Terror to end in {area}",
    "fatigue": "the elite units' rolls to stay ready in {area}",
    "coup_check": "the coup check",
    "coup": "the Coup Table",
}
MOST_RESULTS = 4


def in_words(rules: Rules, draw: Event, events: Sequence[Event], reports: Sequence[int]) -> str:
    """`reports` are the places in `events` of those that tell the result."""
    purpose, areas = draw["purpose"], rules.values.map.areas
    area = areas[draw["place"]].name if draw["place"] < len(areas) else ""
    what = PURPOSES.get(purpose) or f"the dice for {DICE[purpose]}"
    results = [_result(rules, draw, events[at]) for at in reports]
    if purpose == "success":
        results = [
            f"{_mission(events, at)}, {told}" for at, told in zip(reports, results, strict=True)
        ]
    told = "; ".join(results) if len(results) <= MOST_RESULTS else f"{len(results)} rolls"
    return f"{what.format(side=SIDE_NAMES[draw['side']], area=area)} ({told})"


def _mission(events: Sequence[Event], at: int) -> str:
    """A random event can call for a roll too."""
    cause = next(e for e in events[at::-1] if e["event"] in ("mission", "random_event"))
    return mission(cause["mission"]) if "mission" in cause else "for the event"


def _result(rules: Rules, draw: Event, event: Event) -> str:
    match event["event"]:
        case "random_event":
            return str(rules.values.events[event["name"]].title if event["applies"] else "no event")
        case "success" | "coup":
            return f"roll {event['roll']}: {rules.tables[event['event']].cells[event['row']][0]}"
        case "fire":
            return f"roll {event['roll']}: {counted(event['hits'], 'hit')}"
        case "dice":
            return f"{event['total']} on {event['dice']}d6"
        case "control":
            return f"roll {event[draw['side'] + '_roll']}"
    return f"roll {event['roll']}"
