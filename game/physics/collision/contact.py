"""One substep of contact between two bodies: choose the struck face, crush it, and rub along it."""

import math

from game.physics.collision.blows import PLOUGHING_SPEED, begin_touch, end_touch
from game.physics.collision.faces import choose_face, recall_dents, roles
from game.physics.collision.shapes import TOUCHING, face_normal, shallowest_face
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import Body, Rigid, Stiffness
from game.physics.core.vectors import Vector, clamp, cross, dot, left_of
from game.physics.core.verlet import kick, velocity, velocity_at, work
from game.physics.core.world import Contact, World
from game.physics.crush.damage import deepest_dent
from game.physics.crush.law import PACKED_STIFFENING
from game.physics.crush.strips import Patch, press_strips
from game.physics.people.falling import BONNET_LIFT
from game.physics.vehicle.suspension import rock

_MOST_PARTING = 2.0  # m/s that one substep may add to the speed at which two bodies part


@inlined
def _response(a: Rigid, b: Rigid, point: Vector, impulse: Vector) -> Vector:
    """Change in the velocity of `b` relative to `a` at `point`, when `impulse` parts them."""
    arm_a, arm_b = point - a.position, point - b.position
    return (
        (a.inverse_mass + b.inverse_mass) * impulse
        + a.inverse_inertia * cross(arm_a, impulse) * left_of(arm_a)
        + b.inverse_inertia * cross(arm_b, impulse) * left_of(arm_b)
    )


@inlined
def _ploughing(stiffness: Stiffness, depth: float) -> float:
    return stiffness.a * depth + 0.5 * stiffness.b * depth * depth


@inlined
def _sliding_resistance(contact: Contact, struck: Body, striking: Body, patch: Patch) -> float:
    """Friction, plus interlocking: to slide, the striking body must plough its dent along the face."""
    rubbing = min(struck.shape.material.friction, striking.shape.material.friction) * patch.force
    if not struck.shape.material.keeps_dents:
        return rubbing
    stiffness = struck.shape.material.stiffness[contact.face % 4]
    ploughing = patch.bearing * _ploughing(stiffness, patch.struck_crush)
    # A wide body rides out of its dent as the push ends. A narrow one stays lodged, and so does a deep one.
    if striking.shape.material.lodges:
        dent = min(patch.reach, deepest_dent(struck, contact.face % 4))
        ploughing = max(ploughing, _ploughing(stiffness, dent))
    packed = max(patch.reach - contact.crumple_zone, 0.0)
    return rubbing + ploughing + 0.5 * PACKED_STIFFENING * stiffness.b * packed * packed


@inlined
def _impulse(
    struck: Body, striking: Body, point: Vector, normal: Vector, relative: Vector, push: float, rub: float
) -> Vector:
    """Of at most `push` along the normal, and `rub` across it.

    It parts the two only so fast, or a light body that is squeezed would rattle its way through.
    """
    tangent = left_of(normal)
    pushed = _response(struck.rigid, striking.rigid, point, normal) * normal.conjugate()
    rubbed = _response(struck.rigid, striking.rigid, point, tangent) * normal.conjugate()
    moving = relative * normal.conjugate()
    along = min(push, (max(-moving.real, 0.0) + _MOST_PARTING) / pushed.real)
    across = clamp(-(moving.imag + along * pushed.imag) / rubbed.imag, -rub, rub)
    # Friction turns the bodies, and so changes how fast they close.
    along = min(push, (max(-moving.real - across * rubbed.real, 0.0) + _MOST_PARTING) / pushed.real)
    return complex(along, across) * normal


@inlined
def _affordable_share(absorbed: float, linear: float, quadratic: float) -> float:
    """The largest s up to 1 whose energy, linear s + quadratic s2, the contact has absorbed before."""
    absorbed = max(absorbed, 0.0)
    if linear + quadratic <= absorbed:
        return 1.0
    return (math.sqrt(linear * linear + 4 * quadratic * absorbed) - linear) / (2 * quadratic)


@inlined
def _push(body: Body, other: Body, point: Vector, impulse: Vector, crush_energy: float) -> None:
    rigid = body.rigid
    moment = cross(point - rigid.position, impulse)
    body.past.ledger.crush += crush_energy
    body.past.ledger.received += crush_energy + work(rigid, impulse, moment)
    kick(rigid, impulse, moment)
    body.past.pushed += impulse * rigid.inverse_mass
    if body.chassis.rolls and body.balance.fell_at == math.inf:
        rock(body, other, impulse)


@compiled
def resolve_contact(world: World, contact: Contact, time: float, dt: float) -> None:
    first, second = world.bodies[contact.first], world.bodies[contact.second]
    face, depth = shallowest_face(first, second, contact.push if contact.overlapping else 0j)
    contact.loaded = False
    if depth < TOUCHING:
        contact.overlapping = False
        return
    sheared = choose_face(contact, first, second, face, depth)
    contact.overlapping = True
    struck, striking = roles(contact.face, first, second)
    normal = face_normal(struck, contact.face % 4)
    contact.push = normal if contact.face < 4 else -normal
    if (
        striking.shape.material.light
    ):  # it makes no dent to speak of, and must sink into any that others are making
        recall_dents(contact, struck)
    coming = max(dot(velocity(struck.rigid) - velocity(striking.rigid), normal), 0.0) * dt
    denting = contact.touch.step <= world.status[0].step
    patch = press_strips(contact, struck, striking, sheared, denting, coming)
    most = _sliding_resistance(contact, struck, striking, patch) * dt
    if patch.force <= 0 and most <= 0:
        return
    point = striking.rigid.position if striking.shape.material.pushed_at_centre else patch.point
    tangent = left_of(normal)
    relative = velocity_at(striking.rigid, point) - velocity_at(struck.rigid, point)
    contact.loaded = patch.force > 0 or abs(dot(relative, tangent)) >= PLOUGHING_SPEED
    if contact.loaded:
        begin_touch(world, contact, patch, normal, relative, time)

    impulse = _impulse(struck, striking, point, normal, relative, patch.force * dt, most)

    # However stiff or light the bodies are, a contact gives back no more energy than it took.
    linear, quadratic = (
        dot(impulse, relative),
        0.5 * dot(impulse, _response(struck.rigid, striking.rigid, point, impulse)),
    )
    share = _affordable_share(contact.absorbed, linear, quadratic)
    absorbed = -share * (linear + share * quadratic)
    contact.absorbed += absorbed
    impulse *= share
    _push(striking, struck, point, impulse, (1 - patch.struck_share) * absorbed)
    _push(struck, striking, point, -impulse, patch.struck_share * absorbed)
    if contact.wraps:
        striking.ride.heave_rate += BONNET_LIFT * dot(impulse, normal) * striking.rigid.inverse_mass
    if contact.loaded:
        first_share = patch.struck_share if contact.face < 4 else 1 - patch.struck_share
        end_touch(world, contact, relative, time + dt / 2, absorbed, first_share)
