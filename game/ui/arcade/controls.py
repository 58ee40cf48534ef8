"""The keys and the gamepad, as pedals, a wheel, indicators and a head."""

import pygame
from imgui_bundle import imgui

from game.render.cameras.seat import BEHIND, OVER_A_SHOULDER, sided
from game.teaching.drive import Controls
from game.ui.toolkit.gui import Gui

_KEY = imgui.Key
# A key is on or off, so holding it presses further: from a first share, at so much for each second.
_BRAKE, _THROTTLE, _STEER = (0.3, 1.0), (0.5, 1.0), (0.25, 1.6)
_NOTCHES = 20
_CANCELS_AFTER, _BLINK = 4.0, 0.7  # s
_REPLY_KEYS = (_KEY._1, _KEY._2, _KEY._3, _KEY._4)
_REPLY_BUTTONS = (
    pygame.CONTROLLER_BUTTON_A,
    pygame.CONTROLLER_BUTTON_B,
    pygame.CONTROLLER_BUTTON_X,
    pygame.CONTROLLER_BUTTON_Y,
)


def _is_down(*keys: imgui.Key) -> bool:
    return any(map(imgui.is_key_down, keys))


def confirms(gui: Gui) -> bool:
    return gui.pressed(_KEY.enter) or pygame.CONTROLLER_BUTTON_START in gui.gamepad.presses


class DriverControls:
    def __init__(self, gui: Gui) -> None:
        self._gui = gui
        self._held_for = dict.fromkeys(("brake", "throttle", "left", "right"), 0.0)
        self._signal, self._signalled_for = 0, 0.0
        gui.gamepad.listen()

    def _pressed(self, name: str, ramp: tuple[float, float], *keys: imgui.Key) -> float:
        before = self._held_for[name]
        self._held_for[name] = before + self._gui.elapsed if _is_down(*keys) else 0.0
        share = min(ramp[0] + ramp[1] * before, 1.0) if self._held_for[name] else 0.0
        return round(share * _NOTCHES) / _NOTCHES

    def read(self) -> Controls:
        """Once in each frame."""
        brake, throttle, steer = self._gui.gamepad.controls
        brake = max(brake, self._pressed("brake", _BRAKE, _KEY.down_arrow, _KEY.s), _is_down(_KEY.space))
        throttle = max(throttle, self._pressed("throttle", _THROTTLE, _KEY.up_arrow, _KEY.w))
        left = self._pressed("left", _STEER, _KEY.left_arrow, _KEY.a)
        right = self._pressed("right", _STEER, _KEY.right_arrow, _KEY.d)
        # A stick is finer near its middle.
        return float(brake), throttle, round(steer * (0.4 + 0.6 * abs(steer)), 3) or left - right

    def gaze(self, traffic: str) -> float:
        held = self._gui.gamepad.held
        left = _is_down(_KEY.q) or pygame.CONTROLLER_BUTTON_LEFTSHOULDER in held
        right = _is_down(_KEY.e) or pygame.CONTROLLER_BUTTON_RIGHTSHOULDER in held
        if _is_down(_KEY.x) or (left and right):
            return sided(BEHIND, traffic).real
        return OVER_A_SHOULDER * (left - right)

    def indicators(self) -> tuple[bool, bool]:
        """Once in each frame: whether the left and the right are lit."""
        gui = self._gui
        self._signalled_for += gui.elapsed
        for side, key, button in (
            (1, _KEY.z, pygame.CONTROLLER_BUTTON_DPAD_LEFT),
            (-1, _KEY.c, pygame.CONTROLLER_BUTTON_DPAD_RIGHT),
        ):
            if gui.pressed(key) or button in gui.gamepad.presses:
                self._signal, self._signalled_for = 0 if self._signal == side else side, 0.0
        if self._signalled_for > _CANCELS_AFTER:
            self._signal = 0
        is_lit = self._signalled_for % _BLINK < _BLINK / 2
        return is_lit and self._signal > 0, is_lit and self._signal < 0

    def taps(self) -> list[int]:
        """On the phone."""
        gui, both = self._gui, enumerate(zip(_REPLY_KEYS, _REPLY_BUTTONS))
        return [at for at, (key, button) in both if gui.pressed(key) or button in gui.gamepad.presses]
