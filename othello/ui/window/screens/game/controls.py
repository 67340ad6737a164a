"""A game's actions as buttons, menus and keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from othello.app.actions import Action
from othello.app.controller import Controller
from othello.app.keys import BINDINGS
from othello.app.setup import Aid, Help
from othello.ui.window.destinations import ToEditor, ToPlayOn
from othello.ui.window.kit.layout import centred, columns, cut_right, inset
from othello.ui.window.kit.menu import WIDTH, Groups, Item, Menu, refusals_of, shortcuts_of
from othello.ui.window.kit.theme import GAP
from othello.ui.window.kit.widgets import Tool, Widget, icon_button
from othello.ui.window.opening import actions_of, item_for, perform, save_game
from othello.ui.window.screen import Context
from othello.ui.window.views.aids import OVERLAYS, board_menu
from othello.ui.window.views.live_board import LiveBoard

_HELPS = ("undo", "hint", "search")
_ICONS = {"search": "tree", "previous": "left", "next": "right"}  # the others have their own name


class GameControls:
    def __init__(self, app: Context, controller: Controller, board: LiveBoard) -> None:
        self.actions = actions_of(app, controller)
        self._app = app
        self._controller = controller
        self._assistance = controller.assistance
        self._board = board

    def offer_buttons(self, rect: FRect) -> list[Widget]:
        """The likeliest is green. Review is always at the right."""
        offers = self._items(*self.actions.offers())
        placed = sorted(offers, key=lambda item: item.action == "review")
        cells = columns(centred(rect, rect.w, 44), *[1] * len(offers))
        return [
            item.button(cell, "primary" if item is offers[0] else "normal")
            for cell, item in zip(cells, placed, strict=True)
        ]

    def tool_buttons(self, rect: FRect) -> list[Widget]:
        corner = cut_right(rect, min(rect.w, WIDTH + 2 * GAP))[0]

        def opens(groups: Callable[[], Groups]) -> Callable[[], None]:
            return lambda: self._app.push(Menu(self._app, groups(), corner))

        overlaid = any(map(self._assistance.shows, OVERLAYS))
        tools = [
            *self._tools(),
            Item("Overlays", opens(self._show_menu), on=overlaid, icon="layers"),
            Item("More", opens(self._more_menu), "more"),
        ]
        cells = columns(rect, *(max(6, len(tool.label)) + 3 for tool in tools), gap=2)
        return [
            tool._replace(icon=_icon(tool), tip=self._tip(tool.action)).button(cell, "quiet", Tool)
            for cell, tool in zip(cells, tools, strict=True)
        ]

    def step_buttons(self, rect: FRect) -> list[Widget]:
        cells = columns(inset(rect, 8, 3), 1, 1, 1, 1, gap=0)
        return [
            icon_button(
                cell, _icon(step), step.label, step.call, step.action, step.enabled, step.why_not
            )
            for cell, step in zip(cells, self._steps(), strict=True)
        ]

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        """Every key works, whichever controls are in view."""
        return shortcuts_of(self._every_item())

    def refusals(self) -> dict[str, str]:
        return refusals_of(self._every_item())

    def _every_item(self) -> Groups:
        actions = self.actions
        search = actions.prune(), actions.deeper(), actions.shallower()
        others = self._items(actions.undo(), actions.hint(), self._pause(), *search)
        others += self._steps() + self._game_items()
        return {**self._show_menu(), **self._more_menu(), "": others}

    def _items(self, *actions: Action) -> list[Item]:
        return [item_for(self._app, action) for action in actions]

    def _tip(self, action: str) -> str:
        tip = BINDINGS[action].meaning if action else "Marks on the board"
        costs = self._assistance.counts and not self._controller.finished
        cost = "Gives up the win" if self._assistance.committed else "Makes the game unrated"
        return f"{tip}. {cost}" if costs and action in _HELPS else tip

    def _tools(self) -> list[Item]:
        controller, setup, actions = self._controller, self._controller.setup, self.actions
        thinking = actions.show(Aid.PANEL)
        pause = replace(self._pause(), label="Pause", on=controller.paused)
        if controller.finished:
            return self._items(thinking)
        if not setup.humans:
            return self._items(pause, thinking)
        if setup.friends:
            return self._items(actions.undo(), *([pause] if controller.clock else []))
        return self._items(actions.undo(), actions.hint(), thinking)

    def _show_menu(self) -> Groups:
        actions = self.actions

        def toggle(aid: Aid) -> None:
            perform(self._app, actions.show(aid))

        panel = replace(actions.show(Aid.PANEL), label="Thinking")
        return {
            **board_menu(self._board, OVERLAYS, self._assistance.shows, toggle),
            "The search": self._items(panel, actions.dp()),
        }

    def _game_items(self) -> list[Item]:
        app, game, actions = self._app, self._controller.game, self.actions
        play_on = partial(perform, app, actions.look(Help.PLAYERS, partial(app.go, ToPlayOn(game))))
        change = Item("Change players…", play_on, "play_on")
        return [
            *self._items(actions.next_opponent()),
            *([] if self._controller.finished else self._items(self._pause())),
            *self._items(actions.undo(), actions.redo(), actions.variation(), actions.review()),
            change.only_if(not game.position.is_over, "The game is over."),
            *self._items(actions.scorecard(), actions.rematch(), actions.resign()),
        ]

    def _more_menu(self) -> Groups:
        app, game, items = self._app, self._controller.game, self._game_items()
        in_view = {tool.action for tool in self._tools()}
        return {
            "This game": [item for item in items if item.enabled and item.action not in in_view],
            "This board": [
                Item("Copy moves", app.copy_moves, "copy"),
                Item("Copy position", app.copy_position, "copy_board"),
                Item("Save as…", partial(save_game, app, game), "save"),
                Item("Set up a position", partial(app.go, ToEditor(game.position)), "edit"),
            ],
        }

    def _steps(self) -> list[Item]:
        actions = self.actions
        return self._items(actions.first(), actions.previous(), actions.next(), actions.last())

    def _pause(self) -> Action:
        """One key does both."""
        stopped = self._controller.paused or self._controller.browsing
        return self.actions.resume() if stopped else self.actions.pause()


def _icon(item: Item) -> str:
    return item.icon or _ICONS.get(item.action, item.action)
