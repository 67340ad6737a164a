"""Controls. A screen lists them afresh from its state; the loop draws them and gives them input."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from pygame import FRect

from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, columns, inset
from othello.ui.window.kit.theme import (
    BODY,
    BOLD,
    CAPTION,
    CONTROL,
    GAP,
    HEADING,
    RADIUS,
    SMALL,
    SMALL_BOLD,
    Ink,
    faded,
    mix,
)

T = TypeVar("T")
ButtonKind: TypeAlias = Literal["normal", "primary", "quiet", "row"]
_STEPS = {"left": -1, "right": 1}


class Look(NamedTuple):
    """What the loop knows about a widget that its screen does not."""

    mouse: Point | None  # where the mouse is, if it is over the widget
    focused: bool
    key: str  # as shown, or empty


@dataclass
class Widget:
    rect: FRect
    _: KW_ONLY
    name: str = ""  # keeps the focus from frame to frame, and lets tests find the widget
    action: str = ""  # the key binding that triggers it
    fixed_key: str = ""  # a key that works without a binding, shown in place of the binding's
    enabled: bool = True
    tip: str = ""
    why_not: str = ""  # what its key says while it is not enabled

    @property
    def identity(self) -> str:
        return self.name or self.action or f"{type(self).__name__} {tuple(self.rect)}"

    def tip_with(self, key: str) -> str:
        """What to say when the mouse rests on it, given its key."""
        return f"{self.tip}  ({key})" if key and self.tip else self.tip

    def draw(self, canvas: Canvas, look: Look) -> None:
        raise NotImplementedError

    def trigger(self) -> None:
        """Its key was pressed, or Enter while it had the focus."""

    def press(self, point: Point) -> None:
        self.trigger()

    def drag(self, point: Point) -> None:
        """The mouse moved with the button that pressed this widget still down."""

    def key(self, name: str) -> bool:
        """A key while it has the focus. True if the key was used."""
        return False


def keycap_width(canvas: Canvas, key: str) -> float:
    return max(18, canvas.measure(key, CAPTION) + 10)


def draw_keycap(canvas: Canvas, key: str, midleft: Point, color: Ink) -> FRect:
    cap = FRect(midleft[0], midleft[1] - 9, keycap_width(canvas, key), 18)
    canvas.outline(cap, faded(color, 0.45), 4)
    canvas.text(key, cap.center, CAPTION, color, "center")
    return cap


@dataclass
class Button(Widget):
    """`on` makes it a switch. Only a menu's `row` shows its key: the others have it in a tip."""

    label: str
    on_press: Callable[[], object]
    _: KW_ONLY
    icon: str = ""
    detail: str = ""  # a second, smaller line
    kind: ButtonKind = "normal"
    on: bool = False

    @property
    def identity(self) -> str:
        return self.name or self.action or self.label or self.icon

    def tip_with(self, key: str) -> str:
        if self.kind == "row":
            return self.tip
        return f"{self.tip or self.label}  ({key})" if key else self.tip

    def trigger(self) -> None:
        self.on_press()

    def draw(self, canvas: Canvas, look: Look) -> None:
        looks = self.label, self.detail, self.icon, self.kind, self.on, self.enabled
        key = type(self).face, looks, look.mouse is None, look.key
        canvas.keep(self.rect, key, lambda own, rect: replace(self, rect=rect).face(own, look))

    def face(self, canvas: Canvas, look: Look) -> None:
        """Draws it, once for each way that it can look: a screen may have dozens of buttons."""
        color, quiet = self.draw_ground(canvas, look)
        rect, y = self.rect, self.rect.centery
        if self.kind == "row":
            words = inset(rect, 12, 0)
            if look.key:
                words.w -= canvas.text(look.key, words.midright, SMALL, quiet, "midright").w + GAP
            if self.on:
                canvas.icon("check", (words.right - 7, y), color, 14)
                words.w -= 20
            canvas.text(self.label, words.midleft, BODY.sized(14), color, width=words.w)
            return
        style = SMALL_BOLD if rect.h <= CONTROL + 2 else BOLD if rect.h < 60 else HEADING
        size = 16 if self.label else min(20, rect.h - 12)
        icon = size + 6 * bool(self.label) if self.icon else 0
        label = min(canvas.measure(self.label, style), rect.w - 10 - icon)
        x = rect.centerx - (icon + label) / 2
        if self.detail:
            y -= 9
            below = rect.centerx, y + style.line / 2 + 8
            canvas.text(self.detail, below, SMALL, quiet, "center", rect.w - 16)
        if self.icon:
            canvas.icon(self.icon, (x + size / 2, y), color, size)
        canvas.text(self.label, (x + icon, y), style, color, width=label)

    def draw_ground(self, canvas: Canvas, look: Look) -> tuple[Ink, Ink]:
        """Fills the button. Returns the colours for its label and for lesser text."""
        theme, hovered = canvas.theme, look.mouse is not None
        fill = None if self.kind in ("quiet", "row") else theme.control
        inks = theme.text, theme.muted
        if not self.enabled:
            fill, inks = fill and mix(fill, theme.panel, 0.55), (theme.disabled, theme.disabled)
        elif self.kind == "primary":
            fill, inks = mix(theme.accent, theme.text, 0.15 * hovered), (theme.on_accent,) * 2
        elif self.on:
            fill = mix(theme.panel, theme.accent, 0.16 if hovered else 0.1)
            inks = theme.accent, theme.muted
        elif hovered:
            fill = theme.control_hover
        if fill:
            canvas.fill(self.rect, fill, RADIUS)
        if self.on and self.kind == "normal":
            canvas.outline(self.rect, theme.accent, RADIUS)
        return inks


