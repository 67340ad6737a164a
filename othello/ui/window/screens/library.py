"""The lists that scroll and filter: a file's games or positions, and the user's own games."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import ClassVar

from pygame import FRect

from othello.app.library import Filter, Library, saved_entries
from othello.app.messages import sentence
from othello.app.series import Series
from othello.formats.game_record import Record
from othello.formats.wording import counted
from othello.model import Color, Game, OthelloError, Position
from othello.study.position_drill import DrillPosition, PositionDrill, ending_of
from othello.ui.window.destinations import ToAnalysis, ToDrill, ToEditor, ToSeries
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import centred, columns, cut_left, cut_right, inset
from othello.ui.window.kit.menu import MORE, Groups, Item, more_button, shortcuts_of
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import BODY, BOLD, CONTROL, GAP, SMALL
from othello.ui.window.kit.widgets import Button, Widget, icon_button
from othello.ui.window.opening import open_entry, review_entry
from othello.ui.window.screen import Context
from othello.ui.window.table_screen import Cell, GameListScreen
from othello.ui.window.views.board import draw_board

READ_EACH_FRAME = 0.05  # seconds
_BUTTON, _NARROW = 130, 760  # widths: the latter is of a list whose rows each have a board
_COLUMNS = {"#": 0.55, "Black": 2, "White": 2, "Result": 1, "Event": 2.3, "Date": 1.1}
_FILTERS = {"player": "Find a player", "event": "Event", "year": "Years"}


class LibraryScreen(GameListScreen):
    """The games of a file, as a table."""

    _filters: ClassVar = {"player": 3, "event": 3, "year": 1}  # with their shares of the width

    def __init__(
        self, app: Context, library: Library, title: str, file: Path | None = None
    ) -> None:
        super().__init__(app)
        self._file, self.headings = file, _COLUMNS
        self.title = title
        self.library = library
        self._filter = Filter()

    @property
    def count(self) -> int:
        return len(self.library.matches)

    def cells(self, row: int) -> list[Cell]:
        entry, theme = self.library.matches[row], self.app.theme
        return [
            (str(entry.number), theme.muted),
            *((text, theme.text) for text in (entry.black, entry.white, entry.result)),
            *((text, theme.muted) for text in (entry.event, entry.date[:10])),
        ]

    def open_row(self, row: int) -> None:
        open_entry(self.app, self.library.matches[row])

    def update(self) -> bool:
        library, loading = self.library, self.library.loading
        if loading:
            library.load(READ_EACH_FRAME)
            if library.error:
                self.app.notify(sentence(library.error), warning=True)
        super().update()
        return loading

    def widgets(self) -> list[Widget]:
        filters, _, footer = self.parts
        more, rest = cut_right(footer, MORE)
        review, rest = cut_right(rest, _BUTTON)
        cells = columns(filters, *self._filters.values())
        label = "Review all" if self.count == len(self.library.entries) else "Review these"
        ready, tip = (
            self.count > 0 and not self.library.loading,
            "Grade every game in the list, and add them up",
        )
        review_all = Item(label, self._review_all, "review", tip=tip)
        why_not = "The list is still being read." if self.library.loading else "The list is empty."
        widgets: list[Widget] = [
            *map(self._filter_field, cells, self._filters),
            review_all.only_if(ready, why_not).button(review),
            more_button(self.app, more, self._menu),
        ]
        if self._file:
            explore = partial(self._explore, self._file)
            tip = "See what its games play, move by move"
            place = cut_right(rest, 150)[0]
            widgets.append(Button(place, "Add to explorer", explore, kind="primary", tip=tip))
        return widgets

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return shortcuts_of(self._menu())

    def _filter_field(self, rect: FRect, key: str) -> TextField:
        text, narrow, submit = (
            getattr(self._filter, key),
            partial(self._narrow, key),
            self.open_selected,
        )
        return TextField(rect, text, narrow, name=key, placeholder=_FILTERS[key], on_submit=submit)

    def _menu(self) -> Groups:
        app = self.app
        return {
            "": [
                Item("Open…", app.choose_file, "open"),
                Item("Paste a game", app.paste, "paste"),
                Item("Set up a position", partial(app.go, ToEditor(Position.start())), "edit"),
            ],
            **self._drills(),
        }

    def _explore(self, file: Path) -> None:
        self.app.services.archive.add([file], self.app.settings.encoding)
        self.app.go(ToAnalysis(Game(), "explorer", scratch=True))

    def _drills(self) -> Groups:
        return {"These games": [Item("Drill the endings", self._drill, enabled=self.count > 0)]}

    def _drill(self) -> None:
        """From the user's side of their own games, or that of the one player listed."""
        services, player = self.app.services, self.library.player
        rows = self.library.games(services.saves)

        def ending(index: int) -> DrillPosition | None:
            row = rows[index]
            side = {row.black: Color.BLACK, row.white: Color.WHITE}[player] if player else None
            preview = row.preview(services.saves)
            return ending_of(row.game(services.saves), (preview and preview.you) or side)

        self.app.go(ToDrill(PositionDrill(services, len(rows), ending), "Endings"))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        _, table, footer = self.parts
        if not (self.count or self.library.loading):
            empty = "The games that you play are kept here. Others open from a file."
            text = "No game matches." if self.library.entries else empty
            canvas.text(text, table.center, BODY, canvas.theme.muted, "center")
        place = cut_right(footer, 400, 0)[1]
        canvas.text(self._summary(), place.midleft, SMALL, canvas.theme.muted, width=place.w)

    def _summary(self) -> str:
        total = len(self.library.entries)
        text = counted(total, "game") + "…" * self.library.loading
        return text if self.count == total else f"{self.count:,} of {text}"

    def _narrow(self, key: str, text: str) -> None:
        self._filter = replace(self._filter, **{key: text})
        self.library.narrow(self._filter)
        self.select(0)

    def _review_all(self) -> None:
        self.app.go(ToSeries(Series(self.app.services, self.library), self._series_name))

    @property
    def _series_name(self) -> str:
        return self.library.player or self.title


