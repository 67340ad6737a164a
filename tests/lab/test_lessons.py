import re

import pytest

from othello.engines import Limits
from othello.lab.growth import CURVES, branching_factor, measure_growth
from othello.lab.lessons import LESSONS
from othello.lab.quiz import next_question
from othello.lab.recording.columns import StepKind
from othello.lab.recording.facts import facts, value_text
from tests.lab.trees import search, tree_of
from tests.support import after

# Too slow to search here: othello search --size 4 --engine minimax:depth=20
FROM_ELSEWHERE = {"224,821"}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_every_number_in_a_lesson_is_in_its_search(lesson):
    for page in lesson.pages:
        true = set(re.findall(r"depth=(\d+)", page.engine))
        for spec in filter(None, (page.engine, page.versus)):
            tree, _ = search(spec, lesson.position)
            step = page.stop.step(tree)
            top = range(min(tree.nodes, 1 if page.versus else 60))
            seen = (node for node in top if tree.columns.entered[node] <= step)
            true |= {value_text(tree, facts(tree, node, step)).lstrip("≤≥") for node in seen}
            true |= {f"{tree.nodes:,}", *(value[2:] for value in true if "+" in value)}
        quoted = set(re.findall(r"(?<![\w/])(?:[BW]\+|−)?\d(?:[\d,]*\d)?", page.text))
        assert quoted - FROM_ELSEWHERE <= true


def test_the_quiz_asks_before_the_answer_shows():
    tree = tree_of("alphabeta:depth=3")
    questions, step = [], -1
    while question := next_question(tree, step):
        questions.append(question)
        step = question.step
    pruned = [question.reveal for question in questions if question.answer == "Pruned"]
    assert pruned == list(tree.cutoffs)
    assert {"Searched", "4"} < {question.answer for question in questions}
    for question in questions:
        assert question.step < question.reveal and question.answer in question.choices
        if tree.kind(question.reveal) is StepKind.LEAVE:
            assert question.answer == value_text(tree, facts(tree, question.node, tree.last))


def test_minimax_is_never_asked_about_pruning():
    tree = tree_of("minimax:depth=2", "f5d6")
    question = next_question(tree, -1)
    assert (question.choices, question.answer) == (("−1", "0", "1"), "−1")
    assert question.because == "White is MIN and takes the lowest value, −1."


def test_growth_is_the_same_value_for_different_work():
    points = list(measure_growth(after(""), Limits(), budget=400))
    nodes = {point.curve.label: point.nodes for point in points if point.depth == 4}
    assert set(nodes) == {curve.label for curve in CURVES}
    assert (nodes["Minimax"], nodes["Alpha-beta"], nodes["Dynamic programming"]) == (317, 133, 131)
    assert nodes["Alpha-beta, best first"] < nodes["Alpha-beta, worst first"]
    fixed = [point for point in points if point.depth == 4 and point.curve.engine != "deepening"]
    assert len({point.score for point in fixed}) == 1
    assert branching_factor(points) == pytest.approx(244**0.25)
