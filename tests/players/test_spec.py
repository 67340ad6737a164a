import pickle

import pytest

from othello.engines import ENGINES, Order
from othello.players.levels import STRENGTHS
from othello.players.parser import PlayerDefaults, parse_player
from othello.players.player import PlayerError
from othello.players.plugins.files import engine_files, heuristic_files
from othello.players.spec import Spec


@pytest.mark.parametrize(
    ("text", "name", "options"),
    [
        ("dp", "dp", {}),
        (" AlphaBeta : Depth = 3 , order=best, ", "alphabeta", {"depth": "3", "order": "best"}),
        (r"C:\work\mine.py", r"C:\work\mine.py", {}),
        (r"C:\work\mine.py:depth=3", r"C:\work\mine.py", {"depth": "3"}),
        (r"dp:heuristic=C:\a, b\h.py,depth=2", "dp", {"heuristic": r"C:\a, b\h.py", "depth": "2"}),
        ("a.py:heuristic=b.py", "a.py", {"heuristic": "b.py"}),
        ("dp:depth=2,heuristic=b.py", "dp", {"depth": "2", "heuristic": "b.py"}),
        ("gtp:command=python x.py -a b=1,c=2", "gtp", {"command": "python x.py -a b=1,c=2"}),
        ("nboard:depth=8,command=e command=f", "nboard", {"depth": "8", "command": "e command=f"}),
    ],
)
def test_text_is_taken_apart_and_put_together(text, name, options):
    spec = Spec.parse(text)
    assert (spec.name, spec.options) == (name, options)
    assert Spec.parse(str(spec)) == spec


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hard", "dp:depth=4,heuristic=regional"),
        ("minimax:depth=2,order=best", "dp:depth=2,order=best"),
        ("level4", "dp:depth=2,heuristic=level4"),
        ("master:depth=3,threads=2", "dp:depth=3"),
    ],
)
def test_changing_the_engine_keeps_the_options_that_apply(text, expected):
    assert parse_player(str(Spec.parse(text).with_name("dp"))).spec == expected


def test_options_are_set_and_removed():
    changed = Spec.parse("hard").with_options(depth=6, heuristic=None, order="worst")
    assert str(changed) == "alphabeta:depth=6,order=worst"
    assert str(Spec.parse("gtp:command=x").with_options(timeout=2)) == "gtp:timeout=2,command=x"


def test_options_reach_the_limits():
    limits = parse_player("dp:depth=5,time=0.5,heuristic=discs,order=best").limits_for(8, seed=3)
    assert (limits.depth, limits.seconds, limits.order, limits.seed) == (5, 0.5, Order.BEST, 3)
    assert limits.heuristic.name == "discs"


def test_settings_are_defaults_that_options_override():
    defaults = PlayerDefaults(table_mb=8, threads=2, book=True)
    plain = parse_player("master", defaults).limits_for(8)
    assert (plain.table_mb, plain.threads, plain.book) == (8, 2, True)
    own = parse_player("master:table=1,threads=3,book=off,exact=0", defaults).limits_for(8)
    assert (own.table_mb, own.threads, own.book, own.exact_empties) == (1, 3, False, 0)
    assert pickle.loads(pickle.dumps(defaults)) == defaults


@pytest.mark.parametrize("text", [*ENGINES, *(strength.spec for strength in STRENGTHS)])
def test_every_built_in_name_is_a_player_that_runs_no_user_code(text):
    player = parse_player(text.upper())
    assert player.spec == text
    assert not player.runs_user_code


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no player ''"),
        ("alfabeta", "did you mean alphabeta"),
        ("level11", "level1 to level10"),
        ("human", "a human cannot play here"),
        ("dp:deep=3", r"no option 'deep' \(did you mean depth\?\)"),
        ("dp:threads=2", "It takes depth, time, heuristic, order"),
        ("master:heuristic=discs", "master has no option 'heuristic'"),
        ("greedy:depth=2", "greedy takes no options"),
        ("hard:depth=2", "short for alphabeta:depth=4,heuristic=regional"),
        ("dp:6", "'6' is not an option: write key=value"),
        ("dp:depth=2,depth=3", "depth is given twice"),
        *((f"dp:depth={bad}", "a whole number from 1") for bad in ("0", "-1", "2.5", "", "²")),
        *((f"dp:time={bad}", "a number of seconds") for bad in ("0", "nan", "inf", "soon")),
        ("dp:order=up", "natural, best, worst or random, not 'up'"),
        ("dp:heuristic=mobilty", "did you mean mobility"),
        ("master:book=maybe", "on or off"),
        ("nowhere/mine.py", "there is no file nowhere/mine.py"),
        ("dp:heuristic=absent.py", "there is no file absent.py"),
        ("gtp", "write gtp:command=PROGRAM"),
        ("nboard:command=no-such-program --flag", "there is no program 'no-such-program'"),
        ("gtp:command='open", "a quote that is never closed"),
    ],
)
def test_a_bad_player_is_refused_with_the_cause(text, message):
    with pytest.raises(PlayerError, match=message):
        parse_player(text)


def test_files_in_the_folder_are_listed_and_named_but_never_run(tmp_path):
    for name, function in [("mine", "search"), ("edges", "evaluate"), ("_helpers", "search")]:
        source = f"raise SystemExit\ndef {function}(position): ...\n"
        (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
    mine, edges = tmp_path.resolve() / "mine.py", tmp_path.resolve() / "edges.py"
    assert [file.name for file in engine_files(tmp_path)] == ["mine.py"]
    assert [file.name for file in heuristic_files(tmp_path)] == ["edges.py"]
    assert engine_files(tmp_path / "absent") == []

    defaults = PlayerDefaults(folder=tmp_path)
    for text in ("mine:heuristic=edges", "mine.py:heuristic=edges.py"):
        player = parse_player(text, defaults)
        assert (player.name, player.spec) == ("mine", f"{mine}:heuristic={edges}")
        assert player.runs_user_code
    assert parse_player("dp:heuristic=edges", defaults).runs_user_code
    with pytest.raises(PlayerError, match="did you mean mine"):
        parse_player("mines", defaults)


@pytest.mark.parametrize(
    ("spec", "change", "switched"),
    [
        ("backtracking:depth=3", {"dp": True}, "memo:depth=3"),
        ("backtracking:depth=3", {"dp": False}, "backtracking:depth=3"),
        ("dnc", {"prune": True}, "alphabeta"),
        ("dp:order=best", {"prune": False}, "memo:order=best"),
        ("hard", {"dp": True}, "dp:depth=4,heuristic=regional"),
        ("hard", {"prune": True}, "hard"),
        ("master", {"dp": False}, "master"),
    ],
)
def test_each_switch_changes_one_thing(spec, change, switched):
    assert str(Spec.parse(spec).switched(**change)) == switched
