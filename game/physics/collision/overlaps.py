"""Follows each pair of boxes for as long as they overlap, and gives the solver a patch for it."""

import math

from game.physics.collision.boxes import TOUCHING, Placed, common_extent, gap_between, placed, reach_along
from game.physics.collision.normals import core_of, first_normal, follow_normal, rounding_of
from game.physics.collision.patches import crumples_of, fill_patch
from game.physics.core.axes import Axes, size, unit
from game.physics.core.compiler import compiled, inlined
from game.physics.core.contacts import ACROSS, MOST_OVERLAPS, PUSHES, UPWARDS, Contact, Overlap, Patch
from game.physics.core.parts import BODYWORK, CABIN, DENT_CELLS, NOBODY, ROOF_CELLS, Body
from game.physics.core.records import Rows
from game.physics.core.space import Space, crossed, put
from game.physics.core.verlet import centre
from game.physics.crush.damage import crush_roof
from game.physics.crush.law import tabulate_law
from game.physics.crush.strips import Meeting, press_strips

_CLINGING = 0.7  # share of a slide by which crushed metal is carried along
_FURTHEST_CARRIED, _FIRST_CRUSH = 3.0, 0.01  # m
_FRESH_METAL = 0.3  # m of sliding that takes a patch off its own crush


@inlined
def _overlap_of(contact: Contact, first_box: int, second_box: int) -> int:
    """The open one for these boxes, or else a free one, or NOBODY."""
    free = NOBODY
    for place in range(MOST_OVERLAPS - 1, -1, -1):
        overlap = contact.overlaps[place]
        if not overlap.is_open:
            free = place
        elif overlap.first_box == first_box and overlap.second_box == second_box:
            return place
    return free


@inlined
def _as_met(body: Body, number: int, box: Placed, overlap: Overlap) -> Placed:
    """A post turns to face the push. What bends back, as a rail does, stays in front of what bends it."""
    normal = +overlap.normal
    if body.shape.is_round:
        across = unit(crossed(box.axes.up, normal) + 1e-6 * box.axes.left)
        return Placed(box.centre, Axes(crossed(across, box.axes.up), across, box.axes.up), box.half)
    if body.rigid.moves:
        return box
    side = normal @ box.axes.left
    behind = 0.5 * body.shape.boxes[number].give * side * abs(side)
    return Placed(box.centre + behind * box.axes.left, box.axes, box.half + Space(0, abs(behind), 0))


@inlined
def _peeled(overlap: Overlap, first: Body, second: Body) -> Space:
    """What has come in under an edge has lost its top, and a crushed roof goes under as much more."""
    a, b = placed(first, overlap.first_box), placed(second, overlap.second_box)
    up, depth = b.axes.up, 0.0
    too_tall = (a.centre - b.centre) @ up + reach_along(a, up) + b.half.z
    if second.shape.material.overhead:
        depth = too_tall
    elif overlap.first_box == CABIN and too_tall < 2 * a.half.z and not second.rigid.moves:
        for cell in range(ROOF_CELLS):
            depth = max(depth, first.shape.roof[cell])
    return depth * up


@compiled
def _open(contacts: Rows[Contact], row: int, overlap: Overlap, first: Body, second: Body) -> None:
    contact = contacts[row]
    if not contact.overlapping:
        contact.overlapping, contact.damaged_before = True, first.shape.crush + second.shape.crush > 0
        for cell in range(DENT_CELLS):
            contact.first_dents[cell], contact.second_dents[cell] = (
                first.shape.dents[cell],
                second.shape.dents[cell],
            )
    overlap.is_open, overlap.law_step, overlap.closed, overlap.piling = True, -1, 0.0, 1.0
    overlap.engulfs = False
    for index in range(PUSHES + 2):
        overlap.forces[index] = overlap.slack[index % PUSHES] = 0.0
    put(overlap.shift, Space(0, 0, 0))
    put(overlap.sunk, _peeled(overlap, first, second))
    if first.past.chain_contact != NOBODY and second.shape.joined[0] + second.shape.joined[1] > 0:
        # It comes on to this piece as deep as it was in the last.
        before = contacts[first.past.chain_contact]
        place = _overlap_of(before, overlap.first_box, BODYWORK)
        if place != NOBODY and before.overlaps[place].is_open:
            put(overlap.shift, before.overlaps[place].shift)


@inlined
def _crush_roofs(overlap: Overlap, first: Body, second: Body, a: Placed, b: Placed) -> None:
    if overlap.first_box == CABIN and first.shape.material.keeps_dents:
        crush_roof(
            first, a, b, placed(second, BODYWORK) if overlap.second_box == CABIN else b, +overlap.normal
        )
    if overlap.second_box == CABIN and second.shape.material.keeps_dents:
        crush_roof(
            second, b, a, placed(first, BODYWORK) if overlap.first_box == CABIN else a, -overlap.normal
        )


