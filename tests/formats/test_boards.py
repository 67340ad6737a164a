import pytest
from hypothesis import given

from othello.formats import Format
from othello.formats.boards import fen_of, parse_board
from othello.formats.game_record import MoveScore
from othello.model import Color, Position
from othello.model.errors import NotationError
from tests.formats.helpers import START, only_game, records, refusal
from tests.support import after, positions

F5 = after("f5")
SQUARES = str(F5)[:64]
ROWS = [SQUARES[at : at + 8] for at in range(0, 64, 8)]


def spelt(black, white, empty):
    return SQUARES.translate(str.maketrans("XO-", black + white + empty))


@pytest.mark.parametrize(
    "text",
    [
        f"{SQUARES} O",
        f"{SQUARES}O",
        f"{SQUARES} O;",
        f"{SQUARES.lower()}\N{NO-BREAK SPACE}o",
        spelt("*", "O", "-") + " O",
        spelt("B", "W", ".") + " W",
        spelt("0", "1", "-") + " 1",
        spelt("@", "0", "_") + " white",
        spelt("●", "○", "·") + " ○",
        SQUARES.replace("--", "\N{EM DASH}") + " O",
        " ".join(ROWS) + " O",
        f"BO[8 {spelt('*', 'O', '-')} O]",
        f"[8 {SQUARES}O]",
        " ".join(SQUARES) + " O",
        "\n".join(ROWS) + "\nO",
        "\n".join(ROWS) + " O",
        "8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1",
    ],
)
def test_every_spelling_is_the_same_board(text):
    assert parse_board(text) == F5
    assert only_game(text).position == F5


def test_a_drawn_board_with_coordinates():
    rows = [f"{number} {' '.join(row)} {number}" for number, row in enumerate(ROWS, 1)]
    assert only_game("\n".join(["  a b c d e f g h", *rows, "White to move"])).position == F5


@pytest.mark.parametrize("text", ["X" * 64 + " X", "O" * 16 + " O", "-" * 64 + " X"])
def test_a_board_of_one_colour_is_no_ornament(text):
    assert str(only_game(text).position) == str(only_game(text + ";").position) == text


def test_a_missing_side_is_black_and_is_mentioned():
    (record,) = records(SQUARES)
    assert record.game().position == F5.with_turn(Color.BLACK)
    assert record.note == "no side to move is given, so Black moves"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SQUARES[:63] + " X", "but this has 63"),
        (SQUARES + "-- X;", "but this has 66"),
        (SQUARES[:40] + "?" + SQUARES[41:] + " X", "'\\?' is not a square"),
        ("0" + SQUARES[1:] + " X", "0 is ambiguous"),
        (SQUARES + " -", "the side to move is X or O"),
        ("8/8/8/3pP3/3Pp4/8/8/8 b", "do not make a square board"),
    ],
)
def test_a_wrong_board_is_refused_and_not_skipped(text, complaint):
    with pytest.raises(NotationError, match=complaint):
        parse_board(text)
    assert complaint.replace("\\", "") in str(refusal(text))


def test_obf_scores_comments_and_fillers():
    text = f"% tests\n{START} X; F5:+0; d3:-2; --:-127; % so\n\n{START} X; +18;\n{START} X;\n"
    scored, bare, plain = records(text)
    assert scored.scores == (MoveScore(37, 0), MoveScore(19, -2))
    assert (bare.scores, plain.scores) == ((MoveScore(None, 18),), ())
    assert (scored.format, scored.game().position) == (Format.OBF, Position.start())


def test_a_damaged_score_is_named():
    assert "'F5:+x' is not a move and its score" in str(refusal(f"{START} X; F5:+x;"))


@given(positions(sizes=(4, 8, 12)))
def test_boards_are_written_as_they_are_read(position):
    assert parse_board(str(position)) == position
    assert parse_board(fen_of(position)) == position
