"""Uses the window as a person would: by posting real events to the real loop."""

from unittest import mock

import pygame

from othello.app.controller import Controller
from othello.app.setup import Setup
from othello.model import Game, Position
from othello.model.notation import parse_move, parse_moves
from othello.ui.window.destinations import ToGame
from othello.ui.window.kit import sprites
from othello.ui.window.kit.theme import BODY
from othello.ui.window.views.board import Grid
from othello.ui.window.views.evaluation_bar import GUTTER
from tests.support import wait_until

_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
_SDL_NAMES = {"enter": "return", "pageup": "page up", "pagedown": "page down"}


class Driver:
    def __init__(self, app):
        self.app = app

    @property
    def screen(self):
        return self.app.screen

    @property
    def game(self):
        return self.app.page.shown_game

    def configure(self, **settings):
        self.app.services.settings_file.update(**settings)

    def start(self, moves="", size=8, **setup):
        """Opens a game, as the command line's flags would."""
        game = Game.from_moves(moves, Position.start(size))
        controller = Controller(self.app.services, game, Setup(seed=1, **setup), self.app.now)
        self.app.go(ToGame(controller))
        self.app.frame()

    def play(self, moves):
        for move in parse_moves(moves, self.game.size):
            self.click_square(self.screen.layout.board, self.game.size, move)

    def post(self, kind, **attributes):
        pygame.event.post(pygame.event.Event(kind, **attributes))
        self.app.frame()

    def _in_window(self, point):
        unit = self.app.display.to_layout((1, 1))[0]
        return round(point[0] / unit), round(point[1] / unit)

    def move(self, point):
        self.post(pygame.MOUSEMOTION, pos=self._in_window(point), rel=(0, 0), buttons=(0, 0, 0))

    def click_at(self, point, button=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self._in_window(point), button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=self._in_window(point), button=button)

    def drag(self, start, end):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self._in_window(start), button=1)
        self.move(end)
        self.post(pygame.MOUSEBUTTONUP, pos=self._in_window(end), button=1)

    def wheel(self, point, amount):
        self.move(point)
        self.post(pygame.MOUSEWHEEL, x=0, y=amount, precise_y=amount)

    def widget(self, name):
        """By its name, its action or its label."""
        widgets = self.app.controls.widgets()
        for widget in widgets:
            if name in (widget.name, widget.action, getattr(widget, "label", None)):
                return widget
        raise AssertionError(f"no {name!r} among {[widget.identity for widget in widgets]}")

    def click(self, name, value=None):
        """Clicks a button, or the `value` of a segmented control."""
        self._open_further_menu_with(name)
        widget = self.widget(name)
        self.click_at((widget.rect if value is None else widget.cells()[value]).center)

    def _open_further_menu_with(self, name):
        menu = self.screen
        for opener in getattr(menu, "groups", {}).get("More", ()):
            if any(name in (w.name, w.action, w.label) for w in self.screen.widgets()):
                return
            self.app.pop()
            self.app.push(menu)
            self.click_at(self.widget(opener.label).rect.center)

    def choose(self, name, label):
        """Opens a button's menu, and clicks an item."""
        self.click(name)
        self.click(label)

    def primary(self):
        return [w.label for w in self.screen.widgets() if getattr(w, "kind", "") == "primary"]

    def click_square(self, board_rect, size, square):
        square = parse_move(square, size) if isinstance(square, str) else square
        self.click_at(Grid(board_rect, size).square(square).center)

    def press(self, *keys):
        """Keys as the settings write them: "a", "?", "enter", "ctrl+z"."""
        for key in keys:
            *held, name = [key] if len(key) == 1 else key.split("+")
            code = ord(name) if len(name) == 1 else pygame.key.key_code(_SDL_NAMES.get(name, name))
            typed = name if len(name) == 1 and not held else ""
            mod = sum(_MODIFIERS[each] for each in held)
            self.post(pygame.KEYDOWN, key=code, mod=mod, unicode=typed)

    def type(self, text):
        for character in text:
            self.press(character.lower())
            self.post(pygame.TEXTINPUT, text=character)

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.press("ctrl+v")

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def resize(self, width, height):
        self.app.display.window.size = width, height
        self.post(pygame.WINDOWSIZECHANGED, x=width, y=height)

    def wait(self, condition):
        wait_until(condition, self.app.frame)

    def texts(self):
        """Every line of text in the next frame."""
        canvas, drawn = self.app.canvas(), []
        text, number = canvas.text, canvas.number
        canvas.text = lambda line, *rest, **more: drawn.append(line) or text(line, *rest, **more)
        canvas.number = lambda line, *rest, **more: (
            drawn.append(line) or number(line, *rest, **more)
        )
        canvas.keep = lambda rect, key, paint: paint(canvas, rect)
        canvas.reuse = lambda snapshot, rect, key, paint: paint()
        self.app.draw(canvas)
        return drawn

    def cut_short(self):
        """Every text in the next frame that lost its end for want of room."""
        canvas, cut = self.app.canvas(), []
        text, paragraph = canvas.text, canvas.paragraph

        def check_text(line, *rest, **more):
            place = text(line, *rest, **more)
            if sprites.label.call_args.args[0] != line:
                cut.append(line)
            return place

        def check_paragraph(words, rect, style=BODY, *rest, **more):
            height = paragraph(words, rect, style, *rest, **more)
            if height < len(canvas.wrap(words, rect.w, style)) * style.line:
                cut.append(words)
            return height

        canvas.text, canvas.paragraph = check_text, check_paragraph
        canvas.keep = lambda rect, key, paint: paint(canvas, rect)
        canvas.reuse = lambda snapshot, rect, key, paint: paint()
        with mock.patch.object(sprites, "label", wraps=sprites.label):
            self.app.draw(canvas)
        return cut

    def bar_share(self, board):
        """How much of the evaluation bar beside `board` is Black's, by its pixels."""
        self.app.draw(canvas := self.app.canvas())
        bar = canvas.pixels(board.move(4 - GUTTER, 0))
        column = [canvas.surface.get_at((bar.x, y)).r for y in range(bar.top, bar.bottom)]
        return sum(red < 128 for red in column) / len(column)

    def shows(self, words):
        return words in " ".join(self.texts())

    def screenshot(self, path):
        self.app.draw(self.app.canvas())
        pygame.image.save(self.app.display.surface, str(path))
