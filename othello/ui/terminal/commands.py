"""What can be typed at the game's prompt, and what each word does."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from othello.app import new_game
from othello.app.controller import Controller
from othello.app.lab.dp_switch import toggle_dp
from othello.app.messages import sentence
from othello.app.setup import Setup, canonical
from othello.model import Color, Game, OthelloError, parse_move
from othello.model.notation import PASS_WORDS
from othello.ui.terminal import files
from othello.ui.terminal.coaching import Coaching
from othello.ui.terminal.insight import Insight
from othello.ui.terminal.position_view import legal_moves, show_game

if TYPE_CHECKING:
    from othello.ui.terminal.session import Session

HELP = """\
Trap a straight run of the other side's discs between yours, and they turn over.
With no such move (*) you pass. When neither can move, more discs wins.

  f5              play that square       moves          legal moves, and history
  undo, redo      take back, replay      board, Enter   show the board again
  hint            a bit more each time   eval           who is ahead
  heatmap         each move's value      weights        each square's weight
  tree            the last search        tree dp f5     DP's, from here, at f5
  dp              DP on or off           black hard     hand a side to a player
  review          grade this game        puzzle         an endgame to solve
  load FILE       or: load f5d6c3        save FILE      .pgn .sgf .ggf .txt .png
  setup           edit the position      pause, resume  stop and start the clock
  new, rematch    again; swap colours    resign         give up
  menu            choose another game    quit           leave; the game is saved"""

# The window's words for the same things, and others that people try.
_ALIASES = {"": "board", "?": "help", "rules": "help", "search": "tree", "open": "load"}


class Commands:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._output = output = session.output
        insight = Insight(output, session.services)
        self._coaching = Coaching(output, session.services)
        self.by_name: dict[str, Callable[[str], object]] = {
            "undo": lambda _: self._step(self._controller.undo, "undo"),
            "redo": lambda _: self._step(self._controller.redo, "redo"),
            "moves": lambda _: self._list_moves(),
            "board": lambda _: show_game(output, self._controller),
            "hint": lambda _: self._coaching.hint(self._helped().game),
            "heatmap": lambda rest: insight.heatmap(self._helped(), rest),
            "weights": lambda _: insight.heatmap(self._controller, "weights"),
            "eval": lambda _: insight.evaluation(self._helped()),
            "tree": lambda rest: self._off_the_clock(insight.tree, self._controller, rest),
            "dp": lambda _: output.say(toggle_dp(self._controller)),
            "review": lambda _: self._review(),
            "puzzle": lambda _: self._off_the_clock(self._coaching.puzzle),
            "load": lambda rest: self._off_the_clock(self._load, rest),
            "save": lambda rest: files.save(output, self._controller.game, rest),
            "setup": lambda rest: self._off_the_clock(self._set_up, rest),
            "black": lambda rest: self._hand_over(Color.BLACK, rest),
            "white": lambda rest: self._hand_over(Color.WHITE, rest),
            "pause": lambda _: self._controller.pause(),
            "resume": lambda _: self._controller.carry_on(),
            "resign": lambda _: self._controller.resign(),
            "new": lambda _: self._play_again(self._controller.setup.reseeded()),
            "rematch": lambda _: self._play_again(self._controller.setup.swapped()),
            "menu": lambda _: session.menu(),
            "help": lambda _: output.say(HELP),
        }

    @property
    def _controller(self) -> Controller:
        return self._session.controller

    def find(self, line: str) -> Callable[[str], object] | None:
        word = line.partition(" ")[0].lower()
        return self.by_name.get(_ALIASES.get(word, word))

    def obey(self, line: str) -> None:
        """Run a command or play a move. A slip is explained, and changes nothing."""
        command = self.find(line)
        try:
            if command:
                command(line.partition(" ")[2].strip())
            else:
                self._play(line)
        except OthelloError as error:
            self._output.say(sentence(error), "red")
            if not command and self._controller.human_to_move:
                moves = legal_moves(self._controller.game.position)
                self._output.say(f"Legal moves: {moves}. Type help for the commands.")

    def _play(self, line: str) -> None:
        word = line.partition(" ")[0].lower()
        if len(word) > 1 and word.isalpha() and word not in PASS_WORDS:
            alike = difflib.get_close_matches(word, [*self.by_name, "quit"], n=1)
            guess = f" Did you mean {alike[0]}?" if alike else ""
            raise OthelloError(f"{word[:20]!r} is not a square or a command.{guess}")
        square = unicodedata.normalize("NFKC", line).replace(" ", "")
        self._controller.play(parse_move(square, self._controller.game.size))

    def _helped(self) -> Controller:
        """The game, which no longer counts in the record if help is asked for before its end."""
        if not self._controller.finished:
            self._controller.stop_rating()
        return self._controller

    def _off_the_clock(self, call: Callable[..., object], *arguments: object) -> None:
        self._controller.suspend()
        call(*arguments)

    def _step(self, step: Callable[[], bool], name: str) -> None:
        if not step():
            self._output.say(f"There is nothing to {name}.")

    def _list_moves(self) -> None:
        game = self._controller.game
        if not game.outcome:
            self._output.say(f"Legal moves: {legal_moves(game.position)}")
        self._output.say(f"The game so far: {game.transcript() or 'no moves yet'}")

    def _review(self) -> None:
        controller = self._helped()
        self._off_the_clock(self._coaching.review, controller.game, controller.setup.you)

    def _load(self, argument: str) -> None:
        if game := files.load(self._output, argument, self._controller.game.size):
            self._session.start(game, Setup(study=True))
            self._output.say("Step with undo and redo. To play on, try: white level5", "dim")

    def _set_up(self, argument: str) -> None:
        if position := files.set_up(self._output, self._controller.game.position, argument):
            setup = replace(self._controller.setup, rated=False, study=False)
            self._session.start(Game(position), setup)

    def _hand_over(self, color: Color, spec: str) -> None:
        controller = self._controller
        if not spec:
            raise OthelloError(f"say who plays {color}, as in: {color.name.lower()} level5")
        if controller.setup.study:
            setup = Setup().with_player(color, canonical(spec))
            self._session.start(new_game.continuation(controller.game), setup)
        else:
            controller.set_player(color, canonical(spec))
            controller.carry_on()

    def _play_again(self, setup: Setup) -> None:
        old, settings = self._controller, self._session.services.settings
        self._session.start(*new_game.same_start(old.game, old.setup, setup, settings))
