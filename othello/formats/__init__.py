"""Game files, to and from model objects. Reading tells the format from the content.

>>> record = next(read_text("1. F5 d6 2. C3"))
>>> write_game(record.game(), Format.TRANSCRIPT)
'f5d6c3\\n'
"""

from othello.formats.boards import parse_board
from othello.formats.errors import FormatError, NewerVersionError, RecordError, Suggestion
from othello.formats.game_record import MoveScore, Record, Theoretical
from othello.formats.kinds import SUFFIXES, TEXT_FORMATS, Format, format_for
from othello.formats.limits import MAX_FILE_BYTES, MAX_PASTE
from othello.formats.move_text import parse_line
from othello.formats.native import from_data, to_data
from othello.formats.picture import board_png, board_svg
from othello.formats.reading import read_path, read_stream, read_text
from othello.formats.results import result_of
from othello.formats.text import safe_text
from othello.formats.writing import file_content, write_game, write_record

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_PASTE",
    "SUFFIXES",
    "TEXT_FORMATS",
    "Format",
    "FormatError",
    "MoveScore",
    "NewerVersionError",
    "Record",
    "RecordError",
    "Suggestion",
    "Theoretical",
    "board_png",
    "board_svg",
    "file_content",
    "format_for",
    "from_data",
    "parse_board",
    "parse_line",
    "read_path",
    "read_stream",
    "read_text",
    "result_of",
    "safe_text",
    "to_data",
    "write_game",
    "write_record",
]
