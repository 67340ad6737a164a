"""From a player's text to the player."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from othello.engines import ENGINES, Limits, Order
from othello.engines.heuristics import HEURISTICS
from othello.engines.limits import DEFAULT_PLAYOUTS
from othello.players.adaptive import ADAPTIVE, DEFAULT_RATING, AdaptivePlayer
from othello.players.compiled import CANDIDATES, STAND_IN, MasterPlayer, as_a_level
from othello.players.levels import CLASSICS, EXPERTS, LEARNERS, LONGEST_THOUGHT, STRENGTHS
from othello.players.options import Options, bad_option, read_options
from othello.players.outside.gtp import GtpPlayer
from othello.players.outside.nboard import NBoardPlayer
from othello.players.outside.player import OutsidePlayer
from othello.players.player import EnginePlayer, Player, PlayerError
from othello.players.plugins.files import engine_files, find_file, heuristic_files
from othello.players.plugins.hand_ins import HandIn
from othello.players.plugins.player import PluginPlayer
from othello.players.spec import BUILT_IN, Spec, suggestion

STAND_IN_SECONDS = 10.0  # a depth that `master` reaches at once could take `deepening` hours

_HEURISTICS = HEURISTICS | {
    name: level.evaluation.heuristic(name) for name, level in LEARNERS.items()
}
_NAMES = {strength.spec: strength.name for strength in STRENGTHS}


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerDefaults:
    """A player's options that come from the user's settings rather than from its text."""

    folder: Path | None = None  # files here can be named without a path
    table_mb: int = 64
    threads: int = 1
    book: bool = False  # whether `master` and level 10 may play from the opening book
    compiling: bool = False  # `master` is not ready for the board, and a game should not wait
    hand_ins: tuple[HandIn, ...] = ()  # files that are strangers' code, and must be confined


def parse_player(spec: str, defaults: PlayerDefaults | None = None) -> Player:
    """The player that `spec` names. Nothing is imported, compiled or started yet."""
    if callable(spec):
        raise PlayerError(
            "a player is named by text: for a function, write run(function, position)"
        )
    defaults = defaults or PlayerDefaults()
    parsed = Spec.parse(spec)
    if parsed.name not in BUILT_IN:
        return _tree_search(parsed, _engine_file(parsed.name, defaults), defaults)
    options = read_options(parsed)
    if parsed.name in ("gtp", "nboard"):
        return _outside(parsed, options)
    if parsed.name == "master":
        return _master(parsed, options, defaults)
    if parsed.name == ADAPTIVE:
        level = partial(parse_player, defaults=defaults)
        return AdaptivePlayer.at(str(parsed), options.get("rating", DEFAULT_RATING), level)
    if parsed.name in EXPERTS:
        return _expert(parsed.name, defaults)
    player = _tree_search(parsed.expanded(), None, defaults)
    if parsed.name in LEARNERS or parsed.name in CLASSICS:
        player.spec, player.name = parsed.name, _NAMES[parsed.name]
    return player


def _tree_search(spec: Spec, engine_file: Path | None, defaults: PlayerDefaults) -> EnginePlayer:
    options = read_options(spec)
    limits = Limits(
        depth=options.get("depth"),
        seconds=options.get("time"),
        order=options.get("order", Order.NATURAL),
        playouts=options.get("playouts"),
    )
    if "playouts" in spec.accepts and not spec.options:  # or it would use all that a clock allows
        limits = replace(limits, playouts=DEFAULT_PLAYOUTS)
    heuristic, heuristic_file = options.get("heuristic", limits.heuristic.name), None
    if heuristic.lower() in _HEURISTICS:
        limits = replace(limits, heuristic=_HEURISTICS[heuristic.lower()])
    else:
        heuristic_file = _heuristic_file(heuristic, spec, defaults)
        spec = spec.with_options(heuristic=heuristic_file)
    if engine_file is not None:
        spec = Spec(str(engine_file), spec.options)
        player = PluginPlayer.from_file(str(spec), engine_file, limits, heuristic_file)
        return replace(
            player,
            timeout=options.get("timeout"),
            function=options.get("function"),
            test=options.get("test"),
            hand_in=next((each for each in defaults.hand_ins if each.is_at(engine_file)), None),
        )
    engine = ENGINES[spec.name]
    if heuristic_file is not None:
        return PluginPlayer(str(spec), engine.title, engine, limits, None, heuristic_file)
    return EnginePlayer(str(spec), engine.title, engine, limits)


def _master(spec: Spec, options: Options, defaults: PlayerDefaults) -> MasterPlayer:
    limits = Limits(
        depth=options.get("depth"),
        seconds=options.get("time"),
        exact_empties=options.get("exact"),
        threads=options.get("threads", defaults.threads),
        table_mb=options.get("table", defaults.table_mb),
        book=options.get("book", defaults.book),
    )
    seconds = limits.seconds or (STAND_IN_SECONDS if limits.depth else None)
    stand_in = replace(STAND_IN, depth=limits.depth, seconds=seconds)
    return MasterPlayer(
        str(spec), "Master", ENGINES["master"], limits, stand_in, defaults.compiling
    )


def _expert(name: str, defaults: PlayerDefaults) -> MasterPlayer:
    level = EXPERTS[name]
    engine = replace(ENGINES["master"], search=partial(as_a_level, level.noise))
    limits = Limits(
        depth=level.depth,
        seconds=LONGEST_THOUGHT,
        exact_empties=level.exact_empties,
        lines=CANDIDATES if level.noise else 1,
        table_mb=defaults.table_mb,
        book=defaults.book and not level.noise,
    )
    stand_in = replace(STAND_IN, depth=level.stand_in_depth, seconds=LONGEST_THOUGHT)
    return MasterPlayer(
        name, _NAMES[name], engine, limits, stand_in, defaults.compiling, level.exact_on_6x6
    )


def _outside(spec: Spec, options: Options) -> OutsidePlayer:
    if not (command := options.get("command")):
        raise PlayerError(f"{spec.name} needs a program to run: write {spec.name}:command=PROGRAM")
    kind = GtpPlayer if spec.name == "gtp" else NBoardPlayer
    if folder := options.get("folder"):
        spec = spec.with_options(folder=folder)  # in full, so that a saved game finds it again
    return kind(str(spec), command, options)


def _engine_file(name: str, defaults: PlayerDefaults) -> Path:
    if file := find_file(name, defaults.folder):
        return file
    if name.lower() == "human":
        raise PlayerError("a human cannot play here: name an engine, such as level5")
    own = [file.stem for file in engine_files(defaults.folder)]
    raise PlayerError(
        f"there is no player {name!r}{suggestion(name, [*BUILT_IN, *own])}. The players are "
        f"{', '.join([*ENGINES, *CLASSICS, ADAPTIVE, *own])}, level1 to level10, FILE.py, "
        "gtp:command=PROGRAM and nboard:command=PROGRAM"
    )


def _heuristic_file(name: str, spec: Spec, defaults: PlayerDefaults) -> Path:
    if file := find_file(name, defaults.folder):
        return file
    names = [*HEURISTICS, *(file.stem for file in heuristic_files(defaults.folder))]
    error = bad_option(spec, "heuristic", f"{', '.join(names)} or a .py file")
    raise PlayerError(f"{error}{suggestion(name, names)}")
