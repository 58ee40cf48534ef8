"""The ways to watch a run. Each depends only on the run and the time, so a video repeats the window."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from game.analysis.main_driver import main_driver
from game.render.cameras.camera import Camera
from game.render.cameras.framing import frame_action
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of
from game.simulation.setup.drivers import eye_of

View = Literal["orbit", "top", "chase", "driver", "witness", "director"]

SLOW = 0.25
_REPLAY = (0.35, 0.9)  # s before and after the impact
_CHASE_PITCH, _CHASE_FOV, _SEAT_FOV = math.radians(13), math.radians(42), math.radians(52)
_OVER_THE_ROOFS = math.radians(18)
_EYE_HEIGHT = 1.7
_SHAKE_TIME, _HARD_BLOW = 0.35, 15.0  # s; m/s


class Cut(NamedTuple):
    start: float
    end: float
    speed: float = 1.0
    is_replay: bool = False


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
                return replace(camera, yaw=by.yaw, pitch=by.pitch).zoomed(by.distance)
            return camera
        vehicle = main_driver(run) if self.vehicle is None else min(self.vehicle, len(run.hit_at) - 1)
        if self.view == "witness":
            return _witness(run, time, aspect, self.witness)
        if self.view == "director":
            # The twin beside a replayed crash has no impact of its own.
            return (
                _replay(run, time, aspect) if is_replay and run.collisions else _directed(run, time, aspect)
            )
        if self.view == "chase":
            return _chase(run, vehicle, time)
        # Nobody is shown the view of someone who has been knocked down.
        share = float(np.clip((time - run.entities.fell_at[vehicle]) / 0.4, 0, 1))
        seat = _seat(run, vehicle, min(time, float(run.entities.fell_at[vehicle])))
        return seat.towards(_chase(run, vehicle, time), share) if share else seat

    def shaken(self, camera: Camera, run: Recording, time: float) -> Camera:
        begun = bisect_right(run.collisions, time, key=lambda each: each.start)
        if self.steady or not begun:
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
    return Camera(
        complex(frame.position) + cmath.rect(9 - 12 * (pitch - _CHASE_PITCH), yaw),
        16 + 3 * length,
        yaw,
        pitch,
        _CHASE_FOV,
    )


def _seat(run: Recording, vehicle: int, time: float) -> Camera:
    frame, own = run.poses(time)[vehicle], run.scenario.vehicles[vehicle]
    offset, height = eye_of(own.figures, own.model, run.scenario.traffic)
    if own.kind.on_foot:
        offset = 0.3  # in front of their face
    eye, ahead = complex(frame.to_world(offset)), cmath.rect(22, float(frame.heading))
    return Camera.from_eye(eye, height + 0.1, eye + ahead, _SEAT_FOV, vehicle)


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
    return Camera.from_eye(place, _EYE_HEIGHT, target, min(max(fov, math.radians(9)), math.radians(58)))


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
    return replace(camera, yaw=yaw, pitch=camera.pitch + _OVER_THE_ROOFS * math.sin(math.pi * share) ** 2)


def _replay(run: Recording, time: float, aspect: float) -> Camera:
    """Close and low, from whichever side of the blow is nearer to the usual view."""
    collision, wide = run.collisions[0], frame_action(run, time, "orbit", aspect)
    movers = [each for each in collision.pair if run.entities.moves[each]]
    target = complex(run.poses(time)[[run.entities.owner[each] for each in movers]].position.mean())
    across = cmath.phase(1j * collision.normal)
    yaw = wide.yaw + math.remainder(across - wide.yaw, math.pi) * 0.7 + 0.35 * (time - collision.start)
    distance = (9 + 3 * float(run.entities.half_length[movers].max())) * max(1, 1.6 / aspect)
    return Camera(target + cmath.rect(1.5, yaw), distance + 4, yaw, math.radians(19), math.radians(34))
