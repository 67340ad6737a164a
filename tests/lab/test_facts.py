from hypothesis import given, settings
from hypothesis import strategies as st

from othello.engines import ENGINES, Limits
from othello.engines.score import WIN, Kind
from othello.formats.wording import compact
from othello.lab.narration.wording import number
from othello.lab.recording.facts import Role, facts
from othello.model import Color
from tests.lab.trees import search, searches
from tests.support import positions


@settings(max_examples=60)
@given(searches())
def test_each_value_follows_from_the_children(recorded):
    tree, _ = recorded
    for node in range(tree.nodes):
        known = facts(tree, node, tree.last)
        values = [facts(tree, child, tree.last).value for child in tree.children(node, tree.last)]
        if known.role is Role.BRANCH:
            assert known.value == (max if known.is_max else min)(values)
        else:
            assert values == []
        if known.role is Role.HIT:
            assert known.value == facts(tree, known.first_visit, tree.last).value
            assert tree.position(node) == tree.position(known.first_visit)


def true_value(position, depth):
    events = ENGINES["minimax"].search(position, Limits(depth=depth))
    while True:
        try:
            next(events)
        except StopIteration as end:
            return end.value.value


@settings(max_examples=25)
@given(positions(sizes=(4, 6)), st.sampled_from(["alphabeta", "dp"]))
def test_no_value_or_bound_that_is_ever_shown_is_false(position, name):
    depth = 5 if position.size == 4 else 3
    tree, _ = search(f"{name}:depth={depth}", position)
    for node in range(tree.nodes):
        sign = 1 if tree.turn(node) is position.turn else -1
        truth = sign * true_value(tree.position(node), depth - len(tree.line(node)))
        for step in tree.own_steps(node, tree.last):
            known = facts(tree, node, step)
            if known.value is not None:
                assert truth >= known.value or known.kind is Kind.UPPER
                assert truth <= known.value or known.kind is Kind.LOWER


def test_numbers_are_written_for_people():
    values = (-0.0, -2.5, 1000.0, float("-inf"), WIN + 6, -WIN - 64)
    written = [number(value, Color.WHITE) for value in values]
    assert written == ["0", "−2.5", "1000", "−∞", "W+6", "B+64"]
    counts = (7, 999, 1000, 4249, 9990, 999_600, 12_500_001)
    assert [*map(compact, counts)] == ["7", "999", "1k", "4.2k", "10k", "1M", "13M"]
