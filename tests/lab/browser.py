"""Headless Chromium, on files only."""

import os
import shutil
import subprocess

import pytest

from tests.support import UNDER_WINE

EDGE = os.path.expandvars(r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe")
PROGRAMS = ["chromium", "chromium-browser", EDGE]
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def chromium(page, *flags):
    """What Chromium prints for the file `page`. Skips the test if it is not installed."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        pytest.skip("Wine comes without Edge" if UNDER_WINE else "Chromium is not installed")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    profile = f"--user-data-dir={page.parent / 'profile'}"
    command = [program, *FLAGS, *as_root, profile, *flags, page.as_uri()]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=180, check=True
    ).stdout
