"""The year in a date, however it was written. Dates themselves are kept as text."""

import re
from datetime import date, timedelta
from functools import lru_cache

_FULL_YEAR = re.compile(r"(?<!\d)(?:1[89]|2[01])\d\d(?=(?:\d{4}|\d{8}|\d{10})?(?!\d))", re.ASCII)
_UNIX_TIME = re.compile(r"([0-9]{9,10})(?:[0-9]{3})?(?:\.[0-9]+)?")  # seconds or milliseconds
_SPREADSHEET_DAY = re.compile(r"([2-6][0-9]{4})(?:[.,][0-9]+)?")  # counted from 30 December 1899
_TIME_OF_DAY = re.compile(r"[0-9]{1,2}(?::[0-9]{2})+")
_DIGITS_ONLY = re.compile(r"([0-3][0-9])[-/.][01]?[0-9][-/.](?!\1)(?:[0-2][0-9]|3[01])(?![0-9])")
_FIRST_YEAR = 1969  # of those that two digits stand for, as in POSIX


@lru_cache(maxsize=1024)
def year_of(text: str) -> int | None:
    """2024 for `2024.03.05`, `05/03/24`, `5-Mar-24`, `1709600000` or a spreadsheet's `45356`."""
    if seconds := _UNIX_TIME.fullmatch(text):
        return (date(1970, 1, 1) + timedelta(seconds=int(seconds[1]))).year
    if year := _FULL_YEAR.search(text):
        return int(year[0])
    if days := _SPREADSHEET_DAY.fullmatch(text):
        return (date(1899, 12, 30) + timedelta(int(days[1]))).year
    numbers = re.findall("[0-9]+", _TIME_OF_DAY.sub("", text))
    is_whole = len(numbers) == (2 if re.search(r"[^\W\d]{3}", text) and numbers[2:] == [] else 3)
    if not (is_whole or re.search("['’][0-9]", text)):
        return None
    is_year_first = "年" in text or (len(numbers[0]) == 2 and numbers[0] > "31")
    short = numbers[0 if is_year_first else -1]
    return _FIRST_YEAR + (int(short) - _FIRST_YEAR) % 100 if len(short) == 2 else None


def is_year_a_guess(text: str) -> bool:
    """Whether the year could as well come first, as it does in Japan: `24/03/05`."""
    return _DIGITS_ONLY.match(text) is not None
