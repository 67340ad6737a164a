"""One table of what players ask for, and what must come of it in either interface."""

import re
from typing import NamedTuple

import pytest

from othello.app.controller import Controller
from othello.app.match import BestOf
from othello.app.services import Services
from othello.app.setup import Setup
from othello.model import Game
from othello.ui.terminal.commands import Commands
from othello.ui.terminal.output import Output
from othello.ui.terminal.session import TerminalSession
from othello.ui.window.kit.dialogs import Question
from othello.ui.window.opening import play_opponent
from othello.ui.window.screens.game.screen import GameScreen
from tests.support import WIPE9
from tests.ui.terminal.driver import full_screen
from tests.ui.window.conftest import window  # noqa: F401

RATED = {"white": "level2", "rated": True}
FRIENDS = {"match": BestOf(("Ann", "Ben"), id="friends")}
LATE = "f5d6c3d3c4f4f6f3e6e7"  # it is move eleven
MATCH = {"match": BestOf(("Ann", "Ben"), 3, id="match")}
KEYS = {
    "undo": "u",
    "redo": "y",
    "resign": "x",
    "rematch": "n",
    "next": "l",
    "start": "home",
    "pause": "p",
    "resume": "p",
    "think": "a",
    "dp": "d",
    "review": "v",
    "yes": "enter",
    "no": "escape",
    "end": "end",
}


class Scenario(NamedTuple):
    """In `steps`, `yes` and `no` answer a question, and no other question may be asked."""

    setup: dict
    moves: str
    steps: str
    expected: dict


SCENARIOS = {
    "a finished win cannot be resigned from an earlier position": Scenario(
        FRIENDS, WIPE9[:-2], "f4 start resign", {"result": "64-0", "saved": "64-0"}
    ),
    "nor at its end": Scenario(RATED, WIPE9[:-2], "f4 resign", {"record": (1, 0, 0)}),
    "resigning asks first": Scenario(RATED, "f5d6", "resign no", {"result": None}),
    "a resignation counts": Scenario(RATED, "f5d6", "resign yes", {"record": (0, 0, 1)}),
    "it is made where play stands": Scenario(
        FRIENDS, "f5", "start resign yes", {"moves": "f5", "result": "64-0"}
    ),
    "an undo goes back to your turn": Scenario(
        RATED, "f5d6", "undo", {"moves": "", "counts": False}
    ),
    "and a redo forward to it": Scenario(RATED, "f5d6", "undo redo", {"moves": "f5d6"}),
    "with nothing to undo, nothing is asked": Scenario(FRIENDS, "", "undo", {"moves": ""}),
    "a friend may refuse an undo": Scenario(FRIENDS, "f5", "undo no", {"moves": "f5"}),
    "or agree": Scenario(FRIENDS, "f5", "undo yes", {"moves": ""}),
    "or let a resignation be taken back": Scenario(
        FRIENDS, "f5", "resign yes undo yes", {"moves": "f5", "result": None}
    ),
    "a move from an earlier position needs consent": Scenario(
        FRIENDS, "f5", "start d3 no d3 yes", {"moves": "d3"}
    ),
    "an illegal one is not worth a question": Scenario(FRIENDS, "f5", "start a1", {"moves": ""}),
    "playing on from there needs it too": Scenario(
        FRIENDS, "f5", "start resume no", {"browsing": True}
    ),
    "no move is made in a pause": Scenario(FRIENDS, "", "pause f5 resume d3", {"moves": "d3"}),
    "a finished game cannot be paused": Scenario(FRIENDS, WIPE9, "pause", {"paused": False}),
    "leaving a game half played asks first": Scenario(
        FRIENDS, "f5", "rematch no", {"moves": "f5", "black": "Ann"}
    ),
    "a rated game that is left for a new one is lost": Scenario(
        RATED, LATE, "rematch yes", {"record": (0, 0, 1), "white": "You"}
    ),
    "unless you think better of it": Scenario(RATED, LATE, "rematch no", {"record": (0, 0, 0)}),
    "or it had hardly begun": Scenario(RATED, "f5d6", "rematch yes", {"record": (0, 0, 0)}),
    "a rematch swaps the colours": Scenario(
        FRIENDS, WIPE9, "rematch", {"moves": "", "black": "Ben", "game": 1}
    ),
    "in a match it is the next game": Scenario(MATCH, WIPE9[:-2], "f4 rematch", {"game": 2}),
    "even from an earlier position": Scenario(MATCH, WIPE9[:-2], "f4 start rematch", {"game": 2}),
    "a win leads to the next opponent": Scenario(
        RATED, WIPE9[:-2], "f4 next", {"white": "Level 3", "counts": True, "menu": "level3"}
    ),
    "but not before the end": Scenario(RATED, "f5d6", "next", {"white": "Level 2"}),
    "seeing the search is help": Scenario(RATED, "f5d6", "think", {"counts": False}),
    "the switch to DP is not": Scenario(
        RATED | {"white": "level6"}, "f5d6", "dp", {"counts": True}
    ),
    "unless it makes the opponent look deeper": Scenario(RATED, "f5d6", "dp", {"counts": False}),
    "a review before the end is help": Scenario(RATED, "d3c3", "review", {"counts": False}),
    "early help makes a practice game": Scenario(
        RATED, LATE[:16], "think resign yes", {"record": (0, 0, 0)}
    ),
    "later help asks first": Scenario(RATED, LATE, "think no", {"counts": True}),
    "and the loss still counts": Scenario(
        RATED, LATE, "think yes resign yes", {"record": (0, 0, 1)}
    ),
    "even after undoing back to the start": Scenario(
        RATED, LATE, "undo yes undo undo undo undo resign yes", {"moves": "", "record": (0, 0, 1)}
    ),
    "a move from an earlier position is an undo": Scenario(
        RATED, LATE, "start d3 no", {"counts": True}
    ),
    "a lost game stays lost": Scenario(RATED, LATE, "resign yes undo", {"record": (0, 0, 1)}),
    "a move that was taken back stays so": Scenario(
        FRIENDS, "f5", "d6 undo yes start end", {"moves": "f5", "browsing": False}
    ),
    "until it is redone": Scenario(FRIENDS, "f5", "d6 undo yes start end redo", {"moves": "f5d6"}),
    "with no moves there is none": Scenario(RATED, "", "review", {"counts": True}),
}


