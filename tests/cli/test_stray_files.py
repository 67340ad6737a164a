"""A file that the user has not named is never run, whatever it is called."""

import shutil
import subprocess
import sys
from functools import partialmethod
from pathlib import Path

import pytest

from othello.ui.window.kit import system_dialog
from tests.support import othello

ROOT = Path(__file__).parents[2]
LIBRARIES = "math struct signal random json argparse pickle socket select numpy rich psutil"
MATCH = ["match", "greedy", "random", "--games", "2", "--size", "4", "--jobs", "2"]
GAME = ["--black", "greedy", "--white", "random", "--size", "4"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, full of files that leave a mark if they are run."""
    folder = tmp_path / "Downloads"
    folder.mkdir()
    for name in [*LIBRARIES.split(), ".Tk", "winreg"]:  # `mimetypes` looks for the last
        (folder / f"{name}.py").write_text("open(__file__ + '.ran', 'w').close()")
    monkeypatch.chdir(folder)
    yield folder
    assert not [file.name for file in folder.iterdir() if file.suffix == ".ran"]


def python(*arguments):
    run = subprocess.run([sys.executable, *arguments], input="", capture_output=True, text=True)
    assert (run.returncode, "Traceback" in run.stderr) == (0, False), run.stderr
    return run.stdout


def script(tmp_path, *lines):
    """Like the installed command, it lies outside the working folder."""
    file = tmp_path / "command.py"
    start = ["import sys", f"sys.path.insert(0, {str(ROOT)!r})", "if __name__ == '__main__':"]
    file.write_text("\n".join([*start, *(f"    {line}" for line in lines)]), encoding="utf-8")
    return file


def test_by_the_module(folder):
    assert "greedy" in python("-m", "othello", *MATCH)


@pytest.mark.parametrize("flags", [[], ["-E"]])
def test_by_the_installed_command(folder, tmp_path, flags):
    command = script(tmp_path, "from othello.cli.main import main", "sys.exit(main())")
    assert "greedy" in python(*flags, command, *MATCH)


def test_by_an_entry_file_with_strays_beside_it(folder, monkeypatch):
    shutil.copytree(ROOT / "othello", folder / "othello", ignore=shutil.ignore_patterns("*.npz"))
    shutil.copy(ROOT / "main_terminal.py", folder)
    monkeypatch.delenv("PYTHONPATH")
    for name in ("numpy", "rich", "psutil", "winreg"):  # the clone itself has to be on the path
        (folder / f"{name}.py").unlink()
    assert "Game over" in python("main_terminal.py", *GAME)


def test_an_engine_file_imports_its_own_helpers_only(folder):
    (folder / "kit").mkdir()
    (folder / "kit" / "pick.py").write_text("from helper import LAST")
    (folder / "helper.py").write_text("import math, mimetypes\nLAST = math.floor(-1)")
    (folder / "mine.py").write_text(
        "def choose(position):\n"
        "    from kit.pick import LAST\n"
        "    return position.legal_moves()[LAST]\n"
    )
    assert '"move": "e6"' in othello("search", "--engine", "mine.py", "--json").stdout


def test_by_a_benchmark(folder, tmp_path):
    lines = "from othello.tools.bench.apart import start_python", "start_python('timeit', '-h')"
    python(script(tmp_path, lines[0], f"{lines[1]}.communicate()"))


def test_by_the_file_dialog(folder, monkeypatch):
    """Tcl is started without Tk, so that no display is needed and no dialog opens."""
    tkinter = pytest.importorskip("tkinter")
    monkeypatch.setattr(tkinter.Tk, "__init__", partialmethod(tkinter.Tk.__init__, useTk=False))
    monkeypatch.delenv("HOME", raising=False)
    with pytest.raises(tkinter.TclError, match="wm"):
        system_dialog._ask("Open", "", {}, False, None)
