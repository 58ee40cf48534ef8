"""The window's memory while one level after another is played. It needs a process to itself."""

import gc
import multiprocessing
import statistics
from itertools import cycle, islice

import moderngl

from benchmarks.timing import show
from benchmarks.window import playing
from game.loop import App
from game.scenario.file.loading import bundled_names, load

_ON_THE_CARD = (
    moderngl.Buffer,
    moderngl.Texture,
    moderngl.Renderbuffer,
    moderngl.Framebuffer,
    moderngl.VertexArray,
    moderngl.Program,
)


def play_through(app: App, name: str) -> None:
    scenario = load(name)
    app.navigator.play(scenario)
    for share in (0, 0.6):
        app.shell.screen.playback.seek(share * scenario.end_time)  # type: ignore[attr-defined]
        app.frame(0.02)


def graphics_objects() -> int:
    gc.collect()
    return sum(issubclass(type(each), _ON_THE_CARD) for each in gc.get_objects())


def _measure() -> None:
    import psutil

    app, names, process = playing(load("fog-pile-up"), 6)[0], bundled_names(), psutil.Process()
    show("memory, playing fog-pile-up", process.memory_info().rss / 2**20, "MB", most=600)
    laps = []
    for loads, name in enumerate(islice(cycle(names), 18 * len(names)), 1):
        play_through(app, name)
        if loads % len(names) == 0:
            laps.append((loads, graphics_objects(), process.memory_info().rss / 2**20))
    # The allocator moves it by tens of megabytes from lap to lap.
    for some in (laps[1:7], laps[-6:]):
        label = f"  loads {some[0][0]} to {some[-1][0]}, with {some[-1][1]} OpenGL objects"
        show(label, statistics.median(each[2] for each in some), "MB", most=600)
    show("  the most after any lap", max(each[2] for each in laps), "MB", most=600)


def report() -> None:
    process = multiprocessing.get_context("spawn").Process(target=_measure)
    process.start()
    process.join()
