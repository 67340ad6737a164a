from tests.cli.test_gtp import NOISY, play_against_our_server
from tests.support import othello


def test_our_client_plays_a_whole_game_against_our_server():
    assert play_against_our_server("nboard").position.is_over


def test_nothing_that_an_engine_prints_reaches_the_protocol(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY, encoding="utf-8")
    done = othello("nboard", "--engine", tmp_path / "noisy.py", stdin="set depth 2\ngo\n")
    words = [line.split()[0] for line in done.stdout.splitlines()]
    assert (done.returncode, words) == (0, ["set", "nodestats", "==="])
    assert "from C" in done.stderr


def test_it_exits_when_its_input_ends_in_the_middle_of_a_search():
    done = othello("nboard", "--engine", "minimax", stdin="set depth 40\ngo\n")
    assert (done.returncode, done.stderr) == (0, "")
