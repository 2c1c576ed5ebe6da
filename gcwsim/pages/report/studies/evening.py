"""How far from even good players find the game, and what would bring it nearer."""

from dataclasses import dataclass
from typing import NamedTuple

from gcwsim.analysis.exact import new_warnings
from gcwsim.experiments.leverage.result import Leverage
from gcwsim.experiments.panel.head_start import PROBE_GAMES, HeadStart, find_head_start
from gcwsim.experiments.shared.settings import NEARLY_NEVER, Flips, direction
from gcwsim.experiments.tune.moves import Move, allowed_moves, sway_guesses
from gcwsim.games import load
from gcwsim.pages.report.studies.narrowing import Heat, narrow, scaled
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.pool import Pool
from gcwsim.runs.run import Run
from gcwsim.runs.simulate import play_run
from gcwsim.stats.intervals import Estimate
from gcwsim.stats.paired import paired_rates

WORTH_EVENING = 0.1
"""A smaller gap between the sides' win rates is left alone."""
CELLS_TRIED, MOST_CELLS_CHECKED = 8, 60
HEATS, FINAL_GAMES = (Heat(80, 8), Heat(300, 2)), 1200


def lead_of(run: Run) -> Estimate:
    """The first side's win rate less the second's."""
    first, second = run.wins.values()
    return paired_rates(first, second, len(run))


def needs_evening(run: Run) -> bool:
    """A game in progress is as even as its players have made it."""
    lead = lead_of(run)
    return bool(direction(lead)) and abs(lead.value) >= WORTH_EVENING and not run.rules.is_position


def is_lopsided(run: Run) -> bool:
    return min(run.wins.values()) < 2 * NEARLY_NEVER * sum(run.wins.values())


@dataclass(frozen=True)
class Start:
    """One board or scenario, as good players and others find it."""

    good: Run
    other: Run
    head_start: HeadStart | None = None
    evened: Run | None = None
    """The good players' games from the head start, if that is enough."""


def play_start(pool: Pool, good: Run, other: Run, games: int, scale: float) -> Start:
    if not needs_evening(good):
        return Start(good, other)
    job, favoured = good.job.playable(), max(good.wins, key=good.wins.__getitem__)
    found = find_head_start(pool, [job], favoured, scaled(PROBE_GAMES, scale))
    if not (found and found.is_enough and (rules := found.given(job.rules))):
        return Start(good, other, found)
    evened = play_run(pool, job.under(rules), games, games, games)
    is_nearer = abs(lead_of(evened).value) < abs(lead_of(good).value) - WORTH_EVENING / 2
    return Start(good, other, found, evened) if is_nearer else Start(good, other)


class Remedy(NamedTuple):
    move: Move
    flips: Flips


def gap_after(flips: Flips) -> float:
    return abs(flips.after - flips.others[0].after)


def find_remedy(pool: Pool, run: Run, cells: Leverage | None, scale: float) -> Remedy | None:
    """One edit that clearly brings these players nearer to even, and adds no table warning."""
    job, lead = run.job.playable(), lead_of(run).value
    rules, rivals = job.rules, dict[Move, Rules]()
    allowed = allowed_moves(rules, None)
    swayed = sway_guesses(cells.frame) if cells else {}
    guesses = {m: c for m, c in swayed.items() if m.value in allowed.get(m.key, ())}
    # What one side gains the other loses, so the lead moves twice as far as a win rate.
    for move in sorted(guesses, key=lambda m: abs(lead + 2 * guesses[m]))[:MOST_CELLS_CHECKED]:
        if len(rivals) < CELLS_TRIED and not new_warnings(
            rules, edited := load(rules, dict([move]))
        ):
            rivals[move] = edited
    for key, values in allowed.items():
        if type(rules[key]) is int:
            step = max(1, abs(rules[key]) // 3)
            for value in (each for each in values if abs(each - rules[key]) == step):
                rivals[Move(key, value)] = load(rules, {key: value})
    finalists = narrow(pool, job, rivals, lambda f: -gap_after(f), HEATS, FINAL_GAMES, scale)
    for move, flips in finalists.items():
        is_towards_even = direction(flips.difference()) * lead < 0
        stalls = flips.others[-1].after - flips.others[-1].before > WORTH_EVENING / 2
        if is_towards_even and not stalls and gap_after(flips) < abs(lead) - WORTH_EVENING / 2:
            return Remedy(move, flips)
    return None
