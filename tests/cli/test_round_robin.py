import json

import pytest

from othello.cli.main import main
from othello.formats import read_path
from othello.players.plugins import watch
from tests.support import othello

QUICK = ("--size", "6", "--seed", "1", "--games", "4")
FIRST_MOVE = "def choose(position):\n    return position.legal_moves()[0]\n"
LAST_MOVE = "def choose(position):\n    return position.legal_moves()[-1]\n"
FAILS_LATE = (
    "def choose(position):\n"
    "    assert position.empties > 20\n"
    "    return position.legal_moves()[0]\n"
)


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()

    def write(**files):
        for name, source in files.items():
            (tmp_path / "class" / f"{name}.py").write_text(source, encoding="utf-8")

    return write


@pytest.fixture
def match(capsys):
    def run(*arguments):
        return main(["match", *arguments, *QUICK, "--jobs", "1"]), *capsys.readouterr()

    return run


def last_object(output):
    return json.loads(output.splitlines()[-1])


def test_each_pair_plays_the_match_that_it_would_play_alone(match, tmp_path):
    saved = tmp_path / "games.pgn"
    status, output, _ = match("random", "dp:depth=2", "easy", "--json", "--save", str(saved))
    result = last_object(output)
    assert (status, len(output.splitlines()), len(list(read_path(saved)))) == (0, 13, 12)
    points = dict.fromkeys(("random", "dp:depth=2", "easy"), 0)
    for pair in result["matches"]:
        alone = last_object(match(pair["first"], pair["second"], "--json")[1])
        assert (pair["wins"], pair["margin"]) == (alone["wins"], alone["margin"])
        points[pair["first"]] += alone["score"] / 2
        points[pair["second"]] += (1 - alone["score"]) / 2
    assert {row["player"]: row["score"] for row in result["table"]} == points
    assert result["table"][0]["player"] == max(points, key=points.get) == "dp:depth=2"


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        ("def choose(position)\n", "cy.py, line 1: SyntaxError"),
        ("def choose(position):\n    return 0\n", "illegal move"),
        ("def choose(position):\n    while True: pass\n", "without yielding or returning"),
    ],
)
def test_a_broken_file_is_left_out_and_the_class_plays_on(
    match, hand_in, monkeypatch, broken, fault
):
    monkeypatch.setattr(watch, "PATIENCE", 1.5)
    hand_in(ada=FIRST_MOVE, ben=LAST_MOVE, cy=broken, _shared="")
    status, output, _ = match("class")
    table = [line for line in output.splitlines() if "%" in line]
    assert status == 1 and sorted(row.split()[1][-6:] for row in table) == ["ada.py", "ben.py"]
    assert "cy.py was left out" in output and fault in output


def test_a_file_that_ends_its_process_is_left_out_too(hand_in):
    hand_in(ada=FIRST_MOVE, ben=LAST_MOVE, cy="import os\nos._exit(0)\n")
    done = othello("match", "class", *QUICK, "--jobs", 2, "--json")
    result = last_object(done.stdout)
    assert (done.returncode, len(result["table"]), len(result["left_out"])) == (1, 2, 1)


def test_a_fault_in_mid_game_forfeits_and_is_told_once_for_each_colour(match, hand_in):
    hand_in(ada=FIRST_MOVE, cy=FAILS_LATE)
    status, output, errors = match("class", "easy", "--json")
    last = last_object(output)["table"][-1]
    assert (status, last["player"][-5:], last["losses"], last["forfeits"]) == (1, "cy.py", 8, 8)
    assert errors.count("cy.py, line 2: AssertionError") == 2


def test_too_few_players(match, hand_in, capsys):
    assert match("class", "easy")[::2] == (
        1,
        "othello: there is no engine file in the folder class\n",
    )
    with pytest.raises(SystemExit, match="2"):
        match("easy")
    assert "two players or more" in capsys.readouterr().err
    hand_in(ada="?", ben="?")
    status, output, _ = match("class", "easy")
    assert status == 1 and output.startswith("Fewer than two players can play.")


def test_a_players_name_wins_over_a_folder_and_a_flag_may_part_two_players(
    match, hand_in, tmp_path
):
    (tmp_path / "easy").mkdir()
    assert match("easy", "--time", "5m", "random")[1].startswith("easy against random")
