"""The options that Greek players have, and the result codes, in a report's words."""

from collections.abc import Iterator
from typing import Any

from gcwsim.games.greece.codes import ATTACKER, CRT_NAMES, SIDES, Kind, Terror, side_of
from gcwsim.games.greece.replay.phrases import UNIT_NAMES, meaning
from gcwsim.games.greece.spec.sheet import TERROR_MARKS
from gcwsim.kit.protocol import Use
from gcwsim.rules.ruleset import Rules

TYPES = UNIT_NAMES


def uses(run: Any) -> Iterator[Use]:
    """From a `Run` whose games are all kept in detail."""
    government, dse = SIDES
    bought, attacks, games = run.purchases, run.conflicts, run.games
    new = bought[bought["level"] == 1]
    for kind in (each for each in Kind if each != Kind.COMMANDO):
        name = UNIT_NAMES.get(kind.label, kind.label)
        count = (new["type"] == kind.label).sum()
        yield Use(
            SIDES[side_of(kind)], f"buying {name} counters", count, kind.label, is_tactic=False
        )
    for side in SIDES:
        own = attacks[attacks["attacker"] == side]
        for table, title in CRT_NAMES.items():
            yield Use(side, f"attacks on the {title}", (own["table"] == table).sum(), table)
        improved = (bought["side"] == side) & (bought["level"] > 1)
        yield Use(side, "improving units", improved.sum(), "improvement")
    alone = (attacks["attacker"] == dse) & (attacks["dse_types"] == Kind.CADRE.label)
    is_at_risk = (
        run.rules["units.cadre.conventional"] or run.rules.values.conflict.at_risk[ATTACKER]
    )
    why = "" if is_at_risk else "A Cadre has no level to lose."
    yield Use(dse, "attacks by Cadres alone", alone.sum(), "cadre_attacks", why=why)
    yield Use(dse, "declaring Conventional Warfare", (games["conventional_warfare"] > 0).sum())
    yield Use(government, "Resettlement", games["resettlements"].sum(), "resettlement")
    yield Use(government, "breaking divisions down", games["breakdowns"].sum(), "break_down")
    yield Use(government, "reforming divisions", games["reforms"].sum())
    yield Use(government, "LOK units changing mode", games["lok_switches"].sum(), "commando")


def result_key(rules: Rules) -> Iterator[tuple[str, str]]:
    yield from (
        (code, meaning(result, rules.values.conflict.at_risk))
        for code, result in rules.values.results.items()
    )
    yield f"{TERROR_MARKS[Terror.PLACE]} after a code", "Terror is placed in the Region"
    yield f"{TERROR_MARKS[Terror.REMOVE]} after a code", "Terror is removed from the Region"
