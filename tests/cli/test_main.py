import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from othello.cli.main import COMMANDS, main
from tests.support import PASS8, WIPE9, after, othello

ROOT = Path(__file__).parents[2]


def search(capsys, *arguments):
    assert main(["search", "--json", *arguments]) == 0
    return json.loads(capsys.readouterr().out)


def test_perft_prints_the_count_alone(capsys):
    assert main(["perft", "5", "--size", "6"]) == 0
    assert capsys.readouterr().out == "1364\n"


def test_search_gives_every_promised_key(capsys):
    result = search(capsys, "--engine", "minimax:depth=3")
    assert (result["nodes"], result["leaves"], result["depth"]) == (73, 56, 3)
    assert (result["cutoffs"], result["table_hits"], result["exact"]) == (0, 0, False)
    assert result["move"] == result["pv"][0] == "d3"
    assert {"score", "seconds"} < set(result)


def test_search_of_a_pass_and_of_a_finished_game(capsys):
    assert search(capsys, "--moves", PASS8)["move"] == "pass"
    assert search(capsys, f"--board={after(PASS8)}")["move"] == "pass"
    finished = search(capsys, "--moves", WIPE9)
    assert (finished["move"], finished["score"], finished["exact"]) == (None, -64, True)


def test_a_board_may_begin_with_hyphens(capsys):
    for board in (str(after("f5")), str(after("f5")).replace(" ", "")):
        assert search(capsys, "--board", board, "--engine", "greedy")["move"] == "f4"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["search", "--moves", "f5PA"], "move 2"),
        (["search", "--engine", "alphabeat"], "alphabeta"),
        (["perft", "2", "--board", "XO X"], "board"),
        (["play", "--continue"], "no unfinished game"),
        (["missing.pgn"], "no file missing.pgn"),
    ],
)
def test_bad_input_is_status_1(capsys, arguments, cause):
    assert main(arguments) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert cause in printed.err


@pytest.mark.parametrize(
    "arguments",
    [["perft"], ["perft", "-1"], ["perft", "2", "--size", "7"], ["serach"], ["bench", "x"]],
)
def test_bad_usage_is_status_2(arguments):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    assert stop.value.code == 2


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(capsys, command):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert f"usage: othello {command}" in capsys.readouterr().out


def test_config_dir_may_come_before_the_command(tmp_path):
    run = othello("--config-dir", tmp_path / "mine", "play", "--white", "human", "--black", "human")
    assert run.returncode == 0
    assert (tmp_path / "mine" / "settings.toml").exists()


def test_a_closed_pipe_ends_a_command_quietly():
    command = [sys.executable, "-m", "othello", "play", "--black", "random", "--white", "random"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as game:
        game.stdout.close()
        assert game.stderr.read() == b""
    assert game.returncode == 0


def launch(script, tmp_path, module, source):
    """Runs a launcher with `module` replaced by `source`."""
    (tmp_path / f"{module}.py").write_text(source)
    return subprocess.run(
        [sys.executable, ROOT / script],
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.mark.parametrize(
    ("script", "module"),
    [("main_pygame.py", "pygame"), ("main_pygame.py", "tomlkit"), ("main_terminal.py", "rich")],
)
def test_a_missing_package_gives_the_command_that_fixes_it(tmp_path, script, module):
    run = launch(script, tmp_path, module, f"raise ModuleNotFoundError(name={module!r})")
    assert run.returncode == 1
    assert "Traceback" not in run.stderr
    assert "-m pip install pygame-ce rich platformdirs tomlkit" in run.stderr


def test_classic_pygame_is_told_apart(tmp_path):
    run = launch("main_pygame.py", tmp_path, "pygame", "__version__ = '2.6.1'")
    assert run.returncode == 1
    assert "pip uninstall -y pygame pygame-ce" in run.stderr
    assert "Traceback" not in run.stderr


def test_without_a_display_the_terminal_game_is_suggested(monkeypatch):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    if sys.platform != "linux":  # where a display cannot be taken away, but its driver can
        monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    run = othello()
    assert run.returncode == 1
    assert "no display" in run.stderr
    assert "othello play" in run.stderr
