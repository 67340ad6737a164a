import io

import pytest
from rich.console import Console

from othello.lab.recording.tree import Tree
from othello.model import OthelloError
from othello.model.notation import parse_moves
from othello.ui.terminal.tree import print_tree
from tests.lab.trees import SCANS, SEARCHES, tree_of
from tests.support import after


def printed(tree, line="", **options):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    console = Console(file=stream, width=80, height=24, **options)
    print_tree(console, tree, "Engine", parse_moves(line))
    stream.seek(0)
    return stream.read()


@pytest.mark.parametrize("name", SEARCHES + SCANS)
def test_it_fits_an_ascii_terminal(name):
    lines = printed(tree_of(f"{name}:depth=3" if name in SEARCHES else name, "f5d6c3")).splitlines()
    assert 4 <= len(lines) < 24 and max(map(len, lines)) <= 80
    assert any("* best" in line for line in lines)


def test_a_branch_opens_with_its_sentences_in_colour():
    tree = tree_of("dp:depth=3")
    assert "DP HIT!" in printed(tree, "c4c3")
    text = printed(tree, "d3e3", force_terminal=True, color_system="256", no_color=False)
    assert "\x1b[38;5;166mf5 f6 pruned: White already has 4 elsewhere" in text


def test_a_branch_that_was_not_searched_says_why():
    with pytest.raises(OthelloError, match="never reached d3 e3 f5: it was pruned"):
        printed(tree_of("dp:depth=3"), "d3e3f5")


def test_a_player_without_a_tree():
    tree = Tree(after(""))
    tree.finished = True
    assert "without reporting a search" in printed(tree)


def test_the_legend_of_colours_needs_colours():
    tree = tree_of("greedy")
    assert "pruned" not in printed(tree)
    assert "pruned" in printed(tree, force_terminal=True, color_system="256", no_color=False)
