"""The strip along the top of every screen: Back, the title, messages, and a few tools."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pygame import FRect

from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import cut_right, inset
from othello.ui.window.kit.menu import Item
from othello.ui.window.kit.theme import BOLD, GAP, HEADER, PAD, RADIUS, SMALL, mix
from othello.ui.window.kit.widgets import Button, Look, Widget, icon_button

_BACK, _ICON = 76, 36
_MESSAGE_TYPE = SMALL.sized(12)


@dataclass
class _Message(Button):
    """Two lines at most. A click shows the whole of it."""

    alarming: bool = False

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme = canvas.theme
        color = theme.warning if self.alarming else theme.accent
        style, box = _MESSAGE_TYPE, _message_box(canvas, self.rect, self.label)
        text = inset(box, PAD, 0)
        text.h = style.line * min(2, len(canvas.wrap(self.label, text.w, style)))
        text.centery = box.centery
        canvas.fill(box, mix(theme.background, color, 0.16), RADIUS)
        canvas.paragraph(self.label, text, style)


@dataclass(kw_only=True)
class Header:
    """The strip as it is in one frame. `back` is `None` on the first screen."""

    width: float
    title: str
    subtitle: str
    message: str
    alarming: bool
    back: Callable[[], object] | None
    tools: Sequence[Item]  # at the right, as icons
    show_message: Callable[[], object]

    def widgets(self) -> list[Widget]:
        strip = FRect(PAD, GAP, 0, HEADER - 2 * GAP)
        controls: list[Widget] = []
        for index, tool in enumerate(self.tools):
            place = strip.move_to(x=self._tools_left + index * _ICON, w=_ICON)
            controls.append(icon_button(place, tool.icon, tool.label, tool.call, tool.action))
        if self.back:
            place = strip.move_to(x=PAD - 6, w=_BACK)
            controls.append(Item("Back", self.back, "back", icon="left").button(place, "quiet"))
        if self.message:
            place = self._message_area
            controls.append(
                _Message(place, self.message, self.show_message, self.alarming, name="message")
            )
        return controls

    def draw(self, canvas: Canvas) -> None:
        left: float = PAD + (_BACK + GAP if self.back else 0)
        area = self._message_area
        right = _message_box(canvas, area, self.message).x if self.message else area.right
        if self.title:
            left += canvas.text(self.title, (left, HEADER / 2), BOLD, width=right - left - GAP).w
            left += PAD
        if not self.message or canvas.measure(self.subtitle, SMALL) < right - left - GAP:
            place = left, HEADER / 2
            canvas.text(self.subtitle, place, SMALL, canvas.theme.muted, width=right - left - GAP)

    @property
    def _message_area(self) -> FRect:
        left = max(200, self.width * 0.3)
        return FRect(left, 5, self._tools_left - GAP - left, HEADER - 10)

    @property
    def _tools_left(self) -> float:
        return self.width - PAD + 6 - len(self.tools) * _ICON


def _message_box(canvas: Canvas, area: FRect, message: str) -> FRect:
    return cut_right(area, min(area.w, canvas.measure(message, _MESSAGE_TYPE) + 2 * PAD + 2))[0]
