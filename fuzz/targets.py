"""What must hold for any input at all. Each target takes bytes, and raises only for a bug."""

import io
import re
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from itertools import islice
from unittest.mock import patch

from othello.formats import Format, RecordError, read_stream, read_text, write_game
from othello.formats.boards import parse_board
from othello.formats.game_record import Record
from othello.formats.kinds import TEXT_FORMATS
from othello.formats.move_text import parse_line
from othello.formats.native import from_data, to_data
from othello.formats.results import AS_WRITTEN
from othello.formats.text import safe_text
from othello.formats.writing import convert_record
from othello.model import PASS, Game, OthelloError
from othello.model.game import walk
from othello.players.parser import parse_player
from othello.protocols.channel import Channel
from othello.protocols.gtp import serve_gtp
from othello.protocols.nboard import serve_nboard

_GAMES_CHECKED = 4  # of each input; more would only repeat the same paths
_GTP_REPLY = re.compile(r"[=?][0-9]* [^\n]*(?:\n[^\n]+)*\n\n")
_NBOARD_LINE = re.compile(r"(?:===|search|status|set myname|nodestats|pong|learned|analysis)( .*)?")


def read_file(data: bytes) -> None:
    """A file gives games or an `OthelloError`, and what it gives survives being written again."""
    try:
        records = list(islice(read_stream(io.BytesIO(data)), _GAMES_CHECKED))
    except OthelloError as error:
        _check_safe(str(error))
        return
    assert [record.number for record in records] == list(range(1, len(records) + 1))
    for record in records:
        _check_record(record, TEXT_FORMATS[len(data) % len(TEXT_FORMATS)])


def read_flags(data: bytes) -> None:
    """The text of `--board` and `--moves`, which may be anything that a shell can pass."""
    text = data.decode("utf-8", "surrogateescape")
    with suppress(OthelloError):
        position = parse_board(text)
        assert parse_board(str(position)) == position
    with suppress(OthelloError):
        parse_line(text)


def speak_gtp(data: bytes) -> None:
    """Every reply is well formed, and the engine still answers after any input."""
    stored = "(;GM[2];B[fe];W[df])"
    with patch("othello.protocols.gtp.read_path", lambda path: read_text(stored)):  # opens no file
        replies = _serve(serve_gtp, data + b"\n99 protocol_version\n")
    assert not _GTP_REPLY.sub("", replies), replies
    assert replies.endswith("=99 2\n\n") or _may_quit(data), replies


def speak_nboard(data: bytes) -> None:
    """Every line sent belongs to the protocol, and the engine still answers after any input."""
    shallow = patch("othello.protocols.nboard._DEEPEST", 1)
    with shallow, patch("othello.protocols.nboard.DEFAULT_DEPTH", 1):
        lines = _serve(serve_nboard, data + b"\nping 99\n").splitlines()
    assert all(map(_NBOARD_LINE.fullmatch, lines)), lines
    assert lines[-1:] == ["pong 99"] or _may_quit(data), lines


def _serve(serve: Callable[..., None], data: bytes) -> str:
    replies = io.BytesIO()
    with redirect_stderr(io.StringIO()):
        serve(parse_player("greedy"), Channel(io.BytesIO(data), replies), 0)
    return replies.getvalue().decode("utf-8")


def _may_quit(data: bytes) -> bool:
    return b"quit" in re.sub(rb"[\x00-\x1f\x7f]", b"", data.lower())


def _check_record(record: Record, kind: Format) -> None:
    _check_safe(f"{record.black}{record.white}{record.event}{record.date}{record.result}")
    _check_safe(record.note + record.file_note)
    assert record.year is None or 1800 <= record.year < 2400
    try:
        game = record.game()
    except RecordError as error:
        _check_safe(str(error))
        assert error.number == record.number
        if error.game:
            _check_game(error.game, kind)
        with suppress(RecordError):
            assert not convert_record(record, kind), "a game that cannot be replayed was written"
        return
    assert all(abs(entry.score) <= game.size**2 for entry in record.scores)
    text, lost = convert_record(record, kind)
    _check_safe("".join(lost))
    if not (lost or kind is Format.OBF):
        assert _carried(next(read_stream(io.BytesIO(text.encode()))).game()) >= _carried(game)
    assert record.scores or text == write_game(game, kind, variations=True)
    _check_game(game, kind)


def _check_game(game: Game, kind: Format) -> None:
    try:
        assert to_data(from_data(to_data(game))) == to_data(game)
        (record,) = read_stream(io.BytesIO(write_game(game, kind).encode("utf-8")))
        again = record.game()
    except OthelloError as error:
        raise AssertionError(f"what we wrote as {kind} cannot be read") from error
    if kind is Format.OBF:
        assert again.position == game.last.position
    else:
        assert again.root.position == game.root.position
        assert kind is Format.SGF or _squares(again) == _squares(game)


def _squares(game: Game) -> list[int]:
    return [node.move for node in game.line() if node.move != PASS]


def _carried(game: Game) -> set[tuple[str, ...]]:
    """The names of its extras. A result is left out, since the moves may say it better."""
    extras = (extra[:2] for node in walk(game.root) for extra in node.extras)
    return {extra for extra in extras if extra[1] != AS_WRITTEN}


def _check_safe(text: str) -> None:
    assert safe_text(text) == text, text


_FILES = ("transcript", "obf", "ggf", "pgn", "sgf", "wthor", "json", "mixed")
TARGETS: dict[str, Callable[[bytes], None]] = {
    **dict.fromkeys(_FILES, read_file),
    "flags": read_flags,
    "gtp": speak_gtp,
    "nboard": speak_nboard,
}
