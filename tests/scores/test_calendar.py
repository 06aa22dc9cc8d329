from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import WinnowError
from bot.pastes.shares import puzzle_of
from bot.scores.calendar import find_zone, span, streaks
from bot.scores.ranking import Totals, rank
from bot.scores.recap_dates import DatedRecap, date_recap

START = datetime(2026, 3, 1, tzinfo=UTC)


def test_periods_follow_the_calendar():
    assert span("week", date(2026, 3, 1)) == (date(2026, 2, 23), date(2026, 3, 1))
    assert span("month", date(2028, 2, 10)) == (date(2028, 2, 1), date(2028, 2, 29))
    assert span("month", date(2026, 12, 31)) == (date(2026, 12, 1), date(2026, 12, 31))


@pytest.mark.parametrize(
    ("won", "played_today", "expected"),
    [
        ([1, 2, 3, 9, 10, 10], True, (2, 3)),
        ([8, 9], False, (2, 2)),
        ([8, 9], True, (0, 2)),
        ([7, 8], False, (0, 2)),
        ([], False, (0, 0)),
    ],
)
def test_streaks(won, played_today, expected):
    assert streaks(won, played_today, today=10) == expected


def test_zones_by_city_and_in_any_case():
    assert find_zone("new york") == find_zone(" AMERICA/NEW_YORK") == "America/New_York"
    with pytest.raises(WinnowError, match="not a time zone"):
        find_zone("GMT+2")  # Etc/GMT+2 is UTC-2.


def test_one_lucky_game_does_not_lead():
    lucky, steady, others = Totals(1, 1, 1, 1), Totals(2, 30, 30, 108), Totals(3, 90, 85, 396)
    page = rank([lucky, steady, others], "mean", {}, 0, lucky.user_id)
    assert ([entry.user_id for entry in page.standings], page.own.place) == ([2, 1, 3], 2)


def dated(postings):
    known = []
    for posted, streak in postings:
        known.append(DatedRecap(posted, streak, date_recap(posted, streak, "UTC", known)))
    return {recap.streak: recap.puzzle for recap in known}


@given(st.lists(st.integers(-5, 5), min_size=2, max_size=10), st.randoms(use_true_random=False))
def test_recaps_stay_consecutive_however_their_hour_drifts(hours, random):
    postings = [
        (START + timedelta(days=day, hours=hour), 20 + day) for day, hour in enumerate(hours)
    ]
    random.shuffle(postings)
    offsets = {puzzle - streak for streak, puzzle in dated(postings).items()}
    assert offsets in ({puzzle_of(START.date()) - 21}, {puzzle_of(START.date()) - 22})


def test_a_run_that_began_a_day_early_catches_up():
    early = (START - timedelta(minutes=30), 0)
    puzzles = dated([early, *((START + timedelta(days=n, hours=10), n) for n in range(1, 6))])
    assert len(set(puzzles.values())) == 6
    assert puzzles[5] == puzzle_of(START.date()) + 4


def test_a_recap_after_a_broken_streak_goes_by_its_date():
    puzzles = dated([(START, 30), (START + timedelta(days=3), 1)])
    assert puzzles == {30: puzzle_of(START.date()) - 1, 1: puzzle_of(START.date()) + 2}
