"""A thick translucent trail for each wheel from impact to rest, and wherever else a tyre slides."""

import numpy as np

from game.components.canvas import MARK, Canvas
from game.components.component import Component, Moment
from game.simulation.recording import Recording
from game.triangles import quads
from game.words import tr_later

_SMEAR = 1.2  # times the width of the tyre
DARKEST, ROLLING = 0.62, 0.12  # opacity of a fast slide, and of a wheel that still turns after the impact
_FULL_SLIP = 2.0  # m/s
_SAMPLE_TIME = 1 / 60


class SkidMarks(Component):
    id = "skid_marks"
    title = tr_later("Skid marks")
    description = tr_later("Trails wherever a tyre slides.")

    def initialize(self, recording: Recording) -> None:
        super().initialize(recording)
        stride = max(1, round(_SAMPLE_TIME / recording.dt))
        frames, times = recording.tracks[::stride], recording.times[::stride]
        wheels = [
            (at, wheel)
            for at, each in enumerate(recording.scenario.vehicles)
            for wheel in each.figures.wheels
            if not each.kind.on_foot
        ]
        owners, corners = (
            np.array(each, int) for each in ([at for at, _ in wheels], [each.corner for _, each in wheels])
        )
        opacity = DARKEST * np.sqrt(np.minimum(frames.slip[:, owners, corners] / _FULL_SLIP, 1))
        opacity = np.maximum(opacity, ROLLING * (times[:, None] >= recording.hit_at[owners]))
        until = np.minimum(recording.moved_at[owners], recording.entities.fell_at[owners])
        sample, wheel = np.nonzero((opacity[1:] > 0.02) & (times[:-1, None] <= until))
        vehicle, offset = owners[wheel], np.array([each.offset for _, each in wheels], complex)[wheel]
        half_width = np.array([_SMEAR * each.tyre.width / 2 for _, each in wheels])[wheel]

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
            corners["opacity"][end], corners["time"][end] = opacity[sample + end, wheel], times[sample + end]
        # As plain floats, which NumPy copies far faster than records.
        (a, b), (d, c) = corners.view(np.float32).reshape(2, 2, len(sample), 4)
        self.marks = np.ascontiguousarray(quads(a, b, c, d)).view(MARK).ravel()

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        canvas.marks = self.marks
