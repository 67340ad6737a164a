from dataclasses import replace

import pytest

from othello.coach.causes.reasons import as_suspected, worse_moves
from othello.coach.hints import blunder_warning, hint
from othello.coach.words import standing
from othello.engines.score import Kind, Score, Unit
from othello.model import PASS, Color, Position, move_name
from othello.model.notation import parse_move
from tests.coach.support import line, names, solved_lines
from tests.support import PASS8, WIPE9, after, random_game

RISKY = after("e6d6c7f3d3c6f5f6g7b8d7e8")


def believed(position, lines):
    return [as_suspected(each) for each in worse_moves(position, lines) if each.move != PASS]


def advice(position, lines):
    has_choice = len(position.legal_moves()) > 1
    return hint(position, lines, believed(position, lines) if has_choice else ())


def test_a_hint_goes_from_the_idea_to_the_region_to_the_square():
    idea, region, square = advice(after("d3c3b3e3f3b2c5g3"), [line("a1", 12.2)])
    assert idea == ("Go for a disc that can never be flipped back.", 0, None)
    assert region.text == "Look at the top left of the board."
    assert names(region.squares) == "a1 b1 c1 d1 a2 b2 c2 d2 a3 b3 c3 d3 a4 b4 c4 d4"
    assert square == ("Play a1. The forecast is that you win by about 12 discs.", 1, 0)


@pytest.mark.parametrize(
    ("moves", "best", "words"),
    [
        ("d3c3b3d2e1d6d7e3", "f4", "win at once"),
        ("e6d6c7f3d3c6f5f6g7b8d7e8", "b7", "lets your opponent have a corner"),
    ],
)
def test_the_idea_is_true_of_the_best_move(moves, best, words):
    assert words in advice(after(moves), [line(best)])[0].text


def test_a_quiet_move_is_the_idea_if_the_lines_bear_it_out():
    board = "-O-X------XX-O---XXXOX---XXXX-----XXOX----XX-X-----X-X---------- O"
    lines = [line("f4 g4 h5 h3 g3 f1 e2 e1", 19), line("g6 e2 e6 f4 g4 e7 b5 a6")]
    assert "Play a quiet move" in advice(Position.from_text(board), lines)[0].text


def test_the_idea_comes_with_the_squares_that_it_is_about():
    idea = advice(RISKY, [line("b6", 1), line("b7 a8", -20)])[0]
    assert idea.text.endswith("next to an empty corner. Highlighted: the risky squares.")
    assert names(idea.squares) == "b1 g1 a2 b2 g2 h2 a7 b7 h7 g8"


def test_with_no_choice_there_is_one_step():
    assert [step.move for step in advice(after(PASS8), [line("pass")])] == [PASS]
    assert [step.text for step in advice(after(WIPE9), [line("")])] == ["The game is over."]


@pytest.mark.parametrize("size", [4, 6, 10])
def test_only_the_last_step_names_the_square(size):
    for seed in range(20):
        position = random_game(seed, size, size * size - 8).position
        if len(position.legal_moves()) > 1 and position.empties < 8:
            idea, region, square = advice(position, solved_lines(position))
            assert move_name(square.move, size) not in idea.text + region.text
            assert region.squares & square.squares
            legal = position.legal_squares()
            assert square.squares not in (legal & idea.squares, legal & ~idea.squares)
            assert ("Highlighted" in idea.text) is bool(idea.squares)
            assert region.squares.bit_count() == size * size // 4


def test_only_a_blunder_is_warned_of_and_the_better_move_stays_hidden():
    lines = [line("b6", 1), line("c8", -6), line("d8", -12), line("b7 a8", -20)]
    warnings = {
        name: blunder_warning(RISKY, lines, believed(RISKY, lines), parse_move(name))
        for name in ("b6", "c8", "d8", "b7", "g2")
    }
    assert warnings["b6"] is warnings["c8"] is warnings["g2"] is None
    assert "lets White jump over it into the a8 corner" in warnings["b7"]
    assert warnings["d8"].startswith("Careful! ")
    assert "b6" not in warnings["b7"] + warnings["d8"]


def test_neither_a_hint_nor_a_warning_gives_a_reason_that_no_search_has_borne_out():
    lines = [line("b6", 1), line("b7 a8", -20)]
    rejected = [replace(each, causes=frozenset()) for each in believed(RISKY, lines)]
    for tested in (), rejected:
        assert "corner" not in hint(RISKY, lines, tested)[0].text
        assert blunder_warning(RISKY, lines, tested, parse_move("b7")) == (
            "Careful! b7 costs about 21 discs."
        )


@pytest.mark.parametrize(
    ("value", "unit", "kind", "you", "words"),
    [
        (-6, Unit.DISCS, Kind.EXACT, None, "White wins by 6 with best play"),
        (6, Unit.DISCS, Kind.EXACT, Color.WHITE, "you lose by 6 with best play"),
        (0, Unit.DISCS, Kind.EXACT, None, "best play ends in a draw"),
        (-2, Unit.DISCS, Kind.UPPER, None, "White wins by at least 2 with best play"),
        (0.7, Unit.DISCS, Kind.ESTIMATE, None, "the forecast is a close game"),
        (25, Unit.POINTS, Kind.ESTIMATE, None, "the coach puts Black about 25 points ahead"),
    ],
)
def test_words_never_pass_an_estimate_off_as_a_proof(value, unit, kind, you, words):
    assert standing(Score(value, unit, kind), Color.BLACK, you) == words


def test_a_hint_does_not_invent_a_difference_between_equal_moves():
    lines = [line(name, 0.3 - index / 10) for index, name in enumerate(["d3", "c4", "f5", "e6"])]
    assert "equally good" in advice(after(""), lines)[0].text
    assert "equally good" not in advice(after(""), [*lines[:3], line("e6", -2)])[0].text
