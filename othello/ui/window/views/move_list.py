"""A game's moves in rows: its whole tree as in a book, or one line in two columns."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from pygame import FRect

from othello.app.messages import opening_caption
from othello.model import PASS, Color, Game, move_name
from othello.model.game import Node
from othello.study.editor import Note
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, cut_top, inset
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.theme import BODY, BOLD, GAP, SMALL, SMALL_BOLD, mix

_ROW, _INDENT, _DEEPEST = 24, 12, 4  # variations deeper than that are indented no further
_HEAD = 26  # the height of the opening's name, above a list
_NUMBER, _CELL = 22, 54  # the least widths of a move's number, and of the number with its move
_MOVE, _MAIN_MOVE = BODY.sized(14), BOLD.sized(14)


class _Piece(NamedTuple):
    """A move or, if it has `words`, a line of that move's comment."""

    node: Node
    x: float
    width: float
    words: str = ""


class _Row(NamedTuple):
    depth: int  # 0 in the main line
    pieces: list[_Piece]


class MoveTree:
    """Comments and variations are set in among the moves, which are numbered by discs placed."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.scroller = Scroller(_ROW)
        self._rows: list[_Row] = []
        self._laid_out: object = None
        self._followed: object = None

    def show(self, canvas: Canvas, rect: FRect, version: object) -> None:
        """Call from `update`, with a `version` that changes whenever the game does."""
        inner = inset(rect, GAP, (rect.h - (rect.h - GAP) // _ROW * _ROW) / 2)
        if self._laid_out != (wanted := (version, inner.w, canvas.scale)):
            self._laid_out, self._rows = wanted, list(self._lay_out(canvas, inner.w - GAP))
        self.scroller.place(inner, len(self._rows))
        if self._followed != (place := (self._game.node, inner.size, version)):
            self._followed = place
            row = next((at for at, _ in self._pieces_of(self._game.node)), 0)
            self.scroller.reveal(row + 1)  # what follows a move is read with it
            self.scroller.reveal(row)

    def node_at(self, point: Point | None) -> Node | None:
        if point is None or (row := self.scroller.row_at(point)) is None:
            return None
        under = (
            each for each in self._rows[row].pieces if self._rect(row, each).collidepoint(point)
        )
        return next((piece.node for piece in under), None)

    def rect_of(self, node: Node) -> FRect:
        return self._rect(*next(self._pieces_of(node)))

    def draw(self, canvas: Canvas, mouse: Point | None) -> None:
        theme, rect, hovered = canvas.theme, self.scroller.rect, self.node_at(mouse)
        if not self._rows:
            canvas.text("No moves yet", rect.center, SMALL, theme.muted, "center")
        with canvas.clip(rect):
            for index, strip in self.scroller.visible():
                depth, pieces = self._rows[index]
                for level in range(min(depth, _DEEPEST)):
                    rule = FRect(strip.x + level * _INDENT + 5, strip.y, 2, _ROW)
                    canvas.fill(rule, theme.border)
                for piece in pieces:
                    cell = self._rect(index, piece)
                    if piece.words:
                        canvas.text(piece.words, (cell.x + 6, cell.centery), SMALL, theme.muted)
                    else:
                        self._draw_move(canvas, cell, piece.node, depth, piece.node is hovered)
        self.scroller.draw_bar(canvas)

    def _lay_out(self, canvas: Canvas, width: float) -> Iterator[_Row]:
        return _rows(canvas, self._game.root, width)

    def _mark(self, node: Node) -> str:
        return Note.of(node).mark

    def _draw_move(
        self, canvas: Canvas, cell: FRect, node: Node, depth: int, hovered: bool
    ) -> None:
        theme, y = canvas.theme, cell.centery
        if (current := node is self._game.node) or hovered:
            ground = mix(theme.panel, theme.accent, 0.2) if current else theme.control
            canvas.fill(inset(cell, 0, 1), ground, 5)
        name = move_name(node.move, node.position.size)
        if node.move == PASS:
            canvas.text(name, cell.center, SMALL, theme.muted, "center")
            return
        number = str(self._game.discs_placed(node))
        x = cell.x + _number_width(node)
        canvas.text(number, (x, y), SMALL.sized(12), theme.muted, "midright")
        x = canvas.text(name, (x + 4, y), _MOVE if depth else _MAIN_MOVE).right
        if mark := self._mark(node):
            colors = {"!!": theme.accent, "!": theme.accent, "?": theme.warning, "??": theme.danger}
            canvas.text(mark, (x + 1, y), SMALL_BOLD, colors.get(mark, theme.muted))

    def _pieces_of(self, node: Node) -> Iterator[tuple[int, _Piece]]:
        for index, row in enumerate(self._rows):
            yield from ((index, piece) for piece in row.pieces if piece.node is node)

    def _rect(self, row: int, piece: _Piece) -> FRect:
        strip = self.scroller.row_rect(row)
        return FRect(strip.x + piece.x, strip.y, piece.width, _ROW)


class MoveList(MoveTree):
    """The current line alone, under its opening. `grade` may give a move a mark, such as `??`."""

    def __init__(self, game: Game, grade: Callable[[Node], str] = lambda node: "") -> None:
        super().__init__(game)
        self._grade = grade

    def show(self, canvas: Canvas, rect: FRect, version: object = None) -> None:
        super().show(canvas, cut_top(rect, _HEAD, 0)[1], self._game.last)

    def draw(self, canvas: Canvas, mouse: Point | None) -> None:
        rect, heading = self.scroller.rect, opening_caption(self._game) or "Moves"
        canvas.text(heading, (rect.x + 6, rect.y - 15), SMALL, canvas.theme.muted, width=rect.w)
        super().draw(canvas, mouse)

    def _lay_out(self, canvas: Canvas, width: float) -> Iterator[_Row]:
        """Black's moves on the left, and White's on the right."""
        plies = enumerate(self._game.line(), start=self._game.root.position.turn is Color.WHITE)
        for _, pair in groupby(plies, key=lambda each: each[0] // 2):
            yield _Row(0, [_Piece(node, ply % 2 * width / 2, width / 2) for ply, node in pair])

    def _mark(self, node: Node) -> str:
        """Without a grade, which of its alternatives it is."""
        siblings = node.parent.children if node.parent else [node]
        place = f"  {siblings.index(node) + 1}/{len(siblings)}" if len(siblings) > 1 else ""
        return self._grade(node) or place


def _number_width(node: Node) -> float:
    return _NUMBER + 8 * (node.position.size > 8)


def _rows(canvas: Canvas, root: Node, width: float) -> Iterator[_Row]:
    row, x = _Row(0, []), 0.0
    for node, depth, begins_row in _reading_order(root):
        left, (mark, text) = min(depth, _DEEPEST) * _INDENT, Note.of(node)
        cell = _CELL + 2.5 * (_number_width(node) - _NUMBER) + canvas.measure(mark, SMALL_BOLD)
        if begins_row or not row.pieces or x + cell > width:
            yield from [row] if row.pieces else []
            row, x = _Row(depth, []), left
        if node.parent:
            row.pieces.append(_Piece(node, x, cell))
            x += cell
        if text.strip():
            yield from [row] if row.pieces else []
            for line in filter(None, canvas.wrap(text.strip(), width - left - 6, SMALL)):
                yield _Row(depth, [_Piece(node, left, width - left, line)])
            row = _Row(depth, [])
    yield from [row] if row.pieces else []


def _reading_order(root: Node) -> Iterator[tuple[Node, int, bool]]:
    """Each node, its depth, and whether it begins a row. Alternatives follow their move."""
    yield root, 0, True
    waiting = [(root, 0, False)]  # a line goes on after this node; it begins with it if True
    while waiting:
        node, depth, is_new = waiting.pop()
        if is_new:
            yield node, depth, True
        interrupted = not is_new and node is not root
        while node.children:
            node, *others = node.children
            yield node, depth, interrupted
            interrupted = False
            if others:
                waiting += [(node, depth, False), *((o, depth + 1, True) for o in others[::-1])]
                break
