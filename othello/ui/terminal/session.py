"""The terminal's loop: let the engines move, show the board, read a line, do what it says."""

import sys
import threading
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from othello.app import messages, new_game
from othello.app.controller import Controller
from othello.app.lab.dp_switch import toggle_dp
from othello.app.services import Services
from othello.app.settings import ABOUT
from othello.app.setup import Setup, canonical
from othello.app.storage.saves import SavedGame
from othello.engines import Result
from othello.model import PASS, Color, Game, Node, OthelloError, move_name, parse_move
from othello.ui.terminal import files
from othello.ui.terminal.coaching import Coaching
from othello.ui.terminal.insight import Insight
from othello.ui.terminal.output import Output
from othello.ui.terminal.position_view import legal_moves, show_ending, show_game
from othello.ui.terminal.questions import QuitError, choose_game, read
from othello.ui.terminal.waiting import wait

HELP = """\
Trap a straight run of the other side's discs between yours, and they turn over.
With no such move (*) you pass. When neither can move, more discs wins.

  f5              play that square       moves          legal moves, and history
  undo, redo      take back, replay      board          show the board again
  hint            a bit more each time   eval           who is ahead
  heatmap         each move's value      weights        each square's weight
  tree            the last search        tree dp f5     DP's, from here, at f5
  dp              DP on or off           black hard     hand a side to a player
  review          grade this game        puzzle         an endgame to solve
  load FILE       or: load f5d6c3        save FILE      .pgn .sgf .ggf .txt .png
  setup           edit the position      pause, resume  stop and start the clock
  new             the same game again    resign         give up
  menu            choose another game    quit           leave; the game is saved"""


