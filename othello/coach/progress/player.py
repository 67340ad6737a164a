"""Everything that is remembered about the player, over one store of facts."""

from pathlib import Path

from othello.coach.progress import habits, results, training
from othello.coach.progress.facts import FactStore
from othello.files.folders import data_folder
from othello.files.writer import Writer


class PlayerProgress:
    def __init__(self, writer: Writer | None = None, profile: Path | None = None) -> None:
        """Games between friends are everybody's, so they are kept with the first profile."""
        checks = {**habits.CHECKS, **results.CHECKS, **training.CHECKS}
        writer, first = writer or Writer(), data_folder()
        self.facts = self._shared = FactStore(first / "progress", checks, writer)
        if profile and profile != first:
            self.facts = FactStore(profile / "progress", checks, writer)
        self.games = results.GameRecord(self.facts, self._shared)
        self.habits = habits.HabitHistory(self.facts)
        self.training = training.TrainingProgress(self.facts)

    def take_problems(self) -> list[str]:
        return self.facts.take_problems() + self._shared.take_problems()
