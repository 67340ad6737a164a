"""What each algorithm is for: the switches, the boards, the stack and the typed tree."""

from othello.lab.recording.columns import StepKind
from othello.model import TreePosition


def finish(lab):
    lab.searched()
    lab.press("end")
    return lab.tree.totals


def test_the_switches_are_independent_and_each_says_what_it_saved(lab):
    lab.open("backtracking:depth=3", "f5d6")
    lab.click("DP")
    totals = finish(lab)
    assert (lab.session.main.spec.name, totals.nodes, totals.cutoffs) == ("memo", 149, 0)
    lab.press("shift+p", ">")
    assert finish(lab).nodes == 200
    lab.wait(lambda: lab.shows("Pruning cut 847 positions to 207, saving 76%"))
    assert lab.shows("cut 207 to 200") and lab.shows("200 boards made")
    lab.press("d")
    assert finish(lab).nodes == 207
    lab.press("shift+p")
    assert (finish(lab).nodes, lab.session.main.spec.name) == (847, "backtracking")


def test_minimax_and_backtracking_differ_in_their_boards(lab):
    lab.open("minimax:depth=3", "f5d6")
    lab.press("c", "b")
    lab.click("Backtracking")
    finish(lab)
    assert lab.shows("Left: 149 boards made, at most 4 held")
    assert lab.shows("Right: 1 board made, at most 1 held")


def test_the_stack_has_undo_records_or_parts(lab):
    lab.open("backtracking:depth=2", "f5d6")
    lab.control.seek(lab.tree.leaves[0])
    assert lab.shows("undo: lift c3, turn back d4") and lab.texts().count("the one board") == 1
    lab.open("dnc:depth=1", "f5d6")
    combine = next(at for at in range(lab.tree.steps) if lab.tree.kind(at) is StepKind.COMBINE)
    lab.control.seek(combine)
    assert lab.shows("5 independent parts") and lab.shows("T(root) = 1 + 1 + 1 + 1 + 1 + 1 = 6")


def test_greedy_has_pseudocode(lab):
    lab.open("greedy")
    assert lab.shows("GREEDY(position)")


def test_a_typed_tree_shows_its_leaves_before_they_are_visited_and_when_they_are_pruned(lab):
    lab.open("alphabeta")
    lab.click("Type a tree")
    lab.control.show_tree(TreePosition.parse("min [[[31,52],[63,94]],[[85,76],[10,21]]]"))
    for step in (0, lab.tree.last):
        lab.control.seek(step)
        lab.app.frame()
        assert {"31", "52", "63", "94", "85", "76", "10", "21"} <= set(lab.texts())
    assert lab.tree.totals.leaves == 6
    assert lab.shows("MIN’s best move is B, worth 63")
