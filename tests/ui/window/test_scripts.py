"""Names and keyboards that are not Latin."""

import pygame
import pytest

from othello.formats.limits import MAX_PASTE
from othello.ui.window.kit import sprites
from othello.ui.window.kit.keyboard import key_name
from othello.ui.window.kit.theme import BODY
from tests.files.fonts import OTHER_SCRIPTS, needs_font_for
from tests.formats.helpers import CASES


@pytest.mark.parametrize("names", OTHER_SCRIPTS)
def test_names_are_drawn_and_not_boxes(window, names):
    needs_font_for(names)
    first, second = (sprites.label(f"A {name}", BODY.face, 15, (9, 9, 9)) for name in names)
    assert pygame.image.tobytes(first, "RGBA") != pygame.image.tobytes(second, "RGBA")
    assert first.get_width() == sprites.text_width(f"A {names[0]}", BODY.face, 15)


def test_a_files_names_reach_the_screen_in_its_own_encoding(window):
    window.drop(CASES / "shift-jis.csv")
    assert "--encoding" in window.app.message
    window.configure(encoding="cp932")
    window.drop(CASES / "shift-jis.csv")
    assert window.shows("黒番")


@pytest.mark.parametrize(
    ("key", "place", "typed", "mod", "name"),
    [
        ("р", "H", "р", 0, "h"),  # noqa: RUF001 - Russian
        ("я", "Z", "\x1a", pygame.KMOD_LCTRL, "ctrl+z"),
        ("ю", "PERIOD", "ю", 0, "."),
        ("7", "7", "?", pygame.KMOD_LSHIFT, "?"),
        ("\u0e49", "H", "\u0e49", 0, "h"),  # a Thai tone mark
        ("ظ", "SLASH", "؟", pygame.KMOD_LSHIFT, "?"),
        (";", "Q", ";", pygame.KMOD_LCTRL, "ctrl+q"),  # Greek
        ("a", "Q", "a", 0, "a"),  # a Latin layout goes by its own letters
        ("é", "2", "é", 0, "2"),
    ],
)
def test_shortcuts_on_other_keyboards(window, key, place, typed, mod, name):
    scancode = getattr(pygame, f"KSCAN_{place}")
    event = pygame.Event(pygame.KEYDOWN, key=ord(key), scancode=scancode, unicode=typed, mod=mod)
    assert key_name(event) == name


@pytest.mark.parametrize("arrives", ["f5d6".ljust(MAX_PASTE + 1), ""], ids=["whole", "as nothing"])
def test_a_paste_over_the_limit_names_it(window, arrives):
    window.paste(arrives)
    assert "limit of 1 MB" in window.screen.text
