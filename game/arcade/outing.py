"""A drive in progress. It depends only on the route and on when each control moved, so it replays exactly."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from game.arcade.course import course_of
from game.arcade.roadway import PLAYER, START
from game.arcade.route import Route
from game.arcade.steering import steering
from game.simulation.simulation import Simulation
from game.words import tr_later

Handicap = Literal["none", "phone", "tired", "drunk"]
HANDICAPS: dict[Handicap, str] = {
    "none": tr_later("Sober"),
    "phone": tr_later("Phone"),
    "tired": tr_later("Tired"),
    "drunk": tr_later("Drunk"),
}
DELAYS = {"tired": 0.4, "drunk": 0.8}  # s by which every control is late; they only illustrate
MOST_MOVES = 50_000
TICK = 12  # steps between looks at the road
_USUAL_APPROACH = 0.9  # of a safe speed; a slower player has that much more warning
_AFTER_A_CRASH = 2.0  # s
_EASY_THROTTLE, _MORE_FOR_SPEED = 0.45, 0.015  # a share of the engine's pull; and for each m/s


class Move(NamedTuple):
    step: int
    brake: float = 0.0
    throttle: float = 0.0
    steer: float = 0.0  # to the left


class Outing(Simulation):
    def __init__(self, route: Route, handicap: Handicap = "none", moves: Iterable[Move] = ()) -> None:
        self.course, self.handicap, self.moves = course_of(route), handicap, list(moves)
        super().__init__(self.course.scenario, is_live=True)
        self.station = START
        self.cued_at: dict[int, float] = {}  # by vehicle
        self._waiting = dict(self.course.cues)
        self._delay = round(DELAYS.get(handicap, 0.0) / self.dt)
        self._held, self._next = Move(0), 0
        self._tightest = self.scenario.vehicles[PLAYER].figures.curvature(90)
        for vehicle in self._waiting:
            self.await_cue(vehicle)
        super().advance(1)

    def hold(self, brake: float, throttle: float, steer: float) -> None:
        """From the next step on."""
        last = self.moves[-1] if self.moves else Move(0)
        if (brake, throttle, steer) != last[1:] and len(self.moves) < MOST_MOVES:
            self.moves.append(Move(self.step, brake, throttle, steer))

    def advance(self, steps: int) -> None:
        step = self.step
        target = step + steps
        while step < min(target, self.last_step):
            if self._take_moves(step) or step % TICK == 0:
                self._drive(step)
            until = min(target, step - step % TICK + TICK, self._next_move_at)
            super().advance(until - step)
            step = self.step

    @property
    def _next_move_at(self) -> int:
        return self.moves[self._next].step + self._delay if self._next < len(self.moves) else self.last_step

    def _take_moves(self, step: int) -> bool:
        before = self._next
        while self._next_move_at <= step:
            self._held, self._next = self.moves[self._next], self._next + 1
        return self._next > before

    def _drive(self, step: int) -> None:
        roadway, pose, hit_at = self.course.roadway, self.poses_now.one(PLAYER), self.hit_at(PLAYER)
        if hit_at < math.inf:
            self.last_step = min(self.last_step, math.ceil((hit_at + _AFTER_A_CRASH) / self.dt))
            return
        foot, way = roadway.line.at(self.station)
        self.station += ((pose.position - foot) / way).real
        if self.station >= roadway.finish:
            self.last_step = step + 1
        approach = max(pose.speed, _USUAL_APPROACH * self.course.route.safe_speed)
        for vehicle, cue in list(self._waiting.items()):
            if cue.station - self.station <= cue.lead * approach:
                self.cued_at[vehicle] = self.cue(vehicle)
                del self._waiting[vehicle]
        _, brake, throttle, wish = self._held
        steer = steering(roadway, pose, self.station, wish, self.course.route.grip, self._tightest)
        throttle *= min(_EASY_THROTTLE + _MORE_FOR_SPEED * pose.speed, 1.0)
        self.move_controls(PLAYER, brake, throttle, steer)
