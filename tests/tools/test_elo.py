import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from othello.tools.match.elo import UNBOUNDED, Rating, elo_of, rate
from othello.tools.match.ladder import on_top_of, steps

results = st.lists(st.lists(st.sampled_from([0, 0.5, 1]), min_size=1, max_size=2), max_size=30)


@pytest.mark.parametrize(("score", "elo"), [(0.5, 0), (0.75, 190.8), (1 / 11, -400)])
def test_known_values(score, elo):
    assert elo_of(score) == pytest.approx(elo, abs=0.1)


@given(results)
def test_the_interval_is_finite_holds_the_rating_and_mirrors_for_the_opponent(pairs):
    elo, low, high = rate(pairs)
    assert -UNBOUNDED <= low <= elo <= high <= UNBOUNDED
    assert low < high
    mirrored = rate([[1 - points for points in pair] for pair in pairs])
    assert mirrored == pytest.approx((-elo, -high, -low), abs=1e-6)


def test_a_clean_sweep_beats_any_other_result_and_has_no_upper_limit():
    sweep, nearly = rate([(1, 1)] * 100), rate([(1, 1)] * 99 + [(1, 0.5)])
    assert nearly.elo < sweep.elo < sweep.high == UNBOUNDED
    assert sweep.low == pytest.approx(400 * math.log10(100 / 1.96**2))


def test_the_interval_respects_pairing():
    """The same 100 wins and 100 losses say more when each opening gave one of each."""
    split, together = rate([(1, 0)] * 100), rate([(1, 1), (0, 0)] * 50)
    independent = rate([(1, 1), (1, 0), (0, 1), (0, 0)] * 25)
    assert split.high < 15
    assert independent.high == pytest.approx(48, abs=1)
    assert together.high == pytest.approx(68, abs=1)


@pytest.mark.parametrize(("chance", "bias"), [(0.5, 0), (0.6, 0.3), (0.95, 0)])
def test_the_interval_holds_the_truth_about_95_times_in_100(chance, bias):
    dice = random.Random(1)

    def pair():
        return dice.random() < chance + bias, dice.random() < chance - bias

    ratings = [rate([pair() for _ in range(50)]) for _ in range(600)]
    assert 0.92 < sum(low <= elo_of(chance) <= high for _, low, high in ratings) / 600 < 0.99


def test_the_ladder_rates_everyone_from_someone_already_rated():
    rated = ["random"]
    for player, opponent in steps():
        assert opponent in rated
        rated.append(player)
    assert len(set(rated)) == 14
    assert on_top_of(Rating(100, 70, 130), Rating(200, 160, 240)) == (300, 250, 350)


def test_repeated_pairs_do_not_narrow_the_interval():
    pairs = [(1.0, 1.0), (1.0, 0.0), (0.0, 0.0), (1.0, 1.0)]
    once, repeated = rate(pairs), rate(pairs * 50, different=1 / 50)
    assert repeated.elo == once.elo and repeated.low < 0 < rate(pairs * 50).low
