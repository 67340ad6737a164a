"""The lab's one board. It shows the node being looked at, and otherwise the position to play in."""

from collections.abc import Callable, Mapping

from pygame import FRect

from othello.app.heat import heat_of_scores
from othello.app.messages import winner_first
from othello.lab.layout.cards import Card
from othello.lab.narration.node_details import black_score, move_efforts, move_values
from othello.lab.playouts import moves_played
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import facts
from othello.lab.session import LabSession
from othello.lab.watched import WatchedSearch
from othello.model import PASS, Color, Move, Position
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.theme import BOLD, DARK, SMALL, SMALL_BOLD, Ink, faded
from othello.ui.window.screen import Context
from othello.ui.window.screens.lab.layout import LabOptions, Overlay
from othello.ui.window.views.board import Marks, draw_board
from othello.ui.window.views.board_colors import CURSOR
from othello.ui.window.views.discs import draw_disc
from othello.ui.window.views.evaluation_bar import EvaluationBar
from othello.ui.window.views.live_board import LiveBoard

THUMBNAIL = 124


class SideBoard:
    """The board beside the tree, with its heatmap, its bar and its caption."""

    def __init__(
        self,
        app: Context,
        session: LabSession,
        options: LabOptions,
        on_square: Callable[[int], object],
    ) -> None:
        self.live = LiveBoard(app, session.board or Position.start(), on_square)
        self._session, self._options = session, options
        self._watched, self._step = session.main, -1
        self._node = NO_NODE
        self._line: tuple[Move, ...] = ()  # from the root to the position on show
        self._bar = EvaluationBar(app)

    @property
    def playable(self) -> bool:
        return not self._line and not self._session.position.is_over

    def update(self, watched: WatchedSearch, step: int, card: Card | None, *, home: bool) -> bool:
        """`card` is the one under the mouse or selected; `home` asks for the root."""
        tree, playback, changed = watched.tree, watched.playback, False
        self._watched, self._step = watched, step
        self._node, self._line = tree.root_at(step), ()
        if card is not None:
            self._node, self._line = card.node, card.line
        elif not (home or playback.at_end or step < 0):
            self._follow(watched, step)
        if self._options.bar:
            changed = self._bar.show(black_score(tree, step), awaited=False)
        position = tree.board_after(self._line)
        if playback.blurred and self._line and position != self.live.position:
            self.live.position, changed = position, True  # no disc would have time to turn over
        return self.live.show(position) or changed

    def draw(self, canvas: Canvas, rect: FRect, caption: FRect) -> None:
        moves, heat = self._line or self._session.game.moves, self._heat()
        marks = Marks(last=moves[-1] if moves else None, heat=heat, tints=self._tints())
        if self._node != NO_NODE and (heat or not self._watched.playback.at_end or self._line):
            skipped = facts(self._watched.tree, self._node, self._step).skipped
            marks.badges = [(move, "×", DARK.orange) for move in skipped if move != PASS]
        self.live.draw(canvas, rect, marks, playable=self.playable)
        if self._options.bar:
            self._bar.draw(canvas, rect)
        self._draw_caption(canvas, caption)

    def draw_beside(self, canvas: Canvas, area: FRect, mouse: Point | None) -> None:
        """When the board has no place of its own: small, in the corner away from the mouse."""
        rect = FRect(area.x + 8, area.y, THUMBNAIL, THUMBNAIL)
        if mouse is not None and mouse[0] < area.centerx:
            rect.right = area.right - 8
        draw_board(canvas, rect, self.live.position, Marks(tints=self._tints()))

    def _follow(self, watched: WatchedSearch, step: int) -> None:
        """In a blur the board stays at the root, unless making and unmaking is the whole point."""
        tree = watched.tree
        if watched.playback.blurred and not (tree.last > 0 and tree.kind(1) is StepKind.MAKE):
            return
        if tree.is_monte_carlo:
            self._line = moves_played(tree, step)
            return
        self._node = tree.current(step)
        self._line = tuple(tree.line(self._node))
        if tree.kind(step) is StepKind.MAKE:
            self._node, self._line = NO_NODE, (*self._line, tree.move_at(step))

    def _tints(self) -> list[tuple[int, Ink]]:
        """The squares that the move on show changed, or that its unmaking has just put back."""
        tree, line, step = self._watched.tree, self._line, self._step
        if step >= 0 and tree.kind(step) is StepKind.UNMAKE and self._node == tree.current(step):
            line = (*line, tree.move_at(step))
        flips = tree.board_after(line[:-1]).flips(line[-1]) if line and line[-1] != PASS else 0
        return [(flips | 1 << line[-1], faded(CURSOR, 0.3))] if flips else []

    def _heat(self) -> Mapping[Move, tuple[str, float | None]]:
        tree, step, overlay = self._watched.tree, self._step, self._options.overlay
        if overlay is not None and self._node != NO_NODE:
            read = move_efforts if overlay is Overlay.EFFORT else move_values
            return read(tree, self._node, step)
        if overlay is not Overlay.VALUES or self._line:
            return {}
        lines = [line for depth in tree.iterations(step)[-1:] for line in depth.lines if line.moves]
        return heat_of_scores({line.moves[0]: line.score for line in lines})

    def _draw_caption(self, canvas: Canvas, row: FRect) -> None:
        position = self.live.position
        style = BOLD.sized(18) if self._options.projector else SMALL_BOLD
        x, y = row.right - 2, row.centery
        for side in (Color.WHITE, Color.BLACK):
            count = str(position.count(side))
            x = canvas.number(count, (x, y), SMALL, canvas.theme.muted, "midright").x - 11
            draw_disc(canvas, (x, y), 6, side)
            x -= 16
        text, room = self._caption(), x - row.x
        if self._line:  # the last moves of a long line matter most
            text = canvas.tail(text, room, style)
        canvas.text(text, (row.x + 2, y), style, width=room)

    def _caption(self) -> str:
        game = self._session.game
        if self._line:
            return f"After {self._watched.tree.names(self._line)}"
        if (outcome := game.outcome) is not None:
            return f"{outcome.winner} wins {winner_first(outcome)}" if outcome.winner else "A draw"
        return f"{game.position.turn} to move"
