"""What to call the dice that a side threw for one purpose in one place, and how they fell."""

from collections.abc import Mapping, Sequence
from typing import Any

from gcwsim.games.greece.codes import DOCTRINE_NAMES, Doctrine
from gcwsim.games.greece.replay.phrases import SIDE_NAMES
from gcwsim.rules.ruleset import Rules
from gcwsim.stats.figures import counted

Event = Mapping[str, Any]


def in_words(rules: Rules, draw: Event, events: Sequence[Event], reports: Sequence[int]) -> str:
    """`reports` are the places in `events` of those that tell the result."""
    side, report = SIDE_NAMES[draw["side"]], events[reports[0]]
    match draw["purpose"]:
        case "conflict":
            region = rules.values.map.regions[draw["place"]].name
            attacks = f"{len(reports)} attacks" if len(reports) > 1 else "attack"
            results = "; ".join(_result(rules, events, at) for at in reports)
            return f"the {side}'s {attacks} in {region} ({results})"
        case "politics":
            return f"the Politics Table ({'; '.join(_politics(events, at) for at in reports)})"
        case "garrison":
            return f"the roll of {report['points']} for the missing garrison in {report['region']}"
        case "resettlement":
            return f"the {side}'s roll for Resettlement"
        case "stalin":
            return f"the roll of {report['roll']} for the Stalin Score"
    return f"the DSE's roll of {report['roll']} for having no conventional unit"


def _result(rules: Rules, events: Sequence[Event], at: int) -> str:
    table, column = (
        next(events[before][key] for before in range(at, -1, -1) if key in events[before])
        for key in ("table", "column")
    )
    return f"roll {events[at]['roll']}: {rules.tables[table].cells[events[at]['row']][column]}"


def _politics(events: Sequence[Event], at: int) -> str:
    result = next(event for event in events[at:] if event["event"] == "politics")
    parts = {
        "doctrine": DOCTRINE_NAMES[Doctrine[result["doctrine"].upper()]],
        "limit": f"a limit of {result['limit']}%",
        "duration": f"for {counted(result['duration'], 'turn')}",
    }
    return f"roll {events[at]['roll']}: {parts[events[at]['part']]}"
