"""A list of games to choose from: a file's, a paste's, or the user's own saves."""

import time
from bisect import insort
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from othello.app.match import BestOf
from othello.app.messages import match_standing, winner_first
from othello.app.storage.saves import SavedGame, Saves
from othello.files.versioned import StoredFileError
from othello.formats import Format
from othello.formats.dates import year_of
from othello.formats.game_record import Record
from othello.formats.results import main_end
from othello.formats.text import parse_years
from othello.model import Color, Game, OthelloError, Position
from othello.model.errors import NotationError
from othello.model.game import GameInfo
from othello.model.outcome import Outcome, Termination
from othello.study.names import Fit, fit

_WAYS = {Termination.RESIGNATION: "by resignation", Termination.TIME: "on time"}


class Preview(NamedTuple):
    """What a list shows of a saved game."""

    position: Position  # the last one, which knows the board's size
    outcome: Outcome | None  # it knows the winner; `None` while the game is unfinished
    you: Color | None
    black: str
    opponent: str  # `Level 3`, or both names if it was not against the computer
    result: str  # `You won 40-24`, `Ann won 33-31`, `Drawn 32-32` or `Unfinished, move 23`

    @classmethod
    def of(cls, saved: SavedGame) -> "Preview":
        game, you = saved.game, saved.setup.you
        end = main_end(game) if saved.setup.study else saved.reached
        names = {color: game.info.name(color) for color in Color}
        opponent = names[you.other] if you else " v ".join(names.values())
        if (outcome := end.outcome) is None:
            result = f"Unfinished, move {game.discs_placed(end) + 1}"
        elif outcome.winner is None:
            result = f"Drawn {outcome.score}"
        else:
            who = "You" if outcome.winner is you else names[outcome.winner]
            result = f"{who} won {_WAYS.get(outcome.termination, winner_first(outcome))}"
        return cls(end.position, outcome, you, names[Color.BLACK], opponent, result)


@dataclass(slots=True)
class LibraryRow:
    """One row. Its game is replayed only when it is opened."""

    number: int
    black: str
    white: str
    event: str
    date: str
    result: str
    source: Record | Path  # a path is one of the user's own saves
    match: list[Path] = field(default_factory=list)  # all its games, if the row is a whole match
    _preview: Preview | None = field(default=None, init=False, compare=False)

    def preview(self, saves: Saves) -> Preview | None:
        """Ask only for the rows in view. `None` if it is damaged, or not the user's own save."""
        if self._preview is None and isinstance(self.source, Path):
            with suppress(StoredFileError):
                saved = saves.load(self.source)
                self._preview = Preview.of(saved)
                if self.match:
                    standing = match_standing(saved.setup, saved.reached.outcome)
                    self._preview = self._preview._replace(result=standing, you=None)
        return self._preview

    def game(self, saves: Saves) -> Game:
        """At the end of its main line, which is what the row describes."""
        if not isinstance(self.source, Path):
            return self.source.game()
        game = saves.load(self.source).game
        game.go_to(main_end(game))
        return game


@dataclass(frozen=True, slots=True)
class Filter:
    """Words to look for, in any order, whatever their case or accents."""

    player: str = ""
    event: str = ""
    year: str = ""  # or a span, as in `1990-2001`


