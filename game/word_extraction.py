"""Finds the marked messages in Python code, for Babel. Before Python 3.12 its own finder skips f-strings."""

import ast
from collections.abc import Iterator
from typing import Any, BinaryIO

_MESSAGES = {"tr": 1, "tr_later": 1, "tr_count": 2}  # how many of its first arguments each translates


def extract(file: BinaryIO, *_: Any, **_options: Any) -> Iterator[tuple[int, str, list[Any], list[str]]]:
    """The line, gettext's name for the call, its messages, and no comments."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _MESSAGES:
            arguments = node.args[: _MESSAGES[node.func.id]]
            messages = [each.value for each in arguments if isinstance(each, ast.Constant)]
            if len(messages) == len(arguments):  # a constant is found where it is defined
                yield node.lineno, "gettext" if len(messages) == 1 else "ngettext", messages, []
