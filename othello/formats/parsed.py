"""A game as a file gives it, parsed but not yet checked. Readers make it; `replay` plays it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from othello.formats.text import safe_text
from othello.model import Color, Move, Position
from othello.model.errors import IllegalMoveError
from othello.model.game import GameInfo, with_passes
from othello.model.notation import moves_by_name
from othello.model.outcome import Outcome

LONGEST_TIME = 1e9  # seconds
MARK = re.compile(r"([!?]{1,2})(?:[ \n]|\Z)")  # as it begins a move's comment


@dataclass(slots=True)
class ParsedGame:
    """Moves as text, with their notes by step. Step 0 is the start, and `n` is `moves[n - 1]`."""

    start: Position
    moves: list[str] = field(default_factory=list)  # lower case, but otherwise as written
    colors: list[Color] = field(default_factory=list)  # who plays each, if the format says
    parents: dict[int, int] = field(default_factory=dict)  # where not simply the step before
    seconds: dict[int, float] = field(default_factory=dict)
    comments: dict[int, str] = field(default_factory=dict)
    ending: Outcome | None = None  # how the main line ended, if not on the board
    info: GameInfo = field(default_factory=GameInfo)
    # Only the project's own format says these.
    conceded: dict[int, Outcome] = field(default_factory=dict)
    selected: dict[int, int | None] = field(default_factory=dict)  # where not the first child
    current: int | None = None

    def add(self, move: str, parent: int) -> int:
        """Append a move that follows step `parent`, and return its own step."""
        self.moves.append(move)
        step = len(self.moves)
        if parent != step - 1:
            self.parents[step] = parent
        return step

    def parent_of(self, step: int) -> int:
        return self.parents.get(step, max(0, step - 1))

    def add_comment(self, step: int, text: str) -> None:
        if text := safe_text(text, multiline=True):
            self.comments[step] = (
                f"{self.comments[step]}\n{text}" if step in self.comments else text
            )

    def add_marks(self, marks: dict[int, str]) -> None:
        """Put each move's mark before its finished comment, unless that begins with one already."""
        for step, mark in marks.items():
            if step and not MARK.match(comment := self.comments.get(step, "")):
                self.comments[step] = f"{mark} {comment}" if comment else mark

    def add_time(self, step: int, text: str) -> None:
        """Keep a move's time, written as `[[h:]m:]s`. A damaged one does not cost the game."""
        if (seconds := parse_seconds(text)) is not None:
            self.seconds[step] = seconds


def play_line(start: Position, moves: Iterable[str]) -> tuple[list[Move], Position] | None:
    """`with_passes` for moves by name; `None` if any of them is illegal, or is no move."""
    try:
        return with_passes(start, map(moves_by_name(start.size).__getitem__, moves))
    except (KeyError, IllegalMoveError):
        return None


def parse_seconds(text: str) -> float | None:
    """The seconds in `[[h:]m:]s`, or `None` if that is not what `text` is."""
    seconds = 0.0
    try:
        for part in text.split(":"):
            seconds = round(seconds * 60 + float(part), 6) if seconds else float(part)
    except ValueError:
        return None
    return seconds if 0 <= seconds < LONGEST_TIME else None


def seconds_text(seconds: float) -> str:
    """To the millisecond, without trailing zeros."""
    return f"{seconds:.3f}".rstrip("0").rstrip(".")
