"""Makes the standard streams safe to write to, whatever is at their other end."""

import io
import os
import sys

_PLAIN = ("C", "POSIX")


def tolerate_any_encoding() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def heed_plain_locale(*, even_in_a_pipe: bool = False) -> None:
    """Under `LANG=C` Python writes UTF-8 all the same, which an ASCII terminal shows as rubbish.

    A pipe is usually left alone, since a converted game must keep its players' names.
    """
    for stream in (sys.stdout, sys.stderr) if _locale_is_plain() else ():
        if isinstance(stream, io.TextIOWrapper) and (even_in_a_pipe or stream.isatty()):
            stream.reconfigure(encoding="ascii", errors="replace")


def discard_output() -> None:
    """Python flushes standard output as it exits, and would report the same failure again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _locale_is_plain() -> bool:
    given = os.environ.get
    if given("PYTHONIOENCODING") or given("PYTHONUTF8") == "1":
        return False
    characters = given("LC_CTYPE", "")
    if characters.startswith("C."):  # what Python puts there when it finds a plain locale
        characters = ""
    return (given("LC_ALL") or characters or given("LANG")) in _PLAIN
