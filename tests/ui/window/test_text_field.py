import pygame
import pytest
from pygame import FRect

from othello.ui.window.kit.text_field import TextField
from othello.ui.window.screen import Screen


class Form(Screen):
    def __init__(self, app, text, options):
        super().__init__(app)
        self.text, self.options, self.submitted = text, options, 0

    def widgets(self):
        rect = FRect(100, 100, 240, 80 if self.options.get("multiline") else 38)
        return [
            TextField(rect, self.text, self.change, name="f", on_submit=self.submit, **self.options)
        ]

    def change(self, text):
        self.text = text

    def submit(self):
        self.submitted += 1


def form(window, text="", **options):
    window.app.push(screen := Form(window.app, text, options))
    window.app.focus("f")
    return screen


def marked(window):
    """The text with a bar for the caret, or with its selection in brackets."""
    field = window.widget("f")
    text, chosen = field.text, field.selection
    middle = f"[{text[chosen]}]" if text[chosen] else "|"
    return text[: chosen.start] + middle + text[chosen.stop :]


def test_keys_move_select_and_delete(window):
    for keys, result in {
        "left left": "one two thr|ee",
        "home right delete": "o|e two three",
        "ctrl+left ctrl+left backspace": "one|two three",
        "home ctrl+right ctrl+shift+right": "one[ two] three",
        "shift+left shift+left left": "one two thr|ee",
        "ctrl+left shift+home right": "one two |three",
        "ctrl+backspace": "one two |",
        "home ctrl+delete": "| two three",
        "home backspace end delete": "one two three|",
        "ctrl+a backspace ctrl+z": "one two three|",
        "ctrl+shift+left ctrl+x home ctrl+v": "three|one two ",
        "ctrl+shift+left ctrl+c end ctrl+v": "one two threethree|",
    }.items():
        form(window, "one two three")
        window.press(*keys.split())
        assert marked(window) == result, keys


def test_typing_replaces_the_selection_and_keeps_an_accent_with_its_letter(window):
    form(window, "old", selected=True)
    window.post(pygame.TEXTINPUT, text="Zoe\u0308")
    window.press("left")
    assert marked(window) == "Zo|e\u0308"
    window.press("delete")
    assert marked(window) == "Zo|"


def test_the_mouse_places_the_caret_and_selects(window):
    form(window, "one two three")

    def after(words):
        return 112 + window.app.canvas().measure(words), 119

    window.click_at(after("on"))
    assert marked(window) == "on|e two three"
    window.drag(after("one two t"), after("o"))
    assert marked(window) == "o[ne two t]hree"
    window.click_at(after("one t"))
    window.widget("f").state.pressed_at += 60  # however slow the machine, the next one is double
    window.click_at(after("one t"))
    assert marked(window) == "one [two] three"


@pytest.mark.parametrize(("multiline", "kept"), [(False, "a b c de"), (True, "a\nb c\nde")])
def test_pasted_text_is_cleaned_and_held_to_the_limit(window, multiline, kept):
    screen = form(window, multiline=multiline, longest=8)
    window.paste("a\r\nb\tc\n\x07defgh")
    assert screen.text == kept


def test_a_long_line_scrolls_to_the_caret(window):
    form(window, "start" + "x" * 900 + "end")
    assert window.shows("xend") and not window.shows("start")
    window.press("home")
    assert window.shows("startx")


def test_several_lines_wrap_scroll_and_take_enter(window):
    screen = form(window, "ab\n\ncd", multiline=True)
    window.press("up")
    assert marked(window) == "ab\n|\ncd"
    window.press("up", "end", "enter", "ctrl+enter")
    assert (marked(window), screen.submitted) == ("ab\n|\n\ncd", 1)
    window.press("ctrl+end")
    window.paste(" word" * 30 + " last")
    assert window.shows("last") and "ab" not in window.texts()
    window.press("home")
    assert marked(window).rpartition("|")[2] in window.texts()


def test_an_input_method_composes_at_the_caret(window, monkeypatch):
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    screen = form(window, "ab")
    window.post(pygame.TEXTEDITING, text="nihon", start=5, length=0)
    window.press("enter", "backspace")
    assert window.shows("nihon") and (screen.text, screen.submitted) == ("ab", 0)
    assert places[-1].x == round(112 + window.app.canvas().measure("ab"))
    window.post(pygame.TEXTINPUT, text="日本")
    assert marked(window) == "ab日本|" and not window.shows("nihon")


@pytest.mark.parametrize("length", [10_000, 12_000])
def test_a_full_field_names_its_limit_and_loses_nothing(window, length):
    screen = form(window, "word " * (length // 5), multiline=True, longest=10_000)
    window.type("x")
    assert len(screen.text) == length and window.shows("limit here is 10,000 characters")


def test_text_input_is_on_only_in_a_field(window, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    form(window)
    window.type("ab")
    window.press("escape")
    assert calls == ["on", "off"] and not window.app.display.takes_text
