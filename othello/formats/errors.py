"""What can be wrong with a file, or with one game in it."""

from dataclasses import dataclass

from othello.model import Game, OthelloError


class FormatError(OthelloError, ValueError):
    """A file, a paste or a document that cannot be read, or a format that cannot be written."""


class NewerVersionError(FormatError):
    """A game saved by a later release, in a version of the format that this one does not know."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    """One square that makes the rest legal. `replaces` is empty if the move had been left out."""

    move_number: int
    move: str
    replaces: str
    game: Game

    def __str__(self) -> str:
        if self.replaces:
            return f"if move {self.move_number} is {self.move} instead, the rest is legal"
        return f"if {self.move} is added as move {self.move_number}, the rest is legal"


class RecordError(FormatError):
    """One game that cannot be replayed. The other games in its file are not affected."""

    number: int | None = None  # of the game in its file
    move_number: int | None = None  # passes are not counted
    move: str = ""
    game: Game | None = None  # as far as it could be played
    suggestion: Suggestion | None = None
