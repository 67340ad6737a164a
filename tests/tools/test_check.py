"""`othello check`, and the drawing of plain code that it rests on."""

import csv
import json
import shlex
from types import SimpleNamespace

import pytest

from othello.cli import check
from othello.cli.main import main
from othello.engines import Limits
from othello.lab import record_search
from othello.lab.recording import soundness
from othello.model import Game, Position
from othello.model.notation import parse_move
from othello.tools.check import checker
from othello.tools.check.trials import DEEPEST, Horizon, trials
from tests.tools.students import EVALUATE, FAIL_SOFT, NEGAMAX, RIGHT, WRONG, changed

MIDGAME = Game.from_moves("f5d6c3")


@pytest.fixture(scope="module")
def all_trials():
    return trials(0)


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(source, name="mine.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(EVALUATE + source, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def command(capfd, monkeypatch, all_trials):
    monkeypatch.setattr(check, "trials", lambda seed: all_trials[:60])

    def run(*arguments):
        return main([*map(str, arguments)]), capfd.readouterr().out

    return run


def fault_of(file, some_trials, must_prune):
    """Checked in this process, which saves starting one for each file."""
    player = SimpleNamespace(engine_file=file, patience=60)
    return checker._check(some_trials, must_prune, player, SimpleNamespace(send=id))


def test_the_trials_have_every_depth_with_passes_and_endings_and_follow_the_seed(all_trials):
    kinds = {(trial.horizon, trial.depth) for trial in all_trials}
    assert kinds >= {(horizon, depth) for horizon in Horizon for depth in range(2, DEEPEST + 1)}
    assert all_trials[0].depth == 1 and all_trials[0].position != Position.start()


@pytest.mark.parametrize("style", RIGHT)
def test_a_correct_file_passes_in_any_style(write, all_trials, style):
    algorithm, source = RIGHT[style]
    some = [trial for trial in all_trials[:170:2] if trial.nodes < 150]
    assert fault_of(write(source), some, algorithm == "alphabeta") is None


@pytest.mark.parametrize("bug", WRONG)
def test_a_bug_is_named(write, all_trials, bug):
    kind, source = WRONG[bug]
    some = [trial for trial in all_trials if trial.nodes < 150]
    if kind in ("pass", "game-end"):
        some = [trial for trial in some if trial.horizon]
    must_prune = kind == "no-pruning"
    assert fault_of(write(source), some[:5] if must_prune else some, must_prune).kind.value == kind


def test_a_bug_that_changes_no_move_is_found_by_its_values(write, all_trials):
    file = write(WRONG["cutoff_early"][1])
    shallow = [trial for trial in all_trials if trial[:2] == (Horizon.QUIET, 2)][:12]
    found = fault_of(file, shallow, must_prune=False)
    assert (found.kind.value, found.effect) == ("cutoff", "")


def test_an_evaluate_for_one_colour_is_named(write, all_trials):
    source = NEGAMAX + "def evaluate(p):\n    return p.count('black') - p.count('white')\n"
    assert "always speaks for one colour" in fault_of(write(source), all_trials, False).message


@pytest.mark.parametrize("style", [style for style in RIGHT if style != "own_stack"])
def test_plain_code_is_drawn_with_the_values_of_max_and_nothing_unsound(write, style):
    file = write(RIGHT[style][1])
    tree = record_search(f"{file}:depth=3", MIDGAME)
    true = record_search(f"minimax:depth=3,heuristic={file}", MIDGAME)
    assert tree.value(tree.last) == true.value(true.last) != 0
    assert not any(soundness.fault_at(tree, node) for node in range(tree.nodes))
    if RIGHT[style][0] == "minimax":
        assert (tree.nodes, len(tree.leaves) + len(tree.hits)) == (true.nodes, len(true.leaves))
    else:
        assert tree.cutoffs and tree.nodes < true.nodes


def test_plain_alpha_beta_has_the_tree_of_ours_and_its_own_lines(write):
    file = write(FAIL_SOFT)
    tree = record_search(f"{file}:depth=3", MIDGAME)
    ours = record_search(f"alphabeta:depth=3,heuristic={file}", MIDGAME)

    def steps(tree):
        return [(tree.kind(s), tree.node_at(s), tree.value(s)) for s in range(tree.steps)]

    assert steps(tree) == steps(ours)
    assert list(map(tree.moves, tree.cutoffs)) == list(map(ours.moves, ours.cutoffs))
    assert all(
        tree.window(tree.entered(n)) == ours.window(ours.entered(n)) for n in range(tree.nodes)
    )
    source = file.read_text(encoding="utf-8").splitlines()
    lit = {source[tree.site(step).line - 1].strip() for step in (*tree.leaves, *tree.cutoffs)}
    assert lit == {"return evaluate(position)", "break"}


def test_an_answer_from_a_cache_is_drawn_as_a_hit(write):
    tree = record_search(f"{write(RIGHT['cached'][1])}:depth=4", Position.start())
    assert tree.hits and not tree.cutoffs
    hit = tree.hits[0]
    assert tree.position(tree.first_visit(hit)) == tree.position(tree.node_at(hit))


def test_a_function_is_drawn_without_a_file():
    def negamax(position, depth):
        values = (-negamax(position.play(move), depth - 1) for move in position.legal_moves())
        return max(values) if depth else position.own.bit_count()

    def choose(position, depth):
        return min(position.legal_moves(), key=lambda move: negamax(position.play(move), depth - 1))

    assert record_search(choose, Position.start(), Limits(depth=2)).nodes == 1 + 4 + 12


def test_search_invents_no_figure_for_a_file_that_reports_nothing(write, command):
    file = write("def choose(position):\n    return 'f5'\n")
    labels = [line.split()[0] for line in command("search", "--engine", file)[1].splitlines()]
    assert labels == ["move", "line", "time"]
    result = json.loads(command("search", "--engine", file, "--json")[1])
    assert [result[key] for key in ("move", "score", "nodes", "leaves", "depth")] == ["f5"] + [
        None
    ] * 4


def test_search_counts_the_nodes_of_plain_code(write, command):
    result = json.loads(command("search", "--engine", f"{write(NEGAMAX)}:depth=2", "--json")[1])
    assert (result["nodes"], result["leaves"], result["depth"], result["exact"]) == (
        17,
        12,
        2,
        False,
    )


def test_the_printed_command_shows_the_failing_node(write, command):
    status, output = command(
        "check", write(WRONG["min_takes_max"][1], "my file.py").name, "--as", "minimax"
    )
    assert status == 1 and "MIN takes the maximum" in output
    _, _, *flags = shlex.split(output.splitlines()[-1])
    given = dict(zip(flags[::2], flags[1::2], strict=True))
    tree = record_search(given["--engine"], Position.from_text(given["--board"]))
    line = list(map(parse_move, given["--node"].split(",")))
    wrong = [node for node in range(tree.nodes) if soundness.fault_at(tree, node)]
    assert tree.line(min(wrong, key=tree.left)) == line


def test_a_class_is_checked_and_a_crash_or_a_hang_fails_alone(
    write, command, tmp_path, monkeypatch
):
    monkeypatch.setattr(checker, "PATIENCE", 2.0)
    write("from tools import negamax\n" + NEGAMAX[NEGAMAX.index("def choose") :], "ada/src/ai.py")
    write(NEGAMAX[: NEGAMAX.index("def choose")], "ada/src/tools.py")
    write(changed(NEGAMAX, "    best =", "    __import__('os')._exit(3)\n    best ="), "ben/ai.py")
    write("def choose(position, depth):\n    while True: pass\n", "cy.py")
    write("raise ValueError('x;=1+1')", "=SUM(1).py")
    (tmp_path / "dee").mkdir()
    (tmp_path / "marks.csv").write_text("old", encoding="utf-8")
    status, output = command("check", ".", "--as=minimax", "--json", "--jobs=1", "--csv=marks.csv")
    kinds = {
        row["file"].replace("\\", "/"): [fault["kind"] for fault in row["faults"]]
        for row in map(json.loads, output.splitlines())
    }
    assert status == 1
    assert kinds == {
        "=SUM(1).py": ["file"],
        "cy.py": ["hang"],
        "ada/src/ai.py": [],
        "ben/ai.py": ["crash"],
        "dee": ["file"],
    }
    text = (tmp_path / "marks.csv").read_text(encoding="utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert [row["passed"] for row in rows] == ["no", "no", "yes", "no", "no"]
    assert rows[0]["file"] == "'=SUM(1).py" and "x;'=1+1" in rows[0]["message"]
    assert (tmp_path / "marks.1.csv").read_text(encoding="utf-8") == "old"


def test_a_correct_file_exits_with_0_and_a_missing_one_with_1(write, command):
    assert command("check", write(FAIL_SOFT).name, "--as", "alphabeta")[0] == 0
    assert command("check", "nothing.py", "--as", "alphabeta") == (1, "")


def test_the_marks_name_no_folder_above_the_class(write, command, tmp_path):
    write("from othello.model import nothing", "class/ada/ai.py")
    write("def choose(position, depth):\n    return position.legal_moves()[0]", "class/ben/ai.py")
    write("def choose(position, depth)", "class/ben/unfinished.py")
    command("check", tmp_path / "class", "--as=minimax", "--jobs=1", "--csv=marks.csv")
    text = (tmp_path / "marks.csv").read_text(encoding="utf-8-sig").replace("\\", "/")
    rows = list(csv.DictReader(text.splitlines()))
    files = ["class/ada/ai.py", "class/ben/ai.py", "class/ben/unfinished.py"]
    assert [row["file"] for row in rows] == files and tmp_path.name not in text
    assert "(othello/model/__init__.py)" in rows[0]["message"] and files[1] in rows[1]["command"]
