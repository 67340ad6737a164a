"""A program that speaks the NBoard protocol, version 2."""

import math
import re
import time
from dataclasses import replace

from othello.engines import Result
from othello.engines.driver import LAST_START
from othello.engines.score import UNKNOWN, Kind, Score, Unit
from othello.model import PASS, Color, move_name
from othello.players.outside.player import OutsidePlayer, legal_move, only_move
from othello.players.player import Turn

DEFAULT_DEPTH = 8
DEEPEST = 60
NO_CLOCK = 5 * 3600  # seconds; the protocol's game always has a clock

# Most engines separate the move from its value with a slash, and Edax with a blank.
# NTest leaves a value of zero out, as in `H4//1.00`.
_ANSWER = re.compile(r"===\s*([^\s/]*)(?:(?:/|\s+)([-+]?\d{1,3}(?:\.\d+)?)(?![^\s/]))?")
_DEPTH = re.compile(r"search\s+\S+\s+\S+\s+\S+\s+(\d{1,2})(?![\d%])")
_NODES = re.compile(r"nodestats\s+(\d{1,18})(?!\S)")


class NBoardPlayer(OutsidePlayer):
    """A player that asks an NBoard engine for its moves."""

    _pings = 0

    def _greet(self, size: int) -> None:
        self._send("nboard 2")
        self._send(f"set depth {self._depth or DEFAULT_DEPTH}")
        self._wait_until_ready()

    def _ask_for_move(self, turn: Turn) -> Result:
        if self._seconds is None:
            return self._search(turn)
        return self._deepen(
            turn, min(self._seconds, turn.clock.seconds if turn.clock else math.inf)
        )

    def _deepen(self, turn: Turn, seconds: float) -> Result:
        """Ask for one depth after another while there is time, since Edax heeds no clock."""
        started = time.monotonic()
        deepest = min(self._depth or DEEPEST, turn.position.empties)
        result = self._search(turn, 1)
        for depth in range(2, deepest + 1):
            if time.monotonic() - started > LAST_START * seconds:
                break
            try:
                result = self._search(turn, depth, until=started + seconds)
            except TimeoutError:
                self._ping()  # which stops it; what it still says is passed over before the next
                break
        return result

    def _search(self, turn: Turn, limit: int | None = None, until: float = math.inf) -> Result:
        self._send(f"set game {_as_ggf(turn)}")
        if limit is not None:
            self._send(f"set depth {limit}")
        self._wait_until_ready(until)
        self._send("go")
        depth, nodes = limit or 0, 0
        while not (answer := _ANSWER.match(line := self._receive(until))):
            if found := _DEPTH.match(line):
                depth = int(found[1])
            elif found := _NODES.match(line):
                nodes = int(found[1])
        score = Score(float(answer[2]), Unit.DISCS, Kind.ESTIMATE) if answer[2] else UNKNOWN
        result = only_move(legal_move(answer[1], turn.position), score)
        return replace(result, depth=depth, nodes=nodes)

    def _ping(self) -> None:
        self._pings += 1
        self._send(f"ping {self._pings}")

    def _wait_until_ready(self, until: float = math.inf) -> None:
        """Nothing about an earlier position may follow the pong."""
        self._ping()
        while self._receive(until).split() != ["pong", str(self._pings)]:
            pass


def _as_ggf(turn: Turn) -> str:
    """The game so far. Its moves took no time, so the game's clock is the time that is left."""
    position, size = turn.start, turn.start.size
    minutes, seconds = divmod(max(1, int(turn.clock.seconds)) if turn.clock else NO_CLOCK, 60)
    fields = [
        f"GM[Othello]PC[NBoard]PB[Black]PW[White]RE[?]TI[{minutes}:{seconds:02}]TY[{size}]",
        f"BO[{size} {str(position).replace('X', '*')}]",
    ]
    for move in turn.moves:
        square = "PA" if move == PASS else move_name(move, size).upper()
        fields.append(f"{'B' if position.turn is Color.BLACK else 'W'}[{square}]")
        position = position.play(move)
    return f"(;{''.join(fields)};)"
