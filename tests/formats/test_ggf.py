import pytest

from othello.formats import Format, write_game
from othello.model import Color, Game
from othello.model.game import GameInfo
from othello.model.outcome import Termination
from tests.formats.helpers import START, only_game, records, refusal, transcripts
from tests.support import PASS8, after

BOARD = f"BO[8 {START.replace('X', '*')} *]"


def ggf(tags="", moves="B[f5]W[d6]", board=BOARD):
    return f"(;GM[Othello]{tags}{board}{moves};)"


def test_tags_times_and_evals():
    tags = "PC[GGS/os]DT[947375357]PB[ann]PW[bob]RB[1720]TI[05:00//02:00]XX[?]TY[8]RE[?]"
    (record,) = records(ggf(tags, "B[f5//1.2]\n W[D6/-0.50/1:03] B[c3/2]"))
    assert (record.black, record.white, record.year, record.result) == ("ann", "bob", 2000, "")
    game = record.game()
    assert [node.seconds for node in game.line()] == [1.2, 63, None]
    assert game.info.tags == {"BlackElo": "1720", "Clock": "05:00//02:00"}


def test_tags_may_follow_the_moves():
    assert records(ggf(moves="B[f5]PB[ann]"))[0].black == "ann"


def test_matches_counts_and_text_between_games():
    assert transcripts(f"news\n2 {ggf()}{ggf(moves='B[d3]')}\n1 {ggf()}") == ["f5d6", "d3", "f5d6"]


@pytest.mark.parametrize("written", ["B[pass//2]", "B[PA]", ""])
def test_a_pass_may_be_missing(written):
    moves = "".join(f"{'BW'[n % 2]}[{PASS8[2 * n : 2 * n + 2]}]" for n in range(8))
    assert only_game(ggf(moves=f"{moves}{written}W[e3]")).transcript() == PASS8 + "e3"


def test_white_may_start_and_komi_bids_are_not_moves():
    board = f"BO[8 {after('f5')}]"
    game = only_game(ggf("TY[8kr5]KB[d6/2]KW[f6]KM[-3.133]RE[-22.87:s]", "W[f4]", board))
    assert (game.transcript(), game.info.result, game.outcome) == ("f4", "19-45", None)


@pytest.mark.parametrize(
    ("result", "termination", "score"),
    [("+64.00:r", Termination.RESIGNATION, "64-0"), ("-10:t", Termination.TIME, "27-37")],
)
def test_games_lost_away_from_the_board(result, termination, score):
    outcome = only_game(ggf(f"RE[{result}]")).outcome
    assert (outcome.termination, outcome.score) == (termination, score)


def test_edax_marks_an_unfinished_game_with_an_impossible_score():
    assert records(ggf("RE[-127.000]"))[0].result == ""


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (ggf("TY[8a]"), "anti game"),
        (ggf("TY[s8r18a]"), "anti game"),
        (ggf("TY[88]"), "octagon"),
        (ggf("TY[8r20]", board=""), "random start"),
        ("(;GM[Amazons]TY[10];)", "game of Amazons"),
        (ggf(board=BOARD.replace("8", "10")), "BO says size 10"),
        (ggf(moves="B[f5]B[d6]"), "move 2 (d6) is illegal: it is White's turn"),
        (ggf()[:-3], "cut short"),
    ],
)
def test_what_cannot_be_played_is_named(text, complaint):
    assert complaint in str(refusal(text))


def test_a_cut_game_does_not_cost_the_next():
    assert transcripts(ggf()[:-8] + ggf()) == [None, "f5d6"]


def test_a_game_that_lost_its_opening_is_counted():
    assert transcripts(ggf() + ggf()[2:] + ggf()) == ["f5d6", None, "f5d6"]


def test_writing():
    game = Game.from_moves("f5")
    game.info = GameInfo("A [x];)", "Bob", tags={"TimeControl": "300+3"})
    game.node.seconds = 1.5
    game.concede(Color.WHITE)
    assert write_game(game, Format.GGF) == (
        "(;GM[Othello]PB[A \uff3bx\uff3d\uff1b)]PW[Bob]TI[5:00/0:03]TY[8]RE[+64.000:r]"
        "BO[8 -------- "
        "-------- -------- ---O*--- ---*O--- -------- -------- -------- *]B[f5//1.5];)\n"
    )
