"""What a person did wrong at the wheel, short of crashing. It depends on the recording alone.

Speed and place count from their first touch of a control, since the scene chose them until then.
A red light and a stop sign always count: they could have braked.
"""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from game.analysis.gaps import on_one_level, outlines
from game.formats.wording.units import Units
from game.scenario.paths.timing import build_path, place_at
from game.scenario.roads.control_site import Site, sites_of
from game.scenario.roads.lanes import Lane, lane_under
from game.scenario.roads.network import Network, network_of
from game.simulation.record.poses import Pose, Poses
from game.simulation.recording import Recording
from game.simulation.results.rollover import crashed_at
from game.words import tr

_EVERY = 0.05  # s between looks
_STANDING = 0.5  # m/s
_OVER_THE_LIMIT, _TIME_TO_SLOW = 1.05, 1.0  # a share of it; s
ON_THE_KERB, _OVER_THE_LINE = 0.2, 0.3  # m for a wheel; m for the centre
_TIME_TO_RETURN = 2.0  # s on the wrong side
_PASSING, _ONCOMING = 30.0, 4.0  # m from what is passed; s from a head-on meeting
ROOM_FOR_A_PERSON = 1.5 / 13.9  # m for each m/s: 1.5 m at 50 km/h
_AT_THE_LINE = 8.0  # m before a stop line in which a stop counts


class Trip(NamedTuple):
    """One vehicle's way, up to its first impact."""

    run: Recording
    vehicle: int
    network: Network
    steps: np.ndarray
    poses: Poses
    in_charge: np.ndarray  # whether the person has taken over
    lanes: list[Lane | None]  # None off the road or in a junction

    @property
    def times(self) -> np.ndarray:
        return self.steps * self.run.dt


def took_over_at(run: Recording, vehicle: int) -> float:
    """Infinite if nobody touched a control."""
    driver = run.scenario.vehicles[vehicle].driver
    inputs = driver.inputs if driver else ()
    return next((each.t for each in inputs if each.brake or each.throttle or each.steer), math.inf)


def faults(run: Recording, vehicle: int, units: Units) -> list[str]:
    """A sentence for each kind."""
    times = np.arange(0, min(run.duration, crashed_at(run, vehicle)), _EVERY)
    steps = np.round(times / run.dt).astype(int)
    network, poses = network_of(run.scenario), run.tracks[steps, vehicle]
    lanes = [_lane_of(network, poses.one(at)) for at in range(len(poses))]
    trip = Trip(run, vehicle, network, steps, poses, times >= took_over_at(run, vehicle), lanes)
    return [
        *_speeding(trip, units),
        *_close_to_people(trip, units),
        *_past_a_line(trip),
        *_on_the_wrong_side(trip),
        *_off_the_road(trip),
    ]


def _lane_of(network: Network, pose: Pose) -> Lane | None:
    lane = lane_under(network, pose.position, pose.direction)
    if lane is None:
        return None
    is_clear = lane.line.road.closed or any(
        low <= lane.station <= high for low, high in network.stretches[lane.line]
    )
    return lane if is_clear else None


def _speeding(trip: Trip, units: Units) -> Iterator[str]:
    limits, latest = np.empty(len(trip.steps)), math.inf
    for at, lane in enumerate(trip.lanes):
        if lane:
            latest = lane.line.road.speed_limit
        limits[at] = latest  # it holds through a junction, and over the kerb
    speed = trip.poses.speed
    over = trip.in_charge & (speed > _OVER_THE_LIMIT * limits) & (trip.poses.brake == 0)
    if over.sum() * _EVERY > _TIME_TO_SLOW:
        worst = np.argmax(np.where(over, speed / limits, 0))
        yield tr("You did {speed} where the limit is {limit}.").format(
            speed=units.speed(speed[worst]), limit=units.speed(limits[worst])
        )


def _close_to_people(trip: Trip, units: Units) -> Iterator[str]:
    run, steps = trip.run, trip.steps[trip.in_charge]
    people = [
        at for at, each in enumerate(run.scenario.vehicles) if not each.kind.has_engine and at != trip.vehicle
    ]
    own, speed = outlines(run, trip.vehicle, steps), trip.poses[trip.in_charge].speed
    for person in people:
        gaps = shapely.distance(own, outlines(run, person, steps))
        gaps[~run.present_at(steps * run.dt)[:, person]] = math.inf
        gaps[~on_one_level(run, trip.vehicle, person, steps)] = math.inf
        is_hit = any(other == person for _, other in run.blows_on(trip.vehicle))
        if not is_hit and (gaps < ROOM_FOR_A_PERSON * speed).any():
            worst = np.argmax(ROOM_FOR_A_PERSON * speed - gaps)
            yield tr("You came within {distance} of {name} at {speed}.").format(
                distance=units.length(gaps[worst]),
                name=run.entities.name[person],
                speed=units.speed(speed[worst]),
            )
            return


