"""Stored reviews. Each is named after its moves, so it is found again wherever the game is from."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from othello.coach import Review
from othello.coach.jobs import CoachServices
from othello.files.folders import data_folder
from othello.files.versioned import StoredFileError, reading


class StoredReview:
    """The file for one review. If it cannot be read, it is reported and never written over."""

    def __init__(self, services: CoachServices, review: Review) -> None:
        self._services = services
        self._review = review
        self._writable = True
        self._on_disk = list(review.verdicts)

    @property
    def path(self) -> Path:
        line = f"{self._review.positions[0]} {self._review.moves}"
        return data_folder() / "reviews" / f"{hashlib.sha256(line.encode()).hexdigest()[:20]}.json"

    def load(self) -> None:
        try:
            with reading("the stored review"), suppress(FileNotFoundError, NotADirectoryError):
                self._review.adopt(Review.from_data(json.loads(self.path.read_bytes())))
        except StoredFileError as error:
            self._writable = False
            advice = f"{self.path} is left as it is: remove it, and the new review can be kept."
            self._services.warn(f"Reviewing afresh, as {error}. {advice}")
        self._on_disk = list(self._review.verdicts)

    def save(self) -> None:
        if self._writable and self._review.verdicts != self._on_disk:
            self._on_disk = list(self._review.verdicts)
            content = json.dumps(self._review.to_data()).encode()
            self._services.writer.write(self.path, content, essential=False)
