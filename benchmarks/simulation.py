"""`game.simulate` against its peers, on the same crashes for 5 s at 240 Hz."""

import numpy as np

import game
from benchmarks.highway_peer import run_highway
from benchmarks.mujoco_doll import Doll
from benchmarks.mujoco_peer import Box
from benchmarks.people import crossing
from benchmarks.pymunk_peer import run_bare, run_with_tyres
from benchmarks.rollovers import TESTS, staged
from benchmarks.scenes import car, junction_crashes, scene
from benchmarks.timing import median_ms, show
from game.simulation.recording import Recording
from game.simulation.simulation import Simulation


def report() -> None:
    game.simulate(junction_crashes(1))
    two, crowd, throng = (
        [junction_crashes(cars // 2, seed) for seed in range(1, runs + 1)]
        for cars, runs in ((2, 60), (200, 7), (2000, 3))
    )
    ours = median_ms(game.simulate, two)
    show("2 cars", ours, "ms")
    show("  against pymunk with tyres", median_ms(run_with_tyres, two) / ours, "x", 25)
    show("  against highway-env", median_ms(run_highway, two[:9]) / ours, "x", 100)
    show("  against bare pymunk", median_ms(run_bare, two) / ours, "x")
    ours = median_ms(game.simulate, crowd)
    show("200 cars", ours, "ms")
    show("  against pymunk with tyres", median_ms(run_with_tyres, crowd) / ours, "x", 50)
    show("  against bare pymunk", median_ms(run_bare, crowd) / ours, "x")
    show("2,000 cars, over the time of 200", median_ms(game.simulate, throng) / ours, "x", most=12)
    rollover()
    ragdoll()


def rollover() -> None:
    """The comparison is of the steps alone: both sides' models are built beforehand."""
    random = np.random.default_rng(1)
    scenes = [staged(test, random, duration=5) for test in TESTS * 15]
    show("a rollover", median_ms(game.simulate, scenes), "ms")
    ours = median_ms(lambda each: each.advance(each.last_step), map(Simulation, scenes))
    theirs = median_ms(Box.run, (Box(game.simulate(each)) for each in scenes))
    show("  its steps alone", ours, "ms")
    show("  against MuJoCo's bare tumbling box", theirs / ours, "x", 2)


def ragdoll() -> None:
    """Ours is the whole run with its car, and MuJoCo's is only the steps."""
    hits = np.random.default_rng(1).uniform((30, 0), (60, 1), (40, 2)).tolist()
    ours = median_ms(game.simulate, [crossing(*each).model_copy(update={"duration": 5}) for each in hits])
    show("a car and a ragdoll", ours, "ms")
    show(
        "  against MuJoCo's ragdoll alone",
        median_ms(Doll.run, (Doll(v / 3.6) for v, _ in hits)) / ours,
        "x",
        4,
    )
    wall = [{"kind": "wall", "from": [4, -5], "to": [4, 5]}]
    runs = [game.simulate(scene(car("a", speed=v / 3.6, occupants=[{}]), obstacles=wall)) for v, _ in hits]
    show("a belted driver's figures, after a crash", median_ms(Recording.summary, runs), "ms")
