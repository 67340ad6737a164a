import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from othello.formats import Format, format_for, write_game
from othello.formats.errors import FormatError
from othello.formats.kinds import TEXT_FORMATS
from othello.formats.results import result_of
from othello.formats.text import safe_text
from othello.formats.writing import convert_record
from othello.model import PASS, Color, Game
from othello.model.game import GameInfo
from othello.model.geometry import SIZES
from othello.model.notation import parse_moves
from othello.model.outcome import Termination
from tests.formats.helpers import only_game, records, tree, wandering_game
from tests.support import random_game

WITH_NAMES = (Format.GGF, Format.PGN, Format.SGF, Format.JSON)
NAMES = st.text("[](){};:\\\"'%*<&é高 aB1-", min_size=1, max_size=12).map(lambda text: f"A{text}z")


def placed(nodes):
    return [node for node in nodes if node.move != PASS]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", TEXT_FORMATS)
def test_files_of_random_games_on_every_board(kind, size):
    games = [random_game(seed, size, plies) for seed, plies in enumerate([1000, 0, 9, 1000, 1])]
    found = records("".join(write_game(game, kind) for game in games))
    assert [record.format for record in found[::2]] == [kind] * 3
    for game, record in zip(games, found, strict=True):
        again = record.game()
        assert again.position[:3] == game.position[:3]
        assert kind is Format.OBF or again.moves == game.moves
        assert result_of(again) == result_of(game)
        assert convert_record(record, kind)[0] == write_game(again, kind)


@settings(max_examples=40)
@given(st.integers(0, 10_000), st.sampled_from([4, 6, 8, 16]))
@example(679, 4)  # it ends with a pass, where SGF breaks its line
def test_set_positions_variations_times_and_comments(seed, size):
    game = wandering_game(seed, size)
    line = game.line()
    ggf, pgn, sgf = (only_game(write_game(game, kind)) for kind in WITH_NAMES[:3])
    assert [(n.position, n.seconds) for n in ggf.line()] == [(n.position, n.seconds) for n in line]
    assert [tree(node)[:4] for node in pgn.line()] == [tree(node)[:4] for node in line]
    assert tree(only_game(write_game(game, Format.PGN, variations=True)).root) == tree(game.root)
    assert write_game(sgf, Format.SGF) == write_game(game, Format.SGF)
    if "pass" not in write_game(game, Format.JSON):
        assert tree(sgf.root) == tree(game.root)
    transcript = only_game(write_game(game, Format.TRANSCRIPT))
    assert [n.position for n in placed(transcript.line())] == [n.position for n in placed(line)]


@settings(max_examples=50)
@given(NAMES, NAMES, NAMES)
@example('A"]["z', "A\\", 'A"] 1. f5')
def test_a_name_stays_a_name(black, white, event):
    game = Game.from_moves("f5d6")
    game.info = GameInfo(black, white, event, "Here", "2024.01.31", {"BlackElo": "9"}, "44-20")
    for kind in WITH_NAMES:
        for record in records(write_game(game, kind) * 2):
            assert (record.black, record.white, record.event) == (black, white, event)
            assert record.game().info == game.info


@pytest.mark.parametrize("kind", WITH_NAMES)
@pytest.mark.parametrize("how", [Termination.RESIGNATION, Termination.TIME])
@pytest.mark.parametrize("loser", Color)
def test_a_concession_survives(kind, how, loser):
    game = Game.from_moves("f5d6")
    game.concede(loser, how)
    assert only_game(write_game(game, kind)).outcome == game.outcome


@pytest.mark.parametrize("kind", WITH_NAMES)
def test_moves_taken_back_before_a_resignation_are_not_read_as_played(kind):
    game = Game.from_moves("f5d6c3d3")
    game.undo()
    game.concede(Color.WHITE)
    again = only_game(write_game(game, kind, variations=True))
    assert (again.transcript(), again.outcome) == ("f5d6c3", game.outcome)


def test_pgn_puts_each_variation_after_the_move_that_it_replaces():
    game = Game.from_moves("f5d6c3d3")
    for line in ("f5f6e6", "f5f6d3", "f5f4"):
        game.node = game.root
        game.replay(parse_moves(line))
    text = write_game(game, Format.PGN, variations=True)
    assert "\n1. f5 d6 (1... f6 2. e6 (2. d3)) (1... f4) 2. c3 d3 *\n" in text
    assert "\n1. f5 f4 *\n" in write_game(game, Format.PGN)


@pytest.mark.parametrize("kind", WITH_NAMES)
def test_a_hostile_name_cannot_break_a_file_or_a_terminal(kind):
    game = Game.from_moves("f5")
    game.info.black = "A\x1b[2J\n\0\ud800\x07\u202eB"
    assert only_game(write_game(game, kind)).info.black == "A \ufffd\ufffd\ufffdB"


def test_safe_text_leaves_real_names_alone():
    for name in ("Zoë O'Neil [NL]", "高梨 悠介", "a\N{ZERO WIDTH NON-JOINER}b"):
        assert safe_text(name) == name
    assert safe_text("a\r\nb\tc", multiline=True) == "a\nb c"


def test_the_suffix_chooses_the_format():
    assert (format_for("a/Game.SGF"), format_for("x.txt")) == (Format.SGF, Format.TRANSCRIPT)
    with pytest.raises(FormatError, match=r"'game\.wtb': end the name with one of \.txt"):
        format_for("game.wtb")
    with pytest.raises(FormatError, match="cannot write games as wthor"):
        write_game(Game(), Format.WTHOR)
