"""The ways to watch a run. Each depends only on the run and the time, so a video repeats the window."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from game.analysis.main_driver import main_driver
from game.components.playback import Cut
from game.components.stance import stance_at
from game.render.cameras.camera import Camera
from game.render.cameras.cutaway import cutaway_camera
from game.render.cameras.framing import frame_action
from game.render.cameras.seat import gaze_of, seat_camera
from game.simulation.land import land_of
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.teaching.inside import cabin_to_show, jolt_of

View = Literal["orbit", "top", "chase", "driver", "witness", "director", "inside"]

SLOW = 0.25
_REPLAY = (0.35, 0.9)  # s before and after the impact
_CHASE_PITCH, _CHASE_FOV = math.radians(13), math.radians(42)
_OVER_THE_ROOFS = math.radians(18)
_EYE_HEIGHT = 1.7
_TRAIL = np.linspace(-0.3, 1.3, 33)  # shares of the way from a vehicle to the camera that chases it
_UNDER_A_ROOF = 2.9  # m over the road, for that camera under a bridge or in a tunnel
_SHAKE_TIME, _HARD_BLOW = 0.35, 15.0  # s; m/s


@dataclass(frozen=True)
class Viewpoint:
    view: View = "orbit"
    vehicle: int | None = None  # to ride with; the main driver by default
    witness: complex | None = None  # near the impact by default
    steady: bool = False  # without the shake
    adjusted: Camera | None = None  # the angles of an orbit, and its distance as a share of the usual

    def camera(
        self,
        run: Recording,
        time: float,
        aspect: float,
        is_replay: bool = False,
        also: Sequence[complex] = (),
    ) -> Camera:
        if self.view in ("orbit", "top") or not run.scenario.vehicles:
            camera = frame_action(run, time, "top" if self.view == "top" else "orbit", aspect, also)
            if by := self.adjusted:
                camera = replace(camera, yaw=by.yaw, pitch=by.pitch).zoomed(by.distance)
            return camera.above_ground()
        vehicle = main_driver(run) if self.vehicle is None else min(self.vehicle, len(run.hit_at) - 1)
        if self.view == "witness":
            return _witness(run, time, aspect, self.witness)
        if self.view == "director":
            # The twin beside a replayed crash has no impact of its own.
            return (
                _replay(run, time, aspect) if is_replay and run.collisions else _directed(run, time, aspect)
            )
        if self.view == "inside" and (cabin := cabin_to_show(run, self.vehicle)) is not None:
            return cutaway_camera(run, cabin, time, aspect)
        if self.view in ("chase", "inside"):
            return _chase(run, vehicle, time)
        # Nobody is shown the view of someone who has been knocked down.
        share = float(np.clip((time - run.entities.fell_at[vehicle]) / 0.4, 0, 1))
        seated = min(time, float(run.entities.fell_at[vehicle]))
        seat = seat_camera(run, vehicle, seated, gaze_of(run, vehicle, seated))
        return seat.towards(_chase(run, vehicle, time), share) if share else seat

    def slow_part(self, run: Recording) -> Cut | None:
        """What happens too fast to follow inside the vehicle that is cut open."""
        cabin = cabin_to_show(run, self.vehicle) if self.view == "inside" else None
        jolt = None if cabin is None else jolt_of(run, cabin)
        return Cut(jolt.start, jolt.end, jolt.speed) if jolt else None

    def shaken(self, camera: Camera, run: Recording, time: float) -> Camera:
        begun = bisect_right(run.collisions, time, key=lambda each: each.start)
        if self.steady or camera.opening or not begun:
            return camera
        latest = run.collisions[begun - 1]
        age = time - latest.start
        if age >= _SHAKE_TIME:
            return camera
        blow = min(latest.first.delta_v / _HARD_BLOW, 1.0)
        size = 0.03 * camera.metres_per_pixel(1) * math.sqrt(blow) * (1 - age / _SHAKE_TIME) ** 2
        return replace(camera, target=camera.target + size * complex(math.sin(70 * age), math.sin(93 * age)))


def replay_of(run: Recording) -> Cut | None:
    if not run.collisions:
        return None
    impact = run.collisions[0].start
    return Cut(max(impact - _REPLAY[0], 0.0), min(impact + _REPLAY[1], run.duration), SLOW, True)


def _chase(run: Recording, vehicle: int, time: float) -> Camera:
    """From behind, looking the way that it has lately been facing. It doesn't spin with a wreck."""
    frame, length = run.poses(time)[vehicle], float(run.entities.half_length[vehicle])
    yaw = float(run.poses(min(time, float(run.hit_at[vehicle])) - 0.15)[vehicle].heading)
    behind = (run.poses(time).position - frame.position) * cmath.rect(1, -yaw)
    nearness = np.exp(-(((behind.real + 7) / 7) ** 2) - (behind.imag / 2.5) ** 2) * (
        np.arange(len(behind)) != vehicle
    )
    pitch = _CHASE_PITCH + 0.22 * float(
        (nearness * (run.entities.height[: len(behind)] - 1.5)).max().clip(0)
    )  # over a truck
    camera = Camera(
        complex(frame.position) + cmath.rect(9 - 12 * (pitch - _CHASE_PITCH), yaw),
        16 + 3 * length,
        yaw,
        pitch,
        _CHASE_FOV,
        land=land_of(run.scenario),
    )
    return _along_the_ground(camera, complex(frame.position), float(stance_at(run, time).height[vehicle]))


