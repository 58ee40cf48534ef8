"""Sparks: Verlet particles that spray along the contact and are pushed back against the striking car."""

import numpy as np

from game.components.canvas import GLOW, SPRITE, Canvas, in_space
from game.components.component import Component, Moment
from game.constants import GRAVITY
from game.simulation.recording import Recording
from game.words import tr_later

SEED = 1
MOST_SPARKS = 60_000
SHORTEST_LIFE, LONGEST_LIFE = 0.2, 0.9  # s
SPREAD = 0.35  # rad, one standard deviation round the tangent
PUSH_BACK = 14.0  # m/s2
_PER_METRE = 300  # sparks for each metre that the bodies grind or crush
_SPARKING_SPEED = 1.5  # m/s
_BOUNCE = np.array([[0.7], [0.7], [-0.4]])
_RADIUS = 0.06  # m, with its glow
_EMBER, _WHITE_HOT = (
    np.array([[1.0], [0.22], [0.02]], np.float32),
    np.array([[1.0], [0.72], [0.2]], np.float32),
)
_EXPOSURE = 1 / 45  # s of travel that a streak shows


class Sparks(Component):
    id = "sparks"
    title = tr_later("Sparks")
    description = tr_later("Thrown where metal meets metal.")

    def initialize(self, recording: Recording) -> None:
        """Draws every spark's birth in advance from one seed, so that a replay is the same."""
        super().initialize(recording)
        random, touches = np.random.default_rng(SEED), recording.touches
        grinding = np.abs(touches.slide) + 0.6 * np.maximum(touches.closing_speed, 0)
        sparking = (grinding > _SPARKING_SPEED) & ~recording.hits_a_person[touches.collision]
        expected = _PER_METRE * recording.dt * np.where(sparking, grinding, 0)
        counts = random.poisson(expected * min(1.0, MOST_SPARKS / max(expected.sum(), 1.0)))
        source, grinding = touches[np.repeat(np.arange(len(touches)), counts)], np.repeat(grinding, counts)
        count = len(source)

        tangent = 1j * source.normal * random.choice([-1, 1], count)
        place = source.point + tangent * source.width * random.uniform(0.1, 0.55, count)
        throw = np.minimum(5 + 0.7 * grinding, 16) * random.uniform(0.3, 1.4, count)
        self.launch = tangent * np.exp(1j * random.normal(0, SPREAD, count)) * throw
        self.born = source.step
        self.life = random.uniform(SHORTEST_LIFE, LONGEST_LIFE, count)
        self.acceleration = in_space(-PUSH_BACK * _striking_directions(recording)[source.collision], -GRAVITY)
        # By axis, then spark, which NumPy is quicker at.
        self._pull = (self.acceleration.T * recording.dt**2).copy()
        self._origin = in_space(place, random.uniform(0.35, 0.85, count)).T.copy()
        self._first_move = in_space(self.launch, throw * random.uniform(0, 0.55, count)).T * recording.dt
        self._position, self._previous = self._origin.copy(), self._origin.copy()
        self._longest = int(LONGEST_LIFE / recording.dt) + 1
        self._step, self._young = -1, slice(0, 0)

    def fixed_update(self, step: int) -> None:
        # After a jump, replay from the birth of the oldest spark that could still be alive.
        oldest = step - self._longest
        first = self._step + 1 if oldest <= self._step <= step else oldest
        for each in range(first, step + 1):
            start, newborn, end = self.born.searchsorted([oldest, each, each + 1])
            if start < end:
                self._integrate(slice(start, newborn))
            if newborn < end:
                self._position[:, newborn:end] = self._origin[:, newborn:end]
                self._previous[:, newborn:end] = (
                    self._origin[:, newborn:end] - self._first_move[:, newborn:end]
                )
            self._young = slice(start, end)
        self._step = step

    def _integrate(self, sparks: slice) -> None:
        position, previous = self._position[:, sparks], self._previous[:, sparks]
        move = position - previous
        move += self._pull[:, sparks]
        if len(landed := (position[2] < -move[2]).nonzero()[0]):
            move[:, landed] *= _BOUNCE
        previous[:] = position
        position += move

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        young, dt = self._young, self.recording.dt
        if young.start == young.stop:
            return
        age = (moment.time - self.born[young] * dt).astype(np.float32)
        alive = np.flatnonzero(age < self.life[young])
        position, age = self._position[:, young].take(alive, 1), age[alive]
        velocity = (position - self._previous[:, young].take(alive, 1)) / dt
        head, heat = position + velocity * (moment.time - self._step * dt), 1 - age / self.life[young][alive]
        rows = np.empty((12, len(age)), np.float32)  # as SPRITE lays them out
        rows[0:3], rows[3], rows[4:7], rows[7] = (
            head,
            _RADIUS,
            head - velocity * np.clip(age, dt, _EXPOSURE),
            GLOW,
        )
        rows[8:11], rows[11] = _EMBER + heat * (_WHITE_HOT - _EMBER), np.minimum(3 * heat, 1)
        canvas.sprites["sparks"] = np.ascontiguousarray(rows.T).view(SPRITE).ravel()


def _striking_directions(recording: Recording) -> np.ndarray:
    """For each collision, the way that the body which drove into the other was going."""
    collisions = recording.collisions
    normal = np.array([each.normal for each in collisions], complex)
    first = np.array([each.first.velocity_before for each in collisions], complex)
    second = np.array([each.second.velocity_before for each in collisions], complex)
    return np.exp(1j * np.angle(np.where((first / normal).real >= -(second / normal).real, first, second)))
