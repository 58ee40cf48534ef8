"""Runs an imported scene, so that none is kept that can't run, and the notes say what it does."""

import math

from game.errors import CrashlabError
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording
from game.simulation.simulation import simulate


def trial_run(source: str, scenario: Scenario) -> Recording:
    try:
        return simulate(scenario.read_from("The scene could not run"))
    except CrashlabError as error:
        raise CrashlabError(
            f"{source}: is not imported. {error}. Check the file's units, choose a smaller model, or take "
            "fewer vehicles. Of two recordings, try the other first."
        ) from None


def crashes_of(run: Recording, vehicles: list[int]) -> list[str]:
    """Words for the first collision of each."""
    notes = []
    for index in vehicles:
        if run.hit_at[index] < math.inf and run.collisions_of(index):
            collision = run.collisions_of(index)[0]
            first, second = (run.entities.name[each] for each in collision.pair)
            notes.append(f"In the run, {first} and {second} collide at {collision.start:.2f} s.")
    return list(dict.fromkeys(notes))
