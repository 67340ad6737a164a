"""`othello check` and `othello starter`, with each hand-in in its confined process."""

import csv
import json
import shlex
import shutil
import socket
import sys
from pathlib import Path

import pytest

from othello.cli.main import main
from othello.lab import record_search
from othello.lab.recording import soundness
from othello.model import Position
from othello.model.notation import parse_move
from othello.tools.check import checker
from othello.tools.check.assignment import read_assignment
from tests.tools.mutation import SOLUTION
from tests.tools.students import EVALUATE, WRONG, changed

GREEDY = """
def choose(position):
    return max(position.legal_moves(), key=lambda move: position.flips(move).bit_count())
"""
FIRST = "def choose(position):\n    return position.legal_moves()[0]\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, source):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(source, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def command(capfd):
    def run(*arguments):
        return main([*map(str, arguments)]), capfd.readouterr().out

    return run


@pytest.fixture
def marked(command):
    def marked(*flags):
        output = command("check", "class", "--as=greedy", "--json", "--jobs=1", *flags)[1]
        rows = map(json.loads, output.splitlines())
        return {Path(row["file"]).relative_to("class").as_posix(): row for row in rows}

    return marked


def rows_of(name):
    return list(csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines()))


def attempt(*statements):
    """A right hand-in that first tries each of these, and dies if one of them works."""
    tries = "".join(
        f"try:\n    {each}\nexcept OSError:\n    pass\nelse:\n    raise SystemExit\n"
        for each in statements
    )
    return f"import os, socket, subprocess, sys\n{tries}{GREEDY}"


def test_every_hand_in_gets_a_row_and_nobody_can_import_a_classmate(write, marked):
    write("class/ann.py", GREEDY)
    write("class/bob.py.txt", GREEDY)
    write(
        "class/_carl.py",
        "from _tools import flips\n" + changed(GREEDY, "position.flips(", "flips(position, "),
    )
    write("class/_tools.py", "def flips(position, move):\n    return position.flips(move)")
    write("class/dora.ipynb", "{}")
    write("class/eve.py", "from ann import *")
    write("class/fay/src/ai.py", "import os\ndef choose(position):\n    os._exit(3)")
    write("class/=SUM(1).py", "raise ValueError('x;=1+1')")
    write("class/hal.py", "def mine(position):\n    return position.play(0)")
    write("class/ian.py", "from hal import mine as choose")
    Path("class/gus").mkdir()
    write("class/marks.csv", "old")
    rows = marked("--csv=class/marks.csv")
    assert {
        n: [row["verdict"], *(f["kind"] for f in row["faults"])] for n, row in rows.items()
    } == {
        "=SUM(1).py": ["fail", "file"],
        "_carl.py": ["pass"],
        "ann.py": ["pass"],
        "bob.py.txt": ["unchecked"],
        "dora.ipynb": ["unchecked"],
        "eve.py": ["fail", "file"],
        "fay/src/ai.py": ["fail", "crash"],
        "gus": ["unchecked"],
        "hal.py": ["fail", "crash"],
        "ian.py": ["fail", "file"],
    }
    assert "rename it bob.py" in rows["bob.py.txt"]["reason"] and not rows["gus"]["passed"]
    table = rows_of("class/marks.csv")
    assert [row["passed"] for row in table] == ["no", "yes", "yes", *["no"] * 7]
    assert "x;'=1+1" in table[0]["message"]
    assert Path("class/marks.1.csv").read_text(encoding="utf-8") == "old"


def test_a_hand_in_cannot_touch_a_classmate_the_network_or_the_checker(write, marked, monkeypatch):
    victim = write("class/zoe.py", GREEDY)
    monkeypatch.setenv("TEACHERS_SECRET", "1")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        tries = attempt(
            f"open({str(victim)!r}, 'w')",
            f"open({str(victim)!r})",
            f"os.remove({str(victim)!r})",
            f"os.listdir({str(victim.parent)!r})",
            f"socket.create_connection({listener.getsockname()}, 5)",
            "subprocess.run([sys.executable, '-V'])",
        )
        own = "open('notes', 'w').close()\nassert 'TEACHERS_SECRET' not in os.environ\n"
        write("class/ada.py", tries + own)
        patch = "from othello.tools.check import verdicts as v\nv.Report.verdict = v.Verdict.PASS\n"
        write("class/ben.py", patch + FIRST)
        write("class/cy.py", f"open({str(victim)!r}, 'w')\n{GREEDY}")
        verdicts = [row["verdict"] for row in marked().values()]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert verdicts == ["pass", "fail", "unchecked", "pass"]
    assert victim.read_text(encoding="utf-8") == GREEDY and not Path("class/notes").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="Landlock is Linux's")
