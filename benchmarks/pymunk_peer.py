"""The same scenes in pymunk: the peer for speed, and an independent check on the physics."""

import math

import pymunk

from game.scenario.scenario import Scenario

DT = 1 / 240


def build_space(scenario: Scenario, restitution: float = 0.15) -> tuple[pymunk.Space, list[pymunk.Body]]:
    space, bodies = pymunk.Space(), []
    for vehicle in scenario.vehicles:
        spec, start = vehicle.figures, vehicle.start
        assert start is not None
        body = pymunk.Body(spec.mass, spec.yaw_inertia)
        body.position, body.angle = (start.x, start.y), math.radians(start.heading)
        body.velocity = pymunk.Vec2d(start.speed, 0).rotated(body.angle)
        ends, half = (spec.design.nose, spec.design.nose - spec.design.length), spec.design.width / 2
        shape = pymunk.Poly(body, [(x, y) for x in ends for y in (half, -half)])
        # pymunk multiplies the two shapes' values.
        shape.elasticity, shape.friction = math.sqrt(restitution), math.sqrt(0.55)
        space.add(body, shape)
        bodies.append(body)
    return space, bodies


def run_bare(scenario: Scenario, restitution: float = 0.15) -> list[pymunk.Body]:
    space, bodies = build_space(scenario, restitution)
    for _ in range(round(scenario.end_time / DT)):
        space.step(DT)
    return bodies


def run_with_tyres(scenario: Scenario) -> list[pymunk.Body]:
    """Four tyre forces a car, rolling until it is hit and locked after.

    It is written to be quick: plain floats, and one force and one torque handed to pymunk for each car.
    """
    space, bodies = build_space(scenario)
    hit: set[pymunk.Body] = set()
    space.on_collision(begin=lambda arbiter, *_: hit.update(arbiter.bodies))
    wheels = [
        [
            (wheel.offset.real, wheel.offset.imag, wheel.load * scenario.friction)
            for wheel in each.figures.wheels
        ]
        for each in scenario.vehicles
    ]
    for _ in range(round(scenario.end_time / DT)):
        for body, tyres in zip(bodies, wheels):
            (vx, vy), turning, angle = body.velocity, body.angular_velocity, body.angle
            cosine, sine, locked = math.cos(angle), math.sin(angle), body in hit
            forward, sideways = cosine * vx + sine * vy, cosine * vy - sine * vx
            along = across = torque = 0.0
            for x, y, grip in tyres:
                slip_x, slip_y = forward - turning * y if locked else 0.0, sideways + turning * x
                scale = -grip / max(math.hypot(slip_x, slip_y), 0.1)
                along, across = along + scale * slip_x, across + scale * slip_y
                torque += scale * (x * slip_y - y * slip_x)
            body.force, body.torque = (cosine * along - sine * across, sine * along + cosine * across), torque
        space.step(DT)
    return bodies
