"""The player's rating, the list of opponents, and the saved games."""

from collections.abc import Sequence
from pathlib import Path

from rich.cells import set_cell_size
from rich.text import Text

from othello.app.characters import CHARACTERS
from othello.app.library import Library, LibraryRow, saved_entries
from othello.app.messages import placing
from othello.app.scorecard import Scorecard
from othello.app.storage.saves import SavedGame, Saves
from othello.coach.progress.results import GameRecord, Opponent
from othello.formats.wording import counted
from othello.ui.terminal.output import NOTICE, RIGHT, WRONG, Output, link

GRAPH_ROWS, GRAPH_GAMES = 4, 60
PAGE = 12


def show_record(output: Output, record: GameRecord) -> None:
    rating = record.rating
    if rating.placed:
        early = ", provisional" if rating.provisional else ""
        games = counted(rating.games, "rated game")
        output.say(
            f"\nYour rating: {rating.value} ± {rating.uncertainty}{early}, after {games}", "bold"
        )
    elif rating.games:
        output.say(f"\n{placing(rating)}.", "bold")
    else:
        output.say(
            "\nYou have no rating yet. Play the computer unaided, on 8×8, to get one.", "bold"
        )
    if rating.placed:
        _show_graph(output, [game.after.value for game in record.games()[-GRAPH_GAMES:]])
    show_opponents(output, record)


def show_opponents(output: Output, record: GameRecord) -> None:
    """Weakest first, each under the name to type for it."""
    suited = record.suited()
    heads = f"{'Opponent':<19}{'Rating':>6} {'W-D-L' * bool(record.games()):^5}"
    output.say(f"  {heads} (★ beaten, > suits you)", "dim")
    for each in (*record.opponents(), record.adaptive()):
        output.write(link(_opponent_row(each, suits=each.spec == suited.spec), each.spec))


def show_scorecard(output: Output, card: Scorecard) -> None:
    output.say(f"\n{card.standing}.", "bold")
    for number, game in card.games.items():
        about = output.text(f"Game {number}: {game.opponent}"), output.text(game.result)
        output.side_by_side(output.board_lines(game.position), [Text(), *about])
    if card.head_to_head:
        output.say(f"{card.head_to_head}.")


def _opponent_row(opponent: Opponent, *, suits: bool) -> Text:
    results = "-".join(map(str, opponent.results)) if any(opponent.results) else ""
    return Text.assemble(
        (
            f"{'>' if suits else ' '} {opponent.spec:<9}{CHARACTERS[opponent.spec].nickname:<10}",
            "bold" if suits else "",
        ),
        ("★" if opponent.beaten else " ", f"bold {NOTICE}"),
        f"{opponent.elo:>5} {results:^5} ",
        (opponent.summary, "" if suits else "dim"),
    )


def _show_graph(output: Output, ratings: Sequence[int]) -> None:
    """A column for each game, which is wider while there are few."""
    blocks = " .#" if output.ascii else " ▁▂▃▄▅▆▇█"
    steps, width = len(blocks) - 1, min(3, GRAPH_GAMES // len(ratings))
    low, high = min(ratings), max(*ratings, min(ratings) + 1)
    heights = [1 + (each - low) * (GRAPH_ROWS * steps - 1) // (high - low) for each in ratings]
    for row in reversed(range(GRAPH_ROWS)):
        label = {0: low, GRAPH_ROWS - 1: high}.get(row, "")
        cells = (blocks[min(max(height - row * steps, 0), steps)] * width for height in heights)
        output.write(Text.assemble((f"{label:>6} ", "dim"), ("".join(cells).rstrip(), RIGHT)))


def choose_saved_game(output: Output, saves: Saves) -> SavedGame | None:
    """List the user's games a page at a time, to open or delete one. `None` if none is chosen."""
    library, first = Library(saved_entries(saves)), 0
    while True:
        while library.loading and len(library.entries) <= first + PAGE:
            library.load(0)
        if not (library.entries or library.can_undo_delete):
            output.say("You have no saved games yet.")
            return None
        _list_games(output, library.entries[first : first + PAGE], saves)
        more = len(library.entries) > first + PAGE
        choices = (
            "A number to open, delete N" + ", more" * more + ", undo" * library.can_undo_delete
        )
        word, _, rest = output.read(f"{choices}, or Enter> ", escape="").lower().partition(" ")
        output.new_page()
        rows = {str(row.number): row for row in library.entries}
        if word in ("", "back"):
            return None
        if word in rows and isinstance(path := rows[word].source, Path):
            return saves.load(path)
        if word == "delete" and rest.strip() in rows:
            library.delete(rows[rest.strip()], saves)
            output.say(f"Game {rest.strip()} is deleted. Type undo to have it back.", NOTICE)
        elif word == "undo" and library.can_undo_delete:
            library.undo_delete()
        elif word == "more":
            first = first + PAGE if more else 0
        else:
            output.say("Give the number of a game in the list, as in: 2, or: delete 2", WRONG)


def _list_games(output: Output, rows: Sequence[LibraryRow], saves: Saves) -> None:
    output.say(f"\n{'#':>4}  {'Date':<12}{'Against':<25}{'Board':<7}Result", "dim")
    for row in rows:
        if preview := row.preview(saves):
            size = preview.position.size
            against = set_cell_size(output.plain(preview.opponent), 24)
            board = f"{size}×{size}"
            line = f"{row.number:>4}  {row.date:<12.10}{against} {board:<7}{preview.result}"
            output.write(link(output.text(line), str(row.number)))
        else:
            output.say(f"{row.number:>4}  This save cannot be read.", "dim")
