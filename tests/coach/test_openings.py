import re

import pytest

from othello.coach.openings import OPENINGS, opening_name
from othello.model import Game
from tests.support import after


def name_of(moves):
    return opening_name(node.position for node in Game.from_moves(moves).line())


@pytest.mark.parametrize("moves", ["f5d6c3d3c4", "c4e3f6e6f5", "d3c5f6f5e6", "e6f4c3c4d3"])
def test_an_opening_is_named_from_each_first_move(moves):
    assert name_of(moves) == "Tiger"


def test_a_transposition_is_named():
    assert name_of("f5d6c4d3c3") == "Tiger"
    assert name_of("f5f4e3f6e6") == "Cow"  # turned as well as transposed


def test_the_last_name_stays_once_the_game_leaves_the_table():
    assert [name_of(m) for m in ("f5", "f5d6c3", "f5d6c3d3c4f4f6g6")] == [
        "",
        "Perpendicular",
        "Stephenson",
    ]


def test_no_name_hides_another():
    assert [name_of(moves) for moves in OPENINGS.values()] == list(OPENINGS)


def test_every_name_agrees_with_the_published_lists(sample_data):
    files = sorted((sample_data / "openings").glob("named-*.txt"))
    text = "\n".join(file.read_text(encoding="latin-1") for file in files)
    confirmed = set()
    for moves, listed in re.findall(r"^((?:[A-Ha-h][1-8])+) +(.+)$", text, re.MULTILINE):
        if name := opening_name([after(moves)]):
            assert name.lower() in listed.lower()
            confirmed.add(name)
    assert confirmed == set(OPENINGS)
