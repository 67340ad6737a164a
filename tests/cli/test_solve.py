import json

import pytest

from othello.cli.main import main
from othello.engines import master
from tests.support import WIPE9, random_game

pytestmark = pytest.mark.skipif(bool(master.unavailable_reason()), reason="needs Numba")

SMALL = "-----OX--XO----- X"
ENDGAME = random_game(1, plies=50).position


@pytest.fixture
def solve(capsys):
    def call(*args):
        status = main(["solve", *map(str, args)])
        return status, *capsys.readouterr()

    return call


def test_one_position_in_words(solve):
    status, out, _ = solve("--size", 4)
    assert status == 0
    assert "-10  White wins by 10" in out


def test_an_assumed_side_is_said_with_the_way_to_change_it(solve, tmp_path):
    board = "-XXX--O-XXXXXOOX--OXOOOXOOOOXXOXOOOXXXXXOOOOOOXX-OOOOOOX--O-X-XO"
    (path := tmp_path / "board.txt").write_text(board, encoding="utf-8")
    for source in ([path], ["--board", board]):
        status, out, err = solve(*source)
        assert (status, "Black wins by 18" in out) == (0, True)
        assert "so Black moves; for White, put O after the board" in err
    _, out, err = solve("--board", f"{board} O")
    assert ("+14" in out, err) == (True, "")


def test_json_has_exactly_the_promised_keys(solve):
    found = json.loads(solve("--board", SMALL, "--json")[1])
    assert list(found) == ["move", "score", "nodes", "seconds"]
    assert found["score"] == -10


def test_a_finished_game_has_no_move(solve):
    found = json.loads(solve("--moves", WIPE9, "--json")[1])
    assert (found["move"], found["score"]) == (None, -64)
    assert "over: Black wins by 64" in solve("--moves", WIPE9)[1]


def test_a_forced_pass_is_the_move(solve):
    found = json.loads(solve("--board", "OX-------------- X", "--json")[1])
    assert (found["move"], found["score"]) == ("pass", -16)


def test_a_bad_line_is_skipped_and_named(solve, tmp_path):
    file = tmp_path / "some.obf"
    file.write_text(f"{ENDGAME};\n{str(ENDGAME)[3:]};\n{ENDGAME};\n")
    status, out, err = solve(file, "--json")
    assert (status, len(out.splitlines())) == (1, 2)
    assert "line 2" in err


def test_a_file_that_is_missing_is_named(solve):
    status, out, err = solve("no.obf")
    assert (status, out) == (1, "")
    assert "no.obf" in err
    assert "days" not in err


@pytest.mark.parametrize("args", [[], ["a.obf", "--moves", "f5"], ["--size", 4, "--threads", 0]])
def test_bad_usage(solve, args):
    with pytest.raises(SystemExit, match="2"):
        solve(*args)


def test_a_race_shows_who_really_solved(solve):
    rivals = ["--against", "alphabeta:depth=30", "--against", "minimax:depth=1"]
    *_, ours, solver, guesser = solve("--board", SMALL, *rivals)[1].splitlines()
    assert [row.split()[-1] for row in (ours, solver, guesser)] == ["1/1", "1/1", "0/1"]


@pytest.mark.parametrize("threads", [1, 2])
def test_published_endgames(solve, sample_data, threads):
    file = sample_data / "obf" / "fforum-1-19.obf"
    answers = solve(file, "--json", "--threads", threads)[1].splitlines()
    assert len(answers) == 19
    for answer, line in zip(map(json.loads, answers), file.read_text().splitlines(), strict=False):
        listed = dict(field.strip().lower().split(":") for field in line.split(";")[1:-1])
        assert answer["score"] == int(listed[answer["move"]]) == max(map(int, listed.values()))