def test_the_kernel_confines_a_hand_in_without_the_audit_hook(write, marked):
    from py_landlock import Landlock, LandlockError

    try:
        version = Landlock().abi_version
    except LandlockError:
        pytest.skip("this kernel has no Landlock")
    victim = write("notes.txt", "mine")
    unhook = (
        "from othello.players.plugins import confinement as c\nc._Fence.__call__ = lambda *_: 0\n"
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        network = [f"socket.create_connection({listener.getsockname()}, 5)"] * (version >= 4)
        tries = attempt(f"open({str(victim)!r}, 'w')", f"open({str(victim)!r})", *network)
        write("class/ada.py", f"{unhook}{tries}socket.socket().close()")
        assert marked()["ada.py"]["verdict"] == "pass"


def test_a_match_of_a_folder_confines_its_files_and_lists_the_misnamed(write, command):
    victim = write("class/zoe.py", GREEDY)
    write("class/ada.py", attempt(f"open({str(victim)!r}, 'w')"))
    write("class/bob.py.txt", GREEDY)
    status, output = command(
        "match", "class", "random", "--games=1", "--jobs=1", "--json", "--size=4"
    )
    summary = json.loads(output.splitlines()[-1])
    assert (status, len(summary["table"])) == (0, 3)
    assert [Path(name).name for name in summary["left_out"]] == ["bob.py.txt"]
    assert victim.read_text(encoding="utf-8") == GREEDY


def test_the_printed_command_shows_the_failing_node(write, command):
    write("my file.py", EVALUATE + WRONG["min_takes_max"][1])
    status, output = command("check", "my file.py", "--as", "minimax")
    assert status == 1 and "MIN takes the maximum" in output
    _, _, *flags = shlex.split(output.splitlines()[-1])
    given = dict(zip(flags[::2], flags[1::2], strict=True))
    tree = record_search(given["--engine"], Position.from_text(given["--board"]))
    wrong = [node for node in range(tree.nodes) if soundness.fault_at(tree, node)]
    assert tree.line(min(wrong, key=tree.left)) == list(map(parse_move, given["--node"].split(",")))


def test_the_marks_name_no_folder_above_the_class(write, command, tmp_path):
    write("class/ada/ai.py", "from othello.model import nothing")
    write("class/ben/ai.py", FIRST)
    command("check", tmp_path / "class", "--as=greedy", "--jobs=1", "--csv=marks.csv")
    ada, ben = rows_of("marks.csv")
    assert Path(ada["file"]) == Path("class/ada/ai.py") and ben["file"] in ben["command"]
    assert tmp_path.name not in str([ada, ben])
    assert f"({Path('othello/model/__init__.py')})" in ada["message"]


def test_the_starter_earns_nothing_and_its_solution_everything(write, command, monkeypatch):
    for budget in "NODES", "NODES_WITH_BOUNDS":
        monkeypatch.setattr(checker, budget, 0)
    status, printed, *_ = command("starter", "week")
    assert status == 0 and int(printed.partition("marks.csv --seed ")[2].split()[0]) > 0
    assert command("starter", "week")[0] == 1
    write("class/notes.docx", "")
    shutil.copy("week/search.py", "class/blank.py")
    shutil.copy(SOLUTION, "class/done.py")
    command("check", "class", "--assignment=week/assignment.toml", "--jobs=1", "--csv=marks.csv")
    columns = "evaluate", "dp", "total", "out of"
    assert [[row[name] for name in columns] for row in rows_of("marks.csv")] == [
        ["0", "0", "0", "100"],
        ["10", "20", "100", "100"],
        ["", "", "", "100"],
    ]
    unwritten, _, unchecked = (row["message"] for row in rows_of("marks.csv"))
    assert unwritten.endswith(", dp, backtracking: Not written yet.")
    assert unchecked.startswith("evaluate, greedy, minimax, alphabeta, memo, dp, backtracking: ")


def test_one_search_of_a_starter_is_checked_by_its_name(write, marked, command):
    solution = Path(SOLUTION).read_text(encoding="utf-8")
    write("class/ann.py", solution)
    write("class/bob.py", f"{solution}\ndef search(position, depth, alpha, beta): ...")
    write("class/cy.py", changed(solution, "flips > most", "best is None"))
    write("class/di.py", "from ann import *")
    write("class/ed.py", GREEDY.replace("choose", "mine") + "def other(position): ...")
    write("class/flo.py", f"def greedy(moves): ...\n{GREEDY}    greedy([])")
    rows = marked()
    verdicts = [row["verdict"] for row in rows.values()]
    assert verdicts == ["pass", "pass", "fail", "fail", "unchecked", "pass"]
    assert "function=greedy" in rows["cy.py"]["faults"][0]["command"]
    assert rows["ed.py"]["reason"].endswith("name it choose or greedy.")


@pytest.mark.parametrize(
    ("options", "function"), [("", "alphabeta"), (":function=greedy", "greedy")]
)
def test_a_folder_of_starters_plays_a_match(write, command, options, function):
    write("class/ann.py", Path(SOLUTION).read_text(encoding="utf-8"))
    flags = "--games=1", "--size=4", "--jobs=1"
    status, output = command("match", f"class{options}", "easy", *flags)
    assert status == 0 and f"ann.py:function={function}" in output


def test_a_starter_that_is_named_alone_says_how_to_pick_a_search(capfd):
    assert main(["search", "--engine", str(SOLUTION)]) == 1
    assert "solution.py:function=alphabeta" in capfd.readouterr().err


def test_marking_is_brief_about_unwritten_parts_and_ends_on_the_saved_file(write, capfd):
    main(["starter", "."])
    write("one.toml", "[[part]]\nas = 'greedy'\n[[part]]\nas = 'dp'")
    capfd.readouterr()
    main(["check", "search.py", "--assignment=one.toml", "--csv=marks.csv"])
    output, messages = capfd.readouterr()
    assert output.splitlines()[1:] == ["  Not written yet: greedy, dp"]
    assert messages.endswith("Saved marks.csv\n")


def test_an_assignment_may_be_pasted_from_a_web_page(write):
    clean = read_assignment(write("a.toml", "[[part]]\nas = 'dp'"))
    assert read_assignment(write("b.toml", "[[part]]\ras\xa0= 'dp'")) == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no [[part]]"),
        ("[[part]]\nas = 'negamax'", "part 1: as must be one of"),
        ("[[part]]\nas = 'dp'\npoint = 3", "no key 'point'"),
        ("[[part]]\nas = 'dp'\ndepths = [1, 2]", "without a depth of 6"),
        ("[[part]]\nas = 'memo'\npositions = ['f5f5']", "f5"),
        ("[[part]]\nas = 'dp'\n[[part]]\nas = 'dp'", "the same name"),
        ("[[part\n", "line 1"),
    ],
)
def test_a_mistake_in_an_assignment_is_named(write, capsys, text, cause):
    assert main(["check", str(write("a.py", "")), "--assignment", str(write("a.toml", text))]) == 1
    assert cause in capsys.readouterr().err


