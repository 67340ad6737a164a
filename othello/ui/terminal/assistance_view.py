"""Help during a game, at the prompt: `hint`, `heatmap`, `eval`, `tree` and the blunder warning."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from othello.app import messages
from othello.app.commentary import Commentary
from othello.app.controller import Controller
from othello.app.heat import heat_of_scores, heat_of_weights
from othello.app.setup import Aid, find_player
from othello.app.thinking import ChooseMove, Thinking
from othello.engines import Result
from othello.lab.narration.summaries import title_of
from othello.model import Move, OthelloError, move_name
from othello.model.notation import parse_moves
from othello.players.spec import Spec
from othello.ui.terminal.game_view import show_game
from othello.ui.terminal.output import NOTICE, Output
from othello.ui.terminal.tree import print_tree
from othello.ui.terminal.waiting import wait

LONGEST_LINE = 13  # moves that fit on a line of 80 columns, whatever the board


def hint(output: Output, controller: Controller) -> None:
    """The step that has just been asked for."""
    assistance, position = controller.assistance, controller.game.position
    if assistance.awaits_hint:
        _think(output, controller)
    assistance.rest()
    if (step := assistance.hint) is None:
        raise OthelloError("there is no hint to give now")
    legal = position.legal_squares()
    if step.squares:
        output.board(position, legal=legal, marked=step.squares)
    output.say(step.text, "bold")
    if assistance.has_more_hints:
        output.say("Type hint again for more.", "dim")


def warns_of(output: Output, controller: Controller, move: Move) -> bool:
    """Whether the blunder warning holds a move back. A script's moves are never held."""
    assistance = controller.assistance
    if not (output.interactive and controller.human_to_move and assistance.shows(Aid.WARNING)):
        return False
    controller.suspend()
    _think(output, controller)
    objects = assistance.objects_to(move)
    assistance.rest()
    if objects:
        output.say(f"{assistance.warning} Type it again to play it.", NOTICE)
    return objects


def _think(output: Output, controller: Controller) -> None:
    def ready() -> bool:
        controller.assistance.update(overlays=False)
        return controller.assistance.ready

    wait(output, controller.services, "Thinking…", ready)


def weights(output: Output, controller: Controller) -> None:
    show_game(output, controller, heat_of_weights(controller.game.size))
    output.say("The weight of each square, as Medium and Hard see it.", "dim")


def heatmap(output: Output, controller: Controller) -> None:
    size, result = controller.game.size, _analyse(output, controller)
    scores = controller.assistance.analysis.move_scores
    show_game(output, controller, heat_of_scores(scores))
    listed = ", ".join(f"{move_name(move, size)} {score}" for move, score in scores.items())
    turn, unit = controller.game.position.turn, result.score.unit.value
    if listed:
        output.say(f"For {turn}, in {unit} ({_how_deep(controller, result)}): {listed}")


def evaluation(output: Output, controller: Controller) -> None:
    result = _analyse(output, controller)
    if score := controller.assistance.analysis.black_score:
        output.say(f"{messages.assessment(score)} ({_how_deep(controller, result)}).", "bold")
    if line := [move_name(move, controller.game.size) for move in result.pv]:
        more = " …" if len(line) > LONGEST_LINE else ""
        output.say(f"Best line: {' '.join(line[:LONGEST_LINE])}{more}")


def tree(output: Output, controller: Controller, argument: str) -> Callable[[], object]:
    """Run the engine's last search or a named player's from here, and return what prints it."""
    game, last = controller.game, controller.last_search
    first, _, rest = argument.partition(" ")
    here = replace(controller.turn, seed=None)
    try:
        line = parse_moves(argument, game.size)
        spec, turn = "alphabeta", here
        if last and not controller.setup.is_human(last.position.turn):
            spec, turn = controller.setup.searcher(last.position.turn), last.turn
            spec = spec if Spec.parse(spec).depth == Spec.parse(last.spec).depth else last.spec
    except OthelloError:
        spec, turn, line = find_player(first).spec, here, parse_moves(rest, game.size)
    search = Thinking(controller.services.player, ChooseMove(spec, turn, record=True))

    def finished() -> bool:
        search.update()
        return bool(search.result or search.error)

    wait(output, controller.services, "Searching…", finished)
    if search.error or search.tree is None:
        raise OthelloError(search.error)
    title = title_of(find_player(spec))
    return partial(print_tree, output.console, search.tree, title=title, line=line)


def why(output: Output, controller: Controller) -> str:
    """What set the computer's last move above the runner-up."""
    commentary = Commentary(controller)

    def explained() -> bool:
        commentary.update(0)
        return controller.services.player.idle

    if controller.last_search:
        wait(output, controller.services, "Thinking back…", explained)
    commentary.toggle_why()
    thought = commentary.thought()
    commentary.close()
    if thought is None:
        raise OthelloError("the computer has not just moved")
    return thought.sentence


def _analyse(output: Output, controller: Controller) -> Result:
    analysis = controller.assistance.analysis

    def finished() -> bool:
        analysis.follow(controller.game.position)
        return analysis.finished

    wait(output, controller.services, "Analysing…", finished)
    if analysis.result is None:
        raise OthelloError("there is no analysis to show")
    return analysis.result


def _how_deep(controller: Controller, result: Result) -> str:
    if controller.assistance.analysis.from_book:
        return "book"
    return "exact" if result.score.is_exact else f"depth {result.depth}"
