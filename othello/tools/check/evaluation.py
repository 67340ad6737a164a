"""Checks a student's evaluation apart from the search, by what it says of some positions.

Each function takes an `OwnEvaluation`, as the JSON that the observer sends.
"""

from typing import Any

from othello.players.plugins.evaluation.rewriting import Place
from othello.players.plugins.evaluation.survey import is_named_evaluation
from othello.tools.check.verdicts import Fault, FaultKind, Report


def check(own: dict[str, Any]) -> Report:
    """For an assignment, in which the evaluation is a part."""
    if not (problems := remarks(own)):
        return Report()
    return Report(Fault(FaultKind.EVALUATE, problems[0], line=int(own["place"][1]) or None))


def remarks(own: dict[str, Any] | None) -> list[str]:
    """What is wrong with it. How well it plays is for a match to say."""
    if own is None:
        return []
    if len({own["ahead"], own["behind"], *own["values"]}) == 1:
        return ["Its evaluation gives every position the same value."]
    if not own["repeats"]:
        return ["Its evaluation gives one position different values."]
    if own["ahead"] < own["behind"] and own["speaks_for_black"]:
        return ["Its evaluation prefers being behind in corners, discs and moves to being ahead."]
    return []


def is_sound(own: dict[str, Any] | None) -> bool:
    """Whether it is a function that is named as an evaluation, with nothing wrong with it."""
    return own is not None and is_named_evaluation(Place(*own["place"])) and not remarks(own)
