"""One substep of contact between two bodies: choose the struck face, crush it, and rub along it."""

import math

from game.physics.collisions import begin_touch, end_touch
from game.physics.compiler import compiled, inlined
from game.physics.crush import crumple_towards, tabulate_law
from game.physics.shapes import TOUCHING, face_depth, face_normal, shallowest_face
from game.physics.state import Body, Contact, World
from game.physics.strips import Patch, press_strips
from game.physics.suspension import rock
from game.physics.vectors import Vector, clamp, cross, dot, left_of
from game.physics.verlet import kick, velocity_at

BODY_FRICTION = 0.55
THIN_OVERLAP = 0.5  # m; a wider one takes in the frame rails, and holds twice as long
SHEAR_RATIO = 5.0  # an overlap this many times deeper than it is wide shears off, and slides along the flank


@inlined
def _roles(face: int, first: Body, second: Body) -> tuple[Body, Body]:
    """The body that owns `face`, and the one that strikes it."""
    return (first, second) if face < 4 else (second, first)


@compiled
def _choose_face(contact: Contact, first: Body, second: Body, face: int, depth: float) -> bool:
    """Keeps the face first struck, since a deep offset crash would otherwise pop out sideways.

    Returns whether the face changed in the middle of an overlap.
    """
    if face == contact.face:
        return False
    if contact.overlapping:
        struck, striking = _roles(contact.face, first, second)
        if (
            face_depth(struck, contact.face % 4, striking)
            < (SHEAR_RATIO if depth < THIN_OVERLAP else 2 * SHEAR_RATIO) * depth
        ):
            return False
    contact.face = face
    struck, striking = _roles(face, first, second)
    normal = face_normal(struck, face % 4)
    tabulate_law(contact, crumple_towards(struck, normal), crumple_towards(striking, -normal))
    for slot in range(len(contact.deepest)):
        contact.deepest[slot] = 0.0
    return contact.overlapping


@inlined
def _response(a: Body, b: Body, point: Vector, impulse: Vector) -> Vector:
    """Change in the velocity of `b` relative to `a` at `point`, when `impulse` parts them."""
    arm_a, arm_b = point - a.position, point - b.position
    return (
        (a.inverse_mass + b.inverse_mass) * impulse
        + a.inverse_inertia * cross(arm_a, impulse) * left_of(arm_a)
        + b.inverse_inertia * cross(arm_b, impulse) * left_of(arm_b)
    )


@inlined
def _sliding_resistance(struck: Body, face: int, patch: Patch) -> float:
    """Friction, plus interlocking: to slide, the striking body must plough its dent along the face."""
    if struck.inverse_mass == 0:
        return BODY_FRICTION * patch.force
    stiffness, crush = struck.stiffness[face], patch.struck_crush
    ploughing = stiffness.a * crush + 0.5 * stiffness.b * crush * crush
    return (BODY_FRICTION + ploughing / patch.yield_force) * patch.force


@inlined
def _affordable_share(absorbed: float, linear: float, quadratic: float) -> float:
    """The largest s up to 1 whose energy, linear s + quadratic s2, the contact has absorbed before."""
    if linear + quadratic <= absorbed:
        return 1.0
    return (math.sqrt(linear * linear + 4 * quadratic * max(absorbed, 0.0)) - linear) / (2 * quadratic)


@compiled
def resolve_contact(world: World, contact: Contact, time: float, dt: float) -> None:
    first, second = world.bodies[contact.first], world.bodies[contact.second]
    face, depth = shallowest_face(first, second)
    contact.loaded = False
    if depth < TOUCHING:
        contact.overlapping = False
        return
    sheared = _choose_face(contact, first, second, face, depth)
    contact.overlapping = True
    struck, striking = _roles(contact.face, first, second)
    patch = press_strips(contact, struck, striking, sheared)
    if patch.force <= 0:
        return
    contact.loaded = True

    point, normal = patch.point, face_normal(struck, contact.face % 4)
    tangent = left_of(normal)
    relative = velocity_at(striking, point) - velocity_at(struck, point)
    begin_touch(world, contact, patch, normal, relative, time)

    impulse = (patch.force * dt) * normal
    sliding = dot(relative + _response(struck, striking, point, impulse), tangent)
    to_stick = -sliding / dot(_response(struck, striking, point, tangent), tangent)
    most = _sliding_resistance(struck, contact.face % 4, patch) * dt
    impulse += clamp(to_stick, -most, most) * tangent

    # However stiff or light the bodies are, a contact gives back no more energy than it took.
    linear, quadratic = (
        dot(impulse, relative),
        0.5 * dot(impulse, _response(struck, striking, point, impulse)),
    )
    share = _affordable_share(contact.absorbed, linear, quadratic)
    contact.absorbed -= share * (linear + share * quadratic)
    impulse *= share
    kick(striking, impulse, cross(point - striking.position, impulse))
    kick(struck, -impulse, -cross(point - struck.position, impulse))
    rock(striking, struck, impulse)
    rock(struck, striking, -impulse)
    end_touch(world, contact, relative, time + dt / 2)
