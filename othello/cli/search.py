"""`othello search`."""

import argparse
import json
import math
from dataclasses import replace
from functools import partial

from othello.cli.options import add_engine, add_json, add_position, game_or_tree
from othello.cli.players import make_player
from othello.engines import Result
from othello.formats.wording import counted
from othello.jobs.isolated import work_with
from othello.lab.recording.recorder import record
from othello.lab.recording.tree import Tree
from othello.lab.thinking.readings import read
from othello.model import Position
from othello.players.player import Player, Turn

RECORDED_NODES = 50_000  # any more would slow the search; later moves keep their value and reply


def configure(parser: argparse.ArgumentParser) -> None:
    add_engine(parser, "dp:depth=6 or level7", "alphabeta")
    add_position(parser, or_tree=True)
    add_json(parser)


def run(args: argparse.Namespace) -> None:
    turn = Turn.of(game_or_tree(args), seed=args.seed)
    with make_player(args.engine, turn.start.size) as player:
        tree = Tree(turn.position) if args.json and not player.runs_user_code else None
        if tree is None:
            result = work_with(player, partial(_search, turn), print)
        else:
            turn = replace(turn, watched=True, metered=True)
            result = record(player, turn, tree.extend, limit=RECORDED_NODES)
    if args.json:
        print(_as_json(result, turn.position, tree))
    else:
        print(_as_text(result, turn.position, from_user=player.runs_user_code))


def _search(turn: Turn, player: Player, send: object) -> Result:
    """A tap has plain code watched, which is the only way to count its nodes."""
    return player.choose(turn, tap=(lambda search: search) if player.runs_user_code else None)


def _as_json(result: Result, position: Position, tree: Tree | None) -> str:
    """What the player did not report is null. Only a built-in player has a `tree`."""
    score, from_user = result.score if result.has_score else None, tree is None
    counts = {key: getattr(result, key) for key in ("nodes", "leaves", "cutoffs", "table_hits")}
    return json.dumps(
        {
            "move": None if result.move is None else position.move_name(result.move),
            "score": score and score.value,
            "exact": result.score.is_exact,
            "unit": score and score.unit.value,
            "kind": score and score.kind.value,
            "depth": result.depth if result.depth or not from_user else None,
            **(counts if result.nodes or not from_user else dict.fromkeys(counts)),
            "boards_made": result.space and result.space.made,
            "boards_held": result.space and result.space.held,
            "pv": [position.move_name(move) for move in result.pv],
            "seconds": round(result.seconds, 6),
            "reason": result.reason,
            "candidates": tree and _candidates(result, position, tree),
        }
    )


def _candidates(result: Result, position: Position, tree: Tree) -> list[dict[str, object]]:
    """The move that is played, and then the others best first."""
    if result.move is None:
        return []
    reading = read(tree, result)
    others = [each for each in reading.candidates(reading.last) if each.move != result.move]
    sign = -1 if position.turn is position.maximizer else 1
    others.sort(key=lambda each: sign * each.value.order if each.value else math.inf)
    scored = [(result.pv, result.score if result.has_score else None)] + [
        (reading.line(each.path, reading.last), each.value.score if each.value else None)
        for each in others
    ]
    return [
        {
            "move": position.move_name(line[0]),
            "score": score and score.value,
            "unit": score and (score.unit if tree.board else result.score.unit).value,
            "kind": score and score.kind.value,
            "pv": [position.move_name(move) for move in line],
        }
        for line, score in scored
    ]


def _as_text(result: Result, position: Position, *, from_user: bool) -> str:
    score = result.score
    shown = str(score).replace("≥", "at least ").replace("≤", "at most ")
    work = result.nodes, result.leaves, result.cutoffs, result.table_hits
    move = "none: the game is over" if result.move is None else position.move_name(result.move)
    rows = {
        "move": move,
        "because": result.reason,
        "score": f"{shown} {score.unit.value}" + (", exact" if score.is_exact else ""),
        "line": " ".join(position.move_name(move) for move in result.pv),
        "depth": str(result.depth),
        "work": ", ".join(map(counted, work, ("node", "leaf", "cutoff", "DP hit"))),
        "time": f"{result.seconds:.3f} s",
    }
    reported = {
        "score": result.has_score,
        "depth": result.depth or not from_user,
        "work": result.nodes or not from_user,
    }
    told = {label: text for label, text in rows.items() if text and reported.get(label, True)}
    return "\n".join(f"{label:<8}{text}" for label, text in told.items())
