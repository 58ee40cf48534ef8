"""Ctrl+S, which saves the scenario that is being edited from any screen that shows it."""

from imgui_bundle import imgui

from game.ui.app.shell import SaveRequest, Shell
from game.ui.toolkit import theme
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.widgets import button, dialog, text
from game.words import tr

_CTRL, _SHIFT = imgui.Key.mod_ctrl.value, imgui.Key.mod_shift.value


def save_keys(shell: Shell) -> bool:
    """Whether it was pressed. It is served after the fields are drawn, so a half-typed number counts."""
    gui = shell.gui
    under_new_name = gui.pressed(imgui.Key.s, _CTRL | _SHIFT, typing=True)
    if not (under_new_name or gui.pressed(imgui.Key.s, _CTRL, typing=True)):
        return False
    shell.save_request = SaveRequest(under_new_name)
    if gui.typing:
        gui.typing.is_finished = not gui.typing.problem
    return True


def ask_to_save(gui: Gui, name: str) -> str:
    """Call in each frame until it returns "save", "discard" or "cancel"."""
    answer = ""
    for _ in dialog(gui, "unsaved", tr("Save your changes?")):
        text(gui, tr('"{name}" has changes that are not saved.').format(name=name), wrap=True)
        imgui.spacing()
        for each, label in (("save", tr("Save")), ("discard", tr("Don't save")), ("cancel", tr("Cancel"))):
            if button(
                gui, f"unsaved:{each}", label, colour=theme.ACCENT if each == "save" else None, width=140
            ):
                answer = each
            imgui.same_line()
        if imgui.is_key_pressed(imgui.Key.escape) and not imgui.is_window_appearing():
            answer = "cancel"
        if answer:
            imgui.close_current_popup()
    return answer
