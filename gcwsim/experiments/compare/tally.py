"""One variant against the base, as the games come in."""

import numpy as np

from gcwsim.experiments.compare.batch import Counts, measure_groups
from gcwsim.experiments.compare.result import Flip, Pairing, Shift
from gcwsim.experiments.compare.variants import Variant
from gcwsim.experiments.shared.command_line import job_arguments
from gcwsim.rules.carry import aligned
from gcwsim.runs.columns import UNDECIDED_LABEL
from gcwsim.runs.job import Job, by_side
from gcwsim.runs.reduced import LuckJudge
from gcwsim.shell import command
from gcwsim.stats.corrections import ALPHA, joint_z
from gcwsim.stats.intervals import CHANGE_OF_RATE, Estimate, wilson
from gcwsim.stats.paired import Moments, paired_rates
from gcwsim.stats.precision import without_luck
from gcwsim.stats.sequential import anytime_paired, anytime_z, verdict

LEAST_FLIPS_WITHOUT_LUCK = 50
"""Wins less luck have no exact test, and the normal curve needs this many flipped games."""


class Tally:
    def __init__(self, base: Job, side: str, variant: Variant, sequential: bool, of: int) -> None:
        self.variant, self.base, self.job = variant, base, base.under(variant.rules)
        if variant.policies:
            own = {policy.side: policy for policy in base.policies} | by_side(
                base.game, variant.policies
            )
            self.job = Job.of(variant.rules, own, base.seed)
        self.has_own_players = self.job.policies != base.policies
        self.side = base.game.side_index(side)
        self.identical = (
            aligned(variant.rules, base.rules) == base.rules and not self.has_own_players
        )
        self.sequential, self.alpha = sequential, ALPHA / of
        self.groups = measure_groups(base, self.job, side)
        self.measures = [measure for group in self.groups.values() for measure in group]
        self.moments = Moments(
            [each.limits(base.rules, variant.rules) for each in self.measures], 2
        )
        self.flipped, self.changed, self.less_luck = 0, 0, np.zeros(2)
        self.judge: LuckJudge | None = None
        """Of the variant's luck, once it has one of its own."""
        self.examples: dict[tuple[int, int], int] = {}

    def add(self, counts: Counts) -> None:
        self.moments.absorb(counts.moments)
        self.flipped += counts.flipped
        self.changed += counts.changed
        self.less_luck += counts.less_luck
        self.examples = counts.examples | self.examples

    def change(self, index: int) -> Estimate:
        games = self.moments.games
        if self.identical:
            # Identical rules have played identical games, and always will.
            exact = self.moments.contrast(index, (-1, 1)).value
            return Estimate(exact, exact, exact)
        if not self.measures[index].is_rate:
            return self.moments.effect(index, (-1, 1), self._z)
        gained, lost = self.moments.flips(index, 0, 1)
        if self.sequential:
            return anytime_paired(gained, lost, games, self.alpha)
        plain, (total, squares) = paired_rates(gained, lost, games, self._z), self.less_luck
        if index or not squares or gained + lost < LEAST_FLIPS_WITHOUT_LUCK:
            return plain
        return without_luck(plain, total, squares, games, CHANGE_OF_RATE, self._z)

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
            changed=self.changed,
            unpaired_games=self._unpaired_games(),
            flip=self._flip(shifts[0].difference.value),
            policies=self.job.policies if self.has_own_players else (),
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

    def _flip(self, difference: float) -> Flip | None:
        """A flipped game: if there is one, from side to side and the way that most went."""
        if not self.examples:
            return None
        game = self.job.game
        winners = (*game.sides, UNDECIDED_LABEL)
        gainer = self.side if difference >= 0 else 1 - self.side
        was, now = min(
            self.examples, key=lambda pair: (max(pair), pair[1] != gainer, self.examples[pair])
        )
        number = self.examples[was, now]
        spelt = map(job_arguments, (self.base, self.job))
        commands = (command("replay", *words, "--game", number) if words else "" for words in spelt)
        return Flip(number, winners[was], winners[now], *commands)
