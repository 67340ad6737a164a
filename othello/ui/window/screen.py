"""A screen, and the context that it is given: all that it may ask of the window."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from othello.app.services import Services
from othello.app.settings import Settings
from othello.model import Game
from othello.ui.window.destinations import Destination
from othello.ui.window.kit.layer import Host, Layer
from othello.ui.window.sound import Sound


class Context(Host, Protocol):
    """The window as a screen sees it."""

    services: Services
    sound: Sound
    seed: int | None  # from the command line, for the games started here

    @property
    def settings(self) -> Settings: ...

    def go(self, destination: Destination) -> None:
        """Open another screen. Back returns to this one, except from `ToGame`."""

    def key_for(self, action: str) -> str:
        """The key of an action as it is shown, such as `Ctrl+S`."""

    def choose_file(
        self, title: str = "", use: Callable[[Path], object] | None = None, *, folder: bool = False
    ) -> None:
        """The Open dialog. By default the file is opened as a file of games."""

    def save_as(
        self, title: str, name: str, kinds: dict[str, str], write: Callable[[Path], object]
    ) -> None:
        """The Save dialog. What `write` returns is shown as a message.

        `kinds` maps suffixes to labels, as in `{".svg": "SVG picture"}`.
        """

    def copy_moves(self) -> None:
        """Copy the moves of the screen's `shown_game`, up to its current position."""

    def copy_position(self) -> None: ...

    def paste(self) -> None: ...


class Screen(Layer):
    """A layer that fills the window."""

    app: Context
    title = ""  # in the header, after the Back button
    subtitle = ""  # after the title, more quietly
    key_group = ""  # which of `KEY_GROUPS` its help is about
    board_size = 8  # that pasted moves are taken to be for, since a transcript does not say

    def __init__(self, app: Context) -> None:
        super().__init__(app)

    @property
    def shown_game(self) -> Game | None:
        """The game on its board, if it has a board. The keys that copy work from this alone."""
        return None
