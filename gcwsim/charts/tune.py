"""The chart of a tuning: each option's confirmed win rate, against the target."""

import textwrap

import pandas as pd

from gcwsim.charts.style import GREY, INK, PALE, Chart, as_percent, interval_rows, new_chart, styled
from gcwsim.stats.figures import percent


@styled
def tuning_chart(
    frame: pd.DataFrame, target: float, tolerance: float, rate: str, alt: str
) -> Chart:
    lines = max(2, frame["edit_count"].max() + 1)
    height = 1.3 + len(frame) * (0.1 + 0.16 * lines)
    chart = new_chart(f"Edits that move the {rate} towards {percent(target)}", alt, height)
    axes = chart.subplots()
    axes.axvspan(target - tolerance, target + tolerance, color=PALE, linewidth=0)
    axes.axvline(target, color=GREY, linewidth=0.8)
    colours = [INK if reached else GREY for reached in frame["reached"]]
    rates, lows, highs = (frame[f"win_rate{end}"] for end in ("", "_low", "_high"))
    interval_rows(axes, list(frame["option"]), rates, lows, highs, colours)
    labels = [
        "\n".join([row.option, *(textwrap.shorten(edit, 56) for edit in row.edits.split("; "))])
        for row in frame.itertuples()
    ]
    axes.set_yticks(range(len(frame)), labels, fontsize=8.5)
    as_percent(axes.xaxis)
    axes.set_xlabel(f"{frame['games'].iloc[0]:,} fresh games each. Shaded: the tolerance.")
    return chart
