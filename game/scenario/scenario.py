"""The whole scenario, as the file holds it."""

from typing import Annotated, Literal, Self

from pydantic import Field, PrivateAttr, StringConstraints, field_validator, model_validator

from game.errors import CrashlabError, Invalid
from game.scenario.evidence import Case, Evidence, Spot
from game.scenario.fields import LONGEST_DURATION, Angle, AnySpelling, Name, Part, between
from game.scenario.ground.landforms import Landform
from game.scenario.ground.terrain import Terrain
from game.scenario.hints import nearest
from game.scenario.lesson import Lesson
from game.scenario.notes import Label, Measure
from game.scenario.obstacle import Obstacle
from game.scenario.picture import Picture
from game.scenario.prop import Prop
from game.scenario.roads.road import Control, Road
from game.scenario.roads.surface import SIGHT, Patch, Weather
from game.scenario.vehicles.vehicle import Towed, Vehicle
from game.words import tr

FORMAT = 1
MOST_VEHICLES, MOST_DRIVERS = 5000, 200
MOST_VEHICLE_SECONDS = 50_000  # the recording then takes 0.6 GB
_NO_FILE = "scenario"
RUN_ON = 10.0  # s after the last keyframe, when no duration is given


class Wind(Part):
    speed: Annotated[float, between(0, 70)] = 0
    heading: Angle = 0
    """The way that it blows towards."""


class Origin(Part):
    """Where on the Earth x = y = 0 is, in degrees."""

    latitude: Annotated[float, between(-90, 90)]
    longitude: Annotated[float, between(-180, 180)]


