"""2,000 shared rounds expire together, Discord refuses some edits, and SIGTERM comes half-way."""

import asyncio
import re
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from bot.core.timers import MOST_AT_ONCE
from tests.benchmarks.load import megabytes
from tests.benchmarks.measure import finish, populate, report, report_times
from tests.loopback import Loopback
from tests.loopback.api import Fault, text_of
from tests.loopback.payloads import BOT_ID, Seat

ROUNDS = 2_000
_REFUSED = 0.01  # Of the edits.


async def post_boards(discord, path):
    populate(path, 10_000, ROUNDS)
    boards = [await discord.add_message(Seat(BOT_ID, 2, n)) for n in range(1, ROUNDS + 1)]
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany(
            "UPDATE rounds SET message_id = ?, touched = touched - 24 * 3600 WHERE id = ?",
            ((board["id"], board["channel_id"]) for board in boards),
        )


def owed(path):
    with closing(sqlite3.connect(path)) as db:
        return {key for (key,) in db.execute("SELECT key FROM timers WHERE kind = 'round-end'")}


async def main(path):
    random, shown, refused, asked, logs, growth = Random(0), [], set(), [], "", []

    def refuse_some(request, exchange):
        edited = re.search(r"/channels/(\d+)/messages/", request.path)
        if edited and random.random() < _REFUSED:
            refused.add(int(edited[1]))
            return Fault(503)
        return None

    def note(message):
        if "expired" in text_of(message):
            shown.append(int(message["channel_id"]))

    async with Loopback() as discord, asyncio.timeout(900):
        await post_boards(discord, path)
        discord.api.fault, discord.api.on_shown = refuse_some, note
        started = time.perf_counter()
        for goal in (ROUNDS // 2, ROUNDS):
            async with discord.bot(path) as process:
                await discord.ready.wait()
                before = megabytes(process, "VmRSS")
                while len(refused.union(shown)) < goal:
                    asked.append(await discord.slash("settings", user=len(asked) + 2, hard=True))
                    await asked[-1].done.wait()
                    await asyncio.sleep(0.2)
                growth.append(megabytes(process, "VmHWM") - before)
            logs += discord.log
            report(f"Boards changed at SIGTERM, of {ROUNDS:,}", len(set(shown)))
            report("  exit code", abs(process.returncode), at_most=0)
        report("Time taken, with two starts", time.perf_counter() - started, "s")
    waiting = owed(path)
    report("Calls in the busiest second", discord.api.busiest_second, at_most=15)
    report("Refused by Discord", len(refused), at_least=1)
    report("Neither changed nor due for a retry", ROUNDS - len(waiting.union(shown)), at_most=0)
    report("Changed twice", len(shown) - len(set(shown)), at_most=MOST_AT_ONCE)
    report("Memory taken by the work", max(growth), "MB", at_most=30)
    report("Tracebacks and errors logged", len(re.findall("Traceback|ERROR", logs)), at_most=0)
    report_times("Acknowledged meanwhile", [e.acknowledged - e.sent for e in asked], worst=1000)
    report("  told busy", sum("busy" in exchange.text for exchange in asked), at_most=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder, "db")))
    finish()
