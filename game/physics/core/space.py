"""Vectors in space, for compiled code only. `a @ b` is the dot product, and `a * b` goes part by part.

One that is read from a record is still that record's field: `+a` copies it, and `put` writes it.
The operators are written straight into LLVM, since Numba takes a call's time to compile for each use.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from numba import types
from numba.extending import (
    intrinsic,
    lower_builtin,
    make_attribute_wrapper,
    models,
    register_model,
    type_callable,
)

_AXES = ("x", "y", "z")


class Space:
    x: float
    y: float
    z: float

    if TYPE_CHECKING:

        def __init__(self, x: float, y: float, z: float) -> None: ...
        def __add__(self, other: "Space") -> "Space": ...
        def __sub__(self, other: "Space") -> "Space": ...
        def __mul__(self, other: "Space") -> "Space": ...
        def __rmul__(self, factor: float) -> "Space": ...
        def __matmul__(self, other: "Space") -> float: ...
        def __neg__(self) -> "Space": ...
        def __pos__(self) -> "Space": ...


_SPACE = type("SpaceType", (types.Type,), {"__module__": __name__})("Space")
SpaceType = type(_SPACE)  # under this name, so that cached code can be unpickled
_EITHER = (SpaceType, types.Record)


@register_model(SpaceType)
class _Model(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [(axis, types.float64) for axis in _AXES])


for _axis in _AXES:
    make_attribute_wrapper(SpaceType, _axis, _axis)


def _kind(given: Any) -> Any:
    if given == _SPACE or (isinstance(given, types.Record) and tuple(given.fields) == _AXES):
        return Space
    return float if isinstance(given, types.Float | types.Integer) else None


def _parts(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == _SPACE:
        return [builder.extract_value(value, index) for index in range(3)]
    if isinstance(kind, types.Record):
        return [builder.load(place) for place in _places(context, builder, value)]
    return context.cast(builder, value, kind, types.float64)


def _places(context: Any, builder: Any, record: Any) -> list[Any]:
    first = builder.bitcast(record, context.get_value_type(types.float64).as_pointer())
    return [builder.gep(first, [context.get_constant(types.intp, index)]) for index in range(3)]


def _define(name: Any, takes: tuple[type, ...], gives: type, build: Callable[..., Any]) -> None:
    """`build` gets LLVM's builder and the operands, each vector as a list of three."""
    result = _SPACE if gives is Space else types.float64

    def typed(*given: Any) -> Any:
        return result if tuple(map(_kind, given)) == takes else None

    typers = (lambda a: typed(a), lambda a, b: typed(a, b), lambda a, b, c: typed(a, b, c))
    type_callable(name)(lambda _context: typers[len(takes) - 1])

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        built = build(builder, *(_parts(context, builder, *each) for each in zip(signature.args, values)))
        if gives is float:
            return built
        vector = context.get_constant_undef(_SPACE)
        for index, part in enumerate(built):
            vector = builder.insert_value(vector, part, index)
        return vector

    choices: list[tuple] = [()]
    for each in takes:
        choices = [
            (*before, kind) for before in choices for kind in (_EITHER if each is Space else [types.Number])
        ]
    for choice in choices:
        lower_builtin(name, *choice)(lower)


def _dot(b: Any, u: Any, v: Any) -> Any:
    x, y, z = map(b.fmul, u, v)
    return b.fadd(b.fadd(x, y), z)


def _cross(b: Any, u: Any, v: Any) -> Any:
    return [b.fsub(b.fmul(u[i], v[j]), b.fmul(u[j], v[i])) for i, j in ((1, 2), (2, 0), (0, 1))]


def _picking(order: str) -> Callable[..., Any]:
    return lambda b, u, v: [b.select(b.fcmp_ordered(order, p, q), p, q) for p, q in zip(u, v)]


def _sizes(b: Any, u: Any) -> Any:
    return [b.call(b.module.declare_intrinsic("llvm.fabs", [p.type]), [p]) for p in u]


def crossed(a: Space, b: Space) -> Space:
    """The cross product."""
    raise NotImplementedError


def lowest(a: Space, b: Space) -> Space:
    """Part by part."""
    raise NotImplementedError


def highest(a: Space, b: Space) -> Space:
    raise NotImplementedError


def sizes(a: Space) -> Space:
    """Each part without its sign."""
    raise NotImplementedError


_define(Space, (float, float, float), Space, lambda _b, *parts: parts)
_define(operator.pos, (Space,), Space, lambda _b, u: u)
_define(operator.neg, (Space,), Space, lambda b, u: map(b.fneg, u))
for _names, _build in (
    ((operator.add, operator.iadd), lambda b, u, v: map(b.fadd, u, v)),
    ((operator.sub, operator.isub), lambda b, u, v: map(b.fsub, u, v)),
    ((operator.mul,), lambda b, u, v: map(b.fmul, u, v)),
    ((crossed,), _cross),
    ((lowest,), _picking("<")),
    ((highest,), _picking(">")),
):
    for _name in _names:
        _define(_name, (Space, Space), Space, _build)
_define(operator.mul, (float, Space), Space, lambda b, k, u: [b.fmul(k, p) for p in u])
_define(operator.matmul, (Space, Space), float, _dot)
_define(sizes, (Space,), Space, _sizes)


def _put(_typing: Any, field: Any, value: Any) -> Any:
    def write(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        for part, place in zip(
            _parts(context, builder, value, values[1]), _places(context, builder, values[0])
        ):
            builder.store(part, place)

    return types.none(field, value), write


put: Callable[[Space, Space], None] = intrinsic(_put)
