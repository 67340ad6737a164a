import pytest

from othello.formats import Format, RecordError, read_text, write_game
from othello.formats.errors import FormatError
from othello.formats.move_text import parse_line
from othello.model import Color, Game, Position
from tests.formats.helpers import START, only_game, records, refusal, transcripts
from tests.support import PASS8, THIRTEEN_PASSES, WIPE9, after, random_game

TIGER = "f5d6c3d3c4"


@pytest.mark.parametrize(
    "text",
    [
        "F5D6C3D3C4",
        "F5d6C3d3C4",
        "f5 d6 c3 d3 c4",
        "F5-D6-C3-D3-C4",
        "f5, d6, c3, d3, c4.",
        "f5;d6;c3;d3;c4",
        "f5\td6\tc3\td3\tc4",
        "f5 → d6 → c3 → d3 → c4",
        "f5\nd6\nc3\nd3\nc4",
        "f5 d6\nc3 d3\nc4",
        "f5d6c3\nd3c4",
        "1. f5 d6 2. c3 d3 3. c4",
        "1.f5 d6 3.c3 d3 5.c4",
        "1. f5 d6\n\n2. c3 d3\n\n3. c4",
        "1) f5\n2) d6\n3) c3\n4) d3\n5) c4",
        "1. f5 {the usual} d6 2. c3 d3 3. c4",
        "+f5-d6+c3-d3+c4: -04 10",
        f"{START} X;f5d6c3d3c4",
        f"{START}X f5 d6 c3 d3 c4",
        f"{START} X\nf5d6c3d3c4",
        '"f5d6c3d3c4"',
    ],
)
def test_every_spelling_is_the_same_game(text):
    assert only_game(text).transcript() == TIGER
    if START not in text:
        assert parse_line(text).transcript() == TIGER


@pytest.mark.parametrize("word", ["PA", "pa", "ps", " pass ", " PASS ", " -- ", "--", "@@@@", ""])
def test_a_pass_may_be_written_or_left_out(word):
    for game in (only_game(f"{PASS8}{word}e3"), parse_line(f"{PASS8}{word}e3")):
        position = game.position
        assert (position.count(Color.BLACK), position.count(Color.WHITE)) == (6, 7)
        assert position.turn is Color.BLACK


def test_a_line_stops_before_a_pass_that_is_due():
    assert only_game(PASS8).position.must_pass


def test_passes_after_the_end_are_harmless():
    assert only_game(f"{WIPE9} pass pass").outcome.score == "64-0"


def test_thirteen_passes():
    game = only_game(THIRTEEN_PASSES)
    assert (len(game.moves), game.outcome.score) == (68, "0-64")


def test_a_numbered_line_from_a_chat():
    game = only_game("1. F5 f4 2. F3 g4 3. H3 f6 4. G5 g6 5. E6 h6 6. H5 e7 7. E3 d2")
    assert len(game.moves) == 14
    assert (game.position.count(Color.BLACK), game.position.count(Color.WHITE)) == (6, 12)


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("f5d6\nf5f6\nd3c3\nc4", ["f5d6", "f5f6", "d3c3", "c4"]),
        ("f5d6\nc4e3", ["f5d6", "c4e3"]),
        ("1. f5d6c3\n2. d3c5f6", ["f5d6c3", "d3c5f6"]),
        ("1. f5 d6\n2. c3\n1. c4 e3\n2. f6", ["f5d6c3", "c4e3f6"]),
        ("f5 d6 and after that c3 b3", ["f5d6", None]),
        ("Game 1\nf5 d6\nGame 2\nc4 e3", ["f5d6", "c4e3"]),
        ("*-" * 20 + "\n" + "Round1".center(40, "-") + "\n" + "* " * 17 + "\nf5", ["f5"]),
        ("f5d6c3 Table A1", ["f5d6c3"]),
        ("https://example.org/?moves=f5d6c3d3&view=1", ["f5d6c3d3"]),
        ("f5d6c3 f5f6e6", ["f5d6c3", "f5f6e6"]),
        ("Top 10 F5 openings, Q3 2024\n=====\n" + "-" * 64 + "\nf5d6\nEnd.", ["f5d6"]),
        ("Round 2: table A1\nV2\n// f5f4\n# f5f6\nf5d6", ["f5d6"]),
        ("[12:01] ann: look at f5 d6 c3, is it good?", ["f5d6c3"]),
        ("2024-05-01T10:00:00 INFO game 3fa85f64 done: f5d6c3d3 (12 s)", ["f5d6c3d3"]),
        ("17,1,f5d6c3\n18,-1,d3c5f6", ["f5d6c3", "d3c5f6"]),
        ("g12,f5d6c3,f5d6c3d3c4", [TIGER]),
        ('id;table;game_moves\nA1;B2;"f5d6c3"\nA2;F5;d3 c5', ["f5d6c3", "d3c5"]),
        (f"{START}\nf5d6c3d3\nsome words\n{START}", ["f5d6c3d3"]),
        ("f5d6c3\nf5a1\na1b2c3d4\nf5f6", ["f5d6c3", None, None, "f5f6"]),
        ("f5 d6\nc3 d3\na1 f4\nf6 g5\nf5f6", [None, "f5f6"]),
    ],
)
def test_games_are_told_from_each_other_and_from_titles(text, games):
    assert transcripts(text) == games


