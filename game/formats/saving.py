"""Writes a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.errors import CrashlabError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on the disk."""
    target = Path(os.path.realpath(path))  # a link keeps pointing at the file
    draft = target.parent / f".crashlab-{os.getpid()}.part"
    try:
        if path.exists() and not path.is_file():  # a device or a pipe, which must not be replaced
            with path.open("wb") as file:
                yield file
            return
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise CrashlabError(f"{path}: can't be written: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
