"""A player's card: who they are, their discs, their clock and their wins in a match."""

from dataclasses import dataclass

from pygame import FRect

from othello.app.messages import LOW_ON_TIME, clock_text
from othello.model import Color
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.theme import BOLD, GOLD, HEADING, RADIUS, SMALL, TITLE, mix, readable_on
from othello.ui.window.views.discs import disc_color, draw_disc
from othello.ui.window.views.emblems import draw_emblem

_ROOMY = 270  # the width from which the clock stands beside the name, and not under it


@dataclass(kw_only=True)
class PlayerCard:
    color: Color
    name: str
    detail: str = ""  # under the name, such as a rating
    spec: str = ""  # of a character, for its emblem
    discs: int
    seconds: float | None = None
    to_move: bool = False
    won: bool = False
    points: float = 0  # in a match, of the `needed` that win it
    needed: int = 0

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        theme = canvas.theme
        ground = mix(theme.panel, theme.accent, 0.08) if self.to_move else theme.panel
        canvas.fill(rect, ground, RADIUS + 2)
        if self.to_move:
            canvas.outline(rect, theme.accent, RADIUS + 2, 1.5)
        radius = min(28, rect.h / 2 - 7)
        center = rect.x + 10 + radius, rect.centery
        draw_disc(canvas, center, radius, self.color)
        ink = readable_on(disc_color(self.color))
        canvas.text(str(self.discs), center, TITLE.sized(radius * 0.92), ink, "center")

        words = FRect(center[0] + radius + 12, rect.centery - 22, 0, 44)
        words.w = rect.right - 12 - words.x
        beside = rect.w >= _ROOMY
        if self.seconds is not None and beside:
            words.w -= self._draw_clock(canvas, words, 30 if rect.w > 330 else 24).w + 8
        if self.spec and words.w > 200:
            draw_emblem(canvas, self.spec, (words.right - 20, words.centery), 20)
            words.w -= 48
        second_line = self.needed or self.detail or (self.seconds is not None and not beside)
        y = words.y + (11 if second_line else 22)
        style = BOLD.sized(17) if beside else BOLD
        name = canvas.text(self.name, (words.x, y), style, width=words.w - 20 * self.won)
        if self.won:
            canvas.icon("trophy", (name.right + 12, y - 1), GOLD, 17)
        below = FRect(words.x, words.y + 23, words.w, 21)
        if self.seconds is not None and not beside:
            self._draw_clock(canvas, below, HEADING.size)
        elif not self.needed:
            canvas.text(self.detail, below.midleft, SMALL, theme.muted, width=below.w)
        self._draw_points(canvas, below, 6 if beside else 4)

    def _draw_clock(self, canvas: Canvas, rect: FRect, size: float) -> FRect:
        assert self.seconds is not None
        theme = canvas.theme
        ink = theme.text if self.to_move else theme.muted
        ink = theme.danger if self.seconds < LOW_ON_TIME else ink
        text = clock_text(self.seconds)
        return canvas.number(text, rect.midright, TITLE.sized(size), ink, "midright")

    def _draw_points(self, canvas: Canvas, rect: FRect, radius: float) -> None:
        """A ring for each win that the match takes. A draw fills half of one."""
        for index in range(self.needed):
            x = rect.x + index * (2 * radius + 4)
            center, filled = (x + radius, rect.centery), min(1, max(0, self.points - index))
            canvas.circle(center, radius, canvas.theme.muted, 1.2)
            with canvas.clip(FRect(x, rect.y, 2 * radius * filled, rect.h)):
                canvas.circle(center, radius, canvas.theme.accent)
