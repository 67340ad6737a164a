"""The panel beside a game that shows a search: its picture, its counters and its sentence."""

from collections.abc import Callable
from typing import Final, NamedTuple

from pygame import FRect

from othello.app.controller import Controller
from othello.app.switchboard import Switchboard
from othello.jobs import WorkerPair
from othello.lab.commentary import Commentary, EngineTurn
from othello.lab.layout.cards import Card
from othello.lab.layout.sunburst import share_of_minimax
from othello.lab.recording.columns import NO_NODE
from othello.lab.watched import WatchedSearch
from othello.model import PASS, Game, Move, Position
from othello.ui.window.destinations import ToLab
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import (
    Point,
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from othello.ui.window.kit.theme import BODY, BOLD, RADIUS, SMALL, TITLE, mix, readable_on
from othello.ui.window.kit.widgets import Button, Widget
from othello.ui.window.views.board import Marks, draw_board
from othello.ui.window.views.legend import draw_counters, draw_legend
from othello.ui.window.views.sunburst import Sunburst, draw_ring_key
from othello.ui.window.views.tree_view import TreeView

MARGIN: Final = 12
ROW: Final = 30
COLUMN: Final = 128  # the least width of the label and the counters, beside the picture
STEPS_A_FRAME: Final = 160  # of the rings' layout; the game's board needs the rest of the frame
HIT: Final = "DP HIT!"


class _PanelPlaces(NamedTuple):
    title: FRect
    dp: FRect
    label: FRect
    picture: FRect
    counters: FRect
    sentence: FRect
    choice: FRect  # empty where there is room for only one kind of picture
    lab: FRect
    key: FRect  # empty if the key goes under the label, as far as there is room
    extra: FRect  # where there is room: the position that a hit met twice, or the work saved


def _place(rect: FRect, *, as_tree: bool) -> _PanelPlaces:
    """The picture has all the room that the words can spare."""
    inner, picture, choice, extra = inset(rect, MARGIN, 8), FRect(), FRect(), FRect()
    if inner.w > 2 * inner.h:
        picture, inner = cut_left(inner, inner.h, MARGIN + 4)
    top, inner = cut_top(inner, ROW, 4)
    lab, top = cut_right(top, 88, 2)
    dp, title = cut_right(top, 40, 4)
    if not picture and inner.w > 330:
        choice, title = cut_right(title, 32, 4)
    if picture:
        label, inner = cut_top(inner, 2 * SMALL.line, 2)
        counters, inner = cut_top(inner, 24, 0)
        key, sentence = cut_top(inner, 18, 6)
        return _PanelPlaces(title, dp, label, picture, counters, sentence, choice, lab, key, extra)
    sentence, picture = cut_bottom(inner, 46 if inner.w > 520 else 58 if inner.w > 360 else 74)
    if picture.w - picture.h > COLUMN / 2 and picture.h > 170 and not as_tree:
        column, picture = cut_left(picture, min(max(COLUMN, picture.w - picture.h - 6), 180), 6)
        counters, label = cut_bottom(column, min(104, column.h * 0.42), 0)
        if label.h > 220:
            extra, label = cut_bottom(label, 104, 8)
            extra.w, extra.y = extra.h, extra.y - 6
    else:
        label, picture = cut_top(picture, (1 if inner.w > 540 else 2) * SMALL.line, 4)
        counters, picture = cut_bottom(picture, 24, 2)
    return _PanelPlaces(title, dp, label, picture, counters, sentence, choice, lab, FRect(), extra)


class ThinkingPanel:
    """Call `update` each frame while it is open, and `close` when it is not.

    It holds an engine's move back until the search that chose it has been played out.
    """

    def __init__(
        self, workers: WorkerPair, controller: Controller, open_lab: Callable[[ToLab], object]
    ) -> None:
        self.commentary = Commentary(workers)
        self.rect = FRect()
        self.as_tree = False  # cards in place of the whole search
        self._controller, self._open_lab = controller, open_lab
        self._views: tuple[Sunburst, TreeView] | None = None
        self._updated_at: float | None = None
        self._followed: object = None
        self._places = _place(self.rect, as_tree=False)

    def update(self, rect: FRect, now: float) -> bool:
        """True if it needs drawing again."""
        seconds, self._updated_at = now - (self._updated_at or now), now
        if rect != self.rect:
            self.rect, self._places = rect, _place(rect, as_tree=self.as_tree)
        before, game = self.commentary.watched, self._controller
        if (state := (game.version, game.thinking, game.setup)) != self._followed:
            self._followed = state
            self._follow_game()
        changed = self.commentary.update(seconds)
        if (watched := self.commentary.watched) is None:
            return changed
        if self._views is None or self._views[0].tree is not watched.tree:
            self._views = Sunburst(watched.tree), TreeView(watched)
        (sunburst, cards), area, step = self._views, self._places.picture, watched.playback.step
        if self._shows_tree:
            changed |= cards.update(area, self._card_step(watched), seconds, blurred=self._blurred)
        else:
            changed |= sunburst.update(area, step, STEPS_A_FRAME)
        return changed or watched is not before

    def close(self) -> None:
        self.commentary.close()
        self._views = None
        self._updated_at = self._followed = None

    def widgets(self) -> list[Widget]:
        places, game = self._places, self._controller
        tip = "Dynamic programming: never search a position twice"
        widgets: list[Widget] = [
            Button(places.dp, "DP", self._toggle_dp, action="dp", on=Switchboard(game).dp, tip=tip),
            Button(places.lab, "Open in lab", self._go_to_lab, action="open_lab", kind="quiet"),
        ]
        if places.choice:
            toggle, tip = self._toggle_tree, "Show it as a tree"
            widgets.append(Button(places.choice, "", toggle, icon="tree", on=self.as_tree, tip=tip))
        return widgets

    def press(self, point: Point) -> bool:
        """A click skips to the end of the search and, after that, opens a node in the lab."""
        if (watched := self.commentary.watched) is None or not self.rect.collidepoint(point):
            return False
        if not watched.playback.at_end:
            self.commentary.skip()
        elif (card := self._card_at(point)) is not None:
            self._go_to_lab(card.line)
        return True

    def draw(self, canvas: Canvas, mouse: Point | None) -> None:
        places, commentary, theme = self._places, self.commentary, canvas.theme
        canvas.panel(self.rect)
        if (watched := commentary.watched) is None or self._views is None:
            return
        title = commentary.title
        if canvas.measure(title, BOLD) > places.title.w:
            title = title.rpartition(", ")[2].capitalize()  # the switch beside it says the rest
        canvas.text(title, places.title.midleft, BOLD, width=places.title.w)
        style = SMALL if self.rect.w > 520 else SMALL.sized(12)
        used = canvas.paragraph(commentary.label, places.label, style, theme.muted)
        if not (commentary.no_choice or self._shows_tree):
            draw_ring_key(canvas, places.key or cut_top(places.label, used, 6)[1])
        tree, step, hit = watched.tree, watched.playback.step, commentary.hit
        hovered = self._card_at(mouse) if watched.playback.at_end else None
        at_hit = hit is not None and (watched.playback.at_end or step == hit)
        subject = tree.node_at(hit) if hit is not None and at_hit else NO_NODE
        if commentary.no_choice:
            _draw_no_choice(canvas, places.picture, tree.position(0), commentary.no_choice)
        elif self._shows_tree:
            self._views[1].draw(canvas, hovered)
        else:
            self._views[0].draw(canvas, step, mouse if hovered else None, subject)
        counted = step >= 0 and not commentary.no_choice
        if counted and places.counters.h > ROW:
            draw_counters(canvas, places.counters, tree, step)
        elif counted:
            draw_legend(canvas, places.counters, tree, step, folds=self._shows_tree, plain=True)
        twice = None if hit is None else tree.position(tree.node_at(hit))
        if places.extra and twice is not None:
            draw_board(canvas, places.extra, twice)
            canvas.outline(places.extra, theme.purple, 4, 3)
        elif places.extra and not commentary.no_choice:
            self._draw_share(canvas, places.extra, step)
        if hovered is None and twice is not None and not watched.error:
            _draw_hit(
                canvas, places.sentence, commentary.sentence(), None if places.extra else twice
            )
        else:
            _draw_words(canvas, places.sentence, commentary.sentence(hovered))

    def _draw_share(self, canvas: Canvas, place: FRect, step: int) -> None:
        if self._views is not None and (layout := self._views[0].layout) is not None and step >= 0:
            share, of_what = share_of_minimax(layout, step, "positions")
            number, words = cut_top(place, 40, 0)
            canvas.text(share, number.midleft, TITLE)
            canvas.paragraph(of_what, words, SMALL, canvas.theme.muted)

    @property
    def _shows_tree(self) -> bool:
        return self.as_tree and bool(self._places.choice)

    @property
    def _blurred(self) -> bool:
        return self.commentary.watched is not None and self.commentary.watched.playback.blurred

    def _toggle_dp(self) -> None:
        self._controller.amend(Switchboard(self._controller).toggle_dp().setup)

    def _toggle_tree(self) -> None:
        self.as_tree = not self.as_tree
        self._places = _place(self.rect, as_tree=self.as_tree)

    def _card_step(self, watched: WatchedSearch) -> int:
        """Cards that changed with every frame could not be read, so they move on in jumps."""
        step, jump = watched.playback.step, max(1, watched.tree.steps // 16)
        return step - step % jump if self._blurred else step

    def _card_at(self, point: Point | None) -> Card | None:
        if self._views is None or self.commentary.no_choice:
            return None
        sunburst, cards = self._views
        if self._shows_tree:
            return cards.card_at(point)
        return sunburst.card_at(point, cards.watched.playback.step)

    def _follow_game(self) -> None:
        """The engine's search under way, or the one that made the last move, or else the board."""
        game, engine = self._controller, None
        turn, search = game.turn, game.thinking
        if search is None and (last := game.last_search) is not None:
            before = last.turn.moves
            since = [move for move in turn.moves[len(before) :] if move != PASS]
            search = last if turn.moves[: len(before)] == before and len(since) == 1 else None
        if search is not None:
            side = search.position.turn
            engine = EngineTurn(game.setup.name(side), game.setup.searcher(side), search)
        about_to_search = not (game.human_to_move or game.paused or game.browsing or game.finished)
        if engine is not None or not about_to_search:
            self.commentary.follow(turn, dp=Switchboard(game).dp, engine=engine)

    def _go_to_lab(self, node: tuple[Move, ...] | None = None) -> None:
        if (watched := self.commentary.watched) is not None:
            turn = watched.turn
            game = Game.from_moves(turn.moves, turn.start)
            self._open_lab(ToLab(game, str(watched.spec.expanded()), node, turn.seed))


def _draw_words(canvas: Canvas, rect: FRect, text: str) -> None:
    """In the largest type at which all of it fits, midway down."""
    for style in (BODY, BODY.sized(14), SMALL, SMALL.sized(12)):
        if (height := len(canvas.wrap(text, rect.w, style)) * style.line) <= rect.h + 2:
            break
    canvas.paragraph(text, inset(rect, 0, max(0, rect.h - height) / 2), style)


def _draw_no_choice(canvas: Canvas, rect: FRect, position: Position, text: str) -> None:
    """Rings with one arc each would look like a fault, so the position stands in for them."""
    side = min(rect.w, rect.h - 34, 180)
    board = centred(rect, side, side).move(0, -14)
    draw_board(canvas, board, position, Marks(legal=position.legal_squares()))
    canvas.text(text, (rect.centerx, board.bottom + 18), BOLD, anchor="center")


def _draw_hit(canvas: Canvas, rect: FRect, text: str, position: Position | None) -> None:
    theme = canvas.theme
    canvas.fill(rect, mix(theme.panel, theme.purple, 0.16), RADIUS)
    if position is not None and rect.h > 70:
        board, rect = cut_right(rect, rect.h, 0)
        draw_board(canvas, inset(board, 4), position)
    wide = rect.w > 380
    badge, words = cut_left(rect, 108 if wide else 58, 0)
    canvas.fill(badge, theme.purple, RADIUS)
    lines = [HIT] if wide else HIT.split()
    for row, line in enumerate(lines):
        point = badge.centerx, badge.centery + (row - (len(lines) - 1) / 2) * 23
        canvas.text(
            line, point, BOLD.sized(22 if wide else 20), readable_on(theme.purple), "center"
        )
    _draw_words(canvas, inset(words, 9, 3), text)
