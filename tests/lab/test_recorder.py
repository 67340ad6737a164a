import pytest
from hypothesis import given, settings

from othello.engines import ENGINES, Engine, Limits, Style, run
from othello.engines.driver import CancelledError
from othello.engines.events import Iteration, Line, Progress, Variation
from othello.engines.score import Kind, Score, Unit
from othello.lab.narration.sentences import sentence
from othello.lab.narration.summaries import truncation
from othello.lab.recording import recorder
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import best_line, facts
from othello.lab.recording.recorder import Recorder
from othello.lab.recording.tree import Tree
from tests.lab.trees import SEARCHES, search, searches, tree_of
from tests.support import after


@settings(max_examples=60)
@given(searches())
def test_the_tree_has_the_searchs_own_counts_and_best_line(recorded):
    tree, result = recorded
    columns = tree.columns
    own = (result.nodes, result.leaves, result.cutoffs, result.table_hits)
    assert tree.totals == own
    assert (
        tuple(
            columns.kind.count(kind)
            for kind in (StepKind.ENTER, StepKind.LEAF, StepKind.CUTOFF, StepKind.HIT)
        )
        == own
    )
    assert sum(tree.size(root, tree.last) for root in tree.children(NO_NODE, tree.last)) == own[0]
    line = tuple(tree.line(best_line(tree, tree.root_at(tree.last), tree.last)[-1]))
    assert line == result.pv[: len(line)]
    assert line == result.pv or result.table_hits


@pytest.mark.parametrize("name", SEARCHES)
def test_batches_of_any_size_make_the_same_tree(name, monkeypatch):
    whole = tree_of(f"{name}:depth=3").columns
    monkeypatch.setattr(recorder, "BATCH_INTERVAL", 0)
    pieces = tree_of(f"{name}:depth=3").columns
    whole.iterations = pieces.iterations = []  # they hold timings
    assert pieces == whole


@pytest.mark.parametrize("name", [*SEARCHES, "greedy", "tactician"])
def test_each_step_points_at_the_source_line_that_yielded_it(name):
    tree = tree_of(f"{name}:depth=3" if name in SEARCHES else name)
    for step in range(tree.steps):
        listing, line = tree.site(step)
        text = listing.lines[line - listing.first_line].lower()
        assert f"yield {tree.kind(step).name.lower()}" in text


def test_past_the_limit_it_counts_and_still_has_the_answer():
    tree, result = search("alphabeta:depth=5", limit=100)
    assert tree.truncated and {tree.parent(node) for node in range(100, tree.nodes)} == {0}
    assert len(list(tree.children(0, tree.last))) == len(tree.root.legal_moves())
    assert tree.totals == (result.nodes, result.leaves, result.cutoffs, 0)
    assert facts(tree, 0, tree.last).value == result.score.value
    assert truncation(tree) == "103 nodes are drawn; the other 430 are only counted."
    assert all(sentence(tree, step) for step in range(tree.steps))


def test_a_cancelled_search_leaves_a_whole_tree(monkeypatch):
    monkeypatch.setattr(recorder, "BATCH_INTERVAL", 0)
    tree = Tree(after(""))
    tape = Recorder(tree.root, tree.extend)
    with pytest.raises(CancelledError):
        limits = Limits(depth=12)
        run(ENGINES["minimax"], tree.root, limits, cancelled=lambda: tree.nodes > 50, tap=tape.tap)
    tape.finish()
    assert tree.finished and max(tree.columns.left) == tree.last
    assert not facts(tree, 0, tree.last).done
    assert sentence(tree, tree.last) == "The search was stopped before it had an answer."


def test_under_a_time_limit_each_depth_has_a_root_and_its_own_table():
    tree = tree_of("dp:depth=4,time=1000")
    assert len(list(tree.children(NO_NODE, tree.last))) == 4
    assert len(tree.hits) == 2
    for step in tree.hits:
        node, first = tree.current(step), tree.columns.detail[step]
        assert tree.position(node) == tree.position(first)
        assert tree.path(node)[0] == tree.path(first)[0]


def test_an_engine_that_reports_only_iterations():
    def iterate(position, limits):
        for depth in (1, 2):
            yield Progress(depth * 500)
            yield Iteration(depth, (Variation((19, 18), Score(-1.5, Unit.DISCS, Kind.ESTIMATE)),))
        return Line(0, (19,))

    tree = Tree(after(""))
    tape = Recorder(tree.root, tree.extend)
    run(Engine("quiet", "Quiet", iterate, Style.SELF_TIMED), tree.root, tap=tape.tap)
    tape.finish()
    assert (tree.nodes, tree.counts(0).nodes, tree.counts(1).nodes) == (0, 500, 1000)
    assert sentence(tree, 1) == (
        "Depth 2 is done after 1,000 nodes: the best line is d3 c3, worth −1.5 discs."
    )
