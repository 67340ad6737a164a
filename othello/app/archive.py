"""The user's archive: their own games kept up to date in it, and imports on a worker of its own."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from othello.app.storage.saves import SavedGameError, Saves
from othello.files.folders import data_folder, games_folder
from othello.files.writer import Writer
from othello.formats import read_path
from othello.formats.checked import current_line
from othello.jobs import JobContext, RetryingJob, Worker
from othello.model import Color
from othello.study.archive import Archive, ArchivedGame, ArchiveError, ImportReport, files_in
from othello.study.explorer import GameFilter
from othello.study.repertoire import Repertoire


def open_archive() -> Archive:
    return Archive(data_folder() / "archive.sqlite")


def add_own_games(archive: Archive) -> None:
    """Bring the games played here up to date, if any has changed."""
    if (stamp := _own_stamp()) != archive.own_stamp:
        archive.replace_own(_own_games(), stamp)


@dataclass(frozen=True, slots=True)
class UpdateArchive:
    """A job that adds the user's own games and `paths`, and sends a line of progress at times."""

    paths: tuple[Path, ...] = ()
    encoding: str = ""
    rebuild: bool = False
    remove: Path | None = None  # a source

    def __call__(self, context: JobContext) -> ImportReport | None:
        report = None
        with open_archive() as archive:
            add_own_games(archive)
            if self.rebuild:
                for done in archive.rebuild():
                    context.send(f"Rebuilding the index: {done:,} games")
            if self.remove:
                for done in archive.remove(self.remove):
                    context.send(f"Indexing the rest: {done:,} games")
            if self.paths:
                if not (files := files_in(self.paths)):
                    raise ArchiveError(f"there is no file in {self.paths[0]}")
                read = partial(read_path, encoding=self.encoding)
                for report in archive.add(files, read, self.paths):
                    context.send(
                        f"Adding file {report.files} of {len(files)}: {report.read:,} games"
                    )
        return report


class ArchiveSession:
    """The archive and the repertoire, as an interface holds them from screen to screen."""

    def __init__(self) -> None:
        self.filter = GameFilter()  # the explorer's, which the drills follow too
        self.years_text = ""  # as it was typed
        self.repertoire = Repertoire()
        self.drill_color = Color.BLACK
        self.progress = ""  # what the worker is doing
        self.version = 0  # changes whenever the archive may have
        self._archive: Archive | None = None
        self._worker = Worker("archive")
        self._queue: list[RetryingJob[ImportReport | None]] = []
        self._results: list[ImportReport | str] = []

    @property
    def archive(self) -> Archive:
        """Raises `ArchiveError` if it cannot be opened."""
        self._archive = self._archive or open_archive()
        return self._archive

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def refresh(self) -> None:
        """Take in the user's latest games."""
        if not self.busy and _own_stamp() != self.archive.own_stamp:
            self._queue.append(RetryingJob(UpdateArchive()))

    def add(self, paths: Sequence[Path], encoding: str) -> None:
        self._start(UpdateArchive(tuple(paths), encoding), "Reading…")

    def remove(self, source: Path) -> None:
        self._start(UpdateArchive(remove=source), "Removing…")

    def rebuild(self) -> None:
        self._start(UpdateArchive(rebuild=True), "Rebuilding the index…")

    def stop(self) -> None:
        """End the worker. Only the batch that it was writing is undone."""
        self._worker.close()
        self._queue, self.progress = [], ""
        self.version += 1

    def take_results(self) -> list[ImportReport | str]:
        """Of the imports that have ended since the last call. A text is why one failed."""
        results, self._results = self._results, []
        return results

    def poll(self) -> bool:
        """Call often. True if there is news."""
        if not self._queue:
            return False
        self._worker.poll()
        job = self._queue[0]
        if updates := job.update(self._worker):
            self.progress = updates[-1]
            self.version += 1
        if job.done:
            self._results += filter(None, (job.result, job.error))
            del self._queue[0]
            if not self._queue:
                self.stop()
        return bool(updates) or job.done

    def close(self) -> None:
        self.stop()
        if self._archive:
            self._archive.close()

    def _start(self, job: UpdateArchive, progress: str) -> None:
        self._queue.append(RetryingJob(job))
        self.progress = self.progress or progress


def _saves() -> Saves:
    return Saves(games_folder(), lambda warning: None, Writer())


def _own_stamp() -> str:
    """It changes whenever a save does, and is empty if there is none."""
    files = []
    for path in _saves().paths():
        with suppress(OSError):
            status = path.stat()
            files.append((path.name, status.st_mtime_ns, status.st_size))
    return hashlib.sha256(ascii(files).encode()).hexdigest() if files else ""


def _own_games() -> Iterator[ArchivedGame]:
    """As far as each was played. Other people's games, kept for their notes, are left out."""
    saves = _saves()
    for path in reversed(saves.paths()):
        with suppress(SavedGameError):  # the list of games shows it as damaged
            saved = saves.load(path)
            if not saved.setup.study:
                game, end = saved.game, saved.reached
                game.go_to(end)
                end.selected = None  # moves that were taken back were not played
                year = re.match(r"[0-9]{4}", game.info.date)
                yield ArchivedGame.of(current_line(game), int(year[0]) if year else None)
