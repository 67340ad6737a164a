from types import SimpleNamespace

import pytest

from othello.lab.commentary import Commentary, EngineTurn
from othello.model import Position
from othello.model.notation import parse_move
from othello.players.player import Turn
from tests.support import WIPE9


def begin(lab, moves="", **setup):
    lab.start(moves, **setup)
    lab.press("a")
    return lab.screen.controller


def searched(lab):
    commentary = lab.screen.panel.commentary
    lab.wait(lambda: commentary.watched and commentary.watched.tree.finished)
    return commentary.watched


def seen(lab):
    watched = searched(lab)
    lab.wait(lambda: lab.let_pass(0.1) or watched.playback.at_end)
    return watched


def test_the_tree_is_the_search_that_chooses_the_move_which_waits_for_it(lab):
    game = begin(lab, "f5d6c3d3c4f4f6", white="hard")
    lab.wait(lambda: game.move_in_hand)
    lab.let_pass(1)
    assert searched(lab).tree is game.thinking.tree and len(game.game.moves) == 7
    assert lab.shows("The search behind Hard’s move")
    lab.let_pass(2)
    assert len(game.game.moves) == 8 and searched(lab).tree is game.last_search.tree

    lab.press("d")
    assert seen(lab).tree.hits and lab.shows("Hard’s last search, run again with the table")
    nodes = searched(lab).tree.totals
    lab.click("Open in lab")
    lab.searched()
    assert lab.tree.totals == nodes and lab.session.game.transcript() == "f5d6c3d3c4f4f6"


@pytest.mark.parametrize(
    ("spec", "dp", "why"),
    [
        ("level9", False, "is compiled"),
        ("master:time=1", False, "is compiled"),
        ("easy", True, "does not look ahead"),
        ("level5", True, "looks only two moves ahead"),
        ("mcts", False, "has no minimax tree"),
        ("gtp:command=other", False, "has no minimax tree"),
        ("deepening", True, "keeps no table"),
    ],
)
def test_it_says_why_a_search_stands_in(spec, dp, why):
    commentary, turn = Commentary(None), Turn(Position.start())
    commentary.follow(turn, dp=dp, engine=EngineTurn("It", spec, SimpleNamespace(turn=turn)))
    assert commentary.label.startswith(f"It {why}") and not commentary.holds_move
    assert str(commentary.watched.spec) == f"{'dp' if dp else 'alphabeta'}:depth=4"


def test_values_have_their_units_and_a_lone_move_has_no_rings(lab):
    game = begin(lab, "f5d6", black="human", white="human")
    seen(lab)
    assert lab.shows("Black’s best move is c3: rated 0 points for Black, by its own estimate")
    assert "positions" in lab.texts() and lab.shows("never searched")
    game = begin(lab, WIPE9[:-2], black="human", white="human")
    seen(lab)
    assert lab.shows("Black can win by 64 discs")
    game.play(parse_move(WIPE9[-2:]))
    lab.app.frame()
    seen(lab)
    assert lab.screen.panel.commentary.no_choice == "The game is over"
    assert lab.shows("In all, the searches shown looked at") and "positions" not in lab.texts()
