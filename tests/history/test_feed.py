import logging
from contextlib import asynccontextmanager
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest

from bot.app.services import Services
from bot.assist.pasting import Paste
from bot.core.settings import Settings
from bot.history import feed as client
from bot.history import store as history_store
from bot.lists.game_service import GameOptions
from bot.rounds.modes import SOLO
from bot.rounds.setup import Setup, pool
from bot.solver import Solver, is_offensive
from bot.solver.history import shipped
from bot.solver.vocabulary import read
from tests.examples import emoji
from tests.history.feed import answer_on, puzzle

DAYS = [date(2025, 9, 30) + timedelta(days=number) for number in range(6)]


@asynccontextmanager
async def running(clock, **settings):
    services = await Services.start(Settings(**settings), clock)
    try:
        yield services
    finally:
        await services.close()


@pytest.fixture
async def bot(clock):
    clock.now = datetime(2025, 10, 4, 11, tzinfo=UTC)  # The third of October is not over.
    async with running(clock, answer_feed=True) as services:
        yield services


async def let_pass(bot, clock, feed, **amount):
    """Run the timers as the bot's loop does, and give the time of each request."""
    end, times = clock.now + timedelta(**amount), []
    while clock.now < end:
        before, due = len(feed.asked), await bot.timers.run_due()
        times += [clock.now] * (len(feed.asked) - before)
        clock.now = min(due, end)
    return times


def stored():
    return history_store.peek(Settings().database_path)


def warnings(caplog):
    return [record.message for record in caplog.records if record.levelno >= logging.WARNING]


async def test_nothing_is_fetched_by_default(services, clock, feed):
    await let_pass(services, clock, feed, days=1)
    assert feed.asked == []


async def test_it_fills_the_gap_slowly_then_adds_each_day_once_it_is_over(bot, clock, feed):
    first, second, third = await let_pass(bot, clock, feed, minutes=59)
    assert min(second - first, third - second) >= timedelta(seconds=5)
    later = await let_pass(bot, clock, feed, days=2, hours=1)
    assert later == [datetime(2025, 10, day, 12, tzinfo=UTC) for day in (4, 5, 6)]
    assert feed.asked == DAYS
    assert stored() == {day: answer_on(day) for day in DAYS}


@pytest.mark.parametrize(
    "fault",
    [
        lambda day: "hang",
        lambda day: "drop",
        lambda day: (429, "", {}),
        lambda day: (503, puzzle(day), {"Retry-After": "soon"}),
        lambda day: (302, "", {"Location": "/v2/2030-01-01.json"}),
        lambda day: (404, "", {}),
        lambda day: (200, "<html>", {}),
        lambda day: (200, "[]", {}),
        lambda day: (200, puzzle(day, solution="cigars"), {}),
        lambda day: (200, puzzle(day, solution=None), {}),
        lambda day: (200, puzzle(day, print_date="2025-10-04"), {}),
        lambda day: (200, puzzle(day, editor="x" * 50_000), {}),
    ],
)
async def test_a_fault_changes_nothing_backs_off_and_is_logged_once(
    bot, clock, feed, fault, caplog, monkeypatch
):
    feed.fault = fault
    with monkeypatch.context() as patch:
        patch.setattr(client, "TIMEOUT_SECONDS", 0.02 if fault(DAYS[0]) == "hang" else 5)
        times = await let_pass(bot, clock, feed, minutes=40)
    assert [(b - a).seconds // 60 for a, b in pairwise(sorted(set(times)))] == [1, 2, 4, 8, 16]
    assert (stored(), len(warnings(caplog))) == ({}, 1)
    feed.fault = lambda day: None
    await let_pass(bot, clock, feed, hours=2)
    assert sorted(stored()) == sorted(set(feed.asked)) == DAYS[:4]


async def test_it_waits_as_long_as_a_rate_limit_asks(bot, clock, feed):
    feed.fault = lambda day: (429, "", {"Retry-After": "7200"})
    first, second = await let_pass(bot, clock, feed, hours=3)
    assert second - first == timedelta(hours=2)


async def test_a_day_that_the_feed_lacks_holds_up_no_other(bot, clock, feed, caplog):
    feed.fault = lambda day: (404, "", {}) if day == DAYS[1] else None
    await let_pass(bot, clock, feed, days=2, hours=3)
    assert sorted(stored()) == [DAYS[0], *DAYS[2:]]
    assert 3 < feed.asked.count(DAYS[1]) < 20
    assert len(warnings(caplog)) == 1


async def test_an_open_puzzle_keeps_its_history_through_news_and_a_restart(clock):
    grid = Paste(emoji("BBBBB\nBBBBB"))

    async def words(services, user_id):
        answer = await services.puzzles.command(user_id, grid, GameOptions())
        return [row.word for row in answer.saved.puzzle.rows], answer.outcome.advice

    async def add(services, used):
        async with services.db.write() as db:
            await history_store.add(
                db, {DAYS[0] + timedelta(n): word for n, word in enumerate(used)}
            )

    early, late = read("classic")[:1200], read("classic")[1200:]
    async with running(clock) as services:
        await add(services, early)
        began = await words(services, 1)
        await add(services, late)  # These also correct most days.
        assert await words(services, 1) == began != await words(services, 2)
    async with running(clock) as services:
        assert await words(services, 1) == began
    rows = [(word, "BBBBB") for word in began[0]]
    assert began[1] == Solver(history=[*shipped(), *early]).advise(rows) != Solver().advise(rows)


@pytest.mark.parametrize("name", ["nyt", "classic", "all"])
async def test_familiar_words_are_on_for_every_list_until_switched_off(services, name):
    options = GameOptions(word_list=name)
    await services.member_settings.change(2, familiar=False)
    on, off = [await services.puzzles.command(user, Paste(), options) for user in (1, 2)]
    assert on.outcome.advice.guess in read("likely")
    assert off.outcome.advice.guess not in read("likely")
    assert (await services.games.renewed(1, off.saved.puzzle.game)).familiar


def test_rounds_have_familiar_hints_and_no_offensive_secret():
    game = Setup(SOLO).game(plays_hard=False)
    assert game.solver().advise().guess in read("likely")
    assert len(pool(game)) > 2290
    assert not any(map(is_offensive, pool(game)))
