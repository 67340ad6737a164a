import pytest

from othello.formats import Format, read_text, write_game
from othello.formats.native import to_data
from othello.model import PASS, Color, Game
from othello.model.errors import IllegalMoveError
from othello.model.game import GameInfo, walk
from othello.model.notation import parse_move, parse_moves
from othello.study.editor import GameEditor, Note, copy_of, write_back
from othello.study.symmetry import Symmetry, normalising, transform_game
from tests.support import PASS8, THIRTEEN_PASSES


def play(editor, moves):
    for move in parse_moves(moves):
        editor.play(move)


def main_line(editor):
    return "".join(node.position.move_name(node.move) for node in editor.line[1:])


def contents(game):
    nodes = [([n.move for n in node.path()], node.comment) for node in walk(game.root)]
    return nodes, game.info


@pytest.fixture
def annotated():
    editor = GameEditor(Game.from_moves("f5d6c3d3c4"))
    editor.set_info(GameInfo("Zoë [NL]", 'Bo "B"', "全日本", "Ghent", "2024.03.01"))
    editor.set_comment("A {brace}, a ] and a \\.\nA second line; 50%")
    editor.set_mark("!?")
    editor.step(-4)
    play(editor, "f6e6f4")
    editor.set_mark("??")
    editor.step(-1)
    play(editor, "d6")
    editor.set_comment("1-0 (by far) *")
    editor.go_to(editor.game.root)
    editor.set_comment("? Before the first move")
    return editor


@pytest.mark.parametrize("kind", [Format.PGN, Format.SGF, Format.JSON])
def test_nothing_is_lost_by_saving_and_opening_again(annotated, kind):
    (record,) = read_text(write_game(annotated.game, kind, variations=True))
    again = record.game()
    assert contents(again) == contents(annotated.game)
    assert Note.of(again.line()[-1]).mark == "!?"
    assert Note.of(again.root) == ("", "? Before the first move")


def test_every_edit_can_be_undone_and_redone(annotated):
    edited = contents(annotated.game)
    while annotated.can_undo:
        annotated.undo()
    assert to_data(annotated.game) == to_data(Game.from_moves("f5d6c3d3c4"))
    while annotated.can_redo:
        annotated.redo()
    assert contents(annotated.game) == edited


def test_typing_is_one_step_of_undo_and_replaying_a_move_is_none():
    editor = GameEditor(Game.from_moves("f5d6"))
    editor.step(-1)
    play(editor, "d6")
    assert not editor.can_undo
    for text in ("a", "ab", "abc"):
        editor.set_comment(text)
    editor.undo()
    assert (editor.game.node.comment, editor.can_undo) == ("", False)


def test_a_variation_is_promoted_a_level_at_a_time_and_deleted(annotated):
    annotated.go_to(annotated.line[1])
    play(annotated, "f6e6d6")
    annotated.promote()
    assert main_line(annotated) == "f5d6c3d3c4"
    annotated.promote()
    assert (main_line(annotated), annotated.can_promote) == ("f5f6e6d6", False)
    annotated.step(-2)
    annotated.delete()
    assert main_line(annotated) == "f5d6c3d3c4"
    annotated.step(9)
    assert annotated.game.transcript() == "f5d6c3d3c4"
    annotated.undo()
    assert main_line(annotated) == "f5f6e6d6"


def test_a_pass_that_is_due_is_played_but_only_if_the_move_is_legal():
    editor = GameEditor(Game.from_moves(PASS8))
    with pytest.raises(IllegalMoveError):
        play(editor, "h8")
    assert not editor.game.node.children
    play(editor, "e3")
    assert editor.game.moves[-2:] == [PASS, parse_move("e3")]
    editor.step(-1)
    assert editor.game.node.move != PASS


@pytest.mark.parametrize("resigned", [False, True])
def test_a_played_game_gains_variations_but_keeps_its_history_and_its_place(resigned):
    game = Game.from_moves("f5d6c3")
    if resigned:
        game.concede(Color.WHITE)
    line, editor = game.line(), GameEditor(copy_of(game), played=True)
    editor.set_comment("Here")
    assert not editor.can_delete
    play(editor, "d3")
    editor.step(-3)
    play(editor, "f6e6")
    assert editor.can_delete and not editor.can_promote
    write_back(editor.game, game)
    assert (game.line(), game.node, game.outcome is not None) == (line, line[-1], resigned)
    assert contents(game) == contents(editor.game)


@pytest.mark.parametrize("turning", Symmetry)
def test_a_turned_game_is_legal_and_normalises_to_f5(turning):
    game = Game.from_moves(THIRTEEN_PASSES)
    if usual := normalising(game):
        transform_game(game, usual)
    normal = game.transcript()
    transform_game(game, turning)
    assert game.transcript()[:2] == {"HALF": "c4", "DIAGONAL": "e6"}.get(turning.name, "d3")
    assert Game.from_moves(game.transcript()).position == game.position
    transform_game(game, normalising(game))
    assert (game.transcript(), normal[:2], normalising(game)) == (normal, "f5", None)


def test_the_squares_in_comments_turn_with_the_game():
    game = Game.from_moves("f5")
    game.node.comment = "F5, then d6c3 (not a1?); see p9, B52s and example.org/f5."
    transform_game(game, Symmetry.HALF)
    assert game.node.comment == "C4, then e3f6 (not h8?); see p9, B52s and example.org/f5."
