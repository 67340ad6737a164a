"""What the coach says of an error: an example of each act, its limits, and the tests behind it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from othello.coach import Review, explain
from othello.coach.causes.comparison import Comparison
from othello.coach.causes.discs import safe_squares
from othello.coach.causes.faults import Fault
from othello.coach.causes.reasons import as_suspected, explain_without_answer, reasons
from othello.coach.causes.trials import examined
from othello.coach.causes.trials import tested as with_trials
from othello.coach.causes.wording import wordings
from othello.coach.engine import Effort
from othello.coach.review.demonstration import demonstration, final_boards
from othello.coach.review.verdict import Verdict
from othello.engines.score import Kind
from othello.model import Color, Position, move_name
from othello.model.notation import parse_move
from othello.tools.bench.causes import rates
from tests.coach.support import names, solved_lines, squares, verdict
from tests.support import after, random_game

RISKY = after("e6d6c7f3d3c6f5f6g7b8d7e8")  # b7 opens a8, and g2 opens h1
SQUARE = re.compile(r"\b[a-p]\d+\b")


def solved(board, played, best, values):
    return verdict(Position.from_text(board), played, best, values, Kind.EXACT)


def examples():
    text = (Path(__file__).parents[1] / "fixtures" / "acts.tsv").read_text()
    for row in text.splitlines()[2:]:
        act, board, played, best, *values, said = row.split("\t")
        kind = Kind.ESTIMATE if "~" in values[0] else Kind.EXACT
        values = [float(value.rstrip("~")) for value in values]
        error = verdict(Position.from_text(board), played, best, values, kind)
        yield act, (replace(error, causes=frozenset({act.partition("+")[0]})), said)


EXAMPLES = dict(examples())


def found(position, played, best, kind=Kind.ESTIMATE):
    return {reason.kind: reason for reason in reasons(verdict(position, played, best, kind=kind))}


def check_limits(error, you=None):
    """Returns how many reasons there were."""
    size, said = error.position.size, list(reasons(as_suspected(error), you))
    for reason in said:
        assert len(set(SQUARE.findall(reason.text))) <= 3
        assert not SQUARE.search(reason.idea)
        assert SQUARE.findall(reason.remedy).count(move_name(error.best_move, size)) == 1
        for text, marked in (reason.fault, reason.squares), (reason.remedy, reason.better_squares):
            assert text.count(".") == 1 and len(text.split()) <= 26
            assert all(marked >> parse_move(name, size) & 1 for name in SQUARE.findall(text))
            assert not re.search(
                r"\byou('s| is| has| wants| needs| takes| gets| plays| does)\b", text
            )
            assert not text.startswith("you")
    return len(said)


@pytest.mark.parametrize("act", EXAMPLES)
def test_each_act_is_named_in_two_sentences_and_three_marked_squares(act):
    error, said = EXAMPLES[act]
    assert explain(error).text == said
    assert all(check_limits(error, you) for you in (None, *Color))


@pytest.mark.parametrize("size", [4, 6, 8, 10])
def test_so_is_any_error_in_any_ending(size):
    checked = 0
    for seed in range(25):
        position = random_game(seed, size, size * size - 10).position
        lines = solved_lines(position) if position.empties <= 6 else []
        checked += sum(check_limits(Verdict(position, played, lines[0])) for played in lines[1:])
    assert checked > 10


def test_nothing_restates_the_score_or_counts_turns_ahead():
    said = " ".join(f"{each.fault} {each.remedy}" for each in wordings().values())
    for empty in ("the middle of the board", "whichever side", "exception", "turn from now"):
        assert empty not in said
    assert {each.kind for each in wordings().values()} == {
        fault.name.lower() for fault in Fault if fault.theme
    }


def test_a_corner_that_gives_away_an_edge_is_told_by_the_edge():
    error = solved(
        "-OOOXXOO-OOXXOOOXXOXOXOOXXXOOOXOX-XXOXOOXXXXOOOO---X-O----OXX--- X",
        "a1 a2 b5 f8 e7 c7 g7 g8 h8 h7 b8 b7 a8 a7",
        "b8 c7 e7 a2 b5 b7 f8 a7 a1 g8 a8 pass h8 pass h7 g7",
        (-4, 10),
    )
    assert explain(error).fault == (
        "Taking this corner lets White wedge in beside it at a2, and win the left edge."
    )


def test_a_best_move_that_makes_the_opponent_pass_at_once_is_told_by_the_pass():
    error = solved(
        "-OOOO-----OXO---OOOOOOOOOOXOOOOXOOOXOOXX-OOXXOO---OOOOOO-OOOOOXO X",
        "a8 h6 b7 a7 a6 pass f2 f1 h2 h1 a2 b2 a1 g2 g1",
        "h6 pass f1 g1 a8 f2 b7 a7 a6 pass a2 b2 a1 pass g2 h2 h1",
        (26, 36),
    )
    assert explain(error).remedy == "h6 makes White pass, so that Black can play f1 as well."


def test_two_lone_squares_are_told_by_the_pass_that_wins_both():
    board = "XOOOO-OXXOOOOOXXXOXXOXOXXOXOXOXXXOXXOOOXXOXOOO-OXOOXXXOOXOOOOOOO X"
    reason = explain(solved(board, "f1 g6", "g6 pass f1", (2, 16)), Color.BLACK)
    assert reason.remedy == "g6 makes White pass, so that you can play f1 as well."


@pytest.mark.parametrize(
    ("board", "played", "best", "values", "said"),
    [
        (
            "OOOOOO-XOXOOOOOOOXXXXXX-OXXXXXXXOXXXXOXOOXXXOXXOOXXXXXXO---XXXXX O",
            "b8 h3 c8 g1 pass a8",
            "h3 g1 a8 b8 c8",
            (-4, 8),
            "leaves the a8 corner open to Black",
        ),
        (
            "---XOOOOX-XXXOO-XXOXOXOXXOXXOOXX-XOXOXOXOOOXXOXXO-XXXX-X-XXXXXX- X",
            "g7 h8 h2 a8 b7 a5 b2 a1 b1 c1",
            "b2 c1 b1 a1 a5 b7 a8 g7 h8 pass h2",
            (-12, 24),
            "lets White play h8 and win the a8 corner",
        ),
    ],
)
def test_a_reason_waits_behind_weightier_suspects(board, played, best, values, said):
    error = solved(board, played, best, values)
    assert any(said in reason.fault for reason in reasons(error)) and check_limits(error)


def test_a_reply_that_takes_an_edge_is_told_by_the_edge_and_the_disc_that_opens_it():
    error = solved(
        "OOO------OOOO----OOOO-X-OOOOOXXOOOOXOXXOOOOOXXOOXOOX-XOOO-O----O X",
        "a3 a2 f3 g8 d1 e1 f2 h3 h2 g1 g2 h1 f8 e8 f1 e7 d8 pass b8",
        "f3 f2 g8 d8 h3 g2 a2 a3 h1 h2 e7 b8 g1 e1 f1 d1 pass f8 e8",
        (-38, -22),
    )
    first, *others = (reason.fault for reason in reasons(error))
    assert first.startswith("This move lets White capture 5 discs on the left edge with a2")
    assert not any("Flipping a4" in fault for fault in others)


def test_one_more_new_move_that_is_never_played_is_no_reason():
    board = "-----------X-----XXXO----OOXO-----OXX--------X--------X--------X O"
    error = verdict(Position.from_text(board), "e1 f4 a3 b5 c6 a4 a5 a6", "e2 f4 c2 e1 f3 g4 f2 f1")
    assert not any("new safe move" in reason.text for reason in reasons(error))


def test_an_edge_that_falls_eight_plies_on_is_no_reason():
    error = solved(
        "X-OXOO--XOOXOO--XXXXXXXX-OOXXOXX--OOOXO--XOOOOO-X-OXXO----XXXX-- X",
        "b8 a6 b1 a8 b7 h5 h6 g8 g7 h7 h8 b5 g1 h2 a4 g2 h1 pass a5",
        "a4 h5 b5 a5 b1 h2 a6 b7 h7 h6 h1 pass g8 g7 b8 g2 h8 a8 g1",
        (18, 42),
    )
    assert Fault.LOSES_EDGE not in {reason.kind for reason in reasons(error)}


def test_a_quiet_reply_does_not_explain_why_the_best_move_gives_a_corner_away():
    position = Position.from_text(
        "X--------X---O----XOOO-----OOOOX--OXXOO-XXXXXOOOXXXXOX--XXXXXXX- X"
    )
    assert not found(position, "g3 c2 c4 b3 a2 e2 h3 a3", "g7 h8 b5 b4 a3 a5 a4 b3")


def test_the_disc_that_denies_a_square_is_one_that_the_opponent_relied_on():
    board = "------------O------O-X----OOXXX--OOXOOX---XXXX-----OX----------- X"
    case = Comparison(verdict(Position.from_text(board), "c7", "c3"))
    assert case.denying_disc(parse_move("e3")) == parse_move("e5")


def test_a_diagonal_that_is_lost_either_way_is_no_reason():
    board = "--------X-O--O--XXOOO-X-XXXOOX-X-XOXXOXXOOOXXXOX--XOXO---XXXXXX- O"
    assert Fault.DIAGONAL not in found(Position.from_text(board), "f3 b2 h3 g7", "a5 a7 f3 g4")


def test_of_two_best_replies_the_one_that_shows_a_cause_is_played_out():
    board = "--OOOO----OXOO--XXXXXOXXOXOXXOOXOXXXXOOOOXXOOXOO-XOOOOOO--OOOOOX O"
    best = "a7 b2 a1 a2 g2 h2 b1 b8 h1 g1 pass a8"
    error = solved(board, "g2 a7 a8 b8 a2 h1 b2 h2 g1 b1 a1", best, (-6, 8))
    assert not with_trials(error, Effort(8, 12)).causes
    shown = examined(error, Effort(8, 12))
    assert (shown.played.score, shown.best) == (error.played.score, error.best)
    assert shown.played.moves[1] == parse_move("h1", 8)
    assert explain(shown).kind is Fault.X_SQUARE


def test_wipe_outs():
    reason = explain(verdict(after("d3c3b3d2e1d6d7e3"), "f2", "f4"))
    assert reason.remedy == "f4 flips every white disc, which ends the game."
    earlier = after("d3c3b3d2e1d6")
    assert Fault.MISSES_WIPE_OUT in found(earlier, "c2", "d7 e3 f4", Kind.EXACT)
    assert Fault.MISSES_WIPE_OUT not in found(earlier, "c2", "d7 e3 f4", Kind.ESTIMATE)
    assert Fault.ALLOWS_WIPE_OUT in found(earlier.play("d7"), "e3 f4", "c5")
    assert Fault.ALLOWS_WIPE_OUT not in found(earlier.play("d7"), "e3 f3", "c5")


def test_a_corner_is_not_blamed_if_it_is_traded_or_falls_either_way():
    position = Position.from_discs(8, squares("b1 c8 f8"), squares("c1 b8 g8 f7"))
    assert Fault.GIVES_CORNER in found(position, "f6 a1", "d1")
    assert Fault.GIVES_CORNER not in found(position, "a8 a1", "d1")
    assert Fault.GIVES_CORNER not in found(RISKY.play("b7").play("c5"), "b6 a8", "g2")


def test_a_square_by_a_corner_is_no_reason_if_the_corner_is_taken_or_the_best_is_one_too():
    assert Fault.X_SQUARE in found(RISKY, "b7", "b6")
    assert Fault.X_SQUARE not in found(RISKY, "b7", "g2")
    taken = Position.from_discs(8, RISKY.own | 1 << parse_move("a8"), RISKY.opponent)
    assert Fault.X_SQUARE not in found(taken, "b7", "b6")


def test_a_square_joined_to_ones_own_corner_is_safe_even_next_to_an_empty_one():
    joined = Position.from_discs(8, squares("d1 e1 f1 g1 h1"), squares("c1"))
    assert names(safe_squares(joined)) == "b1"
    assert not safe_squares(Position.from_discs(8, squares("d1 e1 f1"), squares("c1")))


def test_of_two_causes_the_one_that_explains_more_of_the_loss_is_given():
    board = "OOOOO---OOXXXX-XOOOOXX-XOOOOOOOXOXOOOOOXOOOOOOX-O-OXOOXXXXXXXXXX O"
    error = solved(board, "f1 h6 g3 b7 pass g2 g1", "h6 b7 h1 g3 g1 f1 g2", (-2, 10))
    assert explain(error).kind is Fault.WEDGE


def test_a_suspect_is_dropped_if_the_loss_stays_without_it():
    board = "---XO-----XOO-OXOOOXOOXXXOOXOXXXXOXOXXOXXOOXOXXX-OXXXXXX--XXXXOX X"
    played = "c1 a7 b2 b1 a1 a2 g1 f2 a8 b8 f1 h1"
    best = "a2 b2 a1 c1 h1 b1 f1 b8 a8 g1 f2 pass a7"
    suspected = solved(board, played, best, (18, 46))
    assert explain(suspected).kind is Fault.DIAGONAL
    assert explain(with_trials(suspected, Effort.usual(8))).kind is Fault.LOSES_EDGE


@pytest.mark.parametrize(
    ("board", "played", "best", "words"),
    [
        (  # the safe X-square is played on the very next turn
            "OOOOOX----XOOX---XXXOOXX---XXOO----XXXOO---XXXX----------------- X",
            "h4 h2 g2 b4 c4 g1 b5 a3",
            "g2 b2 a2 b4 c4 a3 h4 h6",
            "extra move",
        ),
        (  # the free move beside the corner comes in the best line too
            "O-OOOO--O--XXO--OXXXOOO-OXOOOOOOOXXOOXOOOXOXXOO-OXXXXOO-OXXXXO-- X",
            "h8 g8 g1 b2 g2 h1 c2 b1 h6 h7 h3 h2",
            "h2 h3 h6 h7 h8 g8 g2 b2 c2 b1 pass g1 h1",
            "free move",
        ),
        (  # the edge disc that is captured is won back
            "-XXX-O----XXXO--XXOOOXO-XOXXXOXOXXXOXXXOXXXOXXXOX-XXXX----XXX--- O",
            "f8 g8 h3 g7 h8 h7 g2 h1 h2 g1 e1 b2 a1 a2 b8 b7 a8",
            "g8 b2 h3 g1 h1 g2 h2 g7 e1 pass h7 pass h8 pass f8 pass a1 a2 b8 b7 a8",
            "capture",
        ),
    ],
)
def test_what_happens_in_both_lines_or_is_undone_is_no_reason(board, played, best, words):
    error = verdict(Position.from_text(board), played, best)
    assert not any(words in reason.text for reason in reasons(error))


@pytest.mark.parametrize("act", ["edge_attack_ignored", "edge_disc_taken", "gives_diagonal"])
def test_edges_and_diagonals_come_before_quiet_moves(act):
    error, said = EXAMPLES[act]
    assert explain(as_suspected(error)).text == said


def test_five_safe_moves_against_eight_are_a_reason_only_if_the_gap_lasts():
    board = "--OOO-X---XOXO-----OOOO---XOX------XX-----XOXOOO----XO------XO-- O"
    assert not found(
        Position.from_text(board), "b6 d7 c5 c3 c7 d8 c8 b4", "d8 g4 c3 c5 b6 d7 f1 b1"
    )
    board = "------------X-----OXO-----XXO------XO--------------------------- O"
    kinds = found(Position.from_text(board), "e1 f4 b5 c2 c5 f3 d2 c1", "b4 b3 d2 f3 c5 a4 f2 d6")
    assert Fault.FREEDOM in kinds


def test_with_no_cause_left_the_coach_says_so_and_plays_both_lines_out():
    error = replace(verdict(RISKY, "b7 a8", "b6 c5"), causes=frozenset())
    reason = explain(error)
    assert (reason.kind, reason.headline) == (Fault.UNNAMED, "No simple reason")
    assert [line.numbered for line in demonstration(error)] == [
        error.played.moves,
        error.best.moves,
    ]


def test_a_best_move_needs_no_reason():
    assert explain(verdict(after("f5"), "d6", "d6")) is None


def test_a_warning_keeps_the_better_square_secret():
    assert explain_without_answer(EXAMPLES["key_square"][0]) is None
    assert explain_without_answer(EXAMPLES["loud_opens"][0]).kind is Fault.LOUD_MOVE


def test_each_line_is_played_out_from_before_the_error_with_its_own_forecast():
    error = verdict(RISKY, "b7 a8", "b6", (-20, 4))
    played, better = demonstration(error, Color.BLACK)
    assert played.start == better.start == RISKY
    assert f"{played.text} {better.text}" == explain(error, Color.BLACK).text
    assert played.outlook == "The forecast is that you lose by about 20 discs."
    assert better.outlook == "The forecast is that you win by about 4 discs."


def test_the_final_boards_mark_what_changes_hands_but_only_when_solved():
    board = "OOOOOOXOXXXOOOXOXOOOOOXOXXXXOOXOXXXOXOXOXXOOXXXO-XXXXXXOOXXXXX-- O"
    ends = final_boards(solved(board, "h8 g8 a7", "g8 pass a7 pass h8", (-10, 0)))
    assert ends.squares & squares("b8 c8 d8 e8 f8 g8") == squares("b8 c8 d8 e8 f8 g8")
    assert (ends.played.count(Color.WHITE), ends.best.count(Color.WHITE)) == (46, 53)
    assert ends.results == ("h8 wins 46-18", "g8 wins 53-11")
    assert ends.played.is_over and ends.best.is_over
    assert final_boards(verdict(RISKY, "b7 a8", "b6")) is None


def test_a_final_score_gives_the_empty_squares_to_the_winner():
    board = "--XXXXXXX--XXXXXXOXXXXXXXOXXOXXXXOXXXOXXXXXXXXOXXXXXXXXXXXXXXXXX X"
    ends = final_boards(solved(board, "c2 b1 b2 pass a1", "b2 c2 b1", (52, 64)))
    assert ends.best.empties == 1
    assert ends.results == ("c2 wins 58-6", "b2 wins 64-0")


def test_the_benchmark_counts_the_errors_that_have_a_cause():
    review, error = Review(RISKY, [parse_move("b7")]), verdict(RISKY, "b7 a8", "b6")
    for causes, share in (error.causes, 100), (frozenset(), 0):
        review.verdicts[0] = replace(error, causes=causes)
        figure = {each.name: each for each in rates("one", [review], 70)}["one: any cause"]
        assert (figure.value, figure.met) == (share, bool(share))


def test_the_opponents_error_says_whose_move_was_better():
    error = verdict(RISKY, "b7 a8", "b6", (-20, 4))
    titles = [line.title for line in demonstration(error, Color.WHITE)]
    assert titles == ["Black played: b7", "Better for Black: b6"]
