"""What recording costs, and how the lab's window copes with a million nodes."""

import pickle
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import psutil

from othello.lab.recording.columns import NODE_LIMIT
from othello.lab.recording.recorder import Recorder
from othello.lab.session import LabTab
from othello.model import Game
from othello.players.parser import parse_player
from othello.players.player import Player, Turn
from othello.tools.bench.apart import figures_from
from othello.tools.bench.figure import Figure, cpu_seconds, p99

OPENING = "f5d6c3d3c4f4"
RECORDED = (
    "minimax:depth=4",
    "alphabeta:depth=5",
    "dp:depth=5",
    "backtracking:depth=4",
    "dnc:depth=4",
)
ROUNDS = 15
# Backtracking has the most steps for each node, so its million nodes are the heaviest.
LARGE = "backtracking:depth=7"
FRAMES, SCRUBS = 600, 200
PICTURES = "cards", "rings"
TURN = 100  # frames for which each picture is on show while the tree grows


def measure() -> Iterator[Figure]:
    turn = Turn(Game.from_moves(OPENING).position)
    for spec in RECORDED:
        player = parse_player(spec)
        plain, recorded = partial(player.choose, turn), partial(_record, player, turn)
        ratio = median(cpu_seconds(recorded) / cpu_seconds(plain) for _ in range(ROUNDS))
        yield Figure(f"recording {spec}, against a plain search", ratio, "x", at_most=2)
    yield from figures_from(_in_the_window)


def _record(player: Player, turn: Turn) -> None:
    """As a worker does it, pickling included."""
    recorder = Recorder(turn.position, pickle.dumps)
    player.choose(turn, tap=recorder.tap)
    recorder.finish()


def _in_the_window() -> Iterator[Figure]:
    from othello.ui.window.measuring import hidden_window
    from othello.ui.window.screens.lab.screen import LabScreen

    with hidden_window() as app:
        app.services.settings_file.update(heatmap=True, evaluation_bar=True)
        app.push(screen := LabScreen(app, Game.from_moves(OPENING), LARGE, None, None))
        watched, control, rng = screen.session.main, screen.control, random.Random(1)

        def frame(before: Callable[[], object] = lambda: None) -> float:
            """The milliseconds of work in a frame that is made to draw."""
            time.sleep(0.008)
            app.notify("")
            return 1000 * cpu_seconds(lambda: (before(), app.frame()))

        def scrub() -> None:
            control.seek(rng.randrange(watched.tree.steps))

        def keep_playing() -> None:
            if not control.playback.playing:
                control.toggle()

        def show(picture: str) -> None:
            screen.options.show_whole(LabTab.TREE, picture == PICTURES[1])

        growing: dict[str, list[float]] = {picture: [] for picture in PICTURES}
        while not watched.tree.truncated:
            show(picture := PICTURES[sum(map(len, growing.values())) // TURN % 2])
            growing[picture].append(frame(keep_playing))
            if watched.error:
                raise RuntimeError(watched.error)
        watched.stop()
        started = time.perf_counter()
        while not (app.services.analyst.idle and app.services.player.idle):
            app.frame()
        yield Figure(
            "stopping a long search", 1000 * (time.perf_counter() - started), "ms", at_most=200
        )
        size = f"{NODE_LIMIT:,} nodes"
        for picture in PICTURES:
            show(picture)
            frames = {"growing": growing[picture]}
            frames["playing"] = [frame(keep_playing) for _ in range(FRAMES)]
            scrub()
            frames["stepping"] = [frame(partial(control.step, 1)) for _ in range(FRAMES)]
            for doing, times in frames.items():
                yield Figure(
                    f"frame of {size} as {picture}, {doing}, p99", p99(times), "ms", at_most=17
                )
            slowest = max(frame(scrub) for _ in range(SCRUBS))
            yield Figure(
                f"scrub in {size} as {picture}, slowest of {SCRUBS}", slowest, "ms", at_most=50
            )
        megabytes = psutil.Process().memory_info().rss / 2**20
        yield Figure(f"the window's memory with {size}", megabytes, "MB", at_most=300)
