"""The base of the screens that list games: a table that scrolls, with one row selected."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, centred, columns, cut_bottom, cut_top, inset
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.theme import CAPTION, CONTROL, GAP, SMALL, Ink
from othello.ui.window.screen import Context, Screen

ROW = 30
Cell = tuple[str, Ink]


class GameListScreen(Screen):
    """A head, the table and a footer. Enter or a click opens a row."""

    head_height: float = CONTROL
    row_height: float = ROW
    widest: float = 1120

    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self.scroller = Scroller(self.row_height)
        self.headings: Mapping[str, float] = {}  # of the columns, with their shares of the width
        self._selected = 0

    @property
    def count(self) -> int:
        raise NotImplementedError

    def cells(self, row: int) -> Sequence[Cell]:
        raise NotImplementedError

    def open_row(self, row: int) -> None:
        raise NotImplementedError

    @property
    def parts(self) -> tuple[FRect, FRect, FRect]:
        head, rest = cut_top(centred(self.body, self.widest, self.body.h), self.head_height)
        footer, table = cut_bottom(rest, CONTROL)
        return head, table, footer

    def scrollers(self) -> list[Scroller]:
        return [self.scroller]

    def select(self, row: int) -> None:
        self._selected = max(0, min(row, self.count - 1))
        self.scroller.reveal(self._selected)

    def open_selected(self) -> None:
        if self._selected < self.count:
            self.open_row(self._selected)

    def update(self) -> bool:
        table = cut_top(inset(self.parts[1], GAP, 4), ROW if self.headings else 4, 0)[1]
        self.scroller.place(table, self.count)
        return False

    def key(self, name: str) -> bool:
        page, end = self.scroller.page, self.count
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -end, "end": end}
        if name in steps:
            self.app.focus("")  # out of any text field, so that letters are keys again
            self.select(self._selected + steps[name])
        elif name == "enter":
            self.open_selected()
        return name in steps or name == "enter"

    def press(self, point: Point, button: int) -> None:
        if button == 1 and (row := self.scroller.row_at(point)) is not None:
            self._selected = row
            self.open_selected()

    def draw(self, canvas: Canvas) -> None:
        theme, scroller = canvas.theme, self.scroller
        canvas.panel(self.parts[1])
        for place, heading in zip(self._places(scroller.rect), self.headings, strict=True):
            at = place.x, scroller.rect.y - 14
            canvas.text(heading.upper(), at, CAPTION, theme.muted, width=place.w + 6)
        if scroller.count <= self.count:  # the list may have been emptied since the last update
            scroller.draw(canvas, self.app.mouse, self.draw_row, self._selected)

    def draw_row(self, canvas: Canvas, rect: FRect, row: int) -> None:
        """The last cell has the rest of the row, however many columns that is."""
        cells = self.cells(row)
        for index, (place, (text, ink)) in enumerate(zip(self._places(rect), cells, strict=False)):
            width = rect.right - 10 - place.x if index == len(cells) - 1 else place.w + 6
            color = ink if text else canvas.theme.muted
            canvas.text(text or "–", place.midleft, SMALL, color, width=width)

    def _places(self, row: FRect) -> list[FRect]:
        shares = self.headings.values()
        return columns(inset(row, 10, 0), *shares, gap=10) if shares else []
