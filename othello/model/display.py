"""The hook by which a notebook shows an object as a picture."""

from collections.abc import Callable
from typing import ClassVar


class Displayable:
    """Something that Jupyter draws. Whoever can make pictures sets `renderer`."""

    __slots__ = ()
    renderer: ClassVar[Callable[[object], str | None] | None] = None

    def _repr_svg_(self) -> str | None:
        return Displayable.renderer(self) if Displayable.renderer else None
