"""What can be done in a game: its few tools, its next step, and its menus."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from othello.app import history, messages, new_game
from othello.app.controller import Controller
from othello.app.keys import BINDINGS
from othello.app.setup import Aid, Help
from othello.app.summary import GameSummary, NextStep
from othello.ui.window.destinations import ToEditor, ToGame, ToPlayOn, ToReview
from othello.ui.window.kit.dialogs import ask
from othello.ui.window.kit.layout import centred, columns, cut_right, inset
from othello.ui.window.kit.menu import WIDTH, Groups, Item, Menu, shortcuts_of
from othello.ui.window.kit.theme import GAP
from othello.ui.window.kit.widgets import Button, Tool, Widget
from othello.ui.window.opening import save_game, start_game
from othello.ui.window.screen import Context
from othello.ui.window.views.aids import OVERLAYS, board_menu
from othello.ui.window.views.live_board import LiveBoard

_HELPS = ("undo", "hint", "search")


class GameActions:
    """The controls of one game. Its screen keeps `summary` up to date."""

    def __init__(self, app: Context, controller: Controller, board: LiveBoard) -> None:
        self.summary: GameSummary | None = None
        self._app = app
        self._controller = controller
        self._game = controller.game
        self._assistance = controller.assistance
        self._board = board

    def offers(self) -> list[Item]:
        """What to do next when the game is not running: the likeliest step first."""
        controller, summary = self._controller, self.summary
        review, rematch = self._review_item(), Item("Rematch", self._rematch, "rematch")
        if summary and summary.step is NextStep.NEXT_GAME:
            return [Item("Next game", self._next_game, "rematch"), review]
        if summary and summary.step is NextStep.NEW_OPPONENT:
            return [*self._other_opponent(), review]
        if controller.finished:
            lost = summary and summary.step is NextStep.REVIEW
            return [review, rematch] if lost else [rematch, review]
        if controller.browsing:
            latest = Item("Latest move", partial(controller.go_to, self._game.last), "last")
            return [latest, Item("Play from here", self._pause_or_resume, "pause")]
        return [Item("Resume", self._pause_or_resume, "pause")] if controller.paused else []

    def offer_buttons(self, rect: FRect) -> list[Widget]:
        offers = self.offers()
        cells = columns(centred(rect, rect.w, 44), *[1] * len(offers))
        return [
            Button(
                cell,
                item.label,
                item.call,
                action=item.action,
                enabled=item.enabled,
                kind="normal" if index else "primary",
            )
            for index, (cell, item) in enumerate(zip(cells, offers, strict=True))
        ]

    def tool_buttons(self, rect: FRect) -> list[Widget]:
        corner = cut_right(rect, min(rect.w, WIDTH + 2 * GAP))[0]

        def opens(groups: Callable[[], Groups]) -> Callable[[], None]:
            return lambda: self._app.push(Menu(self._app, groups(), corner))

        overlaid = any(map(self._assistance.shows, OVERLAYS))
        tools = [
            *self._tools(),
            Item("Overlays", opens(self._show_menu), on=overlaid, icon="layers"),
            Item("More", opens(self._more_menu), "more", icon="more"),
        ]
        cells = columns(rect, *(max(6, len(tool.label)) + 3 for tool in tools), gap=2)
        return [
            Tool(
                cell,
                tool.label,
                tool.call,
                action=tool.action,
                icon=tool.icon,
                on=tool.on,
                enabled=tool.enabled,
                kind="quiet",
                tip=self._tip(tool.action),
            )
            for cell, tool in zip(cells, tools, strict=True)
        ]

    def step_buttons(self, rect: FRect) -> list[Widget]:
        return [
            Button(
                cell,
                "",
                step.call,
                name=f"step {step.action}",
                action=step.action,
                icon=step.icon,
                kind="quiet",
                enabled=step.enabled,
                tip=step.label,
            )
            for cell, step in zip(
                columns(inset(rect, 8, 3), 1, 1, 1, 1, gap=0), self._steps(), strict=True
            )
        ]

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        """Every key works, whichever controls are in view."""
        others = [*self._steps(), self._undo_item(), self._hint_item(), self._thinking_item()]
        groups = {**self._show_menu(), **self._more_menu(), "others": others}
        return shortcuts_of(groups) | {"pause": self._pause_or_resume}

    def with_consent(self, take_back: Callable[[], object]) -> None:
        """A friend is asked before a move is taken back."""
        if question := self._controller.undo_question:
            ask(self._app, "Take back?", question, {"Agree": take_back}, refusal="Decline")
        else:
            take_back()

    def _tip(self, action: str) -> str:
        tip = BINDINGS[action].meaning if action else "Marks on the board"
        costs = self._assistance.counts and not self._controller.finished
        return f"{tip}. Makes the game unrated" if costs and action in _HELPS else tip

    def _tools(self) -> list[Item]:
        controller, setup = self._controller, self._controller.setup
        if controller.finished:
            return [self._thinking_item()]
        pause = Item("Pause", self._pause_or_resume, "pause", on=controller.paused, icon="pause")
        if not setup.humans:
            return [pause, self._thinking_item()]
        if setup.friends:
            return [self._undo_item(), *([pause] if controller.clock else [])]
        return [self._undo_item(), self._hint_item(), self._thinking_item()]

    def _show_menu(self) -> Groups:
        aids, controller = self._assistance, self._controller
        return {
            **board_menu(self._board, OVERLAYS, aids.shows, aids.toggle),
            "The search": [
                self._thinking_item()._replace(label="Thinking panel"),
                Item("Dynamic programming", self._toggle_dp, "dp", controller.uses_dp),
            ],
        }

    def _more_menu(self) -> Groups:
        app, controller, game = self._app, self._controller, self._game
        running = not controller.finished
        stopped = controller.paused or controller.browsing
        can_resign = running and bool(controller.setup.humans)
        other = history.next_variation(game)
        items = [
            *self._other_opponent(),
            Item("Resume" if stopped else "Pause", self._pause_or_resume, "pause", enabled=running),
            self._undo_item(),
            Item("Redo", controller.redo, "redo", enabled=game.node.selected is not None),
            Item("Next variation", partial(controller.go_to, other or game.node), "variation",
                 enabled=other is not None),
            self._review_item(),
            self._play_on_item(),
            Item("Rematch" if controller.finished else "New game", self._new_game, "rematch"),
            Item("Resign", self._resign, "resign", enabled=can_resign),
        ]  # fmt: skip
        in_view = {tool.action for tool in self._tools()}
        return {
            "This game": [item for item in items if item.enabled and item.action not in in_view],
            "Earlier in the match": self._earlier_games(),
            "Import and export": [
                Item("Copy moves", app.copy_moves, "copy"),
                Item("Copy position", app.copy_position, "copy_board"),
                Item("Paste a game", app.paste, "paste"),
                Item("Open…", app.choose_file, "open"),
                Item("Save as…", partial(save_game, app, game), "save"),
                Item("Set up a position", partial(app.go, ToEditor(game.position)), "edit"),
            ],
        }

    def _other_opponent(self) -> list[Item]:
        if not (self.summary and (opponent := self.summary.opponent)):
            return []
        return [Item(f"Play {opponent.name}", partial(self._play, opponent.spec), "new_level")]

    def _earlier_games(self) -> list[Item]:
        app, match = self._app, self._controller.setup.match

        def review(path: Path) -> None:
            saved = app.services.saves.load(path)
            app.go(ToReview(Controller.resume(app.services, saved, app.now)))

        saves = app.services.saves.games_of(match) if match and match.margins else {}
        return [
            Item(f"Review game {number}", partial(review, path))
            for number, path in saves.items()
            if match and number < match.number
        ]

    def _steps(self) -> list[Item]:
        go_to, step, game = self._controller.go_to, self._controller.step, self._game
        back, on = game.node is not game.root, game.node.selected is not None
        return [
            Item("First move", lambda: go_to(game.root), "first", enabled=back, icon="first"),
            Item("Previous move", partial(step, False), "previous", enabled=back, icon="left"),
            Item("Next move", partial(step, True), "next", enabled=on, icon="right"),
            Item("Last move", lambda: go_to(game.last), "last", enabled=on, icon="last"),
        ]

    def _undo_item(self) -> Item:
        undo = partial(self.with_consent, self._controller.undo)
        return Item("Undo", undo, "undo", enabled=self._controller.can_undo, icon="undo")

    def _hint_item(self) -> Item:
        aids = self._assistance
        label = "Tell more" if aids.hint and aids.has_more_hints else "Hint"
        enabled = self._controller.human_to_move
        return Item(label, aids.next_hint, "hint", enabled=enabled, icon="hint")

    def _thinking_item(self) -> Item:
        aids = self._assistance
        toggle = partial(aids.toggle, Aid.PANEL)
        return Item("Thinking", toggle, "search", aids.shows(Aid.PANEL), icon="tree")

    def _play_on_item(self) -> Item:
        call = partial(self._app.go, ToPlayOn(self._game))
        label = "Change players…"
        return Item(label, call, "play_on", enabled=not self._game.position.is_over)

    def _review_item(self) -> Item:
        return Item("Review", self._review, "review", enabled=self._game.root.selected is not None)

    def _review(self) -> None:
        self._assistance.note(Help.REVIEW)
        self._app.go(ToReview(self._controller))

    def _pause_or_resume(self) -> None:
        controller = self._controller
        if self._game.outcome:
            return
        if controller.browsing:
            self.with_consent(controller.carry_on)
        elif controller.paused:
            controller.carry_on()
        else:
            controller.pause()

    def _resign(self) -> None:
        controller, name = self._controller, self._controller.setup.name
        reached = self._game.last if controller.browsing else self._game.node
        loser = controller.setup.you or reached.position.turn

        def resign() -> None:
            controller.go_to(reached)
            controller.resign(loser)

        heading = messages.resign_question(controller.setup, loser)
        ask(self._app, heading, f"{name(loser.other)} will win.", {"Resign": resign}, "resign")

    def _new_game(self) -> None:
        match, outcome = self._controller.setup.match, self._controller.outcome
        if match and outcome and match.goes_on_after(outcome):
            self._next_game()
        elif outcome or not (self._game.root.selected or (match and match.margins)):
            self._rematch()
        else:
            text = "This one is not finished. It is kept under Games, on the first screen."
            ask(self._app, "Start a new game?", text, {"New game": self._rematch}, "rematch")

    def _rematch(self) -> None:
        start_game(self._app, *new_game.play_again(self._controller, swap=True))

    def _next_game(self) -> None:
        self._app.go(ToGame(new_game.next_game(self._controller, self._app.now)))

    def _play(self, opponent: str) -> None:
        self._app.services.settings_file.update(opponent=opponent)
        start_game(self._app, *new_game.play_again(self._controller, swap=False, opponent=opponent))

    def _toggle_dp(self) -> None:
        self._app.notify(self._controller.toggle_dp())
