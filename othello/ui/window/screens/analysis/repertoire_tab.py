"""The repertoire's tab: the user's lines for a colour, the named openings, and the drill."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from pygame import FRect

from othello.app.messages import sentence
from othello.coach.engine import Effort, best_line
from othello.coach.jobs import Query
from othello.coach.openings import OPENINGS
from othello.engines.score import Score
from othello.files.saving import save_file
from othello.formats import read_path
from othello.formats.wording import counted
from othello.jobs import JobSlot
from othello.model import Color, Game, Move, OthelloError, Position
from othello.study.editor import GameEditor
from othello.study.explorer import explore
from othello.study.line_drill import RepertoireDrill
from othello.study.line_rows import LineRow, gap_rows, value_text
from othello.study.names import fit, folded
from othello.study.preparation import Gap, as_pgn, for_user, gaps, known_value
from othello.study.repertoire import Repertoire, RepertoireLine, lines_of
from othello.ui.window.destinations import ToAnalysis, ToDrill
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, columns, cut_right, cut_top, inset
from othello.ui.window.kit.menu import Groups, Item
from othello.ui.window.kit.prose import Paragraph, write
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import BODY, GAP, HEADING
from othello.ui.window.kit.widgets import Button, Segmented, Widget, icon_button
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.line_list import LineList
from othello.ui.window.screens.analysis.tab import Tab, Workspace

_CONTROL = 30
_SECONDS_A_FRAME = 0.01  # for looking up the replies that are missing
_SIDES = {color: f"As {color}" for color in Color}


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
        item = Item(f"Keep line as {color}", add, "keep_line")
        return item.only_if(line.plies, "Play the moves of a line first.")

    def has_line(self, color: Color) -> bool:
        """Whether the moves up to the position on the board are kept already."""
        return self.lines.has(RepertoireLine.up_to(self._editor.game.node, color))

    def most_due(self) -> Color | None:
        """Of the colours that have lines, the one with more moves to drill."""
        return max(filter(self.lines.lines_as, Color), key=self.lines.due, default=None)

    def drill_item(self, color: Color) -> Item:
        return Item(f"Drill as {color}", partial(self._drill, color), "drill")

    def _drill(self, color: Color) -> None:
        app, played = self._app, partial(self._played_against, color)
        drill = RepertoireDrill(app.services, self.lines, color, played, app.seed)
        player = self.opponent()
        app.go(ToDrill(drill, f"Drill against {player}" if player else "Drill your repertoire"))

    def opponent(self) -> str:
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
        self.list = LineList(self.player)
        self._lines: dict[RepertoireLine, LineRow] = {}
        self._unvalued: list[RepertoireLine] = []
        self._values: dict[RepertoireLine, Score] = {}
        self._gaps: list[Gap] = []
        self._opponent = ""
        self._looking: Iterator[list[Gap]] | None = None
        self._jobs = JobSlot(app.services.analyst)
        self._actions = RepertoireActions(app, self.editor)
        self._repertoire: Repertoire = self._actions.lines
        self._search: str | None = None  # while an opening is being chosen
        self._listed: tuple[object, ...] = ()
        self._removed: RepertoireLine | None = None
        self._notice: tuple[object, Item | None] = None, None
        self._actions.load()

    @property
    def color(self) -> Color:
        return self.session.drill_color

    def enter(self) -> None:
        self._listed = ()
        self._actions.load()

    def leave(self) -> None:
        self._jobs.stop()

    def update(self, rect: FRect) -> bool:
        wanted = self.color, self._search, self._repertoire.lines, self.session.version
        if changed := wanted != self._listed:
            self._listed = wanted
            self._begin()
        if changed := changed | self._value_a_line() | self._look_for_gaps():
            self.list.rows = self._rows()
        area = inset(cut_top(rect, _CONTROL, 6)[1], GAP, 6)
        return self.list.update(area, self.app.mouse) or changed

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
                on_submit=lambda: self._use(self.list.rows[0].line if self.list.rows else None),
                on_escape=partial(self._set_search, None),
            )
            return [*widgets, field]
        widgets.append(Button(rest, "Add an opening…", self._choose_opening))
        scroller, line = self.list.scroller, self.list.hovered
        if line in self._lines and (row := scroller.row_at(self.app.mouse)) is not None:
            place = inset(cut_right(scroller.row_rect(row), 50)[0], 8, 6).move(-46, 0)
            if scroller.rect.contains(place):
                button = icon_button(
                    place, "delete", "Remove this line", partial(self._remove, line)
                )
                widgets.append(replace(button, name="remove line"))
        return widgets

    def primary(self) -> Item:
        if self._search is not None:
            return Item("Back to my lines", partial(self._set_search, None))
        if not self._lines:
            return self._actions.add_line_item(self.color)
        return self._actions.drill_item(self.color)

    def menu(self) -> Groups:
        add, color, removed = self._actions.add, self.color, self._removed
        game_lines = lines_of(self.editor.game, color)
        items = [
            self._actions.add_line_item(color)._replace(label="Add the line up to here"),
            Item("Add this game’s variations", partial(add, game_lines, color)),
            Item("Add the lines of a file…", self._choose_file),
            Item("Save as PGN…", self._save, enabled=bool(self._lines)),
        ]
        if removed:
            items.append(Item("Put the removed line back", partial(add, [removed], removed.color)))
        return {f"Repertoire as {color}": items}

    def notice(self) -> Item | None:
        """Where the game left the repertoire, to show above the coach's pages."""
        state = self.editor.version, self._repertoire.lines
        if state != self._notice[0]:
            self._notice = state, self._departure()
        return self._notice[1]

    def press(self, point: Point) -> None:
        self._use(self.list.line_at(point))

    def scrollers(self) -> list[Scroller]:
        return [self.list.scroller]

    def drop(self, path: Path) -> bool:
        self._add_file(path)
        return True

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        panel = cut_top(rect, _CONTROL, 6)[1]
        canvas.panel(panel)
        self.list.draw(canvas, self.app.mouse)
        if not self.list.rows:
            how = (
                "Play a line on the board and keep it, or add a named opening. Then drill it: the "
                "replies follow the explorer’s games, and what you forget comes back sooner."
            )
            words = [Paragraph(f"No lines as {self.color} yet", HEADING), Paragraph(how, BODY)]
            unknown = [Paragraph("No opening has that name.")]
            write(canvas, inset(panel, 2 * GAP), unknown if self._search else words)

    def _begin(self) -> None:
        """List the lines at once. Their values and their gaps come in later frames."""
        color, repertoire, session = self.color, self._repertoire, self.session
        self._lines = {
            line: LineRow(line.name or "Unnamed", "…", line, f"{due} due" if due else "")
            for line in repertoire.lines_as(color)
            for due in [repertoire.due(color, line)]
        }
        self._unvalued = [line for line in self._lines if line not in self._values]
        self._gaps, self._looking, self._opponent = [], None, self._actions.opponent()
        with suppress(OthelloError):  # the explorer says what is wrong with an archive
            self._looking = gaps(repertoire, color, session.archive, session.filter)

    def _value_a_line(self) -> bool:
        if not self._unvalued:
            return False
        line = self._unvalued[0]
        if (value := known_value(line)) is None:
            query = Query(best_line, line.positions[-1], Effort.usual(line.start.size))
            if (best := self._jobs.result(query)) is None:
                return False
            value = for_user(line, best.score)
        self._values[self._unvalued.pop(0)] = value
        return True

    def _look_for_gaps(self) -> bool:
        if self._looking is None:
            return False
        deadline = time.perf_counter() + _SECONDS_A_FRAME
        with suppress(OthelloError):
            for found in self._looking:
                self._gaps += found
                if time.perf_counter() > deadline:
                    return True
        self._looking = None
        return True

    def _rows(self) -> list[LineRow]:
        if self._search is not None:
            wanted = folded(self._search)
            found = (row for row in _named_openings(self.color) if fit(wanted, row.title))
            return sorted(found, key=lambda row: not folded(row.title).startswith(wanted))
        rows = [
            row._replace(figure=value_text(self._values[line])) if line in self._values else row
            for line, row in self._lines.items()
        ]
        heading = LineRow("Your lines", "Forecast for you, in discs")
        return [heading, *rows, *gap_rows(self._gaps, self._opponent)] if rows else []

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

    def _use(self, line: RepertoireLine | None) -> None:
        """A named opening is added. Any other line is opened, to be explored further."""
        if line is None:
            return
        if self._search is None:
            self.app.go(ToAnalysis(Game.from_moves(line.text, line.start), "explorer"))
        else:
            self._actions.add([line], self.color)
            self._set_search(None)

    def _remove(self, line: RepertoireLine) -> None:
        self._repertoire.remove(line)
        self._removed = line
        self.app.notify("The line is removed. More can put it back.")

    def _save(self) -> None:
        text, name = (
            as_pgn(self._repertoire, self.color),
            f"repertoire-{self.color.name.lower()}.pgn",
        )
        kinds = {".pgn": "PGN, with variations"}
        self.app.save_as("Save the repertoire", name, kinds, lambda path: save_file(path, text))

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
        self.list.scroller.reveal(0)

    def _set_color(self, color: Color) -> None:
        self.session.drill_color = color


@cache
def _named_openings(color: Color) -> list[LineRow]:
    return [
        LineRow(name, "", RepertoireLine.up_to(Game.from_moves(moves).node, color))
        for name, moves in sorted(OPENINGS.items())
    ]
