"""Runs an imported scene, so that none is kept that can't run, and the notes say what it does."""

import math

from game.errors import CrashlabError
from game.formats.wording.names import entity_name
from game.scenario.scenario import Scenario
from game.simulation.recording import Recording
from game.simulation.simulation import simulate
from game.words import tr


def trial_run(source: str, scenario: Scenario) -> Recording:
    try:
        return simulate(scenario.read_from(tr("The scene could not run")))
    except CrashlabError as error:
        cause = tr(
            "is not imported. {problem}. Check the file's units, choose a smaller model, or take "
            "fewer vehicles. Of two recordings, try the other first."
        )
        raise CrashlabError(cause.format(problem=error), source=source) from None


def crashes_of(run: Recording, vehicles: list[int]) -> list[str]:
    """Words for the first collision of each."""
    notes = []
    for index in vehicles:
        if run.hit_at[index] < math.inf and run.collisions_of(index):
            collision = run.collisions_of(index)[0]
            first, second = (entity_name(run, each) for each in collision.pair)
            note = tr("In the run, {first} and {second} collide at {time:.2f} s.")
            if collision.second.entity == run.entities.ground:
                note = tr("In the run, {first} hits the ground at {time:.2f} s.")
            notes.append(note.format(first=first, second=second, time=collision.start))
    return list(dict.fromkeys(notes))
