"""The dialog for a game's names, event, place and date."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from othello.model.game import GameInfo
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.dialogs import Question
from othello.ui.window.kit.layer import Host
from othello.ui.window.kit.layout import cut_left, rows
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import CONTROL, GAP, SMALL
from othello.ui.window.kit.widgets import Widget

_FIELDS = {"black": "Black", "white": "White", "event": "Event", "site": "Place", "date": "Date"}
_LABEL = 48  # the width of a field's name


class DetailsDialog(Question):
    def __init__(self, app: Host, info: GameInfo, apply: Callable[[GameInfo], object]) -> None:
        height = len(_FIELDS) * (CONTROL + GAP) - GAP
        super().__init__(app, "About this game", "", {"Done": self._accept}, form_height=height)
        self._info, self._apply = info, apply
        self._typed: dict[str, Any] = {name: getattr(info, name) for name in _FIELDS}

    def enter(self) -> None:
        self.app.focus("black")

    def widgets(self) -> list[Widget]:
        accept, cancel = super().widgets()
        fields = [
            TextField(
                cut_left(place, _LABEL)[1],
                self._typed[name],
                partial(self._typed.__setitem__, name),
                name=name,
                placeholder="Year.month.day" if name == "date" else "",
                longest=200,
                on_submit=accept.trigger,
            )
            for name, place in zip(_FIELDS, self._rows(), strict=True)
        ]
        return [*fields, accept, cancel]

    def press(self, point: tuple[float, float], button: int) -> None:
        """A stray click keeps what has been typed."""
        if not self.card.collidepoint(point):
            self.close_and(self._accept)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for label, place in zip(_FIELDS.values(), self._rows(), strict=True):
            canvas.text(label, place.midleft, SMALL, canvas.theme.muted)

    def _rows(self) -> list[FRect]:
        return rows(self.form, *[1] * len(_FIELDS))

    def _accept(self) -> None:
        typed: dict[str, Any] = {name: text.strip() for name, text in self._typed.items()}
        self._apply(replace(self._info, **typed))
