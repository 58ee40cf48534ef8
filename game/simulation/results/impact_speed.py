"""How fast a body was going when its crash began."""

import math

from game.simulation.record.collisions import SAME_COLLISION, Collision, Party
from game.simulation.record.run_data import RunData
from game.simulation.results.rollover import is_a_fall


def impact_speed(run: RunData, collision: Collision, party: Party) -> float:
    """As seen from above, but in a fall with its speed downwards too."""
    collision = _first_of_machine_and_rider(run, collision, party.entity)
    level = abs(collision.seen_by(party.entity)[0].velocity_before)
    other = collision.seen_by(party.entity)[1].entity
    for earlier in run.collisions_of(int(run.entities.rider[party.entity])):  # who may have dragged it along
        if other in earlier.pair and earlier.start < collision.start < earlier.last_touch + SAME_COLLISION:
            return run.pose(party.entity, earlier.start - run.dt).speed
    is_seated = (
        party.entity in run.entities.riders and run.entities.fell_at[party.entity] > collision.start - run.dt
    )
    if is_seated or not is_a_fall(run, collision):
        return level
    return math.hypot(level, run.mover_tracks.vz[int(collision.start / run.dt + 1e-6), party.entity])


def _first_of_machine_and_rider(run: RunData, collision: Collision, entity: int) -> Collision:
    """They come one after the other, and what the first did to it is part of the same crash."""
    entities, other = run.entities, collision.seen_by(entity)[1].entity
    if not entities.moves[other]:
        return collision
    for earlier in run.collisions_of(entity):
        met = earlier.seen_by(entity)[1].entity
        is_its_mate = met != other and entities.moves[met] and entities.owner[met] == entities.owner[other]
        if is_its_mate and earlier.start < collision.start < earlier.last_touch + SAME_COLLISION:
            return earlier
    return collision
