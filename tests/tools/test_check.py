"""The checker's verdicts. These run in the tests' own process, which saves starting one a file."""

import random
import re

import pytest

from othello.model import Game
from othello.players.plugins.evaluation.substitute import Substitute
from othello.tools.check import checker
from othello.tools.check.trials import Stage, trials_from
from tests.tools.mutation import SOLUTION, check_here, mutants, outcome
from tests.tools.students import EVALUATE, FAIL_SOFT, RIGHT, WRONG, case, changed

SHALLOW = (1, 2, 3)


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.setattr(checker, "NODES", 0)

    def check(source, algorithm="alphabeta", **options):
        (file := tmp_path / "mine.py").write_text(source, encoding="utf-8")
        return check_here(file, algorithm, **options)

    return check


def kind_of(report):
    return report.fault.kind.value if report.fault else report.verdict.value.upper()


def test_each_stage_holds_what_it_is_for():
    trials = trials_from(0)
    assert not any(each.tree().has_pass or each.tree().finished for each in trials.plain)
    assert all(each.tree().has_pass and not each.tree().finished for each in trials.passes)
    assert all(each.tree().finished and each.stage is Stage.GAME_END for each in trials.endings)
    assert {each.depth for each in trials.deep(0)} == {5, 6}
    assert trials.scans != trials_from(1).scans


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("right_black_is_max", "PASS"),
        ("right_class_only", "PASS"),
        ("right_eval_with_player", "PASS"),
        ("right_iterdeep", "PASS"),
        ("right_board2d", "UNCHECKED"),
        ("wrong_board2d_noprune", "UNCHECKED"),
        ("wrong_stub_first_move", "move"),
        ("wrong_pass_and_slow", "pass"),
        ("wrong_window_dropped", "missed-cutoff"),
    ],
)
def test_the_verdict_on_a_students_file(check, name, kind):
    assert kind_of(check(case(name), depths=SHALLOW)) == kind


@pytest.mark.parametrize("name", ["tt_bounds_exact", "cached_bounds", "tt_key_occupancy"])
def test_a_table_that_gives_wrong_values_is_named(check, name):
    assert kind_of(check(case(f"wrong_{name}"))) == "memory"


def test_a_wrong_sign_at_the_end_is_named_with_its_line(check):
    fault = check(case("wrong_end_sign"), depths=SHALLOW).fault
    assert (fault.kind.value, fault.line) == ("game-end", 5)


@pytest.mark.parametrize(
    ("name", "call"), [("sign_inside", "value = negamax"), ("sign_at_root", "m: negamax")]
)
def test_a_lost_sign_is_shown_at_the_call_that_lacks_it(check, name, call):
    source = EVALUATE + WRONG[name][1]
    assert call in source.splitlines()[check(source, "minimax", depths=SHALLOW).fault.line - 1]


def test_a_table_that_is_never_hit_is_named(check):
    assert kind_of(check(case("wrong_memo_never_hit"), "memo", depths=[4])) == "no-table"


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_file_passes_in_any_style(check, style):
    algorithm, source = RIGHT[style]
    depths = (
        [4] if style == "table" else SHALLOW
    )  # it sorts the leaves too, so shows no early cutoff
    assert kind_of(check(EVALUATE + source, algorithm, depths=depths)) == "PASS"


@pytest.mark.parametrize("bug", WRONG)
def test_a_bug_is_named(check, bug):
    kind, source = WRONG[bug]
    algorithm = "alphabeta" if kind in ("no-pruning", "missed-cutoff") else "minimax"
    assert kind_of(check(EVALUATE + source, algorithm, depths=SHALLOW)) == kind


def test_a_constant_evaluation_hides_nothing_and_is_remarked_on(check):
    constant = "import math\ndef evaluate(position):\n    return 0\n"
    report = check(constant + FAIL_SOFT, depths=SHALLOW)
    assert kind_of(report) == "PASS" and "the same value" in report.notes[0]
    assert kind_of(check(constant + WRONG["window_unswapped"][1], depths=SHALLOW)) == "window"


def test_a_wrong_window_is_quoted_as_the_student_passed_it(check):
    fault = check(EVALUATE + WRONG["window_unswapped"][1], depths=SHALLOW).fault
    given, due = re.findall(r"alpha (\S+) and beta (\S+?)[,.] ", fault.message)
    assert given == due[::-1] and "Negate and swap" in fault.message
    assert due[0] == "−∞"  # a child of the root has no alpha yet, though MAX has


def test_an_evaluation_inside_the_search_is_replaced_too(check):
    inline = changed(FAIL_SOFT, "evaluate(position)", "position.own.bit_count() - 32")
    assert kind_of(check("import math" + inline, depths=SHALLOW)) == "PASS"
    wrong = changed(inline, "alpha >= beta", "alpha + 2 >= beta")
    assert kind_of(check("import math" + wrong, depths=SHALLOW)) == "cutoff"


def test_an_evaluation_that_cannot_be_replaced_is_never_a_failure(check):
    leaf = """total = evaluate(position)
        for square in range(0, 64, 3):
            total += 7 * (position.own >> square & 1)
        return total"""
    report = check(EVALUATE + changed(FAIL_SOFT, "return evaluate(position)", leaf), depths=SHALLOW)
    assert kind_of(report) == "UNCHECKED" and "evaluate(position)" in report.reason


def test_a_built_in_engine_is_not_a_students_work(check):
    assert kind_of(check("from othello.engines.alpha_beta import search")) == "UNCHECKED"


def test_too_little_time_is_never_a_pass(check, monkeypatch):
    monkeypatch.setattr(checker, "CPU_SECONDS", -1)
    assert "too slow" in check(EVALUATE + FAIL_SOFT).reason


def test_work_counts_re_searches(check):
    plain, deepening = (check(case(f"right_{n}"), depths=[4]) for n in ("class_only", "iterdeep"))
    assert plain.work == 1 < deepening.work


def test_backtracking_must_make_and_unmake(check):
    source = SOLUTION.read_text(encoding="utf-8")
    assert kind_of(check(source, "backtracking", function="minimax", depths=[3])) == "copies"
    source = changed(source, "board.unmake(move, flips)", "board.unmake(move, 0)")
    assert kind_of(check(source, "backtracking", function="backtracking", depths=[3])) == "unmake"


def test_a_teachers_own_position_is_tried(check):
    position = Game.from_moves("f5d6c3").position
    trap = f"def choose(position, depth):\n    if str(position) == '{position}':\n        return 19"
    source = EVALUATE + changed(FAIL_SOFT, "def choose(position, depth):", trap)
    assert check(source, "minimax", depths=[2]).fault is None
    assert (
        check(source, "minimax", depths=[2], positions=[position]).fault.trial.position == position
    )


def test_a_test_number_that_the_file_has_no_reading_for_is_an_error(tmp_path):
    (file := tmp_path / "mine.py").write_text(case("right_board2d"), encoding="utf-8")
    with pytest.raises(Exception, match="finds no evaluation"):
        Substitute(file).engine_for(4, draws=False)


def test_a_sample_of_small_changes_to_the_solution_is_caught(tmp_path):
    for description, source in random.Random(1).sample(list(mutants("alphabeta")), 4):
        result = outcome(source, "alphabeta", tmp_path, depths=[5])
        assert result.startswith("caught"), description
