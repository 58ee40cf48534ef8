"""`game.simulate` against pymunk, on the same crashes for 5 s at 240 Hz."""

import tracemalloc

import game
from benchmarks.pymunk_peer import run_bare, run_with_tyres
from benchmarks.scenes import junction_crashes
from benchmarks.timing import median_ms, verdict


def report() -> None:
    game.simulate(junction_crashes(1))
    print("cars  game.simulate   memory  pymunk with tyres  ratio  target      bare pymunk  ratio")
    for cars, runs, target in ((2, 60, 10), (200, 5, 20)):
        scenes = [junction_crashes(cars // 2, seed) for seed in range(1, runs + 1)]
        ours, tyres, bare = (median_ms(run, scenes) for run in (game.simulate, run_with_tyres, run_bare))
        tracemalloc.start()
        game.simulate(scenes[0])
        memory = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        print(
            f"{cars:4}{ours:12.2f} ms{memory:6.1f} MB{tyres:16.1f} ms{tyres / ours:6.1f}x"
            f"{target:4}x {verdict(tyres / ours >= target):6}{bare:11.1f} ms{bare / ours:6.1f}x"
        )
