"""The one error that `master` raises."""

from othello.model import OthelloError


class MasterError(OthelloError):
    """The compiled engine cannot do what was asked. The message says why."""
