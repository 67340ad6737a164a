"""Everything that is remembered about the player, over one store of facts."""

from othello.coach.progress import habits, results, training
from othello.coach.progress.facts import FactStore
from othello.files.folders import data_folder
from othello.files.writer import Writer


class PlayerProgress:
    def __init__(self, writer: Writer | None = None) -> None:
        checks = {**habits.CHECKS, **results.CHECKS, **training.CHECKS}
        self.facts = FactStore(data_folder() / "progress", checks, writer or Writer())
        self.games = results.GameRecord(self.facts)
        self.habits = habits.HabitHistory(self.facts)
        self.training = training.TrainingProgress(self.facts)
