"""How fast a large archive is imported and answers, and how that grows with it."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import process_time
from typing import NamedTuple

import psutil

from othello.formats import read_path
from othello.model import PASS, Position, move_name
from othello.study.archive import Archive
from othello.study.explorer import GameFilter, explore
from othello.tools.bench.apart import figures_from
from othello.tools.bench.figure import Figure, p99

GAMES = 140_000
_FILES, _PLAYERS, _QUESTIONS = 10, 4000, 300
_SIBLINGS, _OWN_SQUARES = 10, 12  # so many games share all but their last squares, to save time


class _Import(NamedTuple):
    seconds: float
    longest_silence: float  # between two reports of progress
    memory: int  # the most that the process held at any of them


def measure() -> Iterator[Figure]:
    return figures_from(_in_a_scratch_folder)


def _in_a_scratch_folder() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        yield from _measure(Path(scratch))


def _measure(folder: Path) -> Iterator[Figure]:
    """Times are processor time."""
    rng, path = random.Random(1), folder / "large.sqlite"
    files = [folder / f"{number}.pgn" for number in range(_FILES)]
    for file in files:
        with file.open("w") as text:
            text.writelines(_games(rng, GAMES // _FILES))
    # The small import is timed on both sides of the large one, so that both meet the same noise.
    before = _import(folder / "before.sqlite", files[:1])
    large = _import(path, files)
    small = (before.seconds + _import(folder / "after.sqlite", files[-1:]).seconds) / 2
    yield Figure(f"import {GAMES:,} games", large.seconds, "s", at_most=180)
    yield Figure("import: longest wait for progress", large.longest_silence, "s")
    yield Figure("import: time for 10x the games", large.seconds / small, "x", at_most=12)
    yield Figure("import: memory", large.memory / 2**20, "MB")
    yield Figure("import: memory for 10x the games", large.memory / before.memory, "x", at_most=1.5)
    yield Figure("archive with its index", path.stat().st_size / 2**20, "MB", at_most=300)
    with Archive(path) as archive:
        sample = archive.games(rng.sample(range(1, GAMES + 1), _QUESTIONS))
        met = [rng.choice(each.game().line()).position for each in sample]
        starts = [Position.start()] * _QUESTIONS
        for where, positions in (("any position", met), ("the start", starts)):
            for filtered in (False, True):
                times = []
                for position, game in zip(positions, sample, strict=True):
                    started = process_time()
                    found = explore(archive, position, GameFilter(game.black[1:] * filtered))
                    archive.games(found.newest)
                    times.append(1000 * (process_time() - started))
                name = f"p99 for {where}{', one player' * filtered}"
                yield Figure(name, p99(times), "ms", at_most=50)


def _import(path: Path, files: list[Path]) -> _Import:
    started = last = process_time()
    silence, memory = 0.0, 0
    with Archive(path) as archive:
        for _ in archive.add(files, read_path):
            silence, last = max(silence, process_time() - last), process_time()
            memory = max(memory, psutil.Process().memory_info().rss)
    return _Import(process_time() - started, silence, memory)


def _games(rng: random.Random, count: int) -> Iterator[str]:
    """Whole random games in PGN."""
    for _ in range(count // _SIBLINGS):
        trunk, fork = _play(rng, Position.start(), _OWN_SQUARES)
        for _ in range(_SIBLINGS):
            black, white = (f"Player {rng.randrange(_PLAYERS):04}" for _ in range(2))
            year = rng.randint(1977, 2025)
            tags = {"Event": "Open", "Date": year, "Black": black, "White": white}
            yield "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
            yield f"{trunk}{_play(rng, fork, 0)[0]}\n\n"


def _play(rng: random.Random, position: Position, empties: int) -> tuple[str, Position]:
    text = ""
    while position.empties > empties and (moves := position.legal_moves()):
        position = position.play(move := rng.choice(moves))
        text += "" if move == PASS else f"{move_name(move)} "
    return text, position
