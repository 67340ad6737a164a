import pytest
from hypothesis import given, settings

from othello.lab.narration.sentences import sentence
from othello.lab.quiz import next_question
from othello.lab.recording.soundness import Bug, fault_at
from tests.lab.trees import ALWAYS_MAX, EARLY, alpha_beta_with, searches, tree_of

FAIL_HARD = "    yield Leave(best.value)\n", (
    "    best = Line(min(max(best.value, low), high), best.moves)\n    yield Leave(best.value)\n"
), "    is_max = problem", "    low, high = alpha, beta\n    is_max = problem"  # fmt: skip


@pytest.fixture
def changed(tmp_path):
    return lambda *changes: tree_of(f"{alpha_beta_with(tmp_path, *changes)}:depth=3", "f5d6c3d3c4")


def faults(tree):
    return [fault for node in range(tree.nodes) if (fault := fault_at(tree, node))]


@settings(max_examples=40)
@given(searches())
def test_no_built_in_search_is_accused(recorded):
    assert faults(recorded[0]) == []


def test_nor_is_one_that_fails_hard(changed):
    assert faults(changed(*FAIL_HARD)) == []


def test_a_cutoff_that_comes_early_is_unsound(changed):
    found = faults(changed(*EARLY))
    assert {fault.bug for fault in found} == {Bug.UNSOUND_CUTOFF}
    assert found[0].sentence.startswith("This cutoff is unsound: ")


def test_a_min_node_that_takes_the_maximum(changed):
    first = faults(changed(*ALWAYS_MAX))[0]
    assert first.bug is Bug.WRONG_EXTREME
    assert "Black is MIN and should take the lowest of its moves' values" in first.sentence


@pytest.mark.parametrize("bug", [EARLY, ALWAYS_MAX])
def test_the_sentence_and_the_quiz_side_with_the_truth(changed, bug):
    tree = changed(*bug)
    fault = min(each for each in faults(tree) if each.bug is not Bug.MISSED_CUTOFF)
    assert sentence(tree, fault.step) == fault.sentence
    question = next_question(tree, -1)
    while question.reveal != fault.step:
        question = next_question(tree, question.step)
    assert question.answer == ("Searched" if bug is EARLY else f"{fault.best:g}".replace("-", "−"))
    assert question.because == fault.sentence
    improving = (step for step in range(fault.step) if tree.kind(step).name == "IMPROVE")
    assert any("yet it is preferred" in sentence(tree, step) for step in improving) == (
        bug is ALWAYS_MAX
    )
