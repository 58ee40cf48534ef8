"""Scenes with evidence, and the answers that several tests share."""

from functools import cache
from pathlib import Path

import game
from benchmarks.scenes import car, scene
from game.analysis.reconstruction.by_hand.workings import workings
from game.analysis.reconstruction.restaging import Restaging
from game.analysis.reconstruction.site_survey import Survey
from game.analysis.reconstruction.solver import Solver
from game.formats.storage.scenario_file import scenario_data
from game.formats.wording.units import UNITS

WALL = {"kind": "wall", "from": [22.1, -5], "to": [22.1, 5]}  # 20 m from the bumper


SLOWING = 0.8 * 9.81


SAVED = Path(__file__).parents[1] / "saved"


MOMENTUM = "Conservation of momentum"


def braking_for_the_wall():
    return scene(car("a", speed=10, brake=1), obstacles=[WALL])


def with_own_evidence(scenario, *names):
    """Each named vehicle's evidence is where it comes to rest."""
    data, found = scenario_data(scenario), game.simulate(scenario).summary()["vehicles"]
    for vehicle in (each for each in data["vehicles"] if each["id"] in names):
        vehicle["evidence"] = {
            "rest": {key: found[vehicle["id"]]["rest"][key] for key in ("x", "y", "heading")}
        }
    return game.parse(data)


def keyed(name, *keys, **more):
    return {"id": name, "keyframes": [dict(zip(("t", "x", "y", "speed"), each)) for each in keys], **more}


def solved(scenario, *unknown):
    """One thread gives the same answer with less work, and other tests have the other cores."""
    return Solver(scenario, unknown).solve(threads=1)


@cache
def textbook_solution():
    return solved(game.load(SAVED / "textbook.json"))


def worked(scenario, *unknown):
    return {each.title: each for each in workings(Survey(Restaging(scenario), unknown), UNITS["metric"])}


def textbook(pace=1.0, **more):
    data = scenario_data(game.load(SAVED / "textbook.json"))
    for key in (key for vehicle in data["vehicles"] for key in vehicle["keyframes"]):
        key["t"] /= pace
    return game.parse(data | more)
