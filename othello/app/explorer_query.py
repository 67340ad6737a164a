"""What the archive says of one position, for the explorer to show."""

from pathlib import Path

from othello.app.archive import ArchiveSession
from othello.app.messages import sentence
from othello.coach.openings import opening_name
from othello.formats.wording import counted
from othello.model import OthelloError, Position
from othello.study.archive import WHERE_TO_GET_GAMES
from othello.study.database import DamagedArchiveError
from othello.study.explorer import Exploration, MoveCount, explore, with_book_moves
from othello.study.importing import ArchivedGame
from othello.study.line_rows import LineRow, report_rows
from othello.study.opponent import report


class ExplorerQuery:
    """One look-up, with the session's filter. It is empty until it has been `run`."""

    def __init__(self, session: ArchiveSession, position: Position) -> None:
        self._session, self._position = session, position
        self.found = Exploration(0, [], [], [])
        self.moves: list[MoveCount] = []  # those of the games, and of the book
        self.games: list[ArchivedGame] = []
        self.report: list[LineRow] | None = None  # on the one player that the filter finds
        self.sources: list[Path] = []
        self.has_games = self.is_damaged = False
        self.error = ""

    def run(self, *, with_report: bool) -> None:
        session = self._session
        try:
            archive = session.archive
            self.sources = archive.sources
            found = explore(archive, self._position, session.filter)
            self.found, self.games = found, archive.games(found.newest)
            if with_report and self.player:
                self.report = list(report_rows(report(archive, session.filter)))
            self.moves = with_book_moves(self._position, found)
            self.has_games = bool(self.sources or archive.count)
        except OthelloError as error:
            self.error, self.is_damaged = sentence(error), isinstance(error, DamagedArchiveError)

    @property
    def player(self) -> str:
        """The name that the filter finds, if it finds just one."""
        return self.found.players[0] if len(self.found.players) == 1 else ""

    @property
    def is_book_alone(self) -> bool:
        return bool(self.moves) and not self.found.moves

    @property
    def summary(self) -> str:
        if self.report is not None:
            return self.player
        position = self._position
        parts = (
            counted(self.found.games, "game") if self.has_games else "",
            self.player or opening_name([position]),
            "" if position.is_over or self.player else f"{position.turn} to move",
        )
        return " · ".join(filter(None, parts))

    @property
    def why_none(self) -> str:
        """Why no game was found."""
        wanted = self._session.filter
        if wanted.player.strip() and not self.found.players:
            return "Nobody in the archive has that name."
        if not self.has_games:
            advice = "To see what people play, add files of games, or drop a folder here."
            return f"{advice} {WHERE_TO_GET_GAMES}"
        if not self.sources:
            return f"None of your own games reached this position. {WHERE_TO_GET_GAMES}"
        filtered = wanted.player.strip() or wanted.years
        return f"No game {'that matches' if filtered else 'in the archive'} reached this position."
