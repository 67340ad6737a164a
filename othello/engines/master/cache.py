"""Where compiled code is kept between runs, and how a bad copy is noticed and replaced.

Numba's own cache goes stale when a function in another file changes, and it trusts what
it reads. So the folder is named by a hash of everything that shapes the code. It is built
under a private name, sealed with a checksum of its files and renamed into place, and is
never written again: two processes that compile at once cannot see each other's halves.
"""

import hashlib
import os
import platform
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

SEARCH, TRAINING = "search", "training"  # the parts of the code, each with folders of its own

_PACKAGE = Path(__file__).parent
_SOURCES = (
    "kernels/*.py",
    "alignment.py",
    "patterns.py",
    "geometry.py",
    "probcut.py",
    "shared_table.py",
    "training/games.py",
)
_SEAL = "checksum"
_UNUSED_SECONDS = 30 * 24 * 3600  # then a folder is taken to be an old version's

_loading: Path | None = None


def folder(side: int, part: str = SEARCH) -> Path:
    """Return the place for one grid's compiled code: a temporary one, if need be."""
    root = os.environ.get("OTHELLO_CACHE_DIR") or user_cache_path("othello", appauthor=False)
    name = f"{_fingerprint()}-{side}x{side}-{part}"
    usual = Path(root, "compiled", name)
    if _is_writable(usual):
        return usual
    spare = _private_temporary_folder()
    return spare / name if spare else usual


def is_warm(side: int, part: str = SEARCH) -> bool:
    """Say whether the compiled code is there and undamaged."""
    try:
        compiled = folder(side, part)
        # Given a folder that it cannot write to, Numba quietly uses another, which goes stale.
        return _is_writable(compiled) and (compiled / _SEAL).read_bytes() == _checksum(compiled)
    except OSError:
        return False


def discard(side: int, part: str = SEARCH) -> None:
    """Throw one grid's compiled code away."""
    shutil.rmtree(folder(side, part), ignore_errors=True)


def folder_being_loaded() -> Path | None:
    """Return where a kernel that is defined now is cached: outside `loading`, nowhere."""
    return _loading


@contextmanager
def loading(side: int, part: str = SEARCH) -> Iterator[None]:
    """Cache the kernels that are defined in this block. Where nothing can be written, don't."""
    global _loading
    draft = None if is_warm(side, part) else _new_draft(side, part)
    _loading = draft or (folder(side, part) if is_warm(side, part) else None)
    try:
        yield
        with suppress(OSError):  # a full disk costs only the next start's time
            if draft:
                _publish(draft, side, part)
            os.utime(folder(side, part))
    finally:
        _loading = None
        if draft:
            shutil.rmtree(draft, ignore_errors=True)


def _is_writable(path: Path) -> bool:
    nearest = next((one for one in (path, *path.parents) if os.access(one, os.F_OK)), None)
    return nearest is not None and nearest.is_dir() and os.access(nearest, os.W_OK)


def _private_temporary_folder() -> Path | None:
    """The cache is code that gets run, so no other user may be able to write there."""
    user = os.getuid() if hasattr(os, "getuid") else None  # Windows has a folder for each user
    try:
        spare = Path(tempfile.gettempdir(), f"othello-compiled-{user}")
        spare.mkdir(mode=0o700, exist_ok=True)
        found = spare.lstat()
    except OSError:
        return None
    is_ours = user is None or (found.st_uid == user and not found.st_mode & 0o077)
    return spare if is_ours else None


def _new_draft(side: int, part: str) -> Path | None:
    try:
        folder(side, part).parent.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix="draft-", dir=folder(side, part).parent))
    except OSError:
        return None


def _publish(draft: Path, side: int, part: str) -> None:
    (draft / _SEAL).write_bytes(_checksum(draft))
    if not is_warm(side, part):  # another process may have finished first
        discard(side, part)
        draft.rename(folder(side, part))
    for other in folder(side, part).parent.iterdir():
        if time.time() - other.stat().st_mtime > _UNUSED_SECONDS:
            shutil.rmtree(other, ignore_errors=True)


def _checksum(compiled: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(compiled.glob("*/*.nb[ic]")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.digest()


def _processor() -> str:
    """Describe the processor as Numba does. A school's machines may differ and share a folder."""
    try:
        llvm = import_module("llvmlite.binding")
        return f"{llvm.get_host_cpu_name()} {llvm.get_host_cpu_features().flatten()}"
    except (ImportError, OSError, RuntimeError):
        return platform.machine()


@cache
def _fingerprint() -> str:
    numba = find_spec("numba")
    installed = Path(numba.origin).stat().st_mtime_ns if numba and numba.origin else None
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    digest = hashlib.sha256(
        repr((str(_PACKAGE), sys.version, _processor(), installed, settings)).encode()
    )
    for pattern in _SOURCES:
        for path in sorted(_PACKAGE.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:20]
