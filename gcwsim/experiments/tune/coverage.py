"""What a search tried, and what it never did."""

from dataclasses import dataclass
from typing import Any

from gcwsim.stats.figures import counted, listed

MOST_KEYS_NAMED = 4


@dataclass(frozen=True)
class Coverage:
    singles: int
    """The single edits that were played."""
    refused: int
    """Those that the rules refuse, or that bring a new table warning."""
    unplayed: dict[str, int]
    """By key, those for which the budget had no room."""
    sets: int
    """The sets of two edits or more that were played."""
    left_alone: list[str]
    """The sections of the rules that were not allowed to change."""
    is_idle: bool
    """Whether every edit played left every game's result as it was."""

    @property
    def tried(self) -> int:
        return self.singles + self.sets

    def __str__(self) -> str:
        singles = counted(self.singles, "single edit")
        sets = f", and {counted(self.sets, 'likely set')} of several" if self.sets else ""
        told = [f"It played {singles}{sets}."]
        if self.is_idle:
            told.append("None of them changed the result of any game.")
        if self.refused:
            told.append(f"It passed over {self.refused:,} that are illegal or add a table warning.")
        if self.unplayed:
            keys = list(self.unplayed)
            where = listed(keys) if len(keys) <= MOST_KEYS_NAMED else counted(len(keys), "value")
            count = counted(sum(self.unplayed.values()), "more single edit")
            told.append(f"The budget had no room for {count}, to {where}.")
        if self.left_alone:
            told.append(f"It never tried {listed(self.left_alone)}; --vary names what may change.")
        return " ".join(told)

    def to_json(self) -> dict[str, Any]:
        never = {"refused": self.refused, "unplayed": self.unplayed, "sections": self.left_alone}
        return {"tried": self.tried, "singles_tried": self.singles, "never_tried": never}
