"""Plays lines out on a board, a move at a time, and rests where each makes its point."""

from collections.abc import Callable
from typing import Final

from pygame import FRect

from othello.coach.causes.comparison import HORIZON
from othello.coach.review.demonstration import ShownLine
from othello.model import PASS, Position
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.theme import Ink
from othello.ui.window.views.board import Marks, draw_caption
from othello.ui.window.views.discs import disc_color
from othello.ui.window.views.grades import TINT

MOVE_SECONDS: Final = 0.9
LONG_LINE_SECONDS: Final = 0.45  # for each move of a line that runs to the end of the game
POINT_SECONDS: Final = 2.8


class LinePlayer:
    """While `line` is set, show `position` with `marks` in place of the board's own.

    The last board stays until `stop`.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self.playing = False
        self._now = now
        self._frames: list[tuple[ShownLine, int]] = []  # a line, and how many of its plies are made
        self._index = 0
        self._shown_at = 0.0

    def play(self, *lines: ShownLine) -> None:
        """One after another, each from its start."""
        self._frames = [(line, plies) for line in lines for plies in range(len(line.moves) + 1)]
        self._index, self._shown_at, self.playing = 0, self._now(), bool(lines)

    def skip_start(self) -> None:
        """Make the first move at once, for a line that starts from the board on show."""
        self._index = min(1, len(self._frames) - 1)

    def stop(self) -> None:
        self.play()

    def step(self, frames: int) -> bool:
        """Go on or back by hand, which pauses it. False if there is nothing further that way."""
        before, self.playing = self._index, False
        self._index = max(0, min(before + frames, len(self._frames) - 1))
        return self._index != before

    def update(self) -> bool:
        """True if the board has changed."""
        if not self.playing or self._now() - self._shown_at < self._seconds:
            return False
        self.step(1)
        self._shown_at, self.playing = self._now(), self._index < len(self._frames) - 1
        return True

    @property
    def line(self) -> ShownLine | None:
        return self._frames[self._index][0] if self._frames else None

    @property
    def position(self) -> Position:
        line, plies = self._frames[self._index]
        return line.positions[plies]

    @property
    def marks(self) -> Marks:
        line, plies = self._frames[self._index]
        made = line.moves[:plies]
        tints = [(line.squares, TINT)] if plies == line.point else []
        if len(line.moves) > HORIZON:  # so many numbers would hide the discs
            return Marks(tints=tints, last=made[-1] if made else None)
        return Marks(tints=tints, badges=_numbers_on(line, plies))

    def draw_caption(self, canvas: Canvas, board: FRect) -> None:
        line, plies = self._frames[self._index]
        text = line.title
        if plies and line.moves[plies - 1] == PASS:
            text = f"{text} · {line.positions[plies - 1].turn} passes"
        draw_caption(canvas, board, text)

    @property
    def _seconds(self) -> float:
        line, plies = self._frames[self._index]
        if plies == line.point:
            return POINT_SECONDS
        return LONG_LINE_SECONDS if plies and len(line.moves) > HORIZON else MOVE_SECONDS


def _numbers_on(line: ShownLine, plies: int) -> list[tuple[int, str, Ink]]:
    """Each number keeps the colour that placed it. The disc around it shows any flip since."""
    made = zip(line.moves[:plies], line.positions, strict=False)
    placed = ((move, disc_color(board.turn)) for move, board in made if move != PASS)
    return [(move, str(number), ink) for number, (move, ink) in enumerate(placed, start=1)]
