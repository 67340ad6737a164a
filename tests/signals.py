"""Ctrl-C and a frozen process, as a user brings them about on each system."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil

# Windows sends Ctrl-C only to the sender's own console, so a go-between joins the command's.
_CTRL_C_ON_WINDOWS = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def interruptible(command, **options):
    """A `Popen` that heeds Ctrl-C, which a background job such as a CI run begins by ignoring."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
        return subprocess.Popen(command, **options, creationflags=subprocess.CREATE_NO_WINDOW)
    return subprocess.Popen(
        command,
        **options,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def press_ctrl_c(process):
    """As a terminal does: to the process, and to its workers too."""
    if sys.platform == "win32":
        go_between = [sys.executable, "-c", _CTRL_C_ON_WINDOWS, str(process.pid)]
        subprocess.run(go_between, check=True, creationflags=subprocess.CREATE_NO_WINDOW)
    else:
        os.killpg(process.pid, signal.SIGINT)


@contextmanager
def suspended(process):
    """Its children too, as on Windows a virtual environment's Python is only a launcher."""
    parent = psutil.Process(process.pid)
    family = [parent, *parent.children()]
    for each in family:
        each.suspend()
    try:
        yield
    finally:
        for each in family:
            each.resume()
