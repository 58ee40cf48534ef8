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
        if run.hit_at[index] < math.inf:
            for pair, start in zip(pairs_in(run.collisions).tolist(), run.collisions["start"]):
                if index in pair:
                    first, second = map(run.name_of, pair)
                    notes.append(f"In the run, {first} and {second} collide at {start:.2f} s.")
                    break
    return list(dict.fromkeys(notes))
