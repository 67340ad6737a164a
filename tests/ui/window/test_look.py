import pygame
import pytest
from pygame import FRect

from othello.files.folders import asset
from othello.lab.layout.colors import Activity
from othello.model.notation import parse_move
from othello.ui.window.display import Display
from othello.ui.window.kit import sprites, theme
from othello.ui.window.kit.prose import Paragraph, write
from othello.ui.window.views.board import Grid
from othello.ui.window.views.board_colors import (
    BOARD_STYLES,
    CURSOR,
    theme_for,
)
from othello.ui.window.views.cards import stroke_of
from othello.ui.window.views.live_board import FLIP_SECONDS
from tests.support import FakeTime


def drawn_centre(window, color):
    """The middle of the pixels of one colour, in the units that the mouse reports."""
    surface = window.app.display.surface
    x, y = pygame.mask.from_threshold(surface, color, (2, 2, 2, 255)).centroid()
    ratio = window.app.display.window.size[0] / surface.get_width()
    return x * ratio, y * ratio


def click_where_the_cursor_is_drawn(window):
    window.press("down")
    place = drawn_centre(window, CURSOR)
    window.post(pygame.MOUSEBUTTONDOWN, pos=place, button=1)


@pytest.mark.parametrize("size", [(800, 600), (1366, 768), (3840, 2160), (820, 1400)])
@pytest.mark.parametrize(("board", "first"), [(4, "b1"), (16, "h7")])
def test_a_click_on_the_drawn_centre_of_a_square_hits_it(window, size, board, first):
    window.resize(*size)
    window.start(size=board)
    window.press("f", "f")
    assert window.app.display.window.size == size
    click_where_the_cursor_is_drawn(window)
    assert window.game.transcript() == first


def test_so_does_one_at_double_scaling(window, monkeypatch):
    doubled = pygame.Surface((2 * 1366, 2 * 768))
    monkeypatch.setattr(Display, "surface", doubled)
    window.start()
    assert window.app.display.scale == 2
    click_where_the_cursor_is_drawn(window)
    assert window.game.transcript() == "d3"


@pytest.mark.parametrize(
    "keys",
    [
        *("", "n", "p", "p tab right", "r", "r right", "g", "?", "ctrl+,", "ctrl+, tab right"),
        *("enter", "enter e o", "enter x", "enter x x", "enter p", "enter ctrl+s"),
        *("ctrl+e", "ctrl+e k", "u", "u enter", "? left"),
    ],
)
def test_controls_lie_inside_the_window_and_apart(window, keys):
    window.configure(analyst="classic", clock="15m+10s", animation=False)
    window.press(*keys.split())
    for size in [(800, 600), (683, 768), (1024, 768), (1366, 768), (1920, 1080), (820, 1400)]:
        window.resize(*size)
        places = [widget.rect.inflate(-1, -1) for widget in window.app.controls.widgets()]
        assert all(FRect((0, 0), window.app.size).contains(place) for place in places), size
        assert all(len(place.collidelistall(places)) == 1 for place in places), size
        assert window.cut_short() == [], size


def test_text_that_is_cut_short_is_noticed(window):
    def draw(canvas):
        canvas.text("Room enough…", (0, 100), width=400)
        canvas.text("Overlong", (0, 130), width=30)
        canvas.paragraph("One line too many", FRect(0, 160, 90, 21))
        write(canvas, FRect(0, 200, 200, 22), [Paragraph("Fits"), Paragraph("Does not")])

    window.screen.draw = draw
    assert window.cut_short()[:1] == ["Overlong"]
    assert "One line too many" in window.cut_short()
    assert "Fits\nDoes not" in window.cut_short()


@pytest.mark.parametrize("size", [(800, 600), (1366, 768), (820, 1400)])
def test_questions_and_menus_leave_the_board_as_it_was(window, size):
    def board():
        place = window.app.canvas().pixels(window.app.page.layout.board)
        return pygame.image.tobytes(window.app.display.surface.copy().subsurface(place), "RGB")

    window.configure(legal_moves=False)
    window.resize(*size)
    window.start("f5d6")
    before = board()
    pygame.scrap.put_text("f5d6c3d3c4a4f6f3e6e7d7g6d8c5c6c7c8b6b5f7")
    for key in ("x", "n", "ctrl+s", "ctrl+o", "ctrl+v"):
        window.press(key)
        assert window.screen.floating
        assert board() == before, key
        window.press("escape")


