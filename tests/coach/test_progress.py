import json
from dataclasses import replace

import pytest

from othello.coach import Review
from othello.coach.progress import facts as facts_module
from othello.coach.progress.facts import Fact
from othello.coach.progress.player import PlayerProgress
from othello.coach.progress.results import WinsAndLosses
from othello.coach.progress.training import SITTING
from othello.coach.training.course import lessons
from othello.files.writer import Writer
from tests.coach.support import verdict
from tests.support import after

MISTAKE = verdict(after("f5"), "f4 e3", "d6 c3")


def played(level, margins, writer=None):
    progress = PlayerProgress(writer)
    for number, margin in enumerate(margins):
        progress.games.record_game(f"game {number}", f"level{level}", margin)
    return progress


def test_results_are_kept_for_each_level():
    played(3, [10, 0, -2, -64])
    assert (PlayerProgress().games.results("level3"), PlayerProgress().games.results("level4")) == (
        WinsAndLosses(1, 1, 2),
        WinsAndLosses(),
    )


def test_a_game_counts_once_with_its_first_result():
    played(3, [-2])
    assert played(3, [10]).games.results("level3") == WinsAndLosses(losses=1)


def test_two_running_copies_lose_nothing_of_each_other():
    first, second = PlayerProgress(), PlayerProgress()
    assert first.games.results("level1") == second.games.results("level1") == WinsAndLosses()
    first.games.record_game("a", "level1", 2)
    second.games.record_game("b", "level1", -2)
    second.games.record_game("a", "level1", 2)
    assert first.games.results("level1") == second.games.results("level1") == WinsAndLosses(1, 0, 1)


def test_a_mistake_comes_back_until_it_is_solved():
    PlayerProgress().training.remember_mistake(MISTAKE, "move 2")
    assert PlayerProgress().training.mistakes() == [(MISTAKE, "move 2")]
    PlayerProgress().training.record_retry(MISTAKE, solved=True)
    PlayerProgress().training.remember_mistake(MISTAKE, "move 2")
    assert (PlayerProgress().training.mistakes(), PlayerProgress().training.mistakes_solved) == (
        [],
        1,
    )


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[:30], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"level3"', "3"), "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer"),
    ],
)
def test_an_unreadable_file_is_reported_once_and_kept(config_dir, spoil, words):
    played(3, [2])
    (path,) = (config_dir / "progress").iterdir()
    spoiled = spoil(path.read_text(encoding="utf-8"))
    path.write_text(spoiled, encoding="utf-8")
    progress = played(3, [2, 2])
    (problem,) = progress.facts.take_problems()
    assert words in problem
    assert path.name in problem
    assert progress.facts.take_problems() == []
    assert progress.games.results("level3") == WinsAndLosses(wins=2)
    assert path.read_text(encoding="utf-8") == spoiled


def test_what_cannot_be_written_stays_in_memory_and_is_saved_later(monkeypatch):
    def refuse(path, content):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as read_only:
        read_only.setattr("othello.files.writer.write_atomically", refuse)
        progress = played(3, [2, 2], writer := Writer())
        assert progress.games.results("level3") == WinsAndLosses(wins=2)
        assert "Permission denied" in writer.cause
    assert writer.retry()
    progress.training.finish_lesson(lessons()["rules"])
    assert (PlayerProgress().games.results("level3"), PlayerProgress().training.course[0]) == (
        WinsAndLosses(wins=2),
        1,
    )


def test_files_of_the_first_version_are_read(config_dir):
    line = {"unit": "discs", "kind": "estimate"}
    review = {
        "version": 1,
        "start": str(after("f5")),
        "moves": "f4",
        "verdicts": [
            {
                "played": {"line": "f4 e3", "score": -10, **line},
                "best": {"line": "d6 c3", "score": 0, **line},
            }
        ],
    }
    facts = {
        "game": {"level": 2, "margin": 4},
        "mistake": {"review": review, "origin": "move 2"},
        "corrected": {},
        "puzzle": {"difficulty": "easy"},
        "lesson": {},
    }
    (config_dir / "progress").mkdir(parents=True)
    for kind, details in facts.items():
        fact = {"version": 1, "kind": kind, "about": "first", "details": details, "time": 1.0}
        (config_dir / "progress" / f"{kind}.json").write_text(json.dumps(fact), encoding="utf-8")
    progress = PlayerProgress()
    assert (progress.games.results("level2"), progress.training.course[0]) == (
        WinsAndLosses(wins=1),
        4,
    )
    assert progress.training.mistakes() == [(replace(MISTAKE, causes=None), "move 2")]
    assert progress.facts.take_problems() == []


def test_many_facts_are_read_from_one_cache_that_may_be_damaged(config_dir, monkeypatch):
    monkeypatch.setattr(facts_module, "WORTH_CACHING", 3)
    played(3, [2, 2, -2, 0])
    first = PlayerProgress().games.games()
    with monkeypatch.context() as patch:
        patch.setattr(facts_module.FactStore, "_read", lambda *_: pytest.fail("a file was read"))
        assert PlayerProgress().games.games() == first
        assert PlayerProgress().training.mistakes() == []
    cache = config_dir / "progress" / "game.cache"
    cache.write_bytes(cache.read_bytes().replace(b"-2", b"22"))
    assert PlayerProgress().games.games() == first
    next(cache.parent.glob("*.json")).unlink()
    assert len(PlayerProgress().games.games()) == 3


def test_only_the_mistakes_on_offer_are_decoded_and_a_damaged_one_is_skipped(monkeypatch):
    progress, decoded = PlayerProgress(), []
    progress.facts.add(Fact("mistake", "broken", {"review": {}, "origin": ""}))
    progress.training.remember_mistake(MISTAKE, "move 2")
    for number in range(3 * SITTING):
        progress.facts.add(
            Fact("mistake", str(number), progress.facts.of_kind("mistake")[1].details)
        )
    decode = Review.from_data
    monkeypatch.setattr(Review, "from_data", lambda data: decoded.append(data) or decode(data))
    later = PlayerProgress()
    assert len(later.training.mistakes()) == len(decoded) - 1 == SITTING
    assert ["is damaged" in problem for problem in later.facts.take_problems()] == [True]
