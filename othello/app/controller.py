"""Turn-taking. Every move, from either interface or from an engine, travels through here."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace

from othello.app import history
from othello.app.assistance import Assistance
from othello.app.characters import Remarks, character_of
from othello.app.engine_seat import EngineSeat
from othello.app.services import Services
from othello.app.setup import Aid, Help, Setup
from othello.app.storage.saves import SavedGame
from othello.app.thinking import Thinking
from othello.engines import Result
from othello.model import PASS, Color, Game, Move, Position, move_name
from othello.model.browsing import GameBrowser
from othello.model.clock import AwakeTime, Clock
from othello.model.errors import IllegalMoveError
from othello.model.game import Node
from othello.model.outcome import Outcome, Termination
from othello.players.adaptive import ADAPTIVE
from othello.players.player import Turn

CLOCK_SAVE_INTERVAL = 5.0  # seconds of a running clock that a crash may give back


class Viewer:
    """What a game needs to know of the interface that shows it. This one shows nothing."""

    @property
    def board_covered(self) -> bool:
        """Whether a question is up. The clocks stop meanwhile, and an engine's move waits."""
        return False

    def ready_for_move(self, seconds: float) -> bool:
        """Whether it has finished showing the position that has stood for so long."""
        return True


class Controller(GameBrowser):
    """A game in progress. Call `update` often; `version` changes whenever there is news."""

    def __init__(
        self,
        services: Services,
        game: Game,
        setup: Setup,
        now: Callable[[], float] | None = None,
        saved: SavedGame | None = None,
    ) -> None:
        self.services = services
        self.game = game
        if not saved and ADAPTIVE in (setup.black, setup.white):
            setup = replace(setup, rating=services.progress.games.rating.value)
        self.setup = setup
        now = now or AwakeTime()
        remaining = saved.remaining if saved else None
        self.clock = Clock(setup.time, now, remaining, setup.white_time) if setup.time else None
        self.slot = saved.slot if saved else services.saves.new_slot(setup.match)
        self.paused = bool(saved and saved.paused)
        self.notice = ""  # news of the last move, such as a pass
        self.remark = ""  # what the opponent said with its last move
        self.newcomer = saved is None and services.newcomer
        self.error = ""  # why an engine could not move; the game is paused until it is retried
        self.viewer = Viewer()
        self.on_move: Callable[[Node, Result | None], None] = lambda node, result: None
        self.version = 0
        self.assistance: Assistance = Assistance(self)
        self.now = now
        self._remarks = Remarks()
        self.seat = EngineSeat(services)
        searched_in, search = services.last_search
        self.seat.last_search = search if searched_in == self.slot.name else None
        self.seat.recording = Aid.PANEL in setup.aids
        self._begun = any(node.seconds is not None for node in game.line())
        # Whether an earlier position is being looked at. An engine waits meanwhile.
        self.browsing = saved.browsing if saved else game.node is not game.last
        self._turn_began = self._saved_at = now()
        self._stored = saved is not None
        self._announce: list[tuple[Node, Result | None]] = []
        if not (setup.study or saved):
            self._write_names()
        if setup.match and setup.match.margins and not saved:
            self.save()  # from now on, this is the game of the match that Continue finds

    @classmethod
    def resume(
        cls, services: Services, saved: SavedGame, now: Callable[[], float] | None = None
    ) -> Controller:
        return cls(services, saved.game, saved.setup, now, saved)

    @property
    def finished(self) -> bool:
        """Whether the game has ended, even if an earlier position is being looked at."""
        return self.outcome is not None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, even if an earlier position is being looked at."""
        return self.reached.outcome

    @property
    def reached(self) -> Node:
        """Where play stands, whatever is being looked at."""
        return self.game.last if self.browsing else self.game.node

    @property
    def end(self) -> Node:
        """As far forward as one can look. Moves that were taken back come only by a redo."""
        return self.game.last if self.setup.study else self.reached

    @property
    def line(self) -> list[Node]:
        return [self.game.root, *self.end.path()]

    @property
    def board_hidden(self) -> bool:
        """While the clocks of a game are stopped, so is the thinking."""
        timed = self.clock is not None and self._begun and bool(self.setup.humans)
        return timed and not self.finished and (self.paused or self.viewer.board_covered)

    @property
    def between_games(self) -> bool:
        """Whether this game has ended, and its match goes on."""
        match, outcome = self.setup.match, self.outcome
        return bool(match and outcome and match.goes_on_after(outcome))

    @property
    def would_resign(self) -> Color:
        """The only human's side, or else the side to move."""
        return self.setup.you or self.reached.position.turn

    @property
    def why_not_resign(self) -> str:
        if self.finished:
            return "the game is over"
        return "" if self.setup.humans else "only a human can resign"

    @property
    def human_to_move(self) -> bool:
        game = self.game
        return not (game.outcome or self.paused) and self.setup.is_human(game.position.turn)

    @property
    def can_undo(self) -> bool:
        conceded = self.game.node.conceded is not None and not self.setup.study
        return conceded or self.game.node.last_placed(self.setup.you) is not None

    @property
    def can_redo(self) -> bool:
        node = self.game.node
        return bool(node.selected or (node.children and not node.conceded))

    @property
    def undo_question(self) -> str:
        """Between friends, what to ask before an undo, or before play from an earlier position."""
        game, name = self.game, self.setup.name
        if not self.setup.friends:
            return ""
        if self.browsing:
            return "Play on from this earlier position? You must both agree."
        if game.node.conceded and (winner := game.node.conceded.winner):
            return f"{name(winner.other)} asks to play on. {name(winner)}, do you agree?"
        if (last := game.node.last_placed()) is None:
            return ""
        asker, move = last.position.turn.other, move_name(last.move, game.size)
        return f"{name(asker)} asks to take back {move}. {name(asker.other)}, do you agree?"

    @property
    def engine_color(self) -> Color | None:
        """The computer's side; of two, the one to move."""
        turn = self.game.position.turn
        return next((color for color in (turn, turn.other) if not self.setup.is_human(color)), None)

    @property
    def turn(self) -> Turn:
        """The position on the board, as a player would be asked about it."""
        return Turn.of(self.game, seed=self.setup.seed)

    @property
    def thinking(self) -> Thinking | None:
        return self.seat.thinking

    @property
    def last_search(self) -> Thinking | None:
        return self.seat.last_search

    def update(self) -> None:
        """Let time pass: take an engine's move, make a forced pass, notice a loss on time."""
        if self.seat.follow(self.clock):
            self.version += 1
        if self.thinking and self.thinking.error:
            self.error = self.thinking.error
            self.pause()
        self._check_time()
        if self.paused or self.browsing or self.game.outcome:
            pass
        elif self.game.position.must_pass:
            self._settle()
        elif self.thinking is None and not self.human_to_move:
            if self.seat.ask(self.game, self.setup, self.clock):
                self.version += 1
        elif self.seat.move_in_hand and not self.viewer.board_covered:
            if self.viewer.ready_for_move(self.now() - self._turn_began):
                self.land()
        elif self.setup.you:
            opponent = self.setup.searcher(self.setup.you.other)
            self.seat.warm_up(opponent, self.game.size)
            if self.clock and self.human_to_move:
                self.seat.ponder(opponent, self.game.position, self.clock)
        self._run_clock()
        if self.clock and self.clock.running and self.now() - self._saved_at > CLOCK_SAVE_INTERVAL:
            self.save()

    def why_not_play(self, move: Move) -> str:
        """Empty if a human may make that move now."""
        if self.game.outcome:
            return "the game is over"
        if self.paused:
            return "the game is paused"
        if not self.human_to_move:
            return f"it is {self.setup.name(self.game.position.turn)}'s turn"
        try:
            self.game.position.play(move)
        except IllegalMoveError as error:
            return str(error)
        return ""

    def play(self, move: Move) -> None:
        """A human's move. Raises `IllegalMoveError`, with the reason, and changes nothing."""
        self._check_time()
        if reason := self.why_not_play(move):
            raise IllegalMoveError(reason)
        if self.browsing:
            self._rewrite_history()
        self.notice = self.remark = ""
        self._play_ply(move, None if self.setup.study else self.now() - self._turn_began)
        self._settle()

    def land(self) -> None:
        """Play the move that an engine has in hand, if any."""
        thinking = self.thinking
        if thinking is None or thinking.result is None or thinking.result.move is None:
            return
        self.seat.hand_over()
        self.services.last_search = self.slot.name, thinking
        if not self.setup.humans:
            self.notice = ""
        self._play_ply(thinking.result.move, thinking.seconds, thinking.result)
        you = self.setup.you
        if you and self.services.settings.remarks and character_of(self.setup.spec(you.other)):
            rated = self.assistance.loss_counts
            self.remark = self._remarks.after(self.game.node, thinking.result, rated=rated)
        self._settle()

    def undo(self) -> bool:
        """Take back a resignation, or moves until a human is to move. False if there are none."""
        game = self.game
        if not self.can_undo:
            return False
        self._rewrite_history()
        if game.node.conceded and not self.setup.study:
            game.node.conceded = None
        elif (last := game.node.last_placed(self.setup.you)) and last.parent:
            game.go_to(last.parent)
        self._arrive(browsing=not self.setup.humans)
        return True

    def redo(self) -> None:
        """Replay what was taken back, up to a human's next turn."""
        game, you = self.game, self.setup.you
        if not self.can_redo:
            return
        game.node.selected = game.node.selected or game.node.children[0]
        while game.redo() and you not in (None, game.position.turn):
            pass
        looks_on = self.browsing or not self.setup.humans
        self._arrive(browsing=looks_on and game.node is not game.last)

    def stops(self) -> list[Node]:
        """A step takes nothing back, and goes no further than play has."""
        return [node for node in self.line if history.past_passes(node) is node]

    def go_to(self, node: Node) -> None:
        """Look at another position of the game. A human's move there starts a variation."""
        self.end.selected = None
        self._look_at(node)

    def wait_until_ready(self) -> None:
        """A timed game that is continued begins in a pause."""
        if self.clock and self._begun and self.setup.humans and not self.finished:
            self.pause()

    def resign(self, color: Color | None = None) -> None:
        """Resign where play stands, even if an earlier position is being looked at."""
        if reason := self.why_not_resign:
            raise IllegalMoveError(reason)
        self._concede(color or self.would_resign, Termination.RESIGNATION)

    def pause(self) -> None:
        self.paused = True
        self.seat.stop(self.clock)
        self._changed()

    def carry_on(self) -> None:
        """End a pause or an error, or else play on from the earlier position on the board."""
        if self.browsing and not self.paused:
            self._rewrite_history()
        browsing = self.browsing and self.paused
        self.paused, self.error = False, ""
        self._arrive(browsing=browsing)

    def set_player(self, color: Color, spec: str) -> None:
        """Hand a side to another player. A search under way starts again."""
        self.assistance.note(Help.PLAYERS)
        self.setup = self.setup.with_player(color, spec)
        self._write_names()
        if color is self.game.position.turn:
            self.seat.stop(self.clock)
        self._changed()

    def amend(self, setup: Setup) -> None:
        """Change what is saved with the moves. A search that this outdates starts again."""
        self.setup = setup
        self.seat.recording = Aid.PANEL in setup.aids
        if thinking := self.thinking:
            unrecorded = self.seat.recording and thinking.tree is None
            if unrecorded or thinking.spec != setup.searcher(thinking.position.turn):
                self.seat.stop(self.clock)
        self._changed()

    def save(self) -> None:
        self._saved_at = self.now()
        self._stored = True
        remaining = {color: self.clock.remaining(color) for color in Color} if self.clock else None
        self.slot.write(
            SavedGame(self.game, self.setup, self.slot, remaining, self.paused, self.browsing)
        )

    def suspend(self) -> None:
        """Stop the engine and the clock, and save. The next `update` carries on."""
        self.seat.stop(self.clock)
        if self.clock:
            self.clock.pause()
        if self._worth_saving:
            self.save()

    @property
    def _worth_saving(self) -> bool:
        """An untouched board, or someone else's game, would only clutter the folder."""
        begun = self.game.position != Position.start(self.game.size)
        return self._stored or (begun and not self.setup.study)

    def _play_ply(self, move: Move, seconds: float | None, result: Result | None = None) -> None:
        mover = self.game.position.turn
        node = self.game.play(move, None if seconds is None else round(seconds, 2))
        if not self.setup.study:
            node.conceded = None  # a line played again is played afresh
            self.game.promote()
        if self.clock:
            self.clock.press(mover)
        self._begun = True
        self._announce.append((node, result))

    def _settle(self) -> None:
        """Make a forced pass, and save, before anyone is shown the new position."""
        position = self.game.position
        if position.must_pass and not self.game.node.conceded:
            self._play_ply(PASS, None)
            name = self.setup.name(position.turn)
            self.notice = f"{name} has no move and passes."
            if position.turn is self.setup.you:
                self.notice = "You have no move, so you pass."
        self.browsing = False
        self._turn_began = self.now()
        self._run_clock()
        self.save()
        self.version += 1
        if outcome := self.game.outcome:
            self._record(outcome)
        while self._announce:
            self.on_move(*self._announce.pop(0))

    def _record(self, outcome: Outcome) -> None:
        setup, record = self.setup, self.services.progress.games
        margin = outcome.black - outcome.white
        lost = outcome.winner is not None and outcome.winner is not setup.you
        counts = self.assistance.loss_counts if lost else self.assistance.counts
        if counts and setup.you and setup.opponent:
            record.record_game(self.slot.name, setup.opponent, margin * setup.you)
        elif setup.friends and all(map(setup.given_name, Color)):
            names = setup.name(Color.BLACK), setup.name(Color.WHITE)
            record.record_friendly(self.slot.name, names, margin)

    def _check_time(self) -> None:
        if self.clock and not (self.paused or self.finished) and (loser := self.clock.flagged):
            self._concede(loser, Termination.TIME)

    def _look_at(self, node: Node) -> None:
        self.game.go_to(history.past_passes(node))
        self._arrive(browsing=self.game.node is not self.game.last)

    def _concede(self, loser: Color, termination: Termination) -> None:
        self.seat.stop(self.clock)
        self.game.go_to(self.reached)
        self.game.concede(loser, termination)
        self.paused, self.notice = False, ""
        self._settle()

    def _arrive(self, *, browsing: bool) -> None:
        self.seat.stop(self.clock)
        self.browsing, self.notice, self.remark = browsing, "", ""
        self._turn_began = self.now()
        self._changed()

    def _changed(self) -> None:
        self._run_clock()
        if self._worth_saving:
            self.save()
        self.version += 1

    def _rewrite_history(self) -> None:
        self.assistance.note(Help.UNDO)
        if self.clock and self.clock.flagged:  # it would only run out again, so play on untimed
            self.clock, self.setup = None, replace(self.setup, time=None, white_time=None)

    def _write_names(self) -> None:
        info = self.game.info
        info.black, info.white = (self.setup.name(color) for color in Color)
        info.date = info.date or time.strftime("%Y-%m-%d")

    def _run_clock(self) -> None:
        """A side's time runs only while it could be thinking: not loading, nor being watched."""
        if self.clock is None:
            return
        turn = self.reached.position.turn
        if self.browsing and self.setup.you:  # the engine waits meanwhile, so the time is yours
            turn = self.setup.you
        deciding = self.setup.is_human(turn) and self._begun and not self.assistance.warning
        stopped = self.paused or self.finished or self.viewer.board_covered
        self.clock.run(turn if (deciding or self.seat.searching) and not stopped else None)
