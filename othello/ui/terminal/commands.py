"""The terminal's loop: what can be typed at the game's prompt, and what each word does."""

import difflib
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from othello.app import new_game
from othello.app.controller import Controller
from othello.app.messages import resign_question, sentence
from othello.app.settings import ABOUT
from othello.app.setup import Aid, Help, Setup, canonical
from othello.app.storage.saves import SavedGame
from othello.app.summary import summarize
from othello.coach.progress.training import Mistake
from othello.model import PASS, Color, Game, OthelloError
from othello.model.notation import PASS_WORDS, parse_move
from othello.ui.terminal import files, menu
from othello.ui.terminal.assistance_view import AssistanceView
from othello.ui.terminal.game_view import RULES, legal_moves
from othello.ui.terminal.output import QuitError
from othello.ui.terminal.record_view import choose_saved_game, show_record
from othello.ui.terminal.review import ReviewSteps
from othello.ui.terminal.session import TerminalSession
from othello.ui.terminal.training import Training

SHORT_HELP = f"""{RULES}

  f5      play that square        undo    take a move back
  hint    a bit more each time    review  go through the errors
  menu    choose another game     quit    leave; the game is saved

Type help all for every command."""

HELP = f"""{RULES}

  f5              play that square       moves          legal moves, and history
  undo, redo 3    take back, replay      board, Enter   show the board again
  go 44           just before move 44    pause, resume  stop and start the clock
  hint            a bit more each time   eval           who is ahead
  heatmap         each move's value      weights        each square's weight
  tree            the last search        tree dp f5     DP's, from here, at f5
  think           show every search      dp             DP on or off
  review          go through the errors  review 2       or game 2 of the match
  learn           the course             puzzle, daily  positions to solve
  record          rating and opponents   games          your saved games
  load FILE       or: load f5d6c3        save FILE      .pgn .sgf .ggf .txt .png
  setup           edit the position      black hard     hand a side to a player
  new, rematch    again; swap colours    next           next game or opponent
  resign          give up                menu           choose another game
  help all        these lines            quit           leave; the game is saved"""

# The window's words for the same things, and others that people try.
_ALIASES = {
    "": "board",
    "?": "help",
    "rules": "help",
    "search": "tree",
    "open": "load",
    "rating": "record",
    "history": "games",
    "course": "learn",
    "puzzles": "puzzle",
}
_NEED_NO_GAME = ("help", "record", "learn", "puzzle", "daily")


