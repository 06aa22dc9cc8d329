"""/stats on 1,000,000 results, 100,000 of them in one server, and guesses made meanwhile."""

import asyncio
import gc
import itertools
import tempfile
import time
from functools import partial
from pathlib import Path

from bot.app.services import Services
from bot.core.settings import Settings
from bot.scores.pictures import card_png
from bot.scores.ranking import SORTS
from bot.scores.stats_service import Query
from tests.benchmarks.guess import guess_times
from tests.benchmarks.measure import SOURCES, finish, now, populate, report, report_times
from tests.examples import person
from tests.loopback import Loopback

FILTERS = [{}, {"period": "last-week"}, {"period": "all"}, {}, {"period": "today"}]


async def through_discord(path, players, targets):
    async with Loopback() as discord, discord.bot(path), asyncio.timeout(300):
        await discord.ready.wait()
        guessing, times = asyncio.create_task(guess_times(discord, range(1, 101))), []
        for options in itertools.cycle(FILTERS):
            exchange = await discord.slash("stats", **options)
            await exchange.done.wait()
            assert "**" in exchange.text, exchange.text
            times.append(exchange.answered - exchange.sent)
            if guessing.done():
                break
        report_times(f"/stats, {players:,} players", times, p95=150 if targets else None)
        report_times("A guess meanwhile", await guessing, p95=50 if targets else None)


async def menus_and_cards(path):
    services = await Services.start(Settings(database_path=path), now)
    gc.freeze()  # As `winnow run` does.

    async def card(user):
        found = await services.stats.card(person(1), user, Query("all"))
        card_png(found, False)

    async def leaderboard(sort, user):
        assert (await services.stats.leaderboard(person(user), Query("all", sort=sort))).standings

    jobs = {f"Sorted by {sort}": partial(leaderboard, sort) for sort in SORTS}
    for name, job in {**jobs, "A card with its charts": card}.items():
        times, before = [], time.process_time()
        for user in range(2, 42):
            started = time.perf_counter()
            await job(user)
            times.append(time.perf_counter() - started)
        report_times(name, times, p95=150)
        report(f"{name}, processor time", 1000 * (time.process_time() - before) / len(times), "ms")
    await services.close()


if __name__ == "__main__":
    # The last two are the worst cases, in which a leaderboard reads every result of the server.
    # Their times through Discord are printed with no target.
    for players, sources in ((200, SOURCES), (5000, SOURCES), (200, ["nyt"]), (200, ["quordle"])):
        print(f"{players:,} players; sources: {', '.join(sources)}")
        with tempfile.TemporaryDirectory() as folder:
            populate(
                Path(folder, "db"), 1_000_000, open_rounds=100, players=players, sources=sources
            )
            asyncio.run(through_discord(Path(folder, "db"), players, targets=sources == SOURCES))
            asyncio.run(menus_and_cards(Path(folder, "db")))
    finish()
