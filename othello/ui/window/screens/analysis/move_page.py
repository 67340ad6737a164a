"""The review's page on one move: its grade, the two lines that explain it, and how each ends."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pygame import FRect

from othello.coach import explain
from othello.coach.review.demonstration import (
    FinalBoards,
    ShownLine,
    demonstration,
    final_boards,
    praised_line,
)
from othello.coach.review.praise import MARK
from othello.coach.review.session import ReviewSession
from othello.coach.review.summary import caveat, comment, consequence, result_change
from othello.coach.review.verdict import Grade, Verdict
from othello.coach.words import cost
from othello.model import PASS, move_name
from othello.model.game import Node
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset
from othello.ui.window.kit.prose import Paragraph, height, write
from othello.ui.window.kit.theme import (
    BODY,
    BOLD,
    GAP,
    HEADING,
    PAD,
    RADIUS,
    SMALL,
    SMALL_BOLD,
    Ink,
    Type,
    faded,
    mix,
)
from othello.ui.window.kit.widgets import Button, Look, Widget
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.pages import Page
from othello.ui.window.screens.analysis.tab import is_wide
from othello.ui.window.views.board import Grid, Marks, draw_board
from othello.ui.window.views.board_colors import board_style
from othello.ui.window.views.discs import draw_disc
from othello.ui.window.views.grades import TINT, grade_color
from othello.ui.window.views.line_player import LinePlayer

TRY_ANOTHER = "Try another move"
_MARGIN, _LEADING, _TITLE = 10, 5, 20  # inside a line's card
_ENDS = 76  # the least room for the final boards: their height, or half their width
_VEIL = 0.72  # over the squares that end the same in both
_WELCOME = (
    "Step through the game with the arrow keys, or click the graph. Click a square to start a "
    "variation: it is graded too, and kept with the game."
)


@dataclass
class LineCard(Button):
    """A line's words. A click plays it out, and the card is `on` while it is on the board."""

    line: ShownLine
    color: Ink
    style: Type

    def draw(self, canvas: Canvas, look: Look) -> None:
        strength = 0.13 if self.on or look.mouse else 0.07
        canvas.fill(self.rect, mix(canvas.theme.panel, self.color, strength), RADIUS)
        if self.on:
            canvas.outline(self.rect, self.color, RADIUS, 1.5)
        title, words = cut_top(inset(self.rect, _MARGIN, _LEADING), _TITLE, 0)
        canvas.text(self.line.title, title.midleft, BOLD.sized(self.style.size), self.color)
        canvas.icon("play", (title.right - 6, title.centery), self.color, 14)
        for each in _card_words(canvas, self.line, self.style):
            place, words = cut_top(words, height(canvas, [each], words.w), 0)
            canvas.paragraph(each.text, place.inflate(0, 2).move(0, 1), each.style, each.color)


class _PagePlaces(NamedTuple):
    style: Type
    cards: list[FRect]
    notes: FRect
    ends: FRect
    fits: bool


