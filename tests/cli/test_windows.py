"""What Windows leaves to a program, or does otherwise than the rest."""

import subprocess
import sys
import threading

import pytest

from othello.cli.startup import expanded
from othello.files.atomic import write_atomically
from othello.files.saving import SaveError, save_file
from tests.support import WIPE9


@pytest.fixture
def as_windows(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "platform", "win32")


def test_wildcards_and_the_home_folder_are_filled_in(as_windows, tmp_path, monkeypatch):
    for name in ("b [1].py", "a [1].py", "c.txt"):
        (tmp_path / name).touch()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert expanded(["check", "* [1].py", "*.wtb", "who?", "~"]) == [
        *("check", "a [1].py", "b [1].py", "*.wtb", "who?", str(tmp_path))
    ]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("nul.pgn", "name nul for a device"), ("Con.a.pgn", "name Con"), ("18:30.pgn", "no : in")],
)
def test_a_name_that_would_swallow_the_game_is_refused(as_windows, tmp_path, name, cause):
    with pytest.raises(SaveError, match=cause):
        save_file(tmp_path / name, "f5")
    assert save_file(tmp_path / "connie.pgn", "f5").path.read_bytes() == b"f5"


def test_a_file_is_replaced_though_a_reader_has_it_open_for_a_moment(tmp_path):
    (path := tmp_path / "game.json").write_bytes(b"old")
    closing = threading.Timer(0.05, path.open("rb").close)
    closing.start()
    write_atomically(path, "new")
    closing.join()
    assert path.read_bytes() == b"new"


def test_names_survive_output_sent_to_a_file(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    games, report = tmp_path / "games.pgn", tmp_path / "report.txt"
    games.write_text(f'[Black "高梨"]\n[White "Łukasz"]\n\n{WIPE9}\n', encoding="utf-8")
    with report.open("wb") as file:
        command = [sys.executable, "-m", "othello", "explore", games, "--moves", "d3"]
        subprocess.run([*command, "--list", "1"], stdout=file, check=True)
    assert "高梨" in report.read_text(encoding="utf-8")
