import ast
import inspect
import itertools
import re
from difflib import ndiff

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from othello.engines import (
    ENGINES,
    INFINITY,
    Engine,
    Enter,
    Leave,
    Limits,
    Order,
    Problem,
    alpha_beta,
    dp,
    driver,
    memo,
    minimax,
    run,
)
from othello.engines.backtracking import MutableBoard
from othello.engines.catalog import SURVEY
from othello.engines.driver import CancelledError
from othello.engines.events import Hit
from othello.engines.heuristics import HEURISTICS
from othello.engines.score import Kind, Score, Unit
from othello.engines.table import Table
from othello.model import PASS, Position, perft
from othello.model.geometry import SIZES
from othello.tools.bench import naive
from tests.support import PASS8, WIPE9, after, grid_of, names, positions, random_game

FIXED_DEPTH = ["minimax", "alphabeta", "memo", "dp", "backtracking", "dnc"]
CLASSIC = [name for name in ENGINES if name != "master"]


def search(name, position, **limits):
    return run(ENGINES[name], position, Limits(playouts=5, **limits))


@settings(max_examples=120)
@given(
    positions(),
    st.integers(1, 3),
    st.sampled_from(list(HEURISTICS.values())),
    st.sampled_from(Order),
    st.none() | st.integers(0, 99),
)
@example(Position.start(4), 8, HEURISTICS["discs"], Order.NATURAL, None)
@example(Position.start(6), 5, HEURISTICS["mobility"], Order.WORST, 1)
def test_the_fixed_depth_searches_agree(position, depth, heuristic, order, seed):
    limits = {"depth": depth, "heuristic": heuristic, "order": order, "seed": seed}
    minimax, *others = (search(name, position, **limits) for name in FIXED_DEPTH)
    assert minimax.leaves == perft(position, depth)
    for other in others:
        assert (other.move, other.score.value) == (minimax.move, minimax.score.value)
        assert other.nodes <= minimax.nodes


@settings(max_examples=30)
@given(positions(), st.integers(1, 2))
def test_minimax_is_the_naive_minimax(position, depth):
    value, nodes = naive.minimax(grid_of(position), int(position.turn), depth)
    result = search("minimax", position, depth=depth)
    assert result.nodes == nodes
    assert result.score.value == Score.from_search(value, Unit.POINTS, exact=False).value


@given(positions(SIZES), st.sampled_from(list(HEURISTICS.values())))
def test_a_heuristic_is_the_sum_of_its_terms(position, heuristic):
    assert sum(term.value for term in heuristic.explain(position)) == heuristic.evaluate(position)


@given(positions())
def test_unmake_restores_the_board(position):
    board = MutableBoard(position)
    for move in position.legal_moves():
        flips = board.make(move)
        assert (board.size, board.own, board.opponent, board.turn) == position.play(move)
        board.unmake(move, flips)
        assert (board.size, board.own, board.opponent, board.turn) == position


@pytest.mark.parametrize("name", CLASSIC)
def test_every_engine_passes_when_it_must_and_stops_when_it_is_over(name):
    assert search(name, after(PASS8), depth=2).move == PASS
    finished = search(name, after(WIPE9))
    assert (finished.move, finished.score) == (None, Score(-64, Unit.DISCS, Kind.EXACT))


@pytest.mark.parametrize("name", CLASSIC)
@pytest.mark.parametrize("size", SIZES)
def test_every_engine_plays_a_legal_line_on_every_board(name, size):
    position = random_game(size, size, plies=size).position
    line = search(name, position, depth=2).pv
    assert line
    for move in line:
        position = position.play(move)


@pytest.mark.parametrize("name", CLASSIC)
def test_every_node_that_is_entered_is_left(name):
    depth = 0
    for event in ENGINES[name].search(after("f5d6c3"), Limits(depth=3)):
        depth += isinstance(event, Enter) - isinstance(event, Leave)
        assert depth >= 0
    assert depth == 0


@pytest.mark.parametrize("name", ["alphabeta", "dp", "deepening"])
def test_perfect_play_on_4x4(name):
    result = search(name, Position.start(4), depth=20)
    assert result.score == Score(-10, Unit.DISCS, Kind.EXACT)


