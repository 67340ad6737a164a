"""A game survives conversion: each of its fields comes back, or is named as left out."""

import random
import re
from itertools import islice, product

import pytest

from othello.app.export import export
from othello.formats import Format, RecordError, read_path, write_game
from othello.formats.kinds import TEXT_FORMATS
from othello.formats.native import to_data
from othello.formats.results import AS_WRITTEN, main_end, result_at
from othello.formats.writing import convert_record
from othello.model import PASS, Color
from othello.model.game import GameInfo, walk
from othello.model.outcome import Termination
from othello.study.editor import GameEditor, copy_of, write_back
from othello.study.symmetry import Symmetry, transform_game
from tests.formats.helpers import CASES, only_game, records, wandering_game
from tests.support import PASS8

EXTRAS = [
    ("pgn", "$14", ""),
    ("pgn", "%clk", "0:04:58"),
    ("sgf", "LB", "cc:A", "dd:[x] \\"),
    ("sgf", "N", "A (;B[aa]) node"),
    ("ggf", "CO", "a remark; [sic] ;)"),
]
TAGS = {"Round": "2", "BlackElo": "3d", "TimeControl": "300+0.5", "Annotator": 'A "B"', "Komi": "2"}
COMMENTS = ["!? Why", "??", "! ? both", "see [a],\n[b] {c}", "[%clk 1] is a clock", "$1 ; 1-0"]
RESULTS = ["", "1-0", "0-1", "1/2-1/2", "20-10", "24-40", "32-32"]


def converted(text, *kinds):
    """The text after each conversion in turn, and all that was said to be left out."""
    lost = []
    for kind in kinds:
        (record,) = records(text)
        text, more = convert_record(record, kind)
        lost += more
    return text, lost


def fields(game):
    """All that a game holds, each part under the name by which its loss is told."""
    end = main_end(game)
    kept = list(walk(game.root, stop_at=end))
    info, main = game.info, [game.root, *end.path()]
    result = result_at(game, end)
    margin = {"32-32": "1/2-1/2", "64-0": "1-0", "0-64": "0-1"}  # as a draw or a concession counts

    def path(node):
        return tuple(each.move for each in node.path())

    def on_moves(nodes, what):
        return {path(node): value for node in nodes if (value := what(node)) not in (None, "", [])}

    found = {
        "moves": {game.root.position: [node.move for node in main if node.move != PASS]},
        "variations": on_moves(kept, lambda node: node.move if node.move != PASS else None),
        "moves after a resignation": len(end.children),
        "resignations in variations": on_moves(set(kept) - {end}, lambda node: node.conceded),
        "names": (info.black, info.white),
        "events": info.event,
        "places": info.site,
        "dates": info.date,
        "results": end.conceded and (end.conceded.termination, end.conceded.winner),
        "scores of unfinished games": margin.get(result, result)
        if end.conceded or result == "32-32"
        else result,
        "comments": on_moves(kept, lambda node: node.comment),
        "move times": on_moves(main, lambda node: node.seconds and round(node.seconds, 3)),
    }
    found |= {f"{name} tags": value for name, value in info.tags.items()}
    for node in kept:
        for kind, name, *values in node.extras:
            label = {AS_WRITTEN: "results as they were written", "move evaluation": "evaluations"}
            found.setdefault(label.get(name, f"{kind.upper()}'s {name}"), {}).setdefault(
                path(node), []
            ).append(values)
    return found


def check_survives(record, kind):
    game = record.game()
    game.go_to(main_end(game))
    text, lost = convert_record(record, kind)
    again = only_game(text, game.size)
    if kind is Format.OBF:  # a position, as was asked for
        assert again.position[:3] == game.position[:3] or "variations" in lost
        return lost
    before, after = fields(game), fields(again)
    after.setdefault("TimeControl tags", before.get("TimeControl tags") if "TI[" in text else None)
    covered = {*lost, *(["scores of unfinished games"] if "results" in lost else [])}
    for name in before.keys() - covered:
        if "variations" in lost and isinstance(before[name], dict):  # it has one line of several
            assert after.get(name, {}).items() <= before[name].items() or name == "moves", name
        else:
            assert after.get(name) == before[name], (name, text)
    return lost


