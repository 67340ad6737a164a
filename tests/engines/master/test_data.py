import io

import pytest

from othello.engines import ENGINES, Limits, master, run
from othello.engines.master import book
from othello.engines.master.geometry import canonical
from othello.model import Position
from tests.support import after

np = pytest.importorskip("numpy")
weights = pytest.importorskip("othello.engines.master.weights")


def play(position, **limits):
    return run(ENGINES["master"], position, Limits(depth=2, book=True, **limits))


def test_the_weights_are_small_and_survive_writing_again(tmp_path):
    assert weights.SHIPPED.stat().st_size < 8_000_000
    shipped = weights.read(weights.SHIPPED, 6)
    with (tmp_path / "copy").open("wb") as file:
        weights.write(file, {6: shipped})
    assert np.array_equal(weights.read(tmp_path / "copy", 6).rows, shipped.rows)


def archive(**arrays):
    packed = io.BytesIO()
    np.savez(packed, **arrays)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda good: b"", "not a zip"),
        (lambda good: good[: len(good) // 2], "not a zip"),
        (lambda good: good[:9000] + bytes([good[9000] ^ 1]) + good[9001:], "CRC|decompress"),
        (lambda good: archive(version=99), "version 99"),
        (
            lambda good: archive(version=2, rows_8=1, heads_8=1, error_model_8=1),
            "other patterns",
        ),
        (lambda good: archive(version=np.array({}, object)), "pickle"),
    ],
)
def test_bad_weights_are_refused_with_the_cause_and_the_cure(tmp_path, spoil, said):
    (tmp_path / "bad").write_bytes(spoil(weights.SHIPPED.read_bytes()))
    with pytest.raises(master.MasterError, match=f"({said}).*othello train"):
        weights.read(tmp_path / "bad", 8)


def test_the_book_answers_mirrored_openings_alike_and_without_searching():
    replies = [(after(first), play(after(first))) for first in ("f5", "e6", "d3", "c4")]
    assert {(result.nodes, result.reason) for _, result in replies} == {
        (0, "from the opening book")
    }
    reached = (position.play(result.move) for position, result in replies)
    assert len({canonical(one.own, one.opponent)[0] for one in reached}) == 1


def test_seeds_vary_the_book_line_and_every_line_ends():
    lines = set()
    for seed in range(20):
        position = Position.start()
        while (result := play(position, seed=seed)).nodes == 0:
            position = position.play(result.move)
        assert position.empties <= 56
        lines.add(canonical(position.own, position.opponent)[0])
    assert len(lines) > 3


def test_the_book_stays_out_of_analysis_and_of_small_boards():
    assert play(Position.start(), lines=2).nodes > 0
    assert play(Position.start(6)).nodes > 0


@pytest.mark.parametrize("line", ["f5 12 a1=+0.0", "f5 12", "f5f5 12 d6=+0", "f5 12 d6"])
def test_a_damaged_book_is_named(tmp_path, monkeypatch, line):
    (tmp_path / "book.txt").write_text(line)
    monkeypatch.setattr(book, "BOOK", tmp_path / "book.txt")
    monkeypatch.setattr(book, "_entries", book._entries.__wrapped__)
    with pytest.raises(master.MasterError, match=r"book\.txt is damaged"):
        play(Position.start())


def test_the_openings_are_many_different_and_balanced():
    reached = [after(transcript) for transcript in master.balanced_openings()]
    assert len({canonical(one.own, one.opponent)[0] for one in reached}) == len(reached) >= 400
    for position in reached[::20]:
        assert abs(run(ENGINES["master"], position, Limits(depth=12)).score.value) <= 3
