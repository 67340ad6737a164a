"""The operating system's window: opening it, its scale, full screen and the clipboard."""

import os

import pygame

from othello.model import OthelloError
from othello.ui.window.kit import sprites
from othello.ui.window.kit.layout import MINIMUM_SIZE, Point, scale_for
from othello.ui.window.views.board_colors import BLACK_DISC, BOARD_STYLES, WHITE_DISC
from othello.ui.window.views.discs import disc

_PREFERRED_SHARE = 0.9  # of the desktop's height, which leaves room for a title and a task bar
_NO_DISPLAY = "there is no display to open a window on. To play here, run: othello play"
_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_WINDOWS_DPI_SCALING": "1",  # sizes in points and drawing in pixels, as on other systems
    "SDL_IME_SHOW_UI": "1",  # an input method's list of candidates, on Windows
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_X11_WMCLASS": "othello",
}


def is_visible() -> bool:
    """False under the drivers that tests and benchmarks use."""
    return pygame.display.get_driver() not in ("dummy", "offscreen")


class Display:
    """The window itself."""

    def __init__(
        self, size: tuple[int, int] | None = None, remembered: tuple[int, int] = (0, 0)
    ) -> None:
        for hint, value in _HINTS.items():
            os.environ.setdefault(hint, value)
        try:
            # By name, since `pygame.init` would open the sound device too.
            pygame.display.init()
            pygame.font.init()
            # With no display SDL quietly picks a driver that shows nothing.
            if pygame.display.get_driver() == "offscreen" and not os.environ.get("SDL_VIDEODRIVER"):
                raise OthelloError(_NO_DISPLAY)
            self.window = pygame.Window(
                "Othello", size or _first_size(remembered), resizable=True, allow_high_dpi=True
            )
        except pygame.error:
            raise OthelloError(_NO_DISPLAY) from None
        self.window.minimum_size = MINIMUM_SIZE
        self.window.set_icon(icon(64))
        pygame.display.set_allow_screensaver(True)
        pygame.key.stop_text_input()
        self.fullscreen = self.takes_text = False
        self._opened_at = self._windowed = self.window.size

    @property
    def chosen_size(self) -> tuple[int, int] | None:
        """The size to remember, if the user has changed it."""
        size = self._windowed if self.fullscreen else self.window.size
        return None if size == self._opened_at else size

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def scale(self) -> float:
        """Pixels per layout unit."""
        return scale_for(self.surface.get_size(), self._pixels_per_point)

    @property
    def size(self) -> Point:
        (width, height), scale = self.surface.get_size(), self.scale
        return max(width / scale, MINIMUM_SIZE[0]), max(height / scale, MINIMUM_SIZE[1])

    def to_layout(self, mouse: Point) -> Point:
        """On a HiDPI screen the mouse is in window points, though drawing is in pixels."""
        factor = self._pixels_per_point / self.scale
        return mouse[0] * factor, mouse[1] * factor

    def toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen
        if self.fullscreen:
            self._windowed = self.window.size
            self.window.set_fullscreen(True)
        else:
            self.window.set_windowed()

    def clipboard(self) -> str:
        try:
            return pygame.scrap.get_text()
        except (pygame.error, UnicodeError):
            return ""

    def copy(self, text: str) -> None:
        try:
            pygame.scrap.put_text(text)
        except pygame.error as error:
            raise OthelloError(f"the clipboard cannot be used: {error}") from None

    def take_text(self, on: bool) -> None:
        """Only for a field: while this is on, an input method swallows the letter keys."""
        if on != self.takes_text:
            self.takes_text = on
            (pygame.key.start_text_input if on else pygame.key.stop_text_input)()

    def place_input_method(self, caret: pygame.FRect) -> None:
        """Say where the text is being typed, so that candidates are listed beside it."""
        unit = self.to_layout((1, 1))[0]
        pygame.key.set_text_input_rect(pygame.Rect([round(edge / unit) for edge in caret]))

    def close(self) -> None:
        self.window.destroy()
        sprites.clear()
        pygame.quit()

    @property
    def _pixels_per_point(self) -> float:
        return self.surface.get_width() / max(1, self.window.size[0])


def _first_size(remembered: tuple[int, int]) -> tuple[int, int]:
    desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
    if all(remembered):  # but perhaps from a larger screen
        return min(remembered[0], desktop_width), min(remembered[1], desktop_height)
    height = max(MINIMUM_SIZE[1], round(desktop_height * _PREFERRED_SHARE))
    return max(MINIMUM_SIZE[0], min(height * 17 // 9, desktop_width - 40)), height


def icon(side: int) -> pygame.Surface:
    """The program's icon. `side` is a multiple of 64 pixels."""
    unit = side // 64
    picture = pygame.Surface((side, side), pygame.SRCALPHA)
    felt = BOARD_STYLES["green"].felt
    pygame.draw.rect(picture, felt, picture.get_rect(), border_radius=12 * unit)
    for x in (5 * unit, 33 * unit):
        for y in (5 * unit, 33 * unit):
            picture.blit(disc(26 * unit, WHITE_DISC if x == y else BLACK_DISC), (x, y))
    return picture
