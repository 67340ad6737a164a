"""The causes that are read along the lines, where each holds and where it nearly does.

The positions and lines are from games between the levels.
"""

import re

import pytest
from othello.coach.causes.rules import causes

from othello.coach import Review, explain
from othello.coach.causes import access, corners, edges, endgame, mobility
from othello.coach.causes.comparison import Comparison
from othello.coach.causes.discs import safe_squares
from othello.coach.causes.faults import Fault
from othello.coach.causes.reasons import explain_without_answer, reasons, why_it_works
from othello.coach.review.demonstration import demonstration, final_boards, solution
from othello.coach.review.verdict import Verdict
from othello.engines.score import Kind
from othello.model import Color, Position
from othello.model.notation import parse_move, parse_moves
from othello.tools.bench.causes import rates
from tests.coach.support import line, names, solved_lines, squares, verdict
from tests.support import after, random_game


def case(board, played, best, *, solved=False):
    kind = Kind.EXACT if solved else Kind.ESTIMATE
    return verdict(Position.from_text(board), played, best, kind=kind)


# fmt: off
OPENING = "---------------------------OX------XO-------XO------------------ X"
CRAMPED = "--------------------O------OO------XO-------XXX----------------- X"
EDGE = case("OOOOOOXOXXXOOOXOXOOOOOXOXXXXOOXOXXXOXOXOXXOOXXXO-XXXXXXOOXXXXX-- O",
            "h8 g8 a7", "g8 pass a7 pass h8", solved=True)
KEY = case("--------------------------XXX-----OXX-------X------------------- O", "e3 c3", "c3 b3")

