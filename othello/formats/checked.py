"""What writers take: a parsed game that is known to be legal, with every pass in its place.

It is made from a `Game`, or straight from a `ParsedGame`. The second way builds no tree, which
makes converting a large file faster.
"""

from collections.abc import Sequence
from typing import NamedTuple

from othello.formats.parsed import ParsedGame, play_line
from othello.formats.results import Stated, contradicts, final_result, main_end, result_at
from othello.model import Game, Position
from othello.model.game import Node, walk
from othello.model.notation import move_names


class CheckedGame(NamedTuple):
    """A legal game, with the last position and the result of its first line."""

    parsed: ParsedGame
    end: Position
    result: str

    @property
    def stops_early(self) -> bool:
        """Whether the moves alone do not give the result."""
        return bool(self.parsed.ending or (self.end.empties and not self.end.is_over))

    def ends_as(self, stated: Stated) -> bool:
        """Whether a file that stated this would be read back with the same result and ending."""
        ending = self.parsed.ending
        if stated.termination is not (ending and ending.termination):
            return False
        if self.stops_early:
            return stated.result == self.result
        return not contradicts(stated.result, self.end)


def current_line(game: Game) -> CheckedGame:
    """The current line alone."""
    nodes = [game.root, *game.line()]
    return _checked(game, nodes, nodes[-1])


def with_variations(game: Game) -> CheckedGame:
    """The main line and its variations, for formats in which a game ends with its last move.

    Moves that were taken back before a resignation are left out: they would be read as played.
    """
    end = main_end(game)
    return _checked(game, list(walk(game.root, stop_at=end)), end)


def whole_tree(game: Game) -> CheckedGame:
    """The whole tree, the main line first, with the place that the game has reached in it."""
    nodes = list(walk(game.root))
    steps = {node: step for step, node in enumerate(nodes)}
    checked = _checked(game, nodes, main_end(game))
    parsed = checked.parsed
    parsed.current = steps[game.node]
    for step, node in enumerate(nodes):
        if node.conceded:
            parsed.conceded[step] = node.conceded
        if node.children and node.selected is not node.children[0]:
            parsed.selected[step] = steps[node.selected] if node.selected else None
    return checked


def check_line(parsed: ParsedGame) -> CheckedGame | None:
    """Complete a game that is one legal line. `None` means that it takes a full replay to tell."""
    start, written = parsed.start, parsed.moves
    if parsed.parents or parsed.conceded or parsed.selected:
        return None
    if parsed.current not in (None, len(written)) or (played := play_line(start, written)) is None:
        return None
    moves, end = list(map(move_names(start.size).__getitem__, played[0])), played[1]
    plies: Sequence[int] = range(len(moves) + 1)  # where each step stands, now with the passes
    if len(moves) > len(written):
        plies = [0, *(ply for ply, move in enumerate(moves, 1) if move != "pass")]
    if len(plies) != len(written) + 1:  # some passes are written, and some are not
        return None
    movers = (start.turn.other, start.turn)
    if parsed.colors and parsed.colors != [movers[ply & 1] for ply in plies[1:]]:
        return None
    if len(moves) > len(written):
        parsed.take_details(parsed, plies)
    parsed.moves, parsed.colors, parsed.current = moves, [], len(moves)
    parsed.conceded = {len(moves): parsed.ending} if parsed.ending else {}
    return CheckedGame(parsed, end, final_result(parsed.info.result, parsed.ending, end))


def _checked(game: Game, nodes: list[Node], end: Node) -> CheckedGame:
    names = move_names(game.size)
    parsed = ParsedGame(
        game.root.position, [names[node.move] for node in nodes[1:]], info=game.info
    )
    parsed.ending = end.conceded
    steps = {node: step for step, node in enumerate(nodes)}
    for step, node in enumerate(nodes):
        if node.parent and node.parent is not nodes[step - 1]:
            parsed.parents[step] = steps[node.parent]
        if step and node.seconds is not None:
            parsed.seconds[step] = node.seconds
        if node.comment:
            parsed.comments[step] = node.comment
        if node.extras:
            parsed.extras[step] = list(node.extras)
    return CheckedGame(parsed, end.position, result_at(game, end))