class Commands:
    def __init__(self, session: TerminalSession) -> None:
        self._session = session
        self._output = output = session.output
        self._views = views = AssistanceView(output, session.services)
        self._training = training = Training(output, session.services, session.seed)
        self._steps: ReviewSteps | None = None  # the review that is being gone through
        self._to_retry: list[Mistake] = []
        self._plain: dict[str, Callable[[], object]] = {
            "moves": self._list_moves,
            "board": session.show_again,
            "hint": lambda: views.hint(self._controller),
            "weights": lambda: views.heatmap(self._controller, "weights"),
            "eval": lambda: views.evaluation(self._controller),
            "dp": self._toggle_dp,
            "think": self._toggle_thinking,
            "record": lambda: show_record(output, session.services.progress.games),
            "games": lambda: self._off_the_clock(self._open_saved),
            "next": self._next,
            "puzzle": self._puzzle,
            "daily": lambda: self._train(training.daily),
            "pause": lambda: self._controller.pause(),
            "resume": self._resume,
            "resign": self._resign,
            "new": lambda: self._play_again(swap=False),
            "rematch": self._rematch,
            "menu": self._menu,
        }
        self._with_argument: dict[str, Callable[[str], object]] = {
            "undo": self._undo,
            "redo": lambda rest: self._step(self._controller.redo, "redo", rest),
            "go": self._go,
            "learn": lambda rest: self._train(training.learn, rest),
            "review": self._review,
            "heatmap": lambda rest: views.heatmap(self._controller, rest),
            "tree": lambda rest: self._off_the_clock(views.tree, self._controller, rest),
            "load": lambda rest: self._off_the_clock(self._load, rest),
            "save": lambda rest: files.save(output, self._controller.game, rest),
            "setup": lambda rest: self._off_the_clock(self._set_up, rest),
            "black": lambda rest: self._hand_over(Color.BLACK, rest),
            "white": lambda rest: self._hand_over(Color.WHITE, rest),
            "help": lambda rest: output.say(HELP if rest else SHORT_HELP),
        }
        self.names = [*self._plain, *self._with_argument]

    @property
    def _controller(self) -> Controller:
        return self._session.controller

    def run(
        self, game: Game | None = None, setup: Setup | None = None, resume: bool = False
    ) -> int:
        """Play `game` or a new one, asking who plays if need be. Returns the exit status."""
        session = self._session
        try:
            with suppress(QuitError):
                if resume:
                    session.resume(session.services.saves.latest())
                elif setup:
                    session.start(game, setup)
                else:
                    self._menu(game)
                while session.catch_up():
                    self.obey(self._output.read("Review> ") if self._steps else session.read_line())
        finally:
            self._controller.suspend()
        session.take_leave()
        return 1 if self._controller.error else 0

    def obey(self, line: str) -> None:
        """Run a command or play a move. A slip is explained, and changes nothing."""
        word, argument = _split(line)
        try:
            if self._in_review(line):
                return
            if not line and self._session.between_games:
                self._session.next_game()
            elif word in self._with_argument:
                self._with_argument[word](argument)
            elif word not in self._plain:
                self._play(line)
            elif argument:
                raise OthelloError(f"type {word} with nothing after it")
            else:
                self._plain[word]()
        except OthelloError as error:
            self._output.say(sentence(error), "red")
            if word not in self.names and self._controller.human_to_move and not self._steps:
                moves = legal_moves(self._controller.game.position)
                self._output.say(f"Legal moves: {moves}. Type help for the commands.")

    def _menu(self, game: Game | None = None) -> None:
        """Go on until a game is chosen. A move or a command starts the usual one."""
        session, services, output = self._session, self._session.services, self._output
        before = self._controller
        before.suspend()
        while self._controller is before:
            saved = services.saves.unfinished()
            menu.show_menu(output, services, saved)
            session.warn()
            while not self._choose(output.read("Choose> "), saved, game):
                pass

    def _choose(self, line: str, saved: SavedGame | None, game: Game | None) -> bool:
        """Act on an answer to the menu. False if the menu is still in view, and wants another."""
        session, services, word = self._session, self._session.services, _split(line)[0]
        if not line and menu.enter_continues(self._output, saved):
            word = "continue"
        if word in menu.MODES:
            choice = menu.ask_details(self._output, services, menu.MODES[word])
            services.settings_file.update(**{key: getattr(choice, key) for key in ABOUT})
            session.start(game, new_game.setup_from(choice, session.seed))
        elif word == menu.WATCH_IT_THINK:
            self._output.say("After each of its moves you will see its search. Try dp.", "dim")
            session.start(*new_game.watch_it_think(session.seed))
        elif word in ("c", "continue") and saved:
            session.resume(saved)
        elif word in ("c", "continue"):
            self._output.say("There is no unfinished game to continue.", "red")
            return False
        elif word in (*_NEED_NO_GAME, "games"):
            self.obey(line)
            return word not in ("help", "record")
        elif word in self.names or re.fullmatch(r"[a-p]\d+", word):
            session.start(game, new_game.setup_from(services.settings, session.seed))
            if line and word != "new" and session.catch_up():
                self.obey(line)
        else:
            self._output.say(f"{line[:20]!r} is not a choice: press Enter, or type 1 to 4.", "red")
            return False
        return True

    def _play(self, line: str) -> None:
        word = _split(line)[0]
        if len(word) > 1 and word.isalpha() and word not in PASS_WORDS:
            alike = difflib.get_close_matches(word, [*self.names, "quit"], n=1)
            guess = f" Did you mean {alike[0]}?" if alike else ""
            raise OthelloError(f"{word[:20]!r} is not a square or a command.{guess}")
        square = unicodedata.normalize("NFKC", line).replace(" ", "")
        controller, move = self._controller, parse_move(square, self._controller.game.size)
        if controller.browsing and controller.human_to_move:
            controller.game.position.play(move)  # an illegal move is not worth a question
            if not self._both_agree():
                return
        if not self._views.warns_of(controller, move):
            controller.play(move)

    def _undo(self, argument: str) -> None:
        _number(argument or "1", "undo 3")
        if self._both_agree():
            self._step(self._controller.undo, "undo", argument)

    def _resume(self) -> None:
        if not self._controller.browsing or self._both_agree():
            self._controller.carry_on()

    def _both_agree(self) -> bool:
        """Between friends, ask before moves are taken back. A nameless script is never asked."""
        controller = self._controller
        someone = self._output.interactive or any(map(controller.setup.given_name, Color))
        if not (someone and controller.undo_question):
            return True
        controller.asking = True
        agreed = self._output.agrees(controller.undo_question)
        controller.asking = False
        if not agreed:
            self._output.say("The game stands as it is.")
        return agreed

    def _off_the_clock(self, call: Callable[..., object], *arguments: object) -> None:
        self._controller.suspend()
        call(*arguments)

    def _step(self, step: Callable[[], bool], name: str, times: str) -> None:
        if not sum(step() for _ in range(_number(times or "1", f"{name} 3"))):
            self._output.say(f"There is nothing to {name}.")

    def _go(self, argument: str) -> None:
        """Moves are numbered by discs placed, as the review numbers them."""
        number, game = _number(argument, "go 44"), self._controller.game
        before = [node.parent for node in game.line() if node.move != PASS and node.parent]
        self._controller.go_to(before[number - 1] if number <= len(before) else game.last)

    def _list_moves(self) -> None:
        game = self._controller.game
        if not game.outcome:
            self._output.say(f"Legal moves: {legal_moves(game.position)}")
        self._output.say(f"The game so far: {game.transcript() or 'no moves yet'}")

    def _review(self, argument: str) -> None:
        """This game, or another of its match."""
        controller, match = self._controller, self._controller.setup.match
        game, you = controller.game, controller.setup.you
        if argument and (number := _number(argument, "review 2")) != (match.number if match else 1):
            saves = self._session.services.saves
            if not (match and (path := saves.games_of(match).get(number))):
                raise OthelloError(f"this match has no game {number}")
            saved = saves.load(path)
            game, you = saved.game, saved.setup.you
        elif game.line():
            controller.assistance.note(Help.REVIEW)
        controller.suspend()
        self._steps = ReviewSteps(self._output, self._session.services, game, you)
        self._steps.introduce()
        self._to_retry, controller.asking = self._steps.mistakes, True

    def _in_review(self, line: str) -> bool:
        """Whether a review took the line. Anything that it does not know ends it."""
        if self._steps is None:
            return False
        if self._steps.obey(line.lower()):
            return True
        self._steps, self._controller.asking = None, False
        if leaving := line.lower() in ("", "back", "n"):
            self._session.show_again()
        return leaving

    def _puzzle(self) -> None:
        mistakes, self._to_retry = self._to_retry, []
        self._train(self._training.puzzle, mistakes)

    def _train(self, call: Callable[..., object], *arguments: object) -> None:
        """Afterwards the last board in view is not the game's, so that is shown again."""
        self._off_the_clock(call, *arguments)
        self._session.show_again()

    def _open_saved(self) -> None:
        if saved := choose_saved_game(self._output, self._session.services.saves):
            self._session.resume(saved)

    def _toggle_thinking(self) -> None:
        assistance = self._controller.assistance
        assistance.toggle(Aid.PANEL)
        shown = assistance.shows(Aid.PANEL)
        self._output.say(f"The engine's searches are {'shown from now on' if shown else 'hidden'}.")

    def _toggle_dp(self) -> None:
        self._output.say(self._controller.toggle_dp())
        if self._controller.uses_dp:
            self._output.say("Type tree for the last search, or tree dp for one of 4 plies.", "dim")

    def _next(self) -> None:
        """The next game of the match, or else the opponent that the game's end offered."""
        summary, session = summarize(self._controller), self._session
        if summary is None:
            raise OthelloError("this game is not over: type resign, or new")
        if summary.opponent:
            session.services.settings_file.update(opponent=summary.opponent.spec)
            self._play_again(swap=False, opponent=summary.opponent.spec)
        else:
            self._rematch()

    def _resign(self) -> None:
        controller, output = self._controller, self._output
        question = resign_question(controller.setup, controller.game.position.turn)
        if not output.interactive or controller.finished or output.agrees(question):
            controller.resign()

    def _rematch(self) -> None:
        if self._session.between_games:
            self._session.next_game()
        else:
            self._play_again(swap=True)

    def _load(self, argument: str) -> None:
        size, settings = self._controller.game.size, self._session.services.settings
        if game := files.load(self._output, argument, size, settings.encoding):
            self._session.start(game, Setup(study=True))

    def _set_up(self, argument: str) -> None:
        if position := files.set_up(self._output, self._controller.game.position, argument):
            _, setup = new_game.play_again(self._controller, swap=False)
            self._session.start(Game(position), replace(setup, rated=False))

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

    def _play_again(self, *, swap: bool, opponent: str | None = None) -> None:
        self._session.start(*new_game.play_again(self._controller, swap=swap, opponent=opponent))


def _split(line: str) -> tuple[str, str]:
    word, _, argument = line.partition(" ")
    return _ALIASES.get(word.lower(), word.lower()), argument.strip()


def _number(text: str, example: str) -> int:
    if not (text.isdecimal() and len(text) <= 3 and int(text) > 0):
        raise OthelloError(f"give a number from 1 to 999, as in: {example}")
    return int(text)
