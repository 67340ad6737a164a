"""What outlives any one game: settings, saved games, the two workers, and warnings."""

from __future__ import annotations

from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from othello.app.profiles import Profile, Profiles
from othello.app.settings import Settings
from othello.app.setup import Setup, find_player
from othello.app.storage.saves import Saves
from othello.app.storage.settings_file import SettingsFile
from othello.app.thinking import ChooseMove, Thinking, WarmUp
from othello.coach.progress.player import PlayerProgress
from othello.engines import master
from othello.files import folders
from othello.files.atomic import remove_leftovers
from othello.files.writer import Writer
from othello.jobs import JobContext, WorkerPair
from othello.jobs.worker import Task, Worker
from othello.players.parser import PlayerDefaults
from othello.players.player import PlayerError, Turn
from othello.players.spec import Spec

if TYPE_CHECKING:
    from othello.app.archive import ArchiveSession

MEANWHILE = "A simpler search plays until the master engine is ready for {0}×{0}."


class Services(AbstractContextManager["Services"]):
    """One for each running interface. Call `poll` often, and `close` at the end."""

    def __init__(self) -> None:
        self._warnings: list[str] = []
        self._already_said: set[str] = set()
        self._preparing: Task[None] | None = None
        self._compiling: dict[int, Task[None]] = {}  # by size, above 8x8
        self._master_awaited = False
        for folder in folders.written_folders():
            remove_leftovers(folder)
        self.writer = Writer(self._cannot_write)
        self.settings_file = SettingsFile(folders.settings_path(), self.warn, self.writer)
        self.profiles = Profiles(self.writer)
        self.player = Worker("player")
        self.analyst = Worker("analyst")
        self._archive: ArchiveSession | None = None
        self.use_profile(self.profiles.find(self.settings.profile) or self.profiles.all[0])

    def use_profile(self, profile: Profile) -> None:
        """From now on, the games, the record and the repertoire are that person's."""
        self.profile = profile
        for name in ("games", "progress"):
            remove_leftovers(profile.folder / name)
        self.saves = Saves(profile.folder / "games", self.warn, self.writer)
        self.last_search: tuple[str, Thinking | None] = "", None  # with the name of its game
        self.progress = PlayerProgress(self.writer, profile.folder)
        if self._archive:
            self._archive.stop()
            self._archive = None

    def switch_profile(self, profile: Profile) -> None:
        """As `use_profile`, and remembered for the next run."""
        if profile.folder == self.profile.folder:
            self.profile = profile  # perhaps under a new name
        else:
            self.use_profile(profile)
            self.settings_file.update(opponent=self.progress.games.suited().spec)
        self.settings_file.update(profile=profile.name)

    @property
    def newcomer(self) -> bool:
        """Whether the player has yet to learn the rules, as far as the program can tell."""
        return self.saves.empty and not self.progress.training.knows_rules

    def usual_game(self, *, record_is_read: bool) -> Settings:
        """What both first screens offer: the computer, as the opponent that the record suggests."""
        settings, record = self.settings_file.for_mode("computer"), self.progress.games
        if record_is_read and record.rating.games:
            return replace(settings, opponent=record.suited().spec)
        return settings

    @property
    def archive(self) -> ArchiveSession:
        from othello.app.archive import ArchiveSession  # NumPy is slow to import

        self._archive = self._archive or ArchiveSession(self.profile.folder)
        return self._archive

    @property
    def workers(self) -> WorkerPair:
        return WorkerPair(self.player, self.analyst)

    @property
    def settings(self) -> Settings:
        return self.settings_file.current

    @property
    def player_defaults(self) -> PlayerDefaults:
        """How engines are set up for a game."""
        return replace(self.settings.player_defaults, book=True)

    @property
    def busy_with(self) -> str:
        """A notice while the user is waiting for the master engine to compile or load."""
        unasked = self._is_preparing and not self._master_awaited
        return ("" if unasked else self.analyst.busy_with) or self.player.busy_with

    @property
    def _is_preparing(self) -> bool:
        return self._preparing is not None and not self._preparing.done

    def poll(self) -> bool:
        """Exchange messages with the workers, and retry failed saves. True if there is news."""
        importing = self._archive is not None and self._archive.poll()
        return self.player.poll() | self.analyst.poll() | importing | self.writer.poll()

    def warn(self, message: str) -> None:
        """Queue a warning for the interface to show. Each is given only once."""
        if message not in self._already_said:
            self._already_said.add(message)
            self._warnings.append(message)

    def _cannot_write(self, cause: str) -> None:
        folder = folders.data_folder()
        self.warn(f"Cannot save in {folder} ({cause}). You can still play, and it is tried again.")

    def take_warnings(self) -> list[str]:
        for problem in self.progress.take_problems():
            self.warn(problem)
        warnings, self._warnings = self._warnings, []
        return warnings

    def compile_master_early(self) -> None:
        """On a first launch, have the analyst compile while everything else already works."""
        if self._preparing is None and not master.unavailable_reason() and not master.is_compiled():
            self._preparing = self.analyst.submit(JobContext.load_master)

    def think(self, setup: Setup, turn: Turn, *, record: bool) -> Thinking | None:
        """Start a search for a game's move. `None` means not yet: ask again."""
        spec, character = setup.searcher(turn.position.turn), setup.spec(turn.position.turn)
        if Spec.parse(spec).depth != Spec.parse(character).depth:
            character = ""  # it was asked to search, so it plays nothing from memory
        self._master_awaited = self._must_wait_for_master(spec, turn.start.size)
        if self._master_awaited:
            return None
        defaults = self._defaults_for(spec, turn.start.size)
        return Thinking(self.player, ChooseMove(spec, turn, record, defaults, character))

    def warm_up(self, spec: str, size: int) -> None:
        """Get a player ready while the human is still thinking."""
        if not self._must_wait_for_master(spec, size):
            self.player.submit(WarmUp(spec, size, self._defaults_for(spec, size)))

    def warm_up_analyst(self, size: int) -> None:
        """Load the master engine now, because a review is likely to be asked for next."""
        if self.analyst.idle and (size <= 8 or master.is_compiled(size)):
            self._preparing = self.analyst.submit(partial(JobContext.load_master, size=size))

    def _must_wait_for_master(self, spec: str, size: int) -> bool:
        """Whether `spec` needs what the analyst is compiling. Compiling twice would be slower."""
        if size > 8 or not _needs_master(spec, size):
            return False
        self.compile_master_early()
        return self._is_preparing or bool(self.analyst.busy_with)

    def _defaults_for(self, spec: str, size: int) -> PlayerDefaults:
        """A large board's first game does not wait: it begins while the analyst compiles."""
        task = self._compiling.get(size)
        has_tried = task is not None and task.done and not task.cancelled
        if size <= 8 or has_tried or not _needs_master(spec, size) or master.is_compiled(size):
            return self.player_defaults
        if self.analyst.idle:
            self._compiling[size] = self.analyst.submit(partial(JobContext.load_master, size=size))
        self.warn(MEANWHILE.format(size))
        return replace(self.player_defaults, compiling=True)

    def close(self) -> None:
        self.writer.retry()
        self.player.close()
        self.analyst.close()
        if self._archive:
            self._archive.stop()

    def __exit__(self, *exception: object) -> None:
        self.close()


def _needs_master(spec: str, size: int) -> bool:
    try:
        return find_player(spec).needs_master(size)
    except PlayerError:  # the worker will meet the same error, and report it
        return False
