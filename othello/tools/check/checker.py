"""Sets a hand-in its trials, audits each search, and reaches the verdict."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeAlias

from othello.engines import Limits, run
from othello.engines.driver import CancelledError
from othello.formats.wording import counted
from othello.jobs.confined import ConfinedProcess
from othello.model import Position
from othello.players.player import HungError, PlayerError
from othello.players.plugins.confinement import REFUSAL
from othello.players.plugins.evaluation.substitute import level
from othello.players.plugins.files import named_searches
from othello.players.plugins.hand_ins import HandIn
from othello.players.plugins.loader import AMBIGUOUS, MISSING
from othello.tools.check import evaluation
from othello.tools.check.attempt import Attempt, Examinee
from othello.tools.check.naming import diagnosed, explain, missed_cutoff, too_deep
from othello.tools.check.observer import PATIENCE, Observer
from othello.tools.check.trials import DEPTHS, Stage, Trial, trials_from
from othello.tools.check.verdicts import UNWRITTEN, Algorithm, Fault, FaultKind, Report

CPU_SECONDS = 40.0  # for one check, after which it is unchecked
LONGEST_REQUEST = 90.0  # seconds by the clock
ENOUGH_FAILURES = 3  # to tell one bug from another; a stage is left at twice as many
# The deep trials are repeated for this many nodes. A table's bounds seldom change an answer.
NODES, NODES_WITH_BOUNDS, NODES_WITH_BAD_HITS = 25_000, 60_000, 300_000
MOST_TURNS = 80
WATCHED = 12  # searches with hits, in which each hit is audited; that is slow
LATE = 16  # empty squares, from which a file may choose to search to the end

Ask: TypeAlias = Callable[..., Any]  # makes a request of an `Observer`

_TOO_SLOW = (
    "It is too slow to finish the trials, even without its own evaluation. "
    "Do less at each node, and less when the file is imported."
)
_NO_MOVES = (
    "Its own code plays no move, so its search cannot be followed. Search with position.play(move) "
    "or a MutableBoard, not with a board of your own or a built-in engine."
)
_NO_EVALUATION = (
    "Its leaves could not be given the checker's values. Put all of the evaluation in one "
    "function, evaluate(position), and return that at the leaves."
)
_FULL_WINDOWS = "Each move at the root starts with a full window. Handing alpha down prunes more."


@dataclass(frozen=True, slots=True)
class Task:
    """What a file is to do, and on which trials. Without an `algorithm`, it is to evaluate."""

    algorithm: Algorithm | None
    function: str | None = None
    depths: Sequence[int] = DEPTHS
    positions: Sequence[Position] = ()
    seed: int = 0
    by_flips: bool = False  # whether a greedy player may not choose by its evaluation instead

    def for_file(self, file: Path) -> Task:
        """In a file such as the starter, the function to check has the algorithm's name."""
        if self.function or not self.algorithm or self.algorithm.value not in named_searches(file):
            return self
        return replace(self, function=self.algorithm.value)


def check_hand_in(tasks: Sequence[Task], hand_in: HandIn) -> list[Report]:
    """A report for each task, whatever the file does."""
    if hand_in.problem:
        return [Report(reason=hand_in.problem)] * len(tasks)
    reports, process = [], None
    try:
        for task in tasks:
            try:
                if process is None or not process.is_alive:
                    process = ConfinedProcess(hand_in, Observer)
            except PlayerError as error:
                reports.append(Report(reason=f"It could not be started: {error}."))
            else:
                ask = partial(_ask, process)
                reports.append(check(task.for_file(hand_in.file), ask, process.as_handed_in))
    finally:
        if process:
            process.close()
    return reports


def _ask(process: ConfinedProcess, *request: Any) -> Any:
    deadline = time.monotonic() + LONGEST_REQUEST
    return process.ask(*request, patience=PATIENCE, cancelled=lambda: time.monotonic() > deadline)


