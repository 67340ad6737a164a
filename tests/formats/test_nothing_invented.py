"""A reader gives what the file says, or reports it: never a game or a score of its own."""

import json
import re

import pytest

from othello.formats import Format, read_path, write_game
from othello.formats.results import result_of
from othello.model import PASS, Color, Game
from othello.model.outcome import Termination
from tests.formats.helpers import CASES, START, only_game, records, refusal, transcripts
from tests.support import PASS8, WIPE9, after, random_game


def text_of(name):
    return (CASES / name).read_text(encoding="utf-8")


def results(text):
    return [result_of(record.game()) for record in records(text)]


def test_results_as_people_type_them():
    expected = [
        "0-1",
        "0-1",
        "27-37",
        "10-54",
        "26-38",
        "1/2-1/2",
        "20-44",
        "20-44",
        "1/2-1/2",
        "1-0",
    ]
    found = list(read_path(CASES / "results.csv"))
    assert [record.result for record in found] == results(text_of("results.csv")) == expected
    assert not any(record.note for record in found)
    assert found[-1].game().outcome.termination is Termination.RESIGNATION


@pytest.mark.parametrize(
    ("typed", "result", "termination"),
    [
        ("Black", "1-0", None),
        ("bob wins", "0-1", None),
        ("White won 40-24", "24-40", None),
        ("Black wins by 8 discs", "36-28", None),
        ("Black resigned", "0-1", Termination.RESIGNATION),
        ("White lost on time", "1-0", Termination.TIME),
        ("0-1 (time)", "0-1", Termination.TIME),
        ("W+F", "0-1", Termination.FORFEIT),
        ("Jan-00", "1-0", None),
        ("+0", "32-32", None),
        ("0.5-0.5", "1/2-1/2", None),
        ("黒勝ち", "1-0", None),
    ],
)
def test_a_result_in_words(typed, result, termination):
    game = only_game(f"black,white,result,moves\nAnn,Bob,{typed},f5d6")
    assert (result_of(game), game.outcome and game.outcome.termination) == (result, termination)


@pytest.mark.parametrize("typed", ["W", "won", "34", "5-Mar", "adjourned", "Black 30 White 34"])
def test_a_result_that_could_mean_several_things_is_reported(typed):
    (record,) = records(f"result,moves\n{typed},f5d6")
    assert (record.result, record.note) == ("", f"{typed!r} is not understood as a result")


def test_a_column_of_winners():
    assert results(text_of("winner-column.csv")) == ["1-0", "0-1"]
    rows = ["Ann,", "white,", "0,", "Bob,40-24", "B,40-24", "Bob,resignation", ","]
    table = "black,white,winner,score,moves\n" + "".join(f"Ann,Bob,{row},f5\n" for row in rows)
    assert results(table) == ["1-0", "0-1", "1/2-1/2", "24-40", "40-24", "0-1", ""]


def test_a_result_beside_a_score():
    rows = ["White wins,40-24", "B+R,20-10", "34-30,1200", ",24-40", "draw,32-32"]
    table = "result,score,moves\n" + "".join(f"{row},f5\n" for row in rows)
    assert results(table) == ["24-40", "20-10", "34-30", "24-40", "32-32"]
    assert records(table)[1].game().outcome.termination is Termination.RESIGNATION


def test_a_second_column_for_one_detail_is_named():
    (record,) = records("date,year,moves\n2024-03-05,2023,f5")
    assert (record.year, record.note) == (2024, "these columns of its table are not read: year")


def test_playstrategy_gives_a_result_as_pgn_does():
    assert results(text_of("playstrategy-resigned.sgf")) == ["0-1"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (text_of("playstrategy-anti.sgf"), "AntiOthello"),
        ("(;GM[2]RU[Anti];B[fe])", "Anti"),
        ('[Event "Reversed Reversi night"]\n1. f5 *', "Reversed Reversi"),
        ("variant,moves\nantiflipello,f5d6", "antiflipello"),
        ('{"variant": {"name": "Octagon Othello"}, "moves": "f5d6"}', "Octagon"),
    ],
    ids=lambda value: value[:20],
)
def test_another_variant_is_refused_by_name(text, name):
    assert f"its variant is {name!r}, which is not supported" in str(refusal(text))


