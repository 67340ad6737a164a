import pytest
from hypothesis import given, settings

from othello.lab.narration.sentences import sentence
from othello.lab.narration.wording import in_encoding
from othello.lab.recording.columns import StepKind
from tests.lab.trees import searches, tree_of
from tests.support import PASS8, WIPE9


@settings(max_examples=40)
@given(searches())
def test_every_step_has_one_sentence_that_survives_ascii(recorded):
    tree, _ = recorded
    for step in range(min(tree.steps, 150)):
        text = sentence(tree, step)
        assert text.endswith(".") and ". " not in text
        assert "None" not in text and "e+" not in text
        assert in_encoding(text, "cp1252").isascii()


@pytest.mark.parametrize(
    ("spec", "moves", "kind", "expected"),
    [
        (
            "alphabeta:depth=3",
            "",
            StepKind.CUTOFF,
            "White already has 4 elsewhere and Black can get 4 "
            "here, so the other 2 moves are skipped.",
        ),
        (
            "alphabeta:depth=2",
            "f5d6",
            StepKind.CUTOFF,
            "Black already has −1 elsewhere and White can "
            "hold Black to −1 here, so the other 3 moves are skipped.",
        ),
        (
            "alphabeta:depth=2",
            "f5d6",
            StepKind.IMPROVE,
            "d3 gives −1, White’s best here so far, so β falls to −1.",
        ),
        (
            "dp:depth=4",
            "",
            StepKind.HIT,
            "DP HIT! c4 c3 d3 reaches the same position as d3 c3 c4, so its "
            "value, 4, is reused, saving 2 nodes.",
        ),
        (
            "backtracking:depth=1",
            "",
            StepKind.MAKE,
            "Make: Black puts d3, flipping 1 disc, on the one board.",
        ),
        ("backtracking:depth=1", PASS8, StepKind.UNMAKE, "Unmake: Black’s pass is taken back."),
        (
            "dnc:depth=2",
            "f5d6",
            StepKind.COMBINE,
            "Combine: of −1, 0, 0, 1, White takes the lowest: −1, from d3.",
        ),
        ("regional", "", StepKind.LEAF, "d3 scores 1: square 0 + flips 1."),
        ("minimax", WIPE9, StepKind.LEAF, "The game is over, and Black wins by 64: B+64."),
    ],
)
def test_sentences_carry_the_real_numbers(spec, moves, kind, expected):
    tree = tree_of(spec, moves)
    assert sentence(tree, tree.columns.kind.index(kind)) == expected


def test_a_scan_ends_with_its_reason():
    tree = tree_of("greedy")
    assert sentence(tree, tree.last) == "Black chooses d3, because it flips the most discs (1)."