def check(task: Task, ask: Ask, safe: Callable[[object], str] = str) -> Report:
    """`safe` makes the observer's words fit to show."""
    examinee = Examinee(ask, safe, CPU_SECONDS)
    try:
        if task.algorithm is None:
            return evaluation.check(examinee.evaluation(task.function))
        report = _Check(task, task.algorithm, examinee).report()
    except CancelledError:
        report = Report(reason=_TOO_SLOW)
    except PlayerError as error:
        report = Report(_stopped(error, task, examinee))
    except (LookupError, TypeError, ValueError, AttributeError):  # the file has tampered with it
        report = Report(reason="Its process gave an answer that cannot be read.")
    return replace(_restated(report, task), searches=examinee.searches)


def _restated(report: Report, task: Task) -> Report:
    """Some errors show no bug in a search."""
    if (fault := report.fault) is None:
        return report
    if REFUSAL in fault.message:
        return Report(reason=f"{fault.message.rstrip('.')}. Take that out.")
    if task.algorithm and AMBIGUOUS in fault.message:
        return Report(reason=f"{AMBIGUOUS.capitalize()}: name it choose or {task.algorithm.value}.")
    if MISSING.format(task.function) in fault.message:
        return Report(Fault(fault.kind, f"It has no function named {task.function}."))
    if fault.message.endswith(f"NotImplementedError: {task.function} is not written yet"):
        return Report(Fault(fault.kind, UNWRITTEN))
    return report


def _stopped(error: PlayerError, task: Task, examinee: Examinee) -> Fault:
    if isinstance(error, HungError):
        return Fault(FaultKind.HANG, f"It hangs: {error}", examinee.trial)
    if not examinee.is_loaded:
        return Fault(FaultKind.FILE, f"It cannot be loaded: {error}")
    kind = FaultKind.CRASH if task.algorithm else FaultKind.EVALUATE
    return Fault(kind, f"It fails: {error}", examinee.trial)


