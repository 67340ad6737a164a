"""The repertoire's tab: the user's lines for a colour, the named openings, and the drill."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from othello.app.messages import sentence
from othello.coach.openings import OPENINGS
from othello.coach.review.demonstration import ShownLine
from othello.formats import read_path
from othello.formats.wording import counted
from othello.model import Color, Game, Move, OthelloError, Position
from othello.study.editor import GameEditor
from othello.study.explorer import explore
from othello.study.line_drill import RepertoireDrill
from othello.study.names import fit, folded
from othello.study.repertoire import Repertoire, RepertoireLine, lines_of
from othello.ui.window.destinations import ToAnalysis, ToDrill
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, columns, cut_right, cut_top, inset
from othello.ui.window.kit.menu import Groups, Item
from othello.ui.window.kit.prose import Paragraph, write
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import BODY, GAP, HEADING, SMALL, SMALL_BOLD
from othello.ui.window.kit.widgets import Button, Segmented, Widget
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.tab import Tab, Workspace

_CONTROL, _ROW = 30, 42  # heights
_SIDES = {color: f"As {color}" for color in Color}


class _RepertoireRow(NamedTuple):
    name: str
    line: RepertoireLine
    due: int = 0


class RepertoireActions:
    """What both this tab and the explorer's do with the repertoire."""

    def __init__(self, app: Context, editor: GameEditor) -> None:
        self._app, self._editor = app, editor
        self.lines = app.services.archive.repertoire

    def load(self) -> None:
        try:
            self.lines.load()
        except OthelloError as error:
            self._app.services.warn(sentence(error))

    def add(self, lines: Iterable[RepertoireLine], color: Color) -> None:
        if added := self.lines.add(lines):
            self._app.notify(f"Added {counted(added, 'line')} to your repertoire as {color}.")
        else:
            self._app.notify(f"That is in your repertoire as {color} already.")
        self._app.services.archive.drill_color = color

    def add_line_item(self, color: Color) -> Item:
        """The moves up to the position on the board."""
        line = RepertoireLine.up_to(self._editor.game.node, color)
        add = partial(self.add, [line], color)
        return Item(f"Keep line as {color}", add, "keep_line", enabled=bool(line.plies))

    def has_line(self, color: Color) -> bool:
        """Whether the moves up to the position on the board are kept already."""
        return self.lines.has(RepertoireLine.up_to(self._editor.game.node, color))

    def most_due(self) -> Color | None:
        """Of the colours that have lines, the one with more moves to drill."""
        kept = {line.color for line in self.lines.lines}
        return max((color for color in Color if color in kept), key=self.lines.due, default=None)

    def drill_item(self, color: Color) -> Item:
        return Item(f"Drill as {color}", partial(self._drill, color), "drill")

    def _drill(self, color: Color) -> None:
        app, played = self._app, partial(self._played_against, color)
        drill = RepertoireDrill(app.services, self.lines, color, played, app.seed)
        player = self._opponent()
        app.go(ToDrill(drill, f"Drill against {player}" if player else "Drill your repertoire"))

    def _opponent(self) -> str:
        """The player in the explorer's filter, as the archive spells them."""
        session = self._app.services.archive
        with suppress(OthelloError):
            names = explore(session.archive, Position.start(), session.filter).players
            if len(names) == 1:
                return names[0]
        return session.filter.player.strip()

    def _played_against(self, color: Color, position: Position) -> dict[Move, int]:
        session = self._app.services.archive
        try:
            found = explore(session.archive, position, replace(session.filter, color=color.other))
        except OthelloError as error:
            self._app.services.warn(f"The replies are chosen evenly: {error}.")
            return {}
        return {count.move: count.games for count in found.moves}


