import re
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given

from othello.engines import ENGINES, Limits, master, run
from othello.engines.limits import ALL_MOVES
from othello.engines.score import Unit
from othello.jobs.opening import open_workers
from othello.model import PASS, Game, Position
from othello.model.geometry import SIZES
from othello.players.level_evaluation import Evaluation
from othello.players.levels import EXPERTS, LEARNERS, STRENGTHS
from othello.players.parser import parse_player
from othello.players.player import PlayerError, Turn
from othello.tools.match.match import Match
from othello.tools.match.openings import default_openings
from tests.support import PASS8, WIPE9, after, positions, random_game

needs_numba = pytest.mark.skipif(bool(master.unavailable_reason()), reason="master needs Numba")


def test_strengths_are_in_order_of_rating_and_hold_every_level():
    assert all(weaker.elo < stronger.elo for weaker, stronger in pairwise(STRENGTHS))
    assert [each.spec for each in STRENGTHS if each.is_level] == [f"level{n}" for n in range(1, 11)]
    assert {each.name for each in STRENGTHS if not each.is_level} == {"Easy", "Medium", "Hard"}


def test_each_step_between_the_fixed_ratings_is_one_that_the_ladder_measured():
    manual = (Path(__file__).parents[2] / "docs" / "players.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `(\w+)` \| (\d+) \|", manual, re.MULTILINE)
    assert listed == [(strength.spec, str(strength.elo)) for strength in STRENGTHS]
    rows = re.findall(r"^\| `(\w+)` \| `(level\d+)` .*?\((\S+) to (\S+)\)", manual, re.MULTILINE)
    ratings = {strength.spec: strength.elo for strength in STRENGTHS}
    assert ["level1", *(row[0] for row in rows)] == list(ratings)
    for spec, below, low, high in rows:
        assert int(low) <= ratings[spec] - ratings[below] <= int(high), spec


@pytest.mark.parametrize("level", LEARNERS)
def test_low_levels_play_every_board_without_master(level):
    player = parse_player(level)
    for size in SIZES:
        position = random_game(size, size, plies=size).position
        assert not player.needs_master(size)
        assert player.choose(Turn(position, seed=1)).move in position.legal_moves()


@pytest.mark.parametrize("spec", [strength.spec for strength in STRENGTHS])
def test_every_strength_passes_when_it_must_and_rests_when_the_game_is_over(spec):
    player = parse_player(spec)
    if reason := player.notice(8):
        pytest.skip(reason)
    assert player.choose(Turn(after(PASS8))).move == PASS
    assert player.choose(Turn(after(WIPE9))).move is None


@pytest.mark.parametrize("level", ["level1", "level5", pytest.param("level7", marks=needs_numba)])
def test_noise_repeats_with_the_seed_and_varies_without(level):
    player, boards = parse_player(level), [random_game(n, plies=20).position for n in range(12)]
    first, again, other = (
        [player.choose(Turn(board, seed=seed)).move for board in boards] for seed in (1, 1, 2)
    )
    assert first == again != other


@given(positions(sizes=(4, 8, 10)))
def test_a_judgement_adds_up_and_errs_only_so_far(position):
    sure = Evaluation(discs=1, corners=30, x_squares=-9, c_squares=-3, moves=2)
    unsure = Evaluation(discs=1, corners=30, x_squares=-9, c_squares=-3, moves=2, noise=5, seed=7)
    assert unsure(position) == sum(term.value for term in unsure.explain(position))
    assert abs(unsure(position) - sure(position)) <= 5
    assert sure(position) == -sure(position.with_turn(position.turn.other))


def test_the_squares_by_a_corner_count_only_while_it_is_empty():
    wary = Evaluation(x_squares=-10, c_squares=-1)
    assert wary(Position.from_text("-X--" "XX--" "--O-" "---O X")) == -12  # fmt: skip


@needs_numba
def test_noise_never_costs_more_than_the_level_allows():
    level, losses = EXPERTS["level7"], []
    for seed in range(25):
        position = random_game(seed, plies=24).position
        limits = Limits(depth=level.depth, lines=ALL_MOVES)
        lines = run(ENGINES["master"], position, limits).lines
        values = {line.moves[0]: line.score.value for line in lines}
        move = parse_player("level7").choose(Turn(position, seed=seed)).move
        losses.append(max(values.values()) - values[move])
    assert 0 < max(losses) <= level.noise


def test_a_level_beats_the_one_two_below():
    match = Match("level4", "level2", 20, default_openings(8, 10, seed=0))
    assert sum(report.points for report in match.play(open_workers(1))) >= 15


@pytest.mark.parametrize("spec", ["master:depth=2", "level7"])
def test_without_numba_larger_boards_get_deepening_and_a_notice(spec, monkeypatch):
    monkeypatch.setattr(master, "unavailable_reason", lambda: "it needs numba")
    player, position = parse_player(spec), Position.start(10)
    assert not player.needs_master(10)
    assert "deepening in place of the master engine: it needs numba" in player.notice(10)
    assert player.engine_for(10) is ENGINES["deepening"]
    assert player.choose(Turn(position)).move in position.legal_moves()


@needs_numba
@pytest.mark.parametrize("spec", ["master:depth=2", "level7"])
def test_larger_boards_are_played_by_master_without_a_notice(spec):
    player = parse_player(spec)
    assert player.notice(10) == ""
    assert player.choose(Turn(Position.start(10))).score.unit is Unit.DISCS


@needs_numba
def test_a_greedy_opponent_does_not_wipe_a_top_level_out_on_a_large_board():
    level, greedy = parse_player("level7"), parse_player("easy")
    for seed in range(6):
        position = Position.start(10)
        while not position.is_over:
            is_level = position.turn > 0
            assert not is_level or position.own.bit_count() > position.opponent.bit_count() // 20
            turn = Turn(position, seed=seed)
            position = position.play((level if is_level else greedy).choose(turn).move)
        assert position.margin * position.turn > 0


@needs_numba
def test_level_10_uses_its_proofs_on_6x6_wherever_it_plays():
    position = Game.from_moves("b3d2e3b4c5a3c2", Position.start(6)).position
    result = parse_player("level10").choose(Turn(position))
    assert result.score.is_exact
    assert position.move_name(result.move) != "d5"  # which gives up 4 discs


@pytest.mark.parametrize("level", EXPERTS)
def test_no_level_may_think_for_three_seconds(level):
    assert all(parse_player(level).limits_for(size).seconds < 3 for size in SIZES)


def test_without_numba_the_top_levels_say_why(monkeypatch):
    def refuse(size):
        raise master.MasterError("it needs numba")

    monkeypatch.setattr(master, "unavailable_reason", lambda: "it needs numba")
    monkeypatch.setattr(master, "prepare", refuse)
    player = parse_player("level8")
    assert player.notice(8).startswith("Level 8 cannot play: it needs numba. Levels 1 to 6 work")
    with pytest.raises(PlayerError, match="Level 8 cannot play: it needs numba"):
        player.choose(Turn(Position.start()))
    player.prepare(10)


@needs_numba
def test_two_masters_in_one_process_do_not_share_their_thoughts(monkeypatch):
    cleared = []
    monkeypatch.setattr(master, "clear_table", lambda: cleared.append(True))
    one, other = parse_player("master:depth=1"), parse_player("master:depth=1")
    for player in (one, one, other, one):
        player.choose(Turn(Position.start()))
    assert len(cleared) == 3
