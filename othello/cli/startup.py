"""What every command needs around it: safe standard streams, and the right packages."""

import errno
import gc
import glob
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from othello.model import OthelloError
from othello.ui.window.installation import has_pygame_ce

_DISTRIBUTIONS = {
    "pygame": "pygame-ce",
    "rich": "rich",
    "platformdirs": "platformdirs",
    "tomlkit": "tomlkit",
    "textual": "textual",
    "cattrs": "cattrs",
    "PIL": "pillow",
    "charset_normalizer": "charset-normalizer",
    "psutil": "psutil",
}
_PLAIN = ("C", "POSIX")


def say(notice: object) -> None:
    """Tell the user something that is not a result, if there is anything to tell."""
    if notice:
        print(f"othello: {notice}", file=sys.stderr)


@contextmanager
def quick_imports() -> Iterator[None]:
    """What importing makes is never garbage, and searching it would slow the start and frames."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def tolerate_any_encoding() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if _is_a_file_on_windows(stream) else None
            stream.reconfigure(encoding=encoding, errors="replace")


def _is_a_file_on_windows(stream: io.TextIOWrapper) -> bool:
    """Python would use the old code page for it, which has no room for most players' names."""
    if sys.platform != "win32" or os.environ.get("PYTHONIOENCODING"):
        return False
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False


def expanded(arguments: list[str]) -> list[str]:
    """`arguments` with `~` and `*.py` filled in, which Windows's shells leave to the program."""
    if sys.platform != "win32":
        return arguments
    words = []
    for word in map(os.path.expanduser, arguments):
        is_pattern = "*" in word or "?" in word
        files = glob.glob(word.replace("[", "[[]")) if is_pattern else []  # noqa: PTH207
        words += sorted(files) or [word]
    return words


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of our output has gone. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def use_ascii_in_c_locale(*, even_in_a_pipe: bool = False) -> None:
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


def pip(arguments: str) -> str:
    """A pip command for the Python that is running, which may not be the one on the PATH."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip {arguments}"


def explain_missing(module: str | None) -> str | None:
    """Advice for a failed import, or `None` if the module is not one that users install."""
    distribution = _DISTRIBUTIONS.get((module or "").partition(".")[0])
    fix = pip(f"install {' '.join(_DISTRIBUTIONS.values())}")
    return distribution and f"the package {distribution} is missing. To fix it, run:\n  {fix}"


def require_pygame() -> None:
    """Call before importing anything else of the window."""
    if not has_pygame_ce():
        # They share one folder, so removing only one of them would leave the other gutted.
        raise OthelloError(
            "the window needs pygame-ce, but another pygame is installed. To fix it, run:\n"
            f"  {pip('uninstall -y pygame pygame-ce')}\n  {pip('install pygame-ce')}"
        )
