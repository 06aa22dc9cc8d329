"""One /guess at a time: from the gateway event to the finished upload of its picture."""

import asyncio
import math
import tempfile
import time
from pathlib import Path

from tests.benchmarks.measure import finish, populate, report_times
from tests.examples import MISSES
from tests.loopback import Loopback
from tests.loopback.api import text_of


async def guess_times(discord, channels):
    times, boards = [], asyncio.Queue()
    # With no pause between guesses, the bot would soon be waiting out Discord's global limit.
    discord.api.global_limit = math.inf
    discord.api.on_shown = lambda message: message["attachments"] and boards.put_nowait(message)
    for channel in channels:
        for word in MISSES[:6]:
            exchange = await discord.slash(
                "guess", guild=2, channel=channel, user=channel, word=word
            )
            while word.upper() not in text_of(await boards.get()):  # An old one may be redrawn.
                pass
            times.append(time.perf_counter() - exchange.sent)
    return times


async def main(path):
    populate(path, 10_000, open_rounds=100)
    async with Loopback() as discord, discord.bot(path), asyncio.timeout(300):
        await discord.ready.wait()
        report_times("A guess, picture included", await guess_times(discord, range(1, 101)), p95=50)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder, "db")))
    finish()
