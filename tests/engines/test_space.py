import json

import pytest

from othello.engines import ENGINES, Limits, Order, run
from othello.engines.space import metered
from othello.engines.table import Table
from othello.model import Game, TreePosition
from tests.support import othello

POSITION = Game.from_moves("f5d6").position


def search(name, depth=3, **limits):
    root, space = metered(POSITION)
    result = run(ENGINES[name], root, Limits(depth=depth, **limits))
    assert result.lines == run(ENGINES[name], POSITION, Limits(depth=depth, **limits)).lines
    return result, space


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
@pytest.mark.parametrize("name", ["minimax", "alphabeta"])
def test_a_plain_search_makes_a_board_for_each_node_and_holds_one_for_each_ply(name, depth):
    result, space = search(name, depth)
    assert (space.made, space.held) == (result.nodes, depth + 1)


@pytest.mark.parametrize("order", Order)
def test_backtracking_copies_nothing_even_to_sort_its_moves(order, monkeypatch):
    monkeypatch.setattr("othello.model.board.Board.play", None)
    result, space = search("backtracking", order=order)
    assert (result.nodes, space.made, space.held) == (149, 1, 1)


def test_sorting_makes_boards_and_dividing_holds_them():
    result, space = search("alphabeta", order=Order.BEST)
    assert space.made > 2 * result.nodes
    assert search("dnc", 1)[1].held == 1 + len(POSITION.legal_moves())


@pytest.mark.parametrize("name", ["memo", "dp"])
def test_a_table_holds_every_position_that_it_stores(name, monkeypatch):
    table, (root, space) = Table(), metered(POSITION)
    monkeypatch.setattr(f"othello.engines.{name}.Table", lambda: table)
    result = run(ENGINES[name], root, Limits(depth=4))
    assert len(table) <= space.held <= len(table) + 1 < space.made == result.nodes


def test_search_reports_them_for_the_classic_searches_alone():
    def boards(engine):
        found = json.loads(
            othello("search", "--engine", engine, "--moves", "f5d6", "--json").stdout
        )
        return found["boards_made"], found["boards_held"]

    assert boards("minimax:depth=3") == (149, 4)
    assert boards("greedy") == (None, None)


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "memo", "dp", "backtracking", "dnc"])
def test_min_at_the_root_takes_the_least_of_maxs_values(name):
    root = TreePosition.parse("MIN: [[3,12,8],[2,4,6],[14,5,2]]")
    result = run(ENGINES[name], root)
    assert (root.move_name(result.move), result.score.value) == ("C", 6)
    assert TreePosition.parse(str(root)) == root == root.with_leaf("E", 3)
