"""Moving about a game that has variations, without changing it."""

from collections.abc import Sequence

from othello.model.game import Game, Node


class GameBrowser:
    """A cursor in `game`. A subclass says which of its lines is the game itself."""

    game: Game

    @property
    def line(self) -> Sequence[Node]:
        """The game itself, from the root on, as opposed to its variations."""
        raise NotImplementedError

    @property
    def in_variation(self) -> bool:
        return self.game.node not in self.line

    @property
    def index(self) -> int:
        """Where in `line` the cursor is, or where its variation left it."""
        line = set(self.line)
        return sum(node in line for node in self.game.node.path())

    def go_to(self, node: Node) -> None:
        """Stepping back onto the game makes the game the current line again."""
        if node in (line := self.line):
            self.game.go_to(line[-1])
        self.game.go_to(node)

    def step(self, moves: int) -> None:
        """Along the current line, as far as it goes."""
        game = self.game
        allowed = {game.node, *self.stops()}
        stops = [game.root, *(node for node in game.line() if node in allowed)]
        stop = stops[min(max(stops.index(game.node) + moves, 0), len(stops) - 1)]
        if stop is not game.node:
            self.go_to(stop)

    def stops(self) -> Sequence[Node]:
        """Where a step may end."""
        return self.game.line()
