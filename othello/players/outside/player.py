"""What the two protocols share: starting a program, waiting for it, and not trusting its move."""

import math
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from othello.engines import ENGINES, Result, run
from othello.engines.driver import Hooks
from othello.engines.events import Variation
from othello.engines.score import UNKNOWN, Score
from othello.model import Move, Position
from othello.model.errors import IllegalMoveError, NotationError
from othello.model.notation import parse_move
from othello.players.options import Options
from othello.players.outside.program import ExitedError, Program, find_program, split_command
from othello.players.player import HungError, Player, PlayerError, TimeLeft, Turn

# Seconds of waiting after which a program counts as hung, unless its `timeout` says otherwise.
START_TIMEOUT, MOVE_TIMEOUT = 10.0, 30.0
PAST_THE_FLAG = 0.5  # so that it is the clock, not this wait, that decides a loss on time


class ResignedError(PlayerError):
    """The program gave up instead of moving."""


class OutsidePlayer(Player):
    """Another program as a player. A failure or cancel kills it, and the next move restarts it."""

    def __init__(self, spec: str, command: str, options: Options) -> None:
        executable, *arguments = split_command(command)
        self.spec, self.name = spec, Path(executable).name
        self._folder: Path | None = options.get("folder")
        self._command = [find_program(executable, self._folder), *arguments]
        self._depth: int | None = options.get("depth")
        self._seconds: float | None = options.get("time")
        self._timeout: float | None = options.get("timeout")
        self._program: Program | None = None
        self._waiting = False
        self._deadline = 0.0
        self._cancelled: Callable[[], bool] | None = None

    @abstractmethod
    def _greet(self, size: int) -> None:
        """Open the conversation, and return once the program is ready."""

    @abstractmethod
    def _ask_for_move(self, turn: Turn) -> Result:
        """The move of a side that has one to make."""

    @property
    def runs_user_code(self) -> bool:
        return True

    def cpu_seconds(self) -> float | None:
        return self._program.cpu_seconds() if self._program else None

    def prepare(self, size: int) -> None:
        self._start(size, None)

    def choose(self, turn: Turn, **hooks: Unpack[Hooks]) -> Result:
        position, cancelled = turn.position, hooks.get("cancelled")
        if not position.legal_squares():  # programs disagree about passes, so none is ever asked
            return replace(run(ENGINES["random"], position), reason="")
        self._start(position.size, cancelled)
        started = time.perf_counter()
        with self._conversation(self._patience(turn.clock), cancelled):
            result = self._ask_for_move(replace(turn, clock=self._clock_to_tell(turn)))
        result = replace(result, seconds=time.perf_counter() - started)
        if report := hooks.get("report"):
            report(result)
        return result

    def close(self) -> None:
        program, self._program = self._program, None
        if program and self._waiting:  # closed from another thread, or by a signal
            program.kill()
        elif program:
            program.quit()

    def _start(self, size: int, cancelled: Callable[[], bool] | None) -> None:
        if self._program is None:
            with self._conversation(max(START_TIMEOUT, self._timeout or 0), cancelled):
                self._program = Program(self._command, self._folder)
                try:
                    self._greet(size)
                except ExitedError as error:
                    advice = ". If it must run in its own folder, set folder=" * (not self._folder)
                    raise PlayerError(f"{error}{advice}") from None

    def _patience(self, clock: TimeLeft | None) -> float:
        if clock is None:
            return self._timeout or MOVE_TIMEOUT + 10 * (self._seconds or 0)
        flag = clock.seconds + PAST_THE_FLAG
        return min(flag, self._timeout or flag)

    def _clock_to_tell(self, turn: Turn) -> TimeLeft | None:
        """Neither protocol has a time for one move, so it is told as a clock that allows that."""
        if self._seconds is None:
            return turn.clock
        allowance = TimeLeft(self._seconds * ((turn.position.empties + 1) // 2))
        return min(allowance, turn.clock or allowance)

    @contextmanager
    def _conversation(self, seconds: float, cancelled: Callable[[], bool] | None) -> Iterator[None]:
        self._deadline, self._cancelled = time.monotonic() + seconds, cancelled
        self._waiting = True
        try:
            yield
        except BaseException as error:
            program, self._program = self._program, None
            if program:
                program.kill()
            if isinstance(error, TimeoutError):
                raise HungError(
                    f"{self.name} gave no answer in {seconds:.3g} s (timeout=SECONDS sets the wait)"
                ) from None
            if isinstance(error, PlayerError):
                raise type(error)(f"{self.name} {error}") from None
            raise
        finally:
            self._waiting = False

    def _send(self, line: str) -> None:
        self._running().send(line)

    def _receive(self, until: float = math.inf) -> str:
        """The next line. Raises `TimeoutError` at `until`, or once the program counts as hung."""
        return self._running().receive(min(until, self._deadline), self._cancelled)

    def _running(self) -> Program:
        if self._program is None:
            raise PlayerError("was closed in the middle of its move")
        return self._program


def legal_move(answer: str, position: Position) -> Move:
    """The move that a program named, or an error that follows the program's name."""
    if answer.lower() == "resign":
        raise ResignedError("resigned")
    try:
        move = parse_move(answer, position.size)
        position.play(move)
    except NotationError:
        raise PlayerError(f"answered {answer[:40]!r}, which is not a move") from None
    except IllegalMoveError as error:
        raise PlayerError(f"made an illegal move: {error}") from None
    return move


def only_move(move: Move, score: Score = UNKNOWN) -> Result:
    return Result(lines=(Variation((move,), score),), has_score=score is not UNKNOWN)
