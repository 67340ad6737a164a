"""A moment over the board: a pass, a result or a solved puzzle. Its screen ends it on any input."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect, Vector2

from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import centred, cut_top, inset
from othello.ui.window.kit.prose import Paragraph
from othello.ui.window.kit.theme import DARK, DISPLAY, RADIUS, TITLE, Ink, faded
from othello.ui.window.screen import Context
from othello.ui.window.views.board_colors import WHITE_DISC

RISE_SECONDS = 0.25
CONFETTI_SECONDS = 3.2
_CONFETTI = DARK.warning, DARK.accent, DARK.blue, DARK.danger, WHITE_DISC


@dataclass(frozen=True, kw_only=True)
class Banner:
    """What a moment says, and how loudly."""

    heading: str
    lines: Sequence[Paragraph] = ()
    color: Ink | None = None  # of the heading, the icon and the card's edge
    icon: str = ""
    confetti: int = 0  # pieces
    seconds: float | None = None  # for a passing remark, which is small and ends by itself


def _draw_veil(canvas: Canvas, board: FRect) -> None:
    canvas.fill(board, faded(DARK.background, 0.4), RADIUS)


class Moment:
    """A banner rising over a board."""

    def __init__(self, app: Context, banner: Banner) -> None:
        self.banner = banner
        self._app = app
        self._began = app.now()
        self._moving = True

    @property
    def over(self) -> bool:
        seconds = self.banner.seconds
        return seconds is not None and self._app.now() - self._began > seconds

    def update(self) -> bool:
        """True if it needs drawing again."""
        was_moving = self._moving
        self._moving = self._age < (CONFETTI_SECONDS if self.banner.confetti else RISE_SECONDS)
        return was_moving

    def draw(self, canvas: Canvas, board: FRect) -> None:
        """The card is dark in both themes, so that gold is gold. Give it `DARK`'s colours."""
        theme, banner = DARK, self.banner
        small = banner.seconds is not None or board.w < 400
        style, icon = TITLE if small else DISPLAY, 52 * bool(banner.icon)
        width = min(400, board.w - 32)
        parts = [Paragraph(banner.heading, style, banner.color, 2), *banner.lines]
        parts = [part for part in parts if part.text]
        heights = [canvas.height(part.text, width - 40, part.style) for part in parts]
        card = centred(board, width, 36 + icon + sum(heights) + sum(p.gap for p in parts[:-1]))
        card.y += 24 * (1 - min(1, self._age / RISE_SECONDS)) ** 2
        if banner.seconds is None:
            canvas.keep(board, "veil", _draw_veil)
        self._draw_confetti(canvas, FRect((0, 0), self._app.size))
        canvas.fill(card, theme.panel, 2 * RADIUS)
        canvas.outline(card, banner.color or theme.muted, 2 * RADIUS, 2)
        rest = inset(card, 20, 16)
        if banner.icon:
            place, rest = cut_top(rest, icon, 0)
            canvas.icon(banner.icon, place.center, banner.color or theme.text, 44)
        for part, height in zip(parts, heights, strict=True):
            place, rest = cut_top(rest, height, part.gap)
            canvas.paragraph(part.text, place, part.style, part.color or theme.text, center=True)

    @property
    def _age(self) -> float:
        return self._app.now() - self._began if self._app.settings.animation else math.inf

    def _draw_confetti(self, canvas: Canvas, area: FRect) -> None:
        """Each piece's flight is a function of the time, so there is nothing to keep."""
        age, rng = self._age / CONFETTI_SECONDS, random.Random(0)
        for _ in range(self.banner.confetti if age < 1 else 0):
            across, late, sway, spin = (rng.random() for _ in range(4))
            fallen = age * (1.5 + sway) - 0.45 * late
            x = area.x + area.w * (across + 0.03 * math.sin(14 * age + 6 * sway))
            middle = Vector2(x, area.y + area.h * fallen)
            along = Vector2(7, 0).rotate(360 * (spin + 3 * age * (sway - 0.5)))
            side = along.rotate(90) * 0.6 * math.sin(30 * age + 6 * spin)
            corners = [
                middle + a * along + b * side for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))
            ]
            canvas.polygon([(each.x, each.y) for each in corners], rng.choice(_CONFETTI))
