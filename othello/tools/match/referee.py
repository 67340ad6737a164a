"""One game of a match. The referee keeps the board and the clock, and trusts neither player."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

from othello.engines.driver import CancelledError
from othello.formats.native import from_data, to_data
from othello.jobs.isolated import IsolatedPlayer, isolated
from othello.model import PASS, Color, Game, Move
from othello.model.clock import Clock, TimeControl
from othello.model.outcome import Outcome, Termination
from othello.players.outside.player import OutsidePlayer, ResignedError
from othello.players.parser import PlayerDefaults, parse_player
from othello.players.player import HungError, Player, PlayerError, TimeLeft, Turn
from othello.players.plugins.watch import fault
from othello.tools.match.names import without_paths
from othello.tools.match.openings import Opening

LONGEST_MOVE = 6  # times its patience, for an engine file that has no limit of time


@dataclass(frozen=True, slots=True)
class Fixture:
    """All that a worker needs to play one game, anywhere, with the same result."""

    number: int  # from 1
    specs: dict[Color, str]
    names: dict[Color, str]
    opening: Opening
    seed: int
    control: TimeControl | None = None
    defaults: PlayerDefaults = field(default_factory=PlayerDefaults)
    forfeit_unloadable: bool = False  # whether a file that cannot be loaded only loses this game

    @property
    def first_player(self) -> Color:
        """The colour of the player that was named first."""
        return Color.BLACK if self.number % 2 else Color.WHITE


@dataclass(slots=True)
class TimeUsed:
    """The time that a player took over its moves. Forced passes are not asked for."""

    moves: int = 0
    seconds: float = 0.0
    cpu: float | None = 0.0  # `None` if the system will not give another program's
    longest: float = 0.0

    def add(self, other: TimeUsed) -> None:
        if other.moves:
            self.moves += other.moves
            self.seconds += other.seconds
            self.cpu = None if self.cpu is None or other.cpu is None else self.cpu + other.cpu
            self.longest = max(self.longest, other.longest)

    @property
    def seconds_per_move(self) -> float:
        return self.seconds / max(1, self.moves)

    @property
    def cpu_per_move(self) -> float | None:
        return None if self.cpu is None else self.cpu / max(1, self.moves)


@dataclass(frozen=True, slots=True)
class GameReport:
    """One finished game of a match."""

    fixture: Fixture
    outcome: Outcome
    transcript: str
    efforts: dict[Color, TimeUsed]
    complaint: str  # why a player lost away from the board
    comment: str  # the same, for sharing
    file_failed: bool  # whether that was a fault in one of the user's files
    data: dict[str, Any]  # a long game is too deep a structure to pickle
    hung: Color | None = None  # the side that lost by giving no answer

    def game(self) -> Game:
        return from_data(self.data)

    @property
    def points(self) -> float:
        """For the player that was named first."""
        winner = self.outcome.winner
        return 0.5 if winner is None else float(winner is self.fixture.first_player)


def play_game(fixture: Fixture) -> GameReport:
    """Raises `PlayerError` only for a player that could never play, such as a broken file."""
    with ExitStack() as cleanup:
        players = {
            color: cleanup.enter_context(isolated(parse_player(spec, fixture.defaults)))
            for color, spec in fixture.specs.items()
        }
        return _Referee(fixture, players).play()


def ask_for_move(player: Player, turn: Turn) -> Move | None:
    """A player's move. An engine file that searches for ever must not hold up the other games."""
    if not isinstance(player, IsolatedPlayer):
        return player.choose(turn).move
    plugin = player.plugin
    if turn.clock or plugin.limits.seconds or plugin.engine_file is None:
        return player.choose(turn).move
    seconds, started = LONGEST_MOVE * plugin.patience, time.monotonic()
    try:
        return player.choose(turn, cancelled=lambda: time.monotonic() - started > seconds).move
    except CancelledError:
        problem = f"it searched for {seconds:g} s without choosing a move"
        raise fault(plugin.engine_file, None, problem, HungError) from None