def facts(controller):
    services, setup, outcome = controller.services, controller.setup, controller.outcome
    path = controller.slot.path
    saved = services.saves.load(path).reached.outcome if path.exists() else None
    return {
        "moves": controller.game.transcript(),
        "result": outcome and outcome.score,
        "saved": saved and saved.score,
        "browsing": controller.browsing,
        "paused": controller.paused,
        "counts": controller.assistance.counts,
        "record": tuple(services.progress.games.results("level2")),
        "black": controller.game.info.black,
        "white": controller.game.info.white,
        "game": setup.match and setup.match.number,
        "menu": services.settings.opponent,
    }


def in_the_window(request, scenario):
    driver = request.getfixturevalue("window")
    driver.configure(animation=False, analyst="classic")
    driver.start(scenario.moves, **scenario.setup)
    for step in scenario.steps.split():
        assert isinstance(driver.screen, Question) == (step in ("yes", "no")), step
        driver.press(KEYS[step]) if step in KEYS else driver.play(step)
    assert not isinstance(driver.screen, Question)
    return facts(next(s for s in driver.app.screens if isinstance(s, GameScreen)).controller)


def at_the_prompt(request, scenario):
    steps = scenario.steps.split()

    def answer(prompt):
        step = steps.pop(0) if steps else "quit"
        assert bool(re.search(r"\[y/N]", prompt)) == (step in ("yes", "no")), step
        return {"start": "go 1", "end": "go 99"}.get(step, step)

    monkeypatch = request.getfixturevalue("monkeypatch")
    monkeypatch.setattr("builtins.input", answer)
    monkeypatch.setattr(Output, "interactive", True)
    with Services() as services:
        session = TerminalSession(Output(), services)
        Commands(session).run(Game.from_moves(scenario.moves), Setup(seed=1, **scenario.setup))
        return facts(session.controller)


def on_the_full_screen(_request, scenario):
    """By the window's keys, and by the prompt for a square or an answer."""
    with full_screen(Game.from_moves(scenario.moves), Setup(seed=1, **scenario.setup)) as screen:
        for step in scenario.steps.split():
            assert ("[y/N]" in screen.text) == (step in ("yes", "no")), step
            if step in KEYS and step not in ("yes", "no"):
                screen.press("escape", KEYS[step])
                if "This game is rated. Press" in screen.text:  # the key might begin a square
                    screen.press(KEYS[step])
                if screen.app.focused is screen.app.stage:
                    screen.press("escape")
            else:
                screen.type(step)
        assert "[y/N]" not in screen.text
        return facts(screen.controller)


def leave_a_rated_game():
    with Services() as services:
        Controller(services, Game.from_moves(LATE), Setup(**RATED)).save()


@pytest.mark.parametrize(("answer", "losses"), [("yes", 1), ("no", 0)])
def test_a_new_game_from_the_terminals_menu_resigns_the_rated_one(answer, losses):
    leave_a_rated_game()
    with full_screen() as screen:
        screen.type("new")
        assert "against Level 2 is not finished. It will count as a loss" in screen.text
        screen.type(answer)
        assert ("Continue" in screen.text) == (answer == "no")
        assert facts(screen.controller)["record"] == (0, 0, losses)


@pytest.mark.parametrize(("answer", "losses"), [("yes", 1), ("no", 0)])
def test_a_new_game_from_the_windows_menu_resigns_the_rated_one(request, answer, losses):
    leave_a_rated_game()
    driver = request.getfixturevalue("window")
    play_opponent(driver.app, "level1")
    assert isinstance(driver.screen, Question)
    driver.press(KEYS[answer])
    assert isinstance(driver.screen, GameScreen) == (answer == "yes")
    assert driver.app.services.progress.games.results("level2").losses == losses


@pytest.mark.parametrize("play", [in_the_window, at_the_prompt, on_the_full_screen])
@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(request, name, play):
    scenario = SCENARIOS[name]
    found = play(request, scenario)
    assert {key: found[key] for key in scenario.expected} == scenario.expected
