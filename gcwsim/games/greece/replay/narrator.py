"""A Greek game's events, told as a player would write them down."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from gcwsim.games.greece.codes import DOCTRINE_NAMES, Doctrine
from gcwsim.games.greece.replay.phrases import (
    ENDINGS,
    FATES,
    REASONS,
    SIDE_NAMES,
    UNIT_NAMES,
    markers,
    meaning,
    spot,
)
from gcwsim.games.greece.spec.schema import Position
from gcwsim.games.greece.spec.sheet import crt_cell
from gcwsim.rules import house_rules
from gcwsim.rules.ruleset import Rules
from gcwsim.stats.figures import counted

Event = dict[str, Any]

TOLD_TOGETHER = ("control", "shortfall")
"""A run of these events makes one line, so their methods take a list."""


def narrate(rules: Rules, events: Iterable[Event]) -> Iterator[str]:
    narrator = Narrator(rules)
    for (kind, _), run in groupby(
        _with_control_regained(rules, events), lambda event: (event["event"], event["side"])
    ):
        tell = getattr(narrator, kind)
        for line in filter(None, [tell(list(run))] if kind in TOLD_TOGETHER else map(tell, run)):
            # A phase in which nothing happens goes unmentioned.
            yield from narrator.headings
            narrator.headings.clear()
            yield f"    {line}"


def _with_control_regained(rules: Rules, events: Iterable[Event]) -> Iterator[Event]:
    """A Region just cleared of Terror is controlled, but is logged so only if it pays."""
    phase, unpaid = "", list[Event]()
    for event in events:
        phase = event["phase"] if event["event"] == "phase" else phase
        is_cleared = phase == "control" and event["event"] == "terror" and event["side"]
        if unpaid and not (is_cleared and event["side"] == unpaid[0]["side"]):
            yield from unpaid
            unpaid = []
        if is_cleared and not rules["control.pays_at_once"]:
            unpaid.append(event | {"event": "control", "points": "pays nothing this turn"})
        yield event
    yield from unpaid


class Narrator:
    """One method for each kind of event. It returns the line to print, if any.

    A line that starts with two spaces is a consequence of the one before.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.regions = {region.name: region for region in rules.values.map.regions}
        self.headings: list[str] = []
        self.units: dict[int, Event] = {}
        self.scores: dict[str, int] = {}
        self.start_at = rules.values.position or Position()
        self.terrorized, self.resettled = set(self.start_at.terror), set(self.start_at.resettled)
        self.attackers: list[str] = []
        self.rolls: dict[str, int] = {}
        self.conflict: Event = {}
        self.price = ""
        self.turn, self.is_house_rule = rules.first_turn - 1, False

    def open_turn(self, event: Event) -> None:
        if event["turn"] != self.turn:
            self.turn, self.conflict = event["turn"], {}
            self.headings = ["", f"Turn {self.turn}. PI at its start: {self.standing()}"]

    def house_rule(self, event: Event) -> str:
        self.open_turn(event)
        self.is_house_rule = True
        return house_rules.told(self.rules.values, event)

    house_roll = house_missing = house_rule

    def name(self, number: int) -> str:
        unit = self.units[number]
        return f"{UNIT_NAMES.get(unit['type'], unit['type'])} #{number} L{unit['level']}"

    def standing(self) -> str:
        return ", ".join(f"{SIDE_NAMES[side]} {pi}" for side, pi in self.scores.items())

    def start(self, event: Event) -> None:
        self.scores = {side: event[side] for side in SIDE_NAMES}
        key = "#3 L2 is counter 3 at level 2. A unit in a numbered box is Underground."
        self.headings = [key, "", f"Set-up. PI: {self.standing()}"]
        if self.rules.values.position:
            title = f"Position at the start of turn {self.start_at.turn}. PI: {self.standing()}"
            self.headings[-1:] = [title, *(f"    {line}" for line in markers(self.start_at))]

    def phase(self, event: Event) -> None:
        title = f"{SIDE_NAMES.get(event['side'], '')} {event['phase'].title()} Phase".strip()
        self.headings = [] if event["phase"] == "initiative" else [f"  {title}"]
        self.conflict, self.is_house_rule = {}, False
        self.open_turn(event)

    def initiative(self, event: Event) -> str:
        first = f"The {SIDE_NAMES[event['first']]} is First Player"
        if event["side"] is None:
            return f"{first}, as the rules force."
        chooser = (
            "its own" if event["side"] == event["first"] else f"the {SIDE_NAMES[event['side']]}'s"
        )
        return f"{first}, by {chooser} choice."

    def politics_roll(self, event: Event) -> None:
        self.rolls[event["part"]] = event["roll"]

    def politics(self, event: Event) -> str:
        parts = {
            "doctrine": DOCTRINE_NAMES[Doctrine[event["doctrine"].upper()]],
            "limit": f"limit {event['limit']}%",
            "duration": f"for {counted(event['duration'], 'turn')}",
        }
        ways = {part: f"rolled {roll}" for part, roll in self.rolls.items()}
        ways |= {"doctrine": "chosen"} if self.rules["politics.doctrine"] == "chosen" else {}
        told = [f"{text} ({ways.get(part, 'forced')})" for part, text in parts.items()]
        return f"Politics Table: {', '.join(told)}."

    def budget(self, event: Event) -> str:
        return f"Spending limit {event['limit']} PP, and {event['aid']} PP of American Aid."

    def buy(self, event: Event) -> str | None:
        own = event["cost"] - event["aid"]
        self.price = f"{event['cost']} PP"
        if event["aid"]:
            self.price += f", {event['aid']} of Aid" if own else " of Aid"
        if own:
            self.price += f" (PI {-own} to {self.scores[event['side']] - own})"
        return f"Buys an airstrike for {self.price}." if event["type"] == "airstrike" else None

    def enter(self, event: Event) -> str:
        self.units[event["unit"]] = dict(event)
        name, where = self.name(event["unit"]), spot(event["region"], event["box"])
        if event["cause"] == "set_up":
            return f"{SIDE_NAMES[event['side']]} {name} in {where}."
        if event["cause"] == "mobilization":
            return f"Builds {name} in {where} for {self.price}."
        if event["cause"] == "house_rule":
            return f"  {SIDE_NAMES[event['side']]} {name} arrives in {where}."
        return f"  {name} appears in {where}."

    def leave(self, event: Event) -> str:
        name, region = self.name(event["unit"]), self.units.pop(event["unit"])["region"]
        if event["cause"] == "attrition":
            return f"{name} in {region} {FATES['attrition']}."
        where = f" in {region}" if self.is_house_rule else ""
        return f"  {name}{where} {FATES[event['cause']]}."

    def level(self, event: Event) -> str:
        unit, name = self.units[event["unit"]], self.name(event["unit"])
        before, unit["level"] = unit["level"], event["level"]
        if event["cause"] == "mobilization":
            return f"Improves {name} in {unit['region']} to L{unit['level']} for {self.price}."
        change = f"{'rises' if unit['level'] > before else 'falls'} to L{unit['level']}"
        if before == unit["level"]:
            change = "stays as it is, and can go no further"
        return f"  {name} {change}." if self.conflict else f"{name} in {unit['region']} {change}."

    def move(self, event: Event) -> str:
        unit, name = self.units[event["unit"]], self.name(event["unit"])
        origin, to = spot(unit["region"], unit["box"]), spot(event["region"], event["box"])
        unit.update(region=event["region"], box=event["box"])
        if event["cause"] == "movement":
            return f"{name}: {origin} → {to}."
        return f"  {name} {'retreats to' if event['cause'] == 'retreat' else 'takes'} {to}."

    def lok_mode(self, event: Event) -> str:
        name = self.name(event["unit"])
        self.units[event["unit"]]["type"] = event["type"]
        return f"{name} changes to {'line' if event['type'] == 'lok' else 'commando'} mode."

    def break_down(self, event: Event) -> str:
        return f"A division breaks down in {event['region']}."

    def reform(self, event: Event) -> str:
        return f"A division reforms in {event['region']}."

    def resettle(self, event: Event) -> str:
        self.resettled.add(event["region"])
        rolls = f"the DSE rolls {event['dse_roll']}, the Government {event['government_roll']}"
        return f"{event['region']} is Resettled: {rolls}."

    def conventional_warfare(self, _: Event) -> str:
        return "The DSE declares Conventional Warfare."

    def stalin(self, event: Event) -> str:
        closed = [name for name, region in self.regions.items() if region.closes]
        closes = f" Closed to the DSE: {', '.join(closed)}." if event["closes"] and closed else ""
        return f"Stalin Score: rolled {event['roll']}, now {event['total']}.{closes}"

    def join(self, event: Event) -> None:
        self.attackers.append(self.name(event["unit"]))

    def attack(self, event: Event) -> str:
        self.conflict, attackers = dict(event), ", ".join(self.attackers)
        self.attackers = []
        defenders = ", ".join(
            self.name(number)
            for number, unit in self.units.items()
            if unit["side"] != event["side"]
            and (unit["region"], unit["box"]) == (event["region"], event["box"])
        )
        odds = f"{event['attack']} to {event['defence']}"
        return f"{spot(event['region'], event['box'])}: {attackers} against {defenders}, {odds}."

    def modifier(self, event: Event) -> str:
        self.conflict["column"] = event["column"]
        modifier = self.rules.values.modifiers[event["number"]]
        return f"  Modifier: {modifier.in_words(with_table=False)}."

    def airstrike(self, event: Event) -> str:
        columns = self.rules.tables[self.conflict["table"]].columns
        before, after = columns[self.conflict["column"]], columns[event["column"]]
        self.conflict["column"] = event["column"]
        shift = f"leaves the odds at {after}" if before == after else f"moves {before} to {after}"
        times = self.rules["airstrike.dse_multiplier"]
        return f"  A Government airstrike {shift}. Any award to the DSE is ×{times}."

    def result(self, event: Event) -> str:
        grid, column = self.rules.tables[self.conflict["table"]], self.conflict["column"]
        cell = crt_cell(self.rules.values, grid.cells[event["row"]][column])
        rolled = f"{grid.title} at {grid.columns[column]}, roll {event['roll']}"
        if event["modifier"]:
            rolled += f" {event['modifier']:+} = {event['roll'] + event['modifier']}"
        return f"  {rolled}: {cell}, {meaning(cell.result, self.rules.values.conflict.at_risk)}."

    def terror(self, event: Event) -> str:
        self.terrorized ^= {event["region"]}
        if event["side"] and not self.conflict:
            return f"The {SIDE_NAMES[event['side']]} removes Terror from {event['region']}."
        return (
            f"  Terror is {'placed in' if event['placed'] else 'removed from'} {event['region']}."
        )

    def control(self, events: list[Event]) -> str:
        regions = ", ".join(f"{event['region']} ({event['points']})" for event in events)
        return f"The {SIDE_NAMES[events[0]['side']]} controls {regions}."

    def shortfall(self, events: list[Event]) -> str:
        regions = (
            f"{e['region']} ({'rolled ' if e['rolled'] else ''}{e['points']} PP)" for e in events
        )
        return f"Short of a garrison: {', '.join(regions)}."

    def no_conventional(self, event: Event) -> str:
        return f"The DSE has no conventional unit in Greece, and rolls {event['roll']}."

    def score(self, event: Event) -> str | None:
        side, source, points = event["side"], event["source"], event["points"]
        self.scores[side] = event["score"]
        change = f"{SIDE_NAMES[side]} PI {points:+} to {event['score']}"
        if source == "mobilization":
            return None  # told with the purchase
        if source in ("above_maximum", "below_zero"):
            return f"  {SIDE_NAMES[side]} PI stops at {event['score']}, where the track ends."
        if self.is_house_rule and source != "opponent_overflow":
            return f"  {change}."
        if source == "terror":
            marked = ", ".join(sorted(self.terrorized | self.resettled))
            marks = {"Terror": self.terrorized, "Resettlement": self.resettled}
            return f"{change}, for {' or '.join(m for m in marks if marks[m])} in {marked}."
        if source in REASONS:
            return f"  {change}, for {REASONS[source]}."
        winner = side if points > 0 else next(other for other in SIDE_NAMES if other != side)
        value = getattr(self.regions[self.conflict["region"]], winner)
        times = abs(points) // value
        return f"  {change} (Region value {value} ×{times})." if times > 1 else f"  {change}."

    def victory_check(self, event: Event) -> str:
        self.headings = ["  Turn End Phase"]
        if event["side"] is None:
            return f"Victory Check: a lead of {event['lead']} is not enough."
        leads = f"the {SIDE_NAMES[event['side']]} leads by {event['lead']}"
        needed = self.rules["victory_check.checks"]
        return (
            f"Victory Check: {leads}. That is {event['running']} of the {needed} needed in a row."
        )

    def game_over(self, event: Event) -> str:
        self.headings = ["", f"Game over on turn {event['turn']}"]
        winner = SIDE_NAMES.get(event["side"])
        loser = next(name for name in SIDE_NAMES.values() if name != winner)
        is_on_points = winner and event["ending"] == "turn_limit"
        ending = ENDINGS["higher_score" if is_on_points else event["ending"]].format(
            winner=winner, loser=loser
        )
        return f"{ending}. PI: {self.standing()}."
