"""The physics, drawn over the scene: arrows, capsules and particles, and what the driver can see."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

from game.analysis.main_driver import main_driver, watcher
from game.analysis.sight_lines import Outlook
from game.colours import rgb
from game.components.canvas import Canvas
from game.components.stance import carried, stance_at
from game.constants import GRAVITY
from game.formats.wording.units import Units
from game.simulation.recording import Recording
from game.simulation.results.motion import motion_of
from game.teaching.stopping import Band, stopping_bands
from game.ui.toolkit import icons, theme
from game.ui.toolkit.gui import vec
from game.ui.toolkit.sketch import Sketch, draw_notes
from game.ui.toolkit.symbols import arrow
from game.words import local_numbers, tr, tr_later

_PAINT = {"thinking": rgb("#ffd23f"), "braking": rgb("#f2503f")}
_BAND_TAGS = {
    "thinking": (icons.EYE, tr_later("thinking {distance}")),
    "braking": (icons.BRAKE, tr_later("braking {distance}")),
}
_MOST_SHOWN = 8
_ARROW_TIME = 0.45  # s of travel that a velocity arrow spans
_USUAL_MASS, _ONE_G = 1500.0, 3.0  # kg; m of arrow for the weight of that mass


def _nearest(sketch: Sketch, run: Recording, time: float) -> list[int]:
    order = np.abs(run.poses(time).position - sketch.camera.target).argsort()
    return order[run.present_at(time)[order]][:_MOST_SHOWN].tolist()


def draw_arrows(sketch: Sketch, run: Recording, time: float, kinds: set[str], units: Units) -> None:
    """A force arrow grows with the root of the force, or a crash's would leave the window."""
    vehicles, step = _nearest(sketch, run, time), min(round(time / run.dt), run.last_step)
    motion, poses = motion_of(run, vehicles, slice(step, step + 1)), run.poses(time)
    masses = np.array([run.scenario.vehicles[each].figures.mass for each in vehicles])
    heaviest = max(masses.max(initial=0), _USUAL_MASS)
    stance = stance_at(run, time)
    for column, vehicle in enumerate(vehicles):
        velocity, momentum = motion.velocity[0, column], motion.momentum[0, column]
        force = masses[column] * motion.acceleration[0, column]
        stretch = _ONE_G / np.sqrt(abs(force) * _USUAL_MASS * GRAVITY + 1e-9)
        arrows = {
            "velocity": (velocity * _ARROW_TIME, f"v {units.speed(abs(velocity))}", theme.TEXT),
            "momentum": (
                momentum * 0.7 * _ARROW_TIME / heaviest,
                local_numbers(f"p {abs(momentum) / 1000:.1f} kN s"),
                theme.SKY,
            ),
            "force": (force * stretch, local_numbers(f"F {abs(force) / 1000:.1f} kN"), theme.ACCENT),
        }
        place, ground = complex(poses[vehicle].position), float(stance.height[vehicle])
        height = float(poses.z[vehicle] + run.entities.height[vehicle] - run.entities.cg_height[vehicle])
        shown = [each for kind, each in arrows.items() if kind in kinds and abs(each[0]) > 0.3]
        for row, (reach, words, colour) in enumerate(shown):
            tail, tip = (sketch.pixel(each, height) for each in (place, place + complex(reach)))
            arrow(sketch.painter, tail, tip, colour, 5 - row)
            lift = (sketch.pixel(place, ground) - tail).imag + 34 + 22 * row
            sketch.tag(place, words, colour, lift, height=ground)


def draw_capsules(sketch: Sketch, run: Recording, time: float) -> None:
    entities, heights = run.entities, stance_at(run, time).height.tolist()
    for vehicle in _nearest(sketch, run, time):
        pose = run.pose(vehicle, time)
        ends = pose.to_world(entities.box_offset[vehicle] + np.array([-1, 1]) * entities.half_length[vehicle])
        capsule = shapely.LineString(np.c_[ends.real, ends.imag]).buffer(float(entities.half_width[vehicle]))
        sketch.line(shapely.get_coordinates(capsule) @ (1, 1j), theme.SAFE, 2.5, heights=heights[vehicle])
        radius = entities.gyration_radius[vehicle]
        particles, zs = carried(run.poses(time)[vehicle], np.array([-radius, radius]), 0.0)
        sketch.line(particles, theme.TEXT, 2.5, heights=zs)
        for particle, z in zip(particles.tolist(), zs.tolist()):
            sketch.dot(particle, theme.SAFE, 5, height=z)


