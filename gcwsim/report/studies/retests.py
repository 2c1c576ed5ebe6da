"""Trying what the main run showed again, with other players and on other boards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gcwsim.experiments.doctrine.effects import MAIN
from gcwsim.experiments.doctrine.result import Doctrine
from gcwsim.experiments.panel.play import play_panel
from gcwsim.experiments.panel.result import Panel
from gcwsim.games import load
from gcwsim.runs.job import Job, Policies
from gcwsim.runs.pool import Pool


@dataclass(frozen=True)
class Retests:
    """Each effect was picked on other dice than those of its panel."""

    cells: Mapping[tuple[str, str], Panel] = field(default_factory=dict)
    """By a cell's key and its new result."""
    doctrine: Panel | None = None
    """The best doctrine against the worst."""
    first_player: Panel | None = None
    """The first side going first in every turn, rather than second."""


def doctrine_range(found: Doctrine, factor: int = 0) -> tuple[Any, Any]:
    """The rows of the win rate for the worst and the best level of a crossed factor."""
    wins, name = found.wins, found.trial.design.crossed[factor].name
    rows = wins[(wins["kind"] == MAIN) & (wins["factor"] == name)]
    ordered = list(rows.sort_values("mean", kind="stable").itertuples())
    return ordered[0], ordered[-1]


def play_retests(
    pool: Pool,
    job: Job,
    named: Policies,
    cells: Sequence[tuple[str, str]],
    doctrine: Doctrine | None,
    budget: float,
) -> Retests:
    """`named` are the players that the user chose, who keep their seats."""
    game, rules = job.game, job.rules

    def panels(before: Mapping[str, Any], *afters: Mapping[str, Any]) -> list[Panel]:
        variants = [load(rules, after) for after in afters]
        base = job.under(load(rules, before))
        return play_panel(pool, base, variants, game.sides[0], named, most_games=100)

    edits = list(dict.fromkeys(cells))
    edited = panels({}, *({key: result} for key, result in edits)) if edits else []
    forced = order = None
    if doctrine:
        factor = doctrine.trial.design.crossed[0]
        worst, best = (factor.levels(rules)[row.level] for row in doctrine_range(doctrine))
        forced = panels({factor.key: worst}, {factor.key: best})[0] if worst != best else None
    if key := game.first_player_key:
        (order,) = panels({key: game.sides[1]}, {key: game.sides[0]})
    return Retests(dict(zip(edits, edited, strict=True)), forced, order)