class Session:
    def __init__(self, output: Output, services: Services, seed: int | None = None) -> None:
        self._output = output
        self._services = services
        self._seed = seed
        self._insight = Insight(output, services)
        self._coaching = Coaching(output, services)
        self._controller = Controller(services, Game(), Setup())
        self._shown: tuple[object, ...] = ()
        self._commands: dict[str, Callable[[str], object]] = {
            "undo": lambda _: self._step(self._controller.undo, "undo"),
            "redo": lambda _: self._step(self._controller.redo, "redo"),
            "moves": lambda _: self._list_moves(),
            "board": lambda _: show_game(output, self._controller),
            "hint": lambda _: self._hint(),
            "heatmap": lambda rest: self._insight.heatmap(self._controller, rest),
            "weights": lambda _: self._insight.heatmap(self._controller, "weights"),
            "eval": lambda _: self._insight.evaluation(self._controller),
            "tree": lambda rest: self._aside(self._insight.tree, self._controller, rest),
            "dp": lambda _: output.say(toggle_dp(self._controller)),
            "review": lambda _: self._review(),
            "puzzle": lambda _: self._aside(self._coaching.puzzle),
            "load": self._load,
            "save": lambda rest: files.save(output, self._controller.game, rest),
            "setup": self._set_up,
            "black": lambda rest: self._hand_over(Color.BLACK, rest),
            "white": lambda rest: self._hand_over(Color.WHITE, rest),
            "pause": lambda _: self._controller.pause(),
            "resume": lambda _: self._controller.carry_on(),
            "resign": lambda _: self._controller.resign(),
            "new": lambda _: self._play_again(),
            "menu": lambda _: self._menu(),
            "help": lambda _: output.say(HELP),
            "?": lambda _: output.say(HELP),
        }

    def run(
        self, game: Game | None = None, setup: Setup | None = None, resume: bool = False
    ) -> int:
        """Play `game` or a new one, asking who plays if need be. Returns the exit status."""
        try:
            with suppress(QuitError):
                if resume:
                    self._open(Controller.resume(self._services, self._services.saves.latest()))
                elif setup:
                    self._begin(game, setup)
                else:
                    self._menu(game)
                while self._catch_up():
                    with self._flag_alarm():
                        line = read(self._output, self._prompt())
                    self._obey(line)
        finally:
            self._controller.suspend()
        self._warn()
        return 1 if self._controller.error else 0

    def _catch_up(self) -> bool:
        """Run the game until it needs the user. False if there is no user for it to need."""
        controller = self._controller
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
        controller = self._controller
        stopped = controller.paused or controller.browsing or controller.game.outcome
        return bool(controller.human_to_move or stopped)

    def _wait_for_engine(self) -> None:
        controller, before = self._controller, self._controller.game.node

        def moved() -> bool:
            controller.update()
            return controller.game.node is not before or self._needs_user()

        wait(self._output, self._services, messages.whose_turn(controller), moved)

    def _show_if_changed(self) -> None:
        controller = self._controller
        state = (controller.game.node, controller.game.outcome, controller.paused)
        if state == self._shown:
            return
        self._shown = state
        show_game(self._output, controller)
        show_ending(self._output, controller)
        if controller.error:
            self._output.say(f"{controller.error}", "red")
        if controller.paused:
            self._output.say("The game is paused. Type resume to go on.")
        elif controller.browsing and not (controller.human_to_move or controller.game.outcome):
            self._output.say("This is an earlier position. Type redo, or resume to play from here.")
        elif controller.game.outcome and controller.setup.humans:
            self._output.say("Type review, new, undo or quit.", "dim")

    def _prompt(self) -> str:
        controller = self._controller
        if controller.game.outcome or controller.paused:
            return "> "
        return f"{controller.game.position.turn} to move> "

    def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        command = self._commands.get(word.lower())
        try:
            if command:
                command(rest.strip())
            elif line:
                square = unicodedata.normalize("NFKC", line).replace(" ", "")
                self._controller.play(parse_move(square, self._controller.game.size))
        except OthelloError as error:
            self._output.say(f"{str(error).rstrip('.')}.", "red")
            if not command and self._controller.human_to_move:
                moves = legal_moves(self._controller.game.position)
                self._output.say(f"Legal moves: {moves}. Type help for the commands.")

    def _open(self, controller: Controller) -> None:
        self._controller.suspend()
        self._controller, self._shown = controller, ()
        controller.on_move = self._announce
        for notice in messages.player_notices(controller):
            self._output.say(notice, "yellow")
        if controller.setup.humans:
            self._output.say("Type a square marked *, or help.", "dim")

    def _start(self, game: Game, setup: Setup) -> None:
        self._open(Controller(self._services, game, setup))

    def _begin(self, game: Game | None, setup: Setup) -> None:
        self._start(
            *((game, setup) if game else new_game.fresh_game(self._services.settings, setup))
        )

    def _announce(self, node: Node, result: Result | None) -> None:
        mover = node.position.turn.other
        if node.move == PASS:
            self._output.say(f"{mover} has no move and passes.", "yellow")
        elif result is not None:
            name, move = (
                self._controller.setup.name(mover),
                move_name(node.move, node.position.size),
            )
            because = f": {result.reason}" if result.reason else ""
            self._output.say(f"{mover} ({name}) plays {move}{because}.")

    def _menu(self, game: Game | None = None) -> None:
        self._controller.suspend()
        saved = self._services.saves.unfinished()
        self._warn()
        choice, typed = choose_game(
            self._output,
            self._services.settings,
            saved,
            lambda line: line.split()[0] in self._commands,
        )
        if isinstance(choice, SavedGame):
            self._open(Controller.resume(self._services, choice))
            return
        self._services.settings_file.update(**{key: getattr(choice, key) for key in ABOUT})
        self._begin(game, new_game.setup_from(choice, self._seed))
        if typed and self._catch_up():
            self._obey(typed)

    def _play_again(self) -> None:
        game, setup = self._controller.game, self._controller.setup
        again = replace(setup, seed=setup.seed + 1)
        self._start(*new_game.same_start(game, setup, again, self._services.settings))

    def _step(self, step: Callable[[], bool], name: str) -> None:
        if not step():
            self._output.say(f"There is nothing to {name}.")

    def _list_moves(self) -> None:
        game = self._controller.game
        if not game.outcome:
            self._output.say(f"Legal moves: {legal_moves(game.position)}")
        self._output.say(f"The game so far: {game.transcript() or 'no moves yet'}")

    def _hint(self) -> None:
        self._controller.stop_rating()
        self._coaching.hint(self._controller.game)

    def _review(self) -> None:
        self._aside(self._coaching.review, self._controller.game, self._controller.setup.you)

    def _load(self, argument: str) -> None:
        self._controller.suspend()
        if game := files.load(self._output, argument, self._controller.game.size):
            self._start(game, Setup(study=True))
            self._output.say("Step with undo and redo. To play on, try: white level5", "dim")

    def _set_up(self, argument: str) -> None:
        self._controller.suspend()
        if position := files.set_up(self._output, self._controller.game.position, argument):
            self._start(Game(position), replace(self._controller.setup, rated=False, study=False))

    def _hand_over(self, color: Color, spec: str) -> None:
        controller = self._controller
        if not spec:
            raise OthelloError(f"say who plays {color}, as in: {color.name.lower()} level5")
        if controller.setup.study:
            setup = Setup().with_player(color, canonical(spec))
            self._start(new_game.continuation(controller.game), setup)
        else:
            controller.set_player(color, canonical(spec))
            controller.carry_on()

    def _aside(self, call: Callable[..., object], *arguments: object) -> None:
        """Something that is not the game, and so is not charged to its clock."""
        self._controller.suspend()
        call(*arguments)

    def _warn(self) -> None:
        for warning in self._services.take_warnings():
            print(self._output.plain(warning), file=sys.stderr)

    @contextmanager
    def _flag_alarm(self) -> Iterator[None]:
        """`input` cannot be interrupted portably, so a timer says when the flag falls."""
        clock = self._controller.clock
        if clock is None or clock.running is None:
            yield
            return
        seconds = min(clock.remaining(clock.running), threading.TIMEOUT_MAX)
        alarm = threading.Timer(seconds, self._output.say, ["\nTime is up. Press Enter.", "red"])
        alarm.daemon = True
        alarm.start()
        try:
            yield
        finally:
            alarm.cancel()