def test_a_win_within_reach_is_a_bound_until_every_line_is_finished():
    result = search("alphabeta", after(WIPE9[:-2]), depth=2)
    assert result.score == Score(64, Unit.DISCS, Kind.LOWER)
    assert str(-result.score) == "≤-64"


def test_two_move_orders_are_one_table_entry():
    line, hits = [], []
    for event in dp.search(Position.start(), Limits(depth=3)):
        if isinstance(event, Enter):
            line.append(event.move)
        elif isinstance(event, Leave):
            line.pop()
        elif isinstance(event, Hit):
            hits.append("".join(names(line[1:])))
    assert "c4c3d3" in hits


def test_a_tiny_table_stays_tiny_and_changes_no_answer():
    position, table = after("f5d6c3"), Table(capacity=5)
    tiny = Engine(
        "", "", lambda p, limits: dp.dp(Problem(p, limits), table, p, 4, -INFINITY, INFINITY)
    )
    assert run(tiny, position).lines == search("minimax", position).lines
    assert len(table) == 5


def test_move_order_changes_the_work_but_not_the_value():
    position = after("f5d6c3d3c4f4f6f3")
    best, worst = (search("alphabeta", position, order=each) for each in (Order.BEST, Order.WORST))
    assert best.score == worst.score
    assert best.nodes * 2 < worst.nodes


@pytest.mark.parametrize("name", CLASSIC)
def test_ties_are_broken_by_the_seed(name):
    def first_moves():
        return [search(name, Position.start(), depth=1, seed=seed).move for seed in range(24)]

    assert first_moves() == first_moves()
    assert len(set(first_moves())) > 1


def test_deepening_follows_forced_lines_past_its_depth():
    assert len(search("deepening", after(PASS8), depth=1).pv) == 2


@pytest.mark.parametrize("seed", range(5))
def test_the_survey_gives_each_move_its_own_exact_value(seed):
    position = random_game(seed, 6, plies=26).position
    lines = run(SURVEY, position, Limits(depth=60)).lines
    assert sorted(line.moves[0] for line in lines) == position.legal_moves()
    for line in lines:
        assert line.score == -search("minimax", position.play(line.moves[0]), depth=60).score


@pytest.mark.parametrize("name", [*FIXED_DEPTH, "deepening"])
def test_when_time_is_up_the_last_finished_depth_is_played(name, monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(driver, "perf_counter", lambda: next(ticks) / 1000)
    position = after("f5d6c3d3c4")
    result = search(name, position, depth=30, seconds=1)
    assert 1 <= result.depth < 30
    assert result.seconds < 1.01
    assert result.lines == search(name, position, depth=result.depth).lines


@pytest.mark.parametrize("name", CLASSIC)
def test_with_no_time_at_all_there_is_still_a_move(name):
    assert search(name, Position.start(), seconds=0).move in Position.start().legal_moves()


def test_a_search_of_hours_can_be_cancelled():
    answers = iter([False] * 3 + [True])
    with pytest.raises(CancelledError):
        run(ENGINES["minimax"], Position.start(), Limits(depth=30), cancelled=answers.__next__)


def outline(function):
    """A search's lines, less its signature and docstring, and with no arguments to any call."""
    tree = ast.parse(inspect.getsource(function))
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            node.args = []
    body = ast.unparse(tree.body[0].body[1:]).replace(function.__name__, "recurse")
    return ["for" if line.startswith("for ") else line.strip() for line in body.splitlines()]


@pytest.mark.parametrize(
    ("simpler", "richer", "idea"),
    [
        (minimax.minimax, alpha_beta.alpha_beta, "alpha|beta|Cutoff|break|if is_max:|else:"),
        (minimax.minimax, memo.memo, "known|Hit|Store|Leave"),
        (alpha_beta.alpha_beta, dp.dp, "known|Hit|Store|window|Leave"),
    ],
)
def test_each_search_only_adds_its_idea_to_the_one_before(simpler, richer, idea):
    changes = [line for line in ndiff(outline(simpler), outline(richer)) if line[0] in "+-"]
    assert changes
    assert [line for line in changes if not re.match(rf"\+ .*({idea})", line)] == []
