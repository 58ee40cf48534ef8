"""Saves what is on screen as a video, a picture, a diagram or a report."""

import math
from collections.abc import Generator
from dataclasses import replace
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from game.components.playback import Cut
from game.formats.storage.outputs import Kind, check_is_replaceable
from game.share.film import Film
from game.ui.app.file_dialog import FileDialog, file_name
from game.ui.app.job import Job
from game.ui.play.cameras import Cameras
from game.ui.play.tool import INNER, Tool
from game.ui.play.viewing import Viewing
from game.ui.toolkit import fields, icons, theme
from game.ui.toolkit.widgets import button, choice, switch, text
from game.words import tr, tr_later

_KINDS = {
    "video": (icons.VIDEO, tr_later("Video"), ".mp4", tr_later("MP4 with sound, through this camera")),
    "gif": (icons.FILM, tr_later("GIF"), ".gif", tr_later("Silent, and half the size")),
    "picture": (icons.PICTURE, tr_later("Picture"), ".png", tr_later("This very moment")),
    "diagram": (icons.MEASURE, tr_later("Scale diagram"), ".svg", tr_later("From above, with skid marks")),
    "report": (icons.FILE, tr_later("Report"), ".html", tr_later("One web page, which prints well")),
    "worksheet": (
        icons.LESSON,
        tr_later("Worksheet"),
        ".html",
        tr_later("The report with the answers held back"),
    ),
    "gltf": (
        icons.ORBIT,
        tr_later("3D scene"),
        ".glb",
        tr_later("glTF, for slides, Blender and web viewers"),
    ),
    "openscenario": (
        icons.ROAD,
        tr_later("OpenSCENARIO"),
        ".xosc",
        tr_later("With its roads, for driving simulators"),
    ),
}
_SHORTEST, _NOW_WIDTH = 0.1, 64.0  # s of video; interface units
_TITLES = {"clock": tr_later("Clock"), "speeds": tr_later("Speeds"), "captions": tr_later("Captions")}


