import pytest

from othello.formats import read_path
from othello.formats.dates import year_of
from tests.formats.helpers import CASES


def test_dates_as_people_type_them():
    assert [record.year for record in read_path(CASES / "dates.csv")] == [2024] * 4


@pytest.mark.parametrize(
    ("text", "year"),
    [
        ("2024.??.??", 2024),
        ("2009.07.01_02:52:45.MDT", 2009),
        ("20240305193000", 2024),
        ("5.3.2024", 2024),
        ("3/5/24 7:30 PM", 2024),
        ("Tue 5 Mar 24", 2024),
        ("March 5th, 24", 2024),
        ("March '98", 1998),
        ("98-03-05", 1998),
        ("31.12.99", 1999),
        ("24年3月5日", 2024),
        ("1709600000123", 2024),
        ("1830384000", 2028),
        ("45356.8125", 2024),
        ("5 March", None),
        ("05/03", None),
        ("0.0.0", None),
        ("", None),
    ],
)
def test_the_year_in_a_date(text, year):
    assert year_of(text) == year
