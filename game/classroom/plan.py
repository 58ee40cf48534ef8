"""A lesson of many steps, as its file holds it."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from game.arcade.outing import Handicap
from game.arcade.route import Route
from game.assets import LESSONS
from game.classroom.labs import LABS
from game.errors import Invalid
from game.formats.storage.part_file import load_part
from game.scenario.fields import AnySpelling, ByKind, Name, Part, between, one_of
from game.scenario.file.library import bundled
from game.scenario.file.limits import check_scene
from game.scenario.file.loading import bundled_names, case_names, is_bundled, load_twin, locate
from game.scenario.file.translation import reworded
from game.scenario.hints import nearest
from game.scenario.scenario import Scenario
from game.words import tr, tr_later

MOST_STEPS, MOST_CHOICES, LONGEST_LINE, LONGEST_TEXT = 100, 4, 200, 1000
LESSON_NAMES = ("speed-and-stopping", "momentum-and-energy", "belts", "seeing-and-being-seen")
Line = Annotated[str, StringConstraints(max_length=LONGEST_LINE)]
Text = Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]
LabName = Annotated[str, one_of(LABS), AnySpelling]


class AnyStep(Part):
    label: ClassVar[str]
    heading: Line = ""
    text: Text = ""
    notes: Text = ""
    """For the teacher alone."""

    @property
    def own_heading(self) -> str:
        return tr(self.label)

    @property
    def title(self) -> str:
        return self.heading or self.own_heading


class Words(AnyStep):
    kind: Literal["slide"]
    label = tr_later("Slide")


class Ask(AnyStep):
    kind: Literal["question"]
    label = tr_later("Question")
    choices: Annotated[tuple[Line, ...], Field(max_length=MOST_CHOICES, fail_fast=True)] = ()
    right: Annotated[int, between(1, MOST_CHOICES)] = 1
    """Which of them, from 1."""
    why: Text = ""

    @model_validator(mode="after")
    def _has_that_choice(self) -> Self:
        if self.choices and self.right > len(self.choices):
            raise Invalid(tr("is past the last choice"), "right")
        return self


class Crash(AnyStep):
    kind: Literal["crash"]
    label = tr_later("Crash")
    level: Name = "red-light"
    scenario: Scenario | None = None
    """The teacher's own, in place of a level."""
    twin: Scenario | None = None

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        known = [*bundled_names(), *case_names()]
        if self.scenario is None and self.level not in known:
            cause = tr("no such file or bundled scenario; {hint}")
            raise Invalid(cause.format(hint=nearest(self.level, known)), "level")
        for each in filter(None, (self.scenario, self.twin)):
            check_scene(each)
        return self

    @property
    def crash(self) -> Scenario:
        return self.scenario.with_twin(self.twin) if self.scenario else bundled(self.level).scenario

    @property
    def own_heading(self) -> str:
        return (self.crash.title if self.scenario else tr(self.crash.title)) or tr("Untitled")

    def holding(self, scenario: Scenario) -> Self:
        """The file then needs no other."""
        twin = load_twin(scenario)
        return self.model_copy(update={"scenario": scenario.with_twin(twin), "twin": twin})


class Experiment(AnyStep):
    kind: Literal["lab"]
    label = tr_later("Lab")
    lab: LabName = "stopping"

    @property
    def own_heading(self) -> str:
        return tr(LABS[self.lab].title)


class Drive(AnyStep):
    kind: Literal["drive"]
    label = tr_later("Drive")
    game: Annotated[Literal["drive", "perception"], AnySpelling] = "drive"
    handicap: Annotated[Handicap, AnySpelling] = "none"
    route: Route = Route(short=True)


class Homework(AnyStep):
    kind: Literal["homework"]
    label = tr_later("Homework")
    lab: LabName = "stopping"
    """That the worksheets are about."""


Step = Words | Ask | Crash | Experiment | Drive | Homework
STEPS: dict[str, type[Step]] = {
    "slide": Words,
    "question": Ask,
    "crash": Crash,
    "lab": Experiment,
    "drive": Drive,
    "homework": Homework,
}


class Plan(Part):
    format: Literal[1] = 1
    kind: Literal["lesson"] = "lesson"
    title: Line = ""
    description: Text = ""
    steps: Annotated[
        tuple[Annotated[Step, Field(discriminator="kind"), ByKind], ...],
        Field(min_length=1, max_length=MOST_STEPS, fail_fast=True),
    ]


def lesson_file(name: str) -> Path:
    """A file, or a bundled lesson."""
    return LESSONS / f"{name}.json" if name in LESSON_NAMES and not Path(name).is_file() else locate(name)


def load_plan(path: Path) -> Plan:
    plan = load_part(Plan, path)
    return reworded(plan, tr) if is_bundled(path) else plan
