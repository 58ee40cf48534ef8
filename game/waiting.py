"""How a long simulation, however deep in a call, lets whoever waits for it show progress and cancel it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple


class Watcher(NamedTuple):
    simulating: Callable[[float], None]  # gets the share that is done, and may raise CrashlabError
    compiling: Callable[[], None] = lambda: None


# Other threads see neither: their work has its own progress.
WATCHER: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
MAY_CANCEL = ContextVar("may_cancel", default=False)  # whether anything would catch that error


@contextmanager
def setting(variable: ContextVar, value: Any) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
