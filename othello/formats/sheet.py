"""What writers write from: a script that is known to be legal, with every pass in its place.

A sheet is made from a `Game`, or straight from a script. The second way builds no nodes and no
positions, which makes converting a large file about twice as fast.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from othello.formats.results import main_end, result_at
from othello.formats.script import Script
from othello.model import PASS, Game, Node, Outcome, Position
from othello.model.bitboards import flipped_by, legal_squares
from othello.model.notation import move_names, moves_by_name


class Sheet(NamedTuple):
    """`end`, `result` and the script's `ending` are those of its first line."""

    script: Script
    end: Position
    result: str


def line_sheet(game: Game) -> Sheet:
    """The current line alone."""
    nodes = [game.root, *game.line()]
    return _sheet(game, nodes, nodes[-1])


def variations_sheet(game: Game) -> Sheet:
    """The main line and its variations, for formats in which a game ends with its last move.

    Moves that were taken back before a resignation are left out: they would be read as played.
    """
    end = main_end(game)
    return _sheet(game, list(_walk(game.root, stop_at=end)), end)


def tree_sheet(game: Game) -> Sheet:
    """The whole tree, the main line first, with the place that the game has reached in it."""
    nodes = list(_walk(game.root))
    steps = {node: step for step, node in enumerate(nodes)}
    sheet = _sheet(game, nodes, main_end(game))
    script = sheet.script
    script.current = steps[game.node]
    for step, node in enumerate(nodes):
        if node.conceded:
            script.conceded[step] = node.conceded
        if node.children and node.selected is not node.children[0]:
            script.selected[step] = steps[node.selected] if node.selected else None
    return sheet


def quick_sheet(script: Script) -> Sheet | None:
    """The sheet for one legal line of moves. `None` means that it takes a full replay to tell."""
    if script.parents or script.conceded or script.current not in (None, len(script.moves)):
        return None
    if script.selected or (played := _play(script)) is None:
        return None
    end, moves, plies = played
    movers = (script.start.turn.other, script.start.turn)
    if script.colors and script.colors != [movers[ply & 1] for ply in plies[1:]]:
        return None
    checked = replace(
        script,
        moves=moves,
        seconds={plies[step]: time for step, time in script.seconds.items() if step},
        comments={plies[step]: text for step, text in script.comments.items()},
        conceded={len(moves): script.ending} if script.ending else {},
        current=len(moves),
    )
    outcome = script.ending or Outcome.on_board(end)
    return Sheet(checked, end, outcome.score if outcome else script.info.result)


def _play(script: Script) -> tuple[Position, list[str], list[int]] | None:
    """The last position, the moves with their passes, and where each step now stands among them."""
    size, own, opponent, turn = script.start
    by_name = moves_by_name(size)
    moves: list[str] = []
    plies = [0]
    for name in script.moves:
        move = by_name.get(name)
        if move is None or (move != PASS and (own | opponent) >> move & 1):
            return None
        if move == PASS or not (flips := flipped_by(move, own, opponent, size)):
            if legal_squares(own, opponent, size) or not legal_squares(opponent, own, size):
                return None
            own, opponent = opponent, own
            moves.append("pass")
            if move != PASS and not (flips := flipped_by(move, own, opponent, size)):
                return None
        if move != PASS:
            own, opponent = opponent ^ flips, own | flips | 1 << move
            moves.append(name)
        plies.append(len(moves))
    return Position(size, own, opponent, turn.other if len(moves) % 2 else turn), moves, plies


def _sheet(game: Game, nodes: list[Node], end: Node) -> Sheet:
    names = move_names(game.size)
    script = Script(game.root.position, [names[node.move] for node in nodes[1:]], info=game.info)
    script.ending = end.conceded
    steps = {node: step for step, node in enumerate(nodes)}
    for step, node in enumerate(nodes):
        if node.parent and node.parent is not nodes[step - 1]:
            script.parents[step] = steps[node.parent]
        if step and node.seconds is not None:
            script.seconds[step] = node.seconds
        if node.comment:
            script.comments[step] = node.comment
    return Sheet(script, end.position, result_at(game, end))


def _walk(root: Node, stop_at: Node | None = None) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        if node is not stop_at:
            waiting += node.children[::-1]
