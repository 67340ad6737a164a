import json
from contextlib import nullcontext
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest

from othello.cli.main import main
from othello.coach.engine import has_master
from othello.formats import Format, read_path, write_game
from othello.model import Color
from othello.model.game import GameInfo
from othello.tools.review import review_record
from tests.support import THIRTEEN_PASSES, WIPE9, othello, random_game

QUICK = ("--depth", "2", "--exact", "6")
HOSTILE = "<img src=x onerror=alert(1)>&amp;"


def review(capsys, *args):
    status = main(["review", *QUICK, "--jobs", "1", *map(str, args)])
    return status, *capsys.readouterr()


@pytest.fixture
def tournament(tmp_path):
    games = [random_game(seed) for seed in range(3)]
    for game, names in zip(games, [("Ant", "Bee"), ("Bee", HOSTILE), ("Bee", "Ant")], strict=True):
        game.info = GameInfo(*names, event=HOSTILE)
    path = tmp_path / "club.pgn"
    path.write_text("".join(write_game(game, Format.PGN) for game in games), encoding="utf-8")
    return path


def test_json_lists_the_moves_without_passes_and_exact_losses_add_up(capsys):
    status, out, _ = review(capsys, "--moves", THIRTEEN_PASSES, "--json", "--exact", "10")
    moves = json.loads(out)["moves"]
    assert status == 0
    assert "".join(move["move"] for move in moves) == THIRTEEN_PASSES
    assert set(moves[0]) >= {"move", "color", "best", "score", "loss", "exact", "grade"}
    solved = moves[50:]
    assert all(move["exact"] for move in solved)
    sign = {"black": 1, "white": -1}
    lost = sum(move["loss"] * sign[move["color"]] for move in solved)
    assert solved[0]["score"] * sign[solved[0]["color"]] - lost == -64


def test_one_game_gets_every_move_and_its_reasons_in_eighty_ascii_columns(capsys):
    _, out, _ = review(capsys, "--moves", WIPE9)
    assert "lets Black flip every disc, starting with f4." in " ".join(out.split())
    assert out.isascii()
    assert max(map(len, out.splitlines())) < 80


def test_a_tournament_ends_with_each_players_games_and_points(capsys, tournament):
    _, out, _ = review(capsys, tournament)
    winners = [random_game(seed).outcome.winner for seed in range(3)]
    bee = sum(a is b for a, b in zip(winners, (Color.WHITE, Color.BLACK, Color.BLACK), strict=True))
    (row,) = (line.split() for line in out.splitlines() if line.startswith("Bee"))
    assert row[:3] == ["Bee", "3", str(bee)]


def test_one_players_games_can_be_picked(capsys, tournament):
    _, out, _ = review(capsys, tournament, "--player", "ant", "--json")
    assert [json.loads(line)["game"] for line in out.splitlines()] == [1, 3]
    status, _, err = review(capsys, tournament, "--player", "Cat")
    assert (status, "no player" in err) == (1, True)


def test_a_name_is_found_with_its_words_turned_round_and_without_accents(capsys, tmp_path):
    path = tmp_path / "club.pgn"
    names = ("Noir Zoé", "Blanc Zoé", "Zoe Noiret")
    path.write_text("".join(f'[Black "{n}"]\n1. f5 *\n' for n in names), encoding="utf-8")
    for player, games in (("zoe blanc", [2]), ("noir zoe", [1, 3]), ("Noir Zoé", [1])):
        _, out, _ = review(capsys, path, "--player", player, "--json")
        assert [json.loads(line)["game"] for line in out.splitlines()] == games


def test_worker_processes_give_the_same_review(capsys, tournament):
    _, alone, _ = review(capsys, tournament, "--json")
    assert othello("review", tournament, *QUICK, "--json", "--jobs", 2).stdout == alone


def test_a_bad_game_is_skipped_and_named(capsys, tmp_path):
    (path := tmp_path / "games.txt").write_text("f5d6\nf5a1\nf5f6\n", encoding="utf-8")
    status, out, err = review(capsys, path, "--json")
    assert (status, len(out.splitlines())) == (1, 2)
    assert "game 2" in err


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


