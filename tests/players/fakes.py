import shlex
import shutil
import sys
from pathlib import Path

import psutil
import pytest

from tests.support import UNDER_WINE

RHINO = shutil.which("gtp-rhino") or shutil.which("gtp-rhino", path="/usr/games")
needs_rhino = pytest.mark.skipif(
    UNDER_WINE or RHINO is None,
    reason="Wine has no pipe to Linux's gtp-rhino" if UNDER_WINE else "install grhino for this",
)


def fake(protocol, fault="none", log=None, options=""):
    """The text of a player that runs fake_engine.py."""
    words = [sys.executable, Path(__file__).with_name("fake_engine.py"), fault, log]
    return f"{protocol}:{options}command={shlex.join(str(word) for word in words if word)}"


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
