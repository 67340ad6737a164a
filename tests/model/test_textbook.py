import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from othello.engines import ENGINES, Limits, run
from othello.engines.score import Kind, Score, Unit
from othello.model import OthelloError, Position, TreePosition
from othello.model.errors import NotationError
from othello.players.player import Turn

BOOK = "[[3,12,8],[2,4,6],[14,5,2]]"
SEARCHES = ["minimax", "alphabeta", "memo", "dp", "backtracking", "dnc"]
branches = st.recursive(st.integers(-9, 9), lambda below: st.lists(below, min_size=1, max_size=3))


def by_hand(node, choose=max, other=min):
    return choose(by_hand(each, other, choose) for each in node) if isinstance(node, list) else node


def test_the_books_tree_is_worth_3_after_seven_leaves():
    root = TreePosition.parse(BOOK)
    result = run("alphabeta", root, Limits(depth=1, seed=5))
    assert (result.score, result.leaves) == (Score(3, Unit.POINTS, Kind.EXACT), 7)
    assert [root.move_name(move) for move in result.pv] == ["B", "E"]


@settings(max_examples=60)
@given(st.lists(branches, min_size=1, max_size=4), st.sampled_from(["natural", "best", "random"]))
def test_every_search_finds_the_value_of_any_uneven_tree(tree, order):
    root = TreePosition.parse(str(tree))
    for name in SEARCHES:
        assert run(name, root, Limits(order=order)).score.value == by_hand(tree)


def test_best_first_is_the_perfect_order():
    root = TreePosition.random(depth=4, width=3, seed=1)
    assert run("alphabeta", root, Limits(order="best")).leaves == 3**2 + 3**2 - 1


def test_changing_a_leaf_changes_the_pruning():
    root = TreePosition.parse(BOOK)
    changed = root.with_leaf("h", "9")
    assert (str(root), str(changed)) == (BOOK, "[[3,12,8],[9,4,6],[14,5,2]]")
    result = run("alphabeta", changed)
    assert (result.score.value, result.leaves) == (4, 9)
    with pytest.raises(NotationError, match="B is not a leaf"):
        root.with_leaf(1, 5)


@pytest.mark.parametrize(
    "text",
    [
        " [ [3, -1.5],\r\n  2, ]\n",
        "((3 -1.5) 2)",
        "[[+3.0,−1.5],2]",
        "\ufeff[[3,-1.5],2]",
        "\uff3b[\uff13\uff0c-1.5],2\uff3d",
    ],
)
def test_a_tree_as_people_type_it(text):
    assert TreePosition.parse(text) == TreePosition.parse("[[3,-1.5],2]")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("5", "begins with '5'"),
        ("[[1,2],[3", "]] is missing"),
        ("[1,2]]", "] at character 6 closes nothing"),
        ("[1,2],[3,4]", "put [ ] around the whole tree"),
        ("[1,[]]", "ends at character 5 is empty"),
        ("[1,,2]", "missing before the comma at character 4"),
        ("[1,2)", "should be ]"),
        ("[1,x]", "not 'x'"),
        ("[1,nan]", "not 'nan'"),
        ("[1,1e999]", "between -1,000,000 and 1,000,000"),
        pytest.param("[" * 100_000, "limit is 30 plies", id="deep"),
        pytest.param(f"[{'1,' * 10_000}]", "10,001 nodes, and the limit is 10,000", id="wide"),
        ("random:depth=20,width=999999999", "more than 10,000 nodes"),
        ("random:depth=0", "depth from 1 to 30"),
        ("random:height=3", "cannot take 'height=3'"),
    ],
)
def test_a_malformed_or_huge_tree_gets_its_cause(text, cause):
    with pytest.raises(NotationError) as caught:
        TreePosition.parse(text)
    assert cause in str(caught.value)


def test_a_random_tree_has_its_shape_and_follows_its_seed():
    first, again, other = (TreePosition.parse("random:depth=2,width=4", seed) for seed in (1, 1, 2))
    assert first == again != other
    assert run("minimax", first).leaves == len(set(first.tree.values)) == 16


def test_a_node_travels_as_a_position_and_equals_no_other():
    root = TreePosition.parse(BOOK)
    game = Turn(root, (root.as_move("C"),))
    assert pickle.loads(pickle.dumps(game.position)) == eval(repr(game.position)) == root.play(2)
    assert len({root.play("B"), root.play("C"), root, Position.start()}) == 4


@pytest.mark.parametrize("name", sorted(set(ENGINES) - set(SEARCHES)))
def test_an_engine_that_needs_a_board_says_so(name):
    with pytest.raises(OthelloError, match=f"{name} .*search it with minimax"):
        run(name, TreePosition.parse(BOOK))
