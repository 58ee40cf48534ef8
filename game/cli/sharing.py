"""Commands that make stills, videos, diagrams and reports."""

import math
import re
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.app import command
from game.cli.common import (
    Overwrite,
    ScenarioName,
    Units,
    UnitSystem,
    check_is_new,
    check_output,
    with_progress,
)
from game.cli.investigating import Runs, Unknowns, Vary, swept
from game.errors import CrashlabError
from game.formats.storage.outputs import Kind
from game.words import tr

if TYPE_CHECKING:
    from game.render.display import Display
    from game.scenario.scenario import Scenario
    from game.share.film import Film

_LARGEST_STILL, _LARGEST_VIDEO = 8192, 4096
_SLOWEST = 0.05
_KINDS = {
    ".png": Kind.STILL,
    ".mp4": Kind.MP4,
    ".gif": Kind.GIF,
    ".svg": Kind.DIAGRAM,
    ".html": Kind.REPORT,
    ".htm": Kind.REPORT,
}

View = StrEnum("View", ["orbit", "top", "chase", "driver", "witness", "director", "inside"])
Level = StrEnum("Level", ["low", "standard", "high"])
Output = Annotated[Path, typer.Option("--output", "-o", metavar=tr("OUT"))]
Camera = Annotated[View, typer.Option(case_sensitive=False)]
Follow = Annotated[
    str | None, typer.Option(metavar="ID", help=tr("Whom the chase, driver and inside cameras ride with."))
]
Witness = Annotated[str | None, typer.Option(metavar="X,Y", help=tr("Where the witness stands, in metres."))]
Beside = Annotated[
    str | None, typer.Option(metavar=tr("SCENARIO"), help=tr('Side by side with this one, or with "twin".'))
]
Overlay = StrEnum("Overlay", ["velocity", "momentum", "force", "stopping", "sight", "capsules"])
Overlays = Annotated[
    list[Overlay] | None,
    typer.Option(case_sensitive=False, help=tr("Draw this over the scene; may be repeated.")),
]
Clock = Annotated[bool, typer.Option("--clock", help=tr("Show the time."))]
Speeds = Annotated[bool, typer.Option("--speeds", help=tr("Show the speeds."))]
Captions = Annotated[bool, typer.Option("--captions", help=tr("Show the lesson's captions."))]


@command("snapshot", tr("Save one frame as a PNG."))
def snapshot(
    scenario: ScenarioName,
    at: Annotated[float, typer.Option(metavar="T", help=tr("Seconds from the start."))],
    output: Output,
    size: Annotated[str, typer.Option(metavar=tr("WIDTHxHEIGHT"))] = "1280x720",
    camera: Camera = View.orbit,
    follow: Follow = None,
    witness: Witness = None,
    beside: Beside = None,
    clock: Clock = False,
    speeds: Speeds = False,
    captions: Captions = False,
    overlay: Overlays = None,
    units: Units = UnitSystem.metric,
    gizmos: Annotated[bool, typer.Option("--gizmos", help=tr("Show the downforce points."))] = False,
    overwrite: Overwrite = False,
) -> None:
    loaded, pixels = _loaded(scenario, output, overwrite, ".png"), _picture_size(size, _LARGEST_STILL)
    loaded.check_time(at)

    from game.share.still import save_still

    titles = {"clock": clock, "speeds": speeds, "captions": captions}
    film = _film(loaded, camera, follow, witness, beside, titles, overlay, units, size=pixels, gizmos=gizmos)
    with closing(_display()) as display:
        with_progress(tr("Drawing"), save_still(display.gl, film, output, at))


