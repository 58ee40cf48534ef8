"""Crashlab, an accident re-creator. From Python: `game.simulate(game.load(path)).summary()`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from game.errors import CrashlabError

if TYPE_CHECKING:
    from game.scenario.file.loading import load, parse
    from game.simulation.simulation import simulate

__all__ = ["CrashlabError", "load", "parse", "simulate"]

# Imported on first use, so that `--help` and `list` don't wait for Numba.
_HOMES = {
    "load": "game.scenario.file.loading",
    "parse": "game.scenario.file.loading",
    "simulate": "game.simulation.simulation",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name]), name)
    return globals()[name]
