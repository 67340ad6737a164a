"""Names the bug of a file that has failed, but only where its failures single one out."""

from dataclasses import replace

from othello.lab.narration.wording import number
from othello.players.plugins.evaluation.substitute import TESTS
from othello.tools.check.attempt import Attempt, Examinee
from othello.tools.check.trials import Stage
from othello.tools.check.verdicts import Fault, FaultKind

_REMEMBERS = (
    "It remembers too much: this search is right by itself, but wrong after earlier ones. What is "
    "kept between calls needs the position, the depth and whose value it is in its key."
)
# A file that fails several trials of these stages, and none before them, has this bug.
_OF_STAGE = {
    Stage.PASS: (FaultKind.PASS, "A mishandled pass: it is right until a forced pass is in reach"),
    Stage.GAME_END: (
        FaultKind.GAME_END,
        "A mishandled end of the game: it is right until the end is in reach",
    ),
}


def explain(failures: list[Attempt], examinee: Examinee, reading: int) -> Fault:
    """The failures are in the order of the trials, so the first is the plainest and smallest."""
    first = failures[0]
    alone = [each for each in failures if not _needs_earlier_searches(each, examinee, reading)]
    if not alone:
        return Fault(FaultKind.MEMORY, _REMEMBERS, first.trial, effect=first.effect)
    fine = [each for each in alone if each.trial.test % 2 == 0]  # with ties, values agree by chance
    examined = fine if len(fine) > 1 else alone
    found = [fault for each in examined if (fault := diagnosed(each, examinee, reading))]
    kinds = {fault.kind for fault in found}
    # A table's wrong answer is plain to see, but it may also do its harm unseen, through a window.
    is_enough = FaultKind.MEMORY in kinds or (len(found) > 1 and 2 * len(found) >= len(examined))
    stage = first.trial.stage
    if stage in _OF_STAGE and FaultKind.MEMORY not in kinds:
        kind, sentence = _OF_STAGE[stage]
        if sum(each.trial.stage is stage for each in alone) > 2:
            error = alone[0].error if not alone[0].ran_away else ""
            vague = _fault(kind, f"{sentence}. {error}".rstrip(), alone[0], reading)
            return next((fault for fault in found if fault.kind is kind), vague)
    if len(kinds) == 1 and is_enough:
        return found[0]
    return _unnamed(alone[0], reading)


def missed_cutoff(attempts: list[Attempt], reading: int, *, prunes: bool) -> Fault:
    """For a file whose moves are right. `prunes` says that it does skip some."""
    attempt = attempts[0]
    line, move, alpha, beta = attempt.missed[0]
    position = attempt.trial.position
    low, high = (number(edge * attempt.unit, position.turn) for edge in (alpha, beta))
    where = f"the node after {' '.join(map(position.move_name, line))}"
    seen = (
        f"at {where}, alpha is {low} and beta {high}, but {position.move_name(move)} is searched."
    )
    if not prunes:
        advice = "Raise alpha with each better value, hand it down, and stop once alpha >= beta."
        kind, text = FaultKind.NO_PRUNING, f"It never prunes: {seen} {advice}"
    else:
        only_ties = all(each.alpha == each.beta for a in attempts for each in a.missed)
        advice = " Stop when they are equal too: >=, not >." if only_ties else ""
        kind, text = FaultKind.MISSED_CUTOFF, f"It misses a chance to prune: {seen}{advice}"
    return replace(_fault(kind, text, attempt, reading), node=(*line, move))


def too_deep(attempt: Attempt) -> Fault:
    """For a search that had to be stopped."""
    text = f"It goes too deep: {attempt.audit.plies} moves or more."
    return Fault(FaultKind.DEPTH, text, attempt.trial)


def _needs_earlier_searches(attempt: Attempt, examinee: Examinee, reading: int) -> bool:
    """Whether a new copy gets it right, and not by chance: twice, and in the same way."""
    logs = []
    for _ in range(2):
        examinee.load(reading)
        if (again := examinee.search(attempt.trial)).fails:
            return False
        logs.append(again.entries)
    return logs[0] == logs[1]


def diagnosed(attempt: Attempt, examinee: Examinee, reading: int) -> Fault | None:
    """The first wrong node of one search, if there is one with a clear cause."""
    trial = attempt.trial
    if attempt.ran_away and attempt.audit.plies > trial.depth:
        return too_deep(attempt)
    if attempt.error:
        return None
    found = examinee.ask(
        "diagnose", str(trial.position), trial.depth, trial.test, attempt.free_pass
    )
    if not found:
        return None
    kind, sentence, moves, line = found
    fault = _fault(FaultKind(kind), examinee.safe(sentence), attempt, reading)
    return replace(fault, node=tuple(map(int, moves)), line=line and int(line))


def _unnamed(attempt: Attempt, reading: int) -> Fault:
    if attempt.ran_away:
        return _fault(FaultKind.HANG, "It hangs: this small search never ends.", attempt, reading)
    if attempt.error:
        return _fault(FaultKind.CRASH, f"It fails: {attempt.error}", attempt, reading)
    text = "A wrong move."
    if not attempt.effect:
        name = attempt.trial.position.move_name(attempt.move)
        text = f"A move by luck: the leaves that it evaluated do not show that {name} is the best."
    return _fault(FaultKind.MOVE, text, attempt, reading)


def _fault(kind: FaultKind, text: str, attempt: Attempt, reading: int) -> Fault:
    test = reading * TESTS + attempt.trial.test
    return Fault(kind, text, attempt.trial, effect=attempt.effect, test=test)
