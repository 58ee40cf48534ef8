"""Turns a recording into keys along a path, which end at the impact."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
import shapely

from game.constants import GRAVITY
from game.importing.choices import Choices, Imported, takers_of
from game.importing.recorders.scene_path import FAR, KEY_EVERY, drawn_paths, surprises
from game.importing.recorders.table import Record
from game.importing.trial import crashes_of, trial_run
from game.scenario.edits.keys import keyframe, keys_of, lasting, with_keys, with_vehicle
from game.scenario.edits.parts import Ref, with_fields
from game.scenario.edits.timing import delayed
from game.scenario.scenario import Scenario
from game.scenario.vehicles.vehicle import Keyframe
from game.words import tr

STEERING_RATIO, CHARACTERISTIC_SPEED, HARDEST_TURN = 16.0, 25.0, 0.8 * GRAVITY
_USUAL_LENGTH, _RUN_ON = 5.0, 5.0  # s of a recording, and after the impact
_SPEED_TOLERANCE = 0.1  # m/s
_SIDE_BY_SIDE = 12.0  # m


def with_records(
    scenario: Scenario, source: str, records: list[Record], notes: list[str], choices: Choices
) -> Imported:
    # Another event of a vehicle that the scene has is still that vehicle.
    names = [
        next((name for name in (each.name, *each.siblings) if scenario.named(name) is not None), each.name)
        for each in records
    ]
    takers = takers_of(scenario, names, choices)
    impact = max(_USUAL_LENGTH, *(each.length for each in records))
    drawn = drawn_paths(scenario, [index for index in takers if index is not None])
    if hit_at := min((time for _, time in drawn.values() if time), default=0):
        impact = max(hit_at, *(each.length for each in records))
        scenario = delayed(scenario, impact - hit_at)
    lines, new = {}, []
    for record, index in zip(records, takers):
        times, speeds = _speeds(record, impact)
        if index is None:
            scenario, index = with_vehicle(scenario, record.name, choices.model), len(scenario.vehicles)
            path = _steered_path(scenario, index, record, times, speeds, choices)
            path -= 1j * _clearance(scenario, index, _keys(record, times, speeds, path, impact))
            new.append(index)
            notes.append(_placed(scenario.vehicles[index].id, record, path[-1], impact, choices))
        else:
            path, crashed_at = drawn[index]
            if crashed_at:
                note = tr(
                    "{name} keeps to its path, and the recording ends where it crashed, at {time:.2f} s."
                )
            else:
                note = tr(
                    "{name} keeps to its path, and the recording ends at its last key, at {time:.2f} s."
                )
            notes.append(note.format(name=scenario.vehicles[index].id, time=impact))
        keys = _keys(record, times, speeds, path, impact)
        scenario = with_fields(
            with_keys(scenario, index, keys), Ref("vehicles", index), driver=None, appears=False, leaves=False
        )
        lines[record.name] = record.series["speed"][0] + 1j * record.series["speed"][1]
    scenario = lasting(scenario, impact + _RUN_ON)
    run, meant_to_crash = trial_run(source, scenario), [index for index, (_, time) in drawn.items() if time]
    notes += surprises(run, meant_to_crash, impact)
    notes += crashes_of(run, [index for index in (*drawn, *new) if index not in meant_to_crash])
    return Imported(scenario, notes, lines)


def _clearance(scenario: Scenario, index: int, keys: list[Keyframe]) -> float:
    """How far south a new vehicle's path must lie to be clear of the others' paths."""

    def line(own: Sequence[Keyframe], south: float = 0) -> shapely.LineString:
        onward = cmath.rect(_RUN_ON * (own[-1].speed or 0), math.radians(own[-1].heading or 0))
        places = [*(key.position for key in own), own[-1].position + onward]
        return shapely.LineString([(each.real, each.imag - south) for each in places])

    others = shapely.STRtree([line(keys_of(each)) for each in scenario.vehicles[:index]])
    south = 0.0
    while len(others.query(line(keys, south), "dwithin", _SIDE_BY_SIDE / 2)):
        south += _SIDE_BY_SIDE
    return south


def _placed(name: str, record: Record, end: complex, impact: float, choices: Choices) -> str:
    speed = choices.shown.speed(float(_speeds(record, impact)[1][-1]))
    if "steering" in record.series:
        how = tr("{name} is a new vehicle, steered as recorded.")
    else:
        how = tr("{name} is a new vehicle, on a straight path.")
    if abs(end) < 1:
        where = tr("Its recording ends at the origin, at {time:g} s and {speed}.")
    else:
        where = tr("Its recording ends {distance} south of the origin, at {time:g} s and {speed}.")
    where = where.format(distance=choices.shown.length(-end.imag, 0), time=impact, speed=speed)
    return " ".join([how.format(name=name), where, tr("Drag the path to where it belongs.")])


def _speeds(record: Record, impact: float) -> tuple[np.ndarray, np.ndarray]:
    """From the start of the scene to the impact, at 0. Between two times the speed changes steadily."""
    times, speeds = record.series["speed"]
    if times[-1] < -0.01:
        slope = min((speeds[-1] - speeds[-2]) / (times[-1] - times[-2]), 0)
        pedal = record.at("brake", times[-1:])
        slope *= pedal is None or pedal[0] > 0
        stops = min(times[-1] - speeds[-1] / slope, 0) if slope else 0
        times, speeds = (
            np.r_[times, stops, 0],
            np.r_[speeds, [max(speeds[-1] + slope * (stops - times[-1]), 0)] * 2],
        )
    pedals = record.series.get("brake", (times, times))[0]
    steps = np.r_[-impact, times, pedals[pedals > times[0]], -np.arange(0, impact, KEY_EVERY)]
    steps = np.unique(steps.round(2))
    steps = np.r_[-impact, steps[steps > 0.02 - impact]]
    return steps, np.asarray(np.interp(steps, times, speeds))


def _steered_path(
    scenario: Scenario, index: int, record: Record, times: np.ndarray, speeds: np.ndarray, choices: Choices
) -> np.ndarray:
    """A steady-state bicycle model, which arrives at the origin heading east."""
    fine, figures = np.linspace(times[0], 0, 2000), scenario.vehicles[index].figures
    speed, wheel = np.interp(fine, times, speeds), record.at("steering", fine)
    angles = (
        np.zeros(len(fine)) if wheel is None else wheel / STEERING_RATIO * (1 if choices.steers_left else -1)
    )
    curvature = np.array([figures.curvature(each) for each in angles.tolist()]) / (
        1 + (speed / CHARACTERISTIC_SPEED) ** 2
    )
    tightest, strides = HARDEST_TURN / (speed**2 + 1e-6), speed * (fine[1] - fine[0]) + 1e-5
    headings = np.cumsum(np.clip(curvature, -tightest, tightest) * strides)
    ways = np.exp(1j * (headings - headings[-1]))
    path = np.cumsum(strides * ways)
    return np.r_[path[0] - FAR * ways[0], path] - path[-1]


def _keys(
    record: Record, times: np.ndarray, speeds: np.ndarray, path: np.ndarray, impact: float
) -> list[Keyframe]:
    travelled = np.r_[0, np.cumsum(np.diff(times) * (speeds[1:] + speeds[:-1]) / 2)]
    stations = np.r_[0, np.cumsum(np.abs(np.diff(path)))]
    along = stations[-1] - travelled[-1] + travelled
    places = np.interp(along, stations, path)
    ways = np.interp(along + 0.1, stations, path) - np.interp(along - 0.1, stations, path)
    brakes, throttles = record.at("brake", times), record.at("throttle", times)
    pedals = [
        {
            "brake": None if brakes is None else bool(brakes[at] > 0.99),
            "throttle": None if throttles is None else round(float(np.clip(throttles[at], 0, 1)), 2),
        }
        for at in range(len(times))
    ]
    kept = [0]
    for at in range(1, len(times) - 1):
        span, ends = slice(kept[-1], at + 2), [kept[-1], at + 1]
        off = np.abs(speeds[span] - np.interp(times[span], times[ends], speeds[ends])).max()
        late = times[at + 1] - times[kept[-1]] > KEY_EVERY + 0.01
        if off > _SPEED_TOLERANCE or late or pedals[at]["brake"] != pedals[kept[-1]]["brake"]:
            kept.append(at)
    return [
        keyframe(impact + times[at], places[at], ways[at], speeds[at], **pedals[at]) for at in [*kept, -1]
    ]
