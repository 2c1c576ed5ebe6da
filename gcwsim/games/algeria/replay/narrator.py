"""A game's log, in words."""

from collections.abc import Iterable, Iterator, Mapping
from keyword import iskeyword
from types import SimpleNamespace
from typing import Any

from gcwsim.games.algeria.replay import phrases
from gcwsim.games.algeria.replay.phrases import SIDE_NAMES, die, units
from gcwsim.games.algeria.replay.reasons import Reasons
from gcwsim.rules import house_rules
from gcwsim.rules.ruleset import Rules
from gcwsim.stats.figures import counted

DETAIL = "  "
"""Opens a line that belongs to the one above it."""


def narrate(rules: Rules, events: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """A phase in which nothing happens is left out."""
    narrator, turn, heading = _Narrator(rules), -1, ""
    yield phrases.KEY
    for fields in events:
        event = SimpleNamespace(**fields, who=SIDE_NAMES.get(fields["side"]))
        if event.turn != turn:
            turn, heading = event.turn, ""
            yield ""
            if turn >= rules.first_turn:
                yield f"Turn {turn}. PSL at its start: {narrator.standing()}"
            else:
                yield from phrases.opening(rules)
        if event.event == "phase":
            narrator.phase, narrator.fln_is_passing, narrator.task = event.phase, False, ""
            heading = phrases.PHASES.get(event.phase, event.phase.capitalize())
        elif event.event == "game_over":
            yield ""
            yield narrator.game_over(event)
        elif event.event != "draw" and (line := narrator.tell(event)):
            if heading:
                yield f"  {heading}"
            heading = ""
            yield f"    {line}"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


class _Narrator:
    """One method for each kind of event. One that returns nothing is told by another."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.reasons = rules, Reasons(rules)
        self.psl: dict[str, int] = {}
        self.sources = phrases.SOURCES | {
            "activation": "upkeep" if rules["reinforcement.upkeep"] else "activation",
            "terror": "Terror and Resettlement"
            if rules["adjustment.resettled_costs"]
            else "Terror",
        }
        self.ap = 0
        self.phase = self.victory = self.airmobile = self.area = self.task = self.bound_for = ""
        self.fln_is_passing = self.is_paid = False

    def tell(self, event: Any) -> str | None:
        method = f"{event.event}_" if iskeyword(event.event) else event.event
        line: str | None = getattr(self, method)(event)
        return line

    def standing(self) -> str:
        return f"Government {self.psl['government']}, FLN {self.psl['fln']} with {self.ap} AP"

    def house_rule(self, e: Any) -> str:
        self.phase, self.task = e.event, ""
        return house_rules.told(self.rules.values, vars(e))

    house_roll = house_missing = house_rule

    def start(self, e: Any) -> str:
        self.psl = {"government": e.government, "fln": e.fln}
        return f"PSL: Government {e.government}, FLN {e.fln}."

    def score(self, e: Any) -> str:
        self.psl[e.side] = e.score
        why = self.sources.get(e.source, e.source.replace("_", " "))
        if e.source == "government_casualties" and self.task == "intimidation":
            why = "Intimidation"
        if e.source == "mission_costs":
            why, self.is_paid = "more for the roll" if self.is_paid else why, True
        indent = "" if self.phase == "final_adjustment" else DETAIL
        if e.source in ("above_maximum", "below_zero"):
            return f"{indent}{e.who} PSL stops at {e.score}: {why}."
        return f"{indent}{e.who} PSL {e.points:+d} to {e.score}: {why}."

    def stock(self, e: Any) -> str:
        self.ap = e.total if e.stock == "ap" else self.ap
        if e.cause == "set_up":
            return f"{phrases.STOCKS[e.stock]}: {e.total}."
        change = f"{phrases.STOCKS[e.stock]} {e.change:+d} to {e.total}"
        return f"{change}, for want of upkeep." if e.cause == "upkeep" else f"{DETAIL}{change}."

    def zone(self, e: Any) -> str:
        modifier = [0, *self.rules.values.border_zone.modifiers][e.total]
        told = f"The Border Zone against {e.area} now gives {modifier}"
        return f"{told}, for want of upkeep." if e.cause == "upkeep" else f"{DETAIL}{told}."

    def upkeep(self, e: Any) -> str:
        return f"Upkeep costs {e.cost} PSP."

    def fatigue(self, e: Any) -> str:
        needs = f"needs {self.rules['missions.elite_spent_on'] + 1} or more"
        outcome = "stays ready" if e.stays else "is spent"
        return DETAIL + _sentence(f"{units(e.type)} rolls {e.roll}, {needs}, and {outcome}")

    def dice(self, e: Any) -> str:
        return f"{DETAIL}{e.dice}d6 for {phrases.DICE[e.purpose]}: {e.total}."

    def split(self, e: Any) -> str:
        return f"{DETAIL}The FLN has {e.points} PSP to split."

    def enter(self, e: Any) -> str:
        if e.cause == "set_up":
            return f"{e.area}: {units(e.type, e.count)}."
        if e.cause == "house_rule":
            return f"{DETAIL}Arriving in {e.area}: {units(e.type, e.count)}."
        verb = "back from Suez" if e.cause == "suez" else "placed free"
        told = e.cause == "order"
        return "" if told else _sentence(f"{units(e.type, e.count)} {verb} in {e.area}")

    def leave(self, e: Any) -> str:
        who = units(e.type, e.count, e.neutralized)
        if e.cause == "upkeep":
            return f"Government does not keep up {who} in {e.area}, which leaves."
        if e.cause not in phrases.DEPARTURES:
            return ""
        return DETAIL + _sentence(f"{who} in {e.area} is {phrases.DEPARTURES[e.cause]}")

    def move(self, e: Any) -> str:
        who = units(e.type, e.count, e.neutralized)
        if e.cause == "activation":
            return f"Government activates {who} in {e.area}."
        if e.cause == "deployment" or (e.cause == "redeployment" and e.to_box == "ptl"):
            where = "" if e.to_area == e.area else f" in {e.to_area}"
            return f"{e.area}: {who} to {e.to_box.upper()}{where}."
        if e.cause == "mission":
            origin = "" if e.to_area == e.area else f" from {e.area}"
            airmobile, self.airmobile = self.airmobile, ""
            return f"{DETAIL}By {who}{origin}{airmobile}."
        if e.cause in ("regrouping", "neutralization"):
            return f"{DETAIL}To {e.to_box.upper()}: {who}."
        if e.cause == "result" and e.to_area != self.bound_for:
            return f"{DETAIL}It gets as far as {e.to_area}."
        return f"{DETAIL}It arrives." if e.cause == "result" else ""

    def airlift(self, e: Any) -> None:
        points = counted(e.cost, "Helicopter point")
        self.airmobile = f", airmobile for {points}" if e.cost else ", airmobile"

    def convert(self, e: Any) -> str:
        if e.cause in ("deployment", "redeployment"):
            verb = "disperses" if e.to_type == "dispersed" else "concentrates"
            return f"{e.area}: a division {verb}."
        who = units(e.type, 1, e.neutralized)
        told = e.cause == "order"
        return "" if told else DETAIL + _sentence(f"{who} is reduced to {units(e.to_type)}")

    def neutralize(self, e: Any) -> str:
        return f"{DETAIL}Neutralized in {e.area}: {units(e.type, e.count)}."

    def recover(self, e: Any) -> None:
        """Told with its roll."""

    def random_event(self, e: Any) -> str:
        title = self.rules.values.events[e.name].title
        return f"Roll {e.roll}: {title}{'' if e.applies else ', treated as No Event'}."

    def independence_roll(self, e: Any) -> str:
        title = self.rules.values.events[e.name].title
        return f"{title}? Roll {e.roll}, needs {e.turn} or less: {'yes' if e.comes else 'not yet'}."

    def independence(self, e: Any) -> str:
        return f"{e.area} is independent."

    def purge(self, e: Any) -> str:
        return f"{DETAIL}The Government picks {e.area or f'wilaya {e.wilaya}'}."

    def oas_arrives(self, _: Any) -> str:
        return "The OAS appears."

    def oas_leaves(self, _: Any) -> str:
        return "The OAS leaves."

    def oas_control(self, e: Any) -> str:
        needs = f"the FLN needs {self.rules['oas.fln_up_to']} or less"
        return f"Roll {e.roll}, {needs}: the {e.who} controls the OAS."

    def oas_placed(self, e: Any) -> str:
        return f"{e.who} places the OAS in {e.area}."

    def alarm(self, _: Any) -> str:
        return "The FLN is ahead, and the Government's slow reaction ends."

    def order(self, e: Any) -> str:
        verb, currency = ("builds", "AP") if e.side == "fln" else ("mobilizes", "PSP")
        what = phrases.ORDERS.get(e.order) or f"{verb} {units(e.order)}"
        price = f" for {e.cost} {currency}" if e.cost else ""
        if e.free:
            price += " of the coup's award"
        where = f" {'against' if e.order == 'border_zone' else 'in'} {e.area}" if e.area else ""
        return f"{e.who} {what}{where}{price}."

    def activation(self, e: Any) -> str:
        what = "Activation, with the Border Zone," if e.border_zone else "Activation"
        return f"{what} costs {e.cost} PSP."

    def income(self, e: Any) -> str:
        lost = f", less {e.intercepted} intercepted" if e.intercepted else ""
        return f"FLN collects {e.areas} AP from areas and {e.foreign} from abroad{lost}."

    def defer(self, _: Any) -> str:
        return "FLN makes the Government choose."

    def pass_(self, e: Any) -> str:
        """The FLN's pass is told once, however many Government missions it sits out."""
        told = e.side == "fln" and self.fln_is_passing
        self.fln_is_passing |= e.side == "fln"
        return "" if told else f"{e.who} passes."

    def mission(self, e: Any) -> str:
        self.fln_is_passing &= e.side != "fln"
        self.is_paid = not e.cost
        self.area, self.task, self.bound_for = e.area, e.mission, e.to_area
        where = f"from {e.area} to {e.to_area}" if e.to_area else f"in {e.area}"
        return f"{e.who}: {phrases.mission(e.mission)} {where}."

    def modifier(self, e: Any) -> str:
        modifier = self.rules.values.modifiers[e.number]
        return f"{DETAIL}Modifier: {modifier.in_words(with_table=False)}."

    def success(self, e: Any) -> str:
        modifiers = {name: getattr(e, key) for key, name in phrases.MODIFIERS.items()}
        result, roll = self.rules.tables["success"].cells[e.row][0], "Success roll"
        if self.task == "civil_affairs":
            modifiers["PSP spent"] = modifiers.pop("assistance")
        elif not self.task and e.side == "government":
            modifiers["more Naval points"], roll = modifiers.pop("assistance"), "Interception roll"
        return f"{DETAIL}{roll} {die(e.roll, modifiers)}, result {result}."

    def contact(self, e: Any) -> str:
        who, outcome = units(e.type, 1, e.neutralized), "found" if e.contacted else "missed"
        roll = die(e.roll, self.reasons.contact(e.type, e.contact, self.area, e.box))
        needs = f"needs {e.contact} or less"
        return f"{DETAIL}Contact on {who} in {e.box.upper()}: roll {roll}, {needs}, {outcome}."

    def evasion(self, e: Any) -> str:
        who, outcome = (
            units(e.type, 1, e.neutralized),
            "escapes to UG" if e.escaped else "is caught",
        )
        needs = f"needs {self.reasons.evasion(e.type)} or less"
        return DETAIL + _sentence(f"{who} rolls {e.roll}, {needs}, and {outcome}")

    def target(self, e: Any) -> str:
        return f"{DETAIL}Against {units(e.type, 1, e.neutralized)} in {e.box.upper()}."

    def fire(self, e: Any) -> str:
        air = f" and {counted(e.air, 'Air point')}" if e.air else ""
        if e.air_firepower:
            air += f" (+{e.air_firepower})"
        column = self.rules.tables["combat"].columns[e.column]
        hits = counted(e.hits, "hit", none="no")
        roll = die(e.roll, {"modifiers": e.added})
        return f"{DETAIL}{e.who} fires {e.firepower}{air}: column {column}, roll {roll}, {hits}."

    def terror(self, e: Any) -> str:
        (self.reasons.terror.add if e.placed else self.reasons.terror.discard)(e.area)
        return f"{DETAIL}{e.area} is {'' if e.placed else 'no longer '}terrorized."

    def resettle(self, e: Any) -> str:
        self.reasons.resettled.add(e.area)
        return f"{DETAIL}{e.area} is Remote from now on."

    def control(self, e: Any) -> str:
        needs = f"and a side wins if only it rolls {abs(e.government - e.fln)} or less"
        rolls = f"; rolls {e.government_roll} and {e.fln_roll}, {needs}" if e.fln_roll else ""
        outcome = f"{e.who} controls" if e.who else "contested"
        return f"{e.area}: Government {e.government}, FLN {e.fln}{rolls}: {outcome}."

    def depreciation(self, e: Any) -> str:
        roll = die(e.roll, self.reasons.support(self.rules.values.depreciation, self.psl[e.side]))
        loss = f"a loss needs {e.loss_number} or less"
        return f"Depreciation of {phrases.STOCKS[e.stock]}: roll {roll}; {loss}."

    def recovery_roll(self, e: Any) -> str:
        outcome = "recovers" if e.recovered else "stays neutralized"
        roll = die(e.roll, self.reasons.recovery(e.type, self.psl[e.side], e.modifier))
        needs = f"needs {self.rules['recovery.needs']} or more"
        return f"{e.area}: {units(e.type)} rolls {roll}, {needs}, and {outcome}."

    def terror_roll(self, e: Any) -> str:
        roll = die(e.roll, {"no active FLN": e.modifier})
        return f"Terror in {e.area}: roll {roll}, ends on {self.rules['recovery.needs']} or more."

    def coup_check(self, e: Any) -> str:
        outcome = "a coup is attempted" if e.attempted else "no coup"
        needs = f"a coup needs {self.rules['coup.attempted_on']} or more"
        return f"Roll {die(e.roll, {'OAS in France': e.modifier})}, {needs}: {outcome}."

    def coup(self, e: Any) -> str:
        result = self.rules.tables["coup"].cells[e.row][0]
        return f"{DETAIL}Coup Table, roll {die(e.roll, {'OAS in France': e.modifier})}: {result}."

    def victory_check(self, e: Any) -> str:
        held = f"{e.who} has held a winning lead at {e.running} running" if e.who else "too small"
        return f"Victory check, lead of {e.lead}: {held}."

    def grade(self, e: Any) -> None:
        self.victory = e.grade

    def game_over(self, e: Any) -> str:
        ending = {
            "collapse": "as its opponent's support collapses",
            "victory_check": "by the victory check",
            "both_collapse": "as both sides collapse",
            "turn_limit": "the last, with the higher PSL" if e.who else "at the turn limit",
        }[e.ending]
        grade = f" a {self.victory} victory" if self.victory else ""
        outcome = f"The {e.who} wins{grade}" if e.who else "Undecided"
        return f"{outcome} on turn {e.turn}, {ending}: Government {e.government}, FLN {e.fln}."
