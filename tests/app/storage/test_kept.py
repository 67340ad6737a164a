"""What is said to be kept is on the disk, can be found again, and counts once."""

import errno
import os
import shutil
from types import SimpleNamespace

import pygame
import pytest

from othello.app.controller import Controller
from othello.app.match import BestOf
from othello.app.services import Services
from othello.app.setup import Setup
from othello.app.storage import saves as saves_module
from othello.files import writer
from othello.formats.reading import read_path
from othello.model import Game
from othello.ui.terminal.commands import Commands
from othello.ui.terminal.output import Output
from othello.ui.terminal.session import TerminalSession
from othello.ui.window.destinations import ToAnalysis
from tests.app.storage.test_saves import played, transcripts
from tests.support import WIPE9
from tests.ui.window.conftest import window  # noqa: F401


@pytest.fixture
def disk(monkeypatch, config_dir):
    """Set `full`, and nothing can be written in the user's folder."""
    state, replace = SimpleNamespace(full=False), os.replace

    def rename(source, target):
        if state.full and config_dir.name in target.parts:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    monkeypatch.setattr("othello.files.atomic._rename", rename)
    monkeypatch.setattr(writer, "RETRY_INTERVAL", 0)
    return state


def test_a_refused_game_result_and_setting_are_written_once_there_is_room(services, disk):
    disk.full = True
    played(services, "f5", white="level1", rated=True).resign()
    services.settings_file.update(theme="light")
    assert not services.poll() and transcripts(Services()) == []
    disk.full = False
    assert services.poll()
    later = Services()
    assert (transcripts(later), later.settings.theme) == (["f5"], "light")
    assert len(later.progress.games.games()) == 1


def test_a_game_that_is_not_yet_saved_can_be_continued(services, disk):
    first = played(services, "f5")
    disk.full = True
    played(services, "d6", controller=first)
    again = Controller.resume(services, services.saves.latest())
    disk.full = False
    played(services, "c3", controller=again)
    services.poll()
    assert transcripts(Services()) == ["f5d6c3"]


def test_a_retry_does_not_overwrite_another_copy_s_move(services, disk):
    first, other = played(services, "f5"), Services()
    second = Controller.resume(other, other.saves.latest())
    disk.full = True
    played(services, "d6", controller=first)
    disk.full = False
    played(other, "f6", controller=second)
    services.poll()
    assert transcripts(Services()) == ["f5d6", "f5f6"]


def comment_on_a_full_disk(driver, disk):
    driver.app.go(ToAnalysis(Game.from_moves("f5d6")))
    disk.full = True
    driver.press("c")
    driver.type("mine")
    driver.press("escape", "escape")


def test_the_window_says_so_until_a_comment_is_saved(window, disk):  # noqa: F811
    comment_on_a_full_disk(window, disk)
    assert "kept" not in window.app.message
    window.app.notify("")
    assert window.shows("not saved: No space left on device")
    disk.full = False
    window.press("ctrl+q")
    assert not window.app.running and not window.shows("not saved")
    assert next(read_path(*Services().saves.paths())).game().last.comment == "mine"


def test_leaving_the_window_offers_another_place(window, disk, tmp_path):  # noqa: F811
    comment_on_a_full_disk(window, disk)
    window.post(pygame.QUIT)
    assert window.app.running
    window.click("Save elsewhere…")
    window.paste(str(tmp_path / "stick"))
    window.press("enter")
    window.click("Quit")
    [file] = (tmp_path / "stick").glob("*/games/*.json")
    assert (next(read_path(file)).game().last.comment, window.app.running) == ("mine", False)


@pytest.mark.parametrize("interactive", [True, False])
def test_so_does_the_prompt_and_a_script_is_told(
    services, disk, monkeypatch, tmp_path, config_dir, capsys, interactive
):
    typed, prompts = ["f5", "quit", str(tmp_path / "stick")], []
    monkeypatch.setattr("builtins.input", lambda prompt: prompts.append(prompt) or typed.pop(0))
    monkeypatch.setattr(Output, "interactive", interactive)
    disk.full = True
    status = Commands(TerminalSession(Output(), services)).run(Game(), Setup())
    assert prompts[1] == "[not saved] White to move> "
    assert (status, "are not saved" in capsys.readouterr().err) == (not interactive,) * 2
    if interactive:
        shutil.copytree(*(tmp_path / "stick").iterdir(), config_dir, dirs_exist_ok=True)
        assert Services().saves.latest().game.transcript() == "f5"


def test_continue_finds_a_game_behind_any_number_of_newer_ones(services, monkeypatch):
    old = played(services, "f5")
    os.utime(old.slot.path, (1, 1))
    finished = played(services, "d3")
    finished.resign()
    for number in range(30):
        shutil.copy(finished.slot.path, services.saves.folder / f"{number}.json")
    assert services.saves.latest().game.transcript() == "f5"

    read, parse = [], saves_module.from_data
    monkeypatch.setattr(saves_module, "from_data", lambda data: read.append(data) or parse(data))
    saved = Services().saves.latest()  # it reads that game, and one that was played since
    assert (saved.game.transcript(), saved.set_aside, len(read)) == ("f5", True, 2)
    finished.undo()
    assert services.saves.latest().game.transcript() == "d3"


@pytest.mark.parametrize(("other_move", "files"), [("f4", 1), (None, 2)])
def test_a_game_that_two_copies_finish_counts_once(services, other_move, files):
    setup = Setup(match=BestOf(("Ann", "Ben"), 3))
    first = Controller(services, Game.from_moves(WIPE9[:-2]), setup)
    first.save()
    other = Services()
    second = Controller.resume(other, other.saves.latest())
    played(services, "f4", controller=first)
    played(other, other_move, controller=second) if other_move else second.resign()
    assert sum(Services().progress.games.head_to_head("Ann", "Ben")) == 1
    assert len(services.saves.paths()) == files


def test_a_player_whose_file_has_gone_is_named_without_its_path(services, tmp_path):
    controller = played(services, white=f"{tmp_path / 'mine.py'}:depth=2")
    assert controller.game.info.white == "mine"
