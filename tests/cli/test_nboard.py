import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.test_gtp import NOISY, play_against_our_server
from tests.support import othello


def test_our_client_plays_a_whole_game_against_our_server():
    assert play_against_our_server("nboard").position.is_over


def test_nothing_that_an_engine_prints_reaches_the_protocol(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY, encoding="utf-8")
    done = othello("nboard", "--engine", tmp_path / "noisy.py", stdin="set depth 2\ngo\n")
    words = [line.split()[0] for line in done.stdout.splitlines()]
    assert (done.returncode, words) == (0, ["set", "nodestats", "==="])
    assert "from C" in done.stderr


def test_it_exits_when_its_input_ends_in_the_middle_of_a_search():
    done = othello("nboard", "--engine", "minimax", stdin="set depth 40\ngo\n")
    assert (done.returncode, done.stderr) == (0, "")


def test_nboard_can_start_the_engine_as_the_manual_says():
    """NBoard splits the command at blanks, finds it in the folder, and mixes the streams."""
    manual = (Path(__file__).parents[2] / "docs" / "protocols.md").read_text(encoding="utf-8")
    find_folder = re.search(r'python -c "(.*)"', manual)[1]
    folder = subprocess.check_output([sys.executable, "-c", find_folder], text=True).strip()
    program, *arguments = re.search(r"\| Command \| `(othello.*?)`", manual)[1].split()
    if not (command := shutil.which(program, path=folder)):
        pytest.skip("the othello command is not installed")
    done = subprocess.run(
        [command, *arguments, "--engine", "level3"],
        cwd=folder,
        input="nboard 2\nset depth 2\nping 1\ngo\n",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=True,
    )
    assert [line.split()[0] for line in done.stdout.splitlines()] == [
        "set",
        "pong",
        "nodestats",
        "===",
    ]
