"""Which face two overlapping bodies push along, and the law that they crush by."""

import math

from game.physics.collision.shapes import face_depth, face_normal, holds_centre, turns_back
from game.physics.core.compiler import compiled, inlined
from game.physics.core.parts import DENT_CELLS, LEFT, STRIPS_PER_FACE, Body
from game.physics.core.vectors import Vector, dot
from game.physics.core.world import Contact
from game.physics.crush.law import crumple_towards, tabulate_law
from game.physics.people.falling import wrapping, wraps_over

THIN_OVERLAP = 0.5  # m; a wider one takes in the frame rails, and holds twice as long
SHEAR_RATIO = 5.0  # an overlap this many times deeper than it is wide shears off, and slides along the flank


@inlined
def roles(face: int, first: Body, second: Body) -> tuple[Body, Body]:
    """The body that owns `face`, and the one that strikes it."""
    return (first, second) if face < 4 else (second, first)


@inlined
def _likeliest(first: Body, second: Body, face: int, depth: float, push: Vector) -> tuple[int, float]:
    """The shallowest face. A body that the other guides has none, and none has an end where it carries on."""
    if second.shape.joined[
        0 if dot(first.rigid.position - second.rigid.position, second.rigid.direction) > 0 else 1
    ]:
        start, end, stride = 4 + LEFT, 8, 2
    elif first.shape.material.guides & second.shape.material.outline:
        start, end, stride = 0, 4, 1
    elif second.shape.material.guides & first.shape.material.outline:
        start, end, stride = 4, 8, 1
    else:
        return face, depth
    depth = math.inf
    for each in range(start, end, stride):
        struck, striking = roles(each, first, second)
        if face_depth(struck, each % 4, striking) < depth and not turns_back(struck, each, push):
            face, depth = each, face_depth(struck, each % 4, striking)
    return face, depth


@compiled
def choose_face(contact: Contact, first: Body, second: Body, face: int, depth: float) -> bool:
    """Keeps the face first struck, since a deep offset crash would otherwise pop out sideways.

    Returns whether the face changed in the middle of an overlap.
    """
    if contact.overlapping and face == contact.face:
        return False
    face, depth = _likeliest(first, second, face, depth, contact.push if contact.overlapping else 0j)
    if contact.overlapping:
        struck, striking = roles(contact.face, first, second)
        holds = SHEAR_RATIO if depth < THIN_OVERLAP else 2 * SHEAR_RATIO
        if face == contact.face or face_depth(struck, contact.face % 4, striking) < holds * depth:
            return False
        if holds_centre(struck, striking):
            return False  # a post or a person that is well inside has no flank to slide along
    _begin_overlap(contact, first, second, face)
    return contact.overlapping


@inlined
def _shorten_flanks(contact: Contact, first_cell: int) -> None:
    """A crushed corner takes the end of the face beside it along."""
    old, last_cell = contact.old_striking, first_cell + STRIPS_PER_FACE - 1
    for away in range(1, STRIPS_PER_FACE + 1):
        before, after = (first_cell - away) % DENT_CELLS, (last_cell + away) % DENT_CELLS
        old[before], old[after] = max(old[before], old[first_cell]), max(old[after], old[last_cell])


@inlined
def recall_dents(contact: Contact, struck: Body) -> None:
    contact.damaged_before |= struck.shape.crush > 0
    for cell in range(STRIPS_PER_FACE):
        contact.old_struck[cell] = struck.shape.dents[contact.face % 4 * STRIPS_PER_FACE + cell]


@inlined
def _begin_overlap(contact: Contact, first: Body, second: Body, face: int) -> None:
    struck, striking = roles(face, first, second)
    normal = face_normal(struck, face % 4)
    contact.face, contact.wraps = face, wraps_over(striking, struck, face % 4)
    crumple = wrapping(striking, struck) if contact.wraps else crumple_towards(striking, -normal)
    own = crumple_towards(struck, normal)
    tabulate_law(contact, own, crumple)
    contact.crumple_zone = own.limit
    contact.damaged_before = first.shape.crush + second.shape.crush > 0
    # The body with less spring in it soaks up the other's.
    contact.spring_back = first.shape.material.spring_back
    if second.rigid.moves:
        contact.spring_back = 2 * min(contact.spring_back, second.shape.material.spring_back)
    for cell in range(DENT_CELLS):
        contact.deepest[cell], contact.old_striking[cell] = 0.0, striking.shape.dents[cell]
    for leading in range(4):
        if striking.shape.crush > 0 and dot(face_normal(striking, leading), normal) < -math.sqrt(0.5):
            _shorten_flanks(contact, leading * STRIPS_PER_FACE)
    recall_dents(contact, struck)