class Library:
    """Reads a little at a time, so that even a huge file never freezes the window."""

    def __init__(self, entries: Iterator[LibraryRow]) -> None:
        self.error = ""
        self._wanted = Filter()
        self._deleted: list[tuple[LibraryRow, list[Callable[[], None]]]] = []
        self._years: range | None = None
        self.reload(entries)

    def reload(self, entries: Iterator[LibraryRow]) -> None:
        """Begin the list again. The filter stays, and so does what can be undeleted."""
        self.entries: list[LibraryRow] = []
        self.matches: list[LibraryRow] = []
        self.loading, self._unread, self._best_fit = True, entries, Fit.ACROSS_NAMES

    def load(self, seconds: float = float("inf")) -> None:
        deadline = time.perf_counter() + seconds
        try:
            for entry in self._unread:
                self.entries.append(entry)
                self._consider(entry)
                if time.perf_counter() > deadline:
                    return
        except OthelloError as error:
            self.error = str(error)
        self.loading = False

    @property
    def note(self) -> str:
        """What had to be assumed about the file, as far as it has been read."""
        last = self.entries[-1].source if self.entries else None
        return last.file_note if isinstance(last, Record) else ""

    @property
    def holds_positions(self) -> bool:
        """Whether what has been read is all positions, with no moves."""
        sources = (entry.source for entry in self.entries)
        return all(isinstance(each, Record) and each.format is Format.OBF for each in sources)

    def games(self, saves: Saves) -> list[LibraryRow]:
        """The rows that are listed, with each match as its games."""
        return [
            game
            for row in self.matches
            for game in [_saved_row(row.number, path, saves)[0] for path in row.match] or [row]
        ]

    def narrow(self, wanted: Filter) -> None:
        self._wanted = wanted
        try:
            self._years = parse_years(wanted.year)
        except NotationError:  # half typed, or a whole date
            self._years = None
        self._match_all()

    def delete(self, row: LibraryRow, saves: Saves) -> None:
        """Delete one of the user's own games or matches. Its result stays in the record."""
        assert isinstance(row.source, Path)
        self._deleted.append((row, [saves.delete(path) for path in row.match or [row.source]]))
        self.entries.remove(row)
        self.matches = [each for each in self.matches if each is not row]

    @property
    def can_undo_delete(self) -> bool:
        return bool(self._deleted)

    def undo_delete(self) -> LibraryRow:
        """Bring back the game that was deleted last."""
        row, restorers = self._deleted[-1]
        for restore in restorers:
            restore()
        self._deleted.pop()
        insort(self.entries, row, key=lambda each: each.number)
        self._match_all()
        return row

    @property
    def player(self) -> str:
        """The one name that is in every game that matches, if there is just one. Else empty."""
        games = Counter(name for each in self.matches for name in {each.black, each.white} if name)
        names = [name for name, count in games.items() if count == len(self.matches)]
        if len(names) > 1:  # they only played each other, so let the filter decide
            names = [name for name in names if fit(self._wanted.player, name)]
        return names[0] if len(names) == 1 else ""

    def _match_all(self) -> None:
        self.matches, self._best_fit = [], Fit.ACROSS_NAMES
        for entry in self.entries:
            self._consider(entry)

    def _consider(self, entry: LibraryRow) -> None:
        wanted = self._wanted
        if (players := fit(wanted.player, entry.black, entry.white)) > self._best_fit:
            self.matches, self._best_fit = [], players
        if players is self._best_fit and fit(wanted.event, entry.event) and self._dated(entry):
            self.matches.append(entry)

    def _dated(self, entry: LibraryRow) -> bool:
        if self._years is None:
            return bool(fit(self._wanted.year, entry.date))
        return (year_of(entry.date) or 0) in self._years


def file_entries(records: Iterator[Record]) -> Iterator[LibraryRow]:
    for each in records:
        date = each.date
        if each.year and str(each.year) not in date:  # some files count seconds or days instead
            date = str(each.year)
        yield LibraryRow(each.number, each.black, each.white, each.event, date, each.result, each)


def saved_entries(saves: Saves) -> Iterator[LibraryRow]:
    """A match of several games is one row, which shows its latest game."""
    number, listed = 1, set[Path]()
    for path in saves.paths():
        if path in listed:
            continue
        row, match = _saved_row(number, path, saves)
        games = list(saves.games_of(match).values()) if match and match.games > 1 else []
        if path in games:
            row = replace(_saved_row(number, games[-1], saves)[0], match=games)
            listed.update(games)
        yield row
        number += 1


def _saved_row(number: int, path: Path, saves: Saves) -> tuple[LibraryRow, BestOf | None]:
    try:
        info, match = saves.headings(path)
    except StoredFileError:
        info, match = GameInfo(event=path.name, result="damaged"), None
    result = info.result or "unfinished"
    return LibraryRow(number, info.black, info.white, info.event, info.date, result, path), match
