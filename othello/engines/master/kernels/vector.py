"""Operators for LLVM vectors, so that vector code reads like ordinary arithmetic.

Nothing here computes: each operator writes one instruction. LLVM then picks AVX2, NEON
or plain registers for the processor at hand, which is why one version serves them all.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numpy.typing import NDArray

from othello.engines.master.alignment import CACHE_LINE

from . import SIDE

I8, I16, I32, I64 = map(ir.IntType, (8, 16, 32, 64))


def table_row(builder: Any, name: str, table: NDArray[Any], row: Any) -> Any:
    """Build a table into the code, and return the address of one of its rows."""
    name = f"{name}_{SIDE}"  # all grids' code is linked together
    if name not in builder.module.globals:
        content = cgutils.make_bytearray(table.tobytes())
        cgutils.global_constant(builder.module, name, content, "linkonce_odr").align = CACHE_LINE
    return builder.gep(
        builder.module.globals[name], [I64(0), builder.mul(row, I64(table[0].nbytes))]
    )


class Vector:
    """Several integers, called lanes, that each instruction works on at once."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder = builder
        self.value = value

    @classmethod
    def repeat(cls, builder: Any, scalar: Any, lanes: int) -> "Vector":
        """Put the same value in every lane."""
        blank = ir.Constant(ir.VectorType(scalar.type, lanes), None)
        first = builder.insert_element(blank, scalar, I32(0))
        from_first = ir.Constant(ir.VectorType(I32, lanes), None)
        return cls(builder, builder.shuffle_vector(first, blank, from_first))

    @classmethod
    def load(cls, builder: Any, pointer: Any, kind: Any) -> "Vector":
        """Read a vector from memory."""
        return cls(builder, builder.load(builder.bitcast(pointer, kind.as_pointer()), align=2))

    @classmethod
    def look_up(cls, builder: Any, name: str, table: NDArray[Any], row: Any) -> "Vector":
        """Read one row of a table that is built into the code."""
        kind = ir.VectorType(ir.IntType(8 * table.itemsize), table.shape[1])
        return cls.load(builder, table_row(builder, name, table, row), kind)

    @classmethod
    def total(cls, vectors: Iterable["Vector"]) -> "Vector":
        """Add vectors up, lane by lane."""
        return reduce(cls.__add__, vectors)

    def store(self, pointer: Any) -> None:
        """Write the vector to memory."""
        target = self.builder.bitcast(pointer, self.value.type.as_pointer())
        self.builder.store(self.value, target, align=2)

    def mask(self, comparison: str, other: "Operand") -> "Vector":
        """Set every bit of the lanes in which the signed comparison holds, and zero the others."""
        holds = self.builder.icmp_signed(comparison, self.value, self._lanes(other))
        return Vector(self.builder, self.builder.sext(holds, self.value.type))

    def widen(self, lane: Any) -> "Vector":
        """Give each signed integer the room of a `lane`."""
        kind = ir.VectorType(lane, self.value.type.count)
        return Vector(self.builder, self.builder.sext(self.value, kind))

    def narrow(self, lane: Any) -> "Vector":
        """Keep as much of each integer as fits a `lane`."""
        kind = ir.VectorType(lane, self.value.type.count)
        return Vector(self.builder, self.builder.trunc(self.value, kind))

    def add_capped(self, other: "Vector") -> "Vector":
        """Add signed lanes, stopping at the largest and the smallest number that they hold."""
        return Vector(self.builder, self._call("sadd.sat", self.value.type, other.value))

    def reduce(self, operation: str) -> Any:
        """Combine the lanes into one number, by "add", "and" or "or"."""
        return self._call(f"vector.reduce.{operation}", self.value.type.element)

    def __and__(self, other: "Operand") -> "Vector":
        return self._apply(self.builder.and_, other)

    def __or__(self, other: "Operand") -> "Vector":
        return self._apply(self.builder.or_, other)

    def __add__(self, other: "Operand") -> "Vector":
        return self._apply(self.builder.add, other)

    def __sub__(self, other: "Operand") -> "Vector":
        return self._apply(self.builder.sub, other)

    def __mul__(self, other: "Operand") -> "Vector":
        return self._apply(self.builder.mul, other)

    def __lshift__(self, other: "Operand") -> "Vector":
        return self._apply(self.builder.shl, other)

    def __rshift__(self, other: "Operand") -> "Vector":
        return self._apply(self.builder.lshr, other)

    def __xor__(self, other: "Operand") -> "Vector":
        return self._apply(self.builder.xor, other)

    def __invert__(self) -> "Vector":
        return self ^ -1

    def __neg__(self) -> "Vector":
        return Vector(self.builder, self.builder.sub(self._lanes(0), self.value))

    def _apply(self, operation: Any, other: "Operand") -> "Vector":
        return Vector(self.builder, operation(self.value, self._lanes(other)))

    def _lanes(self, operand: "Operand") -> Any:
        if isinstance(operand, Vector):
            return operand.value
        kind = self.value.type
        return ir.Constant(kind, [operand] * kind.count if isinstance(operand, int) else operand)

    def _call(self, intrinsic: str, result: Any, *others: Any) -> Any:
        kind, arguments = self.value.type, [self.value, *others]
        name = f"llvm.{intrinsic}.v{kind.count}{kind.element}"
        shape = ir.FunctionType(result, [kind] * len(arguments))
        function = cgutils.get_or_insert_function(self.builder.module, shape, name)
        return self.builder.call(function, arguments)


Operand = Vector | int | Sequence[int]
