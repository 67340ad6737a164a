import pytest

from othello.formats import Format, write_game
from othello.model import Color, Game, Position
from othello.model.outcome import Termination
from tests.formats.helpers import only_game, records, refusal, transcripts
from tests.support import PASS8, WIPE9


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[2]FF[4]SZ[8];B[fe];W[df])",
        "(;FF[4]GM[2]\nSZ[8]AB[e4][d5]AW[d4][e5]PL[B]RE[B+2]B[f5];W[d6];)",
        "( ; GM [2] ; B [F5] ; W [D6] )",
        "(;gm[2];b[fe];w[df])",
        "(;GaMe[2];Black[fe];White[df])",
        "(;B[fe]C[a \\] (b) ;W[aa\\]];W[df])",
    ],
)
def test_both_notations(text):
    game = only_game(text)
    assert (game.root.position, game.transcript()) == (Position.start(), "f5d6")


@pytest.mark.parametrize("written", [";B[]", ";B[tt]", ";B[PA]", ""])
def test_passes(written):
    moves = "".join(f";{'BW'[n % 2]}[{PASS8[2 * n : 2 * n + 2]}]" for n in range(8))
    assert only_game(f"(;GM[2]{moves}{written};W[e3])").transcript() == PASS8 + "e3"


def test_pa_is_a_square_on_the_largest_board():
    assert only_game("(;GM[2]SZ[16]AB[na]AW[oa];B[pa])").transcript() == "p1"


def test_setup_with_rectangles():
    game = only_game("(;GM[2]SZ[4]AB[aa:bb]AW[ca][cb]AE[ab]PL[W])")
    assert str(game.position) == "XXO--XO--------- O"


def test_the_first_branch_is_the_main_line():
    game = only_game("(;GM[2];B[fe](;C[early]W[df];B[cc])(;W[ff]C[line\\\n two]))")
    assert game.transcript() == "f5d6c3"
    assert [node.comment for node in game.line()[0].children] == ["early", "line two"]


@pytest.mark.parametrize(
    ("written", "result"),
    [("B+2", "33-31"), ("W+12", "26-38"), ("0", "1/2-1/2"), ("W+", "0-1"), ("Void", "")],
)
def test_results(written, result):
    game = only_game(f"(;GM[2]RE[{written}];B[fe])")
    assert game.info.result == result
    assert f"RE[{written}]" in write_game(game, Format.SGF)


def test_move_times_follow_from_the_time_left():
    game = only_game("(;GM[2]TM[600.0]OT[none];B[fe]BL[598.5];W[df]WL[590];B[cc]BL[598.25])")
    assert [node.seconds for node in game.line()] == [1.5, 10, 0.25]
    assert game.info.tags == {"TimeControl": "600"}


def test_a_resignation():
    outcome = only_game("(;GM[2]RE[W+Resign];B[fe])").outcome
    assert (outcome.termination, outcome.winner) == (Termination.RESIGNATION, Color.WHITE)


def test_a_wrong_winner_gives_way_to_the_board():
    text = write_game(Game.from_moves(WIPE9), Format.SGF).replace("B+64", "W+64")
    assert "RE[B+64]" in write_game(only_game(text), Format.SGF)


def test_a_declared_encoding():
    assert records("(;GM[2]CA[Shift_JIS]PB[高梨])".encode("shift_jis"))[0].black == "高梨"


def test_variations_nest_a_thousand_deep_and_no_further():
    assert only_game("(;GM[2]" + "(;" * 1000 + "B[fe]" + ")" * 1001).transcript() == "f5"
    assert "limit of 1,000 deep" in str(refusal("(;GM[2]" + "(;" * 1001 + ")" * 1002))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("(;GM[1]SZ[19];B[dd])", "a game of Go"),
        ("(;GM[2]SZ[8:10])", "not the size of a square board"),
        ("(;GM[2]SZ[9])", "use an even size"),
        ("(;GM[2];B[fe];AB[aa])", "in the middle of a game"),
        ("(;GM[2];B[fe](;W[df])(;W[aa]))", "move 2 (a1) is illegal"),
        ("(;GM[2];B[fe];W[d", "cut short"),
    ],
)
def test_what_cannot_be_played_is_named(text, complaint):
    assert complaint in str(refusal(text))


@pytest.mark.parametrize("cut", [1, 3, 6])
def test_a_cut_game_does_not_cost_the_next(cut):
    game = "(;GM[2]FF[4];B[fe];W[df])"
    assert transcripts(f"{game[:-cut]}\n{game}\n{game}") == [None, "f5d6", "f5d6"]


def test_writing():
    game = Game.from_moves("f5d6")
    game.info.black = "A [x] \\"
    game.undo()
    game.play(45, seconds=2).comment = "Fine"
    assert write_game(game, Format.SGF) == (
        "(;GM[2]FF[4]CA[UTF-8]SZ[8]PB[A \\[x\\] \\\\]\n;B[fe]\n(;W[df])\n(;W[ff]MT[2]C[Fine]))\n"
    )


@pytest.mark.parametrize(
    ("written", "mark"),
    [
        ("TE[1]", "!"),
        ("TE[2]", "!!"),
        ("BM[1]", "?"),
        ("BM[2]", "??"),
        ("IT[]", "!?"),
        ("DO[]", "?!"),
    ],
)
def test_marks_begin_the_comment(written, mark):
    game = only_game(f"(;GM[2];B[f5]{written};C[Why]{written}W[d6];B[c3])")
    assert [node.comment for node in game.line()] == [mark, f"{mark} Why", ""]