class SharePanel(Tool):
    id = "share"
    title = tr_later("Share")
    icon = icons.SHARE
    key = "X"
    tip = tr_later("Save a video, a picture, a diagram or a report")

    def __init__(self, viewing: Viewing, cameras: Cameras) -> None:
        super().__init__(viewing)
        self._cameras, self._height, self._titles, self._replay = cameras, 720, {"captions"}, False
        self._saved = ""
        self._first, self._last = 0.0, math.inf  # s of the run that a video keeps

    @property
    def cut(self) -> Cut:
        """Never empty, even if a what-if has shortened the run since."""
        duration = self.viewing.take.run.duration
        end = min(self._last, duration)
        return Cut(max(min(self._first, end - _SHORTEST), 0.0), end, self.viewing.playback.speed)

    def _trim(self) -> None:
        gui, playback, cut = self.gui, self.viewing.playback, self.cut
        duration = self.viewing.take.run.duration
        words = tr("The video is {length:.1f} s of the {duration:.1f} s")
        text(gui, words.format(length=cut.end - cut.start, duration=duration), theme.MUTED, theme.SMALL)
        latest, earliest = max(cut.end - _SHORTEST, 0.0), min(cut.start + _SHORTEST, duration)
        first = self._end_field("from", tr_later("Starts at"), cut.start, (0.0, latest))
        last = self._end_field("to", tr_later("Ends at"), cut.end, (earliest, duration))
        if first is not None:
            self._first = first
        if last is not None:
            self._last = last if last < duration else math.inf
        if (moved := last if first is None else first) is not None:
            playback.playing = False
            playback.seek(moved)

    def _end_field(self, name: str, label: str, time: float, limits: fields.Limits) -> float | None:
        gui, now = self.gui, self.viewing.playback.time
        imgui.begin_child(f"trim {name}", (INNER - _NOW_WIDTH - 6, 0), imgui.ChildFlags_.auto_resize_y)
        typed = fields.number(gui, label, time, "s", 0.02, limits)
        imgui.end_child()
        imgui.same_line(0, 6)
        tip = tr("Take the playhead's time")
        if button(gui, f"trim:{name}", tr("Now"), tip, None, _NOW_WIDTH, 28, limits[0] <= now <= limits[1]):
            return now
        return typed

    def draw(self) -> None:
        gui, viewing = self.gui, self.viewing
        for place, (kind, (icon, label, suffix, tip)) in enumerate(_KINDS.items()):
            if place % 2:
                imgui.same_line()
            if button(gui, f"share:{kind}", f"{icon}  {tr(label)}", tr(tip), None, INNER / 2 - 3):
                stem = file_name(viewing.take.scenario.title, "")
                if kind == "worksheet":
                    stem = tr("{scene} worksheet").format(scene=stem)
                viewing.playback.playing = False
                viewing.files = FileDialog(
                    viewing.settings,
                    tr("Save: {kind}").format(kind=tr(label)),
                    (suffix,),
                    partial(self._start, kind),
                    stem + suffix,
                )
        if self._saved:
            saved = tr("Saved as {file}").format(file=self._saved)
            text(gui, f"{icons.CHECK}  {saved}", theme.SAFE, theme.SMALL, wrap=True)
        text(gui, tr("For videos and pictures"), theme.MUTED, theme.SMALL)
        heights = {480: tr("Small"), 720: "720p", 1080: "1080p", 2160: "4K"}
        self._height = choice(gui, "share size", heights, self._height, width=INNER)
        for name, label in _TITLES.items():
            if switch(gui, f"title:{name}", tr(label), name in self._titles) != (name in self._titles):
                self._titles ^= {name}
        self._replay = switch(gui, "share replay", tr("End with a slow replay"), self._replay)
        self._trim()
        if viewing.playback.speed != 1:
            text(
                gui,
                tr("It will play at {factor:g}\u00d7, as the window does now.").format(
                    factor=viewing.playback.speed
                ),
                theme.ACCENT,
                theme.SMALL,
            )

    def _start(self, kind: str, path: Path) -> None:
        self._saved = ""
        self.viewing.job = Job(
            tr("Saving {file}").format(file=path.name),
            self._export(kind, path),
            lambda _: setattr(self, "_saved", str(path)),
        )

    def _export(self, kind: str, path: Path) -> Generator[float, None, None]:
        yield 0.0
        # These are slow to import, and not needed until now.
        from game.share import report, still, video
        from game.share.diagram.scale_diagram import save_diagram
        from game.share.gltf import save_gltf
        from game.share.open_scenario import roads_beside, save_open_scenario
        from game.ui.app.overlay_film import OverlayFilm

        viewing, display = self.viewing, self.viewing.shell.display
        height = self._height // (2 if kind == "gif" else 1)
        film = Film(
            viewing.take.scenario,
            viewing.other.scenario if viewing.other else None,
            viewing.comparing == "ghost",
            self._cameras.viewpoint,
            (round(height * 16 / 9), height),
            self._titles,
            viewing.units,
            switched_off=viewing.settings.switched_off,
            fades_people=viewing.fades_people,
            overlays=OverlayFilm(viewing.settings.overlays, viewing.units)
            if kind in ("video", "gif", "picture")
            else None,
        )
        if kind in ("video", "gif"):
            film = replace(film, quality=video.quality_for(display, film.size))
            yield from video.save_video(
                display.gl, film, path, self.cut, self._replay or film.viewpoint.view == "director"
            )
        elif kind == "picture":
            panned = (
                () if self._cameras.rig.following and not viewing.is_replay else self._cameras.for_a_still
            )
            yield from still.save_still(display.gl, film, path, viewing.playback.time, panned)
        elif kind == "diagram":
            yield from save_diagram(viewing.take.run, path, viewing.units, 0.5)
        elif kind == "gltf":
            yield from save_gltf(viewing.take.run, path)
        elif kind == "openscenario":
            check_is_replaceable(roads_beside(path), Kind.ASAM)
            yield from save_open_scenario(viewing.take.run, path)
        else:
            viewing.take.scenario.check_is_no_homework()
            yield from report.save_report(display.gl, film, path, kind == "worksheet")
