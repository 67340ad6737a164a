"""The coach: hints, reviews with reasons, exercises, opening names and fair starts."""

from othello.coach.causes.reasons import explain
from othello.coach.review.game_review import Review

__all__ = ["Review", "explain"]
