import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from othello.cli.main import main
from othello.cli.players import make_player
from othello.cli.progress import ProgressBar
from othello.engines import master
from othello.formats import read_path
from tests.players.fakes import fake, is_gone
from tests.signals import interruptible, press_ctrl_c
from tests.support import WIPE9, othello, wait_until

QUICK = ("--size", "6", "--jobs", "1", "--seed", "1")


@pytest.fixture
def match(capsys):
    def run(*arguments):
        return main(["match", *map(str, arguments)]), *capsys.readouterr()

    return run


def objects(output):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return [json.loads(line, parse_constant=refuse) for line in output.splitlines()]


def test_processes_play_the_same_seeded_games_as_one_does(match):
    flags = ("level3", "random", "--games", 7, "--size", 6, "--seed", 2, "--json")
    shared = othello("match", *flags, "--jobs", 2)
    assert (shared.returncode, shared.stderr) == (0, "")
    *games, summary = objects(shared.stdout)
    assert games == objects(match(*flags, "--jobs", 1)[1])[:-1]
    assert summary["wins"] == sum(game["points"] == 1 for game in games)
    assert summary["wins"] + summary["draws"] + summary["losses"] == len(games) == 7
    assert summary["elo_low"] < summary["elo"] < summary["elo_high"]
    assert summary["time_losses"] == 0
    assert 0 < summary["seconds_per_move"] <= summary["longest_move"]


def test_the_text_gives_the_result_the_interval_and_the_seed(match):
    status, output, _ = match("dp:depth=3", "level1", "--games", 2, "--time", "5m+3s", *QUICK)
    assert status == 0
    assert "2 games, 5m+3s each, seed 1\n  2 wins, 0 draws, 0 losses: 100.0%" in output
    assert "Elo +280 (95% interval: -234 or more)" in output


@pytest.mark.parametrize("suffix", [".txt", ".pgn", ".ggf", ".sgf", ".json"])
def test_saved_games_read_back(match, tmp_path, suffix):
    path = tmp_path / f"games{suffix}"
    path.write_text("what was here before", encoding="utf-8")
    _, output, _ = match("easy", "medium", "--games", 3, "--save", path, "--json", *QUICK)
    saved = [record.game().transcript() for record in read_path(path)]
    assert saved == [game["moves"] for game in objects(output)[:-1]]


def test_openings_come_from_a_file(match, tmp_path):
    path = tmp_path / "openings.txt"
    path.write_bytes(b"\xef\xbb\xbfF5 D6\r\n\r\nd3c3c4\r\n")
    _, output, _ = match("easy", "easy", "--games", 5, "--openings", path, "--json", "--jobs", 1)
    starts = [game["moves"][:4] for game in objects(output)[:-1]]
    assert starts == ["f5d6", "f5d6", "d3c3", "d3c3", "f5d6"]


@pytest.mark.parametrize(
    ("openings", "message"),
    [("f5d6\nf5a1\n", "move 2 (a1) is illegal"), (WIPE9, "opening 1 is a finished game")],
)
def test_a_bad_opening_stops_the_match_before_anything_is_overwritten(
    match, tmp_path, openings, message
):
    path = tmp_path / "openings.txt"
    path.write_text(openings, encoding="utf-8")
    status, output, errors = match("easy", "easy", "--openings", path, "--save", path)
    assert (status, output) == (1, "")
    assert message in errors
    assert path.read_text(encoding="utf-8") == openings


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("easy", "hrad"), "did you mean hard"),
        (("easy", "easy", "--save", "games.png"), "end the name with one of"),
        (("easy", "easy", "--save", "no/such/folder/games.txt"), "cannot save the games"),
        (("easy", "easy", "--openings", "absent.txt"), "absent.txt"),
    ],
)
def test_bad_input_is_refused_before_any_game(match, arguments, message):
    status, output, errors = match(*arguments, *QUICK)
    assert (status, output) == (1, "")
    assert message in errors


def test_an_outside_engine_forfeits_with_a_message(match):
    status, output, errors = match("easy", fake("gtp", "die"), "--games", 2, "--json", *QUICK)
    assert status == 0
    assert "game 2: Black" in errors
    assert "exited with status 1, saying 'out of cheese'" in errors
    assert (objects(output)[-1]["wins"], objects(output)[-1]["opponent_forfeits"]) == (2, 2)


@pytest.mark.parametrize("command", ["match", "search", "trace"])
def test_a_failing_file_in_the_config_folder_gives_its_line_and_status_1(
    command, config_dir, capsys
):
    (config_dir / "engines").mkdir(parents=True)
    source = "def choose(position):\n    print('hello')\n    return 1 / 0\n"
    (config_dir / "engines" / "mine.py").write_text(source, encoding="utf-8")
    arguments = ["mine", "easy", "--games", "2"] if command == "match" else ["--engine", "mine"]
    assert main([command, *arguments, *(QUICK if command == "match" else ())]) == 1
    output, errors = capsys.readouterr()
    assert "mine.py, line 3: ZeroDivisionError" in errors
    assert "hello" not in output


