"""The places that a screen can ask to go to. Only `routes` knows which screen shows each."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:  # so that the first frame waits for none of them
    from pathlib import Path

    from othello.app.controller import Controller
    from othello.app.library import Library
    from othello.app.scorecard import Scorecard
    from othello.app.series import Series
    from othello.app.storage.saves import SaveSlot
    from othello.coach.causes.faults import ErrorTheme
    from othello.coach.training.practice import Practice
    from othello.model import Game, Move, Position


class Destination:
    """Plain data that says where to go."""


class ToHome(Destination): ...


class ToCourse(Destination): ...


@dataclass
class ToLesson(Destination):
    key: str  # for the lesson on a theme, the theme's value


@dataclass
class ToPuzzles(Destination):
    topic: ErrorTheme | Literal["daily"] | None = None


class ToTimedRun(Destination): ...


class ToProfiles(Destination): ...


@dataclass
class ToScorecard(Destination):
    card: Scorecard


class ToRecord(Destination): ...


class ToHistory(Destination): ...


class ToSettings(Destination): ...


@dataclass
class ToHelp(Destination):
    key_group: str = ""


@dataclass
class ToGame(Destination):
    """A game straight above the first screen or, if it is only a `visit`, above this one."""

    controller: Controller
    visit: bool = False


@dataclass
class ToNewGame(Destination):
    mode: str  # as the setting of that name has it


@dataclass
class ToPlayOn(Destination):
    """Asks who should play on from the game's position. The game itself is not changed."""

    game: Game


@dataclass
class ToEditor(Destination):
    position: Position


@dataclass
class ToLab(Destination):
    """A search of a game's position. `node` is a line from there, to go to once it is in."""

    game: Game | None = None
    engine: str | None = None
    node: tuple[Move, ...] | None = None
    seed: int | None = None  # a game's, so that its search is the very same


@dataclass
class ToReview(Destination):
    controller: Controller


@dataclass
class ToAnalysis(Destination):
    """Someone else's game, at its current node. `slot` is its save, if it already has one."""

    game: Game
    tab: str = "engine"  # or "review" or "explorer"
    slot: SaveSlot | None = None
    scratch: bool = False  # a board to try moves on, not kept until something is written in it


@dataclass
class ToSeries(Destination):
    series: Series
    name: str


@dataclass
class ToDrill(Destination):
    drill: Practice
    title: str


@dataclass
class ToGameList(Destination):
    library: Library
    title: str
    file: Path | None = None  # unless the games were pasted
