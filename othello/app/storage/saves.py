"""Saved games: one JSON file each, written after every move.

A save is the project's ordinary game file with one more key, `session`, so anything that opens a
game opens a save. Only this module reads `session`, and only from the user's own folder: that is
why an opened or pasted game can never start an engine.
"""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from othello.app.match import MOST_GAMES, BestOf, fresh_id, tidy_name
from othello.app.setup import Aid, Help, Setup
from othello.files.atomic import write_atomically
from othello.formats.native import from_data, to_data
from othello.model import Color, Game, OthelloError, Position
from othello.model.clock import TimeControl
from othello.model.game import Node

SESSION_VERSION = 1
RECENT = 20  # how many of the newest saves Continue looks through


class SavedGameError(OthelloError):
    """A saved game that cannot be read. The file is left as it is."""


@dataclass(slots=True)
class SavedGame:
    game: Game
    setup: Setup
    slot: SaveSlot
    remaining: dict[Color, float] | None = None
    paused: bool = False
    browsing: bool = False  # the current node is only being looked at, and was not undone to

    @property
    def reached(self) -> Node:
        """Where play stands, whatever was being looked at."""
        return self.game.last if self.browsing else self.game.node

    @property
    def unfinished(self) -> bool:
        """Whether the game goes on, or else the match that it belongs to."""
        match, outcome = self.setup.match, self.reached.outcome
        if match and self.slot.path.with_name(match.file_name(match.number + 1)).exists():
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

    def __init__(
        self, folder: Path, warn: Callable[[str], None], cannot_write: Callable[[OSError], None]
    ) -> None:
        self.folder = folder
        self.warn = warn
        self.cannot_write = cannot_write

    def paths(self) -> list[Path]:
        """Every save, the most recently played first."""
        return [self.folder / name for name in self._names()]

    @property
    def empty(self) -> bool:
        """Whether no game has been played yet."""
        with suppress(OSError), os.scandir(self.folder) as files:
            return not any(file.name.endswith(".json") for file in files)
        return True

    def new_slot(self, match: BestOf | None) -> SaveSlot:
        return SaveSlot(self, self.folder / match.file_name(match.number) if match else None)

    def games_of(self, match: BestOf) -> dict[int, Path]:
        """The saves of a match that are still there, by the game's number."""
        paths = {n: self.folder / match.file_name(n) for n in range(1, match.games + 1)}
        return {number: path for number, path in paths.items() if path.exists()}

    def delete(self, path: Path) -> Callable[[], None]:
        """Remove a save. Returns what puts it back, in its old place in the list."""
        try:
            content, times = path.read_bytes(), path.stat()
            path.unlink()
        except OSError as error:
            raise SavedGameError(f"{path.name} cannot be deleted: {error.strerror}") from None

        def restore() -> None:
            try:
                write_atomically(path, content)
                os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
            except OSError as error:
                raise SavedGameError(f"{path.name} cannot be put back: {error.strerror}") from None

        return restore

    def unfinished(self) -> SavedGame | None:
        """The game that Continue brings back. One that was only opened gives way to any other."""
        fallback = None
        for name in self._names()[:RECENT]:
            try:
                saved = self.load(self.folder / name)
            except SavedGameError as error:
                self.warn(str(error))
                continue
            if saved.unfinished and not saved.untouched:
                return saved
            if saved.unfinished:
                fallback = fallback or saved
        return fallback

    def latest(self) -> SavedGame:
        """As `unfinished`, for a user who has asked for it."""
        if (saved := self.unfinished()) is None:
            raise SavedGameError(f"there is no unfinished game to continue in {self.folder}")
        return saved

    def load(self, path: Path) -> SavedGame:
        try:
            content = path.read_bytes()
            data = json.loads(content)
            return _restore(from_data(data), data.get("session"), SaveSlot(self, path, content))
        except OSError as error:
            problem = error.strerror or str(error)
        except OthelloError as error:
            problem = str(error)
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            problem = "it is damaged"
        raise SavedGameError(f"The saved game {path.name} was skipped, and is kept: {problem}")

    def _names(self) -> list[str]:
        """The files' names, newest first. There may be thousands, and a `Path` for each is slow."""
        dated = []
        with suppress(OSError), os.scandir(self.folder) as files:
            for file in files:
                try:
                    if file.name.endswith(".json"):
                        dated.append((file.stat().st_mtime_ns, file.name))
                except OSError:
                    continue  # removed since it was listed
        return [name for _, name in sorted(dated, reverse=True)]


