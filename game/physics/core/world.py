"""Everything that the step reads and writes, besides the bodies' own parts and the log."""

from typing import Annotated, NamedTuple

from game.physics.core.contacts import Contact, Patch
from game.physics.core.dolls import Doll, Profile, Sprawl
from game.physics.core.driving import StopLine
from game.physics.core.log import Blow, Frame, Touch
from game.physics.core.parts import Body, Input
from game.physics.core.records import Rows
from game.physics.core.vectors import Vector
from game.physics.ground.land import Land


class PathPiece:
    """A stretch of a keyframed path. Cubics are listed from the constant term up."""

    start: float
    end: float
    progress: Annotated[Rows[float], 4]  # 0 to 1 along the curve, against time since `start`
    curve: Annotated[Rows[Vector], 4]  # position against progress
    chord: Vector
    heading: float  # while the curve runs along the chord
    follows: float  # share of the curve's turning that the heading takes up
    spin: float  # turning that the curve doesn't account for
    brake: int  # 1 or 0 where a key says whether the pedal is down, or else -1


class RailPoint:
    """Where the middle of a rail vehicle passes."""

    place: Vector
    direction: Vector
    height: float
    grade: float


class Neighbours:
    first: int
    second: int
    apart_until: float  # the sum of their `swept` before which they can't touch


class Group:
    """The stretches of `group_bodies` and `group_contacts` that step together."""

    substeps: int
    first_body: int
    end_body: int
    first_contact: int
    end_contact: int


class Status:
    """The clock, the settings, and how much of each growing array is in use."""

    step: int  # -1 until the bodies are placed
    dt: float
    wind: Vector
    contact: bool  # whether bodies meet at all
    stops_at_rest: bool  # whether the run ends as soon as nothing will move again
    drivers: bool  # whether any reacts
    visitors: bool  # whether any vehicle appears or leaves
    mishaps: bool  # whether any body has that part
    trailers: int
    visibility: float  # m
    dark: bool
    movers: int  # the bodies that move come first
    sweep_axis: Vector
    neighbours_stale: bool
    neighbours: int
    contacts: int
    blows: int
    touches: int
    sprawls: int


class World(NamedTuple):
    status: Rows[Status]  # one row
    bodies: Rows[Body]  # the last is the ground
    pieces: Rows[PathPiece]
    rail_points: Rows[RailPoint]
    inputs: Rows[Input]
    stop_lines: Rows[StopLine]
    ghosts: Rows[Body]  # for a driver to imagine with
    land: Land
    sweep_order: Rows[int]
    neighbours: Rows[Neighbours]
    contact_of: Rows[int]  # for each pair of bodies, 1 + its row in `contacts`, or 0
    contacts: Rows[Contact]
    patches: Rows[Patch]  # of one group in one substep
    close_contacts: Rows[int]
    held_bodies: Rows[int]  # whose step can't be finished without others
    groups: Rows[Group]  # the first is for bodies that are close to nothing
    group_contacts: Rows[int]
    group_bodies: Rows[int]
    blows: Rows[Blow]
    touches: Rows[Touch]
    dolls: Rows[Doll]
    profiles: Rows[Profile]
    sprawls: Rows[Sprawl]
    frames: Rows[Frame]  # every mover at step 0, then at step 1, and so on
