"""The terminal's loop: what can be typed at the game's prompt, and what each word does."""

import difflib
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from othello.app import new_game
from othello.app.actions import GameActions
from othello.app.characters import CHARACTERS
from othello.app.controller import Controller
from othello.app.messages import sentence
from othello.app.settings import ABOUT, Settings
from othello.app.setup import Aid, Help, Setup
from othello.app.storage.saves import SavedGame
from othello.coach.review.session import NOTHING_TO_RETRY
from othello.model import Color, Game, OthelloError
from othello.model.notation import PASS_WORDS, parse_move
from othello.ui.terminal import assistance_view, files, menu
from othello.ui.terminal.game_view import RULES, legal_moves
from othello.ui.terminal.lab import LabLessons
from othello.ui.terminal.output import WRONG, QuitError
from othello.ui.terminal.record_view import choose_saved_game, show_record
from othello.ui.terminal.session import TerminalSession
from othello.ui.terminal.training import Training

SHORT_HELP = """\
  f5      play that square        undo    take a move back
  hint    a bit more each time    review  go through the errors
  menu    choose another game     quit    leave; the game is saved

Type rules for the rules, or help all for every command."""

HELP = """\
  f5           play that square         moves           list the moves
  undo, redo   take back, put back      board, Enter    show the board again
  go 44        look back at move 44     pause, resume   stop or start the clock
  hint         get a hint               eval            see who is ahead
  heatmap      see each move's value    weights         see each square's weight
  think        watch every search       why             explain its last move
  tree         print its last search    tree f5         print the branch for f5
  dp, prune    switch DP or pruning     tree dp         print a new search by DP
  deeper       look one move further    shallower       look one move less far
  review       go through your errors   review 2        review game 2 of a match
  learn        take Othello lessons     lab             take search lessons
  puzzle       solve puzzles            daily, run      daily or timed puzzles
  rating       see your record          games           list your saved games
  load FILE    open a game              save FILE       save a game or a picture
  setup        edit the position        black hard      let Hard play Black
  new          start again              rematch         start again, other side
  resign       give up                  next            next game or opponent
  scorecard    see the match's games    profile NAME    switch to another player
  rules, help  show the rules, or help  menu, quit      leave; the game is saved
  In a review: Enter to go on, next, prev, end, table, summary, retry, back"""

# The window's words for the same things, and others that people try.
_ALIASES = {
    "": "board",
    "?": "help",
    "search": "tree",
    "open": "load",
    "record": "rating",
    "history": "games",
    "course": "learn",
    "puzzles": "puzzle",
}
_STEPS = {"previous": GameActions.previous, "next": GameActions.next}
_NEED_NO_GAME = ("help", "rules", "rating", "learn", "lab", "puzzle", "daily", "run")


