"""Uses a built folder with no Python in sight, to show that it holds everything."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

STUDENTS_ENGINE = """
import fractions, multiprocessing, statistics, numpy
def _same(move): return move
def choose(position):
    with multiprocessing.Pool(1) as pool:
        return pool.map(_same, position.legal_moves())[-1]
"""
# It plays only if a program that it starts has not been handed the bundle's folder of DLLs.
ASKS_FOR_DLLS = f"""
import subprocess
def choose(position):
    ask = "import ctypes; raise SystemExit(ctypes.windll.kernel32.GetDllDirectoryW(0, None) > 1)"
    subprocess.run([{sys.executable!r}, "-c", ask], check=True)
    return "f5"
"""


def text_in(file):
    file.seek(0)
    return file.read().decode("utf-8")


def check(folder, licences, scratch):
    kept = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
    ours = dict.fromkeys(("PATH", "OTHELLO_CONFIG_DIR", "OTHELLO_CACHE_DIR"), str(scratch))

    def run(*arguments, program="othello", status=0):
        """Its output goes to files, since Wine's desktop can hold a pipe open for ever."""
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            options = {"cwd": scratch, "env": kept | ours, "stdout": out, "stderr": err}
            done = subprocess.run([folder / program, *arguments], input=b"", **options)
            printed, complaints = map(text_in, (out, err))
        assert (done.returncode, "Traceback" in complaints) == (status, False), (done, complaints)
        return printed

    def compiled():
        return {file: file.stat().st_mtime_ns for file in scratch.glob("compiled/*/*/*.nb[ic]")}

    assert json.loads(run("search", "--engine", "master:depth=6", "--json"))["unit"] == "discs"
    assert (first := compiled())
    for program in ("othello", "Othello Lab")[: 1 if sys.platform == "linux" else 2]:
        run("search", "--engine", "master:depth=6", program=program)
        assert compiled() == first, f"{program} compiled the kernels again"

    assert "Game over" in run("play", "--black", "level1", "--white", "level7", "--size", "6")
    assert "Black" in run("review", "--moves", "d3c3b3d2e1d6d7e3f4")
    assert "<svg" in run("trace", "--engine", "dp:depth=2", "--format", "html")
    match = run("match", "easy", "random", "--games", "4", "--size", "4", "--jobs", "2", "--json")
    assert json.loads(match.splitlines()[-1])["games"] == 4
    (scratch / "mine.py").write_text(STUDENTS_ENGINE, encoding="utf-8")
    assert json.loads(run("search", "--engine", "mine.py:timeout=60", "--json"))["move"] == "e6"
    outside = f'gtp:timeout=60,command="{folder / "othello"}" gtp --engine greedy'
    assert json.loads(run("search", "--engine", outside, "--json"))["move"]
    if sys.platform == "win32":
        (scratch / "dlls.py").write_text(ASKS_FOR_DLLS, encoding="utf-8")
        assert "f5" in run("search", "--engine", "dlls.py:timeout=60")
    run("starter", "course")
    marks = run("check", "course/search.py", "--assignment", "course/assignment.toml", status=1)
    assert "0 of 100 points" in marks and "Not written yet: evaluate, greedy" in marks, marks
    for part in ("othello-lab", "fonts", "python", "pygame-ce", "numba", "llvmlite", "numpy"):
        assert any((licences / part).iterdir()), part


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if sys.platform == "darwin":
            contents = Path("dist", "Othello Lab.app", "Contents").resolve()
            check(contents / "MacOS", contents / "Resources" / "licences", Path(scratch))
        else:
            folder = Path("dist", "Othello Lab").resolve()
            check(folder, folder / "licences", Path(scratch))
    print("The built folder works.")
