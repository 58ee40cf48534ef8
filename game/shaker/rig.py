"""A rig, as its file holds it."""

import math
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from game.errors import Invalid
from game.scenario.fields import AnySpelling, ByKind, Colour, Name, Part, Share, between
from game.scenario.vehicles.loaded import Figures, figures_of
from game.scenario.vehicles.models import MODELS, ModelName
from game.scenario.vehicles.spec import Load, SpecChanges
from game.words import tr

LONGEST_RUN, MOST_ROWS = 3600.0, 1_000_000
AXES = ("x", "y", "z", "rx", "ry", "rz")

Amount = Annotated[float, between(-1e9, 1e9)]
Rate = Annotated[float, between(0, 1e10)]
Frequency = Annotated[float, between(0.01, 500)]
Seconds = Annotated[float, between(0, LONGEST_RUN)]
Pace = Annotated[float, between(0.1, 100)]
Vector = tuple[
    Annotated[float, between(-100, 100)],
    Annotated[float, between(-100, 100)],
    Annotated[float, between(-100, 100)],
]
FileName = Annotated[str, StringConstraints(max_length=1000)]


class Sine(Part):
    kind: Literal["sine"]
    amplitude: Amount = 0.01
    frequency: Frequency = 1.5
    phase: Annotated[float, between(-360, 360)] = 0


class Chirp(Part):
    """Its frequency rises evenly by octaves, over the whole run."""

    kind: Literal["sweep"]
    amplitude: Amount = 0.005
    start_frequency: Frequency = 0.5
    end_frequency: Frequency = 20


class Step(Part):
    kind: Literal["step"]
    amplitude: Amount = 0.03
    at: Seconds = 0.5
    rise_time: Annotated[float, between(0.002, 100)] = 0.02


class Bump(Part):
    """The first axle meets it at `at`, and the others as they get there."""

    kind: Literal["bump"]
    height: Annotated[float, between(-1, 1)] = 0.07
    length: Annotated[float, between(0.1, 100)] = 0.9
    speed: Pace = 5.556
    at: Seconds = 0.5


class RoughRoad(Part):
    """Of an ISO 8608 class, from A, the smoothest, to H."""

    kind: Literal["road"]
    grade: Annotated[Literal["a", "b", "c", "d", "e", "f", "g", "h"], AnySpelling] = "c"
    speed: Pace = 22.222
    seed: Annotated[int, between(0, 10**9)] = 0


class DriveFile(Part):
    kind: Literal["file"]
    file: FileName
    channel: Name | Annotated[int, between(1, 10_000)] | None = None
    """Its name, or its number from 1. A file of one channel needs neither."""
    unit: Name | None = None
    """For a file that names none."""
    x_scale: Annotated[float, between(1e-6, 1e6)] = 1
    x_offset: Amount = 0
    y_scale: Amount = 1
    y_offset: Amount = 0
    """In SI units, after the scale."""


def _with_kind(signal: Any) -> Any:
    return {"kind": "file"} | signal if isinstance(signal, dict) and "file" in signal else signal


AnySignal = Sine | Chirp | Step | Bump | RoughRoad | DriveFile
Signal = Annotated[AnySignal, Field(discriminator="kind"), ByKind, BeforeValidator(_with_kind)]
SignalType = Annotated[Literal["displacement", "acceleration", "force"], AnySpelling]


class TyreSpring(Part):
    """What is left out follows from the tyre's size."""

    radius: Annotated[float, between(0.05, 2)] | None = None
    stiffness: Annotated[float, between(1e3, 1e9)] | None = None
    damping: Annotated[float, between(0, 1e6)] | None = None


class Post(Part):
    wheel: Annotated[
        Name, BeforeValidator(lambda name: name.upper().strip() if isinstance(name, str) else name)
    ]
    """The axle's number from the front, then L or R unless it is a single wheel."""
    x: Signal | None = None
    y: Signal | None = None
    z: Signal | None = None
    rx: Signal | None = None
    ry: Signal | None = None
    rz: Signal | None = None
    tyre: TyreSpring = TyreSpring()
    wheel_mass: Annotated[float, between(0.1, 5000)] | None = None


class AuxPost(Part):
    """It pushes along the line from its mount to its point. Both are in the vehicle's axes."""

    name: Name
    mount: Vector
    point: Vector
    signal: Signal | None = None

    @model_validator(mode="after")
    def _has_a_direction(self) -> Self:
        if math.dist(self.mount, self.point) < 0.01:
            raise Invalid(tr("its mount and its point are the same place, so it has no direction"))
        return self