def test_a_kept_button_follows_its_state_and_the_theme(window):
    def picture():
        place = window.app.canvas().pixels(window.widget("undo").rect)
        return pygame.image.tobytes(window.app.display.surface.copy().subsurface(place), "RGB")

    window.start()
    pictures = [picture()]
    window.play("f5")
    pictures.append(picture())
    window.move(window.widget("undo").rect.center)
    pictures.append(picture())
    window.press("ctrl+t")
    assert len({*pictures, picture()}) == 4


@pytest.mark.parametrize("colors", theme.THEMES.values())
def test_text_has_enough_contrast(colors):
    def contrast(first, second):
        darker, lighter = sorted((theme.luminance(first), theme.luminance(second)))
        return (lighter + 0.05) / (darker + 0.05)

    inks = ("text", "muted", "accent", "danger", "warning", "blue", "purple", "green", "orange")
    pairs = [(ink, ground) for ink in inks for ground in ("background", "panel", "control")]
    for ink, ground in [*pairs, ("on_accent", "accent")]:
        assert contrast(getattr(colors, ink), getattr(colors, ground)) >= 4.5, (ink, ground)
    assert all(contrast(style.coordinates, style.frame) >= 4.5 for style in BOARD_STYLES.values())


@pytest.mark.parametrize("style", [theme.BODY, theme.BOLD, theme.CODE])
def test_the_bundled_fonts_have_every_glyph(window, style):
    def picture(glyph):
        font = sprites.font(asset("fonts") / style.face, 20)  # and no font of the system's
        return pygame.image.tobytes(font.render(glyph, True, (0, 0, 0)), "RGBA")

    assert picture("\u4e00") == picture("\u4e01")  # the box that stands for a missing glyph
    assert all(picture(glyph) != picture("\u4e00") for glyph in "αβ−∞→←●○≥≤×…")


def test_any_text_can_be_drawn(window):
    for text in ("\0", "a\nb", "\u0301", "\U0001f600", "\ud800", "x" * 100_000):
        assert window.app.canvas().text(text, (0, 0)).w < 5000


def test_a_short_message_leaves_the_subtitle_in_view(window):
    window.screen.subtitle = "A subtitle that reaches well past the first third of the whole window"
    window.app.notify("Copied.")
    assert window.screen.subtitle in window.texts()


def test_the_word_on_an_illegal_move_soon_goes(window):
    window.app.now = time = FakeTime()
    window.click("Study")
    window.play("a1")
    assert window.app.message_is_warning
    time.now += 5
    window.app.frame()
    assert not window.app.message_is_warning


def test_hovering_shows_what_would_flip(window):
    window.start()
    grid = Grid(window.screen.layout.board, 8)

    def shade(square):
        return sum(window.app.display.surface.get_at(grid.square(parse_move(square)).center)[:3])

    before = shade("e5"), shade("d4")
    window.move(grid.square(parse_move("f5")).center)
    assert shade("e5") < before[0] / 2
    assert shade("d4") == before[1]


def test_a_flip_is_animated_and_then_nothing_is_drawn(window):
    window.app.now = time = FakeTime()
    window.start()
    window.play("f5")
    assert window.game.transcript() == "f5"
    time.now += FLIP_SECONDS / 2
    assert window.app.frame()
    time.now += 60
    window.app.frame()
    assert not window.app.frame()


@pytest.mark.parametrize("board", BOARD_STYLES)
def test_a_dark_theme_prunes_in_its_own_orange_whatever_the_board(board):
    assert stroke_of(theme_for("dark", board), Activity.PRUNING) == theme.DARK.orange
    assert stroke_of(theme_for("light", board), Activity.PRUNING) != theme.DARK.orange