# A rule; where it holds, with its words and the squares that it tints; where it nearly does.
RULES = [
    (corners.misses_corner,
     case("---X--O---XXXO--XXXXOX---XOOXX--XXXXXX-------XX--------X-------- X",
          "g2 e6 e7", "f1 b2 a1"),
     "g2 lets the a1 corner slip. With f1, Black takes the a1 corner after White's b2.", "a1",
     case("---X--O---XXXO--XXXXOX---XOOXX--XXXXXX-------XX--------X-------- X",
          "g2 e6 e7", "f1 b2")),  # the line stops before the corner
    (corners.misses_sacrifice,
     case("--XXXX----XXXX--XXXXXXX-XXXOXXXOXXXXXXX-XXXXX-X-X-X----X-------- O",
          "f6 g7 g2 g1 e7 f7", "g1 h1 h6 h5 h8 g2"),
     "h1 corner, White's h6 and Black's h5, White can take the h8 corner.", "",
     case("-OOOOOO---XXOOX-XXXOOXOXXXOOXOOOXXXXOOOOXXXOOOXOXXOXXXOO-OOOOOOO O",
          "h2 h1 a2 a1 b2", "a2 a1 b2 h1 h2 pass a8", solved=True)),  # it wins too little edge
    (corners.gives_diagonal,
     case("---X-------X-------XX------OOX----OOXX----OX-O----X------X------ X", "b6 b7", "b5 e6"),
     "a8-h1 diagonal: after White's b7, every disc on it is white. So the white X-square is safe",
     "h1 g2 f3 e4 d5 c6 b7 a8",
     case("----O-X----XXXXO--X-XXO---OOXXXO---XXXX----OXXX----------------- O",
          "d3 h3", "f7 h3")),  # giving it up gains moves
    (corners.misses_diagonal,
     case("-----X------OX--X--O-OX--X-OOXO--OXXXO---O-X-O----XO------------ X", "e3 e6", "g2 d8"),
     "g2 controls the a8-h1 diagonal: every disc on it is black", "h1 g2 f3 e4 d5 c6 b7 a8",
     case("----------------------XO--XXX-O---XXXOXO--X-O-O---OOOX----X-X-X- X",
          "h7 g7", "g7 g2")),  # holding it wins neither a corner nor moves
    (edges.allows_wedge,
     case("------------OX--XXOOXX--XXOXOXX-XXXXXOX--XOOOOO----OOX------XXX- X",
          "c8 d8 g7 h8", "c2 b2 d1 h5"),
     "c8 lets White wedge in at d8.", "c8 d8 e8",
     case("OOOOOO---XOX-----XXXX----XXXXX---XXXXXX--XOXXX-----XXX-----XXX-- O",
          "a3 a2", "a2 c7")),  # the edge hardly differs
    (edges.misses_wedge,
     case("----X-OX---O-OOX-OOOOXOX-OOXXXOX-OXOOXOX-OOOXXX---XXXX-X--XOOO-- O",
          "g8 h8 g7", "h6 d1 h8"),
     "h6 is a wedge.", "",
     case("OOOOOO---OOX----OXXXX----XXXXX---XXXXXX--XOXXX-----XXX-----XXX-- X",
          "c7 e2", "a2 a4")),  # the edge hardly differs
    (edges.unbalances_edge,
     case("----X---X--X----XXXXX---XXXOX---XOOXX----OXXX-----O--------O---- X", "a6 d7", "a7 d7"),
     "Black has 5 discs in a row there, with a gap at a7.", "a2 a3 a4 a5 a6 a7",
     case("--OOOX----OXXX--OOOXXXX-OOXOOXX-OXOOXOXXOOXXXXXX--XXO----------- O",
          "g1 d8", "f7 b1")),  # it is paid for in moves
    (edges.loses_stable_discs,
     case("---XOX-----O-X----OXOX---XXXX----XXXO----OOO------O------------- O", "g1 h1", "a3 a4"),
     "after Black's move into the h1 corner, Black has 5 new ones. a3 gives Black fewer stable",
     "d1 e1 f1 g1 h1",
     case("X-------X-------XOOOO---OOOOO-O-OOXOXOO--OOXOOO---XXXO----XXXX-- X",
          "a7 a6", "a6 b7")),  # three fewer
    (edges.misses_anchored_move,
     case("-------------------X-------XX-----OOXX--XXXXXX---OOO-X--O--O---- O", "f4 b5", "a7 e8"),
     "a7 joins up with a white corner along the left edge", "",
     case("XXX-----XXOOO---XXOOO---XXOOOO--XXXOO---XXOOOOO-X--------------- X",
          "f5 f3", "d1 pass")),  # it would cost moves
    (endgame.loses_edge, EDGE,
     "h8 loses the bottom edge: in the end White has 2 discs there.",
     "a8 b8 c8 d8 e8 f8 g8 h8",
     case("-OOOOO----OXOO-X-OOOOOOXOOOOOOOXOOOXXXOXOOOOOXOXXOOOOOXXXOOOOO-X X",
          "a3 g8 g2 g1 h1 a2 a1 b2", "g8 pass g1 h1 g2 pass a3 b2 a2",
          solved=True)),  # another edge comes back
    (endgame.loses_middle,
     case("OOOOOOOOOOOXOXOOOOOOXOOOOXXOOXOOOXXOOX-OOXXOXO--OXXXXXXXOOOOOOOO O",
          "g6 g5 h6", "g5 g6 h6", solved=True),
     "g6 loses the middle of the board", "d5 e5 f5 e6 f6",
     case("XXXXXXOXXXXXXOOXXXXOOXOXXXXXXOOXXXXXOOXX-OXOXXXXOOOXXX-O-OXXXX-- O",
          "g7 h8 a6 g8 pass a8", "a6 h8 g7 a8 pass g8", solved=True)),  # only three discs
    (mobility.runs_short_of_moves, case(OPENING, "g6 d6", "f5 d6"),
     "after White's d6, Black has only 3 moves to choose from.", "c3 c4 c6",
     case("-----------O-----O-O-O----XOXXX--X-XXX-----OX------------------- O",
          "f7 c3", "g3 c6")),  # eleven against fourteen
    (mobility.loses_tempo,
     case("------------XO------O------OX------XX-------XXX----------------- X", "c3 e1", "d3 e1"),
     "c3 leaves Black short of safe moves: after White's e1, Black has no safe moves.", "",
     case(OPENING, "g6 d6", "f5 d6")),  # two are left
    (mobility.is_loud,
     case("------------------X--------XOO-----XO------OX------------------- X", "g4 c5", "f6 c4"),
     "g4 is a loud move: it flips 2 frontier discs", "e4 f4",
     case("OOOOOO---OOX----OXXXX----XXXXX---XXXXXX--XXXXX----XXXX-----XXX-- O",
          "c8 a2", "e2 pass")),  # the mover gains even more moves
    (mobility.builds_wall,
     case("---------------------------OX-----OXX----OXXX------------------- O", "f6 f5", "c7 c4"),
     "f6 builds a wall: every white disc from b6 to f6 faces an empty square",
     "b6 c6 d6 e6 f6",
     case(CRAMPED, "e2 f2", "f5 c6")),  # it costs no moves
    (access.gives_key_square, KEY, "That is a key square", "c3",
     case("--------X--X----XX-X----XOXXX-----OXO----XOOXXX---OX------XXX--- X",
          "e7 b5", "b5 e7")),  # each side gets one of the two
    (access.gives_access, case(OPENING, "d3 e7", "f5 d6"),
     "f5 takes access away: White can no longer play e7.", "e7",
     case(CRAMPED, "e2 f2", "f5 c6")),  # the other answer is as quiet
    (access.loses_access_to_square,
     case("-------------------XO------XO------XO--------------------------- X", "f5 c3", "f4 c3"),
     "f5 loses access to a good square: after White's c3, Black can no longer play f4", "f4",
     case(CRAMPED, "e2 f2", "f5 c6")),  # it costs no moves
    (access.loses_access_to_region,
     case("----------OXX-----OOXX----OOXX---OOOOOX--OOOOXO---OOXX-----O---- X",
          "h5 e8 b3 h6", "b3 b4 a4 g3"),
     "Black has no move in the empty region at the bottom right", "h6 g7 h7 f8 g8 h8",
     case("------------OX-----XXX-----XOX-----XOX-----XOXX----XO-O--------O O",
          "h6 e8", "g4 g5")),  # no discs are lost there
    (endgame.has_to_pass,
     case("--------------------------XXX------XX-------XO------O------OX--- X",
          "g6 f8 pass", "c8 c3 f5"),
     "after White's f8, Black has no move and must pass", "",
     case("O-OO--XX-OOOOXXOXXOOXXXOXXOOOXXOXXXXOOXOXXXXOXOO-XXXXXXO-XXXXXXX X",
          "a2 a7 a8 b1 pass e1 f1", "f1 e1 a2 b1 pass a7 a8", solved=True)),  # either way
    (endgame.misses_forcing_a_pass,
     case("--------------------------XXX------XX-------XXX-----O------OX--- O",
          "g5 c8", "f8 pass"),
     "f8 gains a turn: Black has no move and must pass", "",
     case("O-XXXXOOOXXXXXOOOXOOOOOOOXXOOOOOOXOOOOXOOXXXXXXOOX-XOXXO--XXXXXO O",
          "a8 b8 c7 pass b1", "c7 b8 a8 pass b1", solved=True)),  # either way
    (endgame.plays_fewer_moves,
     case("OOOOOOOOOOOOXOOXOOOXXXOXOOOOOOOOOXOOXXOOOOOOXOOOOOOOO-X-OOOO--OX X",
          "f7 h7 f8 e8", "h7 f7 f8 pass e8", solved=True),
     "With h7, White has to pass, so Black plays 3 of the last 4 moves.", "",
     case("O-XXXXOOOXXXXXOOOXOOOOOOOXXOOOOOOXOOOOXOOXXXXXXOOX-XOXXO--XXXXXO O",
          "a8 b8 c7 pass b1", "c7 b8 a8 pass b1", solved=True)),  # a pass either way
    (endgame.loses_parity,
     case("OOOOOOOOOOXOOOOOOXOXXXOOXXXOXXOO-XOXOOOOXXXOOOOOO-XOOXOOOOOOOOOO O",
          "a5 b7", "b7 pass a5", solved=True),
     "a5 loses parity: it leaves the lone empty square b7 to Black.", "b7",
     case("-XXOOOOO-XXOOOOO-XOXXXOO-XXOXXOO-XXXOOOO-XXOOOOO--XOOXOOOOOOOOOO O",
          "a1 a2 a7 b7 a3 a4 a5 a6", "a7 b7 a2 a3 a1 pass a4 a6 a5",
          solved=True)),  # eight squares are too many to count
]
# A fault that is there to be seen, but that the rest of the lines make up for.
REPAID = {
    Fault.GIVES_CORNER:
        case("----------O-XX---OOXXXX-OOOXXXX-OXXOXXX-OXOOOX--O-OOOO---OOOOOO- X",
             "a3 a2 b7 h5 g7 h8 h4 d2 d1 h3", "c1 h5 h4 g6 h6 g2 a2 b7 g1 d1"),
    Fault.MISSES_CORNER:
        case("--XXXX--OXXXXXX-OOXXOXOOOOOXXOX-OOOXXXXXOO-OXXO-O-OX------------ O",
             "e7 e8 f8 g8 f7 d8 c8 b8 c6 b7 b1", "f7 h4 h1 e7 e8 b8 c8 c6 b7 g1 h2 h7"),
    Fault.KEY_SQUARE:
        case("-----X-----XXX----OXOO---OOOO----XOOO----XOO--------O----------- X",
             "a5 b3 g4 a6 f4 a4 f6 f5 a3 f7 e6 g5", "b3 c2 d1 a7 c7 a4 a3 a2 d7 e6 g3 c1"),
    Fault.GIVES_ACCESS:
        case("----------O------XOOO---XXOOOO--XXOXXXX-XOOXXXX-OOOXXX----OXX--- X",
             "a8 b8 g3 g4 c1 h5 d2 h6 f2 d1 e1 f3", "g4 a3 f2 f3 d2 h3 h4 h5 h6 h7 g3 f1"),
    Fault.UNBALANCED_EDGE:
        case("-XXXXX----XXXXO--OXXXXO-OOOXOXX-OOXOXXOOOX-XXXO---XXXX------OX-- O",
             "h4 d8 c8 c6 g8 h6 b8 b7 h7 h1 g1 h2", "g8 h6 h4 c6 h7 h1 g7 a2 a3 h8 g1"),
    Fault.MOBILITY:
        case("OXXXXXXX-OXXOOOX-OXOOOOXOOXOOXXXOXOOXOOXOOXXXOOXO-XXXO-X----XO-X O",
             "d8 b8 c8 g8 g7 b7 pass a3 a2", "b8 g8 g7 d8 c8 a8 b7 a3 a2", solved=True),
    Fault.PARITY:
        case("---XXXXO--O-OOO-O-OOOOOOOOOOOXXOOOOOXOXOOOOXXOXOOOXOOXOOXXOOOOOO X",
             "d2 c1 a2 pass b1 b2 b3 a1 h2", "a2 c1 b3 pass b1 d2 h2 a1 b2", solved=True),
}
# fmt: on
each_rule = pytest.mark.parametrize(
    ("rule", "holds", "words", "tinted", "nearly"), RULES, ids=[row[0].__name__ for row in RULES]
)