class Scenario(Part):
    format: Literal[1] = 1
    title: Annotated[str, StringConstraints(max_length=200)] = ""
    description: Annotated[str, StringConstraints(max_length=2000)] = ""
    defensive: Name | None = None
    """The same scene with a careful driver: a file in this one's folder, or a bundled name."""
    duration: Annotated[float, between(0.01, LONGEST_DURATION)] | None = None
    friction: Annotated[float, between(0, 3)] = 0.8
    wind: Wind = Wind()
    visibility: Annotated[float, between(5, 2000)] | None = None
    """m that anyone can see through the fog."""
    light: Annotated[Literal["day", "dusk", "night"], AnySpelling] = "day"
    weather: Annotated[Weather, AnySpelling] = "clear"
    """Rain and snow lower the grip everywhere, and the visibility unless that is given."""
    traffic: Annotated[Literal["right", "left"], AnySpelling] = "right"
    """The side of the road that vehicles keep to."""
    origin: Origin | None = None
    """It lets maps and GPS tracks land in their true places."""
    clock: Annotated[float, between(0, 1e11)] | None = None
    """Seconds from the start of 1970, in UTC, to t = 0. It keeps dated tracks from several files in step."""
    credit: Annotated[str, StringConstraints(max_length=200)] = ""
    """Whose map this is. It shows in the scene and in every export."""
    terrain: Terrain | None = None
    landforms: Annotated[tuple[Landform, ...], Field(max_length=2000, fail_fast=True)] = ()
    roads: Annotated[tuple[Road, ...], Field(max_length=5000, fail_fast=True)] = ()
    controls: Annotated[tuple[Control, ...], Field(max_length=2000, fail_fast=True)] = ()
    obstacles: Annotated[tuple[Obstacle, ...], Field(max_length=10_000, fail_fast=True)] = ()
    props: Annotated[tuple[Prop, ...], Field(max_length=2000, fail_fast=True)] = ()
    patches: Annotated[tuple[Patch, ...], Field(max_length=2000, fail_fast=True)] = ()
    labels: Annotated[tuple[Label, ...], Field(max_length=1000, fail_fast=True)] = ()
    measures: Annotated[tuple[Measure, ...], Field(max_length=1000, fail_fast=True)] = ()
    picture: Picture | None = None
    vehicles: Annotated[tuple[Vehicle, ...], Field(max_length=MOST_VEHICLES, fail_fast=True)]
    impact_point: Spot | None = None
    """Evidence of where the first touch was."""
    lesson: Lesson = Lesson()
    case: Case | None = None

    _source: str = PrivateAttr(_NO_FILE)
    _twin: "Scenario | None" = PrivateAttr(None)

    @property
    def source(self) -> str:
        """The file that it was read from, for messages."""
        return self._source

    def read_from(self, source: str) -> "Scenario":
        """A copy whose twin is looked for beside `source`."""
        copy = self.model_copy()
        copy._source = source
        return copy

    @property
    def held_twin(self) -> "Scenario | None":
        return self._twin

    def with_twin(self, twin: "Scenario | None") -> "Scenario":
        """A copy that needs no other file for it."""
        copy = self.model_copy(update={"defensive": twin and (self.defensive or "twin")})
        copy._twin = twin
        return copy

    @property
    def sight(self) -> float:
        """m that anyone can see by day."""
        return self.visibility or SIGHT[self.weather]

    @property
    def end_time(self) -> float:
        if self.duration is not None:
            return self.duration
        last_key = max((vehicle.keyframes[-1].t for vehicle in self.vehicles if vehicle.keyframes), default=0)
        return min(last_key + RUN_ON, LONGEST_DURATION)

    @property
    def has_evidence(self) -> bool:
        return bool(self.impact_point) or any(
            each.evidence not in (None, Evidence()) for each in self.vehicles
        )

    def refusal(self, cause: str, *keys: str | int) -> CrashlabError:
        """It names the file, if there is one. With nothing in front of it, the cause starts a sentence."""
        if self.source != _NO_FILE:
            return CrashlabError(cause, source=self.source, keys=keys)
        return CrashlabError(cause if keys else cause[0].upper() + cause[1:], keys=keys)

    def named(self, name: str) -> int | None:
        """The vehicle of that name, or else the first whose name differs only in case."""
        names = [vehicle.id for vehicle in self.vehicles]
        alike = (index for index, each in enumerate(names) if each.casefold() == name.casefold())
        return names.index(name) if name in names else next(alike, None)

    def index_of(self, name: str) -> int:
        """Of the vehicle that a command names."""
        names = [vehicle.id for vehicle in self.vehicles]
        if name not in names:
            cause = tr('there is no vehicle "{name}"; {hint}').format(
                name=name, hint=nearest(name, names[:50])
            )
            raise CrashlabError(cause, source=self.source)
        return names.index(name)

    def check_is_no_homework(self) -> None:
        if self.case and self.case.homework:
            raise self.refusal(tr("this case is homework, so it is for you to work out"))

    def check_time(self, time: float) -> None:
        """For a command's `--at`."""
        if not 0 <= time <= self.end_time:
            cause = tr("--at {time:g} is outside the scenario, which runs from 0 to {end:g} s")
            raise CrashlabError(cause.format(time=time, end=self.end_time))

    @field_validator("vehicles")
    @classmethod
    def _without_towed(cls, vehicles: tuple[Vehicle, ...]) -> tuple[Vehicle, ...]:
        return tuple(each for each in vehicles if not isinstance(each, Towed))

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        seen = {each.trailer_id for each in self.vehicles if each.trailer}
        for index, vehicle in enumerate(self.vehicles):
            if vehicle.id in seen:
                cause = tr('"{name}" is used twice; each needs its own').format(name=vehicle.id)
                raise Invalid(cause, "vehicles", index, "id")
            seen.add(vehicle.id)
        if sum(vehicle.driver is not None for vehicle in self.vehicles) > MOST_DRIVERS:
            raise Invalid(
                tr("at most {most} may have a driver who reacts").format(most=MOST_DRIVERS), "vehicles"
            )
        if len(self.vehicles) * self.end_time > MOST_VEHICLE_SECONDS:
            cause = tr("{count} vehicles for {time:g} s is past the limit of {most:,} vehicle-seconds")
            raise Invalid(
                cause.format(count=len(self.vehicles), time=self.end_time, most=MOST_VEHICLE_SECONDS),
                "duration",
            )
        return self


def same_length(*scenarios: Scenario) -> list[Scenario]:
    """For one clock: each lasts as long as the longest, if the limit on vehicle-seconds lets it."""
    longest = max(each.end_time for each in scenarios)
    return [
        each.model_copy(update={"duration": longest})
        if each.end_time < longest <= MOST_VEHICLE_SECONDS / max(len(each.vehicles), 1)
        else each
        for each in scenarios
    ]
