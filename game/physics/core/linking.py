"""Numba optimises each function and makes machine code of it, again in every caller, all the way up.

What only compiled code calls needs neither, since the entry point does both for all that is linked into it.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _WithoutEngine:
    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, _name: str, _environment: Any) -> None:
        """There is no machine code to point at it."""


class _LinkedOnly(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class LinkingCompiler(Compiler):
    def __init__(self, typing: Any, target: Any, _library: Any, *more: Any) -> None:
        super().__init__(typing, target, _LinkedOnly(_WithoutEngine(target.codegen()), "inner"), *more)
