"""The game being played in the terminal: it lets the engines move, and shows what changes."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from othello.app import messages, new_game
from othello.app.actions import Action, GameActions, Interface, Question, begin
from othello.app.controller import Controller, Viewer
from othello.app.services import Services
from othello.app.setup import Aid, Setup, find_player
from othello.app.storage.saves import SavedGame
from othello.engines import Result
from othello.lab.narration.summaries import title_of
from othello.model import PASS, Color, Game, move_name
from othello.model.game import Node
from othello.ui.terminal.files import save_before_leaving
from othello.ui.terminal.game_view import (
    RULES,
    how_to_start,
    mover,
    show_ending,
    show_game,
    what_next,
)
from othello.ui.terminal.output import NOTICE, WRONG, Output
from othello.ui.terminal.record_view import show_scorecard
from othello.ui.terminal.review import ReviewSteps
from othello.ui.terminal.tree import print_tree
from othello.ui.terminal.waiting import wait

PACE = 0.4  # seconds that each board stays in view when two engines play
TICK = 0.2  # seconds between looks at a running clock
BOARD_ROOM = 5  # lines that a board takes besides its rows


class TerminalSession(Viewer):
    def __init__(self, output: Output, services: Services, seed: int | None = None) -> None:
        self.output = output
        self.services = services
        self.controller = Controller(services, Game(), Setup())
        self.seed = seed
        self.review: ReviewSteps | None = None  # while one is being gone through
        self._interface = Interface(
            self._open, self._open_review, partial(show_scorecard, output), output.say
        )
        self.actions = GameActions(self.controller, self._interface)
        self._shown: tuple[object, ...] = ()
        self._counted = False

    def start(self, game: Game | None, setup: Setup) -> bool:
        """Play `game`, or else the start that the settings ask for. False if the user backs out."""
        if game is None:
            game, setup = new_game.fresh_game(self.services.settings, setup)
        controller = Controller(self.services, game, setup)
        if self.output.interactive:
            begin(controller, self._open).perform(self._ask_before_a_game)
        else:
            self._open(controller)
        return self.controller is controller

    def _ask_before_a_game(self, question: Question, then: Callable[[], object]) -> None:
        self.output.say(question.text, NOTICE)
        if self.output.agrees(question.title):
            then()

    def carry_on(self, saved: SavedGame) -> None:
        self._open(new_game.continued(self.services, saved))

    def resume(self, saved: SavedGame) -> None:
        self._open(Controller.resume(self.services, saved))

    @property
    def board_covered(self) -> bool:
        return self.review is not None

    def ready_for_move(self, seconds: float) -> bool:
        watched = self.output.console.is_terminal and not self.controller.setup.humans
        return seconds >= PACE or not watched

    @property
    def between_games(self) -> bool:
        """Whether a game's end is on the board, and its match goes on."""
        return self.controller.between_games and self.controller.game.outcome is not None

    def perform(self, action: Action) -> None:
        action.perform(self._ask)

    def _ask(self, question: Question, then: Callable[[], object]) -> None:
        """A script is asked for nothing but the consent of a friend who has a name."""
        named = any(map(self.controller.setup.given_name, Color))
        if self.output.interactive or (question.for_opponent and named):
            self.controller.suspend()
            self._hide_a_timed_board()
            text = question.text if question.for_opponent else f"{question.text} {question.title}"
            if not self.output.agrees(text):
                self.output.say("The game stands as it is.")
                return
        then()

    def _hide_a_timed_board(self) -> None:
        """While the clocks stand still, there is nothing to think about."""
        if self.output.interactive and self.controller.clock and not self.controller.finished:
            self.output.console.clear()
            self.show_again()

    def show_again(self) -> None:
        """Have the next `catch_up` print the board, though nothing has changed."""
        self._shown = ()

    def prompt(self) -> str:
        controller = self.controller
        stopped = controller.game.outcome or controller.paused
        turn = "" if stopped else f"{mover(controller, controller.game.position.turn)} to move"
        return f"{'[not saved] ' if self.services.writer.cause else ''}{turn}> "

    def read_line(self) -> str:
        if self.review:
            return self.output.read("Review> ")
        self.services.writer.retry()
        with self._time_alarm():
            return self.output.read(self.prompt())

    def catch_up(self) -> bool:
        """Run the game until it needs the user. False if there is no user for it to need."""
        while True:
            self.controller.update()
            if self._needs_user() or not self.controller.setup.humans:
                self._show_if_changed()
            if self.between_games and not self.output.interactive:
                self.perform(self.actions.rematch())
            elif self._needs_user():
                break
            else:
                self._wait_for_engine()
        self.warn()
        return bool(self.controller.setup.humans) or self.output.interactive

    def _needs_user(self) -> bool:
        controller = self.controller
        stopped = controller.paused or controller.browsing or controller.game.outcome
        return bool(controller.human_to_move or stopped)

    def _wait_for_engine(self) -> None:
        controller, before = self.controller, self.controller.game.node

        def moved() -> bool:
            controller.update()
            return controller.game.node is not before or self._needs_user()

        wait(self.output, self.services, messages.whose_turn(controller), moved)

    def _show_if_changed(self) -> None:
        controller = self.controller
        state = (controller.game.node, controller.game.outcome, controller.paused)
        if state != self._shown:
            self._shown = state
            self._show()
        elif self._counted and not controller.assistance.counts:
            self.output.tip(f"{controller.assistance.status}.")
        self._counted = controller.assistance.counts

    def _show_board(self) -> None:
        if self.controller.board_hidden and self.output.interactive:
            self.output.console.clear()
        else:
            show_game(self.output, self.controller)

    def _show(self) -> None:
        controller, say = self.controller, self.output.say
        self._show_board()
        if summary := self.actions.summary:
            show_ending(self.output, controller, summary)
            if self.output.interactive and not controller.setup.study:
                self.output.tip(what_next(controller, summary))
        if controller.error:
            say(messages.sentence(controller.error), WRONG)
        if controller.paused:
            say("The game is paused. Type resume to go on.")
        elif controller.browsing and not (controller.human_to_move or summary):
            say("This is an earlier position. Type redo, or resume to play from here.")

    def _open(self, controller: Controller) -> None:
        self.controller.suspend()
        self.controller, self._shown = controller, ()
        self.actions = GameActions(controller, self._interface)
        controller.viewer, controller.on_move = self, self._announce
        setup, say = controller.setup, self.output.say
        if self.output.interactive:
            controller.wait_until_ready()
        for notice in messages.player_notices(controller):
            say(notice, NOTICE)
        if progress := messages.match_progress(setup):
            say(f"\n{progress}: {' v '.join(map(setup.name, Color))}", "bold")
        if setup.humans and not controller.finished:
            if controller.newcomer and self.output.interactive and not setup.study:
                say(f"\n{RULES}")
            say(how_to_start(self.output, controller), "dim")

    def _open_review(self, controller: Controller) -> None:
        review = ReviewSteps(self.output, self.services, controller.game, controller.setup.you)
        review.introduce()
        self.review = review

    def _announce(self, node: Node, result: Result | None) -> None:
        controller, color = self.controller, node.position.turn.other
        if node.move == PASS:
            self.output.say(f"{mover(controller, color)} has no move and passes.", f"bold {NOTICE}")
        elif result is not None:
            search = controller.last_search
            if controller.assistance.shows(Aid.PANEL) and search and search.tree:
                height = self.output.console.height - node.position.size - BOARD_ROOM
                title = title_of(find_player(search.spec))
                print_tree(self.output.console, search.tree, title, height=height)
            move = move_name(node.move, node.position.size)
            because = f": {result.reason}" if result.reason else ""
            self.output.say(f"{color} ({controller.setup.name(color)}) plays {move}{because}.")
            if self.output.interactive and (remark := messages.remark(controller)):
                self.output.say(remark, "italic")

    def take_leave(self, output: Output) -> int:
        """Say where things stand, on an `output` that lasts. Returns the exit status."""
        self.output = output
        self.controller.suspend()
        all_saved = save_before_leaving(output, self.services.writer)
        self.warn()
        controller, setup = self.controller, self.controller.setup
        unfinished = controller.between_games or not (controller.finished or setup.study)
        saved = controller.slot.saved
        if self.output.console.is_terminal and unfinished and saved:
            self.output.say("The game is saved. To go on with it: othello play --continue", "dim")
        if setup.humans and (standing := messages.match_standing(setup, controller.outcome)):
            self.output.say(f"{standing}.", "bold")
        return 0 if all_saved and not controller.error else 1

    def warn(self) -> None:
        for warning in self.services.take_warnings():
            self.output.warn(warning)

    @contextmanager
    def _time_alarm(self) -> Iterator[None]:
        """`input` cannot be interrupted portably, so a thread watches for the time to run out.

        Its steady looks at the clock are also what tells thinking from being suspended.
        """
        clock, answered = self.controller.clock, threading.Event()

        def watch() -> None:
            while clock and clock.running and not answered.wait(TICK):
                if clock.flagged:
                    self.output.say("\nTime is up. Press Enter.", WRONG)
                    return

        alarm = threading.Thread(target=watch, daemon=True)
        alarm.start()
        try:
            yield
        finally:
            answered.set()
            alarm.join()