def icon_button(
    rect: FRect,
    icon: str,
    tip: str,
    call: Callable[[], object],
    action: str = "",
    enabled: bool = True,
    why_not: str = "",
) -> Button:
    button = Button(rect, "", call, action=action, tip=tip, icon=icon, kind="quiet")
    return replace(button, enabled=enabled, why_not=why_not)


@dataclass
class Tool(Button):
    """A quiet button for a row of tools, with its label under its icon."""

    def face(self, canvas: Canvas, look: Look) -> None:
        color, quiet = self.draw_ground(canvas, look)
        x, y = self.rect.center
        canvas.icon(self.icon, (x, y - 8), color, 20)
        ink = color if self.on or look.mouse else quiet
        canvas.text(self.label, (x, y + 13), CAPTION, ink, "center", self.rect.w)


@dataclass
class Tile(Button):
    """A large button that leads somewhere: an icon, a name, and a line on what is there."""

    _: KW_ONLY
    progress: float | None = None  # from 0 to 1, shown as a bar along its foot

    def draw(self, canvas: Canvas, look: Look) -> None:
        super().draw(canvas, look)
        if self.progress is not None:
            bar = FRect(self.rect.x + 12, self.rect.bottom - 8, self.rect.w - 24, 3)
            canvas.fill(bar, canvas.theme.border, 1.5)
            bar.w *= self.progress
            canvas.fill(bar, canvas.theme.accent, 1.5)

    def face(self, canvas: Canvas, look: Look) -> None:
        theme, rect = canvas.theme, self.rect
        canvas.fill(rect, theme.control if look.mouse else theme.panel, RADIUS + 2)
        canvas.outline(rect, theme.border if look.mouse else theme.control, RADIUS + 2)
        left = rect.x + 12
        if rect.w > 150:
            canvas.icon(self.icon, (rect.x + 28, rect.centery), theme.accent, 24)
            left = rect.x + 52
        room = rect.right - 6 - left
        canvas.text(self.label, (left, rect.centery - 10), BOLD, width=room)
        canvas.text(self.detail, (left, rect.centery + 10), SMALL, theme.muted, width=room)


@dataclass
class Chooser(Button):
    """A button that shows the present choice and opens a menu of the others."""

    def face(self, canvas: Canvas, look: Look) -> None:
        color, quiet = self.draw_ground(canvas, look)
        rect, y = self.rect, self.rect.centery
        canvas.icon("down", (rect.right - 14, y), quiet, 12)
        canvas.text(self.label, (rect.x + 10, y), SMALL_BOLD, color, width=rect.w - 32)


