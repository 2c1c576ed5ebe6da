"""Tables drawn as printed, coloured by how often each cell comes up and by its sway."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import Colormap

from gcwsim.charts.style import (
    AMOUNT,
    FAVOURS,
    GREY,
    INK,
    WIDTH,
    Chart,
    interval_rows,
    new_chart,
    styled,
)
from gcwsim.kit.protocol import Game
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import shortened

MOST_LABELLED_CELLS = 400
LEAST_SWAY_SCALE = 0.01
ROW_INCHES, COLUMN_INCHES, LIST_INCHES = 0.4, 0.72, 3.0
LONGEST_SIDE = 30
WIDEST_SHOWN = 25
"""A sway known to no better than this many percentage points says nothing."""


@styled
def leverage_chart(cells: pd.DataFrame, grid: Grid, game: Game, side: str, title: str) -> Chart:
    """Two panels for each side that rolls on the table: side by side, if a page can hold them."""
    rollers = list(cells.groupby("roller", observed=True))
    is_list = len(grid.columns) == 1
    panel = LIST_INCHES if is_list else COLUMN_INCHES * len(grid.columns)
    across = 2 if 2 * panel <= WIDTH else 1
    down = 2 * len(rollers) // across
    width = min(LONGEST_SIDE, max(WIDTH, across * panel + 1.2))
    height = down * (0.7 + ROW_INCHES * (0.75 if is_list else 1) * len(grid.rows)) + 0.9
    chart = new_chart(title, _in_words(cells, game, side), min(LONGEST_SIDE, height), width)
    panels = chart.subplots(down, across, squeeze=False).reshape(-1, 2)
    # Rare cells have wild estimates, which must not set the scale or take a strong colour.
    scale = max(LEAST_SWAY_SCALE, np.max(cells["sway"][cells["clear"]].abs().to_numpy(), initial=0))
    towards_first = 1 if game.side_index(side) == 0 else -1
    joint = "  ·  " if is_list else "\n"
    for (left, right), (roller, rolled) in zip(panels, rollers, strict=True):
        rows = list(rolled.itertuples())
        often = [f"{_short(c.result, is_list)}{joint}{_frequency(c.per_game)}" for c in rows]
        sways = [f"{_short(c.result, is_list)}{joint}{_sway(c)}" for c in rows]
        amounts = rolled["per_game"] / (cells["per_game"].max() or 1)
        muted = rolled["sway"].where(rolled["clear"], 0) * towards_first / scale
        _draw(left, grid, amounts.to_numpy(), often, AMOUNT, 0, [False] * len(rows))
        _draw(right, grid, muted.to_numpy(), sways, FAVOURS, -1, list(rolled["clear"]))
        left.set_title(f"Rolled by the {game.side_name(str(roller))}: times a game")
        right.set_title(f"{game.side_name(side)} win rate, percentage points")
    note = (
        f"{cells['games'].iloc[0]:,} games; ± gives a 95% interval. Sway is against the column's "
        f"average, and coloured only where clear: blue helps the {game.side_names[0]}, "
        f"orange the {game.side_names[1]}."
    )
    chart.supxlabel(textwrap.fill(note, int(15 * width)), x=0.01, ha="left", fontsize=8, color=GREY)
    return chart


@styled
def edits_chart(edits: pd.DataFrame, rate: str) -> Chart:
    """What each edit really did, beside what its sway predicts."""
    labels = [
        f"{e.key.removeprefix('tables.')}: {e.before} → {e.after}" for e in edits.itertuples()
    ]
    found = zip(labels, edits["difference"], strict=True)
    alt = "; ".join(f"{label}, {difference.points()}" for label, difference in found)
    chart = new_chart("The strongest cells, really edited", alt, 1.5 + 0.4 * len(edits))
    axes = chart.subplots()
    axes.axvline(0, color=GREY, linewidth=0.8)
    interval_rows(axes, labels, *(100 * np.array(list(edits["difference"]))).T)
    axes.scatter([], [], color=INK, s=26, label=f"measured, {edits['games'].iloc[0]:,} games each")
    predicted = 100 * edits["predicted"]
    axes.scatter(predicted, range(len(edits)), marker="x", zorder=4, label="predicted by sway")
    axes.set_xlabel(f"Change in the {rate}, in percentage points")
    chart.legend(loc="outside lower center", ncols=2)
    return chart


def _draw(
    axes: Any,
    grid: Grid,
    shades: np.ndarray,
    texts: Sequence[str],
    colours: Colormap,
    least: int,
    bold: Sequence[bool],
) -> None:
    """Cells come column by column."""
    by_row = shades.reshape(len(grid.columns), len(grid.rows)).T
    axes.pcolormesh(by_row, cmap=colours, vmin=least, vmax=1, edgecolors="white", linewidth=1.5)
    axes.invert_yaxis()
    for index, text in enumerate(texts if len(texts) <= MOST_LABELLED_CELLS else ()):
        x, y = divmod(index, len(grid.rows))
        ink = "white" if abs(shades[index]) > 0.7 else INK
        look = {"color": ink, "fontsize": 7.5, "fontweight": "bold" if bold[index] else "normal"}
        axes.text(x + 0.5, y + 0.5, text, ha="center", va="center", in_layout=False, **look)
    axes.set_xticks(np.arange(len(grid.columns)) + 0.5, [_short(c, False) for c in grid.columns])
    axes.set_yticks(np.arange(len(grid.rows)) + 0.5, grid.rows)
    axes.tick_params(length=0, labeltop=len(grid.columns) > 1, labelbottom=False)
    axes.spines[:].set_visible(False)


def _short(text: str, roomy: bool) -> str:
    return shortened(text, 32 if roomy else 14)


def _frequency(per_game: float) -> str:
    if per_game < 0.001:
        return "<0.001" if per_game else "never"
    return f"{per_game:.2f}" if per_game >= 0.1 else f"{per_game:.3f}"


def _sway(cell: Any) -> str:
    if not cell.visits:
        return "never"
    half = 100 * max(cell.high - cell.sway, cell.sway - cell.low)
    if half > WIDEST_SHOWN:
        return "too rare"
    digits = int(half < 5 and abs(cell.sway) < 0.1)
    return f"{100 * cell.sway:+z.{digits}f}±{half:.{digits if half >= 0.5 else 1}f}"


def _in_words(cells: pd.DataFrame, game: Game, side: str) -> str:
    clear = cells[cells["clear"]].sort_values("sway", key=abs, ascending=False).head(3)
    place = "column {0.column}, roll {0.row}" if cells["column"].nunique() > 1 else "roll {0.row}"
    named = "; ".join(
        f"{c.result} at {place.format(c)}, {100 * c.sway:+.1f} percentage points"
        for c in clear.itertuples()
    )
    found = f"Largest sway on the {game.side_name(side)} win rate: {named}."
    return "The table as printed. " + (found if named else "No cell has a clear sway.")
