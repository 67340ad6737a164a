"""The commands that bring games in and out: `load`, `save` and `setup`; and a last save."""

import sys
from contextlib import suppress

from rich.cells import set_cell_size

from othello.app import editor
from othello.app.export import KINDS, export, path_exists, user_path
from othello.app.library import Filter, Library, LibraryRow, file_entries
from othello.app.messages import saved_elsewhere, sentence, unsaved
from othello.files.writer import Writer
from othello.formats import RecordError, read_path, read_text
from othello.formats.boards import parse_board
from othello.formats.game_record import Record
from othello.model import Color, Game, OthelloError, Position
from othello.model.notation import parse_moves
from othello.ui.terminal.output import NOTICE, WRONG, Output, QuitError

PAGE = 15
_BRUSHES = {"x": Color.BLACK, "black": Color.BLACK, "o": Color.WHITE, "white": Color.WHITE}
_EDITOR_HELP = (
    "x a1 b2: black discs   o c3: white discs   - d4: empty   turn: change who moves\n"
    "clear   start   done   cancel   or paste a whole board"
)


def load(output: Output, argument: str, size: int, encoding: str) -> Game | None:
    """The game in a file, or in the text itself. `None` if the user thinks better of it."""
    if not argument:
        raise OthelloError("say what to load: load game.pgn, or load f5d6c3")
    path = user_path(argument)
    is_file = path_exists(path) or path.suffix[1:].isalpha()
    records = read_path(path, encoding=encoding) if is_file else read_text(argument, size)
    library = Library(file_entries(records))
    library.load()
    if library.error:
        raise OthelloError(library.error)
    if library.note:
        output.say(sentence(library.note), NOTICE)
    entry = library.entries[0] if len(library.entries) == 1 else _pick(output, library)
    return _replay(output, entry.source) if entry and isinstance(entry.source, Record) else None


def save(output: Output, game: Game, argument: str) -> None:
    if not argument:
        raise OthelloError(
            "every move is saved automatically. To save a copy, name a file: save game.pgn\n"
            f"The endings are {', '.join(KINDS)}"
        )
    path = user_path(argument)
    if path_exists(path) and not output.agrees(f"{path} exists. Replace it?"):
        output.say("Nothing was saved.")
        return
    output.say(export(game, path))


def save_before_leaving(output: Output, writer: Writer) -> bool:
    """Try once more what could not be saved, and offer another place. False if it is lost."""
    with suppress(QuitError):
        while not writer.retry() and output.interactive:
            output.say(unsaved(writer), WRONG)
            with output.explaining():
                if folder := output.read("Another folder (Enter tries again, quit gives up)> "):
                    output.say(saved_elsewhere(writer.save_elsewhere(user_path(folder))))
    if writer.cause:
        print(output.plain(unsaved(writer)), file=sys.stderr)
    return not writer.cause


def set_up(output: Output, position: Position, argument: str) -> Position | None:
    """A position given whole, or edited from `position`. `None` if that is cancelled."""
    if argument:
        position = parse_board(argument)
        editor.check_playable(position)
        return position
    output.say(_EDITOR_HELP, "dim")
    while True:
        output.board(position)
        output.say(f"{editor.describe(position)} Type done or cancel to leave.")
        line = output.read("setup> ", escape="cancel")
        output.new_page()
        with output.explaining(_EDITOR_HELP):
            if line.lower() == "cancel":
                return None
            if line.lower() == "done":
                editor.check_playable(position)
                return position
            position = _edit(position, line)


def _edit(position: Position, line: str) -> Position:
    word, _, rest = line.lower().partition(" ")
    if word in (*_BRUSHES, "-") and any(mark.isdigit() for mark in rest):
        for square in parse_moves(rest, position.size):
            if square >= 0:
                position = editor.with_disc(position, square, _BRUSHES.get(word))
        return position
    if word == "turn":
        return position.with_turn(_BRUSHES.get(rest.strip(), position.turn.other))
    if word in ("clear", "start"):
        return editor.cleared(position) if word == "clear" else Position.start(position.size)
    return parse_board(line)


def _pick(output: Output, library: Library) -> LibraryRow | None:
    while True:
        output.say(_row("#", "Black", "White", "Result", "Year", "Event"), "dim")
        for each in library.matches[:PAGE]:
            output.say(
                _row(each.number, each.black, each.white, each.result, each.date, each.event)
            )
        found, total = len(library.matches), len(library.entries)
        if found > PAGE or not found:
            count = f"{found:,} of {total:,} games match" if found < total else f"{total:,} games"
            output.say(f"{count}; these are the first {PAGE}." if found else f"{count}.", "dim")
        prompt = "Game number, player, 'event NAME' or 'year N' (Enter cancels)> "
        answer = output.read(prompt, escape="")
        word, _, rest = answer.partition(" ")
        if not answer:
            return None
        if answer.isdecimal() and len(answer) < 10 and 1 <= int(answer) <= len(library.entries):
            return library.entries[int(answer) - 1]
        library.narrow(Filter(**{word: rest}) if word in ("event", "year") else Filter(answer))


def _row(number: object, black: str, white: str, result: str, date: str, event: str) -> str:
    names = " ".join(set_cell_size(name, 20) for name in (black, white))  # kanji are twice as wide
    return f"{number:>6} {names} {result:>7} {date[:4]:<4} {set_cell_size(event, 15).rstrip()}"


def _replay(output: Output, record: Record) -> Game | None:
    try:
        game = record.game()
    except RecordError as error:
        if error.game is None:
            raise
        output.say(sentence(error), WRONG)
        if error.suggestion and output.agrees("Open the game with that correction?"):
            return error.suggestion.game
        return error.game if output.agrees("Open the game up to there?") else None
    if record.note:
        output.say(record.note, NOTICE)
    return game
