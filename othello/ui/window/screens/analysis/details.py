"""The dialog for a game's names, event, place and date."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from othello.model.game import GameInfo
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.dialogs import MARGIN, Floating
from othello.ui.window.kit.layer import Host
from othello.ui.window.kit.layout import columns, cut_left, inset, rows
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import CONTROL, GAP, HEADING, SMALL
from othello.ui.window.kit.widgets import Button, Widget

_FIELDS = {"black": "Black", "white": "White", "event": "Event", "site": "Place", "date": "Date"}
_ROWS, _LABEL = len(_FIELDS) + 2, 48


class DetailsDialog(Floating):
    def __init__(self, app: Host, info: GameInfo, apply: Callable[[GameInfo], object]) -> None:
        super().__init__(app)
        self._info, self._apply = info, apply
        self._typed: dict[str, Any] = {name: getattr(info, name) for name in _FIELDS}

    @property
    def card(self) -> FRect:
        return self.place(self.width_for(420), 2 * MARGIN + _ROWS * (CONTROL + GAP) - GAP)

    def enter(self) -> None:
        self.app.focus("black")

    def widgets(self) -> list[Widget]:
        _, *places, buttons = self._rows()
        fields = [
            TextField(
                cut_left(place, _LABEL)[1],
                self._typed[name],
                partial(self._typed.__setitem__, name),
                name=name,
                placeholder="Year.month.day" if name == "date" else "",
                longest=200,
                on_submit=self._accept,
            )
            for name, place in zip(_FIELDS, places, strict=True)
        ]
        accept, cancel = columns(cut_left(buttons, _LABEL)[1], 1, 1)
        return [
            *fields,
            Button(accept, "Done", self._accept, kind="primary", fixed_key="enter"),
            Button(cancel, "Cancel", self.back, action="back"),
        ]

    def press(self, point: tuple[float, float], button: int) -> None:
        """A stray click keeps what has been typed."""
        if not self.card.collidepoint(point):
            self._accept()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        title, *places, _ = self._rows()
        canvas.text("About this game", title.midleft, HEADING)
        for label, place in zip(_FIELDS.values(), places, strict=True):
            canvas.text(label, place.midleft, SMALL, canvas.theme.muted)

    def _rows(self) -> list[FRect]:
        return rows(inset(self.card, MARGIN), *[1] * _ROWS)

    def _accept(self) -> None:
        typed: dict[str, Any] = {name: text.strip() for name, text in self._typed.items()}
        self.close_and(partial(self._apply, replace(self._info, **typed)))
