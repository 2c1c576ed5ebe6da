"""What a replay calls things."""

from collections.abc import Mapping

from gcwsim.rules.ruleset import Rules

SIDE_NAMES = {"government": "Government", "fln": "FLN"}
KEY = (
    "An area's boxes are UG (Underground), OPS (Operations), OC (Operations Completed) and PTL "
    "(Patrol). PSP are points of PSL, and AP are the FLN's Administrative Points."
)
UNITS = {
    "division": "division",
    "dispersed": "dispersed division",
    "brigade": "French brigade",
    "elite": "elite brigade",
    "algerian": "Algerian brigade",
    "police": "Police unit",
    "cadre": "Cadre",
    "band": "Band",
    "failek": "Failek",
    "front": "Front",
    "elite_cavalry": "elite armoured cavalry unit",
    "algerian_cavalry": "Algerian armoured cavalry unit",
}
STOCKS = {
    "air": "Air points",
    "helicopter": "Helicopter points",
    "naval": "Naval points",
    "border_zone": "Border Zone steps",
    "ap": "AP",
}
ORDERS = {
    "air": "buys an Air point",
    "helicopter": "buys a Helicopter point",
    "naval": "buys a Naval point",
    "border_zone": "builds a step of the Border Zone",
    "lift_police": "lifts a Police unit",
    "band_from_cadre": "makes a Band of a Cadre",
    "cadre_from_front": "makes a Cadre of a Front",
    "failek": "makes a Failek of a Band",
    "front": "makes a Front of a Cadre",
}
SOURCES = {
    "above_maximum": "the top of the track",
    "opponent_overflow": "the opponent's gain past the top of the track",
    "below_zero": "the foot of the track",
    "events": "the event",
    "mission_costs": "the mission's cost",
    "government_casualties": "hits on the Government",
    "fln_casualties": "FLN losses",
    "oas": "the OAS",
    "no_presence": "no mobile unit in Algeria",
    "army_abroad": "the army abroad",
    "control": "areas controlled",
}
PHASES = {
    "random_event": "Random event",
    "coup_check": "Coup check",
    "final_adjustment": "Final adjustment",
}
DICE = {
    "set_up": "starting AP",
    "event_amount": "the event",
    "strike": "the Strike",
    "unanswered_strike": "the Strike that met no React",
    "air": "air support",
    "backlash": "the backlash",
    "resettlement": "Resettlement",
    "coup_psp": "PSP",
    "coup_units": "free units",
    "coup_elites": "elite units disbanded",
    "no_presence": "no mobile unit in Algeria",
    "depreciation": "multiplying that roll",
}
DEPARTURES = {
    "nato": "withdrawn for NATO",
    "suez": "sent to Suez",
    "coup": "disbanded for good",
    "result": "lost on the way",
    "hit": "eliminated",
    "house_rule": "taken off the map",
}
MODIFIERS = {
    "patrols": "patrols",
    "terror": "Terror",
    "assistance": "assistance",
    "border_zone": "Border Zone",
    "amnesty": "Amnesty",
    "added": "modifiers",
}


def units(kind: str, number: int = 1, neutralized: bool = False) -> str:
    """
    >>> units("elite"), units("cadre", 2, neutralized=True)
    ('an elite brigade', '2 neutralized Cadres')
    """
    name = ("neutralized " if neutralized else "") + UNITS.get(kind, f"{kind} unit")
    if number > 1:
        return f"{number} {name}s"
    return f"{'an' if name[0] in 'AEIOaeio' else 'a'} {name}"


def mission(name: str) -> str:
    return "OAS Suppression" if name == "oas" else name.replace("_", " ").title()


def opening(rules: Rules) -> list[str]:
    """The heading of the set-up, or that of a position with what it holds besides units."""
    if not (position := rules.values.position):
        return [f"Set-up, {rules['scenario']}"]
    lines = {
        f"Position at the start of turn {position.turn}, {rules['scenario']}": True,
        f"    Terror in {', '.join(position.terror)}.": position.terror,
        f"    Resettled: {', '.join(position.resettled)}.": position.resettled,
        "    The OAS is in play.": position.oas,
    }
    return [line for line, holds in lines.items() if holds]


def die(roll: int, modifiers: Mapping[str, int]) -> str:
    """
    >>> die(4, {"patrols": -2, "Terror": 0})
    '4 -2 (patrols) = 2'
    """
    terms = [f" {n:+d} ({name})" for name, n in modifiers.items() if n]
    return f"{roll}{''.join(terms)} = {roll + sum(modifiers.values())}" if terms else str(roll)
