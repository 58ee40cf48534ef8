"""The stick, the triggers and the buttons of any gamepad that SDL knows."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

EVENTS = (
    pygame.CONTROLLERDEVICEADDED,
    pygame.CONTROLLERDEVICEREMOVED,
    pygame.CONTROLLERAXISMOTION,
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
)
_NOTCHES = 10  # each way; a stick at rest trembles by less than one


class Gamepad:
    def __init__(self) -> None:
        self._open: list[controller.Controller] = []
        self._axes: dict[int, float] = {}
        self.held: set[int] = set()  # buttons
        self.presses: set[int] = set()  # in this frame

    @staticmethod
    def listen() -> None:
        """Finding devices takes a while on some systems, so it waits until somebody wants to drive."""
        with suppress(pygame.error):
            controller.init()

    def feed(self, event: pygame.Event) -> None:
        if event.type == pygame.CONTROLLERAXISMOTION:
            self._axes[event.axis] = int(event.value / 32767 * _NOTCHES) / _NOTCHES
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            self.held.add(event.button)
            self.presses.add(event.button)
        elif event.type == pygame.CONTROLLERBUTTONUP:
            self.held.discard(event.button)
        elif event.type == pygame.CONTROLLERDEVICEADDED:
            with suppress(pygame.error, RuntimeError):
                self._open.append(controller.Controller(event.device_index))
        else:
            self._axes.clear()
            self.held.clear()

    @property
    def is_there(self) -> bool:
        return bool(self._axes)

    @property
    def controls(self) -> tuple[float, float, float]:
        """Brake, throttle, and steering to the left."""
        axes = (
            pygame.CONTROLLER_AXIS_TRIGGERLEFT,
            pygame.CONTROLLER_AXIS_TRIGGERRIGHT,
            pygame.CONTROLLER_AXIS_LEFTX,
        )
        brake, throttle, right = (self._axes.get(axis, 0.0) for axis in axes)
        return max(brake, 0.0), max(throttle, 0.0), 0.0 - right
