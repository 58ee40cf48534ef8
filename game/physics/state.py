"""Everything the step reads and writes, in SI units and radians."""

from typing import Annotated, NamedTuple

from game.physics.records import Rows
from game.physics.vectors import Vector

MOST_WHEELS = 20
CORNERS = 4  # front left, front right, rear left, rear right; "rear" is every axle but the first
CONSTANT, LINEAR, TMEASY = range(3)
FRONT, LEFT, REAR, RIGHT = range(4)
ALONG, STRAIGHT = range(2)
STRIPS_PER_FACE = 12
CRUSH_KNOTS = 8

DENT_CELLS = 4 * STRIPS_PER_FACE  # face by face, anticlockwise from the front right corner

Single = Annotated[float, "f4"]


class Particle:
    position: Vector
    velocity: Vector


class Wheel:
    offset: Vector  # from the centre of gravity, in the body's frame
    direction: Vector  # as steered, in the body's frame
    load: float  # N on the road
    friction: float  # on the ground under it
    rolling_resistance: float  # share of its load, on that ground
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
    tipping_angle: float  # 0 for a motorcycle, which its rider balances
    lifted_for: float
    lifted_at: float  # infinite until then
    rolled_over_at: float
    contact_low: float  # the heights between which the bodywork can be pushed
    contact_high: float


class Stiffness:
    a: float  # N/m
    b: float  # N/m2


class Aerodynamics:
    frontal_drag: float  # N per (m/s)2
    side_drag: float
    damage_drag: float
    full_downforce_speed: float


class Ledger:
    """Where a body's energy has gone since t = 0, in J."""

    motion: float  # what it has now; only filled in when the ledger is copied
    crush: float  # with scraping
    tyres: float  # and sliding on the road
    air: float
    received: float  # from other bodies


class Throw:
    """How a person or a two-wheeler went down."""

    knocked: bool  # it goes down at the end of this step
    towards: Vector  # where its top falls, in its own frame
    fell_at: float  # infinite until then
    origin: Vector
    launch_speed: float
    sliding_friction: float  # at most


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


class Body:
    """A vehicle, a person or an obstacle. The array has vehicles, then riders, then obstacles."""

    asleep: bool  # nothing but a push can change it
    substeps: int  # in this step; 0 while it is close to nothing
    follows: int  # how many rows earlier a body is that it must step with, or 0
    group: int
    swept: float  # no point of it has travelled farther than this
    ground_until: float  # `swept` at which a wheel may have reached other ground
    listed_until: float  # `swept` at which its neighbours must be found again
    front: Particle
    rear: Particle
    position: Vector  # of the centre of gravity
    direction: Vector
    heading: float  # keeps counting past a full turn
    start_velocity: Vector
    start_yaw_rate: float
    inverse_mass: float
    inverse_inertia: float
    gyration_radius: float
    inverse_span: float  # of the distance between the particles
    box_offset: Vector  # of the outline's centre, from the centre of gravity
    half_length: float
    half_width: float
    height: float
    surface: int  # under its first wheel; only for sound and dust
    lit: bool  # whether it shows at night without headlights on it
    reach: float  # from the centre of gravity to the farthest corner
    stiffness: Annotated[Rows[Stiffness], 4]
    spring_back: float  # m that crushed bodywork recovers
    give: float  # m that it yields beyond its own depth, as a rail does
    friction: float  # against other bodies
    crush: float  # the deepest so far
    is_person: bool
    frail: bool  # a person or a bicycle, which spins too easily to guide a push
    is_post: bool  # a pole or a tree, which sinks into what hits it
    rider: int  # the body that it carries, or 0
    absent: bool  # it keeps to its keys, but nothing meets or sees it
    appears_at: float
    leaves_at: float  # infinite if it stays
    stands: bool  # it has a foot on the ground when it is still
    pushed: Vector  # m/s that other bodies have added to its velocity
    pushed_earlier: Vector  # the same, before this step
    steadied: Vector  # m/s that its tyres' side forces have added
    seated: bool  # a rider, who is no body of their own until they are thrown
    joined: Annotated[Rows[int], 2]  # whether a wall or rail carries on past its front and its rear
    jams: bool  # whether damage sets the wheels' drag
    ledger: Ledger
    throw: Throw
    ride: Ride
    aerodynamics: Aerodynamics
    brake: float
    braking: float  # what of `brake` has reached the wheels
    brake_rise: float  # s for air to fill the brakes
    brake_force: float  # N at most
    impact_brake: float
    anti_lock: bool
    throttle: float
    power: float
    curvature: float  # that the steering is set for
    impact_curvature: float
    tightest_curvature: float
    rolled: float  # m that the wheels have turned through
    keyframed: bool
    overworked: bool  # its keys ask for more grip than it has
    driver: Driver
    piece: int  # of the path that it is on
    hit_at: float  # infinite until then
    collision: int  # the latest that it joined
    pressed_at: float  # when a contact last pushed it
    moved_at: float  # when it last moved
    low: Vector  # corners of the box it stays in until then
    high: Vector
    next_mover: int  # the next place in the broad phase's order that holds one
    dents: Annotated[Rows[float], DENT_CELLS]  # m of permanent crush
    wheel_count: int
    wheels: Annotated[Rows[Wheel], MOST_WHEELS]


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


