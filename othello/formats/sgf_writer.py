"""Writes SGF as Quarry does: squares as `fe`, and no passes, since it refuses them."""

from collections.abc import Iterator

from othello.formats.names import safe_text
from othello.formats.results import BLACK_WON, WHITE_WON, margin_of
from othello.formats.script import Script, seconds_text
from othello.formats.sgf_syntax import ENDINGS, FIELDS, MOVE_TIME, TAGS, escape, points
from othello.formats.sheet import Sheet
from othello.model import Color, Position, move_name
from othello.model.geometry import squares_of

_MOVES_A_LINE = 12


def write(sheet: Sheet) -> str:
    script = sheet.script
    nodes = _nodes(script)
    nodes[0] = "".join(["(;GM[2]FF[4]CA[UTF-8]", *_root_properties(sheet)])
    comments: dict[int, list[str]] = {}
    for step, comment in sorted(script.comments.items()):
        owner = step if nodes[step] else script.parent_of(step)  # a pass has no node
        comments.setdefault(owner, []).append(safe_text(comment, multiline=True))
    for step, seconds in script.seconds.items():
        if nodes[step]:
            nodes[step] += f"{MOVE_TIME}[{seconds_text(seconds)}]"
    for step, texts in comments.items():
        nodes[step] += "C[{}]".format(escape("\n".join(texts)))
    for step in [step for step, text in enumerate(nodes) if text][::_MOVES_A_LINE]:
        nodes[step] += "\n"
    return "".join(_with_brackets(script, nodes) if script.parents else nodes) + ")\n"


def _nodes(script: Script) -> list[str]:
    """The text of each step's node."""
    point_of = points(script.start.size)
    to_move = ["B" if script.start.turn is Color.BLACK else "W"]
    nodes = [""]
    for step, move in enumerate(script.moves, 1):
        mover = to_move[script.parents.get(step, step - 1)]
        to_move.append("W" if mover == "B" else "B")
        nodes.append("" if move == "pass" else f";{mover}[{point_of[move]}]")
    return nodes


def _with_brackets(script: Script, nodes: list[str]) -> Iterator[str]:
    """Wherever there is a choice of moves, each goes in brackets with all that follows it."""
    forks = set(script.parents.values())
    open_at: list[int] = []  # the first step of each open variation
    yield nodes[0]
    for step in range(1, len(nodes)):
        parent = script.parent_of(step)
        while open_at and open_at[-1] > parent:
            open_at.pop()
            yield ")"
        if parent in forks:
            open_at.append(step)
            yield "\n("
        yield nodes[step]
    yield ")" * len(open_at)


def _root_properties(sheet: Sheet) -> Iterator[str]:
    info, start = sheet.script.info, sheet.script.start
    yield f"SZ[{start.size}]"
    texts = {tag: getattr(info, field) for tag, field in FIELDS.items()}
    texts |= {tag: info.tags.get(name, "") for tag, name in TAGS.items()}
    texts |= {"TM": texts["TM"] if texts["TM"].isdecimal() else "", "RE": _result(sheet)}
    yield from (f"{tag}[{escape(safe_text(text))}]" for tag, text in texts.items() if text)
    if start != Position.start(start.size):
        point_of = points(start.size)
        setup = {"AB": start.discs(Color.BLACK), "AW": start.discs(Color.WHITE)}
        for tag, discs in setup.items() if any(setup.values()) else [("AE", 1)]:
            names = [point_of[move_name(square, start.size)] for square in squares_of(discs)]
            yield f"{tag}[{']['.join(names)}]" if names else ""
        yield f"PL[{'B' if start.turn is Color.BLACK else 'W'}]"


def _result(sheet: Sheet) -> str:
    margin = {BLACK_WON: 1, WHITE_WON: -1}.get(sheet.result) or margin_of(sheet.result)
    if not margin:
        return "" if margin is None else "0"
    by = "" if sheet.result in (BLACK_WON, WHITE_WON) else str(abs(margin))
    if ending := sheet.script.ending:
        by = next((letter for letter, how in ENDINGS.items() if how is ending.termination), by)
    return f"{'B' if margin > 0 else 'W'}+{by}"
