"""Opening a game: a new one, a saved one, or one from a file or the clipboard. And saving it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from othello.app import new_game
from othello.app.actions import Action, GameActions, Interface, Question, begin
from othello.app.controller import Controller
from othello.app.export import KINDS, export, suggested_name
from othello.app.library import Library, LibraryRow, file_entries
from othello.app.messages import sentence
from othello.app.settings import NO_CLOCK
from othello.app.setup import Setup
from othello.formats import RecordError, read_path, read_text
from othello.formats.game_record import Record
from othello.formats.limits import OVER_PASTE_LIMIT
from othello.formats.results import main_end
from othello.model import Game
from othello.ui.window.destinations import (
    ToAnalysis,
    ToGame,
    ToGameList,
    ToListedGame,
    ToPositions,
    ToReview,
    ToScorecard,
)
from othello.ui.window.kit.dialogs import ask
from othello.ui.window.kit.menu import Item
from othello.ui.window.screen import Context

FIRST_READ = 0.15  # seconds; the rest of a long file is read while its list is on show


def actions_of(app: Context, controller: Controller) -> GameActions:
    interface = Interface(
        open_game=lambda game: app.go(ToGame(game)),
        open_review=lambda game: app.go(ToReview(game.game, game.setup.you, game.save)),
        open_scorecard=lambda card: app.go(ToScorecard(card)),
        notify=app.notify,
    )
    return GameActions(controller, interface)


def perform(app: Context, action: Action) -> None:
    def put(question: Question, then: Callable[[], object]) -> None:
        key = "" if question.for_opponent else action.name  # asking twice is not their consent
        ask(app, question.title, question.text, {question.yes: then}, key, question.no)

    action.perform(put)


def item_for(app: Context, action: Action) -> Item:
    call = partial(perform, app, action)
    item = Item(action.label, call, action.name, action.on)
    return item if action.possible else item.only_if(False, sentence(action.refusal))


def start_game(app: Context, game: Game, setup: Setup) -> Controller:
    controller = Controller(app.services, game, setup, app.now)
    perform(app, begin(controller, lambda opened: app.go(ToGame(opened))))
    return controller


def play_opponent(app: Context, spec: str) -> None:
    """Start a plain game against an opponent, and make it the menu's choice from now on."""
    app.services.settings_file.choose_mode("computer")
    app.services.settings_file.update(opponent=spec)
    choice = replace(app.settings, color="black", size=8, handicap=0, clock=NO_CLOCK)
    start_game(app, *new_game.fresh_game(choice, new_game.setup_from(choice, app.seed)))


def open_path(app: Context, path: str | Path) -> None:
    open_records(app, read_path(path, encoding=app.settings.encoding), Path(path))


def open_text(app: Context, text: str, size: int) -> None:
    if text:
        open_records(app, read_text(text, size))
    else:  # under X11, a large text arrives as none
        ask(app, "Nothing was opened", f"The clipboard has no text, or it is {OVER_PASTE_LIMIT}.")


def open_records(app: Context, records: Iterator[Record], file: Path | None = None) -> None:
    """One game opens at once, and several as a list. Whatever was open stays open beneath."""
    library = Library(file_entries(records))
    library.load(FIRST_READ)
    if library.error and not library.entries:
        ask(app, "Nothing was opened", sentence(library.error))
    elif len(library.entries) == 1 and not (library.loading or library.error):
        open_entry(app, library.entries[0])
    else:
        to_list = ToPositions if library.holds_positions else ToGameList
        app.go(to_list(library, file.name if file else "Pasted games", file))
    if library.note:
        app.notify(sentence(library.note), warning=True)


def open_entry(app: Context, entry: LibraryRow) -> None:
    try:
        opened = _open(app, entry)
    except RecordError as error:
        answers: dict[str, Callable[[], object]] = {}
        if error.suggestion:
            answers["Open corrected"] = partial(app.go, ToAnalysis(error.suggestion.game))
        if error.game:
            answers["Open up to there"] = partial(app.go, ToAnalysis(error.game))
        ask(app, "This game has a fault", sentence(error), answers)
    else:
        if entry.match and isinstance(opened, Controller) and opened.finished:
            perform(app, actions_of(app, opened).scorecard())
            return
        app.go(opened if isinstance(opened, ToAnalysis) else ToListedGame(opened))
        if isinstance(entry.source, Record) and entry.source.note:
            app.notify(sentence(entry.source.note), warning=True)


def review_entry(app: Context, entry: LibraryRow) -> None:
    try:
        opened = _open(app, entry)
    except RecordError:
        open_entry(app, entry)  # which offers to correct it
        return
    if isinstance(opened, ToAnalysis):
        opened.game.go_to(main_end(opened.game))
        app.go(replace(opened, tab="review"))
        return
    if opened.game.last is not (end := main_end(opened.game)):
        opened.go_to(end)  # it was left in a variation
    perform(app, actions_of(app, opened).review())


def save_game(app: Context, game: Game) -> None:
    app.save_as("Save the game", suggested_name(game), KINDS, partial(export, game))


def _open(app: Context, entry: LibraryRow) -> Controller | ToAnalysis:
    """One of the user's own games comes with its players; anyone else's is for analysis."""
    if not isinstance(entry.source, Path):
        return ToAnalysis(entry.source.game())
    saved = app.services.saves.load(entry.source)
    if saved.setup.study:
        return ToAnalysis(saved.game, slot=saved.slot)
    return Controller.resume(app.services, saved, app.now)
