"""One game in a file: cheap to list, and replayed only when it is asked for."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from othello.formats.checked import CheckedGame, check_line
from othello.formats.dates import year_of
from othello.formats.errors import FormatError, RecordError
from othello.formats.kinds import Format
from othello.formats.parsed import ParsedGame
from othello.formats.replay import replay
from othello.formats.text import safe_text
from othello.model import Game, Move, OthelloError
from othello.model.game import GameInfo


class MoveScore(NamedTuple):
    """The final margin for the side to move, under perfect play. A bare score has no move."""

    move: Move | None
    score: int


class Theoretical(NamedTuple):
    """Black's discs had both sides played perfectly from the time that `empties` were left."""

    black: int
    empties: int


class Record(ABC):
    """One game in a file. Its texts are empty when unknown, and safe to show."""

    __slots__ = ("_info", "file_note", "format", "number")

    def __init__(self, number: int, kind: Format, info: GameInfo) -> None:
        self.number = number  # from 1; the readers leave the counting to `reading`
        self.format = kind
        self.file_note = ""  # what had to be assumed about its file as a whole, if anything
        self._info = info

    @property
    def black(self) -> str:
        return safe_text(self._info.black)

    @property
    def white(self) -> str:
        return safe_text(self._info.white)

    @property
    def event(self) -> str:
        return safe_text(self._info.event)

    @property
    def date(self) -> str:
        return safe_text(self._info.date)

    @property
    def year(self) -> int | None:
        return year_of(self._info.date)

    @property
    def result(self) -> str:
        """As the file states it, with Black first: `34-30`, `1-0`, `0-1` or `1/2-1/2`."""
        return self._info.result

    @property
    def note(self) -> str:
        """What had to be assumed in order to read this game, if anything."""
        return ""

    @property
    def scores(self) -> tuple[MoveScore, ...]:
        """The scores that an OBF line lists, in its own order."""
        return ()

    @property
    def theoretical(self) -> Theoretical | None:
        """The theoretical score of a WTHOR game."""
        return None

    def game(self) -> Game:
        """A new game, at the end of its main line. Raises `RecordError` if it cannot be played."""
        try:
            return replay(self._parse())
        except OthelloError as error:
            raise self._blame(error) from None

    @abstractmethod
    def _read(self) -> ParsedGame:
        """Read the moves, and whatever else no list shows. The result's `info` has only that."""

    def _parse(self) -> ParsedGame:
        parsed = self._read()
        parsed.info = safe_info(self._info, parsed.info)
        return parsed

    def _place(self) -> str:
        return f"game {self.number}"

    def _blame(self, error: OthelloError) -> RecordError:
        blamed = error if isinstance(error, RecordError) else RecordError()
        blamed.args, blamed.number = (f"{self._place()}: {error}",), self.number
        return blamed


class Unreadable(Record):
    """A record that stands where a game should be, so that the games around it still open."""

    __slots__ = ("_why",)

    def __init__(self, kind: Format, why: str) -> None:
        super().__init__(0, kind, GameInfo())
        self._why = why

    def _read(self) -> ParsedGame:
        raise FormatError(self._why)


def check_record(record: Record) -> CheckedGame | None:
    """A record ready to write, if that takes no full replay."""
    try:
        return check_line(record._parse())
    except OthelloError:
        return None


def safe_info(listed: GameInfo, rest: GameInfo) -> GameInfo:
    """What was read for a list, and what was read later, with every text safe to show."""
    return GameInfo(
        safe_text(listed.black),
        safe_text(listed.white),
        safe_text(listed.event),
        safe_text(listed.site),
        safe_text(listed.date),
        {safe_text(name): safe_text(value) for name, value in (listed.tags | rest.tags).items()},
        listed.result or rest.result,
    )
