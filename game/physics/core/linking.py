"""Numba optimises each function and makes machine code of it, again in every caller, all the way up.

What only compiled code calls needs neither, since the entry point does both for all that is linked into it.
"""

from typing import Any

from llvmlite.binding import Linkage, parse_assembly
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

# They look for closures, `with`, whole-array sums and the like, which the physics has none of.
_IDLE_PASSES = {
    "with_lifting",
    "inline_closure_likes",
    "rewrite_semantic_constants",
    "dead_branch_prune",
    "Rewrite dynamic raises",
    "make_function_op_code_to_jit_function",
    "inline_inlinables",
    "find_literally",
    "literal_unroll",
    "LiteralPropagation",
    "inline_overloads",
    "nopython_rewrites",
}
_OURS = "_ZN4game"  # how the names of this package's functions begin


class _WithoutEngine:
    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, _name: str, _environment: Any) -> None:
        """There is no machine code to point at it."""


class _Library(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """Numba would build a pass manager for each function that is only declared, too."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)


class _LinkedOnly(_Library):
    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class _OutOfLine(_LinkedOnly):
    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if function.blocks and function.name.startswith(_OURS):
                function.attributes.add("noinline")
        super().add_ir_module(module)


class _Whole(_Library):
    _linking_libraries: list[Any]

    def finalize(self) -> None:
        """Each function is linked once. Numba's own come last, or they would be dropped as unused."""
        self._own = {each.name for each in self._final_module.functions if not each.is_declaration}
        found = list(dict.fromkeys(self._linking_libraries))
        for library in found:
            if isinstance(library, _LinkedOnly):
                found += [each for each in dict.fromkeys(library._linking_libraries) if each not in found]
        self._linking_libraries = sorted(found, key=lambda each: not isinstance(each, _LinkedOnly))
        super().finalize()

    def _optimize_final_module(self) -> None:
        """LLVM takes nothing for granted about a function that another module might replace."""
        for function in self._final_module.functions:
            if function.name.startswith(_OURS) and not (
                function.is_declaration or function.name in self._own
            ):
                function.linkage = Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)

    def _get_module_for_linking(self) -> Any:
        """It is read back at every start, and all that Numba needs of it is the names."""
        return parse_assembly("".join(f'define void @"{each}"() {{ ret void }}\n' for each in self._own))


class EntryCompiler(Compiler):
    def __init__(self, typing: Any, target: Any, _library: Any, *more: Any) -> None:
        library = _Whole(target.codegen(), "entry")
        library.enable_object_caching()
        super().__init__(typing, target, library, *more)


class LinkingCompiler(Compiler):
    library_class: type[_LinkedOnly] = _LinkedOnly

    def __init__(self, typing: Any, target: Any, _library: Any, *more: Any) -> None:
        super().__init__(typing, target, self.library_class(_WithoutEngine(target.codegen()), "inner"), *more)

    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in _IDLE_PASSES]
        pipeline.finalize()
        return [pipeline]


class OutOfLineCompiler(LinkingCompiler):
    library_class = _OutOfLine
