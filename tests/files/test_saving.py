import errno
import io
import os
import stat
from pathlib import Path

import pytest

from othello.files.saving import SaveError, append_to, check_output, save_file

posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no modes and no FIFOs")


def listing(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def test_each_file_in_the_way_is_kept_and_named(folder):
    path = folder / "games.pgn"
    assert str(save_file(path, "one")) == f"Saved {path}"
    assert save_file(path, "two").notice == "the old games.pgn is kept as games.1.pgn"
    assert "games.2.pgn" in str(save_file(path, "six"))
    assert listing(folder) == {"games.1.pgn": "one", "games.2.pgn": "two", "games.pgn": "six"}


def test_nothing_is_kept_when_nothing_would_be_lost(folder):
    (path := folder / "a.txt").touch()
    assert [save_file(path, "same").kept for _ in range(2)] == [None, None]
    assert listing(folder) == {"a.txt": "same"}


def test_a_full_disk_leaves_everything_as_it_was(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save_file(folder / "a.txt", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match=r"a\.txt: No space left"):
        save_file(folder / "a.txt", "new")
    assert listing(folder) == {"a.txt": "old"}


class FillsUp(io.FileIO):
    """A file on a disk that has room for two more bytes."""

    def write(self, data):
        super().write(data[:2])
        raise OSError(errno.ENOSPC, "No space left on device")


def test_half_a_game_is_never_appended(folder, monkeypatch):
    saved = save_file(folder / "a.txt", "f5d6\n")
    append_to(saved, "d3c3\n")
    with monkeypatch.context() as patch, pytest.raises(SaveError, match="No space left"):
        patch.setattr(Path, "open", lambda path, mode: io.BufferedWriter(FillsUp(path, mode)))
        append_to(saved, "c4e3\n")
    assert listing(folder) == {"a.txt": "f5d6\nd3c3\n"}


@posix
def test_a_private_file_stays_private_and_a_link_stays_a_link(folder):
    path = save_file(folder / "a.txt", "old").path
    path.chmod(0o600)
    (link := folder / "link.txt").symlink_to(path)
    kept = save_file(link, "new").kept
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, kept)] == [0o600, 0o600]
    assert link.is_symlink()
    assert listing(folder) == {"a.txt": "new", "link.txt": "new", "a.1.txt": "old"}


@posix
def test_a_pipe_is_written_to_and_not_replaced(folder):
    os.mkfifo(pipe := folder / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    save_file(pipe, "text")
    assert (os.read(reader, 9), pipe.is_fifo()) == (b"text", True)
    os.close(reader)


def test_the_null_device_is_written_to_and_not_replaced():
    assert save_file(Path(os.devnull), "text").kept is None
    assert Path(os.devnull).is_char_device()


def test_what_cannot_be_written_says_why(folder):
    locked = save_file(folder / "locked.txt", "old").path
    locked.chmod(0o444)
    causes = {locked: "read-only", folder: "a folder", folder / "no" / "a": "no folder"}
    for path, cause in (causes | {Path("a\0b"): "cannot write"}).items():
        with pytest.raises(SaveError, match=cause):
            save_file(path, "new")
    assert listing(folder) == {"locked.txt": "old"}


def test_an_input_is_refused_under_any_name(folder):
    path = save_file(folder / "a.txt", "old").path
    (folder / "b.txt").hardlink_to(path)
    with path.open() as file:
        for source in (path, str(folder / "b.txt"), file.fileno()):
            with pytest.raises(SaveError, match="which is an input"):
                check_output(path, [None, source])
    check_output(folder / "c.txt", [None, path])
