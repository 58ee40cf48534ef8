"""Ctrl+S, which saves the scenario that is being edited from any screen that shows it."""

from imgui_bundle import imgui

from game.ui.app.shell import SaveRequest, Shell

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
