"""Breaks lines of the physics one at a time, and lists the breaks that its tests let pass.

`python -m benchmarks.mutants COUNT SEED [NUMBER ...]` draws that many lines, and tries all or those numbered.
Every break is compiled into one copy of the project behind a switch, so the physics compiles only once.
"""

import ast
import copy
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_ROOT = Path(__file__).parents[1]
_TESTS = ("tests/physics", "tests/simulation", "tests/scenario/test_keyframes.py")
_LEFT_WHOLE = ("cache", "rig_step")  # the shaker has tests of its own
_PATIENCE = 2  # times as long as the unbroken run, which compiles too; a break may make a loop endless
_SWAPS: dict[type, type] = {ast.Add: ast.Sub, ast.Sub: ast.Add}
_OPPOSITES: dict[type, type] = {ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Gt: ast.LtE, ast.GtE: ast.Lt}
_SWITCH = """
import ctypes, os
from llvmlite import binding, ir
from numba import types
from numba.extending import intrinsic

_chosen = ctypes.c_int64(int(os.environ["MUTANT"]))
binding.add_symbol("chosen_mutant", ctypes.addressof(_chosen))

@intrinsic
def _load(_context):
    def load(_context, builder, _signature, _arguments):
        known = builder.module.globals.get("chosen_mutant")
        return builder.load(known or ir.GlobalVariable(builder.module, ir.IntType(64), "chosen_mutant"))
    return types.int64(), load

from numba.extending import overload
def mutant():
    return _chosen.value

overload(mutant, jit_options={"_nrt": False})(lambda: lambda: _load())
"""


class Break(NamedTuple):
    file: Path
    line: int
    node: ast.AST
    broken: ast.expr | None  # None leaves a statement out

    def __str__(self) -> str:
        change = f"becomes {ast.unparse(self.broken)}" if self.broken else "is left out"
        return f"{self.file.relative_to(_ROOT)}:{self.line}: {ast.unparse(self.node)} {change}"


def _broken(node: ast.expr) -> ast.expr | None:
    changed = copy.deepcopy(node)
    match changed:
        case ast.BinOp(op=op) if type(op) in _SWAPS:
            changed.op = _SWAPS[type(op)]()
        case ast.BinOp(op=ast.Mult() | ast.Div()):
            return ast.BinOp(ast.Constant(2), ast.Mult(), changed)
        case ast.Compare(ops=[op]) if type(op) in _OPPOSITES:
            changed.ops = [_OPPOSITES[type(op)]()]
        case _:
            return None
    return changed


def _breaks(file: Path, tree: ast.Module) -> Iterator[Break]:
    for function in tree.body:
        if not (isinstance(function, ast.FunctionDef) and function.decorator_list):
            continue
        for node in ast.walk(function):
            is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
            if isinstance(node, ast.stmt) and (is_call or isinstance(node, ast.AugAssign)):
                yield Break(file, node.lineno, node, None)
            elif isinstance(node, ast.expr) and (broken := _broken(node)):
                yield Break(file, node.lineno, node, broken)


class _Switches(ast.NodeTransformer):
    def __init__(self, breaks: list[Break]) -> None:
        self._numbered = {each.node: (number, each.broken) for number, each in enumerate(breaks, 1)}

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if node not in self._numbered:
            return node
        number, broken = self._numbered[node]
        is_whole = ast.parse(f"mutant() != {number}", mode="eval").body
        if isinstance(node, ast.expr) and broken:
            return ast.IfExp(is_whole, node, broken)
        assert isinstance(node, ast.stmt)
        return ast.If(is_whole, [node], [])


def _drawn(trees: dict[Path, ast.Module], count: int, seed: int) -> list[Break]:
    by_line: dict[tuple[Path, int], list[Break]] = {}
    for file, tree in trees.items():
        for each in _breaks(file, tree):
            by_line.setdefault((file, each.line), []).append(each)
    chance = random.Random(seed)
    return [chance.choice(by_line[line]) for line in chance.sample(sorted(by_line), count)]


def _tested(folder: Path, number: int, patience: float | None) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "pytest", "-x", "-q", "-n0", "--tb=line", *_TESTS]
    settings = os.environ | {"MUTANT": str(number)}
    return subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True, timeout=patience)


def _passes(folder: Path, number: int, patience: float) -> bool:
    try:
        return _tested(folder, number, patience).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def main(count: int = 50, seed: int = 0, *only: int) -> None:
    files = (each for each in sorted((_ROOT / "game/physics").rglob("*.py")) if each.stem not in _LEFT_WHOLE)
    trees = {file: ast.parse(file.read_text(encoding="utf-8")) for file in files}
    breaks = _drawn(trees, count, seed)
    names = list(map(str, breaks))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "project"
        shutil.copytree(_ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        (folder / "game/physics/switch.py").write_text(_SWITCH)
        for file in {each.file for each in breaks}:
            source = ast.unparse(_Switches(breaks).visit(trees[file]))
            target = folder / file.relative_to(_ROOT)
            target.write_text(f"from game.physics.switch import mutant\n{source}", encoding="utf-8")
        begun = time.monotonic()
        if (whole := _tested(folder, 0, None)).returncode:
            sys.exit(f"the tests fail with nothing broken:\n{whole.stdout[-2000:]}")
        missed, patience = 0, _PATIENCE * (time.monotonic() - begun)
        for number in only or range(1, count + 1):
            passes = _passes(folder, number, patience)
            missed += passes
            print(number, "MISSED" if passes else "caught", names[number - 1], flush=True)
    print(f"the tests missed {missed} of {len(only) or count} breaks")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
