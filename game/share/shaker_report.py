"""A shaker run's folder: its tables, and a report with the animation."""

import io
from collections.abc import Generator
from pathlib import Path

import moderngl
import numpy as np

from game.formats.storage.saving import replacing
from game.formats.wording.units import Units
from game.render.meshes.rig import RigScene
from game.render.passes.target import STANDARD, Picture
from game.render.renderer import Renderer
from game.scenario.vehicles.models import MODELS
from game.shaker.pages import column_label
from game.shaker.response import FREQUENCIES, Response
from game.shaker.result_files import write_tables
from game.shaker.results import pages_of, remarks
from game.shaker.rig import Rig
from game.shaker.run import Run
from game.share.charts import data_address, line_chart
from game.share.pages import Table, page
from game.teaching.graphs import lines_of
from game.words import local_numbers, tr

_SIZE, _FRAME_TIME, _FILMED = (700, 420), 0.04, 2.4  # s


def save_results(gl: moderngl.Context, run: Run, folder: Path, units: Units) -> Generator[float, None, None]:
    """Nothing is written until all is drawn, so a cancelled one leaves an earlier folder as it was."""
    pages, response = pages_of(run), Response(run.machine.rig)
    animation, start = yield from _animation(gl, run)
    curves = response.transmissibility()
    charts = []
    for each in pages:
        lines = lines_of(run.times, each.columns, column_label)
        charts.append((each.title, line_chart((tr("time, s"), each.unit), lines)))
        yield 0.5 + 0.45 * len(charts) / len(pages)
    response_charts = []
    if curves:
        chart = line_chart(("Hz", tr("ratio")), lines_of(FREQUENCIES, curves, column_label), True)
        response_charts.append((tr("Motion over that of the posts"), chart))
    content = page(
        "shaker.html",
        title=_title(run.machine.rig),
        setup=_setup(run.machine.rig),
        animation=animation,
        caption=tr(
            "From {start:.1f} s, at true speed. The body is drawn raised, to show the springs."
        ).format(start=start),
        remarks=remarks(run, units),
        loads=_loads(run),
        modes=_modes(response),
        response=response_charts,
        charts=charts,
    )
    write_tables(folder, run, pages, curves)
    with replacing(folder / "report.html") as file:
        file.write(content.encode())


def _title(rig: Rig) -> str:
    return rig.title or tr("{model} on the shaker").format(model=tr(MODELS[rig.vehicle.model].title))


def _setup(rig: Rig) -> list[str]:
    couplings = {"tyre": tr("Tyre coupling"), "spindle": tr("Spindle coupling")}
    restraints = {"none": tr("restraint none"), "soft": tr("restraint soft"), "hard": tr("restraint hard")}
    drives = {
        "displacement": tr("{coupling}, {restraint}, driven by displacement for {time:g} s."),
        "acceleration": tr("{coupling}, {restraint}, driven by acceleration for {time:g} s."),
        "force": tr("{coupling}, {restraint}, driven by force for {time:g} s."),
    }
    sentences = [
        drives[rig.signal_type].format(
            coupling=couplings[rig.coupling], restraint=restraints[rig.restraint], time=rig.end_time
        )
    ]
    if rig.damper_wear:
        sentences.append(tr("The dampers are {share:.0%} worn.").format(share=rig.damper_wear))
    return sentences


def _loads(run: Run) -> Table:
    loads = zip(run.machine.rig.vehicle.wheel_names, run.static_loads)
    return Table(
        (tr("Wheel"), tr("Static load")), [(name, local_numbers(f"{load:,.0f} N")) for name, load in loads]
    )


def _modes(response: Response) -> Table:
    rows = [
        (each.name, local_numbers(f"{each.frequency:.2f} Hz"), f"{each.damping:.0%}")
        for each in response.modes()
    ]
    return Table((tr("Mode"), tr("Frequency"), tr("Damping")), rows)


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
