"""The text field: a caret, a selection, the clipboard, several lines and input methods."""

import re
import time
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Protocol

import pygame
from pygame import FRect

from othello.ui.window.kit.canvas import LONGEST_LINE, Canvas
from othello.ui.window.kit.layout import Point, inset
from othello.ui.window.kit.theme import BODY, DARK, GAP, RADIUS, mix
from othello.ui.window.kit.widgets import Look, Widget

DOUBLE_CLICK_SECONDS = 0.4
MOST_UNDOS = 200
_WORD = re.compile(r"\w+")


class Desktop(Protocol):
    """What a field needs of the system's window."""

    @property
    def surface(self) -> pygame.Surface: ...

    @property
    def scale(self) -> float: ...

    def clipboard(self) -> str: ...

    def copy(self, text: str) -> None: ...

    def place_input_method(self, caret: FRect) -> None: ...


@dataclass
class EditState:
    """What a field keeps from frame to frame, but its text. Places are indices into the text."""

    display: Desktop
    caret: int
    anchor: int  # the selection's other end
    scroll: int = 0  # the first character in view or, with several lines, the first row
    composing: str = ""  # what an input method has not yet settled
    undos: list[tuple[str, int]] = field(default_factory=list)  # texts, each with its caret
    pressed_at: float = 0.0