class _Check:
    """One task, for one file."""

    def __init__(self, task: Task, algorithm: Algorithm, examinee: Examinee) -> None:
        self._task, self._algorithm, self._examinee = task, algorithm, examinee
        self._trials = trials_from(task.seed)

    def report(self) -> Report:
        examinee = self._examinee
        takes_depth = examinee.open(self._task.function)
        if self._algorithm is Algorithm.GREEDY:
            return self._greedy()
        if report := self._if_not_followed(takes_depth):
            return report
        survey = examinee.ask("survey")
        if not survey["readings"]:
            return self._blind(_NO_EVALUATION)
        rounds = []
        for reading in range(len(survey["readings"])):
            rounds.append(_Round(self._algorithm, examinee, reading))
            rounds[-1].run(self._stages(rounds[-1]))
            if not rounds[-1].failures:
                report = rounds[-1].report()
                break
        else:
            furthest = max(rounds, key=lambda each: (survey["readings"][each.reading], each.passed))
            report = self._failed(furthest)
        return replace(report, notes=(*report.notes, *evaluation.remarks(survey["own"])))

    def _stages(self, so_far: _Round) -> Iterator[list[Trial]]:
        """Each is run by a new copy of the file. They are made only as they are needed."""
        trials, depths = self._trials, self._task.depths
        for stage in "plain", "passes", "endings", "sequels":
            yield [each for each in getattr(trials, stage) if each.depth <= max(depths)]
        for turn in range(MOST_TURNS if max(depths) > 4 else 0):
            if turn == 0 or so_far.nodes < so_far.nodes_due:
                yield [each for each in trials.deep(turn) if each.depth <= max(depths)]
        for position in self._task.positions:
            yield from ([each] for each in trials.extra(position) if each.depth in depths)

    def _greedy(self) -> Report:
        """It plays the move that flips most; or, if it is free to, the best by an evaluation."""
        extra = [Trial(Stage.EXTRA, 1, each, 0) for each in self._task.positions]
        for trial in (*self._trials.scans, *extra):
            attempt, position = self._examinee.search(trial), trial.position
            if attempt.error:
                return Report(Fault(FaultKind.CRASH, f"It fails: {attempt.error}", trial))
            flips = {move: position.flips(move).bit_count() for move in position.legal_moves()}
            if flips[attempt.move] < flips[best := max(flips, key=flips.__getitem__)]:
                played, due = (
                    f"{position.move_name(move)}, which flips {counted(flips[move], 'disc')}"
                    for move in (attempt.move, best)
                )
                message = f"A wrong move: it plays {played}, instead of {due}."
                fault = Fault(FaultKind.MOVE, message, trial)
                return self._greedy_by_evaluation() or Report(fault)
        return Report()

    def _greedy_by_evaluation(self) -> Report | None:
        survey = self._examinee.ask("survey")
        if self._task.by_flips or not evaluation.is_sound(survey["own"]):
            return None
        attempts = _Round(Algorithm.GREEDY, self._examinee, 0)
        attempts.run([[each for each in self._trials.plain if each.depth == 1]])
        note = (
            "It takes the best move by its evaluation, which is not always the one that flips most."
        )
        return None if attempts.failures else Report(notes=(note,))

    def _if_not_followed(self, takes_depth: bool) -> Report | None:
        """The report on a file that does not search with our boards, or not to a given depth."""
        _, shallow, deep = (self._examinee.ask("effort", depth) for depth in (1, 1, 3))
        if deep["plays"] and takes_depth:
            return None
        if deep["plays"] and deep["plies"] > 1:
            return self._blind("It takes no depth. Write choose(position, depth).", depths=False)
        searches = deep["plies"] > 1 or deep["calls"] > 1.2 * shallow["calls"] + 50
        if searches or deep["error"] or (not takes_depth and deep["calls"] > 5_000):
            return self._blind(_NO_MOVES)
        problem = "It does not search: it does no more at depth 3 than at depth 1."
        lost = (self._examinee.search(each) for each in self._trials.endings)
        if wrong := next((each for each in lost if each.effect), None):
            return Report(Fault(FaultKind.MOVE, problem, wrong.trial, effect=wrong.effect))
        return self._blind(_NO_MOVES)

    def _blind(self, reason: str, *, depths: bool = True) -> Report:
        """Unchecked, unless it crashes or runs away: that much can be seen of any file."""
        self._examinee.open(self._task.function)
        trials = self._trials.plain[:20], self._trials.passes[:12], self._trials.endings[::3]
        for trial in (each for stage in trials for each in stage) if depths else ():
            attempt = self._examinee.search(trial)
            if attempt.ran_away and attempt.goes_deeper and trial.position.empties > LATE:
                return Report(too_deep(attempt))
            if attempt.error and not attempt.ran_away:
                return Report(Fault(FaultKind.CRASH, f"It fails: {attempt.error}", trial))
        return Report(reason=reason)

    def _failed(self, furthest: _Round) -> Report:
        """A failure counts only if the file was understood: else the fault may be ours."""
        examinee, failures = self._examinee, furthest.failures
        examinee.load(furthest.reading)
        if any(each.misunmade or (each.made and not each.unmade) for each in failures):
            with suppress(StopIteration):
                trial = next(each.trial for each in failures if each.misunmade or each.is_lost)
                problem = (
                    "The board is not restored: after each flips = board.make(move), call "
                    "board.unmake(move, flips) once, before any break or return."
                )
                return Report(Fault(FaultKind.UNMAKE, problem, trial))
        if any(each.strays for each in failures):
            return self._blind(_NO_MOVES.replace("plays no move", "makes positions by itself"))
        if not examinee.is_understood(failures[0].trial):
            return self._blind(_NO_EVALUATION)
        if all(each.goes_deeper and each.trial.position.empties <= LATE for each in failures):
            examinee.load(furthest.reading)
            early = [each for each in self._trials.plain if each.position.empties > 2 * LATE]
            is_plain = failures[0].trial.stage is Stage.PLAIN
            if is_plain and not any(examinee.search(each).fails for each in early):
                return Report(reason="Near the end it searches deeper than asked. Take that out.")
        return Report(explain(failures, examinee, furthest.reading))


