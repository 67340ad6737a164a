"""One search on show in the lab, and the chart's measurements."""

from othello.app.lab.jobs import Errand, MeasureGrowth, RecordSearch
from othello.app.services import Services
from othello.app.workers.thinking import Thinking
from othello.engines import HEURISTICS, Heuristic
from othello.lab import Tree
from othello.lab.growth import Point
from othello.lab.playback import Playback
from othello.lab.scene import Folds
from othello.model import Position
from othello.players import EnginePlayer, Spec, Turn, parse_player

ORDERS = {
    "natural": "Natural order",
    "best": "Best first",
    "worst": "Worst first",
    "random": "Random order",
}


class Pane:
    """Given a game's `thinking`, it shows that very search. Otherwise it has one run for it."""

    def __init__(
        self, spec: str, turn: Turn, speed: float, thinking: Thinking | None = None
    ) -> None:
        self.spec = Spec.parse(spec)
        self.turn = turn
        self.thinking = thinking
        self.stopped = False
        player = parse_player(spec)
        self.name = player.name
        self.notice = player.notice(turn.start.size)
        # The user's own code runs only in a worker, so its heuristic is not asked to explain here.
        self.heuristic: Heuristic | None = None
        if isinstance(player, EnginePlayer) and not player.runs_user_code:
            self.heuristic = player.limits_for(turn.start.size, turn.seed).heuristic
        elif (name := self.spec.options.get("heuristic", "mobility")) in HEURISTICS:
            self.heuristic = HEURISTICS[name]
        self._errand = None if thinking else Errand(RecordSearch(spec, turn), self._start_again)
        self._show(thinking.tree if thinking and thinking.tree else Tree(turn.position), speed)

    @property
    def error(self) -> str:
        source = self.thinking or self._errand
        return source.error if source else ""

    @property
    def title(self) -> str:
        """`Alpha-beta, depth 4, best first`."""
        options = self.spec.options
        depth = [f"depth {options['depth']}"] if "depth" in options else []
        order = options.get("order", "natural")
        return ", ".join([self.name, *depth, *[ORDERS[order].lower()] * (order != "natural")])

    def update(self, services: Services) -> bool:
        """Take in what has arrived. True if anything had."""
        before = self.tree, self.tree.totals, self.tree.steps, self.tree.finished
        if self._errand is not None:
            for batch in self._errand.update(services):
                self.tree.extend(batch)
            self.tree.finished = self._errand.done
        elif self.thinking is not None and self.thinking.tree is not None:
            if self.thinking.tree is not self.tree:  # its worker died, and it began again
                self._show(self.thinking.tree, self.playback.speed)
            if self.thinking.abandoned or self.thinking.error:
                self.tree.finished, self.stopped = True, not self.thinking.error
        return before != (self.tree, self.tree.totals, self.tree.steps, self.tree.finished)

    def interrupt(self) -> None:
        if self._errand is not None:
            self._errand.interrupt()

    def stop(self) -> None:
        """Keep what has been recorded, and search no more."""
        if self._errand is not None and not self._errand.done:
            self._errand.stop()
            self.tree.finished = self.stopped = True

    def _start_again(self) -> None:
        self._show(Tree(self.turn.position), self.playback.speed)

    def _show(self, tree: Tree, speed: float) -> None:
        self.tree = tree
        self.playback = Playback(tree, speed)
        self.folds = Folds(tree)


class Growth:
    """The points of the chart for one position, as they come in."""

    def __init__(self, spec: str, position: Position) -> None:
        self.job = MeasureGrowth(spec, position)
        self.points: list[Point] = []
        self.errand = Errand(self.job, self.points.clear)

    def update(self, services: Services) -> bool:
        before = len(self.points), self.errand.done
        self.points.extend(self.errand.update(services))
        return before != (len(self.points), self.errand.done)
