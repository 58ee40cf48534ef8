"""Measures a drive ten times a second. It reads only the recording, and keeps up as that grows."""

from typing import NamedTuple

import numpy as np

from game.arcade.roadway import PLAYER, Around, Roadway
from game.scenario.roads.control_site import sites_of
from game.simulation.recording import Recording
from game.teaching.conduct import ON_THE_KERB, ROOM_FOR_A_PERSON, line_crossings

EVERY = 0.1  # s
_IN_LINE = 0.15  # m of clearance, under which something is in the player's way
_WATCH_WITHIN, _WATCH_FOR = 4.5, 4.0  # m to the side and s ahead, in which somebody may get in the way
_MOVING, _CLOSING = 0.3, 1.5  # m/s
_MOST_ROOM = 1.5  # m for a person
_PASSING = (-1.5, 6.0)  # s behind and ahead, within which something is being passed
_HELD_BACK = 5.0  # m/s, under which a short gap is only a queue


class Looks(NamedTuple):
    """By look. Those with a second axis have it for each vehicle."""

    time: np.ndarray
    station: np.ndarray
    speed: np.ndarray
    gaining: np.ndarray  # m/s2 along the road, over the last second
    harshness: np.ndarray  # m/s2 in any direction
    off_road: np.ndarray
    out_of_lane: np.ndarray  # with nothing to pass
    headway: np.ndarray  # s behind somebody who goes the same way
    is_wary: np.ndarray  # somebody ahead might get in the way
    ran_a_red: np.ndarray
    time_to_hit: np.ndarray  # s, by vehicle
    shave: np.ndarray  # m from one that moves, or a person, who is being passed at speed; by vehicle
    crowding: np.ndarray  # the share of the room that they need which a person lacks; by vehicle


class Trip:
    def __init__(self, run: Recording) -> None:
        self.run, self.roadway = run, Roadway(run.scenario)
        kinds = [each.kind for each in run.scenario.vehicles]
        self._is_person = np.array([not (each.has_engine or each.is_animal) for each in kinds])
        self._is_other = np.arange(len(kinds)) != PLAYER
        self._lights = [each for each in sites_of(run.scenario) if each[0].kind == "light"]
        self._stride, self._count = round(EVERY / run.dt), 0
        self._columns = self._measure(np.zeros(1, int))
        self.follow(run)

    @property
    def looks(self) -> Looks:
        """Up to the player's first impact."""
        return Looks(*(each[: max(self._count, 1)] for each in self._columns))

    def follow(self, run: Recording) -> None:
        self.run = run
        count = int(min(run.last_step, float(run.hit_at[PLAYER]) / run.dt) // self._stride) + 1
        if count <= self._count:
            return
        if count > len(self._columns.time):
            self._columns = Looks(*(np.resize(each, (2 * count, *each.shape[1:])) for each in self._columns))
        for column, new in zip(self._columns, self._measure(np.arange(self._count, count) * self._stride)):
            column[self._count : count] = new
        self._count = count

    def _measure(self, steps: np.ndarray) -> Looks:
        run, roadway, times = self.run, self.roadway, steps * self.run.dt
        around = roadway.around(run.entities, run.tracks[steps, :])
        there = run.present_at(times)[:, : len(self._is_other)] & self._is_other
        earlier = np.maximum(steps - self._stride * np.array([[0], [1], [10]]), 0)
        own = run.tracks[earlier, PLAYER]
        speed, offset, half_width = own.speed[0], around.spots[:, PLAYER].imag, around.halves[:, PLAYER].imag
        in_line = there & (around.ahead > 0) & (around.clearance < _IN_LINE)
        gap, own_speed = np.maximum(around.gap, 0), np.maximum(speed, 0.1)[:, None]
        coming = gap / np.maximum(around.closing, 1e-6)
        leads = in_line & (around.velocities.real > own_speed / 2) & (own_speed > _HELD_BACK)
        is_live = self._is_person | (np.abs(around.velocities) > _MOVING)
        is_passed = there & (around.gap < 0) & is_live
        needed = np.minimum(ROOM_FOR_A_PERSON * own_speed, _MOST_ROOM)
        return Looks(
            time=times,
            station=around.spots[:, PLAYER].real,
            speed=speed,
            gaining=(speed - own.speed[2]) / (10 * EVERY),
            harshness=np.abs(own.velocity[0] - own.velocity[1]) / EVERY,
            off_road=np.abs(offset) + half_width > roadway.edge + ON_THE_KERB,
            out_of_lane=self._is_out_of_lane(around, there, own_speed),
            headway=np.where(leads, gap / own_speed, np.inf).min(axis=1),
            is_wary=(there & may_get_in_the_way(around, is_live)).any(axis=1),
            ran_a_red=self._runs_a_red(times, own.to_world(run.entities.half_length[PLAYER])),
            time_to_hit=np.where(in_line & (around.closing > _CLOSING), coming, np.inf),
            shave=np.where(is_passed & (own_speed > _HELD_BACK), around.clearance, np.inf),
            crowding=np.where(is_passed & self._is_person, np.clip(1 - around.clearance / needed, 0, 1), 0),
        )

    def _is_out_of_lane(self, around: Around, there: np.ndarray, speed: np.ndarray) -> np.ndarray:
        inner = self.roadway.line.road.lane_width - self.roadway.edge
        is_near = (around.ahead > _PASSING[0] * speed - 8) & (around.ahead < _PASSING[1] * speed + 15)
        offset = around.spots[:, PLAYER].imag
        is_inside = (around.spots.imag < offset[:, None]) & (around.spots.imag > -self.roadway.edge - 3)
        return (offset > inner) & ~(there & is_near & is_inside).any(axis=1)

    def _runs_a_red(self, times: np.ndarray, noses: np.ndarray) -> np.ndarray:
        """`noses` has a row for these looks, and then one for the look before each."""
        found, track = np.zeros(len(times), bool), np.r_[noses[1, :1], noses[0]]
        for control, site in self._lights:
            for at in line_crossings(site, track) - 1:
                found[at] |= control.phases.aspect(times[at]) == "red"
        return found


def may_get_in_the_way(around: Around, is_live: np.ndarray) -> np.ndarray:
    """By vehicle. Oncoming traffic doesn't count."""
    is_near = (around.ahead > 0) & (around.clearance < _WATCH_WITHIN) & (around.closing > _CLOSING)
    return is_near & is_live & (around.gap < _WATCH_FOR * around.closing) & (around.velocities.real > -3)
