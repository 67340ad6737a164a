from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from othello.lab.layout.cards import CARD_WIDTH, GAP, arrange, in_focus, picture, rows, window_width
from othello.lab.narration.sentences import sentence
from othello.lab.playback import INSTANT, Playback
from othello.lab.recording import recorder
from othello.lab.recording.columns import StepKind
from othello.lab.recording.facts import Role
from othello.lab.recording.recorder import Recorder
from othello.lab.recording.tree import Tree
from othello.players.parser import parse_player
from othello.players.player import Turn
from tests.lab.trees import searches, tree_of
from tests.support import after


def on_show(playback):
    tree, step = playback.tree, playback.step
    root = picture(tree, step, in_focus(tree, step).__contains__)
    arrange(root, 800)
    return root, sentence(tree, step), tree.counts(step), tree.site(step)


@settings(max_examples=40)
@given(searches(), st.floats(0, 1))
def test_a_step_looks_the_same_however_it_is_reached(recorded, share):
    tree, _ = recorded
    target = round(share * min(tree.last, 60))
    forward, backward, jump = Playback(tree, speed=1), Playback(tree), Playback(tree)
    while forward.step < target:
        on_show(forward)
        forward.advance(1)
    backward.seek(target + 15)
    while backward.step > target:
        on_show(backward)
        backward.seek(backward.step - 1)
    jump.seek(target)
    assert on_show(forward) == on_show(backward) == on_show(jump)


def test_a_step_of_a_finished_tree_shows_only_what_was_known_when_it_ran(monkeypatch):
    def known(tree, step):
        cards = picture(tree, step, lambda node: True).walk()
        seen = (card for card in cards if card.role is not Role.WAITING)
        shown = [(card.line, card.role, card.value, card.best) for card in seen]
        return shown, sentence(tree, step)

    def grow(batch):
        tree.extend(batch)
        if tree.steps:
            live[tree.last] = known(tree, tree.last)

    monkeypatch.setattr(recorder, "BATCH_INTERVAL", 0)
    tree, live = Tree(after("")), {}
    tape = Recorder(tree.root, grow)
    parse_player("dp:depth=3").choose(Turn(tree.root), tap=tape.tap)
    tape.finish()
    assert len(live) == 49
    assert live == {step: known(tree, step) for step in live}


@settings(max_examples=60)
@given(searches(), st.floats(0, 1), st.randoms(use_true_random=False), st.sampled_from([0, 600]))
def test_labels_never_overlap_whatever_is_folded(recorded, share, rng, room):
    tree, _ = recorded
    step = round(share * tree.last)
    opened = in_focus(tree, step) | set(rng.sample(range(tree.nodes), min(tree.nodes, 25)))
    root = picture(tree, step, opened.__contains__)
    left, right = arrange(root, room)
    for row in rows(root):
        assert left <= row[0].x - CARD_WIDTH / 2 and row[-1].x + CARD_WIDTH / 2 <= right
        for one, other in pairwise(row):
            assert other.x - one.x >= CARD_WIDTH + GAP - 1e-6
            assert other.x - one.x >= (window_width(one) + window_width(other)) / 2


def test_a_deep_tree_is_no_wider_than_its_widest_row():
    tree = tree_of("alphabeta:depth=6", "f5d6")
    root = picture(tree, tree.last, in_focus(tree, tree.last).__contains__)
    left, right = arrange(root)
    assert len(list(rows(root))) == 7
    assert right - left <= (max(map(len, rows(root))) + 1) * (CARD_WIDTH + GAP)
    assert sum(card.folded + (card.node >= 0) for card in root.walk()) == tree.nodes


def test_a_cutoff_turns_waiting_moves_into_stubs_in_the_same_places():
    tree = tree_of("alphabeta:depth=2", "f5d6")
    cutoff = tree.cutoffs[0]
    before, at = (picture(tree, step, lambda node: True) for step in (cutoff - 1, cutoff))
    assert [card.label for card in before.children[1].children] == ["b3", "d3", "f3", "f4", "g5"]
    assert [card.role for card in before.children[1].children[2:]] == [Role.WAITING] * 3
    assert [card.role for card in at.children[1].children[2:]] == [Role.SKIPPED] * 3


def test_divide_and_conquer_shows_its_parts_only_once_it_divides():
    tree = tree_of("dnc:depth=2")
    assert picture(tree, 0, lambda node: True).children == []
    assert [card.split for card in picture(tree, 1, lambda node: True).children] == [True] * 4


def test_the_transport():
    tree = tree_of("alphabeta:depth=3")
    playback = Playback(tree)
    playback.advance(1.5)
    assert playback.step == tree.steps // 2
    playback.advance(1.5)
    assert playback.at_end and not playback.playing
    playback.toggle()
    assert (playback.step, playback.playing) == (0, True)

    playback.step_over()
    assert (tree.kind(playback.step), tree.line(tree.current(playback.step))) == (
        StepKind.LEAVE,
        [19],
    )
    playback.step_over()
    assert (tree.kind(playback.step), tree.line(tree.current(playback.step))) == (
        StepKind.LEAVE,
        [26],
    )
    assert not playback.playing

    cutoffs = tree.cutoffs
    playback.seek(cutoffs[0])
    assert playback.next_of(cutoffs) == cutoffs[1]
    playback.seek(cutoffs[-1])
    assert playback.next_of(cutoffs) == cutoffs[0]
    assert playback.next_of(tree.hits) is None

    for notches, limit in ((-1, 1), (1, INSTANT)):
        for _ in range(12):
            playback.change_speed(notches)
        assert playback.speed == limit
