"""An assignment: the parts that one file is marked on, from a TOML file that a teacher edits."""

import math
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from othello.files.encoding import toml_text
from othello.model import Game, OthelloError, Position
from othello.tools.check.checker import Task
from othello.tools.check.trials import DEPTHS
from othello.tools.check.verdicts import Algorithm, Report, Verdict

EVALUATE = "evaluate"  # as a part's `as`
# What `othello starter` writes, by the names of the templates.
STARTER = {
    "search.txt": "search.py",
    "handout.md": "handout.md",
    "assignment.toml": "assignment.toml",
}

_PART_KEYS = ("name", "as", "function", "points", "depths", "positions")
# Below these depths there is too little to see: no deep cutoff, and no position reached twice.
_LEAST_DEPTH = {Algorithm.ALPHA_BETA: 5, Algorithm.MEMO: 5, Algorithm.DP: 6, Algorithm.GREEDY: 1}


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    points: float
    task: Task

    def mark(self, report: Report) -> float | None:
        """All of its points or none. What is unchecked has no mark."""
        marks = {Verdict.PASS: self.points, Verdict.FAIL: 0}
        return marks.get(report.verdict)


def starter_files() -> dict[str, str]:
    folder = files(__package__) / "starter"
    return {name: (folder / source).read_text("utf-8") for source, name in STARTER.items()}


def read_assignment(path: Path, seed: int | None = None) -> list[Part]:
    """`seed` replaces the file's own."""
    try:
        data = tomlkit.parse(toml_text(path.read_bytes())).unwrap()
        _refuse_unknown(data, ("seed", "part"))
        tables = data.get("part")
        if not (isinstance(tables, list) and tables and all(isinstance(t, dict) for t in tables)):
            raise OthelloError("it has no [[part]]")
        if type(own_seed := data.get("seed", 0)) is not int:
            raise OthelloError("seed must be a whole number")
        parts = [_part(t, n, own_seed if seed is None else seed) for n, t in enumerate(tables, 1)]
        if len({part.name for part in parts}) < len(parts):
            raise OthelloError("two parts have the same name")
    except OSError as error:
        raise OthelloError(f"cannot read {path}: {error.strerror}") from None
    except (TOMLKitError, OthelloError) as error:
        raise OthelloError(f"{path}: {error}") from None
    return parts


def _part(table: dict[str, Any], number: int, seed: int) -> Part:
    try:
        _refuse_unknown(table, _PART_KEYS)
        kinds = [EVALUATE, *(each.value for each in Algorithm)]
        if (kind := table.get("as")) not in kinds:
            raise OthelloError(f"as must be one of {', '.join(kinds)}")
        algorithm = None if kind == EVALUATE else Algorithm(kind)
        function, points = table.get("function", kind), table.get("points", 1)
        if not (isinstance(function, str) and function.isidentifier()):
            raise OthelloError("function must be the name of a function")
        if type(points) not in (int, float) or not 0 <= points < math.inf:
            raise OthelloError("points must be a number, 0 or more")
        depths = _depths(table.get("depths", list(DEPTHS)), algorithm)
        texts = table.get("positions", [])
        if not (isinstance(texts, list) and all(isinstance(each, str) for each in texts)):
            raise OthelloError('positions must be a list, such as ["f5d6c3"]')
        task = Task(algorithm, function, depths, tuple(map(_position, texts)), seed, by_flips=True)
    except OthelloError as error:
        raise OthelloError(f"part {number}: {error}") from None
    return Part(str(table.get("name", function)), points, task)


def _depths(depths: object, algorithm: Algorithm | None) -> tuple[int, ...]:
    if not (isinstance(depths, list) and depths and all(type(d) is int for d in depths)):
        raise OthelloError("depths must be a list of whole numbers, such as [1, 2, 3, 4]")
    if not set(depths) <= set(DEPTHS):
        raise OthelloError(f"depths must be from {DEPTHS[0]} to {DEPTHS[-1]}")
    if algorithm and max(depths) < (least := _LEAST_DEPTH.get(algorithm, 3)):
        raise OthelloError(
            f"{algorithm.value} cannot be checked without a depth of {least} or more"
        )
    return tuple(depths)


def _position(text: str) -> Position:
    """Moves from the start, or a board as `--board` takes it."""
    is_board = set(text) <= set("XO- ")
    position = Position.from_text(text.strip()) if is_board else Game.from_moves(text).position
    if position.size != 8 or not position.legal_squares():
        raise OthelloError(f"{text!r} is not an 8x8 position with a move to choose")
    return position


def _refuse_unknown(table: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in table.keys() - known:
        raise OthelloError(f"there is no key {key!r}: the keys are {', '.join(known)}")
