import csv

from othello.formats import RecordError, read_path
from othello.formats.game_record import check_record
from othello.model import Color


def tally(path):
    """Games, legal games, finished games, and the discs on the last boards."""
    games, ends = 0, []
    for record in read_path(path):
        games += 1
        try:
            checked = check_record(record)  # what `convert` does
            ends.append(checked.end if checked else record.game().position)
        except RecordError:
            continue
    discs = [sum(end.count(color) for end in ends) for color in Color]
    return [games, len(ends), sum(end.is_over for end in ends), *discs]


def test_every_file_gives_its_expected_counts(sample_data):
    with (sample_data / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    assert len(rows) > 30
    expected = {name: [int(count) for count in counts] for name, *counts in rows}
    assert {name: tally(sample_data / name) for name in expected} == expected


def test_the_same_year_as_wthor_and_as_pgn(sample_data):
    def listed(name):
        return [(r.result, r.year, r.game().moves) for r in read_path(sample_data / name)]

    assert listed("wthor/WTH_1981.wtb") == listed("pgn/WTH_1981.pgn")
    first = next(read_path(sample_data / "wthor/WTH_1977.wtb"))
    assert (first.black, first.event) == ("Inoue Hiroshi", "World Championship")
