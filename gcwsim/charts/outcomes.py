"""Charts of who wins, when, and where the points come from."""

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from gcwsim.charts.style import (
    GREY,
    INK,
    SIDE_COLOURS,
    Chart,
    as_percent,
    new_chart,
    styled,
    whole_ticks,
)
from gcwsim.kit.protocol import Game
from gcwsim.stats.figures import percent

WINNER_COLOURS = (*SIDE_COLOURS, GREY)
MOST_BARS = 60


def winner_names(game: Game) -> list[str]:
    return [*(f"{name} wins" for name in game.side_names), "Undecided"]


def _error_bars(frame: pd.DataFrame) -> list[pd.Series]:
    return [frame["value"] - frame["low"], frame["high"] - frame["value"]]


@styled
def outcomes_chart(rates: pd.DataFrame, lengths: pd.DataFrame, game: Game, alt: str) -> Chart:
    """`rates` has a row for each winner, and `lengths` the games by winner and length."""
    games = int(lengths["games"].sum())
    chart = new_chart(f"Who wins, and when: {games:,} games", alt, 3.3)
    left, right = chart.subplots(1, 2, width_ratios=(2, 3))
    names = winner_names(game)
    error = _error_bars(rates)
    bars = left.barh(names, rates["value"], 0.6, color=WINNER_COLOURS, xerr=error, ecolor=INK)
    left.bar_label(bars, [percent(rate) for rate in rates["value"]], padding=4)
    left.invert_yaxis()
    left.set(xlim=(0, min(1.3, rates["high"].max() * 1.4)), xlabel="share of games (95% interval)")
    ticks = MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]).tick_values(0, rates["high"].max())
    left.set_xticks([tick for tick in ticks if tick <= 1])
    left.tick_params(axis="y", length=0)
    as_percent(left.xaxis)

    step = -(-int(lengths["length"].max()) // MOST_BARS)
    bins = (lengths["length"] - 1) // step * step + (step + 1) / 2
    shares = lengths.groupby([bins, "winner"], observed=False)["games"].sum().unstack() / games
    bottom = np.zeros(len(shares))
    for name, colour, winner in zip(names, WINNER_COLOURS, shares, strict=True):
        right.bar(shares.index, shares[winner], 0.9 * step, bottom, color=colour, label=name)
        bottom = bottom + shares[winner].to_numpy()
    right.set(xlabel="turn on which the game ends", ylabel="share of games", xlim=(0, None))
    right.set_ylim(0, 1.05 * bottom.max())
    whole_ticks(right.xaxis)
    as_percent(right.yaxis)
    right.grid(axis="y")
    return chart


@styled
def ledger_chart(frame: pd.DataFrame, game: Game) -> Chart:
    """From the rows of a game-feel frame whose measure begins `points_from_`."""
    ledger = frame[frame["measure"].str.startswith("points_from_")].copy()
    ledger["source"] = (
        ledger["measure"].astype(str).str.removeprefix("points_from_").map(game.words)
    )
    used = ledger.groupby("source")["value"].transform(lambda means: means.abs().max() > 0)
    ledger = ledger[used.astype(bool)]
    order = list(ledger.groupby("source")["value"].sum().sort_values(ascending=False).index)
    sides = [ledger[ledger["side"] == s].set_index("source").loc[order] for s in game.sides]
    alt = " ".join(
        f"The {name}'s largest gain is “{side['value'].idxmax()}”, and its largest loss is "
        f"“{side['value'].idxmin()}”."
        for name, side in zip(game.side_names, sides, strict=True)
        if order
    )
    title = f"Where each side's {game.score_name} comes from, and where it goes"
    chart = new_chart(title, f"Bars of mean points by source. {alt}", 1.4 + 0.24 * len(order))
    panels = chart.subplots(1, 2, sharex=True, sharey=True)
    for axes, side, name, colour in zip(panels, sides, game.side_names, SIDE_COLOURS, strict=True):
        error = _error_bars(side)
        bars = axes.barh(order, side["value"], 0.7, color=colour, xerr=error, ecolor=INK)
        figures = [f"{mean:+.1f}" if round(mean, 1) else "" for mean in side["value"]]
        axes.bar_label(bars, figures, padding=3, size=8.5)
        axes.axvline(0, color=GREY, linewidth=0.8)
        axes.set(title=name, xlabel=f"{game.score_name} a game (95% interval)")
        axes.margins(x=0.25)
        axes.tick_params(axis="y", length=0)
    panels[0].invert_yaxis()
    return chart
