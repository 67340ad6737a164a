"""Typing a textbook's tree, drawing a random one, and changing a leaf."""

from functools import partial

from pygame import FRect

from othello.app import messages
from othello.lab.control import PlaybackControl
from othello.model import Color, Game, Move, OthelloError, Position, TreePosition
from othello.model.state import State
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.dialogs import Floating
from othello.ui.window.kit.layer import Host
from othello.ui.window.kit.layout import columns, cut_bottom, cut_top, inset
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import BOLD, CONTROL, GAP, SMALL
from othello.ui.window.kit.widgets import Button, Widget, icon_button
from othello.ui.window.screens.lab.layout import packed, sized

LONGEST_TEXT = 60_000  # characters, which holds the largest tree
HINT = "Change the text, or click a leaf. MAX moves first, unless the text begins with min."


class TreeEditor:
    """The text of a textbook tree, in the board's place. Each whole tree typed is searched."""

    def __init__(self, app: Host, control: PlaybackControl) -> None:
        self._app, self._control = app, control
        self._text, self._error = "", ""
        self._root: State | None = None  # the tree that the text last stood for

    def widgets(self, panel: FRect) -> list[Widget]:
        session = self._control.session
        if session.position != self._root:
            self._root, self._text, self._error = session.position, str(session.position), ""
        heading, field, _ = _parts(panel)
        leave = partial(session.open, Game(Position.start()))
        tools = [
            Button(sized(76), "Random", self.draw_random, action="lab_random_tree", kind="quiet"),
            icon_button(sized(28), "close", "Back to Othello", leave),
        ]
        text = TextField(field, self._text, self._type, name="tree", multiline=True)
        text.longest, text.on_submit = LONGEST_TEXT, partial(self._app.focus, "")
        return [text, *packed(heading, tools, right=True)]

    def draw(self, canvas: Canvas, panel: FRect) -> None:
        heading, _, note = _parts(panel)
        canvas.panel(panel)
        canvas.text("Textbook tree", (heading.x + 2, heading.centery), BOLD)
        color = canvas.theme.warning if self._error else canvas.theme.muted
        canvas.paragraph(self._error or HINT, inset(note, 2, 0), SMALL.sized(12), color)

    def draw_random(self) -> None:
        """As deep as the tree on show, and as wide as its root."""
        root, shape, first = self._control.session.position, (3, 2), Color.BLACK
        if isinstance(root, TreePosition):
            shape, first = (max(1, root.empties), max(2, len(root.legal_moves()))), root.turn
        self._control.show_tree(TreePosition.random(*shape).with_first(first))

    def _type(self, text: str) -> None:
        self._text, self._error = text, ""
        try:
            self._root = TreePosition.parse(text)
        except OthelloError as error:
            self._error = messages.sentence(error)
        else:
            self._control.show_tree(self._root)


def _parts(panel: FRect) -> tuple[FRect, FRect, FRect]:
    heading, rest = cut_top(inset(panel, 10, 6), 28, 4)
    note, field = cut_bottom(rest, 52, 4)
    return heading, field, note


class LeafEditor(Floating):
    """One leaf's value, beside its card. The tree is searched again with each change."""

    arrows_move_focus = False

    def __init__(self, app: Host, control: PlaybackControl, leaf: Move, beside: FRect) -> None:
        super().__init__(app)
        self._control, self._leaf, self._beside = control, leaf, beside
        self._text, self._valid = f"{self._value:g}", True

    @property
    def card(self) -> FRect:
        below = self._beside.centerx, self._beside.bottom + GAP
        return FRect(0, 0, 176, 76).move_to(midtop=below).clamp(self.body)

    def enter(self) -> None:
        self.app.focus("leaf")

    def widgets(self) -> list[Widget]:
        less, field, more = columns(cut_bottom(inset(self.card, GAP), CONTROL)[0], 1, 2.4, 1, gap=4)
        return [
            TextField(
                field, self._text, self._type, name="leaf", selected=True, on_submit=self.back
            ),
            Button(less, "", partial(self._nudge, -1), icon="minus", tip="One less"),
            Button(more, "", partial(self._nudge, 1), icon="plus", tip="One more"),
        ]

    def key(self, name: str) -> bool:
        if name in ("up", "down"):
            self._nudge(1 if name == "up" else -1)
        return name in ("up", "down")

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        text = f"Leaf {self._root.move_name(self._leaf)}" if self._valid else "Type a number"
        color = canvas.theme.muted if self._valid else canvas.theme.warning
        canvas.text(text, (self.card.centerx, self.card.y + 18), SMALL, color, "center")

    @property
    def _root(self) -> TreePosition:
        root = self._control.session.position
        assert isinstance(root, TreePosition)
        return root

    @property
    def _value(self) -> float:
        return self._root.tree.values[self._leaf]

    def _nudge(self, by: int) -> None:
        self._type(f"{self._value + by:g}")

    def _type(self, text: str) -> None:
        self._text, self._valid = text, True
        try:
            self._control.show_tree(self._root.with_leaf(self._leaf, text))
        except OthelloError:
            self._valid = False
