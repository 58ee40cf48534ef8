"""Lines, marks and words that are drawn over the scene, at places on the ground."""

from typing import Any

import numpy as np
from imgui_bundle import imgui

from game.colours import Rgb
from game.formats.wording.units import Units
from game.render.cameras.camera import Camera
from game.scenario.scenario import Scenario
from game.ui.toolkit import theme
from game.ui.toolkit.gui import Gui, Rect, vec
from game.ui.toolkit.theme import packed

_FAR_OFF_SCREEN = 2e4
_STRIDE, _MOST_STRIDES = 8.0, 400  # pixels from one look at the ground to the next, along a line
_MOST_NUDGES = 8  # that a tag takes to get clear of the others


class Sketch:
    def __init__(
        self, gui: Gui, camera: Camera, pane: Rect | None = None, painter: imgui.ImDrawList | None = None
    ) -> None:
        self.gui, self.camera, self.painter = gui, camera, painter or imgui.get_background_draw_list()
        self.pane = pane or Rect(0j, gui.size)
        self._tags: list[Rect] = []

    def pixel(self, place: complex, height: float | None = None) -> complex:
        """With no height, it is on the ground."""
        return self.pane.low + complex(self.camera.pixel_of(place, vec(self.pane.size), height))

    def pixels(self, places: Any, heights: Any = None) -> np.ndarray:
        return self.pane.low + self.camera.pixel_of(np.asarray(places, complex), vec(self.pane.size), heights)

    def points(self, places: Any, heights: Any = None) -> list:
        pixels = self.pixels(places, heights)
        return pixels[np.abs(pixels) < _FAR_OFF_SCREEN].view(float).reshape(-1, 2).tolist()

    def line(
        self, places: Any, colour: Rgb, thickness: float = 2.0, opacity: float = 1.0, heights: Any = None
    ) -> None:
        """With no heights it follows the ground, and stays on its own deck."""
        land = self.camera.land
        if heights is None and land and not land.is_flat and len(places) > 1:
            places = self._divided(np.asarray(places, complex))
            heights = land.heights_along(places)
        self.painter.add_polyline(
            self.points(places, heights), packed(colour, opacity), thickness=thickness, flags=0
        )

    def _divided(self, places: np.ndarray) -> np.ndarray:
        along = np.r_[0, np.cumsum(np.abs(np.diff(places)))]
        stride = max(_STRIDE * self.camera.metres_per_pixel(self.pane.size.imag), along[-1] / _MOST_STRIDES)
        return np.interp(np.union1d(along, np.arange(0, along[-1], stride)), along, places)

    def area(self, outline: np.ndarray, colour: Rgb, opacity: float) -> None:
        """`outline` is convex and closed, as a footprint's is."""
        self.painter.add_convex_poly_filled(self.points(outline[:0:-1]), packed(colour, opacity))

    def dot(
        self,
        place: complex,
        colour: Rgb,
        radius: float,
        sides: int = 0,
        glyph: str = "",
        height: float | None = None,
    ) -> None:
        """With 4 `sides` it is a keyframe's diamond."""
        pixel = self.pixel(place, height)
        marker(self.painter, pixel, colour, radius, sides)
        if glyph:
            self.gui.write(self.painter, pixel, glyph, theme.NIGHT, 1.35 * radius, True, 0.5 + 0.5j)

    def tag(
        self,
        place: complex,
        words: str,
        colour: Rgb = theme.TEXT,
        lift: float = 0.0,
        size: float = theme.SMALL,
        height: float | None = None,
    ) -> Rect:
        if not self.camera.is_ahead(place, height):
            return Rect(0j, 0j)
        pixel = self.pixel(place, height)
        middle, half = pixel - 1j * lift, self.gui.measure(words, size, True) / 2 + 7 + 3j
        for _ in range(_MOST_NUDGES):
            gaps = (
                np.abs(vec(middle - each.centre)) - vec(half + each.size / 2) for each in self._tags[-24:]
            )
            if not any((gap < 0).all() for gap in gaps):
                break
            middle += 1j * (half.imag + 1) * (1 if lift < 0 else -1)
        if abs(middle - pixel) > abs(lift) + 1:
            self.painter.add_line(vec(pixel), vec(middle), packed(colour, 0.5))
        self._tags.append(Rect(middle - half, middle + half))
        self.painter.add_rect_filled(vec(middle - half), vec(middle + half), packed(theme.NIGHT, 0.82), 6)
        self.gui.write(self.painter, middle, words, colour, size, True, 0.5 + 0.5j)
        return Rect(middle - half, middle + half)


def marker(painter: imgui.ImDrawList, centre: complex, colour: Rgb, radius: float, sides: int = 0) -> None:
    painter.add_circle_filled(vec(centre), radius + 2, packed(theme.NIGHT), sides)
    painter.add_circle_filled(vec(centre), radius, packed(colour), sides)


def draw_credit(gui: Gui, scenario: Scenario, foot: float) -> None:
    """In the lower left corner, above `foot`."""
    if scenario.credit:
        painter, corner = imgui.get_background_draw_list(), complex(theme.MARGIN, foot)
        size = gui.measure(scenario.credit, theme.SMALL) + 12 + 4j
        gui.rects["credit"] = box = Rect(corner - 1j * size.imag, corner + size.real)
        painter.add_rect_filled(vec(box.low), vec(box.high), packed(theme.NIGHT, 0.7), 5)
        gui.write(painter, box.centre, scenario.credit, theme.TEXT, theme.SMALL, anchor=0.5 + 0.5j)


def draw_notes(sketch: Sketch, scenario: Scenario, units: Units) -> None:
    for measure in scenario.measures:
        ends = complex(*measure.start), complex(*measure.end)
        sketch.line(ends, theme.NIGHT, 5, 0.6)
        sketch.line(ends, theme.ACCENT)
        for end in ends:
            sketch.dot(end, theme.ACCENT, 3)
        sketch.tag(measure.footprint.centre, units.length(measure.footprint.length), theme.ACCENT)
    for label in scenario.labels:
        sketch.tag(label.position, label.text or " ", size=theme.BODY)
