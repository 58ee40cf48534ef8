"""Reads a user's file, up to a limit."""

from pathlib import Path

from game.errors import CrashlabError


def check_size(path: Path, limit: int) -> None:
    try:
        if path.stat().st_size > limit:
            raise CrashlabError(f"{path}: is larger than the limit of {limit // 2**20:,} MB")
    except (OSError, ValueError) as error:
        raise CrashlabError(f"{path}: can't be read: {getattr(error, 'strerror', error)}") from None
    if not path.is_file():
        raise CrashlabError(f"{path}: is not a file")


def read_bytes(path: Path, limit: int) -> bytes:
    check_size(path, limit)
    try:
        return path.read_bytes()
    except OSError as error:
        raise CrashlabError(f"{path}: can't be read: {error.strerror}") from None
