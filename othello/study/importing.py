"""Reading files of games for the archive, and a game as the archive keeps it."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

from othello.formats import RecordError
from othello.formats.checked import CheckedGame, current_line
from othello.formats.dates import year_of
from othello.formats.game_record import Record, check_record
from othello.formats.results import BLACK_WON, DRAWN, WHITE_WON, main_end, margin_of
from othello.formats.text import known, safe_text
from othello.formats.wording import counted
from othello.model import Game, OthelloError, Position
from othello.model.game import GameInfo
from othello.study.names import folded

MOST_PROBLEMS: Final = 20  # that are worded; the rest are only counted
NO_YEAR: Final = "its date names no year, so no span of years finds it"
_NAME_FILES: Final = (".jou", ".trn")  # read along with the WTHOR games beside them


class ArchivedGame(NamedTuple):
    """A game as the archive keeps it: no variations, comments or times."""

    black: str
    white: str
    year: int  # 0 if unknown
    event: str
    date: str
    result: str
    start: str  # a board's size, or the board itself if it is not the usual start
    moves: str  # with blanks between them, and with the passes
    site: str = ""
    round: str = ""

    @classmethod
    def of(cls, checked: CheckedGame) -> ArchivedGame:
        start, info = checked.parsed.start, checked.parsed.info
        board = str(start.size if start == Position.start(start.size) else start)
        texts = info.black, info.white, info.event, info.date, info.site, info.tags.get("Round", "")
        black, white, event, date, site, round_ = map(safe_text, texts)
        year, moves = year_of(date) or 0, " ".join(checked.parsed.moves)
        return cls(black, white, year, event, date, checked.result, board, moves, site, round_)

    @classmethod
    def of_record(cls, record: Record) -> ArchivedGame:
        """Raises `RecordError` if it cannot be played."""
        if (checked := check_record(record)) is None:
            game = record.game()
            game.go_to(main_end(game))
            checked = current_line(game)
        return cls.of(checked)

    @property
    def position(self) -> Position:
        start = self.start
        return Position.start(int(start)) if start.isdigit() else Position.from_text(start)

    @property
    def winner(self) -> int | None:
        """A colour's value, or 0 for a draw."""
        margin = margin_of(self.result, 1)
        return None if margin is None else (margin > 0) - (margin < 0)

    @property
    def checksum(self) -> int:
        return _hash(*self)

    @property
    def digest(self) -> int:
        """A hash of what stays the same when a game is written in another format."""
        names = folded(self.black), folded(self.white)
        return _hash(*names, self.year, self.winner, self.start, self.moves)

    def agrees_with(self, other: ArchivedGame) -> bool:
        """Whether two games with one `digest` can be one game: no detail that both have differs."""
        details = zip(self._details(), other._details(), strict=True)
        dates = zip(self._date_parts(), other._date_parts(), strict=False)  # one may say more
        return all(a == b or not (a and b) for a, b in (*details, *dates))

    def game(self) -> Game:
        tags = {"Round": self.round} if self.round else {}
        info = GameInfo(self.black, self.white, self.event, self.site, self.date, tags)
        game = Game(self.position, info)
        game.replay(self.moves.split())
        info.result = "" if game.outcome else self.result
        return game

    def _details(self) -> list[str]:
        score = "" if self.result in (BLACK_WON, DRAWN, WHITE_WON) else self.result
        return [folded(known(text)) for text in (self.event, self.site, self.round, score)]

    def _date_parts(self) -> list[str]:
        parts = re.findall(r"[^\W_]+", folded(self.date))
        return [] if parts == [str(self.year)] else [part.lstrip("0") or "0" for part in parts]


@dataclass(slots=True)
class ImportReport:
    """How an import stands."""

    files: int = 0  # begun so far
    read: int = 0
    added: int = 0
    replaced: int = 0  # taken out, since the files that brought them no longer have them
    positions: int = 0  # with no move, so not games
    skipped: int = 0  # games and files that cannot be read
    problems: list[str] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)  # what was assumed, and first where

    @property
    def known(self) -> int:
        """How many were there already."""
        return self.read - self.added

    def skip(self, problem: str) -> None:
        self.skipped += 1
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(problem)

    def note(self, place: str, text: str) -> None:
        if text and len(self.notes) < MOST_PROBLEMS:
            self.notes.setdefault(text, f"{safe_text(place)}: {text}")

    def __str__(self) -> str:
        parts = [
            f"Added {counted(self.added, 'game')}",
            f"{self.known:,} already in the archive" * bool(self.known),
            f"{self.replaced:,} taken out, as the files have changed" * bool(self.replaced),
            f"{self.positions:,} left out for having no moves" * bool(self.positions),
            f"{self.skipped:,} could not be read" * bool(self.skipped),
        ]
        return "; ".join(filter(None, parts)) + "."


def files_in(paths: Iterable[Path]) -> list[Path]:
    """The files named, and all that are not hidden in the folders named, at any depth."""
    files: list[Path] = []

    def unreadable(error: OSError) -> None:
        files.append(Path(error.filename))  # no folder, or a locked one: reading it will tell

    for path in paths:
        for folder, inner, names in os.walk(path, onerror=unreadable):
            inner[:] = sorted(name for name in inner if not name.startswith("."))
            found = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
            files += filter(os.path.isfile, found)
    games = [file for file in files if file.suffix.lower() not in _NAME_FILES]
    return list({os.path.realpath(file): file for file in games or files}.values())


def games_in(
    files: Sequence[Path], read: Callable[[Path], Iterable[Record]], report: ImportReport
) -> Iterator[tuple[Path, ArchivedGame | None]]:
    """Each with its file, and `None` after a file that was read. `report` hears of the rest."""
    for report.files, path in enumerate(files, 1):
        read_before, skipped_before = report.read, report.skipped
        try:
            for record in read(path):
                try:
                    game = ArchivedGame.of_record(record)
                except RecordError as error:
                    report.skip(f"{safe_text(path.name)}: {error}")
                    continue
                if not game.moves:
                    report.positions += 1
                    continue
                report.read += 1
                report.note(path.name, record.file_note)
                report.note(place := f"{path.name}: game {record.number}", record.note)
                report.note(place, NO_YEAR if known(game.date) and not game.year else "")
                yield path, game
        except OthelloError as error:
            report.skip(str(error))
        else:
            if report.read > read_before or report.skipped == skipped_before:
                yield path, None


def _hash(*parts: object) -> int:
    text = "%s\n" * len(parts) % parts
    digest = hashlib.blake2b(text.encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
