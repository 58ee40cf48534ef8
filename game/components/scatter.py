"""Moves props with pymunk. The vehicles follow their recording, and feel nothing."""

import cmath
import math
from bisect import bisect
from dataclasses import dataclass, field

import numpy as np
import pymunk

from game.constants import GRAVITY
from game.scenario.footprint import Footprint
from game.scenario.prop import PROPS
from game.simulation.land import land_of
from game.simulation.recording import Recording

FRICTION, BOUNCE = 0.6, 0.3
_STRIDE = 2  # steps of the recording in one of pymunk's
_LOOK = 12  # steps between looks for a vehicle near a prop
_TOPPLING_SPEED = 1.5  # m/s
_SLACK = 0.3  # m of height, for a long body on a slope
_LIFT, _FASTEST_RISE = 0.25, 4.5  # share of its speed that a hit sends upwards; m/s


@dataclass
class Knock:
    """One prop's motion, from when it was first touched."""

    step: int
    rise: float = 0.0  # m/s
    falls: complex = 0j  # the way that it topples, if it does
    steps: list[int] = field(default_factory=list)
    places: list[complex] = field(default_factory=list)
    angles: list[float] = field(default_factory=list)

    @property
    def flight(self) -> float:
        return 2 * self.rise / GRAVITY

    def at(self, step: float) -> tuple[complex, float]:
        """Its place and its angle."""
        after = bisect(self.steps, step)
        near = slice(max(after - 1, 0), after + 1)
        steps = self.steps[near]
        return complex(np.interp(step, steps, self.places[near])), float(
            np.interp(step, steps, self.angles[near])
        )


class Scatter:
    """Runs only as far as it is asked to, and only while something is near a prop or still sliding."""

    def __init__(self, recording: Recording) -> None:
        self._run, self._space, self._step = recording, pymunk.Space(), 0
        self.knocks: dict[int, Knock] = {}
        self._moving: set[int] = set()
        self._props = [self._add_prop(index) for index in range(len(recording.scenario.props))]
        self._number = {body: index for index, body in enumerate(self._props)}
        self._vehicles: dict[int, pymunk.Body] = {}
        self._entity_of: dict[pymunk.Shape, int] = {}
        entities = recording.entities
        for fixed in entities.obstacles:
            size = 2 * entities.half_length[fixed], max(2 * entities.half_width[fixed], 0.3)
            pose = recording.pose(fixed, 0.0)
            outline = Footprint(pose.position, math.degrees(pose.heading), *size).outline()[:4]
            self._add_outline(fixed, self._space.static_body, outline.tolist())
        self._space.on_collision(pre_solve=self._pass_unless_level, post_solve=self._touched)

    def advance(self, recording: Recording, until: int) -> None:
        self._run = recording
        while self._step + _STRIDE <= min(until + _STRIDE, self._run.last_step):
            if self._step % _LOOK == 0:
                self._bring_near_vehicles()
            if self._vehicles or self._moving:
                self._one_step()
                self._step += _STRIDE
            else:
                self._step += _LOOK - self._step % _LOOK

    def _add(self, shape: pymunk.Shape) -> None:
        shape.elasticity, shape.friction = math.sqrt(BOUNCE), 0.6
        self._space.add(shape)

    def _add_prop(self, index: int) -> pymunk.Body:
        prop = self._run.scenario.props[index]
        mass, radius = PROPS[prop.kind].mass, PROPS[prop.kind].radius
        body = pymunk.Body(mass, pymunk.moment_for_circle(mass, 0, radius))
        body.position, body.angle = (prop.x, prop.y), math.radians(prop.heading)
        self._space.add(body)
        self._add(pymunk.Circle(body, radius))
        return body

    def _bring_near_vehicles(self) -> None:
        frames, entities = self._run.tracks[self._step], self._run.entities
        reach = entities.reach[: len(frames)] + 1 + frames.speed * 2 * _LOOK * self._run.dt
        places = np.array([complex(*each.position) for each in self._props])
        there = self._run.present_at(self._step * self._run.dt)[: len(frames)]
        in_reach = np.abs(frames.position[:, None] - places).min(axis=1) < reach
        near = set(np.flatnonzero(there & in_reach).tolist())
        for index in self._vehicles.keys() - near:
            body = self._vehicles.pop(index)
            for shape in body.shapes:
                del self._entity_of[shape]
            self._space.remove(*body.shapes, body)
        for index in sorted(near - self._vehicles.keys()):
            self._vehicles[index] = body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            x, y = entities.half_length[index], entities.half_width[index]
            # Bumpers are curved, which sends things off to the side.
            half = [complex(x - 0.3 * min(x, y), -y), complex(x, 0), complex(x - 0.3 * min(x, y), y)]
            outline = [entities.box_offset[index] + side * corner for side in (1, -1) for corner in half]
            self._space.add(body)
            self._add_outline(index, body, outline)

    def _add_outline(self, entity: int, body: pymunk.Body, outline: list[complex]) -> None:
        shape = pymunk.Poly(body, [(at.real, at.imag) for at in outline])
        self._entity_of[shape] = entity
        self._add(shape)

    def _pass_unless_level(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        """Nothing meets a prop from under its bridge, from the air above it, or once it has broken."""
        run, time = self._run, self._step * self._run.dt
        for shape, other in (arbiter.shapes, arbiter.shapes[::-1]):
            if shape in self._entity_of and other.body in self._number:
                entity, prop = self._entity_of[shape], run.scenario.props[self._number[other.body]]
                land, entities = land_of(run.scenario), run.entities
                ground = land.height(complex(*other.body.position), land.height(prop.position, math.inf) + 1)
                foot = run.pose(entity, time).z - entities.cg_height[entity] - ground
                is_level = -entities.height[entity] - _SLACK < foot < PROPS[prop.kind].height + _SLACK
                arbiter.process_collision = bool(is_level and time < entities.broke_at[entity])

    def _touched(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        for body in arbiter.bodies:
            if body in self._number and body.velocity.length > 0:
                self._moving.add(self._number[body])

    def _one_step(self) -> None:
        dt = _STRIDE * self._run.dt
        for index, body in self._vehicles.items():
            pose = self._run.tracks.one(self._step, index)
            body.position, body.angle = (pose.position.real, pose.position.imag), pose.heading
            body.velocity, body.angular_velocity = (pose.velocity.real, pose.velocity.imag), pose.yaw_rate
        self._space.step(dt)
        for index in sorted(self._moving):
            body, knock = self._props[index], self.knocks.setdefault(index, Knock(self._step))
            speed = body.velocity.length
            if not knock.falls and speed > _TOPPLING_SPEED:
                knock.step, knock.rise = self._step, min(_LIFT * speed, _FASTEST_RISE)
                knock.falls = complex(*body.velocity) / speed / cmath.rect(1, body.angle)
            knock.steps.append(self._step + _STRIDE)
            knock.places.append(complex(*body.position))
            knock.angles.append(body.angle)
            if (self._step - knock.step) * self._run.dt >= knock.flight:
                kept = max(0.0, 1 - FRICTION * GRAVITY * dt / max(speed, 1e-9))
                body.velocity, body.angular_velocity = kept * body.velocity, kept * body.angular_velocity
                if not kept:
                    self._moving.remove(index)
