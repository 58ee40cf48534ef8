"""Graphs for the reports, as SVG pictures."""

import base64
import io
import warnings
from collections.abc import Sequence
from itertools import cycle

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from game.analysis.what_if.sweep import Sweep
from game.formats.wording.units import Units
from game.share.pages import printable
from game.teaching.graphs import Line
from game.words import tr

# Text stays text, so that the browser draws any script, and "$" starts no formula.
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9,
    "font.family": "sans-serif",
    "svg.hashsalt": "",
}
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))


def data_address(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def new_axes(labels: tuple[str, str]) -> Axes:
    mpl.rcParams.update(_STYLE)
    axes = Figure((4.6, 2.7)).add_axes(
        (0.14, 0.17, 0.83, 0.79), xlabel=printable(labels[0]), ylabel=printable(labels[1])
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e3e5e9")
    axes.set_axisbelow(True)
    return axes


def picture_of(axes: Axes) -> str:
    svg, figure = io.BytesIO(), axes.figure.figure
    with warnings.catch_warnings(action="ignore"):  # of letters that only the browser's fonts have
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return data_address("svg+xml", svg.getvalue())


def line_chart(labels: tuple[str, str], lines: Sequence[Line], logarithmic: bool = False) -> str:
    """Each line has its own dashes, for printers with no colour."""
    axes, drawn = new_axes(labels), []
    for line, dashes in zip(lines, cycle(_DASHES)):
        ink = line.colour if min(line.colour) < 0.6 else "#777c85"
        drawn += (axes.semilogx if logarithmic else axes.plot)(
            line.x,
            line.y,
            color=ink,
            linestyle=dashes,
            linewidth=0.6 if np.abs(np.diff(line.y)).sum() > 20 * np.ptp(line.y) else 1.6,
        )
    if logarithmic:
        axes.xaxis.set_major_formatter("{x:g}")
    # Above the plot, where it hides no data.
    names = [printable(line.name[:24]) for line in lines]
    across = max(52 // (max(map(len, names), default=0) + 7), 1)
    axes.set_position((0.14, 0.17, 0.83, max(0.79 - 0.07 * -(-len(names) // across), 0.4)))
    axes.legend(
        drawn,
        names,
        frameon=False,
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=across,
        borderpad=0,
        columnspacing=1,
    )
    return picture_of(axes)


def sweep_charts(tally: Sweep, units: Units) -> list[tuple[str, str]]:
    labels, points = tally.map_of(tally.sample, units)
    axes, crashes = new_axes(labels), np.array([trial.crashes for _, trial in tally.sample])
    axes.plot(*points[crashes].T, "x", color="#d8342c", markersize=3, markeredgewidth=0.7)
    axes.plot(*points[~crashes].T, ".", color="#2f9e5b", markersize=2)
    charts = [(tr("Crosses crash, and dots don't"), picture_of(axes))]
    if tally.crashes:
        edges, counts = tally.histogram(tally.hardness, 24)
        label = tr("delta-V, {unit}") if tally.hardness == "delta_v" else tr("impact speed, {unit}")
        axes = new_axes((label.format(unit=units.speed_unit), tr("crashes")))
        axes.stairs(counts, edges * units.per_metre_per_second, fill=True, color="#e0a020")
        rests = np.array([place for _, trial in tally.sample for _, place in trial.rests])
        cloud = new_axes((tr("east, {unit}").format(unit="m"), tr("north, {unit}").format(unit="m")))
        cloud.plot(rests.real, rests.imag, ".", color="#1b2029", markersize=2)
        cloud.set_aspect(1, "datalim")
        charts += [
            (tr("How hard they hit"), picture_of(axes)),
            (tr("Where they come to rest"), picture_of(cloud)),
        ]
    return charts
