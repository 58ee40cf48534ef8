"""A vehicle's figures: the models, and what a scenario may override. Physics and meshes both read these."""

from dataclasses import dataclass
from typing import Annotated, Literal

from game.scenario.fields import AnySpelling, Part, between

YAW_INERTIA_RULE = 0.1269  # times mass, length and wheelbase (Burg's estimate)


class Stiffness(Part):
    """A force of a + b x crush for each metre of contact width."""

    a: Annotated[float, between(0, 1e7)]
    """N/m"""
    b: Annotated[float, between(1e3, 1e8)]
    """N/m2"""


class Stiffnesses(Part):
    front: Stiffness | None = None
    side: Stiffness | None = None
    rear: Stiffness | None = None


class SpecChanges(Part):
    """Figures that replace the model's, in kg and m."""

    mass: Annotated[float, between(20, 100_000)] | None = None
    yaw_inertia: Annotated[float, between(1, 1e7)] | None = None
    length: Annotated[float, between(1, 30)] | None = None
    width: Annotated[float, between(0.4, 4)] | None = None
    height: Annotated[float, between(0.5, 5)] | None = None
    wheelbase: Annotated[float, between(0.5, 25)] | None = None
    cg_to_front_axle: Annotated[float, between(0.05, 25)] | None = None
    overhang: Annotated[float, between(0, 10)] | None = None
    track: Annotated[float, between(0.1, 4)] | None = None
    stiffness: Stiffnesses = Stiffnesses()


@dataclass(frozen=True)
class Spec:
    mass: float
    length: float
    width: float
    height: float
    wheelbase: float
    cg_to_front_axle: float
    overhang: float
    track: float
    wheel_radius: float
    frontal_cd: float
    stiffness: tuple[Stiffness, Stiffness, Stiffness]  # front, side, rear
    measured_yaw_inertia: float | None = None

    @property
    def yaw_inertia(self) -> float:
        return self.measured_yaw_inertia or YAW_INERTIA_RULE * self.mass * self.length * self.wheelbase

    @property
    def nose(self) -> float:
        """How far the front bumper is ahead of the centre of gravity."""
        return self.cg_to_front_axle + self.overhang

    @property
    def wheel_offsets(self) -> list[complex]:
        """From the centre of gravity: front left, front right, rear left, rear right."""
        axles = (self.cg_to_front_axle, self.cg_to_front_axle - self.wheelbase)
        return [complex(x, side * self.track / 2) for x in axles for side in (1, -1)]

    def wheel_shares(self, x: float, y: float) -> list[float]:
        """Each wheel's share of a downward force at (x, y) from the centre of gravity, by the lever rule."""
        front, left = 1 - (self.cg_to_front_axle - x) / self.wheelbase, 0.5 + y / self.track
        return [axle * side for axle in (front, 1 - front) for side in (left, 1 - left)]


def _stiffness(*front_side_rear: tuple[float, float]) -> tuple[Stiffness, Stiffness, Stiffness]:
    front, side, rear = (Stiffness(a=a, b=b) for a, b in front_side_rear)
    return front, side, rear


# Typical of each class of car, and fitted to no test. The tall class is an estimate.
_SMALL = _stiffness((53_000, 320_000), (25_000, 460_000), (68_000, 280_000))
_MEDIUM = _stiffness((55_000, 390_000), (30_000, 390_000), (72_000, 300_000))
_TALL = _stiffness((75_000, 550_000), (30_000, 390_000), (60_000, 380_000))

ModelName = Annotated[Literal["hatchback", "sedan", "suv", "van"], AnySpelling]
MODELS = {
    "hatchback": Spec(1250, 4.1, 1.75, 1.47, 2.55, 1.02, 0.85, 1.51, 0.31, 0.33, _SMALL),
    "sedan": Spec(1500, 4.7, 1.8, 1.45, 2.8, 1.2, 0.9, 1.55, 0.32, 0.32, _MEDIUM),
    "suv": Spec(1900, 4.7, 1.9, 1.72, 2.8, 1.3, 0.93, 1.63, 0.37, 0.38, _TALL),
    "van": Spec(2100, 5.2, 1.98, 2.1, 3.25, 1.45, 0.95, 1.7, 0.35, 0.4, _TALL),
}


def changed_spec(model: Spec, changes: SpecChanges) -> Spec:
    """The model with `changes`. Figures that are not given keep their proportion to those that are."""
    wheelbase = changes.wheelbase or model.wheelbase * (changes.length or model.length) / model.length
    length = changes.length or model.length * wheelbase / model.wheelbase
    width = changes.width or model.width
    overhang = changes.overhang
    if overhang is None:
        overhang = max(0.0, length - wheelbase) * model.overhang / (model.length - model.wheelbase)
    given = changes.stiffness
    front, side, rear = model.stiffness
    spec = Spec(
        mass=changes.mass or model.mass,
        length=length,
        width=width,
        height=changes.height or model.height,
        wheelbase=wheelbase,
        cg_to_front_axle=changes.cg_to_front_axle or model.cg_to_front_axle * wheelbase / model.wheelbase,
        overhang=overhang,
        track=changes.track or model.track * width / model.width,
        wheel_radius=model.wheel_radius,
        frontal_cd=model.frontal_cd,
        stiffness=(given.front or front, given.side or side, given.rear or rear),
        measured_yaw_inertia=changes.yaw_inertia,
    )
    _refuse_impossible(spec)
    return spec


def _refuse_impossible(spec: Spec) -> None:
    if spec.overhang + spec.wheelbase > spec.length + 1e-9:
        raise ValueError(
            f"spec: overhang ({spec.overhang:g} m) and wheelbase ({spec.wheelbase:g} m) "
            f"add up to more than the length ({spec.length:g} m)"
        )
    if spec.cg_to_front_axle >= spec.wheelbase:
        raise ValueError(
            f"spec: cg_to_front_axle ({spec.cg_to_front_axle:g} m) puts the centre of gravity "
            f"behind the rear axle (wheelbase {spec.wheelbase:g} m)"
        )
    if spec.track > spec.width:
        raise ValueError(f"spec: track ({spec.track:g} m) is more than the width ({spec.width:g} m)")
    least, most = spec.mass * (0.05 * spec.length) ** 2, spec.mass * spec.length**2
    if not least <= spec.yaw_inertia <= most:
        raise ValueError(
            f"spec: yaw_inertia ({spec.yaw_inertia:g}) is impossible for this mass and length; "
            f"it must be between {least:.0f} and {most:.0f} kg m2"
        )