@command("video", tr("Save an MP4 with sound, or a GIF."))
def video(
    scenario: ScenarioName,
    output: Output,
    size: Annotated[
        str | None, typer.Option(metavar=tr("WIDTHxHEIGHT"), help=tr("1280x720, or 640x360 for a GIF."))
    ] = None,
    camera: Camera = View.orbit,
    follow: Follow = None,
    witness: Witness = None,
    beside: Beside = None,
    clock: Clock = False,
    speeds: Speeds = False,
    captions: Captions = False,
    overlay: Overlays = None,
    units: Units = UnitSystem.metric,
    start: Annotated[float, typer.Option("--from", metavar="T")] = 0.0,
    end: Annotated[float | None, typer.Option("--to", metavar="T")] = None,
    speed: Annotated[float, typer.Option(help=tr("0.25 is four times as slow."))] = 1.0,
    replay: Annotated[bool, typer.Option("--replay", help=tr("End with the impact in slow motion."))] = False,
    steady: Annotated[bool, typer.Option("--steady", help=tr("No camera shake."))] = False,
    quality: Annotated[
        Level | None, typer.Option(case_sensitive=False, help=tr("By default, what suits this computer."))
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    loaded = _loaded(scenario, output, overwrite, ".mp4", ".gif")
    pixels = _picture_size(
        size or ("640x360" if output.suffix.lower() == ".gif" else "1280x720"), _LARGEST_VIDEO
    )
    if not _SLOWEST <= speed <= 4:
        cause = tr("must be from {least} to {most}").format(least=_SLOWEST, most=4)
        raise CrashlabError(cause, source=f"--speed {speed:g}")

    from game.components.playback import Cut
    from game.render.passes.target import QUALITIES
    from game.share.video import quality_for, save_video

    titles = {"clock": clock, "speeds": speeds, "captions": captions}
    with closing(_display()) as display:
        fineness = QUALITIES[quality] if quality else quality_for(display, pixels)
        film = _film(
            loaded,
            camera,
            follow,
            witness,
            beside,
            titles,
            overlay,
            units,
            steady,
            size=pixels,
            quality=fineness,
        )
        length = max(each.end_time for each in (loaded, film.beside or loaded))
        cut = Cut(start, length if end is None else end, speed)
        if not 0 <= cut.start < cut.end <= length:
            cause = tr("--from and --to must be in order, and from 0 to {length:g} s")
            raise CrashlabError(cause.format(length=length))
        with_progress(
            tr("Filming"), save_video(display.gl, film, output, cut, replay or camera == View.director)
        )


@command("diagram", tr("Save a scale diagram as SVG."))
def diagram(
    scenario: ScenarioName,
    output: Output,
    every: Annotated[float, typer.Option(metavar="T", help=tr("Seconds between positions."))] = 0.5,
    units: Units = UnitSystem.metric,
    overwrite: Overwrite = False,
) -> None:
    loaded = _loaded(scenario, output, overwrite, ".svg")
    if not 0.05 <= every <= 600:
        raise CrashlabError(tr("must be from 0.05 to 600 s"), source=f"--every {every:g}")

    from game.formats.wording.units import UNITS
    from game.share.diagram.scale_diagram import save_diagram
    from game.simulation.simulation import simulate

    with_progress(tr("Drawing"), save_diagram(simulate(loaded), output, UNITS[units], every))


@command("report", tr("Save a self-contained HTML page."))
def report(
    scenario: ScenarioName,
    output: Output,
    worksheet: Annotated[bool, typer.Option("--worksheet", help=tr("Hold the answers back."))] = False,
    unknown: Unknowns = None,
    vary: Vary = None,
    runs: Runs = 1000,
    units: Units = UnitSystem.metric,
    overwrite: Overwrite = False,
) -> None:
    loaded = _loaded(scenario, output, overwrite, ".html", ".htm")
    loaded.check_is_no_homework()

    from game.formats.wording.units import UNITS
    from game.share.film import Film
    from game.share.report import save_report

    tally = swept(loaded, vary, runs) if vary else None
    with closing(_display()) as display:
        with_progress(
            tr("Writing"),
            save_report(
                display.gl, Film(loaded, units=UNITS[units]), output, worksheet, unknown or (), tally
            ),
        )


def _loaded(scenario: str, output: Path, overwrite: bool, *suffixes: str) -> "Scenario":
    from game.scenario.file.loading import load
    from game.scenario.file.translation import in_language

    loaded = in_language(load(scenario))
    check_output(output, loaded.source, *suffixes)
    check_is_new(output, overwrite, _KINDS[output.suffix.lower()])
    return loaded


def _display() -> "Display":
    from game.render.display import Display

    return Display((64, 64), hidden=True)


def _film(
    scenario: "Scenario",
    camera: str,
    follow: str | None,
    witness: str | None,
    beside: str | None,
    titles: dict[str, bool],
    overlays: list[Overlay] | None,
    units: str,
    steady: bool = False,
    **more: Any,
) -> "Film":
    from game.formats.wording.units import UNITS
    from game.render.cameras.views import Viewpoint
    from game.scenario.file.loading import load
    from game.scenario.file.translation import in_language, twin_of
    from game.share.film import Film

    other = twin_of(scenario) if beside == "twin" else in_language(load(beside)) if beside else None
    if beside and other is None:
        cause = tr('{scenario} names no "defensive" version').format(scenario=scenario.source)
        raise CrashlabError(cause, source="--beside twin")
    if follow and (witness or camera in (View.top, View.witness, View.director)):
        raise CrashlabError(tr("--follow goes only with the chase, driver and inside cameras"))
    view: Any = "witness" if witness else "chase" if follow and camera == View.orbit else str(camera)
    viewpoint = Viewpoint(
        view, scenario.index_of(follow) if follow else None, _place(witness) if witness else None, steady
    )
    shown = [name for name, on in titles.items() if on]
    if overlays or any(each.measures or each.labels for each in (scenario, other or scenario)):
        from game.ui.app.overlay_film import OverlayFilm

        more["overlays"] = OverlayFilm(overlays or (), UNITS[units])
    return Film(scenario, other, viewpoint=viewpoint, titles=shown, units=UNITS[units], **more)


def _place(text: str) -> complex:
    try:
        x, y = map(float, text.split(","))
        if not math.hypot(x, y) < 30_000:
            raise ValueError
    except ValueError:
        raise CrashlabError(tr("give a place in metres, as in 12,-8"), source=f"--witness {text}") from None
    return complex(x, y)


def _picture_size(text: str, largest: int) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9}) ?[x\u00d7] ?(\d{1,9})", text.strip().lower())
    if not found or not all(16 <= int(side) <= largest for side in found.groups()):
        cause = tr("give it as in 1280x720, each side from 16 to {largest}").format(largest=largest)
        raise CrashlabError(cause, source=f"--size {text}")
    return int(found[1]), int(found[2])
