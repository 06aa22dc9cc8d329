"""Discord's global rate limit, through the real process and the stand-in that enforces it."""

import asyncio
from datetime import UTC, datetime, timedelta

import aiohttp

from bot.app.services import Services
from bot.core.settings import Settings
from bot.posts.schedule import REMINDER, Schedule
from tests.loopback import TOKEN, Loopback


async def test_the_stand_in_refuses_calls_past_the_global_limit(monkeypatch):
    monkeypatch.setattr("tests.loopback.api.time.perf_counter", lambda: 0)  # All in one second.
    async with Loopback() as discord, aiohttp.ClientSession() as session:
        url, headers = f"http://{discord.address}/api/users/@me", {"Authorization": f"Bot {TOKEN}"}
        replies = [await session.get(url, headers=headers) for _ in range(51)]
        assert [reply.status for reply in replies] == [200] * 50 + [429]
        assert (await replies[-1].json())["global"]


async def test_a_crowd_of_reminders_keeps_to_a_fifth_of_the_limit(tmp_path):
    members = range(100, 115)  # Each takes two calls.
    services = await Services.start(Settings(), lambda: datetime.now(UTC) - timedelta(days=1))
    for member in members:
        await services.schedules.switch_on(Schedule(REMINDER, member, 0, 0, "UTC"))
    await services.close()
    async with Loopback() as discord, asyncio.timeout(120), discord.bot(Settings().database_path):
        await discord.ready.wait()
        discord.api.busiest_second = 0  # Logging in is not background work.
        while len(discord.api.posted) < len(members):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert sorted(channel for channel, _ in discord.api.posted) == list(members)
    # They leave ten to the second. A busy machine may bunch their arrival a little.
    assert discord.api.busiest_second <= 15
