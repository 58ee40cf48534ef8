"""Feeds pygame's events to Dear ImGui, through which every screen reads the mouse and keys."""

from string import ascii_lowercase, digits

import pygame
from imgui_bundle import imgui

from game.ui.toolkit import gamepad
from game.ui.toolkit.gui import Gui

_BUTTONS = {pygame.BUTTON_LEFT: 0, pygame.BUTTON_RIGHT: 1, pygame.BUTTON_MIDDLE: 2}
_SAME_NAME = ("tab", "home", "end", "delete", "backspace", "space", "escape", "comma", "period", "minus")
_KEYS = {
    pygame.K_LEFT: imgui.Key.left_arrow,
    pygame.K_RIGHT: imgui.Key.right_arrow,
    pygame.K_UP: imgui.Key.up_arrow,
    pygame.K_DOWN: imgui.Key.down_arrow,
    pygame.K_RETURN: imgui.Key.enter,
    pygame.K_KP_ENTER: imgui.Key.enter,
    pygame.K_PAGEUP: imgui.Key.page_up,
    pygame.K_PAGEDOWN: imgui.Key.page_down,
    pygame.K_F5: imgui.Key.f5,
    pygame.K_EQUALS: imgui.Key.equal,
    **{getattr(pygame, f"K_{name.upper()}"): getattr(imgui.Key, name) for name in _SAME_NAME},
    **{ord(letter): getattr(imgui.Key, letter) for letter in ascii_lowercase},
    **{ord(digit): getattr(imgui.Key, f"_{digit}") for digit in digits},
}
_MODIFIERS = {
    pygame.KMOD_CTRL: imgui.Key.mod_ctrl,
    pygame.KMOD_SHIFT: imgui.Key.mod_shift,
    pygame.KMOD_ALT: imgui.Key.mod_alt,
    pygame.KMOD_GUI: imgui.Key.mod_super,
}


def _only_types(event: pygame.Event) -> bool:
    """ImGui takes a frame for each key between two characters, so in a slow window typing would lag."""
    is_plain = not getattr(event, "mod", 0) & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
    is_character = ord(" ") <= event.key <= ord("z")
    return event.type == pygame.KEYDOWN and is_plain and is_character and imgui.get_io().want_text_input


def feed(event: pygame.Event, gui: Gui) -> None:
    io, scale = imgui.get_io(), gui.scale
    if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        io.add_mouse_pos_event(event.pos[0] / scale, event.pos[1] / scale)
        if event.type != pygame.MOUSEMOTION and event.button in _BUTTONS:
            io.add_mouse_button_event(_BUTTONS[event.button], event.type == pygame.MOUSEBUTTONDOWN)
    elif event.type == pygame.MOUSEWHEEL:
        io.add_mouse_wheel_event(-getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y))
    elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
        for mask, modifier in _MODIFIERS.items():
            io.add_key_event(modifier, bool(getattr(event, "mod", 0) & mask))
        if event.key in _KEYS and not _only_types(event):
            io.add_key_event(_KEYS[event.key], event.type == pygame.KEYDOWN)
        if event.key in _KEYS and event.type == pygame.KEYDOWN:
            held = getattr(event, "mod", 0)
            if held & pygame.KMOD_GUI:  # macOS's Cmd
                held = held & ~pygame.KMOD_GUI | pygame.KMOD_CTRL
            gui.presses.add(
                (_KEYS[event.key], sum(key.value for mask, key in _MODIFIERS.items() if held & mask))
            )
    elif event.type == pygame.TEXTINPUT:
        io.add_input_characters_utf8(event.text)
        gui.typed += event.text
    elif event.type in gamepad.EVENTS:
        gui.gamepad.feed(event)
    elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
        io.add_focus_event(event.type == pygame.WINDOWFOCUSGAINED)
