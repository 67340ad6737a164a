"""Tries one file on every trial, in a process of its own, and reports the first that it fails."""

import inspect
import math
import os
import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from othello.engines import Engine, Heuristic, Limits, Search, Style, run
from othello.engines.answers import first_line, shown
from othello.engines.heuristics import MOBILITY
from othello.jobs import JobContext
from othello.jobs.isolated import IsolatedPlayer
from othello.lab.narration.wording import number
from othello.lab.recording import soundness
from othello.lab.recording.recorder import Recorder
from othello.lab.recording.tree import Tree
from othello.model import Move, Position
from othello.players.parser import parse_player
from othello.players.player import HungError, PlayerError
from othello.players.plugins.checked import UserEngine
from othello.players.plugins.loader import load_engine, load_evaluate
from othello.players.plugins.plain.search import PlainSearch
from othello.players.plugins.plain.viewpoint import MOVER
from othello.players.plugins.player import PluginPlayer
from othello.players.plugins.watch import fault, run_user_code, watched
from othello.tools.check.diagnosis import Diagnosis, FaultKind, Finding
from othello.tools.check.minimax import Minimax, same
from othello.tools.check.trials import Horizon, Trial, pruning_trials

PATIENCE = 4.0  # seconds for one small search
CPU_SECONDS = 5.0  # after which a slow file is spared the remaining trials
WATCHED_NODES = 70  # watching is slow, so a larger search is watched only once its move is wrong

# Bugs that can prove a file wrong by its values alone, even where its move is a best one.
_CERTAIN = (FaultKind.CUTOFF, FaultKind.WINDOW, FaultKind.DEPTH, FaultKind.PASS)
_PACKAGES = str(Path(__file__).parents[3])
_NO_PRUNING = (
    "No pruning at all: its moves are right, but it evaluates every leaf, as minimax does. "
    "Raise alpha with each better value, hand it down, and stop once alpha >= beta."
)
_REMEMBERS = (
    "It remembers too much: this search is right by itself, but wrong after earlier ones. "
    "A table that is kept between calls needs the depth and the side to move in its key."
)
_UNUSUAL = {
    Horizon.PASS: (FaultKind.PASS, "A mishandled pass"),
    Horizon.GAME_END: (FaultKind.GAME_END, "A mishandled end of the game"),
}


@dataclass(frozen=True, slots=True)
class CheckFault:
    """What is wrong with a file and, where that is known, the search and the node that show it."""

    kind: FaultKind
    message: str
    trial: Trial | None = None
    node: tuple[Move, ...] | None = None  # the moves from the root
    line: int | None = None
    effect: str = ""  # what it does to the move, if anything
    takes_limits: bool = False  # and so must be handed its own `evaluate` as the heuristic


class FileReport(NamedTuple):
    """The verdict on one file: it has passed if there are no faults."""

    file: Path
    faults: list[CheckFault]
    searches: int = 0


def check_file(file: Path, trials: Sequence[Trial], *, must_prune: bool) -> FileReport:
    """Whatever the file does, this returns a report."""
    if file.suffix.lower() != ".py" or not file.is_file():
        problem = "There is no .py file in this folder." if file.is_dir() else "It is no .py file."
        return FileReport(file, [CheckFault(FaultKind.FILE, problem)])
    begun: list[Trial] = []
    try:
        plugin = parse_player(f"{file.resolve()}:timeout={PATIENCE}")
        assert isinstance(plugin, PluginPlayer)
        with IsolatedPlayer(plugin) as player:
            found = player.call(partial(_check, trials, must_prune), begun.append)
    except PlayerError as error:
        found = _fault_from(error, file, begun[-1] if begun else None)
    return FileReport(file, [found] if found else [], len(begun))


def _fault_from(error: PlayerError, file: Path, trial: Trial | None) -> CheckFault:
    folder = f"{file.resolve().parent}{os.sep}"
    kind, name = (
        (FaultKind.CRASH, "It fails") if trial else (FaultKind.FILE, "It cannot be checked")
    )
    if isinstance(error, HungError):
        kind, name = FaultKind.HANG, "It hangs"
    elif trial and trial.horizon in _UNUSUAL:  # it has passed the plainer trials
        kind, name = _UNUSUAL[trial.horizon]
    # The report is handed on, and Python's own errors name the files of whatever was imported.
    text = str(error).replace(folder, "")
    for place in sorted(filter(os.path.isabs, [*sys.path, _PACKAGES]), key=len, reverse=True):
        text = text.replace(f"{place}{os.sep}", "")
    return CheckFault(
        kind, f"{name}: {text.replace(f'{Path.home()}{os.sep}', f'~{os.sep}')}", trial
    )


