"""What a frame of a scored drive costs, early and in its third minute."""

import statistics
import time
from unittest import mock

import moderngl

from benchmarks.players import driven
from benchmarks.timing import show
from benchmarks.window import finished_frame, playing
from game import load
from game.arcade.drive_file import SavedDrive
from game.arcade.route import Route
from game.loop import App
from game.ui.arcade.drive_screen import DriveScreen

_ROUTES = (
    Route(conditions="rain", seed=15),
    Route(conditions="night", seed=12),
    Route(place="motorway", conditions="rain", seed=8),
)


def _python_ms(app: App) -> list[float]:
    taken = []
    with (
        mock.patch.object(moderngl.VertexArray, "render", lambda *_, **__: None),
        mock.patch.object(moderngl.Framebuffer, "clear", lambda *_, **__: None),
    ):
        for _ in range(180):
            start = time.perf_counter()
            app.frame(1 / 60)
            taken.append(1000 * (time.perf_counter() - start))
    return taken


def _frames_per_second(app: App) -> float:
    start = time.perf_counter()
    for _ in range(90):
        finished_frame(app)
    return 90 / (time.perf_counter() - start)


def report() -> None:
    app, _ = playing(load("red-light"), 0)
    app.shell.settings.quality = "low"
    for route in _ROUTES:
        screen = DriveScreen(app.navigator, SavedDrive.of(driven(route, "careful"), "").outing(), "")
        app.shell.go(screen)
        print(f"{route.title}, with {len(screen.ride.run.hit_at)} road users")
        for label, moment in (("after 20 s", 20), ("in the third minute", 121)):
            screen.ride.playback.seek(moment)
            for _ in range(10):
                finished_frame(app)
            taken = _python_ms(app)
            show(f"  Python in a frame {label}, on average", statistics.mean(taken), "ms", most=4)
            show("    the slowest of 180", max(taken), "ms")
            show("    drawn in software at low quality", _frames_per_second(app), "frames/s", 30)
    app.close()


if __name__ == "__main__":
    report()
