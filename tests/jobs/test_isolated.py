"""Engine files that misbehave in the ways that only another process can contain."""

import json
import subprocess
import sys

import psutil
import pytest

from othello.app.thinking import ChooseMove
from othello.cli.main import main
from othello.jobs import RetryingJob, Worker, worker
from othello.model import Position
from othello.players.player import Turn
from othello.players.plugins import watch
from tests.players.fakes import is_gone
from tests.support import othello, wait_until

QUICK = ("--size", "4", "--seed", "1", "--games", "4")
MOVE = "    return position.legal_moves()[0]\n"
SEGFAULT = "import ctypes; ctypes.c_int.from_address(8).value"
OF_A_SEGFAULT = "died of error 0xC0000005" if sys.platform == "win32" else "died of signal 11"
IN_ONE_C_CALL = "import re; re.match('(a+)+$', 'a' * 99 + 'b')"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(line, name="cy.py", when="True"):
        source = f"def choose(position):\n    if {when}:\n        {line}\n{MOVE}"
        (tmp_path / name).write_text(source, encoding="utf-8")
        return name

    return write


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watch, "PATIENCE", 0.7)
    monkeypatch.setattr(worker, "WATCHDOG_LEAD", 0.7)


def last_object(output):
    return json.loads(output.splitlines()[-1])


@pytest.mark.parametrize(
    ("line", "jobs", "ending"),
    [(SEGFAULT, "1", OF_A_SEGFAULT), ("import os; os._exit(0)", "2", "exited with status 0")],
)
def test_a_crash_in_mid_game_forfeits_by_name_and_the_rest_play_on(
    write, capfd, line, jobs, ending
):
    crasher = write(line, when="position.empties < 8")
    status = main(["match", crasher, "easy", "random", *QUICK[:-1], "2", "--jobs", jobs, "--json"])
    output, errors = capfd.readouterr()
    table = {row["player"]: row for row in last_object(output)["table"]}
    assert (status, table["cy.py"]["forfeits"]) == (1, 4)
    assert all(row["wins"] + row["draws"] + row["losses"] == 4 for row in table.values())
    assert f"cy.py: it crashed: its process {ending}" in errors


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("while True: yield", "cy.py, line 3: it went on yielding nothing for 1.4 s"),
        (IN_ONE_C_CALL, "cy.py: it ran for 0.7 s without yielding or returning"),
    ],
)
def test_a_file_that_hangs_is_dropped_after_its_second_forfeit(
    write, impatient, capfd, line, fault
):
    hanger = write(line, when="position.empties < 8")
    status = main(["match", hanger, "easy", "random", *QUICK, "--jobs", "1", "--json"])
    *games, result = map(json.loads, capfd.readouterr().out.splitlines())
    assert [game["termination"] == "forfeit" for game in games] == [True] * 2 + [False] * 4
    assert status == 1 and fault in result["left_out"]["cy.py"]
    assert {row["player"] for row in result["table"]} == {"easy", "random"}


def test_a_match_of_two_ends_when_a_search_has_twice_been_endless(write, capfd, monkeypatch):
    monkeypatch.setattr("othello.tools.match.referee.LONGEST_MOVE", 0.03)
    endless = write("while True: yield __import__('othello').engines.events.Progress(1)")
    assert main(["match", "easy", endless, *QUICK, "--jobs", "1"]) == 1
    output, errors = capfd.readouterr()
    assert "stopped after 2 games of 4" in output
    assert "searched for 0.3 s without choosing" in errors and "cy.py has hung twice" in errors


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_file_may_use_multiprocessing(tmp_path, capfd, jobs):
    (tmp_path / "many.py").write_text(
        "import multiprocessing\n"
        "def _same(move): return move\n"
        "def choose(position):\n"
        "    with multiprocessing.Pool(1) as pool:\n"
        "        return pool.map(_same, position.legal_moves())[0]\n",
        encoding="utf-8",
    )
    arguments = [str(tmp_path / "many.py"), "easy", *QUICK[:-1], "1", "--jobs", jobs, "--json"]
    assert main(["match", *arguments]) == 0
    assert last_object(capfd.readouterr().out)["forfeits"] == 0


def test_output_is_labelled_text_on_standard_error(write):
    noisy = write(r"print('one\x1b[2J'); import os; os.write(1, b'\x1b[31mtwo')")
    done = othello("search", "--engine", noisy, "--json")
    assert json.loads(done.stdout)["move"] == "d3"
    assert done.stderr.splitlines() == ["[cy.py] one", "[cy.py] two"]


def test_escape_codes_in_a_message_do_not_reach_the_terminal(write, capfd):
    assert main(["search", "--engine", write(r"raise ValueError('\x1b[31mred\x07')")]) == 1
    errors = capfd.readouterr().err
    assert "ValueError: red" in errors and errors.strip().isprintable()


@pytest.mark.parametrize("command", ["search", "trace"])
def test_no_command_dies_with_its_engine_file(write, capfd, command):
    assert main([command, "--engine", write("import os; os._exit(7)")]) == 1
    assert "cy.py: it crashed: its process exited with status 7" in capfd.readouterr().err


def test_a_protocol_outlives_a_crash(write):
    crasher = write("import os; os._exit(7)", when="position.empties == 60")
    done = othello("gtp", "--engine", crasher, stdin="genmove b\nplay b f5\ngenmove w\n")
    assert [reply[0] for reply in done.stdout.split("\n\n")[:3]] == ["?", "=", "="]


def test_a_game_in_an_interface_is_told_of_a_hang_in_c(write, impatient, tmp_path):
    spec = f"{tmp_path / write(IN_ONE_C_CALL)}:timeout=0.5"
    job, player = RetryingJob(ChooseMove(spec, Turn(Position.start()))), Worker("player")
    list(job.follow(player))
    assert job.error.endswith("cy.py: it ran for 0.5 s without yielding or returning")
    assert player.pid is None


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS will not end a process for us")
def test_a_file_stuck_in_c_dies_with_the_command(write, tmp_path):
    stuck = write(f"import os; open(f'{{os.getpid()}}.pid', 'w').close(); {IN_ONE_C_CALL}")
    with subprocess.Popen([sys.executable, "-m", "othello", "search", "--engine", stuck]) as parent:
        wait_until(lambda: list(tmp_path.glob("*.pid")))
        pid = int(next(tmp_path.glob("*.pid")).stem)
        wait_until(lambda: psutil.Process(pid).status() == psutil.STATUS_RUNNING)
        parent.kill()
    wait_until(lambda: is_gone(pid))


def test_a_script_with_no_main_guard_can_play_a_file(write, tmp_path):
    (tmp_path / "script.py").write_text(
        "from othello.jobs.opening import open_workers\n"
        "from othello.tools.match.match import Match\n"
        "from othello.tools.match.openings import default_openings\n"
        f"match = Match({write('pass')!r}, 'easy', 2, default_openings(4, 1, 1))\n"
        "print([report.complaint for report in match.play(open_workers(1))])\n",
        encoding="utf-8",
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "['', '']\n"