@dataclass
class TextField(Widget):
    """Text to edit. The screen owns the text, and is given each new version of it."""

    text: str
    on_change: Callable[[str], object]
    _: KW_ONLY
    placeholder: str = ""
    selected: bool = False  # all of it at first, so that typing replaces it
    multiline: bool = False  # it wraps, Enter begins a line, and Ctrl+Enter submits
    longest: int = 1000  # characters
    on_submit: Callable[[], object] | None = None
    on_escape: Callable[[], object] | None = None  # without it, Escape is the screen's
    on_full: Callable[[int], object] = field(init=False, repr=False, compare=False)
    state: EditState = field(init=False, repr=False, compare=False)

    def resume(self, states: dict[str, EditState], display: Desktop, *, focused: bool) -> None:
        """Take up the state that this field had in earlier frames."""
        end = len(self.text)
        fresh = EditState(display, end, 0 if self.selected else end)
        state = self.state = states.setdefault(self.identity, fresh)
        state.caret, state.anchor = min(state.caret, end), min(state.anchor, end)
        self._scroll_to_caret()
        if focused:
            display.place_input_method(self._caret_rect)
        else:
            state.composing = ""

    @property
    def selection(self) -> slice:
        return slice(*sorted((self.state.caret, self.state.anchor)))

    def trigger(self) -> None:
        if self.on_submit:
            self.on_submit()

    def type(self, text: str) -> None:
        """Put typed or pasted text in place of the selection."""
        lines = text[: 2 * self.longest].replace("\t", " ").splitlines()
        if self.multiline and text.endswith(("\n", "\r")):
            lines.append("")
        lines = ["".join(filter(_is_text, line)) for line in lines]
        room = self.longest - len(self.text) + len(self.text[self.selection])
        self.state.composing = ""
        new = ("\n" if self.multiline else " ").join(lines)
        if len(new) > room or len(text) > 2 * self.longest:
            self.on_full(self.longest)
        if new and room > 0:
            self._replace_selection(new[:room])

    def compose(self, text: str) -> None:
        """Show what an input method is putting together. It arrives by `type` when settled."""
        self.state.composing = text

    def press(self, point: Point) -> None:
        state, place, now = self.state, self._place_at(point), time.monotonic()
        if place == state.caret and now - state.pressed_at < DOUBLE_CLICK_SECONDS:
            for word in _WORD.finditer(self.text):
                if word.start() <= place <= word.end():
                    state.anchor, state.caret = word.span()
        else:
            self._move(place, selecting=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        state.pressed_at = now

    def drag(self, point: Point) -> None:
        self._move(self._place_at(point), selecting=True)

    def key(self, name: str) -> bool:
        if self.state.composing:
            return True  # the keys are the input method's
        plain = name.replace("shift+", "").replace("alt+", "ctrl+")
        commands: dict[str, Callable[[], object]] = {
            "ctrl+a": self._select_all,
            "ctrl+c": self._copy,
            "ctrl+x": self._cut,
            "ctrl+v": lambda: self.type(self.state.display.clipboard()),
            "ctrl+z": self._undo,
            "ctrl+enter": self.trigger,
        }
        if self.on_escape:
            commands["escape"] = self.on_escape
        if name in commands:
            commands[name]()
        elif plain == "enter" and self.multiline:
            self.type("\n")
        elif plain.endswith(("backspace", "delete")):
            if self.state.caret == self.state.anchor:
                move = plain.replace("backspace", "left").replace("delete", "right")
                self._move(self._place_after(move) or 0, selecting=True)
            self._replace_selection("")
        elif (place := self._place_after(plain)) is not None:
            selecting, chosen = "shift+" in name, self.selection
            if not selecting and chosen.start < chosen.stop and plain in ("left", "right"):
                place = chosen.start if plain == "left" else chosen.stop
            self._move(place, selecting=selecting)
        else:  # a letter is typing and no shortcut; so is Option with one, on a Mac
            letter = name.removeprefix("alt+").removeprefix("shift+")
            return letter == "space" or len(letter) == 1
        return True

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, chosen = canvas.theme, self.selection
        canvas.fill(self.rect, theme.control, RADIUS)
        with canvas.clip(self._inner.inflate(2, 0)):
            if not self.text and not self.state.composing:
                canvas.text(self.placeholder, self._point_of(0), BODY, theme.muted)
            for row in self._rows_in_view():
                x, y = self._point_of(row.start)
                first, last = max(chosen.start, row.start), min(chosen.stop, row.stop)
                if look.focused and first < last:
                    left, right = (self._width(row.start, end) for end in (first, last))
                    band = FRect(x + left, y - BODY.line / 2, right - left, BODY.line)
                    canvas.fill(band, mix(theme.control, theme.accent, 0.3))
                canvas.text(self.text[row.start : row.stop], (x, y), BODY)
            if look.focused:
                self._draw_caret(canvas)

    @property
    def _caret_rect(self) -> FRect:
        x, y = self._point_of(self.state.caret)
        return FRect(x, y - BODY.line / 2, 1.5, BODY.line)

    def _draw_caret(self, canvas: Canvas) -> None:
        caret, composing = self._caret_rect, self.state.composing
        if composing:
            box = FRect(caret.topleft, (canvas.measure(composing, BODY), caret.h))
            box.right = min(box.right, self._inner.right - 2)
            canvas.fill(box, canvas.theme.control)
            canvas.text(composing, box.midleft, BODY)
            canvas.line(box.bottomleft, box.bottomright, canvas.theme.text)
            caret.x = box.right
        canvas.fill(caret, canvas.theme.accent)

    # Changing the text

    def _replace_selection(self, new: str) -> None:
        chosen = self.selection
        text = self.text[: chosen.start] + new + self.text[chosen.stop :]
        if text != self.text:
            self.state.undos = [*self.state.undos[-MOST_UNDOS:], (self.text, chosen.stop)]
        self._change(text, chosen.start + len(new))

    def _change(self, text: str, caret: int) -> None:
        self.text = text
        self._move(caret)
        self.on_change(text)

    def _undo(self) -> None:
        if self.state.undos:
            self._change(*self.state.undos.pop())

    def _copy(self) -> None:
        if chosen := self.text[self.selection]:
            self.state.display.copy(chosen)

    def _cut(self) -> None:
        self._copy()
        self._replace_selection("")

    # Moving the caret

    def _move(self, place: int, *, selecting: bool = False) -> None:
        self.state.caret = place
        if not selecting:
            self.state.anchor = place
        self._scroll_to_caret()

    def _select_all(self) -> None:
        self.state.anchor = 0
        self._move(len(self.text), selecting=True)

    def _place_after(self, key: str) -> int | None:
        """Where a key takes the caret, if it is one that moves it."""
        caret, end = self.state.caret, len(self.text)
        if key in ("up", "down") and self.multiline:
            x, y = self._point_of(caret)
            return self._place_at((x, y + (BODY.line if key == "down" else -BODY.line)))
        rows, words = self._rows(), list(_WORD.finditer(self.text))
        row, stops = rows[_row_with(rows, caret)], self._stops(range(end))
        return {
            "left": max((stop for stop in stops if stop < caret), default=0),
            "right": min((stop for stop in stops if stop > caret), default=end),
            "ctrl+left": max((word.start() for word in words if word.start() < caret), default=0),
            "ctrl+right": min((word.end() for word in words if word.end() > caret), default=end),
            "home": row.start,
            "end": row.stop,
            "ctrl+home": 0,
            "ctrl+end": end,
        }.get(key)

    def _stops(self, row: range) -> list[int]:
        """The places where the caret may stand: never between a letter and its accent."""
        inside = (i for i in row[1:] if not unicodedata.category(self.text[i]).startswith("M"))
        return [row.start, *inside, row.stop]

    # Layout

    @property
    def _inner(self) -> FRect:
        return inset(self.rect, GAP + 4, GAP if self.multiline else (self.rect.h - BODY.line) / 2)

    @property
    def _ruler(self) -> Canvas:
        return Canvas(self.state.display.surface, self.state.display.scale, DARK)

    @property
    def _room_for_rows(self) -> int:
        return max(1, int(self._inner.h // BODY.line))

    def _width(self, start: int, stop: int) -> float:
        return self._ruler.measure(self.text[start:stop], BODY)

    def _rows(self) -> list[range]:
        """The places of the characters in each row, without the spaces at which rows break."""
        if not self.multiline:
            return [range(len(self.text))]
        rows, offset = [], 0
        for paragraph in self.text.split("\n"):
            end = offset
            for line in self._ruler.wrap(paragraph, self._inner.w - 2, BODY):
                start = self.text.index(line, end) if line or end == offset else end + 1
                rows.append(range(start, end := start + len(line)))
            offset += len(paragraph) + 1
        return rows

    def _rows_in_view(self) -> list[range]:
        first = self.state.scroll
        if self.multiline:
            return self._rows()[first : first + self._room_for_rows]
        return [range(first, min(len(self.text), first + LONGEST_LINE))]

    def _point_of(self, place: int) -> Point:
        """The middle of a caret at `place`."""
        inner, scroll = self._inner, self.state.scroll
        if not self.multiline:
            return inner.x + self._width(scroll, place), inner.centery
        number = _row_with(rows := self._rows(), place)
        x = min(self._width(rows[number].start, place), inner.w - 2)
        return inner.x + x, inner.y + (number - scroll + 0.5) * BODY.line

    def _place_at(self, point: Point) -> int:
        x, scroll = point[0] - self._inner.x, self.state.scroll
        if self.multiline:
            rows, number = self._rows(), scroll + int((point[1] - self._inner.y) // BODY.line)
            if not 0 <= number < len(rows):
                return 0 if number < 0 else len(self.text)
            row = rows[number]
        elif x < 0:
            return max(0, scroll - 1)  # dragging past the edge scrolls
        else:
            row = self._rows_in_view()[0]
        return min(self._stops(row), key=lambda stop: abs(self._width(row.start, stop) - x))

    def _scroll_to_caret(self) -> None:
        state, room = self.state, self._inner.w - 2
        if self.multiline:
            rows, shown = self._rows(), self._room_for_rows
            number = _row_with(rows, state.caret)
            state.scroll = max(0, number - shown + 1, min(state.scroll, number, len(rows) - shown))
            return
        state.scroll = max(min(state.scroll, state.caret), state.caret - LONGEST_LINE)
        while state.scroll and self._width(state.scroll - 1, len(self.text)) < room:
            state.scroll -= 1
        while state.scroll < state.caret and self._width(state.scroll, state.caret) > room:
            state.scroll += 1


def _row_with(rows: list[range], place: int) -> int:
    return bisect_right(rows, place, key=lambda row: row.start) - 1


def _is_text(character: str) -> bool:
    """False for control characters, and for halves of a character, which no file can hold."""
    return unicodedata.category(character) not in ("Cc", "Cs")
