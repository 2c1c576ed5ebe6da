"""The chart of `gcwsim bench`."""

from collections.abc import Sequence

from gcwsim.charts.style import INK, Chart, new_chart, styled


@styled
def speed_chart(labels: Sequence[str], speeds: Sequence[float], alt: str) -> Chart:
    """Dots, since bars have no length on a logarithmic axis."""
    chart = new_chart("Turns played a second", alt, height=1.3 + 0.32 * len(labels))
    axes = chart.subplots()
    rows = range(len(labels))
    axes.scatter(speeds, rows, color=INK, s=26, zorder=3)
    for row, speed in enumerate(speeds):
        axes.annotate(
            f"{speed:,.0f}", (speed, row), (7, 0), textcoords="offset points", va="center"
        )
    axes.set_xscale("log")
    axes.set_xlim(min(speeds) / 3, max(speeds) * 5)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.minorticks_off()
    axes.set_xlabel("turns a second, on a logarithmic scale")
    axes.set_yticks(rows, labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    return chart
