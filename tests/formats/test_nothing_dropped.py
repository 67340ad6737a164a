"""However valid files are joined, flattened or reordered, every game in them comes out."""

import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from othello.formats import Format, RecordError, reading, write_game
from othello.formats.kinds import TEXT_FORMATS
from othello.model import PASS, Color, move_name
from othello.model.game import GameInfo
from tests.formats.helpers import records
from tests.support import random_game


def squares(game):
    return [move_name(move) for move in game.moves if move != PASS]


def numbered(game, between):
    moves = squares(game)
    pairs = (" ".join(moves[at : at + 2]) for at in range(0, len(moves), 2))
    return between.join(f"{number}. {pair}" for number, pair in enumerate(pairs, 1)) + "\n"


def pgn_with_no_result(game):
    return f'[Black "{game.info.black}"]\n[White "{game.info.white}"]\n' + numbered(game, "\n")


def quest(game):
    moves = [{"m": "-" if move == PASS else move_name(move), "t": 5} for move in game.moves]
    players = [{"name": game.info.black}, {"name": game.info.white}]
    return json.dumps({"players": players, "position": {"moves": moves}}, indent=1) + "\n"


def sensei(game):
    return (
        f"{game.transcript()}\nRound: \nBlack: {game.info.black}\nWhite: {game.info.white}\n"
        "Tournament: \nYear: 2025\nBlack disks: 32\nWhite disks: 32\nNotes: \n"
    )


def table(game):
    return f"white,moves,black\n{game.info.white},{game.transcript()},{game.info.black}\n"


def score_sheet(game):
    cells = {27: "()", 28: "##", 35: "##", 36: "()"}
    cells |= {m: f"{n:02}" for n, m in enumerate((m for m in game.moves if m != PASS), 1)}
    return "".join(cells.get(at, "..") + " \n"[at % 8 == 7] for at in range(64))


def console(game):
    marks = str(game.position).replace("X", "*")
    rows = [f"{row + 1} {' '.join(marks[row * 8 : row * 8 + 8])} {row + 1}" for row in range(8)]
    rows[4] += f"    {game.position.turn}'s turn"
    return "\n".join(["  A B C D E F G H", *rows, "  A B C D E F G H\n"])


def link(game):
    side = "black" if game.position.turn is Color.BLACK else "white"
    return f"https://example.org/?start_board={str(game.position)[:64]}&start_color={side}\n"


def written(kind):
    return lambda game: write_game(game, kind)


NAMED = {
    **{kind: written(kind) for kind in (Format.GGF, Format.PGN, Format.SGF, Format.JSON)},
    **{form.__name__: form for form in (pgn_with_no_result, quest, sensei, table)},
}
FORMS = NAMED | {
    **{kind: written(kind) for kind in (Format.TRANSCRIPT, Format.OBF)},
    **{form.__name__: form for form in (score_sheet, console, link)},
    "numbered": lambda game: numbered(game, " "),
}


def game_number(number, plies=1000):
    game = random_game(number, plies=plies)
    game.info = GameInfo(f"Ann {number}", f"Zoë {number}")
    return game


def outcome(text):
    """Each game's last position and Black's name, or `None` where it is reported."""
    found = []
    for record in records(text):
        try:
            found.append((record.game().position, record.black))
        except RecordError:
            found.append(None)
    return found


def check_joined(forms, games, between=""):
    text = between.join(FORMS[form](game) for form, game in zip(forms, games, strict=True))
    assert outcome(text) == [
        (game.position, game.info.black if form in NAMED else "")
        for form, game in zip(forms, games, strict=True)
    ], text


def test_any_two_files_joined():
    games = [game_number(1, 40), game_number(2, 30)]
    for forms in product(FORMS, repeat=2):
        check_joined(forms, games)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.sampled_from(list(FORMS)), st.integers(12, 70)), min_size=1, max_size=5),
    st.integers(0, 1000),
    st.sampled_from(["", "\n", "\nRound two\n"]),
)
def test_files_joined_in_any_order(parts, seed, between):
    games = [game_number(seed + at, plies) for at, (_, plies) in enumerate(parts)]
    check_joined([form for form, _ in parts], games, between)


@pytest.mark.parametrize("form", FORMS)
def test_a_file_that_lost_its_line_breaks(form):
    games = [game_number(number, plies) for number, plies in enumerate([1000, 20, 1000, 9])]
    found = outcome("".join(map(FORMS[form], games)).replace("\n", " "))
    assert [each and each[0] for each in found] == [game.position for game in games]
    if form in NAMED and form != "table":  # which says that it left its words unread
        assert [name for _, name in found] == [game.info.black for game in games]


@pytest.mark.parametrize("forms", list(product(TEXT_FORMATS, repeat=2)), ids="-".join)
def test_files_joined_with_no_line_break_between(forms):
    games = [game_number(3, 50), game_number(4)]
    text = "".join(FORMS[form](game).strip() for form, game in zip(forms, games, strict=True))
    assert [each and each[0] for each in outcome(text)] == [game.position for game in games]


@pytest.mark.parametrize("block", [61, 500, 1500])
def test_it_does_not_matter_where_the_blocks_of_a_mixed_file_end(block, monkeypatch):
    monkeypatch.setattr(reading, "_BLOCK", block)
    forms = [*FORMS, *reversed(FORMS)]
    check_joined(forms, [game_number(number, 45) for number in range(len(forms))])


def test_a_bad_line_between_other_games_is_named_by_its_number():
    pgn = write_game(game_number(1, 2), Format.PGN)
    with pytest.raises(RecordError, match=r"game 2 \(line 11\): move 3"):
        records(f"{pgn}\nf5d6a1\n{pgn}")[1].game()


def test_thousands_of_games_on_one_line_or_with_no_moves():
    assert len(records("f5d6c3d3" * 3000)) == 3000
    assert len(records('[Black "A"][White "B"]' * 1000)) == 1000
