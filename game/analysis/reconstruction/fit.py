"""How well a run fits the evidence."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.scenario.evidence import Evidence, Skid
from game.simulation.recording import Recording

# The model's own error, as a standard deviation. docs/investigating.md says where each is from.
_PER_METRE, _PER_TURN, _LEAST_TURN, _PER_CRUSH = 0.12, 0.1, 10.0, 0.2
_STILL_TO_GO = 3.0  # s of travel that count against one that has not stopped
_FAR = 100.0  # m; the miss of something that never happened
_SLIDING, _MOVING = 0.3, 0.05  # m/s
_CLOSE_SCORE, _CLOSE_MISS = 0.65, 3.0  # a score; tolerances


class Miss(NamedTuple):
    who: str
    what: str
    size: float  # m, or degrees for a heading
    tolerance: float
    model_error: float

    @property
    def fits(self) -> bool:
        return self.size <= self.tolerance

    @property
    def deviations(self) -> float:
        """Allowing for the model's own error."""
        return self.size / math.hypot(self.tolerance, self.model_error)


def score(found: list[Miss]) -> float:
    """From 0 to 1: a geometric mean, in which a miss as large as its tolerance scores 0.8."""
    return math.exp(
        -sum(math.log1p((each.size / each.tolerance / 2) ** 2) for each in found) / max(len(found), 1)
    )


def is_close(found: list[Miss]) -> bool:
    """A good score is not enough, since many small misses can hide a large one."""
    return score(found) >= _CLOSE_SCORE and all(each.size <= _CLOSE_MISS * each.tolerance for each in found)


def misses(run: Recording) -> list[Miss]:
    """Against the evidence in its scenario."""
    scenario, found = run.scenario, []
    if spot := scenario.impact_point:
        crash = crash_in_question(run)
        off = abs(complex(crash["point"][0]) - spot.position) if len(crash) else _FAR
        found.append(Miss("", "point of impact", off, spot.tolerance, 0.0))
    for index, vehicle in enumerate(scenario.vehicles):
        if vehicle.evidence:
            found += (Miss(vehicle.id, *each) for each in _misses_of(run, index, vehicle.evidence))
    return found


def crash_in_question(run: Recording) -> np.ndarray:
    """The collisions that are linked to a vehicle with evidence, or all if there are none such."""
    linked = {at for at, each in enumerate(run.scenario.vehicles) if each.evidence}
    pairs = [
        {run.entities.owner[body] for body in pair if body < len(run.bodies)}
        for pair in pairs_in(run.collisions).tolist()
    ]
    while more := {body for pair in pairs if pair & linked for body in pair - linked}:
        linked |= more
    wanted = [at for at, pair in enumerate(pairs) if pair & linked]
    return run.collisions[wanted] if wanted else run.collisions


def pose_at_impact(run: Recording, vehicle: int) -> np.void:
    """Its last frame before it is hit, or its first if it never is."""
    time = float(run.bodies[vehicle]["hit_at"])
    return run.mover_tracks[int(time / run.dt) if time < math.inf else 0, vehicle]


def impact_speed(run: Recording, vehicle: int) -> float:
    frame = pose_at_impact(run, vehicle)
    return math.hypot(frame["vx"], frame["vy"])


def course_of(frame: np.void) -> float:
    """The way that it travels, in radians, or the way that it faces if it stands."""
    velocity = complex(frame["vx"], frame["vy"])
    return cmath.phase(velocity) if abs(velocity) > _MOVING else float(frame.heading)


def is_before_impact(skid: Skid, frame: np.void) -> bool:
    """Whether it lies behind a vehicle that is hit in this frame, and along its way."""
    unturn = cmath.rect(1, -course_of(frame))
    middle = (skid.footprint.centre - complex(frame.x, frame.y)) * unturn
    return middle.real < -0.5 * abs(middle.imag) and abs((skid.footprint.direction * unturn).real) > 0.8


def _misses_of(run: Recording, index: int, evidence: Evidence) -> Iterator[tuple[str, float, float, float]]:
    body, before, last = run.bodies[index], pose_at_impact(run, index), run.mover_tracks[-1, index]
    origin = complex(before["x"], before["y"])
    if rest := evidence.rest:
        off = abs(complex(last["x"], last["y"]) - rest.position) + _STILL_TO_GO * math.hypot(
            last["vx"], last["vy"]
        )
        yield "rest position", off, rest.tolerance, _PER_METRE * abs(rest.position - origin)
        if rest.heading is not None and body["ride"]["tipping_angle"] > 0:
            turn = abs(math.remainder(rest.heading - math.degrees(before["heading"]), 360))
            off = abs(math.remainder(math.degrees(last["heading"]) - rest.heading, 360))
            yield "rest heading", off, rest.heading_tolerance, _LEAST_TURN + _PER_TURN * turn
    if (spot := evidence.rider) and body["rider"]:
        lies = complex(run.mover_tracks[-1, run.thrown_from(index)].position)
        yield (
            "rider's landing",
            abs(lies - spot.position),
            spot.tolerance,
            _PER_METRE * abs(spot.position - origin),
        )
    if crush := evidence.crush:
        yield (
            "crush",
            abs(float(body["dents"].max()) - crush.depth),
            crush.tolerance,
            _PER_CRUSH * crush.depth,
        )
    skids = [
        each for each in evidence.skids if not is_before_impact(each, before) or body["hit_at"] == math.inf
    ]
    if skids:
        frames, wheels = run.mover_tracks[::4, index], body["wheels"][: body["wheel_count"]]
        tracks = frames.position[:, None] + np.exp(1j * frames.heading)[:, None] * wheels["offset"]
        marks = tracks[frames.slip[:, wheels["corner"]] > _SLIDING]
        for skid in skids:
            ends = np.array([complex(*skid.start), complex(*skid.end)])
            off = float(np.abs(marks[:, None] - ends).min(axis=0).max()) if len(marks) else _FAR
            yield "skid mark", off, skid.tolerance, _PER_METRE * float(np.abs(ends - origin).max())
