"""The results of `othello match`, for people and for programs."""

from othello.formats.wording import counted
from othello.model import Color
from othello.model.outcome import Termination
from othello.tools.match.elo import UNBOUNDED, Rating
from othello.tools.match.match import Match
from othello.tools.match.referee import GameReport
from othello.tools.match.round_robin import RoundRobin
from othello.tools.match.standings import PlayerTotals, Standings

MOST_OPPONENT_COLUMNS = 6  # more would not fit 80 characters


def game_as_json(report: GameReport) -> dict[str, object]:
    return {
        "game": report.fixture.number,
        "black": report.fixture.names[Color.BLACK],
        "white": report.fixture.names[Color.WHITE],
        "result": report.outcome.score,
        "termination": report.outcome.termination.value,
        "points": report.points,
        "moves": report.transcript,
        "message": report.comment,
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
    games = counted(standings.games, "game")
    if standings.games < match.games:
        games = f"stopped after {games} of {match.games:,}"
    clock = f", {match.control} each" if match.control else ""
    results = (
        counted(standings.wins, "win"),
        counted(standings.draws, "draw"),
        counted(standings.losses, "loss"),
    )
    lines = [
        f"{match.first} against {match.second}",
        f"  {games}{clock}, seed {match.seed}",
        f"  {', '.join(results)}: {standings.score:.1%}, {standings.mean_margin:+.1f} discs a game",
        f"  Elo {_rating_as_text(standings.rating())}",
    ]
    if standings.repeats:
        repeats = counted(standings.repeats, "game")
        lines.append(f"  {repeats} repeated an earlier one, which the interval allows for")
    lines += ["", "   s a move   CPU s  longest  time losses  forfeits"]
    lines += [_row(match.first, standings.first), _row(match.second, standings.second)]
    return "\n".join(lines)


def table_as_json(
    terms: Match, rounds: RoundRobin, names: list[str], left_out: dict[str, str]
) -> dict[str, object]:
    rows = [
        {
            "player": names[row.player],
            "score": round(row.score, 4),
            "wins": row.wins,
            "draws": row.draws,
            "losses": row.losses,
            "forfeits": row.forfeits,
        }
        for row in rounds.table()
    ]
    matches = [
        {"first": names[first], "second": names[second], **summary_as_json(terms, standings)}
        for (first, second), standings in rounds.pairs.items()
        if standings.games
    ]
    return {"table": rows, "matches": matches, "left_out": left_out, "seed": terms.seed}


def table_as_text(
    terms: Match, rounds: RoundRobin, names: list[str], left_out: dict[str, str]
) -> str:
    table, planned = rounds.table(), terms.games * len(rounds.pairs)
    opponents = table if len(table) <= MOST_OPPONENT_COLUMNS else []
    rows = [["", "player", "score", "won-drawn-lost", "forfeits"]]
    rows[0] += [f"v {place}" for place in range(1, len(opponents) + 1)]
    for place, row in enumerate(table, start=1):
        record = f"{row.wins}-{row.draws}-{row.losses}"
        scores = (row.against.get(other.player) for other in opponents)
        rows.append([str(place), names[row.player], f"{row.score:.1%}", record, str(row.forfeits)])
        rows[-1] += ["-" if score is None else f"{score:.0%}" for score in scores]
    clock = f", {terms.control} each" if terms.control else ""
    heading = f"Round robin: {counted(terms.games, 'game')} a pair{clock}, seed {terms.seed}"
    if rounds.games < planned:
        heading += f"; stopped after {rounds.games:,} of {planned:,}"
    lines = [heading, "", *_columns(rows)] if planned else ["Fewer than two players can play."]
    for name, fault in left_out.items():
        lines += ["", f"{name} was left out:", f"  {fault}"]
    return "\n".join(lines)


def _rating_as_text(rating: Rating) -> str:
    elo, low, high = (f"{round(value):+}" for value in rating)
    if rating.high == UNBOUNDED:
        return f"{elo} (95% interval: {low} or more)"
    if rating.low == -UNBOUNDED:
        return f"{elo} (95% interval: {high} or less)"
    return f"{elo} (95% interval: {low} to {high})"


def _record_as_json(record: PlayerTotals, prefix: str) -> dict[str, object]:
    effort = record.effort
    return {
        f"{prefix}time_losses": record.losses[Termination.TIME],
        f"{prefix}forfeits": record.losses[Termination.FORFEIT],
        f"{prefix}seconds_per_move": round(effort.seconds_per_move, 6),
        f"{prefix}cpu_per_move": effort.cpu_per_move and round(effort.cpu_per_move, 6),
        f"{prefix}longest_move": round(effort.longest, 6),
    }


def _row(name: str, record: PlayerTotals) -> str:
    effort, losses = record.effort, record.losses
    cpu = "?" if effort.cpu_per_move is None else f"{effort.cpu_per_move:.4f}"
    return (
        f"{effort.seconds_per_move:11.4f}{cpu:>8}{effort.longest:9.3f}"
        f"{losses[Termination.TIME]:13}{losses[Termination.FORFEIT]:10}  {name}"
    )


def _columns(rows: list[list[str]]) -> list[str]:
    """The second column holds names, and is set left; the others hold numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if index == 1 else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]
