from datetime import UTC, date, datetime

import pytest

from bot.errors import PasteError
from bot.scores.periods import period_of, read_day
from bot.scores.seasons import last_closed
from bot.shares.wordle import WORDLE

TODAY = date(2026, 3, 10)  # A Tuesday, and Wordle 1,725.


@pytest.mark.parametrize(
    ("name", "today", "first", "last"),
    [
        ("week", "2026-03-01", "2026-02-23", "2026-03-01"),
        ("month", "2028-02-10", "2028-02-01", "2028-02-29"),
        ("month", "2026-12-31", "2026-12-01", "2026-12-31"),
        ("yesterday", "2026-01-01", "2025-12-31", "2025-12-31"),
        ("last-week", "2026-03-01", "2026-02-16", "2026-02-22"),
        ("last-month", "2028-03-31", "2028-02-01", "2028-02-29"),
        ("30-days", "2026-03-01", "2026-01-31", "2026-03-01"),
        ("year", "2026-03-01", "2026-01-01", "2026-12-31"),
    ],
)
def test_periods_follow_the_calendar(name, today, first, last):
    period = period_of(name, date.fromisoformat(today))
    assert (str(period.first), str(period.last)) == (first, last)


@pytest.mark.parametrize(
    "typed",
    ["5 March", "mar 5", "2026-03-05", "Thursday", "thu", "1720", "Wordle #1,720", "5/3/2026"],
)
def test_a_past_day_as_people_type_it(typed):
    assert read_day(typed, TODAY, WORDLE) == date(2026, 3, 5)


def test_a_day_without_its_year_is_the_latest():
    assert read_day("25 Dec", TODAY, WORDLE) == date(2025, 12, 25)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1/2/2026", "could be 2 January or 1 February"),
        ("1800", "yet to come"),
        ("soon", "not a day"),
    ],
)
def test_a_doubtful_day_is_asked_about(typed, cause):
    with pytest.raises(PasteError, match=cause):
        read_day(typed, TODAY, WORDLE)


@pytest.mark.parametrize(("day", "month"), [(1, 1), (2, 2)])
def test_a_season_closes_once_its_last_recap_is_in(day, month):
    now = datetime(2026, 3, day, 13, tzinfo=UTC)
    assert last_closed(now.date(), now) == date(2026, month, 1)
