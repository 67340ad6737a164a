"""The work of the searches run one after another on one position, to be compared."""

from othello.app.lab.pane import Pane
from othello.engines import ENGINES, Style
from othello.engines.limits import DEFAULT_DEPTH
from othello.lab.record import Counts

SHOWN = 2


class Tally:
    """It starts afresh when the position, the depth or the heuristic changes."""

    def __init__(self) -> None:
        self._task: object = None
        self._work: dict[str, Counts] = {}

    def add(self, pane: Pane) -> None:
        if (task := _task_of(pane)) is None:
            return
        if task != self._task:
            self._task, self._work = task, {}
        self._work.pop(pane.short_title, None)
        self._work[pane.short_title] = pane.tree.totals

    def beside(self, pane: Pane) -> str:
        """What the last few other algorithms needed for the task that `pane` has finished."""
        others = [each for each in self._work.items() if each[0] != pane.short_title][-SHOWN:]
        if not others or _task_of(pane) != self._task:
            return ""
        return "  ·  ".join(
            f"{name}: {work.nodes:,} nodes, {work.leaves:,} leaves" for name, work in others
        )


def _task_of(pane: Pane) -> object:
    """What was asked of a search that ran to a fixed depth and finished; `None` for any other."""
    spec, tree = pane.spec.expanded(), pane.tree
    fixed = spec.name in ENGINES and ENGINES[spec.name].style is Style.FIXED_DEPTH
    if (
        not (fixed and tree.finished)
        or pane.stopped
        or pane.error
        or len(tree.roots(tree.last)) != 1
    ):
        return None
    depth = int(spec.options.get("depth", DEFAULT_DEPTH))
    return tree.root, depth, spec.options.get("heuristic", "mobility")