class PositionsScreen(LibraryScreen):
    """A set of positions, each with its board. The answers stay hidden, to be drilled."""

    head_height, row_height, widest = 0, 100, _NARROW

    def __init__(self, app: Context, library: Library, title: str, file: Path | None) -> None:
        super().__init__(app, library, title, file)
        self.headings = {}
        self._problem = cache(self._read)

    def widgets(self) -> list[Widget]:
        more, rest = cut_right(self.parts[2], MORE)
        first = self._selected + 1
        label = f"Solve from number {first}" if self._selected else "Solve them as puzzles"
        return [
            Button(cut_right(rest, 200)[0], label, self._drill, action="drill", kind="primary"),
            more_button(self.app, more, self._menu),
        ]

    def draw_row(self, canvas: Canvas, rect: FRect, row: int) -> None:
        picture, words = cut_left(inset(rect, 8, 6), rect.h - 12, 16)
        try:
            position = self._problem(row).position
        except OthelloError as error:
            canvas.text(sentence(error), words.midleft, SMALL, canvas.theme.danger, width=words.w)
            return
        canvas.keep(picture, position, lambda own, place: draw_board(own, place, position))
        task = "The game is over" if position.is_over else f"{position.turn} to play"
        canvas.text(f"{row + 1}. {task}", words.move(0, -11).midleft, BOLD.sized(16))
        moves = counted(len(position.legal_moves()), "move", "no")
        about = f"{counted(position.empties, 'empty square', 'no')} · {moves}"
        canvas.text(about, words.move(0, 12).midleft, SMALL, canvas.theme.muted)

    def _summary(self) -> str:
        return counted(self.count, "position") + "…" * self.library.loading

    def _read(self, row: int) -> DrillPosition:
        source = self.library.matches[row].source
        assert isinstance(source, Record)
        return DrillPosition.of(source)

    def _drills(self) -> Groups:
        return {}

    def _drill(self) -> None:
        drill = PositionDrill(self.app.services, self.count, self._read, first=self._selected)
        self.app.go(ToDrill(drill, self.title))


class HistoryScreen(LibraryScreen):
    """The user's own games, each with its last position."""

    row_height, widest = 84, _NARROW
    _filters: ClassVar = {"player": 4, "year": 1}

    def __init__(self, app: Context) -> None:
        super().__init__(app, Library(iter(())), "Your games")
        self.headings = {}

    @property
    def _series_name(self) -> str:
        return self.title

    def enter(self) -> None:
        self.library.reload(saved_entries(self.app.services.saves))

    def widgets(self) -> list[Widget]:
        widgets = super().widgets()
        if not (self.library.entries or self.library.loading):
            place = centred(self.parts[1], 160, CONTROL).move(0, CONTROL + GAP)
            widgets.append(Button(place, "Open a file…", self.app.choose_file, kind="primary"))
        if self.library.can_undo_delete:
            place = cut_right(cut_right(self.parts[2], MORE + GAP + _BUTTON)[1], 140)[0]
            widgets.append(Button(place, "Undo delete", self._undo, action="undo", icon="undo"))
        pointed = self.scroller.row_at(self.app.mouse)
        row = self._selected if pointed is None else pointed
        place = centred(cut_right(self.scroller.row_rect(row), 148)[0], 124, CONTROL)
        review, delete = columns(place, 2.4, 1)
        if row < self.count and self.scroller.rect.contains(delete):
            entry = self.library.matches[row]
            remove = partial(self._delete, row)
            widgets += [
                Button(review, "Review", partial(review_entry, self.app, entry), name="review one"),
                icon_button(delete, "delete", "Delete this game", remove, "delete_game"),
            ]
        return widgets

    def draw_row(self, canvas: Canvas, rect: FRect, row: int) -> None:
        entry, theme = self.library.matches[row], canvas.theme
        picture, words = cut_left(inset(rect, 8, 6), rect.h - 12, 16)
        words = cut_right(words, 140)[1]
        upper, lower = words.move(0, -11), words.move(0, 12)
        if (preview := entry.preview(self.app.services.saves)) is None:
            canvas.text("This file cannot be read", upper.midleft, BOLD, theme.danger)
            canvas.text(entry.event, lower.midleft, SMALL, theme.muted, width=words.w)
            return
        position, outcome = preview.position, preview.outcome
        canvas.keep(picture, position, lambda own, place: draw_board(own, place, position))
        won = outcome is not None and preview.you is not None and outcome.winner is preview.you
        ink = theme.accent if won else None
        canvas.text(preview.result, upper.midleft, BOLD.sized(16), ink, width=words.w)
        who = f"Against {preview.opponent}, as {preview.you}" if preview.you else preview.opponent
        games = counted(len(entry.match), "game") if entry.match else ""
        size = f"{position.size}×{position.size}"
        line = " · ".join(filter(None, (size, who, games, entry.date[:10])))
        canvas.text(line, lower.midleft, SMALL, theme.muted, width=words.w)

    def _delete(self, row: int) -> None:
        self.library.delete(self.library.matches[row], self.app.services.saves)
        self.select(row)

    def _undo(self) -> None:
        if (entry := self.library.undo_delete()) in self.library.matches:
            self.select(self.library.matches.index(entry))
