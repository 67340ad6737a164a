"""A match's finish: its score, each game's last position, and a rematch."""

import math
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from othello.app.library import Preview
from othello.app.scorecard import Scorecard
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, centred, cut_bottom, cut_top, grid, inset
from othello.ui.window.kit.theme import BOLD, DISPLAY, GAP, GOLD, RADIUS, SMALL, TITLE
from othello.ui.window.kit.widgets import Button, Look, Widget
from othello.ui.window.opening import actions_of, item_for, perform
from othello.ui.window.screen import Context, Screen
from othello.ui.window.views.board import draw_board

PAGE = 8  # games in view at once
_WORDS, _LARGEST = 64, 330


@dataclass
class GameCard(Button):
    game: Preview

    def face(self, canvas: Canvas, look: Look) -> None:
        theme = canvas.theme
        canvas.fill(self.rect, theme.control if look.mouse else theme.panel, RADIUS + 2)
        board, words = cut_top(inset(self.rect, GAP), self.rect.w - 2 * GAP)
        draw_board(canvas, board, self.game.position)
        style = BOLD if words.w > 200 else BOLD.sized(13)
        canvas.text(self.detail, (words.centerx, words.y + 14), style, None, "center", words.w)
        below = words.centerx, words.y + 38
        canvas.text(self.label, below, SMALL, theme.muted, "center", words.w)


class ScorecardScreen(Screen):
    title = "Scorecard"
    arrows_move_focus = True

    def __init__(self, app: Context, card: Scorecard) -> None:
        super().__init__(app)
        self._card = card
        self._actions = actions_of(app, card.controller)
        self._first = 0

    def _layout(self) -> tuple[FRect, list[FRect], FRect]:
        """The heading, a place for each game in view, and the button."""
        count = max(1, min(PAGE, len(self._card.games)))
        room = self.body.h - 210

        def side(across: int) -> float:
            down = math.ceil(count / across)
            return min(_LARGEST, self.body.w / across - GAP, room / down - _WORDS - GAP)

        across = max(range(count, 0, -1), key=side)
        width, height = (
            side(across) + GAP,
            math.ceil(count / across) * (side(across) + _WORDS + GAP),
        )
        head, rest = cut_top(centred(self.body, self.body.w, height + 210), 130)
        cards = cut_top(centred(rest, across * width - GAP, rest.h), height - GAP)[0]
        return head, grid(cards, count, across), centred(cut_bottom(rest, 46)[0], 320, 46)

    def widgets(self) -> list[Widget]:
        _, places, button = self._layout()
        games = list(self._card.games.items())[self._first :]
        widgets: list[Widget] = [
            GameCard(
                place,
                f"Game {number}: {game.black} had Black",
                partial(perform, self.app, self._actions.review_game(number)),
                name=f"game {number}",
                detail=game.result,
                tip="Review this game",
                game=game,
            )
            for place, (number, game) in zip(places, games, strict=False)
        ]
        if self._card.controller.finished:
            widgets.append(item_for(self.app, self._actions.rematch()).button(button, "primary"))
        return widgets

    def key(self, name: str) -> bool:
        if paging := name in ("pageup", "pagedown"):
            self.wheel((0, 0), 1 if name == "pageup" else -1)
        return paging

    def wheel(self, point: Point, amount: float) -> None:
        first = self._first + (PAGE if amount < 0 else -PAGE)
        self._first = first if amount and 0 <= first < len(self._card.games) else self._first

    def draw(self, canvas: Canvas) -> None:
        (head, places, _), card = self._layout(), self._card
        x = head.centerx
        if card.won:
            canvas.icon("trophy", (x, head.y + 22), GOLD, 40)
        style = DISPLAY if canvas.measure(card.standing, DISPLAY) < head.w else TITLE
        canvas.text(card.standing, (x, head.y + 72), style, None, "center", head.w)
        more = "Scroll for the other games" if len(card.games) > PAGE else ""
        note = " · ".join(filter(None, (card.head_to_head, more)))
        canvas.text(note, (x, head.y + 114), BOLD, None, "center", head.w)
        if card.games:
            under = x, places[-1].bottom + 14
            canvas.text("Choose a game to review it.", under, SMALL, canvas.theme.muted, "center")