def test_ctrl_c_keeps_the_finished_games_and_leaves_no_process(tmp_path):
    log, saved, stall = tmp_path / "log", tmp_path / "games.txt", tmp_path / "stall.py"
    # It plays the first game as Black, and then thinks for ever as White.
    source = (
        "def search(position):\n"
        "    while position.turn < 0: yield\n"
        "    return position.legal_moves()[0]\n"
    )
    stall.write_text(source, encoding="utf-8")
    command = [sys.executable, "-m", "othello", "match", stall, fake("gtp", log=log), "--size", "4"]
    with interruptible(
        [*command, "--games", "2", "--jobs", "2", "--save", saved, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        first_game = process.stdout.readline()
        wait_until(lambda: log.read_text(encoding="utf-8").count("clear_board") == 2)
        press_ctrl_c(process)
        summary, errors = process.communicate()
    (notice,) = errors.strip().splitlines()  # and so no traceback, from any process
    assert process.returncode == 130 and "a transcript cannot hold names" in notice
    assert json.loads(summary)["games"] == 1
    assert saved.read_text(encoding="utf-8").endswith(json.loads(first_game)["moves"] + "\n")
    engines = [int(line) for line in log.read_text(encoding="utf-8").split("\n") if line.isdigit()]
    wait_until(lambda: len(engines) == 2 and all(map(is_gone, engines)))


def test_without_numba_a_top_level_says_why_but_still_plays_large_boards(match, monkeypatch):
    monkeypatch.setattr(master, "unavailable_reason", lambda: "it needs numba")
    status, _, errors = match("level7", "easy", *QUICK)
    assert (status, errors.count("Level 7 cannot play: it needs numba")) == (1, 1)
    status, _, errors = match("master:depth=1", "easy", "--games", 1, "--size", 10, "--jobs", 1)
    assert (status, errors.count("Master uses iterative deepening in place of")) == (0, 1)


@pytest.mark.skipif(bool(master.unavailable_reason()), reason="master needs Numba")
def test_master_takes_its_table_from_the_settings(config_dir):
    config_dir.mkdir()
    (config_dir / "settings.toml").write_text("[master]\ntable_mb = 2\n", encoding="utf-8")
    assert make_player("master", 8).limits_for(8).table_mb == 2


def test_the_ladder_is_a_table_that_starts_from_random(capsys):
    assert main(["ladder", "--top", "1", "--games", "2", "--jobs", "1"]) == 0
    rows = [line.split(" | ")[:2] for line in capsys.readouterr().out.splitlines()[2:]]
    assert rows == [["| `level1`", "`random`"], ["| `easy`", "`level1`"]]


@pytest.mark.parametrize("on_terminal", [True, False])
def test_progress_is_drawn_only_on_a_terminal_and_never_takes_the_results(monkeypatch, on_terminal):
    errors, output = io.StringIO(), io.StringIO()
    errors.isatty = lambda: on_terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", errors)
    monkeypatch.setattr(sys, "stdout", output)
    with ProgressBar("Playing", 4, "games") as bar:
        bar.advance(3, note="[so far]")
        print("a result")
    assert output.getvalue() == "a result\n"
    assert ("3/4 games" in errors.getvalue()) == ("[so far]" in errors.getvalue()) == on_terminal


def test_saved_games_hold_no_path(tmp_path, capsys):
    folder = tmp_path / "Ann Smith"
    (folder / "old").mkdir(parents=True)
    (folder / "mine.py").write_text("def choose(position): return 1 / 0")
    (folder / "old" / "mine.py").write_text("def choose(position): open(__file__ + '.book')")
    (folder / "edges.py").write_text("def evaluate(position): return 0")
    program = f'"{sys.executable}" "{folder / "gone.py"}" --book="{folder}" -l 3'
    for first, second, names in (
        (folder / "mine.py", "easy", ("mine", "easy")),
        (folder / "old" / "mine.py", folder / "mine.py", ("mine", "mine (2)")),
        (
            f"gtp:time=1,folder={folder},command={program}",
            f"dp:depth=1,heuristic={folder / 'edges.py'}",
            (f"{Path(sys.executable).name} gone.py -l 3:time=1", "dp:depth=1,heuristic=edges"),
        ),
    ):
        saved = tmp_path / f"{len(names[1])}.pgn"
        flags = "--games", "2", "--size", "4", "--jobs", "1", "--json", "--save", str(saved)
        main(["match", str(first), str(second), *flags])
        shared = saved.read_text(encoding="utf-8") + capsys.readouterr().out
        assert "Smith" not in shared and tmp_path.name not in shared and "forfeits" in shared
        assert [(each.black, each.white) for each in read_path(saved)] == [names, names[::-1]]
    assert "mine.py, line 1" in (tmp_path / "4.pgn").read_text(encoding="utf-8")
