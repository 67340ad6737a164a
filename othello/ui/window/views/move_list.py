"""The moves of a game in two columns, Black's and White's. A click goes to a move."""

from collections.abc import Callable

from pygame import FRect

from othello.app.messages import opening_caption
from othello.model import PASS, Color, Game, move_name
from othello.model.game import Node
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, columns, cut_top, inset
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.theme import BODY, BOLD, SMALL, SMALL_BOLD, Ink, mix

ROW, HEAD = 26, 30
Annotator = Callable[[Node], tuple[str, Ink] | None]


class MoveList:
    """The game's current line, under its opening. Moves are numbered by discs placed."""

    def __init__(self, game: Game) -> None:
        self.scroller = Scroller(ROW)
        self._game, self._opening = game, ""
        self._cells: list[Node | None] = []
        self._followed: tuple[Node, float] | None = None

    def show(self, panel: FRect) -> None:
        """Call from `update`. Scrolls to the current move whenever that changes."""
        game, rect = self._game, cut_top(panel, HEAD, 0)[1]
        self._cells = [None] if game.root.position.turn is Color.WHITE else []
        self._cells += game.line()
        whole_rows = FRect(rect.topleft, (rect.w, rect.h // ROW * ROW))
        self.scroller.place(whole_rows, (len(self._cells) + 1) // 2)
        if self._followed != (game.node, rect.h):
            self._followed, self._opening = (game.node, rect.h), opening_caption(game)
            on_move = game.node in self._cells
            self.scroller.reveal(self._cells.index(game.node) // 2 if on_move else 0)

    def node_at(self, point: Point | None) -> Node | None:
        if point is None or (row := self.scroller.row_at(point)) is None:
            return None
        index = 2 * row + (point[0] > self.scroller.rect.centerx)
        return self._cells[index] if index < len(self._cells) else None

    def rect_of(self, node: Node) -> FRect:
        row, column = divmod(self._cells.index(node), 2)
        return columns(inset(self.scroller.row_rect(row), 8, 1), 1, 1, gap=4)[column]

    def draw(self, canvas: Canvas, mouse: Point | None, annotate: Annotator | None = None) -> None:
        """`annotate` may give a move a short coloured note, such as a grade."""
        theme, rect = canvas.theme, self.scroller.rect
        head = rect.x + 14, rect.y - 13
        canvas.text(self._opening or "Moves", head, SMALL, theme.muted, width=rect.w - 28)
        if not any(self._cells):
            canvas.text("No moves yet", rect.center, SMALL, theme.muted, "center")
        hovered = self.node_at(mouse)
        with canvas.clip(rect):
            for row, _ in self.scroller.visible():
                for node in filter(None, self._cells[2 * row : 2 * row + 2]):
                    self._draw_move(canvas, node, node is hovered, annotate and annotate(node))
        self.scroller.draw_bar(canvas)

    def _draw_move(
        self, canvas: Canvas, node: Node, hovered: bool, note: tuple[str, Ink] | None
    ) -> None:
        assert node.parent is not None
        theme, cell, position = canvas.theme, self.rect_of(node), node.position
        current = node is self._game.node
        if current or hovered:
            canvas.fill(cell, mix(theme.panel, theme.accent, 0.16) if current else theme.control, 5)
        name_at = (cell.x + 38, cell.centery)
        if node.move == PASS:
            canvas.text("pass", name_at, SMALL, theme.muted)
            return
        number = self._game.discs_placed(node)
        canvas.text(str(number), (cell.x + 28, cell.centery), SMALL, theme.muted, "midright")
        canvas.text(move_name(node.move, position.size), name_at, BOLD if current else BODY)
        if note is None and len(siblings := node.parent.children) > 1:
            note = f"{siblings.index(node) + 1}/{len(siblings)}", theme.muted
        if note is not None:
            canvas.text(note[0], (cell.right - 6, cell.centery), SMALL_BOLD, note[1], "midright")