@each_rule
def test_where_it_holds(rule, holds, words, tinted, nearly):
    reason = rule(Comparison(holds))
    assert words in reason.text
    assert names(reason.squares) == tinted
    assert reason in reasons(holds)


@each_rule
def test_where_it_nearly_holds_or_the_moves_are_swapped(rule, holds, words, tinted, nearly):
    assert rule(Comparison(nearly)) is None
    assert rule(Comparison(Verdict(holds.position, holds.best, holds.played))) is None


@pytest.mark.parametrize("fault", REPAID, ids=lambda fault: fault.name)
def test_a_fault_that_is_made_up_for_is_no_cause(fault):
    repaid, costly = Comparison(REPAID[fault]), Comparison(REPAID[fault])
    costly.ground_lost, costly.lost_on = 9, lambda squares: 9
    assert fault not in {each.kind for each in causes(repaid)}
    assert fault in {each.kind for each in causes(costly)}


def test_parity_is_not_cited_while_half_of_the_game_is_to_come(monkeypatch):
    board = "-----------------XO--O---OOOOO--XXOXXXOXX-OOOOXXX-O-XX-X--OXXXXX X"
    early = Comparison(case(board, "d7 g7 b6 a3 h4 a4 b7 g4", "g7 a4 d7 a3 a2 g4 b8 b7"))
    assert endgame.loses_parity(early) is None
    monkeypatch.setattr(endgame, "COUNTABLE_SHARE", 0.5)
    assert endgame.loses_parity(early)


