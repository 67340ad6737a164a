import threading
from itertools import islice

import pytest
from hypothesis import given, settings

from othello.engines import ENGINES, Limits, master, run
from othello.engines.events import Iteration, Progress
from othello.engines.limits import ALL_MOVES
from othello.engines.master.geometry import symmetries
from othello.engines.score import Kind, Unit
from othello.model import PASS, Position
from tests.engines.master.properties import endgames, scattered
from tests.support import PASS8, WIPE9, after, positions, random_game

MIDGAME = after("f5d6c3d3c4f4f6f3e6e7d7g6")


def search(position, **limits):
    return run(ENGINES["master"], position, Limits(**limits))


def solve(position, **limits):
    return search(position, depth=position.empties, **limits)


def endgame(seed, empties, size=8):
    return random_game(seed, size, size * size - 4 - empties).position


def values(result):
    return {line.moves[0]: line.score.value for line in result.lines}


def test_4x4_is_played_perfectly_at_any_depth():
    score = search(Position.start(4), depth=1).score
    assert (score.value, score.unit, score.kind) == (-10, Unit.DISCS, Kind.EXACT)


def test_a_forced_pass_is_the_move():
    result = search(after(PASS8), depth=5)
    assert result.move == PASS
    assert result.score == -search(after(PASS8).play(PASS), depth=5).score


def test_a_finished_game_has_its_official_score_and_no_move():
    *_, last = master.search(after(WIPE9), Limits())
    assert last.lines[0].moves == ()
    assert last.lines[0].score.value == -64


@settings(max_examples=60)
@given(endgames(14) | scattered(13))
def test_a_solve_is_the_best_of_its_children_and_its_line_reaches_that_score(position):
    if position.is_over:
        return
    children = {move: -solve(position.play(move)).score.value for move in position.legal_moves()}
    assert values(solve(position, lines=ALL_MOVES)) == children
    result = solve(position)
    assert result.score.value == children[result.move] == max(children.values())
    end = position
    for move in result.pv:
        end = end.play(move)
    assert end.is_over
    assert end.margin * end.turn * position.turn == result.score.value


@settings(max_examples=40)
@given(positions(sizes=(6, 8)))
def test_shallow_values_are_plain_minimax(position):
    if not position.legal_squares() or position.empties <= 6:
        return
    children = {m: -search(position.play(m), depth=4).score.value for m in position.legal_moves()}
    assert values(search(position, depth=5, lines=ALL_MOVES)) == children
    best_two = search(position, depth=5, lines=2).lines
    assert [line.score.value for line in best_two] == sorted(children.values(), reverse=True)[:2]


@settings(max_examples=30)
@given(positions(sizes=(8,)))
def test_the_evaluation_is_the_same_turned_or_mirrored(position):
    def turned(discs, image):
        return sum(1 << image[square] for square in range(64) if discs >> square & 1)

    copies = (
        position._replace(
            own=turned(position.own, image), opponent=turned(position.opponent, image)
        )
        for image in symmetries(8)
    )
    assert len({search(copy, depth=1).score for copy in copies}) == 1


@pytest.mark.parametrize("size", [6, 8])
def test_the_evaluation_foresees_the_result(size):
    samples = [endgame(seed, 12, size) for seed in range(40)]
    pairs = [(search(one, depth=1).score.value, solve(one).score.value) for one in samples]
    error = sum(abs(guess - truth) for guess, truth in pairs)
    assert error < 0.4 * sum(abs(truth) for _, truth in pairs)


@pytest.mark.parametrize(("size", "seed"), [(8, 1), (8, 2), (8, 3), (6, 1), (6, 2)])
def test_threads_and_the_table_do_not_change_a_solve(size, seed):
    position = endgame(seed, 18, size)
    expected = values(solve(position, lines=ALL_MOVES))
    for limits in ({"threads": 2}, {"threads": 5}, {"table_mb": 1}):
        result = solve(position, **limits)
        assert result.score.value == expected[result.move] == max(expected.values())


def test_a_warm_table_gives_the_same_answer_for_less_work():
    position = endgame(1, 16)
    master.clear_table()
    cold, warm = search(position, seconds=600), search(position, seconds=600)
    assert warm.score == cold.score
    assert warm.score.is_exact
    assert solve(position.play(warm.move)).score == -cold.score
    assert warm.nodes < cold.nodes / 2
    master.clear_table()
    assert search(position, seconds=600).nodes == cold.nodes


def test_a_search_to_a_depth_repeats_node_for_node():
    first = search(MIDGAME, depth=11, seed=1)
    search(MIDGAME, depth=12)
    again = search(MIDGAME, depth=11, seed=1)
    assert (again.lines, again.nodes) == (first.lines, first.nodes)


def test_each_depth_is_reported_with_a_legal_line():
    events = list(master.search(MIDGAME, Limits(depth=10, threads=2)))
    iterations = [event for event in events if isinstance(event, Iteration)]
    assert [iteration.depth for iteration in iterations] == list(range(1, 11))
    counts = [event.nodes for event in events if isinstance(event, Progress)]
    assert counts == sorted(counts)
    assert counts[0] > 0
    position = MIDGAME
    for move in iterations[-1].lines[0].moves:
        position = position.play(move)
    assert position.empties == MIDGAME.empties - 10


def test_only_a_proof_is_called_exact():
    position = endgame(4, 19)
    *guesses, proof = (e for e in master.search(position, Limits(depth=19)) if type(e) is Iteration)
    assert guesses[-1].depth == 19
    assert {guess.lines[0].score.kind for guess in guesses} == {Kind.ESTIMATE}
    assert proof.lines[0].score.kind is Kind.EXACT


def test_exact_empties_says_from_where_to_solve():
    position = endgame(1, 12)
    assert search(position, depth=2, exact_empties=position.empties).score.is_exact
    assert search(position, depth=2, exact_empties=position.empties - 1).depth == 2


def test_the_seed_decides_ties():
    assert len({search(Position.start(), depth=3, seed=seed).move for seed in range(30)}) == 4


@pytest.mark.parametrize("seconds", [0, 0.001, 0.05])
def test_time_ends_a_hopeless_solve_with_a_move_in_hand(seconds):
    events = master.search(MIDGAME, Limits(depth=60, seconds=seconds, threads=2))
    *_, last = (event for event in events if isinstance(event, Iteration))
    assert last.lines[0].moves[0] in MIDGAME.legal_moves()
    assert not last.lines[0].score.is_exact


@pytest.mark.parametrize("threads", [1, 3])
def test_closing_stops_every_thread_and_spoils_nothing(threads):
    position = endgame(2, 18)
    expected = solve(position).score
    for board, events in ((MIDGAME, 50), (position, 20)):
        master.clear_table()
        running = master.search(board, Limits(threads=threads))
        list(islice(running, events))
        running.close()
        assert not [one for one in threading.enumerate() if one.name.startswith("master")]
    assert search(position, seconds=600).score == expected


def test_a_table_too_large_for_memory_is_an_error_and_not_a_crash():
    with pytest.raises(master.MasterError, match="no room"):
        search(MIDGAME, depth=1, table_mb=2**40)
