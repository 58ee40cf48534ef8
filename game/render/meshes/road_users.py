"""What each road user looks like. Every entry of `MODELS` has one here."""

from collections.abc import Callable
from typing import NamedTuple

from game.render.meshes.bodywork import Style, cargo_box, open_bed, roof_unit, wing
from game.render.meshes.mesh import Mesh
from game.render.meshes.person import build_walker
from game.render.meshes.two_wheeler import build_bicycle, build_motorcycle
from game.render.meshes.wheels import alloy_wheel, spoked_wheel
from game.scenario.vehicles.design import Design
from game.scenario.vehicles.loaded import Wheel
from game.scenario.vehicles.models import MODELS, Cabin


class Look(NamedTuple):
    body: Callable[[Mesh, Design], None]
    wheel: Callable[[Mesh, Design, Wheel], None] = alloy_wheel  # unless it goes on foot
    open_trunk: float | None = None  # where a load shows, as a share of the height


_SQUARE = ((0, 0.95), (0.02, 1), (0.98, 1), (1, 0.95))
ROAD_USERS = {
    "city_car": Look(
        Style(
            ((0, 0.58), (0.03, 0.62), (0.8, 0.6), (0.95, 0.53), (1, 0.45)),
            MODELS["city_car"].cabin,
            (0.42,),
        ).build
    ),
    "hatchback": Look(
        Style(
            ((0, 0.6), (0.03, 0.66), (0.72, 0.63), (0.94, 0.55), (1, 0.47)),
            MODELS["hatchback"].cabin,
            (0.2, 0.55),
        ).build
    ),
    "sedan": Look(
        Style(
            ((0, 0.6), (0.03, 0.67), (0.7, 0.645), (0.94, 0.56), (1, 0.48)), MODELS["sedan"].cabin, (0.5,)
        ).build
    ),
    "sports_car": Look(
        Style(
            ((0, 0.66), (0.2, 0.72), (0.62, 0.67), (0.8, 0.65), (0.94, 0.5), (1, 0.36)),
            MODELS["sports_car"].cabin,
            (0.34,),
            extra=wing,
        ).build
    ),
    "suv": Look(
        Style(
            ((0, 0.6), (0.02, 0.64), (0.72, 0.63), (0.96, 0.58), (1, 0.52)),
            MODELS["suv"].cabin,
            (0.28, 0.62),
        ).build
    ),
    "pickup": Look(
        Style(
            ((0, 0.52), (0.35, 0.52), (0.36, 0.64), (0.74, 0.63), (0.97, 0.6), (1, 0.54)),
            MODELS["pickup"].cabin,
            (0.45,),
            plan=_SQUARE,
            extra=open_bed,
        ).build,
        open_trunk=0.55,
    ),
    "van": Look(Style(((0, 0.55), (0.8, 0.55), (0.96, 0.47), (1, 0.41)), MODELS["van"].cabin, (), 0.7).build),
    "bus": Look(
        Style(
            ((0, 0.42), (1, 0.42)),
            MODELS["bus"].cabin,
            (0.18, 0.3, 0.42, 0.54, 0.66, 0.78, 0.89),
            roof_height=0.95,
            plan=_SQUARE,
            extra=roof_unit,
        ).build
    ),
    "truck": Look(
        Style(
            ((0, 0.34), (0.77, 0.34), (0.78, 0.52), (1, 0.5)),
            Cabin((0.785, 0.79, *MODELS["truck"].cabin.along[2:]), 0.86),  # without its box
            (),
            0.3,
            0.82,
            _SQUARE,
            cargo_box,
        ).build
    ),
    "three_wheeler": Look(
        Style(
            ((0, 0.5), (0.9, 0.48), (1, 0.42)),
            MODELS["three_wheeler"].cabin,
            (0.5,),
            0.2,
            1,
            ((0, 0.9), (0.05, 1), (0.5, 1), (0.9, 0.62), (1, 0.36)),
        ).build
    ),
    "motorcycle": Look(build_motorcycle, open_trunk=0.57),
    "cyclist": Look(build_bicycle, spoked_wheel),
    "pedestrian": Look(build_walker),
    "child": Look(build_walker),
}
