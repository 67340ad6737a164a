"""Colours and positions."""

from __future__ import annotations

from enum import IntEnum
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from othello.model.bitboards import anyone_can_move, flipped_by, legal_squares
from othello.model.display import Displayable
from othello.model.errors import IllegalMoveError, NotationError
from othello.model.geometry import PASS, SIZES, Move, geometry, moved, squares_of
from othello.model.notation import move_name, parse_move


class Color(IntEnum):
    """A side. Its value is the sign that turns Black's margin into its own."""

    BLACK = 1
    WHITE = -1

    @property
    def other(self) -> Color:
        return _OTHER[self]

    def __str__(self) -> str:
        return self.name.capitalize()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


_OTHER = {Color.BLACK: Color.WHITE, Color.WHITE: Color.BLACK}
_LETTERS = str.maketrans("012", "-XO")


def as_color(value: object) -> Color:
    """A side, given as a `Color`, its name or its value."""
    for color in Color:
        if value == color or str(value).strip().upper() == color.name:
            return color
    raise NotationError(f'{value!r} is not a colour: write "black" or "white"')


class Board:
    """What can be asked of any board, whether it is a `Position` or is changed in place."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def size(self) -> int: ...
        @property
        def own(self) -> int: ...
        @property
        def opponent(self) -> int: ...
        @property
        def turn(self) -> Color: ...

    def discs(self, color: Color | str) -> int:
        """The set of squares that `color` holds."""
        if color is self.turn:
            return self.own
        return self.opponent if type(color) is Color else self.discs(as_color(color))

    def count(self, color: Color | str) -> int:
        return self.discs(color).bit_count()

    def at(self, square: int | str) -> Color | None:
        if type(square) is not int:
            square = self.as_move(square)
        if self.own >> square & 1:
            return self.turn
        return self.turn.other if self.opponent >> square & 1 else None

    @property
    def empty(self) -> int:
        """The set of empty squares."""
        return geometry(self.size).everything ^ self.own ^ self.opponent

    @property
    def empties(self) -> int:
        """How many squares are empty."""
        return self.size * self.size - (self.own | self.opponent).bit_count()

    @property
    def key(self) -> tuple[int, int]:
        return self.own, self.opponent

    def legal_squares(self) -> int:
        """The set of squares where the side to move may play."""
        return legal_squares(self.own, self.opponent, self.size)

    def legal_moves(self) -> list[Move]:
        """The moves in row-major order: `[PASS]` when a pass is forced, none once it is over."""
        if squares := legal_squares(self.own, self.opponent, self.size):
            return squares_of(squares)
        return [PASS] if legal_squares(self.opponent, self.own, self.size) else []

    def flips(self, move: Move | str) -> int:
        """The set of discs that `move` turns over; none for a pass or an illegal move."""
        if type(move) is not int:
            move = self.as_move(move)
        if not 0 <= move < self.size * self.size or (self.own | self.opponent) >> move & 1:
            return 0
        return flipped_by(move, self.own, self.opponent, self.size)

    @property
    def must_pass(self) -> bool:
        return not self.legal_squares() and not self.is_over

    @property
    def maximizer(self) -> Color:
        """Who is MAX in a search from here: the side to move."""
        return self.turn

    @property
    def is_over(self) -> bool:
        """Whether neither side can move."""
        return not anyone_can_move(self.own, self.opponent, self.size)

    @property
    def margin(self) -> int:
        """The mover's official margin if play stopped here: empties go to the winner."""
        lead = self.own.bit_count() - self.opponent.bit_count()
        if lead == 0:
            return 0
        return lead + self.empties if lead > 0 else lead - self.empties

    def play(self, move: Move | str) -> Position:
        """The position after `move`. This board stays as it is."""
        return Position(self.size, self.own, self.opponent, self.turn).play(move)

    def move_name(self, move: Move) -> str:
        """`f5`, or `pass`. A faulty engine may report a square that is off the board."""
        return move_name(move, self.size) if move < self.size**2 else f"square {move}"

    def side_name(self, color: Color) -> str:
        """`Black` or `White`."""
        return str(color)

    def as_move(self, move: Any) -> Move:
        if isinstance(move, str):
            return parse_move(move, self.size)
        try:
            return index(move)
        except TypeError:
            raise NotationError(
                f'{move!r} is not a move: write "f5", or a number from legal_moves()'
            ) from None


class _Fields(NamedTuple):
    size: int
    own: int
    opponent: int
    turn: Color


