"""The coach's phrases. `you` is the colour of the person addressed, if there is one."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from othello.coach.review.verdict import Grade, Verdict
from othello.engines.events import Variation
from othello.engines.score import Kind, Score, Unit
from othello.formats import wording
from othello.model import Color, Move, Position, move_name
from othello.model.geometry import squares_of
from othello.model.outcome import Outcome

LEVEL_WITHIN = 1.5  # an estimate this near to zero is called level
FEW = 3  # more than this is not "only"


def who(color: Color, you: Color | None, name: Callable[[Color], str] = str) -> str:
    return "you" if color is you else name(color)


def whose(color: Color, you: Color | None) -> str:
    return "your" if color is you else f"{color}'s"


def does(color: Color, you: Color | None, verb: str) -> str:
    """`you win`, or `Black wins`."""
    if verb == "be":
        return "you are" if color is you else f"{color} is"
    if verb == "have":
        return "you have" if color is you else f"{color} has"
    return f"you {verb}" if color is you else f"{color} {verb}s"


def counted(number: float, noun: str) -> str:
    """`no moves`, `1 move`, `7 moves`."""
    return wording.counted(round(number), noun, zero="no")


def only(number: int, noun: str) -> str:
    """`counted`, for a number that is too small: `only 2 moves`."""
    return f"only {counted(number, noun)}" if 0 < number <= FEW else counted(number, noun)


def amount(number: float, unit: Unit) -> str:
    return counted(number, "disc" if unit is Unit.DISCS else "point")


def cost(verdict: Verdict, *, short: bool = False) -> str:
    """`costs 8 discs`, `costs about 5 points`; empty when nothing was lost or it has no figure."""
    if verdict.loss is None or verdict.grade <= Grade.BEST:
        return ""
    lost = amount(max(1, verdict.whole_loss), verdict.unit)
    if short:
        return lost if verdict.exact else f"~{lost}"
    return f"costs {lost}" if verdict.exact else f"costs about {lost}"


def listed(items: Sequence[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def sentence(phrase: str) -> str:
    """A phrase that does not begin with a square, with its capital and its full stop."""
    return f"{wording.capitalised(phrase)}."


def line_text(moves: Iterable[Move], size: int) -> str:
    return " ".join(move_name(move, size) for move in moves)


def standing(score: Score, color: Color, you: Color | None = None) -> str:
    """How the game stands, given its score for `color`: `White wins by 6 with best play`."""
    subject = you or (color if score.value >= 0 else color.other)
    if subject is not color:
        score = -score
    lead = abs(score.value)
    if score.kind is Kind.ESTIMATE:
        if lead < LEVEL_WITHIN:
            return "the forecast is a close game"
        if score.unit is Unit.POINTS:
            side = "ahead" if score.value > 0 else "behind"
            return f"the coach puts {who(subject, you)} about {amount(lead, score.unit)} {side}"
        result = does(subject, you, "win" if score.value > 0 else "lose")
        return f"the forecast is that {result} by about {amount(lead, score.unit)}"
    if score.value == 0:
        return "best play ends in a draw"
    margin = f"{lead:.0f}" if score.is_exact else f"at least {lead:.0f}"
    return f"{does(subject, you, 'win' if score.value > 0 else 'lose')} by {margin} with best play"


def ending(position: Position, you: Color | None = None) -> str:
    """`You lose, 17-47.`, or `Black wins, 47-17.`; empty if the game goes on."""
    outcome = Outcome.on_board(position)
    if outcome is None:
        return ""
    if outcome.winner is None:
        return "The game ends in a draw."
    more, fewer = sorted((outcome.black, outcome.white), reverse=True)
    if you is outcome.winner.other:
        return f"You lose, {fewer}-{more}."
    return sentence(f"{does(outcome.winner, you, 'win')}, {more}-{fewer}")


def outlook(position: Position, line: Variation, you: Color | None = None) -> str:
    """How the game stands after the first move of `line`, as a sentence."""
    result = ending(position.play(line.moves[0]), you)
    return result or sentence(standing(line.score, position.turn, you))


def place_of(squares: int, size: int) -> str:
    """Where on the board most of `squares` lie: `top left`, `right`, `centre`."""
    rows, columns = zip(*(divmod(square, size) for square in squares_of(squares)), strict=True)
    down, across = (int(3 * (fmean(each) + 0.5) / size) for each in (rows, columns))
    return f"{('top', '', 'bottom')[down]} {('left', '', 'right')[across]}".strip() or "centre"


def part_of_board(square: int, size: int) -> tuple[str, int]:
    """The quarter of the board that holds `square`: its name, and its squares."""
    half = size // 2
    low, right = square // size >= half, square % size >= half
    first = low * half * size + right * half
    squares = sum(((1 << half) - 1) << first + row * size for row in range(half))
    return f"{'bottom' if low else 'top'} {'right' if right else 'left'}", squares
