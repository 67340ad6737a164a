"""Measures a search's space: the boards that it makes, and the most that it holds at once.

The search is given a position that counts its descendants as Python creates and frees them, so
the figures are those of the real code, its table and its move ordering included.
"""

from dataclasses import dataclass
from typing import ClassVar

from othello.model import Move, Position


@dataclass(slots=True)
class Space:
    """The root counts as one board."""

    made: int = 1
    held: int = 1  # the most at once
    alive: int = 1


def metered(root: Position) -> tuple[Position, Space]:
    """`root` again, and the figures that a search of it will fill in."""
    space = Space()
    counting = type("Position", (_Counted,), {"__slots__": (), "space": space})
    return counting(*root), space


class _Counted(Position):
    __slots__ = ()
    space: ClassVar[Space]

    def play(self, move: Move | str) -> Position:
        space, child = self.space, Position.play(self, move)
        # Counted before the new board, which is about to take the place of its elder sibling.
        space.held = max(space.held, space.alive)
        space.made += 1
        space.alive += 1
        return tuple.__new__(type(self), child)

    @property
    def is_over(self) -> bool:
        self.space.held = max(self.space.held, self.space.alive)  # asked of every leaf
        return super().is_over

    def __del__(self) -> None:
        self.space.alive -= 1
