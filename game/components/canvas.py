"""What components ask to have drawn in one frame. It is plain data; the renderer does the drawing."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from game.colours import Rgb
from game.scenario.obstacle import Obstacle

MOST_BENDS = 8
UPRIGHT = np.array([(0.0, 0.0, 1.0)])

# A translucent vertex on the ground, which shows from its time on. A ragged mark is `across` from -1 to 1.
MARK = np.dtype(
    [
        ("place", "c8"),
        ("height", "f4"),
        ("opacity", "f4"),
        ("time", "f4"),
        ("across", "f4"),
        ("colour", "f4", 3),
    ]
)
# A spot that faces the camera, stretched from its head to its tail.
SPRITE = np.dtype(
    [("head", "f4", 3), ("radius", "f4"), ("tail", "f4", 3), ("style", "f4"), ("colour", "f4", 4)]
)
GLOW, PUFF, BALL, RING = range(4)
# A loose thing: its mesh is turned and sized by `turn`, and its painted parts take `colour`.
PIECE = np.dtype([("place", "f4", 3), ("turn", "f4", (3, 3)), ("colour", "f4", 3)])


class Sphere(NamedTuple):
    centre: tuple[float, float, float]
    radius: float
    colour: Rgb


class Fallen(NamedTuple):
    """An obstacle, or a stretch of one, that has been knocked off its foot."""

    thing: Obstacle  # as it stood
    place: tuple[float, float, float]  # of its foot now
    turn: np.ndarray  # about that


@dataclass
class Canvas:
    marks: np.ndarray | None = (
        None  # of MARK, in order of time; of a longer slice of one array, only the rest is sent
    )
    sprites: dict[str, np.ndarray] = field(default_factory=dict)  # of SPRITE, drawn in this order
    indicators: np.ndarray | None = None  # by vehicle: whether the left and the right are lit
    dents: np.ndarray | None = None  # m, by vehicle and cell of its outline; uploaded only when it is new
    roofs: np.ndarray | None = None  # m that it has come down, by vehicle and cell; new when `dents` is
    burst: np.ndarray | None = None  # whether the window beside each of those cells has
    shed: np.ndarray | None = None  # whether each part has come off, padded to as many cells
    remains: dict[int, tuple[Obstacle, ...]] = field(
        default_factory=dict
    )  # what stands of each broken obstacle
    fallen: list[Fallen] = field(default_factory=list)
    bends: list[tuple[complex, complex]] = field(default_factory=list)  # a place on a rail, and its shift
    pieces: dict[str, np.ndarray] = field(default_factory=dict)  # of PIECE, by the name of their mesh
    solids: np.ndarray | None = None  # ready vertices, for what is not part of a run
    paint: list[tuple[np.ndarray, Rgb]] = field(default_factory=list)  # triangles on the road
    gloom: float = 1.0  # how much of the fog and the dark to show
    fades_people: bool = False  # once they have been hit
    contours: bool = False  # whether the ground shows its contour lines
    gizmos: list[Sphere] = field(default_factory=list)  # drawn over everything else


def sprites(places: np.ndarray, radius: Any, colour: Any, style: int) -> np.ndarray:
    made = np.empty(len(places), SPRITE)
    made["head"] = made["tail"] = places
    made["radius"], made["colour"], made["style"] = radius, colour, style
    return made


def turns(axes: np.ndarray, angles: np.ndarray) -> np.ndarray:
    """The matrices that turn about each unit axis by its angle (Rodrigues' formula)."""
    across = np.cross(np.eye(3), axes[:, None])
    sine, cosine = np.sin(angles)[:, None, None], np.cos(angles)[:, None, None]
    return np.eye(3) + sine * across + (1 - cosine) * across @ across


def in_space(plane: np.ndarray, height: np.ndarray | float) -> np.ndarray:
    places = np.empty((*np.broadcast(plane, height).shape, 3), np.result_type(plane.real, np.asarray(height)))
    places[..., 0], places[..., 1], places[..., 2] = plane.real, plane.imag, height
    return places
