"""Where every process of the built folder starts: the window, a command or a worker."""

import ctypes
import multiprocessing
import os
import runpy
import subprocess
import sys


def give_streams() -> None:
    """A program that is double-clicked on Windows has none, and workers count on all three."""
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
            setattr(sys, name, os.fdopen(descriptor, "w" if descriptor else "r", encoding="utf-8"))


def keep_libraries_private() -> None:
    """An outside engine must load the system's libraries, not ours. Our workers find ours anew."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    elif sys.platform == "win32":
        subprocess.Popen = _Program


class _Program(subprocess.Popen):
    """On Windows a child inherits its parent's folder of DLLs, so for that moment there is none."""

    def __init__(self, *arguments, **options):
        ctypes.windll.kernel32.SetDllDirectoryW(None)
        try:
            super().__init__(*arguments, **options)
        finally:
            ctypes.windll.kernel32.SetDllDirectoryW(sys._MEIPASS)


if __name__ == "__main__":
    give_streams()
    keep_libraries_private()
    os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "kernel_cache.Locator"
    multiprocessing.freeze_support()  # a worker never returns from here

    # `othello bench` starts modules as if this were Python.
    as_python = sys.argv[1:3] == ["-P", "-m"]
    module, *arguments = sys.argv[3:] if as_python else ["othello", *sys.argv[1:]]
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__")
