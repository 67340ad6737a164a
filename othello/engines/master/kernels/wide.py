"""Sets of more than 64 squares, as a Numba type. LLVM has integers of any width."""

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import imputils

from . import SQUARES

WORDS = -(-SQUARES // 64)
SET = ir.IntType(64 * WORDS)
"""A set of squares, as LLVM sees it."""


class _WideType(types.Type):  # type: ignore[misc]
    pass


WIDE = _WideType(f"set{SQUARES}")


class WideSet:
    """A wide set as Python holds it: as a constant of the kernels, or an argument."""

    _numba_type_ = WIDE

    def __init__(self, squares: int) -> None:
        self.memory = squares.to_bytes(8 * WORDS, "little")


extending.register_model(_WideType)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, SET)
)


@imputils.lower_constant(_WideType)  # type: ignore[untyped-decorator]
def _constant(context: Any, builder: Any, kind: Any, value: WideSet) -> Any:
    return SET(int.from_bytes(value.memory, "little"))


@extending.unbox(_WideType)  # type: ignore[untyped-decorator]
def _argument(kind: Any, value: Any, call: Any) -> Any:
    held = call.pyapi.object_getattr_string(value, "memory")
    call.pyapi.decref(held)  # the argument keeps it alive
    memory = call.builder.bitcast(call.pyapi.bytes_as_string(held), SET.as_pointer())
    return extending.NativeValue(call.builder.load(memory, align=1))


def _define(operation: Any, operands: int, result: Any, emit: Any) -> None:
    def type_one(one: Any) -> Any:
        return result if one == WIDE else None

    def type_two(one: Any, other: Any) -> Any:
        return result if one == other == WIDE else None

    extending.type_callable(operation)(lambda context: type_one if operands == 1 else type_two)
    extending.lower_builtin(operation, *[_WideType] * operands)(
        lambda context, builder, signature, values: emit(builder, *values)
    )


for _name in ("and_", "or_", "xor", "lshift", "rshift"):
    _emit = getattr(ir.IRBuilder, {"lshift": "shl", "rshift": "lshr"}.get(_name, _name))
    _define(getattr(operator, _name), 2, WIDE, _emit)
    _define(getattr(operator, f"i{_name.rstrip('_')}"), 2, WIDE, _emit)  # as in `a |= b`
_define(operator.invert, 1, WIDE, ir.IRBuilder.not_)
_define(bool, 1, types.boolean, lambda builder, one: builder.icmp_unsigned("!=", one, SET(0)))
_define(operator.not_, 1, types.boolean, lambda b, one: b.icmp_unsigned("==", one, SET(0)))
