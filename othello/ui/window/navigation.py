"""How one screen opens another.

Screens name their successors through these functions and never import each other. The imports are
inside the functions for that reason, and so that the first frame waits for none of them.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from othello.app.controller import Controller
from othello.app.setup import Setup
from othello.formats import read_path, read_text
from othello.model import Game

if TYPE_CHECKING:
    from othello.ui.window.app import App
    from othello.ui.window.screen import Screen


def game_screen(app: App, controller: Controller) -> Screen:
    from othello.ui.window.screens.game import GameScreen

    return GameScreen(app, controller)


def open_game(app: App, controller: Controller) -> None:
    """Show a game straight above the menu. Any game that was open is saved already."""
    if app.can_go_back:
        app.replace(game_screen(app, controller), keep=1)
    else:
        app.push(game_screen(app, controller))


def start_game(app: App, game: Game, setup: Setup) -> Controller:
    controller = Controller(app.services, game, setup, app.now)
    open_game(app, controller)
    return controller


def study(app: App, game: Game) -> None:
    """Step through a game and try variations. Back returns to where the user was."""
    app.push(game_screen(app, Controller(app.services, game, Setup(study=True), app.now)))


def play_on(app: App, game: Game) -> None:
    """Ask who should play, then play on from the game's current position. `game` is not changed."""
    from othello.ui.window.screens.play_on import PlayOnScreen

    app.push(PlayOnScreen(app, game))


def open_lab(app: App, game: Game | None = None, controller: Controller | None = None) -> None:
    """The lab, on a game's current position or, with a controller, inside a running game."""
    from othello.ui.window.lab import LabScreen

    app.push(LabScreen(app, game=game, controller=controller))


def open_review(app: App, game: Game, controller: Controller | None = None) -> None:
    from othello.ui.window.coach import ReviewScreen

    you, save = (controller.setup.you, controller.save) if controller else (None, None)
    app.push(ReviewScreen(app, game, you, on_variation=save))


def open_lesson(app: App) -> None:
    from othello.ui.window.coach import LearnScreen

    app.push(LearnScreen(app))


def open_puzzles(app: App) -> None:
    from othello.ui.window.coach import PuzzleScreen

    app.push(PuzzleScreen(app))


def open_record(app: App) -> None:
    from othello.ui.window.coach import RecordScreen

    app.push(RecordScreen(app))


def open_saved_games(app: App) -> None:
    from othello.ui.window.screens.library import LibraryScreen

    app.push(LibraryScreen(app))


def open_editor(app: App, game: Game) -> None:
    from othello.ui.window.screens.editor import EditorScreen

    app.push(EditorScreen(app, game.position))


def open_help(app: App) -> None:
    from othello.ui.window.screens.help import HelpScreen

    if not isinstance(app.page, HelpScreen):
        app.push(HelpScreen(app, app.page.key_group))


def open_settings(app: App) -> None:
    from othello.ui.window.screens.settings import SettingsScreen

    if not isinstance(app.page, SettingsScreen):
        app.push(SettingsScreen(app))


def tell(app: App, title: str, text: str) -> None:
    """A message too long or too important for the header."""
    ask(app, title, text, {})


def ask(
    app: App, title: str, text: str, answers: dict[str, Callable[[], object]], action: str = ""
) -> None:
    """A question. Enter gives the first answer, as does the key of `action`; Cancel is added."""
    from othello.ui.window.screens.dialogs import Question

    app.push(Question(app, title, text, answers, action))


def choose_file(app: App) -> None:
    """The Open dialog, and then the file."""
    from othello.ui.window.screens.file_dialog import FileDialog

    app.push(FileDialog(app, "Open a game file", lambda path: open_path(app, path)))


def save_as(
    app: App, title: str, name: str, kinds: dict[str, str], write: Callable[[Path], object]
) -> None:
    """The Save dialog. `kinds` maps suffixes to labels, as in `{".svg": "SVG picture"}`."""
    from othello.ui.window.screens.file_dialog import FileDialog

    app.push(FileDialog(app, title, write, name=name, kinds=kinds))


def open_path(app: App, path: str | Path) -> None:
    from othello.ui.window.screens.library import open_records

    open_records(app, read_path(path), Path(path).name)


def open_text(app: App, text: str) -> None:
    from othello.ui.window.screens.library import open_records

    open_records(app, read_text(text, app.page.board_size), "Pasted games")
