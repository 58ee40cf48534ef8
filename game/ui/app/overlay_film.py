"""Draws the window's overlays into videos and pictures, with Pillow standing in for ImGui."""

from collections.abc import Collection, Sequence
from typing import Any, cast

from PIL import Image, ImageDraw

from game.colours import Rgb
from game.formats.wording.units import Units
from game.render.renderer import Shot
from game.share.titles import runs_of
from game.ui.app.overlays import Overlaying
from game.ui.toolkit.gui import Gui, Rect
from game.ui.toolkit.sketch import Sketch

_HEIGHT, _FINER = 720, 2  # units in a picture's height; times as large that it is drawn, for smooth edges
Point = Sequence[float]


class _Pen:
    """The few calls of a draw list and of a `Gui` that a sketch makes."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.sheet = Image.new("RGBA", (_FINER * size[0], _FINER * size[1]))
        self._pen, self._scale = ImageDraw.Draw(self.sheet), _FINER * size[1] / _HEIGHT
        self.size, self.flags = complex(*size) * _HEIGHT / size[1], 0

    def _points(self, points: Sequence[Point]) -> list[tuple[float, float]]:
        return [(self._scale * x, self._scale * y) for x, y in points]

    def add_polyline(
        self, points: Sequence[Point], colour: int, thickness: float = 1.0, flags: int = 0
    ) -> None:
        self._pen.line(self._points(points), _ink(colour), round(self._scale * thickness), "curve")

    def add_line(self, start: Point, end: Point, colour: int, thickness: float = 1.0) -> None:
        self.add_polyline([start, end], colour, thickness)

    def add_triangle_filled(self, *corners_and_colour: Any) -> None:
        self._pen.polygon(self._points(corners_and_colour[:-1]), _ink(corners_and_colour[-1]))

    add_quad_filled = add_triangle_filled

    def add_circle_filled(self, centre: Point, radius: float, colour: int, _sides: int = 0) -> None:
        self._pen.circle(self._points([centre])[0], self._scale * radius, _ink(colour))

    def add_rect_filled(self, low: Point, high: Point, colour: int, rounding: float) -> None:
        self._pen.rounded_rectangle(self._points([low, high]), self._scale * rounding, _ink(colour))

    def measure(self, text: str, size: float, _bold: bool) -> complex:
        return complex(sum(font.getlength(each) for each, font in self._runs(text, size)) / self._scale, size)

    def _runs(self, text: str, size: float) -> list[tuple[str, Any]]:
        return runs_of(" ".join(text.split("\n")), round(0.87 * size * self._scale))

    def write(
        self, _: Any, middle: complex, text: str, colour: Rgb, size: float, bold: bool, _anchor: complex
    ) -> None:
        start = self._scale * (middle - self.measure(text, size, bold).real / 2)
        for each, font in self._runs(text, size):
            self._pen.text(
                (start.real, start.imag), each, tuple(round(255 * part) for part in colour), font, "lm"
            )
            start += font.getlength(each)


def _ink(packed: int) -> tuple[int, ...]:
    return tuple(packed.to_bytes(4, "little"))


class OverlayFilm:
    def __init__(self, shown: Collection[str], units: Units) -> None:
        self._overlaying, self._shown, self._units = Overlaying(), set(shown), units

    def paint(self, shot: Shot) -> None:
        self._overlaying.paint(shot.canvas, shot.recording, shot.moment.time, self._shown)

    def draw(self, image: Image.Image, shot: Shot) -> None:
        scenario = shot.recording.scenario
        if not (self._shown or scenario.measures or scenario.labels):
            return
        left, right = (round(share * image.width) for share in shot.pane)
        pen = _Pen((right - left, image.height))
        sketch = Sketch(cast(Gui, pen), shot.camera, Rect(0j, pen.size), cast(Any, pen))
        self._overlaying.draw(sketch, shot.recording, shot.moment.time, self._shown, self._units)
        drawn = pen.sheet.reduce(_FINER)
        image.paste(drawn, (left, 0), drawn)
