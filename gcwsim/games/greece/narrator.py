"""A Greek game's events, told as a player would write them down."""

from collections.abc import Iterable, Iterator
from typing import Any

from gcwsim.games.greece.codes import DOCTRINE_NAMES, Doctrine
from gcwsim.rules.ruleset import Rules

Event = dict[str, Any]

SIDE_NAMES = {"government": "Government", "dse": "DSE"}
UNIT_NAMES = {
    "division": "Division",
    "brigade": "Brigade",
    "lok": "LOK",
    "commando": "LOK commando",
    "police": "Police",
    "cadre": "Cadre",
    "front": "Front",
    "band": "Guerrilla Band",
    "partisan": "Partisan Brigade",
    "airstrike": "airstrike",
}
REASONS = {
    "control": "control",
    "civic": "Civic Action",
    "guerrilla": "the Guerrilla result",
    "kinetic": "the Kinetic result",
    "mobilization": "mobilization",
    "resettlement": "Resettlement",
    "terror": "Terrorized or Resettled Regions",
    "garrison": "garrisons",
    "no_conventional": "having no conventional unit in Greece",
    "above_maximum": "the top of the track",
    "opponent_overflow": "the enemy's points above the top of the track",
    "below_zero": "the foot of the track",
}
ENDINGS = {
    "collapse": "the {loser} collapses, and the {winner} wins",
    "victory_check": "the {winner} wins the Victory Check",
    "both_collapse": "both sides collapse, and the game is undecided",
    "turn_limit": "the turn limit leaves the game undecided",
}


def narrate(rules: Rules, events: Iterable[Event]) -> Iterator[str]:
    narrator = Narrator(rules)
    for event in events:
        if line := getattr(narrator, event["event"])(event):
            # A phase in which nothing happens goes unmentioned.
            yield from narrator.headings
            narrator.headings.clear()
            yield f"    {line}"


def _spot(region: str, box: int) -> str:
    return f"{region} box {box}" if box else f"{region} (Open)"


