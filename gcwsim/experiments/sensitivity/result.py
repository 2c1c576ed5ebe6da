"""The assumptions, ranked by how far they move the win rate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from gcwsim.analysis.records import LOW_HIGH, Column, Records, with_sorted_labels
from gcwsim.analysis.result import Chart, Frame, Listing
from gcwsim.experiments.shared.experiment import Experiment, signed
from gcwsim.experiments.shared.settings import Flips, direction, understated
from gcwsim.stats.corrections import clear_of_zero
from gcwsim.stats.figures import counted, percent
from gcwsim.stats.intervals import RATE, Estimate, mean_of

DUMMY = "dummy (new dice)"
MOST_ALONE = 12
QUANTILES = {"least": 0, "p5": 0.05, "median": 0.5, "p95": 0.95, "most": 1}


class Effect(NamedTuple):
    name: str
    span: str
    why: str
    size: Estimate
    """The mean change of the win rate over a step, whatever its sign: Morris's mu*."""
    change: Estimate
    """The mean change, for a step from the earlier value of `span` towards the later."""
    sigma: float
    """How much that change differs from path to path."""
    question: str = ""
    """Its plain name."""


class Alone(NamedTuple):
    """The rules as they stand, and each factor changed by itself on the same dice."""

    win_rate: Estimate
    changes: Mapping[str, Mapping[str, Estimate]]
    """By factor and value."""
    games_each: int
    games: int
    flips: Mapping[tuple[str, str], Flips]
    """Behind each of `changes`."""

    @property
    def clear(self) -> list[tuple[str, str, Estimate]]:
        """The changes that are beyond chance, the largest first, each with its factor and value."""
        tried = [(name, *entry) for name, own in self.changes.items() for entry in own.items()]
        clear = compress(tried, clear_of_zero([change for _, _, change in tried]))
        return sorted(clear, key=lambda entry: -abs(entry[2].value))


class Share(NamedTuple):
    """Sobol's indices: a share of the win rate's variance."""

    name: str
    alone: Estimate
    total: Estimate


