import shlex
import shutil
import sys
from pathlib import Path

import psutil
import pytest

# Wine would find Linux's own copy there, which it cannot speak to.
GAMES = None if sys.platform == "win32" else "/usr/games"
RHINO = shutil.which("gtp-rhino") or shutil.which("gtp-rhino", path=GAMES)
needs_rhino = pytest.mark.skipif(RHINO is None, reason="gtp-rhino is absent: install grhino")


def fake(protocol, fault="none", log=None, options=""):
    """The text of a player that runs fake_engine.py."""
    words = [sys.executable, Path(__file__).with_name("fake_engine.py"), fault, log]
    return f"{protocol}:{options}command={shlex.join(str(word) for word in words if word)}"


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
