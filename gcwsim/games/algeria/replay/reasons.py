"""The parts of a roll's modifier, which the log gives only as a sum."""

from typing import Any

from gcwsim.games.algeria.codes import Kind
from gcwsim.games.algeria.spec.kinds import types_in
from gcwsim.rules.ruleset import Rules


class Reasons:
    """The narrator keeps `terror` and `resettled` up to date."""

    def __init__(self, rules: Rules) -> None:
        self.values, self.types = rules.values, types_in(rules.values)
        self.terrain = {area.name: area.terrain for area in rules.values.map.areas}
        start = rules.values.position
        self.terror: set[str] = set(start.terror if start else ())
        self.resettled: set[str] = set(start.resettled if start else ())

    def evasion(self, kind: str) -> int:
        unit: Any = self.types[kind].unit
        return int(unit.evasion)

    def contact(self, kind: str, contact: int, area: str, box: str) -> dict[str, int]:
        amounts = self.values.contact
        applies = {
            "evasion above contact": (self.evasion(kind) > contact, amounts.evasive),
            "a Front": (self.types[kind].like == Kind.FRONT, amounts.front),
            "in OC": (box == "oc", amounts.spent),
            "Remote": (self.terrain[area] == "remote" or area in self.resettled, amounts.remote),
            "Terror": (area in self.terror, amounts.terror),
            "Urban": (self.terrain[area] == "urban", amounts.urban),
        }
        parts = {reason: amount for reason, (holds, amount) in applies.items() if holds and amount}
        if amounts.add_up:
            return parts
        highest = [reason for reason in parts if parts[reason] == max(0, *parts.values())][:1]
        lowest = [reason for reason in parts if parts[reason] == min(0, *parts.values())][:1]
        return {reason: parts[reason] for reason in (*highest, *lowest)}

    def support(self, amounts: Any, psl: int) -> dict[str, int]:
        """`amounts` has what a `low` and a `high` PSL add."""
        limits = self.values.psl
        low = {f"PSL {limits.low} or less": amounts.low} if psl <= limits.low else {}
        return low | ({f"PSL {limits.high} or more": amounts.high} if psl >= limits.high else {})

    def recovery(self, kind: str, psl: int, modifier: int) -> dict[str, int]:
        """What the elite adds depends on whether bonuses are cumulative, so it is the rest."""
        parts = self.support(self.values.recovery, psl)
        is_elite = self.types[kind].like == Kind.ELITE
        return parts | ({"elite": modifier - sum(parts.values())} if is_elite else {})
