"""The two streams that a protocol runs over, kept clear of everything else."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from typing import BinaryIO

from othello.formats.text import safe_text

LONGEST_LINE = 1 << 20  # bytes; what follows on the same line is dropped


@dataclass(frozen=True, slots=True)
class Channel:
    """A protocol's two streams: lines from `source`, replies to `sink`, both always in UTF-8."""

    source: BinaryIO
    sink: BinaryIO

    def lines(self) -> Iterator[str]:
        while line := self.source.readline(LONGEST_LINE):
            rest = line
            while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
                rest = self.source.readline(LONGEST_LINE)
            yield line.decode("utf-8-sig", "replace").strip()

    def send(self, text: str) -> None:
        self.sink.write(text.encode("utf-8", "replace") + b"\n")
        self.sink.flush()


def log(message: object) -> None:
    """Tell the person, who may be watching standard error, what the protocol has no words for."""
    print(f"othello: {safe_text(str(message), multiline=True)}", file=sys.stderr, flush=True)


@contextmanager
def standard_channel() -> Iterator[Channel]:
    """Standard input and output, taken away from the rest of the process.

    The file descriptors themselves are moved, so that not even a C library or a child process
    that a plug-in engine starts can print into the protocol, or read from it.
    """
    sys.stdout.flush()
    source, sink = os.dup(0), os.dup(1)
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    replies = os.fdopen(sink, "wb")
    try:
        with redirect_stdout(sys.stderr):
            # The source is never closed: a thread may still be waiting on it.
            yield Channel(io.BufferedReader(io.FileIO(source, closefd=False)), replies)
    finally:
        # Nor are the descriptors put back, since a plug-in may yet print as Python exits.
        with suppress(OSError):
            replies.close()
