import inspect
import io
import re
import shutil
import sys
import threading
from pathlib import Path
from textwrap import dedent

import pytest

from othello import engines
from othello.engines.driver import CancelledError
from othello.lab import record_search
from othello.model import PASS, Position, TreePosition
from othello.model.notation import parse_move
from othello.players.parser import parse_player
from othello.players.player import PlayerError, TimeLeft, Turn
from othello.players.plugins import watch
from othello.players.plugins.files import engine_files, heuristic_files
from tests.support import PASS8, WIPE9, after, random_game, wait_until

EXAMPLES = Path(__file__).parents[2] / "examples"
START = Turn(Position.start())
F5 = parse_move("f5")


@pytest.fixture
def write(tmp_path):
    def write(source, name="mine.py"):
        path = tmp_path / name
        path.write_text("from othello.engines import *\n" + dedent(source), encoding="utf-8")
        return path

    return write


def assert_fails_on_marked_line(spec, path, message):
    lines = path.read_text(encoding="utf-8").splitlines()
    line = next(number for number, text in enumerate(lines, 1) if text.endswith("# here"))
    stdout = sys.stdout
    with pytest.raises(PlayerError, match=message) as caught:
        record_search(parse_player(str(spec)), START)
    assert str(caught.value).startswith(f"{path.resolve()}, line {line}: ")
    assert sys.stdout is stdout


@pytest.mark.parametrize(
    "source",
    [
        "def choose(position): return 37",
        "def my_engine(position): return 'F5'",
        "def search(position, limits): return Line(1.5, (37, 999))",
        "def search(position, depth): return 33 + depth",
        "def best_move(position, noise=0): return 37 + noise",
        "def search(position):\n    yield\n    return 'f5'",
        "def search(position):\n    yield Enter(None)\n    yield Leave(1)\n    return 37",
        "search = lambda position, limits: Line(INFINITY, [37])",
        "import dataclasses\n@dataclasses.dataclass\nclass A:\n    x: 'int'\nplay = lambda p: 37",
        "def choose(position): return 37\nif __name__ == '__main__': raise SystemExit",
    ],
)
def test_an_engine_file_may_take_many_forms(write, source):
    result = parse_player(str(write(source))).choose(START)
    assert result.pv == (F5,)
    assert abs(result.score.value) <= 64


@pytest.mark.parametrize("name", sorted(set(engines.ENGINES) - {"master"}))
def test_a_copy_of_a_built_in_engine_searches_just_as_it_does(tmp_path, name):
    engine, turn = engines.ENGINES[name], Turn(Position.start(6), seed=1)
    copy = shutil.copy(inspect.getfile(engine.search), tmp_path / "copy.py")
    depth = ":depth=3" * (engine.style.name in ("FIXED_DEPTH", "DEEPENING"))
    ours, theirs = (parse_player(f"{spec}{depth}").choose(turn) for spec in (name, copy))
    assert (theirs.lines, theirs.nodes, theirs.cutoffs) == (ours.lines, ours.nodes, ours.cutoffs)
    assert theirs.table_hits == ours.table_hits


def test_the_manuals_engine_plays_as_minimax_does(write):
    page = (EXAMPLES.parent / "docs" / "writing-an-engine.md").read_text(encoding="utf-8")
    [source] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    own, built_in = (
        record_search(spec, after("f5d6c3"))
        for spec in (f"{write(source)}:depth=3", "minimax:depth=3,heuristic=discs")
    )
    assert (own.totals, own.value(own.last)) == (built_in.totals, built_in.value(built_in.last))


def test_text_that_looks_like_a_definition_does_not_hide_an_engine(write, tmp_path):
    path = write('def mine(position):\n    """Plays f5.\n\nscore: none\n"""\n    return 37')
    assert (engine_files(tmp_path), heuristic_files(tmp_path)) == ([path], [])
    assert parse_player(str(path)).choose(START).move == F5


def test_a_file_that_cannot_be_parsed_is_listed_so_that_it_can_say_why(write, tmp_path):
    path = write("def choose(position)\n    return 37")
    assert engine_files(tmp_path) == [path]


def test_a_file_that_reads_the_squares_of_a_textbook_tree_is_told_why_it_cannot(write):
    path = write("def choose(position, depth):\n    return position.own")
    with pytest.raises(PlayerError, match="a textbook tree has no board, and so no 'own'"):
        record_search(str(path), TreePosition.parse("[1,2]"))


