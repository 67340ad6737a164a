"""The compiled engine: its speed, its signature, its start-up, and races against others."""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from othello.engines import ENGINES, Limits, Result, master, run
from othello.model import Position
from othello.players.levels import LEARNERS
from othello.players.parser import parse_player
from othello.players.player import Player, Turn
from othello.tools.bench.apart import start_python
from othello.tools.bench.figure import Figure

# From the engine's own games: 40 empty squares, then 22.
MIDGAMES = (
    "-----------------OOOOX----OOXX---OOXX----XOXOXX---O-XX------XX-- X",
    "---X-O----OXXX--OOOOXX----OOXX---OOOO-----XOOX------------------ X",
    "-----------------O--------OOOO---OOOXXO---OXXX-O-OXXXX-----XXX-- X",
    "----------------OXOOO----OXOO-----OOXXX-XXOOXX----XO------OX---- X",
    "--XOOX----XXOX---XXOXO----OOOXO---OOOOX------O------------------ X",
    "------------------O-O-----OOOX----OOOXX--OOOOXXX---OOO-----OOO-- X",
)
ENDGAMES = (
    "--OX-OO---OOXO---OOOOX---OOOOO--OOOXOOO-OOXXOXX--XXXXX---XOXXX-- X",
    "--XX-O--XOXXXX--XOXOXX--XOXXXX--XOOXX---XXXOXX--XXXXO----OOOOO-- X",
    "--O-----O--OO---OXXOO-X-OXXXOOO-OXXXXXO-OXXXXX-O-XXXXX--XXXXXX-- X",
    "---O------XOOO--OXXXXOXXXXXOXXX--XXXXXOOXXXOXO----XXOO---XXXXO-- X",
)
MIDGAME_DEPTH = 16
_WIDE_SIZE, _WIDE_PLIES = 10, (20, 35, 50, 65)
_LEVEL_6 = LEARNERS["level6"].evaluation.heuristic("level6")
_STARTS = 3
_FIRST_MOVE = ("othello", "search", "--engine", "master:depth=4")


class Lap(NamedTuple):
    """One engine's go at one position."""

    result: Result
    cpu_seconds: float


def measure() -> Iterator[Figure]:
    """The signature is the nodes of the one-thread searches: any change to the search moves it."""
    master.prepare()
    midgames = [_lap(board, Limits(depth=MIDGAME_DEPTH)) for board in MIDGAMES]
    yield Figure("master, midgame", _speed(midgames), "nodes/s")
    alone, together = [], []
    for board in ENDGAMES:  # by turns, so that a noisy moment is shared
        alone.append(_lap(board, Limits(depth=64)))
        together.append(_lap(board, Limits(depth=64, threads=2)))
    yield Figure("master, endgame", _speed(alone), "nodes/s")
    yield Figure("master, signature", sum(lap.result.nodes for lap in midgames + alone), "nodes")
    gain = _wall_seconds(alone) / _wall_seconds(together)
    yield Figure("master, two threads against one", gain, "x", at_least=1.6)
    start_up = min(_seconds_to_first_move() for _ in range(_STARTS))
    yield Figure("master, start to first move", start_up, "s", at_most=1.5)
    yield from _on_a_wide_board()


def _on_a_wide_board() -> Iterator[Figure]:
    """The compiled search and the Python one take turns on the positions of one game."""
    master.prepare(_WIDE_SIZE)
    position = Position.start(_WIDE_SIZE)
    level, compiled, plain = parse_player("level7"), [], []
    for ply in range(max(_WIDE_PLIES) + 1):
        if ply in _WIDE_PLIES:
            compiled.append(_lap(str(position), Limits(depth=13)))
            plain.append(_lap(str(position), Limits(depth=5, heuristic=_LEVEL_6), "deepening"))
        move = level.choose(Turn(position, seed=0)).move
        assert move is not None
        position = position.play(move)
    yield Figure("master, midgame on 10x10", _speed(compiled), "nodes/s")
    yield Figure("against deepening there", _speed(compiled) / _speed(plain), "x", at_least=20)


def rival_lap(rival: Player, position: Position) -> Lap:
    """Time another player on a position: by its processor time if that is known."""
    before = rival.cpu_seconds()
    result = rival.choose(Turn(position))
    after = rival.cpu_seconds()
    return Lap(result, result.seconds if before is None or after is None else after - before)


def _lap(board: str, limits: Limits, engine: str = "master") -> Lap:
    started = time.process_time()
    result = run(ENGINES[engine], Position.from_text(board), limits)
    return Lap(result, time.process_time() - started)


def _speed(laps: list[Lap]) -> float:
    return sum(lap.result.nodes for lap in laps) / sum(lap.cpu_seconds for lap in laps)


def _wall_seconds(laps: Iterable[Lap]) -> float:
    return sum(lap.result.seconds for lap in laps)


def _seconds_to_first_move() -> float:
    started = time.perf_counter()
    with start_python(*_FIRST_MOVE) as search:
        search.communicate()
    if search.returncode:
        raise RuntimeError("the search failed")
    return time.perf_counter() - started
