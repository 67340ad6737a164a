"""Brings the kernels into this process: from the cache if it can, by compiling if it must."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from importlib.util import find_spec

from othello.engines.master import cache
from othello.engines.master.errors import MasterError

_KERNELS = "othello.engines.master.kernels"
_one_at_a_time = threading.Lock()
_import_failure: str | None = None


def unavailable_reason() -> str | None:
    """Say why `master` cannot run here, or return `None`. This imports nothing."""
    try:
        missing = [name for name in ("numba", "numpy") if find_spec(name) is None]
    except (ImportError, ValueError):
        missing = ["numba"]
    if missing:
        return f"it needs {missing[0]}, which is not installed (try `pip install numba`)"
    return _import_failure


def is_compiled() -> bool:
    """Say whether starting `master` will take about a second, rather than many."""
    return f"{_KERNELS}.entry" in sys.modules or cache.is_warm()


def load() -> None:
    """Make the kernels ready. Raises `MasterError` if Numba is missing or broken."""
    with _one_at_a_time:
        if f"{_KERNELS}.entry" not in sys.modules:
            was_warm = cache.is_warm()
            with _collector_resting() if was_warm and gc.isenabled() else nullcontext():
                _import_numba()
                _import_kernels(was_warm)


@contextmanager
def _collector_resting() -> Iterator[None]:
    """What Numba loads lives as long as the process, so looking for garbage in it is time lost."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


def _import_kernels(was_warm: bool) -> None:
    try:
        with cache.loading():
            import_module(f"{_KERNELS}.entry")
    except Exception:
        # The checksum catches damage. This catches a sound cache that Numba rejects all
        # the same, with whatever error, and a disk that fills up during compiling.
        cache.discard()
        _forget_kernels()
        with cache.loading() if was_warm else nullcontext():
            import_module(f"{_KERNELS}.entry")


def _import_numba() -> None:
    global _import_failure
    if unavailable_reason() is None:
        try:
            import_module("numba")
        except Exception as error:  # a mismatched NumPy or LLVM can raise almost anything
            _import_failure = f"Numba is installed but does not load ({error})"
    if reason := unavailable_reason():
        raise MasterError(f"master cannot run here: {reason}")


def _forget_kernels() -> None:
    for name in [name for name in sys.modules if name.startswith(_KERNELS)]:
        del sys.modules[name]
