"""The coach: hints, reviews with reasons, exercises, opening names and fair starts."""

from othello.coach.analysis import Effort, analyse
from othello.coach.discs import frontier_discs, stable_discs
from othello.coach.fair import balanced_opening, handicap_start
from othello.coach.faults import Fault, Reason
from othello.coach.hints import HintStep, blunder_warning, hint
from othello.coach.openings import opening_name
from othello.coach.puzzles import Difficulty, Puzzle, make_puzzle
from othello.coach.reasons import explain
from othello.coach.review import Review
from othello.coach.verdict import Grade, Verdict
from othello.coach.words import standing

__all__ = [
    "Difficulty",
    "Effort",
    "Fault",
    "Grade",
    "HintStep",
    "Puzzle",
    "Reason",
    "Review",
    "Verdict",
    "analyse",
    "balanced_opening",
    "blunder_warning",
    "explain",
    "frontier_discs",
    "handicap_start",
    "hint",
    "make_puzzle",
    "opening_name",
    "stable_discs",
    "standing",
]
