"""Prints a game: its board with the players beside it, and its end."""

from collections.abc import Mapping

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from othello.app import messages
from othello.app.characters import character_of
from othello.app.controller import Controller
from othello.app.heat import Heat, heat_color
from othello.app.summary import Ending, GameSummary, NextStep
from othello.model import Color, Position, move_name
from othello.model.geometry import squares_of
from othello.ui.terminal.board import Marks
from othello.ui.terminal.output import NOTICE, RIGHT, WRONG, Output

LONGEST_NAME = 20
RULES = """\
Trap a straight run of the other side's discs between yours, and they turn over.
With no such move you pass. When neither can move, more discs wins."""
_ENDING_STYLES = {Ending.WON: f"bold {RIGHT}", Ending.LOST: f"bold {WRONG}"}


def game_marks(controller: Controller) -> Marks:
    game = controller.game
    last = game.node.last_placed()
    return Marks(
        legal=0 if game.outcome else game.position.legal_squares(),
        last=last.move if last else None,
        flipped=last.parent.position.flips(last.move) if last and last.parent else 0,
    )


def heat_marks(output: Output, marks: Marks, heat: Mapping[int, Heat]) -> Marks:
    marks.labels = {square: output.plain(each.label) for square, each in heat.items()}
    marks.label_colors = {
        square: ("#000000" if share > 0.4 else "#ffffff", f"#{bytes(heat_color(share)).hex()}")
        for square, (_, share) in heat.items()
    }
    return marks


def game_notes(controller: Controller) -> list[str]:
    """How the match stands, whether the game counts, and its opening. Its ending says the rest."""
    game, setup = controller.game, controller.setup
    match, status = messages.match_progress(setup), ""
    if not game.outcome:
        status = controller.assistance.status
        if setup.match and setup.match.margins:
            match = f"{match}. {messages.match_standing(setup, controller.outcome)}"
    return list(filter(None, (match, status, messages.opening_caption(game))))


def show_game(
    output: Output, controller: Controller, heat: Mapping[int, Heat] | None = None
) -> None:
    game, setup, notes = controller.game, controller.setup, game_notes(controller)
    opponent = setup.spec(setup.you.other) if setup.you else ""
    if character_of(opponent) and not messages.match_progress(setup):
        notes.insert(0, f"Against {messages.level_and_nickname(opponent)}")
    output.say()
    output.board(
        game.position,
        **vars(heat_marks(output, game_marks(controller), heat or {})),
        beside=[
            *(player_line(output, controller, color) for color in Color),
            Text(),
            *(output.text(note, "dim") for note in notes),
        ],
    )


def show_ending(output: Output, controller: Controller, summary: GameSummary) -> None:
    style = _ENDING_STYLES.get(summary.ending, "bold")
    outcome, verdict = summary.outcome, messages.verdict(controller)
    result = f"{verdict}: {outcome.score}"  # Black first, as scripts expect
    if output.interactive and outcome.winner:
        least, most = sorted((outcome.black, outcome.white))
        result = verdict if controller.game.node.conceded else f"{verdict} by {most} to {least}"
    output.say(f"\nGame over. {result}.", style)
    output.say(summary.how)
    if summary.first_win:
        output.say(f"★ {summary.first_win}!", f"bold {NOTICE}")
    if summary.rating:
        output.say(f"{summary.rating}.")
    if record := summary.no_star or summary.record:
        output.say(f"{record}.")
    if standing := messages.match_standing(controller.setup, outcome):
        output.say(f"{standing}.", "bold")


def what_next(controller: Controller, summary: GameSummary) -> str:
    if summary.step is NextStep.NEXT_GAME and (match := controller.setup.match):
        return f"Press Enter for game {match.number + 1}. Or type review, menu or quit."
    if summary.step is NextStep.SCORECARD:
        return "Type scorecard, rematch, review, menu or quit."
    other = f"next to play {summary.opponent.name}" if summary.opponent else ""
    if summary.step is NextStep.NEW_OPPONENT:
        return f"Type {other}. Or review, rematch, rating, menu or quit."
    if summary.step is NextStep.REVIEW:
        return f"Type review to see where it turned. Or rematch, {other or 'rating'}, menu or quit."
    return "Type rematch, review, menu or quit."


def how_to_start(output: Output, controller: Controller) -> str:
    if controller.setup.study:
        return "Type review, undo, redo or go 20. To play on from a position: white level5"
    side = ""
    if you := controller.setup.you:
        side = (
            f"You are {you}. "
            if output.colored
            else f"You are {you} ({output.board_style.disc(you)}). "
        )
    position = controller.game.position
    squares = squares_of(position.legal_squares()) if controller.human_to_move else []
    example = f", such as {move_name(squares[0], position.size)}" if squares else ""
    return f"{side}Type a marked square{example}, or help."


def mover(controller: Controller, color: Color) -> str:
    """`Black`, or `Ann (Black)` for a friend with a name."""
    name = controller.setup.name(color)
    return f"{name} ({color})" if controller.setup.friends and name != str(color) else str(color)


def legal_moves(position: Position) -> str:
    return ", ".join(move_name(move, position.size) for move in position.legal_moves())


def player_line(output: Output, controller: Controller, color: Color) -> Text:
    game = controller.game
    names = {side: output.plain(messages.side_name(controller, side)) for side in Color}
    name = set_cell_size(names[color], min(LONGEST_NAME, max(map(cell_len, names.values()))))
    style = "bold" if color is game.position.turn and not game.outcome else ""
    line = Text.assemble(
        output.board_style.disc(color), (f" {name} {game.position.count(color):>3}", style)
    )
    if controller.clock:
        seconds = controller.clock.remaining(color)
        style = WRONG if seconds < messages.LOW_ON_TIME else style
        line.append(f" {messages.clock_text(seconds):>6}", style)
    return line
