"""The terminal's menu: a few questions, each with the last answer as its default."""

import re
from dataclasses import replace
from itertools import zip_longest
from typing import Any, TypeAlias

from othello.app import messages
from othello.app.services import Services
from othello.app.settings import NO_CLOCK, Settings, check_setting
from othello.app.storage.saves import SavedGame
from othello.model import OthelloError
from othello.ui.terminal.output import WRONG, Output
from othello.ui.terminal.record_view import show_opponents

Choices: TypeAlias = list[tuple[str, str]]

MODES = {"1": "computer", "2": "friend", "3": "watch"}
WATCH_IT_THINK = "4"
PATIENCE = 0.2  # seconds that the menu waits for a very long record to be read

_PLAYERS = "level1 to level10, easy, medium, hard, or an algorithm such as dp:depth=6"
_BOARD = {"size": "Board size (4 to 16, even)", "clock": "Clock (such as 5m+3s, or none)"}
_QUESTIONS = {
    "computer": {"opponent": "Opponent", "color": "Your colour (black, white, random)", **_BOARD},
    "friend": _BOARD,
    "watch": {"black_engine": "Black", "white_engine": "White", **_BOARD},
}
_FRIENDS = {
    "first_name": "Name of the player who starts as Black",
    "second_name": "Name of the other player",
    "best_of": "Best of how many games (1, 3, 5, 7)?",
}


class BackError(Exception):
    """The user left the questions, for the menu."""


def enter_continues(output: Output, saved: SavedGame | None) -> bool:
    """To a script, an empty line has always meant a new game."""
    return saved is not None and not saved.set_aside and output.interactive


def usual_game(output: Output, services: Services) -> Settings:
    """What Enter starts. A script gets the game in the settings, whatever the record suggests."""
    if not output.interactive:
        return services.settings
    return services.usual_game(record_is_read=services.progress.games.load(PATIENCE))


def title(services: Services) -> str:
    return f"Othello, for {services.profile.name}" if len(services.profiles.all) > 1 else "Othello"


def choices(
    output: Output, services: Services, saved: SavedGame | None
) -> tuple[Choices, Choices, Choices]:
    """Words to type and their meanings: what Enter does, the kinds of game, and the rest."""
    record, training = services.progress.games, services.progress.training
    first, second = ("new", "Enter") if enter_continues(output, saved) else ("Enter", "c")
    at_once = [(first, messages.describe_choice(usual_game(output, services)))]
    if saved:
        at_once.append((second, f"Continue: {messages.describe_saved(saved)}"))
    games = [
        ("1", "Play the computer"),
        ("2", "Play a friend"),
        ("3", "Watch two engines"),
        (WATCH_IT_THINK, "Watch it think"),
        ("lab", "Search lab"),
        ("games", "Your saved games"),
        ("quit", "Leave"),
    ]
    daily = "Daily puzzle: solved" if training.daily_solved() else "Daily puzzle"
    streak, best = training.streak(), training.best_run
    placed = record.load(PATIENCE) and record.rating.placed
    others = [
        ("learn", "The course: {} of {} done".format(*training.course)),
        ("daily", f"{daily} ({streak}-day streak)" if streak else daily),
        ("puzzle", "Puzzles, and your mistakes"),
        ("run", f"Puzzle run (best: {best})" if best else "A three-minute puzzle run"),
        ("rating", f"Your rating: {record.rating}" if placed else "Your rating and record"),
        *[("profile", "Another player")] * (len(services.profiles.all) > 1),
    ]
    return sorted(at_once, key=lambda row: row[0] != "Enter"), games, others


def show_menu(output: Output, services: Services, saved: SavedGame | None) -> None:
    at_once, games, others = choices(output, services, saved)
    output.say(f"\n{title(services)}\n", "bold")
    for row in at_once:
        output.choices(row)
    output.say()
    for pair in zip_longest(games, others):
        output.choices(*filter(None, pair))
    output.say()


def ask_details(output: Output, services: Services, mode: str) -> Settings:
    services.settings_file.choose_mode(mode)
    settings = services.settings
    if mode == "computer":
        show_opponents(output, record := services.progress.games)
        if output.interactive:
            settings = replace(settings, opponent=record.in_place_of(settings.opponent))
        output.say("Name one of these, or an algorithm such as dp:depth=6.", "dim")
    elif mode == "watch":
        output.say(f"Players: {_PLAYERS}.", "dim")
    elif output.interactive:  # a script that chooses 2 expects only the last two questions
        if len(services.profiles.all) > 1:
            output.say(f"Playing here: {', '.join(p.name for p in services.profiles.all)}.", "dim")
        return _ask_friends(output, settings)
    settings = _ask(output, settings, _QUESTIONS[mode])
    if output.interactive and settings.handicap:
        return _ask(output, settings, {"handicap": "Corners given to you (0 for an even game)"})
    return settings


def _ask_friends(output: Output, settings: Settings) -> Settings:
    settings = _ask(output, settings, _FRIENDS)
    first, second = settings.friends
    usual = messages.describe_board(settings)
    if not output.agrees(f"{usual}. Change the board, the clocks or the handicap?"):
        return settings
    settings = _ask(output, settings, _BOARD)
    if settings.clock != NO_CLOCK:
        settings = _ask(output, settings, {"second_clock": f"Clock for {second} (or same)"})
    corners = f"Corners given to {first} (up to 4; -1 to -4 for {second})"
    return _ask(output, settings, {"handicap": corners})


def _ask(output: Output, settings: Settings, questions: dict[str, str]) -> Settings:
    answers: dict[str, Any] = {}
    for key, question in questions.items():
        default = f" [{getattr(settings, key)}]".removesuffix(" []")
        while answer := output.read_or_back(f"{question}{default}> "):
            if answer == "back":  # with a capital, it may be a name
                raise BackError
            if key in ("opponent", "black_engine", "white_engine"):
                answer = re.sub(r"(?i)^(level ?)?(?=\d+$)", "level", answer)
            try:
                answers[key] = check_setting(key, answer)
                break
            except (ValueError, OthelloError) as error:
                output.say(f"{answer[:40]!r} will not do: {error}.", WRONG)
        output.new_page()
    return replace(settings, **answers)
