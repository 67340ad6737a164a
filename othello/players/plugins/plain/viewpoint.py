"""Works out whose values plain code returns, and turns them into MAX's.

Negamax returns the mover's values. A pair of max and min functions returns one side's throughout.
Code with a bug does a little of both, and is then read in the way that its writer most likely
meant, so that the bug shows at the node that has it.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from othello.model import Move
from othello.players.plugins.plain.tree import PlainNode


class Viewpoint(NamedTuple):
    """The signs that turn returned values into MAX's, at MAX's nodes and at MIN's."""

    at_max: int
    at_min: int


MOVER = Viewpoint(1, -1)
Sample = tuple[PlainNode, Move]  # a search, and the move that it chose


def assign_values(root: PlainNode, chosen: Move, more: Callable[[], Iterable[Sample]]) -> Viewpoint:
    """Give every node its `sign` and `value`. `more` searches are run if this one is unclear."""
    signs = _signs_that_fit(root, chosen)
    viewpoint = _likeliest([(root, chosen), *(more() if signs is None else ())])
    for node in root.walk():
        usual = viewpoint.at_max if node.is_max else viewpoint.at_min
        node.sign = (signs or {}).get((node.code, node.is_max), usual)
        if signs is None and _is_only_evaluated(node):
            node.sign = node.side
        _set_value(node)
    if picked := [child for child in root.children if child.move == chosen]:
        root.value = picked[-1].value
    return viewpoint


def best_line(root: PlainNode, chosen: Move) -> tuple[Move, ...]:
    """The chosen move, and then at each node the first that gave it its value."""
    line, node = [], next((child for child in root.children[::-1] if child.move == chosen), None)
    while node is not None and node.move is not None:
        line.append(node.move)
        node = next((child for child in node.children if child.value == node.value), None)
    return tuple(line) or (chosen,)


def _set_value(node: PlainNode) -> None:
    unseen = [each for each in node.children if _is_unvalued(each)]
    seen = [each.value for each in node.children if not _is_unvalued(each)]
    if node.returned is not None:
        node.value = node.sign * node.returned + 0.0
    elif node.first_visit:
        node.value = node.first_visit.value
    elif seen:
        node.value = node.best(seen)
    # A finished game that was valued on the spot shows its value only by being the best.
    unseen.sort(key=lambda child: child.position.margin)
    if unseen and node.value not in seen and node.returned is not None:
        unseen.pop(0).value = node.value
    node.children = [child for child in node.children if child not in unseen]


def _is_unvalued(node: PlainNode) -> bool:
    return node.visit is None and node.first_visit is None and not node.children


def _is_only_evaluated(node: PlainNode) -> bool:
    """Whether `evaluate` was called on a child directly. Its value is the mover's in any style."""
    return node.visit is not None and node.visit.is_evaluate


def _signs_that_fit(root: PlainNode, chosen: Move) -> dict[tuple[object, bool], int] | None:
    """A sign for each function and side, if some make this search minimax over its leaves."""
    due: dict[PlainNode, float] = {}
    votes: Counter[tuple[object, bool]] = Counter()
    leaf_signs: dict[tuple[object, bool], int] = {}
    for node in root.walk():
        key, returned = (node.code, node.is_max), node.returned
        if values := [due[child] for child in node.children if child in due]:
            due[node] = node.best(values)
        elif node.first_visit in due:
            due[node] = due[node.first_visit]
        elif returned is None:
            continue
        elif node.evaluation is not None and abs(node.evaluation) == abs(returned):
            due[node] = node.side * node.evaluation
            sign = _agreement(returned, due[node])
            if sign and leaf_signs.setdefault(key, sign) != sign:
                return None
        elif node.position.is_over:
            due[node] = node.side * sign_of(node.position.margin) * abs(returned)
        else:
            return None
        if returned is not None:
            votes[key] += _agreement(returned, due[node])
    picked = next((child for child in root.children[::-1] if child.move == chosen), None)
    if picked not in due or due[picked] != due[root]:
        return None
    if picked.returned is not None and abs(picked.returned) != abs(due[picked]):
        return None
    return {key: sign_of(vote) for key, vote in votes.items() if vote} | leaf_signs


def _likeliest(samples: list[Sample]) -> Viewpoint:
    """The viewpoint that explains most of what the searches did with their numbers."""
    negates = 0  # how much oftener a node returns minus a child's number than the number itself
    highest: Counter[object] = Counter()  # and the highest of them than the lowest, by side
    keeps: Counter[bool] = Counter()  # and a leaf its evaluation than minus that, by side
    for root, chosen in samples:
        for node in root.walk():
            children = [each for each in node.children if not _is_only_evaluated(each)]
            numbers = [each.returned for each in children if each.returned is not None]
            returned = node.returned
            if node is root:
                returned = next((each.returned for each in children if each.move == chosen), None)
            if returned is None:
                continue
            if numbers and node is not root:
                negates += (-returned in numbers) - (returned in numbers)
            if numbers:
                extreme = (returned == max(numbers)) - (returned == min(numbers))
                highest["root" if node is root else node.is_max] += extreme
            elif node.evaluation is not None and not _is_only_evaluated(node):
                keeps[node.is_max] += _agreement(returned, node.evaluation)
    alternates = highest[True] * highest[False] < 0
    if negates > 0 or (not alternates and keeps[True] * keeps[False] > 0):
        return MOVER
    inner = sign_of(highest[True]) - sign_of(highest[False])
    leaves = sign_of(keeps[True]) - sign_of(keeps[False])
    sign = sign_of(2 * sign_of(highest["root"]) + inner + leaves) or 1
    return Viewpoint(sign, sign)


def _agreement(number: float, other: float) -> int:
    """1 if they are equal, -1 if one is minus the other, and 0 if neither or both."""
    return (number == other) - (number == -other)


def sign_of(number: float) -> int:
    return (number > 0) - (number < 0)