def test_a_simple_engine_is_not_asked_to_pass_or_to_play_a_finished_game(write):
    player = parse_player(str(write("def choose(position): return 1 / 0")))
    assert player.choose(Turn(after(PASS8))).move == PASS
    assert player.choose(Turn(after(WIPE9))).move is None


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("yield 1 / 0  # here", "ZeroDivisionError: division by zero"),
        ("yield position.play(0)  # here", "IllegalMoveError: a1 flips no white disc"),
        ("yield __import__('sys').exit(3)  # here", "tried to end the program"),
        ("yield from search(position, limits)  # here", "RecursionError"),
        ("yield input('move?')  # here", "an engine cannot read input"),
        ("yield 'enter'  # here", "it yielded 'enter': that is not an event"),
        ("yield Leaf(1)  # here", "no node is open"),
        ("yield Enter(37)  # here", r"must start at the root, with Enter\(None\)"),
        ("yield Enter(None)|yield Enter(0)  # here", "illegal move: a1 flips no"),
        ("yield Enter(None)|yield Leave('big')  # here", "'big' is not a number"),
        ("yield Enter(None)|yield Leaf(float('nan'))  # here", "nan is not a number"),
        ("yield Enter(None)|yield Leaf(10**400)  # here", "is too large"),
        ("yield Enter(None)|yield Cutoff(3)  # here", "3 is not a list of moves"),
        ("yield Enter(None)|yield events.Hit(None)  # here", "it needs an Entry"),
        ("yield events.Iteration(1, ())  # here", "one or more Variation"),
        ("yield events.Progress(-1)  # here", "-1 is not a count"),
        ("yield Enter(None)|yield Leave(0)|yield Leave(0)  # here", "no node is open"),
        ("yield Enter(None)|return 37  # here", "1 Enter still had no Leave"),
        ("yield|return Line(0, (0,))  # here", "illegal move: a1 flips no"),
        ("yield|return Line(0)  # here", "there is no move in it"),
        ("yield|return -1  # here", "Black has a move, so may not pass"),
        ("yield|return {}  # here", "{} is not a move"),
    ],
)
def test_a_faulty_search_is_reported_with_its_file_and_line(write, body, message):
    lines = ["from othello.engines import events", "def search(position, limits):"]
    path = write("\n".join(lines + [f"    {line}" for line in body.split("|")]))
    assert_fails_on_marked_line(path, path, message)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def choose(position)  # here\n    pass", "SyntaxError"),
        ("import no_such_module  # here", "No module named 'no_such_module'"),
        ("raise SystemExit  # here", "tried to end the program"),
        ("def choose(position):  # here\n    return 'a1'", "it returned 'a1': illegal move"),
        ("def choose(position):  # here\n    pass", "None is not a move"),
        ("def choose(position):  # here\n    return 99", "there is no square 99"),
        ("def choose(board, me, you):  # here\n    pass", r"must take \(position\)"),
    ],
)
def test_a_faulty_file_is_reported_with_its_line(write, source, message):
    path = write(source)
    assert_fails_on_marked_line(path, path, message)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def evaluate(position):\n    return [][0]  # here", "IndexError"),
        ("def evaluate(position):  # here\n    pass", "must return a number"),
        ("def evaluate(position):  # here\n    return INFINITY", "mean a finished game"),
        ("def evaluate(board, colour):  # here\n    pass", r"must take \(position\)"),
    ],
)
def test_a_faulty_heuristic_is_reported_with_its_line(write, source, message):
    path = write(source)
    assert_fails_on_marked_line(f"backtracking:heuristic={path}", path, message)


def test_a_file_of_the_wrong_kind_says_what_to_define(write):
    path = write("def evaluate(position): return 0")
    with pytest.raises(PlayerError, match=r"no engine in it.*alphabeta:heuristic=mine\.py"):
        parse_player(str(path)).prepare(8)
    with pytest.raises(PlayerError, match=r"no heuristic in it: define evaluate\(position\)"):
        parse_player(f"dp:heuristic={write('def choose(position): ...')}").prepare(8)


@pytest.mark.parametrize(
    ("spec", "source"),
    [
        ("{}", "while True: pass  # here"),
        ("{}", "import time\ndef choose(position):\n    time.sleep(60)  # here"),
        ("{}", "def search(position):\n    yield Enter(None)\n    while True: pass  # here"),
        ("dp:heuristic={}", "def evaluate(position):\n    while True: pass  # here"),
    ],
)
def test_code_that_hangs_is_given_up_on(write, monkeypatch, spec, source):
    monkeypatch.setattr(watch, "PATIENCE", 0.5)
    threads, path = set(threading.enumerate()), write(source)
    assert_fails_on_marked_line(spec.format(path), path, "0.5 s without yielding")
    if "sleep" not in source:  # and a busy loop is stopped, not left to burn
        wait_until(lambda: set(threading.enumerate()) <= threads)


def test_a_long_search_that_keeps_yielding_is_left_alone(write, monkeypatch):
    monkeypatch.setattr(watch, "PATIENCE", 1.0)
    source = """
        import time
        def search(position):
            for _ in range(110):
                time.sleep(0.01)
                yield
            return 37
    """
    assert parse_player(str(write(source))).choose(START).move == F5


def test_a_late_answer_is_still_the_one_played(write):
    path = write("import time\ndef choose(position):\n    time.sleep(0.02)\n    return 'f5'")
    assert parse_player(f"{path}:time=0.001").choose(START).move == F5


