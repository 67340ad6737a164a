"""Single processor instructions and raw memory, which Python has no words for."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from othello.engines.master.alignment import CACHE_LINE

from .jit import Bits, Int, Nothing, Word, instruction
from .vector import I16, I32, I64, table_row
from .wide import SET, WIDE, WORDS

# Pointers. They index like arrays, but carry no length and check nothing.
Shorts = Annotated[Any, types.CPointer(types.int16)]
Ints = Annotated[Any, types.CPointer(types.int64)]
Words = Annotated[Any, types.CPointer(types.uint64)]
Sets = Annotated[Any, types.CPointer(types.uint64 if WORDS == 1 else WIDE)]


@instruction
def count(builder: Any, squares: Bits) -> Int:
    """Count the squares in a set."""
    return builder.trunc(builder.ctpop(squares), I64)


@instruction
def first(builder: Any, squares: Bits) -> Int:
    """Return the lowest square of a set that is not empty."""
    return builder.trunc(builder.cttz(squares, cgutils.true_bit), I64)


@instruction
def rest(builder: Any, squares: Bits) -> Bits:
    """Return a set without its lowest square."""
    return builder.and_(squares, builder.sub(squares, SET(1)))


@instruction
def bit(builder: Any, square: Int) -> Bits:
    """Return the set that holds one square."""
    return builder.shl(SET(1), builder.zext(square, SET))


@instruction
def word_of(builder: Any, squares: Bits, index: Int) -> Word:
    """Return 64 squares of a set."""
    start = builder.zext(builder.mul(index, I64(64)), SET)
    return builder.trunc(builder.lshr(squares, start), I64)


@instruction
def set_at(builder: Any, address: Int) -> Bits:
    """Read a set from memory."""
    return builder.load(builder.inttoptr(address, SET.as_pointer()), align=8)


def as_words(sets: Sequence[int]) -> NDArray[np.uint64]:
    """Lay sets out as they are in memory: by set and word."""
    return np.array([[one >> 64 * word & 2**64 - 1 for word in range(WORDS)] for one in sets], "u8")


def sets_by_square(name: str, sets: Sequence[int]) -> Callable[..., Any]:
    """Define an operation that looks a square up in a table of sets."""

    def look_up(builder: Any, square: Int) -> Bits:
        row = table_row(builder, name, as_words(sets), square)
        return builder.load(builder.bitcast(row, SET.as_pointer()), align=8)

    return instruction(look_up)


@instruction
def high_product(builder: Any, left: Word, right: Word) -> Word:
    """Return the upper half of a 128-bit product."""
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
    return builder.trunc(builder.lshr(product, wide(64)), I64)


@instruction
def shorts_at(builder: Any, address: Int) -> Shorts:
    """View memory as 16-bit integers."""
    return builder.inttoptr(address, I16.as_pointer())


@instruction
def words_at(builder: Any, address: Int) -> Words:
    """View memory as unsigned 64-bit integers."""
    return builder.inttoptr(address, I64.as_pointer())


@instruction
def prefetch(builder: Any, memory: Words) -> Nothing:
    """Start bringing memory into the cache, without waiting for it."""
    shape = ir.FunctionType(ir.VoidType(), [memory.type, I32, I32, I32])
    function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    for_reading, keep_close, is_data = I32(0), I32(3), I32(1)
    builder.call(function, [memory, for_reading, keep_close, is_data])


def stack_array(pointer: Any, length: int) -> Callable[[], Any]:
    """Define an operation that gives its caller a local array, as C would: at no cost."""
    kind = pointer.__metadata__[0].dtype
    element = {types.float32: ir.FloatType(), WIDE: SET}.get(kind) or ir.IntType(kind.bitwidth)

    def allocate(builder: Any) -> Any:
        with builder.goto_entry_block():
            memory = builder.alloca(ir.ArrayType(element, length))
        memory.align = CACHE_LINE // 2
        return builder.bitcast(memory, element.as_pointer())

    allocate.__annotations__["return"] = pointer
    return instruction(allocate)
