"""What differs between imgui-bundle 1.92.5, the last for Intel Macs, and later versions.

Draw lists take `thickness` and `flags` in another order there, so always give those two by name.
"""

from typing import Any

from imgui_bundle import imgui, implot

from game.colours import Rgb

# The type hints know only the version that is installed.
_IMPLOT: Any = implot
_DRAW_FLAGS: Any = imgui.ImDrawFlags_

ROUND_TOP: int = _DRAW_FLAGS.round_top if hasattr(_DRAW_FLAGS, "round_top") else _DRAW_FLAGS.round_corners_top


def styled(
    colour: Rgb, weight: float = 1.0, marker: int = implot.Marker_.none, size: float = 4.0, flags: int = 0
) -> Any:
    """The look of the next plotted item. Give the result to its call, straight after its data."""
    ink = imgui.ImVec4(*colour, 1)
    if hasattr(implot, "Spec"):
        return _IMPLOT.Spec(
            line_color=ink,
            line_weight=weight,
            fill_color=ink,
            marker=marker,
            marker_size=size,
            marker_fill_color=ink,
            marker_line_color=ink,
            flags=flags,
        )
    _IMPLOT.set_next_line_style(ink, weight)
    _IMPLOT.set_next_fill_style(ink)
    _IMPLOT.set_next_marker_style(marker, size, ink, weight, ink)
    return flags
