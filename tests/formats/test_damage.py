"""Mutated and cut input gives only an `OthelloError`. The checks are those of the fuzzer."""

import random

import pytest

from fuzz.seeds import seeds, words
from fuzz.targets import TARGETS
from othello.formats import Format, read_text, write_game
from othello.formats.writing import convert_record
from othello.model import OthelloError
from tests.formats.helpers import records
from tests.support import random_game


def mutate(data, rng, vocabulary):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        end = at + rng.choice([0, 1, 1, 2, 9])
        filler = rng.choice([b"", rng.randbytes(1), rng.choice(vocabulary), data[at:end] * 2])
        data = data[:at] + filler + data[end:]
    return data


@pytest.mark.parametrize("target", TARGETS)
def test_mutated_and_cut_input(target):
    rng, check = random.Random(target), TARGETS[target]
    for seed in seeds(target):
        check(seed)
        for _ in range(30):
            check(mutate(seed, rng, words(target)))
        for _ in range(12):
            check(seed[: rng.randrange(len(seed))])


def test_a_comment_after_a_variation_is_written_in_its_place():
    (record,) = records("(;GM[2];B[fe](;W[df]C[later])C[earlier])")
    assert '"comments":{"1":"earlier","2":"later"}' in convert_record(record, Format.JSON)[0]


@pytest.mark.parametrize("kind", [Format.PGN, Format.GGF])
def test_a_first_game_that_lost_its_start_is_not_taken_for_a_title(kind):
    text = write_game(random_game(1), kind)
    damaged, whole = read_text(text[len(text) // 2 :] + "\n" + text)
    with pytest.raises(OthelloError, match=r"game 1.*cut off"):
        damaged.game()
    assert (whole.number, whole.game().transcript()) == (2, random_game(1).transcript())
