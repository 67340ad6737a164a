"""The colours, type sizes and spacings of panels, controls and text."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Final, NamedTuple, TypeAlias

# Red, green, blue, and perhaps opacity, each from 0 to 255.
Ink: TypeAlias = tuple[int, ...]

# Lengths are in layout units: pixels in a 1366x768 window, and more than that in a larger one.
GAP: Final = 8
PAD: Final = 16
RADIUS: Final = 8
CONTROL: Final = 34  # the height of a button
HEADER: Final = 48


class Type(NamedTuple):
    """A font file and a size."""

    face: str
    size: float

    @property
    def line(self) -> float:
        """The distance from one line of a paragraph to the next."""
        return round(self.size * 1.4)

    def sized(self, size: float) -> "Type":
        return Type(self.face, size)


_REGULAR, _BOLD, _MONO = "Inter-Regular.otf", "Inter-SemiBold.otf", "DejaVuSansMono.ttf"
CAPTION: Final = Type(_BOLD, 12)
SMALL: Final = Type(_REGULAR, 13)
SMALL_BOLD: Final = Type(_BOLD, 13)
BODY: Final = Type(_REGULAR, 15)
BOLD: Final = Type(_BOLD, 15)
HEADING: Final = Type(_BOLD, 19)
TITLE: Final = Type(_BOLD, 26)
DISPLAY: Final = Type(_BOLD, 42)
CODE: Final = Type(_MONO, 13)


@cache
def ink(code: str) -> Ink:
    """From `rrggbb` or `#rrggbb`."""
    return tuple(bytes.fromhex(code.removeprefix("#")))


GOLD: Final = ink("e6a919")  # for a star or a trophy, in either theme; never for text


def faded(color: Ink, opacity: float) -> Ink:
    return (*color[:3], round(255 * opacity))


def mix(first: Ink, second: Ink, share: float) -> Ink:
    """The colour `share` of the way from `first` to `second`."""
    return tuple(round(a + (b - a) * share) for a, b in zip(first[:3], second[:3], strict=True))


def luminance(color: Ink) -> float:
    """Relative luminance, as the web's accessibility guidelines define it."""
    red, green, blue = (
        part / 12.92 if (part := value / 255) <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for value in color[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def readable_on(background: Ink) -> Ink:
    """Black or white, whichever has more contrast. That is always at least 4.5:1."""
    return (0, 0, 0) if luminance(background) > 0.179 else (255, 255, 255)


@dataclass(frozen=True, slots=True, kw_only=True)
class Theme:
    """Each colour meant for text has 4.5:1 contrast on `background`, `panel` and `control`."""

    background: Ink
    panel: Ink
    control: Ink
    control_hover: Ink
    border: Ink
    text: Ink
    muted: Ink
    disabled: Ink
    accent: Ink
    on_accent: Ink
    danger: Ink
    warning: Ink
    # The four search colours mean the same everywhere.
    blue: Ink  # dividing and recursing
    purple: Ink  # the DP table
    green: Ink  # a heuristic's value
    orange: Ink  # pruning
    # Names a look for the application's own pictures, which the kit only keeps apart.
    skin: str = ""

    @property
    def is_dark(self) -> bool:
        return self.panel == DARK.panel


DARK: Final = Theme(
    background=ink("16181b"),
    panel=ink("202327"),
    control=ink("2d3137"),
    control_hover=ink("3a3f47"),
    border=ink("3a3f46"),
    text=ink("ecedee"),
    muted=ink("a5abb3"),
    disabled=ink("676d75"),
    accent=ink("5fcf97"),
    on_accent=ink("0b2417"),
    danger=ink("ff8a80"),
    warning=ink("f2c763"),
    blue=ink("6fb1ff"),
    purple=ink("c79bff"),
    green=ink("62d68f"),
    orange=ink("ffa752"),
)
LIGHT: Final = replace(
    DARK,
    background=ink("eeefec"),
    panel=ink("ffffff"),
    control=ink("e4e6e3"),
    control_hover=ink("d6d9d5"),
    border=ink("cdd1cd"),
    text=ink("1b1e21"),
    muted=ink("555c63"),
    disabled=ink("9aa0a5"),
    accent=ink("14703f"),
    on_accent=ink("ffffff"),
    danger=ink("b3261e"),
    warning=ink("7d5a00"),
    blue=ink("1a5fc0"),
    purple=ink("7239c2"),
    green=ink("14703f"),
    orange=ink("b34000"),
)
THEMES: Final = {"dark": DARK, "light": LIGHT}