def test_a_disc_that_can_never_be_flipped_is_not_called_exposed():
    board = "X-X---OX-XXO-OOX-OOOOXOX---OXOXX---OOXXX---OOOX--------X-------- X"
    reason = mobility.exposes_discs(Comparison(case(board, "a3 e2", "f1 h6")))
    assert reason.squares & squares("b3") and not reason.squares & squares("a1 h5")


def test_safe_moves_are_not_compared_across_a_lost_corner():
    board = "--XXXX----XOXX-X-XXXXXX---XOXXOO-XXXXXOO--XXOOXO--OOOO-O--OOOO-O X"
    assert mobility.loses_tempo(Comparison(case(board, "g8 g7", "h3 h1"))) is None
    assert "It gives up the h1 corner" in explain(case(board, "g8 g7", "h3 h1")).remedy


def test_no_move_is_called_safe_while_a_corner_is_about_to_be_lost():
    board = "--OOO----XOOOO---OXXXXXXOOOXXXXXOOOXXOXXO-OXXX-XOXXXXX---XXXXX-- X"
    both = Comparison(case(board, "b6 g6 g7 a8 g1 g2 b1 a1", "f1 g1 a3 a8 b6 g7 b1 a1"))
    assert mobility.loses_tempo(both) is None


def test_an_ending_has_no_key_square():
    both = Comparison(KEY)
    both.is_midgame = False
    assert access.gives_key_square(both) is None


