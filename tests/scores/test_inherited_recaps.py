"""Recaps and removals that the release of format 9 stored keep their meaning."""

import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime

from bot.app.services import Services
from bot.core.settings import Settings
from bot.scores.recap_service import Posting
from bot.shares.recaps import Recap, RecapLine
from tests.examples import FIXTURES

GUILD, CHANNEL, MESSAGE, BOB, CAT = 7000000001, 7000000011, 7000000501, 7000000102, 7000000104
POSTED = datetime(2025, 12, 31, 22, tzinfo=UTC)  # By this date it would be of Wordle 1,655.


@asynccontextmanager
async def upgraded(clock, changes=""):
    """The dump has a recap of Wordle 1,656, in which Cat took 5."""
    with closing(sqlite3.connect(Settings().database_path)) as old:
        old.executescript((FIXTURES / "format_9.sql").read_text(encoding="utf-8"))
        old.executescript(
            f"DELETE FROM guilds; UPDATE recaps SET posted = {POSTED.timestamp():.0f}; {changes}"
        )
    services = await Services.start(Settings(), clock)
    try:
        yield services
    finally:
        await services.close()


async def read_again(services, user_id, score):
    """That player's Wordles, once the recap has been read again with their score in it."""
    recap = Recap(9, (RecapLine(user_id, score, False),))
    await services.recaps.record(Posting(GUILD, CHANNEL, MESSAGE, POSTED), recap, {})
    async with services.db.read() as db:
        sql = "SELECT number, spent FROM results WHERE user_id = ? AND source = 'nyt'"
        return await db.all(sql, (user_id,))


async def test_a_recap_keeps_its_day_until_the_zone_changes(clock):
    async with upgraded(clock) as services:
        await services.server_settings.set_time_zone(GUILD, "UTC")
        assert await read_again(services, CAT, 5) == [(1656, 5)]
        await services.server_settings.set_time_zone(GUILD, "New York")
        assert await read_again(services, CAT, 5) == [(1655, 5)]


async def test_a_share_that_its_player_removed_does_not_come_back_from_a_recap(clock):
    removed = f"DELETE FROM results WHERE user_id = {BOB}; UPDATE removed_scores SET puzzle = 1656"
    async with upgraded(clock, removed) as services:
        assert await read_again(services, BOB, 5) == []


async def test_a_removal_moves_with_its_recap(clock):
    removed = f"""DELETE FROM results WHERE user_id = {CAT};
        UPDATE removed_scores SET user_id = {CAT}, puzzle = 1656, by_player = 0, from_recap = 1"""
    async with upgraded(clock, removed) as services:
        await services.server_settings.set_time_zone(GUILD, "New York")
        assert await read_again(services, CAT, 5) == []
