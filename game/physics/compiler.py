"""How the physics is compiled and cached."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numba

from game.assets import cache_folder

Function = TypeVar("Function", bound=Callable[..., object])

# The step allocates nothing, so it can do without Numba's reference counting, its largest overhead.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _cache_for_these_sources() -> Path:
    """Numba misses a change to a callee in another file, so each state of the sources gets a folder."""
    here = Path(__file__).parent
    sources = b"".join(
        path.read_bytes() for path in [*sorted(here.glob("*.py")), here.parent / "constants.py"]
    )
    return cache_folder() / f"physics-{hashlib.sha256(sources).hexdigest()[:16]}"


_CACHE = _cache_for_these_sources()


def compiled(function: Function) -> Function:
    """A function that only other compiled functions call."""
    return numba.njit(function, no_cpython_wrapper=True, **_OPTIONS)


def inlined(function: Function) -> Function:
    """A compiled function that runs so often that the cost of calling it shows."""
    return numba.njit(function, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)


def entry_point(function: Function) -> Function:
    """A compiled function that Python calls. It is cached on disk with all that it calls."""
    # The setting is global, and the program that imports Crashlab may have its own use for it.
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        return numba.njit(function, cache=True, nogil=True, **_OPTIONS)
    finally:
        numba.config.CACHE_DIR = previous
