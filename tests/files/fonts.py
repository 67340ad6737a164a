"""Pairs of names of one length, in scripts that the bundled fonts lack."""

import shutil
import subprocess
import sys

import pytest

OTHER_SCRIPTS = [
    ("髙梨", "栗田"),
    ("さくら", "ひなた"),
    ("这个", "们说"),
    ("흰색", "검정"),
    ("สมชาย", "นภดลก"),
]


def needs_font_for(names):
    """Fontconfig is asked, so that a fault in our own search is not taken for a missing font."""
    if sys.platform != "linux":
        return  # Windows and macOS come with fonts for them all
    query = ["fc-list", f":charset={ord(names[0][0]):x}"]
    if not (shutil.which("fc-list") and subprocess.run(query, capture_output=True).stdout):
        pytest.skip("no font for this script is installed")
