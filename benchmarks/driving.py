"""What a frame and a move of a control cost in the first second of a drive, and in its fifth minute."""

import math
import statistics

import pygame

from benchmarks.scenes import car, scene
from benchmarks.timing import median_ms, show
from benchmarks.window import finished_frame, playing, python_ms
from game.loop import App
from game.scenario.scenario import Scenario
from game.teaching.drive import Controls

_LATE = 270.0  # s
_FRAMES = 20  # of each kind, so that they all fit into a second


def long_road(crashes: int) -> Scenario:
    """Other cars crash beside it every ten seconds, which leaves ever more marks, dents and debris."""
    me = {"id": "me", "keyframes": [{"t": 0, "x": 0, "y": 0, "heading": 0, "speed": 15}]}
    others = []
    for pair in range(crashes):
        for side in (1, -1):
            start = {"t": 10 * pair + 3, "x": 150 * pair + 60 - 12 * side, "y": 60 + side / 2, "speed": 14}
            keys = [{**start, "heading": 90 - 90 * side}]
            others.append({"id": f"{pair} {side}", "keyframes": keys, "appears": True})
    return scene(me, *others, car("parked", 0, -40), duration=300)


def _costs(app: App, moves: list[Controls]) -> tuple[float, float, float]:
    """Python in a frame; the same with a move of a control in each; and a frame that is drawn."""
    gamepad = app.shell.gui.gamepad

    def move(controls: Controls) -> None:
        brake, throttle, steer = controls
        for axis, value in (
            (pygame.CONTROLLER_AXIS_TRIGGERLEFT, brake),
            (pygame.CONTROLLER_AXIS_TRIGGERRIGHT, throttle),
            (pygame.CONTROLLER_AXIS_LEFTX, steer),
        ):
            gamepad.feed(pygame.Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=32767 * value))

    still = python_ms(app, _FRAMES)
    moved = []
    for controls in moves:
        move(controls)
        moved.append(python_ms(app, 1))
    return still, statistics.median(moved), median_ms(finished_frame, [app] * 8)


def report() -> None:
    _report("a drive alone", long_road(0))
    _report("a drive past 27 crashes", long_road(27))


def _report(name: str, scenario: Scenario) -> None:
    app, screen = playing(scenario, 0)
    screen.wheel.vehicle = 0
    screen.wheel.start()
    while screen.playback.time <= 0:
        app.frame(0.1)
    moves = [(0.0, 0.0, 0.15 * (-1) ** at) for at in range(_FRAMES - 1)] + [(0.0, 0.0, 0.0)]
    early = _costs(app, moves)
    drive = screen.wheel.drive_so_far
    assert drive
    while (
        screen.playback.playing and screen.playback.time < _LATE
    ):  # weaving at a steady speed, with 4 moves a second
        speed = screen.viewing.take.run.pose(0, screen.playback.time).speed
        drive.hold((0.0, 0.2 if speed < 15 else 0.0, 0.05 * math.cos(5 * screen.playback.time)))
        screen.playback.advance(1 / 4)
    python_ms(app, 3)
    late = _costs(app, moves)
    assert screen.wheel.is_driving
    labels = "  Python in a frame", "  with a move of a control", "  drawn in software"
    print(name)
    for label, first, fifth in zip(labels, early, late):
        show(f"{label}, in the first second", first, "ms")
        show("    in the fifth minute, over that", fifth / first, "x", most=1.25)
    app.close()
