"""Preparing for a game: the book, a report on an opponent, and a repertoire's values and gaps."""

import json

import pytest

from othello.cli.main import main
from othello.formats import read_path
from othello.model import Color, Game
from othello.study.repertoire import Repertoire, RepertoireLine, lines_of

# Bob has White. He wins with d6 and loses with f4, which the book does not play. The games that
# begin with c4 are the same openings, mirrored.
GAMES = [("f5d6c3d3c4", "20-44")] * 4 + [("c4e3f6e6f5", "20-44")] * 2 + [("f5f4e3", "50-14")] * 4


@pytest.fixture
def club(tmp_path):
    text = '[Black "Ann {}"]\n[White "Bob"]\n[Result "{}"]\n\n{}\n\n'
    path = tmp_path / "club.pgn"
    path.write_text(
        "".join(text.format(n, result, moves) for n, (moves, result) in enumerate(GAMES))
    )
    return path


def explore(capsys, *arguments):
    assert main(["explore", *map(str, arguments)]) == 0
    out = capsys.readouterr().out
    return json.loads(out) if "--json" in arguments else out


def keep(*lines):
    kept = [RepertoireLine.up_to(Game.from_moves(moves).node, Color.BLACK) for moves in lines]
    Repertoire().add(kept)
    return kept


def test_an_empty_archive_shows_the_books_moves_and_values(capsys):
    book = explore(capsys, "--moves", "f5", "--json")["book"]
    assert list(book) == ["d6", "f6", "f4"] and book["d6"] > book["f4"] + 2
    assert f"d6   {book['d6']:>+6.1f}  Perpendicular" in explore(capsys, "--moves", "f5")


def test_the_columns_say_whose_wins_they_are(capsys, club):
    head, row = explore(capsys, club, "--player", "bob", "--color", "white").splitlines()[1:]
    assert head.split()[3:8] == ["Black", "won", "drawn", "White", "won"]
    assert row.split()[3:6] == ["4", "0", "6"]


def test_the_report_gives_what_they_play_where_they_lose_and_where_they_leave_the_book(
    capsys, club
):
    report = explore(capsys, club, "--player", "bob", "--report", "--json")
    assert (report["color"], report["games"], report["score"]) == ("white", 10, 0.6)
    played = [(each["opening"], each["games"], each["score"]) for each in report["openings"]]
    assert played == [("Tiger", 6, 1), ("Parallel", 4, 0)]
    assert [(each["moves"], each["games"]) for each in report["weaknesses"]] == [("f5 f4", 4)]
    assert [(each["moves"], each["book"]) for each in report["book_exits"]] == [("f5 f4", "d6")]
    assert "2. f4 instead of d6" in explore(capsys, club, "--player", "bob", "--report")


@pytest.mark.parametrize("moves", ["f5 f6 e6 f4 e3", "f5 f6 e6 d6 c5"])
def test_a_report_gives_an_opening_as_it_was_played_and_not_mirrored(capsys, tmp_path, moves):
    (tmp_path / "cow.pgn").write_text(f'[Black "Ann"]\n[White "Bob"]\n\n{moves}\n')
    report = explore(capsys, tmp_path / "cow.pgn", "--player", "ann", "--report", "--json")
    assert [(each["opening"], each["moves"]) for each in report["openings"]] == [("Cow", moves)]


@pytest.mark.parametrize(("name", "said"), [("ann", "10 players match"), ("zed", "no player")])
def test_a_report_is_on_one_player(capsys, club, name, said):
    assert main(["explore", str(club), "--player", name, "--report"]) == 1
    assert said in capsys.readouterr().err


def test_a_repertoire_has_values_and_lacks_the_archives_replies_or_else_the_books(capsys, club):
    keep("f5d6c3", "f5d6c7")
    by_book = explore(capsys, "--repertoire", "--json")
    sound, bad = (each["value"] for each in by_book["lines"])
    assert abs(sound) < 2 and bad < -6
    assert [(each["moves"], each["games"]) for each in by_book["lacks"]] == [("f5 f6", 0)]
    lacks = explore(capsys, club, "--repertoire", "--json")["lacks"]
    assert [(each["moves"], each["games"]) for each in lacks] == [("f5 f4", 4)]


def test_a_repertoire_is_saved_as_pgn_and_reads_back(capsys, tmp_path):
    kept = keep("f5d6c3", "f5f6e6", "f5d6c5f4e3")
    explore(capsys, "--save-repertoire", tmp_path / "lines.pgn")
    (record,) = read_path(tmp_path / "lines.pgn")
    assert set(lines_of(record.game(), Color.BLACK)) == set(kept)
