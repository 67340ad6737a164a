import pytest

from othello.lab.narration.summaries import comparison, title_of
from othello.lab.recording import recorder
from othello.lab.recording.recorder import Recorder
from othello.lab.recording.tree import Tree
from othello.players.parser import parse_player
from othello.players.player import Turn
from tests.lab.trees import tree_of
from tests.support import after


@pytest.mark.parametrize(
    ("spec", "title"),
    [
        ("dp", "Dynamic programming, depth 4"),
        ("alphabeta:depth=3,order=BEST", "Alpha-beta, depth 3, best first"),
        ("deepening", "Iterative deepening"),
        ("hard", "Hard"),
    ],
)
def test_titles(spec, title):
    assert title_of(parse_player(spec)) == title


def test_hits_on_leaves_count_as_a_saving_too():
    trees = tree_of("dp", "f5d6c3"), tree_of("alphabeta", "f5d6c3")
    assert comparison(*trees) == (
        "Both choose f4, worth −2. "
        "Both take 341 nodes, but the left evaluates 254 leaves and the right 268."
    )


@pytest.mark.parametrize("limit", [1_000, 20])
def test_the_share_follows_the_work_even_past_the_recording(monkeypatch, limit):
    monkeypatch.setattr(recorder, "BATCH_INTERVAL", 0)
    tree, readings = Tree(after("")), []

    def note(batch):
        tree.extend(batch)
        readings.append((tree.totals.nodes, tree.share))

    taping = Recorder(tree.root, note, limit)
    parse_player("minimax:depth=4").choose(Turn(tree.root), tap=taping.tap)
    taping.finish()
    shares = [share for _, share in readings]
    assert len(shares) > 300 and shares == sorted(shares) and shares[-1] == 1
    assert max(abs(share - nodes / 317) for nodes, share in readings) < 0.06
