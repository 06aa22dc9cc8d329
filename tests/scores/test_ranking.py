from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.scores.periods import Period, period_of
from bot.scores.ranking import Scores, rank, streaks
from bot.scores.sources import NYT, SOURCES
from tests.benchmarks import fairness

FIRST, LAST = date(2026, 3, 2), date(2026, 3, 7)
SCORES = st.lists(st.lists(st.integers(0, 7), min_size=6, max_size=6), min_size=2, max_size=4)


def standings(scores, helped=(), sort="mean", source="nyt", needed=3):
    """`scores` is by player and day, with 0 for a day off. `helped` are days of player 0."""
    table = np.array(scores)
    player, day = np.nonzero(table)
    columns = player, FIRST.toordinal() + day, day, table[player, day]
    marks = (player == 0) & np.isin(day, list(helped))
    games = Scores(SOURCES[source], np.arange(len(table)), *columns, marks)
    ranking = rank(games, sort, Period("", FIRST, LAST, needed), LAST)
    return {entry.user_id: entry for entry in ranking.standings}


@given(st.lists(st.lists(st.integers(1, 7), min_size=6, max_size=6), min_size=1, max_size=5))
def test_those_who_play_the_same_days_keep_their_plain_averages(scores):
    figures = [entry.figure for _, entry in sorted(standings(scores).items())]
    assert figures == pytest.approx(np.mean(scores, axis=1), abs=0.0051)


def test_skipping_hard_days_gains_next_to_nothing():
    found = standings([[3, 3, 3, 0, 0, 0], *[[3, 3, 3, 6, 6, 6]] * 20])
    assert found[1].figure - found[0].figure < 0.1  # Their plain averages are 1.5 apart.


def test_those_short_of_a_medal_come_below_in_order():
    found = standings([[2, 0, 0, 0, 0, 2], [4] * 6, [5] * 6, [1, 0, 0, 0, 0, 0]])
    assert [(it.user_id, it.place) for it in found.values()] == [
        (1, 1),
        (2, 2),
        (3, None),
        (0, None),
    ]


def test_helped_games_do_not_count_towards_a_medal():
    assert standings([[2] * 6, [4] * 6], helped=range(4))[0].place is None


@given(SCORES, st.sets(st.integers(0, 5)))
def test_help_never_improves_an_average_or_breaks_a_streak(scores, helped):
    scores[0][0] = scores[0][0] or 4
    assert standings(scores, helped)[0].figure >= standings(scores)[0].figure
    for sort in ("streak", "longest", "wins"):
        assert standings(scores, helped, sort)[0].figure == standings(scores, sort=sort)[0].figure


def test_help_costs_one_guess():
    helped, slower = standings([[3] * 6, [4] * 6], helped=[5]), standings([[3] * 5 + [4], [4] * 6])
    assert helped[0].figure == slower[0].figure == 3.17


def test_times_are_ranked_as_times():
    found = standings([[154] * 6, [45] * 6], source="mini")
    assert [(it.user_id, it.figure) for it in found.values()] == [(1, 45), (0, 154)]


def test_a_timer_left_running_does_not_reorder_the_others():
    found = standings([[90] * 6, [45] * 5 + [0], [60] * 5 + [3600]], source="mini")
    assert (list(found), found[0].figure) == ([1, 0, 2], 90)
    assert found[1].figure < 60


def test_a_day_that_was_slow_for_everyone_is_hard():
    found = standings([[36] * 5 + [0], *[[30] * 5 + [180]] * 20], source="mini")
    assert found[0].figure > found[1].figure


def test_a_streak_is_listed_before_today_is_played():
    days = np.array([1, 2, 3]) + FIRST.toordinal()
    games = Scores(NYT, np.arange(2), np.array([0, 0, 1]), days, days, np.full(3, 4), days < 0)
    today = date.fromordinal(days[-1])
    ranking = rank(games, "streak", period_of("today", today), today)
    assert {it.user_id: it.figure for it in ranking.standings} == {0: 2, 1: 1}


@pytest.mark.parametrize(
    ("won", "lost", "expected"),
    [
        ([1, 2, 3, 9, 10, 10], [], (2, 3)),
        ([8, 9], [], (2, 2)),
        ([8, 9], [10], (0, 2)),
        ([7, 8], [], (0, 2)),
        ([], [], (0, 0)),
    ],
)
def test_streaks(won, lost, expected):
    games = Scores.of_one(NYT, [(100 + day, 3 if day in won else NYT.loss) for day in won + lost])
    today = date.fromordinal(110)
    assert tuple(it[0] for it in streaks(games, period_of("all", today), today)) == expected


def test_the_order_is_closer_to_the_truth_than_a_pulled_mean():
    old, new = fairness.agreement(fairness.a_third_skip_hard_days, servers=60)
    assert new > old + 1
    for trick in (fairness.copies_advice, fairness.posts_three_good_days):
        assert fairness.places(trick, servers=5)[:, 1].min() == fairness.PLAYERS
