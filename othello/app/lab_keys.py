"""The lab's keys."""

from typing import Final

from othello.app.bindings import Binding

LAB_KEYS: Final[dict[str, Binding]] = {}
