"""A show of hands: a count for each choice, by mouse or by the number keys."""

from collections.abc import Sequence

from imgui_bundle import imgui

from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import Gui, Rect
from game.ui.toolkit.widgets import button, fill, hotspot
from game.words import tr


def show_of_hands(
    gui: Gui, choices: Sequence[str], hands: list[int], right: int | None, height: float
) -> None:
    """It changes `hands`. Once the `right` one is known, they can't be changed."""
    width, painter = imgui.get_content_region_avail().x, imgui.get_window_draw_list()
    for at, words in enumerate(choices):
        tip = tr("Count a hand (key {number})").format(number=at + 1)
        clicked, rect = hotspot(gui, f"hands:{at}", complex(width - height - theme.GAP, height), tip)
        colour = theme.SKY if right is None else theme.SAFE if at == right else theme.MUTED
        share = gui.ease(f"hands:{at}", hands[at] / max(sum(hands), 1))
        fill(rect, colour if at == right else theme.RAISED, 0.35 if at == right else 1.0)
        if share:
            fill(
                Rect(rect.low, complex(rect.low.real + share * rect.size.real, rect.high.imag)), colour, 0.35
            )
        middle, size = rect.low + 0.5j * height, 0.5 * height
        gui.write(painter, middle + 14, icons.CHECK if at == right else "ABCD"[at], colour, size, True, 0.5j)
        gui.write(
            painter, middle + 14 + height, words, size=size, anchor=0.5j, width=rect.size.real - 3.4 * height
        )
        count = f"{icons.HAND} {hands[at]}"
        gui.write(painter, middle + rect.size.real - 14, count, colour, size, True, 1 + 0.5j)
        imgui.same_line()
        tip = tr("One hand fewer")
        fewer = button(
            gui, f"fewer:{at}", icons.UNDO, tip, height=height, enabled=right is None and hands[at] > 0
        )
        if right is None:
            hands[at] += (clicked or gui.pressed(getattr(imgui.Key, f"_{at + 1}"), repeat=True)) - fewer