class Narrator:
    """One method for each kind of event. It returns the line to print, if any."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.headings: list[str] = []
        self.units: dict[int, Event] = {}
        self.scores: dict[str, int] = {}
        self.attackers: list[str] = []
        self.rolls: dict[str, int] = {}
        self.conflict: Event = {}

    def name(self, number: int) -> str:
        unit = self.units[number]
        return f"{UNIT_NAMES[unit['type']]} #{number} (level {unit['level']})"

    def standing(self) -> str:
        return ", ".join(f"{SIDE_NAMES[side]} {pi}" for side, pi in self.scores.items())

    def start(self, event: Event) -> None:
        self.scores = {side: event[side] for side in SIDE_NAMES}
        self.headings = ["", f"Set-up. PI: {self.standing()}"]

    def phase(self, event: Event) -> None:
        title = f"{SIDE_NAMES.get(event['side'], '')} {event['phase'].title()} Phase".strip()
        self.headings = [f"  {title}"]
        if event["phase"] == "initiative":
            self.headings = ["", f"Turn {event['turn']}. PI: {self.standing()}"]

    def initiative(self, event: Event) -> str:
        first = f"The {SIDE_NAMES[event['first']]} is First Player"
        if event["side"] is None:
            return f"{first}, as the rules force."
        return f"{first}, by the {SIDE_NAMES[event['side']]}'s choice."

    def politics_roll(self, event: Event) -> None:
        self.rolls[event["part"]] = event["roll"]

    def politics(self, event: Event) -> str:
        parts = {
            "doctrine": DOCTRINE_NAMES[Doctrine[event["doctrine"].upper()]],
            "limit": f"limit {event['limit']}%",
            "duration": f"until turn {event['turn'] + event['duration']}",
        }
        told = [
            f"{text} ({f'rolled {self.rolls[part]}' if part in self.rolls else 'forced'})"
            for part, text in parts.items()
        ]
        return f"Politics Table: {', '.join(told)}."

    def budget(self, event: Event) -> str:
        return f"Spending limit {event['limit']} PP, and {event['aid']} PP of American Aid."

    def buy(self, event: Event) -> str:
        aid = f", {event['aid']} of them Aid" if event["aid"] else ""
        return f"Pays {event['cost']} PP{aid}: {UNIT_NAMES[event['type']]}."

    def enter(self, event: Event) -> str:
        self.units[event["unit"]] = dict(event)
        where = _spot(event["region"], event["box"])
        if event["cause"] == "set_up":
            return f"{SIDE_NAMES[event['side']]} {self.name(event['unit'])} in {where}."
        return f"  {self.name(event['unit'])} enters in {where}."

    def leave(self, event: Event) -> str:
        fates = {
            "conflict": "is eliminated",
            "retreat": "has nowhere to retreat, and is eliminated",
            "attrition": "is eliminated by attrition",
            "border_closed": "is lost behind the border",
        }
        line = f"{self.name(event['unit'])} {fates.get(event['cause'], 'is removed')}."
        del self.units[event["unit"]]
        return line if event["cause"] == "attrition" else f"  {line}"

    def level(self, event: Event) -> str:
        unit, name = self.units[event["unit"]], self.name(event["unit"])
        before, unit["level"] = unit["level"], event["level"]
        if before == unit["level"]:
            return f"  {name} can go no further, and keeps its level."
        verb = "rises" if unit["level"] > before else "falls"
        line = f"{name} in {unit['region']} {verb} to level {unit['level']}."
        return line if event["cause"] == "attrition" else f"  {line}"

    def move(self, event: Event) -> str:
        unit, name = self.units[event["unit"]], self.name(event["unit"])
        origin, to = _spot(unit["region"], unit["box"]), _spot(event["region"], event["box"])
        unit.update(region=event["region"], box=event["box"])
        if event["cause"] == "movement":
            return f"{name}: {origin} → {to}."
        return f"  {name} {'retreats to' if event['cause'] == 'retreat' else 'enters'} {to}."

    def lok_mode(self, event: Event) -> str:
        name = self.name(event["unit"])
        self.units[event["unit"]]["type"] = event["type"]
        return f"{name} changes to {'line' if event['type'] == 'lok' else 'commando'} mode."

    def break_down(self, event: Event) -> str:
        return f"A division breaks down in {event['region']}."

    def reform(self, event: Event) -> str:
        return f"A division reforms in {event['region']}."

    def resettle(self, event: Event) -> str:
        rolls = f"the DSE rolls {event['dse_roll']}, the Government {event['government_roll']}"
        return f"{event['region']} is Resettled: {rolls}."

    def conventional_warfare(self, _: Event) -> str:
        return "The DSE declares Conventional Warfare."

    def stalin(self, event: Event) -> str:
        closes = " The border closes." if event["closes"] else ""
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
        return f"{_spot(event['region'], event['box'])}: {attackers} against {defenders}."

    def airstrike(self, event: Event) -> str:
        columns = self.rules.tables[self.conflict["table"]].columns
        before, self.conflict["column"] = self.conflict["column"], event["column"]
        shift = f"from {columns[before]} to {columns[event['column']]}"
        return f"  An airstrike shifts the odds {shift}, and multiplies any award to the DSE."

    def result(self, event: Event) -> str:
        grid, column = self.rules.tables[self.conflict["table"]], self.conflict["column"]
        odds = f"{self.conflict['attack']} to {self.conflict['defence']}"
        cell = grid.cells[event["row"]][column]
        return (
            f"  {grid.title}, {odds}, column {grid.columns[column]}, roll {event['roll']}: {cell}"
        )

    def terror(self, event: Event) -> str:
        return (
            f"  Terror is {'placed in' if event['placed'] else 'removed from'} {event['region']}."
        )

    def control(self, event: Event) -> str:
        return f"The {SIDE_NAMES[event['side']]} controls {event['region']}: {event['points']}."

    def shortfall(self, event: Event) -> str:
        rolled = "rolled " if event["rolled"] else ""
        return f"{event['region']} is short of its garrison: {rolled}{event['points']}."

    def no_conventional(self, event: Event) -> str:
        return f"The DSE has no conventional unit in Greece: rolled {event['roll']}."

    def score(self, event: Event) -> str:
        self.scores[event["side"]] = event["score"]
        change = f"{SIDE_NAMES[event['side']]} PI {event['points']:+} to {event['score']}"
        return f"  {change}, for {REASONS[event['source']]}."

    def victory_check(self, event: Event) -> str:
        self.headings = ["  Turn End Phase"]
        if event["side"] is None:
            return f"Victory Check: a lead of {event['lead']} is not enough."
        leads = f"the {SIDE_NAMES[event['side']]} leads by {event['lead']}"
        return f"Victory Check: {leads}, for check {event['running']} running."

    def game_over(self, event: Event) -> str:
        self.headings = ["", f"Game over on turn {event['turn']}"]
        winner = SIDE_NAMES.get(event["side"])
        loser = next(name for name in SIDE_NAMES.values() if name != winner)
        ending = ENDINGS[event["ending"]].format(winner=winner, loser=loser)
        return f"{ending[0].upper()}{ending[1:]}. PI: {self.standing()}."
