"""Everything that a player can ask for in a game, once.

An interface binds each action to its keys, buttons or words, and puts its question in its own
way. It decides nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from othello.app import history, new_game
from othello.app.controller import Controller
from othello.app.scorecard import Scorecard, scorecard_of
from othello.app.setup import Aid, Help, Setup, canonical
from othello.app.summary import GameSummary, NextStep, summarize
from othello.app.switchboard import Change, Switchboard
from othello.model import PASS, Color, Game, Move, OthelloError, Position
from othello.model.game import Node

GAME_OVER = "the game is over"
GIVES_UP_THE_WIN = "This game is rated. If you do, a win or a draw will not count, but a loss will."
_HELP_QUESTIONS = {
    Help.HEATMAP: "Show each move's value?",
    Help.EVALUATION: "Show who is ahead?",
    Help.SEARCH: "Show the search?",
    Help.REVIEW: "Review before the end?",
    Help.PLAYERS: "Change players?",
}


class Question(NamedTuple):
    """What to ask before an action, and the words for its two answers."""

    title: str
    text: str
    yes: str
    no: str = "Cancel"
    for_opponent: bool = False  # the other player's consent, rather than a second thought


@dataclass(frozen=True, slots=True)
class Action:
    """One thing to ask for, as the game stands now."""

    name: str
    label: str
    effect: Callable[[], object]
    refusal: str = ""  # why it is not possible, if it is not
    question: Question | None = None
    on: bool = False  # for a switch

    @property
    def possible(self) -> bool:
        return not self.refusal

    def perform(self, ask: Callable[[Question, Callable[[], object]], object]) -> None:
        """`ask` is given the question, if there is one, and what to call on a yes."""
        if self.refusal:
            raise OthelloError(self.refusal)
        if self.question:
            ask(self.question, self.effect)
        else:
            self.effect()


class Interface(NamedTuple):
    """What an action may have its interface show."""

    open_game: Callable[[Controller], object]
    open_review: Callable[[Controller], object]
    open_scorecard: Callable[[Scorecard], object]
    notify: Callable[[str], object]


def begin(controller: Controller, open_game: Callable[[Controller], object]) -> Action:
    """A new game from a menu. If it is rated, it ends the rated game that Continue offers."""
    services = controller.services
    saved = services.saves.unfinished() if controller.assistance.counts else None
    action = Action("begin", "Play", partial(open_game, controller))
    return _abandoning(Controller.resume(services, saved), action) if saved else action


def _abandoning(left: Controller, action: Action) -> Action:
    """`action`, which first resigns a game that would otherwise dodge its loss."""
    if not left.assistance.committed:
        return action

    def effect() -> None:
        left.resign()
        action.effect()

    opponent = left.setup.name(left.would_resign.other)
    text = f"Your rated game against {opponent} is not finished. It will count as a loss."
    return replace(action, effect=effect, question=Question("Start a new game?", text, "New game"))


class GameActions:
    """The actions of one game. Ask afresh for each whenever it is wanted."""

    def __init__(self, controller: Controller, interface: Interface) -> None:
        self._controller = controller
        self._game = controller.game
        self._assistance = controller.assistance
        self._interface = interface
        self._summary: tuple[int, GameSummary | None] = -1, None

    @property
    def summary(self) -> GameSummary | None:
        """The game summed up, while its end is on the board."""
        if self._summary[0] != self._controller.version:
            self._summary = self._controller.version, summarize(self._controller)
        return self._summary[1]

    def offers(self) -> list[Action]:
        """What to do next when the game is not running, the likeliest first."""
        controller, step = self._controller, self.summary and self.summary.step
        if step is NextStep.SCORECARD:
            return [self.scorecard(), self.review()]
        if step is NextStep.NEW_OPPONENT:
            return [self.next_opponent(), self.review()]
        if step is NextStep.REVIEW:
            return [self.review(), self.rematch()]
        if controller.finished:
            return [self.rematch(), self.review()]
        if controller.browsing and not controller.paused:
            latest = replace(self.last(), label="Latest move")
            return [latest, replace(self.resume(), label="Play from here")]
        return [self.resume()] if controller.paused else []

    # Playing

    def play(self, move: Move) -> Action:
        controller = self._controller
        consent = self._consent() if controller.browsing else None
        refusal = controller.why_not_play(move)
        return Action("play", "Play", partial(controller.play, move), refusal, consent)

    def undo(self, times: int = 1) -> Action:
        effect = partial(_repeat, self._controller.undo, times)
        refusal = "" if self._controller.can_undo else "there is nothing to undo"
        return Action("undo", "Undo", effect, refusal, self._consent())

    def redo(self, times: int = 1) -> Action:
        refusal = "" if self._controller.can_redo else "there is nothing to redo"
        return Action("redo", "Redo", partial(_repeat, self._controller.redo, times), refusal)

    def pause(self) -> Action:
        controller = self._controller
        refusal = GAME_OVER if controller.finished else ""
        return Action("pause", "Pause", controller.pause, refusal, on=controller.paused)

    def resume(self) -> Action:
        """After a pause or an engine's error, or from an earlier position."""
        controller = self._controller
        consent = self._consent() if controller.browsing and not controller.paused else None
        refusal = GAME_OVER if self._game.outcome else ""
        return Action("pause", "Resume", controller.carry_on, refusal, consent)

    def resign(self) -> Action:
        controller, setup = self._controller, self._controller.setup
        loser = controller.would_resign
        title = "Resign this game?" if setup.you else f"Does {setup.name(loser)} resign?"
        question = Question(title, f"{setup.name(loser.other)} will win.", "Resign")
        return Action("resign", "Resign", controller.resign, controller.why_not_resign, question)

    def hand_over(self, color: Color, player: str) -> Action:
        """Give a side to another player. That is done in a copy of a game that must stand."""
        controller, spec = self._controller, canonical(player)

        def effect() -> None:
            setup = controller.setup
            if setup.study or self._assistance.committed:
                self._assistance.note(Help.PLAYERS)
                players = Setup() if setup.study else Setup(black=setup.black, white=setup.white)
                self._start(new_game.continuation(self._game), players.with_player(color, spec))
            else:
                controller.set_player(color, spec)
                controller.carry_on()

        consent = self._consent() if controller.browsing else self._at_stake("Change players?")
        return Action("play_on", "Change players", effect, question=consent)

    # Looking at other positions of the game

    def first(self) -> Action:
        return self._go("first", "First move", self._game.root)

    def last(self) -> Action:
        return self._go("last", "Last move", self._controller.end)

    def previous(self) -> Action:
        effect = partial(self._controller.step, -1)
        return replace(self.first(), name="previous", label="Previous move", effect=effect)

    def next(self) -> Action:
        effect = partial(self._controller.step, 1)
        return replace(self.last(), name="next", label="Next move", effect=effect)

    def variation(self) -> Action:
        other = history.next_variation(self._game)
        return self._go("variation", "Next variation", other or self._game.node)

    def go_before(self, number: int) -> Action:
        """Moves are numbered by discs placed, as the review numbers them."""
        before = [node.parent for node in self._game.line() if node.move != PASS and node.parent]
        node = before[number - 1] if number <= len(before) else self._controller.end
        return Action("go", "Go to a move", partial(self._controller.go_to, node))

    # Help

    def hint(self) -> Action:
        controller, assistance = self._controller, self._assistance
        label = "Tell more" if assistance.hint and assistance.has_more_hints else "Hint"
        refusal = "" if controller.human_to_move else "a hint is for your own turn"
        refusal = GAME_OVER if self.summary else refusal
        return Action("hint", label, assistance.next_hint, refusal, self._at_stake("Take a hint?"))

    def show(self, aid: Aid) -> Action:
        """Switch an overlay, or the search, on or off."""
        toggle = partial(self._assistance.toggle, aid)
        kind = self._assistance.gives_away(aid)
        question = self._at_stake(_HELP_QUESTIONS[kind]) if kind else None
        return Action(aid.action, aid.label, toggle, "", question, self._assistance.shows(aid))

    def look(self, kind: Help, show: Callable[[], object]) -> Action:
        """Help that is shown once, by `show`."""

        def effect() -> None:
            self._assistance.note(kind)
            show()

        question = self._at_stake(_HELP_QUESTIONS[kind])
        return Action(kind.value, kind.value.capitalize(), effect, question=question)

    def dp(self) -> Action:
        switches = Switchboard(self._controller)
        return self._tune("dp", "Dynamic programming", switches.toggle_dp(), on=switches.dp)

    def prune(self) -> Action:
        switches = Switchboard(self._controller)
        return self._tune("prune", "Pruning", switches.toggle_prune(), on=switches.prune)

    def deeper(self) -> Action:
        return self._tune("deeper", "Look deeper", Switchboard(self._controller).change_depth(1))

    def shallower(self) -> Action:
        change = Switchboard(self._controller).change_depth(-1)
        return self._tune("shallower", "Look less deep", change)

    def review(self) -> Action:
        action = self.look(Help.REVIEW, partial(self._open_review, self._controller))
        return replace(action, refusal="" if self._game.line() else "there are no moves to review")

    def review_game(self, number: int) -> Action:
        """Any game of the match."""
        controller, match = self._controller, self._controller.setup.match
        if number == (match.number if match else 1):
            return self.review()
        services = controller.services
        paths = services.saves.games_of(match) if match else {}

        def effect() -> None:
            saved = services.saves.load(paths[number])
            self._open_review(Controller.resume(services, saved, controller.now))

        refusal = "" if number in paths else f"this match has no game {number}"
        return Action("", f"Review game {number}", effect, refusal)

    def scorecard(self) -> Action:
        controller, match = self._controller, self._controller.setup.match

        def effect() -> None:
            controller.suspend()
            self._interface.open_scorecard(scorecard_of(controller))

        played = match and match.games > 1 and (match.margins or controller.finished)
        return Action(
            "scorecard", "Scorecard", effect, "" if played else "no match has a score yet"
        )

    # Another game

    def rematch(self) -> Action:
        """The match's next game, or else a new game with the colours swapped."""
        controller = self._controller
        if controller.between_games:
            open_game = self._interface.open_game
            return Action("rematch", "Next game", lambda: open_game(new_game.next_game(controller)))
        return self.new_game(swap=True)

    def new_game(self, *, swap: bool = False) -> Action:
        controller, match, question = self._controller, self._controller.setup.match, None
        begun = self._game.line() or (match and match.margins)
        if begun and not (controller.finished or controller.setup.study):
            text = "This one is not finished. It stays among your games."
            question = Question("Start a new game?", text, "New game")

        def effect() -> None:
            self._start(*new_game.play_again(controller, swap=swap))

        label = "Rematch" if controller.finished else "New game"
        return _abandoning(controller, Action("rematch", label, effect, question=question))

    def next_opponent(self) -> Action:
        """The one that the game's end suggests, who is the menu's choice from then on."""
        controller = self._controller
        opponent = self.summary.opponent if self.summary else None
        if opponent is None:
            return Action("new_level", "Next opponent", lambda: None, "no opponent is suggested")

        def effect() -> None:
            controller.services.settings_file.update(opponent=opponent.spec)
            self._start(*new_game.play_again(controller, swap=False, opponent=opponent.spec))

        return Action("new_level", f"Play {opponent.name}", effect)

    def go_on(self) -> Action:
        """After a game: the suggested opponent, or else the next game or a rematch."""
        if self.summary is None:
            return replace(self.rematch(), refusal="this game is not over")
        return self.next_opponent() if self.summary.opponent else self.rematch()

    def start_from(self, position: Position) -> Action:
        game, setup = new_game.from_position(self._controller, position)
        return Action("edit", "Play from here", partial(self._start, game, setup))

    def _tune(self, name: str, label: str, change: Change, *, on: bool = False) -> Action:
        """A change of depth makes another opponent, so it is help. A switch changes no move."""

        def effect() -> None:
            self._controller.amend(change.setup)
            if change.changes_moves:
                self._assistance.note(Help.DEPTH)
            self._interface.notify(change.news)

        question = self._at_stake("Change its depth") if change.changes_moves else None
        return Action(name, label, effect, change.refusal, question, on)

    def _consent(self) -> Question | None:
        """What comes before any move is taken back."""
        if text := self._controller.undo_question:
            return Question("Undo?", text, "Agree", "Decline", for_opponent=True)
        return self._at_stake("Take a move back?")

    def _at_stake(self, title: str) -> Question | None:
        asks = self._assistance.committed and self._assistance.counts
        return Question(title, GIVES_UP_THE_WIN, "Yes", "No") if asks else None

    def _go(self, name: str, label: str, node: Node) -> Action:
        refusal = "that position is on the board" if node is self._game.node else ""
        return Action(name, label, partial(self._controller.go_to, node), refusal)

    def _start(self, game: Game, setup: Setup) -> None:
        old = self._controller
        self._interface.open_game(Controller(old.services, game, setup, old.now))

    def _open_review(self, controller: Controller) -> None:
        self._controller.suspend()
        self._interface.open_review(controller)


def _repeat(step: Callable[[], object], times: int) -> None:
    for _ in range(times):
        step()
