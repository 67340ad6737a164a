"""Keeps the process that runs a hand-in to its scratch folder, and off the network.

There are two fences. On Linux the kernel's Landlock holds whatever the process does. Python's audit
hook works on every system, but only against code that goes through Python's own functions.
"""

import ctypes
import os
import signal
import site
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import Any

REFUSAL = "a hand-in may not"  # begins the message of each error that the hook raises
MOST_MEMORY = 2 * 2**30  # bytes
LARGEST_FILE = 64 * 2**20

_SYSTEM_FOLDERS = ("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/usr/share/zoneinfo")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/dev/urandom")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_LOOKS = ("os.listdir", "os.scandir")
# Each event that changes files, with how many of its first arguments are paths.
_CHANGES = {
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), 2),
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.utime"), 1),
    **dict.fromkeys(("os.chmod", "os.chown", "os.chflags", "os.setxattr", "os.removexattr"), 1),
    "sqlite3.connect": 1,
}
_FORBIDDEN = {
    "use the network": ("socket.",),
    "start a process": (
        *("subprocess.", "os.system", "os.exec", "os.fork", "os.posix_spawn", "os.spawn"),
        *("os.startfile", "_winapi.", "webbrowser."),
    ),
    "signal a process": ("os.kill", "signal.pthread_kill"),
    "call the system directly": (
        *("ctypes.dlopen", "ctypes.dlsym", "winreg.", "resource.setrlimit", "resource.prlimit"),
    ),
}
_PR_SET_PDEATHSIG = 1


def confine(scratch: Path) -> None:
    """For the rest of this process's life. Call it before any thread is started."""
    readable = [str(scratch.resolve()), *_libraries()]
    sys.path[:] = [each for each in sys.path if _is_within(each, readable)]
    ctypes.pythonapi.PyThreadState_SetAsyncExc  # noqa: B018 - the watchdog's, found while it may be
    if sys.platform == "linux":
        _ask_the_kernel(scratch, readable[1:])
    sys.addaudithook(_Fence(readable[0], readable))


def _libraries() -> list[str]:
    """The folders of Python, of its packages and of this one."""
    paths = sysconfig.get_paths()
    folders: list[str | Path] = [
        paths[name] for name in ("stdlib", "platstdlib", "purelib", "platlib")
    ]
    folders += [*site.getsitepackages(), site.getusersitepackages(), Path(__file__).parents[2]]
    folders += [Path(sys.base_prefix, name) for name in ("lib", "DLLs")]
    folders += [getattr(sys, "_MEIPASS", ""), sys.executable]  # the built folder holds Python
    found = (
        os.path.realpath(each) for each in (*folders, *_SYSTEM_FOLDERS, *_SYSTEM_FILES) if each
    )
    return list(filter(os.path.exists, found))


if sys.platform == "linux":
    import resource

    from py_landlock import AccessFs, Landlock, LandlockError

    def _ask_the_kernel(scratch: Path, readable: list[str]) -> None:
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        limits = {resource.RLIMIT_DATA: MOST_MEMORY, resource.RLIMIT_FSIZE: LARGEST_FILE}
        for kind, most in limits.items():
            with suppress(ValueError):  # it is lower already
                resource.setrlimit(kind, (most, most))
        with suppress(LandlockError):  # a kernel before 5.13, or one that has it switched off
            rules = Landlock(strict=False).allow_read_write(scratch)
            rules.allow_read(*filter(os.path.isdir, readable))
            files = (each for each in readable if not Path(each).is_dir())
            rules.add_path_rule(*files, access=AccessFs.READ_FILE)
            rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
            rules.apply()


class _Fence:
    """The audit hook."""

    def __init__(self, scratch: str, readable: list[str]) -> None:
        self._writable = scratch, os.path.realpath(os.devnull)
        self._readable = *self._writable, *readable
        self._forbidden = tuple(start for starts in _FORBIDDEN.values() for start in starts)

    def __call__(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._check(arguments[0], writing=bool(arguments[2] & _WRITING))
        elif event in _LOOKS:
            self._check(arguments[0], writing=False)
        elif event in _CHANGES:
            for path in arguments[: _CHANGES[event]]:
                self._check(path, writing=True)
        elif event.startswith(self._forbidden) and event != "socket.gethostname":
            what = next(what for what, starts in _FORBIDDEN.items() if event.startswith(starts))
            raise PermissionError(f"{REFUSAL} {what}")

    def _check(self, path: Any, *, writing: bool) -> None:
        allowed = self._writable if writing else self._readable
        if not (isinstance(path, int) or _is_within(os.fsdecode(path or os.curdir), allowed)):
            raise PermissionError(f"{REFUSAL} {'write' if writing else 'read'} outside its folder")


def _is_within(path: str, folders: tuple[str, ...] | list[str]) -> bool:
    real = Path(os.path.realpath(path))
    return any(real.is_relative_to(folder) for folder in folders)