def test_a_name_alone_refuses_no_game_of_othello():
    assert transcripts('[Event "Antigua Othello Open"]\n1. f5 *') == ["f5"]
    assert "taken for ordinary Othello" in records('[Variant "Rolit"]\n1. f5 *')[0].note
    game = Game.from_moves("f5")
    game.info.event = "Anti-Othello night"
    assert only_game(write_game(game, Format.JSON)).info == game.info


FORMS = {
    "pgn": '[Result "{}"]\n' + WIPE9,
    "sgf": write_game(Game.from_moves(WIPE9), Format.SGF).replace("B+64", "{}"),
    "table": "result,moves\n{}," + WIPE9,
    "lines": WIPE9 + "\nResult: {}",
    "json": '{{"result": "{}", "moves": "' + WIPE9 + '"}}',
    "variations": '[Result "{}"]\nd3 (f5) ' + WIPE9[2:],
}


@pytest.mark.parametrize("form", FORMS)
def test_a_result_that_contradicts_its_board_is_reported(form):
    for wrong in ("0-1", "40-24", "1/2-1/2"):
        (record,) = records(FORMS[form].format(wrong))
        assert record.note == f"its result is given as {wrong}, but its moves end 64-0"
        assert result_of(record.game()) == "64-0"
    for right in ("1-0", "64-0", "13-0", "39-25", "B+13", "B+64"):
        assert records(FORMS[form].format(right))[0].note == ""


@pytest.mark.parametrize(
    "text",
    [
        '[Black "A"]\n[Result "40-24"]\n40-24',
        "(;GM[2]PB[A]RE[B+2])",
        "(;GM[Othello]PB[A]TY[8];)",
        '{"black": "A", "moves": []}',
    ],
)
def test_a_game_with_no_moves_is_reported(text):
    assert records(text)[0].note == "it has no moves"


def test_a_row_with_a_result_and_no_moves_is_refused():
    assert transcripts("id,winner,moves\n1,−1,\n2,1,f5\nTotal,,") == [None, "f5"]


def test_a_board_printed_in_colour():
    plain = text_of("egaroucid-console.txt")
    coloured = plain.replace("X", "\x1b[1;30mX\x1b[0m")
    assert only_game(coloured).position == only_game(plain).position


def test_moves_as_numbers():
    assert results(text_of("numbered-moves.csv")) == ["34-30", "35-29"]


@pytest.mark.parametrize(
    "number",
    [
        lambda move: move,
        lambda move: move + 1,
        lambda move: move // 8 * 10 + move % 8 + 11,
        lambda move: f"({move // 8} {move % 8})",
        lambda move: [move // 8 + 1, move % 8 + 1],
    ],
)
def test_every_usual_numbering_is_the_same_game(number):
    for game in map(random_game, range(4)):
        numbers = [number(move) for move in game.moves if move != PASS]
        cell = " ".join(map(str, numbers))
        for text in (f'id,moves\n7,"{cell}"', json.dumps({"moves": numbers})):
            (record,) = records(text)
            assert record.game().moves == game.moves
            assert "its moves are numbers" in record.note


def test_numbers_with_passes_or_no_heading():
    moves = Game.from_moves(PASS8 + "e3").moves
    for word in ("-1", "64", "pass"):
        cell = " ".join(word if move == PASS else str(move) for move in moves)
        assert only_game(f"id,moves\n7,{cell}").moves == moves
    assert transcripts("1 2 3 4 5 6 7 8 9\n" + cell.replace("pass", "-1")) == [PASS8 + "e3"]


@pytest.mark.parametrize("cell", ["1 2 3 4 5 6 7 8 9", "44 45 26 43 0 61", "60", "see notes"])
def test_a_cell_that_holds_no_game_is_refused(cell):
    assert ": move " in str(refusal(f"black,white,moves\nA,B,{cell}"))


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("playstrategy.fen", "O--------OXXX----XXX-----XXOX----XXXOX---XXXXXX-OX-------------- O"),
        ("ggs-board.txt", "---OO----OOOOOXXXXXXXXXXO-XOOOXX--OOOXXXXXXXXXOO-O--O-OXO-OOOOOX O"),
        (
            "egaroucid-console.txt",
            "OXO--O--XXXXOO-XXXXOXOO-OOOOOXOO-OOOOXO-X-OOOOXOXXOOOOOOOOOOOOOO O",
        ),
    ],
)
def test_a_position_as_another_program_gives_it(name, position):
    bare = re.sub(r"\[[Pp]*\]|[\[\]]", "", text_of(name))
    for (record,) in (records(text_of(name)), records(bare)):
        assert (str(record.game().position), record.note) == (position, "")


