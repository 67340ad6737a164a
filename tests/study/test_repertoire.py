import json
from collections import Counter

import pytest

from othello.app.services import Services
from othello.coach.progress.training import DAY
from othello.coach.training.exercise import ExerciseState
from othello.model import PASS, Color, Game, Position
from othello.model.notation import parse_move
from othello.study.line_drill import RepertoireDrill
from othello.study.repertoire import Repertoire, RepertoireError, RepertoireLine, lines_of
from tests.study.support import random_game
from tests.support import after

BLACK, WHITE = Color


def line(moves, color=BLACK):
    return RepertoireLine.up_to(Game.from_moves(moves).node, color)


def holding(*lines):
    repertoire = Repertoire()
    repertoire.now = lambda: 0
    repertoire.add(lines)
    return repertoire


def reopened():
    repertoire = Repertoire()
    repertoire.load()
    return repertoire


def drill(repertoire, color=BLACK, seed=0, played=None):
    return RepertoireDrill(Services(), repertoire, color, lambda position: played or {}, seed)


def play(practice, *moves):
    for move in moves:
        practice.try_again()
        practice.attempt(parse_move(move))
        practice.answer()


def test_a_line_holds_turned_and_transposed_but_only_for_its_colour():
    repertoire = holding(line("f5d6c3d3c4f4", WHITE))
    assert repertoire.moves(WHITE, after("f5d6c4d3c3")) == [parse_move("f4")]
    assert repertoire.moves(WHITE, after("c4e3f6e6f5")) == [parse_move("c5")]
    assert repertoire.moves(BLACK, after("f5")) == []


def test_taking_a_wrong_move_back_marks_the_other_sides_move_again():
    practice = drill(holding(line("f5d6c3d3c4")))
    play(practice, "f5")
    before = practice.exercise.last_move
    practice.attempt(parse_move("c7"))
    practice.try_again()
    assert practice.exercise.last_move == before == parse_move("d6")


def test_a_longer_line_replaces_its_beginning_and_nothing_is_added_twice():
    repertoire = holding(line("f5d6"), line("f5d6", WHITE), line("f5d6c3"))
    assert repertoire.add([line("c4e3f6"), line("f5")]) == 0
    assert list(reopened().lines) == [line("f5d6", WHITE), line("f5d6c3")]
    repertoire.remove(line("f5d6c3"))
    assert list(reopened().lines) == [line("f5d6", WHITE)]


def test_two_running_copies_keep_each_other_s_lines():
    first, second = Repertoire(), Repertoire()
    first.add([line("f5d6")])
    second.add([line("f5f6")])
    assert len(reopened().lines) == 2


def test_a_file_gives_every_variation_and_a_whole_game_its_opening():
    game = random_game(1, 8)
    game.go_to(game.line()[1])
    game.play(next(m for m in game.position.legal_moves() if m != game.node.selected.move))
    assert [len(each.plies) for each in lines_of(game, BLACK)] == [20, 3]


@pytest.mark.parametrize(
    ("moves", "left"),
    [
        ("f5d6c5f4", (BLACK, 3, ["c3"])),
        ("c4c3d3", (WHITE, 2, ["e3"])),
        ("f5d6c4d3c3f4c5", (BLACK, 7, ["f6"])),  # it came back by another order
        ("f5d6c3d3c4f4f6f3", None),
        ("f5d6", None),
    ],
)
def test_where_a_game_left(moves, left):
    game = Game.from_moves(moves)
    found = holding(line("f5d6c3d3c4f4f6")).departure(BLACK, [game.root, *game.line()])
    names = found and list(map(game.position.move_name, found.expected))
    assert (found and (found.by, found.number, names)) == left


def test_replies_are_weighted_by_the_archive():
    repertoire = holding(line("f5d6c3"), line("f5f6e6"))
    played = {parse_move("d6"): 89, parse_move("f6"): 9, parse_move("f4"): 500}
    practice = drill(repertoire, played=played)
    replies = Counter(practice.reply(after("f5"))[0] for _ in range(300))
    assert replies.keys() == {parse_move("d6"), parse_move("f6")}
    assert 15 <= replies[parse_move("f6")] <= 45


def test_a_forgotten_move_returns_at_once_and_a_known_one_ever_later():
    repertoire = holding(line("f5d6c3"), line("f5f6e6"))
    practice = drill(repertoire, played={parse_move("d6"): 10**9})
    play(practice, "f5", "c5")
    assert practice.exercise.state is ExerciseState.REFUTED
    play(practice, "c3")
    practice.played = lambda position: {parse_move("f6"): 10**9}
    for reply in ("c3", "e6"):  # the forgotten line first, though the other is far more common
        practice.advance()
        play(practice, "f5", reply)
        assert practice.exercise.state is ExerciseState.SOLVED
    practice.advance()
    assert practice.exercise is None
    assert practice.summary == (
        "2 of 3 lines without a mistake",
        "Nothing more is due. The next move comes back in 1 day.",
    )
    later = reopened()
    later.now = lambda: DAY
    assert later.due(BLACK) == 3
    play(drill(later, played={parse_move("d6"): 10**9}), "f5", "c3")
    later.now = lambda: 3 * DAY
    assert later.due(BLACK) == 1


def test_a_move_that_the_task_sets_aside_is_refused_even_after_a_wrong_one():
    repertoire = holding(line("f5d6c3"), line("f5d6c5f4e3"))
    practice = drill(repertoire)
    play(practice, "f5")
    exercise = practice.exercise
    assert exercise.task.endswith("other than c3.")
    play(practice, "c7")
    practice.try_again()
    practice.attempt(parse_move("c3"))
    assert (exercise.state, exercise.position) == (ExerciseState.ASKING, after("f5d6"))
    assert "play another" in exercise.message


def test_passes_are_made_for_the_player():
    games = (random_game(seed, 4) for seed in range(50))
    game = next(game for game in games if PASS in game.moves)
    for color in Color:
        practice = drill(holding(RepertoireLine.up_to(game.node, color)), color)
        while practice.exercise.state is not ExerciseState.SOLVED:
            assert not (practice.exercise.open and practice.exercise.position.must_pass)
            practice.reveal()
            practice.answer()
        assert practice.exercise.position.is_over


def test_version_1_opens(config_dir):
    start = str(Position.start())
    data = {
        "version": 1,
        "lines": [{"color": "black", "start": start, "moves": "f5 d6 c3"}],
        "recall": {start: {"tries": 6, "run": 6, "due": None}},
    }
    config_dir.mkdir()
    (config_dir / "repertoire.json").write_text(json.dumps(data))
    assert (list(reopened().lines), reopened().due(BLACK)) == ([line("f5d6c3")], 1)


@pytest.mark.parametrize(
    ("text", "why"), [('{"version": 2}', "newer"), ('{"version": 1, "lines": [3]}', "damaged")]
)
def test_a_file_that_cannot_be_read_is_never_overwritten(config_dir, text, why):
    config_dir.mkdir()
    (file := config_dir / "repertoire.json").write_text(text)
    with pytest.raises(RepertoireError, match=why):
        Repertoire().add([line("f5")])
    assert file.read_text() == text
