"""After a crash or a near miss: what the player could see, when they reacted, and what would have done."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.arcade.course import FULL_BRAKING, Scene
from game.arcade.hazards import GOOD_BRAKING, HAZARDS
from game.arcade.outing import DELAYS, Outing
from game.arcade.roadway import PLAYER
from game.arcade.trip import Trip
from game.formats.wording.names import entity_name
from game.formats.wording.units import Units
from game.physics.driver.pedals import SHARED_GRIP
from game.scenario.vehicles.driver import Driver
from game.simulation.recording import Recording
from game.simulation.results.sight import LinesOfSight
from game.words import tr

_NEAR_MISS_TIME, _NEAR_MISS_GAP = 0.6, 0.3  # s from a collision; m to the side
_LOOK_BACK, _LONGEST_HAZARD, _GLANCE = 6.0, 30.0, 1 / 30  # s
_BRAKING, _HARD, _SWERVE = 0.2, 0.8, 0.5  # shares of a control
_SPARE, _ASTRAY = 1.0, 0.3  # m
_UNDER_WAY, _FASTER = 3.0, 1.0  # m/s
_AT_ONCE = 0.2  # s


class Incident(NamedTuple):
    time: float
    other: int  # an entity
    is_crash: bool


def incident_after(trip: Trip, since: float) -> Incident | None:
    """A crash, or else the first near miss since that time."""
    for collision in trip.run.collisions_of(PLAYER)[:1]:
        return Incident(collision.start, collision.seen_by(PLAYER)[1].entity, True)
    looks = trip.looks
    first = int(looks.time.searchsorted(since))
    is_near = (looks.time_to_hit[first:] < _NEAR_MISS_TIME) | (looks.shave[first:] < _NEAR_MISS_GAP)
    for look, other in np.argwhere(is_near)[:1].tolist():
        return Incident(float(looks.time[first + look]), other, False)
    return None


def speed_that_stops(distance: float, reaction: float, slowing: float) -> float:
    """From which a driver stops within so many m."""
    lag = slowing * reaction
    return math.sqrt(lag * lag + 2 * slowing * max(distance, 0.0)) - lag


class Debrief:
    def __init__(self, outing: Outing, run: Recording, incident: Incident) -> None:
        self.incident, self._outing, self._run = incident, outing, run
        self._is_mover = incident.other in run.entities.vehicles
        self.scene: Scene | None = outing.course.scene_of(incident.other) if self._is_mover else None
        self._delay = DELAYS.get(outing.handicap, 0.0)
        self.shown_at = self._shown_at()
        self.reacted_at = self._reacted_at()
        self._first_speed = run.pose(PLAYER, self.shown_at).speed
        acts_at = min(self.shown_at + self.reaction, incident.time)
        self._speed = max(self._first_speed, run.pose(PLAYER, acts_at).speed)
        self._slowing = GOOD_BRAKING * min(outing.course.route.grip, FULL_BRAKING)
        self._around = outing.course.roadway.around(run.entities, run.poses(incident.time))
        left = 0.0 if incident.is_crash or not self._is_mover else float(self._around.gap[incident.other])
        self.distance = run.travelled(PLAYER, self.shown_at, incident.time) + max(left, 0.0)

    def _shown_at(self) -> float:
        """Since when it has been in sight, and has looked like a hazard."""
        time, lines = self.incident.time, LinesOfSight(self._run)
        earliest = max(time - _LOOK_BACK, 0.0)
        if self.scene and (cued := self._outing.cued_at.get(self.incident.other)) is not None:
            earliest = max(time - _LONGEST_HAZARD, min(cued + self.scene.shows, time))
        while time > earliest and self.incident.other != self._run.entities.ground:
            lines.move_to(max(time - _GLANCE, earliest))
            if not lines.of_driver(PLAYER, self.incident.other, np.zeros(0, complex))[0]:
                break
            time = max(time - _GLANCE, earliest)
        return time

    def _reacted_at(self) -> float:
        """When they began to brake or to swerve for it; infinite if they never did, or let go of a stop."""
        kept_up = braked = swerved = self._hard_at = math.inf
        self._let_go = False
        for move in self._outing.moves:
            if (time := move.step * self._run.dt) >= self.incident.time:
                break
            is_evasive, has_shown = move.brake >= _BRAKING or abs(move.steer) >= _SWERVE, time > self.shown_at
            self._let_go |= self._hard_at < math.inf and not is_evasive and has_shown
            if has_shown and is_evasive and kept_up == math.inf:
                braked, swerved = (min(braked, time), swerved) if move.brake >= _BRAKING else (braked, time)
            kept_up = min(kept_up, time) if is_evasive else math.inf
            hard_at = time if move.brake >= _HARD else math.inf
            self._hard_at = min(self._hard_at, hard_at) if is_evasive else math.inf
        return max(kept_up if self._let_go else min(kept_up, braked, swerved), self.shown_at)

    @property
    def _braked_hard(self) -> bool:
        return self._hard_at < math.inf

    @property
    def acts_at(self) -> float:
        """When their reaction to another road user reached the car."""
        return self.reacted_at + self._delay if not self._is_astray else math.inf

    @property
    def reaction(self) -> float:
        """With any handicap; an ordinary driver's, if they never reacted."""
        own = self.reacted_at - self.shown_at if self.reacted_at < math.inf else Driver().reaction_time
        return own + self._delay

    @property
    def safe_speed(self) -> float:
        return speed_that_stops(self.distance - _SPARE, self.reaction, self._slowing)

    def headline(self, units: Units) -> str:
        name = entity_name(self._run, self.incident.other).capitalize()
        if self.scene and self._is_hazard:
            name = tr(HAZARDS[self.scene.hazard].title)
        elif self._is_mover:
            name = tr(self._run.scenario.vehicles[self.incident.other].kind.title)
        words = (
            tr("Crash at {speed}: {what}") if self.incident.is_crash else tr("Near miss at {speed}: {what}")
        )
        return words.format(speed=units.speed(self._run.pose(PLAYER, self.incident.time).speed), what=name)

    def findings(self, units: Units) -> list[str]:
        other, around, place = self.incident.other, self._around, self._outing.course.route.kind
        offset = float(around.spots[PLAYER].imag)
        if self._is_mover and place.kerb < offset and around.ahead[other] < 0 > around.closing[other]:
            return [tr("It came from behind. Before you move across, check your mirror and your blind spot.")]
        if self._is_astray:
            return list(self._out_of_lane(units))
        if not self.incident.is_crash and around.clearance[other] > 0 > around.gap[other]:
            words = tr("You passed within {distance}. Leave more room, or slow right down.")
            return [words.format(distance=units.length(float(around.clearance[other])))]
        if self._let_go and self.reacted_at == math.inf:
            return [tr("You braked for it, and then let go. Wait until the way is clear.")]
        advice = self._what_would_do(units)
        if self._delay and self.safe_speed >= self._speed:
            words = tr("With your slowed-down brain, you must press {time:.1f} s sooner than that.")
            advice += " " + words.format(time=self._delay)
        return [*self._what_happened(units), advice]

    @property
    def _is_hazard(self) -> bool:
        return bool(self.scene and self.scene.is_real and self.incident.other == self.scene.vehicles[0])

    @property
    def _is_astray(self) -> bool:
        """Whether it would not have happened on their own line."""
        line, offset = self._outing.course.route.kind.own_lane, self._around.spots[PLAYER].imag
        return not self._is_mover or (
            self._is_clear_of(line) and abs(offset - line) > _ASTRAY and not self._is_hazard
        )

    def _is_clear_of(self, lane: float) -> bool:
        """Whether a car in the middle of that lane would have passed the other."""
        spots, halves, other = self._around.spots.imag, self._around.halves.imag, self.incident.other
        return bool(abs(spots[other] - lane) > halves[other] + halves[PLAYER])

    def _out_of_lane(self, units: Units) -> Iterator[str]:
        course, speed = self._outing.course, self._speed
        if course.route.kind.kerb < self._around.spots[PLAYER].imag < course.route.kind.own_lane:
            yield tr("You were too near the side of the road. Further out, you would have passed clear.")
        else:
            yield tr("You were out of your lane. Inside it, you would have passed clear.")
        stations = self._around.spots[PLAYER].real - speed * np.arange(4)
        bend = float(np.abs(course.roadway.curvature(stations)).max())
        if speed * speed * bend > SHARED_GRIP * course.route.grip:
            safe = math.sqrt(SHARED_GRIP * course.route.grip / bend)
            yield tr("That bend can be taken at {speed} or less.").format(speed=units.speed_limit(safe))

    def _what_happened(self, units: Units) -> Iterator[str]:
        words = tr("It showed with {distance} to go, while you were doing {speed}.")
        yield words.format(distance=units.length(self.distance, 0), speed=units.speed(self._first_speed))
        until = min(self.acts_at, self.incident.time)
        if (fastest := self._run.pose(PLAYER, until).speed) > self._first_speed + _FASTER:
            yield tr("You sped up to {speed}.").format(speed=units.speed(fastest))
        if self.reacted_at == math.inf:
            yield tr("You were neither braking nor swerving.")
        elif self.reacted_at == self.shown_at:
            yield tr("You were already braking.")
        elif self.acts_at > self.incident.time:
            words = tr("You pressed after {time:.1f} s, but it was over before the car felt it.")
            yield words.format(time=self.reacted_at - self.shown_at)
            return
        else:
            gone = self._run.travelled(PLAYER, self.shown_at, self.shown_at + self.reaction)
            words = tr("You reacted in {time:.1f} s, and covered {distance} meanwhile.")
            yield words.format(time=self.reaction, distance=units.length(gone, 0))
            if self._delay:
                yield tr("Of that, {time:.1f} s was your slowed-down brain.").format(time=self._delay)
        if self.reacted_at < math.inf and self._hard_at + self._delay > self.incident.time:
            yield (
                tr("You did not brake hard in time.") if self._braked_hard else tr("You did not brake hard.")
            )
        elif self.incident.is_crash and _AT_ONCE < (later := self._hard_at - self.reacted_at) < math.inf:
            words = tr("You were braking hard only after {time:.1f} s. An emergency stop does that at once.")
            yield words.format(time=self.reaction + later)

    def _what_would_do(self, units: Units) -> str:
        speed, safe = self._speed, self.safe_speed
        if safe >= speed:
            words = tr("There was room to stop: braking hard within {time:.1f} s would have done it.")
            spare = (self.distance - _SPARE) / max(speed, 0.1) - speed / (2 * self._slowing)
            if self.reacted_at < math.inf and self._braked_hard and not self.incident.is_crash:
                words = tr("You only just made it: {time:.1f} s to react was all that you had.")
            return words.format(time=math.floor(10 * spare) / 10)
        then = self._outing.course.roadway.around(self._run.entities, self._run.poses(self.shown_at))
        figures = {"time": self.reaction, "speed": units.speed_limit(safe)}
        if then.velocities[self.incident.other].real > _UNDER_WAY:
            short = speed * self.reaction + speed * speed / (2 * self._slowing) + _SPARE - self.distance
            words = tr(
                "Braking hard after {time:.1f} s, you stop in time from {speed}, or with a {gap:.1f} s gap."
            )
            gap = math.ceil(10 * (float(then.gap[self.incident.other]) + short) / speed) / 10
            return words.format(gap=gap, **figures)
        return tr("Braking hard after {time:.1f} s, you stop in time from {speed} or less.").format(**figures)
