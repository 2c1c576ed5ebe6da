"""The learning curve of a training."""

from collections.abc import Sequence

import pandas as pd

from gcwsim.charts.style import SIDE_COLOURS, Chart, as_percent, new_chart, styled


@styled
def learning_chart(
    frame: pd.DataFrame, sides: Sequence[str], rivals: str, games: int, alt: str
) -> Chart:
    chart = new_chart(f"Each side's score against {rivals}, as it learns", alt)
    axes = chart.subplots()
    curves = (rows for _, rows in frame.groupby("side", sort=False))
    for rows, name, colour in zip(curves, sides, SIDE_COLOURS, strict=True):
        axes.fill_between(rows["games"], rows["low"], rows["high"], color=colour, alpha=0.15, lw=0)
        axes.plot(rows["games"], rows["score"], color=colour, marker="o", markersize=4, label=name)
    as_percent(axes.yaxis)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set_xlabel(f"Games learned from. Shaded: 95% intervals, from {games:,} games a dot.")
    axes.grid(axis="y")
    axes.legend()
    return chart
