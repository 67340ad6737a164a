"""WTHOR, the French federation's database: a 16-byte header, then games of one fixed length."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from othello.formats.errors import FormatError
from othello.formats.game_record import Record, Theoretical, unreadable
from othello.formats.kinds import Format
from othello.formats.parsed import ParsedGame
from othello.model import PASS, Color, Game, Position, move_name
from othello.model.game import GameInfo

# Century, year, month, day; games; names; year played; board size; puzzles; depth.
_HEADER = struct.Struct("<4BIHH3Bx")
_GAME = struct.Struct("<3H2B")  # tournament, Black, White, score, theoretical score
_LENGTHS = {8: 68, 10: 104}
_ROW_STEPS = {8: 10, 10: 12}
_DEFAULT_DEPTH = 22
_NAME_FILES = {".jou": 20, ".trn": 26}  # the length of one name
_MOST_NAMES = 1 << 16


def _read_moves(data: bytes, size: int) -> ParsedGame:
    names, codes = _square_names(size), data[_GAME.size :].rstrip(b"\0")
    return ParsedGame(Position.start(size), [names[code] for code in codes])


def is_wthor(head: bytes) -> bool:
    """Whether a file begins with a date as WTHOR writes it, which no text does."""
    return head[:1] in (b"\x13", b"\x14", b"\x15") and all(part <= 31 for part in head[2:4])


def read(head: bytes, rest: Iterable[bytes], path: Path | None) -> Iterator[Record]:
    """The names are those in `WTHOR.JOU` and `WTHOR.TRN`, in any case, beside `path`."""
    players, tournaments = (
        _read_names(path.parent, *kind) if path else [] for kind in _NAME_FILES.items()
    )
    count, year, size, depth = _read_header(head)
    length, area = _LENGTHS[size], size * size
    held, number, blocks = head[_HEADER.size :], 0, iter(rest)
    while True:
        whole = min(len(held) // length, count - number)
        for offset in range(0, whole * length, length):
            data = held[offset : offset + length]
            event, black, white, score, perfect = _GAME.unpack_from(data)
            info = GameInfo(
                _lookup(players, black, "Player"),
                _lookup(players, white, "Player"),
                _lookup(tournaments, event, "Tournament"),
                date=year,
                result=f"{score}-{area - score}" if score <= area else "",
            )
            number += 1
            record = Record(Format.WTHOR, info, partial(_read_moves, data, size))
            record.theoretical = Theoretical(perfect, depth)
            yield record
        block = next(blocks, b"")
        held = held[whole * length :] + block
        if not block or number == count:
            break
    if number < count:
        why = (
            f"the file is cut short: its header promises {count:,} games, and {number:,} are whole"
        )
        yield unreadable(Format.WTHOR, why)
    elif held.strip(b"\0\x1a"):
        why = f"the file is damaged: it goes on after the {count:,} games that its header promises"
        yield unreadable(Format.WTHOR, why)


def pack(games: Sequence[Game], year: int) -> bytes:
    """A file to measure and test the reader with. Game `n` is between players `n` and `n + 1`."""
    size = games[0].size
    codes = {name: code for code, name in enumerate(_square_names(size))}
    parts = [_HEADER.pack(*divmod(year, 100), 12, 31, len(games), 0, year, size, 0, 24)]
    for number, game in enumerate(games, 1):
        score = game.outcome.black if game.outcome else game.position.count(Color.BLACK)
        moves = bytes(codes[move_name(move, size)] for move in game.moves if move != PASS)
        record = _GAME.pack(1, number, number + 1, score, score) + moves
        parts.append(record.ljust(_LENGTHS[size], b"\0"))
    return b"".join(parts)


def _read_header(head: bytes) -> tuple[int, str, int, int]:
    if len(head) < _HEADER.size:
        raise FormatError("this WTHOR file is cut short: its header is incomplete")
    count, names, year, size, puzzles, depth = _HEADER.unpack_from(head)[4:]
    if puzzles == 1:
        raise FormatError("this is a WTHOR puzzle file, which is not supported")
    if names and not count:
        raise FormatError("this is a WTHOR file of names: open the .wtb file that lies beside it")
    if (size or 8) not in _LENGTHS:
        raise FormatError(f"this WTHOR file is damaged: its header gives a board of size {size}")
    return count, str(year or ""), size or 8, depth or _DEFAULT_DEPTH


def _read_names(folder: Path, suffix: str, length: int) -> list[str]:
    """Games open without their names, so a name file that is missing or wrong is passed over."""
    try:
        found = [path for path in folder.iterdir() if path.suffix.lower() == suffix]
        found.sort(key=lambda path: (path.stem.lower() != "wthor", path.name))
        with next(path for path in found if path.is_file()).open("rb") as file:
            data = file.read(_HEADER.size + length * _MOST_NAMES)
    except (OSError, StopIteration):
        return []
    if not is_wthor(data):
        return []
    starts = range(_HEADER.size, len(data) - length + 1, length)
    names = (data[start : start + length].partition(b"\0")[0] for start in starts)
    return [name.decode("latin-1").strip() if name.strip(b"? ") else "" for name in names]


def _lookup(names: list[str], index: int, kind: str) -> str:
    """Without its name, a number still tells one player from another. Number 0 is unknown."""
    if index < len(names):
        return names[index]
    return f"{kind} {index}" if index else ""


@cache
def _square_names(size: int) -> list[str]:
    names = [f"byte {code}" for code in range(256)]
    for square in range(size * size):
        row, column = divmod(square, size)
        names[_ROW_STEPS[size] * (row + 1) + column + 1] = move_name(square, size)
    return names
