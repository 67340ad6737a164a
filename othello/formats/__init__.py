"""Game files, to and from model objects. Reading tells the format from the content.

>>> record = next(read_text("1. F5 d6 2. C3"))
>>> write_game(record.game(), Format.TRANSCRIPT)
'f5d6c3\\n'
"""

from othello.formats.errors import RecordError
from othello.formats.kinds import Format, format_for
from othello.formats.reading import read_path, read_stream, read_text
from othello.formats.writing import file_content, write_game

__all__ = [
    "Format",
    "RecordError",
    "file_content",
    "format_for",
    "read_path",
    "read_stream",
    "read_text",
    "write_game",
]