class MovePage(Page):
    label = "This move"

    def __init__(self, app: Context, session: ReviewSession, player: LinePlayer) -> None:
        super().__init__(app, session)
        self.taken_back: Node | None = None  # while another move is being chosen in its place
        self._player = player

    @property
    def verdict(self) -> Verdict | None:
        return None if self.taken_back else self.session.verdict(self.session.game.node)

    @property
    def lines(self) -> tuple[ShownLine, ...]:
        """What explains the move on show, if it is an error or is praised."""
        verdict = self.verdict
        if verdict and (praise := self.session.praise(self.session.game.node)):
            return (praised_line(praise, self.session.you),)
        if verdict is None or verdict.grade < Grade.INACCURACY:
            return ()
        return demonstration(verdict, self.session.you)

    def widgets(self, rect: FRect) -> list[Widget]:
        verdict, lines, theme = self.verdict, self.lines, self.app.theme
        if verdict is None or not lines:
            return []
        places = self._places(self.app.canvas(), rect, verdict)
        colors = grade_color(theme, verdict.grade), theme.accent
        names = ("played", "better") if len(lines) > 1 else ("why it works",)
        player, style = self._player, places.style
        return [
            LineCard(
                card, name, partial(player.play, line), line, ink, style, on=line == player.line
            )
            for card, line, ink, name in zip(places.cards, lines, colors, names, strict=False)
        ]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.panel(rect)
        session, verdict, muted = self.session, self.verdict, canvas.theme.muted
        head, rest = _head(rect)
        if self.taken_back:
            position = session.game.position
            played = position.move_name(self.taken_back.move)
            request = f"Choose a move for {position.turn} in place of {played}."
            canvas.text(TRY_ANOTHER, head.midleft, HEADING)
            write(canvas, rest, [Paragraph(f"{request} The coach will grade it.")])
            return
        self._draw_head(canvas, head)
        if session.game.node.parent is None:
            write(canvas, rest, [Paragraph(_WELCOME, BODY, muted)])
        elif verdict is None:
            write(canvas, rest, [Paragraph(session.error or "Looking at this move…", BODY, muted)])
        elif not self.lines:
            onward = session.in_variation and session.game.node.children
            words = [
                Paragraph(self._heading(verdict), BOLD, gap=2),
                Paragraph(comment(verdict, session.you)),
                Paragraph(self._notes(verdict), BODY, muted),
                Paragraph("Step forward to follow the line." if onward else "", BODY, muted),
            ]
            write(canvas, rest, words)
        else:
            canvas.text(self._heading(verdict), (rest.x, rest.y + 9), BOLD, width=rest.w)
            places = self._places(canvas, rect, verdict)
            canvas.paragraph(self._notes(verdict), places.notes, _smaller(places.style), muted)
            if (ends := final_boards(verdict)) and min(places.ends.size) >= _ENDS:
                _draw_ends(canvas, places.ends, ends)

    def _heading(self, verdict: Verdict) -> str:
        session = self.session
        reason = session.praise(session.game.node) or (self.lines and explain(verdict, session.you))
        cause = reason.headline if reason else ""
        if session.in_variation:
            return f"Variation · {cause}" if cause else "Variation"
        return cause

    def _notes(self, verdict: Verdict) -> str:
        """A line that is played out has its own outlook."""
        session = self.session
        said = result_change(verdict) if self.lines else consequence(verdict, session.you)
        if not session.in_variation and session.review.losing_move == session.index - 1:
            said = f"This move lost the game. {said}"
        return f"{said} {caveat(verdict, session.you)}".strip()

    def _places(self, canvas: Canvas, rect: FRect, verdict: Verdict) -> _PagePlaces:
        """In the largest type that leaves room for everything."""
        room = cut_top(_head(rect)[1], 20, 6)[1]
        solved = final_boards(verdict) is not None
        arrange = self._side_by_side if is_wide(rect) else self._stacked
        tries = [
            arrange(canvas, room, verdict, BODY.sized(size), ends)
            for ends in dict.fromkeys((solved, False))  # the final boards give way to the words
            for size in range(16, 11, -1)
        ]
        return next((each for each in tries if each.fits), tries[-1])

    def _stacked(
        self, canvas: Canvas, room: FRect, verdict: Verdict, style: Type, solved: bool
    ) -> _PagePlaces:
        cards = []
        for line in self.lines:
            card, room = cut_top(room, _card_height(canvas, line, style, room.w), 6)
            cards.append(card)
        needed = height(canvas, [Paragraph(self._notes(verdict), _smaller(style))], room.w)
        notes, ends = cut_top(room, needed)
        return _PagePlaces(style, cards, notes, ends, room.h >= needed + solved * (GAP + _ENDS))

    def _side_by_side(
        self, canvas: Canvas, room: FRect, verdict: Verdict, style: Type, solved: bool
    ) -> _PagePlaces:
        ends, room = cut_right(room, solved * (2 * _ENDS + 26), solved * 12)
        needed = height(canvas, [Paragraph(self._notes(verdict), _smaller(style))], room.w)
        notes, room = cut_bottom(room, needed, 6)
        cards = columns(room, *(len(line.text) + 60 for line in self.lines), gap=6)
        shown = zip(self.lines, cards, strict=True)
        fits = all(_card_height(canvas, line, style, card.w) <= room.h for line, card in shown)
        return _PagePlaces(style, cards, notes, ends, fits)

    def _draw_head(self, canvas: Canvas, head: FRect) -> None:
        theme, game, verdict = canvas.theme, self.session.game, self.verdict
        if (parent := game.node.parent) is None:
            canvas.text("The start", head.midleft, HEADING)
            return
        move = game.node.move
        title = "Pass" if move == PASS else f"{game.discs_placed()}. {move_name(move, game.size)}"
        draw_disc(canvas, (head.x + 9, head.centery), 9, parent.position.turn)
        x = canvas.text(title, (head.x + 26, head.centery), HEADING).right + 10
        if verdict is None:
            return
        mark = MARK if self.session.praise(game.node) else verdict.grade.mark
        label = f"{str(verdict.grade).capitalize()} {mark}".strip()
        color = grade_color(theme, verdict.grade)
        pill = FRect(x, head.centery - 11, canvas.measure(label, SMALL_BOLD) + 16, 22)
        canvas.fill(pill, mix(theme.panel, color, 0.14), 11)
        canvas.text(label, pill.center, SMALL_BOLD, color, "center")
        price, room = cost(verdict), head.right - pill.right - 6
        if canvas.measure(price, SMALL) > room:
            price = cost(verdict, short=True)
        canvas.text(price, head.midright, SMALL, theme.muted, "midright", room)


