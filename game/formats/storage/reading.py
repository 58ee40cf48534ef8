"""Reads a user's file, up to a limit."""

from pathlib import Path

from game.errors import CrashlabError
from game.words import tr


def check_size(path: Path, limit: int) -> None:
    try:
        if path.stat().st_size > limit:
            cause = tr("is larger than the limit of {size:,} MB").format(size=limit // 2**20)
            raise CrashlabError(cause, source=path)
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from None
    if not path.is_file():
        raise CrashlabError(tr("is not a file"), source=path)


def read_bytes(path: Path, limit: int) -> bytes:
    check_size(path, limit)
    try:
        return path.read_bytes()
    except OSError as error:
        raise _unreadable(path, error) from None


def _unreadable(path: Path, error: Exception) -> CrashlabError:
    reason = getattr(error, "strerror", error)
    return CrashlabError(tr("can't be read: {reason}").format(reason=reason), source=path)
