from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.scores.recap_dates import AGREES, DIFFERS, DatedRecap, puzzles_of, runs

START, TODAY = datetime(2026, 3, 1, tzinfo=UTC), 1716


def dated(postings):
    recaps = [DatedRecap(n, posted, streak, 0) for n, (posted, streak) in enumerate(postings)]
    return [puzzle for run in runs(recaps) for puzzle in puzzles_of(run, "UTC", {}, 0)]


@given(st.lists(st.integers(-5, 5), min_size=2, max_size=10))
def test_recaps_stay_consecutive_however_their_hour_drifts(hours):
    puzzles = dated((START + timedelta(days=n, hours=it), 20 + n) for n, it in enumerate(hours))
    assert {puzzle - n for n, puzzle in enumerate(puzzles)} in ({TODAY - 1}, {TODAY - 2})


def test_a_run_that_began_a_day_early_catches_up():
    early = (START - timedelta(minutes=30), 0)
    puzzles = dated([early, *((START + timedelta(days=n, hours=10), n) for n in range(1, 6))])
    assert puzzles == list(range(TODAY - 1, TODAY + 5))


def test_a_run_from_an_earlier_release_goes_by_the_last_recap_that_it_dated():
    puzzles = (TODAY - 2, TODAY - 1, TODAY + 1)  # The zone was set before the third.
    run = [DatedRecap(n, START + timedelta(days=n), n, it, True) for n, it in enumerate(puzzles)]
    assert puzzles_of(run, "UTC", {}, 0) == [TODAY - 1, TODAY, TODAY + 1]


def test_a_recap_after_a_broken_streak_goes_by_its_date():
    assert dated([(START, 30), (START + timedelta(days=3), 1)]) == [TODAY - 1, TODAY + 2]


@pytest.mark.parametrize(
    ("hour", "support", "doubt", "shift"),
    [
        (23, {}, 0, -1),
        (23, {0: AGREES}, 0, 0),  # Someone is a day ahead of the server.
        (1, {-2: AGREES}, 0, -2),  # Or a day behind.
        (23, {0: AGREES}, 1, -1),  # In a zone that was chosen, one share may agree by chance.
        (23, {0: 2 * AGREES}, 1, 0),
        (8, {0: 2 * AGREES}, 0, -1),  # At that hour it was nobody's yesterday.
        (23, {-1: AGREES, 0: AGREES}, 0, -1),
        (23, {0: AGREES + DIFFERS}, 0, -1),
        (23, {-1: DIFFERS}, 0, -1),  # One false share moves nothing.
    ],
)
def test_members_shares_can_move_a_recap_by_a_day(hour, support, doubt, shift):
    run = [DatedRecap(1, START.replace(hour=hour), 9, 0)]
    support = {(1, TODAY + days): amount for days, amount in support.items()}
    assert puzzles_of(run, "UTC", support, doubt) == [TODAY + shift]
