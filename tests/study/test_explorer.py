import json
import sqlite3
from collections import Counter

import pytest

from othello.app.archive import add_own_games
from othello.app.services import Services
from othello.app.setup import Setup
from othello.app.storage.saves import SavedGame
from othello.cli.main import main
from othello.formats import Format, read_path, write_game
from othello.formats.text import parse_years
from othello.model import PASS, Color, Game, Position
from othello.model.errors import NotationError
from othello.model.notation import parse_move
from othello.study import index
from othello.study.archive import Archive
from othello.study.database import VERSION, ArchiveError
from othello.study.explorer import GameFilter, explore, opened_at
from othello.study.importing import files_in
from othello.study.keys import keys_of
from tests.study.support import add, images, random_game, turned, write_games
from tests.support import after

START = Position.start()


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(index, "BATCH", 16)


@pytest.fixture
def archive(tmp_path):
    with Archive(tmp_path / "archive.sqlite") as archive:
        yield archive


def replayed(games, position):
    """How many games reach `position`, and their results by the set of moves that each could be."""
    views = [(turned(position, image), image) for image in images(position.size)]
    reached, counts = 0, Counter()
    for game in games:
        for node in (game.root, *game.line()):
            if not (fitting := [image for view, image in views if view == node.position]):
                continue
            reached += 1
            if following := node.selected:
                move = following.move
                moves = frozenset(move if move == PASS else each.index(move) for each in fitting)
                counts[moves, "games"] += 1
                if outcome := game.outcome:
                    words = {position.turn: "wins", None: "draws", position.turn.other: "losses"}
                    counts[moves, words[outcome.winner]] += 1
    return reached, counts


def explored(archive, position, wanted=None):
    found, counts = explore(archive, position, wanted), Counter()
    for count in found.moves:
        for word in ("games", "wins", "draws", "losses"):
            counts[frozenset((count.move, *count.alike)), word] = getattr(count, word)
    return found.games, +counts


def test_counts_are_those_of_a_plain_replay(archive, tmp_path):
    sizes = [4] * 62 + [8] * 19 + [6] * 9 + [10]
    games = [random_game(seed, size) for seed, size in enumerate(sizes)]
    add(archive, write_games(tmp_path / "games.jsonl", games))
    asked = {node.position for game in games[::9] for node in (game.root, *game.line())}
    asked |= {turned(p, image) for p in (after("f5d6"), START) for image in images(8)}
    assert any(position.must_pass for position in asked)
    assert any(position.is_over for position in asked)
    for position in asked:
        same_size = [game for game in games if game.size == position.size]
        assert explored(archive, position) == replayed(same_size, position), position


@pytest.mark.parametrize(
    ("wanted", "accepts"),
    [
        (GameFilter("ann"), lambda info: "Ann" in (info.black, info.white)),
        (GameFilter("berg  anna"), lambda info: "Anna Berg" in (info.black, info.white)),
        (GameFilter("EMIL", Color.WHITE), lambda info: info.white == "Émile"),
        (GameFilter("erg", Color.BLACK), lambda info: "Berg" in info.black),
        (GameFilter(years=range(2001, 2003)), lambda info: info.date in ("2001", "2002")),
        (GameFilter("%' OR 1 --"), lambda info: False),
        (GameFilter("Ann\udcff"), lambda info: False),
    ],
)
def test_filters(archive, tmp_path, wanted, accepts):
    games = [random_game(seed, 4) for seed in range(40)]
    add(archive, write_games(tmp_path / "games.jsonl", games))
    kept = [game for game in games if accepts(game.info)]
    start = Position.start(4)
    assert explored(archive, start, wanted) == replayed(kept, start)
    years = [each.year for each in archive.games(explore(archive, start, wanted).newest)]
    assert years == sorted((int(game.info.date) for game in kept), reverse=True)


def test_transpositions_and_turned_boards_count_together(archive, tmp_path):
    (file := tmp_path / "tigers.txt").write_text("f5d6c3d3c4f4\nf5d6c4d3c3f4\nc4e3f6e6f5g6\n")
    add(archive, file)
    position = after("d3c5f6f5e6")
    found = explore(archive, position)
    assert [(position.move_name(c.move), c.games) for c in found.moves] == [("e3", 2), ("f7", 1)]
    for each in archive.games(found.newest):
        game = opened_at(each, position)
        assert (game.root.position, game.position, len(game.line())) == (START, position, 6)
    assert explore(archive, START).moves[0][:2] == (parse_move("f5"), 3)


def test_adding_again_adds_only_what_is_new(archive, tmp_path):
    games = [random_game(seed, 8) for seed in (1, 2, 2, 3)]
    file = write_games(tmp_path / "games.jsonl", games[:3])
    assert add(archive, file, file).added == 3
    (other := tmp_path / "more.pgn").write_text(
        "".join(write_game(game, Format.PGN) for game in games), encoding="utf-8"
    )
    report = add(archive, other)
    assert (report.added, report.known, explore(archive, START).games) == (1, 3, 4)


