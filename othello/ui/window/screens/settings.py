"""The settings screen: how the game looks and sounds, and under Advanced, the engine."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from pygame import FRect

from othello.model import Position
from othello.ui.window.destinations import ToProfiles
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import centred, columns, cut_bottom, cut_right, cut_top, inset
from othello.ui.window.kit.menu import select
from othello.ui.window.kit.theme import BODY, CONTROL, RADIUS, SMALL
from othello.ui.window.kit.widgets import Button, Look, Segmented, TabStrip, Widget
from othello.ui.window.screen import Screen
from othello.ui.window.views.board import draw_board
from othello.ui.window.views.board_colors import BOARD_STYLES, theme_for

ROW = 46
_SWITCH = {False: "Off", True: "On"}
_TABS: dict[str, dict[str, tuple[str, dict[Any, str]]]] = {
    "General": {
        "theme": ("Theme", {"dark": "Dark", "light": "Light"}),
        "sound": ("Sound", _SWITCH),
        "animation": ("Animation", _SWITCH),
        "legal_moves": ("Mark legal moves", _SWITCH),
        "remarks": ("The computer's remarks", _SWITCH),
        "blunder_warning": ("Warn me before a blunder", _SWITCH),
    },
    "Advanced": {
        "heatmap": ("Begin games with move values shown", _SWITCH),
        "evaluation_bar": ("Begin games with the evaluation bar", _SWITCH),
        "analyst": ("Engine for those", {"master": "Master", "classic": "Alpha-beta"}),
        "seconds": ("Its time for each position", {n: f"{n} s" for n in (1, 2, 3, 5, 10, 30)}),
        "table_mb": ("Master's memory", {2**n: f"{2**n} MB" for n in range(4, 11)}),
        "threads": ("Master's threads", {n: str(n) for n in (1, 2, 4, 8, 16)}),
        "ponder": ("Master thinks on your clock", _SWITCH),
    },
}


@dataclass
class BoardSwatch(Button):
    """A small board in the style that it chooses."""

    style: str

    def face(self, canvas: Canvas, look: Look) -> None:
        color, quiet = self.draw_ground(canvas, look)
        caption, above = cut_bottom(inset(self.rect, RADIUS), 18, 4)
        styled = Canvas(canvas.surface, canvas.scale, theme_for("dark", self.style))
        draw_board(styled, centred(above, above.h, above.h), Position.start(4))
        canvas.text(self.label, caption.center, SMALL, color if self.on else quiet, "center")


class SettingsScreen(Screen):
    title = "Settings"
    arrows_move_focus = True
    _tab = "General"

    def _layout(self) -> tuple[FRect, FRect, list[FRect], FRect]:
        """The tabs, the card, a line for each setting, and what is left below them."""
        tabs, card = cut_top(centred(self.body, 600, 536), CONTROL + 2)
        rest, lines = inset(card, 24, 14), []
        for _ in _TABS[self._tab]:
            line, rest = cut_top(rest, ROW, 0)
            lines.append(centred(line, line.w, CONTROL))
        return tabs, card, lines, rest

    def widgets(self) -> list[Widget]:
        app, (tabs, _, lines, rest) = self.app, self._layout()
        choose_tab = partial(setattr, self, "_tab")
        controls: list[Widget] = [
            TabStrip(tabs, {name: name for name in _TABS}, self._tab, choose_tab, name="tabs")
        ]
        for line, (key, (_, options)) in zip(lines, _TABS[self._tab].items(), strict=True):
            choice = cut_right(line, 220)[0], options, getattr(app.settings, key)
            change = partial(self._change, key)
            controls.append(
                Segmented(*choice, change, name=key)
                if len(options) == 2
                else select(app, *choice, change, key)
            )
        if self._tab == "General":
            players = cut_right(centred(cut_top(rest, ROW)[0], rest.w, CONTROL), 220)[0]
            controls.append(Button(players, "Add a player…", partial(app.go, ToProfiles())))
            cells = columns(cut_bottom(rest, 124)[0].move(0, -8), *[1] * len(BOARD_STYLES))
            for cell, style in zip(cells, BOARD_STYLES, strict=True):
                pick, on = partial(self._change, "board", style), style == app.settings.board
                controls.append(BoardSwatch(cell, style.capitalize(), pick, on=on, style=style))
        return controls

    def draw(self, canvas: Canvas) -> None:
        _, card, lines, rest = self._layout()
        canvas.panel(card)
        for line, (label, _) in zip(lines, _TABS[self._tab].values(), strict=True):
            canvas.text(label, line.midleft, BODY)
        if self._tab == "General":
            canvas.text("Others who play here", cut_top(rest, ROW)[0].midleft, BODY)
        else:
            where = f"Keys and everything else are in:\n{self.app.services.settings_file.path}"
            canvas.paragraph(where, cut_bottom(rest, 3 * SMALL.line)[0], SMALL, canvas.theme.muted)

    def _change(self, key: str, value: object) -> None:
        self.app.services.settings_file.update(**{key: value})
        if key == "sound":
            self.app.sound.play("move")
