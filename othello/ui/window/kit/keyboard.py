"""Key presses as the names that the settings use, and as they are shown on buttons."""

import string
import sys
from typing import Any

import pygame

_RENAMED = {"return": "enter", "page up": "pageup", "page down": "pagedown"}
_SYMBOLS = string.digits + string.punctuation
_US_LAYOUT = {
    **dict(enumerate(string.ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\#;'`,./", pygame.KSCAN_MINUS)),
}
_SHIFTED = dict(zip("1234567890-=[]\\;'`,./", '!@#$%^&*()_+{}|:"~<>?', strict=True))
# Outside a field there is no text input, so SDL does not say what Shift or AltGr makes of a key.
# A layout is known by one character, in the place that another has on a US keyboard. Each pair is
# a key, and what it gives with Shift or with AltGr, where that differs from a US keyboard.
_LAYOUTS = {
    ("ß", "-"): ("ß? <> 0=", "8[ 9] ß\\"),  # German
    ("+", "-"): ("+? <> 0=", "8[ 9] +\\"),  # Nordic
    ("$", "\\"): ("'? <> 0= 1+", "ü[ ¨] <\\"),  # Swiss
    ("'", "-"): ("'? <> 0=", "8[ 9] è[ `[ +] º\\"),  # Italian, Spanish and Portuguese
    (",", "m"): (",? <> ;. 00 11 22 33 44 55 66 77 88 99", "5[ )] 8\\"),  # French
    ("ů", ";"): (",? 1+", "f[ g] q\\ ,< .>"),  # Czech
    ("ö", "0"): (",? 3+ 7=", "f[ g] q\\ í< y>"),  # Hungarian
    ("*", "-"): ("*? <> 0= 4+", "8[ 9] *\\"),  # Turkish
    ("ю", "."): ("7?", ""),  # Russian
    ("^", "="): (";+ -=", ""),  # Japanese
}
_MAC = sys.platform == "darwin"
_PUNCTUATED_LETTERS = {("q", ";"), ("q", "/"), ("w", "'")}  # Greek and Hebrew have these there
_SHOWN = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "backspace": "Bksp",
    "delete": "Del",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "ctrl": "Cmd" if _MAC else "Ctrl",
}


# Only these repeat when held. Holding X must not both ask about resigning and confirm it.
_REPEATING = {"left", "right", "up", "down", "pageup", "pagedown", "backspace", "delete", *",.+-="}
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.045


class HeldKey:
    """Makes the last key pressed repeat for as long as it is really down."""

    def __init__(self) -> None:
        self._code, self._name, self._next = 0, "", 0.0

    def pressed(self, code: int, name: str, now: float) -> None:
        repeats = name in _REPEATING or name.endswith(("+left", "+right", "+up", "+down"))
        self._code, self._name = code, name if repeats else ""
        self._next = now + _REPEAT_AFTER

    def due(self, now: float) -> str:
        """The key's name if it is time to repeat it."""
        if self._name and not pygame.key.get_pressed()[self._code]:
            self._name = ""
        if not self._name or now < self._next:
            return ""
        self._next = now + _REPEAT_EVERY
        return self._name


def key_name(event: pygame.event.Event) -> str:
    """`h`, `?`, `shift+tab`, `ctrl+z`. Cmd counts as Ctrl."""
    held = getattr(event, "mod", 0)
    typed: str = getattr(event, "unicode", "")
    ctrl = held & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
    if _MAC and held & pygame.KMOD_GUI and event.key == pygame.K_m:
        return "minimise"  # the system does that, so it must not mute as well
    name, symbol = _by_position(event), _symbol(event)
    if symbol and not ctrl:
        return symbol
    if name and not (ctrl or name.isalpha()):
        return _SHIFTED.get(name, name) if held & pygame.KMOD_SHIFT else name
    if not (name or ctrl) and len(typed) == 1 and typed in _SYMBOLS:
        return typed  # the symbol itself, whichever keys it takes on this keyboard
    name = name or pygame.key.name(event.key).lower()
    modifiers = {"ctrl+": ctrl, "alt+": held & pygame.KMOD_LALT, "shift+": held & pygame.KMOD_SHIFT}
    return "".join(word for word, down in modifiers.items() if down) + _RENAMED.get(name, name)


def alternatives(name: str) -> list[str]:
    """What a key means if it is not bound itself: Shift+H is H, and a Mac's Delete is Backspace."""
    if _MAC and name == "backspace":
        return [name, "delete"]
    return [name, plain] if len(plain := name.removeprefix("shift+")) == 1 else [name]


def _symbol(event: pygame.event.Event) -> str:
    """What the key gives with Shift or AltGr, unless text input has told us."""
    own, held = _own_character(event), getattr(event, "mod", 0)
    if getattr(event, "unicode", "") not in ("", own, own.upper()):
        return ""
    with_shift, with_alt_gr = _layout()
    if held & (pygame.KMOD_RALT | pygame.KMOD_MODE):
        return with_alt_gr.get(own, "")
    return (_SHIFTED | with_shift).get(own, "") if held & pygame.KMOD_SHIFT else ""


def _layout() -> list[dict[str, str]]:
    # The wrapper is indexed by a key's character, and looks up the item at that key's scancode.
    us_keys: Any = [_US_LAYOUT.get(scancode) for scancode in range(512)]
    place_of = pygame.key.ScancodeWrapper(us_keys)
    found = (keys for (key, place), keys in _LAYOUTS.items() if str(place_of[ord(key)]) == place)
    return [{pair[0]: pair[1] for pair in pairs.split()} for pairs in next(found, ("", ""))]


def _own_character(event: pygame.event.Event) -> str:
    return chr(event.key) if 0 < event.key <= sys.maxunicode else "\N{REPLACEMENT CHARACTER}"


def _by_position(event: pygame.event.Event) -> str:
    """What a US keyboard has in that place, if this layout has something that is not ASCII."""
    place = _US_LAYOUT.get(getattr(event, "scancode", 0), "")
    typed: str = getattr(event, "unicode", "")
    own = _own_character(event)
    if (place, own) in _PUNCTUATED_LETTERS:
        return place
    is_foreign = not (typed if typed and typed.isprintable() else own).isascii()
    return place if is_foreign and not (own.isascii() and own.isalpha()) else ""


def shown(key: str) -> str:
    """`ctrl+z` as `Ctrl+Z`."""
    if len(key) == 1:
        return key.upper()
    if key == "ctrl+m":  # even on a Mac, where Cmd+M is the system's
        return "Ctrl+M"
    return "+".join(_SHOWN.get(part, part.capitalize()) for part in key.split("+"))
