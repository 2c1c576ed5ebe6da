"""Charts of a forced design: its win rates and effects, score paths, and single rolls."""

import numpy as np
import pandas as pd

from gcwsim.charts.style import (
    FAVOURS,
    GREY,
    INK,
    SERIES,
    Chart,
    as_percent,
    interval_rows,
    new_chart,
    styled,
)
from gcwsim.stats.figures import percent, span

LEAST_SCALE = 0.05


@styled
def design_chart(
    crossed: pd.DataFrame, main: pd.DataFrame, side: int, favoured: str, title: str, alt: str
) -> Chart:
    """The win rate in each combination, beside the main effects. `favoured` names side 0."""
    chart = new_chart(title, alt, height=max(3.6, 1.2 + 0.27 * len(main)), width=9)
    grid, effects = chart.subplots(1, 2, width_ratios=(1.15, 1))
    rows, columns = (list(dict.fromkeys(crossed[name])) for name in ("row", "column"))
    away = (crossed["mean"] - crossed["mean"].mean()).to_numpy() * (1 - 2 * side)
    shades = (away / max(LEAST_SCALE, np.abs(away).max())).reshape(len(rows), len(columns))
    grid.pcolormesh(shades, cmap=FAVOURS, vmin=-1, vmax=1, edgecolors="white", linewidth=2)
    for (y, x), arm in zip(np.ndindex(shades.shape), crossed.itertuples(), strict=True):
        look = {"ha": "center", "color": "white" if abs(shades[y, x]) > 0.7 else INK}
        grid.text(x + 0.5, y + 0.48, percent(arm.mean), fontsize=11, fontweight="bold", **look)
        interval = span(arm.mean_low, arm.mean_high, 1)
        grid.text(x + 0.5, y + 0.56, interval, va="top", fontsize=7.5, **look)
    grid.set_xticks(np.arange(len(columns)) + 0.5, columns)
    grid.set_yticks(np.arange(len(rows)) + 0.5, rows)
    grid.invert_yaxis()
    grid.tick_params(length=0)
    grid.spines[:].set_visible(False)
    grid.set_title(crossed["factor"].iloc[0].replace(" × ", " and ").capitalize())
    grid.set_xlabel(f"{crossed['games'].iloc[0]:,} games each. Bluer is better for the {favoured}.")
    labels = [f"{term.factor}: {term.level}" for term in main.itertuples()]
    colours = [INK if clear else GREY for clear in main["clear"]]
    effects.axvline(0, color=GREY, linewidth=0.8)
    changes, lows, highs = (100 * main[c] for c in ("effect", "low", "high"))
    interval_rows(effects, labels, changes, lows, highs, colours)
    effects.set_title("Each by itself (grey: could be chance)")
    effects.set_xlabel("Percentage points above the average")
    return chart


@styled
def paths_chart(paths: pd.DataFrame, score: str) -> Chart:
    """The mean score by turn under each level, above the share of games still running."""
    factors = list(paths.groupby("factor", observed=True))
    last = paths[paths["turn"] == paths["turn"].max()]
    ends = ", ".join(f"{row.mean:.0f} under {row.level}" for row in last.itertuples())
    title = f"Mean {score} under each forced result"
    chart = new_chart(title, f"{title}. It ends at {ends}.", height=4.2, width=9)
    panels = chart.subplots(
        2, len(factors), sharex=True, sharey="row", height_ratios=(3, 1), squeeze=False
    )
    for (top, bottom), (factor, levels) in zip(panels.T, factors, strict=True):
        for index, (level, path) in enumerate(levels.groupby("level", observed=True)):
            colour = SERIES[index % len(SERIES)]
            top.plot(path["turn"], path["mean"], color=colour, linewidth=1.8, label=level)
            band = (path["turn"], path["mean_low"], path["mean_high"])
            top.fill_between(*band, color=colour, alpha=0.25, linewidth=0)
            bottom.plot(path["turn"], path["running"], color=colour, linewidth=1.2)
        top.set_title(str(factor).capitalize(), pad=20)
        close = {"handlelength": 0.8, "handletextpad": 0.4, "columnspacing": 0.8, "borderpad": 0}
        top.legend(loc="lower left", bbox_to_anchor=(-0.02, 0.99), ncols=3, fontsize=8, **close)
        top.grid(axis="y")
        bottom.set(xlabel="Turn", ylim=(0, 1.05))
        as_percent(bottom.yaxis)
    panels[0, 0].set_ylabel(score)
    panels[1, 0].set_ylabel("Games still\nrunning")
    note = (
        f"{paths['games'].iloc[0]:,} games each; 95% bands. A finished game keeps its last score."
    )
    chart.supxlabel(note, x=0.01, ha="left", fontsize=8, color=GREY)
    return chart


@styled
def rolls_chart(rolls: pd.DataFrame, table: str, rate: str) -> Chart:
    """A panel for each column: the sway of each row, by stage."""
    stages = list(rolls["stage"].cat.categories)
    columns = list(rolls.groupby("column", observed=True))
    clear = rolls[rolls["clear"]].sort_values("sway", key=abs, ascending=False).head(3)
    found = "; ".join(f"{c.result}, {c.stage}, {100 * c.sway:+.1f}" for c in clear.itertuples())
    alt = (
        f"The largest effects, in percentage points: {found}."
        if found
        else f"No single roll on the {table} has a clear effect on the {rate}."
    )
    chart = new_chart(f"What a single roll on the {table} does to the {rate}", alt, 3.8, 9)
    panels = chart.subplots(1, len(columns), sharey=True, squeeze=False)[0]
    for axes, (column, cells) in zip(panels, columns, strict=True):
        lines = list(cells.groupby(["row", "result"], observed=True))
        axes.axhline(0, color=GREY, linewidth=0.8)
        for index, ((row, result), cell) in enumerate(lines):
            places = np.arange(len(stages)) + 0.6 * ((index + 0.5) / len(lines) - 0.5)
            colour = SERIES[index % len(SERIES)]
            axes.vlines(places, 100 * cell["low"], 100 * cell["high"], color=colour, linewidth=2)
            axes.scatter(places, 100 * cell["sway"], color=colour, s=22, label=f"{row}: {result}")
        axes.set_xticks(range(len(stages)), [stage.replace(" ", "\n") for stage in stages])
        axes.set_title(str(column).capitalize())
        axes.grid(axis="y")
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), fontsize=8.5)
    panels[0].set_ylabel("Percentage points above average")
    note = f"{rolls['games'].iloc[0]:,} games left to the dice; 95% intervals."
    chart.supxlabel(note, x=0.01, ha="left", fontsize=8, color=GREY)
    return chart