def _drawable(sketch: Sketch, eye: complex, places: np.ndarray) -> list[tuple[float, float]]:
    """What lies behind the camera is drawn in towards the eye."""
    while not (ahead := sketch.camera.is_ahead(places)).all():
        places = np.where(ahead, places, eye + 0.8 * (places - eye))
    return [vec(each) for each in sketch.pixels(places).tolist()]


def draw_sight(sketch: Sketch, outlook: Outlook, time: float, has_other: bool) -> None:
    """What they can't see is shaded."""
    sight, painter = outlook.at(time), sketch.painter
    if not sketch.camera.is_ahead(sight.eye):
        return
    near, far = (_drawable(sketch, sight.eye, each) for each in (sight.edge, sight.horizon))
    smoothing, painter.flags = painter.flags, 0  # smoothed edges would show as seams
    for (a, d), (b, c) in pairwise(zip(near, far)):
        painter.add_quad_filled(a, b, c, d, theme.packed(theme.NIGHT, 0.45))
    painter.flags = smoothing
    if sight.looks_away:
        sketch.tag(sight.eye, f"{icons.WARNING}  {tr('eyes off the road')}", theme.DANGER, -34)
    if has_other:
        other_place, colour = outlook.place_of_other(), theme.SAFE if sight.sees_other else theme.DANGER
        dashes = np.linspace(sight.eye, other_place, 2 if sight.sees_other else 24).reshape(-1, 2)
        for dash in dashes:
            sketch.line(dash, colour, 2.5)
        words = f"{icons.EYE}  {tr('in sight')}" if sight.sees_other else f"{icons.CLOSE}  {tr('not seen')}"
        sketch.tag(other_place, words, colour, -30)


class Overlaying:
    """All that is switched on, for the window and for exports alike."""

    def __init__(self) -> None:
        self._outlook = lru_cache(maxsize=2)(_outlook_of)

    def paint(self, canvas: Canvas, run: Recording, time: float, shown: set[str]) -> None:
        """On the road, before the scene is drawn."""
        canvas.paint += [(band.triangles, _PAINT[band.phase]) for band in _bands(run, time, shown)]

    def draw(self, sketch: Sketch, run: Recording, time: float, shown: set[str], units: Units) -> None:
        draw_notes(sketch, run.scenario, units)
        if "sight" in shown and (found := self._outlook(run)) and time < run.hit_at[found[0]]:
            draw_sight(sketch, found[1], time, found[1].other != found[0])
        for band in _bands(run, time, shown):
            icon, label = _BAND_TAGS[band.phase]
            words = tr(label).format(distance=units.length(band.length))
            sketch.tag(band.middle, f"{icon}  {words}", _PAINT[band.phase], -38)
        if "capsules" in shown:
            draw_capsules(sketch, run, time)
        if shown & {"velocity", "momentum", "force"}:
            draw_arrows(sketch, run, time, shown, units)


def _outlook_of(run: Recording) -> tuple[int, Outlook] | None:
    """Of the main driver, or else of one who meets a hazard."""
    vehicles = run.scenario.vehicles
    own = main_driver(run) if vehicles and vehicles[main_driver(run)].driver else watcher(run)
    return None if own is None else (own, Outlook(run, own))


def _bands(run: Recording, time: float, shown: set[str]) -> list[Band]:
    drivers = [at for at, each in enumerate(run.scenario.vehicles) if each.driver and "stopping" in shown]
    return [band for at in drivers[:_MOST_SHOWN] for band in stopping_bands(run, at, time)]
