"""Lines in space over the preview, in the vehicle's own axes: dimensions, axes and the gizmo."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from imgui_bundle import imgui

from game.colours import Rgb
from game.formats.wording.units import Units
from game.render.cameras.camera import Camera
from game.scenario.vehicles.loaded import Figures
from game.ui.toolkit import theme
from game.ui.toolkit.gui import Gui, Rect, as_place, vec
from game.ui.toolkit.logo import dark_quarters
from game.ui.toolkit.sketch import marker
from game.ui.toolkit.theme import packed
from game.words import tr

AXIS_COLOURS = (theme.DANGER, theme.SAFE, (0.4, 0.65, 1.0))
_ARROW = 62.0  # interface units

Point = Sequence[float] | np.ndarray


class Drawing:
    """For a vehicle that stands at the origin and faces east."""

    def __init__(self, gui: Gui, camera: Camera, figures: Figures) -> None:
        self.gui, self._camera, self._figures = gui, camera, figures
        self.painter = imgui.get_background_draw_list()

    def pixel(self, point: Point) -> complex:
        place = self._figures.origin + complex(point[0], point[1])
        return complex(self._camera.pixel_of(place, vec(self.gui.size), float(point[2])))

    def line(
        self, start: Point, end: Point, colour: Rgb = theme.TEXT, thickness: float = 1.5, opacity: float = 1.0
    ) -> None:
        self.painter.add_line(
            vec(self.pixel(start)), vec(self.pixel(end)), packed(colour, opacity), thickness
        )

    def dimension(self, start: Point, end: Point, away: Point, words: str) -> None:
        ends = [np.add(point, away) for point in (start, end)]
        for point, moved in zip((start, end), ends):
            self.line(point, np.add(moved, 0.08 * np.sign(away)), opacity=0.45)
            self.painter.add_circle_filled(vec(self.pixel(moved)), 3, packed(theme.TEXT))
        self.line(ends[0], ends[1])
        middle, half = (
            self.pixel((ends[0] + ends[1]) / 2),
            self.gui.measure(words, theme.SMALL, True) / 2 + 6 + 2j,
        )
        self.painter.add_rect_filled(vec(middle - half), vec(middle + half), packed(theme.NIGHT, 0.9), 6)
        self.gui.write(self.painter, middle, words, size=theme.SMALL, bold=True, anchor=0.5 + 0.5j)

    def dimensions(self, units: Units, of_axles: bool) -> None:
        design, eye = self._figures.design, self._camera.eye
        side, gap = (1 if eye.y > 0 else -1), 0.25 + 0.06 * design.length
        nose, tail, y = design.nose, design.nose - design.length, side * design.width / 2
        near, far, ahead = (nose, tail, gap) if eye.x > 0 else (tail, nose, -gap)
        if of_axles:
            stations = [nose, *(axle.x for axle in design.axles)]
            for start, end in pairwise(stations):
                self.dimension((start, y, 0), (end, y, 0), (0, side * gap, 0), units.length(start - end, 2))
            track = design.axles[0 if eye.x > 0 else -1].track
            if track:
                self.dimension(
                    (near, track / 2, 0),
                    (near, -track / 2, 0),
                    (ahead, 0, 0),
                    tr("track {width}").format(width=units.length(track, 2)),
                )
            return
        self.dimension((nose, y, 0), (tail, y, 0), (0, side * gap, 0), units.length(design.length, 2))
        self.dimension((near, y, 0), (near, -y, 0), (ahead, 0, 0), units.length(design.width, 2))
        self.dimension(
            (far, y, 0),
            (far, y, design.height),
            (-ahead / 2, side * gap / 2, 0),
            units.length(design.height, 2),
        )

    def centre(self, point: Point) -> None:
        """The quartered circle that marks a centre of gravity."""
        at = self.pixel(point)
        self.line(point, (point[0], point[1], 0), theme.ACCENT, 1, 0.7)
        marker(self.painter, at, theme.ACCENT, 8)
        dark_quarters(self.painter, at, 8)

    def axes(self, point: Point, directions: np.ndarray, names: str, reach: float) -> None:
        for direction, name, colour in zip(directions, names, AXIS_COLOURS):
            tip = np.add(point, reach * direction)
            self.line(point, tip, colour, 2.5)
            marker(self.painter, self.pixel(tip), colour, 8)
            self.gui.write(self.painter, self.pixel(tip), name, theme.NIGHT, 13, True, 0.5 + 0.5j)


class Gizmo:
    """Three arrows that each drag a point along one of the vehicle's axes."""

    def __init__(self) -> None:
        self.held: int | None = None
        self._start, self._per_metre, self._pressed = 0.0, 1 + 0j, 0j

    def update(self, drawing: Drawing, point: Point) -> tuple[int, float] | None:
        """Returns an axis and the point's new place along it, while one is being dragged."""
        gui, io, centre = drawing.gui, imgui.get_io(), drawing.pixel(point)
        for axis, colour in enumerate(AXIS_COLOURS):
            per_metre = 10 * (drawing.pixel(np.add(point, 0.1 * np.eye(3)[axis])) - centre)
            if abs(per_metre) < 5:  # seen end on
                continue
            way = per_metre / abs(per_metre)
            tip = centre + _ARROW * way
            gui.rects[f"gizmo:{axis}"] = Rect(tip, tip)
            near = not io.want_capture_mouse and abs(gui.mouse - tip) < 16
            colour = theme.TEXT if near or self.held == axis else colour
            for ink, size in ((theme.NIGHT, 1.4), (colour, 1.0)):
                drawing.painter.add_line(vec(centre), vec(tip), packed(ink), 3.5 * size**2)
                point_at, left, right = (vec(tip + way * size * corner) for corner in (11, -6 + 7j, -6 - 7j))
                drawing.painter.add_triangle_filled(point_at, left, right, packed(ink))
            if near and imgui.is_mouse_clicked(0):
                self.held, self._start, self._per_metre, self._pressed = (
                    axis,
                    float(point[axis]),
                    per_metre,
                    gui.mouse,
                )
        if self.held is None or not as_place(io.mouse_delta) or not imgui.is_mouse_down(0):
            return None
        return self.held, round(self._start + ((gui.mouse - self._pressed) / self._per_metre).real, 2)
