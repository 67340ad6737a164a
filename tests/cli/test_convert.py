import json

import pytest

from othello.cli.main import main
from tests.formats.helpers import START
from tests.support import PASS8, WIPE9, after, othello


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
        "if move 4 is d3 instead, the rest is legal",
        "othello: skipped 1 of 3 games",
    ]


def test_obf_is_the_last_position(convert):
    notice = "othello: OBF cannot hold moves, so they are left out\n"
    line = f"{after(PASS8)};\n"
    assert convert(PASS8, "--to", "obf") == (0, line.encode(), notice)
    assert convert(line, "--to", "obf") == (0, line.encode(), "")


def test_an_assumption_is_mentioned_once(convert):
    status, _, err = convert(f"{START}\n{START}", "--to", "obf")
    assert (status, err) == (0, "othello: game 1: no side to move is given, so Black moves\n")


def test_each_game_with_a_wrong_result_is_named(convert):
    status, out, err = convert(f"id,winner,moves\n1,-1,{WIPE9}\n2,-1,{WIPE9}", "--to", "txt")
    assert (status, out) == (0, f"{WIPE9}\n".encode() * 2)
    assert err.splitlines() == [
        "othello: game 1: these columns of its table are not read: id",
        "othello: game 1: its result is given as 0-1, but its moves end 64-0",
        "othello: game 2: its result is given as 0-1, but its moves end 64-0",
    ]


@pytest.mark.parametrize("name", ["txt", ".TXT"])
def test_a_format_may_be_named_by_its_suffix(convert, name):
    assert convert("F5 D6", "--to", name) == (0, b"f5d6\n", "")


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


@pytest.mark.parametrize("kind", ["pgn", "png"])
def test_a_named_file_gets_what_would_be_printed_and_the_old_one_is_kept(convert, tmp_path, kind):
    game, out = '[Black "髙梨"]\n\n1. f5 d6 *', tmp_path / f"out.{kind}"
    out.write_bytes(b"old")
    status, printed, err = convert(game, "--to", kind, "--out", str(out))
    assert (status, printed) == (0, b"") and f"kept as out.1.{kind}" in err
    assert out.read_bytes() == convert(game, "--to", kind)[1]
    assert (tmp_path / f"out.1.{kind}").read_bytes() == b"old"


def test_nothing_is_saved_over_the_input_or_when_no_game_converts(convert, tmp_path):
    status, _, err = convert("f5d6", "--to", "pgn", "--out", str(tmp_path / "games"))
    assert status == 1 and "which is an input" in err
    assert convert("f5d6c3d1", "--to", "pgn", "--out", str(tmp_path / "out.pgn"))[0] == 1
    assert not (tmp_path / "out.pgn").exists()
