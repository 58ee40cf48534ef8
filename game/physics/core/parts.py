"""A body and the parts that it may have, in SI units and radians.

A rule asks what a body has, and never what it is. A part that it lacks is all zeros.
"""

from typing import Annotated

from game.physics.core.driving import AutoBrake, Course, Habits, Reacted, Traffic
from game.physics.core.hitches import Hitch
from game.physics.core.records import Rows
from game.physics.core.space import Space
from game.physics.core.vectors import Vector

MOST_WHEELS, MOST_BOXES, MOST_HULL_POINTS = 20, 4, 25
BODYWORK, CABIN = range(2)  # the first two of a vehicle's boxes
CORNERS = 4  # front left, front right, rear left, rear right; "rear" is every axle but the first
CONSTANT, LINEAR, TMEASY = range(3)
FRONT, LEFT, REAR, RIGHT = range(4)
ALONG, STRAIGHT = range(2)
STRIPS_PER_FACE = 12
DENT_CELLS = 4 * STRIPS_PER_FACE  # face by face, anticlockwise from the front right corner
ROOF_ROWS = 6
ROOF_CELLS = 2 * ROOF_ROWS  # the right half of the cabin from its rear to its front, then the left
NOBODY = -1


class Rigid:
    """Mass and pose."""

    moves: bool
    tips: bool  # or else somebody holds it upright, and it only yaws
    front: Space  # where the two particles are
    rear: Space
    velocity: Space  # the mean of theirs
    momentum: Space  # angular, about its own axes: their motion round each other, and its roll
    spin: Space  # that this gives it, about the same axes
    position: Vector  # of the centre of gravity, from above
    z: float
    forward: Space
    left: Space
    up: Space
    inverse_mass: float
    inverse_inertia: float  # in yaw
    gyration_radius: float
    mobility: Annotated[Rows[Space], 3]  # the inverse of the inertia tensor, about its own axes
    direction: Vector  # this and the angles are as the last whole step left them
    tilt: Vector  # points the way that it has rolled
    heading: float
    pitch: float  # nose down
    roll: float  # left side up


class Trial:
    """Its motion before the contacts of a substep, and as far as they have been solved."""

    drifting: Space  # its velocity in the drift, before gravity and the springs have acted
    drift_spin: Space
    velocity_before: Space
    spin_before: Space
    velocity: Space
    spin: Space
    mobility: Annotated[Rows[Space], 3]  # its own, about the world's axes
    stirred: float  # m/s; the sum of the solver's changes at its patches


class Launch:
    """How a body with no keys starts."""

    lift: float
    pitch: float  # NaN for the ground's
    roll: float
    along_ground: Vector  # its velocity, forward and to the left
    velocity: Space  # more, in the world's axes
    momentum: Space  # angular, about its own axes


class Stiffness:
    a: float  # N/m
    b: float  # N/m2


class Material:
    """How a shape behaves in contact. `scenario/materials.py` explains each field."""

    spring_back: float
    friction: float
    spreads: float
    crushes: bool
    keeps_dents: bool
    light: bool
    pushed_at_centre: bool
    overhead: bool


class Box:
    """A solid part of a body, in the body's own axes from its centre of gravity."""

    centre: Space
    half: Space
    rounding: float  # m; near an edge, the push turns as it would round this radius
    top_rounding: float  # the same, upwards
    foot_rounding: float
    core: Space  # its half sizes, less those
    stiffness: Annotated[Rows[Stiffness], 4]
    crumple_share: float  # of its depth, which crumples by that law
    give: float  # m more that does
    stiffening: float  # beyond that: above 1 it is packed solid, and below 1 it tears


class Plane:
    """The ground at one place, which is taken to go on evenly until it is looked at again."""

    level: float  # its height at x = y = 0
    slope: Vector
    normal: Space
    until: float  # the body's `swept` at which it may have changed


