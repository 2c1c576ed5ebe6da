"""The chance of winning as games go on, and when they are decided."""

import numpy as np
import pandas as pd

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

PATHS = 40


@styled
def luck_chart(turns: pd.DataFrame, games: pd.DataFrame, first_turn: int, game: Game) -> Chart:
    """From `Luck.frame` and `Luck.games`."""
    chance = f"The {game.side_names[0]}'s chance of winning"
    alt = f"{chance} turn by turn in single games, and the share of games decided and over."
    chart = new_chart("When games are really decided", alt, 3.6)
    paths, shares = chart.subplots(1, 2, sharex=True)
    colours = dict(zip(game.sides, SIDE_COLOURS, strict=True))
    for each in games.head(PATHS).itertuples():
        own, colour = turns[turns["game"] == each.game], colours.get(each.winner, GREY)
        path = [first_turn - 1, *own["turn"]], [each.opening_chance, *own["win_chance"]]
        paths.plot(*path, color=colour, alpha=0.55, linewidth=1)
    for name, colour in zip(game.side_names, SIDE_COLOURS, strict=True):
        paths.plot([], [], color=colour, label=f"the {name} wins")
    paths.set_title(f"{chance}, in {min(PATHS, len(games))} games")
    span = np.arange(first_turn - 1, games["length"].quantile(0.95, "higher") + 1)
    for label, column, line in (("decided", "decided_turn", "-"), ("over", "length", ":")):
        reached = [(games[column] <= turn).sum() / len(games) for turn in span]
        shares.plot(span, reached, line, color=INK, linewidth=1.8, label=label)
    shares.set_title(f"Share of all {len(games):,} games")
    for axes in (paths, shares):
        axes.set(xlabel="turn", xlim=(span[0], span[-1]), ylim=(-0.02, 1.02))
        as_percent(axes.yaxis)
        whole_ticks(axes.xaxis)
        axes.grid(axis="y")
    chart.legend(loc="outside lower center", ncols=4)
    return chart
