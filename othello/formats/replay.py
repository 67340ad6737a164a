"""Plays a script into a game, and explains the first move that cannot be played."""

from dataclasses import replace
from itertools import repeat

from othello.formats.errors import RecordError, Suggestion
from othello.formats.mending import find_repair
from othello.formats.names import excerpt, safe_text
from othello.formats.script import Script
from othello.model import (
    PASS,
    Color,
    Game,
    GameInfo,
    IllegalMoveError,
    Node,
    NotationError,
    OthelloError,
    Position,
    move_name,
    parse_move,
)
from othello.model.bitboards import flipped_by
from othello.model.notation import moves_by_name

_OTHER = {color: color.other for color in Color}


def replay(script: Script, info: GameInfo) -> tuple[Game, list[Node]]:
    """The game at the end of its main line, and the node that each step of the script led to."""
    game = Game(script.start, info)
    nodes = [game.root]
    try:
        _play_all(script, nodes)
    except OthelloError as cause:
        raise _explain(cause, script, game, nodes) from None
    _annotate(script, nodes)
    game.node = game.last
    if script.conceded:
        game.node.conceded = script.conceded
    if info.result and game.outcome:
        info.result = ""  # the moves say it better
    return game, nodes


def _play_all(script: Script, nodes: list[Node]) -> None:
    size = script.start.size
    by_name, parents = moves_by_name(size), script.parents
    node = nodes[0]
    for name, color in zip(script.moves, script.colors or repeat(None), strict=False):
        if parents and len(nodes) in parents:
            node = nodes[parents[len(nodes)]]
        move = by_name.get(name, PASS)
        _, own, opponent, turn = node.position
        # Nearly every move is the next disc of a plain line, and this is twice as fast as `_play`.
        if (
            move != PASS
            and (color is None or color is turn)
            and not node.children
            and not (own | opponent) >> move & 1
            and (flips := flipped_by(move, own, opponent, size))
        ):
            after = (size, opponent ^ flips, own | flips | 1 << move, _OTHER[turn])
            child = node.selected = Node(tuple.__new__(Position, after), move, node)
            node.children.append(child)
            node = child
        else:
            node = _play(node, name, color)
        nodes.append(node)


def _play(node: Node, name: str, color: Color | None) -> Node:
    """The node after a written move, and after the forced pass before it if that was left out."""
    position = node.position
    move = parse_move(name, position.size)
    if move == PASS and position.is_over:
        return node  # some programs end a record with a pass or two
    if move != PASS and position.must_pass:
        node = _child(node, PASS)
    if color not in (None, node.position.turn) and not position.is_over:
        raise IllegalMoveError(f"it is {node.position.turn}'s turn")
    return _child(node, move)


def _child(parent: Node, move: int) -> Node:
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
            nodes[step].comment = safe_text(comment, multiline=True)


def _explain(cause: OthelloError, script: Script, game: Game, nodes: list[Node]) -> RecordError:
    step, size = len(nodes), game.size
    _annotate(script, nodes)
    game.go_to(nodes[script.parents.get(step, step - 1)])
    number = script.start.empties - game.position.empties + 1
    name = excerpt(script.moves[step - 1])
    if isinstance(cause, NotationError):
        why = f"is not a square: they run from a1 to {move_name(size * size - 1, size)}"
    else:
        why = f"is illegal: {cause}"
    suggestion = _suggest(script, step, game.info)
    error = RecordError(f"move {number} ({name}) {why}" + (f"; {suggestion}" if suggestion else ""))
    error.move_number, error.move, error.game, error.suggestion = number, name, game, suggestion
    game.info.result = ""  # it was the result of a longer game
    return error


def _suggest(script: Script, step: int, info: GameInfo) -> Suggestion | None:
    repair = None if script.parents else find_repair(script.start, script.moves, step - 1)
    if repair is None:
        return None
    moves = list(script.moves)
    replaces = "" if repair.inserted else moves.pop(repair.index)
    moves.insert(repair.index, repair.move)
    if repair.inserted:  # times and comments would now be a step out
        mended = Script(script.start, moves, conceded=script.conceded)
    else:
        mended = replace(script, moves=moves, colors=[])
    game, nodes = replay(mended, replace(info, tags=dict(info.tags)))
    number = script.start.empties - nodes[repair.index + 1].position.empties
    return Suggestion(number, repair.move, excerpt(replaces), game)
