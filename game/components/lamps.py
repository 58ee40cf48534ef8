"""Indicators before a turn, hazard lights after a crash, and the glow of every lamp."""

import numpy as np

from game.components.canvas import GLOW, PIECE, Canvas, in_space, sprites
from game.components.component import Component, Moment, News
from game.components.stance import carried
from game.physics.core.parts import STRIPS_PER_FACE
from game.scenario.paths.timing import build_path, place_at
from game.scenario.vehicles.outline import Outline
from game.scenario.vehicles.vehicle import Vehicle
from game.simulation.recording import Recording
from game.simulation.results.reactions import driven_until
from game.words import tr_later

_SAMPLE_TIME, _WARNING = 0.25, 2.5  # s
_NEAR = 14.0  # m from a turn within which one who waits for it signals too
_TURNING, _TIGHT = np.radians(14), 1 / 30  # rad, and one over the radius in m
_BLINK, _HAZARDS_AFTER = 0.7, 1.2  # s
_LOST_AT, _CAB_ROOF = 0.1, 0.82  # m of roof crush; share of the height of a load behind it
_OVER_THE_FLOOR = 0.2  # m at least
_BLUE, _BEACON = (0.1, 0.35, 1.0, 1.0), 0.5  # s for both sides
_CORNERS = np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
_CELLS = [
    STRIPS_PER_FACE - 2,
    1,
    2 * STRIPS_PER_FACE + 1,
    3 * STRIPS_PER_FACE - 2,
]  # of the outline, at each lamp
_WHITE, _RED, _AMBER = (1.0, 0.93, 0.72, 1.0), (1.0, 0.08, 0.04, 1.0), (1.0, 0.55, 0.02, 1.0)


class Lamps(Component):
    id = "lamps"
    title = tr_later("Lamps")
    description = tr_later("Indicators, hazard and emergency lights, and the glow of every lamp.")

    def prepare(self) -> None:
        run = self.recording
        self._bars = {at: _light_bar(each) for at, each in enumerate(run.scenario.vehicles) if each.siren}
        self._turns = np.zeros((int(run.scenario.end_time / _SAMPLE_TIME) + 2, len(run.scenario.vehicles)))
        self._signalled: dict[int, Vehicle] = {}

    def _foresee(self) -> None:
        """A driver signals ahead of a turn. In a live run, keys may be given new times."""
        run = self.recording
        for index, vehicle in enumerate(run.scenario.vehicles):
            if len(vehicle.keyframes) > 1 and self._signalled.get(index) is not vehicle:
                self._signalled[index] = vehicle
                turns = _coming_turns(*_way_of(run, index))
                self._turns[: len(turns), index] = turns

    def extend(self, news: News) -> None:
        self._foresee()
        entities = self.recording.entities
        lit = np.flatnonzero(self.recording.is_running & ~entities.is_balanced[: len(entities.vehicles)])
        along, across = entities.half_length[lit, None], 0.75 * entities.half_width[lit, None]
        self._lit, self._driven_until = lit, driven_until(self.recording)
        self._offsets = entities.box_offset[lit, None] + along * _CORNERS.real + 1j * across * _CORNERS.imag
        vehicles = self.recording.scenario.vehicles
        floors = np.array([vehicles[each].figures.design.ground_clearance for each in lit])
        heights = np.maximum(np.minimum(0.52 * entities.height[lit], 1.0), floors + _OVER_THE_FLOOR)
        self._height = (heights - entities.cg_height[lit])[:, None]

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        run, time, frames = self.recording, moment.time, moment.poses[self._lit]
        hit_at = self._driven_until[self._lit]
        turns = np.where(
            time < hit_at, self._turns[int(min(time, run.duration) / _SAMPLE_TIME), self._lit], 0
        )
        hazards = time > hit_at + _HAZARDS_AFTER
        blinking = (np.stack([turns > 0, turns < 0], axis=-1) | hazards[:, None]) & (
            time % _BLINK < _BLINK / 2
        )
        canvas.indicators = np.zeros((len(moment.poses), 2), bool)
        canvas.indicators[self._lit] = blinking
        dark, colours = run.scenario.light != "day", np.zeros((len(frames), 4, 4))
        colours[:, :2], colours[:, 2:] = _WHITE, _RED
        colours[:, :2, 3] = dark
        colours[:, 2:, 3] = np.where((frames.brake > 0) | (frames.speed == 0), 0.9, 0.45 * dark)[:, None]
        colours[np.tile(blinking, 2)] = _AMBER
        if canvas.dents is not None:
            colours[canvas.dents[self._lit][:, _CELLS] > 0.02] = 0
        places, heights = carried(frames[:, None], self._offsets, self._height)
        on = (colours[..., 3] > 0) & run.present_at(time)[self._lit, None]
        canvas.sprites["lamps"] = sprites(
            in_space(places, heights)[on], 0.42 if dark else 0.25, colours[on], GLOW
        )
        if self._bars:
            self._flash(canvas, moment)

    def _flash(self, canvas: Canvas, moment: Moment) -> None:
        """Each side in turn. A bar goes once the roof under it comes down."""
        there, bars, lamps = self.recording.present_at(moment.time), [], []
        side = 1 if moment.time % _BEACON < _BEACON / 2 else -1
        for index, (place, width) in self._bars.items():
            if there[index] and (canvas.roofs is None or canvas.roofs[index].max() < _LOST_AT):
                pose = moment.poses[[index]]
                axes = pose.axes[0]
                middle = in_space(pose.position, pose.z)[0] + axes @ place
                bars.append((middle, axes * (1, width, 1), (0, 0, 0)))
                lamps.append(middle + axes @ (0, 0.33 * side * width, 0.2))
        if bars:
            canvas.pieces["light_bar"] = np.array(bars, PIECE)
            canvas.sprites["beacons"] = sprites(np.array(lamps), 0.9, _BLUE, GLOW)


