"""The pages of results that there are. Ids and the tables' headings are the same in every language."""

from typing import NamedTuple

import numpy as np

from game.words import tr, tr_later


class Subject(NamedTuple):
    table: str  # the file that it is part of, if it is not a repeat
    heading: str  # in that file
    title: str
    unit: str


SUBJECTS = {
    "wheel_loads": Subject("", "", tr_later("Wheel loads"), "N"),
    "body_acceleration": Subject("body", "Body acceleration", tr_later("Body acceleration"), "m/s²"),
    "body_angular_acceleration": Subject(
        "body", "Body angular acceleration", tr_later("Body angular acceleration"), "rad/s²"
    ),
    "body_displacement": Subject("body", "Body displacement", tr_later("Body displacement"), "m"),
    "body_angle": Subject("body", "Body angle", tr_later("Body angle"), "rad"),
    "steering_wheel": Subject(
        "steering_wheel", "Steering wheel acceleration", tr_later("Steering wheel acceleration"), "m/s²"
    ),
    "restraint_force": Subject(
        "wheel_restraint_forces",
        "Wheel {post} restraint force",
        tr_later("Wheel {post} restraint force"),
        "N",
    ),
    "actuator_displacement": Subject(
        "actuator_displacements",
        "Actuator {post} displacement",
        tr_later("Actuator {post} displacement"),
        "m",
    ),
    "actuator_force": Subject(
        "actuator_forces", "Actuator {post} force", tr_later("Actuator {post} force"), "N"
    ),
    "actuator_moment": Subject(
        "actuator_forces", "Actuator {post} moment", tr_later("Actuator {post} moment"), "N m"
    ),
}
_COLUMN_LABELS = {
    "roll": tr_later("roll"),
    "pitch": tr_later("pitch"),
    "yaw": tr_later("yaw"),
    "along": tr_later("along"),
    "bounce": tr_later("bounce"),
    "wheel": tr_later("wheel"),
}


class Page(NamedTuple):
    subject: str
    columns: dict[str, np.ndarray]  # by id
    post: str = ""

    @property
    def id(self) -> str:
        return f"{self.subject}:{self.post}" if self.post else self.subject

    @property
    def title(self) -> str:
        return tr(SUBJECTS[self.subject].title).format(post=self.post)

    @property
    def unit(self) -> str:
        return SUBJECTS[self.subject].unit

    @property
    def table(self) -> str:
        return SUBJECTS[self.subject].table

    def heading(self, column: str) -> str:
        """In its table."""
        subject = SUBJECTS[self.subject].heading.format(post=self.post)
        return f"{subject} {column} ({self.unit})".replace("²", "^2")


def column_label(column: str) -> str:
    """Of a page or of the frequency response. An axis or a wheel goes by its id."""
    return tr(_COLUMN_LABELS[column]) if column in _COLUMN_LABELS else column