def _check(
    trials: Sequence[Trial], must_prune: bool, player: PluginPlayer, context: JobContext
) -> CheckFault | None:
    assert player.engine_file is not None
    deadline = time.process_time() + CPU_SECONDS
    watch = partial(watched, patience=player.patience)
    # A student's print in a loop, over hundreds of searches, would bury the report.
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stderr(nowhere):
        checker = watch(partial(_Checker, player.engine_file))
        found = watch(checker.fault_in_evaluate)
        for trial in trials:
            if found or time.process_time() > deadline:
                break
            context.send(trial)
            found = watch(partial(checker.fault_in, trial))
        found = found or checker.proved_by_values()
        if must_prune and not found:
            for trial in pruning_trials():
                context.send(trial)
                if watch(partial(checker.prunes, trial)):
                    return None
            found = CheckFault(FaultKind.NO_PRUNING, _NO_PRUNING, trial)
    return found and replace(found, takes_limits=checker.takes_limits)


class _Attempt(NamedTuple):
    """The file's search of one trial."""

    move: Move
    tree: Tree | None  # none if its calls could not be followed
    negamax: bool


class _Checker:
    """One file, loaded, and the right answers for its `evaluate`."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._engine = load_engine(file, afresh=True)
        search = self._engine.search
        if self._engine.style is Style.SCAN:
            raise fault(file, None, "it must define choose(position, depth)")
        assert isinstance(search, UserEngine)
        self._unwatched = replace(self._engine, search=replace(search, draws=False))
        evaluate = load_evaluate(file)
        if evaluate is None and search.second != "limits":
            raise fault(file, None, "it must define evaluate(position), for the side to move")
        self.takes_limits = evaluate is not None and search.second == "limits"
        self._function: Callable[[Position], object] = evaluate or MOBILITY.evaluate
        self._minimax = Minimax(self._evaluate)
        self._heuristic = Heuristic("own", self._evaluate)  # type: ignore[arg-type]
        self._suspects: list[CheckFault] = []  # bugs in searches that still chose a best move
        self._clean: Counter[tuple[Horizon, int]] = Counter()  # watched searches with none

    def fault_in(self, trial: Trial) -> CheckFault | None:
        """The fault, if the file chooses a wrong move. A smaller search may have shown its bug."""
        unwatched = (self._unwatched,) if trial.nodes > WATCHED_NODES else ()
        for engine in (*unwatched, self._engine):
            attempt = self._search(engine, trial)
            if (found := self._assess(attempt, trial)) is None:
                self._clean[trial.horizon, trial.depth] += attempt.tree is not None
                return None
            move_is_wrong = found.effect != ""
        # Again with nothing remembered, as the lab will run it.
        again = self._assess(self._search(load_engine(self._file, afresh=True), trial), trial)
        still_wrong = again is not None and again.effect != ""
        if move_is_wrong and not still_wrong:
            return CheckFault(FaultKind.MEMORY, _REMEMBERS, trial)
        if again is None:
            return None
        self._suspects.append(again)
        smallest = next(each for each in self._suspects if each.kind is again.kind)
        return smallest if still_wrong else None

    def proved_by_values(self) -> CheckFault | None:
        """A bug that never changed a move, in a file whose like searches were mostly clean.

        Where most show one and every move is right, it is we who have misread the file.
        """
        groups = [(each.trial.horizon, each.trial.depth) for each in self._suspects if each.trial]
        for suspect, group in zip(self._suspects, groups, strict=True):
            if self._clean[group] > groups.count(group):
                return suspect
        return None

    def prunes(self, trial: Trial) -> bool:
        """Whether some leaf of the whole tree is never evaluated."""
        code = getattr(inspect.unwrap(self._function), "__code__", None)
        evaluated: set[object] = set()

        def note(frame: FrameType, event: str, argument: object) -> None:
            if code and frame.f_code.co_name == code.co_name and frame.f_code == code:
                evaluated.add(frame.f_locals.get(code.co_varnames[0]))

        engine, earlier = load_engine(self._file, draws=False, afresh=True), sys.gettrace()
        sys.settrace(note)
        try:
            run(engine, trial.position, Limits(depth=trial.depth, heuristic=self._heuristic))
        finally:
            sys.settrace(earlier)
        leaves = {trial.position}
        for _ in range(trial.depth):
            leaves = {above.play(move) for above in leaves for move in above.legal_moves()}
        return not leaves <= evaluated

    def _evaluate(self, position: Position) -> float:
        value = run_user_code(self._file, self._function, position)
        if not isinstance(value, int | float | Real) or math.isnan(value):
            problem = f"evaluate must return a number, not {shown(value)}"
            raise fault(self._file, first_line(self._function), problem)
        return float(value)

    def fault_in_evaluate(self) -> CheckFault | None:
        roots = [trial.position for trial in pruning_trials()]
        positions = [root.play(move) for root in roots for move in root.legal_moves()]
        values = list(map(self._evaluate, positions))
        line = first_line(self._function)
        if values != list(map(self._evaluate, positions)):
            text = "evaluate gives one position different values, so no answer can be checked."
            return CheckFault(FaultKind.LEAF, text, line=line)
        recoloured = [self._evaluate(each._replace(turn=each.turn.other)) for each in positions]
        if any(values) and recoloured == [-value for value in values]:
            return CheckFault(
                FaultKind.LEAF,
                "A leaf seen from the wrong side: evaluate always speaks for one colour. It must "
                "speak for the side to move, whose discs are position.own.",
                line=line,
            )
        return None

    def _search(self, engine: Engine, trial: Trial) -> _Attempt:
        tree, searches = Tree(trial.position), []
        recorder = Recorder(tree.root, tree.extend)

        def tap(search: Search) -> Search:
            searches.append(search)
            return recorder.tap(search)

        random.seed(0)
        limits = Limits(depth=trial.depth, heuristic=self._heuristic)
        move = run(engine, trial.position, limits, tap=tap).pv[0]
        recorder.finish()
        if isinstance(search := searches[-1], PlainSearch):
            return _Attempt(move, tree if search.tree else None, search.viewpoint == MOVER)
        return _Attempt(move, tree if tree.nodes and not tree.truncated else None, negamax=False)

    def _assess(self, attempt: _Attempt, trial: Trial) -> CheckFault | None:
        """A wrong move, or else a wrong value that comes from a certain bug."""
        move, tree, _ = attempt
        finals = _final_values(tree) if tree else {}
        value = tree.value(tree.left(tree.roots(tree.last)[-1])) if tree else None
        move_is_right = value_is_right = False
        for answer in self._minimax.answers(trial, finals):
            if same(answer[move], best := max(answer.values())):
                move_is_right = True
                value_is_right = value is None or same(abs(value), abs(best))
                if value_is_right or finals:
                    break
        if move_is_right and (tree is None or finals or trial.horizon is Horizon.GAME_END):
            return None
        if value_is_right and not (tree and self._cuts_off_too_soon(tree, trial)):
            return None
        finding = None
        if tree:
            diagnosis = Diagnosis(tree, trial, self._minimax, negamax=attempt.negamax)
            finding = diagnosis.first() or diagnosis.tie(move)
        if move_is_right and not (finding and finding.kind in _CERTAIN):
            return None
        answer = next(self._minimax.answers(trial, finals))
        return _fault_for(trial, tree, finding, _effect(trial.position, move, answer))

    def _cuts_off_too_soon(self, tree: Tree, trial: Trial) -> bool:
        """Whether a cutoff that even the file's own window forbids has changed a node's value."""
        if trial.horizon is not Horizon.QUIET or not tree.uses_windows:
            return False
        for step in tree.cutoffs:
            node = tree.node_at(step)
            alpha, beta = tree.window(tree.entered(node))
            value = tree.value(tree.left(node))
            if alpha < value < beta and soundness.fault_in(tree, step):
                position, depth = tree.position(node), trial.depth - len(tree.line(node))
                true = self._minimax.value(position, depth, self._minimax.usual)
                if not same(abs(true), abs(value)):
                    return True
        return False


def _final_values(tree: Tree) -> dict[Position, float]:
    """What the search made of each finished game that it met, for the side to move there."""
    ends = {tree.position(tree.node_at(step)): step for step in tree.leaves if tree.is_final(step)}
    return {end: tree.value(step) * end.turn * tree.root.turn for end, step in ends.items()}


def _effect(position: Position, move: Move, answer: dict[Move, float]) -> str:
    best = max(answer, key=answer.__getitem__)
    played, right = (
        f"{position.move_name(each)}, worth {number(answer[each], position.turn)}"
        for each in (move, best)
    )
    if same(answer[move], answer[best]):
        return ""
    return f"It plays {played}; minimax plays {right}."


def _fault_for(trial: Trial, tree: Tree | None, finding: Finding | None, effect: str) -> CheckFault:
    if tree and finding:
        source = tree.site(finding.step)
        node, line = tuple(tree.line(finding.node)), source.line if source else None
        return CheckFault(finding.kind, finding.sentence, trial, node, line, effect)
    kind, name = _UNUSUAL.get(trial.horizon, (FaultKind.MOVE, "A wrong move"))
    if tree:
        why = "each node looks right by itself, so see which move choose returns"
    else:
        why = "no call is handed a position after a move, so there is no tree to examine"
    return CheckFault(kind, f"{name}: {why}.", trial, () if tree else None, None, effect)
