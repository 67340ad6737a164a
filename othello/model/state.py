"""What a search needs of the thing that it searches."""

from __future__ import annotations

from typing import Protocol

from othello.model.board import Color
from othello.model.geometry import Move


class State(Protocol):
    """A moment in a game for two: a board, or a node of a textbook tree."""

    @property
    def turn(self) -> Color: ...

    @property
    def maximizer(self) -> Color:
        """Who is MAX in a search from here."""

    @property
    def is_over(self) -> bool: ...

    @property
    def must_pass(self) -> bool: ...

    @property
    def margin(self) -> float:
        """What a finished game is worth to the side to move."""

    @property
    def key(self) -> tuple[int, int]:
        """Two numbers that tell it from the other states of its game, but for whose turn it is."""

    def legal_moves(self) -> list[Move]: ...

    def play(self, move: Move | str) -> State: ...

    def as_move(self, move: object) -> Move:
        """A move, given as its number or its name."""

    def move_name(self, move: Move) -> str: ...

    def side_name(self, color: Color) -> str: ...
