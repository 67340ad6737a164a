"""Brings the kernels into this process: from the cache if it can, by compiling if it must."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from othello.engines.master import cache
from othello.engines.master.errors import MasterError
from othello.engines.master.geometry import grid_side

_KERNELS = "othello.engines.master.kernels"
# The modules in the order of compiling, each with the share of the time that is gone after it.
_SEARCH = {"shallow": 0.1, "ordering": 0.15, "endgame": 0.4, "ease": 0.5, "pvs": 0.9, "entry": 1.0}
_TRAINING = {"self_play": 0.75, "descent": 1.0}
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


def is_compiled(size: int = 8) -> bool:
    """Say whether starting `master` on a board will take about a second, rather than many."""
    return _is_loaded(grid_side(size)) or cache.is_warm(grid_side(size))


def load(size: int, progress: Callable[[float], None] | None = None) -> None:
    """Make the kernels for a board ready. Raises `MasterError` if Numba is missing or broken."""
    with _one_at_a_time:
        if not _is_loaded(side := grid_side(size)):
            was_warm = cache.is_warm(side)
            with _collector_resting() if was_warm and gc.isenabled() else nullcontext():
                _import_numba()
                _import_kernels(side, cache.SEARCH, None if was_warm else progress)


def kernels(size: int, module: str) -> ModuleType:
    """Return a module of `kernels`, as compiled for a board."""
    load(size)
    side = grid_side(size)
    with _one_at_a_time:
        if module in _TRAINING and not _is_loaded(side, module):
            _import_kernels(side, cache.TRAINING)
    return _import(side, module)


def _package(side: int) -> str:
    return _KERNELS if side == 8 else f"{_KERNELS}_{side}"


def _is_loaded(side: int, module: str = "entry") -> bool:
    return f"{_package(side)}.{module}" in sys.modules


def _import(side: int, module: str) -> ModuleType:
    """Import the same files for each grid, under a name of its own."""
    if side > 8 and (name := _package(side)) not in sys.modules:
        spec = spec_from_file_location(name, Path(__file__).with_name("kernels") / "__init__.py")
        assert spec and spec.loader
        sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return import_module(f"{_package(side)}.{module}")


@contextmanager
def _collector_resting() -> Iterator[None]:
    """What Numba loads lives as long as the process, so looking for garbage in it is time lost."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()


def _import_kernels(side: int, part: str, progress: Callable[[float], None] | None = None) -> None:
    was_warm, imported = cache.is_warm(side, part), set(sys.modules)

    def import_all() -> None:
        for module, share in (_SEARCH if part == cache.SEARCH else _TRAINING).items():
            _import(side, module)
            if progress:
                progress(share)

    try:
        with cache.loading(side, part):
            import_all()
    except Exception:
        # The checksum catches damage. This catches a sound cache that Numba rejects all
        # the same, with whatever error, and a disk that fills up during compiling.
        cache.discard(side, part)
        for name in sys.modules.keys() - imported:
            if f"{name}.".startswith(f"{_package(side)}."):
                del sys.modules[name]
        with cache.loading(side, part) if was_warm else nullcontext():
            import_all()


def _import_numba() -> None:
    global _import_failure
    if unavailable_reason() is None:
        try:
            import_module("numba")
        except Exception as error:  # a mismatched NumPy or LLVM can raise almost anything
            _import_failure = f"Numba is installed but does not load ({error})"
    if reason := unavailable_reason():
        raise MasterError(f"master cannot run here: {reason}")
