"""Everything that is remembered about the player, over one store of facts."""

from pathlib import Path

from othello.coach.progress import habits, results, training
from othello.coach.progress.facts import FactStore
from othello.files.folders import data_folder


class PlayerProgress:
    def __init__(self, folder: Path | None = None) -> None:
        checks = {**habits.CHECKS, **results.CHECKS, **training.CHECKS}
        self.facts = FactStore(folder or data_folder() / "progress", checks)
        self.games = results.GameRecord(self.facts)
        self.habits = habits.HabitHistory(self.facts)
        self.training = training.TrainingProgress(self.facts)