class Commands:
    def __init__(self, session: TerminalSession) -> None:
        self._session = session
        self._output = output = session.output
        self._training = training = Training(output, session.services, session.seed)
        do = session.perform
        self._plain: dict[str, Callable[[], object]] = {
            "moves": self._list_moves,
            "board": session.show_again,
            "hint": self._hint,
            "weights": lambda: self._overlay(Aid.WEIGHTS),
            "eval": lambda: self._overlay(Aid.BAR),
            "dp": self._toggle_dp,
            "prune": lambda: do(self._actions.prune()),
            "deeper": lambda: do(self._actions.deeper()),
            "shallower": lambda: do(self._actions.shallower()),
            "why": self._why,
            "rating": lambda: show_record(output, session.services.progress.games),
            "games": lambda: self._off_the_clock(self._open_saved),
            "next": lambda: do(self._actions.go_on()),
            "puzzle": lambda: self._train(training.puzzle),
            "daily": lambda: self._train(training.daily),
            "run": lambda: self._train(training.timed_run),
            "rules": lambda: output.say(RULES),
            "scorecard": lambda: do(self._actions.scorecard()),
            "pause": lambda: do(self._actions.pause()),
            "resume": lambda: do(self._actions.resume()),
            "resign": lambda: do(self._actions.resign()),
            "new": lambda: do(self._actions.new_game()),
            "rematch": lambda: do(self._actions.rematch()),
            "menu": self._menu,
        }
        self._with_argument: dict[str, Callable[[str], object]] = {
            "undo": lambda rest: do(self._actions.undo(_number(rest or "1", "undo 3"))),
            "redo": lambda rest: do(self._actions.redo(_number(rest or "1", "redo 3"))),
            "go": self._go,
            "learn": lambda rest: self._train(training.learn, rest),
            "lab": self._lab,
            "think": self._think,
            "review": self._review,
            "heatmap": self._heatmap,
            "tree": lambda rest: self._off_the_clock(self._tree, rest),
            "load": lambda rest: self._off_the_clock(self._load, rest),
            "save": lambda rest: files.save(output, self._controller.game, rest),
            "setup": lambda rest: self._off_the_clock(self._set_up, rest),
            "black": lambda rest: self._hand_over(Color.BLACK, rest),
            "white": lambda rest: self._hand_over(Color.WHITE, rest),
            "profile": self._profile,
            "help": self._help,
        }
        self.names = [*self._plain, *self._with_argument]

    @property
    def _controller(self) -> Controller:
        return self._session.controller

    @property
    def _actions(self) -> GameActions:
        return self._session.actions

    def run(
        self, game: Game | None = None, setup: Setup | None = None, resume: bool = False
    ) -> int:
        """Play `game` or a new one, asking who plays if need be. Returns the exit status."""
        try:
            self.play(game, setup, resume)
        finally:
            status = self._session.take_leave(self._output)
        return status

    def play(self, game: Game | None, setup: Setup | None, resume: bool) -> None:
        """Until the user quits."""
        session = self._session
        with suppress(QuitError):
            if resume:
                session.carry_on(session.services.saves.latest())
            elif not (setup and session.start(game, setup)):
                self._menu(game)
            while session.catch_up():
                self.obey(session.read_line())

    def obey(self, line: str) -> None:
        """Run a command or play a move. A mistake is explained, and changes nothing."""
        word, argument = _split(line)
        self._output.new_page()
        try:
            if self._in_review(line):
                return
            if not line and self._session.between_games:
                self._session.perform(self._actions.rematch())
            elif word in self._with_argument:
                self._with_argument[word](argument)
            elif word not in self._plain:
                self._play(line)
            elif argument:
                raise OthelloError(f"type {word} with nothing after it")
            else:
                self._plain[word]()
        except OthelloError as error:
            self._output.say(sentence(error), WRONG)
            if (
                word not in self.names
                and self._controller.human_to_move
                and not self._session.review
            ):
                moves = legal_moves(self._controller.game.position)
                self._output.say(f"Legal moves: {moves}. Type help for the commands.")

    def _menu(self, game: Game | None = None) -> None:
        """Go on until a game is chosen. A move or a command starts the usual one."""
        before = self._controller
        before.suspend()
        while self._controller is before:
            saved, again = self._session.services.saves.unfinished(), False
            while not self._choose(self._read_choice(saved, again=again), saved, game):
                again = True

    def _read_choice(self, saved: SavedGame | None, *, again: bool) -> str:
        if not again:
            menu.show_menu(self._output, self._session.services, saved)
            self._session.warn()
        return self._output.read("Choose> ")

    def _choose(self, line: str, saved: SavedGame | None, game: Game | None) -> bool:
        """Act on an answer to the menu. False if the menu is still in view, and wants another."""
        session, services, word = self._session, self._session.services, _split(line)[0]
        if not line and menu.enter_continues(self._output, saved):
            word = "continue"
        if word in menu.MODES:
            try:
                choice = menu.ask_details(self._output, services, menu.MODES[word])
            except menu.BackError:
                return True
            services.settings_file.update(**{key: getattr(choice, key) for key in ABOUT})
            session.start(game, new_game.setup_from(choice, session.seed))
        elif word == menu.WATCH_IT_THINK:
            self._output.tip("After each of its moves you will see its search. Try dp.")
            size = menu.usual_game(self._output, services).size
            session.start(*new_game.watch_it_think(session.seed, size))
        elif word in ("c", "continue") and saved:
            session.carry_on(saved)
        elif word in ("c", "continue"):
            self._output.say("There is no unfinished game to continue.", WRONG)
            return False
        elif word == "profile":
            return self._switch_profile(_split(line)[1])
        elif word in (*_NEED_NO_GAME, "games"):
            self.obey(line)
            return word not in ("help", "rules", "rating")
        elif word in CHARACTERS:  # as a click on the list of opponents gives
            self._start(replace(services.settings, mode="computer", opponent=word), game)
        elif word in self.names or re.fullmatch(r"[a-p]\d+", word):
            begun = self._start(menu.usual_game(self._output, services), game)
            if begun and line and word != "new" and session.catch_up():
                self.obey(line)
        else:
            self._output.say(f"{line[:20]!r} is not a choice: press Enter, or type 1 to 4.", WRONG)
            return False
        return True

    def _start(self, choice: Settings, game: Game | None) -> bool:
        """That kind of game against that opponent, with the options last used for it."""
        session, file = self._session, self._session.services.settings_file
        file.choose_mode(choice.mode)
        file.update(opponent=choice.opponent)
        return session.start(game, new_game.setup_from(file.current, session.seed))

    def _profile(self, name: str) -> None:
        if self._switch_profile(name):
            self._menu()

    def _switch_profile(self, name: str) -> bool:
        """With no name, say who there is."""
        services = self._session.services
        with self._output.explaining():
            if name:
                self._controller.suspend()
                services.switch_profile(services.profiles.find_or_add(name))
                return True
            names = ", ".join(each.name for each in services.profiles.all)
            self._output.say(f"Playing here: {names}. Type profile NAME to switch, or to add one.")
        return False

    def _play(self, line: str) -> None:
        word = _split(line)[0]
        if len(word) > 1 and word.isalpha() and word not in PASS_WORDS:
            alike = difflib.get_close_matches(word, [*self.names, "quit"], n=1)
            guess = f" Did you mean {alike[0]}?" if alike else ""
            raise OthelloError(f"{word[:20]!r} is not a square or a command.{guess}")
        square = unicodedata.normalize("NFKC", line).replace(" ", "")
        controller, move = self._controller, parse_move(square, self._controller.game.size)
        action = self._actions.play(move)
        if not (action.possible and assistance_view.warns_of(self._output, controller, move)):
            self._session.perform(action)

    def _go(self, argument: str) -> None:
        """At either end of the game, a step beyond it does nothing."""
        if argument not in _STEPS:
            self._session.perform(self._actions.go_before(_number(argument, "go 44")))
        elif (step := _STEPS[argument](self._actions)).possible:
            self._session.perform(step)

    def _help(self, topic: str) -> None:
        self._output.say(HELP if topic else SHORT_HELP)

    def _hint(self) -> None:
        self._session.perform(self._actions.hint())
        assistance_view.hint(self._output, self._controller)

    def _overlay(self, aid: Aid) -> None:
        """At the prompt it is printed once."""
        output, controller = self._output, self._controller
        if aid is Aid.WEIGHTS:
            assistance_view.weights(output, controller)
        elif aid is Aid.BAR:
            self._look(Help.EVALUATION, partial(assistance_view.evaluation, output, controller))
        else:
            self._look(Help.HEATMAP, partial(assistance_view.heatmap, output, controller))

    def _look(self, kind: Help, show: Callable[[], object]) -> None:
        self._session.perform(self._actions.look(kind, show))

    def _heatmap(self, argument: str) -> None:
        self._overlay(Aid.WEIGHTS if argument.lower().startswith("w") else Aid.HEATMAP)

    def _tree(self, argument: str) -> None:
        self._look(Help.SEARCH, assistance_view.tree(self._output, self._controller, argument))

    def _off_the_clock(self, call: Callable[..., object], *arguments: object) -> None:
        self._controller.suspend()
        call(*arguments)

    def _list_moves(self) -> None:
        game = self._controller.game
        if not game.outcome:
            self._output.say(f"Legal moves: {legal_moves(game.position)}")
        self._output.say(f"The game so far: {game.transcript() or 'no moves yet'}")

    def _review(self, argument: str) -> None:
        """This game, or another of its match."""
        session, actions = self._session, self._actions
        session.perform(
            actions.review_game(_number(argument, "review 2")) if argument else actions.review()
        )

    def _in_review(self, line: str) -> bool:
        """Whether a review took the line. Anything that it does not know ends it."""
        review = self._session.review
        if review is None:
            return False
        if review.obey(word := line.lower()):
            return True
        if not word and review.enter_retries:
            word = "retry"
        if word == "retry" and not review.mistakes:
            raise OthelloError(NOTHING_TO_RETRY)
        review.close()
        if word == "retry":
            self._training.retry(review.mistakes)
            self._output.new_page()
            return review.obey("summary")
        self._session.review = None
        if leaving := word in ("", "back", "n"):
            self._session.show_again()
        return leaving

    def _train(self, call: Callable[..., object], *arguments: object) -> None:
        """Afterwards the last board in view is not the game's, so that is shown again."""
        self._off_the_clock(call, *arguments)
        self._session.show_again()

    def _open_saved(self) -> None:
        if saved := choose_saved_game(self._output, self._session.services.saves):
            self._session.resume(saved)
            if self._controller.finished and (card := self._actions.scorecard()).possible:
                self._session.perform(card)

    def _lab(self, argument: str) -> None:
        self._train(LabLessons(self._output, self._session.services).run, argument)

    def _why(self) -> None:
        words = assistance_view.why(self._output, self._controller)
        self._look(Help.SEARCH, partial(self._output.say, words))

    def _think(self, argument: str) -> None:
        if argument:
            raise OthelloError("type think with nothing after it")
        self._session.perform(self._actions.show(Aid.PANEL))
        shown = self._controller.assistance.shows(Aid.PANEL)
        self._output.say(f"The engine's searches are {'shown from now on' if shown else 'hidden'}.")

    def _toggle_dp(self) -> None:
        self._session.perform(self._actions.dp())
        if self._actions.dp().on:
            self._output.tip("Type tree for the last search, or tree dp for one of 4 plies.")

    def _load(self, argument: str) -> None:
        size, settings = self._controller.game.size, self._session.services.settings
        if game := files.load(self._output, argument, size, settings.encoding):
            self._session.start(game, Setup(study=True))

    def _set_up(self, argument: str) -> None:
        if position := files.set_up(self._output, self._controller.game.position, argument):
            self._session.perform(self._actions.start_from(position))

    def _hand_over(self, color: Color, spec: str) -> None:
        if not spec:
            raise OthelloError(f"say who plays {color}, as in: {color.name.lower()} level5")
        self._session.perform(self._actions.hand_over(color, spec))


def _split(line: str) -> tuple[str, str]:
    word, _, argument = line.partition(" ")
    return _ALIASES.get(word.lower(), word.lower()), argument.strip()


def _number(text: str, example: str) -> int:
    if not (text.isdecimal() and len(text) <= 3 and int(text) > 0):
        raise OthelloError(f"give a number from 1 to 999, as in: {example}")
    return int(text)
