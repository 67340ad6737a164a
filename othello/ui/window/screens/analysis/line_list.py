"""A list of lines under headings. The one under the mouse is played out on the board."""

from collections.abc import Sequence

from pygame import FRect

from othello.coach.review.demonstration import ShownLine
from othello.formats.wording import with_minus
from othello.study.line_rows import LineRow
from othello.study.repertoire import RepertoireLine
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, inset
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.theme import GAP, SMALL, SMALL_BOLD
from othello.ui.window.views.line_player import LinePlayer

_ROW = 42


class LineList:
    def __init__(self, player: LinePlayer) -> None:
        self.rows: Sequence[LineRow] = ()
        self.scroller = Scroller(_ROW)
        self.hovered: RepertoireLine | None = None
        self._player = player

    def update(self, rect: FRect, mouse: Point | None) -> bool:
        self.scroller.place(rect, len(self.rows))
        row = self._row_at(mouse)
        if (line := row and row.line) == self.hovered:
            return False
        self.hovered = line
        self._player.stop()
        if row and line:
            self._player.play(ShownLine(line.start, line.plies, len(line.plies), 0, row.title, ""))
        return True

    def _row_at(self, point: Point | None) -> LineRow | None:
        index = self.scroller.row_at(point)
        return self.rows[index] if index is not None and index < len(self.rows) else None

    def line_at(self, point: Point) -> RepertoireLine | None:
        return row.line if (row := self._row_at(point)) else None

    def draw(self, canvas: Canvas, mouse: Point | None) -> None:
        self.scroller.draw(canvas, mouse if self.hovered else None, self._draw_row)

    def _draw_row(self, canvas: Canvas, rect: FRect, index: int) -> None:
        theme, (title, figure, line, note) = canvas.theme, self.rows[index]
        words = inset(rect, 10, 0).move(0, -9 if line else 7)
        right = canvas.text(with_minus(figure), words.midright, SMALL, anchor="midright").x
        ink = theme.text if line else theme.accent
        room = right - words.x - GAP
        name = canvas.text(title, words.midleft, SMALL_BOLD.sized(14), ink, width=room)
        at = name.right + GAP, name.centery
        canvas.text(note, at, SMALL, theme.warning, width=max(0, right - at[0] - GAP))
        if line:
            canvas.text(line.text, words.move(0, 19).midleft, SMALL, theme.muted, width=words.w)
        else:
            canvas.line((words.x, rect.bottom - 2), (words.right, rect.bottom - 2), theme.border)
