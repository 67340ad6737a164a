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
from othello.ui.window.kit.layout import cut_left, cut_right, spread
from othello.ui.window.kit.menu import Item
from othello.ui.window.kit.theme import SMALL
from othello.ui.window.kit.widgets import Button, Look, Widget
from othello.ui.window.opening import item_for
from othello.ui.window.screen import Context
from othello.ui.window.screens.game.thinking_panel import ROW

_PLAYBACK = (ROW, ROW, ROW, ROW, ROW, 38, ROW)  # widths, as in `playback_buttons`


@dataclass
class _Reading(Widget):
    """What the buttons on either side of it have set."""

    text: str

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.text(self.text, self.rect.center, SMALL, anchor="center")


def switch_buttons(
    app: Context, rect: FRect, switches: Switchboard, actions: GameActions
) -> list[Widget]:
    """Those that this opponent has."""

    def button(place: FRect, action: Action, label: str = "", icon: str = "") -> Button:
        return _button(place, item_for(app, action)._replace(label=label, icon=icon))

    less, depth, more, _, prune, _, dp = spread(rect, ROW, 100, ROW, 8, 62, 4, 48, gap=0)
    widgets: list[Widget] = []
    if switches.depth:
        widgets.append(button(less, actions.shallower(), icon="minus"))
        widgets.append(_Reading(depth, f"{counted(switches.depth, 'move')} ahead", enabled=False))
        widgets.append(button(more, actions.deeper(), icon="plus"))
    if switches.has_switches:
        widgets += button(prune, actions.prune(), "Prune"), button(dp, actions.dp(), "DP")
    return widgets


def playback_buttons(rect: FRect, commentary: Commentary) -> list[Widget]:
    def button(
        place: FRect, name: str, call: Callable[[], object], icon: str, usable: bool = True
    ) -> Button:
        item = Item("", call, f"thinking_{name}", icon=icon)
        return _button(place, item.only_if(usable, "No search is being played out."))

    back, pause, forward, skip, slower, speed, faster = spread(rect, *_PLAYBACK, gap=0)
    shown, playing = commentary.reading is not None, commentary.on_board
    icon = "pause" if playing and not (commentary.paused or commentary.asked_why) else "play"
    return [
        button(back, "back", commentary.step_back, "left", shown),
        button(pause, "pause", commentary.toggle_pause, icon, shown),
        button(forward, "forward", commentary.step_forward, "right", playing),
        button(skip, "skip", commentary.skip, "to_end", playing),
        button(slower, "slower", partial(commentary.change_speed, -1), "minus"),
        _Reading(speed, f"{commentary.speed:g}×", enabled=False),
        button(faster, "faster", partial(commentary.change_speed, 1), "plus"),
    ]


def question_buttons(
    rect: FRect, commentary: Commentary, open_lab: Callable[[], object]
) -> list[Widget]:
    """From the right of the playback's row, as many as there is room for."""
    why = Item("Why that move?", commentary.toggle_why, "why", commentary.asked_why)
    network = Item("Network", commentary.toggle_shares, "network", commentary.asked_shares)
    questions = [
        (124, why.only_if(commentary.has_ended, "The computer has yet to choose a move.")),
        *([(78, network)] if commentary.has_network else []),
        (92, Item("Open in lab", open_lab, "open_lab")),
    ]
    room, buttons = cut_left(rect, sum(_PLAYBACK), 4)[1], list[Widget]()
    for width, item in questions:
        if room.w >= width:
            place, room = cut_right(room, width, 6)
            buttons.append(_button(place, item))
    return buttons


def _button(rect: FRect, item: Item) -> Button:
    described = item._replace(tip=BINDINGS[item.action].meaning)
    return described.button(rect, "quiet" if item.icon else "normal")
