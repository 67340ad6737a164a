import pytest

from othello.formats import Format, write_game
from othello.model import Game
from othello.model.game import GameInfo
from othello.model.outcome import Termination
from tests.formats.helpers import only_game, records, refusal, transcripts
from tests.support import PASS8, WIPE9, after

TAGS = '[Event "Open"]\n[Black "Ann"]\n[White "Bob"]\n'


def test_a_tag_after_moves_starts_a_game_with_or_without_blank_lines():
    text = f"Title\n{TAGS}1. F5 D6\n2. C3\n{TAGS}\n1. d3 *\n\n\n{TAGS.strip()} 1.c4 e3 1-0"
    assert transcripts(text) == ["f5d6c3", "d3", "c4e3"]


def test_moves_after_a_result_are_another_game():
    assert transcripts(TAGS + "1. f5 *\n1. d3 *") == ["f5", "d3"]


def test_tags_as_sites_write_them():
    (record,) = records(
        '[Event "?"] [Date "2026.??.??"]\n[Date "0.0.0"]\n[WHITE "Bob "B" Lee"]\n'
        '[Black "A \\"x\\" \\\\"]\n[BlackElo "1224"]\n[Result "47-17"]\n1. f5'
    )
    assert (record.event, record.black, record.white) == ("", 'A "x" \\', 'Bob "B" Lee')
    assert (record.year, record.result) == (2026, "47-17")
    assert record.game().info.tags == {"BlackElo": "1224"}


@pytest.mark.parametrize("moves", ["5. -- e3", "5. pass e3", "5. e3", "5... e3"])
def test_passes(moves):
    text = f"{TAGS}1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 {moves} 47-17"
    assert only_game(text).transcript() == PASS8 + "e3"


def test_the_moves_outrank_the_stated_result():
    game = only_game(f'{TAGS}[Result "0-1"]\n{WIPE9}')
    assert (game.outcome.score, game.info.result) == ("64-0", "")


def test_a_game_that_stops_early_keeps_its_result_but_is_not_over():
    game = only_game(f"{TAGS}1. f5 d6 44-20")
    assert (game.outcome, game.info.result) == (None, "44-20")
    assert '[Result "44-20"]' in write_game(game, Format.PGN)
    game.undo()
    game.replay([45])
    assert '[Result "*"]' in write_game(game, Format.PGN)


def test_a_loss_on_time():
    outcome = only_game(f'{TAGS}[Result "0-1"]\n[Termination "time forfeit"]\n1. f5').outcome
    assert (outcome.termination, outcome.score) == (Termination.TIME, "0-64")


def test_comments_times_and_variations():
    game = only_game(
        f"{TAGS}{{Hi}} 1. f5! {{[%emt 0:01:02.5] a1 (best)}} d6 $2 (1... f6 2. e6 (2. c4)) ; b2\n"
        "2. c3 {Ann wins 33-31} 1-0"
    )
    first = game.line()[0]
    assert (game.transcript(), game.root.comment) == ("f5d6c3", "Hi")
    assert (first.seconds, first.comment) == (62.5, "! a1 (best)")
    assert [len(child.children) for child in first.children] == [1, 2]


@pytest.mark.parametrize(("code", "mark"), list(enumerate(["!", "?", "!!", "??", "!?", "?!"], 1)))
def test_marks_begin_the_comment(code, mark):
    game = only_game(f"{TAGS}1. f5{mark} d6 ${code} {{Why?}} (1... f6 {{Or}} ${code}) 2. c3 *")
    assert [node.comment for node in game.line()] == [mark, f"{mark} Why?", ""]
    assert game.line()[0].children[1].comment == f"{mark} Or"


def test_a_move_keeps_one_mark_and_other_codes_are_no_marks():
    game = only_game(f"{TAGS}$1 1. f5! $1 d6 $2 {{?? Mine}} 2. c3 $14 d3 $10 $5")
    assert [node.comment for node in (game.root, *game.line())] == ["", "!", "?? Mine", "", "!?"]


def test_a_fen_start():
    game = only_game('[FEN "8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1"]\n1... d6 *')
    assert game.position == after("f5d6")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[Variant "anti"]\n1. f5', "'anti', which is not supported"),
        (TAGS, "no moves follow its tags"),
        (TAGS + "1. f5 {never", "never closed"),
        (TAGS + "1. f5 (1. d3", "never closed"),
        (TAGS + "1. f5 Nf3", "move 2 (n) is not a square"),
        (TAGS + "1. f5 " + "(d3 " * 1001, "limit of 1,000 deep"),
    ],
    ids=lambda value: value[-24:],
)
def test_what_cannot_be_played_is_named(text, complaint):
    assert complaint in str(refusal(text))


def test_writing():
    game = Game.from_moves(PASS8 + "e3")
    game.info = GameInfo('A "x"', "Bob", date="2024.01.31", tags={"Round": "2"})
    game.node.seconds, game.node.comment = 3.25, "Fine"
    assert write_game(game, Format.PGN) == (
        '[Event "?"]\n[Site "?"]\n[Date "2024.01.31"]\n[Black "A \\"x\\""]\n[White "Bob"]\n'
        '[Result "*"]\n[Round "2"]\n\n'
        "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. pass e3 {[%emt 0:00:03.25] Fine} *\n\n"
    )
