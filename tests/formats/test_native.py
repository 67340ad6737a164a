import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from othello.formats import Format, write_game
from othello.formats.errors import FormatError, NewerVersionError
from othello.formats.native import from_data, to_data
from othello.model import Color, Game, Position
from othello.model.outcome import Termination
from tests.formats.helpers import START, refusal, transcripts, tree, wandering_game
from tests.support import random_game

# Every later release must open this.
VERSION_1 = {
    "format": "othello",
    "version": 1,
    "black": "Ann",
    "white": "Bob",
    "event": "Open",
    "site": "Paris",
    "date": "2024-01-31",
    "result": "64-0",
    "size": 8,
    "start": f"{START} X",
    "moves": "f5 d6 c3 f6 e6",
    "current": 4,
    "seconds": [1.5, None, 2, None, None],
    "tags": {"Round": "2"},
    "parents": {"4": 1},
    "comments": {"0": "Hello", "4": "Diagonal"},
    "conceded": {"3": {"by": "time", "black": 64}},
    "selected": {"1": 4},
}


def test_version_1():
    game = from_data(VERSION_1 | {"session": {"black": "gtp:command=anything"}})
    assert (game.transcript(), len(game.line()), game.node.comment) == ("f5f6", 3, "Diagonal")
    assert game.line()[0].children[0].children[0].outcome.termination is Termination.TIME
    assert to_data(game) == VERSION_1


@settings(max_examples=40)
@given(st.integers(0, 10_000), st.sampled_from([4, 8, 10]))
def test_everything_in_a_game_survives(seed, size):
    game = wandering_game(seed, size)
    if seed % 3 == 0 and not game.outcome:
        game.concede(Color.BLACK, Termination.FORFEIT)
    again = from_data(json.loads(json.dumps(to_data(game))))
    assert tree(again.root) == tree(game.root)
    assert (again.moves, again.outcome, again.info) == (game.moves, game.outcome, game.info)
    assert [node.move for node in again.line()] == [node.move for node in game.line()]


def test_a_branch_at_every_move_of_the_largest_board():
    game = Game(Position.start(16))
    for move in random_game(1, 16).moves:
        game.node = game.play(game.position.legal_moves()[0]).parent
        game.play(move)
    assert from_data(to_data(game)).moves == game.moves


def test_a_newer_version_is_refused_by_name():
    with pytest.raises(NewerVersionError, match=r"version 2 of the format.*upgrade"):
        from_data(VERSION_1 | {"version": 2, "moves": {"new": "shape"}})


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 70) | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["0", "1", "4", "9", "by", "black"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.sampled_from(sorted(VERSION_1)), ANY_JSON)
def test_any_damage_gives_a_game_or_a_format_error(key, value):
    try:
        game = from_data(VERSION_1 | {key: value})
    except FormatError as error:
        assert str(error)
    else:
        json.dumps(to_data(game), allow_nan=False)


def test_files_of_one_or_many():
    line = write_game(Game.from_moves("f5"), Format.JSON)
    data = json.loads(line)
    assert transcripts(json.dumps(data, indent=2)) == ["f5"]
    assert transcripts(json.dumps([data, data], indent=2)) == ["f5", "f5"]
    assert transcripts(f"{line}{line[:50]}\n{line}{{}}\n{line}") == ["f5", None, "f5", None, "f5"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"name": "x"}', "not a saved game"),
        (json.dumps(VERSION_1, indent=1)[:-20], "damaged or cut short"),
        ('{"a":' + "[" * 100_000, "nested too deeply"),
        (json.dumps(VERSION_1 | {"moves": "f5 d6 a1 f6 e6"}), "move 3 (a1) is illegal"),
        (json.dumps(VERSION_1 | {"parents": {"2": 4}}), '"parents" names a move'),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_are_named(text, complaint):
    assert complaint in str(refusal(text))