def test_a_students_own_stub_is_reported_with_its_line(write, capsys):
    helper = "def best(position):\n    raise NotImplementedError\n"
    write("ada.py", f"{helper}def greedy(position):\n    return best(position)\n")
    main(["check", "ada.py", "--as=greedy", "--jobs=1"])
    assert "line 2: NotImplementedError" in capsys.readouterr().out


def test_a_missing_function_is_not_blamed_on_the_whole_file(write, capsys):
    write("one.toml", '[[part]]\nas = "memo"\n')
    write("ada.py", "def greedy(position):\n    return position.legal_moves()[0]\n")
    main(["check", "ada.py", "--assignment=one.toml", "--jobs=1"])
    shown = capsys.readouterr().out
    assert "It has no function named memo." in shown and "cannot be loaded" not in shown


def test_a_syntax_error_is_told_once_and_the_marks_are_in_name_order(write, capsys):
    write("two.toml", '[[part]]\nas = "evaluate"\n[[part]]\nas = "greedy"\n')
    for name in ("class/Eve.ipynb", "class/ben/search.py", "class/ann.txt"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        write(name, "def greedy(position)\n")
    main(["check", "class", "--assignment=two.toml", "--jobs=1", "--csv=marks.csv"])
    shown = capsys.readouterr().out
    assert shown.count("line 1") == shown.count("It cannot be loaded") == 1
    assert [Path(row["file"]).stem for row in rows_of("marks.csv")] == ["ann", "search", "Eve"]


def test_the_marks_keep_the_reason_for_a_wrong_move(write, command):
    write("one.toml", '[[part]]\nas = "greedy"\npoints = 1\n')
    write("ben.py", "def greedy(position):\n    return position.legal_moves()[0]\n")
    command("check", "ben.py", "--assignment=one.toml", "--csv=marks.csv")
    assert " flips " in rows_of("marks.csv")[0]["message"]
