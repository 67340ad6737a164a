"""The archive tells the truth: about which games are one, about changed files, and about damage."""

import json
import random
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from othello.app import archive as app_archive
from othello.app.archive import add_own_games, open_archive
from othello.app.services import Services
from othello.app.setup import Setup
from othello.app.storage.saves import SavedGame
from othello.cli.main import main
from othello.formats import read_path
from othello.model import Game, Position
from othello.study import database, index
from othello.study.archive import Archive
from othello.study.database import ArchiveError, DamagedArchiveError
from othello.study.explorer import GameFilter, explore
from othello.study.importing import files_in
from tests.study.support import add, random_game, write_games

RELEASED = Path(__file__).parents[1] / "fixtures" / "1.1.0"
START = Position.start()
MARCH = {"Black": "Ann", "White": "Bob", "Date": "2024.03.05", "Result": "40-24"}


def pgn(path, *changes, encoding="utf-8"):
    games = ("".join(f'[{k} "{v}"]\n' for k, v in (MARCH | each).items()) for each in changes)
    path.write_text("".join(f"{tags}\n1. f5 d6 2. c3\n\n" for tags in games), encoding=encoding)
    return path


def listed(archive, position=START):
    return archive.games(explore(archive, position).newest)


@pytest.fixture
def ask(capsys):
    def ask(*arguments, status=0):
        assert main(["explore", *map(str, arguments), "--json", "--list", "500"]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out or "{}"), printed.err

    return ask


@pytest.mark.parametrize(
    ("first", "second", "games"),
    [
        ({}, {"Date": "2024.11.20", "Result": "10-54"}, 2),
        ({}, {"Date": "2024.05.03"}, 2),
        ({}, {"Result": "41-23"}, 2),
        ({}, {"Result": "*"}, 2),
        ({"Date": "5-Mar-24"}, {"Date": "5-Nov-24"}, 2),
        ({"Event": "Open 1"}, {"Event": "Open 12"}, 2),
        ({"Round": "1"}, {"Round": "2"}, 2),
        ({"Site": "Oslo"}, {"Site": "Rome"}, 2),
        ({}, {"Date": "2024-3-5", "Black": "ANN"}, 1),
        ({"Event": "Open", "Round": "?"}, {"Date": "2024.??.??", "Result": "1-0", "Round": "3"}, 1),
    ],
)
def test_games_of_two_files_are_one_only_if_nothing_differs(ask, tmp_path, first, second, games):
    files = pgn(tmp_path / "a.pgn", first), pgn(tmp_path / "b.pgn", second)
    assert ask(*files)[0]["games"] == games


def test_a_vague_game_does_not_join_two_others(ask, tmp_path):
    dates = ("2024", "2024.03.05", "2024.11.20")
    assert ask(*(pgn(tmp_path / f"{each}.pgn", {"Date": each}) for each in dates))[0]["games"] == 2


def test_a_file_added_again_replaces_what_it_brought(ask, tmp_path):
    file = pgn(tmp_path / "club.pgn", {}, {"White": "Cy"}, {"White": "Di"})
    ask(file, "--add")
    found, said = ask(pgn(file, {"Result": "24-40"}, {"White": "Cy"}), "--add")
    assert {(each["white"], each["result"]) for each in found["list"]} == {
        ("Bob", "24-40"),
        ("Cy", "40-24"),
    }
    assert "Added 1 game; 1 already in the archive; 2 taken out" in said
    assert ask("--player", "Di")[0]["players"] == []


def test_a_file_added_again_in_its_encoding_is_there_once(ask, tmp_path):
    file = pgn(tmp_path / "club.pgn", {"Black": "Иван"}, encoding="cp1251")
    ask(file, "--add")
    found, _ = ask(file, "--add", "--encoding", "cp1251")
    assert [each["black"] for each in found["list"]] == ["Иван"]


def test_a_file_that_can_no_longer_be_read_keeps_its_games(ask, tmp_path):
    ask(file := pgn(tmp_path / "club.pgn", {}), "--add")
    for text in ("Bring a clock.", "f5f5"):
        file.write_text(text)
        ask(file, "--add", status=1)
        assert ask()[0]["games"] == 1


def test_after_any_changes_it_holds_what_its_files_hold(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "BATCH", 4)
    (club := tmp_path / "club").mkdir()
    rng, held = random.Random(1), {}
    with Archive() as archive:
        for _ in range(60):
            file, names = club / f"{rng.randrange(3)}.pgn", rng.choices("ABCDE", k=rng.randrange(5))
            held[file] = names
            pgn(file, *({"White": name} for name in names))
            if not names:
                file.unlink()
            chosen = [file] if names and rng.random() < 0.5 else [club]
            list(archive.add(files_in(chosen), read_path, chosen))
            if chosen == [file]:
                list(archive.add(files_in([club]), read_path, [club]))
            most = {name: max(each.count(name) for each in held.values()) for name in "ABCDE"}
            expected = "".join(name * times for name, times in most.items())
            assert "".join(sorted(game.white for game in listed(archive))) == expected


def test_years_are_read_from_any_date_or_there_is_a_note(ask, tmp_path):
    dates = ("05/03/24", "20240305", "5-Mar-24", "1709600000", "last spring")
    rows = "".join(f"A,B{number},{date},f5d6c3\n" for number, date in enumerate(dates))
    (file := tmp_path / "dates.csv").write_text(f"black,white,date,moves\n{rows}")
    found, said = ask(file, "--years", "2024")
    assert found["games"] == 4 and "game 5: its date names no year" in said


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    file = write_games(folder / "games.jsonl", [random_game(seed, 4) for seed in range(450)])
    with Archive(folder / "archive.sqlite") as archive:
        add(archive, file)
        return file, (folder / "archive.sqlite").read_bytes(), answers(archive)


