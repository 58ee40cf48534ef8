"""Finds text that was not marked for translation: in the pseudo-language, only that has plain letters."""

import re
from contextlib import ExitStack, contextmanager
from unittest import mock

from imgui_bundle import imgui, implot

from game.ui.toolkit.gui import Gui

# The same in every language: unit symbols, keys, file types and names.
_SYMBOLS = """
km mph ft kg lb ms kJ MJ kN MN Hz rad mm cm kW MB GB px in deg kPa lbf min cos sin tan Ctrl Cmd Shift Alt
Esc Del Tab Enter Space json csv mp gif png svg html osm gpx xlsx jpg JSON CSV GIF PNG SVG MP Crashlab
crashlab OpenStreetMap
"""
_WORD = re.compile(r"[A-Za-z]{2,}")
# Whatever else takes a string is taken to draw it, so a widget that is used for the first time is seen too.
_NOT_DRAWN = {
    *("begin", "begin_child", "begin_popup_modal", "open_popup", "is_popup_open", "invisible_button"),
    *("push_id", "get_id", "calc_text_size"),
}
_DRAWING = [
    (owner, name)
    for owner in (imgui, imgui.ImDrawList, implot)
    for name, call in vars(owner).items()
    if callable(call) and not isinstance(call, type) and name not in _NOT_DRAWN
    if re.search(r": [\w.\[]*str\b", call.__doc__ or "")
]


def unmarked(text, *own_words):
    """The plain words of `text`, but for those in `own_words`, which are the user's or the level's own."""
    return set(_WORD.findall(text)) - set(_WORD.findall(" ".join([_SYMBOLS, *map(str, own_words)])))


@contextmanager
def watching():
    """Yields a list that gets each text that is drawn, uncut, and the tooltip of every widget."""
    seen, wholes = [], {}
    shortened, is_hovered = Gui.shortened, imgui.is_item_hovered

    def note(text):
        if "…" in text:
            for cut in sorted(wholes, key=len, reverse=True):
                text = text.replace(cut, wholes[cut])
        seen.append(text.partition("##")[0])

    def watched(draw):
        def call(*arguments, **options):
            for given in (*arguments, *options.values()):
                for each in given if isinstance(given, list | tuple) else [given]:
                    if isinstance(each, str):
                        note(each)
            return draw(*arguments, **options)

        return call

    def noting_the_whole(gui, text, *arguments, **options):
        cut = shortened(gui, text, *arguments, **options)
        if cut != text and "…" in cut:
            wholes[cut] = text
        return cut

    def wants_tooltip(flags=0):
        return flags == imgui.HoveredFlags_.delay_short or is_hovered(flags)

    with ExitStack() as patches:
        for owner, name in _DRAWING:
            patches.enter_context(mock.patch.object(owner, name, watched(getattr(owner, name))))
        patches.enter_context(mock.patch.object(Gui, "shortened", noting_the_whole))
        patches.enter_context(mock.patch.object(imgui, "is_item_hovered", wants_tooltip))
        yield seen


def shown_text(window, frames=2):
    """All that the interface writes in the next frames. A drop-down's entries are there once it is open."""
    with watching() as seen:
        window.frames(frames)
    assert seen
    return "\n".join(seen).replace("\N{NO-BREAK SPACE}", " ")