def _light_bar(vehicle: Vehicle) -> tuple[np.ndarray, float]:
    """Its place from the centre of gravity, on the front of the roof or a machine's tail, and its width."""
    figures, lines = vehicle.figures, vehicle.kind.lines.unloaded
    design = figures.design
    x, z = Outline(design, lines).along(lines.cabin.along[2]) - 0.45, design.height
    if design.single_track:
        x, z = design.axles[-1].x, 0.55 * design.height
    elif vehicle.kind.lines.cab:
        z *= _CAB_ROOF
    return np.array(
        [x + figures.origin.real, figures.origin.imag, z - figures.whole.centre[2]]
    ), 0.6 * design.width


def _way_of(run: Recording, vehicle: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Places, headings and curvatures up to its impact. What is yet to be run is known only from its keys."""
    if run.is_finished:
        last = int(min(run.hit_at[vehicle], run.duration) / run.dt)
        frames = run.tracks[: last + 1 : round(_SAMPLE_TIME / run.dt), vehicle]
        return frames.position, frames.heading, frames.curvature
    times = np.arange(0, run.scenario.end_time + _SAMPLE_TIME / 2, _SAMPLE_TIME)
    places = place_at(build_path(run.scenario.vehicles[vehicle].keyframes), times)
    moves = np.gradient(places)
    # A change of gear turns the way round, and the vehicle not at all.
    turns = np.r_[0, np.angle((moves[1:] * moves[:-1].conj()) ** 2) / 2]
    return places, np.cumsum(turns), turns / np.maximum(np.abs(moves), 1e-9)


def _coming_turns(places: np.ndarray, headings: np.ndarray, curvatures: np.ndarray) -> np.ndarray:
    """For each sample: 1 before a tight turn to the left, -1 to the right, or 0."""
    along = np.r_[0, np.cumsum(np.abs(np.diff(places)))]
    tight = np.r_[0, np.cumsum(np.diff(headings) * (np.abs(curvatures[1:]) > _TIGHT))]
    ahead = np.maximum(
        np.arange(len(places)) + round(_WARNING / _SAMPLE_TIME), along.searchsorted(along + _NEAR)
    )
    turn = tight[np.minimum(ahead, len(places) - 1)] - tight
    return np.sign(turn) * (np.abs(turn) > _TURNING)
