"""What a key binding is, and which names are keys."""

import re
from typing import NamedTuple

_NAMED = (
    "escape|enter|space|tab|backspace|delete|insert|home|end|pageup|pagedown|left|right|up|down"
)
_KEY = re.compile(rf"(ctrl\+)?(alt\+)?(shift\+)?({_NAMED}|f\d\d?|\S)")


class Binding(NamedTuple):
    """An action's default keys. The first is the one that its button shows."""

    keys: tuple[str, ...]
    meaning: str


def is_key(name: str) -> bool:
    """Whether `name` is a key such as `h`, `?`, `pageup` or `ctrl+shift+z`."""
    return _KEY.fullmatch(name) is not None
