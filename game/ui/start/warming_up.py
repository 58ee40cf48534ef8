"""Calls each part of the compiled physics once, so that none is compiled while somebody waits for it."""

from game.analysis.background import finished
from game.analysis.sight_lines import Outlook
from game.scenario.file.loading import parse
from game.simulation.land import land_of
from game.simulation.simulation import simulate


def what_a_crash_needs() -> None:
    watching = {"id": "car", "start": {"x": 0, "y": 0}, "driver": {}}
    walking = {"id": "walker", "model": "pedestrian", "start": {"x": 9, "y": 9}}
    hill = {"kind": "hill", "x": 40, "y": 0}
    run = simulate(parse({"vehicles": [watching, walking], "landforms": [hill], "duration": 0.1}))
    Outlook(run, 0).at(0.0)
    run.joints(0.0)
    land_of(run.scenario).heights([0j])
    land_of(run.scenario).clear_share(0j, 1.0, 80 + 0j, 1.0)


def the_rest() -> None:
    from game.shaker.rig_file import parse_rig
    from game.shaker.run import shaken

    seated = {"id": "car", "start": {"x": 0, "y": 0, "speed": 9}, "occupants": [{}]}
    wall = {"kind": "wall", "from": [3, -3], "to": [3, 3]}
    simulate(parse({"vehicles": [seated], "obstacles": [wall], "duration": 0.3})).summary()
    finished(shaken(parse_rig({"end_time": 0.1, "signal": {"kind": "bump"}})))