@inlined
def _press(
    contact: Contact,
    overlap: Overlap,
    patch: Patch,
    first: Body,
    second: Body,
    step: int,
    dt: float,
) -> bool:
    """Returns whether the two can bear on each other at all."""
    built, b = placed(first, overlap.first_box), placed(second, overlap.second_box)
    a = Placed(built.centre - overlap.sunk, built.axes, built.half)
    core_a, core_b = core_of(first, overlap.first_box, a), core_of(second, overlap.second_box, b)
    rounding = rounding_of(first.shape.boxes[overlap.first_box], second.shape.boxes[overlap.second_box])
    if overlap.law_step < 0:
        approach = unit(second.trial.velocity_before - first.trial.velocity_before)
        first_normal(overlap, core_a, core_b, rounding, approach)
    axes = follow_normal(overlap, core_a, core_b, rounding)
    b = _as_met(second, overlap.second_box, b, overlap)
    extent = common_extent(a, b, a.centre, axes)
    if step > overlap.law_step:
        overlap.law_step = step
        tabulate_law(overlap, *crumples_of(overlap, first, second, a, b))
    if extent.high.y - extent.low.y < TOUCHING:
        return False
    meeting, denting = Meeting(a, b, axes, extent), contact.dented_step < step and contact.loaded
    crushed = press_strips(contact, overlap, first, second, meeting, denting)
    if crushed.right.force + crushed.left.force <= 0 or extent.high.z - extent.low.z < TOUCHING:
        return False
    if denting:
        _crush_roofs(overlap, first, second, built, b)
    fill_patch(patch, overlap, first, second, meeting, crushed, dt)
    return True


@compiled
def _open_overlaps(contacts: Rows[Contact], row: int, first: Body, second: Body) -> None:
    contact, least = contacts[row], math.inf
    for first_box in range(first.shape.box_count):
        for second_box in range(second.shape.box_count):
            place = _overlap_of(contact, first_box, second_box)
            if place == NOBODY or contact.overlaps[place].is_open:
                continue
            gap = gap_between(placed(first, first_box), placed(second, second_box))
            if gap > -TOUCHING:
                least = min(least, gap)
                continue
            overlap = contact.overlaps[place]
            overlap.first_box, overlap.second_box = first_box, second_box
            _open(contacts, row, overlap, first, second)
    contact.apart_until = contact.travelled + least - contact.stride


@compiled
def add_overlaps(
    bodies: Rows[Body],
    contacts: Rows[Contact],
    row: int,
    patches: Rows[Patch],
    count: int,
    step: int,
    dt: float,
) -> int:
    """Adds the contact's patches to the `count` that there are, and returns how many that makes."""
    contact = contacts[row]
    first, second = bodies[contact.first], bodies[contact.second]
    # A step early, so that only boxes that really are about to meet ask for more substeps.
    if contact.travelled + contact.stride >= contact.apart_until:
        _open_overlaps(contacts, row, first, second)
    overlapping, contact.speed = False, 0.0
    for place in range(MOST_OVERLAPS):
        overlap, patch = contact.overlaps[place], patches[count]
        if not overlap.is_open:
            continue
        if second.past.broke_at == math.inf and _press(contact, overlap, patch, first, second, step, dt):
            patch.contact, patch.place, count = row, place, count + 1
            spinning = size(second.trial.spin_before - first.trial.spin_before)
            contact.speed = max(contact.speed, size(+patch.relative) + spinning * patch.width / 2)
        else:
            for index in range(PUSHES + 2):
                overlap.forces[index] = 0.0
            box = _as_met(second, overlap.second_box, placed(second, overlap.second_box), overlap)
            if (
                second.past.broke_at < math.inf
                or gap_between(placed(first, overlap.first_box), box) > -TOUCHING
            ):
                overlap.is_open, contact.apart_until = False, 0.0
        overlapping |= overlap.is_open
    if contact.loaded:
        contact.dented_step = step
    contact.overlapping, contact.loaded = overlapping, False
    return count


@inlined
def remember(overlap: Overlap, patch: Patch, first: Body, second: Body, dt: float) -> None:
    """Keeps what the solved patch did, for the next substep."""
    relative = second.trial.velocity + crossed(second.trial.spin, patch.point - centre(second.rigid))
    relative -= first.trial.velocity + crossed(first.trial.spin, patch.point - centre(first.rigid))
    slide = relative - (relative @ overlap.normal) * overlap.normal
    fresh = min(math.sqrt(slide @ slide) * dt / _FRESH_METAL, 1.0)
    for index in range(patch.pushes):
        row = patch.rows[index]
        slack = overlap.slack[index] - overlap.forces[index] / row.stiffness + row.speed_before * dt
        overlap.slack[index] = 0.0 if row.impulse > 0 else max(slack, 0.0) * (1 - fresh)
        overlap.forces[index] = row.impulse / dt
    overlap.forces[ACROSS], overlap.forces[UPWARDS] = (
        patch.rows[ACROSS].impulse / dt,
        patch.rows[UPWARDS].impulse / dt,
    )
    # Metal piles up ahead of a glancing blow, as deep as the two have closed.
    deepest = patch.first_crush + patch.second_crush
    overlap.piling = 1 + max(overlap.closed / (deepest + _FIRST_CRUSH) - 1, 0.0)
    overlap.closed = max(overlap.closed - (relative @ overlap.normal) * dt * (patch.push > 0), 0.0)
    # A dent turns with the body that it is in. What does not crush only rolls in the other's.
    share = patch.first_share * first.shape.material.crushes if second.shape.material.crushes else 1.0
    turning = share * first.trial.spin + (1 - share) * second.trial.spin
    put(
        overlap.shift,
        overlap.shift + (dt * (overlap.shift @ overlap.normal)) * crossed(turning, overlap.normal),
    )
    # Crushed metal is carried along as the two slide, so its face goes on pointing the same way.
    if patch.push > 0:
        along = (overlap.shift @ overlap.normal) * overlap.normal
        carried = overlap.shift - along - (_CLINGING * dt) * slide
        put(overlap.shift, along + min(1.0, _FURTHEST_CARRIED / max(size(carried), 1e-9)) * carried)
