"""Reviews and practice, with jobs run in this process so that each step can be watched."""

import json
import re
from dataclasses import replace

import pytest

from othello.app.services import Services
from othello.coach.engine import Effort, reach
from othello.coach.review import session as review_session
from othello.coach.review.session import ReviewSession
from othello.coach.review.verdict import Grade
from othello.coach.training.exercise import ExerciseState
from othello.coach.training.practice import Mistakes, Puzzles
from othello.coach.training.puzzles import Difficulty
from othello.jobs.retrying import ATTEMPTS
from othello.model import Color, Game
from tests.coach.support import InlineWorker, lost_ending, solved_lines, verdict
from tests.support import WIPE9, after


@pytest.fixture
def services():
    with Services() as services:
        services.analyst = InlineWorker()
        yield services


def finished(services, game=None, you=Color.WHITE):
    session = ReviewSession(services, game or lost_ending(), you)
    while session.update():
        pass
    assert session.finished
    return session


def test_a_review_is_stored_and_found_again_without_a_search(services):
    first = finished(services)
    services.analyst = InlineWorker()
    assert finished(services).review.verdicts == first.review.verdicts
    assert services.analyst.jobs == []


def test_errors_are_not_counted_until_every_move_has_a_verdict(services):
    session = finished(services)
    assert session.next_step(()).label == f"Next error ({len(session.error_nodes())} left)"
    session.review.verdicts[0] = None
    assert session.next_step(()).label == "Next error"


def test_an_earlier_releases_review_is_not_summed_up_before_its_causes_are_tested(
    services, config_dir
):
    finished(services)
    (path,) = (config_dir / "reviews").iterdir()
    path.write_text(json.dumps(json.loads(path.read_text()) | {"release": "0.9.0"}))
    assert not ReviewSession(services, lost_ending(), Color.WHITE).can_sum_up
    assert finished(services).can_sum_up


@pytest.mark.parametrize("content", [b"{", b"\xff\xfe\x00", b"[]", b'{"version": 2}'])
def test_an_unreadable_stored_review_is_reported_kept_and_worked_round(
    services, config_dir, content
):
    finished(services)
    (path,) = (config_dir / "reviews").iterdir()
    path.write_bytes(content)
    assert finished(services).review.complete
    assert path.name in "".join(services.take_warnings())
    assert path.read_bytes() == content


@pytest.mark.parametrize("version", ['"1"', "null", "1"])
def test_a_damaged_stored_review_is_called_that_in_plain_words(services, config_dir, version):
    finished(services)
    (path,) = (config_dir / "reviews").iterdir()
    path.write_text(f'{{"version": {version}, "start": null}}', encoding="utf-8")
    finished(services)
    assert "as the stored review is damaged. " in "".join(services.take_warnings())


def test_a_folder_that_cannot_be_written_costs_only_a_warning(services, config_dir):
    config_dir.mkdir(exist_ok=True)
    (config_dir / "reviews").write_text("in the way", encoding="utf-8")
    assert finished(services).review.complete
    assert "Cannot save" in "".join(services.take_warnings())


def test_a_crashed_analyst_is_tried_again_but_not_for_ever(services):
    services.analyst.crashes = ATTEMPTS - 1
    assert finished_or_failed(services).finished
    services.analyst.crashes = 100
    assert "had to stop" in finished_or_failed(services, Game.from_moves("f5")).error
    assert services.analyst.crashes == 100 - ATTEMPTS


def finished_or_failed(services, game=None):
    session = ReviewSession(services, game or lost_ending())
    for _ in range(10):
        session.update()
    return session


def test_only_the_players_own_mistakes_come_back(services):
    finished(services, you=None)
    assert services.progress.training.mistakes() == []
    session = finished(services)
    assert services.progress.training.mistakes() == session.mistakes() != []
    assert {mistake.verdict.color for mistake in session.mistakes()} == {Color.WHITE}


def test_moves_that_were_set_up_are_nobodys_mistakes(services):
    game = Game.from_moves(WIPE9)
    game.last.seconds = 1.0
    assert finished(services, game).mistakes() == []


def test_a_variation_is_judged_and_leaves_the_game_alone(services):
    game = lost_ending()
    session = finished(services, game)
    session.go_to(session.turning_point)
    played = session.game.node
    session.show_best()
    assert session.in_variation
    assert session.verdict(session.game.node).grade is Grade.BEST
    session.step(1)
    assert session.verdict(session.game.node) is None
    session.update()
    assert session.verdict(session.game.node).loss == 0
    session.leave_variation()
    assert session.game.node is played
    assert session.game.line() == session.nodes[1:]
    assert all(len(node.children) <= 1 for node in game.line())


