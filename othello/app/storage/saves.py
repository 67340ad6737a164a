"""Saved games: one JSON file each, written after every move.

A save is the project's ordinary game file with one more key, `session`, so anything that opens a
game opens a save. One that the disk has refused is read from memory until it has been written.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from othello.app.match import BestOf, began_since, fresh_id
from othello.app.setup import Setup
from othello.app.storage.session import Session, StoredClock
from othello.files.atomic import write_atomically
from othello.files.versioned import StoredFileError, reading
from othello.files.writer import Writer
from othello.formats.errors import FormatError
from othello.formats.native import from_data, info_in, to_data
from othello.model import Color, Game, Position
from othello.model.game import GameInfo, Node, walk

WORTH_CACHING: Final = 20  # finished games that Continue has had to read


@dataclass(slots=True)
class SavedGame:
    game: Game
    setup: Setup
    slot: SaveSlot
    remaining: dict[Color, float] | None = None
    paused: bool = False
    browsing: bool = False  # the current node is only being looked at, and was not undone to
    set_aside: bool = False  # a whole game has been played since: `unfinished` finds that out

    @property
    def reached(self) -> Node:
        """Where play stands, whatever was being looked at."""
        return self.game.last if self.browsing else self.game.node

    @property
    def sequel(self) -> str:
        """The file that the next game of its match would have, if it is in one."""
        match = self.setup.match
        return match.file_name(match.number + 1) if match else ""

    @property
    def unfinished(self) -> bool:
        """Whether the game goes on, or else the match that it belongs to."""
        match, outcome = self.setup.match, self.reached.outcome
        if self.sequel and self.slot.saves.exists(self.slot.path.with_name(self.sequel)):
            return False
        return not self.setup.study and (
            not outcome or bool(match and match.goes_on_after(outcome))
        )

    @property
    def untouched(self) -> bool:
        """Whether only its clock has run."""
        match = self.setup.match
        begun = self.paused or self.reached.outcome or (match and match.margins)
        return not begun and self.game.last.position == Position.start(self.game.size)


class Saves:
    """The folder of saved games."""

    def __init__(self, folder: Path, warn: Callable[[str], None], writer: Writer) -> None:
        self.folder = folder
        self.warn = warn
        self.writer = writer

    def paths(self) -> list[Path]:
        """Every save, the most recently played first."""
        return [self.folder / name for name in self._modified()]

    @property
    def empty(self) -> bool:
        """Whether no game has been played yet."""
        return not any(saves_in(self.folder))

    def exists(self, path: Path) -> bool:
        return path in self.writer.unsaved or path.exists()

    def read(self, path: Path) -> bytes:
        return self.writer.unsaved.get(path) or path.read_bytes()

    def new_slot(self, match: BestOf | None) -> SaveSlot:
        return SaveSlot(self, self.folder / match.file_name(match.number) if match else None)

    def games_of(self, match: BestOf) -> dict[int, Path]:
        """The saves of a match that are still there, by the game's number."""
        paths = {n: self.folder / match.file_name(n) for n in range(1, match.games + 1)}
        return {number: path for number, path in paths.items() if self.exists(path)}

    def delete(self, path: Path) -> Callable[[], None]:
        """Remove a save. Returns what puts it back, in its old place in the list."""
        if not self.writer.retry() and path in self.writer.unsaved:
            raise StoredFileError(f"{path.name} cannot be deleted: {self.writer.cause}")
        try:
            content, times = path.read_bytes(), path.stat()
            path.unlink()
        except OSError as error:
            raise StoredFileError(f"{path.name} cannot be deleted: {error.strerror}") from None

        def restore() -> None:
            try:
                write_atomically(path, content)
                os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
            except OSError as error:
                raise StoredFileError(f"{path.name} cannot be put back: {error.strerror}") from None

        return restore

    def unfinished(self) -> SavedGame | None:
        """The game that Continue brings back. One that was only opened gives way to any other."""
        return next(filter(None, self.find_unfinished()), None)

    def find_unfinished(self) -> Iterator[SavedGame | None]:
        """As `unfinished`, with a `None` for each save passed over, so that a window can wait."""
        modified, fallback, read = self._modified(), None, 0
        finished = self._known_as_finished(modified)
        for name in (name for name in modified if name not in finished):
            try:
                saved = self.load(self.folder / name)
            except StoredFileError as error:
                self.warn(str(error))
                continue
            if not saved.unfinished:
                finished[name] = modified[name], saved.sequel if saved.sequel in modified else ""
                read += 1
            elif saved.untouched:
                fallback = fallback or saved
            else:
                fallback = saved
                break
            yield None
        if read >= WORTH_CACHING:
            with suppress(OSError):  # it only saves time
                write_atomically(self.folder / "finished.cache", json.dumps(finished))
        if fallback:
            left = modified[fallback.slot.path.name] / 1e9
            later = (name for name in finished if began_since(name, left))
            fallback.set_aside = any(map(self._was_played, later))
        yield fallback

    def latest(self) -> SavedGame:
        """As `unfinished`, for a user who has asked for it."""
        if (saved := self.unfinished()) is None:
            raise StoredFileError(f"there is no unfinished game to continue in {self.folder}")
        return saved

    def load(self, path: Path) -> SavedGame:
        try:
            with reading("it"):
                return self._restore(path)
        except StoredFileError as error:
            raise StoredFileError(
                f"The saved game {path.name} was skipped, and is kept: {error}"
            ) from None

    def headings(self, path: Path) -> tuple[GameInfo, BestOf | None]:
        """A save's details and its match, without the replay that `load` takes."""
        with reading(path):
            data = json.loads(self.read(path))
            session = data.get("session") and Session.read(data["session"])
            return info_in(data), session.setup.match if session else None

    def _restore(self, path: Path) -> SavedGame:
        data = json.loads(content := self.read(path))
        if path in self.writer.unsaved:
            content = b""  # so that its slot does not take it for written
        try:
            game = from_data(data)
        except FormatError as error:
            raise StoredFileError(error) from None
        if data.get("session") is None:  # an ordinary game file that was put in the folder
            return SavedGame(game, Setup(study=True), SaveSlot(self, path, content))
        session = Session.read(data["session"])
        slot = SaveSlot(self, path, content, session.id)
        return SavedGame(
            game, session.setup, slot, session.remaining, session.paused, session.browsing
        )

    def _was_played(self, name: str) -> bool:
        with suppress(StoredFileError):
            return not self.load(self.folder / name).setup.study
        return False

    def _known_as_finished(self, modified: dict[str, int]) -> dict[str, tuple[int, str]]:
        """From the cache: each game that is unchanged, and still has its sequel if it had one."""
        with suppress(StoredFileError), reading("the cache"):
            cached = json.loads((self.folder / "finished.cache").read_bytes())
            return {
                name: (time, sequel)
                for name, (time, sequel) in cached.items()
                if time == modified.get(name) and (not sequel or sequel in modified)
            }
        return {}

    def _modified(self) -> dict[str, int]:
        """Each file's name and time, newest first."""
        times = {name: status.st_mtime_ns for name, status in saves_in(self.folder)}
        now = max(times.values(), default=0) + 1
        times |= {path.name: now for path in self.writer.unsaved if path.parent == self.folder}
        return dict(sorted(times.items(), key=lambda item: item[::-1], reverse=True))


