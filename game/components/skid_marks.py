"""A thick translucent trail for each wheel from impact to rest, and wherever else a tyre slides."""

from typing import NamedTuple

import numpy as np

from game.components.canvas import MARK, Canvas
from game.components.component import Component, Moment, News
from game.components.growing import Growing
from game.components.stance import ground_near
from game.triangles import quads
from game.words import tr_later

_SMEAR = 1.2  # times the width of the tyre
DARKEST, ROLLING = 0.62, 0.12  # opacity of a fast slide, and of a wheel that still turns after the impact
_FULL_SLIP = 2.0  # m/s
_SAMPLE_TIME = 1 / 60
_STILL = 0.02  # m/s


class _Trails(NamedTuple):
    marks: np.ndarray


class SkidMarks(Component):
    id = "skid_marks"
    title = tr_later("Skid marks")
    description = tr_later("Trails wherever a tyre slides.")

    def prepare(self) -> None:
        vehicles = self.recording.scenario.vehicles
        wheels = [
            (at, wheel)
            for at, each in enumerate(vehicles)
            if not each.kind.on_foot
            for wheel in each.figures.wheels
        ]
        self._owners = np.array([at for at, _ in wheels], int)
        self._corners = np.array([each.corner for _, each in wheels], int)
        self._offsets = np.array([each.offset for _, each in wheels], complex)
        self._half_widths = np.array([_SMEAR * each.tyre.width / 2 for _, each in wheels])
        self._trails = Growing(_Trails(np.zeros(0, MARK)))

    @property
    def marks(self) -> np.ndarray:
        return self._trails.rows.marks

    def extend(self, news: News) -> None:
        run, owners = self.recording, self._owners
        stride = max(1, round(_SAMPLE_TIME / run.dt))
        # Each span starts at the sample before its own.
        first = max(news.samples(stride).start - stride, 0)
        frames = run.tracks[first::stride]
        times = np.arange(first, news.steps.stop, stride) * run.dt
        opacity = DARKEST * np.sqrt(np.minimum(frames.slip[:, owners, self._corners] / _FULL_SLIP, 1))
        opacity = np.maximum(opacity, ROLLING * (times[:, None] >= run.hit_at[owners]))
        moves = (frames.speed + np.abs(frames.yaw_rate) * run.entities.reach[: frames.shape[1]] > _STILL)[
            :, owners
        ]
        is_upright = times[:-1, None] <= run.entities.fell_at[owners]
        sample, wheel = np.nonzero((opacity[1:] > 0.02) & (moves[:-1] | moves[1:]) & is_upright)
        if not len(sample):
            return
        vehicle, offset, half_width = owners[wheel], self._offsets[wheel], self._half_widths[wheel]

        ends = [frames[at, vehicle] for at in (sample, sample + 1)]
        arms = [offset * np.exp(1j * frame.heading) for frame in ends]
        places = [frame.position + arm for frame, arm in zip(ends, arms)]
        corners = np.zeros((2, 2, len(sample)), MARK)  # by end and side
        for end, (frame, arm, place) in enumerate(zip(ends, arms, places)):
            travel = frame.velocity + 1j * frame.yaw_rate * arm
            # A stopped wheel has no direction of travel, so its last span lends one.
            travel += 1e-3 * (places[1] - places[0]) + 1e-12
            across = 1j * half_width * travel / np.abs(travel)
            corners["place"][end] = place + across, place - across
            corners["height"][end] = ground_near(run, corners["place"][end], first + sample * stride, vehicle)
            corners["opacity"][end], corners["time"][end] = opacity[sample + end, wheel], times[sample + end]
        # As plain floats, which NumPy copies far faster than records.
        (a, b), (d, c) = corners.view(np.float32).reshape(2, 2, len(sample), -1)
        self._trails.add(_Trails(np.ascontiguousarray(quads(a, b, c, d)).view(MARK).ravel()))

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        canvas.marks = self.marks