def test_a_stopped_import_keeps_whole_batches_and_can_go_on(archive, tmp_path, monkeypatch):
    games, start = [random_game(seed, 4) for seed in range(40)], Position.start(4)
    file, add_batch = write_games(tmp_path / "games.jsonl", games), index.add_batch

    def interrupted(*arguments, **more):
        add_batch(*arguments, **more)
        raise KeyboardInterrupt

    steps = archive.add([file], read_path)
    next(steps)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(index, "add_batch", interrupted)
        next(steps)
    assert explored(archive, start) == replayed(games[:16], start)
    assert add(archive, file).added == 24
    assert explored(archive, start) == replayed(games, start)


def test_a_damaged_index_is_rebuilt(archive, tmp_path):
    games = [random_game(seed, 4) for seed in range(20)]
    add(archive, write_games(tmp_path / "games.jsonl", games))
    with archive.reading() as database:
        database.execute("UPDATE pages SET entries = x'00'")
    with pytest.raises(ArchiveError, match="rebuild"):
        explore(archive, games[0].root.position)
    assert list(archive.rebuild()) == [16, 20]
    assert explored(archive, Position.start(4)) == replayed(games, Position.start(4))


def test_a_folder_is_read_past_its_faults(archive, tmp_path):
    (folder := tmp_path / "club" / "2025").mkdir(parents=True)
    (folder / "a.txt").write_text(f"f5d6\nf5f5\nf5f6\n{START}\n")
    (folder / "notes.txt").write_text("Bring a clock.\n")
    (folder / ".hidden").write_text("f5f4\n")
    report = add(archive, *files_in([folder.parent]))
    assert (report.added, report.positions, report.skipped) == (2, 1, 2)
    assert "a.txt" in report.problems[0] and "notes.txt" in report.problems[1]


def test_own_games_follow_the_saves(archive):
    with Services() as services:
        slot, game = services.saves.new_slot(None), Game.from_moves("f5d6c3")
        other = services.saves.new_slot(None)
        other.write(SavedGame(game, Setup(study=True), other))
        for move, counts in (("d3", 0), ("c4", 1)):
            game.play(move)
            slot.write(SavedGame(game, Setup(), slot))
            add_own_games(archive)
            assert (archive.count, explore(archive, after("f5d6c3d3c4")).games) == (1, counts)
        slot.path.unlink()
        add_own_games(archive)
        assert explore(archive, START).games == 0


def test_a_newer_or_damaged_archive_is_left_alone(tmp_path):
    newer, damaged = tmp_path / "newer.sqlite", tmp_path / "damaged.sqlite"
    (database := sqlite3.connect(newer)).execute(f"PRAGMA user_version = {VERSION + 1}")
    database.close()
    damaged.write_bytes(b"no database" * 99)
    for path, why in ((newer, "newer version"), (damaged, "damaged")):
        before = path.read_bytes()
        with pytest.raises(ArchiveError, match=why):
            Archive(path)
        assert path.read_bytes() == before


def test_stored_keys_never_change():
    assert keys_of([START, after("f5d6")]) == [1585814587872500296, 2062864811275244018]


def test_years():
    texts = ("", "2001", "1990 – 2001", "2020-", "-1999")
    spans = [None, range(2001, 2002), range(1990, 2002), range(2020, 10000), range(1, 2000)]
    assert list(map(parse_years, texts)) == spans
    for text in ("-", "99", "2001-1990", "lately"):
        with pytest.raises(NotationError):
            parse_years(text)


def test_the_command_reads_files_or_the_archive(tmp_path, capsys):
    def ask(*arguments):
        assert main(["explore", *arguments, "--moves", "e6", "--json"]) == 0
        printed = capsys.readouterr()
        return json.loads(printed.out), printed.err

    (file := tmp_path / "game.pgn").write_text('[Black "Ann"]\n[Result "40-24"]\n\n1. f5 d6\n')
    move = {"move": "f4", "games": 1, "wins": 0, "draws": 0, "losses": 1, "alike": []}
    assert ask(str(file))[0]["moves"] == [move]
    found, said = ask()
    assert found["games"] == 0 and "ffothello.org" in said
    assert "Added 1 game." in ask(str(file), "--add")[1]
    assert ask("--rebuild", "--player", "ann", "--color", "black")[0]["moves"] == [move]
    assert ask("--player", "ann", "--color", "white")[0]["games"] == 0
    assert main(["explore", str(tmp_path / "missing.pgn")]) == 1
    assert "missing.pgn" in capsys.readouterr().err


def test_removing_a_source_keeps_the_games_that_another_has(archive, tmp_path):
    (club := tmp_path / "club").mkdir()
    (club / "a.txt").write_text("f5d6c3\nf5f6e6\n")
    (other := tmp_path / "b.txt").write_text("f5d6c3\nf5f4e3\n")
    list(archive.add(files_in([club, other]), read_path, [club, other]))
    assert archive.sources == [other, club]
    archive.remove(club)
    moves = {count.move for count in explore(archive, after("f5")).moves}
    assert moves == {parse_move("d6"), parse_move("f4")} and archive.count == 2
    with pytest.raises(ArchiveError, match="club was not added"):
        archive.remove(club)
    assert list(archive.add([club / "a.txt"], read_path))[-1].added == 1


def test_the_command_removes_what_it_added(tmp_path, capsys):
    (file := tmp_path / "a.txt").write_text("f5d6c3\nf5f6e6\n")
    assert main(["explore", str(file), "--add"]) == main(["explore", "--remove", str(file)]) == 0
    assert "removed 2 of the archive's 2 games" in capsys.readouterr().err
