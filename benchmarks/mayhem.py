"""Random crashes of mixed road users, checked for NaN, tunnelling and energy gain.

`python -m benchmarks.mayhem COUNT` runs that many; the tests run the first few hundred.
"""

import cmath
import math
import sys
from collections.abc import Iterator
from itertools import permutations

import numpy as np

import game
from benchmarks.scenes import car, scene
from game.scenario.scenario import Scenario
from game.scenario.vehicles.models import MODELS
from game.simulation.record.poses import Poses
from game.simulation.recording import Recording

_FENCE = 35.0  # m from the middle to a wall or a rail that nothing may pass
_CORE = 0.5  # of a body's length and width
_HEAVY = {"cargo": [{"mass": 29_000, "x": -1.5, "z": 1.5, "size": [6, 2.2, 1]}]}


def random_crash(seed: int) -> Scenario:
    """Two to four road users aimed at one place at up to 130 km/h, sometimes with something solid there."""
    random = np.random.default_rng(seed)
    count, vehicles = int(random.integers(2, 5)), []
    for index in range(count):
        name = str(random.choice(list(MODELS)))
        pace, bearing = MODELS[name].own_pace, (index + random.uniform(-0.25, 0.25)) * math.tau / count
        speed = random.uniform(0, 2.5 * pace) if pace else random.uniform(8, 36)
        start = cmath.rect(0.7 * speed + 0.4 * MODELS[name].body.length, bearing) + complex(
            *random.normal(0, 0.5, 2)
        )
        more: dict = {"after_impact": {"brake": float(random.integers(2))}, "aero": {}}
        if name == "truck" and random.random() < 0.5:
            more["load"] = _HEAVY
        vehicles.append(
            car(str(index), start.real, start.imag, math.degrees(bearing) + 180, speed, model=name, **more)
        )
    x, y = random.normal(0, 2, 2).tolist()
    fence = {
        "kind": str(random.choice(["wall", "rail"])),
        "from": [_FENCE, -300],
        "to": [_FENCE, 300],
    }
    solids = [[], [], [{"kind": "pole", "x": x, "y": y}], [{"kind": "tree", "x": x, "y": y}]]
    return scene(*vehicles, duration=4, obstacles=[fence, *solids[random.integers(4)]])


def faults(run: Recording) -> Iterator[str]:
    entities, movers = run.entities, len(run.entities.movers)
    if not np.isfinite(run.raw.frames.view(np.float32)).all():
        yield "NaN"
        return
    # A seated rider moves as the machine does.
    apart = np.ones(run.mover_tracks.shape, bool)
    for rider in entities.riders:
        apart[:, rider] = run.times >= entities.fell_at[rider] - 1e-9
    carrier = np.where(apart, entities.movers, entities.owner[:movers])
    tracks = run.mover_tracks[np.arange(len(apart))[:, None], carrier]
    energy = entities.mass[:movers] * np.abs(tracks.velocity.astype(complex)) ** 2
    energy = (energy + entities.yaw_inertia[:movers] * tracks.yaw_rate**2.0).sum(axis=1)
    if energy.max() > energy[0] * (1 + 1e-5):
        yield "energy gain"
    if (account := run.summary()["energy"]) and abs(
        account["before"]
        + account["received"]
        - sum(account[name] for name in ("motion", "crush", "tyres", "air"))
    ) > 0.01 * account["before"] + 0.1:
        yield "the energy account does not close"
    yield from _tunnels(run, tracks, apart)


def _tunnels(run: Recording, tracks: Poses, apart: np.ndarray) -> Iterator[str]:
    entities, places = run.entities, tracks.position
    posts = [each for each in entities.obstacles if entities.kind[each] in ("pole", "tree")]
    on_fence = (
        each.second for each in run.collisions if entities.kind[each.second.entity] in ("wall", "rail")
    )
    bent = max((each.crush for each in on_fence), default=0)
    for mover in entities.movers:
        if tracks.x[-1, mover] - entities.reach[mover] > _FENCE + bent:
            yield f"{entities.name[mover]} through the fence"
    points: list[tuple] = [(index, places[:, index], apart[:, index]) for index in entities.movers]
    points += [(index, run.pose(index, 0).position, True) for index in posts]
    for (owner, _, there), (other, point, also) in permutations(points, 2):
        if not entities.has_tyres[owner] or entities.rider[owner] == other:
            continue
        local = (point - places[:, owner]) / tracks[:, owner].direction - entities.box_offset[owner]
        size = entities.half_length[owner], entities.half_width[owner]
        if _passes_through(np.where(there & also, local, np.nan), *size):
            yield f"{entities.name[other]} through {entities.name[owner]}"


def _passes_through(track: np.ndarray, half_length: float, half_width: float) -> bool:
    """Whether a point goes into a body, through its core, and out of the face that it was heading for."""
    shares = np.stack([track.real / half_length, track.imag / half_width], axis=-1)
    reach = np.abs(shares).max(axis=-1)
    outside = np.flatnonzero(~(reach < 1))
    for gap in np.flatnonzero(np.diff(outside) > 1):
        enters, leaves = outside[gap], outside[gap + 1]
        way = track[enters + 1] - track[enters]
        axis = int(abs(way.imag) > abs(way.real))
        if shares[enters, axis] * shares[leaves, axis] <= -1 and reach[enters:leaves].min() < _CORE:
            return True
    return False


def crashes(count: int) -> Iterator[tuple[int, Recording]]:
    """The first `count` seeds that start apart and end in a collision."""
    seed = 0
    while count:
        seed += 1
        try:
            run = game.simulate(random_crash(seed))
        except game.CrashlabError:
            continue
        if run.collisions:
            count -= 1
            yield seed, run


if __name__ == "__main__":
    wanted = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    found = [f"seed {seed}: {fault}" for seed, run in crashes(wanted) for fault in faults(run)]
    print("\n".join([*found, f"{len(found)} faults in {wanted:,} crashes"]))
