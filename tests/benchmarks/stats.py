"""/stats on 1,000,000 results, 100,000 of them in one server, and guesses made meanwhile."""

import asyncio
import gc
import itertools
import tempfile
import time
from pathlib import Path

from bot.render.pictures import chart_png
from bot.services import Services
from bot.services.stats import Query
from bot.settings import Settings
from tests.benchmarks.guess import guess_times
from tests.benchmarks.measure import finish, now, populate, report_times
from tests.examples import person
from tests.loopback import Loopback

FILTERS = [{}, {"period": "month"}, {"source": "nyt"}, {}, {"period": "today", "source": "solo"}]


async def through_discord(path, players):
    async with Loopback() as discord, discord.bot(path), asyncio.timeout(300):
        await discord.ready.wait()
        guessing, times = asyncio.create_task(guess_times(discord, range(1, 101))), []
        for options in itertools.cycle(FILTERS):
            exchange = await discord.slash("stats", **options)
            await exchange.done.wait()
            assert "🥇" in exchange.text, exchange.text
            times.append(exchange.answered - exchange.sent)
            if guessing.done():
                break
        report_times(f"/stats, {players:,} players", times, p95=150)
        report_times("A guess meanwhile", await guessing, p95=50)


async def menus_and_cards(path):
    services = await Services.start(Settings(database_path=path), now)
    gc.freeze()  # As `winnow run` does.

    async def card(user):
        chart_png((await services.stats.card(person(1), user, Query())).distribution, False)

    async def by_streak(user):
        await services.stats.leaderboard(person(user), Query(sort="streak"))

    for name, job in (("Sorted by streak", by_streak), ("A card with its chart", card)):
        times = []
        for user in range(2, 42):
            started = time.perf_counter()
            await job(user)
            times.append(time.perf_counter() - started)
        report_times(name, times, p95=150)
    await services.close()


if __name__ == "__main__":
    for players in (200, 5000):
        with tempfile.TemporaryDirectory() as folder:
            populate(Path(folder, "db"), 1_000_000, open_rounds=100, players=players)
            asyncio.run(through_discord(Path(folder, "db"), players))
            asyncio.run(menus_and_cards(Path(folder, "db")))
    finish()
