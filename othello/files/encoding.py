"""Bytes as text: Unicode, or else the one old encoding that the user names."""

import codecs
from typing import Final

DEFAULT_ENCODING: Final = "cp1252"
COMMON_ENCODINGS: Final = "cp932 (Japanese), gbk (Chinese), cp949 (Korean) or cp1251 (Russian)"
_WIDE: Final = ("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")


def encoding_of(data: bytes, old: str = DEFAULT_ENCODING) -> str:
    """The Unicode encoding that `data` is in, or else `old`.

    Old encodings cannot be told apart in a text as short as a few names, so only one is offered.
    It does not compete with UTF-8 alone, or a Russian name in a table would be taken for it.
    """
    if data.isascii() and b"\0" not in data:
        return "utf_8"
    from charset_normalizer import from_bytes  # slow to import, and most files are ASCII

    offered = ["utf_8", *_WIDE, old] if b"\0" in data else ["utf_8"]
    best = from_bytes(data, cp_isolation=offered, threshold=1.0).best()
    return best.encoding if best else old


def text_of(data: bytes, old: str = DEFAULT_ENCODING) -> str:
    """A whole file's text, without its byte order mark."""
    return data.decode(encoding_of(data, old), "replace").removeprefix("\ufeff")


def toml_text(data: bytes, old: str = DEFAULT_ENCODING) -> str:
    """TOML refuses a bare carriage return, and the no-break spaces of a line from a web page."""
    return "\n".join(text_of(data, old).replace("\xa0", " ").splitlines()) + "\n"


def encoding_named(name: object) -> str:
    """Python's name for the encoding that a user names. Raises `ValueError` if there is none."""
    try:
        b"a".decode(str(name), "replace")  # some codecs, such as `zip`, are not for text
        return codecs.lookup(str(name)).name
    except (LookupError, ValueError):
        raise ValueError(f"it must name an encoding, such as {COMMON_ENCODINGS}") from None
