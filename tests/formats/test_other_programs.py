"""Files as other programs and people really make them."""

import json
import re

import pytest

from othello.formats import Format, read_path, write_game
from othello.formats.move_text import parse_line
from othello.model import Color, Game, Position
from othello.model.game import GameInfo
from othello.model.outcome import Termination
from tests.formats.helpers import CASES, START, only_game, records, refusal, transcripts
from tests.support import PASS8, after

TIGER = "f5d6c3d3c4"
SHEET = (CASES / "score-sheet.txt").read_text(encoding="utf-8")
CONSOLE = (CASES / "console-board.txt").read_text(encoding="utf-8")
ROWS = re.findall(".{8}", str(after("f5d6c3")))


def case(name):
    (record,) = read_path(CASES / name)
    return record.game()


def names(text):
    return [(record.black, record.white) for record in records(text)]


@pytest.mark.parametrize("name", ["one-line.pgn", "joined.pgn"])
def test_pgn_with_no_line_break_between_games(name):
    assert names((CASES / name).read_bytes()) == [("A", "B"), ("C", "D")]
    assert None not in transcripts((CASES / name).read_bytes())


def test_pgn_tags_with_no_moves_do_not_take_the_next_games():
    text = '[Black "A"]\n[White "B"]\n\n[Black "C"]\n[White "D"]\n1. f5 *'
    assert (names(text), transcripts(text)) == ([("A", "B"), ("C", "D")], [None, "f5"])


def test_moves_above_tags_are_a_game_and_a_log_may_have_json():
    assert transcripts('The Tiger: f5 d6 c3 d3 c4\n[Black "A"]\n1. f5 *') == [TIGER, "f5"]
    assert transcripts(f'done {TIGER} {{"seconds": 3}}') == [TIGER]


def test_othello_quest():
    game = case("quest.json")
    assert (game.transcript(), game.info.black, game.info.white) == (
        PASS8 + "e3",
        "First",
        "Second",
    )
    assert [game.position.count(color) for color in Color] == [6, 7]
    assert (game.outcome.termination, game.outcome.winner) == (Termination.RESIGNATION, Color.WHITE)
    assert game.node.seconds == 0.9


def test_a_list_of_moves_in_json():
    game = case("move-list.json")
    assert (game.transcript(), game.info.black, game.info.white) == (TIGER, "First", "Second")


@pytest.mark.parametrize(
    "document",
    [
        {"players": ["A", "B"], "position": {"startPos": "f5d6", "moves": [{"m": "c3"}]}},
        {"white": "B", "black": "A", "transcript": "F5D6C3", "moves": 3},
        {"games": [{"black_player": {"name": "A"}, "whiteName": "B", "moves": "f5 d6 c3"}]},
        {"records": [{"players": {"black": "A", "white": "B"}, "moves": ["f5", "d6", "c3"]}]},
        {"players": [{"name": "B", "color": "white"}, {"name": "A"}], "kifu": "f5d6c3"},
        {"black": "A", "white": "B", "moves": [{"move": move} for move in ("f5", "d6", "c3")]},
        {"black": "A", "white": "B", "board": str(after("f5")), "moves": ["d6", "c3"]},
        {"black": "A", "white": "B", "board": "".join(ROWS), "moves": "f5d6c3"},
        {"black": "A", "white": "B", "board": ROWS, "turn": "white"},
    ],
)
def test_other_shapes_of_json(document):
    game = only_game(json.dumps(document))
    assert (game.position, game.info.black, game.info.white) == (after("f5d6c3"), "A", "B")


def test_moves_as_numbers_are_refused_and_not_taken_for_none():
    assert "move 1 (37) is not a square" in str(refusal('{"moves": [37, 43]}'))


@pytest.mark.parametrize(("name", "date"), [("sensei.txt", "2025"), ("wthor.csv", "")])
def test_names_and_event_beside_a_transcript(name, date):
    game = case(name)
    info = game.info
    assert (info.black, info.white, info.event, info.date) == ("First", "Second", "Club Cup", date)
    assert (game.transcript(), game.outcome.score) == ("d3c3b3d2e1d6d7e3f4", "64-0")


@pytest.mark.parametrize(
    "text",
    [
        "Black: A\nWhite: B\nf5d6\nBlack: C\nWhite: D\nf5f6",
        "f5d6\nBlack: A\nWhite: B\n\nf5f6\nwhite: D\nblack: C",
        "Black: A  White: B\n1. f5 d6\n\nBlack: C  White: D\n1. f5 f6",
        "黒番\uff1aA\n白番\uff1aB\n棋譜\uff1af5d6\n黒番\uff1aC\n白番\uff1aD\n棋譜\uff1af5f6",
        "黒\uff1aA 白\uff1aB\nf5d6\n\nBlack = C\nWhite = D\nMoves: f5f6",
        '> [Black "A"]\n> [White "B"]\n> 1. f5 d6\n[Black "C"]\n% note\n[White "D"] 1. f5 f6',
        '[Black "A"] ; host\n[White "B"] 1. f5 d6\n[Black "C"];\n[White "D"] 1. f5 f6',
        "黒,白,棋譜\nA,B,f5d6\nC,D,f5f6",
        "x.org/?black=A&white=B&moves=f5d6 x.org/?kifu=f5f6&white=%44&black=C",
    ],
)
def test_names_find_their_game(text):
    assert (names(text), transcripts(text)) == ([("A", "B"), ("C", "D")], ["f5d6", "f5f6"])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"Ann,Bob,{TIGER}", "other words beside its moves are not read"),
        (f"Ann vs Bob\n{TIGER}", "other words beside its moves are not read"),
        (f"player1,player2,moves\nAnn,Bob,{TIGER}", "are not read: player1, player2"),
        (f"{TIGER}\nand then\n{START}", "taken for a picture"),
        ("f5d6\nBlack: A\nf5f6", "were taken for its own"),
    ],
)
def test_what_is_left_unread_or_guessed_is_said(text, note):
    assert note in records(text)[0].note