class SaveSlot:
    """The file that one game is saved to."""

    def __init__(self, saves: Saves, path: Path | None = None, content: bytes = b"") -> None:
        self._saves = saves
        self.path = path or self._fresh_path()
        self._content = content

    @property
    def name(self) -> str:
        return self.path.stem

    def write(self, saved: SavedGame) -> None:
        data = {**to_data(saved.game), "session": _session(saved)}
        content = json.dumps(data).encode() + b"\n"
        if content == self._content:
            return
        try:
            if self.path.exists() and self.path.read_bytes() != self._content:
                self.path = self._fresh_path()  # another running copy has played on in this file
            write_atomically(self.path, content)
            self._content = content
        except OSError as error:
            self._saves.cannot_write(error)

    def _fresh_path(self) -> Path:
        return self._saves.folder / f"{fresh_id()}.json"


def _session(saved: SavedGame) -> dict[str, Any]:
    setup = saved.setup
    clock = None
    if setup.time and saved.remaining:
        clock = {"base": setup.time.base, "increment": setup.time.increment}
        clock |= {color.name.lower(): round(saved.remaining[color], 3) for color in Color}
        if own := setup.white_time:
            clock |= {"white_base": own.base, "white_increment": own.increment}
    match = setup.match
    return {
        "version": SESSION_VERSION,
        "black": setup.black,
        "white": setup.white,
        "seed": setup.seed,
        "rated": setup.rated,
        "study": setup.study,
        "paused": saved.paused,
        "browsing": saved.browsing,
        "clock": clock,
        "helped": setup.helped and setup.helped.value,
        "aids": sorted(aid.value for aid in setup.aids),
        "dp": setup.dp,
        "rating": setup.rating,
        "match": match and asdict(match),
    }


def _restore(game: Game, session: dict[str, Any] | None, slot: SaveSlot) -> SavedGame:
    if session is None:  # an ordinary game file that was put in the folder
        return SavedGame(game, Setup(study=True), slot)
    if session["version"] > SESSION_VERSION:
        raise SavedGameError("it was saved by a newer version of this program")
    control = white_control = remaining = None
    if clock := session["clock"]:
        control = TimeControl(_seconds(clock["base"]), _seconds(clock["increment"]))
        if "white_base" in clock:
            white_control = TimeControl(
                *map(_seconds, (clock["white_base"], clock["white_increment"]))
            )
        remaining = {color: _seconds(clock[color.name.lower()]) for color in Color}
    setup = Setup(
        black=session["black"],
        white=session["white"],
        time=control,
        white_time=white_control,
        seed=int(session["seed"]),
        rated=bool(session["rated"]),
        study=bool(session["study"]),
        # The first release wrote none of the rest.
        helped=Help(helped) if (helped := session.get("helped")) else None,
        aids=frozenset(map(Aid, session.get("aids", ()))),
        dp=None if (dp := session.get("dp")) is None else bool(dp),
        rating=None if (rating := session.get("rating")) is None else int(rating),
        match=_match(match) if (match := session.get("match")) else None,
    )
    if not (isinstance(setup.black, str) and isinstance(setup.white, str)):
        raise TypeError(session)
    return SavedGame(
        game, setup, slot, remaining, bool(session["paused"]), bool(session["browsing"])
    )


def _match(data: dict[str, Any]) -> BestOf:
    first, second = map(tidy_name, data["names"])
    match = BestOf(
        (first, second), int(data["games"]), tuple(map(int, data["margins"])), data["id"]
    )
    if not (match.number <= match.games <= MOST_GAMES and re.fullmatch(r"[\w-]{1,64}", match.id)):
        raise ValueError(data)
    return match


def _seconds(value: float) -> float:
    if not math.isfinite(value) or value < 0:
        raise ValueError(value)
    return float(value)
