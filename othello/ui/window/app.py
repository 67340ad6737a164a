"""The window and its one loop: take input, let time pass, and draw only if something changed."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

import pygame
from pygame import FRect

from othello.app.messages import saved_elsewhere, sentence, unsaved
from othello.app.new_game import continuation
from othello.app.services import Services
from othello.app.settings import Settings
from othello.formats import Format, write_game
from othello.model import OthelloError
from othello.model.clock import AwakeTime
from othello.model.errors import IllegalMoveError
from othello.ui.window import opening
from othello.ui.window.destinations import Destination, ToGame, ToHelp, ToSettings
from othello.ui.window.display import Display
from othello.ui.window.file_dialog import FileDialog
from othello.ui.window.header import Header
from othello.ui.window.kit import sprites
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.controls import Controls
from othello.ui.window.kit.dialogs import ask
from othello.ui.window.kit.keyboard import HeldKey, key_name, shown
from othello.ui.window.kit.layer import Layer
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.menu import Item, Menu
from othello.ui.window.kit.text_field import TextField
from othello.ui.window.kit.theme import Theme, faded
from othello.ui.window.screen import Screen
from othello.ui.window.sound import Sound
from othello.ui.window.views.board_colors import theme_for

BUSY_RATE, IDLE_RATE = 60, 20  # frames a second; polling is cheaper than SDL's own waiting
IDLE_AFTER = 2.0  # seconds without a change
DEEPEST = 8  # screens that Back remembers
TIP_DELAY = 0.45
MESSAGE_SECONDS, WARNING_SECONDS = 4.0, 15.0


class App:
    """A stack of screens in a window. The top one gets the input. It is their `Context`."""

    def __init__(self, services: Services, display: Display) -> None:
        self.services = services
        self.display = display
        self.now: Callable[[], float] = AwakeTime()
        self.sound = Sound(lambda: self.settings.sound)
        self._mouse: Point | None = None
        self.running = True
        self.seed: int | None = None
        self.message_is_warning = False
        self._stack: list[Controls] = []
        self._held_key = HeldKey()
        self._message = ""
        self._message_until = 0.0
        self._tip_at: float | None = None
        self._stale = True

    @property
    def settings(self) -> Settings:
        return self.services.settings

    @property
    def theme(self) -> Theme:
        return theme_for(self.settings.theme, self.settings.board)

    @property
    def size(self) -> Point:
        """In layout units, and never less than `MINIMUM_SIZE`."""
        return self.display.size

    @property
    def mouse(self) -> Point | None:
        return None if self.screen.floating else self._mouse

    @property
    def controls(self) -> Controls:
        return self._stack[-1]

    @property
    def screens(self) -> list[Layer]:
        return [controls.screen for controls in self._stack]

    @property
    def screen(self) -> Layer:
        return self.controls.screen

    @property
    def page(self) -> Screen:
        return cast(Screen, self._showing()[0].screen)

    @property
    def message(self) -> str:
        return self._message or unsaved(self.services.writer) or self.services.busy_with

    def push(self, screen: Layer) -> None:
        if self._stack:
            self.controls.let_go()
            if not screen.floating:
                self._leave_page()
        if len(self._stack) >= DEEPEST and not screen.floating:
            del self._stack[1]  # it was left, and so saved, when it was covered
        self._open(screen)

    def pop(self) -> None:
        if len(self._stack) > 1:
            closed = self._stack.pop().screen
            closed.leave()
            if not closed.floating:
                self.screen.enter()
            self._stale = True

    def go(self, destination: Destination) -> None:
        screen = destination.load()(self, **vars(destination))
        if isinstance(destination, ToHelp | ToSettings) and type(self.page) is type(screen):
            return
        if type(destination) is ToGame:
            self._leave_page()
            del self._stack[1:]  # each was left, and so saved, when it was covered
            self._open(screen)
        else:
            self.push(screen)

    def focus(self, name: str) -> None:
        self.controls.focus, self._stale = name, True

    def choose_file(
        self, title: str = "", use: Callable[[Path], object] | None = None, *, folder: bool = False
    ) -> None:
        use = use or partial(opening.open_path, self)
        self.push(FileDialog(self, title or "Open a game file", use, folder=folder))

    def save_as(
        self, title: str, name: str, kinds: dict[str, str], write: Callable[[Path], object]
    ) -> None:
        self.push(FileDialog(self, title, lambda path: self.notify(str(write(path))), name, kinds))

    def copy_moves(self) -> None:
        game = self.page.shown_game
        if game and game.node is not game.root:
            self.display.copy(write_game(continuation(game), Format.TRANSCRIPT).strip())
            self.notify("Copied the moves up to here.")
        else:
            self.copy_position()

    def copy_position(self) -> None:
        if game := self.page.shown_game:
            self.display.copy(str(game.position))
            self.notify("Copied the position.")

    def notify(self, message: str, *, warning: bool = False) -> None:
        self._message, self.message_is_warning = message[:2000], warning
        self._message_until = self.now() + (WARNING_SECONDS if warning else MESSAGE_SECONDS)
        self._stale = True

    def key_for(self, action: str) -> str:
        return next(map(shown, self.settings.keys.get(action, ())), "")

    def toggle_theme(self) -> None:
        other = "light" if self.settings.theme == "dark" else "dark"
        self.services.settings_file.update(theme=other)

    def toggle_sound(self) -> None:
        self.services.settings_file.update(sound=not self.settings.sound)
        self.sound.play("move")

    def quit(self) -> None:
        """Leave, once everything is on the disk or the user has said what to do instead."""
        writer = self.services.writer
        self._leave_page()  # which saves what it has
        if writer.retry():
            self._stop()
            return

        def save_in(folder: Path) -> None:
            ask(self, "Saved", saved_elsewhere(writer.save_elsewhere(folder)), {"Quit": self._stop})

        self.screen.enter()
        answers: dict[str, Callable[[], object]] = {
            "Save elsewhere…": partial(self.choose_file, "Save in a folder", save_in, folder=True),
            "Quit anyway": self._stop,
        }
        ask(self, "Not saved", unsaved(writer), answers)

    def _stop(self) -> None:
        self.running = False

    def run(self) -> None:
        pacer = pygame.time.Clock()
        last_drawn = self.now()
        try:
            while self.running:
                if self.frame():
                    last_drawn = self.now()
                pacer.tick(IDLE_RATE if self.now() - last_drawn > IDLE_AFTER else BUSY_RATE)
        finally:
            self.close()

    def close(self) -> None:
        if size := self.display.chosen_size:
            self.services.settings_file.update(width=size[0], height=size[1])
        self._leave_page()

    def frame(self) -> bool:
        """One turn of the loop. True if it drew."""
        for event in pygame.event.get():
            self._reporting_errors(self._handle, event)
        self._reporting_errors(self._update)
        if not self._stale:
            return False
        self._stale = False
        self.display.take_text(isinstance(self.controls.focused(), TextField))
        self.draw(self.canvas())
        self.display.window.flip()
        return True

    def canvas(self) -> Canvas:
        return Canvas(self.display.surface, self.display.scale, self.theme)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(canvas.theme.background)
        self._header().draw(canvas)
        for controls in self._showing():
            on_top = controls is self.controls
            if controls.screen.floating and not isinstance(controls.screen, Menu):
                beneath = self.page.aside or FRect((0, 0), self.size)
                canvas.fill(beneath, faded(canvas.theme.background, 0.6))
            controls.screen.draw(canvas)
            mouse = self._mouse if on_top else None
            controls.draw(canvas, mouse, self.settings.keys, tips=self._tip_at is None)

    def _reporting_errors(self, call: Callable[..., None], *arguments: object) -> None:
        try:
            call(*arguments)
        except OthelloError as error:
            self.notify(sentence(error), warning=True)
            if isinstance(error, IllegalMoveError):  # a misplaced click needs only a short message
                self._message_until = self.now() + MESSAGE_SECONDS

    def _update(self) -> None:
        if repeated := self._held_key.due(self.now()):
            self._press_key(repeated)
        self._stale |= self.services.poll()
        updated: list[Layer] = []  # an update may open a screen, which needs one before it is drawn
        while layers := [each.screen for each in self._showing() if each.screen not in updated]:
            updated.append(layers[0])
            self._stale |= layers[0].update()
        if warnings := self.services.take_warnings():
            self.notify("\n".join(warnings), warning=True)
        if self._message and self.now() > self._message_until:
            self._message, self.message_is_warning, self._stale = "", False, True
        if self._tip_at is not None and self.now() > self._tip_at:
            self._tip_at, self._stale = None, True

    def _handle(self, event: pygame.event.Event) -> None:
        self._stale = True
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.WINDOWSIZECHANGED:
            sprites.clear()
        elif event.type == pygame.WINDOWLEAVE:
            self._mouse = None
        elif event.type == pygame.KEYDOWN:
            self._held_key.pressed(event.key, key_name(event), self.now())
            self._press_key(key_name(event))
        elif event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING):
            if isinstance(field := self.controls.focused(), TextField):
                (field.type if event.type == pygame.TEXTINPUT else field.compose)(event.text)
        elif event.type == pygame.DROPFILE:
            if not self.screen.drop(Path(event.file)):
                opening.open_path(self, event.file)
        elif event.type == pygame.DROPTEXT:
            self._open_text(event.text)
        elif event.type == pygame.MOUSEWHEEL:
            self.controls.wheel(self._mouse or (0, 0), event.y)  # SDL sums a touchpad's fractions
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._handle_mouse(event)

    def _handle_mouse(self, event: pygame.event.Event) -> None:
        point = self.display.to_layout(event.pos)
        before, self._mouse = self._mouse or point, point
        # A tip comes once the mouse rests; a click shows that it is not needed.
        resting = event.type == pygame.MOUSEMOTION
        self._tip_at = self.now() + TIP_DELAY if resting else math.inf
        if event.type == pygame.MOUSEMOTION:
            self.controls.move(point, (point[0] - before[0], point[1] - before[1]))
        elif event.button > pygame.BUTTON_RIGHT:
            return  # the wheel also arrives as buttons
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self.controls.press(point, event.button)
        else:
            self.controls.release(point)

    def _press_key(self, name: str) -> None:
        everywhere: dict[str, Callable[[], object]] = {
            "back": self.screen.back,
            "fullscreen": self.display.toggle_fullscreen,
            "theme": self.toggle_theme,
            "settings": lambda: self.go(ToSettings()),
            "open": self.choose_file,
            "copy": self.copy_moves,
            "copy_board": self.copy_position,
            "paste": self.paste,
            "quit": self.quit,
        }
        self._stale, self._tip_at = True, math.inf
        self.controls.key(name, self.settings.keys, everywhere)

    def paste(self) -> None:
        text = self.display.clipboard()
        if isinstance(field := self.controls.focused(), TextField):
            field.type(text)
        elif not self.screen.paste(text):
            self._open_text(text)

    def _open_text(self, text: str) -> None:
        opening.open_text(self, text, self.page.board_size)

    def _header(self) -> Header:
        loud, help_page = self.settings.sound, ToHelp(self.page.key_group)
        speaker = "sound" if loud else "muted"
        return Header(
            width=self.size[0],
            title=self.page.title,
            subtitle=self.page.subtitle,
            message=self.message,
            alarming=self.message_is_warning if self._message else bool(self.services.writer.cause),
            back=None if self.page is self.screens[0] else self.page.back,
            tools=[
                Item("Mute" if loud else "Sound on", self.toggle_sound, "sound", icon=speaker),
                Item("Rules and keys", partial(self.go, help_page), "help", icon="help"),
                Item("Settings", partial(self.go, ToSettings()), "settings", icon="settings"),
                Item("Full screen", self.display.toggle_fullscreen, "fullscreen", icon="expand"),
            ],
            show_message=partial(ask, self, "Message", self.message),
        )

    def _open(self, screen: Layer) -> None:
        self._stack.append(Controls(screen, self.display, lambda: self._header().widgets()))
        screen.enter()
        self._stale = True

    def _showing(self) -> list[Controls]:
        first = max(index for index, each in enumerate(self._stack) if not each.screen.floating)
        return self._stack[first:]

    def _leave_page(self) -> None:
        """Close whatever floats over the page, and have the page stop its work."""
        while self.screen.floating:
            self._stack.pop().screen.leave()
        self.screen.leave()
