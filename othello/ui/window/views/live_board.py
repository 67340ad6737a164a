"""A board that someone is using: it animates changes, and has a keyboard cursor."""

from collections.abc import Callable
from dataclasses import replace

from pygame import FRect

from othello.model import Color, Position
from othello.model.geometry import squares_of
from othello.ui.window.kit.canvas import Canvas, Snapshot
from othello.ui.window.kit.layout import Point
from othello.ui.window.screen import Context
from othello.ui.window.views.board import Grid, Marks, draw_board

FLIP_SECONDS = 0.25
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_RIPPLE = 0.35  # the share of the animation by which the farthest disc starts late


class LiveBoard:
    """The position changes at once; only its picture catches up. So input never has to wait."""

    def __init__(
        self, app: Context, position: Position, on_square: Callable[[int], object]
    ) -> None:
        self.position = position
        self.cursor: int | None = None  # hidden until an arrow key is pressed
        self.upside_down = False
        self._app = app
        self._on_square = on_square
        self._delays: dict[int, float] = {}
        self._changed_at = 0.0
        self._snapshot = Snapshot()
        self._mouse = app.mouse

    def show(self, position: Position) -> bool:
        """Call from `update` with the position as it is now. True if it needs drawing."""
        before, self.position = self.position, position
        if position != before:
            if position.size != before.size:
                self.cursor, self._delays = None, {}
            elif position.with_turn(before.turn) != before:  # a pass leaves a flip undisturbed
                self._delays = _delays(before, position) if self._app.settings.animation else {}
                self._changed_at = self._app.now()
            return True
        animating = bool(self._delays)
        if self._app.now() - self._changed_at > FLIP_SECONDS:
            self._delays = {}
        return animating

    @property
    def is_turning(self) -> bool:
        return bool(self._delays)

    def turn_round(self) -> None:
        self.upside_down = not self.upside_down

    def grid(self, rect: FRect) -> Grid:
        return Grid(rect, self.position.size, self.upside_down)

    def press(self, rect: FRect, point: Point) -> bool:
        """True if the press was on a square, which then goes to `on_square`."""
        square = self.grid(rect).square_at(point)
        if square is not None:
            self.cursor = None
            self._on_square(square)
        return square is not None

    def follow_mouse(self, rect: FRect) -> None:
        """A mouse that moves to another square takes over from the keyboard's cursor."""
        before, self._mouse = self._mouse, self._app.mouse or self._mouse
        square_at = self.grid(rect).square_at
        if square_at(self._mouse) not in (None, square_at(before)):
            self.cursor = None

    def key(self, name: str) -> bool:
        """Arrows move the cursor, and Enter chooses its square. True if the key was used."""
        size = self.position.size
        if name not in _ARROWS and name != "enter":
            return False
        if self.cursor is None:
            self.cursor = next(iter(squares_of(self.position.legal_squares())), 0)
        elif name == "enter":
            self._on_square(self.cursor)
        else:
            (row, column), (down, across) = divmod(self.cursor, size), _ARROWS[name]
            if self.upside_down:
                down, across = -down, -across
            self.cursor = (row + down) % size * size + (column + across) % size
        return True

    def next_legal_square(self) -> None:
        """Quicker than the arrows on a large board, with a clock running."""
        squares = squares_of(self.position.legal_squares())
        later = [square for square in squares if self.cursor is None or square > self.cursor]
        self.cursor = next(iter(later + squares), self.cursor)

    def draw(
        self,
        canvas: Canvas,
        rect: FRect,
        marks: Marks,
        *,
        playable: bool = False,
        with_cursor: bool = True,
    ) -> None:
        """`playable` adds the legal moves, and a ghost disc under the cursor or the mouse."""
        cursor = self.cursor if with_cursor else None
        marks = replace(marks, cursor=cursor, upside_down=self.upside_down)
        if playable:
            hovered = self.grid(rect).square_at(self._app.mouse)
            marks.ghost = hovered if self.cursor is None else self.cursor
            marks.legal = self.position.legal_squares() if self._app.settings.legal_moves else 0
        progress = (self._app.now() - self._changed_at) / FLIP_SECONDS
        turning = {
            square: min(max((progress - delay) / (1 - _RIPPLE), 0.0), 1.0)
            for square, delay in self._delays.items()
        }
        draw_board(canvas, rect, self.position, marks, turning, self._snapshot)


def _delays(before: Position, after: Position) -> dict[int, float]:
    """The discs that changed colour, and how late each starts: they turn outward from the move."""
    black, white = Color.BLACK, Color.WHITE
    flipped = before.discs(black) & after.discs(white) | before.discs(white) & after.discs(black)
    placed = squares_of(before.empty ^ after.empty)
    if len(placed) != 1:
        return dict.fromkeys(squares_of(flipped), 0.0)
    row, column = divmod(placed[0], after.size)
    distances = {
        square: max(abs(square // after.size - row), abs(square % after.size - column)) - 1
        for square in squares_of(flipped)
    }
    farthest = max([1, *distances.values()])
    return {square: _RIPPLE * distance / farthest for square, distance in distances.items()}
