"""A row in a list of opponents: who, how it plays, how strong, and whether it has been beaten."""

from dataclasses import KW_ONLY, dataclass

from othello.app.messages import strength_label
from othello.coach.progress.results import Opponent
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.theme import BOLD, CAPTION, GOLD, RADIUS, SMALL, SMALL_BOLD, mix
from othello.ui.window.kit.widgets import Button, Look


@dataclass
class OpponentRow(Button):
    """With `with_results`, the player's wins and losses stand in place of how it plays."""

    _: KW_ONLY
    opponent: Opponent
    suited: bool = False
    with_results: bool = False

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, rect, opponent, y = canvas.theme, self.rect, self.opponent, self.rect.centery
        if self.on:
            canvas.fill(rect, mix(theme.panel, theme.accent, 0.12), RADIUS)
            canvas.outline(rect, theme.accent, RADIUS)
        elif look.mouse:
            canvas.fill(rect, theme.control, RADIUS)
        if opponent.beaten:
            canvas.icon("star", (rect.x + 20, y), GOLD, 18)
        else:
            canvas.circle((rect.x + 20, y), 2.5, theme.disabled)
        canvas.text(opponent.name, (rect.x + 40, y), BOLD if rect.h > 28 else SMALL_BOLD)
        rating = strength_label(opponent.elo)
        canvas.text(rating, (rect.right - 12, y), SMALL, theme.muted, "midright")
        right = rect.right - 100
        if self.suited:
            right = canvas.text("Suits you", (right, y), CAPTION, theme.accent, "midright").x - 8
        text = opponent.summary
        if self.with_results:
            text = str(opponent.results) if any(opponent.results) else ""
        canvas.text(text, (rect.x + 124, y), SMALL, theme.muted, width=right - rect.x - 124)

    def tip_with(self, key: str) -> str:
        played = any(self.opponent.results) and not self.with_results
        return f"You: {self.opponent.results}" if played else self.tip
