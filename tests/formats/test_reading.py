import io
import pickle
import re
import tracemalloc

import pytest

from othello.formats import (
    Format,
    RecordError,
    limits,
    read_path,
    read_stream,
    read_text,
    reading,
    write_game,
)
from othello.formats.errors import FormatError
from othello.formats.kinds import TEXT_FORMATS
from othello.formats.limits import MAX_FILE_BYTES, MAX_PASTE
from othello.formats.native import to_data
from othello.model import Game
from othello.model.game import GameInfo
from tests.formats.helpers import records, refusal, transcripts, wandering_game
from tests.support import PASS8


def sample(kind):
    games = [Game.from_moves(PASS8 + "e3"), Game.from_moves("f5d6c3")]
    for game in games:
        game.info = GameInfo("Zoë Müller", "Bob", "Open", date="2024.01.31")
    return "".join(write_game(game, kind) for game in games)


def contents(found):
    return [to_data(record.game()) for record in found]


def full_width(text):
    return re.sub("[0-9A-Za-z]", lambda match: chr(ord(match[0]) + 0xFEE0), text)


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "latin-1": lambda text: text.encode("latin-1"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "stray blanks": lambda text: " " + text.replace("\n", " \t\n  "),
    "no-break blanks": lambda text: text.replace(" ", "\xa0"),
    "empty lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "title": lambda text: "My games (2024), part B2\n========\n" + text,
    "full width": full_width,
    "no last newline": str.rstrip,
    "end-of-file mark": lambda text: text + "\x1a",
}


@pytest.mark.parametrize("kind", TEXT_FORMATS)
def test_a_file_reads_the_same_however_it_was_saved(kind):
    clean = contents(records(sample(kind)))
    assert len(clean) == 2
    for name, save in SAVED.items():
        assert contents(records(saved := save(sample(kind)))) == clean, name
        assert isinstance(saved, bytes) or contents(read_text(saved)) == clean, name


@pytest.mark.parametrize("kind", TEXT_FORMATS[:-1])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_either_case(kind, case):
    clean, found = records(sample(kind)), records(case(sample(kind)))
    assert [r.game().position for r in found] == [r.game().position for r in clean]
    assert [r.black for r in found] == [case(r.black) for r in clean]


@pytest.mark.parametrize("kind", TEXT_FORMATS)
@pytest.mark.parametrize("block", [97, 400])
def test_it_does_not_matter_where_the_blocks_end(kind, block, monkeypatch):
    text = "".join(write_game(wandering_game(seed, 6), kind) for seed in range(12))
    whole = contents(records(text))
    monkeypatch.setattr(reading, "_BLOCK", block)
    assert len(whole) == 12
    assert contents(records(text)) == whole
    assert contents(records(text.replace("\n", "\r\n").encode("utf-16"))) == whole


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("blanks", range(84, 92))
def test_the_first_accent_may_come_late_and_at_the_end_of_a_block(encoding, blanks, monkeypatch):
    monkeypatch.setattr(reading, "_BLOCK", 100)
    text = "\n" * (200 + blanks) + '[Black "Zoë Müller"]\n1. f5 *' + "\n" * 200
    assert records(text.encode(encoding))[0].black == "Zoë Müller"


class Endless(io.RawIOBase):
    def __init__(self, unit):
        self.block, self.served = unit.encode() * (30_000 // len(unit)), 0

    def read(self, size):
        self.served += len(self.block)
        return self.block


@pytest.mark.parametrize("kind", TEXT_FORMATS)
def test_a_stream_is_read_as_needed_and_not_held(kind):
    stream = Endless(sample(kind) + " " * 4000 + "\n")
    found = read_stream(stream)
    next(found)
    assert stream.served < 100_000
    tracemalloc.start()
    while stream.served < 2_000_000:
        next(found)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500_000


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(FormatError, match=r"huge\.txt: the file is over the limit of 256 MB"):
        next(read_path(tmp_path / "huge.txt"))


def test_a_stream_is_stopped_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1 << 20)
    with pytest.raises(FormatError, match="over the limit of 1 MB"):
        list(read_stream(Endless("words " * 100 + "\n")))


def test_a_paste_is_taken_up_to_the_limit():
    assert len(list(read_text("f5d6".ljust(MAX_PASTE)))) == 1
    with pytest.raises(FormatError, match="limit of 1 MB for a paste"):
        next(read_text("f5d6".ljust(MAX_PASTE + 1)))


@pytest.mark.parametrize(
    ("kind", "opening"),
    [
        (Format.GGF, "(;GM[Othello]PB["),
        (Format.PGN, '[Event "x"]\n1. f5 {'),
        (Format.SGF, "(;GM[2]C["),
        (Format.JSON, '{"format": "'),
    ],
)
def test_one_enormous_game_does_not_cost_the_rest(kind, opening):
    huge, *rest = records(opening + "x" * (limits.MAX_GAME + 200_000) + "\n" + sample(kind))
    with pytest.raises(RecordError, match="limit of 8 MB for one game"):
        huge.game()
    assert len(contents(rest)) == 2


def test_one_enormous_line_does_not_cost_the_rest():
    assert transcripts("f5d6c3 " * 10_000 + "\nf5f6") == [None, "f5f6"]
    assert transcripts("f5d6" * 100_000 + "\nf5f6") == [None, "f5f6"]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "the file is empty"),
        (b"PK\x03\x04....", "zip archive"),
        (b"\x89PNG\r\n", "a picture"),
        (bytes(range(256)), "a binary file"),
        (bytes(500), "a binary file"),
    ],
    ids=repr,
)
def test_what_is_no_game_file_is_named(data, complaint):
    with pytest.raises(FormatError, match=complaint):
        records(data)


def test_a_path_that_cannot_be_read(tmp_path):
    with pytest.raises(FormatError, match=r"cannot read .*gone\.pgn: No such file"):
        next(read_path(tmp_path / "gone.pgn"))
    with pytest.raises(FormatError, match="no file has such a name"):
        next(read_path("a\0b"))
    with pytest.raises(FormatError, match="it is a folder"):
        next(read_path(tmp_path))


def test_records_and_their_errors_can_be_sent_to_another_process():
    for kind in TEXT_FORMATS:
        found = records(sample(kind))
        assert contents(pickle.loads(pickle.dumps(found))) == contents(found)
    error = pickle.loads(pickle.dumps(refusal("f5d6a1")))
    assert (error.move, error.game.transcript()) == ("a1", "f5d6")


def test_each_call_gives_a_game_of_its_own():
    record = records(sample(Format.PGN))[0]
    record.game().info.black = "changed"
    assert record.game().info.black == "Zoë Müller"
