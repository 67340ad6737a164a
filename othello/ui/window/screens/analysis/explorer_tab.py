"""The explorer's tab: what the archive's games played from this position, and those games."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from othello.app.analysis import Analysis
from othello.app.explorer_query import ExplorerQuery
from othello.app.messages import sentence
from othello.coach.openings import opening_name
from othello.formats.text import parse_years
from othello.formats.wording import with_minus
from othello.model import PASS, Color, Game, Move, OthelloError
from othello.model.errors import NotationError
from othello.study.explorer import book_moves, opened_at
from othello.study.line_rows import value_text
from othello.ui.window.destinations import ToAnalysis
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.dialogs import ask
from othello.ui.window.kit.layout import Point, columns, cut_left, cut_right, cut_top, inset
from othello.ui.window.kit.menu import Groups, Item, Menu, select
from othello.ui.window.kit.prose import Paragraph, write
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import BODY, BOLD, CAPTION, DARK, GAP, SMALL, SMALL_BOLD
from othello.ui.window.kit.widgets import Button, Chooser, Widget
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.line_list import LineList
from othello.ui.window.screens.analysis.repertoire_tab import RepertoireActions
from othello.ui.window.screens.analysis.tab import Tab, Workspace, is_wide
from othello.ui.window.views.board import Marks
from othello.ui.window.views.board_colors import BLACK_DISC, CURSOR, WHITE_DISC, board_style

_FIELD, _ROW, _HEADINGS = 30, 28, 20  # heights
_MOST_NAMES = 16
_COLUMNS = "Move", "Games", "Black won", "Drawn", "White won"
_SHARES = 0.75, 1, 1.4, 1, 1.45, 1.4  # of the width
_SIDES = {None: "Either side", Color.BLACK: "As Black", Color.WHITE: "As White"}


class _ExplorerPlaces(NamedTuple):
    filters: FRect
    panel: FRect
    summary: FRect
    moves: FRect
    games: FRect


class ExplorerTab(Tab):
    label = "Explorer"

    def __init__(self, app: Context, space: Workspace) -> None:
        super().__init__(app, space)
        self.session = app.services.archive
        self.query = ExplorerQuery(self.session, self.editor.position)
        self.move_rows, self.game_rows = Scroller(_ROW), Scroller(_ROW - 4)
        self.report = LineList(self.player)
        self._reporting = False
        self._engine = Analysis(app.services)
        self._repertoire = RepertoireActions(app, self.editor)
        self._yours: list[Move] = []  # the moves here that are in the repertoire
        self._to_drill: Color | None = None  # offered while there is no line to keep
        self._asked: tuple[object, ...] = ()
        self._is_kept = False

    def enter(self) -> None:
        self._asked = ()
        self._repertoire.load()
        try:
            self.session.refresh()
        except OthelloError as error:
            self.app.notify(sentence(error))

    def leave(self) -> None:
        self._engine.follow(None)

    def update(self, rect: FRect) -> bool:
        session, position = self.session, self.editor.position
        question = position, session.filter, session.version, self._repertoire.lines.lines
        if changed := question != self._asked:
            if question[:2] != self._asked[:2]:
                self.move_rows.reveal(0)
                self.game_rows.reveal(0)
            self._asked = question
            self._look_up()
        places = self._places(rect)
        if self._reporting:
            changed |= self.report.update(places.moves.union(places.games), self.app.mouse)
        self.move_rows.place(cut_top(places.moves, _HEADINGS, 0)[1], len(self.query.moves))
        self.game_rows.place(cut_top(places.games, _HEADINGS, 0)[1], len(self.query.games))
        self._tell_results()
        return self._engine.follow(position if self.query.found.moves else None) or changed

    def widgets(self, rect: FRect) -> list[Widget]:
        if not self.query.has_games:
            return []
        places, session, leave = self._places(rect), self.session, partial(self.app.focus, "")
        wanted, found = session.filter, self.query.found
        years, rest = cut_right(places.filters, 92, 4)
        side, name = cut_right(rest, 104, 4)
        sides = select(self.app, side, _SIDES, wanted.color, self._set_side, "side")
        widgets: list[Widget] = [
            TextField(name, wanted.player, self._set_player, name="player", longest=100,
                      placeholder="Any player", on_submit=leave, on_escape=leave),
            replace(sides, enabled=bool(wanted.player.strip()), tip="The side that the player had"),
            TextField(years, session.years_text, self._set_years, name="years", longest=20,
                      placeholder="Years", tip="2001, 1990-2001 or 2020-", on_submit=leave,
                      on_escape=leave),
        ]  # fmt: skip
        if len(found.players) > 1 and not session.progress:
            place, label = cut_right(places.summary, 116)[0], f"{len(found.players):,} players"
            widgets.append(Chooser(place, label, partial(self._pick_name, place), name="players"))
        elif self.query.player and not session.progress:
            label = "Moves" if self._reporting else "Report"
            tip = "What they play, where they score badly, and where they leave the book"
            place = cut_right(places.summary, 68)[0]
            widgets.append(Button(place, label, self._switch_report, name="report", tip=tip))
        return widgets

    def primary(self) -> Item:
        if self.session.progress:
            return Item("Stop", self._stop)
        if self.query.is_damaged:
            return Item("Rebuild the archive", self.session.rebuild)
        if not (self.query.sources or self.editor.game.node.parent or self._to_drill):
            return Item("Add a file of games…", self._choose_files)
        if self._is_kept:
            return self._repertoire.drill_item(self._your_side)
        if (keep := self._repertoire.add_line_item(self._your_side)).enabled:
            return keep
        if self._to_drill is not None:
            return self._repertoire.drill_item(self._to_drill)
        return keep._replace(label="Play a line to keep")

    def menu(self) -> Groups:
        keep, side = self._repertoire.add_line_item, self._your_side
        return {
            "Your repertoire": [keep(side), keep(side.other)._replace(action="")],
            "The archive": [
                Item("Add a file of games…", self._choose_files),
                Item("Add a folder of games…", partial(self._choose_files, folder=True)),
                Item(
                    "Remove a file or folder…",
                    self._choose_source,
                    enabled=bool(self.query.sources),
                ),
                Item("Rebuild it", self.session.rebuild, enabled=not self.session.busy),
            ],
        }

    def marks(self) -> Marks:
        marks, found = super().marks(), self.query.found
        total = sum(count.games for count in found.moves)
        labels = {
            move: _share(count.games, total)
            for count in found.moves
            for move in (count.move, *count.alike)
        }
        if self.query.is_book_alone:
            values = book_moves(self.editor.position).items()
            labels = {move: with_minus(value_text(score)) for move, score in values}
        felt = board_style(self.app.theme).grid  # neither colour of disc
        marks.badges = [
            (move, label, DARK.accent if move in self._yours else felt)
            for move, label in labels.items()
        ]
        if not self._reporting and (row := self.move_rows.row_at(self.app.mouse)) is not None:
            marks.rings = [(1 << self.query.moves[row].move, CURSOR)]
        return marks

    def press(self, point: Point) -> None:
        if self._reporting:
            if line := self.report.line_at(point):
                self._set_side(line.color)  # so that the line is kept for the other side
                self.app.go(ToAnalysis(Game.from_moves(line.text), "explorer"))
        elif (row := self.move_rows.row_at(point)) is not None:
            self.editor.play(self.query.moves[row].move)
        elif (row := self.game_rows.row_at(point)) is not None:
            self.app.go(
                ToAnalysis(opened_at(self.query.games[row], self.editor.position), "explorer")
            )

    def scrollers(self) -> list[Scroller]:
        return [self.report.scroller] if self._reporting else [self.move_rows, self.game_rows]

    def drop(self, path: Path) -> bool:
        self._add(path)
        return True

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        places, theme = self._places(rect), canvas.theme
        canvas.panel(places.panel)
        if self.query.error:
            write(
                canvas, inset(rect, 2 * GAP), [Paragraph(self.session.progress or self.query.error)]
            )
            return
        summary = inset(places.summary, 6, 0)
        busy, error = self.session.progress, self._years_error
        room = summary.w - (0 if busy else (0, 68, 120)[min(2, len(self.query.found.players))])
        text, ink = busy or error or self.query.summary, theme.danger if error else None
        canvas.text(text, summary.midleft, SMALL_BOLD.sized(14), ink, width=room)
        if self._reporting:
            self.report.draw(canvas, self.app.mouse)
        elif self.query.found.games and not self.query.is_book_alone:
            self._draw_games(canvas, places)
        else:
            self._draw_book(canvas, places)

    def _draw_book(self, canvas: Canvas, places: _ExplorerPlaces) -> None:
        muted, head = canvas.theme.muted, inset(cut_top(places.moves, _HEADINGS)[0], 6, 0)
        if self.query.is_book_alone:
            canvas.text("The book’s moves", head.midleft, CAPTION, muted)
            value = f"Discs for {self.editor.position.turn}"
            canvas.text(value, head.move(-6, 0).midright, CAPTION, muted, "midright")
            self.move_rows.draw(canvas, self.app.mouse, self._draw_book_move)
        if self.query.found.games:  # they stopped here
            self.game_rows.draw(canvas, self.app.mouse, self._draw_game)
            return
        room = places.games if self.query.is_book_alone else places.moves.union(places.games)
        write(canvas, inset(room, 6), [Paragraph(self.query.why_none, BODY.sized(14), muted)])

    def _draw_book_move(self, canvas: Canvas, rect: FRect, row: int) -> None:
        position, move = self.editor.position, self.query.moves[row].move
        name, *cells, value = _cells(rect)
        self._draw_name(canvas, name, move)
        opening, room = opening_name([position.play(move)]), value.x - cells[0].x
        canvas.text(opening, cells[0].midleft, SMALL, canvas.theme.muted, width=room)
        score = with_minus(value_text(book_moves(position)[move]))
        canvas.text(score, value.midright, SMALL_BOLD, anchor="midright")

    def _draw_name(self, canvas: Canvas, cell: FRect, move: Move) -> None:
        label = canvas.text(self.editor.position.move_name(move), cell.midleft, BOLD)
        if move in self._yours:
            canvas.icon("book", (label.right + 10, cell.centery), canvas.theme.accent, 12)

    def _draw_games(self, canvas: Canvas, places: _ExplorerPlaces) -> None:
        theme = canvas.theme
        headings = _cells(cut_top(places.moves, _HEADINGS)[0])
        words = *_COLUMNS, f"For {self.editor.position.turn}"  # over the engine's values
        for index, (cell, heading) in enumerate(zip(headings, words, strict=True)):
            anchor = "midright" if index else "midleft"
            canvas.text(heading, getattr(cell, anchor), CAPTION, theme.muted, anchor)
        shown = len(self.query.games)
        listed = "The games" if shown == self.query.found.games else f"The newest {shown}"
        at = inset(cut_top(places.games, _HEADINGS)[0], 6, 0).midleft
        canvas.text(listed, at, CAPTION, theme.muted)
        self.move_rows.draw(canvas, self.app.mouse, self._draw_move)
        self.game_rows.draw(canvas, self.app.mouse, self._draw_game)

    def _draw_move(self, canvas: Canvas, rect: FRect, row: int) -> None:
        theme, count = canvas.theme, self.query.moves[row]
        name, *cells, value = _cells(rect)
        self._draw_name(canvas, name, count.move)
        results = (count.wins, count.draws, count.losses)[:: self.editor.position.turn]
        for cell, number in zip(cells, (count.games, *results), strict=True):
            style = SMALL_BOLD if cell is cells[0] else SMALL
            canvas.text(f"{number:,}", cell.move(0, -2).midright, style, anchor="midright")
        if any(results):
            bar = FRect(cells[1].x + 12, rect.bottom - 6, cells[-1].right - cells[1].x - 12, 3)
            inks = BLACK_DISC, theme.muted, WHITE_DISC
            canvas.fill(bar.inflate(2, 2), theme.muted)
            for part, ink in zip(columns(bar, *results, gap=0), inks, strict=True):
                canvas.fill(part, ink)
        score = with_minus(self._engine.move_scores.get(count.move, "…"))
        canvas.text(score, value.move(0, -2).midright, SMALL, theme.muted, "midright")

    def _draw_game(self, canvas: Canvas, rect: FRect, row: int) -> None:
        muted, game = canvas.theme.muted, self.query.games[row]
        year, rest = cut_left(inset(rect, 6, 0), 34)
        result, names = cut_right(rest, 50, 0)
        canvas.text(str(game.year or "–"), year.midleft, SMALL, muted)
        for cell, name in zip(columns(names, 1, 1), (game.black, game.white), strict=True):
            canvas.text(name or "–", cell.midleft, SMALL, width=cell.w)
        score = game.result.replace("1/2", "½") or "–"
        canvas.text(score, result.move(-6, 0).midright, SMALL, muted, "midright")

    def _places(self, rect: FRect) -> _ExplorerPlaces:
        filters, panel = cut_top(rect, _FIELD, 6) if self.query.has_games else (FRect(), rect)
        summary, lists = cut_top(inset(panel, GAP, 6), 26, 2)
        if is_wide(rect):
            moves, games = columns(lists, 1.1, 1)
        else:
            rows = min(len(self.query.moves), (0.6 * lists.h - _HEADINGS) // _ROW + 0.5)
            moves, games = cut_top(lists, _HEADINGS + rows * _ROW)
        return _ExplorerPlaces(filters, panel, summary, moves, games)

    def _look_up(self) -> None:
        position = self.editor.position
        self._yours = self._repertoire.lines.moves(self._your_side, position)
        self._is_kept = self._repertoire.has_line(self._your_side)
        self._to_drill = self._repertoire.most_due()
        self.query = ExplorerQuery(self.session, position)
        self.query.run(with_report=self._reporting)
        self._reporting, self.report.rows = self.query.report is not None, self.query.report or ()

    def _switch_report(self) -> None:
        self._reporting, self._asked = not self._reporting, ()
        self.player.stop()

    @property
    def _your_side(self) -> Color:
        """Across from the player in the filter, or else as played, or else the last to move."""
        wanted, node = self.session.filter, self.editor.game.node
        if wanted.player.strip() and wanted.color:
            return wanted.color.other
        if node.move == PASS and node.parent:
            node = node.parent
        return self.editor.you or node.position.turn.other

    def _tell_results(self) -> None:
        for text, title in self.session.take_notices():
            if title:
                ask(self.app, title, sentence(text))
            else:
                self.app.notify(text)

    def _choose_files(self, folder: bool = False) -> None:
        title = f"Add a {'folder' if folder else 'file'} of games"
        self.app.choose_file(title, self._add, folder=folder)

    def _add(self, path: Path) -> None:
        self.session.add([path], self.app.settings.encoding)

    def _choose_source(self) -> None:
        def confirm(source: Path) -> None:
            text = f"The games of {source} leave the archive. Nothing is deleted there."
            remove = partial(self.session.remove, source)
            ask(self.app, f"Remove {source.name}?", text, {"Remove": remove})

        items = [
            Item(each.name, partial(confirm, each)) for each in self.query.sources[:_MOST_NAMES]
        ]
        owner = FRect(self.move_rows.rect.topleft, (0, 0))
        caption = f"The latest {len(items)}; for others, explore --remove"
        self.app.push(
            Menu(self.app, {caption * (len(self.query.sources) > len(items)): items}, owner)
        )

    def _stop(self) -> None:
        self.session.stop()
        self.app.notify("Stopped. What was added is kept: add the files again to go on.")

    def _pick_name(self, owner: FRect) -> None:
        names = self.query.found.players[:_MOST_NAMES]
        caption = (
            "" if names == self.query.found.players else "Type more of the name for the others"
        )
        items = [Item(name, partial(self._set_player, name)) for name in names]
        self.app.push(Menu(self.app, {caption: items}, owner))

    def _set_player(self, text: str) -> None:
        self.session.filter = replace(self.session.filter, player=text)

    def _set_side(self, color: Color | None) -> None:
        self.session.filter = replace(self.session.filter, color=color)

    def _set_years(self, text: str) -> None:
        self.session.years_text, years = text, None
        with suppress(NotationError):
            years = parse_years(text)
        self.session.filter = replace(self.session.filter, years=years)

    @property
    def _years_error(self) -> str:
        unread = self.session.years_text.strip() and not self.session.filter.years
        return "Write years as 2001, 1990-2001 or 2020-" if unread else ""


def _cells(row: FRect) -> list[FRect]:
    return columns(FRect(row.x + 6, row.y, row.w - 18, row.h), *_SHARES, gap=0)


def _share(games: int, total: int) -> str:
    if games == total:
        return "all"
    share = f"{min(games / total, 0.99):.0%}" if 100 * games >= total else "<1%"
    return share.center(4) if len(share) < 3 else share  # a shorter text would be set larger