@dataclass(frozen=True, eq=False, repr=False)
class Sensitivity(Experiment):
    name = "sensitivity"

    effects: Sequence[Effect]
    """The largest first, the dummy among them."""
    held: Mapping[str, str]
    """The assumptions that were not varied, and why."""
    rates: np.ndarray
    """The win rate of each rule set tried, by path and step."""
    games_each: int
    alone: Alone
    shares: Sequence[Share]
    sobol_games: int

    @property
    def games(self) -> int:
        return int(self.rates.size) * self.games_each + self.alone.games + self.sobol_games

    @property
    def baseline(self) -> Estimate:
        """The win rate under the rules as they stand."""
        return self.alone.win_rate

    @property
    def noise_floor(self) -> Estimate:
        return next(effect.size for effect in self.effects if effect.name == DUMMY)

    @property
    def ranking(self) -> list[str]:
        return [effect.name for effect in self.effects if effect.name != DUMMY]

    @property
    def spread(self) -> dict[str, float]:
        """Quantiles of the win rate over the rule sets tried."""
        return {name: float(np.quantile(self.rates, share)) for name, share in QUANTILES.items()}

    @property
    def dice_spread(self) -> str:
        """How wide `spread` would be if no assumption mattered: each rule set has few games."""
        from scipy.stats import binom

        wins = binom.ppf([QUANTILES["p5"], QUANTILES["p95"]], self.games_each, self.rates.mean())
        low, high = wins / self.games_each
        return (
            f"Each played only {self.games_each:,} games, so chance alone would have spread them "
            f"from {percent(low, 0)} to {percent(high, 0)}."
        )

    @property
    def mean(self) -> Estimate:
        """The win rate over all the assumptions. Only whole paths are independent."""
        return mean_of(self.rates.mean(axis=1), len(self.rates) * self.games_each, RATE)

    def verdict(self, effect: Effect) -> str:
        if effect.name == DUMMY:
            return "noise floor"
        if not effect.size.value:
            moved = any(change.value for change in self.alone.changes[effect.name].values())
            return "unclear" if moved else "no effect seen"
        steady, floor = direction(effect.change), self.noise_floor
        if effect.size.low > floor.value or (steady and effect.size.value > floor.high):
            return "matters"
        return "unclear" if steady or effect.size.value > floor.high else "within noise"

    @property
    def _records(self) -> Records:
        columns = [
            Column("", _titled, "question"),
            Column("factor", lambda effect: effect.name, is_label=True),
            Column("range", lambda effect: effect.span, "answers tried"),
            Column("effect", lambda effect: effect.size, "size", _size, ends=LOW_HIGH),
            Column("change", None, "direction", lambda change: signed(change, 100, 1)),
            Column("sigma"),
            Column("verdict", self.verdict, "verdict", is_label=True),
            Column("question"),
            Column("why", framed=""),
            Column("alone", lambda effect: self.alone.changes.get(effect.name), framed=""),
        ]
        return Records(self.effects, columns)

    @cached_property
    def frame(self) -> Frame:
        """A row for each factor, in rank order."""
        frame = with_sorted_labels(self._records.frame)
        for index in ("alone", "total") if self.shares else ():
            values = {share.name: getattr(share, index).value for share in self.shares}
            frame[f"sobol_{index}"] = frame["factor"].astype(str).map(values)
        return frame

    @property
    def summary(self) -> str:
        named = {effect.name: effect.question for effect in self.effects}
        leaders = [effect for effect in self.effects if self.verdict(effect) == "matters"][:3]
        lines = [
            f"As it stands, the {self.job.game.side_name(self.side)} wins "
            f"{self.baseline.percent()} of {self.alone.games_each:,} games of "
            f"{self.job.rules.name}. We varied {counted(len(self.ranking), 'assumption')}, in "
            f"{self.games:,} games. "
            + (
                "Look these up first, because they move the win rate most:"
                if leaders
                else "None moves the win rate clearly more than chance does, in so few games."
            ),
            *(f"{number}. {_titled(effect)}" for number, effect in enumerate(leaders, 1)),
        ]
        for name, value, change in self.alone.clear[:1]:
            lines.append(
                f"If only one guess is wrong, this one does most: {named[name]} With “{value}”, "
                f"the win rate changes by {change.points()}."
            )
        trials = list(self.alone.flips.items())
        for index in understated([flips for _, flips in trials])[:1]:
            (name, value), flips = trials[index]
            lines.append(
                f"This one does most to the share of undecided games: {named[name]} "
                f"With “{value}”, {flips.others_in_words(self.game, self.side)}."
            )
        return "\n".join(lines)

    def listings(self) -> list[Listing]:
        named = {effect.name: _titled(effect) for effect in self.effects}
        note = (
            "In percentage points of win rate. Each assumption was changed "
            f"{len(self.rates)} times, with all the others set at random. A change flips a switch, "
            "or crosses half to two thirds of a range. The size ignores which way the win rate "
            "moves; the direction is for a change towards the later answer. Nine in ten of the "
            f"{self.rates.size:,} rule sets tried gave a win rate from "
            f"{percent(self.spread['p5'], 0)} to {percent(self.spread['p95'], 0)}. "
            f"{self.dice_spread}"
        )
        shares = [[named[s.name], s.alone.percent(), s.total.percent()] for s in self.shares]
        headings = ["question", "alone", "with others"]
        sobol = (
            f"These are Sobol's indices, from {self.sobol_games:,} games, with every other "
            "assumption as it stands."
        )
        singly = [
            [named[name], value, signed(change, 100, 1)]
            for name, value, change in self.alone.clear[:MOST_ALONE]
        ]
        paired = (
            f"The largest clear changes in the {self.win_rate_name}, in percentage points, from "
            f"{self.alone.games_each:,} games each on the same dice."
        )
        listings = [
            self._records.listing("Every assumption", note),
            Listing(
                "If only this guess is wrong", ["question", "answer", "change"], singly, paired
            ),
            Listing("Each one's share of the spread in win rate", headings, shares, sobol),
            Listing("Not varied", ["assumption", "because"], list(self.held.items())),
        ]
        return [listing for listing in listings if listing.rows]

    def plot(self) -> Chart:
        from gcwsim.charts.assumptions import ranking_chart

        side = self.job.game.side_name(self.side)
        return ranking_chart(self.frame, self.noise_floor, side, self.games, self.summary)

    def charts(self) -> dict[str, Chart]:
        from gcwsim.charts.assumptions import spread_chart

        side = self.job.game.side_name(self.side)
        spread = spread_chart(
            self.rates.ravel(), self.baseline, side, self.games_each, self.summary
        )
        return super().charts() | {"sensitivity-spread": spread}

    def json_fields(self) -> dict[str, Any]:
        factors = [each for each in self._records.to_json() if each["factor"] != DUMMY]
        return self.setting() | {
            "games": self.games,
            "paths": len(self.rates),
            "games_each": self.games_each,
            "win_rate": self.baseline,
            "win_rate_games": self.alone.games_each,
            "mean_win_rate": self.mean,
            "spread": self.spread,
            "noise_floor": self.noise_floor,
            "factors": factors,
            "sobol": [{"factor": s.name, "alone": s.alone, "total": s.total} for s in self.shares],
            "sobol_games": self.sobol_games,
            "not_varied": self.held,
        }


def _titled(effect: Effect) -> str:
    """Its question, and the key that takes the answer if it has one."""
    is_key = effect.name != effect.question and " " not in effect.name
    return f"{effect.question} ({effect.name})" if is_key else effect.question


def _size(size: Estimate) -> str:
    return f"{100 * size.value:.1f} ({100 * size.low:.1f} to {100 * size.high:.1f})"