class Bushing(Part):
    """At the centre of gravity. Each is for x, y and z; the turning ones are per radian."""

    stiffness: tuple[Rate, Rate, Rate] = (2e5, 2e5, 2e3)
    damping: tuple[Rate, Rate, Rate] = (1e4, 1e4, 100)
    rotational_stiffness: tuple[Rate, Rate, Rate] = (2e3, 2e3, 4e5)
    rotational_damping: tuple[Rate, Rate, Rate] = (100, 100, 2e4)
    preload: tuple[Amount, Amount, Amount] = (0, 0, 0)
    rotational_preload: tuple[Amount, Amount, Amount] = (0, 0, 0)


class Orientation(Part):
    """The vehicle's front and left, in the axes of the signals."""

    front: Vector = (1, 0, 0)
    left: Vector = (0, 1, 0)

    @property
    def matrix(self) -> np.ndarray:
        """From the signals' axes to the vehicle's."""
        front, up = np.array(self.front), np.cross(self.front, self.left)
        return np.array([each / np.linalg.norm(each) for each in (front, np.cross(up, front), up)])

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        sizes = math.hypot(*self.front) * math.hypot(*self.left)
        if sizes < 1e-6 or abs(np.dot(self.front, self.left)) > 0.02 * sizes:
            raise Invalid(tr("front and left must be two directions at right angles"))
        return self


class RigVehicle(Part):
    model: ModelName = "sedan"
    colour: Colour = "red"
    spec: SpecChanges = SpecChanges()
    load: Load = Load()

    @property
    def figures(self) -> Figures:
        return figures_of(self.model, self.spec, self.load)

    @property
    def wheel_names(self) -> list[str]:
        return [f"{each.axle + 1}{('', 'L', 'R')[each.side]}" for each in self.figures.wheels]

    @model_validator(mode="after")
    def _has_wheels(self) -> Self:
        if MODELS[self.model].on_foot or not self.figures.wheels:
            raise Invalid(tr("a person has no wheels to shake"))
        return self


class Rig(Part):
    format: Literal[1] = 1
    title: Annotated[str, StringConstraints(max_length=200)] = ""
    vehicle: RigVehicle = RigVehicle()
    damper_wear: Share = 0
    coupling: Annotated[
        Literal["tyre", "spindle"],
        BeforeValidator(lambda name: "tyre" if str(name).lower() == "tire" else name),
        AnySpelling,
    ] = "tyre"
    restraint: Annotated[Literal["none", "soft", "hard"], AnySpelling] = "none"
    bushing: Bushing = Bushing()
    orientation: Orientation = Orientation()
    signal_type: SignalType = "displacement"
    aux_signal_type: SignalType = "force"
    add_wheel_reactions: bool = False
    data_directory: FileName = "."
    signal: Signal | None = None
    """Upwards, for every post that has no signal of its own."""
    posts: Annotated[tuple[Post, ...], Field(max_length=20, fail_fast=True)] | None = None
    """One for each tyre by default."""
    aux_posts: Annotated[tuple[AuxPost, ...], Field(max_length=12, fail_fast=True)] = ()
    end_time: Annotated[float, between(0.01, LONGEST_RUN)] = 10
    print_interval: Annotated[float, between(1e-4, 10)] = 0.005

    @property
    def bare_wheels(self) -> list[str]:
        return [
            name for name in self.vehicle.wheel_names if all(each.wheel != name for each in self.wheel_posts)
        ]

    @property
    def wheel_posts(self) -> tuple[Post, ...]:
        return (
            tuple(Post(wheel=name) for name in self.vehicle.wheel_names) if self.posts is None else self.posts
        )

    @model_validator(mode="after")
    def _is_supported(self) -> Self:
        wheels = self.vehicle.wheel_names
        for index, post in enumerate(self.wheel_posts):
            if post.wheel not in wheels:
                cause = tr('there is no wheel "{wheel}"; it has {wheels}')
                raise Invalid(
                    cause.format(wheel=post.wheel, wheels=", ".join(wheels)), "posts", index, "wheel"
                )
            if self.signal_type != "force" and (post.rx or post.ry or post.rz):
                cause = tr('rx, ry and rz are moments, so they need "signal_type": "force"')
                raise Invalid(cause, "posts", index)
        names = [each.wheel for each in self.wheel_posts] + [each.name for each in self.aux_posts]
        if len(set(names)) < len(names):
            raise Invalid(tr('two posts are both "{name}"').format(name=max(names, key=names.count)))
        if self.signal_type == "force" and self.coupling != "spindle":
            raise Invalid(tr("forces and moments need spindle coupling, since a post can't pull on a tyre"))
        if not self.print_interval <= self.end_time <= MOST_ROWS * self.print_interval:
            cause = tr("must give from 1 to {limit:,} rows up to the end time")
            raise Invalid(cause.format(limit=MOST_ROWS), "print_interval")
        return self
