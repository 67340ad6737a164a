"""The few keys that matter, the rules in pictures, and every key."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from othello.app.keys import BINDINGS, KEY_GROUPS
from othello.model import Position
from othello.model.notation import parse_move
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.keyboard import shown
from othello.ui.window.kit.layout import centred, columns, cut_bottom, cut_top, inset, rows
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.theme import BODY, BOLD, CONTROL, HEADING, PAD, SMALL
from othello.ui.window.kit.widgets import Segmented, TabStrip, Widget, draw_keycap, keycap_width
from othello.ui.window.screen import Context, Screen
from othello.ui.window.views.board import Marks, draw_board

FEW, RULES, ALL = "Main keys", "Rules", "All keys"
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
_FEW_KEYS = {
    "First screen": "start play_computer play_friend watch daily",
    "Game": "next_square undo hint search review back",
    "Editor": "brush_black brush_white brush_empty change_turn play_on",
    "Search lab": "lab_play lab_forward lab_back lab_cutoff lab_hit lab_engine",
    "Review": "coach_next coach_forward coach_back coach_later coach_best coach_retry",
    "Training": "coach_next hint coach_answer coach_replay back",
    "Analysis": "coach_forward coach_back run_engine comment explorer_tab",
}
# Actions that work on a screen although another group defines them.
_BORROWED = {
    "First screen": ("search", "edit"),
    "Editor": ("play_on", "search"),
    "Search lab": ("dp", "heatmap", "evaluation", "undo", "more", "save"),
    "Review": ("coach_next",),
    "Training": ("hint",),
}


class HelpScreen(Screen):
    title = "Help"

    def __init__(self, app: Context, key_group: str) -> None:
        super().__init__(app)
        self._tab = FEW
        self._group = key_group or "First screen"
        self._few = _FEW_KEYS[self._group].split()
        self._scroller = Scroller(30)

    def _layout(self) -> tuple[FRect, FRect]:
        return cut_top(centred(self.body, 960, 600), CONTROL, 12)

    def _key_rows(self) -> list[tuple[tuple[str, ...], str]]:
        keys = self.app.settings.keys
        series: dict[str, list[str]] = {}  # numbered actions, such as answers 1 to 6, share a row
        for action in (*KEY_GROUPS[self._group], *_BORROWED.get(self._group, ())):
            series.setdefault(BINDINGS[action].meaning.rstrip("0123456789 "), []).append(action)
        bound = []
        for meaning, (first, *others) in series.items():
            caps = tuple(map(shown, keys[first]))
            if others:
                caps = (f"{self.app.key_for(first)} to {self.app.key_for(others[-1])}",)
            bound.append((caps, meaning if others else BINDINGS[first].meaning))
        return [*_FIXED_KEYS, *bound] if self._group == "Everywhere" else bound

    def update(self) -> bool:
        area = cut_top(inset(self._layout()[1], PAD), CONTROL)[1]
        self._scroller.place(area, (len(self._key_rows()) + 1) // 2)
        return False

    def widgets(self) -> list[Widget]:
        tabs, card = self._layout()
        names, groups = ({name: name for name in each} for each in ((FEW, RULES, ALL), KEY_GROUPS))
        widgets: list[Widget] = [
            TabStrip(tabs, names, self._tab, partial(setattr, self, "_tab"), name="tabs")
        ]
        if self._tab == ALL:
            place, choose = cut_top(inset(card, PAD), CONTROL)[0], partial(setattr, self, "_group")
            widgets.append(Segmented(place, groups, self._group, choose, name="group"))
        return widgets

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {"help": self.back}

    def key(self, name: str) -> bool:
        if name in ("up", "down"):
            self._scroller.scroll(1 if name == "down" else -1)
        return self.widgets()[0].key(name)

    def scrollers(self) -> list[Scroller]:
        return [self._scroller]

    def draw(self, canvas: Canvas) -> None:
        card = self._layout()[1]
        canvas.panel(card)
        if self._tab == RULES:
            _draw_rules(canvas, inset(card, 24))
        elif self._tab == ALL:
            self._draw_keys(canvas)
        else:
            self._draw_few(canvas, centred(card, 520, 56 * len(self._few)))

    def _draw_few(self, canvas: Canvas, rect: FRect) -> None:
        for row, action in zip(rows(rect, *[1] * len(self._few)), self._few, strict=True):
            cap = centred(FRect(row.topleft, (124, row.h)), 124, 38)
            keys = " or ".join(map(shown, self.app.settings.keys[action][:2]))
            canvas.fill(cap, canvas.theme.control, 8)
            canvas.text(keys, cap.center, BOLD, None, "center", cap.w)
            meaning = BINDINGS[action].meaning
            canvas.text(meaning, (cap.right + 24, row.centery), BODY.sized(HEADING.size))

    def _draw_keys(self, canvas: Canvas) -> None:
        entries, scroller = self._key_rows(), self._scroller
        with canvas.clip(scroller.rect):
            for row, rect in scroller.visible():
                cells, pair = columns(rect, 1, 1, gap=28), entries[row :: scroller.count]
                for cell, (keys, meaning) in zip(cells, pair, strict=False):
                    x = cell.right - 8
                    for key in reversed(keys[:2]):
                        x -= keycap_width(canvas, key) + 4
                        draw_keycap(canvas, key, (x, cell.centery), canvas.theme.text)
                    canvas.text(meaning, (cell.x + 8, cell.centery), SMALL, width=x - cell.x - 14)
        scroller.draw_bar(canvas)


def _draw_rules(canvas: Canvas, rect: FRect) -> None:
    advice, rest = cut_bottom(rect, 2 * BODY.line)
    places = columns(rest, 1, 1, 1, gap=24)
    for column, (heading, text, position, marks) in zip(places, _STEPS, strict=True):
        board, below = cut_top(column, column.w, 14)
        draw_board(canvas, board, position, marks)
        title, below = cut_top(below, 22, 4)
        canvas.text(heading, title.midleft, BOLD)
        canvas.paragraph(text, below, BODY, canvas.theme.muted)
    canvas.paragraph(_ADVICE, advice, BODY)
