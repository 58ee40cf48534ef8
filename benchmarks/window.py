"""Frames of the real window at 720p."""

import time
from unittest import mock

import moderngl
import numpy as np

import game
from benchmarks.scenes import car, scene
from benchmarks.timing import median_ms, show
from game.loop import App
from game.scenario.scenario import Scenario
from game.ui.play.screen import PlayScreen
from game.ui.start.loading import LoadingScreen


def playing(scenario: Scenario, start: float) -> tuple[App, PlayScreen]:
    """With the panels away, as they are while it plays."""
    app = App(scenario)
    while isinstance(app.shell.screen, LoadingScreen):
        time.sleep(0.02)
        app.frame(0.02)
    screen = app.shell.screen
    assert isinstance(screen, PlayScreen)
    for _ in range(25):
        screen.playback.seek(start)
        app.frame(0.1)
    screen.playback.seek(start)
    return app, screen


def finished_frame(app: App) -> None:
    app.frame(1 / 30)
    app.shell.display.gl.finish()


def python_ms(app: App, frames: int) -> float:
    """With the drawing calls left out, since in software they are the graphics card's work."""
    with (
        mock.patch.object(moderngl.VertexArray, "render", lambda *_, **__: None),
        mock.patch.object(moderngl.Framebuffer, "clear", lambda *_, **__: None),
    ):
        return median_ms(app.frame, [1 / 60] * frames)


def pile_up(cars: int) -> Scenario:
    """Four lanes run at 90 km/h into a wall, with hardly any gaps."""
    random = np.random.default_rng(cars)
    places = [
        (-8 - 7 * (at // 4) - random.uniform(0, 1), 3 * (at % 4) + random.normal(0, 0.3))
        for at in range(cars)
    ]
    wall = {"kind": "wall", "from": [0, -20], "to": [0, 30]}
    return scene(
        *(car(f"car {at}", *place, 0, 25) for at, place in enumerate(places)), obstacles=[wall], duration=10
    )


def report() -> None:
    for name, start in (("red-light", 1), ("tailgating", 1), ("night-walker", 3), ("fog-pile-up", 3)):
        app, screen = playing(game.load(name), start)
        for quality, target in (("low", 30), ("standard", 30)):
            setattr(app.shell.settings, "quality", quality)  # noqa: B010
            screen.playback.seek(start)
            show(
                f"{name} at {quality} quality",
                1000 / median_ms(finished_frame, [app] * 120),
                "frames/s",
                target,
            )
        app.close()
    pairs = [(car(f"a{at}", -6, 7 * at, 0, 30), car(f"b{at}", 6, 7 * at + 1.6, 180, 30)) for at in range(5)]
    app, screen = playing(scene(*sum(pairs, ())), 0.2)
    taken = python_ms(app, 10)
    screen.playback.seek(0.2 + 5 / 60)
    sparks = len(screen.playback.stage.draw(screen.playback.time)[0].sprites["sparks"])
    show(f"Python in a frame, 10 cars and {sparks:,} sparks", taken, "ms", most=4)
    app.close()
    show("a 200-car pile-up of 10 s, to simulate", median_ms(game.simulate, [pile_up(200)]), "ms")
    app, screen = playing(pile_up(200), 1)
    show("  Python in a frame", python_ms(app, 300), "ms", most=8)
    screen.playback.seek(1)
    show("  drawn in software", 1000 / median_ms(finished_frame, [app] * 60), "frames/s", 20)
    app.close()
