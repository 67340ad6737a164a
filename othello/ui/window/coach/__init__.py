"""The coach's screens."""

from othello.ui.window.coach.learn import LearnScreen
from othello.ui.window.coach.practice import PuzzleScreen
from othello.ui.window.coach.record import RecordScreen
from othello.ui.window.coach.review import ReviewScreen
from othello.ui.window.coach.series import SeriesScreen

__all__ = ["LearnScreen", "PuzzleScreen", "RecordScreen", "ReviewScreen", "SeriesScreen"]
