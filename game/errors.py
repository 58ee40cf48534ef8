"""The errors that users are meant to see. Each carries its place and its cause as fields."""

from collections.abc import Sequence
from os import PathLike
from typing import Self

from game.words import tr

Keys = tuple[str | int, ...]  # the way into a file's objects and lists: ("vehicles", 0, "spec")


class CrashlabError(Exception):
    """Something that the user can put right. As text, each problem is a line: "source: place: cause"."""

    def __init__(
        self,
        cause: str,
        *,
        source: str | PathLike[str] = "",
        keys: Keys = (),
        line: int | None = None,
        column: int | str | None = None,
        more: Sequence["CrashlabError"] = (),
    ) -> None:
        """`source` is a file or a command's option. `more` has further problems of the same input."""
        super().__init__(cause)
        self.cause, self.source, self.more = cause, str(source), tuple(more)
        self.keys, self.line, self.column = keys, line, column

    @property
    def place(self) -> str:
        if self.line is not None and self.column is not None:
            return tr("line {line}, column {column}").format(line=self.line, column=self.column)
        if self.line is not None:
            return tr("line {line}").format(line=self.line)
        if self.column is not None:
            return tr("column {column}").format(column=self.column)
        return key_path(self.keys)

    def found_in(self, source: str | PathLike[str]) -> Self:
        """The same error, naming this file."""
        self.source = str(source)
        for each in self.more:
            each.found_in(source)
        return self

    def __str__(self) -> str:
        own = ": ".join(filter(None, (self.source, self.place, self.cause)))
        return "\n".join([own, *map(str, self.more)])


class Invalid(ValueError):
    """Raised by a check that doesn't know which file, or which part of one, it was given."""

    def __init__(self, cause: str, *keys: str | int) -> None:
        """`keys` lead from that part to the fault."""
        cause = cause.encode(errors="replace").decode()  # it may quote half a character, which pydantic can't
        super().__init__(cause)
        self.cause, self.keys = cause, keys

    def within(self, source: str | PathLike[str], *keys: str | int) -> CrashlabError:
        return CrashlabError(self.cause, source=source, keys=(*keys, *self.keys))

    def __str__(self) -> str:
        return str(self.within(""))


def key_path(keys: Keys) -> str:
    """As the user would write it: vehicles[0].spec."""
    steps = (f"[{key}]" if isinstance(key, int) else f".{key}" if at else key for at, key in enumerate(keys))
    return "".join(steps)
