"""Where to point the camera so that the action is in view. It depends only on the run and the time."""

import math
from collections.abc import Sequence

import numpy as np

from game.analysis.main_driver import main_driver
from game.components.stance import ground_near
from game.render.cameras.camera import FIELD_OF_VIEW, STRAIGHT_DOWN, Camera
from game.scenario.edits.mirror import mirrored
from game.scenario.lesson import CameraAngles
from game.scenario.roads.centre_line import centre_line
from game.scenario.scenario import Scenario
from game.simulation.land import land_of
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of

_USUAL_ANGLES = {"right": CameraAngles(), "left": mirrored(CameraAngles())}
_BYSTANDER = 0.01
_NOTICE = 75.0  # m from the main vehicle at which others stop counting
_MARGIN = 10.5  # m
_LEAST_SLANT = 0.5  # a lower camera comes no nearer, or vehicles would pass out of the picture
_LEAST_EDITING_VIEW = 48.0  # m from the middle of the window to its top
_WIDEST_MAP_VIEW = 130.0
_GLANCES = np.linspace(-0.6, 0.9, 7)  # s; averaging over these smooths the move and looks a little ahead


def angles_of(view: str, scenario: Scenario) -> tuple[float, float]:
    """The yaw and pitch of the "top" view, or of the tilted one."""
    if view == "top":
        return math.pi / 2, STRAIGHT_DOWN
    angles = scenario.lesson.camera or _USUAL_ANGLES[scenario.traffic]
    return math.radians(angles.heading), math.radians(angles.tilt)


def _interest(run: Recording, main: int) -> np.ndarray:
    """How much each vehicle draws the camera. One that is parked is scenery, unless it is in the story."""
    reaction, interest = reaction_of(run, main), np.where(run.moved_at >= 0, _BYSTANDER, 0.0)
    hazard = reaction.hazard if reaction and 0 <= reaction.hazard < len(interest) else main
    story = run.hit_at < math.inf if run.collisions else run.moved_at >= 0
    if hazard != main and not run.collisions:
        story = np.zeros_like(story)
    interest[story] = interest[[main, hazard]] = 1.0
    return interest


def frame_action(
    recording: Recording, time: float, view: str, aspect: float, also: Sequence[complex] = ()
) -> Camera:
    yaw, pitch = angles_of(view, recording.scenario)
    land = land_of(recording.scenario)
    if not recording.scenario.vehicles:
        return Camera(0j, 120.0, yaw, pitch).on(land)
    main = main_driver(recording)
    places = np.concatenate([recording.places_at(time + _GLANCES), np.tile(also, (len(_GLANCES), 1))], axis=1)
    interest = np.r_[_interest(recording, main), np.ones(len(also))]
    weights = interest / (1 + (np.abs(places - places[:, [main]]) / _NOTICE) ** 6)
    target = complex((places * weights).sum() / weights.sum())
    seen = (places - target) * np.exp(-1j * yaw)
    slant = max(math.sin(pitch), _LEAST_SLANT)
    # What is nearer to a tilted camera needs more room than its distance on the ground suggests.
    reach = np.maximum(np.abs(seen.real) * slant**0.4, np.abs(seen.imag) / aspect)
    reach += np.r_[recording.entities.half_length[: len(interest) - len(also)], np.zeros(len(also))] / aspect
    spread = float(((reach**4 * weights**2).sum() / (weights**2).sum()) ** 0.25)
    half_height = math.hypot(1.35 * spread, _MARGIN * slant**0.7 / min(aspect, 1))
    camera = Camera(target, half_height / math.tan(FIELD_OF_VIEW / 2), yaw, pitch, land=land)
    if land.is_flat:
        return camera
    vehicles = np.arange(len(recording.scenario.vehicles))
    steps = np.clip((time + _GLANCES) / recording.dt, 0, recording.last_step).astype(int)
    heights = ground_near(recording, places[:, vehicles], steps[:, None], vehicles)
    return camera.on(land, float(np.average(heights, weights=weights[:, vehicles])))


def frame_map(roads: Sequence[np.ndarray]) -> Camera:
    """Its busiest part, and not the long roads that trail out of it."""
    points = np.concatenate(roads)
    middle = complex(np.median(points.real), np.median(points.imag))
    half_height = min(
        max(1.5 * float(np.median(np.abs(points - middle))), _LEAST_EDITING_VIEW), _WIDEST_MAP_VIEW
    )
    return Camera(middle + half_height * (0.3 - 0.16j), half_height / math.tan(FIELD_OF_VIEW / 2))


def frame_scene(scenario: Scenario) -> Camera:
    """From above, with room for the editor's panels round the vehicles' paths, or else round the roads."""
    return _frame_plan(scenario).on(land_of(scenario))


def _frame_plan(scenario: Scenario) -> Camera:
    places = [
        each.position
        for car in scenario.vehicles
        if not car.backdrop
        for each in (car.keyframes or filter(None, [car.start]))
    ]
    found = [
        each.evidence.rest.position for each in scenario.vehicles if each.evidence and each.evidence.rest
    ]
    if scenario.case and found:
        skids = (
            complex(*skid.start)
            for each in scenario.vehicles
            if each.evidence
            for skid in each.evidence.skids
        )
        places = [*found, *skids, *(each.position for each in [scenario.impact_point] if each)]
    if scenario.origin and scenario.roads and not places:
        return frame_map([centre_line(road).points for road in scenario.roads])
    places = places or [point.position for road in scenario.roads for point in road.points]
    if not places and scenario.picture:
        places = scenario.picture.footprint.outline().tolist()
    return frame_places(np.array(places or [0j]), bool(scenario.case), bool(scenario.vehicles))


def frame_places(points: np.ndarray, is_case: bool = False, has_timeline: bool = True) -> Camera:
    """From above, clear of the editor's panels. A case has wider ones, and is seen from nearer."""
    low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
    tall, below = (1.3, 0.25) if has_timeline and not is_case else (0.95, 0.16)
    half_height = max(
        tall * (high - low).imag,
        (0.9 if is_case else 0.55) * (high - low).real,
        _LEAST_EDITING_VIEW / (3 if is_case else 1),
    )
    camera = Camera(
        (low + high) / 2 + half_height * (0.55 if is_case else 0.3 - below * 1j),
        half_height / math.tan(FIELD_OF_VIEW / 2),
    )
    return camera.zoomed(1)
