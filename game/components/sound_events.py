"""What sounds in a run, when, how loudly and from where."""

from typing import NamedTuple

import numpy as np

from game.scenario.obstacle import OBSTACLES
from game.scenario.roads.surface import GROUNDS
from game.simulation.record.poses import Poses
from game.simulation.recording import Recording
from game.simulation.results.reactions import horns

_GEAR_TOPS = np.array([0.0, 7.0, 13.0, 20.0, 29.0, 55.0, 220.0])  # m/s
_LOUDEST_CLOSING = 22.0  # m/s
_SLIDING = {"squeal": ("asphalt",), "crunch": ("gravel", "grass", "snow"), "hiss": ("wet", "water", "ice")}


class Loops(NamedTuple):
    """One looping sound, played by many voices. Arrays are by control time and voice."""

    name: str
    gain: np.ndarray
    pitch: np.ndarray
    places: np.ndarray | None  # None for what is all round


class Bang(NamedTuple):
    name: str
    time: float
    gain: float
    place: complex


def loops_of(run: Recording, stride: int) -> list[Loops]:
    frames, times = run.tracks[::stride], run.times[::stride]
    places, slip = frames.position, np.minimum(frames.slip.mean(axis=-1) / 6, 1)
    loops = [_engines(run, frames, times, places), _scraping(run, stride, len(times))]
    for name, grounds in _SLIDING.items():
        if (on_it := np.isin(frames.surface, [GROUNDS.index(each) for each in grounds])).any():
            loops.append(Loops(name, 0.26 * np.sqrt(slip) * on_it, 0.82 + 0.25 * slip, places))
    if run.scenario.weather == "rain":
        loops.append(Loops("rain", np.full((len(times), 1), 0.2), np.ones((len(times), 1)), None))
    return loops


def _engines(run: Recording, frames: Poses, times: np.ndarray, places: np.ndarray) -> Loops:
    speed, vehicles = frames.speed, run.scenario.vehicles
    gear = np.clip(np.searchsorted(_GEAR_TOPS, speed), 1, len(_GEAR_TOPS) - 1)
    stalling = np.clip(1 - (times[:, None] - run.hit_at) / 0.5, 0, 1)
    there = run.present_at(times)[:, : len(vehicles)]
    running = (
        stalling * there * ((run.moved_at >= 0) & np.array([each.kind.has_engine for each in vehicles], bool))
    )
    gain = running * (0.07 + 0.13 * np.minimum(speed / 25, 1)) / max(1.0, np.sqrt(speed.shape[1] / 3))
    for index, keys in enumerate(each.keyframes for each in vehicles):
        if any(key.throttle for key in keys):
            gain[:, index] *= 1 + np.interp(
                times, [key.t for key in keys], [key.throttle or 0 for key in keys]
            )
    voices = np.array([each.kind.engine_pitch for each in vehicles])
    return Loops(
        "engine", gain, voices * (0.7 + 1.3 * speed / _GEAR_TOPS[gear]) * (0.5 + 0.5 * stalling), places
    )


def _scraping(run: Recording, stride: int, count: int) -> Loops:
    touches, sliding, places = run.touches, np.zeros((count, 1)), np.zeros((count, 1), complex)
    metal = ~run.hits_a_person[touches.collision]
    sample = np.minimum(-(-touches.step // stride) + 1, count - 1)
    np.maximum.at(sliding[:, 0], sample, np.minimum(np.abs(touches.slide) / 8, 1) * metal)
    if len(touches):
        places[:, 0] = np.interp(np.arange(count), sample, touches.point)
    return Loops("scrape", 0.5 * sliding, 0.8 + 0.4 * sliding, places)


def bangs_of(run: Recording) -> list[Bang]:
    """A thud for every collision. Metal, glass and what was hit join in as it gets harder."""
    hardest, bangs = (
        np.zeros(len(run.collisions)),
        [Bang("horn", time, 0.1, place) for time, place in horns(run)],
    )
    np.maximum.at(hardest, run.touches.collision, run.touches.closing_speed)
    for collision, closing, person in zip(run.collisions, hardest.tolist(), run.hits_a_person.tolist()):
        severity, struck = min(closing / _LOUDEST_CLOSING, 1.5), collision.second.entity
        layers = {"thud": 0.08 + 0.9 * severity**0.7}
        if not person:
            layers |= {"crash": 1.3 * (severity - 0.1), "glass": 0.9 * (severity - 0.25)}
            if not run.entities.moves[struck]:
                layers[OBSTACLES[run.entities.kind[struck]].sound] = 0.8 * severity**0.7
        when, place = collision.start, collision.point
        bangs += [Bang(name, when, gain, place) for name, gain in layers.items() if gain > 0]
    return bangs
