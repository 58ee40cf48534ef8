"""The colours of each kind of ground once it is disturbed, by place in GROUNDS."""

import numpy as np

from game.colours import rgb
from game.scenario.roads.surface import GROUNDS, under


def _by_ground(otherwise: str, **colours: str) -> np.ndarray:
    return np.array([rgb(colours.get(name, otherwise)) for name in GROUNDS])


_DUG = {"gravel": "#6f6553", "grass": "#4d3a22", "snow": "#8794a8", "soil": "#3d2a18", "sand": "#9c8252"}
DUST = _by_ground(
    "#dcebf7",
    asphalt="#f4f4f6",
    gravel="#d9c49c",
    grass="#b59f74",
    snow="#ffffff",
    soil="#cdb28c",
    sand="#e3cf9f",
)
CLODS = _by_ground(
    "#808080", gravel="#9a9184", grass="#62582c", snow="#f4f7fb", soil="#58402a", sand="#cdb47e"
)
TYRE_MARKS = _by_ground("#050506", **_DUG)
SCRAPE_MARKS = _by_ground("#c9c7c0", ice="#ffffff", **_DUG)


def on_top(weather: str) -> np.ndarray:
    """For each kind of ground, the kind that shows in this weather."""
    return np.array([GROUNDS.index(under(weather, each)) for each in GROUNDS])