def full_game(seed):
    rng, game = random.Random(seed), wandering_game(seed, 8 if seed % 3 else 4)
    tags = dict(rng.sample(sorted(TAGS.items()), rng.randrange(4)))
    game.info = GameInfo("Zoë [1]", "Bob;", "Open", "Here", "5.3.24", tags)
    for node in walk(game.root):
        if rng.random() < 0.2:
            node.comment = rng.choice(COMMENTS)
        if rng.random() < 0.3:
            node.extras = tuple(rng.choices(EXTRAS, k=rng.randrange(1, 4)))
        if node.parent and rng.random() < 0.2:
            node.extras += (("ggf", "move evaluation", "-6.00"),)
    if seed % 4 == 0 and not game.outcome:
        game.concede(rng.choice(list(Color)), rng.choice(list(Termination)[3:]))
    game.go_to(end := main_end(game))
    game.info.result = rng.choice(RESULTS) if game.size == 8 and not end.outcome else ""
    return game


@pytest.mark.parametrize(("source", "target"), list(product(TEXT_FORMATS, repeat=2)))
def test_every_field_comes_back_or_is_named(source, target):
    for seed in range(16):
        (record,) = records(write_game(full_game(seed), source, variations=True))
        lost = check_survives(record, target)
        assert not lost or target not in (source, Format.JSON)


def test_every_field_of_the_real_files_comes_back_or_is_named(sample_data):
    paths = [path for path in sample_data.glob("*/*") if path.suffix not in (".JOU", ".TRN")]
    assert len(paths) > 30
    for path, kind in product(paths, TEXT_FORMATS):
        for record in islice(read_path(path), 12 if path.suffix == ".ggf" else 3):
            try:
                lost = check_survives(record, kind)
            except RecordError:
                assert path.name == "logbook-first-move-missing.txt"
            else:
                assert not lost or kind is not record.format or path.parent.name == "openings"


@pytest.mark.parametrize("through", [(), (Format.JSON,)])
@pytest.mark.parametrize(
    ("name", "kind", "kept"),
    [
        (
            "two-line-note.csv",
            Format.PGN,
            "{Good opening.\nLost the corner later.\nAsk the coach.}",
        ),
        ("clk.pgn", Format.PGN, "{[%clk 0:04:58]} d6 {[%eval -2.5] [%clk 0:04:51] line comment}"),
        ("nag.pgn", Format.PGN, "1. f5 $14 d6 $18 {see [a]} 2. c3 $10 *"),
        ("evals.ggf", Format.GGF, "B[f5/-6.00/2]W[d6/8.00/3];)"),
        ("marks.sgf", Format.SGF, "GC[game comment]AN[me]RU[x]\n;B[fe]N[Named node]LB[cc:A]TR[dd]"),
        ("marks.sgf", Format.SGF, "V[2.5];W[df]C[hi]GB[1])"),
        ("playstrategy-resigned.sgf", Format.SGF, "TM[300+3]RE[W+]GN[alder vs. birch]"),
    ],
)
def test_what_we_do_not_understand_is_written_back(name, kind, kept, through):
    text, lost = converted((CASES / name).read_text(encoding="utf-8"), *through, kind)
    assert kept in text and not lost


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ('[Date "2024"]\n[Date "0.0.0"]\n1. f5 *', '[Date "0.0.0"]'),
        ('[Termination "adjudication"]\n1. f5 *', '[Termination "adjudication"]'),
        ('[Result "adjourned"]\n1. f5 *', '[Result "adjourned"]'),
        ('[Black "A"] ; the host\n[White "B"]\n1. f5 *', "{the host} 1. f5"),
        ('[Black "A"]\n1. f5! $2 d6 $6 {Hm} 1-0 {Gave up}', "1. f5 $1 $2 d6 $6 {Hm\nGave up} 1-0"),
        ('[Black "A"]\n1. f5 d6 ({Better is} 1... f6 2. e6) *', "(1... f6 {Better is} 2. e6)"),
        ('[Black "A"]\n1. f5 {a} (1. f5 {b} f6) d6 *', "1. f5 {a\nb}"),
        ('[Black "A"]\n1. f5 = d6 -/+ 2. c3 +- *', "1. f5 $10 d6 $17 2. c3 $18 *"),
        ("(;GM[2]RE[B+3.5];B[fe]TE[1]BM[2];W[df]DO[])", "RE[B+3.5]\n;B[fe]TE[1]BM[2];W[df]DO[])"),
        ("(;GM[2];B[fe]N[a];N[b]XY[c][d])", ";B[fe]N[a];N[b]XY[c][d])"),
        ("(;GM[Othello]TY[s8k]KB[f5/2]KM[-3.133]RE[-22.87:s];)", "]KM[-3.133]RE[-22.87:s]KB[f5/2]"),
        ("(;GM[Othello]TY[s8k]B[f5/2]CO[a; b]W[d6//?];)", "B[f5/2]CO[a; b]W[d6//?];)"),
    ],
)
def test_other_details_are_written_back(text, kept):
    again, lost = converted(text, Format.JSON, records(text)[0].format)
    assert kept in again and not lost


