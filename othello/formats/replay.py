"""Plays a parsed game into a `Game`, and explains the first move that cannot be played."""

from dataclasses import replace
from itertools import zip_longest

from othello.formats.errors import FormatError, RecordError, Suggestion
from othello.formats.parsed import ParsedGame
from othello.formats.repair import find_repair
from othello.formats.results import final_result, main_end
from othello.formats.text import excerpt
from othello.model import PASS, Color, Game, Move, Position, move_name
from othello.model.errors import IllegalMoveError, NotationError
from othello.model.game import Node, with_passes
from othello.model.notation import PASS_WORDS, moves_by_name, parse_move


def replay(parsed: ParsedGame) -> Game:
    """The game at the end of its main line, or wherever the file says that it stood."""
    game = Game(parsed.start, parsed.info)
    nodes = [game.root]  # the node that each step leads to
    moves, parents = moves_by_name(game.size), parsed.parents
    try:
        for step, (name, color) in enumerate(zip_longest(parsed.moves, parsed.colors), 1):
            move = moves[name] if name in moves else parse_move(name, game.size)
            nodes.append(_play(nodes[parents[step]] if step in parents else nodes[-1], move, color))
    except (IllegalMoveError, NotationError) as cause:
        raise _explain(cause, parsed, game, nodes) from None
    _annotate(parsed, nodes)
    _restore(parsed, game, nodes)
    if (recorded := game.info.result) and (outcome := (end := main_end(game)).outcome):
        is_kept = end.conceded and final_result(recorded, outcome, end.position) != outcome.score
        game.info.result = recorded if is_kept else ""  # the moves say it better
    return game


def _play(node: Node, move: Move, color: Color | None) -> Node:
    """The node after a written move, and after the forced pass before it if that was left out."""
    position = node.position
    if move == PASS and position.is_over:
        return node  # some programs end a record with a pass or two
    if color and color is not position.turn and (move == PASS or not position.must_pass):
        over = position.is_over
        raise IllegalMoveError("the game is over" if over else f"it is {position.turn}'s turn")
    try:
        end = position.play(move)
    except IllegalMoveError:
        end = with_passes(position, [move])[1]
        node = _child(node, PASS, position.play(PASS))
    if color is end.turn:
        raise IllegalMoveError(f"it is {color.other}'s turn")
    return _child(node, move, end)


def _child(parent: Node, move: Move, position: Position) -> Node:
    for child in parent.children:
        if child.move == move:
            return child
    parent.children.append(child := Node(position, move, parent))
    parent.selected = parent.children[0]
    return child


def _annotate(parsed: ParsedGame, nodes: list[Node]) -> None:
    for step, seconds in parsed.seconds.items():
        if 0 < step < len(nodes) and nodes[step] is not nodes[step - 1]:
            nodes[step].seconds = seconds
    # Two steps share a node where a variation repeats a move, or a pass follows the game's end.
    for step, comment in parsed.comments.items():
        if step < len(nodes):
            nodes[step].comment = "\n".join(filter(None, (nodes[step].comment, comment)))
    for step, extras in parsed.extras.items():
        if step < len(nodes):
            nodes[step].extras += tuple(extras)


def _restore(parsed: ParsedGame, game: Game, nodes: list[Node]) -> None:
    if parsed.ending:
        game.last.conceded = parsed.ending
    for step, outcome in parsed.conceded.items():
        nodes[step].conceded = outcome
    for step, child in parsed.selected.items():
        if child is not None and nodes[child].parent is not nodes[step]:
            raise FormatError("its selected line has a move that does not follow the one before")
        nodes[step].selected = None if child is None else nodes[child]
    if parsed.current is None:
        game.node = game.last
    else:
        game.go_to(nodes[parsed.current])


def _explain(cause: ValueError, parsed: ParsedGame, game: Game, nodes: list[Node]) -> RecordError:
    step, size = len(nodes), game.size
    _annotate(parsed, nodes)
    game.go_to(nodes[parsed.parent_of(step)])
    number = game.discs_placed() + 1
    name = excerpt(parsed.moves[step - 1])
    if isinstance(cause, NotationError):
        why = f"is not a square: they run from a1 to {move_name(size * size - 1, size)}"
    else:
        why = f"is illegal: {cause}"
    suggestion = _suggest(parsed, step)
    error = RecordError(f"move {number} ({name}) {why}" + (f"; {suggestion}" if suggestion else ""))
    error.move_number, error.move, error.game, error.suggestion = number, name, game, suggestion
    game.info.result = ""  # it was the result of a longer game
    return error


def _suggest(parsed: ParsedGame, step: int) -> Suggestion | None:
    repair = None if parsed.parents else find_repair(parsed.start, parsed.moves, step - 1)
    if repair is None:
        return None
    moves = list(parsed.moves)
    replaces = "" if repair.inserted else moves.pop(repair.index)
    moves.insert(repair.index, repair.move)
    info = replace(parsed.info, tags=dict(parsed.info.tags))
    repaired = ParsedGame(parsed.start, moves, ending=parsed.ending, info=info)
    shift = int(repair.inserted)
    repaired.take_details(parsed, [n + shift * (n > repair.index) for n in range(len(moves) + 1)])
    number = 1 + sum(name not in PASS_WORDS for name in moves[: repair.index])
    return Suggestion(number, repair.move, excerpt(replaces), replay(repaired))
