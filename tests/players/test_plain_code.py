"""Plain code, drawn as it is."""

import json
from pathlib import Path

import pytest

from othello.cli.main import main
from othello.engines import Limits
from othello.lab import record_search
from othello.lab.recording import soundness
from othello.model import Game, Position
from tests.tools.students import EVALUATE, FAIL_SOFT, NEGAMAX, RIGHT, case

MIDGAME = Game.from_moves("f5d6c3")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(source, name="mine.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(EVALUATE + source, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def command(capfd):
    def run(*arguments):
        return main([*map(str, arguments)]), capfd.readouterr().out

    return run


@pytest.mark.parametrize("style", [style for style in RIGHT if style != "own_stack"])
def test_plain_code_is_drawn_with_the_values_of_max_and_nothing_unsound(write, style):
    file = write(RIGHT[style][1])
    tree = record_search(f"{file}:depth=3", MIDGAME)
    true = record_search(f"minimax:depth=3,heuristic={file}", MIDGAME)
    assert tree.value(tree.last) == true.value(true.last) != 0
    assert not any(soundness.fault_at(tree, node) for node in range(tree.nodes))
    if RIGHT[style][0] == "minimax" and style != "move_as_argument":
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


def bugs_in(tree):
    return [fault for step in range(tree.steps) if (fault := soundness.fault_in(tree, step))]


def test_a_hit_that_takes_a_bound_for_a_value_is_marked(write):
    board = "-XXO-X--XOOOOOOO-O-OXO-OOOOOXXOO-OXXXOXXO-OOOXXXXOOOXXX--XO-XXXO X"
    file, position = write(case("wrong_tt_bounds_exact")), Position.from_text(board)
    tree = record_search(f"{file}:depth=5", position)
    assert tree.name(tree.chosen) == "e1"
    assert {fault.bug for fault in bugs_in(tree)} == {soundness.Bug.BOUND_AS_VALUE}
    true = record_search(f"dp:depth=5,heuristic={file}", position)
    assert (true.name(true.chosen), true.value(true.last)) == ("h1", 1)
    assert true.hits and not bugs_in(true)


def test_a_cutoff_that_was_due_is_marked(write):
    tree = record_search(f"{write(case('wrong_window_dropped'))}:depth=3", MIDGAME)
    assert {fault.bug for fault in bugs_in(tree)} == {soundness.Bug.MISSED_CUTOFF}


def test_a_board_of_the_files_own_gets_no_invented_figure(write):
    tree = record_search(f"{write(case('right_board2d'))}:depth=2", MIDGAME)
    assert (tree.nodes, tree.totals.nodes) == (0, 0)
    assert tree.chosen in MIDGAME.position.legal_moves()


def test_every_depth_of_a_search_that_deepens_is_counted(write):
    file = write(case("right_iterdeep"))
    tree = record_search(f"{file}:depth=4", Game.from_moves("f5d6c3d3c4"))
    assert (tree.totals.nodes, len(tree.roots(tree.last)), bugs_in(tree)) == (501, 4, [])


def test_make_and_unmake_is_drawn():
    solution = Path(__file__).parents[1] / "tools" / "solution.py"
    tree = record_search(f"{solution}:function=backtracking,depth=3", Position.start())
    assert (tree.nodes, bugs_in(tree)) == (1 + 4 + 12 + 56, [])