class SaveSlot:
    """The file that one game is saved to. `name` is the game's in the record, and never changes."""

    def __init__(
        self, saves: Saves, path: Path | None = None, content: bytes = b"", name: str = ""
    ) -> None:
        self.saves = saves
        self.path = path or self._fresh_path()
        self.name = name or self.path.stem
        self._content = self._wanted = content  # as last read or written, and as it should be

    @property
    def saved(self) -> bool:
        """Whether the game is on the disk, as it was when it was last written."""
        return bool(self._wanted) and self._wanted == self._content

    def write(self, saved: SavedGame) -> None:
        clock = StoredClock.of(saved.setup, saved.remaining)
        session = Session(saved.setup, saved.paused, saved.browsing, clock, self.name)
        data = to_data(saved.game) | {"session": session.to_data()}
        self._wanted = json.dumps(data).encode() + b"\n"
        self.saves.writer.attempt(self.path, self._write, self._wanted)

    def _write(self) -> None:
        if self._wanted == self._content:
            return
        on_disk = self.path.read_bytes() if self.path.exists() else self._content
        if on_disk != self._content and not _includes(self._wanted, on_disk):
            self.path = self._fresh_path()  # another running copy has played on in this file
        write_atomically(self.path, self._wanted)
        self._content = self._wanted

    def _fresh_path(self) -> Path:
        return self.saves.folder / f"{fresh_id()}.json"


def saves_in(folder: Path) -> Iterator[tuple[str, os.stat_result]]:
    """Each save's name and status. A `Path` for each of thousands is slow."""
    with suppress(OSError), os.scandir(folder) as files:
        for file in files:
            with suppress(OSError):  # removed since it was listed
                if file.name.endswith(".json"):
                    yield file.name, file.stat()


def _includes(save: bytes, other: bytes) -> bool:
    """Whether `save` has every move, comment and resignation that the `other` has."""

    def facts(content: bytes) -> set[object]:
        found = set[object]()
        for node in walk(from_data(json.loads(content)).root):
            line = node.position, *(each.move for each in node.path())
            found.update((line, each or "") for each in ("", node.comment, node.conceded))
        return found

    with suppress(StoredFileError), reading("a save"):
        return facts(save) >= facts(other)
    return False
