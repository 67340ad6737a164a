"""The buttons of the thinking panel: the search's switches, the playback, and the questions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from othello.app.actions import Action, GameActions
from othello.app.commentary import Commentary
from othello.app.keys import BINDINGS
from othello.app.switchboard import Switchboard
from othello.formats.wording import counted
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import cut_left, cut_right
from othello.ui.window.kit.theme import SMALL
from othello.ui.window.kit.widgets import Button, Look, Widget
from othello.ui.window.screens.game.thinking_panel import ROW

_PLAYBACK = (ROW, ROW, ROW, ROW, ROW, 38, ROW)  # widths, as in `playback_buttons`


@dataclass
class _Reading(Widget):
    """What the buttons on either side of it have set."""

    text: str

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.text(self.text, self.rect.center, SMALL, anchor="center")


def switch_buttons(
    rect: FRect, switches: Switchboard, actions: GameActions, perform: Callable[[Action], object]
) -> list[Widget]:
    """Those that this opponent has."""

    def button(place: FRect, action: Action, label: str = "", icon: str = "") -> Button:
        made = _button(place, action.name, partial(perform, action), label, icon, action.possible)
        made.on = action.on
        return made

    less, depth, more, _, prune, _, dp = _side_by_side(rect, ROW, 100, ROW, 8, 62, 4, 48)
    widgets: list[Widget] = []
    if switches.depth:
        widgets.append(button(less, actions.shallower(), icon="minus"))
        widgets.append(_Reading(depth, f"{counted(switches.depth, 'move')} ahead", enabled=False))
        widgets.append(button(more, actions.deeper(), icon="plus"))
    if switches.has_switches:
        widgets += button(prune, actions.prune(), "Prune"), button(dp, actions.dp(), "DP")
    return widgets


def playback_buttons(rect: FRect, commentary: Commentary) -> list[Widget]:
    back, pause, forward, skip, slower, speed, faster = _side_by_side(rect, *_PLAYBACK)
    shown, playing = commentary.reading is not None, commentary.on_board
    icon = "pause" if playing and not (commentary.paused or commentary.asked_why) else "play"
    return [
        _button(back, "thinking_back", commentary.step_back, "", "left", shown),
        _button(pause, "thinking_pause", commentary.toggle_pause, "", icon, shown),
        _button(forward, "thinking_forward", commentary.step_forward, "", "right", playing),
        _button(skip, "thinking_skip", commentary.skip, "", "to_end", playing),
        _button(slower, "thinking_slower", partial(commentary.change_speed, -1), "", "minus"),
        _Reading(speed, f"{commentary.speed:g}×", enabled=False),
        _button(faster, "thinking_faster", partial(commentary.change_speed, 1), "", "plus"),
    ]


def question_buttons(
    rect: FRect, commentary: Commentary, open_lab: Callable[[], object]
) -> list[Widget]:
    """From the right of the playback's row, as many as there is room for."""
    room, has_ended = cut_left(rect, sum(_PLAYBACK), 4)[1], commentary.has_ended
    why = _button(
        FRect(0, 0, 124, 0), "why", commentary.toggle_why, "Why that move?", "", has_ended
    )
    network = _button(FRect(0, 0, 78, 0), "network", commentary.toggle_shares, "Network")
    why.on, network.on = commentary.asked_why, commentary.asked_shares
    lab = _button(FRect(0, 0, 92, 0), "open_lab", open_lab, "Open in lab")
    buttons: list[Widget] = []
    for button in [why, network, lab] if commentary.has_network else [why, lab]:
        if room.w >= button.rect.w:
            button.rect, room = cut_right(room, button.rect.w, 6)
            buttons.append(button)
    return buttons


def _button(
    rect: FRect,
    action: str,
    call: Callable[[], object],
    label: str,
    icon: str = "",
    enabled: bool = True,
) -> Button:
    tip = BINDINGS[action].meaning
    button = Button(rect, label, call, action=action, icon=icon, enabled=enabled, tip=tip)
    button.kind = "quiet" if icon else "normal"
    return button


def _side_by_side(rect: FRect, *widths: float) -> list[FRect]:
    return [rect.move_to(x=rect.x + sum(widths[:at]), w=width) for at, width in enumerate(widths)]
