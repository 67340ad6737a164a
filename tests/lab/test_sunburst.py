import pytest

from othello.lab.layout.sunburst import RAYS, SunburstLayout, share_of_minimax
from othello.lab.recording import recorder
from othello.lab.recording.facts import Role
from othello.lab.recording.recorder import Recorder
from othello.lab.recording.tree import Tree
from othello.players.parser import parse_player
from othello.players.player import Turn
from tests.lab.trees import tree_of
from tests.support import after

ORDER_MATTERS = "d3e3f4c3c2d2"


def layout_of(spec, moves="", size=8):
    layout = SunburstLayout(tree_of(spec, moves, size), 0)
    layout.advance(None)
    return layout


def share(layout, *roles):
    return sum(arc.end - arc.start for arc in layout.arcs() if arc.role in roles)


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "dp", "memo", "backtracking", "dnc"])
def test_leaves_hits_and_pruned_moves_make_up_the_circle(name):
    layout = layout_of(f"{name}:depth=4")
    assert share(layout, Role.LEAF, Role.HIT, Role.SKIPPED) == pytest.approx(1)
    assert sum(arc.role is Role.BRANCH for arc in layout.arcs()) == layout.tree.nodes - 1
    assert (layout.rings, layout.minimax_nodes, layout.estimated) == (4, 317, False)


def test_good_order_leaves_the_circle_visibly_empty():
    worst, best = (
        layout_of(f"alphabeta:depth=4,order={o}", ORDER_MATTERS) for o in ("worst", "best")
    )
    assert share(worst, Role.LEAF) > 10 * share(best, Role.LEAF) > 0
    assert share_of_minimax(best, best.tree.last) == ("2.8%", "of minimax’s 5,468 nodes")
    assert worst.arc_of(0) == best.arc_of(0)


def test_a_size_that_is_too_large_to_count_is_estimated_and_says_so():
    layout = layout_of("dp:depth=20,order=best", size=4)
    assert layout.minimax_nodes == pytest.approx(224_821, rel=0.1)
    assert "estimated" in share_of_minimax(layout, layout.tree.last)[1]
    assert len(layout.arcs()) < 2 * RAYS * layout.rings


def test_every_node_is_found_where_it_is_drawn():
    layout = layout_of("dp:depth=3", "f5d6")
    tree = layout.tree
    for node in range(tree.nodes):
        arc = layout.arc_of(node)
        assert layout.card_at(arc.ply, arc.middle, tree.last)[0].node == node
    cut = next(arc for arc in layout.arcs() if arc.role is Role.SKIPPED)
    assert layout.card_at(3, cut.middle, tree.last)[0].role is Role.SKIPPED
    assert layout.card_at(3, cut.middle, cut.step - 1)[0].role is Role.WAITING


def test_it_is_the_same_if_it_follows_a_growing_tree(monkeypatch):
    monkeypatch.setattr(recorder, "BATCH_INTERVAL", 0)
    tree, layouts = Tree(after("")), []

    def grow(batch):
        tree.extend(batch)
        if tree.nodes:
            layouts[:] = layouts or [SunburstLayout(tree, 0)]
            layouts[0].advance(None)

    taping = Recorder(tree.root, grow)
    parse_player("dp:depth=4").choose(Turn(tree.root), tap=taping.tap)
    taping.finish()
    assert layouts[0].arcs() == layout_of("dp:depth=4").arcs()
