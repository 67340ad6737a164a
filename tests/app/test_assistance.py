"""Whether a game counts, and what its end says."""

import pytest

from othello.app import new_game
from othello.app.controller import Controller
from othello.app.services import Services
from othello.app.setup import Aid
from othello.app.summary import Ending, NextStep, summarize
from othello.model import Color
from othello.model.notation import parse_move
from tests.support import WIPE9, wait_until


def begin(services, **changes):
    services.settings_file.update(**changes)
    settings = services.settings
    return Controller(services, *new_game.fresh_game(settings, new_game.setup_from(settings)))


def win(controller):
    controller.resign(controller.setup.you.other)
    return summarize(controller)


@pytest.mark.parametrize(
    ("settings", "status"),
    [
        ({}, "Rated game"),
        ({"opponent": "medium", "opening": "balanced"}, "Rated game"),
        ({"opponent": "adaptive"}, "Rated game"),
        ({"size": 6}, "Not rated: the board is not 8×8"),
        ({"handicap": 1}, "Not rated: the start was not even"),
        ({"opponent": "dp"}, "Not rated: this opponent has no rating"),
        ({"mode": "friend"}, ""),
    ],
)
def test_a_game_says_from_the_start_whether_it_counts(services, settings, status):
    assert begin(services, **settings).assistance.status == status


@pytest.mark.parametrize("aid", Aid)
def test_an_overlay_belongs_to_its_own_game(services, aid):
    controller = begin(services)
    controller.play(parse_move(WIPE9[:2]))
    controller.assistance.toggle(aid)
    status = controller.assistance.status
    assert status.startswith("Not rated: the ") is (aid in (Aid.HEATMAP, Aid.BAR, Aid.PANEL))
    later = Services()
    resumed = Controller.resume(later, later.saves.latest()).assistance
    assert (resumed.shows(aid), resumed.status) == (True, status)
    for fresh in (begin(later), Controller(later, *new_game.play_again(controller, swap=False))):
        assert (fresh.assistance.shows(aid), fresh.assistance.counts) == (False, True)


def test_turning_off_an_overlay_that_the_settings_turned_on_frees_the_next_game(services):
    assistance = begin(services, heatmap=True).assistance
    assert assistance.shows(Aid.HEATMAP)
    assistance.toggle(Aid.HEATMAP)
    assert not (assistance.shows(Aid.HEATMAP) or Services().settings.heatmap)


def test_help_after_the_end_costs_nothing(services):
    controller = begin(services)
    win(controller)
    controller.assistance.toggle(Aid.HEATMAP)
    assert summarize(controller).rated is not None


def test_watch_it_think_keeps_its_overlays_in_a_rematch(services):
    first = Controller(services, *new_game.watch_it_think())
    again = Controller(services, *new_game.play_again(first, swap=True))
    assert set(filter(again.assistance.shows, Aid)) == {Aid.PANEL}
    assert again.assistance.status == "Not rated: you are watching it think"


def test_the_discs_of_an_unfinished_board_are_given_by_colour(services):
    controller = begin(services)
    controller.play(parse_move("f5"))
    controller.resign()
    assert summarize(controller).how == "You resigned. Black has 4 discs and White 1."


def test_beating_easy_is_recorded_celebrated_once_and_leads_on(services):
    summary = win(begin(services, opponent="easy"))
    assert (summary.ending, summary.first_win) == (Ending.WON, "Your first win over Easy")
    assert (summary.step, summary.opponent.name) == (NextStep.NEW_OPPONENT, "Level 2")
    assert summary.rated.after.elo > summary.rated.before.elo
    again = win(begin(services))
    assert (again.first_win, again.record) == ("", "Against Easy: 2 won, 0 drawn, 0 lost")


def test_hints_that_are_asked_for_at_once_all_count(services):
    assistance = begin(services, analyst="classic").assistance
    for _ in range(3):
        assistance.next_hint()
    wait_until(lambda: assistance.hint, lambda: (services.poll(), assistance.update()))
    assert assistance.hint.squares.bit_count() == 1 and not assistance.has_more_hints


def test_a_win_with_a_handicap_suggests_no_other_opponent(services):
    summary = win(begin(services, opponent="level1", handicap=1))
    assert services.progress.games.suited().spec == "level1"
    assert (summary.step, summary.opponent) == (NextStep.REMATCH, None)


def test_a_loss_leads_to_the_review_and_offers_the_opponent_that_suits(services):
    controller = begin(services, opponent="level5")
    controller.play(parse_move("f5"))
    controller.resign()
    summary = summarize(controller)
    assert (summary.ending, summary.step) == (Ending.LOST, NextStep.REVIEW)
    assert summary.opponent.spec == "level1"


def test_the_adaptive_opponent_keeps_its_rating_for_a_game_and_then_follows_yours(services):
    first = begin(services, opponent="adaptive")
    rating = win(first).rated
    resumed = services.saves.load(first.slot.path).setup
    assert resumed.name(Color.WHITE) == f"Adaptive {rating.before.value}"
    again = Controller(services, *new_game.play_again(first, swap=False))
    assert again.setup.opponent == f"adaptive:rating={rating.after.value}"
