"""Says on a terminal why a command is taking its time."""

import sys
import time
from functools import cache

from game.waiting import Watcher
from game.words import tr

_PATIENCE = 1.0  # s


def terminal_watcher() -> Watcher | None:
    due = time.perf_counter() + _PATIENCE

    def simulating(share: float) -> None:
        if time.perf_counter() > due:
            line = tr("{task}: {progress:.0%}").format(task=tr("Simulating"), progress=share)
            print(f"{line if share < 1 else '':40}", end="\r", file=sys.stderr)

    @cache
    def compiling() -> None:
        print(tr("Compiling the physics for this computer. This happens only once."), file=sys.stderr)

    return Watcher(simulating, compiling) if sys.stderr and sys.stderr.isatty() else None
