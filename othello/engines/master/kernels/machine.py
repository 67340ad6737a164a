"""Single processor instructions and raw memory, which Python has no words for."""

from collections.abc import Callable
from typing import Annotated, Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from othello.engines.master.alignment import CACHE_LINE
from othello.engines.master.kernels.jit import Bits, Int, Nothing, instruction
from othello.engines.master.kernels.vector import I16, I32, I64

# Pointers. They index like arrays, but carry no length and check nothing.
Shorts = Annotated[Any, types.CPointer(types.int16)]
Ints = Annotated[Any, types.CPointer(types.int64)]
Words = Annotated[Any, types.CPointer(types.uint64)]


@instruction
def count(builder: Any, squares: Bits) -> Int:
    """Count the squares in a set."""
    return builder.ctpop(squares)


@instruction
def first(builder: Any, squares: Bits) -> Int:
    """Return the lowest square of a set that is not empty."""
    return builder.cttz(squares, cgutils.true_bit)


@instruction
def rest(builder: Any, squares: Bits) -> Bits:
    """Return a set without its lowest square."""
    return builder.and_(squares, builder.sub(squares, I64(1)))


@instruction
def bit(builder: Any, square: Int) -> Bits:
    """Return the set that holds one square."""
    return builder.shl(I64(1), square)


@instruction
def high_product(builder: Any, left: Bits, right: Bits) -> Bits:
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
    element = ir.FloatType() if kind == types.float32 else ir.IntType(kind.bitwidth)

    def allocate(builder: Any) -> Any:
        with builder.goto_entry_block():
            memory = builder.alloca(ir.ArrayType(element, length))
        memory.align = CACHE_LINE // 2
        return builder.bitcast(memory, element.as_pointer())

    allocate.__annotations__["return"] = pointer
    return instruction(allocate)
