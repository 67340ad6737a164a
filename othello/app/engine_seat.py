"""The engines' side of the table: asking for a move, waiting for it, and charging its time."""

from othello.app.services import Services
from othello.app.setup import Setup
from othello.app.thinking import Ponder, Thinking
from othello.engines import master
from othello.jobs.worker import Task
from othello.model import Game, Position
from othello.model.clock import Clock
from othello.players.player import TimeLeft, Turn
from othello.players.spec import Spec


class EngineSeat:
    """One search at a time, for whichever engine is to move. It never touches the game."""

    def __init__(self, services: Services) -> None:
        self.thinking: Thinking | None = None
        self.last_search: Thinking | None = None  # the one that chose the last engine move
        self.recording = False
        self._services = services
        self._warmed_up = False
        self._pondering: Task[None] | None = None

    @property
    def move_in_hand(self) -> bool:
        return self.thinking is not None and self.thinking.result is not None

    @property
    def searching(self) -> bool:
        """Neither still loading nor finished: the only time that an engine's clock runs."""
        return self.thinking is not None and self.thinking.started and not self.move_in_hand

    def warm_up(self, spec: str, size: int) -> None:
        """Get the engine ready, once, while the human is still thinking."""
        if not self._warmed_up:
            self._warmed_up = True
            self._services.warm_up(spec, size)

    def ponder(self, spec: str, position: Position, clock: Clock) -> None:
        """Let `master` think on the human's time, if the settings say so. Call often."""
        services = self._services
        is_due = self._pondering is None and services.settings.ponder and services.player.idle
        if is_due and Spec.parse(spec).name == "master" and master.is_compiled(position.size):
            job = Ponder(spec, position, clock.remaining(position.turn), services.player_defaults)
            self._pondering = services.player.submit(job)

    def ask(self, game: Game, setup: Setup, clock: Clock | None) -> bool:
        """Start a search for the side to move. False means not yet: ask again."""
        self._stop_pondering()
        color = game.position.turn
        time_left = None
        if clock:
            time_left = TimeLeft(clock.remaining(color), clock.controls[color].increment)
        turn = Turn.of(game, time_left, setup.seed)
        self.thinking = self._services.think(setup, turn, record=self.recording)
        self._warmed_up = True
        return self.thinking is not None

    def follow(self, clock: Clock | None) -> bool:
        """Take in what the search has sent. True if there is news."""
        thinking = self.thinking
        if thinking is not None and thinking.job.displaced:
            self.stop(clock)
        elif thinking is not None and thinking.update():
            if thinking.result:
                _charge(clock, thinking, thinking.seconds)
            return True
        return False

    def hand_over(self) -> None:
        """The move in hand is being played."""
        self.thinking, self.last_search = None, self.thinking

    def stop(self, clock: Clock | None) -> None:
        self._stop_pondering()
        if self.thinking is not None:
            self.thinking.job.interrupt()
            if clock and not clock.flagged:
                _charge(clock, self.thinking, 0)  # its work is lost, so its time is given back
            self.thinking = None

    def _stop_pondering(self) -> None:
        if self._pondering is not None:
            self._pondering.cancel()
        self._pondering = None


def _charge(clock: Clock | None, thinking: Thinking, seconds: float) -> None:
    """An engine pays what its worker measured: a stalled window must not cost it time."""
    if clock and thinking.turn.clock:
        clock.stop_at(thinking.position.turn, thinking.turn.clock.seconds - seconds)
