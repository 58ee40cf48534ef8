"""Gives an array of the physics' records named columns, which mypy can check. Nothing is copied."""

from typing import Any, Self

import numpy as np


class Table:
    def __init__(self, rows: np.ndarray) -> None:
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: Any) -> Self:
        return type(self)(picked(self._rows, index))

    @property
    def shape(self) -> tuple[int, ...]:
        return self._rows.shape

    def column(self, path: tuple[str, ...]) -> np.ndarray:
        return field_of(self._rows, path)


class Column:
    def __init__(self, *path: str) -> None:
        self._path = path

    def __set_name__(self, _owner: type, name: str) -> None:
        self._name = name

    def __get__(self, table: Any, _owner: type) -> np.ndarray:
        vars(table)[self._name] = found = table.column(self._path)  # so that it is looked up only once
        return found


def picked(rows: np.ndarray, index: Any) -> np.ndarray:
    """An array of places makes a copy. That goes as bytes, because NumPy copies records a field at a time."""
    if np.ndarray in map(type, index if isinstance(index, tuple) else (index,)):
        return rows.view((np.void, rows.itemsize))[index].view(rows.dtype)
    return rows[index]


def field_of(rows: np.ndarray, path: tuple[str, ...]) -> np.ndarray:
    for name in path:
        rows = rows[name]
    return rows
