"""The engine's tab: its best lines and how sure it is, above the note on the current move."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from othello.app import messages
from othello.app.analysis import Analysis, Certainty
from othello.app.heat import heat_of_scores
from othello.coach.review.demonstration import ShownLine
from othello.engines import Result
from othello.engines.events import Variation
from othello.formats.wording import with_minus
from othello.model import PASS, Color, move_name
from othello.study.editor import MARKS, Note
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, columns, cut_bottom, cut_top, inset
from othello.ui.window.kit.menu import Groups, Item
from othello.ui.window.kit.prose import Paragraph, write
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import BODY, BOLD, GAP, SMALL, SMALL_BOLD
from othello.ui.window.kit.widgets import Widget
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.actions import NO_MOVE
from othello.ui.window.screens.analysis.layout import MOVES
from othello.ui.window.screens.analysis.tab import Tab, Workspace, is_wide
from othello.ui.window.views.board import Marks
from othello.ui.window.views.discs import draw_counts

_LINE, _MOST_LINES = 28, 6
_IDLE = 120  # the height of the panel with no lines in it
_MARKS, _NOTE = 28, 132  # heights: the row of marks, and that with the comment


class _Places(NamedTuple):
    panel: FRect
    players: FRect
    standing: FRect
    lines: list[FRect]
    foot: FRect
    comment: FRect
    marks: FRect


class EngineTab(Tab):
    label = "Engine"
    history_height = MOVES

    def __init__(self, app: Context, space: Workspace) -> None:
        super().__init__(app, space)
        self.analysis = Analysis(app.services, deep=True)
        self._has_run = False
        self._line_places: list[FRect] = []
        self._hovered: int | None = None
        self._on_show = self.editor.position
        self._wants_best_line = False

    @property
    def result(self) -> Result | None:
        return self.analysis.result

    @property
    def lines(self) -> list[tuple[FRect, Variation]]:
        """The best few, each with its place."""
        return list(zip(self._line_places, self.result.lines if self.result else (), strict=False))

    def leave(self) -> None:
        self.analysis.follow(None)

    def update(self, rect: FRect) -> bool:
        self._has_run |= self.analysis.on
        self._line_places, position = _places(rect, self._has_run).lines, self.editor.position
        if position != self._on_show:
            self._on_show, self._wants_best_line = position, False
            self.player.stop()
        changed = self.analysis.follow(position) | self._follow_mouse()
        if self._wants_best_line and self.result:
            self._wants_best_line, changed = False, True
            self._play_out(self.result.lines[0])
        return changed

    def widgets(self, rect: FRect) -> list[Widget]:
        places, node, editor = _places(rect, self._has_run), self.editor.game.node, self.editor
        mark, text = Note.of(node)
        about = move_name(node.move, editor.game.size) if node.parent else "the game"
        leave = partial(self.app.focus, "")
        field = TextField(
            places.comment,
            text,
            editor.set_comment,
            name=self._field_name,
            placeholder=f"Comment on {about}",
            multiline=True,
            longest=10_000,
            on_submit=leave,
            on_escape=leave,
        )
        markable, marks = node.parent is not None and node.move != PASS, []
        for cell, each in zip(columns(places.marks, *[1] * len(MARKS), gap=2), MARKS, strict=True):
            toggle = partial(editor.set_mark, "" if each == mark else each)
            item = Item(each, toggle, on=each == mark, enabled=markable, tip=MARKS[each])
            marks.append(item.button(cell, "quiet"))
        return [field, *marks]

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        """Keys that open this tab from any other."""
        return {
            "run_engine": self.analysis.toggle,
            "heatmap": self._toggle_values,
            "hint": self._ask_for_best_line,
            "comment": self._ask_for_comment,
        }

    def primary(self) -> Item:
        editor = self.editor
        if editor.position.is_over and editor.game.node.parent and not self.analysis.on:
            return Item("Go to the first move", partial(editor.go_to, editor.game.root), "first")
        label = "Stop the engine" if self.analysis.on else "Start the engine"
        return Item(label, self.analysis.toggle, "run_engine")

    def menu(self) -> Groups:
        playable = not self.editor.position.is_over
        best = Item("Play out the best line", self._ask_for_best_line, "hint")
        comment = Item("Comment", self._ask_for_comment, "comment")
        return {"This move": [comment], "This position": [best.only_if(playable, NO_MOVE)]}

    def marks(self) -> Marks:
        marks = super().marks()
        marks.heat = heat_of_scores(self.analysis.move_scores)
        return marks

    def press(self, point: Point) -> None:
        for place, line in self.lines:
            if place.collidepoint(point):
                self.editor.play(line.moves[0])

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        places, theme = _places(rect, self._has_run), canvas.theme
        canvas.panel(places.panel)
        names = {color: self.editor.name(color) for color in Color}
        draw_counts(canvas, places.players, self.editor.position, names)
        result, score = self.result, self.analysis.black_score
        if result is None or score is None:
            ink = theme.danger if self.analysis.error else theme.muted
            room = inset(places.standing.union(places.foot), 6, 4)
            write(canvas, room, [Paragraph(self._without_result(), BODY.sized(14), ink)])
            return
        standing = inset(places.standing, 6, 0)
        canvas.text(messages.assessment(score), standing.midleft, BOLD, width=standing.w)
        for index, (place, line) in enumerate(self.lines):
            self._draw_line(canvas, place, line, index == self._hovered)
        self._draw_certainty(canvas, inset(places.foot, 6, 0), result)

    def _without_result(self) -> str:
        if self.editor.position.is_over:
            return "The game is over. ← and → step through it; play a move to try a variation."
        if self.analysis.error or self.analysis.on:
            return self.analysis.error or "Analysing…"
        if self.editor.in_variation:
            key = self.app.key_for("variation")
            return f"This is a variation. {key} switches to the other line."
        if not self.editor.game.root.children:
            return "Play a move, or start the engine to see what each is worth."
        return "← and → step through the game. Play a move to try a variation."

    def _draw_line(self, canvas: Canvas, rect: FRect, line: Variation, hovered: bool) -> None:
        theme, y = canvas.theme, rect.centery
        if hovered:
            canvas.fill(rect, theme.control, 5)
        first, *rest = (move_name(move, self.editor.game.size) for move in line.moves)
        canvas.text(first, (rect.x + 6, y), BOLD)
        canvas.text(with_minus(line.score), (rect.x + 86, y), SMALL_BOLD, None, "midright")
        fitting = canvas.wrap(" ".join(rest), rect.w - 104, SMALL)[:1]
        canvas.text("".join(fitting), (rect.x + 98, y), SMALL, theme.muted)

    def _draw_certainty(self, canvas: Canvas, rect: FRect, result: Result) -> None:
        theme, position = canvas.theme, self.editor.position
        certainty = Certainty.of(result, position)
        top, bottom = cut_top(rect, 22, 0)
        ink = theme.accent if certainty is Certainty.PROOF else theme.text
        label = canvas.text(certainty.label, top.midleft, SMALL_BOLD, ink)
        searching = self.analysis.on and not self.analysis.finished
        depth = f"depth {min(result.depth, position.empties)} of {position.empties}"
        unit = f"{result.score.unit.value} for {position.turn}"
        about = unit if certainty is Certainty.BOOK else f"{depth}{'…' * searching} · {unit}"
        canvas.text(about, (label.right + GAP, top.centery), SMALL, theme.muted)
        canvas.text(certainty.meaning, bottom.midleft, SMALL.sized(12), theme.muted, width=rect.w)

    @property
    def _field_name(self) -> str:
        """Each move's field has a caret and an undo of its own."""
        return f"comment {id(self.editor.game.node)}"

    def _follow_mouse(self) -> bool:
        """A line is played out when the mouse comes onto it, and not again for each new depth."""
        mouse, before = self.app.mouse, self._hovered
        under = (
            i for i, each in enumerate(self._line_places) if mouse and each.collidepoint(mouse)
        )
        self._hovered = index = next(under, None)
        if index == before:
            return False
        self.player.stop()
        if index is not None and index < len(self.lines):
            self._play_out(self.lines[index][1])
        return True

    def _play_out(self, line: Variation) -> None:
        position, moves = self.editor.position, line.moves
        title = f"The engine's line after {move_name(moves[0], position.size)}"
        self.player.play(ShownLine(position, moves, len(moves), 0, title, ""))
        self.player.skip_start()

    def _toggle_values(self) -> None:
        self.analysis.toggle()
        if not self.analysis.on:
            self.analysis.forget()

    def _ask_for_best_line(self) -> None:
        self.analysis.on |= self.result is None
        self._wants_best_line = True

    def _ask_for_comment(self) -> None:
        self.app.focus(self._field_name)


def _places(rect: FRect, has_run: bool) -> _Places:
    """Until the engine is first started, the comment has its room."""
    if is_wide(rect):
        panel, note = columns(rect, 1.15, 1)
    elif not has_run:
        panel, note = cut_top(rect, _IDLE)
    else:
        note, panel = cut_bottom(rect, min(_NOTE, 0.32 * rect.h))
    players, rest = cut_top(inset(panel, GAP), 30, 4)
    standing, rest = cut_top(rest, 28, 0)
    foot, rest = cut_bottom(rest, 40, 2)
    count = min(_MOST_LINES, int(rest.h // _LINE))
    lines = [FRect(rest.x, rest.y + row * _LINE, rest.w, _LINE) for row in range(count)]
    marks, comment = cut_bottom(note, _MARKS, 4)
    return _Places(panel, players, standing, lines, foot, comment, marks)
