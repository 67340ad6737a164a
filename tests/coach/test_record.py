import random
from itertools import count, pairwise

import pytest

from othello.coach.progress.facts import Fact
from othello.coach.progress.player import PlayerProgress
from othello.coach.progress.rating import PlayerRating
from othello.players.levels import STRENGTHS


def record_of(*games):
    record = PlayerProgress().games
    for number, (opponent, margin) in enumerate(games):
        record.record_game(f"game {number}", opponent, margin)
    return record


@pytest.mark.parametrize(
    ("games", "suited"),
    [
        ([], "level1"),
        ([("level1", 2)], "easy"),
        ([("easy", 2)], "level2"),
        ([("level5", 2), ("level1", 2)], "hard"),
        ([("level1", 2), *[("level5", -2)] * 3], "easy"),
        ([("level4", 2), *[("level5", -2)] * 2], "level5"),
        ([("level4", 2), *[("level5", -2)] * 3], "level4"),
        ([("level4", 2), *[("level5", -2)] * 3, ("level4", 2), ("level5", -2)], "level5"),
        ([("level1", -2)] * 3, "level1"),
        ([("level10", 2)], "level10"),
        ([("adaptive:rating=2100", 2)], "level8"),
    ],
)
def test_the_opponent_that_suits_you(games, suited):
    assert record_of(*games).suited().spec == suited


def test_losing_never_raises_the_advice():
    dice, record, numbers = random.Random(1), record_of(), count()
    for _ in range(150):
        before, margin = record.suited().elo, dice.choice([-2, -2, -2, -2, 0, 2])
        record.record_game(str(next(numbers)), dice.choice(STRENGTHS[2:9]).spec, margin)
        assert margin > 0 or record.suited().elo <= before


def test_every_built_in_opponent_has_a_record_and_one_first_win():
    record = record_of(("easy", -4), ("easy", 4), ("easy", 6), ("hard", 0))
    assert [game.first_win for game in record.games()] == [False, True, False, False]
    opponents = record.opponents()
    assert [(each.name, each.results) for each in opponents if each.beaten] == [("Easy", (2, 0, 1))]
    assert all(weaker.elo < stronger.elo for weaker, stronger in pairwise(opponents))


def test_the_rating_is_rebuilt_from_games_of_the_first_version():
    progress = PlayerProgress()
    progress.facts.add(Fact("game", "old", {"level": 5, "margin": 10}))
    expected = PlayerRating().after(next(s.elo for s in STRENGTHS if s.spec == "level5"), 1)
    assert PlayerProgress().games.rating == expected
    assert progress.games.adaptive().elo == expected.value


def test_one_game_moves_a_rating_as_glicko_says():
    rating = PlayerRating(1500, (200**2 - 15**2) ** 0.5).after(1500, 1)
    assert (rating.elo, rating.deviation) == pytest.approx((1586.5, 173.3), abs=0.1)


@pytest.mark.parametrize("true", [400, 1200, 2300])
def test_the_interval_holds_a_simulated_player_s_true_strength(true):
    dice, inside = random.Random(true), 0
    for _ in range(200):
        rating = PlayerRating()
        for _ in range(60):  # against the adaptive opponent
            chance = 1 / (1 + 10 ** ((rating.elo - true) / 400))
            rating = rating.after(rating.elo, dice.random() < chance)
        inside += abs(rating.elo - true) <= rating.uncertainty
    assert inside >= 180
    assert not rating.provisional


def test_a_head_to_head_follows_the_names_and_a_game_s_last_result():
    record = record_of()
    record.record_friendly("1", ("Ann", "Ben"), -2)
    record.record_friendly("1", ("Ann", "Ben"), 2)
    record.record_friendly("2", ("ben", "ANN"), -8)
    record.record_friendly("3", ("Ann", "Cy"), 0)
    assert PlayerProgress().games.head_to_head("Ben", "Ann") == (0, 0, 2)
    assert record.rating.games == 0
