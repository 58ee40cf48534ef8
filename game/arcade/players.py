"""Scripted players. The careful one drives in hazard perception, and the others check the score."""

import math
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from game.arcade.course import FULL_BRAKING
from game.arcade.outing import TICK, Outing
from game.arcade.roadway import PLAYER, Around
from game.arcade.trip import may_get_in_the_way
from game.scenario.roads.control_site import sites_of

_LOOK = 2 * TICK  # steps
_GAINING, _SLOWING, _STANDING_GAP = 1.8, 3.0, 3.0  # m/s2, m/s2 and m, in the intelligent driver model
_FIRM = 4.0  # m/s2, for an amber light
_FULL_THROTTLE, _COASTING = 2.2, 0.3  # m/s2
_IN_LINE, _FORESIGHT = 0.3, 2.5  # m of clearance; s
_CORNERING = 0.4  # of the grip


class Style(NamedTuple):
    speed: float = 0.97  # as a share of a safe one
    reaction: float = 0.8  # s
    time_gap: float = 2.0
    eases_to: float = 0.8  # of that speed, when somebody might get in the way
    looks_away: float = 0.0  # s in every seven
    heeds_conditions: bool = True  # or else their speed is a share of the limit
    off_road: bool = False


STYLES = {
    "careful": Style(),
    "distracted": Style(reaction=1.0, eases_to=1.0, looks_away=2.0),
    "speeding": Style(speed=1.3, reaction=1.0, time_gap=0.8, eases_to=1.0, heeds_conditions=False),
    "crawling": Style(speed=0.3),
    "off_road": Style(off_road=True),
}


class Player:
    """They know of a hazard only from when it shows, and act a reaction time after they see that."""

    def __init__(self, outing: Outing, style: Style) -> None:
        self._outing, self._style, course = outing, style, outing.course
        self._entities = outing.recording().entities
        self._shows = {at: scene.shows for at in course.cues if (scene := course.scene_of(at))}
        self._heeds_from = np.zeros(len(course.scenario.vehicles))
        self._heeds_from[[PLAYER, *self._shows]] = math.inf
        self._is_person = np.array([not each.kind.has_engine for each in course.scenario.vehicles])
        self._lights = [
            (control.phases, site.station)
            for control, site in sites_of(course.scenario)
            if control.kind == "light" and site.forward
        ]

    def drive(self) -> Generator[float, None, None]:
        """To the end. It yields the share of the way that is done."""
        outing = self._outing
        while not outing.is_over:
            self._look(outing.step * outing.dt)
            outing.advance(_LOOK)
            yield outing.course.roadway.share_done(outing.station)

    def _look(self, time: float) -> None:
        outing, style, course = self._outing, self._style, self._outing.course
        if time % 7 < style.looks_away:
            outing.hold(*(outing.moves[-1][1:3] if outing.moves else (0.0, 0.0)), 0.0)
            return
        for vehicle in self._shows.keys() & outing.cued_at.keys():
            if outing.cued_at[vehicle] + self._shows[vehicle] <= time:
                self._heeds_from[vehicle] = time + style.reaction
                del self._shows[vehicle]
        around = course.roadway.around(self._entities, outing.poses_now[: len(self._heeds_from)])
        gaining = self._gaining(around, (self._heeds_from <= time) & outing.present_now, time)
        lane = course.route.kind.kerb - 1.0 if style.off_road else course.route.kind.own_lane
        aside = 0.3 * (lane - around.spots[PLAYER].imag) * (1 if course.route.traffic == "right" else -1)
        controls = (-gaining - _COASTING) / FULL_BRAKING, (gaining + _COASTING) / _FULL_THROTTLE, aside
        outing.hold(*np.clip(controls, (0, 0, -1), 1).round(2).tolist())

    def _gaining(self, around: Around, heeded: np.ndarray, time: float) -> float:
        style, course = self._style, self._outing.course
        speed, station = float(around.velocities[PLAYER].real), float(around.spots[PLAYER].real)
        wanted = style.speed * (course.route.safe_speed if style.heeds_conditions else course.route.limit)
        is_live = self._is_person | (np.abs(around.velocities) > 0.3)
        if (heeded & may_get_in_the_way(around, is_live)).any():
            wanted *= style.eases_to
        bend = np.abs(course.roadway.curvature(station + speed * np.arange(4))).max()
        wanted = min(wanted, style.speed * math.sqrt(_CORNERING * course.route.grip / (bend + 1e-9)))
        soon = np.minimum(np.maximum(around.gap, 0) / np.maximum(around.closing, 0.1), _FORESIGHT)
        cuts_in = np.maximum(around.nearing, 0) * soon * (around.velocities.real > -3.5)
        in_line = heeded & (around.ahead > 0) & (around.clearance - cuts_in < _IN_LINE)
        ahead = list(zip(around.gap[in_line].tolist(), around.closing[in_line].tolist()))
        for phases, line in self._lights:
            room, aspect = line - station, phases.aspect(time)
            can_stop = speed * speed < 2 * _FIRM * (room - 2)
            if room > 2 and (aspect == "red" or (aspect == "amber" and can_stop)):
                ahead.append((room, speed))
        crowding = max((self._crowding(speed, *each) for each in ahead), default=0.0)
        return max(_GAINING * (1 - (speed / wanted) ** 4), -2.0) - _GAINING * crowding

    def _crowding(self, speed: float, gap: float, closing: float) -> float:
        wanted = speed * self._style.time_gap + speed * closing / (2 * math.sqrt(_GAINING * _SLOWING))
        return ((_STANDING_GAP + max(wanted, 0.0)) / max(gap, 0.1)) ** 2