def test_in_a_solved_ending_a_corner_counts_only_with_an_edge():
    board = "-OOOOO----OXXXX--OOOXXXXOOOOOOXXOOXOOXXXOXOXOOXXXXXOXXOXOOOOOOOO O"
    both = Comparison(
        case(board, "g1 h1 h2 a2 a3 a1 pass b2", "h1 g1 h2 a1 pass a2 a3 b2", solved=True)
    )
    assert corners.misses_corner(both) is None
    both.edges_lost = 8
    assert corners.misses_corner(both).kind is Fault.MISSES_CORNER


def test_parity_is_no_cause_if_the_move_gains_on_the_edges():
    board = "--OO--XX--OOOXXXOOOOOOOXOOXXOXXXOOOXXXOXXOXOXXOX--OOOOXX--OOOOOX X"
    lines = "b8 a7 e1 f1 b2 b1 a1 a2 a8 b7", "a2 b7 f1 e1 b2 b1 a1 pass a7 a8 b8"
    both = Comparison(case(board, *lines, solved=True))
    assert endgame.loses_parity(both) is None
    both.edges_lost = 0
    assert endgame.loses_parity(both).kind is Fault.PARITY


def test_every_cause_has_a_theme_and_so_a_lesson():
    assert [fault for fault in Fault if fault.theme is None] == [Fault.UNNAMED]


def test_the_weightiest_cause_is_given_wherever_its_rule_is_listed():
    lost_corner = verdict(after("e6d6c7f3d3c6f5f6g7b8d7e8"), "b7 a8", "b6")
    assert [each.kind for each in reasons(lost_corner)][:2] == [Fault.GIVES_CORNER, Fault.X_SQUARE]
    assert explain(EDGE).kind is Fault.PARITY  # the last rule of all


def test_the_sentence_blames_the_side_whose_moves_really_differ():
    opens = verdict(after("e6d6c3f4d7"), "c4", "c7")
    kinds = {each.kind for each in reasons(opens)}
    assert Fault.FREEDOM in kinds
    assert Fault.MOBILITY not in kinds


def test_a_corner_that_is_taken_on_the_way_is_named_however_long_the_line():
    board = "--XXXX----XXXX--XXXXXXX-XXXOXXXOXXXXXXX-XXXXX-X-X-X----X-------- O"
    both = Comparison(case(board, "f6 g7", "g1 h1 h6 h5 h8 g2"), Color.WHITE)
    assert both.when(both.played, 2) == "after Black's g7"
    assert both.when(both.best, 6) == (
        "by your third turn from now, "
        "once Black has taken the h1 corner and you have taken the h8 corner"
    )


@pytest.mark.parametrize(
    ("plies", "turn"), [(5, "White's third"), (6, "your third"), (7, "White's fourth")]
)
def test_a_long_line_is_counted_in_the_turns_of_one_side(plies, turn):
    both = Comparison(REPAID[Fault.GIVES_ACCESS], Color.BLACK)
    assert both.when(both.best, plies) == f"by {turn} turn from now"


def test_the_player_is_addressed_rightly_about_the_opponents_error():
    assert access.gives_key_square(Comparison(KEY, Color.BLACK)).remedy.endswith("you want too.")
    for _, holds, *_ in RULES:
        said = " ".join(each.text for each in reasons(holds, holds.color.other))
        assert not re.search(r"\byou('s| is| has| wants| needs| takes| gets| plays)\b", said)