@pytest.mark.parametrize(
    "text", ["Black: A\nWhite: B", "black,white,moves\nA,B,", '{"players": ["A", "B"]}']
)
def test_names_with_no_game_are_reported(text):
    assert "names of its players, but no moves" in str(refusal(text))


def labelled(rows, between=" "):
    return "\n".join(f"{number}{between}{row}" for number, row in enumerate(rows, 1))


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        SHEET.replace(" ", "\t"),
        SHEET.replace(" 0", "  ").replace("()", " ○").replace("##", " ●"),
        re.sub(r"\(\)|##|\.\.", "", SHEET).replace(" ", ","),
        re.sub(r"\(\)|##", "  ", SHEET),
        "   A  B  C  D  E  F  G  H\n" + labelled(SHEET.splitlines()),
        "".join(f"|{row.replace(' ', '|')}|\n{'+--' * 8}+\n" for row in SHEET.splitlines()),
    ],
)
def test_a_score_sheet(text):
    game = only_game(text)
    assert game.transcript().startswith("f5d6c5f4e3c6d3f6e6b5")
    assert (game.root.position, game.outcome.score) == (Position.start(), "31-33")


def test_the_score_sheet_is_the_archives_game(sample_data):
    first = next(read_path(sample_data / "wthor" / "WTH_2025.wtb"))
    assert case("score-sheet.txt").moves == first.game().moves


@pytest.mark.parametrize(
    "text",
    [
        CONSOLE,
        "".join(f"{row:<43}|  |12|()|##|  |  | 3|  | 1\n" for row in CONSOLE.splitlines()[1:9]),
        labelled(" ".join(row) for row in ROWS) + "\nWHITE to move",
        labelled(" ".join(row) + "   WHITE to move" * (row is ROWS[1]) for row in ROWS),
        labelled("  ".join(row).replace("- ", "* ", 1) + "    X Ann  5" for row in ROWS) + "\nO",
        "White to play\n" + "".join(f"| {' | '.join(row)} |\n".replace("-", " ") for row in ROWS),
        "白番\n" + "\n".join(ROWS).translate(str.maketrans("XO-", "●○・")),
        "-" * 8 + "\n" + "\n".join(ROWS) + "\nO",
        f"Problem 3: {after('f5d6c3')}",
        f"Board: {''.join(ROWS)}\nTurn: white",
        "\n".join(" ".join(row).replace("- X", "-X") for row in ROWS) + "\nO",
        f"id,board,side\n7,{''.join(ROWS)},white",
    ],
)
def test_a_board_as_it_is_printed(text):
    assert only_game(text).position == after("f5d6c3")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SHEET.replace("43", "42"), "more than one move 42"),
        (SHEET.replace("43", ".."), "no move 43"),
        (SHEET.replace("43 ", ""), "8 rows of 8 squares"),
        ("\n".join(ROWS[:6]), "8 rows of 8 squares"),
        ("\n".join(" ".join(row) for row in ROWS).translate(str.maketrans("-XO", "012")), "digit"),
    ],
)
def test_a_damaged_grid_is_reported(text, complaint):
    assert complaint in str(refusal(text))


@pytest.mark.parametrize(
    "text",
    [
        "・F5F6E6F4",
        "①f5②f6③e6④f4",
        "Black: f5\nWhite: f6\nBlack: e6\nWhite: f4",
        "黒f5 白f6 黒e6 白f4",
        "黒f5\n白f6\n黒e6\n白f4",
        "棋譜F5F6E6F4",
        "「F5F6E6F4",
        "【棋谱】F5F6E6F4。",
        "今日の対局はF5F6E6F4でした",
        "F5F6E6F4 ここでe3が良い",
        "1手目f5、2手目f6、3手目e6、4手目f4",
        "まずf5に打ち、次にf6、そしてe6からf4へ",
        "第3回 A1リーグ\n●f5○f6●e6○f4",
        "기보F5F6E6F4입니다",
    ],
)
def test_moves_among_japanese_chinese_or_korean(text):
    assert only_game(text).transcript() == "f5f6e6f4"


def test_a_pass_in_japanese():
    for game in (only_game(f"{PASS8}パスe3"), parse_line(f"{PASS8} 黒パス 白e3")):
        assert game.transcript() == PASS8 + "e3"


@pytest.mark.parametrize(
    "query",
    [
        "&start_board={}&start_color=white&kifu=d3",
        "kifu=D3&amp;start_color=white&amp;start_board={}&ai=on",
    ],
)
def test_a_link_is_played_from_its_board(query):
    game = only_game("See https://example.org/b.html?" + query.format("".join(ROWS)))
    assert (game.root.position, game.position) == (after("f5d6c3"), after("f5d6c3d3"))


def test_ggf_has_only_what_nboard_can_parse_and_loses_nothing():
    game = Game.from_moves("f5d6")
    tags = {"Komi": "1.5", "BlackElo": "1500?", "WhiteElo": "1400", "Clock": "rapid"}
    game.info = GameInfo("A", "B", "Club Cup", "Here", "2024", tags, "40-24")
    text = write_game(game, Format.GGF)
    known = {"GM", "PC", "DT", "PB", "PW", "RW", "TY", "RE", "BO", "B", "W", "CO"}
    assert set(re.findall(r"([A-Z]+)\[", text)) == known
    assert "RE[+16.000]" in text  # it knows no `:s`
    assert only_game(text).info == game.info