def test_a_cancel_does_not_wait_for_code_that_is_stuck(write, tmp_path):
    stuck = tmp_path / "stuck"
    path = write(f"def choose(position):\n    open({str(stuck)!r}, 'w').close()\n    while 1: pass")
    with pytest.raises(CancelledError):
        parse_player(str(path)).choose(START, cancelled=stuck.exists)


def test_printing_goes_to_standard_error(write, capsys):
    path = write("print('loading')\ndef choose(position):\n    print('thinking')\n    return 37")
    parse_player(str(path)).choose(START, report=lambda result: print("ours"))
    assert capsys.readouterr() == ("ours\n", "loading\nthinking\n")


def test_calling_exit_leaves_standard_input_open(write, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("f5"))
    path = write("exit()  # here")
    assert_fails_on_marked_line(path, path, "tried to end the program")
    assert sys.stdin.read() == "f5"


def test_an_edit_takes_effect_at_the_next_move(write):
    player = parse_player(str(write("def choose(position): return 'f5'")))
    assert player.choose(START).move == F5
    write("def choose(position): return 'd3'")
    assert player.choose(START).move == parse_move("d3")


def test_a_fault_in_a_file_beside_the_engine_is_placed_there(write):
    helper = write("def pick(position):\n    raise KeyError('x')  # here", "my_own_helper.py")
    path = write("from my_own_helper import pick\ndef choose(position): return pick(position)")
    assert_fails_on_marked_line(path, helper, "KeyError")


def test_the_random_module_follows_the_seed(write):
    path = write("import random\ndef choose(p): return random.choice(p.legal_moves())")
    player = parse_player(str(path))
    first, again = ([player.choose(Turn(START.start, seed=n)).move for n in range(9)] for _ in "12")
    assert first == again
    assert len(set(first)) > 1


def test_a_tap_can_reach_the_line_that_yielded():
    lines = set()

    def tap(search):
        while True:
            try:
                event = next(search)
            except StopIteration as end:
                return end.value
            innermost = search
            while innermost.gi_yieldfrom is not None:
                innermost = innermost.gi_yieldfrom
            lines.add(innermost.gi_frame.f_lineno)
            yield event

    parse_player(f"{EXAMPLES / 'beam.py'}:depth=2").choose(START, tap=tap)
    source = (EXAMPLES / "beam.py").read_text(encoding="utf-8").splitlines()
    assert lines == {n for n, text in enumerate(source, 1) if text.strip().startswith("yield ")}


def test_the_example_engine_follows_three_moves_and_keeps_to_a_clock():
    position = random_game(3, plies=20).position
    assert parse_player(f"{EXAMPLES / 'beam.py'}:depth=3").choose(Turn(position)).leaves == 27
    hurried = parse_player(f"{EXAMPLES / 'beam.py'}:depth=40").choose(
        Turn(position, clock=TimeLeft(2))
    )
    assert hurried.move in position.legal_moves()


def test_the_example_heuristic_counts_the_frontier_in_every_search():
    spec = f"depth=2,heuristic={EXAMPLES / 'frontier.py'}"
    heuristic = parse_player(f"dp:{spec}").limits_for(8).heuristic
    assert heuristic.evaluate(after("f5")) == 3  # White has one frontier disc, and Black four
    assert [term.label for term in heuristic.explain(after("f5"))] == ["corners", "frontier discs"]
    turn = Turn(random_game(3, plies=20).position)
    names = ("minimax", "alphabeta", "dp", "backtracking", "dnc")
    assert len({parse_player(f"{name}:{spec}").choose(turn).score for name in names}) == 1


def test_the_examples_are_short():
    lengths = [len(file.read_bytes().splitlines()) for file in EXAMPLES.glob("*.py")]
    assert len(lengths) >= 2
    assert max(lengths) < 40


def test_each_file_gets_its_own_neighbour_of_a_shared_name(tmp_path):
    players = []
    for student, index in (("ada", 0), ("ben", -1)):
        (tmp_path / student).mkdir()
        (tmp_path / student / "my_tools.py").write_text(f"INDEX = {index}\n", encoding="utf-8")
        engine = tmp_path / student / "engine.py"
        source = "import my_tools\ndef choose(p):\n    return p.legal_moves()[my_tools.INDEX]\n"
        engine.write_text(source, encoding="utf-8")
        players.append(parse_player(str(engine)))
    turn = Turn(Position.start())
    assert [player.choose(turn).move for player in players * 2] == [19, 44, 19, 44]


def test_a_heuristic_of_fractions_keeps_them_in_its_score(tmp_path):
    (tmp_path / "small.py").write_text("def evaluate(p):\n    return -0.25\n", encoding="utf-8")
    player = parse_player(f"minimax:depth=1,heuristic={tmp_path / 'small.py'}")
    assert str(player.choose(Turn(Position.start())).score) == "+0.25"


def test_a_file_saved_as_utf_16_is_told_so(tmp_path):
    (tmp_path / "wide.py").write_text("def choose(position): return 37", encoding="utf-16")
    with pytest.raises(PlayerError, match="save it as UTF-8"):
        parse_player(str(tmp_path / "wide.py")).prepare(8)
