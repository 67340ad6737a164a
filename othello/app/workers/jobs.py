"""The work that a game hands to its worker processes."""

from dataclasses import dataclass
from time import perf_counter

from othello.app.workers.process import Context
from othello.engines import Result
from othello.lab import Recorder
from othello.players import PlayerDefaults, Turn

STARTED = "started"  # sent once the player is loaded: only then does its clock run


@dataclass(frozen=True, slots=True)
class ChooseMove:
    """Returns the result and the seconds it took. With `record`, sends the tree as it grows."""

    spec: str
    turn: Turn
    record: bool = False
    defaults: PlayerDefaults | None = None

    def __call__(self, context: Context) -> tuple[Result, float]:
        player = context.player(self.spec, self.turn.start.size, self.defaults)
        recorder = Recorder(self.turn.position, context.send) if self.record else None
        context.send(STARTED)
        started = perf_counter()
        result = player.choose(
            self.turn,
            cancelled=context.cancelled,
            report=context.send,
            tap=recorder.tap if recorder else None,
        )
        seconds = perf_counter() - started
        if recorder:
            recorder.finish()
        return result, seconds


@dataclass(frozen=True, slots=True)
class WarmUp:
    """Gets a player ready while the human is still thinking."""

    spec: str
    size: int
    defaults: PlayerDefaults

    def __call__(self, context: Context) -> None:
        context.player(self.spec, self.size, self.defaults)


def compile_master(context: Context) -> None:
    context.load_master()
