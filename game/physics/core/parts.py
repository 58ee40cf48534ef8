"""A body and the parts that it may have, in SI units and radians.

A rule asks what a body has, and never what it is. A part that it lacks is all zeros.
"""

from typing import Annotated

from game.physics.core.records import Rows
from game.physics.core.vectors import Vector

MOST_WHEELS = 20
CORNERS = 4  # front left, front right, rear left, rear right; "rear" is every axle but the first
CONSTANT, LINEAR, TMEASY = range(3)
FRONT, LEFT, REAR, RIGHT = range(4)
ALONG, STRAIGHT = range(2)
STRIPS_PER_FACE = 12
DENT_CELLS = 4 * STRIPS_PER_FACE  # face by face, anticlockwise from the front right corner
NOBODY = -1


class Particle:
    position: Vector
    velocity: Vector


class Rigid:
    """Mass and pose."""

    moves: bool
    front: Particle
    rear: Particle
    position: Vector  # of the centre of gravity
    direction: Vector
    heading: float  # keeps counting past a full turn
    inverse_mass: float
    inverse_inertia: float
    gyration_radius: float
    inverse_span: float  # of the distance between the particles
    start_velocity: Vector
    start_yaw_rate: float


class Stiffness:
    a: float  # N/m
    b: float  # N/m2


class Material:
    """How a shape behaves in contact. `scenario/materials.py` explains each field."""

    stiffness: Annotated[Rows[Stiffness], 4]
    spring_back: float
    give: float
    friction: float
    crushes: bool
    keeps_dents: bool
    lodges: bool
    light: bool
    narrowest_bearing: float
    pushed_at_centre: bool
    outline: int  # one bit
    guides: int  # the bits of the outlines that it guides


class Shape:
    """A box, with the capsule round it."""

    offset: Vector  # of its centre, from the centre of gravity
    half_length: float
    half_width: float
    height: float
    reach: float  # from the centre of gravity to the farthest corner
    contact_low: float  # the heights between which it can be pushed
    contact_high: float
    has_bonnet: bool
    hides: bool  # whether it blocks a driver's view
    lit: bool  # whether it shows at night without headlights on it
    joined: Annotated[Rows[int], 2]  # whether another shape carries on past its front and its rear
    material: Material
    crush: float  # the deepest so far
    dents: Annotated[Rows[float], DENT_CELLS]  # m of permanent crush


class Wheel:
    offset: Vector  # from the centre of gravity, in the body's frame
    direction: Vector  # as steered, in the body's frame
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
    impact_brake: float
    throttle: float
    power: float
    curvature: float  # that the steering is set for
    impact_curvature: float
    tightest_curvature: float
    rolled: float  # m that the wheels have turned through
    surface: int  # under its first wheel; only for sound and dust
    wheel_count: int
    wheels: Annotated[Rows[Wheel], MOST_WHEELS]


class Ride:
    """The body's motion on its springs, from where it rests. Pitch is nose down, and roll is left side up."""

    heave: float
    pitch: float
    roll: float
    heave_rate: float
    pitch_rate: float
    roll_rate: float
    acceleration: Vector  # that the tyres give the body, in its own frame
    settled: bool
    cg_height: float
    inverse_pitch_inertia: float
    inverse_roll_inertia: float
    tipping_angle: float
    lifted_for: float
    lifted_at: float  # infinite until then
    rolled_over_at: float


class Aerodynamics:
    frontal_drag: float  # N per (m/s)2
    side_drag: float
    damage_drag: float
    full_downforce_speed: float


class Balance:
    """Somebody keeps it upright, until a blow or a slide brings it down."""

    present: bool
    folds: bool  # over a bonnet, and falls along its length as well as sideways
    lying_heave: float
    lying_angle: float
    sliding_friction: float  # at most
    rider: int  # the body that it carries, or NOBODY
    seated: bool  # on another, and no body of its own until it is thrown
    knocked: bool  # it goes down at the end of this step
    towards: Vector  # where its top falls, in its own frame
    fell_at: float  # infinite until then
    origin: Vector
    launch_speed: float


class Keys:
    """Its keyframed path."""

    followed: bool  # until something takes it off the path
    piece: int  # that it is on
    overworked: bool  # they ask for more grip than it has
    absent: bool  # it keeps to them, but nothing meets or sees it
    appears_at: float
    leaves_at: float  # infinite if it stays


class Input:
    """Where a person at the wheel has put the controls, from `time` on."""

    time: float
    brake: float
    throttle: float
    steer: float  # share of what the tyres can take, to the left


class Driver:
    """Someone who watches for hazards. Times are infinite until the thing happens."""

    present: bool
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
    noticed_from: Vector
    noticed_facing: Vector
    aim_time: float  # on the path, of the point that they steer for
    aim_piece: int
    by_hand: bool
    steered_by_hand: bool
    next_input: int
    end_input: int
    input: Input


class Ledger:
    """Where a body's energy has gone since t = 0, in J."""

    motion: float  # what it has now; only filled in when the ledger is copied
    crush: float  # with scraping
    tyres: float  # and sliding on the road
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
    ledger: Ledger


class Schedule:
    """What the step keeps so as to skip work."""

    asleep: bool  # nothing but a push can change it
    substeps: int  # in this step; 0 while it is close to nothing
    follows: int  # how many rows earlier a body is that it must step with, or 0
    group: int
    swept: float  # no point of it has travelled farther than this
    ground_until: float  # `swept` at which a wheel may have reached other ground
    listed_until: float  # `swept` at which its neighbours must be found again
    low: Vector  # corners of the box it stays in until then
    high: Vector
    next_mover: int  # the next place in the broad phase's order that holds one


class Body:
    schedule: Schedule
    rigid: Rigid
    keys: Keys
    past: Past
    balance: Balance
    ride: Ride
    aerodynamics: Aerodynamics
    driver: Driver
    shape: Shape
    chassis: Chassis
