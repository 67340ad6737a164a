import io
import struct

import pytest

from othello.engines import ENGINES, Limits, master, run
from othello.engines.master.geometry import canonical
from othello.model import PASS
from othello.tools.bench import evaluation, moves
from tests.support import after, random_game

np = pytest.importorskip("numpy")
weights = pytest.importorskip("othello.engines.master.weights")
SHIPPED = master.weights_file(8)


def test_the_weights_are_small_and_survive_writing_again(tmp_path):
    assert sum(file.stat().st_size for file in SHIPPED.parent.glob("*.npz")) < 12_000_000
    shipped = weights.read(SHIPPED, 6)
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
            lambda good: archive(version=weights.VERSION, rows_8=1, heads_8=1, error_model_8=1),
            "other patterns",
        ),
        (lambda good: archive(version=np.array({}, object)), "pickle"),
    ],
)
def test_bad_weights_are_refused_with_the_cause_and_the_cure(tmp_path, spoil, said):
    (tmp_path / "bad").write_bytes(spoil(SHIPPED.read_bytes()))
    with pytest.raises(master.MasterError, match=f"({said}).*othello train"):
        weights.read(tmp_path / "bad", 8)


def test_the_openings_are_many_different_and_balanced():
    reached = [after(transcript) for transcript in master.balanced_openings()]
    assert len({canonical(one.own, one.opponent)[0] for one in reached}) == len(reached) >= 400
    for position in reached[::20]:
        assert abs(run(ENGINES["master"], position, Limits(depth=12)).score.value) <= 3


def test_the_error_is_measured_for_the_side_to_move_where_the_archive_solved_the_game(tmp_path):
    game = random_game(3, 8)
    position = next(node.position for node in game.line() if node.position.empties == 3)
    margin = run(ENGINES["master"], position, Limits(depth=3)).score.value * position.turn
    moves = bytes(10 * (move // 8) + move % 8 + 11 for move in game.moves if move != PASS)
    header = struct.pack("<4BIHH4B", 20, 25, 1, 1, 1, 0, 2025, 8, 0, 3, 0)
    stored = 32 + margin // 2 + position.turn  # a disc too kind to the mover
    (tmp_path / "a.wtb").write_bytes(header + struct.pack("<6x2B60s", 32, stored, moves))
    figures = [figure.value for figure in evaluation.measure(tmp_path / "a.wtb")]
    assert figures == [1, 2, 2, 2, -2]


def test_the_moves_benchmark_holds_a_search_to_the_scores_in_a_file(tmp_path):
    position = random_game(3, plies=52).position
    lines = run(ENGINES["master"], position, Limits(depth=64, lines=64)).lines
    true = {position.move_name(line.moves[0]): line.score.value for line in lines}
    found = position.move_name(lines[0].moves[0])
    rows = (true, true | {found: min(true.values()) - 2})
    text = ("".join(f" {move}:{score:+};" for move, score in row.items()) for row in rows)
    (file := tmp_path / "two.obf").write_text("".join(f"{position};{tail}\n" for tail in text))
    figures = {figure.name: figure.value for figure in moves.measure(file)}
    assert (figures["positions"], figures["best moves"]) == (2, 50)
