import random

import pytest

from othello.app.analysis import Analysis, Certainty
from othello.app.services import Services
from othello.coach import Review
from othello.coach.engine import search as coachs_search
from othello.coach.hints import hint
from othello.engines import ENGINES, Limits, master, run
from othello.engines.limits import ALL_MOVES
from othello.engines.master import book
from othello.engines.master.geometry import canonical
from othello.model import Position
from othello.players.parser import PlayerDefaults, parse_player
from othello.players.player import Turn
from tests.support import after


def play(position, **limits):
    return run(ENGINES["master"], position, Limits(depth=2, book=True, **limits))


def values(position):
    known = master.book_values(position)
    return {line.moves[0]: line.score.value for line in known.lines} if known else {}


def every_position(size):
    boards = (line.split()[0] for line in book.BOOKS[size].read_text().splitlines())
    return [Position.from_text(f"{board} X") for board in boards]


def solve(position):
    return run(ENGINES["master"], position, Limits(depth=position.empties)).score


def test_the_book_answers_mirrored_openings_alike_and_without_searching():
    replies = [(after(first), play(after(first))) for first in ("f5", "e6", "d3", "c4")]
    assert {(result.nodes, result.reason) for _, result in replies} == {
        (0, "from the opening book")
    }
    reached = (position.play(result.move) for position, result in replies)
    assert len({canonical(one.own, one.opponent)[0] for one in reached}) == 1


def test_seeds_vary_the_book_line_and_every_line_ends():
    lines = set()
    for seed in range(20):
        position = Position.start()
        while (result := play(position, seed=seed)).nodes == 0:
            position = position.play(result.move)
        assert position.empties <= 56
        lines.add(canonical(position.own, position.opponent)[0])
    assert len(lines) > 3


def test_the_book_values_every_move_at_once_but_only_when_asked():
    position = after("f5d6c3")
    result = coachs_search(position, Limits(seconds=1, lines=ALL_MOVES, book=True))
    assert (result.nodes, result.reason) == (0, master.FROM_BOOK)
    assert {line.moves[0] for line in result.lines} == set(position.legal_moves())
    assert not result.score.is_exact
    assert len(result.pv) > 5
    assert coachs_search(position, Limits(depth=2, lines=ALL_MOVES)).nodes > 0
    assert play(Position.start(4)).nodes > 0


def test_the_book_is_large_and_its_values_are_backed_up():
    positions = every_position(8)
    assert len(positions) >= 5000
    followed = 0
    for position in positions[::25]:
        known = values(position)
        assert set(known) == set(position.legal_moves())
        assert hint(position, master.book_values(position).lines, ())
        for move, value in known.items():
            if replies := values(position.play(move)):
                followed += 1
                assert value == -max(replies.values())
    assert followed > 100


def test_6x6_is_a_proved_win_by_four_for_white():
    result = play(Position.start(6), lines=ALL_MOVES)
    assert [(line.score.value, line.score.is_exact) for line in result.lines] == [(-4, True)] * 4
    assert book.BOOKS[6].stat().st_size < 2_000_000


def test_the_proofs_answer_every_6x6_opponent_until_solving_is_quick():
    start = Position.start(6)
    ours, met = [start, *map(start.play, start.legal_moves())], set()
    while ours:
        position = ours.pop()
        key = book.key_of(position)
        if position.empties < book.PROVED_EMPTIES or position.is_over or key in met:
            continue
        met.add(key)
        best = book.choose(position, lines=1, seed=len(met)).lines[0]
        assert best.score.is_exact
        theirs = position.play(best.moves[0])
        replies = [theirs.play(move) for move in theirs.legal_moves()]
        proved = [values(reply) for reply in replies]
        if proved and all(proved):
            assert min(max(known.values()) for known in proved) == best.score.value
        ours += replies
    assert len(met) > 500


def test_the_last_proofs_agree_with_the_solver():
    last = [one for one in every_position(6) if one.empties == book.PROVED_EMPTIES]
    for position in random.Random(1).sample(last, 3):
        best = master.book_values(position).lines[0]
        assert -solve(position.play(best.moves[0])) == best.score


def test_a_proved_move_stays_first_when_the_others_must_be_searched():
    position = next(
        one for one in every_position(6) if len(values(one)) + 3 < len(one.legal_moves())
    )
    lines = play(position, lines=ALL_MOVES).lines
    assert lines[0] == master.book_values(position).lines[0]
    assert sorted(line.moves[0] for line in lines) == sorted(position.legal_moves())
    assert max(line.score.value for line in lines) == lines[0].score.value
    assert not all(line.score.is_exact for line in lines)


def test_level_10_plays_6x6_by_the_proofs_and_the_review_knows_them_from_move_one():
    player, start, moves = parse_player("level10", PlayerDefaults(book=True)), Position.start(6), ()
    assert player.limits_for(6).exact_empties == book.PROVED_EMPTIES - 1
    assert player.limits_for(8).exact_empties == 20
    for _ in range(3):
        moves += (Turn(start, moves).position.legal_moves()[0],)
        reply = player.choose(Turn(start, moves, seed=1))
        assert (reply.nodes, reply.score.is_exact) == (0, True)
        assert reply.score.value >= 4
        moves += (reply.move,)
    review = Review(start, moves)
    list(review.fill())
    assert review.solved_from == 0
    assert review.score(0).value == -4


@pytest.mark.parametrize("entry", ["12 a1=+0.0", "12", "", "12 z9=+0", "12 d3"])
def test_a_damaged_book_is_named(tmp_path, monkeypatch, entry):
    (tmp_path / "book.txt").write_text(f"{book.key_of(Position.start())} {entry}")
    monkeypatch.setitem(book.BOOKS, 8, tmp_path / "book.txt")
    with pytest.raises(master.MasterError, match=r"book\.txt is damaged"):
        play(Position.start())


@pytest.mark.parametrize(("size", "certainty"), [(8, Certainty.BOOK), (6, Certainty.PROOF)])
def test_the_analysis_shows_the_book_without_a_worker(size, certainty):
    analysis, position = Analysis(services := Services(), deep=True), Position.start(size)
    analysis.toggle()
    assert analysis.follow(position)
    assert analysis.finished and services.analyst.pid is None
    assert Certainty.of(analysis.result, position) is certainty
    assert set(analysis.move_scores) == set(position.legal_moves())
