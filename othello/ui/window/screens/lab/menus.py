"""What each of the lab's menus offers."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from pygame import FRect

from othello.engines import ENGINES, Style
from othello.engines.heuristics import HEURISTICS
from othello.files.folders import engines_folder
from othello.lab.narration.summaries import ORDERS
from othello.lab.session import LabSession
from othello.players.plugins.files import (
    engine_files,
    heuristic_files,
    holds_engine,
    holds_heuristic,
)
from othello.players.spec import Spec
from othello.ui.window.kit.menu import Item, Menu, choices
from othello.ui.window.screen import Context

Choose = Callable[[str], object]
Opener = Callable[[Context, LabSession, FRect], None]  # opens a menu at a button
# The other three are minimax with the switches for pruning and DP.
_ALGORITHMS = {name: each for name, each in ENGINES.items() if not any(Spec(name).switches or ())}


def choose_engine(app: Context, session: LabSession, owner: FRect) -> None:
    choose, chosen = session.choose_engine, session.main.spec.switched(prune=False, dp=False).name
    groups: dict[str, list[Item]] = {"Tree searches": [], "One move ahead": []}
    for name, engine in _ALGORITHMS.items():
        group = "One move ahead" if engine.style is Style.SCAN else "Tree searches"
        usable = session.board is not None or engine.style is Style.FIXED_DEPTH
        groups[group].append(
            Item(engine.title, partial(choose, name), on=name == chosen, enabled=usable)
        )
    groups["Your files"] = [*_files(_engines(session), chosen, choose), _another(app, session)]
    app.push(Menu(app, groups, owner, side_by_side=True))


def choose_heuristic(app: Context, session: LabSession, owner: FRect) -> None:
    choose = partial(session.set_option, "heuristic")
    chosen = session.heuristic
    built_in = choices({name: name.capitalize() for name in HEURISTICS}, chosen, choose)
    files = [*heuristic_files(engines_folder()), *filter(holds_heuristic, session.files)]
    own = [*_files(files, chosen, choose), _another(app, session)]
    app.push(Menu(app, {"Evaluate leaves by": built_in, "Your files": own}, owner))


def choose_order(app: Context, session: LabSession, owner: FRect) -> None:
    chosen = None if session.shuffles_root else session.options.get("order", "natural")
    items = choices(ORDERS, chosen, partial(session.set_option, "order"))
    app.push(Menu(app, {"Try moves in": items}, owner))


def choose_rival(app: Context, session: LabSession, owner: FRect) -> None:
    if (rival := session.rival) is None:
        return
    choose, spec = session.choose_rival, rival.spec
    plain, (prune, dp) = spec.switched(prune=False, dp=False), spec.switches or (False, False)
    trees = {
        name: engine.title
        for name, engine in _ALGORITHMS.items()
        if engine.style in (Style.FIXED_DEPTH, Style.DEEPENING)
    }
    switch = partial(Item, enabled=spec.switches is not None)
    groups = {
        "Compare with": [
            *choices(trees, plain.name, choose),
            switch("With pruning", partial(choose, spec.switched(prune=not prune).name), on=prune),
            switch("With DP", partial(choose, spec.switched(dp=not dp).name), on=dp),
        ],
        "Its move order": choices(
            ORDERS, spec.options.get("order", "natural"), partial(choose, None)
        ),
        "Your files": _files(_engines(session), rival.spec.name, choose),
    }
    app.push(Menu(app, groups, owner, side_by_side=True))


def _engines(session: LabSession) -> list[Path]:
    return [*engine_files(engines_folder()), *filter(holds_engine, session.files)]


def _files(paths: Iterable[Path], chosen: str, choose: Choose) -> list[Item]:
    """A class may hand in many files of one name, so those show their folders too."""
    files = sorted({path.resolve() for path in paths})
    names = [file.name for file in files]
    return [
        Item(
            file.name if names.count(file.name) == 1 else f"{file.parent.name}/{file.name}",
            partial(choose, str(file)),
            on=file == Path(chosen).resolve(),
        )
        for file in files
    ]


def _another(app: Context, session: LabSession) -> Item:
    title = "Open an engine or a heuristic"
    return Item("Open a .py file…", lambda: app.choose_file(title, session.open_file))
