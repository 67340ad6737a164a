"""A player from the user's files, kept in a process of its own that can be killed."""

import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, Unpack

from othello.engines import Result
from othello.engines.driver import CancelledError, Hooks
from othello.jobs.confined import ConfinedProcess
from othello.jobs.process import JobContext
from othello.jobs.retrying import RetryingJob
from othello.jobs.worker import WATCHDOG_LEAD, Worker
from othello.model import OthelloError, Position
from othello.players.outside.player import only_move
from othello.players.parser import parse_player
from othello.players.player import HungError, Player, PlayerError, TimeLeft, Turn
from othello.players.plugins.player import PluginPlayer
from othello.players.spec import Spec

SPARE_WORKERS = 4  # starting a process costs more than a quick game does

T = TypeVar("T")
Send: TypeAlias = Callable[[Any], None]

Process = TypeVar("Process", Worker, ConfinedProcess)

_spare: list[tuple[str, Worker | ConfinedProcess]] = []  # each for one player, the oldest first


def isolated(player: Player) -> Player:
    """`player`, in a process of its own if it runs the user's files."""
    if not isinstance(player, PluginPlayer):
        return player
    return ConfinedPlayer(player) if player.hand_in else IsolatedPlayer(player)


def work_with(player: Player, work: Callable[[Player, Send], T], on_update: Send) -> T:
    """Call `work(player, send)` where the player lives. For more than a move: a tree, say.

    `work` and what it sends and returns must pickle. What it sends is given to `on_update`.
    """
    if isinstance(player, IsolatedPlayer):
        return player.call(work, on_update)
    return work(player, on_update)


class IsolatedPlayer(Player):
    """The parent's end of a `PluginPlayer`. A crash or a hang there is a `PlayerError` here."""

    def __init__(self, player: PluginPlayer) -> None:
        self.spec, self.name = player.spec, player.name
        self.plugin = player
        self._process: Worker | ConfinedProcess | None = None
        self._cpu_seconds = 0.0

    @property
    def runs_user_code(self) -> bool:
        return True

    def cpu_seconds(self) -> float:
        return self._cpu_seconds

    def prepare(self, size: int) -> None:
        self.call(partial(_prepare, size))

    def choose(self, turn: Turn, **hooks: Unpack[Hooks]) -> Result:
        if hooks.get("tap"):
            raise TypeError("a search in another process cannot be tapped: use work_with")
        return self.call(partial(_choose, turn), hooks.get("report"), hooks.get("cancelled"))

    def call(
        self,
        work: Callable[[Player, Send], T],
        on_update: Send | None = None,
        cancelled: Callable[[], bool] | None = None,
    ) -> T:
        """Do `work` in the player's process, and wait for it."""
        worker = self._process = self._take(Worker) or Worker("engine")
        job = RetryingJob(partial(_with_player, self.spec, self.plugin.patience, work), attempts=1)
        try:
            for updates in job.follow(worker):
                for update in updates:
                    if on_update:
                        on_update(update)
                if cancelled and not job.done and cancelled():
                    raise CancelledError
        except BaseException:
            worker.close()
            raise
        if job.result is None:
            raise (HungError if job.hung else PlayerError)(job.error)
        answer, cpu_seconds = job.result
        self._cpu_seconds += cpu_seconds
        if isinstance(answer, OthelloError):
            raise answer
        return answer

    def close(self) -> None:
        """The process is kept a while, for the next game of the same player."""
        if self._process is not None:
            _spare.append((self.spec, self._process))
            self._process = None
        while len(_spare) > SPARE_WORKERS:
            _spare.pop(0)[1].close()

    def _take(self, kind: type[Process]) -> Process | None:
        """Its own process, or else a spare one that has served only this player."""
        if isinstance(self._process, kind):
            return self._process
        for index, (served, process) in enumerate(_spare):
            if served == self.spec and isinstance(process, kind):
                del _spare[index]
                return process
        return None


class ConfinedPlayer(IsolatedPlayer):
    """A hand-in. Its process is confined, and is believed for nothing but a move and its time."""

    def prepare(self, size: int) -> None:
        self._ask("prepare", size)

    def choose(self, turn: Turn, **hooks: Unpack[Hooks]) -> Result:
        request = str(turn.start), turn.moves, turn.clock, turn.seed
        match self._ask("choose", *request, cancelled=hooks.get("cancelled")):
            case [int(move), float(seconds)] if 0 <= seconds < math.inf:
                self._cpu_seconds += seconds
                return only_move(move)
        raise PlayerError("its process gave an answer that is not a move")

    def _ask(
        self, method: str, *arguments: Any, cancelled: Callable[[], bool] | None = None
    ) -> Any:
        plugin = self.plugin
        assert plugin.hand_in is not None
        if (process := self._take(ConfinedProcess)) is None or not process.is_alive:
            process = ConfinedProcess(plugin.hand_in, HandInServer, prints=True)
        self._process = process
        options = Spec.parse(plugin.spec).with_options(timeout=plugin.patience).options
        patience = plugin.patience + WATCHDOG_LEAD
        return process.ask(method, options, *arguments, patience=patience, cancelled=cancelled)


class HandInServer:
    """The far end of a `ConfinedPlayer`. Each method takes the player's options first."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def _player(self, options: dict[str, str]) -> Player:
        return parse_player(str(Spec(str(self._file), options)))

    def prepare(self, options: dict[str, str], size: int) -> None:
        self._player(options).prepare(size)

    def choose(
        self, options: dict[str, str], start: str, moves: list[int], clock: Any, seed: int | None
    ) -> tuple[int | None, float]:
        player, started = self._player(options), time.process_time()
        turn = Turn(Position.from_text(start), tuple(moves), clock and TimeLeft(*clock), seed)
        return player.choose(turn).move, time.process_time() - started


def _with_player(
    spec: str, patience: float, work: Callable[[Player, Send], T], context: JobContext
) -> tuple[T | OthelloError, float]:
    """A job that returns what `work` gives, or its error, and the processor time that it took."""
    started = time.process_time()
    answer: T | OthelloError
    try:
        answer = work(context.plugin(spec, patience), context.send)
    except OthelloError as error:
        answer = error
    return answer, time.process_time() - started


def _prepare(size: int, player: Player, send: Send) -> None:
    player.prepare(size)


def _choose(turn: Turn, player: Player, send: Send) -> Result:
    return player.choose(turn, report=send)
