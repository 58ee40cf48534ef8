"""Writes a file whole or not at all."""

import os
import shutil
import stat
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.errors import CrashlabError
from game.words import tr


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = tr("can't be written: {reason}").format(reason=error.strerror or error)
        raise CrashlabError(cause, source=path) from None


def _draft_of(target: Path) -> Path:
    """Not by `tempfile`, which on Windows tries one name after another for ever in an unwritable folder."""
    if target.exists() and not target.stat().st_mode & stat.S_IWUSR:
        raise OSError(tr("it is read-only"))
    return target.parent / f".crashlab-{uuid.uuid4().hex[:12]}.part"


def check_writable(path: Path) -> None:
    """To fail before the long work, and not after."""
    with _writing(path):
        if path.is_dir():
            raise OSError(tr("it is a folder"))
        if path.is_file() or not path.exists():
            draft = _draft_of(Path(os.path.realpath(path)))
            draft.open("wb").close()
            draft.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on the disk."""
    target = Path(os.path.realpath(path))  # a link keeps pointing at the file
    with _writing(path):
        if path.exists() and not path.is_file():  # a device or a pipe, which must not be replaced
            with path.open("wb") as file:
                yield file
            return
        draft = _draft_of(target)
        try:
            with draft.open("wb") as file:
                with suppress(OSError):
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def made_elsewhere(path: Path) -> Iterator[Path]:
    """For a program that wants a file name: what it makes there takes the place of `path`.

    The name is in a scratch folder, so a kill leaves nothing half made among the user's files.
    """
    check_writable(path)
    with (
        _writing(path),
        tempfile.TemporaryDirectory(prefix="crashlab-", ignore_cleanup_errors=True) as folder,
    ):
        scratch = Path(folder, "made" + path.suffix.lower())
        yield scratch
        with scratch.open("rb") as made, replacing(path) as file:
            shutil.copyfileobj(made, file)
