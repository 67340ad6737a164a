"""The prompt's game and commands, where the screen is live: nothing waits, and overlays stay on."""

from collections.abc import Callable

from othello.app.actions import Question
from othello.app.controller import Controller
from othello.app.new_game import continued_position
from othello.app.setup import Aid
from othello.app.storage.saves import SavedGame
from othello.engines import Result
from othello.model import Position
from othello.model.game import Node
from othello.ui.terminal import menu
from othello.ui.terminal.commands import Commands
from othello.ui.terminal.output import NOTICE
from othello.ui.terminal.screen.game import GameView, key_list
from othello.ui.terminal.screen.lab import LiveLessons
from othello.ui.terminal.screen.output import ScreenOutput
from othello.ui.terminal.screen.review import LiveReview
from othello.ui.terminal.screen.thinking import ThinkingPane
from othello.ui.terminal.screen.views import MenuView
from othello.ui.terminal.session import TerminalSession

PACE = 0.8  # seconds before a quick engine replies, so that each move can be seen by itself


class ScreenSession(TerminalSession):
    output: ScreenOutput
    view: GameView
    _asking = False

    @property
    def board_covered(self) -> bool:
        return self._asking or super().board_covered

    def ready_for_move(self, seconds: float) -> bool:
        if self.view.shows_thinking:
            return not self.view.thinking.commentary.holds_move
        return seconds >= PACE

    def catch_up(self) -> bool:
        """The game goes on while a line is being read."""
        return True

    def read_line(self) -> str:
        with self.output.showing(self.review if isinstance(self.review, LiveReview) else self.view):
            if self.review:
                return self.output.read("Review> ", escape="back")
            return self.output.read(self.prompt())

    def show_again(self) -> None:
        self.output.new_page()
        super().show_again()

    def _tick(self) -> None:
        self.controller.update()
        self._show_if_changed()
        self.warn()

    def _ask(self, question: Question, then: Callable[[], object]) -> None:
        self._asking = True
        try:
            self.output.say(question.text, NOTICE)
            with self.output.showing(self.view):
                agreed = self.output.agrees(question.title)
        finally:
            self._asking = False
        self.output.new_page()
        if agreed:
            then()

    def _open(self, controller: Controller) -> None:
        self.output.new_page()
        super()._open(controller)

        def prompt() -> str:
            return "" if self._asking else self.prompt()

        self.view = GameView(self.output, controller, self.actions, self._tick, prompt)

    def _open_review(self, controller: Controller) -> None:
        self.review = LiveReview(self.output, self.services, controller.game, controller.setup.you)

    def _show_board(self) -> None:
        """The view does."""

    def _announce(self, node: Node, result: Result | None) -> None:
        """The view does."""


class ScreenCommands(Commands):
    _output: ScreenOutput
    _session: ScreenSession

    def _read_choice(self, saved: SavedGame | None, *, again: bool) -> str:
        services = self._session.services
        if not again:
            self._output.new_page()
        self._session.warn()
        size = menu.usual_game(self._output, services).size
        shown = saved if menu.enter_continues(self._output, saved) else None
        position = continued_position(shown) if shown else Position.start(size)
        groups = menu.choices(self._output, services, saved)
        view = MenuView(self._output, menu.title(services), position, groups)
        with self._output.showing(view):
            line = self._output.read("> ")
        self._output.new_page()
        return line

    def _help(self, topic: str) -> None:
        self._output.shows_help = True
        if topic == "keys":
            self._output.say(key_list(self._session.services.settings.keys))
        else:
            super()._help(topic)

    def _hint(self) -> None:
        self._session.perform(self._actions.hint())

    def _overlay(self, aid: Aid) -> None:
        self._session.perform(self._actions.show(aid))

    def _think(self, argument: str) -> None:
        if not argument:
            self._session.perform(self._actions.show(Aid.PANEL))
        elif thinking := self._open_thinking():
            thinking.obey(argument.lower())

    def _why(self) -> None:
        if thinking := self._open_thinking():
            thinking.opened = ()
            thinking.commentary.toggle_why()

    def _open_thinking(self) -> ThinkingPane | None:
        """`None` if the player would rather not see it after all."""
        view = self._session.view
        if not view.shows_thinking:
            self._session.perform(self._actions.show(Aid.PANEL))
        view.update()
        return view.thinking if view.shows_thinking else None

    def _lab(self, argument: str) -> None:
        self._train(LiveLessons(self._output, self._session.services).run, argument)