@dataclass
class Segmented(Widget, Generic[T]):
    """A choice among a few, all in view. `options` maps each value to its label."""

    options: dict[T, str]
    value: T
    on_change: Callable[[T], object]

    def cells(self) -> dict[T, FRect]:
        labels = self.options.values()
        roomy = self.rect.w / len(labels) > 8 * max(map(len, labels)) + 12
        shares = [1 if roomy else len(label) + 5 for label in labels]
        return dict(zip(self.options, columns(inset(self.rect, 3), *shares, gap=0), strict=True))

    def trigger(self) -> None:
        self.on_change(_neighbour(list(self.options), self.value, 1))

    def press(self, point: Point) -> None:
        nearest = min(self.cells().items(), key=lambda cell: _distance_across(cell[1], point))
        self.on_change(nearest[0])

    def key(self, name: str) -> bool:
        if name in _STEPS:
            self.on_change(_neighbour(list(self.options), self.value, _STEPS[name]))
        return name in _STEPS

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme = canvas.theme
        canvas.fill(self.rect, theme.control, RADIUS)
        for value, cell in self.cells().items():
            color = theme.muted if self.enabled else theme.disabled
            if value == self.value:
                canvas.fill(cell, theme.text if self.enabled else theme.disabled, RADIUS - 2)
                color = theme.panel
            elif self.enabled and look.mouse and cell.collidepoint(look.mouse):
                canvas.fill(cell, theme.control_hover, RADIUS - 2)
                color = theme.text
            canvas.text(self.options[value], cell.center, SMALL_BOLD, color, "center", cell.w - 4)


@dataclass
class TabStrip(Segmented[T]):
    """A screen's tabs: words on a rule, with a bar under the open one."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, rect = canvas.theme, self.rect
        canvas.fill(FRect(rect.x, rect.bottom - 1, rect.w, 1), theme.border)
        cells = self.cells()
        fits = all(canvas.measure(self.options[each], BOLD) + 8 <= cells[each].w for each in cells)
        style = BOLD if fits else CAPTION
        for value, cell in cells.items():
            lit = value == self.value or (look.mouse and cell.collidepoint(look.mouse))
            ink = theme.text if lit else theme.muted
            canvas.text(self.options[value], cell.move(0, -2).center, style, ink, "center", cell.w)
            if value == self.value:
                canvas.fill(FRect(cell.x, rect.bottom - 3, cell.w, 3), theme.accent, 1.5)


@dataclass
class Slider(Widget):
    """A whole number from 0 to `most`. `ticks` mark some of the numbers, each in its colour."""

    value: int
    most: int
    on_change: Callable[[int], object]
    ticks: Sequence[tuple[int, Ink]] = ()

    def point_of(self, value: int) -> Point:
        return self.rect.x + 10 + (self.rect.w - 20) * value / max(1, self.most), self.rect.centery

    def press(self, point: Point) -> None:
        self._set(round((point[0] - self.rect.x - 10) / max(1, self.rect.w - 20) * self.most))

    def drag(self, point: Point) -> None:
        self.press(point)

    def key(self, name: str) -> bool:
        if name in _STEPS:
            self._set(self.value + _STEPS[name] * max(1, self.most // 100))
        return name in _STEPS

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme = canvas.theme
        (left, y), (right, _), knob = map(self.point_of, (0, self.most, self.value))
        canvas.fill(FRect(left, y - 2, right - left, 4), theme.control_hover, 2)
        canvas.fill(FRect(left, y - 2, knob[0] - left, 4), theme.blue, 2)
        for value, color in self.ticks:
            canvas.fill(FRect(self.point_of(value)[0] - 1, y - 5, 2, 10), color)
        canvas.circle(knob, 8 if look.mouse else 7, theme.text if self.enabled else theme.disabled)

    def _set(self, value: int) -> None:
        self.on_change(min(max(value, 0), self.most))


def _neighbour(values: Sequence[T], value: T, step: int) -> T:
    return values[(values.index(value) + step) % len(values)] if value in values else values[0]


def _distance_across(rect: FRect, point: Point) -> float:
    return max(rect.left - point[0], point[0] - rect.right, 0)
