"""What a release stored must open, whole, in every later one. The fixtures are never edited."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from othello.app.archive import open_archive
from othello.app.services import Services
from othello.coach import Review
from othello.coach.review.store import StoredReview
from othello.coach.training.puzzles import Difficulty
from othello.model import Color, Game, Position
from othello.model.clock import TimeControl
from othello.model.outcome import Termination
from othello.study.explorer import explore
from othello.study.repertoire import Repertoire
from tests.support import PASS8, WIPE9, names


def opened(release, config_dir):
    shutil.copytree(Path(__file__).parents[2] / "fixtures" / release, config_dir)
    services = Services()
    yield services
    assert services.take_warnings() == []


@pytest.fixture
def release_1_0_0(config_dir):
    yield from opened("1.0.0", config_dir)


@pytest.fixture
def release_1_1_0(config_dir):
    yield from opened("1.1.0", config_dir)


@pytest.fixture
def release_1_2_0(config_dir):
    yield from opened("1.2.0", config_dir)


def saved(services, name):
    return services.saves.load(services.saves.folder / f"{name}.json")


def test_1_0_0_keeps_its_settings(release_1_0_0):
    settings = release_1_0_0.settings
    assert (settings.opponent, settings.color, settings.size) == ("dp:depth=5", "white", 10)
    assert (settings.time_control, settings.handicap) == (TimeControl(300, 3), -1)
    assert (settings.theme, settings.sound, settings.seconds) == ("light", True, 5)
    assert (settings.table_mb, settings.keys["undo"]) == (32, ("backspace",))


def test_1_0_0_keeps_its_paused_game_with_a_pass_a_variation_and_clocks(release_1_0_0):
    paused = saved(release_1_0_0, "paused")
    assert paused.game.transcript() == PASS8 + "e3"
    assert names(child.move for child in paused.game.node.parent.children) == ["e3", "f6"]
    assert paused.game.node.seconds == 5
    assert (paused.paused, paused.remaining) == (True, {Color.BLACK: 293, Color.WHITE: 288})


def test_1_0_0_keeps_its_games_against_engines(release_1_0_0):
    resigned, ten = saved(release_1_0_0, "resigned"), saved(release_1_0_0, "ten")
    assert resigned.game.outcome.termination is Termination.RESIGNATION
    assert (resigned.setup.opponent, resigned.setup.rated, resigned.setup.seed) == (
        "level3",
        True,
        8,
    )
    assert (ten.game.size, ten.game.transcript(), ten.setup.white) == (10, "g6g7", "dp:depth=5")
    assert ten.unfinished


def test_1_0_0_keeps_its_review(release_1_0_0):
    review = Review.of(Game.from_moves(WIPE9))
    StoredReview(release_1_0_0, review).load()
    best = " ".join(names(verdict.best_move for verdict in review.verdicts))
    assert best == "d3 c5 c4 e3 f5 f5 c4 c7 f4"


def test_1_0_0_keeps_its_progress(release_1_0_0):
    progress = release_1_0_0.progress
    assert tuple(progress.games.results("level3")) == (0, 0, 1)
    [game] = progress.games.games()
    assert (game.margin, game.after.games) == (-64, 1)
    assert game.after.elo < game.before.elo
    assert progress.training.lessons_done == {"rules", "corners", "x-and-c-squares", "mobility"}
    assert progress.training.puzzles_solved(Difficulty.EASY) == 1
    assert len(progress.training.mistakes()) == 3


def test_1_1_0_keeps_its_settings(release_1_1_0):
    settings = release_1_1_0.settings
    assert (settings.first_name, settings.best_of) == ("Zoë", 3)
    assert (settings.theme, settings.ponder) == ("light", True)


def test_1_1_0_keeps_its_match_in_the_second_game(release_1_1_0):
    second = saved(release_1_1_0, "20261231-110819-85ba7d-2")
    match = second.setup.match
    assert (match.names, match.games, match.margins) == (("Zoë", "Ben"), 3, (64,))
    assert names(child.move for child in second.game.node.parent.children) == ["f6", "d6"]
    assert tuple(release_1_1_0.progress.games.head_to_head("Zoë", "Ben")) == (1, 0, 0)


def test_1_1_0_keeps_its_reviewed_game(release_1_1_0):
    review = Review.of(saved(release_1_1_0, "20261231-110803-94b0e7").game)
    StoredReview(release_1_1_0, review).load()
    assert review.complete and review.solved_from == 35
    assert release_1_1_0.progress.habits.report().accuracy.recent == 22.61


def test_1_1_0_keeps_its_progress(release_1_1_0):
    games, training = release_1_1_0.progress.games, release_1_1_0.progress.training
    assert tuple(games.results("level1")) == (0, 1, 0)
    assert (training.lessons_done, training.puzzles_solved()) == ({"rules"}, 1)
    assert training.daily_solved(date(2026, 12, 30))
    assert len(release_1_1_0.progress.facts.of_kind("mistake")) == 16
    assert training.mistakes()[0].origin.endswith("against Level 1")


def test_1_1_0_keeps_its_repertoire_and_its_archive(release_1_1_0):
    repertoire = Repertoire()
    repertoire.load()
    assert [line.text for line in repertoire.lines] == ["f5 d6 c3 d3 c4"]
    assert round(repertoire.next_due(Color.BLACK)) == 1_798_780_100
    with open_archive() as archive:
        assert [(game.black, game.date) for game in archive.games([4, 5])] == [
            ("Zoë", "2026.12.01"),
            ("Ben", "2026.12.08"),
        ]
        assert explore(archive, Position.start(8)).games == 5  # three are the user's own


def test_1_2_0_keeps_its_settings_for_each_kind_of_game_and_its_review(release_1_2_0):
    settings = release_1_2_0.settings
    assert (settings.thinking_speed, settings.clock) == (2, "none")
    assert release_1_2_0.settings_file.for_mode("friend").clock == "1m"
    review = Review.of(saved(release_1_2_0, "20270101-031709-b2a3d4").game)
    StoredReview(release_1_2_0, review).load()
    assert all(review.verdicts)


def test_1_2_0_keeps_a_second_profile_with_its_record_and_its_switches(release_1_2_0):
    release_1_2_0.use_profile(release_1_2_0.profiles.find("Zoë"))
    assert tuple(release_1_2_0.progress.games.results("easy")) == (0, 0, 1)
    setup = saved(release_1_2_0, "20270101-031711-f50770").setup
    assert (setup.white, setup.dp, setup.prune, setup.deepened) == ("level2", True, False, True)
