"""What the lab is looking at: a position, and the searches set up on it."""

import re
from enum import Enum
from pathlib import Path
from typing import Final, TypeAlias

from othello.engines import Style
from othello.engines.limits import DEFAULT_DEPTH
from othello.jobs import WorkerPair
from othello.lab.growth import Growth
from othello.lab.narration.summaries import ORDERS
from othello.lab.playback import AUTO
from othello.lab.watched import WatchedSearch
from othello.model import PASS, Game, Move, OthelloError, Position, TreePosition
from othello.model.state import State
from othello.players.player import Turn
from othello.players.plugins.files import has_plain_heuristic, holds_engine, ignores_limits
from othello.players.spec import TREE_OPTIONS, Spec, style_of

FIRST_ENGINE: Final = "alphabeta:depth=3"
DEEPEST: Final = 60

Start: TypeAlias = Game | TreePosition


class LabTab(Enum):
    TREE = "Search"
    COMPARE = "Compare"
    GROWTH = "Growth"
    LESSONS = "Lessons"


class LabSession:
    """The lab's position and its searches. A game that it is given is copied, never changed."""

    def __init__(
        self, workers: WorkerPair, start: Start, spec: str | None = None, seed: int | None = None
    ) -> None:
        """`seed` is that of a game, whose engine shuffles the root's moves with it."""
        self.workers = workers
        self._take(start)
        self.tab = LabTab.TREE
        self.rival: WatchedSearch | None = None
        self.growth: Growth | None = None
        self.files: set[Path] = set()  # the user's own, wherever they are, once they have been run
        self._rival_choice: tuple[str, str] | None = None  # its algorithm and its move order
        self._options: dict[str, str] = {}  # kept while an engine that takes none is chosen
        self._unswitched = "minimax"  # the search to go back to when both switches are off
        self.main = WatchedSearch(spec or FIRST_ENGINE, Turn.of(self._start, seed=seed), AUTO)
        self._note_files()

    @property
    def position(self) -> State:
        return self.main.tree.root

    @property
    def board(self) -> Position | None:
        """The position, unless it is a textbook tree."""
        return self.main.tree.board

    @property
    def searches(self) -> list[WatchedSearch]:
        return [self.main, self.rival] if self.rival else [self.main]

    @property
    def options(self) -> dict[str, str]:
        return self.main.spec.expanded().options

    @property
    def shuffles_root(self) -> bool:
        """Whether the order is natural but for the root, which a game shuffles to vary play."""
        return self._order == "natural" and self.main.turn.seed is not None

    @property
    def order_name(self) -> str:
        if self._is_ignored("order"):
            return "Its own order"
        return "Root shuffled" if self.shuffles_root else ORDERS[self._order]

    @property
    def _order(self) -> str:
        return self.options.get("order", "natural").lower()

    @property
    def heuristic(self) -> str:
        """What evaluates the leaves: the one chosen, or else an engine file's own."""
        file = self._user_file if self.tab is not LabTab.GROWTH else None
        usual = file if file and has_plain_heuristic(Path(file)) else "mobility"
        return self.options.get("heuristic", usual)

    @property
    def heuristic_name(self) -> str:
        if (heuristic := self.heuristic) == self._user_file or self._is_ignored("heuristic"):
            return "Its own"
        return re.sub(r"^Level(?=\d+$)", "Level ", Path(heuristic).stem.capitalize())

    @property
    def _user_file(self) -> str | None:
        return name if _is_file(name := self.main.spec.name) else None

    def accepts(self, option: str) -> bool:
        """Whether the option can be set. A textbook tree is searched to the leaves that it has."""
        usable = self.board is not None or option == "order"
        is_known = option in self.main.spec.expanded().accepts
        return usable and is_known and not self._is_ignored(option)

    def _is_ignored(self, option: str) -> bool:
        """Whether the option would reach no search on show, since plain code never asks for it."""
        for_others = {LabTab.COMPARE: ["heuristic"], LabTab.GROWTH: ["heuristic", "order"]}
        if option not in ("heuristic", "order") or option in for_others.get(self.tab, []):
            return False
        return self._user_file is not None and ignores_limits(Path(self._user_file))

    def update(self) -> bool:
        """True if there is something new to draw."""
        if changed := any(watched.outdated for watched in self.searches):
            self.search()
        for watched in self.searches:
            changed |= watched.update(self.workers)
        return (self.growth is not None and self.growth.update(self.workers)) or changed

    def interrupt(self) -> None:
        for watched in self.searches:
            watched.interrupt()
        if self.growth is not None:
            self.growth.job.interrupt()

    def show(self, tab: LabTab) -> None:
        self.tab = tab
        self._set_up_extras()

    # The position.

    def play(self, move: Move) -> None:
        """Raises `IllegalMoveError`, with the reason."""
        self.position.play(move)  # for the plain reason, without a move's number
        self.move_along([move])

    def move_along(self, moves: list[Move]) -> None:
        self.game.replay(moves)
        if self.game.position.must_pass:
            self.game.play(PASS)
        self.search(turn=Turn.of(self._start))

    def undo(self) -> None:
        if self.game.undo():
            if self.game.position.must_pass:
                self.game.undo()
            self.search(turn=Turn.of(self._start))

    def _take(self, start: Start) -> None:
        """With a textbook tree, `game` is an empty one."""
        self._start, self.game = start, Game()
        if isinstance(start, Game):
            self._start = self.game = Game.from_moves(start.moves, start.root.position)

    def open(self, start: Start, spec: str | None = None, versus: str | None = None) -> None:
        """Go to another position, or to a textbook tree."""
        self._take(start)
        if versus is not None:
            rival = Spec.parse(versus)
            self._rival_choice = rival.name, rival.options.get("order", "natural")
        if spec is not None:
            self.tab = LabTab.COMPARE if versus else LabTab.TREE
        elif isinstance(start, TreePosition):
            self.tab = LabTab.COMPARE if self.rival else LabTab.TREE
            spec = None if style_of(self.main.spec) is Style.FIXED_DEPTH else FIRST_ENGINE
        self.search(spec, Turn.of(self._start))

    # The search.

    def search(self, spec: str | Spec | None = None, turn: Turn | None = None) -> None:
        """Run a search: by default, the one on show again."""
        before = self.main
        self.main = WatchedSearch(
            str(spec or before.spec), turn or before.turn, before.playback.speed
        )
        before.stop()
        self._note_files()
        self._stop_rival()
        self._set_up_extras()

    def choose_engine(self, name: str) -> None:
        """A file takes over the depth alone, since plain code has its own heuristic and order."""
        if self.main.spec.expanded().accepts == TREE_OPTIONS:
            self._options = {key: value for key, value in self.options.items() if key != "time"}
        elif self._user_file and "depth" in self.options:
            self._options["depth"] = self.options["depth"]
        if _is_file(name):
            spec = Spec(name).with_options(depth=self._options.get("depth"))
            self.search(spec, Turn.of(self._start))  # which drops a game's shuffle
        else:
            self.search(Spec(name, self._options if Spec(name).accepts == TREE_OPTIONS else {}))

    def open_file(self, path: Path) -> None:
        """Search with the engine in a `.py` file, or with the heuristic if that is all it has."""
        if path.suffix.lower() != ".py":
            advice = "an engine or a heuristic is a .py file"
            raise OthelloError(f"{path.name} is not an engine: {advice}")
        if holds_engine(path):
            self.choose_engine(str(path.absolute()))
        else:
            searcher = self.main.spec if self.accepts("heuristic") else Spec.parse(FIRST_ENGINE)
            self.search(searcher.with_options(heuristic=path.absolute()))
        if self.tab is not LabTab.COMPARE:
            self.show(LabTab.TREE)

    def set_option(self, key: str, value: object) -> None:
        turn = Turn.of(self._start) if key == "order" else None  # which drops a game's shuffle
        self.search(self.main.spec.with_options(**{key: value}), turn)

    def change_depth(self, by: int) -> None:
        reached = self.main.tree.iterations(self.main.tree.last)
        depth = int(self.options.get("depth", reached[-1].depth if reached else DEFAULT_DEPTH))
        if 1 <= depth + by <= DEEPEST:
            self.search(self.main.spec.with_options(depth=depth + by, time=None))

    def switch(self, *, prune: bool | None = None, dp: bool | None = None) -> None:
        """Pruning and the table are independent. `None` leaves one as it is."""
        spec = self.main.spec.expanded()
        if spec.switches and not any(spec.switches):
            self._unswitched = spec.name
        name = spec.switched(prune=prune, dp=dp).name
        self.choose_engine(self._unswitched if name == "minimax" else name)

    def choose_rival(self, name: str | None = None, order: str | None = None) -> None:
        before = self._rival_spec()
        self._rival_choice = name or before.name, order or before.options.get("order", "natural")
        self.search()

    def _rival_spec(self) -> Spec:
        """The main search's depth and heuristic, with an algorithm and order of its own."""
        main = self.main.spec.expanded()
        usual = "minimax" if main.name == "alphabeta" else "alphabeta"
        name, order = self._rival_choice or (usual, "natural")
        shared = main.with_name(name)
        if self.heuristic == self._user_file and not _is_file(name):
            shared = shared.with_options(heuristic=self.heuristic)
        return shared.with_options(order=order, time=None)

    def _stop_rival(self) -> None:
        if self.rival is not None:
            self.rival.stop()
            self.rival = None

    def _note_files(self) -> None:
        names = self.main.spec.name, self.main.spec.options.get("heuristic", "")
        self.files |= {Path(name) for name in names if _is_file(name)}

    def _set_up_extras(self) -> None:
        """The rival and the chart run only while they are in view."""
        main = self.main
        if self.tab is not LabTab.COMPARE:
            self._stop_rival()
        elif self.rival is None:
            self.rival = WatchedSearch(str(self._rival_spec()), main.turn, main.playback.speed)
            main.playback.replay()
        kept = {key: value for key, value in self.options.items() if key in ("heuristic", "order")}
        growth = Growth(str(Spec("alphabeta", kept)), main.turn.position, self._user_file)
        wanted = growth if self.tab is LabTab.GROWTH else None
        if self.growth and not (wanted and wanted.request == self.growth.request):
            self.growth.job.stop()
            self.growth = None
        self.growth = self.growth or wanted


def _is_file(name: str) -> bool:
    return name.lower().endswith(".py")
