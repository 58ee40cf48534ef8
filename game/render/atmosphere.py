"""The light and the air of a scene: day, dusk or night, under a clear sky or in fog, rain or snow."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from game.analysis.main_driver import main_driver
from game.colours import rgb
from game.components.canvas import PUFF, sprites
from game.components.stance import carried, leaning, stance_at
from game.render.cameras.camera import Camera
from game.scenario.scenario import Scenario
from game.scenario.vehicles.driver import Driver
from game.simulation.record.poses import Poses
from game.simulation.recording import Recording

MOST_BEAMS = 4
_ASKEW = (0.17, 0.5)  # rad off the ground's slope, between which a beam loses the road
_DROPS = np.random.default_rng(3).random((1100, 3))


class Light(NamedTuple):
    to_sun: Any
    sunlight: Any
    skylight: Any
    bounce: Any
    haze_colour: Any
    zenith: Any
    lamps: Any


_LIGHTS = {
    "day": Light(
        (0.6, -0.46, 0.65),
        (0.98, 0.84, 0.6),
        (0.36, 0.45, 0.63),
        (0.42, 0.4, 0.33),
        rgb("#d3e6f0"),
        rgb("#5ba3e8"),
        0,
    ),
    "dusk": Light(
        (-0.8, -0.5, 0.33),
        (1.5, 0.7, 0.27),
        (0.19, 0.2, 0.38),
        (0.2, 0.15, 0.18),
        rgb("#f0b08a"),
        rgb("#525ea3"),
        0.6,
    ),
    "night": Light(
        (0.45, -0.55, 0.7),
        (0.07, 0.1, 0.19),
        (0.05, 0.07, 0.16),
        (0.07, 0.08, 0.14),
        rgb("#1a2442"),
        rgb("#080c1f"),
        1,
    ),
}


@lru_cache(maxsize=64)
def light_of(time_of_day: str, overcast: bool, gloom: float) -> Light:
    """`gloom` is how much of the dark to show."""
    day, own = (Light(*map(np.array, _LIGHTS[each])) for each in ("day", time_of_day))
    own = Light(*(bright + gloom * (dim - bright) for bright, dim in zip(day, own)))._replace(lamps=own.lamps)
    if overcast:
        grey = 0.75 * own.haze_colour.mean() * np.array([1, 1.03, 1.08]) + 0.14 * own.haze_colour
        diffuse = 0.3 * own.sunlight.mean()
        own = own._replace(
            sunlight=0.18 * own.sunlight,
            skylight=0.6 * own.skylight.mean() + 0.4 * own.skylight + diffuse,
            bounce=own.bounce + diffuse / 3,
            haze_colour=grey,
            zenith=0.85 * grey,
        )
    return own._replace(to_sun=own.to_sun / np.linalg.norm(own.to_sun))


def fog_of(run: Recording, frames: Poses, camera: Camera) -> tuple[float, float, float]:
    """It is centred on the main driver, so that the picture shows how far they can see."""
    viewer = complex(frames[main_driver(run)].position) if len(frames) else camera.target
    return viewer.real, viewer.imag, 1 / run.scenario.sight


def beams_of(run: Recording, time: float, camera: Camera) -> list[tuple[float, float, float, float, float]]:
    """Of the running vehicles nearest to the middle of the picture: place, way and the ground's height."""
    heights, slopes = stance_at(run, time)
    vehicles, frames, beams = run.scenario.vehicles, run.poses(time), []
    running = np.flatnonzero(
        run.is_running & (run.entities.has_lights & run.present_at(time))[: len(vehicles)]
    )
    for index in running[np.abs(frames[running].position - camera.target).argsort()[:MOST_BEAMS]]:
        vehicle, frame = vehicles[index], frames[index]
        offset = vehicle.figures.box_offset + vehicle.figures.design.length / 2
        nose = complex(carried(frame, offset, 0.0, leaning(run, index, time))[0])
        reach = vehicle.driver.headlights if vehicle.driver else Driver.model_fields["headlights"].default
        reach *= float(np.interp(abs(frame.pitch + np.arctan(slopes[index].real)), _ASKEW, (1, 0)))
        way = np.exp(1j * frame.heading) / max(reach, 1.0)
        beams.append((nose.real, nose.imag, float(way.real), float(way.imag), float(heights[index])))
    return beams


def falling(scenario: Scenario, time: float, camera: Camera) -> np.ndarray:
    """Rain or snow. It repeats in boxes that stand still, and the one in front of the camera is shown."""
    side = 2.0 ** round(np.log2(min(0.6 * camera.distance + 8, 130)))
    eye, target = np.array(camera.eye), np.array(camera.aim)
    middle = eye + (target - eye) * min(0.55 * side / camera.distance, 1.0)
    wind = scenario.wind.speed * np.exp(1j * np.radians(scenario.wind.heading)) + 1.2 + 0.4j
    is_rain = scenario.weather == "rain"
    velocity = np.array([wind.real, wind.imag, -11.0 if is_rain else -1.6])
    places = (
        _DROPS * side + velocity * time + (0 if is_rain else 0.4 * np.sin(40 * _DROPS[:, ::-1] + 1.5 * time))
    )
    places = middle + (places - middle + side / 2) % side - side / 2
    places = places[places[:, 2] > camera.ground_heights(places[:, 0] + 1j * places[:, 1])]
    drops = sprites(
        places,
        0.008 if is_rain else 0.0017 * side,
        (0.92, 0.96, 1, 0.42) if is_rain else (1.2, 1.2, 1.2, 1),
        PUFF,
    )
    drops["tail"] -= velocity * 0.0016 * side * is_rain
    return drops
