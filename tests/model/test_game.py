import pytest

from othello.model import PASS, Color, Game, Position
from othello.model.errors import IllegalMoveError
from othello.model.notation import parse_move
from othello.model.outcome import Termination
from tests.support import PASS8, THIRTEEN_PASSES, WIPE9, discs, names, random_game


def test_a_forced_pass_is_not_the_end():
    game = Game.from_moves("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8")
    assert game.outcome is None
    assert discs(game.position) == (17, 3)
    assert game.position.legal_moves() == [PASS]
    game.play(PASS)
    assert names(game.position.legal_moves()) == ["c3", "g3", "b4"]


def test_a_wipe_out_scores_the_whole_board():
    game = Game.from_moves(WIPE9)
    assert discs(game.position) == (13, 0)
    assert (game.outcome.score, game.outcome.termination) == ("64-0", Termination.WIPE_OUT)


def test_thirteen_passes():
    game = Game.from_moves(THIRTEEN_PASSES)
    passers = [node.parent.position.turn for node in game.line() if node.move == PASS]
    assert passers == [Color.BLACK] * 13
    assert game.transcript() == THIRTEEN_PASSES
    assert (discs(game.position), game.outcome.score) == ((0, 59), "0-64")


@pytest.mark.parametrize(
    ("board", "termination", "score", "winner"),
    [
        ("XXXXXXXXXOOOOOOO", Termination.FULL_BOARD, "9-7", Color.BLACK),
        ("XXXXXXXXOOOOOOOO", Termination.FULL_BOARD, "8-8", None),
        ("X-------------OO", Termination.NO_MOVES, "1-15", Color.WHITE),
        ("X--------------O", Termination.NO_MOVES, "8-8", None),
    ],
)
@pytest.mark.parametrize("turn", "XO")
def test_official_scores(board, turn, termination, score, winner):
    outcome = Game(Position.from_text(f"{board} {turn}")).outcome
    assert (outcome.termination, outcome.score, outcome.winner) == (termination, score, winner)


@pytest.mark.parametrize("termination", [Termination.RESIGNATION, Termination.TIME])
def test_conceding_ends_the_game(termination):
    game = Game.from_moves("f5")
    game.concede(Color.BLACK, termination)
    assert (game.outcome.score, game.outcome.termination) == ("0-64", termination)
    with pytest.raises(IllegalMoveError, match="over"):
        game.play(parse_move("d6"))
    with pytest.raises(IllegalMoveError, match="over"):
        game.concede(Color.WHITE)


@pytest.mark.parametrize("ending", ["PAe3", "pse3", "-- e3", "e3"])
def test_a_pass_may_be_written_or_left_out(ending):
    game = Game.from_moves(PASS8 + ending)
    assert (discs(game.position), game.position.turn) == ((6, 7), Color.BLACK)
    assert game.moves.count(PASS) == 1


def test_a_needless_pass_is_refused_by_number():
    with pytest.raises(IllegalMoveError, match="move 2"):
        Game.from_moves("f5PA")


def test_undo_and_redo_cross_a_pass():
    game = Game.from_moves(PASS8 + "e3")
    assert game.undo()
    assert (discs(game.position), game.position.turn) == ((8, 4), Color.WHITE)
    assert game.undo()
    assert game.transcript() == PASS8[:-2]
    assert game.redo()
    assert (discs(game.position), game.position.turn) == ((8, 4), Color.WHITE)
    assert game.redo()
    assert game.transcript() == PASS8 + "e3"
    assert not game.redo()


@pytest.mark.parametrize("seed", range(20))
def test_undoing_everything_and_redoing_it(seed):
    game = random_game(seed, size=4)
    end, placed = game.node, len(game.transcript()) // 2
    assert sum(1 for _ in iter(game.undo, False)) == placed
    assert game.node is game.root
    assert sum(1 for _ in iter(game.redo, False)) == placed
    assert game.node is end


def test_a_variation_keeps_the_first_line():
    game = Game.from_moves("f5d6c3d3c4")
    first_line = game.line()
    game.go_to(first_line[0])
    game.play(parse_move("f6"))
    assert game.transcript() == "f5f6"
    assert names(child.move for child in first_line[0].children) == ["d6", "f6"]
    game.promote()
    assert names(child.move for child in first_line[0].children) == ["f6", "d6"]
    game.go_to(first_line[1])
    assert game.line() == first_line