def _along_the_ground(camera: Camera, place: complex, height: float) -> Camera:
    """Tilted as the ground is behind a vehicle, and low enough to pass under whatever it passes under."""
    land, eye = camera.land, camera.eye
    if land is None or land.is_flat:
        return camera
    foot = complex(eye.x, eye.y)
    trail = place + (foot - place) * _TRAIL
    ground = land.heights(trail, np.full(len(trail), height + 1))
    roofed = float((land.heights(trail, math.inf) > ground + _UNDER_A_ROOF).mean())
    # Only ground that rises behind it counts in full: a drop there may be off the side of a bridge.
    behind = float(np.average(np.maximum(ground - height, -0.15 * np.abs(trail - place)), weights=_TRAIL**2))
    clear = max(height + behind + eye.z, float(ground[_TRAIL > 0.8].max()) + _EYE_HEIGHT)
    eye_height = clear + min(4 * roofed, 1) * (height + behind + _UNDER_A_ROOF - clear)
    ahead = -behind * abs(camera.target - place) / abs(foot - place)
    return replace(Camera.from_eye(foot, eye_height, camera.target, height + ahead, camera.fov), land=land)


def _witness(run: Recording, time: float, aspect: float, place: complex | None) -> Camera:
    """They stand still, turn to the action, and zoom as a phone would."""
    action = frame_action(run, time, "orbit", aspect)
    if place is None:
        scene = (
            run.collisions[0].point
            if run.collisions
            else frame_action(run, run.duration / 2, "orbit", 1).target
        )
        place = scene - cmath.rect(19, action.yaw - 0.45)
    target = action.target if abs(action.target - place) > 2 else place + 2j
    fov = 2 * math.atan(0.42 * action.metres_per_pixel(1) / abs(target - place))
    fov, land = min(max(fov, math.radians(9)), math.radians(58)), land_of(run.scenario)
    height = land.height(place, math.inf) + _EYE_HEIGHT
    return replace(Camera.from_eye(place, height, target, action.height, fov), land=land)


def _directed(run: Recording, time: float, aspect: float) -> Camera:
    """Follows the driver in, swings out for the moment that matters, and then circles what is left."""
    vehicle = main_driver(run)
    reaction = reaction_of(run, vehicle)
    if run.collisions:
        moment = min(run.collisions[0].start, run.duration)
    else:
        moment = min(reaction.acts + 1.5 if reaction else math.inf, run.duration / 2)
    wide = frame_action(run, time, "orbit", aspect)
    wide = replace(wide, yaw=wide.yaw + 0.07 * max(time - moment, 0), pitch=math.radians(27)).zoomed(0.9)
    share = float(np.clip((time - moment + 2.4) / 1.9, 0, 1))
    start = _chase(run, vehicle, min(time, moment))
    # Settled once, so that the swing never changes sides half way.
    behind = _chase(run, vehicle, moment - 2.4).yaw
    yaw = start.yaw + share * share * (3 - 2 * share) * (
        behind + math.remainder(wide.yaw - behind, math.tau) - start.yaw
    )
    camera = start.towards(wide, share * share * (3 - 2 * share))
    camera = replace(camera, yaw=yaw, pitch=camera.pitch + _OVER_THE_ROOFS * math.sin(math.pi * share) ** 2)
    return camera.towards(camera.above_ground(), min(5 * share, 1)) if share else start


def _replay(run: Recording, time: float, aspect: float) -> Camera:
    """Close and low, from whichever side of the blow is nearer to the usual view."""
    collision, wide = run.collisions[0], frame_action(run, time, "orbit", aspect)
    movers = [each for each in collision.pair if run.entities.moves[each]]
    owners = [run.entities.owner[each] for each in movers]
    target, height = (
        complex(run.poses(time)[owners].position.mean()),
        stance_at(run, time).height[owners].mean(),
    )
    is_landing = collision.second.entity == run.entities.ground
    across = cmath.phase(1j * (collision.first.velocity_before if is_landing else collision.normal))
    yaw = wide.yaw + math.remainder(across - wide.yaw, math.pi) * 0.7 + 0.35 * (time - collision.start)
    distance = (9 + 3 * float(run.entities.half_length[movers].max())) * max(1, 1.6 / aspect)
    camera = Camera(target + cmath.rect(1.5, yaw), distance + 4, yaw, math.radians(19), math.radians(34))
    return camera.on(land_of(run.scenario), float(height)).above_ground()
