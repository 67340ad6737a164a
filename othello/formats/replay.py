"""Plays a script into a game, and explains the first move that cannot be played."""

from dataclasses import replace

from othello.formats.errors import FormatError, RecordError, Suggestion
from othello.formats.mending import find_repair
from othello.formats.names import excerpt
from othello.formats.results import main_end
from othello.formats.script import Script
from othello.model import (
    PASS,
    Color,
    Game,
    IllegalMoveError,
    Node,
    NotationError,
    move_name,
    parse_move,
)
from othello.model.notation import PASS_WORDS


def replay(script: Script) -> Game:
    """The game at the end of its main line, or wherever the script says that it stood."""
    game = Game(script.start, script.info)
    nodes = [game.root]  # the node that each step leads to
    try:
        for step, name in enumerate(script.moves, 1):
            color = script.colors[step - 1] if script.colors else None
            nodes.append(_play(nodes[script.parents.get(step, step - 1)], name, color))
    except (IllegalMoveError, NotationError) as cause:
        raise _explain(cause, script, game, nodes) from None
    _annotate(script, nodes)
    _restore(script, game, nodes)
    if game.info.result and main_end(game).outcome:
        game.info.result = ""  # the moves say it better
    return game


def _play(node: Node, name: str, color: Color | None) -> Node:
    """The node after a written move, and after the forced pass before it if that was left out."""
    position = node.position
    move = parse_move(name, position.size)
    try:
        return _child(node, move, color)
    except IllegalMoveError:
        if position.is_over:
            if move == PASS:
                return node  # some programs end a record with a pass or two
            raise IllegalMoveError("the game is over") from None
        if move == PASS or not position.must_pass:
            raise
    return _child(_child(node, PASS, None), move, color)


def _child(parent: Node, move: int, color: Color | None) -> Node:
    if color and color is not parent.position.turn:
        raise IllegalMoveError(f"it is {parent.position.turn}'s turn")
    for child in parent.children:
        if child.move == move:
            return child
    child = Node(parent.position.play(move), move, parent)
    parent.children.append(child)
    parent.selected = parent.children[0]
    return child


def _annotate(script: Script, nodes: list[Node]) -> None:
    for step, seconds in script.seconds.items():
        if 0 < step < len(nodes) and nodes[step] is not nodes[step - 1]:
            nodes[step].seconds = seconds
    for step, comment in script.comments.items():
        if step < len(nodes):
            nodes[step].comment = comment


def _restore(script: Script, game: Game, nodes: list[Node]) -> None:
    if script.ending:
        game.last.conceded = script.ending
    for step, outcome in script.conceded.items():
        nodes[step].conceded = outcome
    for step, child in script.selected.items():
        if child is not None and nodes[child].parent is not nodes[step]:
            raise FormatError("its selected line has a move that does not follow the one before")
        nodes[step].selected = None if child is None else nodes[child]
    if script.current is None:
        game.node = game.last
    else:
        game.go_to(nodes[script.current])


def _explain(cause: ValueError, script: Script, game: Game, nodes: list[Node]) -> RecordError:
    step, size = len(nodes), game.size
    _annotate(script, nodes)
    game.go_to(nodes[script.parent_of(step)])
    number = script.start.empties - game.position.empties + 1
    name = excerpt(script.moves[step - 1])
    if isinstance(cause, NotationError):
        why = f"is not a square: they run from a1 to {move_name(size * size - 1, size)}"
    else:
        why = f"is illegal: {cause}"
    suggestion = _suggest(script, step)
    error = RecordError(f"move {number} ({name}) {why}" + (f"; {suggestion}" if suggestion else ""))
    error.move_number, error.move, error.game, error.suggestion = number, name, game, suggestion
    game.info.result = ""  # it was the result of a longer game
    return error


def _suggest(script: Script, step: int) -> Suggestion | None:
    repair = None if script.parents else find_repair(script.start, script.moves, step - 1)
    if repair is None:
        return None
    moves = list(script.moves)
    replaces = "" if repair.inserted else moves.pop(repair.index)
    moves.insert(repair.index, repair.move)
    info = replace(script.info, tags=dict(script.info.tags))
    mended = Script(script.start, moves, ending=script.ending, info=info)
    if not repair.inserted:  # otherwise they would be a step out
        mended.seconds, mended.comments = script.seconds, script.comments
    number = 1 + sum(name not in PASS_WORDS for name in moves[: repair.index])
    return Suggestion(number, repair.move, excerpt(replaces), replay(mended))