def answers(archive):
    start = Position.start(4)
    return listed(archive, start), explore(archive, start, GameFilter("berg", None)), archive.count


def zeroed(content, offset):
    damaged = bytearray(content)
    for place in range(offset, len(content) - 512, 7 * 4096):
        damaged[place : place + 512] = bytes(512)
    return damaged


def flipped(content, seed):
    damaged, rng = bytearray(content), random.Random(seed)
    for _ in range(30):
        damaged[rng.randrange(len(content))] ^= 1 << rng.randrange(8)
    return damaged


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: zeroed(content, 6 * 4096 + 2048),
        lambda content: zeroed(content, 4 * 4096),
        lambda content: zeroed(content, 0),
        lambda content: content[: len(content) // 2],
        lambda content: flipped(content, 1),
        lambda content: flipped(content, 2),
    ],
)
def test_damage_is_named_and_what_is_whole_is_saved(ask, large, config_dir, damage):
    file, content, (games, *_) = large
    config_dir.mkdir()
    (config_dir / "archive.sqlite").write_bytes(damaged := damage(content))
    with pytest.raises(DamagedArchiveError, match="is damaged"), open_archive() as archive:
        answers(archive)
    said = ask("--rebuild", status=1)[1]
    assert "add your files again" in said
    assert (config_dir / "archive.damaged-1.sqlite").read_bytes() == damaged
    with open_archive() as archive:
        assert set(listed(archive, Position.start(4))) <= set(games)
        assert f"the {archive.count} game" in said and (archive.count or damaged[0] == 0)
        add(archive, file)
        assert sorted(listed(archive, Position.start(4))) == sorted(games)


@pytest.fixture
def released(config_dir):
    shutil.copytree(RELEASED, config_dir)
    return config_dir / "archive.sqlite"


def test_the_released_archive_comes_over_whole_and_leaves_its_log(released):
    with closing(sqlite3.connect(released)) as old:
        query = """SELECT b.name, w.name, year, event, date, result, start, moves, '', ''
            FROM games JOIN players b ON b.id = black JOIN players w ON w.id = white
            ORDER BY games.id"""
        before = old.execute(query).fetchall()
    with open_archive() as archive:
        assert (archive.games(range(1, 6)), archive.loss) == (before, "")
        add_own_games(archive)
        assert sorted(listed(archive)) == sorted(before)
        (source,) = archive.sources
        archive.remove(source)
        assert (source.name, archive.count) == ("club.pgn", 3)
    assert released.read_bytes()[18:20] == b"\1\1"  # a rollback journal, which a share can have


def test_damage_in_the_released_archive_is_not_carried_over(released, ask):
    released.write_bytes(released.read_bytes().replace(b"f5 d6 c3", b"f5 d6 c4"))
    found, said = ask(status=1)
    assert found["games"] == 4 and "was damaged" in said


@pytest.mark.parametrize("state", ["released", "current", "missing"])
def test_a_read_only_folder_is_answered_from(released, ask, monkeypatch, tmp_path, state):
    if state == "current":
        open_archive().close()
    elif state == "missing":
        released.unlink()
    before = {file: file.read_bytes() for file in released.parent.glob("archive*")}
    monkeypatch.setattr(database, "_is_writable", lambda path: False)  # root may write anywhere
    assert ask()[0]["games"] == (3 if state == "missing" else 5)
    assert "read-only" in ask(pgn(tmp_path / "a.pgn", {}), "--add", status=1)[1]
    with pytest.raises(ArchiveError, match="read-only"):
        open_archive(rebuild=True)
    assert {file: file.read_bytes() for file in released.parent.glob("archive*")} == before


@pytest.mark.skipif(sys.platform == "win32", reason="SQLite has such a file system only on Unix")
def test_it_works_without_shared_memory_as_on_a_network_share(released, ask, monkeypatch, tmp_path):
    connect = sqlite3.connect
    old = connect(f"file:{released}?vfs=unix-dotfile", uri=True)
    with closing(old), pytest.raises(sqlite3.OperationalError):
        old.execute("SELECT * FROM games")
    monkeypatch.setattr(
        sqlite3,
        "connect",
        lambda name, **more: connect(f"file:{name}?vfs=unix-dotfile", **more | {"uri": True}),
    )
    assert ask(pgn(tmp_path / "a.pgn", {}), "--add")[0]["games"] == 6


def test_a_new_move_reads_only_its_own_save(monkeypatch):
    with Services() as services, open_archive() as archive:
        for moves in ("f5", "f5d6", "f5f6"):
            slot, game = services.saves.new_slot(None), Game.from_moves(moves)
            slot.write(SavedGame(game, Setup(), slot))
        add_own_games(archive)
        game.play("e6")
        slot.write(SavedGame(game, Setup(), slot))
        read, own_game = [], app_archive._own_game
        monkeypatch.setattr(app_archive, "_own_game", lambda *a: read.append(a[1]) or own_game(*a))
        add_own_games(archive)
        assert read == [slot.path.name]
        assert {each.moves for each in listed(archive)} == {"f5", "f5 d6", "f5 f6 e6"}
