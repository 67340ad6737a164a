"""A game as a file gives it, parsed but not yet checked. Readers make it; `replay` plays it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from othello.formats.results import AS_WRITTEN, Stated, concession
from othello.formats.text import excerpt, safe_text
from othello.model import Color, Move, Position
from othello.model.errors import IllegalMoveError
from othello.model.game import Extra, GameInfo, with_passes
from othello.model.notation import moves_by_name
from othello.model.outcome import Outcome

LONGEST_TIME = 1e9  # seconds
MARK = re.compile(r"([!?]{1,2})(?:[ \n]|\Z)")  # as it begins a move's comment


@dataclass(slots=True)
class ParsedGame:
    """Moves as text, with details by step. Step 0 is the start, and `n` is `moves[n - 1]`."""

    start: Position
    moves: list[str] = field(default_factory=list)  # lower case, but otherwise as written
    colors: list[Color] = field(default_factory=list)  # who plays each, if the format says
    parents: dict[int, int] = field(default_factory=dict)  # where not simply the step before
    seconds: dict[int, float] = field(default_factory=dict)
    comments: dict[int, str] = field(default_factory=dict)
    extras: dict[int, list[Extra]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what was assumed, or not understood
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

    def add_extra(self, step: int, *extra: str) -> None:
        self.extras.setdefault(step, []).append(extra)

    def add_marks(self, marks: Iterable[tuple[int, str, Extra]]) -> None:
        """Put a move's first mark before its finished comment. Any other is carried as written."""
        for step, mark, written in marks:
            own = MARK.match(comment := self.comments.get(step, ""))
            if step and not own:
                self.comments[step] = f"{mark} {comment}" if comment else mark
            elif not (step and own and own[1] == mark):
                self.add_extra(step, *written)

    def add_result(self, stated: Stated, kind: str, written: str) -> None:
        """Take a result, and carry the text that it was read from if that says more."""
        self.info.result = stated.result
        if stated.termination:
            self.ending = concession(stated.result, stated.termination, self.start.size)
        if not stated.is_whole:
            self.add_extra(0, kind, AS_WRITTEN, written.strip())
            if not stated.result:
                self.notes.append(f"{excerpt(written)!r} is not understood as a result")

    def take_details(self, other: "ParsedGame", steps: Sequence[int]) -> None:
        """Take the times, comments and extras of a game whose step `n` is `steps[n]` here."""
        self.seconds = {steps[step]: time for step, time in other.seconds.items()}
        self.comments = {steps[step]: text for step, text in other.comments.items()}
        self.extras = {steps[step]: extras for step, extras in other.extras.items()}

    def extra(self, kind: str, name: str) -> str:
        """The value of something that is carried for the game as a whole, or nothing."""
        for extra in self.extras.get(0, ()):
            if extra[:2] == (kind, name):
                return extra[2]
        return ""

    def split_mark(self, step: int) -> tuple[str, str]:
        """A step's mark, such as `!?`, and the rest of its comment."""
        comment = safe_text(self.comments.get(step, ""), multiline=True)
        mark, _, rest = comment.partition(" ")
        is_marked = step and MARK.fullmatch(mark) and "\n" not in mark and not MARK.match(rest)
        return (mark, rest) if is_marked else ("", comment)


def play_line(start: Position, moves: Iterable[str]) -> tuple[list[Move], Position] | None:
    """`with_passes` for moves by name; `None` if any of them is illegal, or is no move."""
    try:
        return with_passes(start, map(moves_by_name(start.size).__getitem__, moves))
    except (KeyError, IllegalMoveError):
        return None


def legal_count(start: Position, moves: list[str]) -> int:
    """How many of the moves can be played, from the first on."""
    for count, move in enumerate(moves):
        if not (played := play_line(start, [move])):
            return count
        start = played[1]
    return len(moves)


@lru_cache(maxsize=1024)
def parse_seconds(text: str) -> float | None:
    """The seconds in `[[h:]m:]s`, or `None` if that is not what `text` is."""
    seconds = 0.0
    try:
        for part in text.split(":"):
            seconds = round(seconds * 60 + float(part), 6) if seconds else float(part)
    except ValueError:
        return None
    return seconds if 0 <= seconds < LONGEST_TIME else None


@lru_cache(maxsize=1024)
def seconds_text(seconds: float) -> str:
    """To the millisecond, without trailing zeros."""
    return f"{seconds:.3f}".rstrip("0").rstrip(".")