class RepertoireTab(Tab):
    label = "Repertoire"

    def __init__(self, app: Context, space: Workspace) -> None:
        super().__init__(app, space)
        self.session = app.services.archive
        self.rows: list[_RepertoireRow] = []
        self.scroller = Scroller(_ROW)
        self._actions = RepertoireActions(app, self.editor)
        self._repertoire: Repertoire = self._actions.lines
        self._search: str | None = None  # while an opening is being chosen
        self._listed: tuple[object, ...] = ()
        self._hovered: int | None = None
        self._removed: RepertoireLine | None = None
        self._notice: tuple[object, Item | None] = None, None
        self._actions.load()

    @property
    def color(self) -> Color:
        return self.session.drill_color

    def enter(self) -> None:
        self._listed = ()
        self._actions.load()

    def update(self, rect: FRect) -> bool:
        wanted = self.color, self._search, self._repertoire.lines
        if changed := wanted != self._listed:
            self._listed, self.rows, self._hovered = wanted, self._rows(), None
            self.player.stop()
        self.scroller.place(inset(cut_top(rect, _CONTROL, 6)[1], GAP, 6), len(self.rows))
        hovered = self.scroller.row_at(self.app.mouse)
        if hovered == self._hovered:
            return changed
        self._hovered = hovered
        self.player.stop()
        if hovered is not None:
            name, (_, start, plies), _ = self.rows[hovered]
            self.player.play(ShownLine(start, plies, len(plies), 0, name, ""))
        return True

    def widgets(self, rect: FRect) -> list[Widget]:
        sides, rest = columns(cut_top(rect, _CONTROL)[0], 1, 1, gap=4)
        widgets: list[Widget] = [Segmented(sides, _SIDES, self.color, self._set_color, name="side")]
        if self._search is not None:
            field = TextField(
                rest,
                self._search,
                self._set_search,
                name="opening",
                placeholder="Find an opening",
                on_submit=partial(self._use, 0),
                on_escape=partial(self._set_search, None),
            )
            return [*widgets, field]
        widgets.append(Button(rest, "Add an opening…", self._choose_opening))
        if self._hovered is not None and self._hovered < len(self.rows):
            place = inset(cut_right(self.scroller.row_rect(self._hovered), 50)[0], 8, 6)
            if self.scroller.rect.contains(place):
                remove = partial(self._remove, self.rows[self._hovered].line)
                widgets.append(Button(place, "", remove, icon="delete", kind="quiet",
                                      name="remove line", tip="Remove this line"))  # fmt: skip
        return widgets

    def primary(self) -> Item:
        if self._search is not None:
            return Item("Back to my lines", partial(self._set_search, None))
        if not self.rows:
            return self._actions.add_line_item(self.color)
        return self._actions.drill_item(self.color)

    def menu(self) -> Groups:
        add, color, removed = self._actions.add, self.color, self._removed
        game_lines = lines_of(self.editor.game, color)
        items = [
            self._actions.add_line_item(color)._replace(label="Add the line up to here"),
            Item("Add this game’s variations", partial(add, game_lines, color)),
            Item("Add the lines of a file…", self._choose_file),
        ]
        if removed:
            items.append(Item("Put the removed line back", partial(add, [removed], removed.color)))
        return {f"Repertoire as {color}": items}

    def notice(self) -> Item | None:
        editor = self.editor
        state = editor.version, self._repertoire.lines
        if state != self._notice[0]:
            self._notice = state, self._departure()
        return self._notice[1]

    def press(self, point: Point) -> None:
        if self.scroller.on_bar(point):
            self.scroller.drag_bar(point)
        elif (row := self.scroller.row_at(point)) is not None:
            self._use(row)

    def wheel(self, point: Point, amount: float) -> bool:
        self.scroller.scroll(-2 * amount)
        return True

    def drop(self, path: Path) -> bool:
        self._add_file(path)
        return True

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        panel = cut_top(rect, _CONTROL, 6)[1]
        canvas.panel(panel)
        self.scroller.draw(canvas, self.app.mouse, self._draw_row)
        if not self.rows:
            how = (
                "Play a line on the board and keep it, or add a named opening. Then drill it: the "
                "replies follow the explorer’s games, and what you forget comes back sooner."
            )
            words = [Paragraph(f"No lines as {self.color} yet", HEADING), Paragraph(how, BODY)]
            unknown = [Paragraph("No opening has that name.")]
            write(canvas, inset(panel, 2 * GAP), unknown if self._search else words)

    def _draw_row(self, canvas: Canvas, rect: FRect, index: int) -> None:
        row = self.rows[index]
        theme, words = canvas.theme, cut_right(inset(rect, 6, 0), 40, 0)[1]
        name = canvas.text(row.name, words.move(0, -9).midleft, SMALL_BOLD.sized(14), width=words.w)
        if row.due:
            canvas.text(f"{row.due} due", (name.right + GAP, name.centery), SMALL, theme.warning)
        canvas.text(row.line.text, words.move(0, 10).midleft, SMALL, theme.muted, width=words.w)

    def _rows(self) -> list[_RepertoireRow]:
        color, repertoire = self.color, self._repertoire
        if self._search is not None:
            wanted = folded(self._search)
            found = (row for row in _named_openings(color) if fit(wanted, row.name))
            return sorted(found, key=lambda row: not folded(row.name).startswith(wanted))
        lines = sorted(line for line in repertoire.lines if line.color is color)
        return [
            _RepertoireRow(line.name or "Unnamed", line, repertoire.due(color, line))
            for line in lines
        ]

    def _departure(self) -> Item | None:
        """Only for a game that the user played."""
        editor, you = self.editor, self.editor.you
        if not (you and (left := self._repertoire.departure(you, editor.line))):
            return None
        expected = " or ".join(map(editor.position.move_name, left.expected[:3]))
        if left.by is you:
            text = f"You left your repertoire at move {left.number}: it has {expected}"
        else:
            text = f"{left.by} left your repertoire at move {left.number}"
        return Item(text, partial(editor.go_to, left.node))

    def _use(self, row: int) -> None:
        """A named opening is added. One of the user's lines is opened, to be explored further."""
        if row >= len(self.rows):
            return
        line = self.rows[row].line
        if self._search is None:
            self.app.go(ToAnalysis(Game.from_moves(line.text, line.start), "explorer"))
        else:
            self._actions.add([line], self.color)
            self._set_search(None)

    def _remove(self, line: RepertoireLine) -> None:
        self._repertoire.remove(line)
        self._removed = line
        self.app.notify("The line is removed. More can put it back.")

    def _choose_file(self) -> None:
        self.app.choose_file("Add the lines of a file", self._add_file)

    def _add_file(self, path: Path) -> None:
        games = (each.game() for each in read_path(path, encoding=self.app.settings.encoding))
        lines = (line for game in games for line in lines_of(game, self.color))
        self._actions.add(lines, self.color)

    def _choose_opening(self) -> None:
        self._set_search("")
        self.app.focus("opening")

    def _set_search(self, text: str | None) -> None:
        self._search = text
        self.scroller.reveal(0)

    def _set_color(self, color: Color) -> None:
        self.session.drill_color = color


@cache
def _named_openings(color: Color) -> list[_RepertoireRow]:
    return [
        _RepertoireRow(name, RepertoireLine.up_to(Game.from_moves(moves).node, color))
        for name, moves in sorted(OPENINGS.items())
    ]