def test_the_report_is_self_contained_and_names_stay_text(capsys, tournament, tmp_path):
    review(capsys, tournament, "--html", tmp_path / "report.html")
    page = Page((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert HOSTILE in page.text
    assert not {"img", "script", "link"} & set(page.tags)
    assert not {"src", "href", "onerror"} & page.attributes
    assert (page.tags.count("polyline"), page.tags.count("figure")) == (3, 17)  # 5 are praise


def test_ctrl_c_keeps_the_page_and_the_table_of_the_finished_games(
    capsys, tournament, tmp_path, monkeypatch
):
    def interrupted_in_the_third(job, records):
        yield from map(job, records[:2])
        raise KeyboardInterrupt

    workers = nullcontext(SimpleNamespace(map=interrupted_in_the_third))
    monkeypatch.setattr("othello.cli.review.workers_from", lambda args: workers)
    status, out, err = review(capsys, tournament, "--html", tmp_path / "report.html")
    assert (status, "stopped after 2 of 3 games" in err) == (130, True)
    assert next(row.split() for row in out.splitlines() if row.startswith("Bee"))[1] == "2"
    assert "Players, over 2 games" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_json_has_accuracy_causes_and_dealt_moves(capsys, tmp_path):
    path = tmp_path / "xot.pgn"
    path.write_text('[Variant "xot"]\n1. f5 d6 2. c3 f3 3. c5 e6 4. d3 g5 5. d7 c7 *', "utf-8")
    moves = json.loads(review(capsys, path, "--json")[1])["moves"]
    assert [(each["grade"], each["cause"]) for each in moves[:8]] == [("dealt", None)] * 8
    assert "dealt" not in {each["grade"] for each in moves[8:]}
    game = json.loads(review(capsys, "--moves", WIPE9, "--json")[1])
    assert game["moves"][7]["cause"] == "allows_wipe_out"
    assert 0 < game["accuracy"]["white"] < game["accuracy"]["black"] <= 100


@pytest.mark.skipif(not has_master(), reason="needs the master engine")
def test_many_games_say_that_they_get_the_quick_setting(capsys, tmp_path):
    (path := tmp_path / "games.txt").write_text("f5\nd3\n", encoding="utf-8")
    main(["review", str(path), "--jobs", "1"])
    assert "solved from 20 empty squares, and a single game from 24" in capsys.readouterr().err


def test_a_position_with_no_moves_still_gives_a_report(capsys, tmp_path):
    assert review(capsys, "--moves", "", "--html", tmp_path / "report.html")[0] == 0
    assert "polyline" not in Page((tmp_path / "report.html").read_text(encoding="utf-8")).tags


@pytest.mark.parametrize("name", ["missing/report.html", "club.pgn", "."])
def test_a_bad_report_path_is_refused_before_any_work(capsys, tournament, name):
    before = tournament.read_bytes()
    status, out, _ = review(capsys, tournament, "--html", tournament.parent / name)
    assert (status, out, tournament.read_bytes()) == (1, "", before)


@pytest.mark.parametrize("args", [(), ("games.txt", "--moves", "f5")])
def test_it_takes_a_file_or_moves(capsys, args):
    with pytest.raises(SystemExit) as stopped:
        review(capsys, *args)
    assert stopped.value.code == 2


@pytest.mark.skipif(not has_master(), reason="needs the master engine")
def test_the_exact_value_is_the_archives_theoretical_score(sample_data):
    record = list(read_path(sample_data / "wthor" / "WTH_1977.wtb"))[6]  # the quickest to solve
    reviewed = review_record(record, exact=record.theoretical.empties, depth=2).review
    assert reviewed.positions[reviewed.solved_from].empties >= record.theoretical.empties
    index = [position.empties for position in reviewed.positions].index(24)
    assert (64 + reviewed.score(index).value) / 2 == record.theoretical.black


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (("--exact", "64"), "--exact is 32"),
        (("--depth", "60"), "--depth is 30"),
        (("--exact", "40", "--size", "10"), "--exact is 32"),
    ],
)
def test_a_search_that_would_not_end_is_refused_by_its_limit(capsys, arguments, limit):
    status, _, err = review(capsys, "--moves", "", *arguments)
    assert status == 1 and limit in err


def test_without_numba_the_limit_is_lower(capsys, monkeypatch):
    monkeypatch.setattr("othello.engines.master.unavailable_reason", lambda: "it needs numba")
    status, _, err = review(capsys, "--moves", "", "--exact", "20")
    assert status == 1 and "--exact is 16 without" in err


def test_the_limit_counts_the_squares_that_are_really_empty(capsys):
    assert review(capsys, "--size", "4", "--moves", "b1", "--exact", "64")[0] == 0
