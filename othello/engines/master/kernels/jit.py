"""The ways in which a function becomes machine code, and the types they use."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, TypeVar, cast, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from othello.engines.master import cache

from . import SIDE
from .wide import WIDE, WORDS, WideSet

# Numba turns `uint64 + int` into a float without a word, so a bit set only ever meets
# another bit set: constants go through `bits`, and "is it empty" is `not squares`.
# To mypy all are `Any`, being Python's, NumPy's or LLVM's integers by turns.
Bits = Annotated[Any, types.uint64 if WORDS == 1 else WIDE]  # a set of squares
Word = Annotated[Any, types.uint64]
Int = Annotated[Any, types.int64]
Nothing = Annotated[None, types.void]

Function = TypeVar("Function", bound=Callable[..., Any])

# `_nrt=False` drops reference counting, a quarter of the time. Kernels allocate nothing.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def bits(value: int) -> Bits:
    """Make a constant that kernels see as a set of squares."""
    return np.uint64(value) if WORDS == 1 else WideSet(value)


def kernel(function: Function) -> Function:
    """Compile now, for the annotated types. Python may call it, and it may call itself.

    Two kernels must never call each other in a circle: that crashes from a warm cache.
    """
    folder = cache.folder_being_loaded()
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        compile_now = numba.njit(_signature(function), cache=folder is not None, **_OPTIONS)
        return cast(Function, compile_now(function))
    finally:
        numba.config.CACHE_DIR = usual_folder


def inline(function: Function) -> Function:
    """Compile into each kernel that calls it. A warm start never looks at it."""
    compile_later = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
    return cast(Function, compile_later(function))


def recursive_step(function: Function) -> Function:
    """Paste into the calling kernel as source, so that it may call that kernel back."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


def instruction(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Define an operation by writing LLVM: `emit(builder, *arguments)` returns its value.

    The annotations give the types that kernels see; `emit` itself gets LLVM values.
    """
    signature = _signature(emit)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        value = emit(builder, *arguments)
        return context.get_dummy_value() if value is None else value

    def declare(*_types: Any, **_named_types: Any) -> Any:
        return signature, generate

    declare.__name__ = emit.__name__
    declare.__doc__ = emit.__doc__
    declare.__signature__ = inspect.signature(emit)  # type: ignore[attr-defined]
    return cast(Callable[..., Any], intrinsic(declare))


def subroutine(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Define an `instruction` that is written once and called, where that one is pasted in."""

    @wraps(emit)
    def call(builder: Any, *arguments: Any) -> Any:
        name = f"{emit.__name__}_{SIDE}"  # all grids' code is linked together
        if name not in builder.module.globals:
            result = ir.IntType(64 * WORDS if _signature(emit).return_type == WIDE else 64)
            shape = ir.FunctionType(result, [argument.type for argument in arguments])
            function = ir.Function(builder.module, shape, name)
            function.linkage = "linkonce_odr"
            function.attributes.add("noinline")
            body = ir.IRBuilder(function.append_basic_block())
            body.ret(emit(body, *function.args))
        return builder.call(builder.module.globals[name], arguments)

    return instruction(call)


# On a wide grid a rule is hundreds of instructions long, and pasting it in only slows compiling.
rule = instruction if WORDS == 1 else subroutine


def _signature(function: Callable[..., Any]) -> Any:
    hints = get_type_hints(function, include_extras=True)
    hints.pop("builder", None)
    *arguments, result = (hint.__metadata__[0] for hint in hints.values())
    return result(*arguments)
