"""The places that a screen can ask to go to, so that no screen imports another."""

from __future__ import annotations

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, Literal

if TYPE_CHECKING:  # so that the first frame waits for none of them
    from collections.abc import Callable
    from pathlib import Path

    from othello.app.controller import Controller
    from othello.app.library import Library
    from othello.app.scorecard import Scorecard
    from othello.app.series import Series
    from othello.app.storage.saves import SaveSlot
    from othello.coach.causes.faults import ErrorTheme
    from othello.coach.training.practice import Practice
    from othello.model import Color, Game, Move, Position, TreePosition


class Destination:
    """Where to go. Its fields are the arguments of its screen, after the window."""

    screen: ClassVar[str]  # within `screens`

    @classmethod
    def load(cls) -> Any:
        """The screen's class, which is imported when it is first wanted."""
        return resolve_name(f"othello.ui.window.screens.{cls.screen}")


class ToHome(Destination):
    screen = "home:HomeScreen"


class ToCourse(Destination):
    screen = "training.course:CourseScreen"


@dataclass
class ToLesson(Destination):
    screen = "training.course:LessonScreen"
    key: str  # for the lesson on a theme, the theme's value


@dataclass
class ToPuzzles(Destination):
    screen = "training.puzzles:PuzzleScreen"
    topic: ErrorTheme | Literal["daily"] | None = None


class ToTimedRun(Destination):
    screen = "training.timed_run:TimedRunScreen"


class ToProfiles(Destination):
    screen = "profiles:ProfilesScreen"


@dataclass
class ToScorecard(Destination):
    screen = "scorecard:ScorecardScreen"
    card: Scorecard


class ToRecord(Destination):
    screen = "record:RecordScreen"


class ToHistory(Destination):
    screen = "library:HistoryScreen"


class ToSettings(Destination):
    screen = "settings:SettingsScreen"


@dataclass
class ToHelp(Destination):
    screen = "help:HelpScreen"
    key_group: str = ""


@dataclass
class ToGame(Destination):
    """A game straight above the first screen."""

    screen = "game.screen:GameScreen"
    controller: Controller


class ToListedGame(ToGame):
    """A game above the list that it was chosen from."""


@dataclass
class ToNewGame(Destination):
    screen = "new_game.screen:NewGameScreen"
    mode: str  # as the setting of that name has it


@dataclass
class ToPlayOn(Destination):
    """Asks who should play on from the game's position. The game itself is not changed."""

    screen = "new_game.screen:NewGameScreen"
    game: Game


@dataclass
class ToEditor(Destination):
    screen = "editor:EditorScreen"
    position: Position


@dataclass
class ToLab(Destination):
    """A search of a game's position. `node` is a line from there, to go to once it is in."""

    screen = "lab.screen:LabScreen"
    game: Game | TreePosition | None = None
    engine: str | None = None
    node: tuple[Move, ...] | None = None
    seed: int | None = None  # a game's, so that its search is the very same


@dataclass
class ToReview(Destination):
    screen = "analysis.screen:ReviewScreen"
    game: Game
    you: Color | None
    on_variation: Callable[[], object]


@dataclass
class ToAnalysis(Destination):
    """Someone else's game, at its current node. `slot` is its save, if it already has one."""

    screen = "analysis.screen:opened_game_screen"
    game: Game
    tab: str = "engine"  # or "review" or "explorer"
    slot: SaveSlot | None = None
    scratch: bool = False  # a board to try moves on, not kept until something is written in it


@dataclass
class ToSeries(Destination):
    screen = "analysis.series:SeriesScreen"
    series: Series
    name: str


@dataclass
class ToDrill(Destination):
    screen = "training.puzzles:FindTheMoveScreen"
    practice: Practice
    title: str


@dataclass
class ToGameList(Destination):
    screen = "library:LibraryScreen"
    library: Library
    title: str
    file: Path | None = None  # unless the games were pasted


class ToPositions(ToGameList):
    screen = "library:PositionsScreen"