def test_a_fen_that_may_be_upside_down_says_how_it_was_read():
    assert "as Edax writes it" in records("8/8/8/3pP3/3PPP2/8/8/8 b")[0].note
    assert only_game("8/8/8/3pP3/3PPP2/8/8/8[Pp] b 0 1").position == after("f5")


def test_a_game_that_egaroucid_saved():
    game = only_game(text_of("egaroucid-save.json"))
    assert (game.info.black, game.info.white, result_of(game)) == ("alder", "birch", "35-29")
    assert (game.transcript()[:6], game.root.comment) == ("d3c3c4", "club night")
    later = json.loads(text_of("egaroucid-save.json"))
    del later["4"]
    assert only_game(json.dumps(later)).root.position == after("d3")


def test_positions_keep_their_names():
    found = records(text_of("named-positions.txt"))
    assert [record.event for record in found] == ["Heron", "Long Ladder", "Otter Variation"]
    assert found[0].game().position == after("f5f6e6").with_turn(Color.BLACK)


@pytest.mark.parametrize(
    "name", ["Box", "Black to win", "Problem 3: to win", "Tiger, with e3", "虎"]
)
@pytest.mark.parametrize("form", ["{board} {name}", "{board}; {name}", "{name}\t{board}"])
def test_a_name_stands_on_either_side_of_its_position(form, name):
    (record,) = records(form.format(board=f"{START} X", name=name))
    assert (record.event, str(record.game().position)) == (name, f"{START} X")


def test_a_log_of_moves():
    (record,) = records(text_of("move-log.txt"))
    assert (record.black, record.white, result_of(record.game())) == ("", "", "18-46")


@pytest.mark.parametrize(
    ("move", "passed"),
    [
        ("{side}: {square}", "{side}: pass"),
        ("{n}. {side} plays {square}", "{side} has no move, and passes"),
        ("12:00:{n:02} INFO player{n} -> {square} (flips d4 and e5)", "12:00:00 INFO skipped"),
        ("Legal moves: a1, b2\nAnn chose {square}\nScore: 9-4", ""),
    ],
)
def test_every_kind_of_log_is_its_games(move, passed):
    games = [Game.from_moves(PASS8 + "e3"), random_game(3), random_game(4)][::-1]
    lines = ["Today's opening is c4"]
    for game in games:
        for n, node in enumerate(game.line()):
            form, square = passed if node.move == PASS else move, game.position.move_name(node.move)
            lines.append(form.format(n=n, side=node.position.turn.other, square=square))
    found = records("\n".join(lines))
    assert [record.game().moves for record in found] == [game.moves for game in games]
    assert not any(record.black or record.white for record in found)


def test_positions_with_their_best_moves_are_no_log():
    lines = [f"{after('f5d6c3'[:at])}; {'f5d6c3'[at : at + 2]}:+0;" for at in (0, 2, 4)]
    assert [record.format for record in records("\n".join(lines))] == [Format.OBF] * 3


def test_pp_is_a_pass():
    sgf = write_game(Game.from_moves(PASS8 + "e3"), Format.SGF).replace(";W[ec]", ";B[PP];W[ec]")
    assert transcripts(f"{PASS8}PPe3\n{PASS8} pp e3\n{sgf}") == [PASS8 + "e3"] * 3


@pytest.mark.parametrize("encoding", ["windows-1251", "KOI8-R", "ISO-8859-5", "Shift_JIS"])
def test_sgf_declares_its_encoding(encoding):
    text = f"(;GM[2]CA[{encoding}]PB[Иван];B[fe])"
    for data in (text.encode(encoding), text.encode("utf-8")):  # an editor may have saved it since
        (record,) = records(data)
        assert (record.black, record.file_note) == ("Иван", "")
