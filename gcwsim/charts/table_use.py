"""A combat table in play: how often each column is used, and its results beside their odds."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from gcwsim.charts.style import INK, PALE, SIDE_COLOURS, Chart, as_percent, new_chart, styled
from gcwsim.kit.protocol import Game
from gcwsim.stats.figures import percent

COLUMNS_A_ROW = 8
USE_HEIGHT, RESULT_HEIGHT = 1.0, 0.21


@styled
def table_use_chart(
    results: pd.DataFrame, columns: pd.DataFrame, game: Game, title: str, exact_label: str
) -> Chart:
    """`results` and `columns` are one table's rows of the two frames of `TableUse`."""
    labels, codes = list(columns["column"]), list(dict.fromkeys(results["result"]))
    rolls, rows = int(columns["rolls"].sum()), -(-len(labels) // COLUMNS_A_ROW)
    busiest = columns.loc[columns["rolls"].idxmax()]
    alt = f"For each column of the {title}, its share of the rolls, and each result's exact chance "
    alt += f"beside its observed share. The {busiest['column']} column takes "
    alt += f"{percent(busiest['share'], 0)}."
    heights = [USE_HEIGHT, 0.3 + RESULT_HEIGHT * len(codes)] * rows
    chart = new_chart(f"{title} in play: {rolls:,} rolls", alt, min(60, 1.3 + sum(heights) * 1.1))
    width = min(len(labels), COLUMNS_A_ROW)
    panels = chart.subplots(2 * rows, width, height_ratios=heights, sharey="row", squeeze=False)
    widest = min(1.0, float(results[["exact", "observed"]].max().max())) * 1.15
    for index in range(rows * width):
        use, spread = panels[2 * (index // width) :][:2, index % width]
        if index >= len(labels):
            use.set_visible(False)
            spread.set_visible(False)
            continue
        _draw_use(use, columns.iloc[index], game, rolls, float(columns["share"].max()))
        _draw_spread(spread, results[results["column"] == labels[index]], codes, widest)
    for use in panels[::2, 0]:
        use.set_ylabel("share\nof rolls")
    keys = [
        *(
            Patch(color=c, label=f"{n} rolls")
            for c, n in zip(SIDE_COLOURS, game.side_names, strict=True)
        ),
        Patch(color=PALE, label=exact_label),
        Line2D([], [], color=INK, marker="o", markersize=4, label="observed, 95% interval"),
    ]
    panels[-1, width // 2 if rows == 1 else 0].set_xlabel("share of the column's rolls")
    chart.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return chart


def _draw_use(axes: Any, column: pd.Series, game: Game, rolls: int, tallest: float) -> None:
    shares = [column[side] / max(1, rolls) for side in game.sides]
    axes.bar(0, shares, 0.5, [0, shares[0]], color=SIDE_COLOURS)
    axes.vlines(0, column["low"], column["high"] if rolls else 0, color=INK)
    text = percent(column["share"]) if column["rolls"] else "unused"
    axes.annotate(text, (0, column["share"]), (0, 3), textcoords="offset points", ha="center")
    axes.set_title(str(column["column"]), loc="center", fontweight="bold")
    axes.set(xlim=(-0.6, 0.6), xticks=[], yticks=[], ylim=(0, 1.35 * tallest or 1))
    axes.spines["left"].set_visible(False)


def _draw_spread(axes: Any, results: pd.DataFrame, codes: list[str], widest: float) -> None:
    rows = np.array([codes.index(result) for result in results["result"]])
    axes.barh(rows, results["exact"], 0.8, color=PALE)
    if results["observed"].notna().any():
        axes.hlines(rows, results["low"], results["high"], color=INK, linewidth=1.2)
        axes.scatter(results["observed"], rows, color=INK, s=14, zorder=3)
    axes.set_yticks(range(len(codes)), [code[:24] for code in codes])
    axes.set(ylim=(len(codes) - 0.4, -0.6), xlim=(0, widest))
    axes.set_xticks([0, 0.5 if widest > 0.55 else 0.25 if widest > 0.28 else 0.1])
    axes.tick_params(axis="y", length=0)
    axes.tick_params(axis="x", labelsize=8.5)
    as_percent(axes.xaxis)