def test_a_better_move_next_to_an_empty_corner_is_called_an_exception():
    risky = after("e6d6c7f3d3c6f5f6g7b8d7e8")
    assert explain(verdict(risky, "b6", "g2")).remedy.endswith("this is an exception.")
    assert "exception" not in explain(verdict(risky, "b7", "g2")).remedy


def test_a_square_joined_to_ones_own_corner_is_safe_even_next_to_an_empty_one():
    joined = Position.from_discs(8, squares("d1 e1 f1 g1 h1"), squares("c1"))
    assert names(safe_squares(joined)) == "b1"
    assert not safe_squares(Position.from_discs(8, squares("d1 e1 f1"), squares("c1")))


def test_an_ending_that_turns_on_flips_is_told_by_the_middle_and_not_by_one_reply():
    board = "OOOOOOOOOOOXXXOOOOOOOXXOOOOOOXXOOOOOOXXOOOOOXXXOO-OXOOO-OOOOO-OO X"
    assert explain(case(board, "h7 f8 b7", "f8 h7 b7", solved=True)).kind is Fault.LOSES_MIDDLE


def test_a_warning_keeps_a_key_square_secret():
    assert Fault.KEY_SQUARE in {each.kind for each in reasons(KEY)}
    hidden = explain_without_answer(KEY)
    assert hidden is None or "c3" not in hidden.fault


def test_a_wrong_answer_is_faulted_on_the_theme_of_the_puzzle_if_it_can_be():
    assert explain_without_answer(EDGE).kind is Fault.PASS
    assert explain_without_answer(EDGE, theme=Fault.STABILITY.theme).kind is Fault.STABILITY
    assert explain_without_answer(EDGE, theme=Fault.WALL.theme).kind is Fault.PASS


def test_a_right_move_is_told_why_it_works():
    position = Position.from_text(OPENING)
    lines = [line("f5 d6", 0), line("g6 d6", -10)]
    reason = why_it_works(position, lines, you=Color.BLACK)
    assert reason.remedy.startswith("f5 leaves White fewer moves: White has only 2 moves.")
    shown = solution(position, lines, parse_move("f5"), Color.BLACK)
    assert (shown.text, shown.squares) == (reason.remedy, shown.board.legal_squares())


def test_an_explanation_is_played_out_from_before_the_error():
    error = case(OPENING, "g6 d6", "f5 d6")
    played, better = demonstration(error)
    assert played.start == better.start == error.position
    assert (played.moves, better.moves) == (*(tuple(parse_moves(m)) for m in ("g6d6", "f5")),)
    assert f"{played.text} {better.text}" == explain(error).text
    assert (played.squares.bit_count(), better.squares.bit_count()) == (6, 2)


def test_the_final_boards_say_which_edge_changed_hands_but_only_when_solved():
    ends = final_boards(EDGE, Color.WHITE)
    assert ends.text.endswith(
        "the bottom edge changes hands: you have 2 discs there after h8, and 8 after g8."
    )
    assert ends.played.is_over and ends.best.is_over
    assert final_boards(KEY) is None


@pytest.mark.parametrize("size", [4, 6, 8, 10])
def test_no_hint_drawn_from_a_cause_names_a_square(size):
    ideas = set()
    for seed in range(25):
        position = random_game(seed, size, size * size - 10).position
        lines = solved_lines(position) if position.empties <= 6 else []
        for played in lines[1:]:
            ideas |= {each.idea for each in reasons(Verdict(position, played, lines[0]))}
    assert len(ideas) > 3
    assert not any(word[:1].isalpha() and word[1:2].isdigit() for word in " ".join(ideas).split())


def test_the_benchmark_counts_each_cause_as_played_and_with_the_moves_swapped():
    review = Review(KEY.position, [KEY.move])
    review.verdicts[0] = KEY
    figures = {each.name: each for each in rates("one", [review], target=85)}
    assert (figures["one: key_square"].value, figures["one: key_square, swapped"].value) == (100, 0)
    review.verdicts[0] = verdict(KEY.position, "c3 b3", "e3 c3")
    assert not {each.name: each for each in rates("one", [review], 85)}["one: key_square"].met