def _past_a_line(trip: Trip) -> Iterator[str]:
    entities = trip.run.entities
    nose = trip.poses.to_world(entities.box_offset[trip.vehicle] + entities.half_length[trip.vehicle])
    ran_a_red = rolled_through = False
    for control, site in sites_of(trip.run.scenario):
        for at in line_crossings(site, nose):
            if control.kind == "light":
                ran_a_red |= control.phases.aspect(trip.times[at]) == "red"
            elif control.kind == "stop":
                near = np.abs(nose - nose[at]) < _AT_THE_LINE
                near[at:] = False
                rolled_through |= not (trip.poses[near].speed < _STANDING).any()
    if ran_a_red:
        yield tr("You went through a red light.")
    if rolled_through:
        yield tr("You did not stop at the stop sign.")


def line_crossings(site: Site, nose: np.ndarray) -> np.ndarray:
    """The looks at which it has just passed the line the way that its traffic goes, in any lane."""
    seen = (nose - site.line.at(site.station)[0]) / site.direction
    passes = (seen.real[:-1] <= 0) & (seen.real[1:] > 0) & (np.abs(seen.imag[1:]) < site.line.half_width)
    return np.flatnonzero(passes) + 1


def _on_the_wrong_side(trip: Trip) -> Iterator[str]:
    traffic, looks = trip.run.scenario.traffic, 0
    for step, lane, in_charge in zip(trip.steps, trip.lanes, trip.in_charge):
        if not (lane and in_charge) or lane.line.road.is_single_track:
            continue
        ways = {
            lane.line.runs_forward(lane.offset + each, traffic) for each in (-_OVER_THE_LINE, _OVER_THE_LINE)
        }
        if lane.forward not in ways and not _may_pass(trip, step, lane):
            looks += 1
    if looks * _EVERY > _TIME_TO_RETURN:
        yield tr("You stayed on the wrong side of the road.")


def _may_pass(trip: Trip, step: int, lane: Lane) -> bool:
    """Whether the line allows it, there is something to pass, and nothing is coming."""
    road, poses = lane.line.road, trip.run.tracks[step]
    if road.markings in ("solid", "double") or 0 in road.lanes:
        return False
    is_other = trip.run.present_at(step * trip.run.dt)[: len(poses)]
    is_other[trip.vehicle] = False
    own, others = poses.one(trip.vehicle), poses[is_other]
    turn = cmath.rect(1, -own.heading)
    seen = (others.position - own.position) * turn
    along = (others.velocity * turn).real
    on_this_road, coming = np.abs(seen.imag) < 2 * road.half_width, along < -_STANDING
    is_met_soon = coming & (seen.real > 0) & (seen.real < _ONCOMING * (own.speed - along))
    is_passed = ~coming & (np.abs(seen.real) < _PASSING)
    return bool((on_this_road & is_passed).any() and not (on_this_road & is_met_soon).any())


def _off_the_road(trip: Trip) -> Iterator[str]:
    network = trip.network
    if not network.lines or not trip.in_charge.any():
        return
    first = np.argmax(trip.in_charge)
    offsets = np.array([each.offset for each in trip.run.scenario.vehicles[trip.vehicle].figures.wheels])
    wheels = trip.poses[first:, None].to_world(offsets).ravel()
    points = shapely.points(wheels.real, wheels.imag)
    astray = np.ones(len(wheels), bool)
    for shape, reach in _open_ground(trip):
        astray &= ~shapely.dwithin(shape, points, reach + ON_THE_KERB)
    if astray.any():
        spot = network.nearest(complex(wheels[astray][0]), 2.0)
        yield (
            tr("You drove on the pavement.")
            if spot and spot.line.road.pavements
            else tr("You left the road.")
        )


def _open_ground(trip: Trip) -> Iterator[tuple[shapely.Geometry, float]]:
    """Shapes, and how far from each one may drive. Where its own keys lead counts, as up a driveway."""
    for line in trip.network.lines:
        yield shapely.LineString(_pairs(line.points)), line.half_width
    for junction in trip.network.junctions:
        yield shapely.Polygon(_pairs(np.concatenate([each.kerb for each in junction.corners]))), 0.0
    own = trip.run.scenario.vehicles[trip.vehicle]
    way = trip.poses[:1].position
    if own.keyframes:
        way = place_at(build_path(own.keyframes), trip.run.times[::10])
    unpaved = [each for each in way.tolist() if not trip.network.near(each, 0.0)]
    if unpaved:
        yield shapely.MultiPoint(_pairs(np.array(unpaved))), own.figures.design.length


def _pairs(places: np.ndarray) -> np.ndarray:
    return np.column_stack([places.real, places.imag])
