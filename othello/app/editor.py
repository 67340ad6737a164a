"""Setting up a position. Positions are immutable, so an edit can always be abandoned."""

from othello.formats.wording import counted
from othello.model import Color, OthelloError, Position


def with_disc(position: Position, square: int, color: Color | None) -> Position:
    """`position` with a disc of `color` on `square`, or with that square emptied."""
    bit = 1 << square
    black, white = (position.discs(side) & ~bit | bit * (side is color) for side in Color)
    return Position.from_discs(position.size, black, white, position.turn)


def cleared(position: Position) -> Position:
    return Position.from_discs(position.size, 0, 0, position.turn)


def describe(position: Position) -> str:
    """What will happen first if play starts here."""
    if position.is_over:
        return "Neither side can move here."
    if position.must_pass:
        return f"{position.turn} has no move, and will pass."
    return f"{position.turn} has {counted(len(position.legal_moves()), 'move')}."


def check_playable(position: Position) -> None:
    if position.is_over:
        raise OthelloError("neither side can move in this position, so there is nothing to play")