class _Round:
    """A file's trials by one reading of its evaluation, and what they have shown."""

    def __init__(self, algorithm: Algorithm, examinee: Examinee, reading: int) -> None:
        self._algorithm, self._examinee, self.reading = algorithm, examinee, reading
        self.failures: list[Attempt] = []
        self.passed = 0  # before the first failure
        self.nodes = 0
        self._missed: list[Attempt] = []
        self._copied: Attempt | None = None
        self._with_hits: list[Attempt] = []  # not yet watched
        self._watched = 0
        self._bad_hits: list[Fault] = []
        self._prunes = self._reuses = self._full_windows = False
        self._own_nodes = self._textbook_nodes = 0

    @property
    def nodes_due(self) -> int:
        """How many it should search in all, by what it has shown so far."""
        if self._bad_hits:
            return NODES_WITH_BAD_HITS
        has_table = self._reuses or self._algorithm is Algorithm.DP
        return NODES_WITH_BOUNDS if self._prunes and has_table else NODES

    def run(self, stages: Iterable[list[Trial]]) -> None:
        for trials in filter(None, stages):
            self._examinee.load(self.reading)
            for trial in trials:
                if (attempt := self._examinee.search(trial)).fails:
                    self.failures.append(attempt)
                else:
                    self._learn_from(attempt)
                if len(self.failures) >= 2 * ENOUGH_FAILURES:
                    break
            if len(self.failures) >= ENOUGH_FAILURES:
                return
            self._audit_hits()

    def report(self) -> Report:
        """On a file whose answers were all right."""
        algorithm, fault, reason = self._algorithm, None, ""
        if self._bad_hits:
            hit = self._bad_hits[0]
            if self._missed:  # which the wrong value has caused
                return Report(hit)
            reason = f"No move was wrong, but a hit of its table looks unsound. {hit.message}"
        elif algorithm.prunes and self._missed:
            fault = missed_cutoff(self._missed, self.reading, prunes=self._prunes)
        elif algorithm.prunes and not self._prunes:
            reason = "No cutoff could be seen. Evaluate a leaf only when its turn comes."
        elif algorithm.has_table and not self._reuses:
            problem = (
                "Its table is never used: a position that is reached again, by another order of "
                "moves, is searched again. Store and look up by one key, such as "
                "(position, depth), in one table for the whole search."
            )
            fault = Fault(FaultKind.NO_TABLE, problem)
        elif algorithm is Algorithm.BACKTRACKING and self._copied:
            problem = (
                "It copies the board: make one MutableBoard(position), and search with its make "
                "and unmake, not with play."
            )
            fault = Fault(FaultKind.COPIES, problem, self._copied.trial)
        notes = (_FULL_WINDOWS,) * (self._full_windows and not fault)
        work = self._own_nodes / self._textbook_nodes if self._textbook_nodes else None
        return Report(fault, reason, notes, work=work)

    def _audit_hits(self) -> None:
        """This rests on a reading of the file's calls, so it raises a doubt but fails nobody."""
        while self._with_hits and not self._bad_hits:
            fault = diagnosed(self._with_hits.pop(0), self._examinee, self.reading)
            self._bad_hits += [fault] if fault and fault.kind is FaultKind.MEMORY else []
            self._watched += 1

    def _learn_from(self, attempt: Attempt) -> None:
        trial, audit = attempt.trial, attempt.audit
        self.passed += not self.failures
        self.nodes += audit.nodes
        if attempt.copies and trial.depth > 2:
            self._copied = self._copied or attempt
        if trial.stage is Stage.SEQUEL or trial.tree().finished:
            return
        self._prunes = self._prunes or (not trial.tree().has_pass and audit.prunes)
        is_wanted = not self._reuses or (self._prunes and self._watched < WATCHED)
        if is_wanted and trial.depth > 3 and audit.reuses(attempt.move):
            self._reuses = True
            self._with_hits += [attempt] * self._prunes
        if self._algorithm.prunes and attempt.missed:
            self._missed.append(attempt)
        elif self._algorithm.prunes and trial.stage is Stage.PLAIN and not self._full_windows:
            self._full_windows = bool(audit.missed_cutoffs(with_root=True))
        if trial.depth > 3 and self._textbook_nodes < 5_000 and not trial.tree().has_pass:
            self._own_nodes += audit.nodes
            self._textbook_nodes += _textbook_nodes(self._algorithm, trial)


@lru_cache(maxsize=1024)
def _textbook_nodes(algorithm: Algorithm, trial: Trial) -> int:
    """Those that the built-in engine expands or evaluates, with the same evaluation."""
    heuristic: Any = partial(level, test=trial.test)
    result = run(algorithm.value, trial.position, Limits(depth=trial.depth, heuristic=heuristic))
    return result.nodes - result.table_hits
