"""Finds text that was not marked for translation: in the pseudo-language, only that has plain letters."""

import re
from contextlib import ExitStack
from unittest import mock

from imgui_bundle import imgui, implot

# The same in every language: unit symbols, keys, file types and names.
_SYMBOLS = """km mph ft kg lb ms kJ MJ kN MN Hz rad mm cm kW MB GB px in deg kPa lbf min cos sin tan
Ctrl Cmd Shift Alt Esc Del Tab Enter Space json csv mp gif png svg html osm gpx xlsx jpg JSON CSV GIF PNG SVG MP
Crashlab crashlab OpenStreetMap""".split()
_WORD = re.compile(r"[A-Za-z]{2,}")
_DRAWING = {
    imgui: (
        *("text", "text_unformatted", "text_wrapped", "button", "selectable", "checkbox", "begin_combo"),
        *("collapsing_header", "input_text_with_hint", "set_tooltip", "separator_text", "drag_float"),
    ),
    imgui.ImDrawList: ("add_text",),
    implot: ("setup_axes", "plot_line", "plot_scatter", "plot_bars", "plot_inf_lines", "begin_plot"),
}


def unmarked(text, *own_words):
    """The plain words of `text`, but for those in `own_words`, which are the user's or the level's own."""
    return set(_WORD.findall(text)) - {*_SYMBOLS, *_WORD.findall(" ".join(map(str, own_words)))}


def shown_text(window, frames=2):
    """All that the interface writes in the next frames."""
    seen = []

    def watched(draw):
        def call(*arguments, **options):
            seen.extend(each.partition("##")[0] for each in arguments if isinstance(each, str))
            return draw(*arguments, **options)

        return call

    with ExitStack() as patches:
        for owner, names in _DRAWING.items():
            for name in names:
                patches.enter_context(mock.patch.object(owner, name, watched(getattr(owner, name))))
        window.frames(frames)
    assert seen
    return "\n".join(seen)
