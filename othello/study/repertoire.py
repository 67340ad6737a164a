"""The repertoire: the lines that the user means to play, and how well each move is remembered.

It is looked up by position, so a line holds by any move order and whichever way round the board is.
"""

from __future__ import annotations

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate, pairwise
from math import inf, isinf
from pathlib import Path
from typing import Final, NamedTuple

from othello.coach.openings import opening_name
from othello.coach.progress.training import Repetition
from othello.files.atomic import write_atomically
from othello.files.folders import data_folder
from othello.files.versioned import StoredFileError, reading, structure, to_json
from othello.model import PASS, Color, Game, Move, OthelloError, Position
from othello.model.board import as_color
from othello.model.game import Node, walk
from othello.study.keys import alike_moves, keys_of

VERSION: Final = 1
OPENING_MOVES: Final = 20  # taken from a whole game
MOST_LINES: Final = 1000


class RepertoireError(OthelloError):
    """A repertoire that cannot be read or changed. Its file is left as it is."""


class Urgency(IntEnum):
    """How much a move needs drilling."""

    NONE = 0
    DUE = 1  # or never drilled
    FORGOTTEN = 2


class RepertoireLine(NamedTuple):
    """Both sides' moves, with the passes, in a line that the user plays as `color`."""

    color: Color
    start: Position
    plies: tuple[Move, ...]

    @classmethod
    def up_to(cls, node: Node, color: Color) -> RepertoireLine:
        path = node.path()
        root = path[0].parent if path else None
        return cls(color, (root or node).position, tuple(each.move for each in path))

    @property
    def positions(self) -> list[Position]:
        return list(accumulate(self.plies, Position.play, initial=self.start))

    @property
    def name(self) -> str:
        return opening_name(self.positions)

    @property
    def text(self) -> str:
        return " ".join(map(self.start.move_name, self.plies))


class Departure(NamedTuple):
    """The first move of a game after it was last in the repertoire, and what that has instead."""

    node: Node
    by: Color
    number: int
    expected: list[Move]


@dataclass
class _StoredLine:
    color: str
    start: Position
    moves: str


@dataclass
class _StoredRecall:
    tries: int
    run: int
    due: float | None  # `None` once the move is known for good


@dataclass
class _StoredRepertoire:
    lines: list[_StoredLine]
    recall: dict[Position, _StoredRecall]


def lines_of(game: Game, color: Color) -> Iterator[RepertoireLine]:
    """Every variation. One that goes on to a result is a game, and gives only its opening."""
    for node in walk(game.root):
        if not node.children:
            line = RepertoireLine.up_to(node, color)
            is_game = node.outcome or game.info.result
            yield line._replace(plies=line.plies[:OPENING_MOVES]) if is_game else line


