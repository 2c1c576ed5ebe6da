"""Playing variants on the same dice, for a fixed number of games or until the answer is clear."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gcwsim.experiments.compare.result import Comparison, Flip, Pairing, Shift
from gcwsim.experiments.compare.variants import Changes, Variant, resolve
from gcwsim.experiments.panel.play import BUDGET, play_panel
from gcwsim.experiments.shared import measures
from gcwsim.experiments.shared.command_line import job_arguments
from gcwsim.experiments.shared.experiment import fraction, side_of
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.columns import UNDECIDED_LABEL
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, whole_number
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool, Workers, open_pool
from gcwsim.shell import command
from gcwsim.stats.corrections import ALPHA, joint_z
from gcwsim.stats.intervals import Estimate, wilson
from gcwsim.stats.paired import Moments, paired_rates
from gcwsim.stats.sequential import Verdict, anytime_paired, anytime_z, looks, verdict

DEFAULT_MARGIN = 0.01
DEFAULT_CAP = 200_000


def compare(
    rules: RulesSource,
    *variants: RulesSource | Changes,
    overrides: Changes | None = None,
    side: str | None = None,
    games: int | None = None,
    margin: float = DEFAULT_MARGIN,
    max_games: int = DEFAULT_CAP,
    panel: bool = False,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
    workers: Workers = None,
    scheduler: Any = None,
) -> Comparison:
    """Play variants of the rules on the same dice, and say what changed.

    Parameters
    ----------
    rules
        The rules to measure against.
    *variants
        Up to 64 other rule sets, or dicts of changes to `rules`.
    overrides
        Changes that apply to all of them.
    side
        Whose win rate is measured; by default the Government's.
    games
        Games for each variant. Without it, play goes on until the answer is clear.
    margin
        A change in win rate smaller than this fraction does not matter.
    max_games
        Without `games`, the most that a variant plays.
    panel
        Also play other pairs of players on other boards, to see whether the effect holds. A side
        named in `policies` keeps its policy.
    seed, policies, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Comparison
        `.pairings` has each variant's `difference` in win rate from `rules`, and its `verdict`.
        With `panel`, its `holds` is "yes", "no" or "unclear".

    Examples
    --------
    >>> compare("greece", {"turn_limit": 1}, games=100).pairings[0].verdict.value
    'lower'
    """
    base, *others = resolve(rules, variants, overrides or {})
    job = Job.of(base.rules, policies, seed)
    side, margin = side_of(base.rules, side), fraction("margin", margin)
    cap = whole_number("max_games", max_games, 1, MAX_GAMES)
    games = None if games is None else whole_number("games", games, 1, MAX_GAMES)
    tallies = [_Tally(job, side, other, games is None, len(others)) for other in others]
    with open_pool(workers, scheduler) as pool:
        playing = tallies
        for numbers in looks(cap) if games is None else [range(games)]:
            _play(pool, job, playing, numbers)
            playing = [t for t in playing if verdict(t.change(0), margin) == Verdict.INCONCLUSIVE]
            if not playing:
                break
        pairings = [tally.pairing(base, margin) for tally in tallies]
        if panel:
            # A comparison that was slow to settle leaves the panel less of their shared time.
            spent = job.cost * max(pairing.games for pairing in pairings)
            budget = max(BUDGET / 2, min(BUDGET, 2 * BUDGET - spent))
            limits: dict[str, Any] = {
                "margin": margin,
                "most_games": games or cap,
                "budget": budget,
            }
            panels = play_panel(pool, job, [o.rules for o in others], side, policies, **limits)
            pairings = [replace(p, panel=own) for p, own in zip(pairings, panels, strict=True)]
    return Comparison(job, side, base.name, pairings, margin, sequential=games is None)


def _play(pool: Pool, job: Job, tallies: Sequence["_Tally"], numbers: range) -> None:
    jobs = [job, *(tally.job for tally in tallies)]
    for before, *afters in pool.side_by_side(jobs, numbers):
        for tally, after in zip(tallies, afters, strict=True):
            tally.add(before, after)


class _Tally:
    """One variant against the base, as the games come in."""

    def __init__(self, base: Job, side: str, variant: Variant, sequential: bool, of: int) -> None:
        game = base.game
        self.variant, self.job = variant, base.under(variant.rules)
        self.side = game.side_index(side)
        self.identical = variant.rules == base.rules
        self.sequential, self.alpha = sequential, ALPHA / of
        self.groups = {
            "headline": measures.headline(game, side),
            "ledger": measures.ledger(game),
            "counts": measures.counts(game),
        }
        self.measures = [measure for group in self.groups.values() for measure in group]
        self.moments = Moments(
            [each.limits(base.rules, variant.rules) for each in self.measures], 2
        )
        self.flipped = 0
        self.examples: dict[tuple[int, int], int] = {}
        """The first game with each pair of different winners."""

    def add(self, before: Outcomes, after: Outcomes) -> None:
        self.moments.add(measures.read_all(self.measures, (before, after)))
        differ = np.flatnonzero(before["winner"] != after["winner"])
        self.flipped += len(differ)
        columns = (before["winner"], after["winner"], before["game"])
        for was, now, number in zip(*(column[differ].tolist() for column in columns), strict=True):
            self.examples.setdefault((was, now), number)

    def change(self, index: int) -> Estimate:
        games = self.moments.games
        if self.identical:
            # Identical rules have played identical games, and always will.
            exact = self.moments.contrast(index, (-1, 1)).value
            return Estimate(exact, exact, exact)
        if not self.measures[index].is_rate:
            return self.moments.contrast(index, (-1, 1), self._z)
        gained, lost = self.moments.flips(index, 0, 1)
        if self.sequential:
            return anytime_paired(gained, lost, games, self.alpha)
        return paired_rates(gained, lost, games, self._z)

    def pairing(self, base: Variant, margin: float) -> Pairing:
        groups = [name for name, group in self.groups.items() for _ in group]
        shifts = [
            Shift(measure, group, self._level(index, 0), self._level(index, 1), self.change(index))
            for index, (measure, group) in enumerate(zip(self.measures, groups, strict=True))
        ]
        return Pairing(
            name=self.variant.name,
            rules=self.variant.rules,
            changes=self.variant.rules.changes(base.rules),
            games=self.moments.games,
            shifts=shifts,
            verdict=verdict(shifts[0].difference, margin),
            flipped=self.flipped,
            unpaired_games=self._unpaired_games(),
            flip=self._flip(base, shifts[0].difference.value),
        )

    @property
    def _z(self) -> float:
        games = self.moments.games
        return anytime_z(games, self.alpha) if self.sequential else joint_z(1, self.alpha)

    def _level(self, index: int, variant: int) -> Estimate:
        games = self.moments.games
        z = anytime_z(games) if self.sequential else joint_z(1)
        if self.measures[index].is_rate:
            return wilson(self.moments.sums[index, variant], games, z)
        return self.moments.contrast(index, np.eye(2)[variant], z)

    def _unpaired_games(self) -> int | None:
        """The games a variant that separate dice would need for the same standard error."""
        games = self.moments.games
        gained, lost = self.moments.flips(0, 0, 1)
        paired = (gained + lost) / games - ((gained - lost) / games) ** 2
        rates = self.moments.sums[0] / games
        return round(games * float(rates @ (1 - rates)) / paired) if paired > 0 else None

    def _flip(self, base: Variant, difference: float) -> Flip | None:
        """A flipped game: if there is one, from side to side and the way that most went."""
        if not self.examples:
            return None
        game = self.job.game
        winners = (*game.sides, UNDECIDED_LABEL)
        gainer = self.side if difference >= 0 else 1 - self.side
        was, now = min(self.examples, key=lambda pair: (max(pair), pair[1] != gainer))
        number = self.examples[was, now]
        spelt = (job_arguments(self.job.under(each.rules)) for each in (base, self.variant))
        commands = (command("replay", *words, "--game", number) if words else "" for words in spelt)
        return Flip(number, winners[was], winners[now], *commands)
