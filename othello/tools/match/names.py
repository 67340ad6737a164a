"""What a match's games say of its players. Games are shared, so this holds no path."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PureWindowsPath  # it knows both kinds of slash

from othello.formats.text import safe_text
from othello.players.outside.program import split_command
from othello.players.spec import Spec

_SLASH = re.compile(r"[/\\]")
_SCRIPTS = (".py", ".jar")


def public_names(specs: Iterable[str]) -> dict[str, str]:
    """A name for each player. Two files of one name become `mine` and `mine (2)`."""
    names, taken = {}, Counter[str]()
    for spec in dict.fromkeys(specs):
        taken[name := _public_name(spec)] += 1
        names[spec] = name if taken[name] == 1 else f"{name} ({taken[name]})"
    return names


def without_paths(verdict: str, error: object, spec: str) -> str:
    """Why a player lost. The error is the player's own text, so it is left out if in doubt."""
    text, parsed = str(error), Spec.parse(spec)
    for file in (parsed.name, parsed.options.get("heuristic", "")):
        text = text.replace(file, PureWindowsPath(file).name)
    return verdict if _SLASH.search(text) else f"{verdict}: {text}"


def _public_name(text: str) -> str:
    spec = Spec.parse(text)
    name, options = PureWindowsPath(spec.name).stem, dict(spec.options)
    options.pop("folder", None)
    if heuristic := options.get("heuristic"):
        options["heuristic"] = PureWindowsPath(heuristic).stem
    if command := options.pop("command", None):
        program, *arguments = split_command(command)
        shown = (a for a in arguments if a.endswith(_SCRIPTS) or not _SLASH.search(a))
        name = " ".join(_SLASH.split(word)[-1] for word in (program, *shown))
    return safe_text(str(Spec(name, options)))
