"""An author's game, told plainly: each choice and roll, and what it changed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from gcwsim.kit.derived.blueprint import Blueprint
from gcwsim.kit.derived.positions import in_words
from gcwsim.kit.fields import Slot, Value
from gcwsim.rules import house_rules
from gcwsim.rules.modifiers import Effect
from gcwsim.rules.ruleset import Rules
from gcwsim.stats.figures import capitalized

Event = Mapping[str, Any]

CHOSE = "chose_"
"""A decision's event is its name after this."""
ENDINGS = {
    "collapse": "The {loser} falls to 0, and the {winner} wins",
    "both_collapse": "Both sides fall to 0, and nobody wins",
    "victory": "The {winner} wins",
    "draw": "The game is drawn",
    "turn_limit": "The last turn is over, and the {winner} wins",
    "level": "The last turn is over, and nobody has won",
}


def narrate(plan: Blueprint, rules: Rules, events: Iterable[Event]) -> Iterator[str]:
    design, names = plan.design, {side.label: side.words for side in plan.design.sides}
    scores = {
        side: rules.flat.get(f"position.scores.{side}", rules[f"start.{side}"]) for side in names
    }
    slots = {".".join(slot.keys): slot for slot in plan.position}

    def standing() -> str:
        both = ", ".join(f"{names[side]} {score}" for side, score in scores.items())
        return f"{capitalized(design.score_name)}: {both}"

    turn = rules.first_turn - 1
    yield from ("", f"{'Position' if rules.is_position else 'Set-up'}. {standing()}")
    for event in events:
        kind, side = event["event"], names.get(event["side"], "")
        while turn < event["turn"]:
            turn += 1
            yield from ("", f"Turn {turn}. {standing()}")
        if kind == "change":
            slot = slots[event["field"]]
            before = "" if turn < rules.first_turn else f"{in_words(slot, event['before'])} → "
            yield f"      {slot.words}: {before}{in_words(slot, event['after'])}"
        elif kind == "score":
            scores[event["side"]] = event["score"]
            yield f"      {_score(plan, event, side)}"
        elif kind == "game_over":
            loser = next(name for name in names.values() if name != side)
            is_level = event["ending"] == "turn_limit" and not side
            ending = ENDINGS["level" if is_level else event["ending"]]
            told = ending.format(winner=side, loser=loser)
            yield from ("", f"Game over on turn {turn}", f"    {told}. {standing()}.")
        elif kind.startswith("house_"):
            yield f"    {house_rules.told(rules.values, event)}"
        elif kind.startswith(CHOSE):
            yield f"    {side}, {_choice(plan, event)}"
        elif kind != "draw":
            yield f"    {side} rolls {_roll(plan, rules, event)}."


def _score(plan: Blueprint, event: Event, side: str) -> str:
    reasons = {source.label: f", for {source.words}" for source in plan.design.sources or ()}
    reasons |= dict.fromkeys(("above_maximum", "below_zero"), ", where the track ends")
    move = f"{event['score'] - event['points']} → {event['score']}"
    return f"{plan.design.score_name}, {side}: {move}{reasons.get(event['source'], '')}"


def _choice(plan: Blueprint, event: Event) -> str:
    name = event["event"].removeprefix(CHOSE)
    decision = plan.design.decisions[name]

    def value(field: str) -> str:
        slot = Slot((field,), {**decision.about, **decision.answer}[field], Value(None))
        return in_words(slot, slot.code(event[field]))

    def told(fields: Iterable[str]) -> str:
        return ", ".join(f"{field.replace('_', ' ')} {value(field)}" for field in fields)

    first = next(iter(decision.answer))
    is_bare = decision.is_yes_or_no or event[first] is None
    about = f" ({told(decision.about)})" if decision.about else ""
    return f"{name.replace('_', ' ')}{about}: {value(first) if is_bare else told(decision.answer)}."


def _roll(plan: Blueprint, rules: Rules, event: Event) -> str:
    if event["event"] == "dice":
        return f"{event['roll']} on {event['count']}d{event['sides']}"
    grid, results = rules.tables[event["table"]], plan.design.tables[event["table"]].results
    cell = grid.cells[event["row"]][event["column"]]
    roll = f"{event['roll']} ({event['modifier']:+})" if event["modifier"] else event["roll"]
    column = f", column {grid.columns[event['column']]}" if len(grid.columns) > 1 else ""
    shift = f" (shifted {Effect(0, event['shift'])})" if event["shift"] else ""
    region = f", in {event['region']}" if event["region"] else ""
    meaning = next((f", {each.words}" for each in results or () if each.printed == cell), "")
    return f"{roll} on the {grid.title}{column}{shift}{region}: {cell}{meaning}"


def roll_in_words(
    plan: Blueprint, rules: Rules, draw: Event, events: Sequence[Event], reports: Sequence[int]
) -> str:
    """`reports` are the places in `events` of those that tell how the dice fell."""
    side = plan.design.sides[draw["side"].upper()].words
    if len(reports) == 1:
        return f"the {side}'s roll of {_roll(plan, rules, events[reports[0]])}"
    table = events[reports[0]].get("table")
    where = f" on the {rules.tables[table].title}" if table else ""
    return f"the {side}'s rolls{where} ({', '.join(str(events[at]['roll']) for at in reports)})"
