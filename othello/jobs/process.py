"""The far end of a `Worker`: the loop that runs jobs, and what a job may ask of it."""

from __future__ import annotations

import os
import signal
import threading
import time
import traceback
from contextlib import suppress
from enum import Enum, auto
from multiprocessing.connection import Connection, wait
from typing import Any, NoReturn

from othello.engines import master
from othello.engines.driver import CancelledError
from othello.files.folders import engines_folder
from othello.jobs.user_code import LabelledOutput, name_files, prepare_process
from othello.model import OthelloError
from othello.players.outside.program import stop_all_programs
from othello.players.parser import PlayerDefaults, parse_player
from othello.players.player import Player
from othello.players.plugins.player import PluginPlayer
from othello.players.plugins.watch import any_thread_stuck

COMPILING = "Preparing the master engine for {0}×{0}. This happens once, and takes half a minute."
LOADING = "Starting the engine…"
KEPT_PLAYERS = 4
HEARTBEAT_INTERVAL = 0.25  # seconds


class Message(Enum):
    """The kinds of message that a worker process sends."""

    READY = auto()
    BUSY = auto()
    USER_CODE = auto()  # this job runs the user's files: their names, and the seconds of patience
    HEARTBEAT = auto()
    STUCK = auto()  # a thread is still stuck in those files, so the process must be replaced
    UPDATE = auto()
    RESULT = auto()
    ERROR = auto()


class JobContext:
    """What a job is given: a way to send updates and see a cancel, and the process's players."""

    def __init__(self, connection: Connection[Any, Any]) -> None:
        self._connection = connection
        self._number = 0
        self._players: dict[tuple[str, PlayerDefaults], Player] = {}
        self._master_sizes: set[int] = set()
        self._output: LabelledOutput | None = None
        self._in_user_code = False
        self._sending = threading.Lock()
        self._exiting = threading.RLock()

    def cancelled(self) -> bool:
        """Whether the interface has lost interest. Pass this to `engines.run`."""
        return self._connection.poll()  # during a job, the only message there can be is a cancel

    def send(self, update: object) -> None:
        """Hand the interface something to show before the job is finished."""
        self._post(Message.UPDATE, update)

    def load_master(self, size: int = 8) -> None:
        """Compile or load `master` for a board, if it can run here. Call before any analysis."""
        if size in self._master_sizes or master.unavailable_reason():
            return
        notice = LOADING if master.is_compiled(size) else COMPILING.format(size)
        self._post(Message.BUSY, notice)
        try:
            master.prepare(size, lambda done: self._post(Message.BUSY, f"{notice} {done:.0%}"))
        finally:
            self._post(Message.BUSY, "")
        self._master_sizes.add(size)

    def player(self, spec: str, size: int, defaults: PlayerDefaults | None = None) -> Player:
        """The player for `spec`, ready to move. It is kept for later jobs."""
        key = spec, defaults or PlayerDefaults(folder=engines_folder())
        player = self._players.pop(key) if key in self._players else parse_player(*key)
        self._players[key] = player  # now the most recently used
        if len(self._players) > KEPT_PLAYERS:
            self._players.pop(next(iter(self._players))).close()
        if isinstance(player, PluginPlayer):
            self._expect_user_code(player)
        if player.needs_master(size):
            self.load_master(size)
        player.prepare(size)
        return player

    def plugin(self, spec: str, patience: float) -> PluginPlayer:
        """The player for a `spec` that names the user's files. They are not loaded yet."""
        player = parse_player(spec)
        assert isinstance(player, PluginPlayer)
        player.timeout = patience
        self._expect_user_code(player)
        return player

    def _expect_user_code(self, player: PluginPlayer) -> None:
        """From now until the job ends, the parent takes silence for a hang."""
        if self._output is None:
            prepare_process()
            self._output = LabelledOutput()
            threading.Thread(target=self._send_heartbeats, daemon=True).start()
        self._output.label = ", ".join(file.name for file in player.files)
        name_files(player.files)
        self._in_user_code = True
        self._post(Message.USER_CODE, (" or ".join(map(str, player.files)), player.patience))

    def _send_heartbeats(self) -> None:
        """They stop when a call into C keeps the interpreter's lock, which no thread can see."""
        with suppress(OSError):
            while True:
                time.sleep(HEARTBEAT_INTERVAL)
                if self._in_user_code:
                    self._post(Message.HEARTBEAT, None)

    def _post(self, message: Message, payload: object) -> None:
        with self._sending:
            self._connection.send((self._number, message, payload))

    def _finish(self, message: Message, payload: object) -> None:
        if self._output is not None:
            self._in_user_code = False
            self._output.drain()
            if any_thread_stuck():
                self._post(Message.STUCK, None)
        self._post(message, payload)

    def _run_jobs(self) -> None:
        self._post(Message.READY, None)
        while True:
            request = self._connection.recv()
            if request is None:
                continue  # a cancel that crossed with the job's answer
            self._number, job = request
            try:
                self._finish(Message.RESULT, job(self))
            except CancelledError:
                self._finish(Message.RESULT, None)
            except OthelloError as error:
                self._close_players()  # so that a mended engine file is read afresh
                self._finish(Message.ERROR, str(error))
            except (BrokenPipeError, ConnectionResetError):
                raise
            except Exception as error:
                traceback.print_exc()
                self._finish(Message.ERROR, f"internal error: {error!r}")

    def _close_players(self) -> None:
        while self._players:
            self._players.popitem()[1].close()

    def _exit(self, *signal_arguments: object) -> NoReturn:
        try:
            with self._exiting:  # two threads may get here, and neither may cut the other short
                self._close_players()
                stop_all_programs()
        finally:
            os._exit(0)  # a search may be in full flight on another thread


def serve(connection: Connection[Any, Any], lifeline: Connection[Any, Any]) -> None:
    """The whole life of a worker process."""
    context = JobContext(connection)

    def exit_when_cut() -> None:
        wait([lifeline])  # nothing is ever sent: it wakes us when the parent closes it, or dies
        context._exit()

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, context._exit)
    threading.Thread(target=exit_when_cut, daemon=True).start()
    with suppress(EOFError, OSError):
        context._run_jobs()
    context._exit()