class HullPoint:
    """A corner that can meet the ground."""

    offset: Space  # as crushed
    built: Space
    rearmost: float  # the keel is no corner, and lies wherever between these the ground comes nearest
    foremost: float
    stiffness: Stiffness  # N and N/m
    box: int
    plane: Plane
    edge: Vector  # along the step that it is buried in, or 0
    friction: float
    surface: int
    forces: Space  # last time: the push, and the friction both ways


class Shape:
    """Its outline from above, with the capsule round that, and the boxes inside it."""

    offset: Vector  # of the outline's centre, from the centre of gravity
    half_length: float
    half_width: float
    height: float
    cg_height: float  # as it stands
    reach: float  # from the centre of gravity to the farthest corner of the outline
    radius: float  # and to the farthest corner in space
    profile: int  # its row among those that dolls meet
    hides: bool  # whether it blocks a driver's view
    lit: bool  # whether it shows at night without headlights on it
    is_round: bool  # an upright post
    chain: int  # a number that only the bodies that are laid end to end with it share
    is_chained: bool  # whether its chain has other pieces
    is_kerb: bool  # a walker steps up it, and no driver brakes for it
    joined: Annotated[Rows[int], 2]  # whether one of those carries on past its front and its rear
    breaks_at: float  # N on a post, or N/m on anything else
    material: Material
    crush: float  # the deepest so far
    box_count: int
    boxes: Annotated[Rows[Box], MOST_BOXES]
    dents: Annotated[Rows[float], DENT_CELLS]  # m of permanent crush
    roof: Annotated[Rows[float], ROOF_CELLS]  # m that it has come down


class Hull:
    friction: float  # at most, as it slides on hard ground
    count: int
    points: Annotated[Rows[HullPoint], MOST_HULL_POINTS]


class Wheel:
    offset: Vector  # from the centre of gravity, in the body's frame
    direction: Vector  # as steered, in the body's frame
    plane: Plane
    area: int  # of the ground under it
    flat: float  # m by which a blown tyre lets it down
    ledge: float  # m above the ground of a low obstacle that it is at in this step
    on_ledge: float  # and in the last
    buried: float  # m of a step up that it has yet to climb
    folded: float  # how far it has given way to that step, sideways, up to 1
    borne: float  # N, its load of late
    rut: float  # m that it has dug in
    digs: float  # and can, in this ground
    held: Vector  # m/s of its sliding that its stretched tread has taken up
    steepness: float  # of what is left of that step
    rise: float  # m that the body has risen above it, along its strut
    travel: float  # m up from where it rests, between its stops
    load: float  # N on the road
    friction: float  # on the ground under it
    rolling_drag: float  # share of its grip that resists rolling on that ground
    tyre_grip: float  # share of a car tyre's friction that it gets
    tyre_resistance: float  # rolling, on asphalt
    slip: float  # m/s at which it slides; 0 while it grips
    held_mass: float  # kg that this wheel may stop in one step without overshooting
    downforce: float  # N more at full downforce
    damage_drag: float  # share of its grip that resists rolling after an impact
    tyre_model: int
    peak_slip: float  # tangent of the slip angle at full side force
    drive_share: float  # of the engine's power
    corner: int  # under which it is recorded
    rest_load: float
    spring: float
    damper: float
    jounce: float  # m of travel left each way
    rebound: float
    stop_spring: float
    stop_damper: float
    impact_direction: Vector
    radius: float
    half_width: float
    steers: bool


class Chassis:
    """What it stands on, with the brakes, the engine and the steering."""

    rolls: bool  # on tyres and springs, and not on feet
    jams: bool  # whether damage sets the wheels' drag
    anti_lock: bool
    brake: float
    braking: float  # what of `brake` has reached the wheels
    brake_rise: float  # s for air to fill the brakes
    brake_force: float  # N at most
    per_borne_kg: float  # 1 over the mass on its wheels, which a hitch adds to or takes from
    impact_brake: float
    throttle: float
    power: float
    curvature: float  # that the steering is set for
    impact_curvature: float
    tightest_curvature: float
    rolled: float  # m that the wheels have turned through
    surface: int  # under its first wheel; only for sound and dust
    is_on_even_ground: bool  # it has four wheels, and one hard plane is under them all
    wheel_count: int
    wheels: Annotated[Rows[Wheel], MOST_WHEELS]