def test_the_review_stays_where_the_player_is_looking(services):
    game = lost_ending()
    session = finished(services, game)
    assert session.game.node is session.turning_point
    game.undo()
    assert finished(services, game).game.position == game.position
    session = ReviewSession(services, lost_ending())
    session.step(-100)
    while session.update():
        pass
    assert session.game.node is session.game.root


def test_a_review_counts_down_the_moves_that_it_is_still_solving(services, monkeypatch):
    monkeypatch.setattr(Effort, "usual", lambda size: Effort(2, 4))
    monkeypatch.setattr(Effort, "thorough", lambda size: Effort(2, 4))
    monkeypatch.setattr(review_session, "reach", lambda size: reach(size)._replace(unasked=7))
    session = ReviewSession(services, lost_ending(size=10, plies=12), keep_solving=True)
    assert session.progress == "Reviewing… 0%"
    while not session.finished:
        session.update()
    session.update()
    assert re.fullmatch(r"Rechecking [1-3] more moves?…", session.progress)
    while session.update():
        pass
    assert session.progress == ""


def test_a_window_goes_on_solving_after_the_review_is_finished(services, monkeypatch):
    monkeypatch.setattr(Effort, "usual", lambda size: Effort(2, 4))
    monkeypatch.setattr(Effort, "thorough", lambda size: Effort(2, 4))
    monkeypatch.setattr(review_session, "reach", lambda size: reach(size)._replace(unasked=7))
    session = ReviewSession(services, lost_ending(size=10, plies=12), keep_solving=True)
    solved_when = {}
    while session.update():
        solved = session.review.positions[session.review.solved_from].empties
        solved_when.setdefault(session.finished, solved)
    assert (solved_when[True], solved, session.working) == (4, 7, False)
    assert session.can_solve_deeper
    session.solve_deeper()
    while session.update():
        pass
    assert session.review.positions[session.review.solved_from].empties == 9


def test_an_estimate_within_its_error_is_never_a_retry(services):
    session = ReviewSession(services, Game.from_moves("f5f4"), Color.WHITE)
    for loss, retries in ((3.5, 0), (11, 1)):
        estimate = verdict(after("f5"), "f4", "d6", (-loss, 0))
        session.review.verdicts[1] = replace(estimate, depth=60, causes=frozenset())
        assert len(session.mistakes()) == retries


def test_only_a_whole_game_of_the_players_own_joins_their_habits(services):
    finished(services, you=None)
    finished(services, Game.from_moves("f5d6"))
    assert services.progress.habits.report() is None
    finished(services)
    finished(services)
    assert services.progress.habits.report().games == 1


def test_a_review_that_is_left_while_it_is_solving_further_joins_the_habits(services):
    session = ReviewSession(services, lost_ending(), Color.WHITE)
    while not session.review.complete:
        session.update()
    assert not session.finished
    session.suspend()
    assert services.progress.habits.report().games == 1


def test_a_move_made_before_the_analysis_arrives_is_not_lost(services):
    practice = Mistakes(services, finished(services).mistakes())
    practice.attempt(practice.exercise.known.best_move)
    assert practice.exercise.state is ExerciseState.ASKING
    practice.update()
    assert (practice.exercise.state, practice.solved) == (ExerciseState.SOLVED, 1)


@pytest.mark.parametrize("helped", [False, True])
def test_a_mistake_goes_away_only_when_solved_unaided(services, helped):
    first, *_ = finished(services).mistakes()
    practice = Mistakes(services, [first])
    practice.update()
    practice.reveal() if helped else practice.attempt(first.verdict.best_move)
    assert practice.exercise.state is ExerciseState.SOLVED
    assert (first in services.progress.training.mistakes()) is helped


def test_endings_made_on_the_spot_are_counted_but_not_rated(services):
    practice = Puzzles(services, Difficulty.EASY, seed=1)
    while practice.solved < 5:
        practice.update()
        exercise = practice.exercise
        if exercise.state is ExerciseState.SOLVED:
            practice.advance()
        elif exercise.state is ExerciseState.ANSWERING:
            practice.answer()
        else:
            practice.attempt(solved_lines(exercise.position)[0].moves[0])
    assert practice.caption == "Easy endings, 5 solved"
    training = services.progress.training
    assert (training.puzzles_solved(Difficulty.EASY), training.puzzle_rating.games) == (5, 0)
