"""The figures, against a calculation that shares no code with them."""

from datetime import timedelta
from random import Random
from statistics import fmean

import numpy as np
import pytest

from bot.scores import store as scores_store
from bot.scores.periods import PERIODS, period_of
from bot.scores.results import Result
from bot.scores.stats_service import Query
from tests.examples import person


def made_up(random, today):
    made = {}
    for number in range(random.randrange(1, 400)):
        ago = random.choice([random.randrange(5), random.randrange(15), random.randrange(45)])
        day = today - timedelta(days=ago)
        source, won = random.choice(["nyt", "nyt", "daily", "solo"]), random.random() < 0.8
        guild, user = random.choice([1, 1, 1, 2]), random.randrange(1, 9)
        game = day.toordinal() if source in ("nyt", "daily") else number
        made[guild, user, source, game] = Result(
            *(guild, user, source, game, day, won, random.randint(1, 6), 1),
            rules=random.choice(["wordle"] * 9 + ["counts"]),
            assisted=random.random() < 0.1,
            late=source == "nyt" and random.random() < 0.1,
            bot_guesses=None if source == "nyt" else random.randint(2, 5),
        )
    return list(made.values())


def points(result):
    return min(result.spent + result.assisted, 7) if result.won else 7


def run_up_to(games, day):
    won = any(game.day == day and game.won for game in games)
    return 1 + run_up_to(games, day - timedelta(days=1)) if won else 0


def streak(games, today):
    return run_up_to(games, today - timedelta(days=all(game.day != today for game in games)))


def adjusted(games):
    """By least squares: a score is its player's figure plus its day's, which is drawn towards 0."""
    users, days = sorted({it.user_id for it in games}), sorted({it.day for it in games})
    rows = [[it.user_id == u for u in users] + [it.day == day for day in days] for it in games]
    pulls = np.eye(len(users) + len(days))[len(users) :]
    wanted = [*map(points, games), *[0] * len(days)]
    figures = np.linalg.lstsq(np.vstack([*rows, *pulls]), wanted)[0]
    return dict(zip(users, figures.clip(1, 7), strict=False))


@pytest.mark.parametrize("seed", range(27))
async def test_leaderboards_and_cards(services, clock, seed):
    random, today = Random(seed), clock().date()
    everything = made_up(random, today)
    async with services.db.write() as db:
        for result in everything:
            await scores_store.put_result(db, result)
    period, source = list(PERIODS)[seed % 9], ["nyt", "daily", "solo"][seed // 9]
    _, first, last, needed = period_of(period, today)
    ever = [r for r in everything if (r.guild_id, r.source, r.rules) == (1, source, "wordle")]
    ever = [r for r in ever if not r.late]
    counted = [r for r in ever if first <= r.day <= last]
    by_user = {r.user_id: [o for o in counted if o.user_id == r.user_id] for r in counted}
    own = {user: [r for r in ever if r.user_id == user] for user in {r.user_id for r in ever}}
    means = {user: fmean(map(points, games)) for user, games in by_user.items()}
    if source != "solo" and first == last:
        means = {user: game.score for user, (game,) in by_user.items()}
    elif source != "solo" and counted:
        means = adjusted(counted)

    for sort, figure in {
        "mean": means.get,
        "wins": lambda u: sum(r.won for r in by_user[u]),
        "games": lambda u: len(by_user[u]),
        "streak": lambda u: run_up_to(own[u], last) if last < today else streak(own[u], today),
        "longest": lambda u: max(run_up_to(own[u], r.day) for r in by_user[u]),
    }.items():
        board = await services.stats.leaderboard(person(1), Query(period, source, sort))
        shown = {entry.user_id: entry.figure for entry in board.standings}
        listed = {*by_user, *(user for user in own if sort == "streak" and figure(user))}
        assert shown == pytest.approx({user: figure(user) for user in listed}, abs=0.011)
        placed, sign = board.ranking.placed, 1 if sort == "mean" else -1
        assert board.standings[: len(placed)] == sorted(placed, key=lambda it: sign * it.figure)
        for entry in board.standings:
            has_enough = sum(not r.assisted for r in by_user.get(entry.user_id, ())) >= needed
            place = 1 + sum(sign * other.figure < sign * entry.figure for other in placed)
            assert entry.place == (place if has_enough and entry.figure else None)

    board = await services.stats.leaderboard(person(1), Query(period, source))
    for user, games in by_user.items():
        card = await services.stats.card(person(1), user, Query(period, source))
        assert card.ranking.of(user) == board.ranking.of(user)
        assert card.average == pytest.approx(fmean(map(points, games)))
        assert card.streaks.current == streak(own[user], today)
        pairs = [
            (points(a), points(b))
            for a in games
            for b in by_user.get(1, [])
            if user != 1 and source != "solo" and a.day == b.day
        ]
        outcomes = [(a < b, a == b, a > b) for a, b in pairs]
        assert card.against_rival == tuple(sum(o[side] for o in outcomes) for side in range(3))
        if source != "nyt":
            assert card.against_winnow.won == sum(points(r) < r.bot_guesses for r in games)
