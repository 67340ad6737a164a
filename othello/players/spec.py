"""Reads `name` or `name:key=value,key=value`."""

from othello.engines import ENGINES, HEURISTICS, Limits, Order
from othello.players.player import EnginePlayer, Player

_CLASSIC = {"easy": "greedy", "medium": "regional", "hard": "alphabeta:heuristic=regional"}


def parse_player(spec: str) -> Player:
    name, _, rest = _CLASSIC.get(spec, spec).partition(":")
    options = dict(option.split("=") for option in rest.split(",") if option)
    limits = Limits(
        depth=int(options["depth"]) if "depth" in options else None,
        seconds=float(options["time"]) if "time" in options else None,
        heuristic=HEURISTICS[options.get("heuristic", "mobility")],
        order=Order(options.get("order", "natural")),
    )
    engine = ENGINES[name]
    return EnginePlayer(spec, spec.title() if spec in _CLASSIC else engine.title, engine, limits)