class Slab:
    """A rectangle of ground, grown by `rounding` on every side."""

    centre: Vector
    direction: Vector
    half_length: float
    half_width: float
    rounding: float


class Footing:
    friction: float
    softness: float  # times the rolling resistance of asphalt
    surface: int


class Area:
    """Ground of one grip, made of the slabs from `first` up to `end`. Later areas lie on earlier ones."""

    low: Vector  # corners of a box round it
    high: Vector
    first: int
    end: int
    footing: Footing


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


class CrushKnot:
    pressure: float  # N per metre of width
    overlap: float
    face_crush: float  # the part of the overlap that the struck face takes


class Touch:
    """What one contact did in one step."""

    step: int
    collision: int
    point: Vector
    normal: Vector  # from the first body to the second
    slide: Vector  # of the second body along the first
    closing_speed: float
    force: float
    width: float
    first_crush: float
    second_crush: float
    first_dents: Annotated[Rows[Single], DENT_CELLS]
    second_dents: Annotated[Rows[Single], DENT_CELLS]


class Contact:
    """What two bodies remember of each other."""

    first: int
    second: int
    face: int  # 0-3 on the first body, 4-7 on the second, -1 before they touch
    overlapping: bool
    push: Vector  # the normal, from the first to the second
    loaded: bool
    law: Annotated[Rows[CrushKnot], CRUSH_KNOTS]
    packing_pressure: float  # at which the first of the two is crushed solid
    crumple_zone: float  # of the struck face
    spring_back: float
    damaged_before: bool
    wraps: bool  # a person, over a bonnet
    deepest: Annotated[Rows[float], DENT_CELLS]
    old_striking: Annotated[Rows[float], DENT_CELLS]  # the dents that they brought to this overlap
    old_struck: Annotated[Rows[float], STRIPS_PER_FACE]
    absorbed: float  # J taken from their motion
    blow_end: float  # of the main pulse of the latest blow
    blow_peak: float
    first_pushed: Vector  # each body's `pushed` before that blow
    second_pushed: Vector
    touch: Touch


class Party:
    """One body's share of a collision."""

    body: int
    heading: float  # at first touch
    velocity_before: Vector
    velocity_after: Vector
    pushed_before: Vector
    steadied_before: Vector
    pushed: Vector  # delta-V, up to separation
    hardest_push: float  # m/s2 over one step, up to separation
    yaw_rate_after: float
    crush: float
    permanent_crush: float
    crush_energy: float
    ledger_before: Ledger
    ledger_after: Ledger  # at the end of the last step with a touch


class Collision:
    start: float
    end: float  # of the main pulse
    last_touch: float
    peak_force: float
    point: Vector
    normal: Vector  # from the first to the second, at first touch
    first: Party
    second: Party


class Frame:
    """One mover at one step."""

    x: Single
    y: Single
    heading: Single
    vx: Single
    vy: Single
    yaw_rate: Single
    rolled: Single
    brake: Single
    curvature: Single
    heave: Single
    pitch: Single
    roll: Single
    surface: Single
    slip: Annotated[Rows[Single], CORNERS]


class Status:
    """The clock, the settings, and how much of each growing array is in use."""

    step: int  # -1 until the bodies are placed
    dt: float
    footing: Footing  # outside every area
    wind: Vector
    contact: bool  # whether bodies meet at all
    stops_at_rest: bool  # whether the run ends as soon as nothing will move again
    drivers: bool  # whether any reacts
    visitors: bool  # whether any vehicle appears or leaves
    visibility: float  # m
    dark: bool
    movers: int  # vehicles and riders
    sweep_axis: Vector
    neighbours_stale: bool
    neighbours: int
    contacts: int
    collisions: int
    touches: int


class World(NamedTuple):
    status: Rows[Status]  # one row
    bodies: Rows[Body]
    pieces: Rows[PathPiece]
    inputs: Rows[Input]
    ghosts: Rows[Body]  # two, for a driver to imagine with
    areas: Rows[Area]
    slabs: Rows[Slab]
    sweep_order: Rows[int]
    neighbours: Rows[Neighbours]
    contact_of: Rows[int]  # for each pair of bodies, 1 + its row in `contacts`, or 0
    contacts: Rows[Contact]
    close_contacts: Rows[int]
    held_bodies: Rows[int]  # whose step can't be finished without others
    groups: Rows[Group]  # the first is for bodies that are close to nothing
    group_contacts: Rows[int]
    group_bodies: Rows[int]
    collisions: Rows[Collision]
    touches: Rows[Touch]
    frames: Rows[Frame]  # every mover at step 0, then at step 1, and so on