class Repertoire:
    """One file, read again before each change, since another running copy may have changed it.

    `now` is the clock, which a test may replace.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.now = time.time
        self.lines: dict[RepertoireLine, list[int]] = {}  # each with the keys of its positions
        self._path = path or data_folder() / "repertoire.json"
        self._content = b""
        # For each colour, by key: the positions that follow a position, and its side to move.
        self._following: dict[Color, dict[int, set[int]]] = {color: {} for color in Color}
        self._movers: dict[int, Color | None] = {}
        self._recall: dict[int, tuple[Position, Repetition]] = {}

    def load(self) -> None:
        try:
            with reading(self._path), suppress(FileNotFoundError):
                if (content := self._path.read_bytes()) != self._content:
                    self._take(structure(json.loads(content), _StoredRepertoire, VERSION))
                    self._content = content
        except StoredFileError as error:
            raise RepertoireError(f"{error}. It is left as it is") from None

    def add(self, lines: Iterable[RepertoireLine]) -> int:
        """Returns how many had a new move. A line that is only the start of another gives way."""
        self.load()
        kept, added = dict(self.lines), 0
        steps = {(line.color, step) for line, keys in kept.items() for step in pairwise(keys)}
        for line in lines:
            keys = keys_of(line.positions)
            if fresh := {(line.color, step) for step in pairwise(keys)} - steps:
                steps |= fresh
                kept = {
                    other: its
                    for other, its in kept.items()
                    if other.color is not line.color or its != keys[: len(its)]
                }
                kept[line], added = keys, added + 1
            if len(kept) > MOST_LINES:
                raise RepertoireError(f"a repertoire holds {MOST_LINES:,} lines, so none was added")
        self._save(kept)
        self._index(kept)
        return added

    def lines_as(self, color: Color) -> list[RepertoireLine]:
        return sorted(line for line in self.lines if line.color is color)

    def has(self, line: RepertoireLine) -> bool:
        """Whether `line` has moves, and all of them are kept."""
        following = self._following[line.color]
        steps = list(pairwise(keys_of(line.positions)))
        return bool(steps) and all(after in following.get(before, ()) for before, after in steps)

    def remove(self, line: RepertoireLine) -> None:
        self.load()
        kept = {other: keys for other, keys in self.lines.items() if other != line}
        self._save(kept)
        self._index(kept)

    def moves(self, color: Color, position: Position) -> list[Move]:
        """What the lines for `color` have here, for whichever side is to move."""
        if not (following := self._following[color].get(keys_of([position])[0])):
            return []
        moves = [move for group in alike_moves(position) for move in group]
        keys = keys_of([position.play(move) for move in moves])
        return [move for move, key in zip(moves, keys, strict=True) if key in following]

    def departure(self, color: Color, nodes: Sequence[Node]) -> Departure | None:
        """Where a game, given from its root, left. `None` if it went on to the end of a line."""
        following = self._following[color]
        known = set(following).union(*following.values())
        keys = keys_of([node.position for node in nodes]) if known else []
        last = max((ply for ply, key in enumerate(keys) if key in known), default=len(nodes))
        if last + 1 >= len(nodes) or keys[last] not in following:
            return None
        position = nodes[last].position
        number = nodes[0].position.empties - position.empties + 1
        moves = self.moves(color, position)
        expected = [group[0] for group in alike_moves(position) if group[0] in moves]
        return Departure(nodes[last + 1], position.turn, number, expected)

    def due(self, color: Color, line: RepertoireLine | None = None) -> int:
        """How many of the user's moves need drilling, in one line or in all."""
        keys = self.lines[line][:-1] if line else self._following[color]
        return sum(self._urgency(color, key) > Urgency.NONE for key in keys)

    def urgency_from(self, color: Color, position: Position) -> Urgency:
        """The greatest urgency of any move from here on."""
        following, reached = self._following[color], set(keys_of([position]))
        urgency = Urgency.NONE
        while reached := reached & following.keys():
            urgency = max(urgency, *(self._urgency(color, key) for key in reached))
            reached = set().union(*(following[key] for key in reached))
        return urgency

    def next_due(self, color: Color) -> float | None:
        """The time when the next move returns, if any is set to."""
        keys = self._recall.keys() & self._following[color].keys()
        times = [self._recall[key][1].due for key in keys if self._movers[key] is color]
        return min((each for each in times if each < inf), default=None)

    def record(self, position: Position, remembered: bool) -> None:
        """As with mistakes, remembering a move before it is due gains nothing."""
        self.load()
        (key,) = keys_of([position])
        _, state = self._recall.get(key, (position, Repetition()))
        if not remembered or state.due <= self.now():
            self._recall[key] = position, state.after(remembered, self.now())
            self._save(self.lines)

    def _urgency(self, color: Color, key: int) -> Urgency:
        if self._movers[key] is not color:
            return Urgency.NONE
        state = self._recall[key][1] if key in self._recall else Repetition()
        if state.tries and not state.run:
            return Urgency.FORGOTTEN
        return Urgency.DUE if state.due <= self.now() else Urgency.NONE

    def _index(self, lines: dict[RepertoireLine, list[int]]) -> None:
        self.lines, self._following = lines, {color: {} for color in Color}
        for line, keys in lines.items():
            mover = line.start.turn
            for move, (key, following) in zip(line.plies, pairwise(keys), strict=True):
                self._following[line.color].setdefault(key, set()).add(following)
                self._movers[key], mover = None if move == PASS else mover, mover.other

    def _take(self, stored: _StoredRepertoire) -> None:
        lines, recall = {}, {}
        for each in stored.lines:
            game = Game.from_moves(each.moves, each.start)
            line = RepertoireLine.up_to(game.node, as_color(each.color))
            lines[line] = keys_of([node.position for node in (game.root, *game.line())])
        for position, state in stored.recall.items():
            due = inf if state.due is None else state.due
            recall[keys_of([position])[0]] = position, Repetition(state.tries, state.run, due)
        self._recall = recall
        self._index(lines)

    def _save(self, lines: Iterable[RepertoireLine]) -> None:
        stored = _StoredRepertoire(
            [_StoredLine(line.color.name.lower(), line.start, line.text) for line in lines],
            {
                position: _StoredRecall(tries, run, None if isinf(due) else due)
                for position, (tries, run, due) in self._recall.values()
            },
        )
        content = to_json(stored, VERSION)
        try:
            write_atomically(self._path, content)
        except OSError as error:
            raise RepertoireError(f"{self._path} cannot be saved ({error.strerror})") from None
        self._content = content
