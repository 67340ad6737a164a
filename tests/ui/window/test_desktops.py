"""What differs on real desktops: touchpads, sleep, keyboards with no text input, and Macs."""

import os
from collections import defaultdict

import pygame
import pytest

from othello.model import Game
from othello.ui.window.destinations import ToAnalysis
from othello.ui.window.kit import keyboard

SHIFT, ALT_GR = pygame.KMOD_LSHIFT, pygame.KMOD_RALT
US, GERMAN, FRENCH = {}, {"ß": pygame.KSCAN_MINUS}, {",": pygame.KSCAN_M}
JAPANESE = {"^": pygame.KSCAN_EQUALS}


def test_a_touchpad_scrolls_by_the_notches_that_sdl_has_summed(window, monkeypatch):
    amounts = []
    monkeypatch.setattr(window.screen, "wheel", lambda point, amount: amounts.append(amount))
    window.post(pygame.MOUSEWHEEL, x=0, y=1, precise_y=0.125)
    assert amounts == [1]


def test_the_display_may_sleep_and_windows_may_scale(window):
    assert pygame.display.get_allow_screensaver()
    assert os.environ["SDL_WINDOWS_DPI_SCALING"] == os.environ["SDL_IME_SHOW_UI"] == "1"


@pytest.mark.parametrize(
    ("layout", "key", "mod", "name"),
    [
        (US, "/", SHIFT, "?"),
        (US, ",", SHIFT, "<"),
        (US, "=", SHIFT, "+"),
        (US, "a", SHIFT, "shift+a"),
        (GERMAN, "ß", SHIFT, "?"),
        (GERMAN, "<", SHIFT, ">"),
        (GERMAN, "8", ALT_GR, "["),
        (FRENCH, ",", SHIFT, "?"),
        (FRENCH, "=", SHIFT, "+"),
        (JAPANESE, ";", SHIFT, "+"),
    ],
)
def test_symbols_need_no_text_input(window, monkeypatch, layout, key, mod, name):
    def wrapper(items):
        return defaultdict(str, {ord(each): items[place] for each, place in layout.items()})

    monkeypatch.setattr(pygame.key, "ScancodeWrapper", wrapper)
    assert (
        keyboard.key_name(pygame.Event(pygame.KEYDOWN, key=ord(key), mod=mod, unicode=key)) == name
    )


def test_on_a_mac_backspace_deletes_and_cmd_m_only_minimises(window, monkeypatch):
    monkeypatch.setattr(keyboard, "_MAC", True)
    window.app.go(ToAnalysis(Game.from_moves("f5d6")))
    window.press("backspace")
    assert window.game.transcript() == "f5" and not window.game.node.children
    sound = window.app.settings.sound
    window.post(pygame.KEYDOWN, key=pygame.K_m, mod=pygame.KMOD_LGUI, unicode="")
    assert window.app.settings.sound == sound
    window.press("ctrl+m")
    assert window.app.settings.sound != sound
