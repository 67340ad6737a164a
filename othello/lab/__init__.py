"""A search made visible, without a window: recorded, laid out, narrated and exported."""

from othello.lab.recording.tree import record_search
from othello.model.display import Displayable

__all__ = ["record_search"]


def _picture_of(thing: object) -> str | None:
    from othello.lab.export.notebook import picture_of  # kept out of the game's start-up

    return picture_of(thing)


Displayable.renderer = _picture_of
