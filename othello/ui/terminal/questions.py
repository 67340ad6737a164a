"""The terminal's menu: a few questions, each with the last answer as its default."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from othello.app.messages import describe_choice, describe_saved
from othello.app.settings import Settings, check_setting
from othello.app.storage.saves import SavedGame
from othello.model import OthelloError
from othello.ui.terminal.output import Output

_PLAYERS = "level1 to level10, easy, medium, hard, or an algorithm such as dp:depth=6"
_MODES = {"1": "computer", "2": "friend", "3": "watch"}
_QUESTIONS = {
    "computer": {"opponent": "Opponent", "color": "Your colour (black, white, random)"},
    "friend": {},
    "watch": {"black_engine": "Black", "white_engine": "White"},
}
_ALWAYS = {"size": "Board size (4 to 16, even)", "clock": "Clock (such as 5m+3s, or none)"}


class QuitError(Exception):
    """The user typed `quit`, or the input ended."""


def read(output: Output, prompt: str) -> str:
    line = output.ask(prompt)
    if line is None or line.lower() in ("quit", "exit", "q"):
        raise QuitError
    return line


def choose_game(
    output: Output, settings: Settings, saved: SavedGame | None, is_command: Callable[[str], bool]
) -> tuple[Settings | SavedGame, str]:
    """What to play. A move or a command starts the usual game, and is returned to be run in it."""
    output.say("Othello", "bold")
    output.say(f"  Enter  {describe_choice(settings)}")
    if saved:
        output.say(f"  c      Continue: {describe_saved(saved)}")
    output.say("  1      Play the computer\n  2      Play a friend\n  3      Watch two engines")
    while True:
        line = read(output, "Choose> ")
        answer = line.lower()
        if answer in _MODES:
            return _ask_details(output, replace(settings, mode=_MODES[answer])), ""
        if answer in ("c", "continue"):
            if saved:
                return saved, ""
            output.say("There is no unfinished game to continue.", "red")
        elif not answer or re.fullmatch(r"[a-p]\d+", answer) or is_command(answer):
            return settings, line
        else:
            output.say(f"{line[:20]!r} is not a choice: press Enter, or type 1, 2 or 3.", "red")


def _ask_details(output: Output, settings: Settings) -> Settings:
    if settings.mode != "friend":
        output.say(f"Players: {_PLAYERS}.", "dim")
    answers: dict[str, Any] = {}
    for key, question in (_QUESTIONS[settings.mode] | _ALWAYS).items():
        while answer := read(output, f"{question} [{getattr(settings, key)}]> "):
            if key in ("opponent", "black_engine", "white_engine") and answer.isdigit():
                answer = f"level{answer}"
            try:
                answers[key] = check_setting(key, answer)
                break
            except (ValueError, OthelloError) as error:
                output.say(f"{answer[:40]!r} will not do: {error}.", "red")
    return replace(settings, **answers)
