"""The account of a search's work: the positions searched, and what pruning and DP each saved."""

from typing import NamedTuple

from othello.formats.wording import counted
from othello.lab.layout.colors import Activity
from othello.lab.recording.columns import Counts
from othello.lab.thinking.branches import Reading
from othello.lab.thinking.explanation import Explanation
from othello.lab.thinking.readings import PlayoutReading, TreeReading
from othello.players.spec import Switches

HIT = "DP HIT!"
_DP = "dynamic programming"


class Fact(NamedTuple):
    """A line of the account: `Pruning`, and `saved 61%`."""

    heading: str
    text: str
    activity: Activity | None = None


def work_done(
    reading: Reading, step: int, switches: Switches | None, explanation: Explanation
) -> list[Fact]:
    """By `step`. The savings are known only once the search has ended."""
    if isinstance(reading, PlayoutReading):
        return [Fact("Played", counted(reading.tree.counts(step).leaves, "random game"))]
    if not isinstance(reading, TreeReading):
        result = reading.result
        return [_searched(result.nodes, result.depth)] if result and result.nodes else []
    tree = reading.tree
    counts, depth = tree.counts(step), reading.depth(tree.root_at(max(0, step)))
    searched = _searched(counts.nodes, depth)
    if tree.is_excerpt and depth > 2:
        ended = reading.is_verdict(step)
        found = f"{'' if ended else 'at least '}{counted(counts.hits, 'table hit')}"
        heading, text = HIT, f"{found}; how much work that saved is not known"
        if not counts.hits:
            heading, text = "DP", "no table hit" if ended else "no hit seen yet"
        return [searched, *_effort(reading, step), Fact(heading, text, Activity.TABLE)]
    if switches is None or depth < 2:
        return [searched]
    pruning = f"{counted(counts.cutoffs, 'cutoff')} so far"
    table = f"{counted(counts.hits, 'hit')} so far"
    if reading.is_verdict(step) and explanation.minimax_nodes:
        root = tree.root_at(step)
        before, after = tree.counts(tree.entered(root) - 1), tree.counts(tree.left(root))
        last_depth = Counts(*(now - then for now, then in zip(after, before, strict=True)))
        pruning = _pruning_saved(last_depth, explanation)
        table = _table_saved(last_depth, explanation)
    off = f"({_DP}) is off"
    return [
        searched,
        Fact("Pruning", pruning if switches.prune else "is off", Activity.PRUNING),
        Fact(HIT if counts.hits else "DP", table if switches.dp else off, Activity.TABLE),
    ]


def _searched(nodes: int, depth: int) -> Fact:
    return Fact("Searched", f"{counted(nodes, 'position')}, {counted(depth, 'move')} ahead")


def _effort(reading: TreeReading, step: int) -> list[Fact]:
    """The moves that took most of this depth's work."""
    tried = sorted((each for each in reading.candidates(step) if each.work), key=lambda e: -e.work)
    whole, name = sum(each.work for each in tried), reading.tree.name
    shares = [(each.work / whole, name(each.move)) for each in tried[:3]]
    told = ", ".join(f"{share:.0%} on {move}" for share, move in shares if share >= 0.005)
    return [Fact("Effort", f"{told} at this depth", Activity.RECURSION)] if told else []


def _pruning_saved(counts: Counts, found: Explanation) -> str:
    """From minimax to the search without its table."""
    nodes = found.without_table.nodes if found.without_table else counts.nodes
    if nodes >= found.minimax_nodes:
        return "found nothing to skip"
    share = min(0.99, max(0.01, 1 - nodes / found.minimax_nodes))
    return f"cut {_minimax(found)} positions to {nodes:,}, saving {share:.0%}"


def _table_saved(counts: Counts, found: Explanation) -> str:
    """From the search without its table to the search as it was."""
    hits, plain = counted(counts.hits, "hit"), found.without_table
    if not counts.hits:
        return "met no position twice, so it saved nothing"
    if plain is None:
        return f"{_DP} cut {_minimax(found)} positions to {counts.nodes:,}"
    spared = plain.leaves - counts.leaves
    if plain.nodes > counts.nodes:
        evaluations = counted(spared, "evaluation")
        return f"its table cut {plain.nodes:,} to {counts.nodes:,}, and also saved {evaluations}"
    if spared > 0:
        return f"{_DP}: {spared:,} of the {counts.nodes:,} needed no evaluation"
    return f"{_DP}: {hits} saved nothing"


def _minimax(found: Explanation) -> str:
    return f"about {found.minimax_nodes:,}" if found.estimated else f"{found.minimax_nodes:,}"
