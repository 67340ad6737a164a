import json

import pytest

from othello.cli.main import main
from tests.formats.helpers import START
from tests.support import PASS8, after, othello


@pytest.fixture
def convert(tmp_path, capsysbinary):
    def run(content, *flags):
        (tmp_path / "games").write_text(content, encoding="utf-8")
        status = main(["convert", str(tmp_path / "games"), *flags])
        out, err = capsysbinary.readouterr()
        return status, out, err.decode()

    return run


def test_a_bad_game_is_skipped_counted_and_explained(convert):
    status, out, err = convert("F5D6\nf5d6c3d1c4f4\nd3", "--to", "transcript")
    assert (status, out) == (1, b"f5d6\nd3\n")
    assert err.splitlines() == [
        "othello: game 2 (line 2): move 4 (d1) is illegal: d1 flips no black disc; "
        "with d3 for d1 as move 4, the rest is legal",
        "othello: skipped 1 of 3 games",
    ]


def test_obf_is_the_last_position(convert):
    assert convert(PASS8, "--to", "obf") == (0, f"{after(PASS8)};\n".encode(), "")


def test_an_assumption_is_mentioned_once(convert):
    status, _, err = convert(f"{START}\n{START}", "--to", "obf")
    assert (status, err) == (0, "othello: game 1: no side to move is given, so Black moves\n")


def test_one_game_and_its_picture(convert):
    assert convert("f5\nd3", "--to", "transcript", "--game", "2")[1] == b"d3\n"
    assert convert("f5\nd3", "--to", "png", "--game", "2")[1].startswith(b"\x89PNG")
    assert "choose with --game N" in convert("f5\nd3", "--to", "svg")[2]
    assert "there is no game 3" in convert("f5\nd3", "--to", "sgf", "--game", "3")[2]


def test_a_missing_file(capsys):
    assert main(["convert", "no-such-file", "--to", "pgn"]) == 1
    assert capsys.readouterr().err.startswith("othello: cannot read no-such-file: ")


def test_standard_input_to_utf8_whatever_the_terminal():
    text = '[Black "Zoë 高"]\n1. f5 *'
    done = othello("convert", "-", "--to", "sgf", stdin=text, env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "PB[Zoë 高]" in done.stdout


def test_board_and_moves_flags_take_any_spelling(capsys):
    board = START.replace("X", "*").replace("-", ".") + "b"
    assert main(["search", "--board", board, "--moves", "1. D3 c3 2. " + PASS8[4:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["move"] == "pass"
