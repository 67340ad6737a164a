import errno
import json
import os

import pytest

from othello.app.controller import Controller
from othello.app.library import Filter, Library, file_entries, saved_entries
from othello.app.services import Services
from othello.app.setup import Setup
from othello.formats import read_path, read_text
from othello.model import Game
from othello.model.notation import parse_move
from tests.support import WIPE9


def played(services, *moves, controller=None, **setup):
    controller = controller or Controller(services, Game(), Setup(**setup))
    for move in moves:
        controller.play(parse_move(move))
    return controller


def transcripts(services):
    saves = services.saves
    return sorted(saves.load(path).game.transcript() for path in saves.paths())


def test_every_move_is_saved_before_anyone_is_told_of_it(services):
    controller = played(services)
    seen = []
    controller.on_move = lambda *_: seen.append(Services().saves.latest().game.transcript())
    played(services, "f5", "d6", controller=controller)
    assert seen == ["f5", "f5d6"]


def test_a_save_is_an_ordinary_game_file(services):
    controller = played(services, "f5", white="hard")
    [record] = read_path(controller.slot.path)
    assert (record.black, record.white, record.game().transcript()) == ("You", "Hard", "f5")


def test_continue_skips_finished_games(services):
    played(services, "f5")
    played(services, "d3").resign()
    assert services.saves.latest().game.transcript() == "f5"


def test_a_finished_game_continues_after_an_undo_but_not_after_a_look_back(services):
    controller = Controller(services, Game.from_moves(WIPE9), Setup())
    controller.step(-1)
    assert services.saves.unfinished() is None
    controller.undo()
    assert services.saves.latest().game.transcript() == WIPE9[:-4]


def test_two_copies_that_continue_one_game_each_keep_their_own(services):
    first = played(services, "f5")
    other = Services()
    second = Controller.resume(other, other.saves.latest())
    played(services, "d6", controller=first)
    played(other, "f6", controller=second)
    played(services, "c3", controller=first)
    assert transcripts(services) == ["f5d6c3", "f5f6"]


def changed(key, value, within=None):
    def change(text):
        data = json.loads(text)
        (data[within] if within else data)[key] = value
        return json.dumps(data)

    return change


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (changed("version", 99), "version 99"),
        (changed("version", 99, "session"), "newer"),
        (changed("white", 7, "session"), "damaged"),
        (changed("clock", {"base": "x"}, "session"), "damaged"),
        (changed("session", []), "damaged"),
    ],
)
def test_a_save_that_cannot_be_read_is_reported_and_kept(services, damage, cause):
    played(services, "f5")
    path = played(services, "d3").slot.path
    content = damage(path.read_text())
    path.write_text(content)
    assert services.saves.latest().game.transcript() == "f5"
    [warning] = services.take_warnings()
    assert path.name in warning
    assert cause in warning
    assert len(list(saved_entries(services.saves))) == 2
    assert path.read_text() == content


def test_a_folder_that_cannot_be_written_gives_one_warning(config_dir):
    config_dir.write_text("a file where the folder should be, which stops even root")
    services = Services()
    controller = played(services, "f5", "d6", white="human", rated=True)
    services.settings_file.update(theme="light")
    [warning] = services.take_warnings()
    assert "Cannot save" in warning
    assert (controller.game.transcript(), services.settings.theme) == ("f5d6", "light")


def test_a_full_disk_keeps_the_last_good_save_and_recovers(services, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    controller = played(services, "f5")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        played(services, "d6", "c3", controller=controller)
    assert ["No space" in warning for warning in services.take_warnings()] == [True]
    assert list(services.saves.folder.iterdir()) == [controller.slot.path]
    assert transcripts(Services()) == ["f5"]
    played(services, "d3", controller=controller)
    assert transcripts(services) == ["f5d6c3d3"]


def test_the_list_filters_whatever_the_case_accents_or_order():
    rows = [("Zoé Noir", "Open", "2001"), ("Second", "Open", "1999"), ("Third", "Cup", "2001")]
    text = "".join(f'[Black "{b}"]\n[Event "{e}"]\n[Date "{d}"]\n1. f5 d6\n\n' for b, e, d in rows)
    library = Library(file_entries(read_text(text)))
    library.load()

    def numbers(**words):
        library.narrow(Filter(**words))
        return [entry.number for entry in library.matches]

    assert numbers(player="noir ZOE") == [1]
    assert numbers(event="open") == [1, 2]
    assert numbers(event="open", year="2001") == [1]
    assert numbers(year="1990-2000") == numbers(year="199") == [2]
    assert numbers(year="2000-") == [1, 3]
    assert numbers() == [1, 2, 3]


@pytest.mark.parametrize("while_loading", [False, True])
@pytest.mark.parametrize(
    ("typed", "numbers", "player"),
    [
        ("Ann Lee", [3, 4], "Ann Lee"),
        ("lee ann", [2, 3, 4], ""),
        ("lee cy", [1, 4], ""),
        ("nobody", [], ""),
    ],
)
def test_a_name_is_not_pieced_together_from_two_players(typed, numbers, player, while_loading):
    pairs = [("Ann Cy", "Bo Lee"), ("Anna Lee", "Di"), ("Di", "Ann Lee"), ("Ann Lee", "Cy")]
    text = "".join(f'[Black "{b}"]\n[White "{w}"]\n1. f5 d6\n\n' for b, w in pairs)
    library = Library(file_entries(read_text(text)))
    if not while_loading:
        library.load()
    library.narrow(Filter(typed))
    library.load()
    assert ([entry.number for entry in library.matches], library.player) == (numbers, player)


def test_the_history_shows_each_game_and_a_deletion_can_be_undone(services):
    played(services, "f5", white="hard").resign()
    played(services, *(WIPE9[at : at + 2] for at in range(0, 18, 2)))
    played(services, "d3")
    saves, library = services.saves, Library(saved_entries(services.saves))
    for age, path in enumerate(sorted(saves.paths(), key=lambda path: len(path.read_bytes()))):
        os.utime(path, (1000 - age, 1000 - age))
    library.load()
    rows, paths = list(library.matches), saves.paths()
    previews = [row.preview(saves) for row in rows]
    assert [(each.opponent, each.result, each.position.empties) for each in previews] == [
        ("Black v White", "Unfinished, move 2", 59),
        ("Hard", "Hard won by resignation", 59),
        ("Black v White", "Black won 64-0", 51),
    ]
    library.delete(rows[1], saves)
    assert (library.matches, saves.paths()) == (rows[::2], paths[::2])
    library.undo_delete()
    assert (library.matches, saves.paths(), library.can_undo_delete) == (rows, paths, False)
