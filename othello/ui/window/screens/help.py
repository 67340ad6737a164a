"""The rules, in pictures, and every key."""

from collections.abc import Callable

from pygame import FRect

from othello.app.keys import BINDINGS, KEY_GROUPS
from othello.model import Position
from othello.model.notation import parse_move
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.keyboard import shown
from othello.ui.window.kit.layout import Point, centred, columns, cut_bottom, cut_top, inset
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.theme import BODY, BOLD, CONTROL, PAD, SMALL
from othello.ui.window.kit.widgets import TabStrip, Widget, draw_keycap, keycap_width
from othello.ui.window.screen import Context, Screen
from othello.ui.window.views.board import Marks, draw_board

RULES = "Rules"
_BEFORE = Position.from_text("-------X------O---XOO------O-----X-- X")
_MOVE = parse_move("d4", 6)
_END = Position.from_text("XXXXXOXXXXOOXOXXOOXOXXXOXXOOXOXXXOOO X")
_STEPS = (
    (
        "Trap a line",
        "Black moves first. Place a disc so that a straight run of the other colour lies between "
        "it and another of yours.",
        _BEFORE,
        Marks(ghost=_MOVE),
    ),
    (
        "Turn it over",
        "Every trapped run flips, in all eight directions. If you cannot trap anything, you pass.",
        _BEFORE.play(_MOVE),
        Marks(last=_MOVE),
    ),
    (
        "Count at the end",
        "When neither side can move, more discs wins. Any empty squares go to the winner.",
        _END,
        Marks(),
    ),
)
_ADVICE = (
    "Corners can never be flipped, so take them, and think twice before playing next to an empty "
    "one. Early on, having more moves matters more than having more discs."
)
_FIXED_KEYS = (
    (("← ↑ ↓ →",), "Move about the board, or a form"),
    (("Enter",), "Play the square, or press the control"),
    (("Tab",), "Go to the next control"),
)
# Actions that work on a screen although another group defines them.
_BORROWED = {
    "First screen": ("search", "edit"),
    "Editor": ("play_on", "search"),
    "Search lab": ("dp", "heatmap", "evaluation", "undo", "more", "save"),
}


class HelpScreen(Screen):
    title = "Help"

    def __init__(self, app: Context, key_group: str) -> None:
        super().__init__(app)
        self._tab = key_group or RULES
        self._tabs = {name: name for name in (RULES, *KEY_GROUPS)}
        self._scroller = Scroller(30)

    def _layout(self) -> tuple[FRect, FRect]:
        return cut_top(centred(self.body, 960, 600), CONTROL, 12)

    def _key_rows(self) -> list[tuple[tuple[str, ...], str]]:
        keys = self.app.settings.keys
        series: dict[str, list[str]] = {}  # numbered actions, such as answers 1 to 6, share a row
        for action in (*KEY_GROUPS.get(self._tab, ()), *_BORROWED.get(self._tab, ())):
            series.setdefault(BINDINGS[action].meaning.rstrip("0123456789 "), []).append(action)
        bound = []
        for meaning, (first, *others) in series.items():
            caps = tuple(map(shown, keys[first]))
            if others:
                caps = (f"{self.app.key_for(first)} to {self.app.key_for(others[-1])}",)
            bound.append((caps, meaning if others else BINDINGS[first].meaning))
        return [*_FIXED_KEYS, *bound] if self._tab == "Everywhere" else bound

    def update(self) -> bool:
        self._scroller.place(inset(self._layout()[1], PAD), (len(self._key_rows()) + 1) // 2)
        return False

    def widgets(self) -> list[Widget]:
        return [TabStrip(self._layout()[0], self._tabs, self._tab, self._choose, name="tabs")]

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {"help": self.back}

    def key(self, name: str) -> bool:
        if name in ("up", "down"):
            self._scroller.scroll(1 if name == "down" else -1)
        return self.widgets()[0].key(name)

    def wheel(self, point: Point, amount: float) -> None:
        self._scroller.scroll(-amount)

    def draw(self, canvas: Canvas) -> None:
        card = self._layout()[1]
        canvas.panel(card)
        if self._tab == RULES:
            _draw_rules(canvas, inset(card, 24))
        else:
            self._draw_keys(canvas)

    def _choose(self, tab: str) -> None:
        self._tab = tab

    def _draw_keys(self, canvas: Canvas) -> None:
        entries, scroller = self._key_rows(), self._scroller
        with canvas.clip(scroller.rect):
            for row, rect in scroller.visible():
                for cell, (keys, meaning) in zip(
                    columns(rect, 1, 1, gap=28), entries[row :: scroller.count], strict=False
                ):
                    x = cell.right - 8
                    for key in reversed(keys[:2]):
                        x -= keycap_width(canvas, key) + 4
                        draw_keycap(canvas, key, (x, cell.centery), canvas.theme.text)
                    canvas.text(meaning, (cell.x + 8, cell.centery), SMALL, width=x - cell.x - 14)
        scroller.draw_bar(canvas)


def _draw_rules(canvas: Canvas, rect: FRect) -> None:
    advice, rest = cut_bottom(rect, 2 * BODY.line)
    for column, (heading, text, position, marks) in zip(
        columns(rest, 1, 1, 1, gap=24), _STEPS, strict=True
    ):
        board, below = cut_top(column, column.w, 14)
        draw_board(canvas, board, position, marks)
        title, below = cut_top(below, 22, 4)
        canvas.text(heading, title.midleft, BOLD)
        canvas.paragraph(text, below, BODY, canvas.theme.muted)
    canvas.paragraph(_ADVICE, advice, BODY)
