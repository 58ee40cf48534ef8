"""A diagram's page, and its scale."""

from typing import Any

import numpy as np
import shapely

WIDTH, HEIGHT = 1000, 640
HEADING = 58  # px, which the title covers
PAGE = shapely.box(-20, -20, WIDTH + 20, HEIGHT + 20)  # and a margin
ROUND = np.outer(10.0 ** np.arange(-1, 6), (1, 2, 5)).ravel()  # lengths that read well


def shape_of(points: Any) -> shapely.LineString:
    return shapely.LineString([(each.real, each.imag) for each in points])


def points_of(shape: shapely.Geometry) -> np.ndarray:
    return shapely.get_coordinates(shape) @ np.array([1, 1j])


def path_of(points: Any) -> str:
    """Of a line that is already on the page."""
    return "M" + " ".join(f"{each.real:.1f},{each.imag:.1f}" for each in points)


class Sheet:
    """Turns places on the ground into places on the page."""

    def __init__(self, places: np.ndarray, margin: float) -> None:
        if not len(places):
            places = np.zeros(1, complex)
        self.centre = (
            complex(places.real.min() + places.real.max(), places.imag.min() + places.imag.max()) / 2
        )
        self.scale = float(
            min(
                WIDTH / (np.ptp(places.real) + 2 * margin),
                (HEIGHT - HEADING) / (np.ptp(places.imag) + 2 * margin),
            )
        )

    def at(self, places: Any) -> Any:
        return np.round(self.exactly_at(places), 1)

    def exactly_at(self, places: Any) -> Any:
        return np.conj(places - self.centre) * self.scale + complex(WIDTH, HEIGHT) / 2

    def on_ground(self, pixels: np.ndarray) -> np.ndarray:
        return np.conj(pixels - complex(WIDTH, HEIGHT) / 2) / self.scale + self.centre

    def shows(self, place: complex, reach: float = 0.0) -> bool:
        off = (place - self.centre) * self.scale
        return (
            abs(off.real) < WIDTH / 2 + reach * self.scale and abs(off.imag) < HEIGHT / 2 + reach * self.scale
        )

    def path(self, places: Any) -> str:
        return "M" + " ".join(f"{each.real:g},{each.imag:g}" for each in self.at(np.asarray(places)).tolist())

    def merged(self, corners: np.ndarray) -> str:
        """The outline of many triangles, as far as it is on the page."""
        points = self.exactly_at(corners)
        triangles = np.asarray(
            shapely.polygons(np.stack([points.real, points.imag], axis=-1).reshape(-1, 3, 2))
        )
        shown = shapely.clip_by_rect(triangles[shapely.area(triangles) > 1e-6], -5, -5, WIDTH + 5, HEIGHT + 5)
        whole = shapely.simplify(
            shapely.union_all(shapely.make_valid(shown[~shapely.is_empty(shown)])).buffer(0.05, 1), 0.1
        )
        rings = shapely.get_rings(shapely.get_parts(whole))
        return "".join(
            "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in shapely.get_coordinates(ring)) + "Z"
            for ring in rings
        )
