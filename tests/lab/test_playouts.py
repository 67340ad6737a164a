import re

import pytest

from othello.engines import Limits, run
from othello.lab import record_search
from othello.lab.narration.sentences import sentence
from othello.lab.narration.summaries import truncation, work_done
from othello.lab.playouts import moves_played, playouts_of
from othello.lab.recording.columns import StepKind
from othello.lab.recording.recorder import Recorder
from othello.lab.recording.tree import Tree
from othello.model import Position
from othello.players.player import PlayerError
from tests.support import random_game


@pytest.mark.parametrize("plies", [0, 5, 9])
def test_the_record_tells_what_the_engine_did(plies):
    position, limits = random_game(3, 4, plies).position, Limits(playouts=60, seed=2)
    tree, result = record_search("mcts", position, limits), run("mcts", position, limits)
    best = playouts_of(tree).root.best_line(tree.last)
    assert best[-1].line == result.pv and tree.totals[:2] == (result.nodes, 60)
    assert f"{best[1].visits(tree.last)} of the 60 playouts, and won {best[1].rate(tree.last)}" in (
        result.reason
    )
    for step in range(tree.last):
        told = sentence(tree, step)
        assert told.lower().startswith(tree.kind(step).name.lower().replace("_", " "))
        assert tree.counts(step).leaves == playouts_of(tree).root.visits(step)
        if tree.kind(step) is StepKind.SIMULATE:
            end = tree.after(moves_played(tree, step))
            winner = end.turn if end.margin > 0 else end.turn.other
            assert end.is_over
            assert told.endswith(f"{winner} wins by {abs(end.margin)}." if end.margin else "draw.")


def test_a_selection_gives_both_parts_of_its_bound():
    tree = record_search("mcts", Position.start(4), Limits(playouts=6, seed=1))
    assert re.search(
        r"rate of [01]\.\d0 plus 1\.67 for having had 1 of 4 playouts", sentence(tree, 16)
    )


def test_past_the_limit_playouts_are_only_counted():
    tree = Tree(Position.start(4))
    recorder = Recorder(tree.root, tree.extend, limit=10)
    run("mcts", tree.root, Limits(playouts=25, seed=1), tap=recorder.tap)
    recorder.finish()
    assert tree.steps == 40 and work_done(tree, tree.last).startswith("25 playouts")
    assert "first 10 playouts" in truncation(tree) and "first 10" in sentence(tree, tree.last)


@pytest.mark.parametrize(
    ("events", "cause"),
    [("Expand(19)", "starts with a Select"), ("Select([19, 19])", "d3 is taken")],
)
def test_a_files_playouts_are_checked(events, cause, tmp_path):
    source = f"from othello.engines.events import *\ndef search(position):\n    yield {events}\n"
    (file := tmp_path / "mine.py").write_text(source)
    with pytest.raises(PlayerError, match=f"line 3.*{cause}"):
        record_search(str(file), Position.start())
