"""Setting up a position by hand."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from othello.app import editor
from othello.formats.boards import parse_board
from othello.model import Color, Game, OthelloError, Position
from othello.model.geometry import SIZES
from othello.ui.window.destinations import Destination, ToAnalysis, ToLab, ToPlayOn
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, board_and_panel, columns, cut_bottom, cut_top, inset
from othello.ui.window.kit.menu import Item, select
from othello.ui.window.kit.theme import BODY, CONTROL, PAD, SMALL
from othello.ui.window.kit.widgets import Button, Segmented, Widget
from othello.ui.window.screen import Context, Screen
from othello.ui.window.views.board import Grid, Marks
from othello.ui.window.views.live_board import LiveBoard

_SIDES = {color: str(color) for color in Color}
_BRUSHES: dict[Color | None, str] = {color: str(color) for color in Color} | {None: "Empty"}
_CAPTIONS = ("Click or drag to place", "To move", "Board size")


class EditorScreen(Screen):
    """Works on its own copy, so going back changes nothing."""

    title = "Set up a position"
    key_group = "Editor"

    def __init__(self, app: Context, position: Position) -> None:
        super().__init__(app)
        self._brush: Color | None = Color.BLACK
        self._stroke: Color | None = None  # what the press that began this drag laid down
        self._painting = False
        self._board = LiveBoard(app, position, self._begin_stroke)

    @property
    def position(self) -> Position:
        return self._board.position

    @property
    def board_rect(self) -> FRect:
        return board_and_panel(self.body, shortest=400)[0]

    @property
    def aside(self) -> FRect:
        return board_and_panel(self.body, shortest=400)[1]

    def _layout(self) -> tuple[FRect, list[FRect], FRect, FRect, FRect]:
        play, rest = cut_bottom(self.aside, 44)
        others, card = cut_bottom(rest, CONTROL)
        rest, fields = inset(card, PAD, 12), []
        for _ in _CAPTIONS:
            field, rest = cut_top(cut_top(rest, 22, 2)[1], CONTROL)
            fields.append(field)
        reset, _ = cut_top(rest, CONTROL)
        return card, fields, reset, others, play

    def update(self) -> bool:
        return self._board.show(self.position)

    @property
    def shown_game(self) -> Game:
        return Game(self.position)

    def widgets(self) -> list[Widget]:
        _, (brush, turn, size), reset, others, play = self._layout()
        position, playable, show = self.position, not self.position.is_over, self._board.show
        (clear, start), (study, lab) = columns(reset, 1, 1), columns(others, 1, 1)
        sizes = {size: f"{size}×{size} board" for size in SIZES}
        change_turn = partial(Segmented, action="change_turn", tip="Change who moves")

        def leads_to(label: str, destination: Destination, action: str) -> Item:
            item = Item(label, partial(self.app.go, destination), action)
            return item.only_if(playable, "Set up a position in which one side can move.")

        return [
            Segmented(brush, _BRUSHES, self._brush, self._pick, name="brush"),
            change_turn(turn, _SIDES, position.turn, lambda side: show(position.with_turn(side))),
            select(self.app, size, sizes, position.size, lambda n: show(Position.start(n)), "size"),
            Button(clear, "Clear", lambda: show(editor.cleared(position)), action="clear_board"),
            Button(
                start, "Reset", partial(show, Position.start(position.size)), action="reset_board"
            ),
            leads_to("Study", ToAnalysis(Game(position)), "study").button(study),
            leads_to("Search lab", ToLab(Game(position)), "search").button(lab),
            leads_to("Play from here", ToPlayOn(Game(position)), "play_on").button(play, "primary"),
        ]

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {
            f"brush_{label.lower()}": partial(self._pick, brush)
            for brush, label in _BRUSHES.items()
        }

    def key(self, name: str) -> bool:
        return self._board.key(name)

    def press(self, point: Point, button: int) -> None:
        brush = self._brush
        if button == 3 and brush:
            self._brush = brush.other
        self._painting = self._board.press(self.board_rect, point)
        self._brush = brush

    def drag(self, point: Point, moved: Point) -> None:
        square = Grid(self.board_rect, self.position.size).square_at(point)
        if self._painting and square is not None:
            self._board.show(editor.with_disc(self.position, square, self._stroke))

    def paste(self, text: str) -> bool:
        try:
            self._board.show(parse_board(text))
        except OthelloError:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        card, fields, reset, _, _ = self._layout()
        position, muted = self.position, canvas.theme.muted
        self._board.draw(canvas, self.board_rect, Marks(legal=position.legal_squares()))
        canvas.panel(card)
        for caption, field in zip(_CAPTIONS, fields, strict=True):
            canvas.text(caption, (field.x, field.y - 13), SMALL, muted)
        rest = FRect(reset.x, reset.bottom + 12, reset.w, card.bottom - reset.bottom - 20)
        counts = f"Black {position.count(Color.BLACK)}, White {position.count(Color.WHITE)}."
        used = canvas.paragraph(f"{counts} {editor.describe(position)}", rest, BODY)
        if rest.h - used > 3 * SMALL.line:
            paste = self.app.key_for("paste")
            tips = f"The right button places the other colour. {paste} pastes a board."
            canvas.paragraph(tips, cut_top(rest, used)[1], SMALL, muted)

    def _pick(self, brush: Color | None) -> None:
        self._brush = brush

    def _begin_stroke(self, square: int) -> None:
        """Painting a disc with its own colour lifts it."""
        self._stroke = None if self.position.at(square) is self._brush else self._brush
        self._board.show(editor.with_disc(self.position, square, self._stroke))