def test_real_ggf_keeps_every_pair(sample_data):
    def pairs(text):
        """Times are numbers, so they may be spelled another way."""
        found = re.findall(r"([A-Z]+)\[([^\]]+)\]", text)
        return [
            (tag, value.lower().replace("pass", "pa").rstrip("/").split("/")[:2])
            for tag, value in found
            if tag not in ("BO", "RE")
        ]

    for path in (sample_data / "ggf").iterdir():
        written = "".join(convert_record(record, Format.GGF)[0] for record in read_path(path))
        assert sorted(pairs(written)) == sorted(pairs(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("kind", [Format.GGF, Format.SGF, Format.JSON])
@pytest.mark.parametrize("tag", ["", '[Termination "resignation"]\n'])
def test_a_win_with_no_score_is_given_none(kind, tag):
    source = tag + (CASES / "one-nil.pgn").read_text(encoding="utf-8")
    text, lost = converted(source, kind, Format.PGN)
    assert f'[Result "1-0"]\n{tag}' in text and not lost


def test_a_pass_keeps_its_time_and_comment_in_sgf():
    text, lost = converted(f'[Black "A"]\n{PASS8} pass {{[%emt 0:00:04] Forced}} e3 *', Format.SGF)
    passed = only_game(text).line()[8]
    assert (passed.move, passed.seconds, passed.comment, lost) == (PASS, 4, "Forced", [])
    assert "[]" not in text


def test_a_note_may_have_empty_lines_and_look_like_anything():
    note = 'First.\n\nBlack: weak, White: "strong"\nf5f6e6f4 was better'
    quoted = note.replace('"', '""')
    found = records(f'notes,black,moves\n"{quoted}",Ann,f5d6\n"a\nb",Bob,d3c5\n')
    assert [(each.black, each.game().root.comment) for each in found] == [
        ("Ann", note),
        ("Bob", "a\nb"),
    ]


@pytest.mark.parametrize("name", ["clk.pgn", "nag.pgn", "evals.ggf", "marks.sgf"])
def test_what_is_carried_survives_editing_and_saving(name, tmp_path):
    game = next(read_path(CASES / name)).game()
    carried = [node.extras for node in walk(game.root)]
    editor = GameEditor(game)
    editor.set_comment("Mine")
    editor.set_mark("!")
    editor.delete()
    editor.undo()
    with editor.editing():
        transform_game(editor.game, Symmetry.HALF)
    editor.undo()
    export(copy_of(game), tmp_path / name)
    again = next(read_path(tmp_path / name)).game()
    assert any(carried) and [node.extras for node in walk(again.root)] == carried


def test_a_variation_that_is_deleted_and_brought_back_keeps_what_it_carried():
    game = only_game(text := "(;GM[2];B[fe](;W[df])(;W[ff]MT[2]TR[aa]))")
    editor = GameEditor(copy_of(game), played=True)
    editor.go_to(editor.game.line()[0].children[1])
    for edit in (editor.delete, editor.undo):
        edit()
        write_back(editor.game, game)
    assert to_data(game) == to_data(only_game(text))


def test_marks_on_the_board_turn_with_it():
    game = only_game("(;GM[2];B[fe]LB[cc:aa]TR[a1][bb:bc]N[cc])")
    transform_game(game, Symmetry.HALF)
    assert ";B[cd]LB[ff:aa]TR[hh][gf:gg]N[cc])" in write_game(game, Format.SGF)


@pytest.mark.parametrize("kind", [Format.PGN, Format.SGF, Format.GGF])
def test_extras_from_a_document_cannot_add_to_the_game(kind):
    game = only_game("f5d6")
    forged = [(kind.value, name, "]}c3 *\x1b") for name in ("B", "RE", "Black", "x]", "TY", "%a")]
    game.root.extras = game.node.extras = tuple(forged)
    again = only_game(text := write_game(game, kind))
    assert (again.moves, again.info.black, again.info.result) == (game.moves, "", "")
    assert "\x1b" not in text
