"""Keeps compiled code on disk. A cache that is damaged or can't be written costs only a compilation."""

import gc
import hashlib
import pickle
import platform
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from pathlib import Path
from threading import Lock
from typing import Any

import numba
from numba.core import itanium_mangler, serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock

from game.assets import COMPILED, cache_folder
from game.waiting import WATCHER

ENTRY_POINTS: dict[str, bool] = {}  # that have been imported, and whether this process compiled each
_COMPILING = Lock()
_PHYSICS = Path(__file__).parents[1]


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


@cache
def _folder_name(processor: tuple[str, ...]) -> str:
    """Numba's own cache misses a change to a callee in another file, and must be writable to be read."""
    sources = (*sorted(_PHYSICS.rglob("*.py")), _PHYSICS.parent / "constants.py")
    system = sys.platform, platform.machine(), sys.version_info[:2], numba.__version__, processor
    return f"physics-{_digest(repr(system).encode(), *(each.read_bytes() for each in sources))}"


class _Store:
    """Stands in for Numba's cache. A file is named by its hash, or code with a flipped bit would be run."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        ENTRY_POINTS[self._name] = False

    def _within(self, root: Path, context: Any) -> Path:
        return root / _folder_name(context.codegen().magic_tuple()[1:]) / self._name

    def load_overload(self, types: tuple, context: Any) -> Any:
        for root in (COMPILED, cache_folder()):
            with suppress(OSError):
                for path in sorted(self._within(root, context).glob("*.code")):
                    if _digest(content := path.read_bytes()) == path.stem:
                        own_types, parts = pickle.loads(content)
                        if own_types == types:
                            return CompileResult._rebuild(context, *parts)
        if watcher := WATCHER.get():
            watcher.compiling()
        return None

    def save_overload(self, types: tuple, result: Any) -> None:
        ENTRY_POINTS[self._name] = True
        content = serialize.dumps((types, result._reduce()))
        folder = self._within(cache_folder(), result.target_context)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            (part := folder / f"{uuid.uuid4().hex}.part").write_bytes(content)
            part.replace(folder / f"{_digest(content)}.code")


def has_compiled() -> bool:
    return any(ENTRY_POINTS.values())


def cached(function: Callable[..., Any], **options: Any) -> Any:
    dispatcher = numba.njit(function, **options)
    dispatcher._cache = _Store(function)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        if not dispatcher.overloads:
            with _collecting_seldom(), _remembering_types():
                dispatcher.compile(tuple(map(numba.typeof, arguments)))
        return dispatcher(*arguments)

    return call


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """The compiler makes millions of objects, and searching them for garbage takes a second."""
    with _COMPILING:
        usual = gc.get_threshold()
        gc.set_threshold(100_000)
        try:
            yield
        finally:
            gc.set_threshold(*usual)


@contextmanager
def _remembering_types() -> Iterator[None]:
    """Numba searches all its templates at each `a + b`, and spells out a whole record at each mention."""
    builtin, record = numba.types.BaseFunction, numba.types.Record
    with global_compiler_lock:
        search, spell, escape = builtin.get_call_type, record.__repr__, itanium_mangler._escape_string
        known = cache(lambda function, context, given: search(function, context, given, {}))
        builtin.get_call_type = lambda function, context, given, named: (
            search(function, context, given, named) if named else known(function, context, tuple(given))
        )
        record.__repr__, itanium_mangler._escape_string = cache(spell), cache(escape)
        try:
            yield
        finally:
            builtin.get_call_type, record.__repr__, itanium_mangler._escape_string = search, spell, escape