class Position(Board, Displayable, _Fields):
    """An immutable, hashable position: size, the mover's discs, the other's, and who moves."""

    __slots__ = ()

    def __new__(
        cls, size: int = 8, own: int = 0, opponent: int = 0, turn: Color | None = None
    ) -> Self:
        if turn is None:
            raise TypeError(
                "write Position.start(), Position.from_text(...) or Game.from_moves(...).position"
            )
        return tuple.__new__(cls, (size, own, opponent, turn))

    @classmethod
    def start(cls, size: int = 8) -> Position:
        """The four discs in the centre, with Black to move."""
        top_left = (geometry(size).size // 2 - 1) * (size + 1)
        black = 1 << top_left + 1 | 1 << top_left + size
        white = 1 << top_left | 1 << top_left + size + 1
        return cls(size, black, white, Color.BLACK)

    @classmethod
    def from_discs(
        cls, size: int, black: int, white: int, turn: Color | str = Color.BLACK
    ) -> Position:
        """A position from the sets of squares that Black and White hold."""
        if black & white or (black | white) & ~geometry(size).everything:
            raise NotationError(f"those discs overlap or lie outside the {size}x{size} board")
        turn = as_color(turn)
        own, opponent = (black, white) if turn is Color.BLACK else (white, black)
        return cls(size, own, opponent, turn)

    @classmethod
    def from_text(cls, text: str) -> Position:
        """The reverse of `str`: `X`, `O` or `-` for each square, a blank, and the side to move."""
        squares, _, side = text.partition(" ")
        size = next((size for size in SIZES if size * size == len(squares)), None)
        if size is None or side not in ("X", "O") or set(squares) - set("XO-"):
            raise NotationError(
                "a board is X, O or - for each square, then a blank and X or O for the side to move"
            )
        black = sum(1 << square for square, mark in enumerate(squares) if mark == "X")
        white = sum(1 << square for square, mark in enumerate(squares) if mark == "O")
        return cls.from_discs(size, black, white, Color.BLACK if side == "X" else Color.WHITE)

    def play(self, move: Move | str) -> Position:
        """The position after `move`. Raises `IllegalMoveError`, saying why, if it is not legal."""
        size, own, opponent, turn = self
        if type(move) is not int:
            move = self.as_move(move)
        is_empty = 0 <= move < size * size and not (own | opponent) >> move & 1
        if is_empty and (flips := flipped_by(move, own, opponent, size)):
            own, opponent = own | flips | 1 << move, opponent ^ flips
        elif move != PASS or not self.must_pass:
            raise IllegalMoveError(self._why_illegal(move))
        # This is the hottest line of every search, and tuple.__new__ skips a Python-level call.
        return tuple.__new__(Position, (size, opponent, own, _OTHER[turn]))

    def with_turn(self, turn: Color | str) -> Position:
        """The same discs with `turn` to move."""
        if type(turn) is not Color:
            turn = as_color(turn)
        return self if turn is self.turn else Position(self.size, self.opponent, self.own, turn)

    def transformed(self, symmetry: tuple[int, ...]) -> Position:
        """The board turned or mirrored by one of the `symmetries`."""
        return self._replace(own=moved(self.own, symmetry), opponent=moved(self.opponent, symmetry))

    def _why_illegal(self, move: Move) -> str:
        if self.is_over:
            return "the game is over"
        if move == PASS:
            return f"{self.turn} has a move, so may not pass"
        if not 0 <= move < self.size * self.size:
            return f"there is no square {move} on the {self.size}x{self.size} board"
        name = move_name(move, self.size)
        if self.at(move) is not None:
            return f"{name} is taken"
        return f"{name} flips no {self.turn.other.name.lower()} disc"

    def __str__(self) -> str:
        # Read as hexadecimal, a binary numeral gives each square a digit of its own to add up in.
        black, white = (int(f"{self.discs(color):b}", 16) for color in Color)
        squares = f"{black + 2 * white:0{self.size**2}x}"[::-1].translate(_LETTERS)
        return f"{squares} {'X' if self.turn is Color.BLACK else 'O'}"

    def __repr__(self) -> str:
        return f"Position.from_text({str(self)!r})"


def perft(position: Position, depth: int) -> int:
    """The number of lines `depth` plies long. A pass is a ply, and a finished game is a leaf."""
    if depth == 0 or not (moves := position.legal_moves()):
        return 1
    if depth == 1:
        return len(moves)
    return sum(perft(position.play(move), depth - 1) for move in moves)
