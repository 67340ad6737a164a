"""The panel of one search: its heading, its picture, and its legend."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from othello.app import messages
from othello.engines.events import EXCERPT_PLIES
from othello.formats.wording import counted
from othello.lab.control import PlaybackControl
from othello.lab.layout.cards import Card
from othello.lab.narration.summaries import progress, truncation
from othello.lab.recording.columns import NO_NODE
from othello.lab.watched import WatchedSearch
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
from othello.ui.window.kit.menu import Item
from othello.ui.window.kit.theme import BODY, BOLD, GAP, PAD, SMALL
from othello.ui.window.kit.widgets import Button, Chooser, Segmented, Widget
from othello.ui.window.screen import Context
from othello.ui.window.screens.lab import menus
from othello.ui.window.screens.lab.iterations import draw_iterations
from othello.ui.window.screens.lab.layout import LabOptions, packed, sized
from othello.ui.window.views import legend
from othello.ui.window.views.playouts import draw_playouts
from othello.ui.window.views.sunburst import Sunburst
from othello.ui.window.views.tree_view import TreeView

PROGRESS_DELAY = 0.7  # seconds that a search runs before its progress is shown
HEADING_HEIGHT = 42
CHOICE_WIDTH = 176


def heading_of(panel: FRect) -> FRect:
    return inset(cut_top(panel, HEADING_HEIGHT)[0], GAP, 7)


def draw_heading(canvas: Canvas, row: FRect, title: str, remark: str, size: float = 15) -> None:
    style, x = BOLD.sized(size), row.x + GAP
    end = canvas.text(title, (x, row.centery), style, width=row.w - GAP).right + 10
    if (room := row.right - end) > 40:
        canvas.text(remark, (end, row.centery + 1), SMALL, canvas.theme.muted, width=room)


class Stage:
    """One search's panel. It shows a few nodes as cards, or all of them as rings."""

    def __init__(
        self, watched: WatchedSearch, control: PlaybackControl, options: LabOptions
    ) -> None:
        self.watched = watched
        self.cards, self.rings = TreeView(watched), Sunburst(watched.tree)
        self.panel = FRect()
        self.offers: Sequence[Item] = ()  # buttons for its heading
        self._control, self._session, self._options = control, control.session, options

    @property
    def whole(self) -> bool:
        """Whether the rings are on show. A question is about a card, so the quiz has cards."""
        wanted = self._session.tab in self._options.whole and not self._control.quiz.on
        return wanted and self.has_rings

    @property
    def has_rings(self) -> bool:
        """They are a picture of the whole search, which the top of `master`'s tree is not."""
        return self.watched.tree.nodes > 0 and not self.watched.tree.is_excerpt

    @property
    def step(self) -> int:
        """Rings can change with every frame, but cards must stand long enough to be read."""
        return self.watched.playback.step if self.whole else self._control.step_of(self.watched)

    @property
    def hidden(self) -> int:
        """The node whose value a question is asking for."""
        question = self._control.quiz.waiting if self.watched is self._control.active else None
        return question.node if question and question.asks_value else NO_NODE

    @property
    def area(self) -> FRect:
        return cut_bottom(cut_top(self.panel, HEADING_HEIGHT, 0)[1], legend.HEIGHT, 0)[1]

    def update(self, panel: FRect, seconds: float) -> bool:
        """True if the picture has changed."""
        self.panel, self.cards.large = panel, self._options.projector
        if self.rings.tree is not self.watched.tree:  # its worker died, and it began again
            self.rings = Sunburst(self.watched.tree)
        blurred = self._control.playback.blurred
        if self.whole:
            circle = Sunburst.room_in(inset(self.area, PAD, 0))
            return self.rings.update(circle, self.step) or blurred
        return self.cards.update(self.area, self.step, seconds, blurred=blurred)

    def card_at(self, point: Point | None) -> Card | None:
        return self.rings.card_at(point, self.step) if self.whole else self.cards.card_at(point)

    def follow(self) -> None:
        """Undo all panning, zooming, folding and selecting."""
        self.watched.folds.reset()
        self.cards.follow()
        self.rings.top = NO_NODE

    def widgets(self, app: Context) -> list[Widget]:
        if self._options.projector:
            return []
        title, tools, choice = self._heading()
        widgets: list[Widget] = [*tools]
        if choice:
            choose = partial(self._options.show_whole, self._session.tab)
            kinds = {False: "Tree", True: "Whole search"}
            widgets.append(Segmented(choice, kinds, self.whole, choose, name="picture"))
        if self.watched is self._session.rival:
            place = cut_left(title, min(title.w, 320))[0]
            menu = partial(menus.choose_rival, app, self._session, place)
            label = self._title(app.canvas(), place.w - 32, 13)
            widgets.append(Chooser(place, label, menu, action="lab_rival", tip="Compare with"))
        return widgets

    def draw(self, canvas: Canvas, mouse: Point | None) -> None:
        watched, tree, step, area = self.watched, self.watched.tree, self.step, self.area
        canvas.panel(self.panel)
        if watched is not self._session.rival or self._options.projector:
            row, size = self._heading()[0], 21 if self._options.projector else 15
            draw_heading(canvas, row, self._title(canvas, row.w - GAP, size), self._status(), size)
        mouse = None if self._control.playback.blurred else mouse
        down_to_the_foot = FRect(area.x, area.y, area.w, self.panel.bottom - area.y - GAP)
        if self.whole:
            self.rings.draw(canvas, step, mouse, watched.folds.selection(step))
            self.rings.draw_key(canvas, inset(area, PAD, 0), step)
        elif tree.root_at(step) != NO_NODE:
            self.cards.draw(canvas, self.cards.card_at(mouse), self.hidden)
        elif tree.is_monte_carlo:
            draw_playouts(canvas, down_to_the_foot, tree, step, blurred=watched.playback.blurred)
        elif tree.steps:
            draw_iterations(canvas, down_to_the_foot, tree, step)
        else:
            text = messages.sentence(watched.error) if watched.error else self._why_empty()
            color = canvas.theme.warning if watched.error else canvas.theme.muted
            canvas.paragraph(text, centred(inset(area, PAD), 520, 120), BODY, color, center=True)
        if tree.nodes:
            row = inset(cut_bottom(self.panel, legend.HEIGHT)[0], PAD - 2, 0)
            legend.draw_legend(canvas, row, tree, step, folds=not self.whole)

    def tools(self) -> list[Button]:
        """What the state of the search or of the picture calls for, if anything."""
        watched, tools = self.watched, []
        if self._is_slow:
            tools.append(Button(sized(60), "Stop", watched.stop, action="lab_stop"))
        elif watched.stopped or watched.error:
            tools.append(Item("Search again", self._session.search, "lab_stop").button(sized(112)))
        moved = not self.cards.following or watched.folds.by_hand
        if watched is self._control.active and (self.rings.top != NO_NODE if self.whole else moved):
            label = "Zoom out" if self.whole else "Follow"
            tools.append(Button(sized(80), label, self.follow, action="lab_follow", kind="quiet"))
        side = "rival" if watched is self._session.rival else "main"
        return [replace(tool, name=f"{tool.action} of the {side} search") for tool in tools]

    def _heading(self) -> tuple[FRect, list[Button], FRect]:
        """The room for the title, the tools in their places, and the choice of picture."""
        row, choice = heading_of(self.panel), FRect()
        if self._options.projector:
            return row, [], choice
        offered = self.has_rings and not self._control.quiz.on and self.panel.w > 480
        needs_room = self._is_slow and self.panel.w < 700  # for its progress
        if offered and self.watched is self._session.main and not needs_room:
            choice, row = cut_right(row, CHOICE_WIDTH)
        offers = [item.button(sized(24 + 7 * len(item.label)), "quiet") for item in self.offers]
        if tools := packed(row, [*self.tools(), *offers], right=True):
            row.w = tools[0].rect.x - GAP - row.x
        return row, tools, choice

    def _title(self, canvas: Canvas, room: float, size: float) -> str:
        """The depth is on the toolbar too, so it is the first thing to go."""
        fits = canvas.measure(self.watched.title, BOLD.sized(size)) <= room
        return self.watched.title if fits else self.watched.short_title

    @property
    def _is_slow(self) -> bool:
        return not self.watched.tree.finished and self.watched.tree.seconds > PROGRESS_DELAY

    def _status(self) -> str:
        """What there is to say about the search as a whole."""
        watched, tree = self.watched, self.watched.tree
        drawn = f", the first {tree.nodes:,} drawn" * bool(tree.truncated and tree.nodes)
        if self._is_slow:
            return f"searching: {progress(tree)}{drawn}"
        if watched.stopped:
            return f"stopped after {counted(tree.totals.nodes, 'node')}{drawn}"
        if tree.truncated:
            return truncation(tree)
        if tree.is_excerpt and tree.root_at(self.step) != NO_NODE:
            return f"the first {EXCERPT_PLIES} plies of its last depth"
        if self.whole and self.rings.layout and (line := tree.line(self.rings.layout.top)):
            return f"centred on {tree.names(line)}"
        if len(roots := tree.roots(tree.last)) > 1 and self.step >= 0:
            return f"iteration {roots.index(tree.root_at(self.step)) + 1} of {len(roots)}"
        return watched.notice

    def _why_empty(self) -> str:
        name = self.watched.name
        if self.watched.stopped:
            return "The search was stopped."
        if (tree := self.watched.tree).finished:
            move = "its move" if tree.chosen is None else tree.name(tree.chosen)
            return f"{name} gave {move} without reporting a search, so there is no tree to draw."
        return f"{name} is starting…"
