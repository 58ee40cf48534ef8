"""A shaker run's folder: its tables, and a report with the animation."""

import io
from collections import defaultdict
from collections.abc import Generator
from pathlib import Path

import moderngl
import numpy as np

from game.errors import CrashlabError
from game.formats.storage.saving import replacing
from game.formats.tables.writing import write_columns
from game.formats.wording.units import Units
from game.render.meshes.rig import RigScene
from game.render.passes.target import STANDARD, Picture
from game.render.renderer import Renderer
from game.scenario.vehicles.models import MODELS
from game.shaker.response import FREQUENCIES, Response
from game.shaker.result_files import write_displacement
from game.shaker.results import pages_of, remarks
from game.shaker.run import Run, printed_every
from game.share.charts import data_address, line_chart
from game.share.pages import Table, page
from game.teaching.graphs import lines_of

_SIZE, _FRAME_TIME, _FILMED = (700, 420), 0.04, 2.4  # s


def save_results(gl: moderngl.Context, run: Run, folder: Path, units: Units) -> Generator[float, None, None]:
    """Nothing is written until all is drawn, so a cancelled one leaves an earlier folder as it was."""
    rig, pages, response = run.machine.rig, pages_of(run), Response(run.machine.rig)
    animation, start = yield from _animation(gl, run)
    curves, charts = response.transmissibility(), []
    for each in pages:
        charts.append((each.title, line_chart(("time, s", each.unit), lines_of(run.times, each.columns))))
        yield 0.5 + 0.45 * len(charts) / len(pages)
    content = page(
        "shaker.html",
        title=rig.title or f"{MODELS[rig.vehicle.model].title} on the shaker",
        rig=rig,
        animation=animation,
        start=start,
        remarks=remarks(run, units),
        loads=Table(
            ("Wheel", "Static load"),
            [(name, f"{load:,.0f} N") for name, load in zip(rig.vehicle.wheel_names, run.static_loads)],
        ),
        modes=Table(
            ("Mode", "Frequency", "Damping"),
            [
                (name, f"{frequency:.2f} Hz", f"{damping:.0%}")
                for name, frequency, damping in response.modes()
            ],
        ),
        response=[
            (
                "Motion over that of the posts",
                line_chart(("Hz", "ratio"), lines_of(FREQUENCIES, curves), True),
            )
        ]
        if curves
        else [],
        charts=charts,
    )
    tables: dict[str, dict[str, np.ndarray]] = defaultdict(lambda: {"time (s)": run.times})
    for table, title, unit, columns in (each for each in pages if each.table):
        tables[table] |= {
            f"{title} {name} ({unit})".replace("²", "^2"): values for name, values in columns.items()
        }
    tables["frequency_response"] = {"frequency (Hz)": FREQUENCIES} | curves
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise CrashlabError(
            f"{folder}: can't be made a folder: {getattr(error, 'strerror', error)}"
        ) from None
    for name, columns in tables.items():
        every = 1 if name == "frequency_response" else printed_every(rig)
        write_columns(folder / f"{name}.csv", {title: each[::every] for title, each in columns.items()})
    for path, curve in run.drive.converted.items():
        write_displacement(path, curve)
    with replacing(folder / "report.html") as file:
        file.write(content.encode())


def _animation(gl: moderngl.Context, run: Run) -> Generator[float, None, tuple[str, float]]:
    """Of the seconds round the hardest shake, and when they start."""
    end, scene, renderer, picture = float(run.times[-1]), RigScene(run), Renderer(gl), Picture(gl, _SIZE)
    hardest = float(run.times[np.abs(run.accelerations[:, 2]).argmax()])
    start, camera = (
        max(min(hardest - 0.5, end - _FILMED), 0.0),
        scene.centred(scene.camera.zoomed(1.1), _SIZE, complex(*_SIZE) / 2),
    )
    times, frames, webp = np.arange(start, min(start + _FILMED, end), _FRAME_TIME), [], io.BytesIO()
    for time in times.tolist():
        renderer.draw([scene.shot(time, camera)], picture, STANDARD)
        frames.append(picture.image())
        yield 0.5 * len(frames) / len(times)
    frames[0].save(
        webp,
        "webp",
        save_all=True,
        append_images=frames[1:],
        duration=round(1000 * _FRAME_TIME),
        loop=0,
        quality=70,
        method=1,
    )
    return data_address("webp", webp.getvalue()), start
