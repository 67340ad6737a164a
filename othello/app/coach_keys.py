"""The coach's keys."""

from typing import Final

from othello.app.bindings import Binding

COACH_KEYS: Final[dict[str, Binding]] = {}
