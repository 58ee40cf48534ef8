"""What a run gives back. Everything that shows or measures a crash reads this."""

from typing import Any

import numpy as np

from game.simulation.record.run_data import RunData
from game.simulation.results.summary import summarise


class Recording(RunData):
    @property
    def frames(self) -> np.ndarray:
        """For users' programs: a NumPy record for each step and vehicle. Crashlab itself reads `tracks`."""
        return self.raw.frames[:, : len(self.scenario.vehicles)]

    def summary(self) -> dict[str, Any]:
        """The collisions and each vehicle's figures, as `crashlab run --json` prints them."""
        return summarise(self)