def _head(rect: FRect) -> tuple[FRect, FRect]:
    return cut_top(inset(rect, PAD - 2, 10), 26, 4)


def _smaller(style: Type) -> Type:
    return style.sized(max(12, style.size - 1))


def _card_words(canvas: Canvas, line: ShownLine, style: Type) -> list[Paragraph]:
    outlook = Paragraph(line.outlook, style.sized(12), canvas.theme.muted)
    return [Paragraph(line.text, style, gap=0), outlook]


def _card_height(canvas: Canvas, line: ShownLine, style: Type, width: float) -> float:
    words = height(canvas, _card_words(canvas, line, style), width - 2 * _MARGIN)
    return words + _TITLE + 2 * _LEADING


def _draw_ends(canvas: Canvas, rect: FRect, ends: FinalBoards) -> None:
    """The two final boards with their scores, and what changed hands beside them or below."""
    beside = rect.w > 1.3 * rect.h + 100
    side = min(rect.h - 18, (rect.w - 120) / 2 - GAP) if beside else (rect.w - GAP) / 2
    side = min(side, 150, rect.h - 18 - 58 * (not beside))
    style = SMALL_BOLD.sized(12)
    pitch = max(side, *(canvas.measure(each, style) + GAP for each in ends.results)) + GAP
    pair, words = cut_left(rect, 2 * pitch - GAP) if beside else cut_top(rect, side + 18, 2)
    for index, board in enumerate((ends.played, ends.best)):
        place = FRect(pair.x + index * pitch + (pitch - GAP - side) / 2, pair.y, side, side)
        draw_board(canvas, place, board, Marks(tints=[(ends.squares, TINT)]))
        grid = Grid(place, board.size)
        for square in range(board.size**2 if ends.squares else 0):
            if not ends.squares >> square & 1:  # on so small a board, a tint alone does not show
                canvas.fill(grid.square(square), faded(board_style(canvas.theme).felt, _VEIL))
        below = place.centerx, place.bottom + 10
        canvas.text(ends.results[index], below, style, anchor="center")
    write(canvas, words, [Paragraph(ends.text, SMALL)])
