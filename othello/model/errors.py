"""The errors that a user can cause. Any other exception is a bug in this project."""


class OthelloError(Exception):
    """Something the user can put right. The message says what, where and what to do."""


class NotationError(OthelloError, ValueError):
    """Text that is not a square, a board, a board size or a time control."""


class IllegalMoveError(OthelloError, ValueError):
    """A move that can be read but not played."""
