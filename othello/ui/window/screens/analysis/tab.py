"""A tab of the analysis screen, and what all the tabs share."""

from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from othello.study.editor import GameEditor
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.menu import Groups, Item
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.widgets import Widget
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.layout import GRAPH
from othello.ui.window.views.board import Marks
from othello.ui.window.views.line_player import LinePlayer
from othello.ui.window.views.live_board import LiveBoard


class Workspace(NamedTuple):
    """The game being analysed, its board, and what plays a line out on that board."""

    editor: GameEditor
    board: LiveBoard
    player: LinePlayer


class Pane:
    """A part of the screen that is chosen by its label. Its hooks are a screen's, within `rect`."""

    label: str

    def widgets(self, rect: FRect) -> list[Widget]:
        return []

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        raise NotImplementedError

    def press(self, point: Point) -> None: ...

    def scrollers(self) -> list[Scroller]:
        return []


def is_wide(rect: FRect) -> bool:
    """Whether a pane's parts go side by side, and not one below another."""
    return rect.w > 1.6 * rect.h


class Tab(Pane):
    """One way of looking at the position.

    Only the open tab is updated, so only that one may keep the analyst busy.
    """

    history_height = GRAPH

    def __init__(self, app: Context, space: Workspace) -> None:
        self.app = app
        self.editor, self.board, self.player = space

    def enter(self) -> None:
        """It has been opened, or its screen uncovered."""

    def leave(self) -> None:
        """Stop work."""

    def update(self, rect: FRect) -> bool:
        return False

    def drop(self, path: Path) -> bool:
        """True if it took the file."""
        return False

    def marks(self) -> Marks:
        """What to draw on the board."""
        return Marks(last=self.editor.game.node.move)

    def primary(self) -> Item:
        """The screen's one primary action, while this tab is open."""
        raise NotImplementedError

    def menu(self) -> Groups:
        """Its own part of the screen's menu."""
        return {}
