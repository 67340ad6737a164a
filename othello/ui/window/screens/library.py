"""A list of games that scrolls and filters: a file's, or the user's own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from othello.app.controller import Controller
from othello.app.library import Entry, Filter, Library, file_entries, saved_entries
from othello.formats import Record, RecordError
from othello.model import Game, Position
from othello.ui.window import navigation
from othello.ui.window.canvas import Canvas
from othello.ui.window.layout import Point, centred, columns, cut_bottom, cut_right, cut_top, inset
from othello.ui.window.screen import Screen
from othello.ui.window.scrolling import Scroller
from othello.ui.window.theme import BODY, CAPTION, CONTROL, GAP, SMALL, mix
from othello.ui.window.widgets import Button, TextField, Widget

if TYPE_CHECKING:
    from othello.ui.window.app import App

FIRST_READ, READ_EACH_FRAME = 0.15, 0.05  # seconds
_COLUMNS = {"#": 0.55, "BLACK": 2, "WHITE": 2, "RESULT": 1, "EVENT": 2.3, "DATE": 1.1}
_FILTERS = {"player": "Filter by player (Tab)", "event": "Event", "year": "Year"}


def open_records(app: App, records: Iterator[Record], title: str) -> None:
    """One game opens at once, and several as a list. Whatever was open stays open beneath."""
    library = Library(file_entries(records))
    library.load(FIRST_READ)
    if library.error and not library.entries:
        navigation.tell(app, "Nothing was opened", navigation.sentence(library.error))
    elif len(library.entries) == 1 and not (library.loading or library.error):
        _open_entry(app, library.entries[0])
    else:
        app.push(LibraryScreen(app, library, title))


def _open_entry(app: App, entry: Entry) -> None:
    if isinstance(entry.source, Path):
        saved = app.services.saves.load(entry.source)
        app.push(navigation.game_screen(app, Controller.resume(app.services, saved, app.now)))
        return
    try:
        navigation.study(app, entry.source.game())
    except RecordError as error:
        answers: dict[str, Callable[[], object]] = {}
        if error.suggestion:
            answers["Open corrected"] = partial(navigation.study, app, error.suggestion.game)
        if error.game:
            answers["Open up to there"] = partial(navigation.study, app, error.game)
        navigation.ask(app, "This game has a fault", navigation.sentence(error), answers)
    else:
        if entry.source.note:
            app.notify(navigation.sentence(entry.source.note), warning=True)


class LibraryScreen(Screen):
    key_group = "Menu"

    def __init__(self, app: App, library: Library | None = None, title: str = "Your games") -> None:
        """Without a `library` it lists the user's saved games."""
        super().__init__(app)
        self.title = title
        self.library = library or Library(iter(()))
        self._own_games = library is None
        self._filter = Filter()
        self._scroller = Scroller(30)
        self._selected = 0
        self._on_bar = False

    def _layout(self) -> tuple[FRect, FRect, FRect]:
        filters, rest = cut_top(centred(self.body, 1120, self.body.h), CONTROL)
        footer, table = cut_bottom(rest, CONTROL)
        return filters, table, footer

    def row_rect(self, row: int) -> FRect:
        return self._scroller.row_rect(row)

    def enter(self) -> None:
        if self._own_games:
            self.library = Library(saved_entries(self.app.services.saves))
            self.library.narrow(self._filter)

    def update(self) -> bool:
        library, loading = self.library, self.library.loading
        if loading:
            library.load(READ_EACH_FRAME)
            if library.error:
                self.app.notify(navigation.sentence(library.error), warning=True)
        rows = cut_top(inset(self._layout()[1], GAP, 4), 30, 0)[1]
        self._scroller.place(rows, len(library.matches))
        return loading

    def widgets(self) -> list[Widget]:
        filters, _, footer = self._layout()
        app = self.app
        fields: list[Widget] = [
            TextField(
                cell,
                getattr(self._filter, key),
                partial(self._narrow, key),
                name=key,
                placeholder=hint,
                on_submit=self._open_selected,
            )
            for cell, (key, hint) in zip(columns(filters, 3, 3, 1), _FILTERS.items(), strict=True)
        ]
        buttons = columns(cut_right(footer, 520)[0], 1, 1, 1.25)
        return [
            *fields,
            Button(buttons[0], "Open a file", partial(navigation.choose_file, app), action="open"),
            Button(buttons[1], "Paste a game", app.paste, action="paste"),
            Button(
                buttons[2],
                "Set up a position",
                partial(navigation.open_editor, app, Game(Position.start())),
                action="edit",
            ),
        ]

    def key(self, name: str) -> bool:
        page, everything = self._scroller.page, len(self.library.matches)
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -page,
            "pagedown": page,
            "home": -everything,
            "end": everything,
        }
        if name in steps:
            self._selected = max(0, min(self._selected + steps[name], everything - 1))
            self._scroller.reveal(self._selected)
        elif name == "enter":
            self._open_selected()
        return name in steps or name == "enter"

    def press(self, point: Point, button: int) -> None:
        self._on_bar = self._scroller.on_bar(point)
        if self._on_bar:
            self._scroller.drag_bar(point)
        elif (row := self._scroller.row_at(point)) is not None:
            self._selected = row
            self._open_selected()

    def drag(self, point: Point, moved: Point) -> None:
        if self._on_bar:
            self._scroller.drag_bar(point)

    def wheel(self, point: Point, amount: float) -> None:
        self._scroller.scroll(-3 * amount)

    def draw(self, canvas: Canvas) -> None:
        _, table, footer = self._layout()
        theme, matches, scroller = canvas.theme, self.library.matches, self._scroller
        canvas.panel(table)
        for cell, heading in zip(_cells(scroller.rect), _COLUMNS, strict=True):
            canvas.text(heading, (cell.x, scroller.rect.y - 14), CAPTION, theme.muted)
        hovered = scroller.row_at(self.app.mouse) if self.app.mouse else None
        with canvas.clip(scroller.rect):
            for row, rect in scroller.visible():
                if row in (self._selected, hovered):
                    tint = mix(theme.panel, theme.accent, 0.14)
                    canvas.fill(rect, tint if row == self._selected else theme.control, 5)
                if row < len(matches):
                    _draw_entry(canvas, rect, matches[row])
        scroller.draw_bar(canvas)
        if not (matches or self.library.loading):
            empty = (
                "No game matches."
                if self.library.entries
                else "The games that you play are kept here."
            )
            canvas.text(empty, table.center, BODY, theme.muted, "center")
        canvas.text(self._count(), footer.move(4, 0).midleft, SMALL, theme.muted)

    def _count(self) -> str:
        shown, total = len(self.library.matches), len(self.library.entries)
        text = f"{total:,} game{'s' * (total != 1)}" + "…" * self.library.loading
        return text if shown == total else f"{shown:,} of {text}"

    def _narrow(self, key: str, text: str) -> None:
        self._filter = replace(self._filter, **{key: text})
        self.library.narrow(self._filter)
        self._selected = 0
        self._scroller.reveal(0)

    def _open_selected(self) -> None:
        if self._selected < len(self.library.matches):
            _open_entry(self.app, self.library.matches[self._selected])


def _cells(row: FRect) -> list[FRect]:
    return columns(inset(row, 10, 0), *_COLUMNS.values(), gap=10)


def _draw_entry(canvas: Canvas, rect: FRect, entry: Entry) -> None:
    muted, plain = canvas.theme.muted, canvas.theme.text
    texts = (
        str(entry.number),
        entry.black,
        entry.white,
        entry.result,
        entry.event,
        entry.date[:10],
    )
    for cell, text, ink in zip(
        _cells(rect), texts, (muted, plain, plain, plain, muted, muted), strict=True
    ):
        canvas.text(text or "–", cell.midleft, SMALL, ink if text else muted, width=cell.w + 6)