@pytest.mark.parametrize("width", [1, 2, 7, 20])
def test_whole_games_wrapped_at_any_width_stay_whole(width):
    games = [random_game(seed).transcript() for seed in range(12)]
    lines = [game[at : at + 2 * width] for game in games for at in range(0, 120, 2 * width)]
    if width == 2:  # run together, a pair such as e6f4 would be a game in its own right
        lines = [f"{line[:2]} {line[2:]}" for line in lines]
    assert transcripts("\n".join(lines)) == games


def test_a_line_that_may_be_a_game_or_go_on_with_one_says_so():
    first, second = records("f5f6\ne6f4")
    assert (first.note, "could also go on from the line above" in second.note) == ("", True)


def test_a_table_gives_its_names():
    (record,) = records('Date,Black,White,Result,Moves\n2024-01-31,Zoë,"Bob, Jr",34-30,f5d6\n')
    listed = (record.black, record.white, record.year, record.result)
    assert listed == ("Zoë", "Bob, Jr", 2024, "34-30")


def test_an_opening_keeps_its_name():
    assert records("F5d6C3d3C4   Leader's Tiger")[0].event == "Leader's Tiger"


def test_the_size_of_a_bare_transcript_can_be_given():
    games = [random_game(seed, 10).transcript() for seed in range(3)]
    assert transcripts("\n".join(games), size=10) == games


@pytest.mark.parametrize(
    ("text", "number", "move", "before"),
    [
        ("f5PA", 2, "pa", "f5"),
        ("f5d6a1d3", 3, "a1", "f5d6"),
        ("f5d6c3z9c4", 4, "z9", "f5d6c3"),
        ("f5d6c3d", 4, "d", "f5d6c3"),
        ("f5 d6 xx d3", 3, "xx", "f5d6"),
        ("f5 d6 c3 d", 4, "d", "f5d6c3"),
        (PASS8 + "PAh8", 9, "h8", PASS8),
        (WIPE9 + "a1", 10, "a1", WIPE9),
    ],
)
def test_a_bad_move_is_named_and_the_game_so_far_is_offered(text, number, move, before):
    error = refusal("A title\n" + text)
    assert (error.number, error.move_number, error.move) == (1, number, move)
    assert error.game.transcript() == before
    assert str(error).startswith(f"game 1 (line 2): move {number} ({move}) is ")


def test_one_wrong_square_is_put_right_even_if_it_was_legal():
    moves = random_game(5).transcript()
    for at in range(0, 60, 6):
        wrong = moves[at] + ("1" if moves[at + 1] != "1" else "2")
        suggestion = refusal(moves[:at] + wrong + moves[at + 2 :]).suggestion
        assert suggestion.game.transcript() == moves
        assert (suggestion.move_number, suggestion.replaces) == (at // 2 + 1, wrong)


def test_a_move_left_out_is_put_in():
    error = refusal("c3c4e3c2b3d2")
    assert str(error).endswith("if d3 is added as move 1, the rest is legal")


def test_a_mere_guess_is_not_suggested():
    assert refusal("f5a1").suggestion is None


def test_flags_take_nothing_but_moves():
    with pytest.raises(RecordError, match=r"move 3 \(hello\) is not a square"):
        parse_line("f5 d6 hello")


def test_text_with_no_game_says_so():
    with pytest.raises(FormatError, match="no game or position was found"):
        list(read_text("Dear Ann, see you at 5."))


def test_writing():
    assert write_game(Game.from_moves(PASS8 + "e3"), Format.TRANSCRIPT) == PASS8 + "e3\n"
    assert (
        write_game(Game.from_moves("d6", after("f5")), Format.TRANSCRIPT) == f"{after('f5')};d6\n"
    )
    assert write_game(Game(Position.start(4)), Format.TRANSCRIPT) == "-----OX--XO----- X;\n"


def test_the_line_that_was_chosen_is_the_one_that_is_written():
    game = only_game(TIGER)
    game.go_to(game.line()[0])
    game.replay([45])
    assert write_game(game, Format.TRANSCRIPT) == "f5f6\n"
    assert ";W[df]" in write_game(game, Format.SGF)


def test_a_table_as_a_spreadsheet_saves_it():
    table = 'black,event,date,moves\nAnn,"Spring\nOpen,\nday 2",45322,f5d6c3\nBob,Cup,45658,f5f6\n'
    found = [(each.black, each.event, each.year) for each in records(table)]
    assert found == [("Ann", "Spring Open, day 2", 2024), ("Bob", "Cup", 2025)]


def test_a_stray_quote_in_a_table_costs_no_game():
    table = 'black,moves\n"Ann,\nBob,f5d6c3d3\nCy,f5f6e6f4\n'
    assert transcripts(table) == ["f5d6c3d3", "f5f6e6f4"]
    assert [each.black for each in records(table)] == ["Bob", "Cy"]