class Ride:
    """How it stands on its wheels."""

    acceleration: Vector  # that the tyres give the body, in its own frame
    is_parked: bool  # its tyres hold it still, though it may rock
    calm_for: float  # s in which it has hardly moved; on its keys, only its springs count
    calm_at: Annotated[Rows[Space], 3]  # its centre, and its forward and left, when that began
    rammed: Space  # m/s that the ground has added in this step, square to itself
    jolt: Vector  # the level part of that, summed over the last moments
    tipping_angle: float
    lifted_for: float
    lifted_at: float  # infinite until then
    rolled_over_at: float


class TyreState:
    """What few scenes need to know of a wheel. Times are infinite for what never happens."""

    pressure: float  # Pa
    tread: float  # m
    peak_slip: float  # these two while it is sound
    resistance: float
    drop: float  # m, once it is flat
    blows_at: float
    deflated: float  # 0 to 1
    locks_at: float
    is_locked: bool
    braked: float  # share of its grip, by the stability control


class Hinge:
    """Of a door, which is a body of its own."""

    door: int
    opens_at: float  # infinite if it never will, or no longer can
    offset: Vector  # from the centre of gravity
    side: int  # 1 on the left


class Mishaps:
    """Its events, and the water that it may meet. Times are infinite for what never happens."""

    present: bool
    is_asleep: bool  # its driver
    next_at: float
    off_keys_at: float  # when an event took it off them
    brakes_fail_at: float
    sleeps_at: float
    wakes_at: float
    drift: float  # 1 to the left and -1 to the right, while they sleep
    aquaplanes_at: float
    tyres: Annotated[Rows[TyreState], MOST_WHEELS]
    hinges: Annotated[Rows[Hinge], 2]


class Stability:
    """Electronic stability control. It brakes through `Mishaps.tyres`."""

    present: bool
    full_power: float  # W, while it does not hold the engine back
    acts_at: float  # first; infinite until then


class Aerodynamics:
    frontal_drag: float  # N per (m/s)2
    side_drag: float
    damage_drag: float
    full_downforce_speed: float


class Balance:
    """Somebody keeps it upright, until a blow or a slide brings it down."""

    present: bool
    on_foot: bool  # only its doll meets anything hard
    doll: int  # that it holds up, or stands for once that is limp; or NOBODY
    sprawl: float  # m by which that may reach beyond its outline
    rider: int  # the body that it carries, or NOBODY
    rides: int  # and the other way round
    seated: bool  # on another, and no body of its own until it is thrown
    jolt: Vector  # m/s from the ground that its rider has yet to take up: along the ground, and square to it
    locked_for: float  # s in which its front wheel has slid, and could not steer
    knocked: bool  # it goes down at the end of this step
    towards: Vector  # where its top falls, in its own frame
    fell_at: float  # infinite until then
    drop: float  # m by which a machine's centre of gravity is lower without its rider
    origin: Vector
    launch_speed: float
    pitch: float  # as it is drawn: a machine's lean, or the trunk of a limp doll
    roll: float


class Keys:
    """Its keyframed path."""

    followed: bool  # until something takes it off the path
    piece: int  # that it is on
    owed: float  # m/s that the ground has taken from it, and that its tyres have yet to make up
    overworked: bool  # they ask for more grip than it has
    absent: bool  # it keeps to them, but nothing meets or sees it
    appears_at: float
    leaves_at: float  # infinite if it stays


class Rails:
    """It moves only along a line, which is a stretch of the world's `rail_points`."""

    present: bool
    first: int
    last: int
    at: int  # the span that it is on
    shift: Vector  # from the line, and the turn from that, as it started or left its keys
    skew: Vector


