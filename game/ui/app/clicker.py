"""The keys that a presenter's clicker sends."""

from imgui_bundle import imgui

from game.ui.toolkit.gui import Gui

_KEY = imgui.Key
_ON = (_KEY.page_down, _KEY.right_arrow, _KEY.down_arrow, _KEY.space, _KEY.enter)
_BACK = (_KEY.page_up, _KEY.left_arrow, _KEY.up_arrow, _KEY.backspace)


def clicks(gui: Gui) -> tuple[bool, bool]:
    """On, and back."""
    return any(map(gui.pressed, _ON)), any(map(gui.pressed, _BACK))