class _Referee:
    """The keeper of one game's board and clock."""

    def __init__(self, fixture: Fixture, players: dict[Color, Player]) -> None:
        self._fixture, self._players = fixture, players
        self._game = Game.from_moves(fixture.opening.moves, fixture.opening.start)
        self._clock = Clock(fixture.control) if fixture.control else None
        self._efforts = {color: TimeUsed() for color in Color}
        self._complaint, self._file_failed = "", False
        self._hung: Color | None = None

    def play(self) -> GameReport:
        for color in Color:
            self._prepare(color)
        while (outcome := self._game.outcome) is None:
            self._take_turn(self._game.position.turn)
        self._label_game()
        return GameReport(
            self._fixture,
            outcome,
            self._game.transcript(),
            self._efforts,
            self._complaint,
            self._game.node.comment,
            self._file_failed,
            to_data(self._game),
            self._hung,
        )

    def _prepare(self, color: Color) -> None:
        player = self._players[color]
        try:
            player.prepare(self._game.size)
        except PlayerError as error:
            if not (isinstance(player, OutsidePlayer) or self._fixture.forfeit_unloadable):
                raise
            if self._game.outcome is None:
                self._lose(color, error)

    def _take_turn(self, color: Color) -> None:
        game, clock = self._game, self._clock
        if game.position.must_pass:
            game.play(PASS)
        else:
            left = (
                TimeLeft(clock.remaining(color), clock.controls[color].increment) if clock else None
            )
            seed = 2 * self._fixture.seed + (color is Color.WHITE)
            turn = Turn.of(game, left, seed)
            try:
                with self._thinking(color) as effort:
                    move = ask_for_move(self._players[color], turn)
                if clock and clock.flagged:
                    raise PlayerError("its time ran out")
                if move is None or move not in game.position.legal_moves():
                    raise PlayerError("it made an illegal move")
            except PlayerError as error:
                self._lose(color, error)
                return
            game.play(move, effort.seconds)
        if clock:
            clock.press(color)
            clock.pause()

    @contextmanager
    def _thinking(self, color: Color) -> Iterator[TimeUsed]:
        """Only this is on the clock, and only a move that is made counts toward the averages."""
        player, effort = self._players[color], TimeUsed(moves=1)
        cpu_before, started = player.cpu_seconds(), time.perf_counter()
        if self._clock:
            self._clock.run(color)
        try:
            yield effort
        finally:
            if self._clock:
                self._clock.pause()
        effort.seconds = effort.longest = time.perf_counter() - started
        cpu_after = player.cpu_seconds()
        effort.cpu = None if cpu_before is None or cpu_after is None else cpu_after - cpu_before
        self._efforts[color].add(effort)

    def _lose(self, color: Color, error: PlayerError) -> None:
        player = self._players[color]
        if self._clock and self._clock.flagged is color:
            termination, verb = Termination.TIME, "loses on time"
        elif isinstance(error, ResignedError):
            termination, verb = Termination.RESIGNATION, "loses"
        else:
            termination, verb = Termination.FORFEIT, "forfeits"
        is_file = isinstance(player, IsolatedPlayer)
        if isinstance(error, HungError) and (is_file or termination is Termination.FORFEIT):
            self._hung = color
        self._file_failed = is_file and termination is Termination.FORFEIT
        verdict = f"{color} ({player.name}) {verb}"
        self._complaint = f"{verdict}: {error}"
        self._game.concede(color, termination)
        self._game.node.comment = without_paths(verdict, error, player.spec)

    def _label_game(self) -> None:
        fixture, info = self._fixture, self._game.info
        info.black, info.white = fixture.names[Color.BLACK], fixture.names[Color.WHITE]
        info.event, info.tags["Round"] = "Engine match", str(fixture.number)
        if fixture.control:
            info.tags["TimeControl"] = f"{fixture.control.base:g}+{fixture.control.increment:g}"
