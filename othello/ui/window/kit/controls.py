"""Routes the mouse and keyboard to a screen's widgets, and keeps track of the focus."""

from collections.abc import Callable, Mapping

from pygame import FRect

from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.keyboard import alternatives, shown
from othello.ui.window.kit.layer import Layer
from othello.ui.window.kit.layout import Point, inset
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.text_field import Desktop, EditState, TextField
from othello.ui.window.kit.theme import GAP, RADIUS, SMALL
from othello.ui.window.kit.widgets import Button, Look, Segmented, Slider, Widget

Keys = Mapping[str, tuple[str, ...]]


class Controls:
    """The input state of one screen."""

    def __init__(self, screen: Layer, display: Desktop, header: Callable[[], list[Widget]]) -> None:
        self.screen = screen
        self.focus = ""  # the identity of the widget that has it
        self._display = display
        self._header = header
        self._edits: dict[str, EditState] = {}  # of the text fields, by identity
        self._held: Widget | Scroller | Layer | None = None  # whichever took the press

    def widgets(self) -> list[Widget]:
        widgets = self.screen.widgets() + ([] if self.screen.floating else self._header())
        for widget in widgets:
            if isinstance(widget, TextField):
                widget.resume(self._edits, self._display, focused=widget.identity == self.focus)
                widget.on_full = self._say_limit
        return widgets

    def focused(self) -> Widget | None:
        return self._find(self.focus)

    def press(self, point: Point, button: int) -> None:
        under = [each for each in self.widgets() if each.rect.collidepoint(point)]
        widget = under[-1] if under else None
        self.screen.interrupt("")
        self.focus = widget.identity if isinstance(widget, TextField) else ""
        if widget is None:
            bars = (scroller for scroller in self.screen.scrollers() if scroller.on_bar(point))
            self._held = next(bars, self.screen)
            if isinstance(self._held, Scroller):
                self._held.drag_bar(point)
            else:
                self.screen.press(point, button)
        elif widget.enabled and button == 1:
            self._held = widget
            widget.press(point)

    def move(self, point: Point, moved: Point) -> None:
        if self._held is self.screen:
            self.screen.drag(point, moved)
        elif isinstance(self._held, Scroller):
            self._held.drag_bar(point)
        elif isinstance(self._held, Widget) and (widget := self._find(self._held.identity)):
            widget.drag(point)

    def release(self, point: Point) -> None:
        held, self._held = self._held, None
        if held is self.screen:
            self.screen.release(point)

    def wheel(self, point: Point, amount: float) -> None:
        if under := [each for each in self.screen.scrollers() if each.rect.collidepoint(point)]:
            under[0].wheel(amount)
        else:
            self.screen.wheel(point, amount)

    def let_go(self) -> None:
        """Another screen has come up, and will get the release."""
        self._held = None

    def key(self, name: str, keys: Keys, fallbacks: dict[str, Callable[[], object]]) -> None:
        """The focused widget is asked first, then the screen, then the key bindings.

        If none of them takes Enter, it presses the primary button. The key of something that is
        greyed out says why it is.
        """
        if self.screen.interrupt(name) or self._key_for_focus(name, keys) or self.screen.key(name):
            return
        actions: dict[str, Callable[[], object]] = {}
        widgets = [widget for widget in self.widgets() if widget.enabled]
        for widget in widgets:
            actions.setdefault(widget.action, widget.trigger)
        for action, call in (self.screen.shortcuts() | fallbacks).items():
            actions.setdefault(action, call)
        for candidate in alternatives(name):
            for action, call in actions.items():
                if candidate in keys.get(action, ()):
                    call()
                    return
            if candidate == "backspace" and self._is_on_a_widget(candidate, keys):
                return  # its button is disabled, which must not turn it into Delete
        primary = [each for each in widgets if isinstance(each, Button) and each.kind == "primary"]
        if name == "enter" and primary:
            primary[0].trigger()
        else:
            self._refuse(name, keys)

    def draw(self, canvas: Canvas, mouse: Point | None, keys: Keys, *, tips: bool) -> None:
        tip = None
        for widget in self.widgets():
            key = shown(widget.fixed_key or next(iter(keys.get(widget.action, ())), ""))
            over = mouse if mouse and widget.rect.collidepoint(mouse) else None
            focused = widget.identity == self.focus
            widget.draw(canvas, Look(over, focused, key))
            if focused:
                canvas.outline(inset(widget.rect, -3), canvas.theme.accent, RADIUS + 3, 2)
            if over and (text := (not widget.enabled and widget.why_not) or widget.tip_with(key)):
                tip = widget.rect, text
        if tip and tips:
            _draw_tip(canvas, *tip, FRect((0, 0), self.screen.app.size))

    def _key_for_focus(self, name: str, keys: Keys) -> bool:
        widget = self.focused()
        if widget is not None and widget.key(name):
            return True
        steps = {"tab": 1, "shift+tab": -1}
        if self.screen.arrows_move_focus:
            steps |= {"down": 1, "up": -1, "right": 1, "left": -1}
        if name in steps:
            self._move_focus(steps[name])
            return True
        is_choice = isinstance(widget, Segmented | Slider)
        if is_choice and name == "enter" and self._is_on_a_widget(name, keys):
            return False  # in a form, Enter does what the button says, wherever the focus is
        if widget is not None and name in ("enter", "space"):
            widget.trigger()
            return True
        if name in ("up", "down", "left", "right") and not isinstance(widget, TextField):
            self.focus = ""  # the arrows now belong to the screen, and so does Enter
        return False

    def _is_on_a_widget(self, name: str, keys: Keys) -> bool:
        return any(name in keys.get(w.action, ()) for w in self.widgets())

    def _refuse(self, name: str, keys: Keys) -> None:
        greyed = {each.action: each.why_not for each in self.widgets() if not each.enabled}
        for action, why_not in (self.screen.refusals() | greyed).items():
            if set(alternatives(name)) & set(keys.get(action, ())):
                self.screen.app.notify(why_not or f"{shown(name)} has nothing to act on just now.")
                return

    def _say_limit(self, longest: int) -> None:
        self.screen.app.notify(f"The limit here is {longest:,} characters.", warning=True)

    def _move_focus(self, step: int) -> None:
        order = [widget.identity for widget in self.widgets() if widget.enabled]
        if self.focus in order:
            self.focus = order[(order.index(self.focus) + step) % len(order)]
        elif order:
            self.focus = order[0 if step > 0 else -1]

    def _find(self, identity: str) -> Widget | None:
        if not identity:
            return None
        return next((w for w in self.widgets() if w.identity == identity and w.enabled), None)


def _draw_tip(canvas: Canvas, owner: FRect, text: str, window: FRect) -> None:
    box = FRect(0, 0, min(canvas.measure(text, SMALL) + 2 * GAP, window.w - 8), 26)
    box.midbottom = owner.centerx, owner.top - 6
    if box.top < 0:
        box.top = owner.bottom + 6
    box.clamp_ip(inset(window, 4))
    canvas.fill(box, canvas.theme.text, 5)
    canvas.text(text, box.center, SMALL, canvas.theme.background, "center", box.w - GAP)
