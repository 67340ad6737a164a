"""Regular expressions for the start of a game in PGN, GGF, SGF or JSON."""

import re
from typing import Final

# A tag that is not closed counts only where it begins a line, and `PB[Bob "B"]` is no tag.
_TAG_NAME = r" *+[A-Za-z]\w*+[ \t]*+[\"\u201c']"
PGN_TAG: Final = (
    rf"\[(?={_TAG_NAME})(?:(?<![^\n \t]\[)|(?<![A-Z]\[)(?=[^\n]{{1,999}}?[\"\u201d'] *\]))"
)
BRACKETS: Final = r"\(\s*+;\s*+[A-Za-z]{1,32}\s*+\["  # GGF and SGF open alike
JSON_OBJECT: Final = r"\{(?:\}|\s*+\"[^\"\n]{0,99}+\"\s*+:)"
# What ends a game that was cut short. Another game in the same brackets may begin anywhere.
NEXT_GAME: Final = re.compile(rf"{BRACKETS}|\n[ \t]*+(?:{PGN_TAG}|{JSON_OBJECT})")
