"""The words of a replay."""

from gcwsim.engine.codes import labels
from gcwsim.games.greece.codes import DOCTRINE_NAMES, Doctrine
from gcwsim.games.greece.spec.schema import Effect, Position, Result
from gcwsim.stats.figures import counted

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
}
FATES = {
    "conflict": "is eliminated",
    "retreat": "has nowhere to retreat, and is eliminated",
    "attrition": "is eliminated by attrition",
    "border_closed": "is lost behind the border",
    "mobilization": "becomes the Front",
    "resettlement": "is broken up",
    "reorganization": "is removed",
    "house_rule": "leaves the map",
}
REASONS = {
    "control": "control",
    "resettlement": "Resettlement",
    "garrison": "missing garrisons",
    "no_conventional": "having no conventional unit in Greece",
    "opponent_overflow": "the enemy's points above the top of the track",
}
ENDINGS = {
    "collapse": "The {loser} collapses, and the {winner} wins",
    "victory_check": "The {winner} wins the Victory Check",
    "both_collapse": "Both sides collapse, and the game is undecided",
    "turn_limit": "The turn limit leaves the game undecided",
    "higher_score": "The last turn is over, and the {winner} wins with the higher PI",
}


def spot(region: str, box: int) -> str:
    return f"{region} box {box}" if box else f"{region} (Open)"


def markers(position: Position) -> list[str]:
    """What a position holds besides its units and scores."""
    doctrines = dict(zip(labels(Doctrine), DOCTRINE_NAMES, strict=True))
    lines = {
        f"Terror in {', '.join(position.terror)}.": position.terror,
        f"Resettled: {', '.join(position.resettled)}.": position.resettled,
        f"The doctrine is {doctrines.get(position.doctrine or '')}.": position.doctrine,
        f"The Government has {counted(position.airstrikes, 'airstrike')}.": position.airstrikes,
        "Conventional Warfare has been declared.": position.conventional_warfare,
        f"The Stalin Score is {position.stalin_score}.": position.stalin_score,
    }
    return [line for line, holds in lines.items() if holds]


def meaning(result: Result, at_risk: tuple[bool, bool]) -> str:
    """A line of the results tables, in words. `at_risk` is that of the rules' `conflict`."""
    times = {0: "no ", 1: "", 2: "double "}.get(result.times, f"{result.times} times the ")
    effects = map(
        _effect, ("attackers", "defenders"), (result.attackers, result.defenders), at_risk
    )
    return "; ".join(filter(None, (f"{times}points to the {result.points}", *effects)))


def _effect(force: str, effect: Effect, reaches_all: bool) -> str:
    if effect.share == "none":
        return f"the {force} retreat" if effect.retreat else ""
    if effect.eliminated:
        rest = ", and the rest retreat" if effect.retreat and effect.share == "half" else ""
        return f"{effect.share} the {force} are eliminated{rest}"
    change = f"{'gain' if effect.levels > 0 else 'lose'} {counted(abs(effect.levels), 'level')}"
    retreat = ", and all retreat" if effect.retreat else ""
    return f"{effect.share} the {'' if reaches_all else 'conventional '}{force} {change}{retreat}"
