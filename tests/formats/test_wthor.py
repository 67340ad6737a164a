import struct

import pytest

from othello.formats import RecordError, read_path
from othello.formats.errors import FormatError
from othello.formats.game_record import Theoretical
from othello.formats.wthor import pack
from othello.model import Game
from tests.formats.helpers import records, refusal, transcripts
from tests.support import THIRTEEN_PASSES, random_game

HEADER = bytes.fromhex("14070516 01000000 0000 b907 08 00 18 00")
GAME = bytes.fromhex("0100 0200 0100 22 29 38 40 21").ljust(68, b"\0")
GAMES = [random_game(seed) for seed in range(3)]


def name_file(names, length):
    header = struct.pack("<4BIH6x", 20, 24, 1, 1, 0, len(names))
    return header + b"".join(name.encode("latin-1").ljust(length, b"\0") for name in names)


def test_a_game_byte_by_byte():
    (record,) = records(HEADER + GAME)
    assert (record.year, record.result, record.theoretical) == (1977, "34-30", Theoretical(41, 24))
    assert (record.black, record.white, record.event) == ("Player 2", "Player 1", "Tournament 1")
    assert (record.game().transcript(), record.game().info.result) == ("f5d6c3", "34-30")


def test_zeros_stand_for_the_usual_size_and_depth():
    assert records(HEADER[:12] + bytes(4) + GAME)[0].theoretical.empties == 22


def test_names_come_from_beside_the_file_even_if_they_are_too_few(tmp_path):
    (tmp_path / "WTH_1977.WTB").write_bytes(HEADER + GAME)
    (tmp_path / "wthor.jou").write_bytes(name_file(["???", "Tigé Christophe"], 20))
    (tmp_path / "WTHOR.TRN").write_bytes(name_file(["", "Coupe d'été"], 26))
    (record,) = read_path(tmp_path / "WTH_1977.WTB")
    assert (record.black, record.white) == ("Player 2", "Tigé Christophe")
    assert record.event == "Coupe d'été"


@pytest.mark.parametrize("game", [Game.from_moves(THIRTEEN_PASSES), random_game(1, size=10)])
def test_passes_and_the_larger_board(game):
    assert transcripts(pack([game], 2024)) == [game.transcript()]


def test_a_cut_file_gives_its_whole_games_and_says_so():
    *whole, cut = records(pack(GAMES, 2024)[:-5])
    assert [record.game().moves for record in whole] == [game.moves for game in GAMES[:2]]
    with pytest.raises(RecordError, match="cut short: its header promises 3 games, and 2 are"):
        cut.game()


def test_a_file_that_goes_on_too_long_says_so():
    assert transcripts(HEADER + GAME + GAME) == ["f5d6c3", None]


def test_a_byte_that_is_no_square():
    assert "move 4 (byte 99)" in str(refusal(HEADER + GAME[:11] + b"c" + GAME[12:]))


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (HEADER[:9], "its header is incomplete"),
        (HEADER[:2], "its header is incomplete"),
        (HEADER[:13] + b"\1" + HEADER[14:], "puzzle file"),
        (HEADER[:12] + b"\7" + HEADER[13:], "size 7"),
        (name_file(["Ann"], 20), "file of names"),
    ],
)
def test_other_wthor_files_are_named(data, complaint):
    with pytest.raises(FormatError, match=complaint):
        records(data)
