"""People and two-wheelers once they are down: a flight, a landing and a slide."""

import math

from game.constants import GRAVITY
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import FRONT, NOBODY, Body
from game.physics.core.vectors import Vector, dot, length, times
from game.physics.core.verlet import kinetic_energy, place, velocity, yaw_rate
from game.physics.core.world import World
from game.physics.crush.law import Crumple, end_zone

KNOCK = 1.0  # m/s of delta-V that nobody stays upright through
BONNET_LIFT = 0.15  # upward push for each unit of forward push: the slope of a bonnet
WRAP_TIME = 0.08  # s in which a body folds over a bonnet and takes up its speed
_WRAP_REACH = 1.5  # m at most, before the windscreen stops it
_TOPPLE_RATE = 9.0  # per second


@inlined
def wraps_over(person: Body, vehicle: Body, face: int) -> bool:
    """Struck below the centre of gravity, a person folds over the bonnet. Otherwise they are pushed ahead."""
    low_front = face == FRONT and vehicle.shape.contact_high < person.ride.cg_height
    return person.balance.folds and low_front and vehicle.shape.has_bonnet


@inlined
def wrapping(person: Body, vehicle: Body) -> Crumple:
    """The spring that brings the person up to speed in WRAP_TIME, which is a quarter of its period."""
    rate = (math.pi / 2 / WRAP_TIME) ** 2 / person.rigid.inverse_mass
    windscreen = min(end_zone(vehicle), _WRAP_REACH)
    return Crumple(0.0, rate / (person.shape.half_length + person.shape.half_width), windscreen)


@inlined
def knock(body: Body, towards: Vector) -> None:
    balance = body.balance
    if not balance.knocked and balance.fell_at == math.inf:
        balance.knocked, balance.towards = True, towards * body.rigid.direction.conjugate()


@inlined
def _lay_down(body: Body, time: float) -> None:
    chassis, balance = body.chassis, body.balance
    balance.knocked, balance.fell_at = False, time
    balance.origin = body.rigid.position if body.past.hit_at > time else balance.origin
    body.keys.followed, chassis.brake, chassis.throttle = False, 1.0, 0.0
    for index in range(chassis.wheel_count):
        chassis.wheels[index].slip = 0.0


@compiled
def go_down(world: World, body: Body, time: float) -> None:
    """A rider leaves with their share of the mass, and at the speed that the two had together."""
    rigid, balance = body.rigid, body.balance
    _lay_down(body, time)
    if body.chassis.rolls:
        body.ride.rolled_over_at = min(body.ride.rolled_over_at, time)
    if balance.rider != NOBODY:
        rider = world.bodies[balance.rider]
        place(rider.rigid, rigid.position, rigid.heading, velocity(rigid), yaw_rate(rigid))
        lighter = 1 / (1 - rigid.inverse_mass / rider.rigid.inverse_mass)
        rigid.inverse_mass *= lighter
        rigid.inverse_inertia *= lighter
        body.past.ledger.received -= kinetic_energy(rider.rigid)
        rider.past.ledger.received += kinetic_energy(rider.rigid)
        rider.balance.seated = False
        rider.past.hit_at = body.past.hit_at
        rider.balance.towards = balance.towards
        rider.balance.origin = balance.origin
        _lay_down(rider, time)
        world.status[0].neighbours_stale = True


@compiled
def tumble(body: Body, dt: float) -> None:
    """Friction follows the road's push, so a landing takes off speed as well (Searle's model)."""
    rigid = body.rigid
    ride, balance, moving = body.ride, body.balance, velocity(rigid)
    balance.launch_speed = max(
        balance.launch_speed, length(complex(length(moving), max(ride.heave_rate, 0.0)))
    )
    _topple(body, dt)
    ride.heave_rate -= GRAVITY * dt
    ride.heave += ride.heave_rate * dt
    if ride.heave > balance.lying_heave:
        return
    lost = min(balance.sliding_friction, body.chassis.wheels[0].friction) * max(-ride.heave_rate, 0.0)
    ride.heave, ride.heave_rate = balance.lying_heave, 0.0
    speed = math.sqrt(dot(moving, moving) + (yaw_rate(rigid) * rigid.gyration_radius) ** 2)
    lost = min(lost, speed)
    body.past.ledger.tyres += lost * (speed - lost / 2) / rigid.inverse_mass
    kept = 1 - lost / speed if speed > 0 else 0.0
    rigid.front.velocity, rigid.rear.velocity = (
        times(kept, rigid.front.velocity),
        times(kept, rigid.rear.velocity),
    )


@inlined
def _topple(body: Body, dt: float) -> None:
    """Only for the picture."""
    balance = body.balance
    ride, towards, pitch, roll = body.ride, balance.towards, 0.0, 0.0
    if balance.folds and abs(towards.real) > abs(towards.imag):
        pitch = math.copysign(balance.lying_angle, towards.real)
    else:
        roll = -math.copysign(balance.lying_angle, towards.imag)
    ride.pitch += _TOPPLE_RATE * dt * (pitch - ride.pitch)
    ride.roll += _TOPPLE_RATE * dt * (roll - ride.roll)
