"""A match as a whole: its score, and how each of its games ended."""

from contextlib import suppress
from typing import NamedTuple

from othello.app import messages
from othello.app.controller import Controller
from othello.app.library import Preview
from othello.files.versioned import StoredFileError


class Scorecard(NamedTuple):
    controller: Controller  # of the game that it was asked for in
    standing: str  # `Ann wins the match 2-1`
    won: bool
    head_to_head: str  # of two friends, over all their games
    games: dict[int, Preview]  # by number: those that are over, and have not been deleted


def scorecard_of(controller: Controller) -> Scorecard:
    setup, saves, games = controller.setup, controller.services.saves, {}
    assert setup.match is not None
    latest, outcome = setup, controller.outcome
    for number, path in saves.games_of(setup.match).items():
        with suppress(StoredFileError):
            saved = saves.load(controller.slot.path if number == setup.match.number else path)
            if number > setup.match.number:
                latest, outcome = saved.setup, saved.reached.outcome
            if saved.reached.outcome:
                games[number] = Preview.of(saved)
    won = bool(latest.match and outcome and latest.match.is_won_after(outcome))
    names = map(setup.name, (setup.match.first_color, setup.match.first_color.other))
    so_far = messages.head_to_head(controller.services.progress.games, *names) * setup.friends
    return Scorecard(controller, messages.match_standing(latest, outcome), won, so_far, games)
