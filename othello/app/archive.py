"""The user's archive: their own games kept up to date in it, and imports on a worker of its own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from othello.app.storage.saves import Saves, saves_in
from othello.files.folders import data_folder
from othello.files.versioned import StoredFileError
from othello.files.writer import Writer
from othello.formats import read_path
from othello.formats.checked import current_line
from othello.jobs import JobContext, RetryingJob, Worker
from othello.model import Color
from othello.study.archive import Archive
from othello.study.database import ArchiveError
from othello.study.explorer import GameFilter
from othello.study.importing import ArchivedGame, files_in
from othello.study.repertoire import Repertoire


def open_archive(
    on_progress: Callable[[int], object] = lambda games: None, *, rebuild: bool = False
) -> Archive:
    """One from an older release is rebuilt unasked."""
    archive = Archive(_path(), even_if_damaged=rebuild)
    try:
        if rebuild:
            archive.require_writable()
        for games in archive.rebuild() if rebuild or archive.outdated else ():
            on_progress(games)
    except BaseException:
        archive.close()
        raise
    return archive


def add_own_games(archive: Archive, profile: Path | None = None) -> None:
    """Bring a profile's games, or the first's, up to date. Only changed saves are read."""
    folder = (profile or data_folder()) / "games"
    if not archive.has_own(names := _save_names(folder)):
        saves = Saves(folder, lambda warning: None, Writer())
        archive.update_own(names, lambda stamp: _own_game(saves, names[stamp]))


class Notice(NamedTuple):
    """How an update ended. It has a title only if something went wrong."""

    text: str
    title: str = ""


@dataclass(frozen=True, slots=True)
class UpdateArchive:
    """A job that adds the user's own games and `paths`, and sends a line of progress at times."""

    profile: Path
    paths: tuple[Path, ...] = ()
    encoding: str = ""
    rebuild: bool = False
    remove: Path | None = None  # a source

    def __call__(self, context: JobContext) -> list[Notice]:
        def show(games: int) -> None:
            context.send(f"Rebuilding the archive: {games:,} games")

        with open_archive(show, rebuild=self.rebuild) as archive:
            notices = [Notice(archive.loss, "Some games may be lost")] if archive.loss else []
            add_own_games(archive, self.profile)
            if self.remove:
                archive.remove(self.remove)
            return [*notices, self._add(archive, context)] if self.paths else notices

    def _add(self, archive: Archive, context: JobContext) -> Notice:
        if not (files := files_in(self.paths)):
            raise ArchiveError(f"there is no file in {self.paths[0]}")
        for report in archive.add(files, partial(read_path, encoding=self.encoding), self.paths):
            context.send(f"Adding file {report.files} of {len(files)}: {report.read:,} games")
        if not (details := [*report.problems, *report.notes.values()]):
            return Notice(str(report))
        title = "Not everything was added" if report.problems else "Added, with doubts"
        return Notice("\n".join([str(report), *details[:3]]), title)


class ArchiveSession:
    """The archive and the repertoire, as an interface holds them from screen to screen."""

    def __init__(self, profile: Path) -> None:
        self.filter = GameFilter()  # the explorer's, which the drills follow too
        self.years_text = ""  # as it was typed
        self.repertoire = Repertoire(profile / "repertoire.json")
        self.drill_color = Color.BLACK
        self.progress = ""  # what the worker is doing
        self.version = 0  # changes whenever the archive may have
        self._profile = profile
        self._archive: Archive | None = None
        self._worker = Worker("archive")
        self._queue: list[RetryingJob[list[Notice]]] = []
        self._notices: list[Notice] = []

    @property
    def archive(self) -> Archive:
        """Raises `ArchiveError` if it cannot be opened."""
        if self._archive is None:
            self._archive = Archive(_path())
            if self._archive.read_only:  # what a worker wrote would end with the worker
                self._archive.close()
                self._archive = open_archive()
        return self._archive

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def refresh(self) -> None:
        """Take in the user's latest games, and an archive of an older release."""
        if self.busy:
            return
        if self.archive.read_only:
            add_own_games(self.archive, self._profile)
        elif self.archive.outdated:
            self._start(UpdateArchive(self._profile), "Bringing the archive up to date…")
        elif not self.archive.has_own(_save_names(self._profile / "games")):
            self._queue.append(RetryingJob(UpdateArchive(self._profile)))

    def add(self, paths: Sequence[Path], encoding: str) -> None:
        self._start(UpdateArchive(self._profile, tuple(paths), encoding), "Reading…")

    def remove(self, source: Path) -> None:
        self._start(UpdateArchive(self._profile, remove=source), "Removing…")

    def rebuild(self) -> None:
        self._start(UpdateArchive(self._profile, rebuild=True), "Rebuilding the archive…")

    def stop(self) -> None:
        """End the worker. Only the batch that it was writing is undone."""
        self._worker.close()
        self._queue, self.progress = [], ""
        self.version += 1
        if self._archive:
            self._archive.close()  # it may have been rebuilt
            self._archive = None

    def take_notices(self) -> list[Notice]:
        """Of the updates that have ended since the last call."""
        notices, self._notices = self._notices, []
        return notices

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
            failure = Notice(job.error, "The archive was not updated")
            self._notices += [failure] if job.error else job.result or []
            del self._queue[0]
            if not self._queue:
                self.stop()
        return bool(updates) or job.done

    def _start(self, job: UpdateArchive, progress: str) -> None:
        self._queue.append(RetryingJob(job))
        self.progress = self.progress or progress


def _path() -> Path:
    return data_folder() / "archive.sqlite"


def _save_names(folder: Path) -> dict[str, str]:
    """By a stamp that changes whenever the save does, the oldest first."""
    saves = [(status.st_mtime_ns, status.st_size, name) for name, status in saves_in(folder)]
    return {f"{time} {size} {name}": name for time, size, name in sorted(saves)}


def _own_game(saves: Saves, name: str) -> ArchivedGame | None:
    """As far as it was played. Other people's games, kept for their notes, are left out."""
    try:
        saved = saves.load(saves.folder / name)
    except StoredFileError:  # the list of games shows it as damaged
        return None
    game, end = saved.game, saved.reached
    game.go_to(end)
    end.selected = None  # moves that were taken back were not played
    return None if saved.setup.study else ArchivedGame.of(current_line(game))
