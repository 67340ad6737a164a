import json
from dataclasses import replace

import pytest

from othello.app import messages, new_game
from othello.app.controller import Controller
from othello.app.match import BestOf
from othello.app.services import Services
from othello.app.setup import Aid, Setup
from othello.app.summary import NextStep, summarize
from othello.model import Color
from othello.model.notation import parse_move
from othello.model.outcome import Outcome, Termination
from tests.support import discs

BLACK, WHITE = Color


@pytest.fixture
def begin(services):
    def begin(**changes):
        friends = {"mode": "friend", "first_name": "Ann", "second_name": "Ben", "best_of": 3}
        services.settings_file.update(**friends | changes)
        settings = services.settings
        return Controller(services, *new_game.fresh_game(settings, new_game.setup_from(settings)))

    return begin


def names(controller):
    return controller.game.info.black, controller.game.info.white


def after_a_kill():
    services = Services()
    return Controller.resume(services, services.saves.latest())


def test_a_match_swaps_colours_keeps_score_and_survives_a_kill_at_any_point(begin):
    first = begin()
    first.resign()
    between = after_a_kill()
    summary = summarize(between)
    assert (summary.match, summary.step) == ("Ben leads 1-0", NextStep.NEXT_GAME)
    new_game.next_game(between)
    second = after_a_kill()
    assert (names(second), messages.match_progress(second.setup)) == (("Ben", "Ann"), "Game 2 of 3")
    second.play(parse_move("f5"))
    assert new_game.next_game(first).game.transcript() == "f5"
    second.resign(BLACK)
    third = new_game.next_game(second)
    third.resign(WHITE)
    summary = summarize(third)
    assert (summary.headline, summary.step) == ("Ann wins the match 2-1", NextStep.SCORECARD)
    assert (summary.match, summary.record) == ("Game 3: Ann wins", "")
    saves = third.services.saves
    assert saves.unfinished() is None
    games = saves.games_of(third.setup.match).values()
    assert [saves.load(path).game.transcript() for path in games] == ["", "f5", ""]
    rematch = Controller(third.services, *new_game.play_again(third, swap=True))
    rematch.resign()
    assert summarize(rematch).record == "All-time score: Ann 3, Ben 1"


@pytest.mark.parametrize(
    ("games", "margins", "standing"),
    [
        (3, (2, 2), "Ann wins the match 2-0"),
        (3, (2, 0), "Ann leads 1.5-0.5"),
        (3, (2, 0, -2), "The match is drawn 1.5-1.5"),
        (5, (-2, 2), "The match is level at 1-1"),
        (7, (-2, -2, -2, 0, 0), "Ben wins the match 4-1"),
    ],
)
def test_a_match_ends_once_it_is_decided(games, margins, standing):
    match = BestOf(("Ann", "Ben"), games, margins[:-1])
    black = 32 + margins[-1] * match.first_color // 2
    outcome = Outcome(Termination.FULL_BOARD, black, 64 - black)
    assert messages.match_standing(Setup(match=match), outcome) == standing


def test_clocks_and_a_handicap_follow_their_players(begin):
    first = begin(clock="1m", second_clock="5m+3s", handicap=2)
    assert discs(first.game.position) == (4, 2)
    first.resign()
    new_game.next_game(after_a_kill())
    second = after_a_kill()
    assert discs(second.game.position) == (2, 4)
    assert [str(control) for control in second.clock.controls.values()] == ["5m+3s", "1m"]
    rematch = Controller(second.services, *new_game.play_again(second, swap=True))
    assert (names(rematch), discs(rematch.game.position)) == (("Ann", "Ben"), (4, 2))
    assert (rematch.clock.remaining(BLACK), rematch.setup.match.number) == (60, 1)


def test_an_undo_asks_the_other_side(begin):
    controller = begin()
    assert controller.undo_question == ""
    controller.play(parse_move("f5"))
    assert controller.undo_question == "Ann asks to take back f5. Ben, do you agree?"
    controller.resign()
    assert controller.undo_question == "Ben asks to play on. Ann, do you agree?"


def test_friends_see_only_the_overlays_that_they_turn_on_in_that_match(begin):
    first = begin(heatmap=True, evaluation_bar=True, blunder_warning=True)
    assert not any(map(first.assistance.shows, Aid))
    first.assistance.toggle(Aid.BAR)
    first.resign()
    second = new_game.next_game(first)
    assert list(filter(second.assistance.shows, Aid)) == [Aid.BAR]
    assert not new_game.play_again(second, swap=True)[1].aids


@pytest.mark.parametrize(
    ("given", "games", "shown"),
    [
        (("", ""), 1, ["Black", "White"]),
        (("", ""), 3, ["Player 1", "Player 2"]),
        (("Ann", ""), 1, ["Ann", "Player 2"]),
        (("Sam", "sam"), 1, ["Sam 1", "sam 2"]),
    ],
)
def test_the_two_names_always_differ(given, games, shown):
    assert list(map(Setup(match=BestOf(given, games)).name, Color)) == shown


@pytest.mark.parametrize("damage", [{"id": "../x"}, {"names": [1, 2]}, {"margins": [1] * 9}])
def test_a_damaged_match_is_reported(begin, services, damage):
    controller = begin()
    controller.amend(replace(controller.setup, dp=True))
    controller.save()
    data = json.loads(controller.slot.path.read_text())
    data["session"]["match"] |= damage
    controller.slot.path.write_text(json.dumps(data))
    assert services.saves.unfinished() is None
    assert "damaged" in services.take_warnings()[0]
