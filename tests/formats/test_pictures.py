import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from othello.formats import Format, file_content
from othello.formats.picture import board_png, board_svg
from othello.model import Color, Game, Position
from othello.model.geometry import SIZES
from tests.files.fonts import OTHER_SCRIPTS, needs_font_for
from tests.support import random_game

SVG = "{http://www.w3.org/2000/svg}"


def pixels(png):
    """The rows of a PNG."""
    image = Image.open(io.BytesIO(png), formats=["PNG"])
    data, stride = image.tobytes(), 3 * image.width
    return [data[row * stride : (row + 1) * stride] for row in range(image.height)]


@pytest.mark.parametrize("size", [SIZES[0], 8, SIZES[-1]])
def test_a_png_shows_every_disc_and_every_coordinate(size):
    position = random_game(3, size, size * size // 2).position
    rows = pixels(board_png(position, cell=32))
    for square in range(size * size):
        x, y = (18 + 32 * index + 16 for index in (square % size, square // size))
        red, green, _ = rows[y][3 * x : 3 * x + 3]
        seen = None if green > red + 50 else Color.WHITE if red > 128 else Color.BLACK
        assert seen == position.at(square)
    letters = {
        b"".join(row[3 * x : 3 * x + 96] for row in rows[:16]) for x in range(18, 32 * size, 32)
    }
    assert len(letters) == size


def test_an_svg_keeps_a_name_as_text():
    game = Game.from_moves("f5")
    game.info.black, game.info.white = '<b>&"Zoë"', "Bob\0\x1b"
    root = ElementTree.fromstring(file_content(game, Format.SVG))
    labels = [text.text for text in root.iter(SVG + "text")]
    assert labels[-1] == '<b>&"Zoë" – Bob\ufffd'
    assert set(labels[:-1]) == set("abcdefgh12345678")
    assert root.find(SVG + "desc").text == "Black 4, White 1; White to move"


def test_a_picture_is_of_the_current_position():
    game = Game.from_moves("f5")
    game.undo()
    assert file_content(game, Format.SVG).decode() == board_svg(Position.start())


@pytest.mark.parametrize("names", OTHER_SCRIPTS)
def test_a_png_draws_names_from_the_systems_fonts(names):
    needs_font_for(names)
    first, second = (pixels(board_png(Position.start(4), caption=name))[-40:] for name in names)
    assert first != second  # boxes would be alike