class Input:
    """Where a person at the wheel has put the controls, from `time` on."""

    time: float
    brake: float
    throttle: float
    steer: float  # share of what the tyres can take, to the left


class Driver:
    """Someone who watches for hazards. Times are infinite until the thing happens."""

    present: bool
    has_controls: bool  # also without anybody who watches, if it may be driven on
    eye: Vector  # in the body's frame
    eye_height: float
    widest_look: float  # cosine of the angle from straight ahead
    headlights: float  # m
    look_ahead: float  # s
    foresight: float  # share of the time to stop in that they also look ahead
    horizon: float  # s that they look ahead now
    longest_horizon: float
    away_from: float
    away_until: float
    reaction_time: float
    braking: float  # m/s2
    hardest_braking: float  # that the brakes, or a two-wheeler's balance, allow
    hardest_turn: float  # m/s2, well short of tipping
    steers: int
    swerve: float  # m to the left
    pivot: float
    ackermann: float
    hazard: int
    visible_at: float
    noticed_at: float
    acts_at: float
    slides_at: float
    stuck_for: float  # s in which they have tried to go on, and got nowhere
    trim: float  # curvature that they add, to get the turn that they mean
    noticed_from: Vector
    noticed_facing: Vector
    aim_time: float  # on the path, of the point that they steer for
    aim_piece: int
    by_hand: bool
    steered_by_hand: bool
    next_input: int
    end_input: int
    input: Input
    towed_mass: float
    drives_on: bool  # after a touch
    delay: float  # s after a touch before they do anything about it
    has_given_up: bool
    gave_up_at: float
    course: Course
    habits: Habits
    traffic: Traffic
    reacted: Reacted
    auto_brake: AutoBrake


class Ledger:
    """Where a body's energy has gone since t = 0, in J."""

    motion: float  # what it has now; this and the next are only filled in when the ledger is copied
    height: float  # its weight times its height
    crush: float  # with scraping
    tyres: float  # with its springs and sliding on the ground, less what gravity has given
    air: float
    received: float  # from other bodies


class Past:
    """What has happened to it since t = 0."""

    hit_at: float  # infinite until then
    pressed_at: float  # when a contact last pushed it
    moved_at: float  # when it last moved
    pushed: Vector  # m/s that other bodies have added to its velocity
    pushed_earlier: Vector  # the same, before this step
    steadied: Vector  # m/s that its tyres' side forces have added
    climbed: float  # m/s that low obstacles took through its wheels alone, before any crash
    climbed_at: float  # the first of them
    climbed_over: int
    bent: float  # m that a post has given way under its breaking load
    broke_at: float  # infinite until then
    broken_by: int
    chain_contact: int  # its latest with a piece of a chain, or NOBODY
    riders_height: float  # J of height that its rider took along, and that the rider accounts for
    ledger: Ledger
    ledger_at_hit: Ledger  # when that reached it through a hitch


class Schedule:
    """What the step keeps so as to skip work."""

    asleep: bool  # nothing but a push can change it
    substeps: int  # in this step; 0 while it is close to nothing
    follows: int  # how many rows earlier a body is that it must step with, or 0
    group: int
    swept: float  # no point of it has travelled farther than this
    ground_until: float  # `swept` at which a wheel may have reached other ground
    hull_until: float  # and a point of its hull
    hull_gap: float  # m that its hull may yet sink before it can touch the ground
    speed: float  # no point of it moves faster than this
    sinking: float  # or nears the ground faster than this
    listed_until: float  # `swept` at which its neighbours must be found again
    low: Vector  # corners of the box it stays in until then
    high: Vector
    next_mover: int  # the next place in the broad phase's order that holds one


class Body:
    schedule: Schedule
    rigid: Rigid
    trial: Trial
    keys: Keys
    past: Past
    balance: Balance
    ride: Ride
    aerodynamics: Aerodynamics
    driver: Driver
    shape: Shape
    chassis: Chassis
    hull: Hull
    launch: Launch
    rails: Rails
    stability: Stability
    mishaps: Mishaps
    hitch: Hitch
