"""The one look of every chart. It leaves the user's own matplotlib settings alone."""

import io
import textwrap
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, ParamSpec

import matplotlib as mpl
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import MaxNLocator

# Okabe and Ito's palette, which colour-blind readers can tell apart.
SIDE_COLOURS = ("#0072B2", "#D55E00")
"""By a side's index in its game. Use these two for nothing else."""
INK, GREY, PALE = "#22262B", "#7A828B", "#DDE1E5"
SERIES = ("#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#5B4B8A", INK, "#F0E442", GREY)
FAVOURS = LinearSegmentedColormap.from_list(
    "favours", [SIDE_COLOURS[1], "#F7F7F5", SIDE_COLOURS[0]]
)
"""From good for side 1, through even, to good for side 0."""
AMOUNT = LinearSegmentedColormap.from_list("amount", ["#F7F7F5", "#5B4B8A"])

PLAYER_LOOKS: tuple[dict[str, Any], ...] = (
    {"color": "#5B4B8A", "marker": "o", "markersize": 5.5},
    {
        "color": "#009E73",
        "marker": "D",
        "markersize": 4,
        "markerfacecolor": "white",
        "linestyle": "--",
    },
)
"""For experts, and for beginners."""

WIDTH, NARROW = 8.0, 3.75
"""In inches. A narrow chart is as wide as a phone."""
DPI = 130
TITLE_LETTERS_AN_INCH = 10

STYLE: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 9.5,
    "text.color": INK,
    # A dollar sign in a user's label is not mathematics.
    "text.parse_math": False,
    "text.usetex": False,
    "figure.facecolor": "white",
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=SERIES),
    "grid.color": PALE,
    "grid.linewidth": 0.6,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
}


_DRAWING = threading.RLock()


@contextmanager
def _in_style() -> Iterator[None]:
    """matplotlib's settings are shared by all threads, so only one may borrow them at a time."""
    with _DRAWING, mpl.rc_context(STYLE):
        yield


class Chart(Figure):
    """A Figure that notebooks show without pyplot, and that carries its own `alt` text."""

    alt = ""

    def set_heading(self, title: str) -> None:
        wrapped = textwrap.fill(title, int(self.get_figwidth() * TITLE_LETTERS_AN_INCH))
        with _in_style():
            self.suptitle(wrapped, x=0.01, ha="left", fontsize=11.5, fontweight="bold")

    def savefig(self, *arguments: Any, **options: Any) -> None:
        # Tick labels are made as the figure is drawn, so the style must hold then too.
        with _in_style(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            super().savefig(*arguments, **options)

    def to_png(self, dpi: int = DPI) -> bytes:
        """In 256 colours, which charts do not exceed by much, at a third of the size."""
        from PIL import Image

        full, small = io.BytesIO(), io.BytesIO()
        self.savefig(full, format="png", dpi=dpi, pil_kwargs={"compress_level": 0})
        image = Image.open(full).convert("RGB")
        image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
            small, "png"
        )
        return small.getvalue()

    def _repr_png_(self) -> tuple[bytes, dict[str, str]]:
        return self.to_png(100), {"alt": self.alt}


Parameters = ParamSpec("Parameters")


def styled(draw: Callable[Parameters, Chart]) -> Callable[Parameters, Chart]:
    """Decorates every function that draws a chart."""

    @wraps(draw)
    def in_style(*arguments: Parameters.args, **options: Parameters.kwargs) -> Chart:
        with _in_style():
            return draw(*arguments, **options)

    return in_style


def new_chart(title: str, alt: str, height: float = 3.6, width: float = WIDTH) -> Chart:
    """An empty chart. `alt` tells a reader who cannot see it what it shows."""
    chart = Chart(figsize=(width, height), layout="constrained")
    chart.set_heading(title)
    chart.alt = alt
    return chart


def as_percent(axis: Axis) -> None:
    axis.set_major_formatter(lambda share, _: f"{round(100 * share, 6):g}%".replace("-", "−"))


def whole_ticks(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))


def interval_rows(
    axes: Any,
    labels: Sequence[str],
    values: Sequence[float],
    lows: Sequence[float],
    highs: Sequence[float],
    colours: str | Sequence[str] = INK,
    wrap: int = 44,
) -> None:
    """A dot and its interval on each labelled row, the first at the top."""
    rows = range(len(labels))
    axes.hlines(rows, lows, highs, color=colours, linewidth=2)
    axes.scatter(values, rows, color=colours, s=26, zorder=3)
    axes.set_yticks(rows, [textwrap.fill(str(label), wrap) for label in labels])
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
