"""How fast files of games are listed and converted, and how that grows with the file."""

import gc
import io
import random
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

from othello.engines.mcts import simulate
from othello.formats import Format, read_stream, write_game, wthor
from othello.formats.writing import convert_record
from othello.model import Game
from othello.model.game import GameInfo
from othello.tools.bench.figure import Figure, cpu_seconds

_DISTINCT = 100  # whole random games, repeated to fill each file
_READ = (Format.WTHOR, Format.TRANSCRIPT, Format.GGF, Format.PGN, Format.SGF, Format.JSON)
_SMALL, _LISTED = 1000, 40_000


def measure() -> Iterator[Figure]:
    """Times are processor time, and the least of three tries."""
    games = [_random_game(seed) for seed in range(_DISTINCT)]
    for kind in _READ:
        target = Format.TRANSCRIPT if kind is Format.WTHOR else kind
        seconds = _least_time(partial(_convert, _file(games, kind, _SMALL), target))
        yield Figure(f"convert {kind} to {target}", _SMALL / seconds, "games/s", at_least=2000)
    yield from _growth(_file(games, Format.GGF, _SMALL // 2))
    for kind in _READ:
        seconds = _least_time(partial(_list, _file(games, kind, _LISTED)))
        yield Figure(f"list {_LISTED:,} games of {kind}", seconds, "s", at_most=1)


def _growth(small: bytes) -> Iterator[Figure]:
    # The small file is timed ten times round the large one, so that both meet the same noise.
    convert_small = partial(_convert, small, Format.TRANSCRIPT)
    convert_large = partial(_convert, small * 10, Format.TRANSCRIPT)
    before = sum(_time(convert_small) for _ in range(5))
    large = _time(convert_large)
    after = sum(_time(convert_small) for _ in range(5))
    yield Figure("convert: time for 10x the games", 10 * large / (before + after), "x", at_most=12)
    growth = _peak_memory(convert_large) / _peak_memory(convert_small)
    yield Figure("convert: memory for 10x the games", growth, "x", at_most=1.5)


def _convert(data: bytes, target: Format) -> None:
    for record in read_stream(io.BytesIO(data)):
        convert_record(record, target)


def _list(data: bytes) -> object:
    records = list(read_stream(io.BytesIO(data)))
    return [(game.black, game.white, game.event, game.year, game.result) for game in records]


def _file(games: list[Game], kind: Format, count: int) -> bytes:
    copies = count // len(games)
    if kind is Format.WTHOR:
        return wthor.pack(games * copies, 2024)
    return "".join(write_game(game, kind) for game in games).encode("utf-8") * copies


def _random_game(seed: int) -> Game:
    game = Game(info=GameInfo(f"Player {seed}", f"Player {seed + 1}", "Open", "Club", "2024.05.01"))
    game.replay(simulate(game.position, random.Random(seed))[0])
    return game


def _time(work: Callable[[], object]) -> float:
    gc.collect()
    return cpu_seconds(work)


def _least_time(work: Callable[[], object]) -> float:
    return min(_time(work) for _ in range(3))


def _peak_memory(work: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
