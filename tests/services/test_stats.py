"""The figures, against a calculation that shares no code with them."""

from datetime import timedelta
from fractions import Fraction
from random import Random

import pytest

from bot.scores.result import Result
from bot.services.stats import Query
from bot.storage import results
from tests.examples import person


def made_up(random, today):
    made = {}
    for number in range(random.randrange(1, 250)):
        day = today - timedelta(days=random.choice([random.randrange(5), random.randrange(45)]))
        source, won = random.choice(["nyt", "daily", "solo", "together"]), random.random() < 0.8
        guild, user = random.choice([1, 1, 1, 2]), random.randrange(1, 9)
        game = day.toordinal() if source in ("nyt", "daily") else number
        made[guild, user, source, game] = Result(
            *(guild, user, source, game, day, won, random.randint(1, 6), 1),
            rules=random.choice(["wordle"] * 9 + ["counts"]),
            assisted=random.random() < 0.1,
            bot_guesses=None if source == "nyt" else random.randint(2, 5),
        )
    return list(made.values())


def points(result):
    return result.guesses if result.won else 7


def streak(games, today):
    day, length = today, 0
    if not any(game.day == today for game in games):
        day -= timedelta(days=1)
    while any(game.day == day and game.won for game in games):
        day, length = day - timedelta(days=1), length + 1
    return length


@pytest.mark.parametrize("seed", range(25))
async def test_leaderboards_and_cards(services, clock, seed):
    random, today = Random(seed), clock().date()
    everything = made_up(random, today)
    async with services.db.write() as db:
        for result in everything:
            await results.put(db, result)
    period = random.choice(["today", "week", "month", "all", "all"])
    source = random.choice([None, None, "nyt", "solo"])
    within = {
        "today": lambda day: day == today,
        "week": lambda day: day.isocalendar()[:2] == today.isocalendar()[:2],
        "month": lambda day: day.month == today.month,
        "all": lambda day: True,
    }[period]
    ever = [r for r in everything if r.guild_id == 1 and source in (None, r.source)]
    ever = [r for r in ever if r.rules == "wordle" and not r.assisted]
    counted = [r for r in ever if within(r.day)]
    by_user = {r.user_id: [o for o in counted if o.user_id == r.user_id] for r in counted}
    streaks = {user: streak([r for r in ever if r.user_id == user], today) for user in by_user}

    def rating(games):
        server_mean = Fraction(sum(map(points, counted)), len(counted))
        return (sum(map(points, games)) + 10 * server_mean) / (len(games) + 10)

    for sort, measure in {
        "mean": lambda user: rating(by_user[user]),
        "wins": lambda user: -sum(r.won for r in by_user[user]),
        "games": lambda user: -len(by_user[user]),
        "streak": lambda user: -streaks[user],
    }.items():
        page, _ = await services.stats.leaderboard(person(1), Query(period, source, sort))
        places = {u: 1 + sum(measure(other) < measure(u) for other in by_user) for u in by_user}
        assert {entry.user_id: entry.place for entry in page.standings} == places
        for entry in page.standings:
            assert entry.rating == pytest.approx(float(rating(by_user[entry.user_id])))

    for user, games in by_user.items():
        card = await services.stats.card(person(1), user, Query(period, source))
        assert card.distribution == tuple([points(r) for r in games].count(n) for n in range(1, 8))
        assert card.mean == pytest.approx(sum(map(points, games)) / len(games))
        assert card.win_rate == pytest.approx(sum(r.won for r in games) / len(games))
        assert card.streaks.current == streaks[user]
        pairs = [
            (points(a), points(b))
            for a in games
            for b in by_user.get(1, [])
            if user != 1 and a.source in ("nyt", "daily") and (a.source, a.day) == (b.source, b.day)
        ]
        outcomes = [(a < b, a == b, a > b) for a, b in pairs]
        assert card.head_to_head == tuple(sum(o[side] for o in outcomes) for side in range(3))
        if bots := [r.bot_guesses for r in games if r.source != "nyt"]:
            assert card.against_bot.bot_mean == pytest.approx(sum(bots) / len(bots))
