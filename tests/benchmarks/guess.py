"""One /guess at a time: from the gateway event to the finished upload of its picture."""

import asyncio
import tempfile
from pathlib import Path

from tests.benchmarks.measure import finish, populate, report_times
from tests.examples import MISSES
from tests.loopback import Loopback


async def guess_times(discord, channels):
    times = []
    for channel in channels:
        for word in MISSES[:6]:
            exchange = await discord.slash(
                "guess", guild=2, channel=channel, user=channel, word=word
            )
            await exchange.done.wait()
            assert word.upper() in exchange.text, exchange.text
            times.append(exchange.answered - exchange.sent)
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
