"""Stored reviews. Each is named after its moves, so it is found again wherever the game is from."""

import hashlib
import json
from pathlib import Path

from othello.coach import Review
from othello.coach.jobs import CoachServices
from othello.coach.review.game_review import ReviewError
from othello.files.atomic import write_atomically
from othello.files.folders import data_folder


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
            self._review.adopt(Review.from_data(json.loads(self.path.read_bytes())))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._keep_as_it_is(f"the stored review cannot be read ({error.strerror})")
        except (ValueError, RecursionError):
            self._keep_as_it_is("the stored review is damaged")
        except ReviewError as error:
            self._keep_as_it_is(str(error))
        self._on_disk = list(self._review.verdicts)

    def save(self) -> None:
        if not self._writable or self._review.verdicts == self._on_disk:
            return
        self._on_disk = list(self._review.verdicts)
        try:
            write_atomically(self.path, json.dumps(self._review.to_data()))
        except OSError as error:
            self._services.cannot_write(error)

    def _keep_as_it_is(self, trouble: str) -> None:
        self._writable = False
        advice = f"{self.path} is left as it is: remove it, and the new review can be kept."
        self._services.warn(f"Reviewing afresh, as {trouble}. {advice}")
