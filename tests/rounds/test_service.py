"""Races and faults, below the cogs: SimCord allows only one action at a time."""

import asyncio
from datetime import UTC, datetime

import pytest

from bot.errors import HostError, RoundError
from bot.rounds.modes import DAILY, SOLO, TOGETHER
from bot.rounds.round import State
from bot.rounds.setup import Setup
from bot.scores import store as scores_store
from bot.scores.stats_service import Query
from tests.examples import MISSES, person

ANN = person(1)


async def at_once(*moves):
    outcomes = await asyncio.gather(*moves, return_exceptions=True)
    assert all(isinstance(o, RoundError) for o in outcomes if isinstance(o, BaseException))
    return [outcome for outcome in outcomes if not isinstance(outcome, BaseException)]


async def stored(services):
    async with services.db.read() as db:
        return await db.all("SELECT user_id, won, spent, own_guesses FROM results ORDER BY 1")


async def test_ten_guesses_at_once_fill_six_rows(services):
    rounds = services.rounds
    round_, _ = await services.starts.start(ANN, Setup(TOGETHER))
    taken = await at_once(*(rounds.guess(person(n), round_.id, w) for n, w in enumerate(MISSES, 1)))
    assert [len(after.turns) for after in taken] == [1, 2, 3, 4, 5, 6]
    assert await stored(services) == [(n, 0, 6, 1) for n in range(1, 7)]


async def test_a_double_click_plays_once(services):
    rounds = services.rounds
    round_, _ = await services.starts.start(ANN, Setup(SOLO))
    for word in (MISSES[0], round_.secret):
        assert len(await at_once(*(rounds.guess(ANN, round_.id, word) for _ in range(3)))) == 1
    assert await at_once(rounds.give_up(ANN, round_.id, False)) == []
    assert await stored(services) == [(1, 1, 2, 2)]


async def test_starts_at_once_share_one_round_and_one_daily_secret(services):
    shared = await at_once(
        *(services.starts.start(person(n), Setup(TOGETHER)) for n in range(1, 6))
    )
    assert sorted(is_new for _, is_new in shared) == [False] * 4 + [True]
    dailies = await at_once(
        *(services.starts.start(person(n // 2), Setup(DAILY)) for n in range(2, 8))
    )
    assert len({round_.id for round_, _ in dailies}) == 3
    assert len({round_.secret for round_, _ in dailies}) == 1


async def test_a_round_does_not_finish_without_its_results(services, monkeypatch):
    round_, _ = await services.starts.start(ANN, Setup(SOLO))

    async def disk_fails(db, result):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(scores_store, "put_result", disk_fails)
    with pytest.raises(HostError):
        await services.rounds.guess(ANN, round_.id, round_.secret)
    assert await services.rounds.get(round_.id) == round_


async def test_expiry_is_a_loss_on_the_day_last_played_and_pruning_keeps_it(services, clock):
    played, _ = await services.starts.start(ANN, Setup(TOGETHER))
    await services.starts.start(person(2), Setup(SOLO))
    await services.rounds.guess(ANN, played.id, MISSES[0])
    clock.advance(days=40)
    assert [r.state for r in await services.rounds.expire_some()] == [State.EXPIRED] * 2
    await services.rounds.prune()
    with pytest.raises(RoundError, match="long over"):
        await services.rounds.get(played.id)
    (result,) = await services.corrections.latest(1, ANN.id, 0, 9)
    assert (result.won, result.day, len(await stored(services))) == (False, played.day, 1)


@pytest.mark.parametrize(
    "moments",
    [
        # 23:30 and 00:30 around New York's 23-hour day, then its 25-hour day.
        ["2026-03-08T04:30", "2026-03-08T05:30", "2026-03-09T04:30"],
        ["2026-11-01T03:30", "2026-11-02T04:30", "2026-11-02T05:30"],
    ],
)
async def test_days_and_streaks_over_midnight_and_daylight_saving(services, clock, moments):
    await services.server_settings.set_time_zone(1, "America/New_York")
    for moment in moments:
        clock.now = datetime.fromisoformat(moment).replace(tzinfo=UTC)
        daily, is_new = await services.starts.start(ANN, Setup(DAILY))
        assert is_new
        await services.rounds.guess(ANN, daily.id, daily.secret)
    for period in ("today", "week"):  # The last of the three days is a Monday.
        card = await services.stats.card(ANN, ANN.id, Query(period))
        assert (len(card.games), card.streaks) == (1, (3, 3))
    for streak in (3, 0):
        clock.advance(days=1)
        assert (await services.stats.card(ANN, ANN.id, Query())).streaks == (streak, 3)


@pytest.mark.parametrize(
    ("before", "after"),
    [("UTC", "Pacific/Kiritimati"), ("Pacific/Kiritimati", "Pacific/Pago_Pago")],
)
async def test_changing_the_time_zone_in_mid_daily_gives_one_daily(services, clock, before, after):
    await services.server_settings.set_time_zone(1, before)
    daily, _ = await services.starts.start(ANN, Setup(DAILY))
    await services.rounds.guess(ANN, daily.id, MISSES[0])
    await services.server_settings.set_time_zone(1, after)
    clock.advance(minutes=5)
    again, is_new = await services.starts.start(ANN, Setup(DAILY))
    assert (again.id, len(again.turns), is_new) == (daily.id, 1, False)


async def test_moving_the_time_zone_west_does_not_reopen_an_earlier_daily(services):
    await services.server_settings.set_time_zone(1, "Pacific/Kiritimati")
    daily, _ = await services.starts.start(ANN, Setup(DAILY))
    await services.rounds.guess(ANN, daily.id, daily.secret)
    await services.server_settings.set_time_zone(1, "UTC")
    again, _ = await services.starts.start(ANN, Setup(DAILY))
    friends, _ = await services.starts.start(person(2), Setup(DAILY))
    assert (again.id, friends.day, friends.secret) == (daily.id, daily.day, daily.secret)


async def test_an_open_daily_comes_first_and_todays_follows_it(services, clock):
    left, _ = await services.starts.start(ANN, Setup(DAILY))
    clock.advance(hours=13)
    assert (await services.starts.start(ANN, Setup(DAILY)))[0].id == left.id
    await services.rounds.guess(ANN, left.id, left.secret)
    todays, is_new = await services.starts.start(ANN, Setup(DAILY))
    assert (is_new, (todays.day - left.day).days) == (True, 1)
