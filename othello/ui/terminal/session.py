"""The terminal's loop: let the engines move, show the board, read a line, do what it says."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from othello.app import messages, new_game
from othello.app.controller import Controller
from othello.app.services import Services
from othello.app.settings import ABOUT
from othello.app.setup import Setup
from othello.app.storage.saves import SavedGame
from othello.engines import Result
from othello.model import PASS, Game, Node, move_name
from othello.ui.terminal.commands import Commands
from othello.ui.terminal.output import Output
from othello.ui.terminal.position_view import how_to_start, show_ending, show_game
from othello.ui.terminal.questions import QuitError, choose_game, read
from othello.ui.terminal.waiting import wait


class Session:
    def __init__(self, output: Output, services: Services, seed: int | None = None) -> None:
        self.output = output
        self.services = services
        self.controller = Controller(services, Game(), Setup())
        self.seed = seed
        self.commands = Commands(self)
        self._shown: tuple[object, ...] = ()

    def run(
        self, game: Game | None = None, setup: Setup | None = None, resume: bool = False
    ) -> int:
        """Play `game` or a new one, asking who plays if need be. Returns the exit status."""
        try:
            with suppress(QuitError):
                if resume:
                    self._open(Controller.resume(self.services, self.services.saves.latest()))
                elif setup:
                    self._begin(game, setup)
                else:
                    self.menu(game)
                while self._catch_up():
                    with self._flag_alarm():
                        line = read(self.output, self._prompt())
                    self.commands.obey(line)
        finally:
            self.controller.suspend()
        self._warn()
        self._take_leave()
        return 1 if self.controller.error else 0

    def start(self, game: Game, setup: Setup) -> None:
        self._open(Controller(self.services, game, setup))

    def menu(self, game: Game | None = None) -> None:
        self.controller.suspend()
        saved = self.services.saves.unfinished()
        self._warn()
        choice, typed = choose_game(self.output, self.services.settings, saved, self.commands.knows)
        if isinstance(choice, SavedGame):
            self._open(Controller.resume(self.services, choice))
            return
        self.services.settings_file.update(**{key: getattr(choice, key) for key in ABOUT})
        self._begin(game, new_game.setup_from(choice, self.seed))
        if typed and self._catch_up():
            self.commands.obey(typed)

    def _catch_up(self) -> bool:
        """Run the game until it needs the user. False if there is no user for it to need."""
        controller = self.controller
        while True:
            controller.update()
            if self._needs_user() or not controller.setup.humans:
                self._show_if_changed()
            if self._needs_user():
                break
            self._wait_for_engine()
        self._warn()
        return bool(controller.setup.humans) or (sys.stdin is not None and sys.stdin.isatty())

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
        if state == self._shown:
            return
        self._shown = state
        show_game(self.output, controller)
        show_ending(self.output, controller)
        if controller.error:
            self.output.say(messages.sentence(controller.error), "red")
        if controller.paused:
            self.output.say("The game is paused. Type resume to go on.")
        elif controller.browsing and not (controller.human_to_move or controller.game.outcome):
            self.output.say("This is an earlier position. Type redo, or resume to play from here.")
        elif controller.game.outcome and controller.setup.humans and not controller.setup.study:
            self.output.say("Type review, rematch, menu, undo or quit.", "dim")

    def _prompt(self) -> str:
        controller = self.controller
        if controller.game.outcome or controller.paused:
            return "> "
        return f"{controller.game.position.turn} to move> "

    def _open(self, controller: Controller) -> None:
        self.controller.suspend()
        self.controller, self._shown = controller, ()
        controller.on_move = self._announce
        for notice in messages.player_notices(controller):
            self.output.say(notice, "yellow")
        if controller.setup.humans:
            self.output.say(how_to_start(self.output, controller), "dim")

    def _begin(self, game: Game | None, setup: Setup) -> None:
        if game is None:
            game, setup = new_game.fresh_game(self.services.settings, setup)
        self.start(game, setup)

    def _announce(self, node: Node, result: Result | None) -> None:
        mover = node.position.turn.other
        if node.move == PASS:
            self.output.say(f"{mover} has no move and passes.", "yellow")
        elif result is not None:
            name = self.controller.setup.name(mover)
            move = move_name(node.move, node.position.size)
            because = f": {result.reason}" if result.reason else ""
            self.output.say(f"{mover} ({name}) plays {move}{because}.")

    def _take_leave(self) -> None:
        controller = self.controller
        unfinished = not (controller.finished or controller.setup.study)
        if self.output.console.is_terminal and unfinished and controller.slot.path.exists():
            self.output.say("The game is saved. To go on with it: othello play --continue", "dim")

    def _warn(self) -> None:
        for warning in self.services.take_warnings():
            print(self.output.plain(warning), file=sys.stderr)

    @contextmanager
    def _flag_alarm(self) -> Iterator[None]:
        """`input` cannot be interrupted portably, so a timer says when the flag falls."""
        clock = self.controller.clock
        if clock is None or clock.running is None:
            yield
            return
        seconds = min(clock.remaining(clock.running), threading.TIMEOUT_MAX)
        alarm = threading.Timer(seconds, self.output.say, ["\nTime is up. Press Enter.", "red"])
        alarm.daemon = True
        alarm.start()
        try:
            yield
        finally:
            alarm.cancel()
