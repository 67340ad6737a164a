"""The screen before a game: who plays it, and a row of options."""

from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from othello.app import editor, messages, new_game
from othello.model import Color, Game, Position
from othello.model.geometry import SIZES
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import centred, columns, cut_bottom, cut_right, cut_top
from othello.ui.window.kit.menu import select
from othello.ui.window.kit.theme import CONTROL, SMALL
from othello.ui.window.kit.widgets import Button, TabStrip, Widget
from othello.ui.window.opening import start_game
from othello.ui.window.screen import Context, Screen
from othello.ui.window.screens.new_game.players import (
    EnginesForm,
    FriendsForm,
    OpponentForm,
    PlayersForm,
    clock_options,
)
from othello.ui.window.views.board import Marks, draw_board

_MODES = {"computer": "The computer", "friend": "A friend", "watch": "Two engines"}
_COLORS = {"black": "You play Black", "white": "You play White", "random": "Random colour"}


class NewGameLayout(NamedTuple):
    board: FRect | None
    modes: FRect
    players: FRect
    options: FRect
    play: FRect


class NewGameScreen(Screen):
    """Each change goes straight into the settings, which is how the last choice is remembered.

    Given a `game`, it asks who should play on from there, and the board is already decided.
    """

    def __init__(self, app: Context, mode: str = "", game: Game | None = None) -> None:
        super().__init__(app)
        self.title = "Play on from here" if game else "New game"
        if game:
            editor.check_playable(game.position)
        self._game = game and new_game.continuation(game)
        self._forms: dict[str, PlayersForm] = {
            "computer": OpponentForm(app),
            "friend": FriendsForm(app, self._play),
            "watch": EnginesForm(app),
        }
        self._choose_mode = app.services.settings_file.choose_mode
        self._choose_mode(mode or app.settings.mode)

    @property
    def layout(self) -> NewGameLayout:
        whole, board = centred(self.body, 1200, 704), None
        column = centred(whole, 660, whole.h)
        if whole.w >= 1000:
            column, left = cut_right(whole, 640, 40)
            board = centred(left, left.w, left.w)
        modes, rest = cut_top(column, CONTROL + 2)
        play, rest = cut_bottom(rest, 46)
        options, players = cut_bottom(rest, CONTROL)
        return NewGameLayout(board, modes, players, options, play)

    @property
    def _form(self) -> PlayersForm:
        return self._forms[self.app.settings.mode]

    def enter(self) -> None:
        if self.app.settings.mode == "friend" and not self.app.settings.first_name:
            self.app.focus("first_name")

    def widgets(self) -> list[Widget]:
        layout, mode = self.layout, self.app.settings.mode
        return [
            TabStrip(layout.modes, _MODES, mode, self._choose_mode, name="mode"),
            *self._form.widgets(layout.players),
            *self._options(layout.options),
            Button(layout.play, self._form.start_label, self._play, action="start", kind="primary"),
        ]

    def key(self, name: str) -> bool:
        return self._form.key(name)

    def draw(self, canvas: Canvas) -> None:
        layout, position = self.layout, self._position
        canvas.panel(layout.players)
        self._form.draw(canvas, layout.players)
        if board := layout.board:
            draw_board(canvas, board, position, Marks(legal=position.legal_squares()))
            caption = editor.describe(position) if self._game else ""
            place = board.centerx, board.bottom + 18
            canvas.text(caption, place, SMALL, canvas.theme.muted, "center")

    @property
    def _position(self) -> Position:
        settings = self.app.settings
        if self._game:
            return self._game.position
        as_white = (settings.mode, settings.color) == ("computer", "white")
        return new_game.start_position(settings, Color.WHITE if as_white else Color.BLACK)

    def _options(self, row: FRect) -> list[Widget]:
        """Each is a setting's name, its choices and the present one."""
        settings = self.app.settings
        options: list[tuple[str, dict[Any, str], Any]] = []
        if settings.mode == "computer":
            options.append(("color", _COLORS, settings.color))
        if self._game is None:
            start = "standard" if settings.handicap else settings.opening, settings.handicap
            options.append(("size", {n: f"{n}×{n} board" for n in SIZES}, settings.size))
            options.append(("opening", self._starts(), start))
        options.append(("clock", clock_options(settings.clock), settings.clock))
        cells = columns(row, *(len(labels[value]) + 8 for _, labels, value in options))
        return [
            select(self.app, cell, labels, value, partial(self._set, key), key)
            for cell, (key, labels, value) in zip(cells, options, strict=True)
        ]

    def _starts(self) -> dict[tuple[str, int], str]:
        starts = {("standard", 0): "Handicap: none", ("balanced", 0): "Random opening"}
        for corners in (1, 2, 3, 4, -1, -2, -3, -4):
            starts["standard", corners] = messages.describe_handicap(self.app.settings, corners)
        return starts

    def _set(self, key: str, value: Any) -> None:
        changes = {"opening": value[0], "handicap": value[1]} if key == "opening" else {key: value}
        self.app.services.settings_file.update(**changes)

    def _play(self) -> None:
        settings = self.app.settings
        setup = new_game.setup_from(settings, self.app.seed)
        chosen = (self._game, setup) if self._game else new_game.fresh_game(settings, setup)
        start_game(self.app, *chosen)
