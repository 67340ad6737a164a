"""The results of `othello match`, for people and for programs."""

from othello.model import Color, Termination
from othello.tools.match import GameReport, Match, Rating, Standings
from othello.tools.match.elo import UNBOUNDED
from othello.tools.match.standings import Record


def game_as_json(report: GameReport) -> dict[str, object]:
    return {
        "game": report.fixture.number,
        "black": report.fixture.specs[Color.BLACK],
        "white": report.fixture.specs[Color.WHITE],
        "result": report.outcome.score,
        "termination": report.outcome.termination.value,
        "points": report.points,
        "moves": report.transcript,
        "message": report.complaint,
    }


def summary_as_json(match: Match, standings: Standings) -> dict[str, object]:
    rating = standings.rating()
    return {
        "wins": standings.wins,
        "draws": standings.draws,
        "losses": standings.losses,
        "elo": round(rating.elo, 1),
        "elo_low": round(rating.low, 1),
        "elo_high": round(rating.high, 1),
        "games": standings.games,
        "score": round(standings.score, 4),
        "margin": round(standings.mean_margin, 2),
        "repeats": standings.repeats,
        "seed": match.seed,
        **_record_as_json(standings.first, ""),
        **_record_as_json(standings.second, "opponent_"),
    }


def summary_as_text(match: Match, standings: Standings) -> str:
    games = _count(standings.games, "game", "games")
    if standings.games < match.games:
        games = f"stopped after {games} of {match.games:,}"
    clock = f", {match.control} each" if match.control else ""
    results = (
        _count(standings.wins, "win", "wins"),
        _count(standings.draws, "draw", "draws"),
        _count(standings.losses, "loss", "losses"),
    )
    lines = [
        f"{match.first} against {match.second}",
        f"  {games}{clock}, seed {match.seed}",
        f"  {', '.join(results)}: {standings.score:.1%}, {standings.mean_margin:+.1f} discs a game",
        f"  Elo {rating_as_text(standings.rating())}",
    ]
    if standings.repeats:
        repeats = _count(standings.repeats, "game", "games")
        lines.append(f"  {repeats} repeated an earlier one, which the interval does not allow for")
    lines += ["", "   s a move   CPU s  longest  time losses  forfeits"]
    lines += [_row(match.first, standings.first), _row(match.second, standings.second)]
    return "\n".join(lines)


def rating_as_text(rating: Rating) -> str:
    elo, low, high = (f"{round(value):+}" for value in rating)
    if rating.high == UNBOUNDED:
        return f"{elo} (95% interval: {low} or more)"
    if rating.low == -UNBOUNDED:
        return f"{elo} (95% interval: {high} or less)"
    return f"{elo} (95% interval: {low} to {high})"


def _record_as_json(record: Record, prefix: str) -> dict[str, object]:
    effort = record.effort
    return {
        f"{prefix}time_losses": record.losses[Termination.TIME],
        f"{prefix}forfeits": record.losses[Termination.FORFEIT],
        f"{prefix}seconds_per_move": round(effort.seconds_per_move, 6),
        f"{prefix}cpu_per_move": effort.cpu_per_move and round(effort.cpu_per_move, 6),
        f"{prefix}longest_move": round(effort.longest, 6),
    }


def _row(name: str, record: Record) -> str:
    effort, losses = record.effort, record.losses
    cpu = "?" if effort.cpu_per_move is None else f"{effort.cpu_per_move:.4f}"
    return (
        f"{effort.seconds_per_move:11.4f}{cpu:>8}{effort.longest:9.3f}"
        f"{losses[Termination.TIME]:13}{losses[Termination.FORFEIT]:10}  {name}"
    )


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"
