"""Charts of how far results depend on the assumptions."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from gcwsim.charts.style import (
    GREY,
    INK,
    PALE,
    SERIES,
    Chart,
    as_percent,
    interval_rows,
    new_chart,
    styled,
)
from gcwsim.stats.intervals import Estimate

STRONG = SERIES[4]
OUTCOME_COLOURS = {"holds": SERIES[0], "unclear": GREY, "flips": SERIES[1]}


@styled
def ranking_chart(frame: pd.DataFrame, floor: Estimate, side: str, games: int, alt: str) -> Chart:
    title = f"How far each guess moves the {side}'s win rate"
    chart = new_chart(title, alt, 1.7 + 0.21 * len(frame), 9)
    axes = chart.subplots()
    colours = [STRONG if verdict == "matters" else GREY for verdict in frame["verdict"]]
    values, lows, highs = (100 * frame[column] for column in ("effect", "low", "high"))
    interval_rows(axes, frame["question"], values, lows, highs, colours, wrap=80)
    axes.axvspan(0, 100 * floor.value, color=PALE, zorder=0, label="what chance alone does")
    axes.plot([], [], "o-", color=STRONG, label="clearly matters")
    axes.set_xlim(0, max(1, 105 * frame["high"].max()))
    axes.set_xlabel(f"percentage points ({games:,} games; 95% intervals)")
    chart.legend(loc="outside lower right", ncols=2)
    return chart


@styled
def spread_chart(rates: np.ndarray, baseline: Estimate, side: str, each: int, alt: str) -> Chart:
    chart = new_chart(f"The {side}'s win rate, over all that is assumed", alt, 3)
    axes = chart.subplots()
    axes.hist(rates, bins=20, range=(0, 1), color=STRONG, edgecolor="white")
    axes.axvline(baseline.value, color=INK, ls="--", label=f"as it stands: {baseline.percent()}")
    axes.set(xlabel=f"win rate in {each:,} games", ylabel="rule sets tried", xlim=(-0.01, 1.01))
    as_percent(axes.xaxis)
    chart.legend(loc="outside lower right")
    return chart


@styled
def robust_chart(frame: pd.DataFrame, as_given: Mapping[str, float], side: str, alt: str) -> Chart:
    """For each variant, its difference in every sampled setting, from the lowest to the highest."""
    title = f"The change in the {side}'s win rate, under other assumptions and players"
    chart = new_chart(title, alt, 1.2 + 2.3 * len(as_given))
    panels = chart.subplots(len(as_given), squeeze=False)[:, 0]
    for axes, (variant, difference) in zip(panels, as_given.items(), strict=True):
        rows = frame[frame["variant"] == variant].sort_values("difference", ignore_index=True)
        for outcome, colour in OUTCOME_COLOURS.items():
            part = rows[rows["outcome"] == outcome]
            axes.vlines(part.index + 1, 100 * part["low"], 100 * part["high"], color=colour, lw=1)
            axes.scatter(
                part.index + 1, 100 * part["difference"], color=colour, s=12, label=outcome
            )
        axes.axhline(0, color=GREY, linewidth=0.8)
        axes.axhline(100 * difference, color=INK, linestyle="--", linewidth=1, label="as it stands")
        axes.set(title=variant, ylabel="percentage points")
    each = frame["games"].iloc[0]
    panels[-1].set_xlabel(f"sampled settings, in order, with 95% intervals ({each:,} games each)")
    chart.legend(*panels[0].get_legend_handles_labels(), loc="outside lower right", ncols=4)
    return chart
